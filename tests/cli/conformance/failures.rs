//! Each way to fail has its verdict, and its line.

use serde_json::json;

use super::language::{each_language, each_language_with_memory_checks};
use crate::support::case_verdicts;
use crate::toolchains::twice_over;

const CHECK: [&str; 2] = ["check", "double"];

#[test]
#[ignore = "slow: it goes through every language"]
fn each_failure_has_its_verdict_and_is_shrunk() {
    let desk = twice_over();
    each_language(|language| {
        for (key, verdict, next_case) in [
            ("act.wrong_answer", "wrong-answer", "accepted"),
            ("act.recurse", "stack-overflow", "skipped"),
            ("act.fill_memory", "memory-limit", "skipped"),
            ("act.exit", "runtime-error", "accepted"),
        ] {
            for solution in language.snippets(key) {
                let source = solution.source().replace("@DEPTH", "1000000000");
                let report = desk.judge_file("double", &language.file(), &source, verdict);
                assert_eq!(case_verdicts(&report), ["accepted", verdict, next_case], "{source}");
                assert_eq!(report["counterexample"]["input"], json!({"n": 40}), "{source}");
            }
        }
    });
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_crash_shows_its_line_and_the_learners_frames_only() {
    let desk = twice_over();
    each_language_with_memory_checks(|language| {
        for solution in language.snippets("act.crash") {
            let report = language.judge(&desk, "double", &solution, "runtime-error");
            language.assert_located(&report, &solution);
            let run = language.kata(&desk, &solution, &CHECK);
            run.omits("harness").omits("kata_").says(&format!("{} │ ", solution.line()));
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_crash_in_a_helper_shows_the_call_too() {
    let desk = twice_over();
    each_language_with_memory_checks(|language| {
        for solution in language.snippets("act.crash_with_caller") {
            let source = solution.source();
            let call = source.lines().nth(solution.line() - 1).unwrap();
            language.kata(&desk, &solution, &CHECK).says(&format!("{} │ {call}", solution.line()));
        }
    });
}

#[test]
fn a_syntax_error_is_a_compile_error_with_its_line() {
    let desk = twice_over();
    each_language(|language| {
        for solution in language.snippets("act.syntax_error") {
            let report = language.judge(&desk, "double", &solution, "compile-error");
            language.assert_located(&report, &solution);
            assert_eq!(case_verdicts(&report), ["skipped"; 3]);
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_missing_function_or_a_wrong_signature_shows_what_was_expected() {
    let desk = twice_over();
    each_language(|language| {
        let misspelt = language.snippet("act.nothing").with("twice", "twise");
        let run = language.kata(&desk, &misspelt, &CHECK);
        run.exits(1)
            .says("has no function named")
            .says("Did you mean to give `twise")
            .says("- expected");
        for solution in language.snippets("file.wrong_signature") {
            let run = language.kata(&desk, &solution, &CHECK);
            run.exits(1).says("compile-error").says("- expected").omits("kata");
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn non_breaking_spaces_are_named_if_the_compiler_refuses_them() {
    let desk = twice_over();
    each_language(|language| {
        let spaced = language.snippet("act.nothing").with("2 * n", "2\u{a0}*\u{a0}n");
        let run = language.kata(&desk, &spaced, &CHECK);
        if run.code != 0 {
            run.exits(1).says("compile-error").says("the file holds non-breaking spaces");
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_module_that_is_not_installed_is_named_and_a_misspelt_one_is_not() {
    let desk = twice_over();
    each_language(|language| {
        for solution in language.snippets("file.missing_module") {
            (language.kata(&desk, &solution, &CHECK).exits(1))
                .says(&format!("the module `{}`, which is not installed", solution.name))
                .says(&format!("{}:{}", language.file(), solution.line()))
                .omits("demo")
                .omits("kata why")
                .omits("mallest");
            let why = language.kata(&desk, &solution, &["why", "double"]);
            why.exits(1).says("not installed").omits("edit");
        }
        for solution in language.snippets("file.misspelt_module") {
            language.kata(&desk, &solution, &CHECK).exits(1).omits("not installed");
        }
    });
}
