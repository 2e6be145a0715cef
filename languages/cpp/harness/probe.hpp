// Writes a traced solution's values in the form that src/trace/datum.rs reads, whatever their types.
#ifndef KATA_PROBE
#define KATA_PROBE

#include <climits>
#include <cstdio>
#include <iterator>
#include <limits>
#include <string_view>

#include "harness.hpp"

namespace kata::trace {

inline constexpr Size max_text_bytes = 4000;
inline constexpr Size max_items = 500;

// In the order of the same list in src/trace/recording.rs.
enum Ending { success, failure, zero, nothing, unknown, raised };

template <class T> concept Flag = std::is_same_v<T, bool> || std::is_same_v<T, List<bool>::reference>;
template <class T> concept Text = std::is_same_v<T, String> || std::is_same_v<T, std::string_view>;
// Only the library's containers and built-in arrays are iterated, since a class of the solution's own could run its
// code.
template <class T> concept Items = !Text<T> && requires(const T &items) { std::size(items); } &&
                                   (std::is_array_v<T> || requires { typename T::const_iterator; });
template <class T> concept Adaptor = requires { typename T::container_type; };
template <class T> concept Node = std::is_pointer_v<T> && requires(T node) {
    requires is_tree<T> || requires { node->next; };
    requires std::is_integral_v<decltype(node->val)>;
};

// A stack or a queue keeps its items in a protected member.
template <Adaptor T> const auto &underlying(const T &adaptor) {
    struct Opened : T {
        static const auto &items(const T &whole) { return whole.*&Opened::c; }
    };
    return Opened::items(adaptor);
}

template <class T> Ending ending_of(const T &result) {
    if constexpr (Flag<T> || is_option<T> || std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
        return static_cast<bool>(result) ? success : failure;
    } else if constexpr (std::is_arithmetic_v<T>) {
        bool is_greatest = result == std::numeric_limits<T>::max() || result == T(INT_MAX);
        return result == 0 ? zero : result == T(-1) || is_greatest ? failure : success;
    } else if constexpr (Items<T>) {
        return std::size(result) > 0 ? success : failure;
    } else {
        return unknown;
    }
}

// A byte that is not ASCII is written as the character with its number.
inline String quoted_text(std::string_view text) {
    String quoted = "\"";
    for (unsigned char byte : text) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", byte);
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') quoted += escape;
        else quoted += static_cast<char>(byte);
    }
    return quoted + '"';
}

inline String tagged(const char *tag, const String &value) { return "{\"" + (tag + ("\":" + value)) + '}'; }

// Empty if the value is too large.
template <class T> String written(const T &value);

template <Items T> String written_items(const T &items) {
    if (std::size(items) > max_items) return "";
    String text;
    for (const auto &item : items) {
        String next;
        if constexpr (requires { typename T::mapped_type; }) {
            String key = trace::written(item.first), mapped = trace::written(item.second);
            if (!key.empty() && !mapped.empty()) next = '[' + key + ',' + mapped + ']';
        } else if constexpr (std::is_same_v<T, List<bool>>) {
            next = item ? "true" : "false";
        } else {
            next = trace::written(item);
        }
        // The size is estimated from the first item, so that a long list is given up early.
        Size copies = text.empty() ? std::size(items) : 1;
        if (next.empty() || text.size() + (next.size() + 1) * copies > max_text_bytes) return "";
        text += text.empty() ? next : ',' + next;
    }
    if constexpr (requires { typename T::mapped_type; }) return tagged("map", '[' + text + ']');
    else if constexpr (requires { typename T::key_type; }) return tagged("set", '[' + text + ']');
    else return '[' + text + ']';
}

template <class T> String written(const T &value) {
    if constexpr (Flag<T>) {
        // A flag that has not been given a value may hold any byte.
        if constexpr (std::is_same_v<T, bool>) return *reinterpret_cast<const char *>(&value) ? "true" : "false";
        else return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        return tagged("char", quoted_text({&value, 1}));
    } else if constexpr (std::is_enum_v<T>) {
        return std::to_string(static_cast<Long>(value));
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(Long)) {
        return std::to_string(+value);
    } else if constexpr (std::is_floating_point_v<T>) {
        char digits[32];
        std::snprintf(digits, sizeof digits, "\"%.15g\"", static_cast<double>(value));
        return tagged("number", digits);
    } else if constexpr (Text<T>) {
        return value.size() > max_text_bytes ? "" : quoted_text(value);
    } else if constexpr (Items<T>) {
        return trace::written_items(value);
    } else if constexpr (Adaptor<T>) {
        return trace::written(trace::underlying(value));
    } else if constexpr (std::is_null_pointer_v<T>) {
        return "null";
    } else if constexpr (is_option<T>) {
        return value ? trace::written(*value) : "null";
    } else if constexpr (requires(T bits) { bits.flip(); bits.to_string(); }) {
        return trace::written(value.to_string());
    } else if constexpr (requires { std::tuple_size<T>::value; std::get<0>(value); }) {
        String text;
        bool fits = true;
        auto add = [&](const String &part) { fits &= !part.empty(), text += text.empty() ? part : ',' + part; };
        std::apply([&](const auto &...parts) { (add(trace::written(parts)), ...); }, value);
        return fits ? tagged("tuple", '[' + text + ']') : "";
    } else {
        return tagged("words", "\"_\"");
    }
}

template <Node T> String written_node(T node) {
    if constexpr (is_tree<T>) {
        auto identity = [](const void *address) { return ',' + std::to_string(reinterpret_cast<Size>(address)); };
        String identities = identity(node) + identity(node->left) + identity(node->right);
        return tagged("node", '[' + std::to_string(node->val) + identities + ']');
    } else {
        return tagged("words", "\"ListNode(" + std::to_string(node->val) + ")\"");
    }
}

// Names and values, each after a tab.
struct View {
    bool is_leaving;
    String text;

    template <class T> void add(const char *name, const T &value) {
        // A `std::function` is no part of the state of a search.
        if constexpr (!requires { value.target_type(); }) text += '\t' + (name + ('\t' + bounded(value)));
    }

    // Only a parameter's pointer is followed, and only on the way in. Another may be unset or freed.
    template <class T> void add_parameter(const char *name, const T &value) {
        if constexpr (Node<T>) {
            if (is_leaving) return;
            String node = value ? trace::written_node(value) : "null";
            text += '\t' + (name + (name[0] == '&') + ('\t' + node));
        } else {
            add(name, value);
        }
    }

    template <class T> static String bounded(const T &value) {
        String whole = trace::written(value), known;
        if (!whole.empty()) return whole;
        if constexpr (Items<T> || Text<T>) known = std::to_string(std::size(value));
        if constexpr (is_list<T>) {
            String last = trace::written(value.back());
            known += last.empty() ? "" : ',' + last;
        }
        return tagged("cut", '[' + known + ']');
    }
};

}  // namespace kata::trace

#endif
