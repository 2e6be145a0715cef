//! What a learner reads.

use crate::support::{Desk, Run, reference_with};
use crate::toolchains::is_installed;

#[test]
fn a_long_path_does_not_crowd_out_the_message_of_a_case() {
    let (desk, file) = (Desk::with_double(), format!("{}my.rs", "a-long-folder-name/".repeat(5)));
    desk.write(&file, "fn double(_: i32) -> i32 {\n    panic!(\"out of luck\")\n}");
    let run = desk.kata(&["check", "double", &file]);
    let row = run.exits(1).stdout.lines().find(|line| line.trim_start().starts_with("one "));
    assert!(
        row.is_some_and(|row| row.contains("line 2: ") && row.contains("out of luck")),
        "{}",
        run.stdout
    );
}

#[test]
fn a_wrong_count_is_shown_with_a_best_route() {
    let source = reference_with(
        "min-turns",
        "0, 0, None, 0",
        "0, 0, Some(if search.is_free(0, 1) { (0, 1) } else { (1, 0) }), 0",
    );
    let expected = "\
min-turns  my.rs  wrong-answer
  ✓ 24 passed   ✗ 4 wrong answers
    first-move-is-free             expected 1, got 2
    first-move-must-be-down        expected 1, got 2
    same-cell-two-headings-across  expected 2, got 3
    too-many-routes-to-follow      expected 2, got 3

  Smallest input that fails: expected 1, got 2

      maze
         1 2 3
      1  ↓ · █
      2  → → ◎
      The arrows show a best route, with 1 turn.

      - expected  1
      + got       2

  Run it again: kata check min-turns my.rs --input 'maze=[[0,0,1],[0,0,0]]'
  Find the line at fault: kata why min-turns my.rs
";
    assert_eq!(Desk::new().report("min-turns", &source).stdout, expected);
}

#[test]
fn the_queens_at_fault_are_marked_beside_an_example() {
    let desk = Desk::new();
    desk.write("my.rs", "fn place_queens(_: i32) -> Option<[[i32; 4]; 4]> { Some([[0,0,1,0], [0,1,0,0], [0; 4], [0; 4]]) }");
    let expected = "
  Your input: queens at row 1, column 3 and row 2, column 2 share a diagonal

      n = 4
      your answer    example answer
         1 2 3 4        1 2 3 4
      1  · ·[Q]·     1  · · Q ·
      2  ·[Q]· ·     2  Q · · ·
      3  · · · ·     3  · · · Q
      4  · · · ·     4  · Q · ·

  A smaller input fails too: kata check n-queens my.rs --input n=1
";
    let report = desk.kata(&["check", "n-queens", "my.rs", "--input", "n=4"]).stdout;
    assert!(report.ends_with(expected), "{report}");
}

/// Shows the report on a problem whose function returns `answer` where `expected` is right.
fn mismatch(returns: &str, compare: &str, expected: &str, answer: (&str, &str)) -> Run {
    let desk = Desk::new();
    let spec = format!(
        "format = 1\ntitle = 't'\nfunction = 'f'\nreturns = '{returns}'\ncompare = '{compare}'\n\
         [[params]]\nname = 'n'\ntype = 'int'\n[[cases]]\ninput.n = 0\nexpect = {expected}"
    );
    desk.write("problems/p/problem.toml", spec)
        .report("p", &format!("fn f(_: i32) -> {} {{ {} }}", answer.0, answer.1))
}

#[track_caller]
fn assert_fits_a_screen(run: &Run) {
    assert!(run.stdout.lines().count() <= 40, "{}", run.stdout);
    let mut drawn = run.stdout.lines().filter(|line| !line.contains("kata check"));
    assert!(drawn.all(|line| line.chars().count() <= 80), "{}", run.stdout);
}

