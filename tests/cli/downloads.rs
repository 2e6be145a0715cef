//! `kata grade` on work as students really send it.

use serde_json::{Value, json};

use crate::grade::{RIGHT, document, fields, grade};
use crate::support::{Desk, zipped};
use crate::toolchains::is_installed;

const PYTHON: &str = "def double(n):\n    return 2 * n\n";

fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "time_ms = 400\nmemory_mib = 64", "time_ms = 2000");
    for (path, content) in files {
        desk.write(&format!("class/{path}"), content);
    }
    desk
}

fn scores(graded: &Value) -> Vec<String> {
    fields(&graded["submissions"], &["student", "verdict", "score"])
}

#[test]
fn a_pack_that_would_be_ignored_is_an_error() {
    let case = "[[cases]]\nname = \"exam\"\nhidden = true\ninput.n = 4\nexpect = 2\n";
    let desk = Desk::new();
    desk.write("class/ada.py", "")
        .write("level/problems/n-queens/cases/exam.toml", case)
        .write("typo/problems/n-queen/cases/exam.toml", case);
    let run = |pack| {
        desk.kata(&["grade", "class", "--problem", "n-queens", "--no-sandbox", "--pack", pack])
    };
    for pack in ["level/problems", "level/problems/n-queens", "class", "typo"] {
        assert_eq!(run(pack).exits(2).stdout, "", "{pack}");
    }
    run("typo").says("n-queen").says("n-queens");
}

#[test]
fn dependencies_tests_and_helpers_are_nobodys_try() {
    let wrong = "fn double(n: i32) -> i32 { n }";
    let desk = class(&[
        ("ada/double.rs", wrong),
        ("ada/venv/lib/python3.12/site-packages/double.py", PYTHON),
        ("ada/my env/pyvenv.cfg", ""),
        ("ada/my env/double.py", PYTHON),
        ("ada/node_modules/double/index.js", "function double(n) { return 2 * n; }"),
        ("ada/target/debug/double.rs", RIGHT),
        ("ada/test_double.py", "from double import double\nassert double(1) == 2\n"),
        ("bo.rs", RIGHT),
        ("util.py", "def twice(n):\n    return n + n\n"),
        ("test_double.py", "import unittest\n"),
    ]);
    let graded = document(&desk, &["--problem", "double"], 1);
    assert_eq!(scores(&graded), ["ada | wrong-answer | 0.0", "bo | accepted | 100.0"]);
    assert_eq!(fields(&graded["missing"], &["student"]), [""; 0]);
    assert_eq!(graded["unplaced"].as_array().unwrap().len(), 7, "{graded}");

    let own =
        desk.kata(&["grade", "class/ada", "--pack", ".", "--no-sandbox", "--format", "gradescope"]);
    assert_eq!(serde_json::from_str::<Value>(&own.stdout).unwrap()["score"], 0.0);
}

#[test]
fn a_file_that_a_solution_needs_through_another_is_a_helper() {
    let desk = class(&[
        ("ada/double.c", "#include \"twice.h\"\nint double_(int n) { return twice(n); }\n"),
        ("ada/twice.h", "int twice(int n);\n"),
        ("ada/twice.c", "int twice(int n) { return 2 * n; }\n"),
        ("bo/double.py", "from twice import twice\ndef double(n):\n    return twice(n)\n"),
        ("bo/twice.py", "from sums import add\ndef twice(n):\n    return add(n, n)\n"),
        ("bo/sums.py", "def add(a, b):\n    return a + b\n"),
    ]);
    let graded = document(&desk, &["--problem", "double"], 0);
    assert_eq!(scores(&graded), ["ada | accepted | 100.0", "bo | accepted | 100.0"]);
    assert_eq!(fields(&graded["unplaced"], &["reason"]), ["is a helper"; 4]);
}

