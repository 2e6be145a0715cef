//! Nothing in a pack is passed over in silence, and nothing stray breaks a problem.

use crate::support::Desk;

const RIGHT: &str = "fn double(n: i32) -> i32 { 2 * n }";
const CHECKER: &str = "def check(n, expected, answer): pass";

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn each_unused_file_gets_a_warning_and_breaks_nothing() {
    for (file, content, reason, changes_verdicts) in [
        (
            "problems/double/generator.py",
            "import random\nprint(random.random())",
            "it has no function `generate(seed, size)`",
            true,
        ),
        (
            "problems/double/generator.js",
            "function generate(n) {}",
            "takes 1 parameter, but would be passed 2: seed and size",
            true,
        ),
        (
            "problems/double/checker.py",
            "def main():\n    def check(a, b, c): pass",
            "it has no function `check(n, expected, answer)`",
            true,
        ),
        ("problems/double/checker.kt", "", "its name must end in .rs, .py", true),
        ("problems/double/cheker.py", CHECKER, "Is it meant to be checker.py?", true),
        ("problems/double/reference.py", "", "it belongs in solutions/double", false),
        ("problems/double/notes.txt", "", "kata reads no file of that name", false),
        ("problems/double/cases/1.in", "4", "cases are read only from the .toml files", true),
        ("problems/double/cases/secret/a.toml", "nonsense", "directly inside `cases`", true),
        ("solutions/double/checker.py", CHECKER, "it belongs in problems/double", false),
        ("solutions/double/reference.java", "class A {}", "it has no function `double(n)`", false),
        ("solutions/double/wrong/slow.rs", "", "mistakes.toml does not name it", false),
        ("solutions/duoble/fast.rs", "", "this pack has no problems/duoble/problem.toml", false),
        ("problems/triple/Problem.toml", "", "a folder with a problem.toml in it", false),
    ] {
        let desk = Desk::with_double();
        desk.write(file, content).write("problems/double/.DS_Store", "");
        let warnings = &desk.json(&["verify", "double"], 0)["warnings"];
        assert_eq!(warnings.as_array().unwrap().len(), 1, "{warnings}");
        assert_eq!(warnings[0]["place"], file);
        assert!(warnings[0]["message"].as_str().unwrap().contains(reason), "{warnings}");
        let run = desk.report("double", RIGHT);
        assert_eq!(run.exits(0).stderr.contains(file), changes_verdicts, "{file}");
    }
}

#[test]
fn a_checker_that_gives_way_is_named() {
    let desk = Desk::with_double();
    desk.write("problems/double/checker.py", CHECKER);
    desk.edit("problems/double/problem.toml", "returns", "compare = 'exact'\nreturns");
    let run = desk.report("double", "fn double(n: i32) -> i32 { n }");
    run.exits(1).says("checker.py is not used: problem.toml says compare = \"exact\"");

    desk.edit("problems/double/problem.toml", "'exact'", "'checker'");
    desk.write("problems/double/checker.py", "def verify(): pass");
    desk.kata(&["verify", "double"])
        .exits(2)
        .says("checker.py is not one: it has no function `check");
    desk.write("problems/double/checker.py", CHECKER).write(
        "problems/double/checker.rs",
        "fn check(_: i32, e: i32, a: i32) -> Option<&'static str> { (e != a).then_some(\"no\") }",
    );
    desk.kata(&["verify", "double"])
        .exits(0)
        .says("checker.py not used: checker.rs is used instead");
}

#[test]
fn a_teacher_is_told_of_what_an_added_folder_cannot_change() {
    let desk = Desk::with_double();
    desk.write("class/ada.rs", RIGHT).write("exam/problems/double/checker.py", CHECKER);
    for number in 0..9 {
        desk.write(&format!("exam/problems/double/cases/{number}.in"), "");
    }
    let run = desk.kata(&["grade", "class", "--pack", ".", "--pack", "exam", "--no-sandbox"]);
    run.exits(0).says("0.in and 8 other files are not used").says("checker.py is not used");
    desk.kata(&["verify", "double", "--pack", "exam"]).exits(0).says("5.in … and 3 more");
}
