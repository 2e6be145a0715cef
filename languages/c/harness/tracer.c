/* Counts and records the calls of a solution that has had the snippets of trace.toml added. The lines
 * that it sends, and the reasons for its limits, are in src/trace/read.rs. */
#include <limits.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "probe.h"

enum {
    FIRST_CALLS = 5000,
    SHALLOW_DEPTH = 6,
    CALLS_AT_SHALLOW_DEPTH = 100,
    CALLS_AT_ANY_DEPTH = 8,
    MAX_DEPTH = 1000,
    BYTES_FOR_FIRST_CALLS = 10 << 20,
    BYTES_FOR_SHARES = 12 << 20,
    MAX_BYTES = 16 << 20,
    REPLIES = 5,
    /* A write of this size to a pipe is atomic, so the timer's message cannot land in the middle of it. */
    FRAME_BYTES = 500,
};

struct function {
    const char *key;
    bool is_drawn;
    long long calls;
};

/* The number of a call at each depth, and then zeros. */
struct path {
    long long numbers[MAX_DEPTH];
};

/* The counts over all threads. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    struct function *functions;
    size_t function_room, line_room, bytes;
    /* For each line that has a loop, how many of its iterations have been reported. */
    long long *rounds_told;
    long long calls, next_report, drawn_calls, by_depth[MAX_DEPTH], leaves[ENDINGS];
    /* The latest calls, and copies of that for the `paths` line. */
    struct path latest, first_success, deepest;
    long long branches;
    int greatest_depth;
    /* One thread at a time is recorded, since calls from two would not nest. */
    bool has_recorder;
    /* The line that is being written. */
    struct text line;
} tally;

/* What is kept only of a call that is recorded. */
struct record {
    struct text result;
    size_t count;
    struct variable variables[MAX_VARIABLES];
};

/* A call in progress. It is not kept in the function's stack frame, which `longjmp` may discard without notice. */
struct call {
    int number, calling_line, line;
    /* The depth among the calls that the trace draws, or 0 for a helper function. */
    int depth;
    /* The position of the innermost helper around it, or -1. */
    int outer_helper;
    enum ending ending;
    bool has_result;
    long long calls_before;
    struct record *record;
};

/* One thread's calls in progress. */
static _Thread_local struct {
    struct call *calls;
    size_t room;
    int count, depth, calling_line;
    bool at_leaf, is_recorder;
} thread;

/* Makes room for the item at `position`. New items are all zeros. */
static void *with_room(void *items, size_t *room, size_t position, size_t each) {
    if (position < *room) return items;
    size_t larger = 2 * position + 16;
    items = realloc(items, larger * each);
    if (!items) kata_fail('M', "", 0);
    memset((char *)items + *room * each, 0, (larger - *room) * each);
    *room = larger;
    return items;
}

static bool is_set(const char *word) {
    const char *settings = getenv("KATA_TRACE");
    size_t length = strlen(word);
    for (const char *next = settings; next && (next = strstr(next, word)); next++)
        if ((next == settings || next[-1] == ' ') && (next[length] == ' ' || next[length] == '\0')) return true;
    return false;
}

/* Whether the settings ask for the call with this number. They name calls in the order that those are made. */
static bool is_kept(long long number) {
    static const char WORD[] = " keep=";
    static const char *unread;
    static long long next;
    if (next == 0) unread = getenv("KATA_TRACE");
    if (next < number) {
        unread = unread ? strstr(unread, WORD) : NULL;
        next = unread ? atoll(unread += strlen(WORD)) : LLONG_MAX;
    }
    return next == number;
}

static void send_line(void) {
    add_text(&tally.line, "\n");
    tally.bytes += tally.line.length;
    for (size_t start = 0; start < tally.line.length; start += FRAME_BYTES) {
        uint32_t length = tally.line.length - start < FRAME_BYTES ? (uint32_t)(tally.line.length - start) : FRAME_BYTES;
        char frame[5 + FRAME_BYTES] = "V";
        memcpy(frame + 1, &length, sizeof length);
        memcpy(frame + 5, tally.line.bytes + start, length);
        if (write(REPLIES, frame, 5 + length) < 0) break;
    }
    tally.line.length = 0;
}

