// Converts between the judge's bytes (see src/value/wire.rs) and a C++ solution's values. A line
// that the judge appends to the solution exports `kata_call`, which hands its function to `serve`.
#ifndef KATA_HARNESS
#define KATA_HARNESS

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "call.h"

// Before version 15, libstdc++ checks the index of every vector except a `vector<bool>`. A bad index there reads some
// other memory, and can give right answers by luck.
#if defined(_GLIBCXX_ASSERTIONS) && defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 15
#ifdef __cpp_lib_constexpr_vector
#define KATA_INLINE constexpr
#else
#define KATA_INLINE inline
#endif
template <> KATA_INLINE std::vector<bool>::reference std::vector<bool>::operator[](size_type __n) {
    __glibcxx_assert(__n < size());
    return begin()[__n];
}
template <> KATA_INLINE bool std::vector<bool>::operator[](size_type __n) const {
    __glibcxx_assert(__n < size());
    return begin()[__n];
}
#endif

#define KATA_EXPORT extern "C" __attribute__((visibility("default")))

namespace kata {

// The appended line uses these names, since a solution may `#define int long long`.
using Int = int;
using Long = long long;
using Float = double;
using Bool = bool;
using Char = char;
using String = std::string;
template <class T> using List = std::vector<T>;
template <class T> using Option = std::optional<T>;
template <class... T> using Tuple = std::tuple<T...>;
using Bytes = const unsigned char *;
using Size = std::size_t;
using Reply = kata_reply_function *;

template <class T> inline constexpr bool is_list = false;
template <class T> inline constexpr bool is_list<List<T>> = true;
template <class T> inline constexpr bool is_option = false;
template <class T> inline constexpr bool is_option<Option<T>> = true;
template <class T> inline constexpr bool is_tuple = false;
template <class... T> inline constexpr bool is_tuple<Tuple<T...>> = true;
template <class T> inline constexpr bool is_text = std::is_convertible_v<T, String>;

// Any other pointer is a linked list.
template <class T> inline constexpr bool is_tree = requires(T root) { root->left; };

// These are in runtime.cpp.
bool serve(Bytes input, Reply reply, String (*solve)(Bytes &));
[[noreturn]] void unfit_answer(const char *why);
[[noreturn]] void crash(const String &why);

// The object that a method is called on. It is destroyed after the call, since a destructor may be what
// clears a solution's statics.
template <class T> struct Owned {
    T *object;
    ~Owned() { delete object; }
};

// A tree or a linked list is a pointer to the solution's own type of node, whatever its constructors are.
template <class Node> Node *new_node() {
    if constexpr (std::is_default_constructible_v<Node>) return new Node();
    else if constexpr (std::is_constructible_v<Node, Int>) return new Node(0);
    else if constexpr (std::is_constructible_v<Node, Int, Node *>) return new Node(0, nullptr);
    else return new Node(0, nullptr, nullptr);
}

template <class T> T take(Bytes &input) {
    if constexpr (is_tree<T>) {
        List<T> nodes(take<Int>(input));
        for (T &node : nodes) node = new_node<std::remove_pointer_t<T>>();
        for (T node : nodes) {
            node->val = take<Int>(input);
            for (T *child : {&node->left, &node->right}) {
                Int position = take<Int>(input);
                *child = position < 0 ? nullptr : nodes[position];
            }
        }
        return nodes.empty() ? nullptr : nodes[0];
    } else if constexpr (std::is_pointer_v<T>) {
        T head, *link = &head;
        for (Int left = take<Int>(input); left > 0; left--) {
            *link = new_node<std::remove_pointer_t<T>>();
            (*link)->val = take<Int>(input);
            link = &(*link)->next;
        }
        *link = nullptr;
        return head;
    } else if constexpr (std::is_same_v<T, Float>) {
        Float number;
        std::memcpy(&number, input, sizeof number);
        input += sizeof number;
        return number;
    } else if constexpr (is_option<T>) {
        return take<Bool>(input) ? T(take<typename T::value_type>(input)) : std::nullopt;
    } else if constexpr (is_list<T>) {
        T items(take<Int>(input));
        for (auto &&item : items) item = take<typename T::value_type>(input);
        return items;
    } else if constexpr (std::is_same_v<T, String>) {
        Int length = take<Int>(input);
        input += length;
        return String(input - length, input);
    } else if constexpr (std::is_same_v<T, Char>) {
        Int code = take<Int>(input);
        if (code > 127) crash("the input holds a character that does not fit `char`");
        return static_cast<Char>(code);
    } else {
        std::uint64_t bits = 0;
        for (Size i = 0; i < sizeof(T); i++) bits |= std::uint64_t{*input++} << 8 * i;
        return static_cast<T>(bits);
    }
}

// `Wire` is the type that the problem declares. A `T` that cannot stand for it does not compile.
template <class Wire, class T> void append(const T &value, String &bytes) {
    if constexpr (is_tree<Wire>) {
        List<const std::remove_pointer_t<Wire> *> nodes(value ? 1 : 0, value);
        std::unordered_map<const void *, Int> positions{{nullptr, -1}, {value, 0}};
        String numbers;
        for (Size i = 0; i < nodes.size(); i++) {
            append<Int>(nodes[i]->val, numbers);
            for (Wire child : {nodes[i]->left, nodes[i]->right}) {
                auto [known, is_new] = positions.emplace(child, nodes.size());
                if (is_new) nodes.push_back(child);
                append<Int>(known->second, numbers);
            }
        }
        append<Int>(nodes.size(), bytes);
        bytes += numbers;
    } else if constexpr (std::is_pointer_v<Wire>) {
        std::unordered_map<const void *, Size> numbers;
        String values;
        for (const std::remove_pointer_t<Wire> *node = value; node; node = node->next) {
            auto [known, is_new] = numbers.emplace(node, numbers.size() + 1);
            if (!is_new) {
                String why = "the answer has a cycle: node " + std::to_string(numbers.size()) +
                             " of the list leads back to node " + std::to_string(known->second);
                unfit_answer(why.c_str());
            }
            append<Int>(node->val, values);
        }
        append<Int>(numbers.size(), bytes);
        bytes += values;
    } else if constexpr (std::is_same_v<Wire, Float>) {
        static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, Bool> && !std::is_same_v<T, Char>);
        Float number = static_cast<Float>(value);
        bytes.append(reinterpret_cast<const char *>(&number), sizeof number);
    } else if constexpr (is_option<Wire>) {
        using Present = typename Wire::value_type;
        if constexpr (is_tuple<Present> && std::is_same_v<T, String>) {
            // A checker or validator may return a plain string, which is empty when all is well.
            append<Wire>(value.empty() ? Option<String>() : value, bytes);
        } else {
            bytes += static_cast<char>(value.has_value());
            if (value) append<Present>(*value, bytes);
        }
    } else if constexpr (is_tuple<Wire> && is_text<T>) {
        // A sentence that marks no cells.
        append<Wire>(Tuple<String, std::tuple_element_t<1, Wire>>(value, {}), bytes);
    } else if constexpr (is_tuple<Wire>) {
        static_assert(std::tuple_size_v<T> == std::tuple_size_v<Wire>);
        [&]<Size... field>(std::index_sequence<field...>) {
            (append<std::tuple_element_t<field, Wire>>(std::get<field>(value), bytes), ...);
        }(std::make_index_sequence<std::tuple_size_v<Wire>>());
    } else if constexpr (is_list<Wire>) {
        static_assert(!std::is_same_v<T, String>);
        append<Int>(value.size(), bytes);
        for (const typename T::value_type &item : value) append<typename Wire::value_type>(item, bytes);
    } else if constexpr (std::is_same_v<Wire, String>) {
        const String &text = value;
        append<Int>(text.size(), bytes);
        bytes += text;
    } else if constexpr (std::is_same_v<Wire, Char>) {
        static_assert(std::is_same_v<T, Char>);
        append<Int>(Int{static_cast<unsigned char>(value)}, bytes);
    } else if constexpr (std::is_same_v<Wire, Bool>) {
        static_assert(std::is_same_v<T, Bool>);
        bytes += static_cast<char>(value);
    } else {
        static_assert(std::is_integral_v<T> && !std::is_same_v<T, Bool> && !std::is_same_v<T, Char>);
        Wire number;
        if (__builtin_add_overflow(value, 0, &number))
            unfit_answer(sizeof number == 4 ? "the answer holds a number that does not fit 32 bits"
                                            : "the answer holds a number that does not fit 64 bits");
        for (Size i = 0; i < sizeof number; i++) bytes += static_cast<char>(number >> 8 * i);
    }
}

template <class Wire, class T> String give(const T &answer) {
    String bytes;
    append<Wire>(answer, bytes);
    return bytes;
}

// The usual types are compiled once, in runtime.cpp, and not with each solution.
#define KATA_USUAL_TYPES(PREFIX)                                                                             \
    KATA_CONVERSIONS(PREFIX, String)                                                                         \
    KATA_CONVERSIONS(PREFIX, List<Int>)                                                                      \
    KATA_CONVERSIONS(PREFIX, List<String>)                                                                   \
    KATA_CONVERSIONS(PREFIX, List<List<Int>>)                                                                \
    KATA_CONVERSIONS(PREFIX, List<List<Char>>)                                                               \
    KATA_CONVERSIONS(PREFIX, List<List<String>>)
#define KATA_CONVERSIONS(PREFIX, T)                                                                          \
    PREFIX T take<T>(Bytes &);                                                                               \
    PREFIX String give<T, T>(const T &);
KATA_USUAL_TYPES(extern template)

}  // namespace kata

#endif
