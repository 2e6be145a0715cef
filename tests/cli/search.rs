//! The search for a failing input, and shrinking.

use serde_json::{Value, json};

use crate::support::{Desk, case_verdicts, reference_with, words};

fn min_turns_wrong_when(condition: &str) -> String {
    let start = "pub fn min_turns(maze: Vec<Vec<i32>>) -> i32 {";
    reference_with("min-turns", start, &format!("{start} if {condition} {{ return 99; }}"))
}

fn maze(report: &Value) -> &Value {
    &report["counterexample"]["input"]["maze"]
}

#[test]
fn a_solution_that_is_wrong_on_one_small_maze_is_caught() {
    let desk = Desk::new();
    for only in ["[[0,1,0],[0,0,1],[1,0,0]]", "[[1],[1],[1],[1],[1],[1],[1],[1],[1]]"] {
        let report = desk.judge(
            "min-turns",
            &min_turns_wrong_when(&format!("maze == {only}")),
            "wrong-answer",
        );
        assert!(case_verdicts(&report).iter().all(|verdict| *verdict == "accepted"));
        assert_eq!(maze(&report).to_string(), only);
        assert_eq!(report["counterexample"]["answer"], 99);
    }
    assert_eq!(
        desk.json(&["check", "min-turns", "my.rs", "--no-search"], 0)["counterexample"],
        Value::Null
    );
}

#[test]
fn the_first_move_bug_is_reported_on_six_cells_with_a_command_that_reruns_it() {
    let desk = Desk::new();
    let source = reference_with(
        "min-turns",
        "0, 0, None, 0",
        "0, 0, Some(if search.is_free(0, 1) { (0, 1) } else { (1, 0) }), 0",
    );
    desk.write("it's mine/größe.rs", source);
    let first = desk.json(&["check", "min-turns", "it's mine/größe.rs"], 1);
    assert_eq!(maze(&first), &json!([[0, 0, 1], [0, 0, 0]]));
    let again = desk.kata(&["check", "min-turns", "it's mine/größe.rs"]).suggested("Run it again:");
    let second = desk.json(&words(&again), 1);
    assert_eq!(second["cases"].as_array().unwrap().len(), 1);
    assert_eq!((maze(&second), &second["message"]), (maze(&first), &json!("expected 1, got 2")));
}

#[test]
fn a_stored_case_beyond_the_search_bounds_is_shrunk_by_editing() {
    let report = Desk::new().judge(
        "min-turns",
        &min_turns_wrong_when("maze.len() > 7 && maze[0].len() > 3"),
        "wrong-answer",
    );
    assert_eq!(maze(&report), &json!(vec![[0; 4]; 8]));
    assert_eq!(report["counterexample"]["case"], "three-turns");
    assert_eq!(report["counterexample"]["expected"], 1);
}

