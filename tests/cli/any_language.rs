//! A problem's own code may be in any language.

use serde_json::json;

use crate::support::{Desk, Run};
use crate::toolchains::{EXTENSIONS, installed, is_installed};

/// Any two cells of the grid that add up to the target, as `[row, col, row, col]`.
const PAIR: &str = r#"
format = 1
title = "Pair"
function = "find_pair"
returns = "option<list<int>>"
search = { smallest = 40, random = 40 }

[[params]]
name = "cells"
type = "grid<int>"
rows = [1, 1]
cols = [2, 6]
range = [0, 9]

[[params]]
name = "target"
type = "int"
range = [0, 18]

[[cases]]
name = "two-ways"
input = { cells = [[1, 2, 3, 4]], target = 5 }
expect = [0, 3]

[[cases]]
name = "none"
input = { cells = [[1, 2]], target = 9 }
no_solution = true

[[cases]]
name = "generated"
generate = { seed = 7, size = 3 }
expect_from_reference = true
"#;

/// Reference, checker, validator, generator and explanation, in each language.
const CODE: [[&str; 5]; 5] = [
    [
        "fn find_pair(c: Vec<Vec<i32>>, t: i32) -> Option<Vec<usize>> { let c = &c[0]; (0..c.len()).flat_map(|i| (i + 1..c.len()).map(move |j| vec![i, j])).find(|p| c[p[0]] + c[p[1]] == t) }",
        "fn check(c: Vec<Vec<i32>>, t: i32, _: Option<Vec<i32>>, a: Vec<i32>) -> Result<(), (String, Vec<(i32, i32)>)> { if a.len() != 2 || a[0] == a[1] || a.iter().any(|i| *i < 0 || *i as usize >= c[0].len()) { return Err((\"not two cells\".into(), vec![])); } if c[0][a[0] as usize] + c[0][a[1] as usize] == t { Ok(()) } else { Err((\"wrong sum\".into(), vec![(0, a[1])])) } }",
        "fn validate(_: Vec<Vec<i32>>, t: i32) -> Option<&'static str> { (t == 13).then_some(\"unlucky\") }",
        "fn generate(seed: u64, size: usize) -> (Vec<Vec<u64>>, usize) { (vec![vec![seed % 10, 4]], size % 12) }",
        "fn explain(_: Vec<Vec<i32>>, _: i32) -> (String, Vec<(i32, i32, char)>) { (\"start here\".into(), vec![(0, 0, '*')]) }",
    ],
    [
        "def find_pair(c, t):\n    return next(([i, j] for i, j in combinations(range(len(c[0])), 2) if c[0][i] + c[0][j] == t), None)",
        "def check(c, t, expected, a):\n    if len(a) != 2 or a[0] == a[1] or any(not 0 <= i < len(c[0]) for i in a):\n        return 'not two cells'\n    if c[0][a[0]] + c[0][a[1]] != t:\n        return 'wrong sum', [(0, a[1])]",
        "def validate(c, t):\n    if t == 13:\n        return 'unlucky'",
        "def generate(seed, size):\n    return [[seed % 10, 4]], size % 12",
        "def explain(c, t):\n    return 'start here', [(0, 0, '*')]",
    ],
    [
        "optional<vector<int>> findPair(vector<vector<int>>& c, int t) { int n = c[0].size(); for (int i = 0; i < n; i++) for (int j = i + 1; j < n; j++) if (c[0][i] + c[0][j] == t) return vector{i, j}; return {}; }",
        "optional<pair<string, vector<pair<int, int>>>> check(vector<vector<int>>& c, int t, optional<vector<int>>, vector<int> a) { if (a.size() != 2 || a[0] == a[1] || size_t(a[0]) >= c[0].size() || size_t(a[1]) >= c[0].size()) return {{\"not two cells\", {}}}; if (c[0][a[0]] + c[0][a[1]] != t) return {{\"wrong sum\", {{0, a[1]}}}}; return {}; }",
        "string validate(vector<vector<int>>&, int t) { return t == 13 ? \"unlucky\" : \"\"; }",
        "tuple<vector<vector<int>>, int> generate(unsigned long long seed, int size) { return {{{int(seed % 10), 4}}, size % 12}; }",
        "pair<string, vector<tuple<int, int, char>>> explain(vector<vector<int>>&, int) { return {\"start here\", {{0, 0, '*'}}}; }",
    ],
    [
        "int[] findPair(int[][] c, int t) { for (int i = 0; i < c[0].length; i++) for (int j = i + 1; j < c[0].length; j++) if (c[0][i] + c[0][j] == t) return new int[] {i, j}; return null; }",
        "public class Checker { static Object check(int[][] c, int t, int[] expected, int[] a) { if (a.length != 2 || a[0] == a[1] || Arrays.stream(a).anyMatch(i -> i < 0 || i >= c[0].length)) return \"not two cells\"; return c[0][a[0]] + c[0][a[1]] == t ? null : List.of(\"wrong sum\", new int[][] {{0, a[1]}}); } }",
        "String validate(int[][] c, int t) { return t == 13 ? \"unlucky\" : null; }",
        "Object[] generate(long seed, int size) { return new Object[] {new long[][] {{seed % 10, 4}}, size % 12}; }",
        "List<Object> explain(int[][] c, int t) { return List.of(\"start here\", List.of(List.of(0, 0, '*'))); }",
    ],
    [
        "function findPair([c], t) { for (let i = 0; i < c.length; i++) for (let j = i + 1; j < c.length; j++) if (c[i] + c[j] === t) return [i, j]; return null; }",
        "function check([c], t, expected, a) { if (a.length !== 2 || a[0] === a[1] || a.some((i) => !(i in c))) return 'not two cells'; if (c[a[0]] + c[a[1]] !== t) return ['wrong sum', [[0, a[1]]]]; }",
        "exports.validate = (c, t) => { if (t === 13) return 'unlucky'; };",
        "const generate = (seed, size) => [[[seed % 10, 4]], size % 12];",
        "module.exports = { explain(c, t) { return ['start here', [[0, 0, '*']]]; } };",
    ],
];

