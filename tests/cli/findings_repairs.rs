//! `kata why` on files with several bugs.

use serde_json::{Value, json};

use crate::support::{Desk, too_long_to_edit};
use crate::toolchains::is_installed;

/// So that a busy machine does not end the search early.
pub const PATIENT: [&str; 2] = ["--seconds", "900"];

pub const PARTITIONS: &str = "def partition(s):
    found, pieces = [], []
    def cut(start):
        if start == len(s):
            found.append(pieces[:])
            return
        for end in range(start + 1, len(s) + 1):
            piece = s[start:end]
            if piece == piece[::-1]:
                pieces.append(piece)
                cut(end)
                pieces.pop()
    cut(0)
    return found
";

pub fn why(desk: &Desk, problem: &str, source: &str) -> Value {
    desk.write("my.py", source)
        .json(&[&["why", problem, "my.py", "--fix"][..], &PATIENT].concat(), 1)
}

pub fn lines(report: &Value) -> Vec<Value> {
    report["findings"].as_array().unwrap().iter().map(|it| it["lines"].clone()).collect()
}

#[test]
fn three_slips_are_mended_though_they_hide_one_another() {
    if !is_installed("py") {
        return;
    }
    let wrong = PARTITIONS
        .replace("pieces[:]", "pieces")
        .replace("len(s) + 1", "len(s)")
        .replace("cut(0)", "cut(1)");
    let report = why(&Desk::new(), "palindrome-partitioning", &wrong);
    assert_eq!(report["fix"]["source"], PARTITIONS, "{report}");
    assert_eq!(
        (&report["fix"]["lines"], &report["stopped"]),
        (&json!([5, 7, 13]), &json!("fixed"))
    );
    assert_eq!(lines(&report).len(), 3);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn plain_why_shows_the_first_finding_and_counts_the_others() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "my.py",
        PARTITIONS.replace("pieces[:]", "pieces").replace("cut(end)", "cut(start + 1)"),
    );
    let plain = desk.kata(&[&["why", "palindrome-partitioning", "my.py"][..], &PATIENT].concat());
    plain.exits(1).says("my.py:5").says("On s=").says("1 more finding").omits("my.py:11");
    let all = desk.kata(&["why", "palindrome-partitioning", "my.py", "--fix"]);
    all.says("my.py:11").says("+ found.append(pieces[:])").says("+ cut(end)");
}

#[test]
#[ignore = "slow: the search does all its work"]
fn an_edit_that_helps_is_a_finding_though_another_bug_remains_and_the_work_is_the_same_each_time() {
    if !is_installed("py") {
        return;
    }
    let wrong = PARTITIONS
        .replace("pieces[:]", "pieces")
        .replace("piece == piece[::-1]", "len(set(piece)) < 2");
    let desk = Desk::new();
    let report = why(&desk, "palindrome-partitioning", &wrong);
    assert_eq!((&report["fix"], &report["stopped"]), (&Value::Null, &json!("exhausted")));
    assert_eq!(lines(&report)[0], json!([5]));
    desk.kata(&["why", "palindrome-partitioning", "my.py"])
        .says("Another bug remains")
        .says("With the changes that were found, on s=");
    // A comment at the end keeps the first result from being recalled.
    let again = why(&desk, "palindrome-partitioning", &format!("{wrong}# again\n"));
    assert_eq!((&again["tried"], &again["findings"]), (&report["tried"], &report["findings"]));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn the_clock_stops_a_search_of_a_long_file_and_says_so() {
    if !is_installed("py") {
        return;
    }
    let line =
        |at: usize| format!("    if n == {at} and a < b:\n        a, b = a + {at}, b - a * {at}\n");
    let wrong = format!(
        "def double(n):\n    a, b = 1, 2\n{}    return a * b\n",
        (0..150).map(line).collect::<String>()
    );
    let desk = Desk::with_double();
    let report = desk.write("my.py", wrong).json(&["why", "double", "my.py", "--seconds", "1"], 1);
    assert_eq!(report["stopped"], "time");
    desk.kata(&["why", "double", "my.py", "--seconds", "1"])
        .says("The time ran out")
        .omits("No small edit");
}

#[test]
fn a_why_that_finds_nothing_is_not_counted_as_help() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.kata(&["start", "double", "--lang", "python"]).exits(0);
    let senseless = too_long_to_edit("def double(n):\n    return 7 - n * n\n", "#");
    desk.write("practice/double.py", senseless);
    let report = desk.json(&[&["why"][..], &PATIENT].concat(), 1);
    assert_eq!(report["findings"], json!([]), "{report}");
    assert!(!desk.read("practice/history.jsonl").contains("\"why\""));
}

