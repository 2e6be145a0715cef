/* How a call of a C or C++ solution begins and ends. The replies are described in src/program/reply.rs. */
#ifndef KATA_CALL_H
#define KATA_CALL_H

#ifdef __cplusplus
extern "C" {
#endif

/* Before each input: the variant, the steps, and whether to keep globals, which a library always does. */
enum { KATA_PREAMBLE_BYTES = 12 };

typedef void kata_reply_function(unsigned char tag, const void *payload, __SIZE_TYPE__ length);

/* In a build that holds many edits, 1 for each that this call has switched on. */
extern unsigned char kata_variants[1024];

/* `in_solution` is any address in the solution's library. */
void kata_begin_call(const unsigned char *input, kata_reply_function *reply, const void *in_solution);

/* Counts one step. The judge inserts a call of this in each block of a metered copy. */
void kata_step(void);

__attribute__((noreturn)) void kata_fail(unsigned char tag, const char *message, __SIZE_TYPE__ length);

/* A runtime error. If `line` is 0, the backtrace gives the line. */
__attribute__((noreturn, format(printf, 2, 3))) void kata_crash_at(unsigned line, const char *format, ...);

/* Reports a runtime error from a process that is already dying. */
void kata_send_crash(const char *message);

/* Sends the innermost return addresses that are in the solution's library, as offsets into it. */
void kata_send_backtrace(void);

#ifdef __cplusplus
}
#endif

#endif
