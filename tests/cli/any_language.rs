//! A problem's own code may be in any language.

use crate::support::{Desk, Run};
use crate::toolchains::is_installed;

fn without_rust(desk: &Desk, arguments: &[&str]) -> Run {
    Run::of(desk.command(arguments).env("KATA_RUSTC", "/no/rustc"))
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_teacher_needs_only_python() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    let kata = |arguments: &[&str]| without_rust(&desk, arguments);
    kata(&["new", "subset-sum", "--lang", "python"]).exits(0).says("reference.py");
    desk.write(
        "problems/subset-sum/checker.py",
        "def check(numbers, target, expected, answer):\n    if answer != expected:\n        return f'there are {expected} ways'",
    );
    desk.write(
        "problems/subset-sum/generator.py",
        "from kata import Random\ndef generate(seed, size):\n    r = Random(seed)\n    return [r.between(1, 9) for _ in range(size % 9)], r.below(30)",
    );
    let right = desk.read("solutions/subset-sum/reference.py");
    kata(&["verify", "subset-sum"])
        .exits(0)
        .says("4010 generated inputs, 1 mistake caught")
        .omits("warning");
    kata(&["add-case", "subset-sum", "numbers=[4,4]", "target=4"]).exits(0).says("expect = 2");
    kata(&["solution", "subset-sum", "--yes"]).says("# solutions/subset-sum/reference.py");

    desk.write("class/ada.py", &right);
    desk.write(
        "class/bob.py",
        right.replace("count(numbers,", "count([n for n in numbers if n < 7],"),
    );
    kata(&["check", "class/bob.py"])
        .exits(1)
        .says("there are 1 ways")
        .says("numbers = [7] target = 7");
    let traced = kata(&["trace", "class/bob.py", "--format", "json"]);
    let traced: serde_json::Value = serde_json::from_str(&traced.exits(0).stdout).unwrap();
    assert_eq!(traced["reference_calls_by_depth"], serde_json::json!([1, 2]));
    let run = kata(&["grade", "class", "--pack", ".", "--no-sandbox", "--format", "csv"]);
    run.exits(1).says("ada,subset-sum,accepted,100").says("bob,subset-sum,wrong-answer,87.5");
    desk.write("slip.py", right.replace(" + count(rest, missing)", ""));
    kata(&["hint", "subset-sum", "slip.py"]).exits(0).says("never tries leaving it");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_reference_gets_its_languages_time() {
    if !is_installed("py") {
        return;
    }
    // The limit is 400 ms, and five times that in Python.
    let desk = Desk::with_double();
    std::fs::remove_file(desk.path("solutions/double/reference.rs")).unwrap();
    desk.write(
        "solutions/double/reference.py",
        "import time\ndef double(n):\n    start = time.process_time()\n    while n == 9 and time.process_time() < start + 0.7:\n        sum(range(2_000_000))\n    return 2 * n",
    );
    desk.judge("double", "fn double(n: i32) -> i32 { 2 * n }", "accepted");
    assert_eq!(desk.json(&["add-case", "double", "n=9"], 0)["tier"], "core");
}

#[test]
fn the_rust_reference_is_the_oracle_and_the_others_must_agree() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.write("solutions/double/reference.py", "def double(n): return 2 * (n % 100)");
    assert_eq!(desk.json(&["solve", "double", "n=120"], 0)["answer"], 240);
    desk.kata(&["verify", "double"])
        .exits(1)
        .says("reference.py it disagrees with reference.rs on n=100");
    let run = Run::of(desk.command(&["verify", "double"]).env("KATA_PYTHON", "/no/python"));
    run.exits(0).says("reference.py not verified");
}

#[test]
fn a_fault_in_python_code_breaks_the_problem() {
    if !is_installed("py") {
        return;
    }
    for (checker, cause) in [
        ("def check(n, expected, answer):\n    return 1 // 0", "checker.py:2: ZeroDivisionError"),
        ("def check(n, expected, answer)\n    pass", "checker.py: it does not compile"),
        (
            "def check(n, expected, answer):\n    return answer == expected",
            "must return nothing when all is well",
        ),
    ] {
        let desk = Desk::with_double();
        let run = desk
            .write("problems/double/checker.py", checker)
            .report("double", "fn double(n: i32) -> i32 { 2 * n }");
        run.exits(2).says("broken problem").says(cause);
    }
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    if is_installed("py") {
        let desk = Desk::with_double();
        desk.write(
            "problems/double/generator.py",
            "def generate(seed, size): return random.randrange(200)",
        );
        desk.kata(&["verify", "double"]).exits(0).says("different inputs for the same seed");
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn verify_reports_a_stub_that_does_not_build() {
    if is_installed("cpp") {
        // A macro of the C library that no list of keywords has.
        let desk = Desk::with_double();
        desk.edit("problems/double/problem.toml", "\"double\"", "\"strndupa\"");
        desk.edit("solutions/double/reference.rs", "double", "strndupa");
        desk.kata(&["verify", "double"]).exits(1).says("its C++ stub does not compile");
    }
}