#[test]
fn a_diff_goes_straight_to_the_first_difference_in_a_large_answer() {
    let numbers = format!("{:?}", (0..5000).collect::<Vec<_>>());
    let run = mismatch(
        "list<int>",
        "exact",
        &numbers,
        ("Vec<i32>", "(0..5000).filter(|n| *n != 4000).collect()"),
    );
    assert_fits_a_screen(
        run.says("item 4001: expected 4000, got 4001")
            .says("3999, 4000, 4001")
            .says("3999, 4001, 4002"),
    );

    let lists = format!("{:?}", (0..5000).map(|n| [n, n]).collect::<Vec<_>>());
    let run = mismatch(
        "list<list<int>>",
        "exact",
        &lists,
        ("Vec<[i32; 2]>", "(0..5000).map(|n| [n, n % 4000]).collect()"),
    );
    assert_fits_a_screen(run.says("[3999, 3999] - [4000, 4000]").says("+ [4000, 0]"));

    let text = format!("'{}b'", "a".repeat(9000));
    let run = mismatch("string", "exact", &text, ("String", "\"a\".repeat(9000) + \"\\u{1b}[2J\""));
    assert_fits_a_screen(run.says("aaab\"").says("aaa\\u{1b}[2J\"").omits("\u{1b}"));

    let grid = format!("{:?}", vec![[0; 200]; 200]);
    let run = mismatch(
        "grid<int>",
        "exact",
        &grid,
        ("[[i32; 200]; 200]", "let mut g = [[0; 200]; 200]; g[149][99] = 7; g"),
    );
    assert_fits_a_screen(
        run.says("row 150, column 100: expected 0, got 7")
            .says("0[7]0")
            .says("0[0]0")
            .says("(part of 200×200)"),
    );
}

#[test]
fn a_list_of_all_answers_says_what_is_missing_extra_and_repeated() {
    let run = mismatch(
        "list<list<int>>",
        "any-order-nested",
        "[[1, 2], [3], []]",
        ("Vec<Vec<i32>>", "vec![vec![2, 1], vec![1, 2], vec![9], vec![]]"),
    );
    run.says("`[3]` is missing, `[9]` is extra, and `[1, 2]` appears twice");
    run.says("- missing [3] + extra [9] + repeated [1, 2]");
}

#[test]
fn a_failure_on_the_largest_maze_fits_a_screen() {
    let desk = Desk::new();
    desk.write(
        "my.rs",
        "fn find_path(maze: Vec<Vec<i32>>) -> Option<Vec<Vec<i32>>> { Some(maze) }",
    );
    assert_fits_a_screen(
        desk.kata(&["check", "ant-maze", "my.rs", "--case", "100-by-100"]).exits(1),
    );
}

#[test]
fn prints_are_cut_to_both_ends_and_made_harmless() {
    let source = r#"fn double(n: i32) -> i32 { for i in 1..=5000 { println!("line {i} \x1b]0;title\x07\r\u{9b}\u{202e}") } n }"#;
    let run = Desk::with_double().report("double", source);
    assert_fits_a_screen(
        run.says("It printed 5000 lines")
            .says("│ line 1 ")
            .says("┆ 4994 more")
            .says("│ line 5000 "),
    );
    assert!(
        !run.stdout.contains(['\u{1b}', '\u{7}', '\r', '\u{9b}', '\u{202e}']),
        "{}",
        run.stdout
    );
}

#[test]
fn many_compile_errors_fit_a_screen() {
    let body: String = (0..200).map(|n| format!("missing_{n};\n")).collect();
    assert_fits_a_screen(
        Desk::with_double()
            .report("double", &format!("fn double(n: i32) -> i32 {{\n{body}n }}"))
            .says("more errors"),
    );
}

#[test]
fn colour_is_off_in_a_pipe_unless_it_is_asked_for() {
    let desk = Desk::with_double();
    desk.report("double", "fn double(n: i32) -> i32 { n }").omits("\u{1b}");
    let run = desk.kata(&["check", "double", "my.rs", "--color", "always"]);
    run.says("\u{1b}[32m- expected").says("\u{1b}[31m+ got");
}

#[test]
fn an_answer_of_none_is_written_as_in_the_solutions_language() {
    let desk = Desk::new();
    for (extension, code, own, other) in [
        ("py", "def place_queens(n):\n    return None\n", "None", "null"),
        ("js", "function placeQueens(n) { return null; }\n", "null", "None"),
    ] {
        if !is_installed(extension) {
            continue;
        }
        let file = format!("my.{extension}");
        desk.write(&file, code);
        for command in ["check", "run"] {
            let run = desk.kata(&[command, "n-queens", &file]);
            run.exits(1).says("got no solution").says(own).omits(other);
        }
    }
}
