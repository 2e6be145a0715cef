//! `kata add-case --from`, and inputs that are typed as lines or under a title.

use serde_json::{Value, json};

use crate::support::Desk;

fn added(desk: &Desk, problem: &str) -> Value {
    json!(
        desk.read(&format!("problems/{problem}/cases/added.toml")).parse::<toml::Table>().unwrap()
            ["cases"]
    )
}

#[test]
fn every_form_gives_the_same_cases_and_repeats_are_skipped() {
    let files = [
        (
            "page.txt",
            "Example 1:\nInput: candidates = [3,11], target = 14\nOutput: [[11,3]]\nExplanation: so.\n\nExample 2:\n**Input:** candidates = [\n13], target = 2\n\nInput: candidates = [13], target = 2",
        ),
        ("lines.txt", "\u{feff}[3,11]\r\n14\r\n[13]\r\n2\r\n\r\n[13]\r\n2\r\n"),
        (
            "named.txt",
            "candidates = [3,11], target = 14\ncandidates=[13], target=2\ntarget = 2, candidates = [13]",
        ),
        (
            "a.json",
            r#"[{"candidates": [3,11], "target": 14, "expected": [[3,11]]}, {"input": {"candidates": [13], "target": 2}}, {"input": [[13], 2], "output": []}]"#,
        ),
        ("b.json", "[[[3,11],14], [[13],2], [[13],2]]"),
        (
            "a.jsonl",
            "{\"candidates\": [3,11], \"target\": 14}\n{\"candidates\": [13], \"target\": 2}\n{\"candidates\": \"13\", \"target\": 2}\n",
        ),
        ("a.csv", "candidates,target,expected\n\"[3,11]\",14,\"[[3,11]]\"\n[13],2,\n,,\n13,2,[]\n"),
        ("b.csv", "sep=;\nMy cases;;\n\nTarget;Candidates;\n14;3,11;\n2.0;13;\n2;[13];\n"),
    ];
    for (name, text) in files {
        let desk = Desk::new();
        let report =
            desk.write(name, text).json(&["add-case", "combination-sum", "--from", name], 0);
        assert_eq!(report["skipped"][0]["same_as"], "added-2", "{name}");
        let cases = added(&desk, "combination-sum");
        let inputs: Vec<&Value> =
            cases.as_array().unwrap().iter().map(|case| &case["input"]).collect();
        assert_eq!(
            inputs,
            [
                &json!({"candidates": [3, 11], "target": 14}),
                &json!({"candidates": [13], "target": 2})
            ],
            "{name}"
        );
        assert_eq!(cases[1]["expect"], json!([]));
    }
}

#[test]
fn one_bad_row_is_named_and_nothing_is_added() {
    let files = [
        (
            "a.csv",
            "candidates,target\n[3],6\n\n[4],x\n",
            "a.csv:4: `target`: expected a whole number",
        ),
        (
            "a.csv",
            "candidates,target\n[3],6\n[4,5],9\n",
            "a.csv:3: a list here is split across cells",
        ),
        ("a.csv", "candidates,target\n3,6\n4,5,9\n", "a.csv:3: cell 3 is under no heading"),
        ("a.csv", "candidates,target,expectd\n[3],6,[]\n", "`expectd` is not a parameter"),
        (
            "a.csv",
            "candidates,target,answer\n[3],6,\n[4],8,[]\n",
            "a.csv:3: this is not a right answer",
        ),
        ("a.csv", "[3],6\n", "has no header row"),
        ("a.txt", "[3]\n6\n[4,4]\n8\n", "a.txt:3: this is not a legal input"),
        ("a.txt", "[3]\n6\n[4]\n", "a.txt:3: `target` is missing"),
        (
            "a.jsonl",
            "{\"candidates\": [3], \"target\": 6}\n{\"candidates\": [3]}\n",
            "a.jsonl:2: `target` is missing",
        ),
        ("a.json", "[{\"candidates\": [3], \"target\": 6},", "a.json is not valid JSON"),
        ("a.txt", "\n", "holds no cases"),
    ];
    for (name, text, message) in files {
        let desk = Desk::new();
        desk.write(name, text)
            .kata(&["add-case", "combination-sum", "--from", name])
            .exits(2)
            .says(message);
        assert!(!desk.path("problems").exists(), "{text}");
    }
}

#[test]
fn grids_are_told_apart_by_titles_blank_lines_or_their_size() {
    let desk = Desk::new();
    desk.write("mazes.txt", "My mazes\n\nLong way round:\n0 1 0 0 0\n0 0 0 1 0\nMaze two\n00011\n11000\n\n..##..\n#.....\n");
    desk.kata(&["add-case", "min-turns", "--from", "mazes.txt"]).exits(0).says("Added 3 cases");
    let cases = added(&desk, "min-turns");
    assert_eq!(
        [0, 1, 2].map(|at| cases[at]["name"].as_str().unwrap()),
        ["Long way round", "Maze two", "added-1"]
    );
    desk.write("slip.txt", "0x0\n000\n")
        .kata(&["add-case", "min-turns", "--from", "slip.txt"])
        .exits(2)
        .says("slip.txt:1");

    let solved: String =
        (0..81).map(|at| char::from(b'1' + ((at % 9 + at / 9 * 3 + at / 27) % 9) as u8)).collect();
    let puzzle = |blank: usize| format!("{}0{}", &solved[..blank], &solved[blank + 1..]);
    let banded: String = (0..9)
        .map(|row| {
            format!("{}\n{}", &puzzle(2)[9 * row..][..9], if row % 3 == 2 { "\n" } else { "" })
        })
        .collect();
    desk.write("sudokus.txt", format!("{}\n{}\nGrid 03\n{banded}", puzzle(0), puzzle(1)));
    desk.kata(&["add-case", "sudoku", "--from", "sudokus.txt"]).exits(0).says("Added 3 cases");
}

#[test]
fn pairs_may_be_lines_and_one_grid_may_have_a_title() {
    let desk = Desk::new();
    desk.write("edges.txt", "0 1\r\n1 2\r\n2,0\r\n").write("maze.txt", "Maze 1\n001\n000\n");
    let input =
        |line: &[&str]| desk.json(&[&["trace", "--reference"], line].concat(), 0)["input"].clone();
    assert_eq!(
        input(&["hamiltonian-cycle", "n=3", "edges=@edges.txt"])["edges"],
        json!([[0, 1], [1, 2], [2, 0]])
    );
    assert_eq!(input(&["min-turns", "maze=@maze.txt"])["maze"], json!([[0, 0, 1], [0, 0, 0]]));
}

#[test]
fn a_case_that_is_much_harder_than_any_core_case_becomes_a_challenge() {
    let desk = Desk::with_double();
    let reference = "pub fn double(n: i32) -> i32 { let mut sum = 0; for _ in 0..(n - 100).max(0) * 5_000 { sum = std::hint::black_box(0); } sum + 2 * n }";
    desk.write("solutions/double/reference.rs", reference).write("cases.txt", "110\n190\n");
    desk.kata(&["add-case", "double", "--from", "cases.txt"])
        .exits(0)
        .says("`added-2` is a challenge case, since it takes the reference more than ten times");
    assert_eq!(
        [&added(&desk, "double")[0]["tier"], &added(&desk, "double")[1]["tier"]],
        [&json!(null), &json!("challenge")]
    );
}
