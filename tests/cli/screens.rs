//! `watch` and `mock`, driven through a pseudo-terminal.

use std::time::Duration;

use crate::findings_repairs::PARTITIONS;
use crate::support::{Desk, repository_file};
use crate::terminal::Terminal;
use crate::toolchains::{is_installed, program};

const FILE: &str = "practice/double.rs";
const RIGHT: &str = "fn double(n: i32) -> i32 { 2 * n }";

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn watch_sees_every_kind_of_save_with_and_without_polling() {
    for arguments in [&["watch", "double"][..], &["watch", "double", "--poll"]] {
        let desk = Desk::with_double();
        let mut terminal = Terminal::open(&desk, arguments);
        terminal.shows("Waiting for you to save practice/double.rs");
        desk.write(FILE, "fn double(_: i32) -> i32 { 71 }");
        terminal.shows("got 71");
        desk.write("practice/.swap", "fn double(_: i32) -> i32 { 72 }");
        std::fs::rename(desk.path("practice/.swap"), desk.path(FILE)).unwrap();
        terminal.shows("got 72");
        std::fs::remove_file(desk.path(FILE)).unwrap();
        std::thread::sleep(Duration::from_millis(300));
        desk.write(FILE, RIGHT);
        terminal.shows("✓ 201 generated inputs").shows("Solved.");
        assert_eq!(terminal.press("q").ends(), 0);
        desk.kata(&["progress"]).says("✓ double Double it 3 attempts");
    }
}

#[test]
fn the_stored_cases_show_first_and_a_save_cancels_an_endless_search() {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "time_ms = 400", "time_ms = 60000");
    let spin =
        "let start = std::time::Instant::now(); while n == 9 && start.elapsed().as_secs() < 100 {}";
    desk.write(FILE, format!("fn double(n: i32) -> i32 {{ {spin} 2 * n }}"));
    let mut terminal = Terminal::open(&desk, &["watch", "double"]);
    terminal.shows("right so far ✓ 3 passed").shows("searching");
    desk.write(FILE, RIGHT);
    terminal.shows("Solved.");
    assert_eq!(terminal.press("\x03").ends(), 0);
    desk.kata(&["progress"]).says("✓ double Double it 1 attempt ");
}

#[test]
#[cfg(target_os = "linux")]
fn python_is_started_before_a_save_and_each_save_gets_it_fresh() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.write(
        "my.py",
        "import builtins\nbuiltins.abs = lambda n: 71\ndef double(n): return abs(n)",
    );
    let mut terminal = Terminal::open(&desk, &["watch", "double", "my.py"]);
    let kata = terminal.shows("got 71").kata.process_id().unwrap();
    let waiting = || -> Vec<String> {
        let read = |path: String| std::fs::read_to_string(path).unwrap_or_default();
        let threads = std::fs::read_dir(format!("/proc/{kata}/task")).unwrap().flatten();
        let children: String =
            threads.map(|it| read(format!("{}/children", it.path().display()))).collect();
        let is_waiting = |pid: &&str| read(format!("/proc/{pid}/cmdline")).contains("\0-\0");
        children.split_whitespace().filter(is_waiting).map(str::to_owned).collect()
    };
    for (source, shown) in
        [("def double(n): return abs(-72)", "got 72"), ("def double(n) 2", "compile-error")]
    {
        terminal
            .until("a waiting worker", || !waiting().is_empty() && !terminal.text().contains("…"));
        desk.write("my.py", source);
        terminal.shows(shown);
    }
    // One that has died is no fault of the solution's.
    terminal.until("a waiting worker", || !waiting().is_empty());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -9 {}", waiting().join(" "))])
            .status()
            .unwrap()
            .success()
    );
    desk.write("my.py", "def double(n): return 2 * n");
    assert_eq!(terminal.shows("accepted").press("q").ends(), 0);
}

