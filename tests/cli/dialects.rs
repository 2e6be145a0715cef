//! Undefined behaviour in C++, and code that was written for another version of its language.

use crate::support::Desk;
use crate::toolchains::{is_clang, is_installed, twice_over};

fn message(desk: &Desk, file: &str, source: &str, verdict: &str) -> String {
    desk.judge_file("double", file, source, verdict)["message"].as_str().unwrap().to_owned()
}

#[test]
fn cpp_that_leaves_an_array_or_overflows_fails_on_that_line() {
    if !is_installed("cpp") {
        return;
    }
    let desk = twice_over();
    let in_class = |statement: &str| {
        format!(
            "int table[3][4];\nstruct Solution {{\n    int twiceOver(int n) {{\n        int first[70] = {{}};\n        first[n] = 1;\n        {statement}\n        return 2 * n + (first[0] == 7);\n    }}\n    bool last[7];\n}};\n"
        )
    };
    let (array, long) =
        if is_clang() { ("bool[7]", "long long") } else { ("bool [7]", "long long int") };
    let past_the_end = format!("index 7 is out of range for an array of type '{array}'");
    let too_large = format!("-4000000000 * -4000000000 does not fit '{long}'");
    for (statement, cause) in [
        ("last[n] = first[n];", past_the_end.as_str()),
        ("table[0][n] = 1;", "index 4 is out of range"),
        ("int row[n + 1]; row[n - 1] = 0;", "index -1 is out of range"),
        // The compiler may swap the operands of `+` and `*`, so here they are equal.
        (
            "volatile int big = n ? INT_MAX : 0; first[0] = big + big;",
            "signed overflow: 2147483647 + 2147483647 does not fit 'int'",
        ),
        ("volatile long long low = -4000000000; low = low * low;", &too_large),
        ("vector<int> v(n, INT_MAX); first[0] = accumulate(v.begin(), v.end(), 0);", "overflow"),
    ] {
        let message = message(&desk, "my.cpp", &in_class(statement), "runtime-error");
        assert!(message.starts_with("my.cpp:6: ") && message.contains(cause), "{message}");
    }
    let wraps = "int twiceOver(int n) { int big = INT_MAX + n; return big - INT_MAX + n; }";
    desk.write("my.cpp", wraps);
    desk.kata(&["check", "double", "my.cpp"]).exits(1).says("--no-overflow-checks");
    desk.kata(&["check", "double", "my.cpp", "--no-overflow-checks"]).exits(0);
    desk.write("my.cpp", in_class("last[n] = true;"));
    desk.kata(&["check", "double", "my.cpp", "--no-overflow-checks"]).exits(1);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn cpp_may_use_a_new_standard_and_names_that_it_has_taken() {
    if !is_installed("cpp") {
        return;
    }
    let desk = twice_over();
    for source in [
        "int twiceOver(int n) { return string(\"kata\").contains(\"at\") ? 2 * n : 0; }",
        "int expected = 2;\nint twiceOver(int n) { return expected * n; }",
    ] {
        desk.judge_file("double", "my.cpp", source, "accepted");
    }

    let rare_headers = "int twiceOver(int n) { promise<int> two; two.set_value(2); return two.get_future().get() * n + filesystem::path().string().size(); }";
    desk.judge_file("double", "my.cpp", rare_headers, "accepted");

    let deducing = "int twiceOver(int n) {\n    auto go = [](this auto&& self, int k) -> int { return k ? 2 + self(k - 1) : 0; };\n    return go(n);\n}";
    let run = desk.write("my.cpp", deducing).kata(&["check", "double", "my.cpp"]);
    if run.code != 0 {
        run.exits(2).says("my.cpp:2").says("too old").says("g++ 14");
    }

    let captured = "int twiceOver(int n) {\n    int rows[2][n + 1];\n    return [&] { return rows[0][0] = 2 * n; }();\n}";
    let run = desk.write("my.cpp", captured).kata(&["check", "double", "my.cpp"]);
    if run.code != 0 {
        run.exits(1).says("compile-error").says("my.cpp:3").says("g++ cannot compile this");
    }
    let missing = message(&desk, "my.cpp", "#include \"nowhere.h\"\n", "compile-error");
    let start = if is_clang() { "my.cpp:1: 'nowhere.h'" } else { "my.cpp:1: nowhere.h" };
    assert!(missing.starts_with(start), "{missing}");
    let unlinkable = "char huge[2][3LL << 30], next[3LL << 30];\nint twiceOver(int n) { return huge[1][n] + ::next[n]++; }";
    assert!(message(&desk, "my.cpp", unlinkable, "compile-error").contains("relocation"));
}

#[test]
fn a_structured_clone_is_made_of_the_solutions_own_classes() {
    if !is_installed("js") {
        return;
    }
    let source = "
        Array.prototype.last = function () { return this[this.length - 1]; };
        function twiceOver(n) {
          const original = { rows: [[n]], seen: new Map([[1, new Set([[n]])]]), bytes: new Uint8Array(2) };
          original.self = original;
          const { rows, seen, bytes, self } = structuredClone(original);
          const [inSet] = seen.get(1);
          const isOwn = rows instanceof Array && seen instanceof Map && seen.get(1) instanceof Set
            && bytes instanceof Uint8Array && self.constructor === Object && self.rows === rows;
          return isOwn ? rows.last().last() + inSet.last() : -1;
        }";
    twice_over().judge_file("double", "my.js", source, "accepted");
}

#[test]
fn javascript_can_recurse_deeply_whatever_the_users_stack_limit() {
    if is_installed("js") {
        let source = "const deep = (n) => n && 1 + deep(n - 1);\nconst twiceOver = (n) => 2 * n + deep(1e5) - 1e5;";
        let desk = twice_over();
        let check =
            desk.write("my.js", source).command(&["check", "double", "my.js", "--no-search"]);
        for limit in ["-S -s 2048", "-s 2048"] {
            crate::machine_faults::under_ulimit(limit, &check).exits(0);
        }
    }
}

#[test]
fn python_2_is_named_and_other_errors_are_left_alone() {
    if !is_installed("py") {
        return;
    }
    let desk = twice_over();
    for (line, verdict, is_python_2) in [
        ("print n", "compile-error", true),
        ("n <> 0", "compile-error", true),
        ("xrange(n)", "runtime-error", true),
        ("{}.iteritems()", "runtime-error", true),
        ("sys.maxint", "runtime-error", true),
        ("long + 1", "runtime-error", false),
        ("n +", "compile-error", false),
    ] {
        let source = format!("def twice_over(n):\n    {line}\n    return 2 * n\n");
        let message = message(&desk, "my.py", &source, verdict);
        assert_eq!(message.contains("This is Python 2"), is_python_2, "{message}");
    }
}
