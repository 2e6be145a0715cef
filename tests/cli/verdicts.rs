//! Each way to fail has its own verdict, and nothing else fails.

use serde_json::json;

use crate::support::{Desk, case_verdicts, reference_with, repository_file};

fn fixture(name: &str) -> String {
    repository_file(&format!("tests/fixtures/broken/{name}.rs"))
}

/// For verdicts that have nothing to do with time, so that a busy machine cannot change them.
fn unhurried() -> Desk {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "time_ms = 400", "time_ms = 4000");
    desk
}

/// Each of these fails from n = 40 on, so on the second of three cases.
#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_bad_case_gets_its_own_verdict_and_is_shrunk() {
    let desk = unhurried();
    for (name, verdict, message) in [
        ("wrong_answer", "wrong-answer", "expected 80, got 7"),
        ("panic", "runtime-error", "my.rs:3: panicked: index out of bounds"),
        ("panic_in_library", "runtime-error", "my.rs:3: panicked: attempt to add with overflow"),
        ("early_exit", "runtime-error", "called exit(0)"),
        ("abort", "runtime-error", "aborted"),
        ("segfault", "runtime-error", "segmentation fault"),
        ("endless_recursion", "stack-overflow", "stack ran out"),
        ("endless_recursion_on_a_thread", "stack-overflow", "stack ran out"),
        ("memory_hog", "memory-limit", "more than 64 MiB"),
        ("impossible_allocation", "memory-limit", "more than 64 MiB"),
    ] {
        let report = desk.judge("double", &fixture(name), verdict);
        // Running out of stack or memory is slow, so it is waited for only once.
        let is_slow = ["stack-overflow", "memory-limit"].contains(&verdict);
        let next_case = if is_slow { "skipped" } else { "accepted" };
        assert_eq!(case_verdicts(&report), ["accepted", verdict, next_case], "{name}");
        assert!(report["message"].as_str().unwrap().contains(message), "{report}");
        assert_eq!(report["counterexample"]["input"], json!({"n": 40}), "{name}");
    }
}

/// Reading debug information takes both time and memory, and only the memory is the same on every run.
#[test]
fn finding_a_panics_line_is_not_charged_to_the_solution() {
    let desk = unhurried();
    desk.edit("problems/double/problem.toml", "memory_mib = 64", "memory_mib = 32");
    let deep = "fn double(n: i32) -> i32 { down(n, 20_000) }\n\
        fn down(n: i32, left: u32) -> i32 {\n\
            if left > 0 { return std::hint::black_box(down(n, left - 1)); }\n\
            if n < 40 { 2 * n } else { n.pow(20) }\n\
        }";
    for (source, line) in [(fixture("panic_in_library").as_str(), 3), (deep, 4)] {
        let report = desk.judge("double", source, "runtime-error");
        let message = report["message"].as_str().unwrap();
        assert!(message.starts_with(&format!("my.rs:{line}: panicked")), "{message}");
        assert_eq!(report["counterexample"]["input"], json!({"n": 40}));
        let [passing, panicking] =
            [0, 1].map(|at| report["cases"][at]["memory_kib"].as_i64().unwrap());
        assert!(panicking - passing < 4096, "{report}");
    }
}

