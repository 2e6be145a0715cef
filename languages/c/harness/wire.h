/* Converts between the judge's bytes (see src/value/wire.rs) and a C solution's values.
 *
 * A value that nests D lists is 1 + D C values, its parts: the pointer, its length, the table of its items'
 * lengths, the table of tables of their items' lengths, and so on. Both directions are given the addresses
 * of the parts. A type is a pointer into a string of codes. */
#ifndef KATA_WIRE_H
#define KATA_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "kata.h"

/* One more than a type may nest. */
enum { MAX_PARTS = 8 };

/* The node layouts of the function that is being called. */
extern struct kata_tree_layout kata_tree;
extern struct kata_list_layout kata_list;

static inline int parts_of(const char *type) {
    int parts = 1;
    for (; *type == '[' || *type == '?'; type++) parts += *type == '[';
    return parts;
}

/* For a type with no tuple in it. */
static inline const char *next_type(const char *type) { return type + strspn(type, "[?") + 1; }

static inline bool is_scalar(const char *type) {
    return *type == 'i' || *type == 'l' || *type == 'f' || *type == 'b' || *type == 'c';
}

/* The size of one part in C. */
static inline size_t part_bytes(const char *type, int part) {
    if (part > 0) return part == 1 ? sizeof(int) : sizeof(void *);
    if (*type == 'f') return sizeof(double);
    return *type == 'i' ? sizeof(int) : *type == 'l' ? sizeof(long long) : is_scalar(type) ? 1 : sizeof(void *);
}

/* The part of a list that holds this part of each of its items. */
static inline int holder_of(int part) { return part == 0 ? 0 : part + 1; }

/* ---- input.c ---- */

/* `names` are those of the parts, for messages. The items of a list have none. */
void take_value(const unsigned char **input, const char *type, void *const parts[], const char *const names[]);

/* ---- answer.c ---- */

/* `names` are the expressions for the parts, such as `*returnSize`. The first is null for a result. */
void give_value(const char *type, void *const parts[], const char *const names[]);

/* A checker's sentence, with the cells that it has marked. */
void give_sentence(const char *sentence, bool is_optional);

void send_answer(kata_reply_function *reply);

/* If a fault came of following a pointer in the answer, this says so. Otherwise it is null. */
const char *answer_fault(void);

/* Whether a size is the filler of unset memory, or was counted up from it. */
bool is_unset_size(int size);

#endif
