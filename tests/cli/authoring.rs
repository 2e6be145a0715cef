//! `new`, `add-case` and `verify`.

use serde_json::json;

use crate::support::{Desk, case_verdicts, reference_with, words};

const SPEC: &str = "problems/double/problem.toml";
const ADDED: &str = "problems/double/cases/added.toml";

#[test]
fn a_new_problem_verifies_and_takes_the_case_that_its_comment_suggests() {
    let desk = Desk::new();
    desk.kata(&["new", "coin-sums"]).exits(0).says("problems/coin-sums/problem.toml");
    desk.kata(&["add-case", "coin-sums", "numbers=[4,4]", "target=8"]).exits(0).says("expect = 1");
    desk.kata(&["verify", "coin-sums"]).exits(0).says("4 cases").says("1 mistake caught");
}

#[test]
fn new_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("solutions/mine/reference.rs", "precious");
    for (id, cause) in [
        ("mine", "already exists"),
        ("min-turns", "already a problem"),
        ("../out", "cannot be an id"),
        ("", "cannot be an id"),
    ] {
        desk.kata(&["new", id]).exits(2).says(cause);
    }
    assert_eq!(desk.read("solutions/mine/reference.rs"), "precious");
    assert!(!desk.path("problems").exists());
}

#[test]
fn a_case_for_a_built_in_problem_adds_to_it_from_the_local_pack() {
    let desk = Desk::new();
    let cases =
        || case_verdicts(&desk.json(&["check", "ant-maze", "--reference", "--no-search"], 0)).len();
    let before = cases();
    desk.kata(&["add-case", "ant-maze", "maze=../..", "--name", "say \"hi\"", "--expect", "10/11"])
        .exits(0);
    desk.kata(&["add-case", "ant-maze", "maze=10/01", "--tier", "sample"]).exits(0);
    let expected = r#"format = 1

[[cases]]
name = "say \"hi\""
input.maze = """
1 1
1 1
"""
expect = """
1 0
1 1
"""

[[cases]]
name = "added-1"
tier = "sample"
input.maze = """
1 0
0 1
"""
no_solution = true
"#;
    assert_eq!(desk.read("problems/ant-maze/cases/added.toml"), expected);
    assert_eq!(cases(), before + 2);
}

#[test]
fn add_case_keeps_comments_and_line_endings() {
    let desk = Desk::with_double();
    let mine = "# my notes\r\n[[cases]]\r\ninput.n = 7 # lucky\r\nexpect = 14";
    desk.write(ADDED, mine).kata(&["add-case", "double", "n=8"]).exits(0);
    assert_eq!(
        desk.read(ADDED),
        format!("{mine}\r\n\r\n[[cases]]\r\nname = \"added-1\"\r\ninput.n = 8\r\nexpect = 16\r\n")
    );
}

#[test]
fn a_refused_case_writes_nothing() {
    let desk = Desk::with_double();
    desk.edit(SPEC, "[0, 200]", "[0, 200]\ncore = { range = [0, 100] }");
    for (arguments, cause) in [
        (&["n=50"][..], "case `fifty` (problems/double/problem.toml:21) already has this input"),
        (&["n=4", "--name", "one"], "already has a case named `one`"),
        (&["n=4", "--expect", "-9"], "expected 8, got -9"),
        (&["n=201"], "not a legal input"),
        (&["n=101", "--tier", "core"], "outside the core bounds"),
    ] {
        desk.kata(&[&["add-case", "double"], arguments].concat()).exits(2).says(cause);
        assert!(!desk.path("problems/double/cases").exists());
    }
    assert_eq!(desk.json(&["add-case", "double", "n=101"], 0)["tier"], "challenge");
}