const FILES: [&str; 5] = [
    "solutions/pair/reference",
    "problems/pair/checker",
    "problems/pair/validator",
    "problems/pair/generator",
    "problems/pair/explain",
];

#[test]
#[ignore = "slow: it goes through every language"]
fn every_role_works_in_every_language_and_they_mix() {
    if !EXTENSIONS.into_iter().all(is_installed) {
        return;
    }
    // Each pack has a file in each language, and over the five packs each role has had every one.
    for shift in 0..5 {
        let desk = Desk::new();
        desk.write("problems/pair/problem.toml", PAIR);
        for (role, file) in FILES.iter().enumerate() {
            let language = (role + shift) % 5;
            desk.write(&format!("{file}.{}", EXTENSIONS[language]), CODE[language][role]);
        }
        desk.kata(&["verify", "pair"])
            .exits(0)
            .says("3 cases, 80 generated inputs")
            .omits("warning");
        let from_the_right = CODE[1][0].replace("range(len(c[0]))", "range(len(c[0]))[::-1]");
        desk.judge_file("pair", "right.py", &from_the_right, "accepted");
        desk.write("wrong.py", "def find_pair(c, t): return [0, 1]");
        let run = desk.kata(&["check", "pair", "wrong.py", "--case", "two-ways"]);
        run.exits(1).says("wrong sum").says("*[2]3 4").says("start here");
        let run = desk.kata(&["check", "pair", "wrong.py", "--case", "generated"]);
        run.says("target = 3").says("*[4]");
        desk.kata(&["solve", "pair", "cells=[[1,2]]", "target=13"]).exits(2).says("unlucky");
    }
}

fn without_rust(desk: &Desk, arguments: &[&str]) -> Run {
    Run::of(desk.command(arguments).env("KATA_RUSTC", "/no/rustc"))
}

