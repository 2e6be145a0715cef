// The headers that LeetCode includes automatically. They are precompiled, since they take seconds to parse.

// libc++ stops at a failed check without a word. This makes it print the condition, as libstdc++ does.
#if __has_include(<__assertion_handler>)
#include <__assertion_handler>
#include <__verbose_abort>
#undef _LIBCPP_ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) _LIBCPP_VERBOSE_ABORT("%s", message)
#endif

// Even precompiled, these two headers add a sixth to the time of each build. The judge leaves them out for a file that
// cannot need them, by setting libstdc++'s include guards.
#ifdef KATA_LEAN_PRELUDE
#define _GLIBCXX_FILESYSTEM 1
#define _GLIBCXX_FUTURE 1
#endif

#include <bits/stdc++.h>

#include "harness.hpp"

// g++ instantiates the functions of a template at the end of each file, so a precompiled header does not hold them.
// Evaluating them as constants makes it instantiate them here, which takes a tenth off the time to compile a solution.
#if !defined(__clang__) && __cpp_lib_constexpr_string >= 201907L && __cpp_lib_constexpr_vector >= 201907L
namespace kata {

template <class Container> constexpr bool use_common_methods() {
    typename Container::value_type item{};
    Container items, filled(1, item);
    items.push_back(item);
    items.push_back({});
    items.pop_back();
    Container copy = items, range(items.begin(), items.end());
    items = copy;
    filled = std::move(copy);
    if constexpr (is_list<Container>) items = Container(1);
    else items += items + "a" + 'a' + items.substr(0) + String("a") + String(20, 'a').append("a", 1);
    for (auto &&each : items) each = filled[0];
    for (const auto &each : std::as_const(items)) item = each;
    return items == range;
}

template <class... Containers> constexpr bool use_all() { return (use_common_methods<Containers>() + ...); }

inline const bool instantiated = use_all<String, List<Int>, List<String>, List<List<Int>>, List<List<String>>>();

}  // namespace kata
#endif

using namespace std;
