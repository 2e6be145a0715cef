//! Being slow does not hide being wrong, and what it keeps from being tested is reported.

use serde_json::{Value, json};

use crate::grade::document;
use crate::support::{Desk, case_verdicts};

const SPEC: &str = "problems/double/problem.toml";

fn sleep(milliseconds: u32) -> String {
    format!("std::thread::sleep(std::time::Duration::from_millis({milliseconds}));")
}

/// The search stops at 60, and the core bounds at a million.
fn with_wide_stage() -> Desk {
    let desk = Desk::with_double();
    desk.edit(SPEC, "[0, 200]", "[0, 1000000]\nsearch.range = [0, 60]");
    desk.edit(SPEC, "[limits]\ntime_ms = 400", "[search]\nwide = 40\n[limits]\ntime_ms = 1000");
    desk
}

#[test]
fn a_wrong_answer_on_a_slow_wide_input_counts() {
    let source =
        format!("fn double(n: i32) -> i32 {{ if n > 60 {{ {} 0 }} else {{ 2 * n }} }}", sleep(60));
    with_wide_stage().judge("double", &source, "wrong-answer");
}

#[test]
fn wide_inputs_that_are_skipped_are_reported_and_the_pass_stands() {
    let desk = with_wide_stage();
    let source = format!("fn double(n: i32) -> i32 {{ if n > 60 {{ {} }} 2 * n }}", sleep(100));
    let report = desk.judge("double", &source, "accepted");
    assert!(report["search"]["wide_skipped"].as_u64() > Some(0), "{report}");
    assert_eq!(report["incomplete"], false);
    desk.kata(&["check", "double", "my.rs"]).exits(0).says("The search skipped");
    let quick = desk.judge("double", "fn double(n: i32) -> i32 { 2 * n }", "accepted");
    assert_eq!((&quick["search"]["wide_skipped"], &quick["caveat"]), (&json!(0), &Value::Null));
}

#[test]
#[ignore = "slow: it waits for the search's backstop"]
fn a_pass_whose_search_was_cut_short_is_incomplete_and_solves_nothing() {
    let desk = Desk::with_double();
    desk.edit(SPEC, "time_ms = 400", "time_ms = 150");
    desk.kata(&["start", "double", "--lang", "rust"]).exits(0);
    desk.write("practice/double.rs", format!("fn double(n: i32) -> i32 {{ {} 2 * n }}", sleep(90)));
    desk.kata(&["check"]).exits(0).says("accepted, but incomplete").omits("Solved");
    let report = desk.json(&["check"], 0);
    assert_eq!((&report["verdict"], &report["incomplete"]), (&json!("accepted"), &json!(true)));
    assert!(!desk.read("practice/history.jsonl").contains("accepted"));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_wrong_answer_on_a_tiny_input_is_reported_in_place_of_a_time_out() {
    let desk = Desk::with_double();
    desk.edit(SPEC, "time_ms = 400", "time_ms = 60000");
    let source = |wrong_on: u32| {
        let hang = sleep(600_000);
        format!(
            "fn double(n: i32) -> i32 {{ if n == 50 {{ {hang} }} if n == {wrong_on} {{ 0 }} else {{ 2 * n }} }}"
        )
    };
    let report = desk.judge("double", &source(2), "wrong-answer");
    assert_eq!(case_verdicts(&report), ["accepted", "skipped", "skipped"]);
    assert_eq!(report["counterexample"]["input"], json!({"n": 2}));

    let report =
        desk.write("my.rs", source(3)).json(&["check", "double", "my.rs", "--no-search"], 1);
    assert_eq!(case_verdicts(&report), ["accepted", "skipped", "wrong-answer"]);
    // Once the verdict is known, a slow case is not waited for.
    let report = desk.judge("double", &source(1), "wrong-answer");
    assert_eq!(case_verdicts(&report), ["wrong-answer", "skipped", "skipped"]);
}

#[test]
fn grade_waits_for_each_case_and_still_reports_the_wrong_answer() {
    let desk = Desk::with_double();
    let hang = sleep(60_000);
    let source = format!(
        "fn double(n: i32) -> i32 {{ if n == 50 {{ {hang} }} if n == 2 {{ 0 }} else {{ 2 * n }} }}"
    );
    let report = document(desk.write("class/ada/double.rs", source), &[], 1);
    let graded = &report["submissions"][0];
    assert_eq!(graded["verdict"], "wrong-answer");
    assert_eq!(case_verdicts(graded), ["accepted", "time-limit", "accepted"]);
}
