//! `start`, `hint`, `solution`, `reset`, `next`, `progress` and the history file.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::support::{Desk, Run, reference_with, repository_file};
use crate::toolchains::is_installed;

const HISTORY: &str = "practice/history.jsonl";
const FIRST: &str = "practice/letter_combinations.rs";
const DAY: u64 = 86_400;

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs()
}

pub fn standing(desk: &Desk, id: &str) -> Value {
    let progress = desk.json(&["progress"], 0);
    progress["problems"]
        .as_array()
        .unwrap()
        .iter()
        .find(|problem| problem["id"] == id)
        .unwrap()
        .clone()
}

/// Each step is a day, counted back from today, and an event or a verdict.
pub fn history(problem: &str, steps: &[(u64, &str)]) -> String {
    let line = |&(days_ago, what): &(u64, &str)| {
        let (event, verdict) = if ["start", "hint", "solution"].contains(&what) {
            (what, None)
        } else {
            ("check", Some(what))
        };
        json!({"format": 1, "time": now() - days_ago * DAY, "event": event, "problem": problem, "verdict": verdict}).to_string() + "\n"
    };
    steps.iter().map(line).collect()
}

#[test]
fn json_holds_what_an_editor_needs_to_show_the_course() {
    let desk = Desk::new();
    let listed = desk.json(&["list"], 0);
    assert!(listed["languages"].as_array().unwrap().contains(&json!({"id": "cpp", "name": "C++"})));
    assert_eq!(listed["problems"][0]["lesson"], "first-steps");
    assert_eq!(desk.json(&["progress"], 0)["language"], Value::Null);

    desk.kata(&["start", "ant-maze", "--lang", "python"]).exits(0);
    assert_eq!(desk.json(&["progress"], 0)["language"], "python");
    assert_eq!(standing(&desk, "ant-maze")["files"], json!(["practice/ant_maze.py"]));
    assert_eq!(standing(&desk, "ant-maze")["in_progress"], true);
    assert_eq!(standing(&desk, "subsets")["files"], json!([]));

    let (shown, text) = (desk.json(&["show", "ant-maze"], 0), desk.kata(&["show", "ant-maze"]));
    for part in [&shown["samples"][0]["drawing"], &shown["legend"]] {
        let part = part.as_str().unwrap();
        assert!(part.contains("maze") && text.stdout.contains(part), "{part}");
    }
}

#[test]
fn from_nothing_to_the_second_problem() {
    let desk = Desk::new();
    desk.kata(&[]).exits(0).says("0 of 50 solved").says("kata start");
    desk.kata(&["check"]).exits(2).says("kata start");
    assert!(!desk.path("practice").exists());

    desk.kata(&["start"]).exits(0).says(FIRST);
    let stub = desk.read(FIRST);
    assert!(
        stub.starts_with("// Letter Combinations of a Phone Number")
            && stub.contains("7 pqrs")
            && stub.contains("todo!()"),
        "{stub}"
    );
    desk.kata(&[]).says("You are working on Letter Combinations of a Phone Number");
    desk.kata(&["check"]).exits(1).says("not yet implemented");

    desk.write(FIRST, "fn letter_combinations(digits: String) -> Vec<String> { vec![digits] }");
    desk.kata(&["check", "17"]).exits(1);
    Run::of(desk.command(&["check", "17"]).current_dir(desk.path("practice")))
        .exits(1)
        .says("letter-combinations letter_combinations.rs");
    desk.write(FIRST, repository_file("solutions/letter-combinations/reference.rs"));
    desk.kata(&["check", "--no-search"]).exits(0).omits("Solved");
    desk.kata(&["check", "--input", "digits=2"]).exits(0).omits("Solved");
    desk.kata(&["check", FIRST]).exits(0).says("Solved. It is due for review in 3 days.");
    assert_eq!(standing(&desk, "letter-combinations")["attempts"], 2);
    desk.kata(&["progress"])
        .says("1 of 50 solved")
        .says("first steps 1/2")
        .says("✓ letter-combinations Letter Comb")
        .says("2 attempts 0 hints due in 3 days");
    desk.kata(&[]).says("kata next continue with Rat in a Maze");
    assert_eq!(desk.json(&["next"], 0)["file"], "practice/ant_maze.rs");
}

