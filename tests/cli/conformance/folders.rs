//! A language's folder is complete, and nothing outside it names the language.

use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

use super::language::{each_of, selected};
use crate::support::repository_file;
use crate::toolchains::{checkup, language_folders};

/// Each with what it is for.
const FILES: [(&str, &str); 9] = [
    ("kinds.toml", "the grammar's node names for each role"),
    ("edits.toml", "the small edits that `kata why` tries"),
    ("libraries.toml", "the names that `forbid` knows"),
    ("queries/outline.scm", "what a file defines; src/syntax/outline.rs lists the captures"),
    ("queries/imports.scm", "what a file imports; src/syntax/imports.rs lists the captures"),
    (
        "queries/names.scm",
        "the names that a file defines and uses; src/syntax/names.rs lists the captures",
    ),
    (
        "queries/traps.scm",
        "the traps that learners fall into; src/syntax/traps.rs lists the properties",
    ),
    (
        "standalone/recipe.toml.jinja",
        "how a debugger runs it; see src/program/standalone/recipe.rs",
    ),
    ("lint", "an executable that lints the folder; see .ci/lint-languages"),
];

#[test]
fn a_folder_has_every_file_lesson_and_scenario() {
    let techniques = repository_file("lessons/order.txt");
    each_of(selected(), |language| {
        let lessons = techniques.lines().map(|technique| {
            (format!("lessons/{technique}.{}", language.extension()), "the lesson's template")
        });
        let files = FILES.map(|(file, purpose)| (file.to_owned(), purpose)).into_iter();
        let missing = files.chain(lessons).filter(|(file, _)| !language.has_file(file));
        let mut faults: Vec<String> =
            missing.map(|(file, purpose)| format!("add {file}: {purpose}")).collect();
        if language.has_file("conformance.toml") {
            let in_scenarios = language.faults_in_scenarios().into_iter();
            faults.extend(in_scenarios.map(|fault| format!("in conformance.toml, {fault}")));
        } else {
            faults
                .push("add conformance.toml: see tests/cli/conformance/scenarios.toml".to_owned());
        }
        assert!(faults.is_empty(), "languages/{}:\n{}", language.id, faults.join("\n"));
    });
}

#[test]
fn doctor_tries_each_language() {
    each_of(selected(), |language| {
        let checkup = checkup(language.extension());
        assert!(["working", "missing"].contains(&checkup["status"].as_str().unwrap()), "{checkup}");
        assert_eq!(checkup["time_factor"], language.time_factor);
    });
}

/// The numbered lines of a file that are neither comments, unit tests nor examples in help.
fn code_lines(text: &str, has_help: bool) -> impl Iterator<Item = (usize, &str)> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_code = move |line: &str| {
        let is_help = has_help && line.starts_with("    ///");
        (is_help || !line.trim_start().starts_with("//")) && !line.contains("\"Example")
    };
    (1..).zip(code.lines()).filter(move |(_, line)| is_code(line))
}

#[test]
fn no_code_in_src_names_a_language() {
    // A short id, such as `go`, is also an ordinary word. It counts only as a module, or in a comparison.
    let pattern = |id: &str| match id.len() {
        ..3 => format!(r#"\b{id}::|(==|!=|named\() ?"{id}"|"{id}" =>|languages/{id}/"#),
        _ => format!("(^|[^a-z]){id}([^a-z0-9]|$)"),
    };
    let ids = language_folders().into_iter();
    let patterns: Vec<_> =
        ids.map(|it| pattern(it.file_name().unwrap().to_str().unwrap())).collect();
    let names = Regex::new(&format!("(?i){}", patterns.join("|"))).unwrap();
    let files =
        WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter().flatten();
    let mut found = Vec::new();
    for file in files.map(|file| file.into_path()) {
        let is_test = file.ends_with("tests.rs") || file.parent().unwrap().ends_with("tests");
        if file.extension().is_some_and(|it| it == "rs") && !is_test {
            let text = fs::read_to_string(&file).unwrap();
            let has_help = file.parent().unwrap().ends_with("commands");
            // kata shares its random numbers with a harness, by mounting that file as a module.
            let naming = code_lines(&text, has_help)
                .filter(|(_, it)| names.is_match(it) && !it.starts_with("#[path"));
            found.extend(
                naming.map(|(at, line)| format!("{}:{at}: {}", file.display(), line.trim())),
            );
        }
    }
    assert!(found.is_empty(), "move these into the language's folder:\n{}", found.join("\n"));
}
