//! `kata why`, and `verify --mutants`, which uses the same edits.

use serde_json::{Value, json};

use crate::support::{Desk, words};
use crate::toolchains::is_installed;

/// So that a busy machine does not end the search early.
const PATIENT: [&str; 2] = ["--seconds", "600"];

/// A right solution to `subsets`.
pub const SUBSETS: &str = "def subsets(nums):
    out, path = [], []
    def go(start):
        out.append(path[:])
        for i in range(start, len(nums)):
            path.append(nums[i])
            go(i + 1)
            path.pop()
    go(0)
    return out
";

fn without_copy() -> String {
    SUBSETS.replace("path[:]", "path")
}

fn fix(desk: &Desk, problem: &str, file: &str, source: &str) -> Value {
    let arguments = [&["why", problem, file, "--fix"][..], &PATIENT].concat();
    let mut report = desk.write(file, source).json(&arguments, 1);
    assert_eq!(desk.read(file), source);
    report["fix"].take()
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn slow_recursion_as_deep_as_its_answer_is_long_is_not_called_endless() {
    if !is_installed("py") {
        return;
    }
    let slow = "
def grayCode(n):
    code = [0]
    def go():
        for bit in range(n):
            if code[-1] ^ 1 << bit not in code:
                code.append(code[-1] ^ 1 << bit)
                return go()
    go()
    return code
";
    Desk::new().judge_file("gray-code", "my.py", slow, "time-limit");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_report_leads_to_the_line_and_only_then_to_the_edit() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    let checked = desk.write("my.py", without_copy()).kata(&["check", "subsets", "my.py"]);
    let why = checked.exits(1).says("[[], []]").suggested("Find the line at fault:");
    let told = desk.kata(&[&words(&why)[..], &PATIENT].concat());
    told.exits(1)
        .says("my.py:4 out.append(path) This stores `path` itself")
        .says("passes these tests")
        .omits("correct")
        .omits("path[:]");
    let shown = desk.kata(&words(&told.suggested("See the change:")));
    shown.says("- out.append(path)").says("+ out.append(path[:])");
    let report = desk.json(&words(&why), 1);
    assert_eq!((&report["fix"]["lines"], &report["fix"]["source"]), (&json!([4]), &Value::Null));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn two_slips_are_mended_together() {
    if is_installed("py") {
        let wrong = without_copy().replace("            path.pop()\n", "");
        assert_eq!(fix(&Desk::new(), "subsets", "my.py", &wrong)["source"], SUBSETS);
    }
}

#[test]
fn an_edit_that_passes_only_the_stored_cases_is_not_offered() {
    let desk = Desk::with_double();
    let wrong = "fn double(n: i32) -> i32 {\n    if n == 3 { return 6; }\n    if n > 99 { return 0; }\n    n * 3\n}\n";
    let mended = fix(&desk, "double", "my.rs", wrong);
    assert_eq!(mended["lines"], json!([3, 4]));
    desk.judge("double", mended["source"].as_str().unwrap(), "accepted");
}

#[test]
fn without_a_fix_it_says_only_what_is_known() {
    let desk = Desk::with_double();
    let why = |source: &str| {
        desk.write("my.rs", source).kata(&["why", "double", "my.rs", "--seconds", "600"])
    };
    why("fn double(_: i32) -> i32 {\n    panic!(\"no idea\")\n}")
        .exits(1)
        .says("No small edit")
        .says("my.rs:2")
        .says("no idea");
    why("fn double(n: i32) -> i32 { 2 * n }").exits(0).says("no line to point at");
    why("fn double(n: i32) -> i32 { 2 * m }").exits(1).says("compile-error");
    assert_eq!(desk.json(&["why", "double", "my.rs"], 1)["fix"], Value::Null);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn asking_why_counts_as_help_and_uses_up_no_hint() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    desk.kata(&["start", "subsets", "--lang", "python"]).exits(0);
    desk.write("practice/subsets.py", without_copy()).kata(&["why", "--seconds", "600"]).exits(1);
    desk.kata(&["progress"]).says("subsets 0 attempts 0 hints 1 why");
    // The file recurses, so the second hint is the first that it gets.
    desk.kata(&["hint"]).exits(0).says("subsets.py:4").says("starts at the second hint");
    desk.write("practice/subsets.py", SUBSETS).kata(&["check"]).says("due for review in 1 day.");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_mutant_that_the_usual_check_accepts_is_a_fault_until_a_case_catches_it() {
    let desk = Desk::with_double();
    let spec = "problems/double/problem.toml";
    desk.edit(spec, "[limits]", "[search]\nsmallest = 5\nrandom = 5\n[limits]");
    desk.edit(spec, "[0, 200]", "[0, 60]");
    desk.write(
        "solutions/double/reference.rs",
        "fn double(n: i32) -> i32 {\n    if n > 20 && n < 30 {\n        return 2 * n;\n    }\n    n + n\n}\n",
    );
    desk.kata(&["verify", "double"]).exits(0);
    let report = desk.json(&["verify", "double", "--mutants"], 1);
    let faults = report["problems"][0]["faults"].as_array().unwrap();
    let is_in_the_gap = |fault: &Value| (21..30).contains(&fault["input"]["n"].as_i64().unwrap());
    assert!(faults.iter().all(is_in_the_gap), "{report}");
    desk.kata(&["add-case", "double", "n=25"]).exits(0);
    desk.kata(&["verify", "double", "--mutants"]).exits(0);
}

#[test]
fn an_untouched_stub_has_no_fault_and_asking_about_it_is_no_help() {
    let desk = Desk::new();
    desk.kata(&["start", "subsets", "--lang", "rust"]).exits(0);
    desk.kata(&["why"]).exits(1).says("still the stub").says("kata hint").omits("It fails here");
    assert!(!desk.read("practice/history.jsonl").contains("why"));
}