static void send_counts(void) {
    tally.next_report = tally.calls + tally.calls / 16;
    add_text(&tally.line, "counts\t%d\t", tally.greatest_depth);
    for (int ending = 0; ending < ENDINGS; ending++) add_text(&tally.line, "%lld ", tally.leaves[ending]);
    add_text(&tally.line, "\t");
    for (int level = 0; level < tally.greatest_depth && level < MAX_DEPTH; level++)
        add_text(&tally.line, "%lld ", tally.by_depth[level]);
    for (const struct function *function = tally.functions; function < tally.functions + tally.function_room; function++)
        if (function->key) add_text(&tally.line, "\t%s\t%lld", function->key, function->calls);
    add_text(&tally.line, "\npaths");
    const struct path *paths[] = {&tally.first_success, &tally.deepest, &tally.latest};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        add_text(&tally.line, "\t");
        for (int level = 0; level < MAX_DEPTH && paths[i]->numbers[level] > 0; level++)
            add_text(&tally.line, "%lld ", paths[i]->numbers[level]);
    }
    send_line();
}

/* Counts a call, and returns whether the trace draws this function. */
static bool count_call(int number, const char *key) {
    tally.functions = with_room(tally.functions, &tally.function_room, (size_t)number, sizeof *tally.functions);
    struct function *function = &tally.functions[number];
    if (!function->key) *function = (struct function){key, is_set(key), 0};
    function->calls++;
    if (++tally.calls >= tally.next_report) send_counts();
    return function->is_drawn;
}

/* Counts a drawn call, and says whether there is room to record it. */
static bool descend(int depth) {
    static int deepest_recorded = -1;
    if (deepest_recorded < 0) deepest_recorded = is_set("counts-only") ? 0 : MAX_DEPTH - 1;
    tally.drawn_calls++;
    if (depth < MAX_DEPTH) tally.latest.numbers[depth - 1] = tally.drawn_calls;
    if (depth < MAX_DEPTH && depth > tally.greatest_depth) tally.deepest = tally.latest;
    if (depth > tally.greatest_depth) tally.greatest_depth = depth;
    long long at_level = ++tally.by_depth[(depth < MAX_DEPTH ? depth : MAX_DEPTH) - 1];
    long long share = depth <= SHALLOW_DEPTH ? CALLS_AT_SHALLOW_DEPTH : CALLS_AT_ANY_DEPTH;
    bool is_early = tally.drawn_calls <= FIRST_CALLS && tally.bytes < BYTES_FOR_FIRST_CALLS;
    bool is_wanted = is_kept(tally.drawn_calls) || (at_level <= share && tally.bytes < BYTES_FOR_SHARES);
    return depth <= deepest_recorded && (is_early || (is_wanted && tally.bytes < MAX_BYTES));
}

static void stop_if_in_a_cycle(const struct call *helper) {
    int same = helper->outer_helper;
    while (same >= 0 && thread.calls[same].number != helper->number) same = thread.calls[same].outer_helper;
    if (same < 0) return;
    add_text(&tally.line, "cycle");
    for (int at = helper->outer_helper; at >= same; at = thread.calls[at].outer_helper)
        add_text(&tally.line, "\t%s", tally.functions[thread.calls[at].number].key);
    send_line();
    _Exit(0);
}

static int innermost_helper(void) {
    if (thread.count == 0) return -1;
    const struct call *caller = &thread.calls[thread.count - 1];
    return caller->depth == 0 ? thread.count - 1 : caller->outer_helper;
}

void kata_calling(int line) { thread.calling_line = line; }

_Bool kata_enter(int *position, int number, const char *key, _Bool has_result) {
    thread.calls = with_room(thread.calls, &thread.room, (size_t)thread.count, sizeof *thread.calls);
    struct call *call = &thread.calls[thread.count];
    *call = (struct call){.number = number, .calling_line = thread.calling_line, .outer_helper = innermost_helper(),
                          .ending = has_result ? NOTHING : UNKNOWN, .has_result = has_result};
    *position = thread.count++;
    thread.calling_line = 0;
    pthread_mutex_lock(&lock);
    bool is_drawn = count_call(number, key);
    call->calls_before = tally.calls;
    if (is_drawn) {
        call->depth = ++thread.depth;
        thread.at_leaf = true;
        if (call->depth == 1) thread.is_recorder = !tally.has_recorder, tally.has_recorder = true;
        if (descend(call->depth) && thread.is_recorder) call->record = calloc(1, sizeof *call->record);
    } else {
        stop_if_in_a_cycle(call);
    }
    pthread_mutex_unlock(&lock);
    return call->record;
}

