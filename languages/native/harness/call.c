#define _GNU_SOURCE
#include "call.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

enum { MAX_FRAMES = 32, MAX_MESSAGE_BYTES = 500 };

unsigned char kata_variants[1024];
/* The numbers of the edits that are on, in 10 bits each. */
static uint32_t chosen;
/* Null until the first call. A static initialiser runs before there is anywhere to send to. */
static kata_reply_function *send_reply;
static const void *solution_address;
static int64_t steps_left;

void kata_begin_call(const unsigned char *input, kata_reply_function *reply, const void *in_solution) {
    uint32_t numbers[2];
    memcpy(numbers, input, sizeof numbers);
    for (; chosen; chosen >>= 10) kata_variants[chosen & 1023] = 0;
    chosen = numbers[0];
    for (uint32_t rest = chosen; rest; rest >>= 10) kata_variants[rest & 1023] = 1;
    steps_left = numbers[1] ? numbers[1] : INT64_MAX;
    send_reply = reply;
    solution_address = in_solution;
}

void kata_step(void) {
    if (--steps_left < 0 && send_reply) kata_fail('T', "", 0);
}

void kata_fail(unsigned char tag, const char *message, size_t length) {
    if (send_reply) send_reply(tag, message, length);
    /* The line of a variant's failure is never reported, so no backtrace is needed. */
    if (chosen) _Exit(1);
    abort();
}

void kata_crash_at(unsigned line, const char *format, ...) {
    char fields[MAX_MESSAGE_BYTES + 16];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fields, MAX_MESSAGE_BYTES, format, arguments);
    va_end(arguments);
    size_t length = strlen(fields);
    if (line > 0) length += 1 + (size_t)snprintf(fields + length + 1, 16, "%u ", line);
    kata_fail('C', fields, length);
}

void kata_send_crash(const char *message) {
    if (send_reply) send_reply('C', message, strlen(message));
}

struct backtrace {
    const void *library;
    uint32_t offsets[MAX_FRAMES];
    size_t depth, frames_seen;
};

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *argument) {
    struct backtrace *found = argument;
    int is_exact = 0;
    /* A frame's address is just past its call instruction, unless a signal interrupted that frame. */
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    address -= !is_exact;
    Dl_info info;
    if (dladdr((void *)address, &info) && info.dli_fbase == found->library)
        found->offsets[found->depth++] = (uint32_t)(address - (uintptr_t)found->library);
    return ++found->frames_seen < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void kata_send_backtrace(void) {
    Dl_info info;
    if (!send_reply || !dladdr(solution_address, &info)) return;
    struct backtrace found = {.library = info.dli_fbase};
    _Unwind_Backtrace(note_frame, &found);
    send_reply('B', found.offsets, found.depth * sizeof *found.offsets);
}
