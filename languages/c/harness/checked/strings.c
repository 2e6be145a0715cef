/* The C library is not compiled with the checks, so the solution's calls of its commonest functions on
 * memory come here first. Every `__wrap_NAME` in this folder is put in place of `NAME`. */
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shadow.h"

/* Overlapping copies are undefined, and here they simply work. */
static void *copy(void *to, const void *from, size_t bytes, const char *function) {
    check_access(from, bytes, false, function);
    check_access(to, bytes, true, function);
    return memmove(to, from, bytes);
}

static size_t length_up_to(const char *text, size_t most, const char *function) {
    check_access(text, smaller(most, 1), false, function);
    size_t length = strnlen(text, most);
    check_access(text, smaller(length + 1, most), false, function);
    return length;
}

static size_t length_of(const char *text, const char *function) { return length_up_to(text, PTRDIFF_MAX, function); }

/* Copies `length` characters and adds a NUL. */
static char *put(char *to, const char *from, size_t length, const char *function) {
    check_access(to, length + 1, true, function);
    memmove(to, from, length);
    to[length] = '\0';
    return to;
}

void *__wrap_memcpy(void *to, const void *from, size_t bytes) { return copy(to, from, bytes, "memcpy"); }
void *__wrap_memmove(void *to, const void *from, size_t bytes) { return copy(to, from, bytes, "memmove"); }

void *__wrap_memset(void *to, int byte, size_t bytes) {
    check_access(to, bytes, true, "memset");
    return memset(to, byte, bytes);
}

/* Clang's names for the same three. */
void *__asan_memcpy(void *to, const void *from, size_t bytes) { return __wrap_memcpy(to, from, bytes); }
void *__asan_memmove(void *to, const void *from, size_t bytes) { return __wrap_memmove(to, from, bytes); }
void *__asan_memset(void *to, int byte, size_t bytes) { return __wrap_memset(to, byte, bytes); }

size_t __wrap_strlen(const char *text) { return length_of(text, "strlen"); }

char *__wrap_strcpy(char *to, const char *from) { return put(to, from, length_of(from, "strcpy"), "strcpy"); }

char *__wrap_strncpy(char *to, const char *from, size_t bytes) {
    check_access(to, bytes, true, "strncpy");
    size_t length = length_up_to(from, bytes, "strncpy");
    memmove(to, from, length);
    memset(to + length, 0, bytes - length);
    return to;
}

char *__wrap_strcat(char *to, const char *from) {
    put(to + length_of(to, "strcat"), from, length_of(from, "strcat"), "strcat");
    return to;
}

char *__wrap_strncat(char *to, const char *from, size_t most) {
    put(to + length_of(to, "strncat"), from, length_up_to(from, most, "strncat"), "strncat");
    return to;
}

char *__wrap_strdup(const char *text) {
    size_t length = length_of(text, "strdup");
    return put(__wrap_malloc(length + 1), text, length, "strdup");
}

char *__wrap_strndup(const char *text, size_t most) {
    size_t length = length_up_to(text, most, "strndup");
    return put(__wrap_malloc(length + 1), text, length, "strndup");
}

int __wrap_strcmp(const char *a, const char *b) {
    if (!a || !b) check_access(NULL, 1, false, "strcmp");
    size_t same = 0;
    while (a[same] && a[same] == b[same]) same++;
    check_access(a, same + 1, false, "strcmp");
    check_access(b, same + 1, false, "strcmp");
    return (unsigned char)a[same] - (unsigned char)b[same];
}

/* The length is known only afterwards, and the call then ends before the damage can matter. */
int __wrap_sprintf(char *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsprintf(to, format, arguments);
    va_end(arguments);
    if (length >= 0) check_access(to, (size_t)length + 1, true, "sprintf");
    return length;
}

int __wrap_snprintf(char *to, size_t most, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, most, format, arguments);
    va_end(arguments);
    if (length >= 0) check_access(to, smaller((size_t)length + 1, most), true, "snprintf");
    return length;
}

void __wrap_qsort(void *items, size_t count, size_t each, int (*compare)(const void *, const void *)) {
    if (count > 1) check_access(items, count * each, false, "qsort");
    qsort(items, count, each, compare);
}

/* The C library's getdelim would pass the solution's block to the C library's `realloc`. */
ssize_t __wrap_getdelim(char **line, size_t *capacity, int delimiter, FILE *stream) {
    static _Thread_local char *buffer;
    static _Thread_local size_t buffer_capacity;
    ssize_t length = getdelim(&buffer, &buffer_capacity, delimiter, stream);
    size_t needed = length < 0 ? 1 : (size_t)length + 1;
    if (!*line || *capacity < needed) *line = __wrap_realloc(*capacity ? *line : NULL, 2 * needed), *capacity = 2 * needed;
    if (length >= 0) put(*line, buffer, (size_t)length, "getline");
    return length;
}

ssize_t __wrap_getline(char **line, size_t *capacity, FILE *stream) {
    return __wrap_getdelim(line, capacity, '\n', stream);
}

/* glibc's header turns `getline` into this. */
ssize_t __wrap___getdelim(char **line, size_t *capacity, int delimiter, FILE *stream) {
    return __wrap_getdelim(line, capacity, delimiter, stream);
}
