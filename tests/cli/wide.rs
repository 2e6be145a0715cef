//! Inputs from the whole of the core bounds: the wide stage, and the cases that `verify` proposes.

use serde_json::json;

use crate::support::Desk;
use crate::toolchains::twice_over;

const SPEC: &str = "problems/double/problem.toml";

/// The search stops at 60, and the core bounds at a million.
pub fn with_wide_stage(search_keys: &str) -> Desk {
    let desk = twice_over();
    desk.edit(SPEC, "[0, 60]", "[0, 1000000]\nsearch.range = [0, 60]");
    desk.edit(SPEC, "[limits]", &format!("[search]\nwide = 40\n{search_keys}\n[limits]"));
    desk
}

pub fn past(limit: u32, act: &str) -> String {
    format!("fn twice_over(n: i32) -> i32 {{ if n > {limit} {{ {act} }} 2 * n }}")
}

#[test]
fn a_wrong_answer_or_a_crash_past_the_search_bounds_is_a_verdict_and_is_shrunk() {
    let desk = with_wide_stage("");
    for (act, verdict) in [("return 0", "wrong-answer"), ("panic!()", "runtime-error")] {
        let report = desk.judge("double", &past(999, act), verdict);
        assert_eq!(report["counterexample"]["input"], json!({"n": 1000}));
    }
    desk.edit(SPEC, "wide = 40", "").judge("double", &past(999, "return 0"), "accepted");
}

#[test]
fn a_limit_on_a_wide_input_is_no_verdict() {
    let desk = with_wide_stage("");
    for act in [
        "std::thread::sleep(std::time::Duration::from_secs(60))",
        "std::hint::black_box(vec![1u8; 1 << 28]);",
    ] {
        desk.judge("double", &past(60, act), "accepted");
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn an_input_is_called_the_smallest_only_if_shrinking_finished() {
    let desk = with_wide_stage("");
    desk.report("double", &past(5, "return 0")).says("Smallest input that fails").says("n = 6");
    let hangs_below = "if n == 50 { return 0 } if n != 3 { std::thread::sleep(std::time::Duration::from_secs(60)) }";
    let report = desk.judge("double", &past(1, hangs_below), "wrong-answer");
    assert_eq!(report["counterexample"]["smallest"], false);
    desk.kata(&["check", "double", "my.rs"]).omits("Smallest");
}

#[test]
fn verify_proposes_a_case_with_a_greater_answer_than_any_stored() {
    let desk = Desk::with_double();
    let report = desk.json(&["verify", "double", "--propose"], 0);
    let proposal = &report["proposals"][0];
    assert_eq!((&proposal["input"]["n"], &proposal["expected"]), (&json!(200), &json!(400)));
    desk.kata(&["add-case", "double", "n=200"]).exits(0);
    assert_eq!(desk.json(&["verify", "double", "--propose"], 0)["proposals"], json!([]));
}

#[test]
fn a_validator_that_lets_few_inputs_through_gets_a_warning() {
    let desk = with_wide_stage("");
    desk.edit(SPEC, "search.range = [0, 60]", "search.range = [0, 5000]");
    desk.write(
        "problems/double/validator.rs",
        "fn validate(n: i32) -> Result<(), String> {
            if [1, 3, 50].contains(&n) { Ok(()) } else { Err(\"too plain\".into()) }
        }",
    );
    desk.kata(&["verify", "double"]).exits(0).says("random inputs through").says("too plain");
}