#[test]
fn two_slips_are_mended_though_each_makes_up_for_the_other() {
    if !is_installed("py") {
        return;
    }
    // Mending only one of them breaks inputs that the file gets right.
    let unsorted_and_skipping_too_much = "def combinationSum2(candidates, target):
    found = []
    def go(start, path, left):
        if left == 0:
            found.append(path)
        for i in range(start, len(candidates)):
            if i > 0 and candidates[i] == candidates[i - 1]:
                continue
            if candidates[i] <= left:
                go(i + 1, path + [candidates[i]], left - candidates[i])
    go(0, [], target)
    return found
";
    let report = why(&Desk::new(), "combination-sum-2", unsorted_and_skipping_too_much);
    assert!(report["fix"].is_object(), "{report}");
    let found = lines(&report);
    assert!(
        found.len() == 2 && found.contains(&json!([2])) && found.contains(&json!([7])),
        "{report}"
    );
}

#[test]
fn a_trap_that_another_bug_hides_is_mended_too() {
    if !is_installed("js") {
        return;
    }
    let source = "function combine(n, k) {
  const found = [];
  function pick(first, chosen) {
    if (chosen.length === k) return found.push(chosen);
    for (next = first; next <= n; next++) pick(next + 1, [...chosen, next]);
  }
  pick(1, []);
}
";
    let arguments = [&["why", "combinations", "my.js", "--fix"][..], &PATIENT].concat();
    Desk::new()
        .write("my.js", source)
        .kata(&arguments)
        .says("for (let next")
        .says("+ return found;");
}

#[test]
#[ignore = "slow: it checks a copy for each edit"]
fn the_evidence_for_a_fault_that_only_large_probes_show_is_shrunk() {
    if !is_installed("js") {
        return;
    }
    let source = "function combinationSum2(candidates, target) {
  candidates.sort();
  const found = [];
  function search(from, left, chosen) {
    if (left === 0) return found.push(chosen);
    for (let i = from; i < candidates.length && candidates[i] <= left; i++) {
      search(i + 1, left - candidates[i], [...chosen, candidates[i]]);
    }
  }
  search(0, target, []);
  return found;
}
";
    let arguments = [&["why", "combination-sum-2", "my.js", "--fix"][..], &PATIENT].concat();
    Desk::new().write("my.js", source).kata(&arguments).says("compares numbers as text").omits("…");
}

#[test]
fn with_no_line_to_point_at_it_offers_a_hint() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    desk.write("my.py", too_long_to_edit("def total_n_queens(n):\n    return 7\n", "#"));
    let run =
        desk.kata(&["why", "n-queens-count", "my.py", "--no-overflow-checks", "--seconds", "600"]);
    assert_eq!(run.suggested("about the method: "), ["hint", "n-queens-count", "my.py"]);
}

#[test]
#[ignore = "slow: no edit mends it, so the search does all its work"]
fn a_swap_of_two_parameters_is_named_as_a_lost_update() {
    if !is_installed("py") {
        return;
    }
    let source = "def swap(a, b):
    a, b = b, a
def permute(nums):
    found = []
    def go(at):
        if at == len(nums):
            found.append(nums[:])
        for i in range(at, len(nums)):
            swap(nums[at], nums[i])
            go(at + 1)
            swap(nums[at], nums[i])
    go(0)
    return found
";
    let report = why(&Desk::new(), "permutations", source);
    let first = &report["findings"][0];
    assert_eq!((&first["kind"], &first["lines"]), (&json!("lost-update"), &json!([1, 2])));
}

#[test]
fn a_search_that_undoes_its_own_solution_is_made_to_stop() {
    if !is_installed("py") {
        return;
    }
    let never_stops = "def solveNQueens(n):
    cols = []
    def place(row):
        if row == n:
            return
        for col in range(n):
            if all(c != col and abs(c - col) != row - r for r, c in enumerate(cols)):
                cols.append(col)
                place(row + 1)
                cols.pop()
    place(0)
    return cols or None
";
    let desk = Desk::new();
    desk.write(
        "problems/queens/problem.toml",
        "format = 1\ntitle = 'Queens'\nfunction = 'solve_n_queens'\nreturns = 'option<list<int>>'\n\
         [[params]]\nname = 'n'\ntype = 'int'\nrange = [1, 6]\n\
         [[cases]]\nname = 'four'\ninput.n = 4\nexpect = [1, 3, 0, 2]\n",
    );
    let right = never_stops
        .replace("return\n", "return True\n")
        .replace("place(row + 1)", "if place(row + 1):\n                    return True");
    desk.write("solutions/queens/reference.py", right);
    let report = why(&desk, "queens", never_stops);
    assert_eq!(
        (&report["findings"][0]["kind"], lines(&report)),
        (&json!("never-stops"), vec![json!([5, 9])]),
        "{report}"
    );
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn endless_recursion_that_copies_its_path_is_mended_before_it_fills_the_memory() {
    if !is_installed("js") {
        return;
    }
    let source = "function allPathsSourceTarget(graph) {
  const routes = [];
  function travel(node, soFar) {
    const route = soFar.concat(node);
    if (node === graph.length - 1) return routes.push(route);
    for (const next of graph[node]) travel(node, route);
  }
  travel(0, []);
  return routes;
}";
    let command = [&["why", "all-paths-dag", "my.js"][..], &PATIENT].concat();
    let report = Desk::new().write("my.js", source).json(&command, 1);
    assert_eq!((&report["stopped"], &report["fix"]["lines"]), (&json!("fixed"), &json!([6])));
}