#[test]
fn the_language_is_remembered_and_no_file_is_overwritten() {
    let desk = Desk::new();
    desk.kata(&["start", "subsets", "--lang", "Python"]).exits(0);
    desk.write("practice/subsets.py", "mine")
        .kata(&["start", "subsets"])
        .exits(0)
        .says("as you left it");
    assert_eq!(desk.read("practice/subsets.py"), "mine");
    assert_eq!(desk.json(&["start", "sudoku"], 0)["file"], "practice/sudoku.py");
    desk.kata(&["show", "permutations"]).says("def permute");
    desk.kata(&["start", "--lang", "cobol"])
        .exits(2)
        .says("rust, python, cpp, java, javascript, typescript, go or c");
}

#[test]
fn one_broken_rust_file_blocks_no_other() {
    let desk = Desk::new();
    desk.kata(&["start", "subsets"]).exits(0);
    desk.write("practice/Cargo.toml", desk.read("practice/Cargo.toml") + "# my note\n")
        .write("practice/subsets.rs", "broken");
    desk.kata(&["start", "n-queens"]).exits(0);
    desk.kata(&["start", "n-queens"]).exits(0);
    assert!(desk.read("practice/Cargo.toml").contains("# my note"));
    let cargo_check = |name| {
        Run::of(
            Command::new(env!("CARGO"))
                .args(["check", "--offline", "--example", name])
                .current_dir(desk.path("practice")),
        )
    };
    cargo_check("n_queens").exits(0);
    cargo_check("subsets").exits(101);
}

#[test]
fn a_file_outside_practice_tells_its_problem_and_leaves_no_trace() {
    let desk = Desk::new();
    desk.write("whatever.rs", repository_file("solutions/subsets-2/reference.rs"));
    assert_eq!(desk.json(&["check", "whatever.rs"], 0)["problem"], "subsets-2");
    assert_eq!(
        desk.write("Min-Turns.rs", "").json(&["check", "Min-Turns.rs"], 1)["problem"],
        "min-turns"
    );
    desk.write("two.rs", "fn permute() {} fn combine() {}")
        .kata(&["check", "two.rs"])
        .exits(2)
        .says("combinations or permutations");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);
    desk.kata(&["start", "sudoku"]).exits(0);
    let before = desk.read(HISTORY);
    desk.kata(&["check", "whatever.rs"]).exits(0);
    assert_eq!(desk.read(HISTORY), before);
}

#[test]
fn the_local_pack_is_found_from_inside_practice() {
    let desk = Desk::with_double();
    desk.kata(&["start", "double"]).exits(0);
    desk.write("practice/double.rs", "fn double(n: i32) -> i32 { 2 * n }");
    Run::of(desk.command(&["check"]).current_dir(desk.path("practice"))).exits(0).says("Solved");
}

#[test]
fn hints_come_one_at_a_time_and_shorten_the_interval() {
    let desk = Desk::new();
    desk.kata(&["start", "n-queens"]).exits(0);
    for open in [1, 2, 3, 3] {
        let hint = desk.json(&["hint"], 0);
        assert_eq!(
            (hint["hints"].as_array().unwrap().len(), &hint["lesson"]),
            (open, &Value::Null)
        );
    }
    assert_eq!(standing(&desk, "n-queens")["hints"], 3);
    desk.write("practice/n_queens.rs", repository_file("solutions/n-queens/reference.rs"));
    desk.kata(&["check"]).exits(0).says("due for review in 1 day.");
}