#[test]
fn keys_give_a_hint_the_next_problem_and_the_list() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &["watch"]);
    terminal.shows("Letter Combinations of a Phone Number").press("h").shows("Hint 1 of 3");
    let right = repository_file("solutions/letter-combinations/reference.rs");
    desk.write("practice/letter_combinations.rs", right);
    terminal
        .shows("Press n")
        .press("s")
        .shows("On a phone's keypad")
        .press("n")
        .shows("Waiting for you to save practice/ant_maze.rs");
    terminal.press("l").shows("✓ letter-combinations").shows("1 attempt 1 hint due in 1 day");
    terminal.shows("> • ant-maze").shows("subsets-2 Subsets II");
    terminal.press("\x1b[B\r").shows("Waiting for you to save practice/letter_case_permutation.rs");
    terminal.press("n").shows("Waiting for you to save practice/subsets.rs");
    terminal.press("l").shows("0 hints skipped");
    assert_eq!(terminal.press("q").ends(), 0);
}

#[test]
fn the_key_w_names_the_line_at_fault() {
    let desk = Desk::with_double();
    desk.write(FILE, "fn double(n: i32) -> i32 {\n    2 + n\n}");
    let mut terminal = Terminal::open(&desk, &["watch", "double"]);
    terminal.shows("press w").press("w").shows("double.rs:2 2 + n").shows("the wrong operator");
    assert_eq!(terminal.press("q").ends(), 0);
    desk.kata(&["progress"]).says("0 hints 1 why");
}

#[test]
#[ignore = "slow: it searches for a fix twice"]
fn the_key_w_steps_through_the_findings_until_the_next_save() {
    if !is_installed("py") {
        return;
    }
    let (desk, file) = (Desk::new(), "practice/palindrome_partitioning.py");
    desk.kata(&["start", "palindrome-partitioning", "--lang", "python"]).exits(0);
    let without_copy = PARTITIONS.replace("pieces[:]", "pieces");
    desk.write(file, without_copy.replace("cut(end)", "cut(start + 1)"));
    let mut terminal = Terminal::open(&desk, &["watch"]);
    let first = format!("Finding 1 of 2 See the next: press w {file}:5");
    terminal.shows("press w").press("w").shows(&first);
    terminal.press("w").shows(&format!("Finding 2 of 2 Back to the first: press w {file}:11"));
    terminal.press("w").shows(&first);
    desk.kata(&["progress"]).says("0 hints 1 why");
    desk.write(file, without_copy);
    terminal.until("the new verdict", || !terminal.text().contains("Finding"));
    terminal.press("w").shows("With one small change here");
    assert_eq!(terminal.press("q").ends(), 0);
}

#[test]
fn the_key_t_shows_the_trace_of_the_failing_input() {
    let desk = Desk::with_double();
    let source = "fn double(n: i32) -> i32 { if n == 2 { double(1) } else { 2 * n } }";
    desk.write(FILE, source);
    let mut terminal = Terminal::open(&desk, &["watch", "double"]);
    terminal.shows("t trace").press("t").shows("double(n=2) → 2 └─ double(n=1) → 2");
    terminal.press("t").shows("Smallest input that fails");
    assert_eq!(terminal.press("q").ends(), 0);
}

