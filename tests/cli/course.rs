//! The built-in problems.

use serde_json::{Value, json};

use crate::support::{Desk, repository_file};

#[test]
#[ignore = "slow: it goes through many problems"]
fn every_problem_is_sound_and_every_reference_is_accepted() {
    let desk = Desk::new();
    let listed = desk.json(&["list"], 0)["problems"].as_array().unwrap().len();
    // solutions.rs has a slower test of the other languages.
    let verified = desk.kata(&["verify", "--lang", "rust,python"]);
    verified.exits(0).omits("no generated inputs");
    assert_eq!(verified.stdout.lines().count(), listed);
    let checked = desk.json(&["check", "--reference", "--no-search"], 0);
    assert_eq!(checked["problems"].as_array().unwrap().len(), listed);
}

#[test]
fn there_are_50_problems_each_with_hints_a_group_notes_and_three_mistakes() {
    let desk = Desk::new();
    let listed = desk.json(&["list"], 0);
    assert_eq!(listed["problems"].as_array().unwrap().len(), 50);
    let progress = desk.json(&["progress"], 0);
    let has_challenge = |id: &str| {
        let mut problems = progress["problems"].as_array().unwrap().iter();
        problems.any(|problem| problem["id"] == id && problem["has_challenge"] == true)
    };
    for problem in listed["problems"].as_array().unwrap() {
        let id = problem["id"].as_str().unwrap();
        assert!(problem["difficulty"].is_string() && problem["technique"].is_string(), "{id}");
        let shown = desk.json(&["show", id], 0);
        assert_eq!(shown["hints"].as_array().unwrap().len(), 3, "{id}");
        assert!(!shown["hints"].to_string().contains("challenge"), "{id}");
        assert!(!shown["statement"].to_string().contains("fast enough"), "{id}");
        assert_eq!(shown["challenge_hints"][0].is_string(), has_challenge(id), "{id}");
        let solution = desk.json(&["solution", id, "--yes", "--lang", "python"], 0);
        assert_eq!(solution["language"], "python", "{id}");
        assert!(solution["notes"]["follow_ups"][0].is_string(), "{id}");
        assert!(
            repository_file(&format!("solutions/{id}/mistakes.toml"))
                .matches("[[mistakes]]")
                .count()
                >= 3,
            "{id}"
        );
    }
}

