//! `kata trace` in the terminal and as JSON. The replay page is tested in tests/browser.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::support::{Desk, Run, reference_with, repository_file, words};
use crate::toolchains::is_installed;

fn traced(desk: &Desk, arguments: &[&str]) -> Value {
    desk.json(&[&["trace"], arguments].concat(), 0)
}

/// With a cache of its own, so that no other test's counterexample is its last one.
fn apart(desk: &Desk, arguments: &[&str]) -> Run {
    Run::of(desk.command(arguments).env("KATA_CACHE_DIR", desk.path("cache")))
}

fn kinds(trace: &Value) -> Vec<&str> {
    let observations = trace["observations"].as_array().unwrap();
    observations.iter().map(|observation| observation["kind"].as_str().unwrap()).collect()
}

/// Copies a problem as `plain` without its fast.rs, so that `kata solve` runs its reference.
fn copy_as_plain(desk: &Desk, id: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("problems").join(id);
    for file in WalkDir::new(&folder).into_iter().flatten().filter(|file| file.path().is_file()) {
        let name = file.path().strip_prefix(&folder).unwrap().display();
        desk.write(&format!("problems/plain/{name}"), fs::read(file.path()).unwrap());
    }
    desk.write(
        "solutions/plain/reference.rs",
        repository_file(&format!("solutions/{id}/reference.rs")),
    );
}

#[test]
#[ignore = "slow: it goes through many problems"]
fn every_reference_traces_and_gives_its_untraced_answer() {
    let desk = Desk::new();
    for problem in desk.json(&["list"], 0)["problems"].as_array().unwrap() {
        let id = problem["id"].as_str().unwrap();
        let sample = &desk.json(&["show", id], 0)["samples"][0];
        let values = sample["input"].as_object().unwrap().iter();
        let values: Vec<String> = values.map(|(name, value)| format!("{name}={value}")).collect();
        let values = words(&values);
        let trace = traced(&desk, &[&[id, "--reference"], &values[..]].concat());
        assert_eq!(
            (&trace["verdict"], &trace["finished"]),
            (&json!("accepted"), &json!(true)),
            "{id}"
        );
        assert!(trace["recursive_calls"].as_u64() > Some(0), "{id}");
        assert_eq!(kinds(&trace), [""; 0], "{id}");

        let plain = Desk::new();
        copy_as_plain(&plain, id);
        let solved = plain.json(&[&["solve", "plain"], &values[..]].concat(), 0);
        assert_eq!(trace["answer"], solved["answer"], "{id}");
    }
}

const ROW_BY_ROW: [(&str, &str); 2] = [
    (
        "my.rs",
        "fn total_n_queens(n: i32) -> i32 { count(n, &mut Vec::new()) }
        fn is_safe(cols: &[i32], col: i32) -> bool {
            (1..).zip(cols.iter().rev()).all(|(up, c)| *c != col && (c - col).abs() != up)
        }
        fn count(n: i32, cols: &mut Vec<i32>) -> i32 {
            if cols.len() == n as usize { return 1; }
            let mut total = 0;
            for col in 0..n {
                if is_safe(cols, col) { cols.push(col); total += count(n, cols); cols.pop(); }
            }
            total
        }",
    ),
    (
        "my.py",
        "
def total_n_queens(n):
    cols = []
    def is_safe(col):
        return all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols))
    def count():
        if len(cols) == n: return 1
        total = 0
        for col in range(n):
            if is_safe(col):
                cols.append(col); total += count(); cols.pop()
        return total
    return count()
",
    ),
];

fn installed<const N: usize>(
    files: [(&'static str, &'static str); N],
) -> impl Iterator<Item = (&'static str, &'static str)> {
    files.into_iter().filter(|(file, _)| is_installed(&file[file.len() - 2..]))
}

