/* A C array does not know its length, so this takes it from the first of these that applies:
 *
 *   - a variable beside it that is named for it, as `pathSize` is for `path`;
 *   - the size of its block or variable, less the items at its end that have never been set.
 *
 * A pointer into memory whose end is not known is not followed. */
#include "probe.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "memory.h"
#include "wire.h"

enum { MAX_TEXT_BYTES = 4000, MAX_ITEMS = 500, MAX_HISTORIES = 64, NO_LENGTH = -1 };

/* What may follow an array's name in the name of its length. */
static const char *const LENGTH_WORDS[] = {"size", "len", "length", "sz"};

void add_text(struct text *text, const char *format, ...) {
    for (;;) {
        size_t room = text->capacity - text->length;
        va_list arguments;
        va_start(arguments, format);
        size_t length = (size_t)vsnprintf(room ? text->bytes + text->length : NULL, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            text->length += length;
            return;
        }
        text->bytes = realloc(text->bytes, text->capacity = 2 * text->capacity + length + 256);
        if (!text->bytes) kata_fail('M', "", 0);
    }
}

/* One value that is being written. */
struct writer {
    struct text *text;
    size_t start;
    /* Just past the last level of the value's type. */
    const struct kata_level *type_end;
    /* The value is a buffer that is only partly in use: a string shorter than its array, or an array that is partly
     * unset. */
    bool is_buffer;
    /* It has been given the length that another variable holds. */
    bool has_named_length;
};

static bool is_full(const struct writer *writer) { return writer->text->length - writer->start > MAX_TEXT_BYTES; }

static void add_unknown(struct writer *writer) { add_text(writer->text, "{\"words\":\"_\"}"); }

static bool is_all(const void *address, size_t bytes, unsigned char byte) {
    const unsigned char *next = address;
    while (bytes > 0 && *next++ == byte) bytes--;
    return bytes == 0;
}

static bool is_unset(const void *address, const struct kata_level *type) {
    return is_all(address, type->bytes, KATA_UNSET_BYTE);
}

static bool is_integer(const struct kata_level *type) { return type->kind == KATA_SIGNED || type->kind == KATA_UNSIGNED; }
static bool is_node(const struct kata_level *type) { return type->kind == KATA_TREE_NODE || type->kind == KATA_LIST_NODE; }
static bool is_pointer(const struct kata_level *type) { return type->kind == KATA_POINTER || is_node(type); }

static long long integer_at(const void *address, const struct kata_level *type) {
    unsigned long long bits = 0;
    memcpy(&bits, address, type->bytes);
    size_t spare = 8 * (sizeof bits - type->bytes);
    return type->kind == KATA_SIGNED ? (long long)(bits << spare) >> spare : (long long)bits;
}

static double float_at(const void *address, const struct kata_level *type) {
    return type->bytes == sizeof(float) ? *(const float *)address : *(const double *)address;
}

static size_t readable_bytes(const void *start, size_t wanted) {
    return kata_is_known(start) ? kata_usable_bytes(start, wanted) : 0;
}

/* A byte that is not ASCII is written as the character with its number. */
static void add_quoted(struct writer *writer, const unsigned char *bytes, size_t length) {
    add_text(writer->text, "\"");
    for (const unsigned char *next = bytes; next < bytes + length; next++) {
        bool is_plain = *next >= ' ' && *next <= '~' && *next != '"' && *next != '\\';
        add_text(writer->text, is_plain ? "%c" : "\\u%04x", *next);
    }
    add_text(writer->text, "\"");
}

static void add_value(struct writer *writer, const void *address, const struct kata_level *type, long length, bool is_top);

/* `room` is in items, and more than `MAX_ITEMS` if it is not known exactly. */
static void add_items(struct writer *writer, const char *items, const struct kata_level *item, size_t room, long length,
                      bool is_top) {
    size_t count = length >= 0 && (size_t)length <= room ? (size_t)length : room;
    writer->has_named_length |= count == (size_t)length;
    if (count != (size_t)length) {
        /* A table of pointers may have come from `calloc`, and a string ends in zeros. But a null
         * node is an empty tree or list. */
        bool ends_in_zeros = item->kind == KATA_CHAR || item->kind == KATA_POINTER || (is_node(item) && room > MAX_ITEMS);
        /* A large array is filled only at its start. If the last of that is still unset, so is the rest. */
        size_t filled = (kata_is_on_stack(items) ? KATA_FILLED_LOCAL_BYTES : KATA_FILLED_BLOCK_BYTES) / item->bytes;
        if (filled > 0 && filled < count && is_unset(items + (filled - 1) * item->bytes, item)) count = filled;
        for (; count > 0; count--) {
            const char *last = items + (count - 1) * item->bytes;
            if (!is_unset(last, item) && !(ends_in_zeros && is_all(last, item->bytes, 0))) break;
        }
        writer->is_buffer |= is_top && !is_pointer(item) && count < room;
    }
    if (count > MAX_ITEMS) {
        writer->text->length = writer->start;
        add_text(writer->text, "%*s", MAX_TEXT_BYTES + 1, "");
        return;
    }
    /* Chars that hold 1 are flags. */
    bool are_flags = item->kind == KATA_CHAR && memchr(items, 1, count);
    if (item->kind == KATA_CHAR && !are_flags) {
        add_quoted(writer, (const unsigned char *)items, count);
        return;
    }
    const struct kata_level number = {KATA_SIGNED, 1};
    add_text(writer->text, "[");
    for (size_t i = 0; i < count && !is_full(writer); i++) {
        if (i > 0) add_text(writer->text, ",");
        add_value(writer, items + i * item->bytes, are_flags ? &number : item, NO_LENGTH, false);
    }
    add_text(writer->text, "]");
}

