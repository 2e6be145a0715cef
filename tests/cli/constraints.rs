//! `constraints` and `assumed` in problem.toml, and what a verdict and `verify` say of a weak problem.

use serde_json::json;

use crate::support::Desk;

const SPEC: &str = r#"format = 1
title = "Sums"
function = "sums"
returns = "list<int>"
compare = "exact"
assumed = "order"
constraints = ["len(a) == len(b)", "k <= len(a)"]

[search]
smallest = 20
random = 60

[[params]]
name = "a"
type = "list<int>"
length = [1, 500]
range = [0, 9]
search = { length = [1, 8] }

[[params]]
name = "b"
type = "list<int>"
length = [1, 500]
range = [0, 9]
search = { length = [1, 8] }

[[params]]
name = "k"
type = "int"
range = [1, 8]

[[cases]]
tier = "sample"
input = { a = [1, 2], b = [3, 4], k = 2 }
expect = [4, 6]
"#;

/// It crashes on an input that breaks a constraint.
fn solution(ending: &str) -> String {
    format!(
        "pub fn sums(a: Vec<i32>, b: Vec<i32>, k: i32) -> Vec<i32> {{ assert_eq!(a.len(), b.len()); (0..k as usize).map(|i| a[i] + b[i]){ending}.collect() }}"
    )
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("problems/sums/problem.toml", SPEC)
        .write("solutions/sums/reference.rs", solution(""));
    desk
}

#[test]
fn generated_shrunk_and_typed_inputs_keep_to_the_constraints() {
    let desk = desk();
    let report = desk.judge("sums", &solution(""), "accepted");
    assert_eq!((&report["search"]["inputs"], &report["tested"]), (&json!(80), &json!("small")));
    assert_eq!(
        report["caveat"],
        "Only small inputs were tried: the length of `a` was at most 8, but may be up to 500."
    );
    let report = desk.judge("sums", &solution(".take(3)"), "wrong-answer");
    assert_eq!(
        report["counterexample"]["input"],
        json!({"a": [0, 0, 0, 0], "b": [0, 0, 0, 0], "k": 4})
    );
    desk.kata(&["solve", "sums", "a=1", "b=1", "k=2"])
        .exits(2)
        .says("it breaks `k <= len(a)`, since `k` is 2 and `len(a)` is 1");
    desk.edit("problems/sums/problem.toml", "k <= len(a)", "k <= len(aa)");
    desk.kata(&["show", "sums"]).exits(2).says("problem.toml:7").says("there is no parameter `aa`");
}

#[test]
fn an_answer_in_another_order_names_the_line_to_change() {
    let desk = desk();
    desk.write("class/Ann.rs", solution(".rev()"));
    desk.kata(&["check", "sums", "class/Ann.rs"])
        .exits(2)
        .says("problems/sums/problem.toml:5")
        .says("error: kata cannot tell whether the answer is right")
        .omits("broken problem")
        .says("only the order differs")
        .says("compare = \"any-order\"")
        .omits("wrong-answer");
    // It differs in order on the sample, and is surely wrong elsewhere.
    desk.judge("sums", &solution(".rev().take(3)"), "wrong-answer");
    desk.edit("problems/sums/problem.toml", "assumed = \"order\"\n", "");
    desk.judge("sums", &solution(".rev()"), "wrong-answer");
}

#[test]
fn another_answer_gets_no_mark_while_the_problem_lacks_its_checker() {
    let desk = desk();
    desk.edit("problems/sums/problem.toml", "\"order\"", "\"unique\"");
    desk.write("class/Ann.rs", solution(".map(|sum| sum + 1)"));
    let grade = ["grade", "class", "--problem", "sums", "--pack", "."];
    desk.kata(&grade[..4]).exits(2).says("add --pack .");
    desk.kata(&grade)
        .exits(2)
        .says("No mark yet")
        .says("problems/sums/checker.rs")
        .omits("wrong-answer");
    desk.kata(&["check", "sums", "class/Ann.rs"]).exits(2).says("check(a, b, k, expected, answer)");
}

#[test]
#[ignore = "verify builds a stub in every language"]
fn verify_warns_of_a_problem_that_a_table_or_a_constant_would_pass() {
    let desk = desk();
    desk.kata(&["verify", "sums"]).exits(0).omits("would pass");
    desk.edit("problems/sums/problem.toml", "random = 60", "unread = [\"a rule\"]");
    desk.kata(&["verify", "sums"])
        .exits(0)
        .says("a solution that always answers [4, 6] would pass");
    let second = "[[cases]]\ntier = \"sample\"\ninput = { a = [1], b = [1], k = 1 }\nexpect = [2]\n\n[[cases]]";
    desk.edit("problems/sums/problem.toml", "[[cases]]", second);
    desk.kata(&["verify", "sums"])
        .exits(0)
        .says("looks up the samples' answers in a table would pass");
    let report = desk.judge("sums", &solution(""), "accepted");
    assert_eq!(report["tested"], "cases");
    assert!(report["caveat"].as_str().unwrap().starts_with("Only the stored cases were tried."));
}
