//! `kata run`, and inputs that are pasted from LeetCode.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Desk, Run};
use crate::toolchains::is_installed;

#[test]
fn every_printed_line_is_shown_as_plain_text() {
    let desk = Desk::with_double();
    let source =
        "fn double(n: i32) -> i32 { for i in 0..500 { println!(\"\\x1b[2Jline {i}.\") } 2 * n }";
    let ran = desk.write("my.rs", source).kata(&["run", "double", "my.rs"]);
    ran.exits(0).says("line 0.").says("line 250.").says("line 499.").omits("\x1b");
}

#[test]
fn the_input_is_the_last_counterexample_of_that_file_or_else_the_first_case() {
    let desk = Desk::with_double();
    let wrong_on =
        |n| format!("fn double(n: i32) -> i32 {{ if n == {n} {{ 0 }} else {{ 2 * n }} }}");
    desk.judge_file("double", "a.rs", &wrong_on(17), "wrong-answer");
    desk.judge_file("double", "b.rs", &wrong_on(23), "wrong-answer");
    let ran = desk.json(&["run", "double", "a.rs"], 1);
    assert_eq!(
        (&ran["input"]["n"], &ran["answer"], &ran["expected"]),
        (&json!(17), &json!(0), &json!(34))
    );
    assert_eq!(
        desk.write("c.rs", wrong_on(5)).json(&["run", "double", "c.rs"], 0)["input"]["n"],
        1
    );
}

#[test]
fn an_answer_that_cannot_be_checked_gets_no_verdict() {
    let desk = Desk::with_double();
    std::fs::remove_dir_all(desk.path("solutions")).unwrap();
    let ran = desk
        .write("my.rs", "fn double(n: i32) -> i32 { n }")
        .json(&["run", "double", "my.rs", "n=9"], 0);
    assert_eq!((&ran["answer"], &ran["verdict"]), (&json!(9), &Value::Null));
}

#[test]
fn an_example_may_be_pasted_as_leetcode_shows_it() {
    let desk = Desk::new();
    let answer =
        |arguments: &[&str]| desk.json(&[&["solve"], arguments].concat(), 0)["answer"].take();
    let plain = answer(&["combination-sum", "candidates=2,3,6,7", "target=7"]);
    for pasted in [
        &["candidates = [2,3,6,7], target = 7"][..],
        &["Input: candidates = [2,3,6,7], target = 7\nOutput: [[2,2,3],[7]]"],
        &["candidates =\r\n[2,3,6,7]\r\ntarget =\r\n7"],
        &["candidates", "=", "[2,3,6,7],", "target", "=", "7"],
    ] {
        assert_eq!(answer(&[&["combination-sum"], pasted].concat()), plain, "{pasted:?}");
    }
    assert_eq!(
        answer(&["word-break-2", r#"s = "upon", wordDict = ["up","on"]"#]),
        json!(["up on"])
    );
    desk.kata(&[
        "check",
        "combination-sum",
        "--reference",
        "--input",
        "candidates = [2], target = 4",
    ])
    .exits(0);
    desk.kata(&["solve", "combination-sum", "candidates = [2]"])
        .exits(2)
        .says("`target` is missing");
}

#[test]
fn python_stops_in_the_debugger_at_the_function_and_at_a_breakpoint() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.write("my.py", "def double(n):\n    twice = n + n\n    breakpoint()\n    return twice\n");
    desk.kata(&["check", "double", "my.py"]).exits(1).says("--debug");
    let typing = |keys: &str| {
        let mut command = desk.command(&["run", "double", "my.py", "n=7", "--debug"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut kata = command.spawn().unwrap();
        kata.stdin.take().unwrap().write_all(keys.as_bytes()).unwrap();
        Run::from(kata.wait_with_output().unwrap())
    };
    typing("p n * 100\nc\np twice * 100\nc\n")
        .exits(0)
        .says("no limits and no sandbox")
        .says("my.py(2)double()")
        .says("700")
        .says("1400")
        .says("right on this input");
    typing("q\n").exits(0).says("had not returned").omits("Traceback");
    desk.write("my.py", "def double(n):\n    half = 0\n    return n // half\n");
    typing("c\np half + 900\nq\n").exits(1).says("900").says("my.py:3: ZeroDivisionError");
}

#[test]
fn a_list_without_its_name_is_not_taken_for_a_problem_or_a_file() {
    let desk = Desk::new();
    for words in [&["run", "subsets", "[1,2]"][..], &["trace", "[1,2]"]] {
        desk.kata(words).exits(2).says("`[1,2]` has no name; give each input as NAME=VALUE");
    }
}

#[test]
fn further_copies_of_a_repeated_item_are_not_called_other_items() {
    let desk = Desk::new();
    desk.write("my.rs", "fn subsets(_: Vec<i32>) -> Vec<Vec<i32>> { vec![vec![]; 8] }");
    let run = desk.kata(&["run", "subsets", "my.rs", "nums=[1,2,3]"]);
    run.exits(1).says("+ repeated [] … and 6 more of the same");
}
