//! `kata grade --assignment`, and the causes in the class report.

use serde_json::Value;

use crate::grade::{RIGHT, document, fields, grade};
use crate::support::Desk;
use crate::toolchains::is_installed;

const MISSES_FIFTY: &str = "fn double(n: i32) -> i32 { 2 * (n % 50) }";
const TABLE: &str = "fn double(n: i32) -> i32 { match n { 1 => 2, 3 => 6, _ => 100 } }";

/// `top` are the assignment's own keys, and `keys` those of its one problem.
fn assign(desk: &Desk, top: &str, keys: &str) {
    desk.write("week.toml", format!("format = 1\n{top}\n[[problems]]\nid = \"double\"\n{keys}\n"));
}

fn graded(desk: &Desk, top: &str, keys: &str) -> Value {
    assign(desk, top, keys);
    document(desk, &["--assignment", "week.toml", "--feedback", "out"], 1)
}

fn points(desk: &Desk, top: &str, keys: &str) -> Vec<String> {
    fields(&graded(desk, top, keys)["marks"], &["points"])
}

#[test]
fn an_assignment_shares_out_its_points() {
    let desk = Desk::with_double();
    desk.write("class/a.rs", RIGHT).write("class/b.rs", MISSES_FIFTY).write("class/c.rs", TABLE);
    assert_eq!(points(&desk, "", "points = 30"), ["30.0", "20.0", "25.0"]);
    assert_eq!(
        points(&desk, "", "points = 30\nscoring = \"all-or-nothing\""),
        ["30.0", "0.0", "0.0"]
    );
    assert_eq!(points(&desk, "", "points = 30\nsearch = 40"), ["30.0", "12.0", "18.0"]);
    let groups = "search = 0\n[[problems.groups]]\nname = \"small\"\ncases = [\"one\"]\n[[problems.groups]]\nname = \"rest\"\ncases = [\"*\"]\nweight = 3";
    assert_eq!(points(&desk, "", groups), ["100.0", "25.0", "100.0"]);
    let feedback = desk.read("out/b.txt");
    assert!(
        feedback.starts_with("Mark: 25 of 100") && feedback.contains("Group rest: failed"),
        "{feedback}"
    );
}

#[test]
fn one_of_several_files_counts_and_carries_its_late_flag() {
    let desk = Desk::with_double();
    desk.write("class/ada_7_100_double.rs", RIGHT)
        .write("class/ada_7_101_double-1.rs", "fn double(n: i32) -> i32 { n }")
        .write("class/ada_LATE_7_102_double-2.rs", MISSES_FIFTY);
    for (counts, expected) in
        [("best", "7 | 3.0 | false"), ("worst", "7 | 0.0 | false"), ("latest", "7 | 2.0 | true")]
    {
        let graded = graded(&desk, &format!("counts = \"{counts}\""), "points = 3");
        assert_eq!(fields(&graded["marks"], &["id", "points", "late"]), [expected]);
    }
    assert!(desk.read("out/ada_7.txt").starts_with("Mark: 2 of 3"));
}

#[test]
fn a_broken_rule_is_named_with_its_line_and_scores_nothing() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "time_ms = 400\nmemory_mib = 64", "time_ms = 2000");
    for (path, code) in [
        ("a.py", "\nimport itertools as it\ndef double(n):\n    return 2 * n\n"),
        ("b.py", "def double(n):\n    return len(list(product(range(n), 'ab')))\n"),
        ("c/double.py", "from tools import go\ndef double(n):\n    return go(n)\n"),
        ("c/tools.py", "def go(n):\n    from itertools import chain\n    return 2 * n\n"),
        (
            "d.py",
            "# import itertools\ndef double(n):\n    product = 2 * n\n    'itertools'\n    return product\n",
        ),
        ("e.rs", RIGHT),
    ] {
        desk.write(&format!("class/{path}"), code);
    }
    let graded = graded(&desk, "languages = [\"python\"]", "forbid = [\"itertools\"]");
    assert_eq!(fields(&graded["marks"], &["points"]), ["0.0", "0.0", "0.0", "100.0", "0.0"]);
    let rows = fields(&graded["submissions"], &["verdict", "message"]);
    for (row, parts) in [
        (0, ["a.py:2", "`itertools`"]),
        (1, ["b.py:2", "itertools.product"]),
        (2, ["tools.py:2", "itertools"]),
        (4, ["Rust", "Python"]),
    ] {
        assert!(
            rows[row].starts_with("broken-rule")
                && parts.iter().all(|part| rows[row].contains(part)),
            "{}",
            rows[row]
        );
    }
}

