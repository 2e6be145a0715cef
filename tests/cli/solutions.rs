//! The reference in each language: which one is shown, what it must look like, and how it is verified.

use serde_json::Value;

use crate::support::{Desk, Run, repository_file};
use crate::toolchains::is_installed;

/// The built-in problems have these besides Rust and Python.
const TRANSLATIONS: [&str; 4] = ["cpp", "java", "js", "go"];
const TOOLS: [&str; 4] = ["KATA_CXX", "KATA_JAVA", "KATA_NODE", "KATA_GO"];

fn shown(desk: &Desk, id: &str, options: &[&str]) -> Value {
    desk.json(&[&["solution", id, "--yes"], options].concat(), 0)
}

fn ids(desk: &Desk) -> Vec<String> {
    let listed = desk.json(&["list"], 0);
    let problems = listed["problems"].as_array().unwrap();
    problems.iter().map(|problem| problem["id"].as_str().unwrap().to_owned()).collect()
}

fn reference(id: &str, extension: &str) -> String {
    repository_file(&format!("solutions/{id}/reference.{extension}"))
}

fn without_translations_tools(desk: &Desk, arguments: &[&str]) -> Run {
    Run::of(desk.command(arguments).envs(TOOLS.map(|tool| (tool, "/no/such/tool"))))
}

#[test]
fn the_solution_is_in_the_learners_language_and_needs_no_toolchain() {
    let desk = Desk::new();
    for extension in TRANSLATIONS.into_iter().chain(["rs", "py"]) {
        let solution = shown(&desk, "n-queens", &["--lang", extension]);
        assert_eq!(solution["source"], reference("n-queens", extension));
        assert_eq!(solution["notice"], Value::Null);
    }
    desk.kata(&["start", "subsets", "--lang", "java"]);
    without_translations_tools(&desk, &["solution", "target-sum", "--yes"])
        .exits(0)
        .says("public int findTargetSumWays")
        .omits("does not exist")
        .says("Time O(2ⁿ)")
        .says("Another approach")
        .says("An interviewer may ask next");
}

#[test]
fn a_language_without_solutions_is_shown_those_of_one_like_it_and_told_so() {
    let desk = Desk::new();
    for (asked, given, notice) in [
        ("c", "cpp", "This solution does not exist in C, so here it is in C++."),
        ("ts", "js", "This solution does not exist in TypeScript, so here it is in JavaScript."),
    ] {
        let solution = shown(&desk, "subsets", &["--lang", asked]);
        assert_eq!(solution["source"], reference("subsets", given));
        assert_eq!(solution["notice"], notice);
        desk.kata(&["start", "subsets-2", "--lang", asked]);
        desk.kata(&["solution", "subsets", "--yes"]).exits(0).says(notice);
    }
}

#[test]
fn a_packs_solution_is_the_version_that_the_learner_reads_best() {
    let desk = Desk::with_double();
    let language = || shown(&desk, "double", &["--lang", "c"])["language"].take();
    desk.write("solutions/double/reference.go", "func double(n int) int { return 2 * n }");
    assert_eq!(language(), "rust");
    desk.write("solutions/double/reference.py", "def double(n): return 2 * n");
    assert_eq!(language(), "python");
    desk.write("solutions/double/reference.cpp", "int unrelated() { return 0; }");
    assert_eq!(language(), "python");
    desk.write("solutions/double/reference.cc", "int double_(int n) { return 2 * n; }");
    assert_eq!(language(), "cpp");
    desk.write("solutions/double/reference.c", "int double_(int n) { return 2 * n; }");
    assert_eq!(language(), "c");
}

#[test]
fn the_challenges_solution_is_one_that_is_known_to_pass_it() {
    let desk = Desk::new();
    let challenge = |id: &str| shown(&desk, id, &["--challenge", "--lang", "java"]);
    let notice = "No Java version is known to pass the challenge, so here is the Rust one.";
    for (id, file) in [("n-queens", "fast.rs"), ("generate-parentheses", "reference.rs")] {
        let solution = challenge(id);
        assert_eq!(solution["source"], repository_file(&format!("solutions/{id}/{file}")));
        assert_eq!(solution["notice"], notice);
        assert_eq!(solution["notes"].is_null(), file == "fast.rs");
    }
    // This problem has no challenge cases.
    assert_eq!(challenge("twenty-four")["language"], "java");
}