#[test]
fn the_list_is_grouped_in_course_order_and_can_be_filtered() {
    let desk = Desk::new();
    desk.kata(&["list"])
        .says("first steps letter-combinations easy 17 Letter Combinations of a Phone Number");
    let filtered = desk.json(&["list", "--technique", "First-Steps", "--difficulty", "easy"], 0);
    assert_eq!(
        filtered["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| &problem["id"])
            .collect::<Vec<_>>(),
        ["letter-combinations", "ant-maze"]
    );
    desk.kata(&["list", "--difficulty", "hard"]).says("sudoku").omits("uncompress");
    desk.kata(&["list", "--technique", "magic"]).exits(2).says("choices, constraints");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_problem_is_found_by_its_number_or_another_name() {
    let desk = Desk::new();
    for (name, id) in [
        ("78", "subsets"),
        ("#78", "subsets"),
        ("subsets-ii", "subsets-2"),
        ("Subsets II", "subsets-2"),
        ("n-queens-ii", "n-queens-count"),
        ("n-queens", "n-queens"),
        ("51", "n-queens-all"),
        ("N-Queens", "n-queens-all"),
        ("24-game", "twenty-four"),
        ("rat in a maze", "maze-all-paths"),
        ("Chessboard and Queens", "blocked-queens"),
    ] {
        assert_eq!(desk.json(&["show", name], 0)["id"], id);
    }
    assert_eq!(desk.json(&["start", "90"], 0)["file"], "practice/subsets_2.rs");
    assert_eq!(desk.json(&["verify", "77"], 0)["problems"][0]["id"], "combinations");
    desk.kata(&["show", "4000"]).exits(2).says("there is no problem named");
    desk.kata(&["show", "phone number"]).exits(2).says("of a Phone Number");
    desk.kata(&["list"]).says("subsets easy 78").says("NeetCode 150, backtracking 0 of 10 done");

    desk.write("practice/subsets_2.rs", repository_file("solutions/subsets-2/reference.rs"));
    desk.kata(&["check", "subsets-ii"]).exits(0);
    assert_eq!(desk.json(&["list"], 0)["lists"][0]["solved"], json!(["subsets-2"]));
}

#[test]
fn an_id_wins_over_an_alias_and_a_shared_alias_is_refused() {
    let desk = Desk::with_double();
    let aliases = "aliases = [\"subsets\", \"subsets-ii\"]\nfunction";
    desk.edit("problems/double/problem.toml", "function", aliases);
    assert_eq!(desk.json(&["show", "subsets"], 0)["id"], "subsets");
    desk.kata(&["show", "subsets-ii"])
        .exits(2)
        .says("double")
        .says("subsets-2")
        .says("give the id");
}

#[test]
fn stubs_spell_the_function_as_leetcode_does() {
    let desk = Desk::new();
    for (problem, name) in [("1863", "subsetXORSum"), ("679", "judgePoint24"), ("113", "pathSum")] {
        desk.kata(&["show", problem, "--lang", "java"]).says(name);
    }
}

fn solve(desk: &Desk, arguments: &[&str]) -> Value {
    desk.json(&[&["solve"], arguments].concat(), 0)["answer"].take()
}

#[test]
fn counts_match_the_published_figures() {
    let desk = Desk::new();
    let queens = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200];
    let catalan = [1, 2, 5, 14, 42, 132, 429, 1430];
    for (n, count) in (1..).zip(queens) {
        assert_eq!(solve(&desk, &["n-queens-count", &format!("n={n}")]), count);
    }
    for (problem, counts) in [
        ("n-queens-all", &queens[..9]),
        ("generate-parentheses", &catalan),
        ("unique-bsts-2", &catalan),
    ] {
        for (n, count) in (1..).zip(counts) {
            assert_eq!(
                solve(&desk, &[problem, &format!("n={n}")]).as_array().unwrap().len(),
                *count,
                "{problem} {n}"
            );
        }
    }
}

#[test]
fn the_inputs_behind_reported_bugs_get_their_right_answers() {
    let desk = Desk::new();
    assert_eq!(solve(&desk, &["word-search", "board=BDTA/ATCS/ADEE/ADEE", "word=TDBATC"]), true);
    assert_eq!(solve(&desk, &["subsets-2", "nums=1,2,1"]).as_array().unwrap().len(), 6);
    assert_eq!(solve(&desk, &["k-equal-subsets", "nums=1,1,2,2,2", "k=3"]), false);
    assert_eq!(solve(&desk, &["matchsticks", "matchsticks=6,6,6,6,4,2,2"]), false);
    assert_eq!(solve(&desk, &["restore-ip", "s=101023"]).as_array().unwrap().len(), 5);
    assert_eq!(solve(&desk, &["knights-tour", "n=1", "row=0", "col=0"]), json!([[1]]));
    assert_eq!(solve(&desk, &["letter-combinations", "digits="]), json!([]));
}

#[test]
fn a_sudoku_is_read_from_one_line_and_a_bad_one_names_its_cause() {
    let desk = Desk::new();
    // Each row is the one above, shifted.
    let digit = |cell: usize| char::from(b'1' + ((cell / 9 * 3 + cell / 27 + cell % 9) % 9) as u8);
    let solved: String = (0..81).map(digit).collect();
    let solve = |board: String| desk.kata(&["solve", "sudoku", &format!("board={board}")]);
    solve(format!("0.0{}", &solved[3..])).exits(0).says("1 1 2 3 │ 4 5 6 │ 7 8 9").says("┼");
    solve(format!("2{}", &solved[1..])).exits(2).says("row 1, column 1").says("row 1, column 2");
    solve(format!("12345678.........9{}", ".".repeat(63))).exits(2).says("no solution");
    solve(".".repeat(81)).exits(2).says("solution").omits("no solution");
}

#[test]
fn repeated_boards_are_drawn_and_not_put_down_to_their_order() {
    let source = repository_file("solutions/n-queens-all/wrong/flips_the_wrong_way.rs");
    Desk::new()
        .report("n-queens-all", &source)
        .exits(1)
        .says("and 2 more are missing")
        .says("· Q · ·")
        .omits("order");
}

#[test]
fn a_wrong_sudoku_is_set_beside_the_only_right_one() {
    let run = Desk::new().report("sudoku", "fn solve_sudoku(_: &mut Vec<Vec<char>>) {}");
    run.exits(1).says("your answer expected").omits("example");
    assert!(run.suggested("Run it again:").concat().len() < 130, "{}", run.stdout);
}