#[test]
fn shrinking_finds_a_smaller_failure_that_no_edit_leads_to() {
    let source = "fn double(n: i32) -> i32 { if [17, 50, 150].contains(&n) { 0 } else { 2 * n } }";
    let report = Desk::with_double().judge("double", source, "wrong-answer");
    assert_eq!(report["counterexample"]["input"], json!({"n": 17}));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn shrinking_gives_up_among_inputs_that_are_too_hard_for_the_reference() {
    let desk = Desk::with_double();
    let spec = "problems/double/problem.toml";
    desk.edit(spec, "[0, 200]", "[0, 1000000]\nsearch.range = [0, 5]");
    desk.edit(spec, "n = 50\nexpect = 100", "n = 1000000\nexpect = 2000000");
    desk.write(
        "solutions/double/reference.rs",
        "fn double(n: i32) -> i32 {
            if (6..999_999).contains(&n) { std::thread::sleep(std::time::Duration::from_secs(60)) }
            2 * n
        }",
    );
    let source = "fn double(n: i32) -> i32 { if n > 5 { 0 } else { 2 * n } }";
    let report = desk.judge("double", source, "wrong-answer");
    assert_eq!(report["counterexample"]["input"], json!({"n": 1_000_000}));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn the_search_shares_a_slow_start_between_inputs() {
    // A process for each input would pass the search's backstop.
    let source = "static START: std::sync::Once = std::sync::Once::new();
    fn double(n: i32) -> i32 {
        START.call_once(|| std::thread::sleep(std::time::Duration::from_millis(100)));
        2 * n
    }";
    let report = Desk::with_double().judge("double", source, "accepted");
    assert_eq!(report["search"], json!({"inputs": 201, "cut_short": false}));
}

#[test]
fn shrinking_keeps_to_the_validator() {
    let source = reference_with(
        "uncompress",
        "    written\n}",
        "    if text.len() > 40 { String::new() } else { written }\n}",
    );
    let desk = Desk::new();
    let report = desk.judge("uncompress", &source, "wrong-answer");
    let text = report["counterexample"]["input"]["text"].as_str().unwrap();
    assert_eq!(text.len(), 41, "{text}");
    desk.kata(&["solve", "uncompress", &format!("text={text}")]).exits(0);
}

#[test]
fn shrinking_stays_with_the_same_failure_and_passes_hangs_by() {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "time_ms = 400", "time_ms = 1000");
    let source = "fn double(n: i32) -> i32 {
        if n == 4 { panic!(\"one bug\") }
        if n == 5 { std::thread::sleep(std::time::Duration::from_secs(60)) }
        if n > 9 { panic!(\"another\") }
        if n == 0 { 1 } else { 2 * n }
    }";
    assert_eq!(
        desk.judge("double", source, "runtime-error")["counterexample"]["input"],
        json!({"n": 10})
    );
}

#[test]
fn shrinking_ends_when_every_smaller_input_hangs() {
    let source = "fn double(n: i32) -> i32 {
        if ![1, 3, 50].contains(&n) { std::thread::sleep(std::time::Duration::from_secs(60)) }
        if n == 50 { 0 } else { 2 * n }
    }";
    assert_eq!(
        Desk::with_double().judge("double", source, "wrong-answer")["counterexample"]["input"],
        json!({"n": 50})
    );
}

#[test]
fn a_crash_or_hang_on_a_generated_input_makes_the_verdict() {
    let desk = Desk::with_double();
    for (act, verdict) in [
        ("panic!()", "runtime-error"),
        ("std::thread::sleep(std::time::Duration::from_secs(60))", "time-limit"),
    ] {
        let report = desk.judge(
            "double",
            &format!("fn double(n: i32) -> i32 {{ if n == 77 {{ {act} }} 2 * n }}"),
            verdict,
        );
        assert_eq!(report["counterexample"]["input"], json!({"n": 77}));
        assert_eq!(report["counterexample"]["answer"], Value::Null);
    }
}

#[test]
fn where_one_call_counts_leaked_state_neither_fails_a_solution_nor_hides_its_bug() {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "[limits]", "one_call = true\n[limits]");
    let source = "static mut CALLS: i32 = 0;\nfn double(n: i32) -> i32 { unsafe { CALLS += 1; if n == 150 { 0 } else { 2 * n * CALLS } } }";
    assert_eq!(
        desk.judge("double", source, "wrong-answer")["counterexample"]["input"],
        json!({"n": 150})
    );
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn stress_goes_further_and_a_seed_repeats_exactly() {
    let desk = Desk::with_double();
    desk.edit(
        "problems/double/problem.toml",
        "[limits]",
        "[search]\nsmallest = 10\nrandom = 10\n[limits]",
    );
    desk.edit("problems/double/problem.toml", "[0, 200]", "[0, 1000000]");
    desk.judge(
        "double",
        "fn double(n: i32) -> i32 { if n == 777 { 0 } else { 2 * n } }",
        "accepted",
    );
    assert_eq!(
        desk.json(&["check", "double", "my.rs", "--stress", "100"], 0)["search"]["inputs"],
        120
    );
    assert_eq!(
        desk.json(&["check", "double", "my.rs", "--stress", "2000"], 1)["counterexample"]["input"],
        json!({"n": 777})
    );

    // A time-out is not shrunk, so the report shows the random input itself.
    desk.write("my.rs", "fn double(n: i32) -> i32 { if n > 999 { std::thread::sleep(std::time::Duration::from_secs(60)) } 2 * n }");
    let found = |seed| {
        desk.json(&["check", "double", "my.rs", "--seed", seed], 1)["counterexample"].clone()
    };
    let first = found("1");
    assert_eq!(first, found("1"));
    assert_ne!(first, found("2"));
}

#[test]
fn stress_stops_when_every_input_has_been_tried() {
    let report = Desk::new().json(&["check", "n-queens", "--reference", "--stress", "1000000"], 0);
    assert_eq!(report["search"]["inputs"], 12);
}

#[test]
fn undeclared_bounds_are_not_guessed() {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "range = [0, 200]", "");
    let run = desk.report("double", "fn double(n: u8) -> u8 { 2 * n }");
    run.exits(0).says("No inputs were generated, since `n` declares no `range` or `values`");
}

#[test]
fn a_pack_without_its_solutions_judges_the_stored_cases() {
    let desk = Desk::with_double();
    std::fs::remove_dir_all(desk.path("solutions")).unwrap();
    desk.report("double", "fn double(n: i32) -> i32 { 2 * n }")
        .exits(0)
        .says("no reference solver");
    desk.report("double", "fn double(n: i32) -> i32 { n }").exits(1).says("expected 2, got 1");
    desk.kata(&["check", "double", "--reference"])
        .exits(2)
        .says("solutions/double/reference.rs: this file is missing");
}