#[test]
fn a_signal_restores_the_terminal() {
    let desk = Desk::with_double();
    let mut terminal = Terminal::open(&desk, &["watch", "double"]);
    terminal.shows("q quit");
    let kill = format!("kill -TERM {}", terminal.kata.process_id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_ne!(terminal.ends(), 0);
}

#[test]
fn screens_need_a_terminal() {
    for command in ["watch", "mock"] {
        Desk::new().kata(&[command]).exits(2).says("needs a terminal");
    }
}

#[test]
fn a_mock_shows_only_samples_and_no_hints_until_it_is_submitted() {
    let desk = Desk::with_double();
    desk.edit(
        "problems/double/problem.toml",
        "name = \"one\"",
        "name = \"one\"\ntier = \"sample\"",
    );
    desk.write(FILE, "my earlier work");
    let mut terminal = Terminal::open(&desk, &["mock", "double"]);
    terminal.shows("practice/mock/double.1.rs").shows("29:5");
    desk.write("practice/mock/double.1.rs", "fn double(n: i32) -> i32 { n * n + 1 }");
    terminal.shows("right so far ✓ 1 passed");
    desk.kata(&["hint", "double"]).exits(2).says("until its mock interview ends");
    desk.kata(&["solution", "double", "--yes"]).exits(2);
    desk.kata(&["why", "double"]).exits(2).says("until its mock interview ends");
    assert_eq!(terminal.press("s").ends(), 1);
    terminal
        .shows("of 30:00")
        .shows("2 wrong answers")
        .shows("Smallest input that fails: expected 0, got 1")
        .shows("pub fn double");
    desk.kata(&["hint", "double"]).exits(0);
    assert_eq!(desk.read(FILE), "my earlier work");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_mock_avoids_what_was_seen_lately_and_submits_when_time_runs_out() {
    let desk = Desk::with_double();
    for problem in desk.json(&["list"], 0)["problems"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|problem| problem["id"] != "double")
    {
        desk.kata(&["start", problem["id"].as_str().unwrap()]).exits(0);
    }
    let mut terminal = Terminal::open(&desk, &["mock", "--minutes", "0.02"]);
    assert_eq!(terminal.ends(), 1);
    terminal.shows("time ran out double practice/mock/double.1.rs runtime-error");
}

#[test]
fn a_mock_keeps_to_the_filter_and_asks_for_the_complexity_before_it_shows_it() {
    let desk = Desk::new();
    let filter = ["--technique", "sums", "--difficulty", "hard"];
    let mut terminal = Terminal::open(&desk, &[&["mock"][..], &filter].concat());
    terminal.shows("practice/mock/twenty_four.1.rs").press("s").shows("press Enter");
    assert!(!terminal.text().contains("O("), "{}", terminal.text());
    assert_eq!(terminal.press("\r").ends(), 1);
    terminal.shows("An interviewer may ask next");
}

#[test]
fn watch_follows_a_problem_that_is_started_in_another_terminal() {
    let desk = Desk::with_double();
    let mut terminal = Terminal::open(&desk, &["watch", "subsets"]);
    terminal.shows("Waiting for you to save practice/subsets.rs");
    desk.kata(&["start", "double"]).exits(0);
    terminal.shows("Waiting for you to save practice/double.rs");
    desk.write(FILE, RIGHT);
    terminal.shows("Solved.");
}

#[test]
fn watch_follows_a_problem_whose_file_is_in_another_language() {
    let desk = Desk::with_double();
    desk.kata(&["start", "double", "--lang", "python"]).exits(0);
    desk.kata(&["start", "subsets", "--lang", "rust"]).exits(0);
    let mut terminal = Terminal::open(&desk, &["watch"]);
    terminal.shows("Waiting for you to save practice/subsets.rs");
    desk.kata(&["start", "double"]).exits(0);
    terminal.shows("Waiting for you to save practice/double.py");
}

#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    for (variable, value, is_coloured) in [("TERM", "xterm", true), ("NO_COLOR", "1", false)] {
        let desk = Desk::new();
        let mut terminal =
            Terminal::with(&desk, &["list", "--difficulty", "hard"], variable, value);
        terminal.shows("sudoku");
        let drawn = terminal.display.lock().unwrap().screen().contents_formatted();
        assert_eq!(drawn.contains("[31m"), is_coloured);
    }
}

#[test]
fn watch_needs_no_toolchain_but_the_learners() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    std::os::unix::fs::symlink(program("py"), desk.path("python3")).unwrap();
    let path = desk.path("").display().to_string();
    let mut terminal = Terminal::with(&desk, &["watch", "subsets"], "PATH", &path);
    terminal.shows("Waiting for you to save practice/subsets.py");
    desk.write("practice/subsets.py", repository_file("solutions/subsets/reference.py"));
    terminal.shows("Solved.");
}

#[test]
fn watch_follows_a_practice_folder_that_is_replaced() {
    let desk = Desk::with_double();
    let mut terminal = Terminal::open(&desk, &["watch", "double"]);
    terminal.shows("Waiting for you to save");
    for answer in [71, 72] {
        std::fs::remove_dir_all(desk.path("practice")).unwrap();
        desk.write(FILE, RIGHT);
        terminal.shows("Solved.");
        desk.write(FILE, format!("fn double(_: i32) -> i32 {{ {answer} }}"));
        terminal.shows(&format!("got {answer}"));
    }
}
