//! The limits on time and output stop what they should, and nothing else.

use serde_json::json;

use super::language::each_language;
use crate::support::case_verdicts;
use crate::toolchains::twice_over;

#[test]
#[ignore = "slow: it waits for time limits"]
fn loops_and_sleeps_time_out_with_their_prints_kept() {
    let desk = twice_over();
    each_language(|language| {
        let seconds = f64::from(400 * language.time_factor) / 1000.0;
        for solution in language.snippets("act.spin") {
            (language.kata(&desk, &solution, &["check", "double"]).exits(1))
                .says("1 time limit – 1 skipped")
                .says(&format!("more than {seconds} s of CPU"))
                .says("│ so far");
        }
        for solution in language.snippets("act.sleep") {
            let report =
                language.judge(&desk, "double", &solution.with("@MS", 60000), "time-limit");
            assert!(report["message"].as_str().unwrap().starts_with("slept or waited"), "{report}");
        }
    });
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn an_endless_loop_is_named_by_its_line_and_a_small_input() {
    each_language(|language| {
        for solution in language.snippets("file.endless_loop") {
            let report = language.judge(&twice_over(), "double", &solution, "time-limit");
            let found = ["kind", "line", "input"].map(|field| &report["time_out"][field]);
            assert_eq!(found, [&json!("endless-loop"), &json!(solution.line()), &json!({"n": 3})]);
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn prints_are_no_answer_and_a_flood_is_stopped() {
    let desk = twice_over();
    each_language(|language| {
        for solution in language.snippets("act.print") {
            language.judge(&desk, "double", &solution.with("@TIMES", 20), "accepted");
            let flood = solution.with("@TIMES", 5000);
            let report = language.judge(&desk, "double", &flood, "output-limit");
            assert_eq!(case_verdicts(&report), ["accepted", "output-limit", "accepted"]);
        }
    });
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn run_shows_a_right_answer_with_its_prints() {
    let desk = twice_over();
    each_language(|language| {
        for solution in language.snippets("file.prints") {
            let ran = language.json(&desk, &solution, &["run", "double", "n=7"], 0);
            assert_eq!(
                ["input", "answer", "expected", "verdict", "prints"].map(|it| ran[it].clone()),
                [json!({"n": 7}), json!(14), json!(14), json!("accepted"), json!("n is 7\n")]
            );
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn deep_recursion_is_allowed() {
    let desk = twice_over();
    desk.edit("problems/double/problem.toml", "memory_mib = 64", "");
    each_language(|language| {
        for solution in language.snippets("act.recurse") {
            let deep = solution.with("@DEPTH", 100_000);
            language.kata(&desk, &deep, &["check", "double", "--case", "fifty"]).exits(0);
        }
    });
}