static void add_pointed_to(struct writer *writer, const char *target, const struct kata_level *item, long length, bool is_top) {
    if (item->kind == KATA_OTHER || item->bytes == 0 || !kata_is_known(target) || kata_is_freed(target)) {
        add_unknown(writer);
    } else if (is_top && length == NO_LENGTH && item->kind != KATA_CHAR && kata_is_variable(target, item->bytes)) {
        add_value(writer, target, item, NO_LENGTH, true);
    } else {
        size_t room = kata_usable_bytes(target, (MAX_ITEMS + 1) * item->bytes) / item->bytes;
        add_items(writer, target, item, room, length, is_top);
    }
}

static void add_node(struct writer *writer, const char *node, bool is_tree) {
    size_t size = is_tree ? kata_tree.size : kata_list.size;
    if (size == 0 || readable_bytes(node, size) < size) {
        add_unknown(writer);
    } else if (is_tree) {
        const void *left = *(void *const *)(node + kata_tree.left), *right = *(void *const *)(node + kata_tree.right);
        add_text(writer->text, "{\"node\":[%d,%zu,%zu,%zu]}", *(const int *)(node + kata_tree.val), (size_t)node,
                 (size_t)left, (size_t)right);
    } else {
        add_text(writer->text, "{\"words\":\"ListNode(%d)\"}", *(const int *)(node + kata_list.val));
    }
}

static void add_value(struct writer *writer, const void *address, const struct kata_level *type, long length, bool is_top) {
    struct text *text = writer->text;
    bool has_no_items = type + 1 == writer->type_end || (type->kind == KATA_ARRAY && type[1].bytes == 0);
    if (type->kind == KATA_ARRAY && !has_no_items && type[1].kind != KATA_OTHER) {
        size_t room = type->bytes / type[1].bytes;
        add_items(writer, address, type + 1, room > MAX_ITEMS ? MAX_ITEMS + 1 : room, length, is_top);
    } else if (type->kind == KATA_OTHER || type->kind == KATA_ARRAY || is_unset(address, type)) {
        add_unknown(writer);
    } else if (is_integer(type)) {
        add_text(text, type->kind == KATA_SIGNED ? "%lld" : "%llu", integer_at(address, type));
    } else if (type->kind == KATA_BOOL) {
        add_text(text, *(const char *)address ? "true" : "false");
    } else if (type->kind == KATA_CHAR) {
        add_text(text, "{\"char\":");
        add_quoted(writer, address, 1);
        add_text(text, "}");
    } else if (type->kind == KATA_FLOAT) {
        add_text(text, "{\"number\":\"%.15g\"}", float_at(address, type));
    } else if (!*(void *const *)address) {
        writer->has_named_length |= length == 0;
        add_text(text, length == 0 ? "[]" : "null");
    } else if (is_node(type)) {
        add_node(writer, *(char *const *)address, type->kind == KATA_TREE_NODE);
    } else if (has_no_items) {
        add_unknown(writer);
    } else {
        add_pointed_to(writer, *(char *const *)address, type + 1, length, is_top);
    }
}

static struct writer add_bounded(struct text *text, const void *address, const struct kata_level *type, long length) {
    struct writer writer = {text, text->length, type + KATA_LEVELS, false, false};
    add_value(&writer, address, type, length, true);
    if (is_full(&writer)) {
        text->length = writer.start;
        add_text(text, writer.has_named_length ? "{\"cut\":[%ld]}" : "{\"cut\":[]}", length);
    }
    return writer;
}

struct plain_name {
    char text[64];
};

/* In lower case, and only its letters and digits. */
static struct plain_name plain(const char *name) {
    struct plain_name plain = {""};
    for (size_t length = 0; *name && length + 1 < sizeof plain.text; name++)
        if (isalnum((unsigned char)*name)) plain.text[length++] = (char)tolower((unsigned char)*name);
    return plain;
}

/* Null if it cannot be read. */
static const void *value_of(const struct variable *variable) {
    if (variable->is_behind_pointer && readable_bytes(variable->address, 1) == 0) return NULL;
    bool is_kept = variable->is_parameter && variable->type->bytes <= sizeof variable->first_value;
    return is_kept ? &variable->first_value : variable->address;
}

/* What earlier calls have shown of a variable. */
struct history {
    const char *name;
    bool was_buffer, was_read_as_top;
    long long first_top;
};

