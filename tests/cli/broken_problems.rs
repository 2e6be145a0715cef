//! A fault in a problem gives its file, line and cause, and is never a learner's verdict.

use crate::support::Desk;

const SPEC: &str = "problems/double/problem.toml";
const RIGHT: &str = "fn double(n: i32) -> i32 { n + n }";

#[test]
fn a_faulty_spec_gives_its_line_and_cause() {
    let deep_array = format!("input.n = {}1{}", "[".repeat(5000), "]".repeat(5000));
    let deep_type = format!("type = \"{}int{}\"", "list<".repeat(50), ">".repeat(50));
    for (old, new, line, cause) in [
        ("title = \"Double it\"", "title = \"Double it", 2, "string"),
        ("title = \"Double it\"", "title = “Double it”", 2, "curly quotes"),
        ("title = \"Double it\"", "title =\u{a0}\"Double it\"", 2, "non-breaking space"),
        ("title = \"Double it\"\n", "", 1, "missing field `title`"),
        ("title", "titel", 2, "unknown field `titel`"),
        ("format = 1", "format = 2\nnovelty = 1", 1, "this is format 2"),
        ("\"double\"", "\"x(); //\"", 3, "snake_case"),
        ("returns = \"int\"", "returns = \"real\"", 4, "unknown type `real`"),
        ("returns = \"int\"", "", 3, "`returns` is missing"),
        (
            "returns = \"int\"",
            "in_place = \"n\"",
            4,
            "must name a parameter that is a list, grid, linked list or tree",
        ),
        ("returns = \"int\"", "returns = \"int\"\ncompare = \"checker\"", 5, "needs a checker.rs"),
        (
            "returns = \"int\"",
            "returns = \"int\"\ncompare = \"any-order\"",
            5,
            "needs an answer that is a list",
        ),
        ("time_ms = 400", "time_ms = 0", 7, "`time_ms` must be 50 to 60000"),
        ("type = \"int\"", &deep_type, 12, "nest at most 6 deep"),
        ("[0, 200]", "[200, 0]", 13, "low number first"),
        ("[0, 200]", "[0, 1, 200]", 13, "must be [low, high]"),
        ("[0, 200]", "[0, 5000000000]", 13, "does not fit an int"),
        ("[0, 200]", "[0, 200]\nrows = [1, 2]", 14, "`rows` does not apply to int"),
        ("[0, 200]", "[0, 200]\nsearch = { range = [0, 300] }", 14, "must lie within 0 to 200"),
        ("input.n = 1\n", "input.m = 1\n", 17, "there is no parameter `m`"),
        ("input.n = 1\n", "", 15, "`input.n` is missing"),
        ("input.n = 1\n", "input.n = \"1\"\n", 17, "expected int, but found the text `1`"),
        ("input.n = 1\n", "input.n = 1.5\n", 17, "expected a whole number"),
        ("input.n = 1", &deep_array, 17, "recurs"),
        ("input.n = 1\n", "input.n = 201\n", 15, "illegal input: `n`: 201 is not allowed"),
        ("input.n = 1\n", "generate = { seed = 1, size = 1 }\n", 15, "needs a generator.rs"),
        ("expect = 2\n", "", 15, "it has no expected answer"),
        ("expect = 2\n", "no_solution = true\n", 15, "not an option"),
        ("expect = 2\n", "expect = 2\nexpect_from_reference = true\n", 15, "give only one of"),
        ("expect = 2\n", "expect = [2]\n", 18, "`expect`: expected int"),
        ("expect = 2\n", "expect = 3\n", 15, "fails on n=1 (expected 3, got 2)"),
        ("\"fifty\"", "\"one\"", 20, "already has a case named `one`"),
    ] {
        let desk = Desk::with_double();
        desk.edit(SPEC, old, new)
            .report("double", RIGHT)
            .exits(2)
            .says(&format!("{SPEC}:{line}:"))
            .says(cause);
    }
}

#[test]
fn an_unreadable_spec_is_refused() {
    let desk = Desk::with_double();
    desk.write(SPEC, "#".repeat(5 << 20))
        .kata(&["show", "double"])
        .exits(2)
        .says("larger than the limit of 4 MiB");
    desk.write(SPEC, b"format = 1\ntitle = \"caf\xe9\"")
        .kata(&["show", "double"])
        .exits(2)
        .says("toml:2: this line is not valid UTF-8");
}

