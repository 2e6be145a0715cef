//! Fresh stubs, as an editor sees them.

use std::fs;
use std::process::Command;

use super::language::each_language;
use crate::support::{Desk, Run};
use crate::toolchains::skip;
use crate::trees::PROBLEM as MIRROR;

#[test]
#[ignore = "slow: it goes through every language, and needs their checkers"]
fn stubs_side_by_side_have_no_errors() {
    each_language(|language| {
        let (desk, check) = (Desk::new(), language.snippet("editor.check"));
        if Command::new(&check.name).arg("--version").output().is_err() {
            return skip(&check.name, &"it is not installed".into());
        }
        for problem in desk.json(&["list"], 0)["problems"].as_array().unwrap() {
            desk.kata(&["start", problem["id"].as_str().unwrap(), "--lang", &language.id]).exits(0);
        }
        let mut shell = Command::new("sh");
        Run::of(shell.args(["-c", &check.source()]).current_dir(desk.path("practice"))).exits(0);
    });
}

#[test]
fn the_files_for_an_editor_never_replace_a_learners_own() {
    each_language(|language| {
        let desk = Desk::new();
        desk.write("problems/mirror/problem.toml", MIRROR);
        let start = || desk.kata(&["start", "mirror", "--lang", &language.id]);
        start().exits(0);
        let files = fs::read_dir(desk.path("practice")).unwrap().flatten().map(|it| it.file_name());
        let names: Vec<String> = files.map(|name| name.into_string().unwrap()).collect();
        for name in names.iter().filter(|name| language.has_file(&format!("editor/{name}.jinja"))) {
            desk.write(&format!("practice/{name}"), "mine");
            start().exits(0);
            assert_eq!(desk.read(&format!("practice/{name}")), "mine");
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn nor_do_they_disturb_grading_or_a_standalone_program() {
    // `grade` refuses to run without the sandbox.
    if !crate::toolchains::has_sandbox() {
        return;
    }
    each_language(|language| {
        let desk = Desk::new();
        desk.write("problems/mirror/problem.toml", MIRROR);
        desk.kata(&["start", "mirror", "--lang", &language.id]).exits(0);
        let written = desk.json(&["run", "mirror", "--standalone", "out"], 0);
        if written["build"] != serde_json::json!([]) {
            Run::of(Command::new("sh").arg(desk.path("out/run.sh")).arg("build")).exits(0);
        }
        fs::create_dir_all(desk.path("class/ada")).unwrap();
        fs::rename(desk.path("practice"), desk.path("class/ada/practice")).unwrap();
        let graded = desk.kata(&[
            "grade",
            "class",
            "--problem",
            "mirror",
            "--pack",
            ".",
            "--format",
            "json",
        ]);
        let graded: serde_json::Value = serde_json::from_str(&graded.stdout).unwrap();
        let submissions = graded["submissions"].as_array().unwrap();
        assert_eq!(submissions.len(), 1, "{graded}");
        assert_eq!(submissions[0]["verdict"], "runtime-error", "{graded}");
        assert_eq!(graded["unplaced"], serde_json::json!([]));
    });
}
