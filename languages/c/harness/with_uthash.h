/* LeetCode includes uthash automatically too. If it is not installed, the judge recognises the compiler's
 * errors. */
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