#[test]
fn a_teacher_needs_only_python() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    let kata = |arguments: &[&str]| without_rust(&desk, arguments);
    kata(&["new", "subset-sum", "--lang", "python"]).exits(0).says("reference.py");
    desk.write(
        "problems/subset-sum/checker.py",
        "def check(numbers, target, expected, answer):\n    if answer != expected:\n        return f'there are {expected} ways'",
    );
    desk.write(
        "problems/subset-sum/generator.py",
        "from kata import Random\ndef generate(seed, size):\n    r = Random(seed)\n    return [r.between(1, 9) for _ in range(size % 9)], r.below(30)",
    );
    let right = desk.read("solutions/subset-sum/reference.py");
    kata(&["verify", "subset-sum"])
        .exits(0)
        .says("4010 generated inputs, 1 mistake caught")
        .omits("warning");
    kata(&["add-case", "subset-sum", "numbers=[4,4]", "target=4"]).exits(0).says("expect = 2");
    kata(&["solution", "subset-sum", "--yes"]).says("# solutions/subset-sum/reference.py");

    desk.write("class/ada.py", &right);
    desk.write(
        "class/bob.py",
        right.replace("count(numbers,", "count([n for n in numbers if n < 7],"),
    );
    kata(&["check", "class/bob.py"])
        .exits(1)
        .says("there are 1 ways")
        .says("numbers = [7] target = 7");
    kata(&["trace", "class/bob.py"]).exits(0).says("reference");
    let run = kata(&["grade", "class", "--pack", ".", "--no-sandbox", "--format", "csv"]);
    run.exits(1).says("ada,subset-sum,accepted,100").says("bob,subset-sum,wrong-answer,87.5");
    desk.write("slip.py", right.replace(" + count(rest, missing)", ""));
    kata(&["hint", "subset-sum", "slip.py"]).exits(0).says("never tries leaving it");
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_new_problem_verifies_in_each_language() {
    let desk = Desk::new();
    for (extension, language) in installed(["rust", "python", "cpp", "java", "javascript"]) {
        let id = format!("in-{language}");
        let files = &desk.json(&["new", &id, "--lang", language], 0)["files"];
        assert_eq!(files[2], format!("solutions/{id}/reference.{extension}"));
        desk.kata(&["verify", &id]).exits(0).says("1 mistake caught").omits("warning");
    }
}

#[test]
fn a_seed_gives_the_same_stream_in_each_language() {
    let spec = "format = 1\ntitle = 't'\nfunction = 'same'\nreturns = 'list<int>'\nsearch = { random = 0 }\n\
        [[params]]\nname = 'items'\ntype = 'list<int>'\n\
        [[cases]]\ngenerate = { seed = 4000000000, size = 6 }\nexpect = []";
    let generators = [
        (
            "rs",
            "fn generate(seed: u64, size: usize) -> Vec<usize> { let mut r = kata::Random::new(seed); let mut v: Vec<usize> = (0..size).collect(); r.shuffle(&mut v); let p = *r.pick(&v); v.extend([p, r.below(1000), r.between(5, 99), r.chance(50).into(), (r.next_u64() % 1000) as usize]); v }",
        ),
        (
            "py",
            "import kata\ndef generate(seed, size):\n    r = kata.Random(seed)\n    v = list(range(size))\n    r.shuffle(v)\n    return v + [r.pick(v), r.below(1000), r.between(5, 99), int(r.chance(50)), r.next_u64() % 1000]",
        ),
        (
            "js",
            "const { Random } = require('kata');\nfunction generate(seed, size) { const r = new Random(seed), v = [...Array(size).keys()]; r.shuffle(v); return [...v, r.pick(v), r.below(1000), r.between(5, 99), +r.chance(50), r.nextU64() % 1000n]; }",
        ),
    ];
    let streams = generators.iter().filter(|(extension, _)| is_installed(extension)).map(
        |(extension, generator)| {
            let desk = Desk::new();
            desk.write("problems/same/problem.toml", spec);
            desk.write(&format!("problems/same/generator.{extension}"), generator);
            let report = desk.judge(
                "same",
                "fn same(items: Vec<i32>) -> Vec<i32> { items }",
                "wrong-answer",
            );
            report["counterexample"]["input"]["items"].clone()
        },
    );
    let streams: Vec<_> = streams.collect();
    for stream in &streams {
        assert_eq!(stream.as_array().unwrap().len(), 11);
        assert_eq!(*stream, streams[0]);
    }
}

