//! The type `float`. The conformance suite tries it in each language.

use serde_json::json;

use crate::support::Desk;
use crate::toolchains::is_installed;

const THIRDS: &str = r#"format = 1
title = "Thirds"
function = "thirds"
returns = "list<float>"
search = { smallest = 40, random = 40 }

[[params]]
name = "nums"
type = "list<float>"
length = [0, 4]
range = [-10, 99.5]

[[cases]]
tier = "sample"
input.nums = [1, 4.5]
expect = [0.33333, 1.5]
"#;

fn returning(item: &str) -> String {
    format!("def thirds(nums): return [{item} for x in nums]")
}

fn with_thirds(spec: &str) -> Desk {
    let desk = Desk::new();
    desk.write("problems/thirds/problem.toml", spec);
    desk.write("solutions/thirds/reference.py", returning("x / 3"));
    desk
}

#[test]
fn a_small_error_is_allowed_and_only_a_large_one_is_reported() {
    if !is_installed("py") {
        return;
    }
    let desk = with_thirds(THIRDS);
    desk.kata(&["show", "thirds"]).says("may be off by 1e-5");
    desk.judge_file("thirds", "my.py", &returning("round(x / 3, 6)"), "accepted");
    desk.write("my.py", returning("x // 3 if x > 2 else x / 3"));
    desk.kata(&["check", "thirds", "my.py"]).exits(1).says("item 2: expected 1.5, got 1.0");
    // Only a generated input with decimals shows this one.
    let report = desk.judge_file("thirds", "my.py", &returning("round(x * 2) / 6"), "wrong-answer");
    assert_eq!(report["counterexample"]["input"]["nums"], json!([0.1]));
    desk.kata(&["add-case", "thirds", "--last"]).exits(0);
    assert!(desk.read("problems/thirds/cases/added.toml").contains("input.nums = [0.1]"));
}

#[test]
fn the_spec_sets_the_tolerance_and_the_order() {
    if !is_installed("py") {
        return;
    }
    let keys = "compare = 'any-order'\nanswer.absolute_tolerance = 0.01\nsearch =";
    let desk = with_thirds(&THIRDS.replace("search =", keys));
    let backwards = |item| returning(item).replace("in nums", "in nums[::-1]");
    desk.judge_file("thirds", "my.py", &backwards("round(x / 3, 2)"), "accepted");
    desk.judge_file("thirds", "my.py", &backwards("x / 3 * 1.001"), "wrong-answer");
    desk.write("my.py", backwards("nan if x > 2 else x / 3"));
    desk.kata(&["check", "thirds", "my.py"]).exits(1).says("`1.5` is missing, and `NaN` is extra");
}

#[test]
fn floats_are_typed_in_any_usual_way_and_json_has_strings_for_those_that_it_lacks() {
    if !is_installed("py") {
        return;
    }
    let desk = with_thirds(&THIRDS.replace("length = [0, 4]\nrange = [-10, 99.5]", ""));
    let solved = desk.json(&["solve", "thirds", "nums=3,-.75,3e2,-0.0,nan,-inf,\"Infinity\""], 0);
    assert_eq!(
        solved["answer"].to_string(),
        r#"[1.0,-0.25,100.0,-0.0,"NaN","-Infinity","Infinity"]"#
    );
    desk.kata(&["add-case", "thirds", "nums=nan,inf,3e-9"]).exits(0);
    desk.judge_file("thirds", "my.py", &returning("x / 3"), "accepted");
    desk.kata(&["solve", "thirds", "nums=1e999"]).exits(2).says("fits a 64-bit float");
    with_thirds(THIRDS)
        .kata(&["solve", "thirds", "nums=nan"])
        .exits(2)
        .says("must be -10.0 to 99.5");
}

#[test]
fn a_key_that_would_do_nothing_is_refused() {
    let rows = [
        ("search =", "answer.tolerance = -1\nsearch =", "must be 0 or more"),
        (
            "search =",
            "answer = { tolerance = 1, relative_tolerance = 1 }\nsearch =",
            "`tolerance` sets both",
        ),
        ("returns = \"list<float>\"", "returns = 'int'\nanswer.tolerance = 1", "holds floats"),
        ("type = \"list<float>\"", "type = 'list<int>'", "must have whole numbers"),
        ("[-10, 99.5]", "[nan, 1]", "with the low number first"),
    ];
    for (old, new, cause) in rows {
        with_thirds(&THIRDS.replace(old, new)).kata(&["show", "thirds"]).exits(2).says(cause);
    }
}

#[test]
fn an_import_tells_a_float_from_the_examples_where_the_language_does_not() {
    if !is_installed("js") {
        return;
    }
    let source = "/**\n * @param {number} x\n * @param {number} n\n * @return {number}\n */\n\
                  var part = function (x, n) { return x / n; };";
    let page = "Divide.\n\nExample 1:\nInput: x = 2.00000, n = 3\nOutput: 0.66667\n";
    let desk = Desk::new();
    desk.write("s.js", source).write("page.txt", page);
    desk.kata(&["new", "part", "--from", "s.js", "page.txt"]).exits(0);
    let spec = json!(desk.read("problems/part/problem.toml").parse::<toml::Table>().unwrap());
    let types = [&spec["params"][0]["type"], &spec["params"][1]["type"], &spec["returns"]];
    assert_eq!(types, ["float", "int", "float"]);
}
