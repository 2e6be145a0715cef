//! Solutions that are whole programs.

use super::language::each_language;
use crate::programs::sum;

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_whole_program_is_accepted() {
    let desk = sum();
    each_language(|language| {
        language.judge(&desk, "sum", &language.snippet("program.sum"), "accepted");
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn so_are_the_other_ways_that_contestants_write_one() {
    let desk = sum();
    each_language(|language| {
        for program in &language.snippets("program.sum")[1..] {
            language.judge(&desk, "sum", program, "accepted");
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_program_that_crashes_fails_at_its_line_and_one_that_exits_badly_fails_too() {
    let desk = sum();
    each_language(|language| {
        for program in language.snippets("program.crash") {
            let report = language.judge(&desk, "sum", &program, "runtime-error");
            language.assert_located(&report, &program);
        }
        for program in language.snippets("program.exit") {
            let report = language.judge(&desk, "sum", &program, "runtime-error");
            assert!(
                report["message"].as_str().unwrap().contains("ended with exit code 7"),
                "{report}"
            );
        }
        desk.judge_file("sum", &language.file(), "class (", "compile-error");
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_programs_stub_builds_and_fails() {
    let desk = sum();
    each_language(|language| {
        let shown = desk.json(&["show", "sum", "--lang", &language.id], 0);
        desk.write(&language.file(), shown["stub"].as_str().unwrap());
        let report = desk.json(&["check", "sum", &language.file()], 1);
        assert_ne!(report["verdict"], "compile-error", "{report}");
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_recursive_program_is_traced() {
    each_language(|language| {
        for program in language.snippets("program.recursive") {
            let run = language.kata(&sum(), &program, &["trace", "sum"]);
            run.exits(0).says("(k=3) → 3 └─ ").says("(k=2) → 2");
        }
    });
}