#[test]
fn a_reference_gets_its_languages_time() {
    if !is_installed("py") {
        return;
    }
    // The limit is 400 ms, and five times that in Python.
    let desk = Desk::with_double();
    std::fs::remove_file(desk.path("solutions/double/reference.rs")).unwrap();
    desk.write(
        "solutions/double/reference.py",
        "import time\ndef double(n):\n    start = time.process_time()\n    while n == 9 and time.process_time() < start + 0.7:\n        sum(range(2_000_000))\n    return 2 * n",
    );
    desk.judge("double", "fn double(n: i32) -> i32 { 2 * n }", "accepted");
    assert_eq!(desk.json(&["add-case", "double", "n=9"], 0)["tier"], "core");
}

#[test]
fn the_rust_reference_is_the_oracle_and_the_others_must_agree() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.write("solutions/double/reference.py", "def double(n): return 2 * (n % 100)");
    assert_eq!(desk.json(&["solve", "double", "n=120"], 0)["answer"], 240);
    desk.kata(&["verify", "double"])
        .exits(1)
        .says("reference.py it disagrees with reference.rs on n=100");
    let run = Run::of(desk.command(&["verify", "double"]).env("KATA_PYTHON", "/no/python"));
    run.exits(0).says("reference.py not verified");
}

#[test]
fn a_fault_in_python_code_breaks_the_problem() {
    if !is_installed("py") {
        return;
    }
    for (checker, cause) in [
        ("def check(n, expected, answer):\n    return 1 // 0", "checker.py:2: ZeroDivisionError"),
        ("def check(n, expected, answer)\n    pass", "checker.py: it does not compile"),
        (
            "def check(n, expected, answer):\n    return answer == expected",
            "must return nothing when all is well",
        ),
    ] {
        let desk = Desk::with_double();
        let run = desk
            .write("problems/double/checker.py", checker)
            .report("double", "fn double(n: i32) -> i32 { 2 * n }");
        run.exits(2).says("broken problem").says(cause);
    }
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    if is_installed("py") {
        let desk = Desk::with_double();
        desk.write(
            "problems/double/generator.py",
            "def generate(seed, size): return random.randrange(200)",
        );
        desk.kata(&["verify", "double"]).exits(0).says("different inputs for the same seed");
    }
}

#[test]
fn keywords_are_renamed_in_every_stub() {
    for (function, params) in [
        ("new", ["from", "self", "string", "int", "fn", "a1", "a_1", "var"]),
        ("match", ["errno", "vector", "class", "from_", "from", "type", "in", "this"]),
        ("assert", ["a", "b", "c", "d", "e", "f", "g", "h"]),
    ] {
        let tables =
            params.map(|name| format!("[[params]]\nname = '{name}'\ntype = 'list<string>'\n"));
        let input = params.map(|name| format!("input.{name} = []\n"));
        let desk = Desk::new();
        desk.write(
            "problems/p/problem.toml",
            format!("format = 1\ntitle = 't'\nfunction = '{function}'\nreturns = 'int'\n{}[[cases]]\nexpect = 0\n{}", tables.concat(), input.concat()),
        );
        let ignored = ["_: Vec<String>"; 8].join(", ");
        desk.write(
            "solutions/p/reference.rs",
            format!("fn r#{function}({ignored}) -> i32 {{ 0 }}"),
        );
        assert_eq!(desk.json(&["verify", "p"], 0)["warnings"], json!([]));
        for (extension, ()) in installed([(); 5]) {
            desk.kata(&["start", "p", "--lang", extension]).exits(0);
            let file = format!("practice/p.{extension}");
            assert_eq!(desk.json(&["check", "p", &file], 1)["verdict"], "runtime-error");
        }
    }
}

#[test]
fn verify_reports_a_stub_that_does_not_build() {
    if is_installed("cpp") {
        // A macro of the C library that no list of keywords has.
        let desk = Desk::with_double();
        desk.edit("problems/double/problem.toml", "\"double\"", "\"strndupa\"");
        desk.edit("solutions/double/reference.rs", "double", "strndupa");
        desk.kata(&["verify", "double"]).exits(1).says("its C++ stub does not compile");
    }
}
