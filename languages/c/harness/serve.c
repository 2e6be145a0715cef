/* Makes one call of a C solution. The text that the judge appends to the solution exports `kata_call`,
 * which hands a description of the function to one of these. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "memory.h"
#include "wire.h"

struct kata_tree_layout kata_tree;
struct kata_list_layout kata_list;
/* What `returnSize` points to, during a call that has one. */
static const int *return_size;

/* The addresses of a value's parts, with their names. */
struct place {
    void *parts[MAX_PARTS];
    const char *names[MAX_PARTS];
    char texts[MAX_PARTS][64];
};

/* The arguments that have not been dealt with yet. */
struct cursor {
    union kata_value *argument;
    const char *const *name;
};

/* The next arguments are the parts themselves. */
static void passed_in(struct cursor *next, const char *type, struct place *place) {
    for (int part = 0; part < parts_of(type); part++) {
        place->parts[part] = next->argument++;
        place->names[part] = *next->name++;
    }
}

/* The next arguments point to the parts, from the `first` on, for the solution to set. */
static void passed_out(struct cursor *next, const char *type, int first, struct place *place) {
    for (int part = first; part < parts_of(type); part++) {
        void *variable = kata_allocate(part_bytes(type, part), *next->name, true);
        /* Some solutions grow a table of sizes with `realloc` without first setting it to NULL. */
        if (part > 1) *(void **)variable = NULL;
        place->parts[part] = next->argument++->kata_as_pointer = variable;
        snprintf(place->texts[part], sizeof place->texts[part], "*%s", *next->name++);
        place->names[part] = place->texts[part];
    }
}

_Bool kata_serve_function(const kata_byte *input, kata_reply_function *reply, const struct kata_function *function) {
    kata_begin_call(input, reply, function);
    kata_prepare_memory();
    input += KATA_PREAMBLE_BYTES;
    kata_tree = function->tree;
    kata_list = function->list;
    union kata_value arguments[function->count + 1], result;
    struct cursor next = {arguments, function->names};
    /* Only a generator's tuple needs more than the first. */
    struct place answers[function->count + 1], parameter;
    answers->parts[0] = &result;
    answers->names[0] = NULL;

    int position = 0;
    for (const char *type = function->parameter_types; *type; type = next_type(type)) {
        struct place *place = position++ == function->in_place ? answers : &parameter;
        passed_in(&next, type, place);
        take_value(&input, type, place->parts, place->names);
    }

    const char *type = function->answer_type;
    bool is_sentence = strstr(type, "(s[("), is_tuple = !is_sentence && *type == '(';
    const char *first_field = type + is_tuple;
    struct place *place = answers;
    if (is_tuple) {
        for (const char *field = first_field; *field != ')'; field = next_type(field)) passed_out(&next, field, 0, place++);
    } else if (!is_sentence && function->in_place < 0) {
        passed_out(&next, type, 1, answers);
        if (*type == '[') return_size = answers->parts[1];
    }

    function->call(arguments, &result);
    return_size = NULL;
    fflush(stdout);

    place = answers;
    if (is_sentence) give_sentence(result.kata_as_pointer, *type == '?');
    for (const char *field = first_field; !is_sentence && *field && *field != ')'; field = next_type(field), place++)
        give_value(field, place->parts, place->names);
    send_answer(reply);
    return true;
}

/* The input holds each argument with a NUL after it. */
_Bool kata_serve_program(const kata_byte *input, kata_reply_function *reply, int (*main)(int, char **)) {
    kata_begin_call(input, reply, (void *)main);
    kata_prepare_memory();
    input += KATA_PREAMBLE_BYTES;
    uint32_t length;
    memcpy(&length, input, sizeof length);
    char *joined, name[] = "program", *arguments[length + 2];
    take_value(&input, "s", (void *[]){&joined}, NULL);
    int count = 0;
    arguments[count++] = name;
    for (char *next = joined; next < joined + length; next += strlen(next) + 1) arguments[count++] = next;
    arguments[count] = NULL;
    exit(main(count, arguments));
}

void kata_unfit_number(kata_size bytes) {
    char message[64];
    snprintf(message, sizeof message, "the answer holds a number that does not fit %zu bits", 8 * bytes);
    kata_fail('W', message, strlen(message));
}

/* The host calls this as the process dies. Only the first reply counts, so a stack overflow stays one. */
void kata_flush(kata_reply_function *reply, int signal) {
    (void)reply;
    bool is_fault = signal == SIGSEGV || signal == SIGBUS;
    if (is_fault && answer_fault()) {
        kata_send_crash(answer_fault());
    } else if (is_fault && return_size && is_unset_size(*return_size)) {
        kata_send_crash("touched memory that is not its own (segmentation fault), before `*returnSize` was set");
    }
    fflush(stdout);
    kata_send_backtrace();
}
