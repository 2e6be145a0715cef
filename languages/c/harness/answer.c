/* Encodes what a solution gives back. No pointer or size in it is trusted, and a bad one ends the call
 * with a sentence that says which it is. */
#include <stdio.h>
#include <stdlib.h>

#include "memory.h"
#include "wire.h"

#define UNSET_INT ((int)(UINT32_MAX / 0xff * KATA_UNSET_BYTE))
#define UNSET_POINTER ((void *)(UINTPTR_MAX / 0xff * KATA_UNSET_BYTE))

struct buffer {
    char *bytes;
    size_t length, capacity;
};

static struct buffer answer, cells;
static int32_t cell_count;

/* The place in the answer that is being read. */
static struct {
    /* Null when no answer is being read. */
    const char *const *names;
    size_t indices[MAX_PARTS];
    int depth;
    /* Which part of that value: the pointer, its length, and so on (see wire.h). */
    int part;
    bool is_in_node;
} reading;

static void append(struct buffer *buffer, const void *bytes, size_t length) {
    if (buffer->capacity - buffer->length < length) {
        buffer->capacity = 2 * buffer->capacity + length + 256;
        buffer->bytes = realloc(buffer->bytes, buffer->capacity);
        if (!buffer->bytes) kata_fail('M', "", 0);
    }
    if (length > 0) memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

static void append_int(struct buffer *buffer, int32_t number) { append(buffer, &number, sizeof number); }

struct words {
    char text[200];
};

/* Such as "item [2] of the answer" or "`(*returnColumnSizes)[2]`". */
static struct words words_for(int part) {
    char indices[MAX_PARTS * 14] = "";
    for (int i = 0; i < reading.depth; i++) sprintf(indices + strlen(indices), "[%u]", (unsigned)reading.indices[i]);
    const char *name = reading.names[part == 0 ? 0 : part + reading.depth];
    const char *node = reading.is_in_node ? "a node in " : "";
    struct words words;
    if (name && *name == '*' && *indices) snprintf(words.text, sizeof words.text, "%s`(%.60s)%s`", node, name, indices);
    else if (name) snprintf(words.text, sizeof words.text, "%s`%.60s%s`", node, name, indices);
    else if (*indices) snprintf(words.text, sizeof words.text, "%sitem %s of the answer", node, indices);
    else snprintf(words.text, sizeof words.text, "%sthe answer", node);
    return words;
}

static _Noreturn void refuse(int part, const char *fault) { kata_crash_at(0, "%s %s", words_for(part).text, fault); }

const char *answer_fault(void) {
    static char sentence[300];
    if (!reading.names) return NULL;
    snprintf(sentence, sizeof sentence, "%s points to memory that is not the solution's", words_for(reading.part).text);
    return sentence;
}

bool is_unset_size(int size) { return llabs((long long)size - UNSET_INT) < 100 * 1000 * 1000; }

/* Returns how many of the `wanted` bytes at one part's pointer may be read. */
static size_t usable_bytes(const void *pointer, size_t wanted, int part) {
    reading.part = part;
    if (!pointer) refuse(part, "is NULL");
    if (pointer == UNSET_POINTER) refuse(part, "was never set");
    if (kata_is_on_stack(pointer)) refuse(part, "points to a local variable, which is gone once its function returns");
    if (kata_is_freed(pointer)) refuse(part, "points to memory that has been freed, or moved by `realloc`");
    return kata_usable_bytes(pointer, wanted);
}

static void check_single(const void *pointer, size_t bytes) {
    if (usable_bytes(pointer, bytes, 0) < bytes) refuse(0, "points to a block that is too small for it");
}

static void check_table(const void *table, size_t length, size_t each, int part) {
    if (!table) kata_crash_at(0, "%s is NULL, but %s is %zu", words_for(part).text, words_for(1).text, length);
    size_t room = usable_bytes(table, length * each, part) / each;
    if (room < length)
        kata_crash_at(0, "%s is %zu, but %s has room for only %zu item%s", words_for(1).text, length,
                      words_for(part).text, room, room == 1 ? "" : "s");
}

static void give_string(const char *text) {
    size_t length = 0;
    /* A piece at a time, so that nothing is read past the end of its block. */
    for (size_t piece = 64;; piece *= 2) {
        size_t usable = length == 0 ? usable_bytes(text, piece, 0) : kata_usable_bytes(text + length, piece);
        size_t end = length + usable;
        /* In UTF-8, KATA_UNSET_BYTE never follows an ASCII character, so there it must be uninitialised memory. */
        while (length < end && text[length] &&
               !(text[length] == (char)KATA_UNSET_BYTE && (length == 0 || !(text[length - 1] & 0x80))))
            length++;
        if (length < end && !text[length]) break;
        if (length < end || usable < piece)
            kata_crash_at(0, "%s is a string with no '\\0' after its %zu character%s", words_for(0).text, length,
                          length == 1 ? "" : "s");
    }
    append_int(&answer, (int32_t)length);
    append(&answer, text, length);
}

/* The nodes of a tree or a list in the order in which they were met, with a hash table of their positions. */
struct nodes {
    struct buffer met;
    /* Each is a position plus one, or 0. */
    uint32_t *slots;
    size_t slot_count;
};

static size_t node_count(const struct nodes *nodes) { return nodes->met.length / sizeof(char *); }
static const char *node_at(const struct nodes *nodes, size_t position) { return ((const char **)nodes->met.bytes)[position]; }

static uint32_t *slot_of(const struct nodes *nodes, const char *node) {
    size_t slot = (size_t)((uintptr_t)node * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; slot++) {
        uint32_t *held = &nodes->slots[slot % nodes->slot_count];
        if (!*held || node_at(nodes, *held - 1) == node) return held;
    }
}

static int32_t position_of(struct nodes *nodes, const char *node) {
    if (!node) return -1;
    if (nodes->slot_count <= 2 * node_count(nodes)) {
        free(nodes->slots);
        nodes->slots = calloc(nodes->slot_count = 4 * node_count(nodes) + 16, sizeof *nodes->slots);
        if (!nodes->slots) kata_fail('M', "", 0);
        for (size_t i = 0; i < node_count(nodes); i++) *slot_of(nodes, node_at(nodes, i)) = (uint32_t)i + 1;
    }
    uint32_t *slot = slot_of(nodes, node);
    if (!*slot) {
        append(&nodes->met, &node, sizeof node);
        *slot = (uint32_t)node_count(nodes);
    }
    return (int32_t)*slot - 1;
}

static void give_tree(const char *root) {
    struct nodes nodes = {0};
    size_t count_at = answer.length;
    append_int(&answer, 0);
    position_of(&nodes, root);
    for (size_t i = 0; i < node_count(&nodes); i++) {
        const char *node = node_at(&nodes, i);
        reading.is_in_node = i > 0;
        check_single(node, kata_tree.size);
        append(&answer, node + kata_tree.val, sizeof(int));
        const char *left = *(char *const *)(node + kata_tree.left), *right = *(char *const *)(node + kata_tree.right);
        if (left == UNSET_POINTER) refuse(0, "has a `left` that was never set");
        if (right == UNSET_POINTER) refuse(0, "has a `right` that was never set");
        append_int(&answer, position_of(&nodes, left));
        append_int(&answer, position_of(&nodes, right));
    }
    reading.is_in_node = false;
    int32_t count = (int32_t)node_count(&nodes);
    memcpy(answer.bytes + count_at, &count, sizeof count);
    free(nodes.met.bytes);
    free(nodes.slots);
}

static void give_linked_list(const char *node) {
    struct nodes nodes = {0};
    size_t count_at = answer.length;
    int32_t count = 0;
    append_int(&answer, count);
    for (; node; count++) {
        int32_t position = position_of(&nodes, node);
        if (position < count) {
            struct words why;
            snprintf(why.text, sizeof why.text, "the answer has a cycle: node %d of the list leads back to node %d", count,
                     position + 1);
            kata_fail('W', why.text, strlen(why.text));
        }
        reading.is_in_node = count > 0;
        check_single(node, kata_list.size);
        append(&answer, node + kata_list.val, sizeof(int));
        node = *(char *const *)(node + kata_list.next);
        if (node == UNSET_POINTER) refuse(0, "has a `next` that was never set");
    }
    reading.is_in_node = false;
    memcpy(answer.bytes + count_at, &count, sizeof count);
    free(nodes.met.bytes);
    free(nodes.slots);
}

static void give(const char *type, void *const parts[]);

static void give_list(const char *item, void *const parts[]) {
    int size = *(int *)parts[1], count = parts_of(item);
    if (size == UNSET_INT) refuse(1, "was never set");
    if (is_unset_size(size)) refuse(1, "was changed without first being set to 0");
    if (size < 0) kata_crash_at(0, "%s is %d, and a size cannot be negative", words_for(1).text, size);
    append_int(&answer, size);
    if (size == 0) return;

    size_t length = (size_t)size;
    char *next[MAX_PARTS];
    for (int part = 0; part < count; part++) {
        next[part] = *(char **)parts[holder_of(part)];
        check_table(next[part], length, part_bytes(item, part), holder_of(part));
        /* If the pointer is invalid, this read faults now, while `reading` still says which part it is. */
        (void)*(volatile char *)next[part];
    }
    reading.part = 0;
    if (*item == 'i' || *item == 'l') {
        append(&answer, next[0], length * part_bytes(item, 0));
        return;
    }
    size_t *index = &reading.indices[reading.depth++];
    for (*index = 0; *index < length; ++*index) {
        give(item, (void **)next);
        for (int part = 0; part < count; part++) next[part] += part_bytes(item, part);
    }
    reading.depth--;
}

static void give(const char *type, void *const parts[]) {
    if (*type == 'c') {
        append_int(&answer, *(unsigned char *)parts[0]);
    } else if (is_scalar(type)) {
        if (*type == 'b' && *(unsigned char *)parts[0] == KATA_UNSET_BYTE) refuse(0, "was never set");
        if (*type == 'f' && memcmp(parts[0], (int[]){UNSET_INT, UNSET_INT}, sizeof(double)) == 0) refuse(0, "was never set");
        append(&answer, parts[0], part_bytes(type, 0));
    } else if (*type == '[') {
        give_list(type + 1, parts);
    } else if (*type == 's') {
        give_string(*(char **)parts[0]);
    } else if (*type == 't') {
        give_tree(*(char **)parts[0]);
    } else if (*type == 'n') {
        give_linked_list(*(char **)parts[0]);
    } else {
        void *pointer = *(void **)parts[0];
        append(&answer, &(bool){pointer != NULL}, 1);
        if (pointer && is_scalar(type + 1)) check_single(pointer, part_bytes(type + 1, 0));
        if (pointer) give(type + 1, is_scalar(type + 1) ? &pointer : parts);
    }
}

void give_value(const char *type, void *const parts[], const char *const names[]) {
    reading.names = names;
    give(type, parts);
    reading.names = NULL;
}

void kata_draw(int row, int col, char character) {
    append_int(&cells, row);
    append_int(&cells, col);
    append_int(&cells, (unsigned char)character);
    cell_count++;
}

void kata_mark(int row, int col) { kata_draw(row, col, '*'); }

void give_sentence(const char *sentence, bool is_optional) {
    bool is_present = !is_optional || (sentence && *sentence);
    if (is_optional) append(&answer, &is_present, 1);
    if (!is_present) return;
    give_value("s", (void *[]){&sentence}, (const char *[]){NULL});
    append_int(&answer, cell_count);
    /* Only an explanation, which is never optional, has characters. */
    for (size_t at = 0; at < cells.length; at += 3 * sizeof(int32_t))
        append(&answer, cells.bytes + at, (is_optional ? 2 : 3) * sizeof(int32_t));
}

void send_answer(kata_reply_function *reply) {
    reply('A', answer.bytes, answer.length);
    answer.length = cells.length = 0;
    cell_count = 0;
}