#[test]
fn a_flood_of_prints_is_an_output_limit() {
    let desk = unhurried();
    let report = desk.judge("double", &fixture("output_flood"), "output-limit");
    assert_eq!(case_verdicts(&report), ["accepted", "output-limit", "accepted"]);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn the_cases_after_a_time_out_are_skipped() {
    let desk = Desk::with_double();
    for (name, message) in [
        ("endless_loop", "used more than 0.4 s of CPU time"),
        ("sleep", "slept or waited for more than 0.4 s"),
    ] {
        let report = desk.judge("double", &fixture(name), "time-limit");
        assert_eq!(case_verdicts(&report), ["accepted", "time-limit", "skipped"]);
        assert_eq!(report["message"], message);
    }
}

#[test]
fn prints_survive_a_time_out_even_without_a_line_break() {
    Desk::with_double()
        .report("double", &fixture("endless_loop"))
        .exits(1)
        .says("│ first │ no line break");
}

#[test]
fn a_compile_error_points_at_the_learners_line() {
    let desk = Desk::with_double();
    let report = desk.judge("double", &fixture("compile_error"), "compile-error");
    assert_eq!(report["message"], "my.rs:3: mismatched types");
    assert_eq!(case_verdicts(&report), ["skipped"; 3]);
    desk.kata(&["check", "double", "my.rs"]).says("--> my.rs:3:16").omits("kata_");
}

#[test]
fn an_oversized_answer_is_an_output_limit() {
    let source = "fn uncompress(_: String) -> String { \"a\".repeat(40 << 20) }";
    let report = Desk::new()
        .write("my.rs", source)
        .json(&["check", "uncompress", "my.rs", "--input", "text=a1"], 1);
    assert_eq!(report["verdict"], "output-limit");
    assert!(report["message"].as_str().unwrap().contains("32 MiB"));
}

#[test]
fn every_case_starts_with_fresh_globals() {
    let source = "static mut CALLS: i32 = 0;\nfn double(n: i32) -> i32 { unsafe { CALLS += 1; 2 * n * CALLS } }";
    let report = Desk::with_double().judge("double", source, "wrong-answer");
    assert_eq!(case_verdicts(&report), ["accepted"; 3]);
}

#[test]
fn what_is_unusual_but_right_is_accepted() {
    let desk = unhurried();
    for body in [
        "println!(\"999\"); eprint!(\"\\u{1b}[2J\"); dbg!(n);",
        "let _ = std::panic::catch_unwind(|| if n == 1 { panic!() });",
        "std::thread::spawn(|| std::thread::sleep(std::time::Duration::from_secs(60)));",
        "std::io::stdin().read_line(&mut String::new()).unwrap();",
        "fn deep(left: i32) -> i32 { if left == 0 { 0 } else { std::hint::black_box(deep(left - 1)) } } if n == 1 { deep(1_000_000); }",
        // A batch prints more than the limit, though no one call does.
        "println!(\"{}\", \"x\".repeat(100_000));",
    ] {
        desk.judge("double", &format!("fn double(n: i32) -> i32 {{ {body} 2 * n }}"), "accepted");
    }
}

#[test]
fn any_valid_path_or_placement_is_accepted() {
    let desk = Desk::new();
    let down_first = reference_with(
        "ant-maze",
        "reaches_exit(maze, row, col + 1, path) || reaches_exit(maze, row + 1, col, path)",
        "reaches_exit(maze, row + 1, col, path) || reaches_exit(maze, row, col + 1, path)",
    );
    desk.judge("ant-maze", &down_first, "accepted");
    desk.judge(
        "n-queens",
        &reference_with("n-queens", "in 0..board.len()", "in (0..board.len()).rev()"),
        "accepted",
    );
}

#[test]
fn every_kind_of_invalid_path_gets_its_reason() {
    let desk = Desk::new();
    for (answer, reason) in [
        ("None", "got no solution, but there is one"),
        ("Some(vec![])", "the answer is 0×0, but the maze is 2×3"),
        (
            "Some(vec![vec![1,1,0], vec![0,1]])",
            "row 2, column 3: this row has 2 cells, but row 1 has 3",
        ),
        ("Some(vec![vec![1,1,1], vec![0,0,1]])", "the path crosses a wall at row 1, column 3"),
        ("Some(vec![vec![1,2,0], vec![0,1,1]])", "2 is neither 0 nor 1, at row 1, column 2"),
        (
            "Some(vec![vec![0,1,0], vec![0,1,1]])",
            "the path does not include the start at row 1, column 1",
        ),
        (
            "Some(vec![vec![1,0,0], vec![0,1,1]])",
            "the path cannot go right or down to the exit from row 1, column 1",
        ),
        (
            "Some(vec![vec![1,1,0], vec![0,1,0]])",
            "the path cannot go right or down to the exit from row 2, column 2",
        ),
        ("Some(vec![vec![1,1,0], vec![1,1,1]])", "row 2, column 1 is marked, but is off the path"),
    ] {
        desk.write(
            "my.rs",
            format!("fn find_path(_: Vec<Vec<i32>>) -> Option<Vec<Vec<i32>>> {{ {answer} }}"),
        );
        assert_eq!(
            desk.json(&["check", "ant-maze", "my.rs", "--input", "maze=110/111"], 1)["message"],
            reason
        );
    }
}