#[test]
fn a_demo_that_assigns_to_a_forbidden_name_does_not_hide_its_use() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "time_ms = 400\nmemory_mib = 64", "time_ms = 2000");
    let calls = "def double(n):\n    return len(list(product(range(n), 'ab')))\n";
    let own = "def pairs(xs, ys):\n    return [(x, y) for x in xs for y in ys]\n";
    let files = [
        (format!("{calls}if __name__ == '__main__':\n    product = double(2)\n"), "broken-rule"),
        (format!("{calls}product = double(2)\n"), "broken-rule"),
        (format!("{calls}def demo():\n    global product\n    product = 1\n"), "broken-rule"),
        (format!("{calls}for product in []:\n    pass\n"), "broken-rule"),
        ("def double(n):\n    return 2 * median([n])\n".to_owned(), "broken-rule"),
        (format!("{calls}{own}product = pairs\n"), "accepted"),
        ("def double(n):\n    return product * n\nproduct = 2\n".to_owned(), "accepted"),
    ];
    for (number, (code, _)) in files.iter().enumerate() {
        desk.write(&format!("class/s{number}.py"), code);
    }
    let verdicts = fields(
        &graded(&desk, "forbid = [\"itertools\", \"statistics\"]", "")["submissions"],
        &["verdict"],
    );
    assert_eq!(verdicts, files.map(|(_, verdict)| verdict));
}

#[test]
fn other_languages_have_forbidden_names_too() {
    let desk = Desk::with_double();
    for (path, code) in [
        ("a.cpp", "int double_(int n) {\n  next_permutation(&n, &n);\n  return 2 * n;\n}"),
        (
            "b.java",
            "import java.util.stream.*;\nclass Solution { int double_(int n) { return 2 * n; } }",
        ),
        ("c.js", "const fs = require('node:fs');\nfunction double(n) { return 2 * n; }"),
        ("c2.js", "function double(n) { return _.sum([n, n]); }"),
        ("d.rs", "use std::collections::HashMap;\nfn double(n: i32) -> i32 { 2 * n }"),
        (
            "e.rs",
            "fn next_permutation(n: i32) -> i32 { 2 * n }\nfn double(n: i32) -> i32 { next_permutation(n) }",
        ),
    ] {
        desk.write(&format!("class/{path}"), code);
    }
    let forbid = "forbid = [\"next_permutation\", \"java.util.stream\", \"fs\", \"lodash\", \"std::collections\"]";
    let verdicts = fields(&graded(&desk, forbid, "")["submissions"], &["verdict"]);
    assert_eq!(verdicts, [&["broken-rule"; 5][..], &["accepted"]].concat());
}

#[test]
fn a_hanging_submission_stops_when_the_assignments_time_is_used_up() {
    let desk = Desk::with_double();
    let case = |n| format!("[[cases]]\nname = \"n{n}\"\ninput.n = {n}\nexpect = {}\n", 2 * n);
    desk.write("problems/double/cases/more.toml", (100..140).map(case).collect::<String>());
    desk.write(
        "class/a.rs",
        "fn double(n: i32) -> i32 { while std::hint::black_box(n) > 50 {} 2 * n }",
    );
    let graded = graded(&desk, "seconds = 1", "points = 43");
    let verdicts = fields(&graded["submissions"][0]["cases"], &["verdict"]);
    assert!(
        (1..=3).contains(&verdicts.iter().filter(|it| *it == "time-limit").count()),
        "{verdicts:?}"
    );
    assert_eq!(graded["marks"][0]["points"], 3.0);
    assert!(desk.read("out/a.txt").contains("so kata skipped"));
}

