//! Lessons, solutions with their notes, and mastering a problem.

use serde_json::Value;

use crate::support::Desk;

#[test]
fn every_technique_has_a_lesson_that_its_first_problem_points_to() {
    let desk = Desk::new();
    let listed = desk.json(&["list"], 0);
    let problems = listed["problems"].as_array().unwrap();
    for group in problems.chunk_by(|one, next| one["technique"] == next["technique"]) {
        let start = |problem: &Value| desk.kata(&["start", problem["id"].as_str().unwrap()]);
        let command = start(&group[0]).suggested("Read its lesson:");
        desk.kata(&["learn", &command[1]]).exits(0).says("Classic mistakes");
        start(&group[1]).omits("kata learn");
    }
}

#[test]
fn a_lesson_is_in_python_until_the_learner_has_a_language() {
    let desk = Desk::new();
    desk.kata(&["learn", "choices"]).exits(0).says("def podiums").omits("{{");
    desk.kata(&["start", "--lang", "java"]);
    desk.kata(&["learn", "choices"]).says("class Solution");
    desk.kata(&["learn", "first", "steps"]).exits(0);
    desk.kata(&["learn", "magic"]).exits(2).says("first-steps");
}

#[test]
fn faulty_notes_are_reported_and_hold_nothing_up() {
    let desk = Desk::with_double();
    desk.write("solutions/double/notes.toml", "format = 1\nidea = 3");
    desk.kata(&["solution", "double", "--yes"]).exits(0).says("notes.toml").says("fn double");
    desk.kata(&["verify", "double"]).exits(0).says("notes.toml");
}

fn with_challenge() -> Desk {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "[0, 200]", "[0, 200]\ncore = { range = [0, 60] }");
    let case = "format = 1\n[[cases]]\ntier = \"challenge\"\ninput.n = 200\nexpect = 400";
    desk.write("problems/double/cases/hard.toml", case).kata(&["start", "double"]).exits(0);
    desk
}

/// Whether it is solved, whether it is mastered, and the attempts.
fn standing(desk: &Desk) -> (bool, bool, u64) {
    let progress = desk.json(&["progress"], 0);
    let problems = progress["problems"].as_array().unwrap();
    let double = problems.iter().find(|problem| problem["id"] == "double").unwrap();
    (double["solved"] == true, double["mastered"] == true, double["attempts"].as_u64().unwrap())
}

#[test]
fn only_the_challenge_masters_a_problem_and_an_unchanged_file_is_no_new_attempt() {
    let desk = with_challenge();
    desk.write("practice/double.rs", "fn double(n: i32) -> i32 { 2 * n.min(60) }");
    assert!(desk.kata(&["check"]).suggested("harder cases too:").contains(&"--challenge".into()));
    desk.kata(&["check", "--challenge"]).exits(1);
    desk.kata(&["check"]).exits(0);
    assert_eq!(standing(&desk), (true, false, 1));

    desk.write("practice/double.rs", "fn double(n: i32) -> i32 { 2 * n }");
    desk.kata(&["check"]).exits(0);
    desk.kata(&["check", "--challenge"]).exits(0).says("Mastered.");
    assert_eq!(standing(&desk), (true, true, 2));
    desk.kata(&["check"]).omits("--challenge");
    desk.kata(&["progress"]).says("1 of 51 solved, 1 mastered").says("★ double");
}

#[test]
fn a_file_that_fails_only_the_challenge_is_solved_by_the_next_check() {
    let desk = with_challenge();
    desk.write("practice/double.rs", "fn double(n: i32) -> i32 { 2 * n.min(60) }");
    desk.kata(&["check", "--challenge"]).exits(1);
    desk.kata(&["check"]).exits(0);
    assert_eq!(standing(&desk), (true, false, 1));
}

#[test]
fn a_problem_without_a_challenge_invites_none() {
    let desk = Desk::with_double();
    desk.write("practice/double.rs", "fn double(n: i32) -> i32 { 2 * n }");
    desk.kata(&["check", "double"]).exits(0).omits("--challenge");
    desk.kata(&["check", "double", "--challenge"]).exits(0);
    assert_eq!(standing(&desk), (true, false, 1));
}
