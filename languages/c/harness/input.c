/* Builds a solution's arguments. Each array is a block of exactly its size, so that its end is checked. */
#include <stdlib.h>

#include "memory.h"
#include "wire.h"

static int32_t take_int(const unsigned char **input) {
    int32_t number;
    memcpy(&number, *input, sizeof number);
    *input += sizeof number;
    return number;
}

static char *take_string(const unsigned char **input, const char *name) {
    size_t length = (size_t)take_int(input);
    char *text = memcpy(kata_allocate(length + 1, name, false), *input, length);
    text[length] = '\0';
    *input += length;
    return text;
}

static void *take_tree(const unsigned char **input) {
    size_t count = (size_t)take_int(input);
    char **nodes = calloc(count + 1, sizeof *nodes);
    if (!nodes) kata_fail('M', "", 0);
    for (size_t i = 0; i < count; i++) nodes[i] = memset(kata_allocate(kata_tree.size, NULL, false), 0, kata_tree.size);
    for (size_t i = 0; i < count; i++) {
        *(int *)(nodes[i] + kata_tree.val) = take_int(input);
        int32_t left = take_int(input), right = take_int(input);
        *(void **)(nodes[i] + kata_tree.left) = left < 0 ? NULL : nodes[left];
        *(void **)(nodes[i] + kata_tree.right) = right < 0 ? NULL : nodes[right];
    }
    void *root = nodes[0];
    free(nodes);
    return root;
}

static void take_linked_list(const unsigned char **input, void **link) {
    for (int32_t left = take_int(input); left > 0; left--) {
        char *node = *link = memset(kata_allocate(kata_list.size, NULL, false), 0, kata_list.size);
        *(int *)(node + kata_list.val) = take_int(input);
        link = (void **)(node + kata_list.next);
    }
    *link = NULL;
}

static void take_list(const unsigned char **input, const char *item, void *const parts[], const char *const names[]) {
    size_t length = (size_t)(*(int *)parts[1] = take_int(input));
    int count = parts_of(item);
    char *next[MAX_PARTS];
    for (int part = 0; part < count; part++) {
        /* Solutions often read `gridColSize[0]` before they test for an empty grid, so that item always exists. */
        size_t spare = part > 0 && length == 0 ? part_bytes(item, part) : 0;
        next[part] = kata_allocate(length * part_bytes(item, part) + spare, names ? names[holder_of(part)] : NULL, false);
        *(void **)parts[holder_of(part)] = memset(next[part], 0, spare);
    }
    if (is_scalar(item) && *item != 'c') {
        memcpy(next[0], *input, length * part_bytes(item, 0));
        *input += length * part_bytes(item, 0);
        return;
    }
    while (length-- > 0) {
        take_value(input, item, (void **)next, NULL);
        for (int part = 0; part < count; part++) next[part] += part_bytes(item, part);
    }
}

void take_value(const unsigned char **input, const char *type, void *const parts[], const char *const names[]) {
    const char *name = names ? names[0] : NULL;
    if (*type == '[') {
        take_list(input, type + 1, parts, names);
    } else if (*type == 's') {
        *(void **)parts[0] = take_string(input, name);
    } else if (*type == 't') {
        *(void **)parts[0] = take_tree(input);
    } else if (*type == 'n') {
        take_linked_list(input, parts[0]);
    } else if (*type == 'c') {
        int32_t code = take_int(input);
        if (code > 127) kata_crash_at(0, "the input holds a character that does not fit `char`");
        *(char *)parts[0] = (char)code;
    } else if (*type != '?') {
        memcpy(parts[0], *input, part_bytes(type, 0));
        *input += part_bytes(type, 0);
    } else if (!*(*input)++) {
        for (int part = 0; part < parts_of(type); part++) memset(parts[part], 0, part_bytes(type, part));
    } else if (is_scalar(type + 1)) {
        *(void **)parts[0] = kata_allocate(part_bytes(type + 1, 0), name, true);
        take_value(input, type + 1, parts[0], NULL);
    } else {
        take_value(input, type + 1, parts, names);
    }
}