void kata_show(const char *name, _Bool is_parameter, const void *address, const struct kata_level *type) {
    struct record *record = thread.calls[thread.count - 1].record;
    if (record->count == MAX_VARIABLES) return;
    struct variable *variable = &record->variables[record->count++];
    *variable = (struct variable){.name = name, .is_behind_pointer = strstr(name, "->"), .address = address};
    variable->is_parameter = is_parameter && !variable->is_behind_pointer;
    memcpy(variable->type, type, sizeof variable->type);
    if (variable->is_parameter && type->bytes <= sizeof variable->first_value)
        memcpy(&variable->first_value, address, type->bytes);
}

void kata_entered(void) {
    const struct call *call = &thread.calls[thread.count - 1];
    pthread_mutex_lock(&lock);
    add_text(&tally.line, "in\t%s\t%d\t%lld\t%d", tally.functions[call->number].key, call->depth, tally.drawn_calls,
             call->calling_line);
    add_variables(&tally.line, call->record->variables, call->record->count, false);
    send_line();
    pthread_mutex_unlock(&lock);
}

void kata_returning(int position, int line, const void *address, const struct kata_level *type, _Bool is_flag) {
    struct call *call = &thread.calls[position];
    call->line = line;
    if (!type) return;
    call->ending = ending_of(address, type, is_flag);
    if (!call->record) return;
    add_text(&call->record->result, "\t\t");
    add_result(&call->record->result, address, type, is_flag);
}

static void leave_drawn(const struct call *call) {
    thread.depth--;
    if (thread.at_leaf && call->ending == SUCCESS && tally.leaves[SUCCESS] == 0) tally.first_success = tally.latest;
    tally.leaves[call->ending] += thread.at_leaf;
    thread.at_leaf = false;
    if (call->depth == 1 && thread.is_recorder) tally.has_recorder = false;
    struct record *record = call->record;
    if (!record) return;
    add_text(&tally.line, "out\t%d\t%lld\t%d\t%d", call->depth, tally.drawn_calls, (int)call->ending, call->line);
    if (call->has_result && call->ending != RAISED && tally.bytes < MAX_BYTES) {
        if (record->result.length > 0) add_text(&tally.line, "%s", record->result.bytes);
        add_variables(&tally.line, record->variables, record->count, true);
    }
    send_line();
    free(record->result.bytes);
    free(record);
}

void kata_leave(int *position) {
    pthread_mutex_lock(&lock);
    while (thread.count > *position) {
        struct call *call = &thread.calls[--thread.count];
        /* A `longjmp` has left it. */
        if (thread.count > *position) call->ending = RAISED;
        if (call->depth > 0) leave_drawn(call);
    }
    const struct call *call = &thread.calls[*position];
    thread.calling_line = call->calling_line;
    if (*position == 0 && (tally.calls > call->calls_before || tally.functions[call->number].calls == 1)) send_counts();
    pthread_mutex_unlock(&lock);
}

enum { MAX_BRANCHES = 20000 };

int kata_test(int line, int value) {
    pthread_mutex_lock(&lock);
    if (++tally.branches <= MAX_BRANCHES) {
        char flip[32];
        snprintf(flip, sizeof flip, "flip=%lld", tally.branches);
        value = value != is_set(flip);
        add_text(&tally.line, "test\t%d\t%d", line, value);
        send_line();
    }
    pthread_mutex_unlock(&lock);
    return value;
}

void kata_round(int line) {
    pthread_mutex_lock(&lock);
    if (++tally.branches <= MAX_BRANCHES) {
        add_text(&tally.line, "round\t%d", line);
        send_line();
    }
    pthread_mutex_unlock(&lock);
}

void kata_tell_rounds(int line, long long rounds) {
    pthread_mutex_lock(&lock);
    tally.rounds_told = with_room(tally.rounds_told, &tally.line_room, (size_t)line, sizeof *tally.rounds_told);
    if (8 * rounds >= 9 * tally.rounds_told[line]) {
        tally.rounds_told[line] = rounds;
        add_text(&tally.line, "loop\t%d\t%lld", line, rounds);
        send_line();
    }
    pthread_mutex_unlock(&lock);
}
