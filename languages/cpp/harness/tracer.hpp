// Counts and records the calls of a solution that has had the snippets of trace.toml added. The lines
// that it sends, and the reasons for its limits, are in src/trace/read.rs.
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <mutex>

#include "probe.hpp"

namespace kata::trace {

// <unistd.h> would declare names, such as `link` and `read`, that a solution may use for its own.
#ifdef __APPLE__
long write_bytes(int descriptor, const void *bytes, Size length) __asm__("_write");
#else
long write_bytes(int descriptor, const void *bytes, Size length) __asm__("write");
#endif

inline constexpr Long first_calls = 5000;
inline constexpr Int shallow_depth = 6;
inline constexpr Long calls_at_shallow_depth = 100;
inline constexpr Long calls_at_any_depth = 8;
inline constexpr Int max_depth = 1000;
inline constexpr Size bytes_for_first_calls = 10 << 20;
inline constexpr Size bytes_for_shares = 12 << 20;
inline constexpr Size max_bytes = 16 << 20;
inline constexpr Long rounds_worth_telling = 1024;
inline constexpr Long max_branches = 20000;
inline constexpr Int replies = 5;
// A write of this size to a pipe is atomic, so the timer's message cannot land in the middle of it.
inline constexpr Size frame_bytes = 500;

inline bool is_set(const char *word) {
    const char *settings = std::getenv("KATA_TRACE");
    return settings && (' ' + String(settings) + ' ').find(' ' + String(word) + ' ') != String::npos;
}

inline String field(Long number) { return '\t' + std::to_string(number); }

inline List<Long> kept_calls() {
    const char *set = std::getenv("KATA_TRACE");
    String settings = set ? set : "", word = " keep=";
    List<Long> numbers;
    for (Size at = 0; (at = settings.find(word, at)) != String::npos;)
        numbers.push_back(std::atoll(&settings[at += word.size()]));
    return numbers;
}

// The counts over all threads.
struct Tally {
    struct Function {
        const char *key;
        bool is_drawn;
        Long calls;
    };

    std::mutex lock;
    List<Function> functions;
    std::unordered_map<Int, Long> rounds_told;
    Long calls = 0, next_report = 0, drawn_calls = 0, by_depth[max_depth] = {}, leaves[raised + 1] = {};
    Int greatest_depth = 0, deepest_recorded = is_set("counts-only") ? 0 : max_depth - 1;
    // The number of the latest call at each depth, and copies of that for the `paths` line.
    List<Long> latest, first_success, deepest;
    const List<Long> kept = kept_calls();
    Size bytes = 0;
    Long branches = 0;
    // One thread at a time is recorded, since calls from two would not nest.
    bool has_recorder = false;

    // The tally is never destroyed, since the destructors of a solution's globals may still make traced calls.
    static Tally &get() {
        static Tally &tally = *new Tally;
        return tally;
    }

    void send(String line) {
        line += '\n';
        bytes += line.size();
        for (Size start = 0; start < line.size(); start += frame_bytes) {
            String frame = "V";
            append<String>(line.substr(start, frame_bytes), frame);
            write_bytes(replies, frame.data(), frame.size());
        }
    }

    // Counts a call, and returns whether the trace draws this function.
    bool count(Size number, const char *key) {
        if (functions.size() <= number) functions.resize(number + 1);
        if (!functions[number].key) functions[number] = {key, is_set(key), 0};
        functions[number].calls++;
        if (++calls >= next_report) report();
        return functions[number].is_drawn;
    }

    // Counts a drawn call, and says whether there is room to record it.
    bool descend(Int depth) {
        drawn_calls++;
        if (depth < max_depth) {
            latest.resize(depth);
            latest.back() = drawn_calls;
            if (depth > greatest_depth) deepest = latest;
        }
        greatest_depth = std::max(greatest_depth, depth);
        Long at_level = ++by_depth[std::min(depth, max_depth) - 1];
        Long share = depth <= shallow_depth ? calls_at_shallow_depth : calls_at_any_depth;
        bool is_early = drawn_calls <= first_calls && bytes < bytes_for_first_calls;
        bool has_share = at_level <= share && bytes < bytes_for_shares;
        bool is_wanted = has_share || std::binary_search(kept.begin(), kept.end(), drawn_calls);
        return depth <= deepest_recorded && (is_early || (is_wanted && bytes < max_bytes));
    }

    void report() {
        next_report = calls + calls / 16;
        String line = "counts" + field(greatest_depth) + '\t';
        for (Long count : leaves) line += std::to_string(count) + ' ';
        line += '\t';
        for (Int level = 0; level < std::min(greatest_depth, max_depth); level++)
            line += std::to_string(by_depth[level]) + ' ';
        for (const Function &function : functions)
            if (function.key) line += '\t' + (function.key + field(function.calls));
        line += "\npaths";
        for (const List<Long> *path : {&first_success, &deepest, &latest}) {
            line += '\t';
            for (Long number : *path) line += std::to_string(number) + ' ';
        }
        send(line);
    }
};

// A lambda that adds variables to a view. Unlike `std::function`, this allocates nothing.
struct Show {
    const void *lambda = nullptr;
    void (*run)(const void *, View &) = nullptr;