#[test]
fn cases_added_at_once_are_all_kept() {
    let desk = Desk::with_double();
    let start = |n| {
        desk.command(&["add-case", "double", &format!("n={n}")])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    let runs: Vec<_> = (10..16).map(start).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    assert_eq!(case_verdicts(&desk.json(&["check", "double", "--reference"], 0)), ["accepted"; 9]);
}

#[test]
fn the_last_counterexample_can_be_saved() {
    let desk = Desk::new();
    // Tests share a cache, which keeps one counterexample for each id.
    let id = format!("last-{}", std::process::id());
    desk.kata(&["new", &id]).exits(0);
    desk.kata(&["add-case", &id, "--last"]).exits(2).says("has not found a failing input");
    let source = desk
        .read(&format!("solutions/{id}/reference.rs"))
        .replace("count(&numbers, target)", "count(&numbers, target % 7)");
    assert_eq!(
        desk.judge(&id, &source, "wrong-answer")["counterexample"]["input"],
        json!({"numbers": [], "target": 7})
    );
    desk.kata(&["add-case", &id, "--last"]).exits(0);
    desk.kata(&["check", &id, "my.rs", "--no-search"]).exits(1);
}

#[test]
fn verify_prints_a_case_that_catches_a_surviving_mistake() {
    let desk = Desk::with_double();
    let mistake = "[[mistakes]]\nname = 'nine'\nlesson = 'dislikes nine'\nverdict = 'wrong-answer'\nreplace = '2 * n'\nwith = '2 * n + i32::from(n == 9)'";
    let run = desk.write("solutions/double/mistakes.toml", mistake).kata(&["verify", "double"]);
    run.exits(1)
        .says("mistakes.toml:1")
        .says("survives the stored cases")
        .says("[[cases]] input.n = 9 expect = 18");
    desk.kata(&words(&run.suggested("Add it:"))).exits(0);
    assert_eq!(
        desk.json(&["verify", "double"], 0)["problems"],
        json!([{"id": "double", "sound": true, "faults": [], "mutants": null}])
    );
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn verify_says_what_to_mend() {
    let check = |body: &str| {
        format!("fn check(n: i32, expected: i32, answer: i32) -> Result<(), String> {{ {body} }}")
    };
    let mistake = |rest: &str| {
        format!("[[mistakes]]\nname = 'm'\nlesson = 'l'\nverdict = 'time-limit'\n{rest}")
    };
    let spec = Desk::with_double().read(SPEC);
    for (file, content, cause) in [
        (SPEC, spec.replace("[0, 200]", "[0, 200]\ncore = { range = [0, 9] }"), "case `fifty` is outside the core bounds"),
        (SPEC, spec.replace("[0, 200]", "[0, 9]"), "case `fifty` has an illegal input"),
        (SPEC, spec.replace("expect = 6", "expect = 7"), "reference.rs gets wrong-answer on case `three`"),
        ("solutions/double/fast.rs", "fn double(n: i32) -> i32 { 2 * (n % 100) }".into(), "fast.rs it disagrees with reference.rs on n=100"),
        ("solutions/double/fast.rs", "fn double(".into(), "fast.rs it does not compile"),
        ("problems/double/validator.rs", "fn validate(n: i32) -> Result<(), &'static str> { if n == 3 { Err(\"odd\") } else { Ok(()) } }".into(), "illegal input: odd"),
        ("problems/double/checker.rs", check("Ok(())"), "accepts every damaged answer"),
        ("problems/double/checker.rs", check("if answer - expected == 0 { Ok(()) } else { Err(String::new()) }"), "subtract with overflow"),
        ("problems/double/explain.rs", "fn explain(n: i32) -> String { (1 / (n - 99)).to_string() }".into(), "divide by zero, on n=99"),
        ("solutions/double/mistakes.toml", mistake("replace = '2'\nwith = '3'\nnote = 1"), "unknown field `note`"),
        ("solutions/double/mistakes.toml", mistake("replace = 'absent'\nwith = ''"), "matches 0 times"),
        ("solutions/double/mistakes.toml", mistake("file = '../x.rs'"), "must lie inside this folder"),
        ("solutions/double/mistakes.toml", mistake("replace = '2 *'\nwith = '3 *'"), "should get time-limit, but gets wrong-answer"),
    ] {
        Desk::with_double().write(file, content).kata(&["verify", "double"]).exits(1).says(cause);
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn verify_finds_a_checker_that_forgets_the_size() {
    let desk = Desk::new();
    desk.write(
        "problems/q/problem.toml",
        crate::support::repository_file("problems/n-queens/problem.toml")
            .split("[[cases]]\nname = \"six\"")
            .next()
            .unwrap(),
    );
    desk.write(
        "solutions/q/reference.rs",
        reference_with("n-queens", "n as usize", "n.unsigned_abs() as usize"),
    );
    let checker = "type B = Vec<Vec<i32>>; fn check(n: usize, expected: Option<B>, answer: B) -> Result<(), String> {
        let same = |expected: B| expected.iter().zip(&answer).all(|(a, b)| a.iter().zip(b).all(|(a, b)| a == b));
        if expected.is_some_and(same) { Ok(()) } else { Err(\"no\".into()) } }";
    desk.write("problems/q/checker.rs", checker)
        .kata(&["verify", "q"])
        .exits(1)
        .says("every damaged answer of the wrong size");
}

#[test]
fn a_case_that_only_the_fast_solver_answers_is_a_challenge() {
    let desk = Desk::with_double();
    desk.write("solutions/double/fast.rs", "fn double(n: i32) -> i32 { 2 * n }");
    desk.write("solutions/double/reference.rs", "fn double(n: i32) -> i32 { 2 * n.min(100) }");
    desk.kata(&["add-case", "double", "n=101", "--tier", "core"])
        .exits(2)
        .says("reference.rs fails on it (expected 202, got 200)");
    desk.kata(&["add-case", "double", "n=101"]).exits(0).says("challenge case");
    desk.kata(&["add-case", "double", "n=100"]).exits(0).says("core case");
}