#[test]
fn calls_are_counted_exactly_before_and_past_the_recording_cap() {
    for (file, source) in installed(ROW_BY_ROW) {
        let desk = Desk::new();
        let trace = traced(desk.write(file, source), &["n-queens-count", file, "n=8"]);
        assert_eq!(trace["answer"], 92);
        assert_eq!(trace["calls"], json!({"total_n_queens": 1, "count": 2057, "is_safe": 15720}));
        assert_eq!(trace["calls_by_depth"], json!([1, 8, 42, 140, 344, 568, 550, 312, 92]));
        assert_eq!(trace["calls_by_depth"], trace["reference_calls_by_depth"]);
        assert_eq!((&trace["max_depth"], &trace["dead_ends"]), (&json!(9), &json!(644)));
        assert_eq!(kinds(&trace), [""; 0]);
        assert_eq!(traced(&desk, &["n-queens-count", file, "n=9"])["recursive_calls"], 8394);
        assert_eq!(desk.read(file), source);
    }
}

#[test]
fn the_tree_shows_what_changed_and_folds_at_the_depth_asked_for() {
    for (file, source) in installed(ROW_BY_ROW) {
        let desk = Desk::new();
        let run =
            desk.write(file, source).kata(&["trace", "n-queens-count", file, "n=4", "--depth=2"]);
        run.exits(0).says("├─ count(cols=[1]) → 1 +3").omits("is_safe(").says("60 is_safe");
        run.says("17 recursive calls, greatest depth 5, 4 dead ends").omits("yours reference");
        desk.kata(&["trace", "n-queens-count", file, "n=6"]).says("depth yours reference");
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn the_last_counterexample_is_traced_and_a_missing_undo_is_located() {
    let desk = Desk::new();
    desk.write("my.rs", reference_with("ant-maze", "path[row][col] = 0;", ""));
    apart(&desk, &["trace", "ant-maze", "my.rs"]).exits(0).says("on the case");
    apart(&desk, &["check", "ant-maze", "my.rs"]).exits(1);
    apart(&desk, &["trace", "ant-maze", "my.rs"]).says("on the last counterexample").says(
        "reaches_exit(row=0, col=1) returned false and left path[0][1] (row 1, column 2) as 1",
    );
}

#[test]
fn a_right_solution_may_leave_marks_on_purpose() {
    let source = reference_with("ant-maze", "path[row][col] = 0;", "path[row][col] = 2;")
        .replace(
            "path[row][col] = 1;",
            "if path[row][col] == 2 { return false; } path[row][col] = 1;",
        )
        .replace(
            ".then_some(path)",
            ".then(|| path.iter().map(|r| r.iter().map(|c| c % 2).collect()).collect())",
        );
    let trace = traced(Desk::new().write("my.rs", source), &["ant-maze", "my.rs", "maze=11/10/11"]);
    assert_eq!((&trace["verdict"], kinds(&trace)), (&json!("accepted"), vec![]));
}

#[test]
fn repeated_arguments_are_pointed_out_until_they_are_memoised() {
    if !is_installed("py") {
        return;
    }
    let source = "
def ways(k): return 1 if k < 2 else ways(k - 1) + ways(k - 2)
def double(n): return 2 * n + 0 * ways(n)";
    let desk = Desk::with_double();
    let trace = traced(desk.write("my.py", source), &["double", "my.py", "n=10"]);
    assert_eq!((&trace["recursive_calls"], kinds(&trace)), (&json!(177), vec!["memoise"]));
    let trace =
        traced(desk.write("my.py", format!("@cache{source}")), &["double", "my.py", "n=10"]);
    assert_eq!((&trace["recursive_calls"], kinds(&trace)), (&json!(11), vec![]));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_run_that_never_ends_gives_its_trace_so_far() {
    let rows = [
        (
            "my.rs",
            "fn double(n: i32) -> i32 { std::hint::black_box(double(1 - n)) + 1 }",
            "stack-overflow",
            "cycle",
        ),
        (
            "my.rs",
            "fn double(n: i32) -> i32 { if n == 3 { loop {} } double(n + 1) }",
            "time-limit",
            "stopped",
        ),
        (
            "my.rs",
            "fn double(n: i32) -> i32 { 6 / (3 - n) + double(n + 1) }",
            "runtime-error",
            "stopped",
        ),
        ("my.py", "def double(n): return double(n + 1)", "stack-overflow", "descent"),
        ("my.py", "def double(n): return 6 // (3 - n) + double(n + 1)", "runtime-error", "stopped"),
    ];
    for (file, source, verdict, kind) in rows.into_iter().filter(|row| is_installed(&row.0[3..])) {
        let trace = traced(Desk::with_double().write(file, source), &["double", file, "n=0"]);
        assert_eq!((&trace["verdict"], kinds(&trace)), (&json!(verdict), vec![kind]), "{source}");
        assert!(trace["recursive_calls"].as_u64() >= Some(4), "{source}");
    }
}

#[test]
fn every_shape_of_rust_function_is_traced() {
    let source = "
        struct Opaque(u8);
        struct Walk { steps: Vec<u8> }
        impl Walk {
            fn go(&mut self, k: u8) { if k > 0 { self.steps.push(k); self.go(k - 1); self.steps.pop(); } }
        }
        fn even(n: i32, o: Opaque) -> bool { n == 0 || odd(n - 1, o) }
        fn odd(n: i32, o: Opaque) -> bool { n != 0 && even(n - 1, o) }
        fn last(v: &mut [i32], (a, b): (u8, u8)) -> &mut i32 {
            if v.len() == 1 { &mut v[0] } else { last(&mut v[1..], (b, a)) }
        }
        fn upto(n: i32) -> impl Iterator<Item = i32> { 0..n }
        fn generic<T>(t: T, n: u8) -> Option<T> { generic(t, n.checked_sub(1)?) }
        fn double(n: i32) -> i32 {
            fn nested(k: i32) -> i32 { if k == 0 { 0 } else { nested(k - 1) } }
            Walk { steps: vec![] }.go(1);
            even(2, Opaque(0));
            *last(&mut [1, 2], (3, 4)) = 5;
            generic(Opaque(0), 1);
            std::thread::spawn(|| nested(1)).join().unwrap() + upto(n).count() as i32 + line!() as i32 - 20 + n
        }";
    let run = Desk::with_double().write("my.rs", source).kata(&["trace", "double", "my.rs", "n=2"]);
    run.exits(0).says("✓ right on this input");
    run.says("go(steps=[], k=1) └─ go(steps=[1], k=0)");
    run.says("even(n=2, o=_) → true └─ odd(n=1) → true");
    run.says("last(v=[1, 2], a=3, b=4) └─ last(v=[2], a=4, b=3)");
    run.says("generic(t=_, n=1)").says("nested(k=1) → 0 └─ nested(k=0) → 0").says("1 upto");
}

#[test]
fn python_fields_generators_and_control_characters_are_shown() {
    if !is_installed("py") {
        return;
    }
    let source = "
class Solution:
    def double(self, n):
        self.path = []
        return sum(self.walk(n))
    def walk(self, k):
        if k:
            self.path.append('\\x1b[2J')
            yield from self.walk(k - 1)
            self.path.pop()
            yield 2";
    let run = Desk::with_double().write("my.py", source).kata(&["trace", "double", "my.py", "n=1"]);
    run.says("walk(path=[], k=1) → yielded └─ walk(path=['\\x1b[2J'], k=0) → nothing")
        .omits("\x1b");
}

#[test]
fn what_cannot_be_traced_gets_a_plain_message() {
    let desk = Desk::with_double();
    desk.write("my.rs", "fn double(n: i32) -> i32 { m }");
    desk.kata(&["trace", "double", "my.rs"]).exits(1).says("cannot find value `m`").omits("kata_");
    desk.kata(&["trace", "double", "my.rs", "--html", "my.rs"]).exits(2).says("would write over");
    desk.kata(&["trace", "double", "--reference", "k=1"]).exits(2).says("`k`");
}
