/* Stands in for the judge: turns JSON into its bytes (see src/value/wire.rs), and the answer's bytes into JSON. */
#include "standalone.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As in src/value/wire.rs. Without a limit, a cycle would be followed for ever. */
enum { MAX_NODES = 2000000 };

/* The characters that JSON writes after a backslash, and those that they stand for. */
static const char ESCAPES[] = "\"\\bfnrt", ESCAPED[] = "\"\\\b\f\n\r\t";

struct buffer {
    char *bytes;
    size_t length, room;
};

static const char *input_path, *answer_code;
/* The next character of the input file, and the next byte of the answer. */
static const char *json, *answer;
static struct buffer request;

static _Noreturn void give_up(const char *subject, const char *fault) {
    fprintf(stderr, "%s %s\n", subject, fault);
    exit(1);
}

static void put(struct buffer *to, const void *bytes, size_t length) {
    if (to->length + length > to->room) to->bytes = realloc(to->bytes, to->room = 2 * (to->length + length));
    if (!to->bytes) give_up("the program", "is out of memory");
    memcpy(to->bytes + to->length, bytes, length);
    to->length += length;
}

static void put_int(struct buffer *to, int32_t number) { put(to, &number, sizeof number); }

static void set_int(size_t at, size_t number) { memcpy(request.bytes + at, &(int32_t){(int32_t)number}, 4); }

static int32_t int_at(const char *bytes) {
    int32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

/* As UTF-8, for a code below 0x10000. Gives its length. */
static size_t encode(unsigned code, char bytes[3]) {
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : 3;
    for (size_t at = length - 1; at > 0; at--, code >>= 6) bytes[at] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(length == 1 ? code : 0xf00 >> length | code);
    return length;
}

/* ---- The input. Its types are known, so commas and colons count as spaces. ---- */

static void require(bool holds) {
    if (!holds) give_up(input_path, "does not hold a value of the right type for each parameter");
}

static bool skip(const char *token) {
    json += strspn(json, " \t\r\n,:");
    bool is_next = strncmp(json, token, strlen(token)) == 0;
    json += is_next ? strlen(token) : 0;
    return is_next;
}

static int64_t read_number(int64_t least, int64_t most) {
    char *end;
    skip("");
    int64_t number = strtoll(json, &end, 10);
    require(end > json && least <= number && number <= most);
    json = end;
    return number;
}

/* NaN and the infinities are in quotes. */
static double read_float(void) {
    char *end;
    bool is_quoted = skip("\"");
    double number = strtod(json, &end);
    require(end > json);
    json = end;
    require(!is_quoted || skip("\""));
    return number;
}

static void read_string(void) {
    require(skip("\""));
    for (; *json != '"'; json++) {
        require(*json && (*json != '\\' || json[1]));
        if (*json != '\\') {
            put(&request, json, 1);
        } else if (*++json == 'u') {
            char digits[5] = {0}, bytes[3];
            require(strspn(strncpy(digits, json + 1, 4), "0123456789abcdefABCDEF") == 4);
            unsigned code = (unsigned)strtoul(digits, NULL, 16);
            require(code < 0xd800 || code > 0xdfff);
            put(&request, bytes, encode(code, bytes));
            json += 4;
        } else {
            const char *known = strchr(ESCAPES, *json);
            put(&request, known ? &ESCAPED[known - ESCAPES] : json, 1);
        }
    }
    json++;
}

/* Each node is its value and the positions of its children. Gives how many there are. */
static size_t read_tree(void) {
    size_t start = request.length, count = 0;
    require(skip("["));
    for (size_t item = 0; !skip("]"); item++) {
        if (skip("null")) continue;
        require(item <= 2 * count);
        put_int(&request, (int32_t)read_number(INT32_MIN, INT32_MAX));
        put(&request, (int32_t[]){-1, -1}, 8);
        if (item > 0) set_int(start + (item - 1) / 2 * 12 + 4 + (item - 1) % 2 * 4, count);
        count++;
    }
    return count;
}

static void read_value(const char *type) {
    size_t start = request.length, count = 0;
    if (*type == '?' || *type == 'b') {
        bool flag = *type == '?' ? !skip("null") : skip("true");
        put(&request, &flag, 1);
        if (*type == 'b') require(flag || skip("false"));
        else if (flag) read_value(type + 1);
    } else if (*type == 'l') {
        put(&request, &(int64_t){read_number(INT64_MIN, INT64_MAX)}, 8);
    } else if (*type == 'f') {
        put(&request, &(double){read_float()}, 8);
    } else if (*type == 'n') {
        read_value("[i");
    } else if (*type == 'i') {
        put_int(&request, (int32_t)read_number(INT32_MIN, INT32_MAX));
    } else if (*type == 'c') {
        read_string();
        require(request.length > start);
        /* The harness refuses any character that is not ASCII, so its first byte will do. */
        unsigned char first = (unsigned char)request.bytes[start];
        require(first > 127 || request.length == start + 1);
        request.length = start;
        put_int(&request, first);
    } else {
        put_int(&request, 0);
        if (*type == '[') {
            for (require(skip("[")); !skip("]"); count++) read_value(type + 1);
        } else if (*type == 't') {
            count = read_tree();
        } else {
            read_string();
            count = request.length - start - 4;
        }
        set_int(start, count);
    }
}

static void read_input(const char *types) {
    struct buffer text = {0};
    FILE *file = fopen(input_path, "rb");
    if (!file) give_up(input_path, "cannot be read");
    char chunk[4096];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, file));) put(&text, chunk, length);
    put(&text, "", 1);
    fclose(file);
    json = text.bytes;
    for (require(skip("{")); *types; types += strspn(types, "[?") + 1) {
        size_t before_name = request.length;
        read_string();
        request.length = before_name;
        read_value(types);
    }
    require(skip("}"));
    free(text.bytes);
}

