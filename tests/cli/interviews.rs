//! What the other commands do during and after a mock interview, and its debrief.

use serde_json::json;

use crate::practice::{history, now, standing};
use crate::support::{Desk, repository_file};
use crate::terminal::Terminal;
use crate::toolchains::is_installed;

const FILE: &str = "practice/mock/double.1.rs";
const HISTORY: &str = "practice/history.jsonl";
/// It is right on the sample, whose n is 1.
const WRONG: &str = "fn double(n: i32) -> i32 {\n    1 + n\n}";

fn with_sample() -> Desk {
    let desk = Desk::with_double();
    desk.edit(
        "problems/double/problem.toml",
        "name = \"one\"",
        "name = \"one\"\ntier = \"sample\"",
    );
    desk
}

#[test]
fn commands_act_on_the_interviews_file_during_it_and_after_it() {
    let desk = with_sample();
    desk.kata(&["start", "double"]).exits(0);
    desk.kata(&["start", "subsets"]).exits(0);
    let mut mock = Terminal::open(&desk, &["mock", "double"]);
    mock.shows("left");
    desk.write(FILE, WRONG).write("practice/double.rs", "saved later");
    desk.write("practice/subsets.rs", "broken").kata(&["check", "subsets"]).exits(1);

    let checked = desk.json(&["check"], 0);
    assert_eq!((&checked["file"], &checked["samples_only"]), (&json!(FILE), &json!(true)));
    assert_eq!(checked["cases"].as_array().unwrap().len(), 1);
    desk.kata(&["check", FILE]).exits(0).says("right so far").omits("accepted");
    assert_eq!(desk.json(&["run"], 0)["file"], FILE);
    for refused in [
        &["hint"][..],
        &["why"],
        &["trace"],
        &["solution", "--yes"],
        &["next", "--skip"],
        &["check", "--challenge"],
        &["check", "--input", "n=7"],
    ] {
        desk.kata(refused).exits(2).says("double").says("until its mock interview ends");
    }
    desk.kata(&[]).says("You are in a mock interview");
    let mut watch = Terminal::open(&desk, &["watch"]);
    assert_eq!(watch.shows("Only the samples").press("q").ends(), 0);
    assert_eq!(standing(&desk, "double")["attempts"], 0);

    desk.write(FILE, WRONG);
    assert_eq!(mock.press("s").ends(), 1);
    mock.shows("What went wrong practice/mock/double.1.rs:2 1 + n").shows("kata why --fix");
    assert_eq!(desk.json(&["why"], 1)["file"], FILE);
    assert_eq!(desk.json(&["run"], 1)["input"], json!({"n": 0}));
    assert_eq!(desk.json(&["hint"], 0)["problem"], "double");
    assert_eq!(desk.json(&["check"], 1)["samples_only"], false);
    assert_eq!(standing(&desk, "double")["attempts"], 1);
    desk.write(FILE, "fn double(n: i32) -> i32 { n + n }").kata(&["check"]).says("in 1 day.");

    desk.kata(&["start", "double"]).exits(0);
    assert_eq!(desk.json(&["check"], 1)["file"], "practice/double.rs");
}

#[test]
fn watch_keeps_the_technique_back_during_an_interview() {
    let desk = with_sample();
    desk.edit("problems/double/problem.toml", "title =", "technique = \"doubling\"\ntitle =");
    desk.kata(&["show", "double"]).says("doubling");
    desk.kata(&["start", "subsets"]).exits(0);
    desk.write("practice/subsets.rs", "broken").kata(&["check"]).exits(1);
    let mut mock = Terminal::open(&desk, &["mock", "double"]);
    mock.shows("left");
    let mut watch = Terminal::open(&desk, &["watch"]);
    watch.shows("Sample one");
    assert!(!watch.text().contains("doubling"));

    // The interview's problem stays the current one, so there is nothing to record.
    desk.kata(&["check", "subsets"]).exits(1);
    assert!(!desk.read(HISTORY).contains("recheck"));
}