#[test]
#[ignore = "slow: it goes through many problems"]
fn a_hint_names_a_classic_mistake_and_nothing_else() {
    let desk = Desk::new();
    let lesson = |problem: &str, file: &str, source: &str| {
        desk.write(file, source).json(&["hint", problem, file], 0)["lesson"].take()
    };
    let never_unmarks = reference_with("ant-maze", "path[row][col] = 0;", "");
    assert_eq!(
        lesson("ant-maze", "a.rs", &never_unmarks),
        "never unmarks a cell, so dead ends stay in the path"
    );
    let after = |body: &str| {
        let right = repository_file("tests/fixtures/python/min_turns.py");
        format!(
            "def min_turns(maze):\n    {body}\n{}class Solution:\n    minTurns = staticmethod(min_turns)\n",
            right.replace("Solution", "Right")
        )
    };
    if is_installed("py") {
        let opens_start = after("return Right().minTurns([[0, *maze[0][1:]], *maze[1:]])");
        assert_eq!(
            lesson("min-turns", "b.py", &opens_start),
            "checks each cell that it steps into, but never the start"
        );
        let one_line_too_many = after("maze[0][0] = 0\n    return Right().minTurns(maze)");
        assert_eq!(
            lesson("min-turns", "b.py", &one_line_too_many),
            "checks each cell that it steps into, but never the start"
        );
        // `+= 0` would pass the tests too, but the operator is not what is wrong.
        desk.kata(&["why", "min-turns", "b.py"]).says("`maze[0][0] = 0` does not belong here.");
    }
    let known = repository_file("solutions/min-turns/mistakes.toml");
    for other in [
        "fn min_turns(_: Vec<Vec<i32>>) -> i32 { i32::MAX }".to_owned(),
        reference_with("min-turns", "unwrap_or(-1)", "unwrap_or(0)"),
        reference_with(
            "min-turns",
            "unwrap_or(-1)",
            "unwrap_or(if rows == 1 { i32::MAX } else { -1 })",
        ),
    ] {
        // It may say what `why` found, if that was found in time.
        let said = lesson("min-turns", "c.rs", &other);
        assert!(said.as_str().is_none_or(|said| !known.contains(said)), "{said}");
    }
    for other in [repository_file("solutions/min-turns/reference.rs"), "broken".to_owned()] {
        assert_eq!(lesson("min-turns", "c.rs", &other), Value::Null, "{other}");
    }
}