static struct history *history_of(const char *name) {
    static struct history histories[MAX_HISTORIES], spare;
    for (struct history *history = histories; history < histories + MAX_HISTORIES; history++) {
        if (!history->name) history->name = name;
        if (strcmp(history->name, name) == 0) return history;
    }
    spare = (struct history){0};
    return &spare;
}

/* `pathTop` counts the items if it starts at 0, and is the position of the last if it starts at -1. */
static long long length_by_top(const char *name, long long top) {
    struct history *history = history_of(name);
    if (!history->was_read_as_top) history->was_read_as_top = true, history->first_top = top;
    return history->first_top == 0 || history->first_top == -1 ? top - history->first_top : NO_LENGTH;
}

/* The number in an integer, or in the one variable that a pointer leads to. */
static bool read_integer(const struct variable *variable, long long *number) {
    const struct kata_level *type = variable->type;
    const void *address = value_of(variable);
    if (address && type->kind == KATA_POINTER) {
        address = *(void *const *)address;
        type++;
        if (!kata_is_known(address) || !kata_is_variable(address, type->bytes)) return false;
    }
    if (!address || !is_integer(type)) return false;
    *number = integer_at(address, type);
    return true;
}

/* Returns the array's length from a variable such as `pathSize`, and that variable's position. */
static long named_length(const struct variable *array, const struct variable *all, size_t count, size_t *holder) {
    struct plain_name stem = plain(array->name);
    for (*holder = 0; *holder < count; ++*holder) {
        const struct variable *other = &all[*holder];
        struct plain_name name = plain(other->name);
        long long number;
        if (strncmp(name.text, stem.text, strlen(stem.text)) != 0 || !read_integer(other, &number)) continue;
        const char *word = name.text + strlen(stem.text);
        bool is_top = strcmp(word, "top") == 0, is_length = false;
        for (size_t i = 0; i < sizeof LENGTH_WORDS / sizeof *LENGTH_WORDS; i++) is_length |= strcmp(word, LENGTH_WORDS[i]) == 0;
        if (is_top) number = length_by_top(other->name, number);
        if ((is_top || is_length) && number >= 0) return (long)number;
    }
    return NO_LENGTH;
}

/* Whether the variable holds the lengths of another variable's rows, as `gridColSize` does. It need not be
 * shown. */
static bool is_table_of_sizes(const struct variable *variable) {
    struct plain_name name = plain(variable->name);
    bool is_table = variable->type->kind == KATA_POINTER || variable->type->kind == KATA_ARRAY;
    return is_table && (strstr(name.text, "colsize") || strstr(name.text, "columnsize"));
}

void add_variables(struct text *text, const struct variable *variables, size_t count, bool is_leaving) {
    static struct text written[MAX_VARIABLES];
    /* A variable that holds an array's length is not shown separately, since the array is cut to that length. */
    bool is_shown_as_length[MAX_VARIABLES] = {false};
    for (size_t i = 0; i < count; i++) {
        const struct variable *variable = &variables[i];
        /* A node parameter says where the search is. It is not state that the calls share. */
        bool is_place = variable->is_parameter && is_node(variable->type);
        const char *name = variable->name + (is_place && *variable->name == '&');
        bool may_have_changed = *name == '&' && (!variable->is_parameter || is_pointer(variable->type));
        written[i].length = 0;
        if (!value_of(variable) || is_table_of_sizes(variable) || (is_leaving && !may_have_changed)) continue;
        size_t holder;
        long length = named_length(variable, variables, count, &holder);
        add_text(&written[i], "\t%s\t", name);
        struct writer writer = add_bounded(&written[i], value_of(variable), variable->type, length);
        if (writer.has_named_length) is_shown_as_length[holder] = true;
        /* A buffer keeps its old items beyond its unknown length, and the next choice writes over them. Shown
         * as a call ends, those would look like choices that were never undone. */
        struct history *history = history_of(name);
        history->was_buffer |= writer.is_buffer;
        if (history->was_buffer && is_leaving) written[i].length = 0;
    }
    for (size_t i = 0; i < count; i++)
        if (written[i].length > 0 && !is_shown_as_length[i]) add_text(text, "%s", written[i].bytes);
}

void add_result(struct text *text, const void *address, const struct kata_level *type, bool is_flag) {
    if (is_flag && is_integer(type)) add_text(text, integer_at(address, type) ? "true" : "false");
    else add_bounded(text, address, type, NO_LENGTH);
}

enum ending ending_of(const void *address, const struct kata_level *type, bool is_flag) {
    if (type->kind == KATA_BOOL || is_pointer(type) || (is_flag && is_integer(type)))
        return is_all(address, type->bytes, 0) ? FAILURE : SUCCESS;
    if (type->kind == KATA_FLOAT) return float_at(address, type) == 0 ? ZERO : SUCCESS;
    if (!is_integer(type)) return UNKNOWN;
    long long number = integer_at(address, type);
    return number == 0 ? ZERO : number == -1 || number == INT_MAX || number == LLONG_MAX ? FAILURE : SUCCESS;
}