#[test]
fn a_spec_from_windows_works() {
    let desk = Desk::with_double();
    let text = format!("\u{feff}{}", desk.read(SPEC).replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        desk.write(SPEC, bytes).judge("double", RIGHT, "accepted");
    }
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn a_fault_in_a_problems_own_code_is_not_the_learners() {
    let check = |body: &str| {
        format!("fn check(n: i32, expected: i32, answer: i32) -> Result<(), String> {{\n{body} }}")
    };
    for (file, source, cause) in [
        ("problems/double/checker.rs", check("panic!(\"oops\")"), "checker.rs:2: panicked: oops"),
        (
            "problems/double/checker.rs",
            check("std::process::exit(0)"),
            "checker.rs: called exit(0)",
        ),
        (
            "problems/double/checker.rs",
            check("std::thread::sleep(std::time::Duration::from_secs(60)); Ok(())"),
            "slept or waited",
        ),
        ("problems/double/checker.rs", check("nonsense"), "checker.rs: it does not compile"),
        (
            "problems/double/checker.rs",
            check("Err(\"no\".into())"),
            "rejects the reference solver's answer",
        ),
        (
            "problems/double/checker.rs",
            "fn check() {}".into(),
            "takes 0 parameters, but the problem passes 3",
        ),
        (
            "problems/double/validator.rs",
            "fn validate(_: i32) -> Result<(), String> { todo!() }".into(),
            "validator.rs:1: panicked",
        ),
        (
            "problems/double/generator.rs",
            "fn generate(_: u64, _: usize) -> i32 { todo!() }".into(),
            "generator.rs:1: panicked",
        ),
        (
            "solutions/double/reference.rs",
            "fn double(n: i32) -> i32 { assert!(n != 9); 2 * n }".into(),
            "n != 9, on n=9",
        ),
        ("solutions/double/reference.rs", "fn double(".into(), "reference.rs: it does not compile"),
    ] {
        let desk = Desk::with_double();
        desk.write(file, source)
            .report("double", RIGHT)
            .exits(2)
            .says("broken problem")
            .says(cause);
        assert!(desk.json(&["check", "double", "my.rs"], 2).get("verdict").is_none());
    }
}

#[test]
fn a_broken_problem_stops_no_other_and_never_falls_back() {
    let desk = Desk::with_double();
    desk.write("problems/n-queens/problem.toml", "format = ");
    desk.kata(&["show", "n-queens"]).exits(2).says("problems/n-queens/problem.toml:1:");
    desk.judge("double", RIGHT, "accepted");
    desk.kata(&["list"]).exits(2).says("min-turns").says("problems/n-queens/problem.toml:1:");
    assert_eq!(desk.json(&["list"], 2)["broken"][0]["id"], "n-queens");
}

#[test]
fn cases_for_no_problem_are_reported() {
    let desk = Desk::new();
    desk.write("problems/min-turn/cases/more.toml", "")
        .write("problems/notes/readme.txt", "")
        .write("problems/.DS_Store", "");
    desk.kata(&["list"])
        .exits(2)
        .says("these cases belong to no problem")
        .says("Did you mean `min-turns`?")
        .omits("notes");
}

#[test]
fn a_checker_that_accepts_an_answer_where_there_is_none_gives_no_verdict() {
    let desk = Desk::with_double();
    desk.edit(SPEC, "returns = \"int\"", "returns = \"option<int>\"");
    desk.edit(SPEC, "expect = 100", "no_solution = true");
    desk.write(
        "solutions/double/reference.rs",
        "fn double(n: i32) -> Option<i32> { (n != 50).then_some(2 * n) }",
    );
    desk.write(
        "problems/double/checker.rs",
        "fn check(_: i32, _: Option<i32>, _: i32) -> Result<(), String> { Ok(()) }",
    );
    desk.report("double", "fn double(n: i32) -> Option<i32> { Some(2 * n) }")
        .exits(2)
        .says("it accepts 100 for n=50, which is said to have no solution");
}

#[test]
fn a_reference_that_keeps_state_between_calls_still_gives_true_answers() {
    let desk = Desk::with_double();
    desk.write(
        "solutions/double/reference.rs",
        "static mut CALLS: i32 = 0; fn double(n: i32) -> i32 { unsafe { CALLS += 1; 2 * n * CALLS } }",
    );
    assert_eq!(desk.judge("double", RIGHT, "accepted")["search"]["inputs"], 201);
    let wrong = desk.judge("double", "fn double(n: i32) -> i32 { 2 * (n % 150) }", "wrong-answer");
    assert_eq!(wrong["counterexample"]["expected"], 300);
}