#[test]
fn a_mistake_in_an_assignment_is_named_before_anything_is_judged() {
    let desk = Desk::with_double();
    desk.write("class/a.rs", RIGHT);
    for (top, keys, message) in [
        ("", "point = 3", "week.toml:5"),
        ("", "points = -1", "`points` must be"),
        ("", "points = nan", "`points` must be"),
        ("", "search = 140", "percentage"),
        ("", "scoring = \"all\"", "all-or-nothing"),
        ("languages = [\"cobol\"]", "", "not a language"),
        ("forbid = [\"itertool\"]", "", "Did you mean `itertools`?"),
        ("", "[[problems]]\nid = \"double\"", "twice"),
        ("", "[[problems]]\nid = \"subset\"", "subsets"),
        ("", "[[problems.groups]]\nname = \"a\"\ncases = [\"fifti\"]", "fifty"),
        ("", "[[problems.groups]]\nname = \"a\"\ncases = [\"fifty\"]", "in no group"),
    ] {
        assign(&desk, top, keys);
        assert_eq!(grade(&desk, &["--assignment", "week.toml"]).exits(2).says(message).stdout, "");
    }
}

#[test]
fn failures_are_grouped_by_cause_and_not_by_input() {
    let desk = Desk::with_double();
    for (student, body) in [
        ("a", "panic!(\"no {n}\")"),
        ("b", "2 * n + 1"),
        ("c", "1 + n * 2"),
        ("d", "[0][n as usize + 1]"),
        ("e", "if n < 40 { 2 * n } else { [0][n as usize] }"),
        ("f", "2 * m"),
        ("g", "2 * k"),
    ] {
        desk.write(
            &format!("class/{student}.rs"),
            format!("fn double(n: i32) -> i32 {{ {body} }}"),
        );
    }
    let causes = fields(&document(&desk, &[], 1)["submissions"], &["cause"]);
    let firsts: Vec<usize> =
        causes.iter().map(|cause| causes.iter().position(|it| it == cause).unwrap()).collect();
    assert_eq!(firsts, [0, 1, 1, 3, 3, 5, 5], "{causes:?}");
}

#[test]
fn the_page_and_the_json_group_alike_and_a_cut_list_says_so() {
    let desk = Desk::with_double();
    // Ten different answers to the smallest input, of which the first is given twice.
    for (student, wrong) in (0..10).chain([0]).enumerate() {
        let source = format!("fn double(n: i32) -> i32 {{ 2 * n + {} }}", wrong + 1);
        desk.write(&format!("class/s{student}/a.rs"), source);
    }
    desk.write("class/s10/better.rs", RIGHT);
    let causes = fields(&document(&desk, &[], 1)["submissions"], &["cause"]);
    assert_eq!(std::collections::HashSet::<&String>::from_iter(&causes).len(), 11);
    let page = grade(&desk, &["--format", "html"]).stdout;
    assert!(page.contains("the first 8 of 10") && !page.contains("2 ×"), "{page}");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn why_joins_one_mistake_that_shows_in_two_ways() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    let subsets = |name: &str, order: &str| {
        format!(
            "def subsets(nums):\n    nums = {order}\n    found, {name} = [], []\n    def go(start):\n        found.append({name}[:])\n        for i in range(start, len(nums)):\n            {name}.append(nums[i])\n            go(i + 1)\n    go(0)\n    return found\n"
        )
    };
    desk.write("class/a.py", subsets("path", "nums[:]"))
        .write("class/b.py", subsets("chosen", "nums[::-1]"));
    let causes = fields(&document(&desk, &["--why"], 1)["submissions"], &["cause"]);
    assert_eq!(causes[0], causes[1]);
    let page = grade(&desk, &["--why", "--format", "html"]).stdout;
    assert!(page.contains("a.py:") && page.contains("b.py:") && page.contains("2 ×"), "{page}");
    assert_eq!(page.matches("<p class=\"fault\">").count(), 2);
    grade(&desk, &["--why"]).says("a.py:").says("b.py:").says("is not always undone");
    grade(&desk, &[]).omits("undone");
}
