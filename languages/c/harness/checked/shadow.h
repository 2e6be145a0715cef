/* A small runtime for the code that `-fsanitize=address` generates. AddressSanitizer's own cannot be
 * loaded into a running process, and is not always installed.
 *
 * Each 8 bytes of memory have one shadow byte, which the compiled code reads before every access: 0 if
 * all 8 may be used, 1 to 7 if only so many may, and otherwise one of the marks below. Unmarked memory is
 * usable, so a huge table that is barely touched costs nothing. */
#ifndef KATA_SHADOW_H
#define KATA_SHADOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../kata.h"
#include "../memory.h"

/* Both compilers build these into the code. */
#ifdef __aarch64__
#define SHADOW_OFFSET ((uintptr_t)1 << 36)
#else
#define SHADOW_OFFSET ((uintptr_t)0x7fff8000)
#endif
enum { GRANULE = 8 };

enum mark {
    /* The compiled code writes these three. */
    BEFORE_LOCALS = 0xf1,
    BETWEEN_LOCALS = 0xf2,
    AFTER_LOCALS = 0xf3,
    /* Around an array whose length is a variable. */
    BEFORE_VLA = 0xca,
    AFTER_VLA = 0xcb,
    AFTER_GLOBAL = 0xf9,
    BLOCK_HEADER = 0xfa,
    AFTER_BLOCK = 0xfb,
    CHUNK_HEADER = 0xfc,
    FREED = 0xfd,
    NULL_PAGE = 0xfe,
};

static inline uint8_t *shadow_of(const void *address) {
    return (uint8_t *)((uintptr_t)address / GRANULE + SHADOW_OFFSET);
}

static inline size_t round_up(size_t number, size_t unit) { return (number + unit - 1) / unit * unit; }

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* ---- shadow.c ---- */

void map_shadow(void);

/* The shadow is read-only until this is called, since writable memory counts against a limit. */
void open_shadow(const void *start, size_t bytes);

/* Marks whole granules. */
void set_shadow(const void *start, size_t bytes, uint8_t mark);

/* Marks from `end`, where an object ends, to the granule at `limit`. */
void mark_end(const void *end, const void *limit, enum mark mark);

/* Why this byte cannot be used, or 0 if it can. */
uint8_t mark_at(const void *address);

/* ---- heap.c ---- */

void *__wrap_malloc(size_t bytes);
void *__wrap_realloc(void *old, size_t bytes);
bool is_in_heap(const void *address);

/* ---- heap.c and variables.c: the object that a marked address belongs to ---- */

struct object {
    const char *start;
    size_t bytes;
    /* Not NUL-terminated. A block that the solution allocated has no name. */
    const char *name;
    int name_length;
};

struct object block_near(const char *address);
bool is_variable_block(const void *start);
struct object local_near(const char *address);
struct object global_near(const char *address);

/* ---- report.c ---- */

/* Ends the call unless all of these bytes may be used. `function` is the library's, or null. */
void check_access(const void *start, size_t bytes, bool is_write, const char *function);

#endif
