//! Stubs, lessons, `why` and `trace`.

use serde_json::json;

use super::language::{Language, each_language, each_language_with_memory_checks, installed};
use crate::replay::page_data;
use crate::support::{Desk, too_long_to_edit};
use crate::toolchains::twice_over;

/// So that a busy machine does not end the search early.
const PATIENT: [&str; 2] = ["--seconds", "600"];

fn assert_started_file_fails(language: &Language, problem: &str, case: &str) {
    let desk = Desk::new();
    desk.kata(&["start", problem, "--lang", &language.id]).exits(0);
    let report = desk.json(&["check", "--case", case], 1);
    let file = format!("practice/{}.{}", problem.replace('-', "_"), language.extension());
    assert_eq!((&report["file"], &report["verdict"]), (&json!(file), &json!("runtime-error")));
}

#[test]
fn a_started_file_builds_and_fails() {
    each_language(|language| assert_started_file_fails(language, "ant-maze", "no-path"));
}

#[test]
#[ignore = "slow: it goes through many problems"]
fn every_stub_builds_and_fails() {
    let desk = Desk::new();
    let listed = desk.json(&["list"], 0);
    each_language(|language| {
        for problem in listed["problems"].as_array().unwrap() {
            let (id, file) = (problem["id"].as_str().unwrap(), language.file());
            let shown = desk.json(&["show", id, "--lang", &language.id], 0);
            desk.write(&file, shown["stub"].as_str().unwrap());
            let sample = shown["samples"][0]["name"].as_str().unwrap();
            let report = desk.json(&["check", id, &file, "--case", sample], 1);
            assert_eq!(report["verdict"], "runtime-error", "{report}");
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn keywords_are_renamed_in_stubs() {
    for (function, params) in [
        ("new", ["from", "self", "string", "int", "fn", "a1", "a_1", "var"]),
        ("match", ["errno", "vector", "class", "from_", "from", "type", "in", "this"]),
        ("assert", ["range", "func", "enum", "struct", "len", "default", "g", "h"]),
    ] {
        let tables =
            params.map(|name| format!("[[params]]\nname = '{name}'\ntype = 'list<string>'\n"));
        let input = params.map(|name| format!("input.{name} = []\n"));
        let desk = Desk::new();
        desk.write(
            "problems/p/problem.toml",
            format!("format = 1\ntitle = 't'\nfunction = '{function}'\nreturns = 'int'\n{}[[cases]]\nexpect = 0\n{}", tables.concat(), input.concat()),
        );
        each_language(|language| {
            desk.kata(&["start", "p", "--lang", &language.id]).exits(0);
            let file = format!("practice/p.{}", language.extension());
            let report = desk.json(&["check", "p", &file], 1);
            assert_eq!(report["verdict"], "runtime-error", "{report}");
        });
    }
}

#[test]
#[ignore = "slow: it goes through every language"]
fn every_template_solves_the_task_of_its_lesson() {
    let desk = Desk::new();
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/lessons");
    let listed = desk.json(&["learn"], 0);
    each_language(|language| {
        for lesson in listed["lessons"].as_array().unwrap() {
            let (technique, file) = (lesson["technique"].as_str().unwrap(), language.file());
            let shown = desk.json(&["learn", technique, "--lang", &language.id], 0);
            desk.write(&file, shown["template"].as_str().unwrap());
            desk.kata(&["check", technique, &file, "--pack", pack]).exits(0);
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn why_finds_the_wrong_start_index() {
    let arguments = [&["why", "subsets", "--fix"][..], &PATIENT].concat();
    each_language(|language| {
        for right in language.snippets("teaching.subsets") {
            let wrong = right.with("i + 1", "start + 1");
            let fix = &language.json(&Desk::new(), &wrong, &arguments, 1)["fix"];
            assert_eq!(fix["source"], right.source());
            assert_eq!(fix["lines"], json!([right.line()]));
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn why_names_each_trap_without_a_search() {
    let (desk, mut missed) = (twice_over(), Vec::new());
    for language in installed() {
        for snippet in language.snippets("traps.sprung") {
            let file = language.file();
            desk.write(&file, too_long_to_edit(&snippet.source(), &language.comment));
            let why = desk.json(&[&["why", "double", &file, "--fix"][..], &PATIENT].concat(), 1);
            let findings = why["findings"].as_array().unwrap();
            let is_missed = |kind: &&str| findings.iter().all(|finding| finding["kind"] != *kind);
            let kinds = snippet.name.split(' ').filter(is_missed);
            missed.extend(kinds.map(|kind| format!("{kind} in:\n{}", snippet.source())));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n\n"));
}

#[test]
#[ignore = "slow: it goes through every language"]
fn endless_recursion_is_a_stack_overflow_with_its_function_and_line() {
    each_language(|language| {
        for right in language.snippets("teaching.subsets") {
            let (desk, endless) = (Desk::new(), right.with("i + 1", "i"));
            let report = language.judge(&desk, "subsets", &endless, "stack-overflow");
            assert_eq!(report["cases"][1]["verdict"], "skipped");
            (language.kata(&desk, &endless, &["check", "subsets"]))
                .says(&format!("`{}`", right.name))
                .says(&format!("{}:{}", language.file(), right.line()));
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn only_what_is_between_a_plug_ins_markers_is_judged_and_a_fix_keeps_the_rest() {
    let desk = twice_over();
    each_language(|language| {
        let (slip, file, comment) =
            (language.snippet("file.slip"), language.file(), &language.comment);
        let source = format!(
            "no code (\n{comment} @lc code=start\n{}\n{comment} @lc code=end\nnor this )\n",
            slip.source()
        );
        let why = desk.write(&file, &source).json(&["why", "double", &file, "--fix"], 1);
        assert_eq!(why["fix"]["lines"], json!([slip.line() + 2]));
        assert_eq!(why["fix"]["source"], source.replace("n - n", "n + n"));
        desk.kata(&["trace", "double", &file, "n=4"]).exits(0);
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn one_search_is_traced_with_the_same_counts_values_and_lines() {
    each_language_with_memory_checks(|language| {
        for queens in language.snippets("teaching.queens") {
            let (desk, source) = (Desk::new(), queens.source());
            let trace = language.json(&desk, &queens, &["trace", "n-queens-count", "n=9"], 0);
            let counts = ["answer", "recursive_calls", "dead_ends", "observations"];
            assert_eq!(
                json!(counts.map(|it| &trace[it])),
                json!([352, 8394, 2584, []]),
                "{source}"
            );
            assert_eq!(trace["calls_by_depth"], trace["reference_calls_by_depth"], "{source}");

            let arguments = ["trace", "n-queens-count", "n=4", "--html", "page.html"];
            (language.kata(&desk, &queens, &arguments).exits(0))
                .says("(cols=[1, 3, 0, 2]) → 1")
                .says("17 recursive calls, greatest depth 5, 4 dead ends");
            let data = page_data(&desk);
            let calls = data["calls"].as_array().unwrap();
            let solution = calls.iter().find(|call| call[6] == "solution").unwrap();
            assert_eq!(json!([5, 9, 10].map(|it| &solution[it])), json!(["+2", 5, 3]), "{source}");
            assert_eq!(calls[0][10], 6, "{source}");
            assert_eq!(data["overlays"][0]["caption"], "cols: a column for each row", "{source}");
        }
    });
}
