/* What the harness knows of a solution's memory. The files in checked/ answer exactly, with the help of
 * the compiler. Where those cannot be used, unchecked.c knows only the stack. */
#ifndef KATA_MEMORY_H
#define KATA_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Must be called before the other functions. A solution that is compiled with the checks calls it as it loads. */
void kata_prepare_memory(void);

/* A block like one from the solution's own `malloc`. Messages call it by `name`, which must last.
 * With `is_variable`, it stands for one variable and not for an array. */
void *kata_allocate(size_t bytes, const char *name, bool is_variable);

/* How many of the `wanted` bytes at `start` the solution may use. Asking about a wild pointer may fault. */
size_t kata_usable_bytes(const void *start, size_t wanted);

bool kata_is_freed(const void *address);

/* Whether `address` is on the current thread's stack. */
bool kata_is_on_stack(const void *address);

/* Whether `address` is in a block or a variable whose end is known. It never faults. */
bool kata_is_known(const void *address);

/* Whether the known object at `start` is a variable of exactly this size, and no block or longer array. */
bool kata_is_variable(const void *start, size_t bytes);

#endif
