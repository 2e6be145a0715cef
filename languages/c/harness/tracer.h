/* What the snippets of trace.toml call. The macros describe a variable of any type to probe.c. */
#ifndef KATA_TRACER_H
#define KATA_TRACER_H

#include "kata.h"

struct TreeNode;
struct ListNode;

enum kata_kind {
    KATA_OTHER,
    KATA_SIGNED,
    KATA_UNSIGNED,
    KATA_BOOL,
    KATA_CHAR,
    KATA_FLOAT,
    KATA_TREE_NODE,
    KATA_LIST_NODE,
    KATA_POINTER,
    KATA_ARRAY,
};

/* A type is a level for itself, one for what it points to or holds, and so on. */
enum { KATA_LEVELS = 5 };

struct kata_level {
    enum kata_kind kind;
    kata_size bytes;
};

/* Says whether the call is recorded. If so, its variables are shown, and then `kata_entered` is called. */
_Bool kata_enter(int *position, int number, const char *key, _Bool has_result);
void kata_show(const char *name, _Bool is_parameter, const void *address, const struct kata_level *type);
void kata_entered(void);
void kata_leave(int *position);
void kata_calling(int line);
/* Without a `type`, nothing is returned. */
void kata_returning(int position, int line, const void *address, const struct kata_level *type, _Bool is_flag);

enum { KATA_ROUNDS_WORTH_TELLING = 1024 };
void kata_tell_rounds(int line, long long rounds);
/* Reports the condition on this line, and returns the value that the branch should use. */
int kata_test(int line, int value);
void kata_round(int line);

typedef short kata_short;
typedef unsigned short kata_unsigned_short;

/* The value of `x`, with an array turned into a pointer. */
#define KATA_VALUE(x) ((void)0, (x))
#define KATA_HAS_TYPE(x, type) __builtin_types_compatible_p(__typeof__(x), type)
/* 5 is the class of pointers. */
#define KATA_LEADS_ON(x) \
    (__builtin_classify_type(KATA_VALUE(x)) == 5 && _Generic(KATA_VALUE(x), void *: 0, const void *: 0, default: 1))

#define KATA_KIND(x)                                                                                          \
    _Generic(KATA_VALUE(x), _Bool: KATA_BOOL, kata_char: KATA_CHAR, kata_signed_char: KATA_SIGNED,            \
             kata_short: KATA_SIGNED, kata_int: KATA_SIGNED, kata_long: KATA_SIGNED,                          \
             kata_long_long: KATA_SIGNED, kata_byte: KATA_UNSIGNED, kata_unsigned_short: KATA_UNSIGNED,       \
             kata_unsigned: KATA_UNSIGNED, kata_unsigned_long: KATA_UNSIGNED,                                 \
             kata_unsigned_long_long: KATA_UNSIGNED, kata_float: KATA_FLOAT, kata_double: KATA_FLOAT,         \
             struct TreeNode *: KATA_TREE_NODE, const struct TreeNode *: KATA_TREE_NODE,                      \
             struct ListNode *: KATA_LIST_NODE, const struct ListNode *: KATA_LIST_NODE,                      \
             default: __builtin_classify_type(KATA_VALUE(x)) != 5 ? KATA_OTHER                                \
                      : KATA_HAS_TYPE(x, __typeof__(KATA_VALUE(x))) ? KATA_POINTER                            \
                                                                    : KATA_ARRAY)

/* Stands for what a value that is no pointer points to. */
struct kata_nothing {
    kata_char kata_unused;
};

/* Declares `name` as the type of a pointer to the level below `x`. Nothing is read. */
#define KATA_BELOW(name, x) \
    typedef __typeof__(__builtin_choose_expr(KATA_LEADS_ON(x), KATA_VALUE(x), (struct kata_nothing *)0)) name
#define KATA_LEVEL(x) {KATA_KIND(x), sizeof(x)}

/* Declares `kata_type`. */
#define KATA_DESCRIBE(x)                                                                                 \
    KATA_BELOW(kata_1, x);                                                                               \
    KATA_BELOW(kata_2, *(kata_1)0);                                                                      \
    KATA_BELOW(kata_3, *(kata_2)0);                                                                      \
    KATA_BELOW(kata_4, *(kata_3)0);                                                                      \
    struct kata_level kata_type[KATA_LEVELS] = {KATA_LEVEL(x), KATA_LEVEL(*(kata_1)0), KATA_LEVEL(*(kata_2)0), \
                                                KATA_LEVEL(*(kata_3)0), KATA_LEVEL(*(kata_4)0)}

/* `sizeof` warns of a parameter that is declared as an array, but rightly gives the pointer's size. */
#define KATA_SHOW(name, is_parameter, x)                    \
    {                                                       \
        KATA_DESCRIBE(x);                                   \
        kata_show(name, is_parameter, &(x), kata_type);     \
    }

/* A function that returns nothing may still say `return other();`. `true` is an int, so the function's own
 * type tells a flag from a count. */
#define KATA_RESULT(line, ...)                                                                             \
    ({                                                                                                     \
        enum { kata_is_void = KATA_HAS_TYPE((__VA_ARGS__), void) };                                        \
        __auto_type kata_result = __builtin_choose_expr(kata_is_void, ((__VA_ARGS__), 0), KATA_VALUE((__VA_ARGS__))); \
        KATA_DESCRIBE(kata_result);                                                                        \
        kata_returning(kata_position, line, &kata_result, kata_is_void ? 0 : kata_type, kata_returns_flag); \
        kata_result;                                                                                       \
    })

#endif