#[test]
fn an_interview_that_an_earlier_release_recorded_has_its_file_and_ends_at_its_deadline() {
    let desk = with_sample();
    let line = |until: u64| json!({"format": 1, "time": now() - 60, "event": "mock-start", "problem": "double", "until": until});
    desk.write(FILE, WRONG).write(HISTORY, format!("{}\n", line(now() + 600)));
    desk.kata(&["check"]).exits(0).says("right so far");
    desk.kata(&["hint"]).exits(2).says("in 10 minutes");
    desk.write(HISTORY, format!("{}\n", line(now() - 1))).kata(&["check"]).exits(1).says(FILE);
}

#[test]
fn a_review_after_a_failed_interview_starts_from_a_stub() {
    let desk = Desk::new();
    let mock = json!({"format": 1, "time": now() - 60, "event": "mock-start", "problem": "subsets", "until": 0});
    desk.write(HISTORY, format!("{}{mock}\n", history("subsets", &[(9, "accepted")])));
    desk.write("practice/subsets.rs", "mine").kata(&["next"]).says("attempts/subsets.1.rs");
}

#[test]
fn an_interview_keeps_to_the_rules_of_a_handout() {
    if !is_installed("py") {
        return;
    }
    let desk = with_sample();
    let rules = "format = 1\nlanguages = [\"python\"]\nforbid = [\"operator\"]\n";
    desk.write("problems/double/rules.toml", rules);
    let mut refused = Terminal::open(&desk, &["mock", "double", "--lang", "rust"]);
    assert_eq!(refused.shows("to be solved in Python").ends(), 2);

    let mut mock = Terminal::open(&desk, &["mock", "double"]);
    mock.shows("practice/mock/double.1.py");
    let source = "import operator\ndef double(n):\n    return operator.mul(2, n)\n";
    desk.write("practice/mock/double.1.py", source);
    mock.shows("the assignment forbids");
    assert_eq!(desk.json(&["check"], 1)["verdict"], "broken-rule");
    assert_eq!(mock.press("s").ends(), 1);
    assert_eq!(standing(&desk, "double")["solved"], false);
}

#[test]
fn a_pass_is_shown_the_growth_of_its_calls_beside_its_claim() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    let reference = "def double(n):\n    return 0 if n == 0 else 2 + double(n - 1)\n";
    desk.write("solutions/double/reference.py", reference);
    // Each n from 0 to 200 takes one call of `double` and n / 4 + 1 of `idle`, which is 5,352 in all.
    let source = "def idle(k):\n    return k and idle(k - 1)\n\
        def double(n):\n    idle(n // 4)\n    return 0 if n == 0 else 2 + double(n - 1)\n";
    let mut mock = Terminal::open(&desk, &["mock", "double", "--lang", "python"]);
    mock.shows("left");
    desk.write("practice/mock/double.1.py", source);
    mock.press("s").shows("press Enter");
    assert!(!mock.text().contains("reference"), "{}", mock.text());
    assert_eq!(mock.press("O(n)\r").ends(), 0);
    mock.shows("input yours reference claim")
        .shows("n=200 5,352")
        .shows("With n as `n`, O(n) grows");
}

#[test]
#[ignore = "slow: it counts calls on many inputs"]
fn calls_that_double_with_each_item_outgrow_a_linear_claim() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    let mut mock = Terminal::open(&desk, &["mock", "subsets", "--lang", "python"]);
    mock.shows("left");
    desk.kata(&["show", "subsets"]).omits("choices");
    desk.write("practice/mock/subsets.1.py", repository_file("solutions/subsets/reference.py"));
    mock.press("s").shows("press Enter").make_tall().press("O(n)\r");
    mock.shows("len(nums)=10 1,024").shows("faster than you claimed");
    assert_eq!(mock.ends(), 0);
}
