/* The solution's `malloc` and `free`. The linker sends its calls of `NAME` to `__wrap_NAME`.
 *
 * Blocks are cut from chunks of mapped memory, and a large block has a chunk to itself. Each has a header
 * before it and the next one's after it, which may not be touched. A freed block is not given out again
 * for a while, so that a use of it is seen. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "shadow.h"

enum {
    ALIGNMENT = 16,
    CHUNK_BYTES = 16 << 20,
    MAX_SMALL_BYTES = 1 << 20,
    QUARANTINE_BYTES = 4 << 20,
    /* These two limits keep the work of marking and filling a large block small. */
    MAX_MARKED_AFTER = 2048,
    MAX_MARKED_FREED = 16 << 10,
    /* Up to this size `realloc` always moves a block, so that a use of the old pointer is seen. */
    MAX_ALWAYS_MOVED = 1024,
    LARGE = 255,
    MAX_NAMES = 256,
};

struct chunk {
    struct chunk *next, *previous;
    size_t bytes;
} __attribute__((aligned(ALIGNMENT)));

struct block {
    size_t bytes;
    /* Library functions that are not checked, such as `scanf`, could write over a header. */
    uint32_t checksum;
    uint8_t size_class, name, is_variable, is_freed;
    /* The solution's memory starts here. Once it is freed, this links it into a list. */
    struct block *next[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct chunk *chunks;
static char *uncut, *uncut_end;
static struct block *reusable[LARGE], *oldest_freed, *newest_freed;
static size_t quarantined_bytes;
/* Index 0 means that a block has no name. */
static const char *names[MAX_NAMES];

static char *memory_of(struct block *block) { return (char *)block->next; }
static struct chunk *own_chunk(struct block *large) { return (struct chunk *)large - 1; }
static uint32_t checksum(const struct block *block) { return (uint32_t)~block->bytes * 31 + block->size_class; }

/* The classes go up in steps of 16 to 128 bytes, and then in four steps to each doubling. */
static uint8_t class_for(size_t bytes) {
    if (bytes <= 128) return bytes ? (uint8_t)((bytes - 1) / 16) : 0;
    if (bytes > MAX_SMALL_BYTES) return LARGE;
    int power = 63 - __builtin_clzl(bytes - 1);
    return (uint8_t)(8 + 4 * (power - 7) + ((bytes - 1) >> (power - 2) & 3));
}

static size_t capacity(struct block *block) {
    size_t class = block->size_class;
    if (class == LARGE) return own_chunk(block)->bytes - sizeof(struct chunk) - 2 * sizeof *block;
    return class < 8 ? 16 * (class + 1) : (5 + class % 4) << (class / 4 + 3);
}

static size_t chunk_bytes_for(size_t large) {
    return round_up(sizeof(struct chunk) + 2 * sizeof(struct block) + large + MAX_MARKED_AFTER, (size_t)getpagesize());
}

/* Returns the address of the chunk's first block. */
static struct block *add_chunk(struct chunk *chunk, size_t bytes) {
    if (chunk == MAP_FAILED) kata_fail('M', "", 0);
    open_shadow(chunk, bytes);
    *chunk = (struct chunk){chunks, NULL, bytes};
    if (chunks) chunks->previous = chunk;
    chunks = chunk;
    set_shadow(chunk, sizeof *chunk, CHUNK_HEADER);
    set_shadow(chunk + 1, sizeof(struct block), BLOCK_HEADER);
    return (struct block *)(chunk + 1);
}

static struct block *new_chunk(size_t bytes) {
    return add_chunk(mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0), bytes);
}

static void forget_chunk(struct chunk *chunk) {
    *(chunk->previous ? &chunk->previous->next : &chunks) = chunk->next;
    if (chunk->next) chunk->next->previous = chunk->previous;
    set_shadow(chunk, sizeof *chunk + sizeof(struct block), 0);
}

static char *marked_end(struct block *block) {
    return memory_of(block) + smaller(capacity(block), round_up(block->bytes, GRANULE) + MAX_MARKED_AFTER);
}

static void set_size(struct block *block, size_t bytes) {
    block->bytes = bytes;
    block->checksum = checksum(block);
    mark_end(memory_of(block) + bytes, marked_end(block), AFTER_BLOCK);
}

static void unmark_end(struct block *block) {
    char *end = memory_of(block) + block->bytes / GRANULE * GRANULE;
    set_shadow(end, (size_t)(marked_end(block) - end), 0);
}

static void mark_freed(struct block *block, uint8_t mark) {
    set_shadow(memory_of(block), smaller(capacity(block), MAX_MARKED_FREED), mark);
}

/* Its memory is all zeros. */
static struct block *fresh_block(uint8_t class, size_t bytes) {
    struct block header = {.size_class = class}, *block;
    if (class == LARGE) {
        block = new_chunk(chunk_bytes_for(bytes));
    } else {
        size_t stride = sizeof header + capacity(&header);
        if ((size_t)(uncut_end - uncut) < stride + sizeof header) {
            uncut = (char *)new_chunk(CHUNK_BYTES);
            uncut_end = (char *)chunks + CHUNK_BYTES;
            /* With huge pages, blocks that are barely touched would count in full. */
            madvise(chunks, CHUNK_BYTES, MADV_NOHUGEPAGE);
        }
        block = (struct block *)uncut;
        uncut += stride;
        set_shadow(uncut, sizeof header, BLOCK_HEADER);
    }
    *block = header;
    return block;
}

static void check_size(size_t bytes, const char *function) {
    if ((ptrdiff_t)bytes < 0) kata_crash_at(0, "asked `%s` for %td bytes", function, (ptrdiff_t)bytes);
}

static struct block *allocate(size_t bytes, bool is_zeroed) {
    uint8_t class = class_for(bytes);
    pthread_mutex_lock(&lock);
    struct block *used = class == LARGE ? NULL : reusable[class], *block = used;
    if (used) {
        reusable[class] = *used->next;
        mark_freed(used, 0);
        *used = (struct block){.size_class = class};
    } else {
        block = fresh_block(class, bytes);
    }
    set_size(block, bytes);
    pthread_mutex_unlock(&lock);
    if (!is_zeroed) memset(memory_of(block), KATA_UNSET_BYTE, smaller(bytes, KATA_FILLED_BLOCK_BYTES));
    else if (used) memset(memory_of(block), 0, bytes);
    return block;
}

static void leave_quarantine(void) {
    struct block *block = oldest_freed;
    oldest_freed = *block->next;
    quarantined_bytes -= sizeof *block + capacity(block);
    if (block->size_class == LARGE) {
        mark_freed(block, 0);
        forget_chunk(own_chunk(block));
        munmap(own_chunk(block), own_chunk(block)->bytes);
    } else {
        *block->next = reusable[block->size_class];
        reusable[block->size_class] = block;
    }
}

static void release(struct block *block) {
    size_t page = (size_t)getpagesize();
    if (block->size_class == LARGE) madvise((char *)own_chunk(block) + page, own_chunk(block)->bytes - page, MADV_DONTNEED);
    pthread_mutex_lock(&lock);
    block->is_freed = true;
    unmark_end(block);
    mark_freed(block, FREED);
    *(newest_freed ? newest_freed->next : &oldest_freed) = block;
    newest_freed = block;
    quarantined_bytes += sizeof *block + capacity(block);
    while (quarantined_bytes > QUARANTINE_BYTES && oldest_freed != block) leave_quarantine();
    pthread_mutex_unlock(&lock);
}

static bool starts_block(const char *address) {
    return (uintptr_t)address % ALIGNMENT == 0 && address && *shadow_of(address - 1) == BLOCK_HEADER;
}

/* Null for memory that the C library allocated, as `asprintf` does. */
static struct block *block_to_free(void *address, const char *function) {
    Dl_info library;
    if ((uintptr_t)address == UINTPTR_MAX / 0xff * KATA_UNSET_BYTE)
        kata_crash_at(0, "called `%s` on a pointer that was never given a value", function);
    if (starts_block(address)) {
        struct block *block = (struct block *)address - 1;
        if (block->checksum != checksum(block))
            kata_crash_at(0, "called `%s` on a block that was damaged by a write past the end of another", function);
        if (block->is_freed) kata_crash_at(0, "called `%s` on memory that has been freed already", function);
        return block;
    }
    if (is_in_heap(address)) kata_crash_at(0, "called `%s` on a pointer into the middle of a block", function);
    if (kata_is_on_stack(address) || dladdr(address, &library))
        kata_crash_at(0, "called `%s` on memory that did not come from `malloc`", function);
    return NULL;
}

/* The pages are moved and not copied, since most may be untouched. */
static struct block *remap(struct block *block, size_t bytes) {
    struct chunk *chunk = own_chunk(block);
    size_t needed = chunk_bytes_for(bytes);
    if (needed == chunk->bytes) return block;
    forget_chunk(chunk);
    return add_chunk(mremap(chunk, chunk->bytes, needed, MREMAP_MAYMOVE), needed);
}

void *__wrap_malloc(size_t bytes) {
    check_size(bytes, "malloc");
    return memory_of(allocate(bytes, false));
}

void *__wrap_calloc(size_t count, size_t each) {
    if ((ptrdiff_t)count < 0) kata_crash_at(0, "asked `calloc` for %td items", (ptrdiff_t)count);
    check_size(each, "calloc");
    ptrdiff_t bytes;
    if (__builtin_mul_overflow(count, each, &bytes)) kata_fail('M', "", 0);
    return memory_of(allocate((size_t)bytes, true));
}

void __wrap_free(void *address) {
    struct block *block = address ? block_to_free(address, "free") : NULL;
    if (block) release(block);
    else free(address);
}

void *__wrap_realloc(void *old, size_t bytes) {
    check_size(bytes, "realloc");
    if (!old) return __wrap_malloc(bytes);
    struct block *block = block_to_free(old, "realloc");
    if (!block) return realloc(old, bytes);
    if (bytes == 0) return release(block), NULL;
    if (bytes <= MAX_ALWAYS_MOVED || class_for(bytes) != block->size_class) {
        void *moved = memcpy(__wrap_malloc(bytes), old, smaller(bytes, block->bytes));
        return release(block), moved;
    }
    size_t filled = smaller(bytes, KATA_FILLED_BLOCK_BYTES);
    if (block->bytes < filled) memset(memory_of(block) + block->bytes, KATA_UNSET_BYTE, filled - block->bytes);
    pthread_mutex_lock(&lock);
    unmark_end(block);
    if (block->size_class == LARGE) block = remap(block, bytes);
    set_size(block, bytes);
    pthread_mutex_unlock(&lock);
    return memory_of(block);
}

void *__wrap_reallocarray(void *old, size_t count, size_t each) {
    size_t bytes;
    if (__builtin_mul_overflow(count, each, &bytes)) kata_fail('M', "", 0);
    return __wrap_realloc(old, bytes);
}

void *kata_allocate(size_t bytes, const char *name, bool is_variable) {
    struct block *block = allocate(bytes, false);
    size_t number = 1;
    while (number < MAX_NAMES && names[number] && names[number] != name) number++;
    if (number < MAX_NAMES) names[block->name = (uint8_t)number] = name;
    block->is_variable = is_variable;
    return memory_of(block);
}

bool is_in_heap(const void *address) {
    pthread_mutex_lock(&lock);
    const struct chunk *chunk = chunks;
    while (chunk && (uintptr_t)address - (uintptr_t)chunk >= chunk->bytes) chunk = chunk->next;
    pthread_mutex_unlock(&lock);
    return chunk;
}

bool is_variable_block(const void *start) { return starts_block(start) && ((struct block *)start - 1)->is_variable; }

/* A header lies between two blocks. An access to its first half is reported as past the end of the earlier block,
 * and one to its second half as before the start of the later block. */
struct object block_near(const char *address) {
    const char *next = address - (uintptr_t)address % ALIGNMENT;
    if (*shadow_of(next) == CHUNK_HEADER) {
        while (*shadow_of(next) == CHUNK_HEADER) next += ALIGNMENT;
    } else {
        bool is_past = *shadow_of(next) == BLOCK_HEADER && *shadow_of(next - 1) != CHUNK_HEADER &&
                       (address - next < GRANULE || next == uncut);
        if (is_past) next -= ALIGNMENT;
        while (*shadow_of(next) != BLOCK_HEADER) next -= ALIGNMENT;
    }
    struct block *block = (struct block *)next;
    const char *name = names[block->name];
    return (struct object){memory_of(block), block->bytes, name, name ? (int)strlen(name) : 0};
}