/* ---- The answer ---- */

static int32_t take_int(void) { return int_at((answer += 4) - 4); }

static void print_string(const char *text, size_t length) {
    putchar('"');
    for (; length > 0; length--, text++) {
        const char *known = *text ? strchr(ESCAPED, *text) : NULL;
        if (known) printf("\\%c", ESCAPES[known - ESCAPED]);
        else printf((unsigned char)*text < ' ' ? "\\u%04x" : "%c", *text);
    }
    putchar('"');
}

/* With a point or an exponent, and no more digits than it takes to read it back. */
static void print_float(double number) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    if (isfinite(number)) printf("%s%s", text, strpbrk(text, ".e") ? "" : ".0");
    else printf("\"%s\"", isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
}

static void print_tree(size_t count) {
    struct buffer queue = {0};
    put_int(&queue, count ? 0 : -1);
    size_t end = 0;
    for (size_t at = 0; at < queue.length; at += 4) {
        if (at > 8 * MAX_NODES) give_up("the answer", "is no tree: it has a cycle");
        if (int_at(queue.bytes + at) < 0) continue;
        put(&queue, answer + 12 * int_at(queue.bytes + at) + 4, 8);
        end = at + 4;
    }
    for (size_t at = 0; at < end; at += 4) {
        int32_t node = int_at(queue.bytes + at);
        if (node < 0) printf(",null");
        else printf("%s%" PRId32, at ? "," : "", int_at(answer + 12 * node));
    }
    answer += 12 * count;
    free(queue.bytes);
}

static void print_value(const char *type) {
    if (*type == '?') {
        if (*answer++) print_value(type + 1);
        else printf("null");
    } else if (*type == 'b') {
        printf(*answer++ ? "true" : "false");
    } else if (*type == 'i') {
        printf("%" PRId32, take_int());
    } else if (*type == 'l') {
        int64_t number;
        memcpy(&number, (answer += 8) - 8, 8);
        printf("%" PRId64, number);
    } else if (*type == 'f') {
        double number;
        memcpy(&number, (answer += 8) - 8, 8);
        print_float(number);
    } else if (*type == 'n') {
        print_value("[i");
    } else if (*type == 'c') {
        char bytes[3];
        print_string(bytes, encode((unsigned)take_int(), bytes));
    } else if (*type == 's') {
        size_t length = (size_t)take_int();
        print_string((answer += length) - length, length);
    } else {
        size_t count = (size_t)take_int();
        putchar('[');
        if (*type == 't') print_tree(count);
        for (size_t item = 0; *type == '[' && item < count; item++) {
            if (item > 0) putchar(',');
            print_value(type + 1);
        }
        putchar(']');
    }
}

/* After any reply but an answer, the harness aborts, and so a debugger stops at the fault. */
static void on_reply(unsigned char tag, const void *payload, size_t length) {
    FILE *kept = getenv("KATA_REPLY") && answer_code ? fopen(getenv("KATA_REPLY"), "wb") : NULL;
    if (kept) {
        fputc(tag, kept);
        fwrite(payload, 1, length, kept);
        fclose(kept);
    }
    if (tag == 'A') {
        answer = payload;
        putchar('\n');
        print_value(answer_code);
        putchar('\n');
    }
    fflush(stdout);
    if (tag == 'M') fprintf(stderr, "out of memory\n");
    else if (tag != 'A') fprintf(stderr, "%.*s\n", (int)length, (const char *)payload);
}

void kata_run_function(kata_entry *call, const char *input_file, const char *parameter_types, const char *answer_type) {
    input_path = input_file;
    answer_code = answer_type;
    /* A line that was printed is then seen at the next breakpoint, and is not lost in a crash. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    put(&request, (char[KATA_PREAMBLE_BYTES]){0}, KATA_PREAMBLE_BYTES);
    read_input(parameter_types);
    call((unsigned char *)request.bytes, request.length, on_reply);
    /* The destructors of globals must not print after the answer. */
    _Exit(0);
}

void kata_start_program(kata_entry *call, const char *input_file) {
    /* The last four bytes are an empty string: the program has no arguments. */
    static const unsigned char nothing[KATA_PREAMBLE_BYTES + 4];
    if (!freopen(input_file, "r", stdin)) give_up(input_file, "cannot be read");
    kata_begin_call(nothing, on_reply, nothing);
    if (call) call(nothing, sizeof nothing, on_reply);
}
