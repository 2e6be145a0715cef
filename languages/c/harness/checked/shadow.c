/* The shadow memory itself. */
#define _GNU_SOURCE
#include "shadow.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { REPLIES = 5, NULL_PAGE_BYTES = 32 << 10 };

/* For a failure to map the shadow. That is not the solution's fault, and no call has started yet. */
static _Noreturn void cannot_load(void) {
    const char cause[] = "the checks of a C solution's memory need more address space than this system gives. "
                         "Is `ulimit -v` set?";
    const unsigned char header[5] = {'H', sizeof cause - 1};
    _exit(write(REPLIES, header, sizeof header) < 0 || write(REPLIES, cause, sizeof cause - 1) < 0 ? 2 : 1);
}

/* All memory lies below the shadow or above it. The shadow of the shadow cannot be read, so a wild
 * pointer into the shadow faults as it would without the checks. */
void map_shadow(void) {
    uintptr_t top = (uintptr_t)1 << (64 - __builtin_clzl((uintptr_t)&top));
    uint8_t *start = shadow_of(NULL), *end = shadow_of((void *)top);
    size_t bytes = (size_t)(end - start), page = (size_t)getpagesize();
    if (mmap(start, bytes, PROT_READ, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0) != start) cannot_load();
    madvise(start, bytes, MADV_NOHUGEPAGE);
    uintptr_t gap = round_up((uintptr_t)shadow_of(start), page), gap_end = (uintptr_t)shadow_of(end) / page * page;
    mprotect((void *)gap, gap_end - gap, PROT_NONE);
    open_shadow(NULL, NULL_PAGE_BYTES);
    set_shadow(NULL, NULL_PAGE_BYTES, NULL_PAGE);
}

void open_shadow(const void *start, size_t bytes) {
    size_t page = (size_t)getpagesize();
    uintptr_t first = (uintptr_t)shadow_of(start) / page * page;
    uintptr_t end = round_up((uintptr_t)shadow_of(start) + bytes / GRANULE + 1, page);
    if (mprotect((void *)first, end - first, PROT_READ | PROT_WRITE) != 0) kata_fail('M', "", 0);
}

void set_shadow(const void *start, size_t bytes, uint8_t mark) {
    memset(shadow_of(start), mark, round_up(bytes, GRANULE) / GRANULE);
}

void mark_end(const void *end, const void *limit, enum mark mark) {
    uint8_t *next = shadow_of(end), partial = (uintptr_t)end % GRANULE;
    if (partial) *next++ = partial;
    if (next < shadow_of(limit)) memset(next, mark, (size_t)(shadow_of(limit) - next));
}

uint8_t mark_at(const void *address) {
    const uint8_t *shadow = shadow_of(address);
    if (*shadow == 0 || *shadow >= GRANULE) return *shadow;
    return (uintptr_t)address % GRANULE < *shadow ? 0 : shadow[1];
}

size_t kata_usable_bytes(const void *start, size_t wanted) {
    const uint8_t *first = shadow_of(start), *next = first;
    size_t skipped = (uintptr_t)start % GRANULE;
    const uint8_t *end = first + wanted / GRANULE + (wanted % GRANULE + skipped + GRANULE - 1) / GRANULE;
    for (uint64_t eight; end - next >= 8; next += 8) {
        memcpy(&eight, next, sizeof eight);
        if (eight) break;
    }
    while (next < end && *next == 0) next++;
    if (next == end) return wanted;
    size_t usable = (size_t)(next - first) * GRANULE + (*next < GRANULE ? *next : 0);
    return smaller(wanted, usable > skipped ? usable - skipped : 0);
}

bool kata_is_freed(const void *address) { return mark_at(address) == FREED; }