#[test]
fn the_solution_is_shown_only_after_asking() {
    let desk = Desk::new();
    desk.kata(&["start", "n-queens"]).exits(0);
    let answering = |reply: &str| {
        let mut kata = desk
            .command(&["solution"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        kata.stdin.take().unwrap().write_all(reply.as_bytes()).unwrap();
        Run::from(kata.wait_with_output().unwrap())
    };
    answering("\n").exits(0).says("Show the solution anyway?").omits("fn place_queens");
    answering("").exits(2).says("--yes").omits("fn place_queens");
    assert!(!desk.read(HISTORY).contains("solution"));
    answering("Y\n").exits(0).says("fn place_queens");
    desk.kata(&["solution", "--yes", "--challenge"]).says("fn staircases");
    desk.write("practice/n_queens.rs", repository_file("solutions/n-queens/reference.rs"))
        .kata(&["check"])
        .says("in 1 day.");
    answering("").exits(0).omits("anyway").says("fn place_queens");
}

#[test]
fn reset_keeps_every_attempt() {
    let desk = Desk::new();
    desk.kata(&["reset", "subsets"]).exits(2).says("nothing to reset");
    desk.kata(&["start", "subsets"]).exits(0);
    for number in 1..=2 {
        let run = desk.write("practice/subsets.rs", [number, 0xff]).kata(&["reset"]);
        run.exits(0).says(&format!("kept as practice/attempts/subsets.{number}.rs"));
    }
    assert_eq!(std::fs::read(desk.path("practice/attempts/subsets.1.rs")).unwrap(), [1, 0xff]);
    assert!(desk.read("practice/subsets.rs").contains("todo!()"));
}

#[test]
fn the_ladder_climbs_on_clean_reviews_and_falls_with_help() {
    let solved = |day| [(day, "start"), (day, "accepted")];
    let twice = [solved(20), solved(10)].concat();
    let wrong = (0, "wrong-answer");
    for (earlier, today, days) in [
        (&[][..], &[][..], 3),
        (&[], &[wrong, wrong, (0, "compile-error")], 3),
        (&[], &[wrong, wrong, wrong], 1),
        (&solved(1), &[], 3),
        (&solved(4), &[], 7),
        (&twice, &[], 14),
        (&twice, &[(0, "hint")], 3),
        (&twice, &[(0, "solution"), (0, "start")], 1),
    ] {
        let desk = Desk::new();
        desk.write(
            HISTORY,
            history("subsets", &[earlier, &[(0, "start")], today, &[(0, "accepted")]].concat()),
        );
        assert_eq!(
            (standing(&desk, "subsets")["due"].as_u64().unwrap() - now()).div_ceil(DAY),
            days,
            "{earlier:?} {today:?}"
        );
    }
}

#[test]
fn next_prefers_the_review_that_is_most_overdue() {
    let desk = Desk::new();
    desk.write(
        HISTORY,
        history("subsets", &[(5, "accepted")]) + &history("sudoku", &[(9, "accepted")]),
    );
    desk.kata(&["progress"]).says("2 due for review");
    desk.write("practice/sudoku.rs", "mine")
        .kata(&["next"])
        .exits(0)
        .says("sudoku due for review")
        .says("attempts/sudoku.1.rs");
    assert_eq!(desk.read("practice/attempts/sudoku.1.rs"), "mine");
    desk.write("practice/sudoku.rs", "second try").kata(&["next"]).says("as you left it");
}

/// Format 1, as it was first released. Every later release has to read this.
#[test]
fn a_stored_history_reads_whole() {
    let desk = Desk::new();
    let stored = repository_file("tests/fixtures/history-1.jsonl");
    for text in [stored.clone(), format!("\u{feff}{}", stored.replace('\n', "\r\n"))] {
        assert_eq!(desk.write(HISTORY, text).kata(&["progress"]).stderr, "");
        let expected = json!({"id": "subsets", "technique": "choices", "solved": true, "attempts": 2, "hints": 1, "whys": 0, "due": 1_790_000_400 + DAY, "mastered": false, "has_challenge": false, "in_progress": false, "skipped": false, "files": []});
        assert_eq!(standing(&desk, "subsets"), expected);
        assert_eq!(standing(&desk, "sudoku")["due"], 1_790_001_700 + 3 * DAY);
    }
}

#[test]
fn damaged_lines_are_reported_and_kept() {
    let desk = Desk::new();
    let good = history("subsets", &[(0, "accepted")]);
    let text = [
        b"\xff\x00<<<<<<<\n",
        good.as_bytes(),
        b"{\"format\":2,\"new\":[]}\n",
        &good.as_bytes()[..30],
    ]
    .concat();
    desk.write(HISTORY, &text).kata(&["start", "sudoku"]).exits(0);
    let run = desk.kata(&["progress"]);
    run.exits(0)
        .says("1 of 50 solved")
        .says("• sudoku")
        .says("line 1 is damaged (and 1 more line)")
        .says("line 3 is from a newer kata");
    assert!(std::fs::read(desk.path(HISTORY)).unwrap().starts_with(&text));
}

#[test]
fn runs_at_once_lose_nothing() {
    let desk = Desk::new();
    let ids = ["subsets", "sudoku", "n-queens", "ant-maze", "permutations", "word-search"];
    let runs = ids.map(|id| desk.command(&["start", id]).stdout(Stdio::null()).spawn().unwrap());
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    assert_eq!(
        desk.read(HISTORY)
            .lines()
            .filter(|line| serde_json::from_str::<Value>(line).is_ok())
            .count(),
        6
    );
    assert_eq!(
        desk.read("practice/Cargo.toml").parse::<toml::Table>().unwrap()["example"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
}

#[test]
fn completions_offer_problem_ids_and_every_command_has_an_example() {
    let desk = Desk::new();
    desk.write("problems/$(oops)/problem.toml", "");
    for shell in ["bash", "zsh", "fish"] {
        desk.kata(&["completions", shell]).exits(0).says("min-turns").omits("oops");
    }
    let script = desk.kata(&["completions", "bash"]).stdout
        + "COMP_WORDS=(kata start word-s); COMP_CWORD=2; _kata kata word-s start; echo ${COMPREPLY[@]}";
    assert_eq!(
        Run::of(Command::new("bash").arg(desk.write("try.sh", script).path("try.sh"))).stdout,
        "word-search word-search-2 word-search-ii\n"
    );
}

#[test]
fn checking_an_unchanged_file_makes_its_problem_current_and_is_no_attempt() {
    let desk = Desk::new();
    desk.kata(&["start", "subsets", "--lang", "rust"]).exits(0);
    desk.write("practice/subsets.rs", "pub fn subsets(_: Vec<i32>) -> Vec<Vec<i32>> { vec![] }");
    desk.kata(&["check"]).exits(1);
    desk.kata(&["start", "permutations"]).exits(0);
    let before = standing(&desk, "subsets");
    for id in ["subsets", "permutations"] {
        desk.kata(&["check", id]).exits(1);
        assert_eq!(desk.json(&["check"], 1)["problem"], id);
    }
    assert_eq!(standing(&desk, "subsets"), before);
    assert_eq!(desk.read(HISTORY).matches("recheck").count(), 2);
}