#[test]
fn every_translation_states_its_cost_and_marks_the_beats_that_python_does() {
    let beats = |source: &str, comment: &str| {
        let comments = source.lines().filter_map(|line| line.trim_start().strip_prefix(comment));
        let words = comments.filter_map(|text| text.split([' ', ':', ',', '.']).next());
        let beats = words.filter(|word| ["Choose", "Explore", "Undo"].contains(word));
        beats.map(str::to_owned).collect::<Vec<_>>()
    };
    for id in ids(&Desk::new()) {
        let python = beats(&reference(&id, "py"), "# ");
        for extension in TRANSLATIONS {
            let source = reference(&id, extension);
            // The first lines explain the idea, and may begin with any word.
            let (idea, code) = source.split_once("\n\n").unwrap();
            assert!(idea.contains("\n// Cost: "), "{id}.{extension}");
            assert_eq!(beats(code, "// "), python, "{id}.{extension}");
            let width = |line: &str| line.replace('\t', "    ").chars().count();
            assert!(source.lines().all(|line| width(line) <= 100), "{id}.{extension}");
        }
    }
}

#[test]
#[ignore = "slow: it goes through many problems"]
fn every_translation_has_the_signature_of_its_stub() {
    let desk = Desk::new();
    for id in ids(&desk) {
        for extension in TRANSLATIONS {
            let stub = desk.json(&["show", &id, "--lang", extension], 0)["stub"].take();
            let lines: Vec<&str> = stub.as_str().unwrap().lines().collect();
            let body = lines.iter().position(|line| line.contains("not written yet")).unwrap();
            let declaration = lines[body - 1];
            assert!(reference(&id, extension).contains(declaration), "{id}: {declaration}");
        }
    }
}

#[test]
#[ignore = "slow: it judges 200 files"]
fn every_translation_agrees_with_the_reference() {
    let installed: Vec<&str> = TRANSLATIONS.into_iter().filter(|it| is_installed(it)).collect();
    if !installed.is_empty() {
        Desk::new().kata(&["verify", "--lang", &installed.join(",")]).exits(0).omits("warning");
    }
}

#[test]
fn verify_tries_only_the_languages_that_are_named() {
    if !is_installed("js") {
        return;
    }
    let desk = Desk::with_double();
    desk.write("solutions/double/reference.js", "const double = (n) => 2 * (n % 100);");
    desk.kata(&["verify", "double", "--lang", "rust"]).exits(0).omits("reference.js");
    desk.kata(&["verify", "double", "--lang", "rust,javascript"])
        .exits(1)
        .says("reference.js it disagrees with reference.rs on n=100");
    desk.kata(&["verify", "double", "--lang", "cobol"]).exits(2).says("choose rust");
}

#[test]
fn verify_says_once_for_each_missing_toolchain_which_files_it_skipped() {
    let desk = Desk::with_double();
    desk.kata(&["new", "again", "--lang", "rust"]).exits(0);
    let example = repository_file("languages/go/samples/example.go");
    desk.write("solutions/again/reference.go", example);
    desk.write("solutions/double/reference.go", "func double(n int) int { return 0 }");
    let verify = ["verify", "double", "again", "--lang", "go"];
    let run = without_translations_tools(&desk, &verify);
    run.exits(0).says("double/reference.go").says("again/reference.go");
    assert_eq!(run.stdout.matches("not verified").count(), 1, "{}", run.stdout);
    let run = without_translations_tools(&desk, &[&verify[..], &["--format", "json"]].concat());
    let document: Value = serde_json::from_str(&run.exits(0).stdout).unwrap();
    assert_eq!(document["warnings"].as_array().unwrap().len(), 2, "{document}");
}

#[test]
fn a_translation_is_never_traced_in_place_of_the_reference() {
    if !is_installed("js") {
        return;
    }
    let desk = Desk::new();
    desk.write("my.js", reference("subsets", "js"));
    let mut trace = desk.command(&["trace", "subsets", "my.js", "nums=[1,2]", "--format", "json"]);
    let run = Run::of(trace.envs(["KATA_RUSTC", "KATA_PYTHON"].map(|it| (it, "/no/such/tool"))));
    let document: Value = serde_json::from_str(&run.exits(0).stdout).unwrap();
    assert_eq!(document.get("reference_calls_by_depth"), Some(&Value::Null), "{document}");
}

#[test]
fn a_handout_holds_no_version_and_hides_the_built_in_ones() {
    let desk = Desk::new();
    desk.kata(&["handout", "subsets", "--to", "week"]).exits(0);
    for file in walkdir::WalkDir::new(desk.path("week")) {
        let text = std::fs::read_to_string(file.as_ref().unwrap().path()).unwrap_or_default();
        assert!(!text.contains("Choose the next number"), "{file:?}");
    }
    for extension in TRANSLATIONS {
        desk.kata(&["solution", "subsets", "--yes", "--lang", extension, "--pack", "week"])
            .exits(2)
            .says("there is no solution to subsets here");
    }
}