#[test]
fn zips_and_notebooks_are_read_and_what_is_not_has_no_score() {
    if !is_installed("py") {
        return;
    }
    let cell = |kind, lines: &[&str]| json!({"cell_type": kind, "source": lines});
    let notebook = json!({"nbformat": 4, "cells": [
        cell("markdown", &["def double(n): return 0"]),
        cell("code", &["!pip install numpy\n", "%matplotlib inline\n", "FACTOR = 2"]),
        cell("code", &["def double(n):\n", "    return FACTOR * n"]),
        cell("code", &["assert double(1) == 3"]),
    ]})
    .to_string();
    let inner = zipped(&[("week 3\\double.py", PYTHON.as_bytes()), ("__MACOSX/._double.py", b"")]);
    let download = zipped(&[
        ("Ada_1_assignsubmission_file_/work.ipynb", notebook.as_bytes()),
        ("Bo_2_assignsubmission_file_/work.zip", &inner),
        ("Cy_3_assignsubmission_onlinetext_/onlinetext.html", b"<p>def double(n): ...</p>"),
        ("Di_4_assignsubmission_file_/work.zip", &inner[..40]),
        ("Ed_5_assignsubmission_file_/work.ipynb", b"{"),
        ("../../Flo_6_assignsubmission_file_/double.py", PYTHON.as_bytes()),
    ]);
    let desk = class(&[]);
    let words = ["grade", "all.zip", "--pack", ".", "--no-sandbox", "--problem", "double"];
    let graded = desk.write("all.zip", download).json(&words, 2);
    let expected = [
        "Ada | 1 | 100.0",
        "Bo | 2 | 100.0",
        "Cy | 3 | null",
        "Di | 4 | null",
        "Ed | 5 | null",
        "Flo | 6 | 100.0",
    ];
    assert_eq!(fields(&graded["marks"], &["student", "id", "points"]), expected);
    assert_eq!(fields(&graded["missing"], &["student"]), [""; 0]);
    desk.kata(&words).says("Cy double not read").omits("Cy double 0");
}

#[test]
fn a_zip_past_the_limits_stops_nobody_else() {
    let desk = class(&[("ada.rs", RIGHT)]);
    let mut nested = zipped(&[("double.rs", RIGHT.as_bytes())]);
    for _ in 0..5 {
        nested = zipped(&[("again.zip", &nested)]);
    }
    let names: Vec<String> = (0..20_001).map(|number| format!("{number}.txt")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    desk.write("class/bo.zip", nested).write("class/cy.zip", zipped(&many));
    let graded = document(&desk, &["--problem", "double"], 2);
    assert_eq!(
        fields(&graded["marks"], &["student", "points"]),
        ["ada | 100.0", "bo | null", "cy | null"]
    );
    assert!(
        graded["unplaced"].to_string().contains("more than 20000 files"),
        "{}",
        graded["unplaced"]
    );
}

#[test]
fn a_demo_at_the_top_level_costs_no_marks() {
    if !is_installed("py") || !is_installed("js") {
        return;
    }
    let python = |demo: &str| {
        format!(
            "def double(n):\n    return TABLE[n]\n{demo}\nTABLE = [2 * n for n in range(201)]\n"
        )
    };
    let javascript = |demo: &str| {
        format!(
            "function double(n) {{ return TABLE[n]; }}\n{demo}\nconst TABLE = Array.from({{ length: 201 }}, (_, n) => 2 * n);\n"
        )
    };
    let files = [
        ("a.py", python("n = int(input())\nprint(double(n))")),
        ("b.py", python("import unittest\nunittest.main()")),
        ("c.py", python("assert 1 == 2")),
        ("d.py", python("import sys\nsys.exit(3)")),
        ("e.js", javascript("require('assert').equal(1, 2);")),
        ("f.js", javascript("process.exit(1);")),
        ("g.py", "FACTOR = 2 // 0\ndef double(n):\n    return FACTOR * n\n".to_owned()),
    ];
    let desk = class(&files.each_ref().map(|(name, code)| (*name, &**code)));
    let graded = document(&desk, &["--feedback", "out"], 1);
    let verdicts = fields(&graded["submissions"], &["verdict"]);
    assert_eq!(verdicts[..6], ["accepted"; 6], "{graded}");
    let feedback = desk.read("out/g.txt");
    assert!(
        feedback.contains("ZeroDivisionError")
            && feedback.contains("load")
            && !feedback.contains("mallest"),
        "{feedback}"
    );
    desk.kata(&["check", "double", "class/c.py"])
        .exits(1)
        .says("load")
        .says("c.py:3")
        .omits("mallest");
}

#[test]
fn one_student_is_one_student_and_two_files_are_two_suites() {
    let desk = class(&[
        ("anon_aB3xZ_90210_double.rs", RIGHT),
        ("anon_aB3xZ_90211_double-1.rs", RIGHT),
        ("Zo\u{eb}_double.rs", RIGHT),
        ("Zoe\u{308}/double.rs", RIGHT),
    ]);
    let graded = document(&desk, &[], 0);
    assert_eq!(
        fields(&graded["marks"], &["student", "id"]),
        ["anon_aB3xZ | aB3xZ", "Zo\u{eb} | null"]
    );
    let junit = grade(&desk, &["--format", "junit"]).stdout;
    let suites: std::collections::HashSet<&str> = junit
        .split("<testsuite name=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .collect();
    assert_eq!(suites.len(), 4, "{junit}");
}