    Show() = default;
    template <class Lambda> Show(const Lambda &add)
        : lambda(&add), run([](const void *add, View &view) { (*static_cast<const Lambda *>(add))(view); }) {}

    String text(bool is_leaving) const {
        View view{is_leaving, {}};
        if (run) run(lambda, view);
        return view.text;
    }
};

class Call;

// One thread's calls in progress.
struct Calls {
    const Call *innermost_helper;
    Int depth, calling_line;
    bool at_leaf, is_recorder;
};
inline thread_local Calls calls;

inline void calling(Int line) { calls.calling_line = line; }

// What is left of `(VALUE, call.returning(LINE))` if the value is `void`, and if it is not.
struct Returning {
    Call &call;
    void result() {}
};

template <class T> struct Returned {
    T &&value;
    T &&result() { return static_cast<T &&>(value); }
};

class Call {
public:
    // `number` and `key` both identify the function. Without `on_exit`, results are not looked at.
    Call(Size number, const char *key, Show on_entry, Show on_exit)
        : number(number), on_exit(on_exit), ending(on_exit.run ? nothing : unknown) {
        Tally &tally = Tally::get();
        std::lock_guard<std::mutex> locked(tally.lock);
        bool is_drawn = tally.count(number, key);
        calls_before = tally.calls;
        if (!is_drawn) {
            stop_if_in_a_cycle(tally);
            calls.innermost_helper = this;
            return;
        }
        depth = ++calls.depth;
        calls.at_leaf = true;
        if (depth == 1) calls.is_recorder = !std::exchange(tally.has_recorder, true);
        is_recorded = tally.descend(depth) && calls.is_recorder;
        if (is_recorded)
            tally.send("in\t" + (key + field(depth)) + field(tally.drawn_calls) + field(calling_line) + on_entry.text(false));
    }

    Call(const Call &) = delete;

    ~Call() {
        Tally &tally = Tally::get();
        std::lock_guard<std::mutex> locked(tally.lock);
        calls.calling_line = calling_line;
        calls.innermost_helper = outer_helper;
        if (depth > 0) leave(tally);
        bool is_outermost = calls.depth == 0 && !outer_helper;
        if (is_outermost && (tally.calls > calls_before || tally.functions[number].calls == 1)) tally.report();
    }

    Returning returning(Int return_line) {
        line = return_line;
        return {*this};
    }

    void returning_untyped(Int return_line, bool is_empty) {
        line = return_line;
        ending = is_empty ? failure : unknown;
    }

    template <class T> void note(const T &value) {
        ending = trace::ending_of(value);
        if (is_recorded) result = "\t\t" + View::bounded(value);
    }

private:
    void stop_if_in_a_cycle(Tally &tally) const {
        const Call *same = outer_helper;
        while (same && same->number != number) same = same->outer_helper;
        if (!same) return;
        String cycle = "cycle";
        for (const Call *call = outer_helper; call != same->outer_helper; call = call->outer_helper)
            cycle += '\t' + String(tally.functions[call->number].key);
        tally.send(cycle);
        std::_Exit(0);
    }

    void leave(Tally &tally) {
        calls.depth--;
        if (std::uncaught_exceptions() > 0) ending = raised;
        if (calls.at_leaf && ending == success && tally.first_success.empty()) tally.first_success = tally.latest;
        tally.leaves[ending] += std::exchange(calls.at_leaf, false);
        if (depth == 1 && calls.is_recorder) tally.has_recorder = false;
        if (!is_recorded) return;
        String view = ending != raised && tally.bytes < max_bytes ? result + on_exit.text(true) : "";
        tally.send("out" + field(depth) + field(tally.drawn_calls) + field(ending) + field(line) + view);
    }

    const Size number;
    const Show on_exit;
    const Call *const outer_helper = calls.innermost_helper;
    const Int calling_line = std::exchange(calls.calling_line, 0);
    Long calls_before = 0;
    // The depth among the calls that the trace draws, or 0 for a helper function.
    Int depth = 0, line = 0;
    bool is_recorded = false;
    Ending ending;
    String result;
};

template <class T> Returned<T> operator,(T &&value, Returning returning) {
    returning.call.note(value);
    return {static_cast<T &&>(value)};
}

inline bool kata_test(Int line, bool value) {
    Tally &tally = Tally::get();
    std::lock_guard<std::mutex> locked(tally.lock);
    if (++tally.branches > max_branches) return value;
    bool outcome = value != is_set(("flip=" + std::to_string(tally.branches)).c_str());
    tally.send("test" + field(line) + field(outcome));
    return outcome;
}

inline void kata_round(Int line) {
    Tally &tally = Tally::get();
    std::lock_guard<std::mutex> locked(tally.lock);
    if (++tally.branches <= max_branches) tally.send("round" + field(line));
}

// One run of one loop.
struct Loop {
    Int line;
    Long rounds = 0;

    void round() {
        if (++rounds % rounds_worth_telling != 0) return;
        Tally &tally = Tally::get();
        std::lock_guard<std::mutex> locked(tally.lock);
        if (8 * rounds < 9 * tally.rounds_told[line]) return;
        tally.rounds_told[line] = rounds;
        tally.send("loop" + field(line) + field(rounds));
    }
};

}  // namespace kata::trace
