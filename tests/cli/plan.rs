//! Study lists, skips, and the question about the language.

use serde_json::{Value, json};

use crate::practice::{history, standing};
use crate::support::{Desk, repository_file};
use crate::terminal::Terminal;

const HISTORY: &str = "practice/history.jsonl";
const NEETCODE: &str = "NeetCode 150, backtracking";

fn next(desk: &Desk, options: &[&str]) -> Value {
    desk.json(&[&["next"], options].concat(), 0)["problem"].take()
}

fn solve(desk: &Desk, id: &str) {
    desk.write(HISTORY, desk.read(HISTORY) + &history(id, &[(0, "accepted")]));
}

#[test]
fn a_list_is_remembered_and_kept_to_until_it_is_done() {
    let desk = Desk::new();
    desk.write(HISTORY, history("sudoku", &[(9, "accepted")]));
    desk.kata(&["next", "--list", "neetcode"]).says(&format!("{NEETCODE}: 0 of 10 solved"));
    assert_eq!(desk.json(&["progress"], 0)["list"], NEETCODE);
    let listed = desk.json(&["list", "--list", "NeetCode-150"], 0);
    assert_eq!(listed["lists"][0]["chosen"], true);
    let problems = listed["problems"].as_array().unwrap();
    assert_eq!(problems.len(), 10);
    for problem in problems {
        assert_eq!(desk.json(&["start"], 0)["problem"], problem["id"]);
        assert_eq!(next(&desk, &[]), problem["id"]);
        solve(&desk, problem["id"].as_str().unwrap());
    }
    assert_eq!(next(&desk, &[]), Value::Null);
    desk.kata(&["next"]).exits(0).says("kata next --list all");
    desk.kata(&[]).says("your list is done");
    assert_eq!(next(&desk, &["--list", "all"]), "sudoku");
    assert_eq!(desk.json(&["progress"], 0)["list"], Value::Null);
}

#[test]
fn an_unknown_list_changes_nothing_and_a_lost_one_is_reported() {
    let desk = Desk::with_double();
    desk.kata(&["next", "--list", "blind 75"]).exits(2).says(NEETCODE);
    assert!(!desk.path("practice").exists());

    desk.edit("problems/double/problem.toml", "function", "lists = [\"Week 1\"]\nfunction");
    assert_eq!(next(&desk, &["--list", "week"]), "double");
    desk.edit("problems/double/problem.toml", "Week 1", "Week 2");
    desk.kata(&["next"]).exits(0).says("your list, Week 1,").says("letter-combinations");
}

#[test]
fn a_skipped_problem_comes_back_only_after_the_rest_and_in_turn() {
    let desk = Desk::new();
    assert_eq!(next(&desk, &["--list", "neetcode"]), "letter-combinations");
    assert_eq!(next(&desk, &["--skip"]), "subsets");
    assert_eq!(next(&desk, &["--skip"]), "permutations");
    assert_eq!(standing(&desk, "subsets")["skipped"], true);
    for _ in 0..8 {
        let id = next(&desk, &[]);
        assert!(id != "letter-combinations" && id != "subsets", "{id}");
        assert_eq!(desk.json(&["start"], 0)["problem"], id);
        solve(&desk, id.as_str().unwrap());
    }
    desk.kata(&["next"]).says("letter-combinations skipped earlier").says("as you left it");
    assert_eq!(next(&desk, &["--skip"]), "subsets");
    assert_eq!(next(&desk, &[]), "subsets");
    solve(&desk, "subsets");
    assert_eq!(standing(&desk, "subsets")["skipped"], false);
    assert_eq!(next(&desk, &[]), "letter-combinations");
    desk.kata(&["next", "--skip"]).exits(0).says("Every other problem on NeetCode");
}

#[test]
fn a_history_from_before_lists_and_skips_reads_the_same_after_them() {
    let (desk, stored) = (Desk::new(), repository_file("tests/fixtures/history-1.jsonl"));
    let solved = || ["subsets", "sudoku"].map(|id| standing(&desk, id));
    desk.write(HISTORY, &stored);
    let before = solved();
    desk.kata(&["start", "n-queens"]).exits(0);
    desk.kata(&["hint", "--challenge"]).exits(0);
    desk.kata(&["next", "--skip", "--list", "neetcode"]).exits(0);
    assert_eq!(solved()[1], before[1]);
    assert_eq!(solved()[0]["attempts"], before[0]["attempts"]);
    assert_eq!(desk.kata(&["progress"]).stderr, "");

    // The first release needs these four fields, and passes over any other field or event.
    let added = desk.read(HISTORY).strip_prefix(&stored).unwrap().to_owned();
    let mut events = Vec::new();
    for line in added.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert!(line["format"] == 1 && line["time"].is_u64() && line["problem"].is_string());
        events.push(line["event"].clone());
    }
    assert_eq!(json!(events), json!(["start", "challenge-hint", "list", "skip", "start"]));
}

#[test]
fn the_first_start_at_a_terminal_asks_for_the_language_and_no_later_one_does() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &["start"]);
    terminal.shows("Which language").press("cobol\r").shows("not one of them").press("java\r");
    assert_eq!(terminal.shows("practice/letter_combinations.java").ends(), 0);
    assert_eq!(Terminal::open(&desk, &["start", "subsets"]).shows("subsets.java").ends(), 0);

    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &["next", "--list", "neetcode"]);
    assert_eq!(terminal.shows("3 C++").press("3\r").shows("letter_combinations.cpp").ends(), 0);

    let desk = Desk::new();
    assert_eq!(Terminal::open(&desk, &["start"]).shows("a name").press("\x04").ends(), 2);
    assert!(!desk.path("practice").exists());
}

#[test]
fn going_back_to_an_old_file_does_not_change_the_chosen_language() {
    let desk = Desk::new();
    let start = |words: &[&str]| desk.json(words, 0)["file"].clone();
    start(&["start", "subsets", "--lang", "python"]);
    start(&["start", "sudoku", "--lang", "java"]);
    assert_eq!(start(&["start", "subsets"]), "practice/subsets.py");
    assert_eq!(start(&["reset", "subsets"]), "practice/subsets.py");
    assert_eq!(start(&["start", "permutations"]), "practice/permutations.java");
    start(&["start", "subsets", "--lang", "python"]);
    assert_eq!(start(&["start", "combinations"]), "practice/combinations.py");
}

#[test]
fn skipping_a_problem_that_is_not_on_the_list_goes_back_to_the_lists_first() {
    let desk = Desk::new();
    let first = next(&desk, &["--list", "neetcode"]);
    desk.kata(&["start", "n-queens"]).exits(0);
    assert_eq!(next(&desk, &["--skip"]), first);
}
