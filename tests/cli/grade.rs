//! `kata grade`.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::{Value, json};

use crate::support::{Desk, Run, repository_file};
use crate::toolchains::is_installed;

pub const RIGHT: &str = "fn double(n: i32) -> i32 { 2 * n }";

/// With `double` as the teacher's pack. The sandbox has tests of its own, so any kernel will do here.
pub fn grade(desk: &Desk, arguments: &[&str]) -> Run {
    let run =
        |more: &[&str]| desk.kata(&[&["grade", "class", "--pack", "."], arguments, more].concat());
    Some(run(&[]))
        .filter(|run| !run.stderr.contains("cannot be sandboxed"))
        .unwrap_or_else(|| run(&["--no-sandbox"]))
}

pub fn document(desk: &Desk, arguments: &[&str], code: i32) -> Value {
    serde_json::from_str(
        &grade(desk, &[arguments, &["--format", "json"]].concat()).exits(code).stdout,
    )
    .unwrap()
}

pub fn fields(list: &Value, names: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| names.iter().map(|name| text(&item[name])).collect::<Vec<_>>().join(" | "))
        .collect()
}

#[test]
fn folders_are_taken_as_they_arrive_and_no_file_is_dropped() {
    let desk = Desk::with_double();
    let queens = repository_file("solutions/n-queens/reference.rs");
    for (path, content) in [
        ("ada_double.rs", RIGHT),
        ("n-queens - ada.rs", &queens),
        ("Zoë Ü/week 1/a.rs", RIGHT),
        ("Zoë Ü/week 1/notes.txt", ""),
        ("Zoë Ü/.git/config", ""),
        ("Kim Lee_11_assignsubmission_file_/double.rs", "nonsense"),
        ("Kim Lee_12_assignsubmission_file_mine.rs", RIGHT),
        ("ngbo_LATE_31_901_double-1.rs", RIGHT),
        ("ozzy_32_902_work.zip", ""),
        ("double/pat.rs", &" ".repeat(2 << 20)),
        ("mystery.rs", "fn main() {}"),
        ("README.md", ""),
        ("__MACOSX/._ada_double.rs", ""),
        ("Zoë Ü/.DS_Store", ""),
    ] {
        desk.write(&format!("class/{path}"), content);
    }
    std::os::unix::fs::symlink(
        desk.path("solutions/double/reference.rs"),
        desk.path("class/sly.rs"),
    )
    .unwrap();
    let graded = document(&desk, &[], 2);
    let expected = [
        "ada | n-queens | accepted | 100.0",
        "ada | double | accepted | 100.0",
        "Kim Lee (11) | double | compile-error | 0.0",
        "Kim Lee (12) | double | accepted | 100.0",
        "ngbo | double | accepted | 100.0",
        "ozzy | n-queens | skipped | null",
        "ozzy | double | skipped | null",
        "pat | double | compile-error | 0.0",
        "Zoë Ü | double | accepted | 100.0",
    ];
    assert_eq!(
        fields(&graded["submissions"], &["student", "problem", "verdict", "score"]),
        expected
    );
    assert_eq!(graded["submissions"][8]["path"], "Zoë Ü/week 1/a.rs");
    let expected = [
        "README.md | is not in a language that kata judges",
        "Zoë Ü/.git | is a folder of a tool's own files",
        "Zoë Ü/week 1/notes.txt | is not in a language that kata judges",
        "mystery.rs | is named for no problem, and defines no problem's function",
        "ozzy_32_902_work.zip | cannot be read: invalid Zip archive: Could not find EOCD",
        "sly.rs | is a link, and links are not followed",
    ];
    assert_eq!(fields(&graded["unplaced"], &["path", "reason"]), expected);
    let missing = fields(&graded["missing"], &["student", "problem"]);
    assert!(
        ["Zoë Ü | n-queens", "ngbo | n-queens"]
            .iter()
            .all(|row| missing.contains(&row.to_string())),
        "{missing:?}"
    );

    let run = grade(&desk, &["--problem", "double"]);
    run.says("mystery double 0 compile-error")
        .says("ozzy double not read")
        .says("is for n-queens, which is not assigned");
}

#[test]
fn the_current_folders_pack_is_ignored() {
    let desk = Desk::with_double();
    desk.write("class/ada.rs", RIGHT)
        .kata(&["grade", "class", "--problem", "double", "--no-sandbox"])
        .exits(2)
        .says("no problem named `double`");
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn scores_come_from_weights_and_do_not_depend_on_the_job_count() {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "name = \"three\"", "name = \"three\"\nweight = 2");
    desk.edit("problems/double/problem.toml", "time_ms = 400", "time_ms = 1000");
    let fixtures = ["endless_loop", "memory_hog", "output_flood", "panic", "sleep"];
    for name in fixtures {
        desk.write(
            &format!("class/{name}.rs"),
            repository_file(&format!("tests/fixtures/broken/{name}.rs")),
        );
    }
    desk.write("class/right.rs", RIGHT)
        .write("class/subtle.rs", "fn double(n: i32) -> i32 { 2 * (n % 199) }");
    let expected = [
        "time-limit | 75.0",
        "memory-limit | 75.0",
        "output-limit | 75.0",
        "runtime-error | 75.0",
        "accepted | 100.0",
        "time-limit | 75.0",
        "wrong-answer | 87.5",
    ];
    for jobs in ["1", "8"] {
        // Another title makes it another problem, so nothing comes from the cache.
        desk.edit(
            "problems/double/problem.toml",
            "title = \"",
            &format!("title = \"{jobs} {} ", std::process::id()),
        );
        assert_eq!(
            fields(&document(&desk, &["--jobs", jobs], 1)["submissions"], &["verdict", "score"]),
            expected,
            "{jobs}"
        );
    }
}

#[test]
fn a_regrade_judges_only_what_changed() {
    let desk = Desk::with_double();
    let stamping = "fn double(_: i32) -> i32 { panic!(\"{:?}\", std::time::SystemTime::now()) }";
    desk.write("class/a.rs", stamping).write("class/b.rs", stamping);
    let messages = || fields(&document(&desk, &[], 1)["submissions"], &["message"]);
    let first = messages();
    desk.write("class/b.rs", format!("{stamping}\n"));
    let second = messages();
    assert!(first[0] == second[0] && first[1] != second[1]);
    desk.write("problems/double/cases/more.toml", "[[cases]]\ninput.n = 9\nexpect = 18");
    assert_ne!(messages()[0], first[0]);
}

#[test]
fn hidden_cases_count_but_never_reach_a_student() {
    let desk = Desk::with_double();
    desk.write(
        "problems/double/cases/h.toml",
        "[[cases]]\nname = 'sneaky'\nhidden = true\ninput.n = 173\nexpect = 346",
    );
    desk.write("class/ada.rs", "fn double(n: i32) -> i32 { println!(\"saw {n}\"); if n == 173 { panic!(\"on {n}\") } 2 * n }");
    for search in [&[][..], &["--no-search"]] {
        assert_eq!(
            fields(&document(&desk, search, 1)["submissions"], &["verdict", "score", "message"]),
            ["runtime-error | 75.0 | a hidden case fails"]
        );
        for format in ["gradescope", "junit"] {
            let run = grade(&desk, &[search, &["--format", format, "--feedback", "out"]].concat());
            run.exits(1)
                .says("Hidden cases: 0 of 1 passed")
                .omits("173")
                .omits("346")
                .omits("sneaky");
        }
        assert_eq!(
            desk.read("out/ada.txt"),
            "double (ada.rs): runtime-error, 75 of 100\n\n  Hidden cases: 0 of 1 passed.\n"
        );
    }
}

#[test]
fn a_generated_hidden_input_stays_hidden_when_the_search_finds_it() {
    let desk = Desk::with_double();
    desk.write("problems/double/generator.rs", "fn generate(_: u64, _: i32) -> i32 { 173 }").write(
        "problems/double/cases/h.toml",
        "[[cases]]\nhidden = true\ngenerate = { seed = 1, size = 1 }\nexpect = 346",
    );
    desk.write("class/ada.rs", "fn double(n: i32) -> i32 { if n == 173 { 0 } else { 2 * n } }");
    grade(&desk, &["--format", "gradescope"]).exits(1).says("0 of 1 passed").omits("173");
}

#[test]
fn accents_do_not_move_a_name_to_the_end() {
    let desk = Desk::with_double();
    for student in ["Dana", "Çelik", "bo"] {
        desk.write(&format!("class/{student}.rs"), RIGHT);
    }
    assert_eq!(
        fields(&document(&desk, &[], 0)["submissions"], &["student"]),
        ["bo", "Çelik", "Dana"]
    );
}

#[test]
fn a_fault_of_the_problem_is_no_students_zero() {
    let desk = Desk::with_double();
    desk.edit("problems/double/problem.toml", "expect = 6", "expect = 7")
        .write("class/ada.rs", RIGHT);
    assert_eq!(
        fields(&document(&desk, &[], 2)["submissions"], &["verdict", "score"]),
        ["skipped | null"]
    );
    assert_eq!(grade(&desk, &["--format", "gradescope"]).exits(2).stdout, "");
}

#[test]
fn names_and_output_stay_text_in_every_format() {
    let desk = Desk::with_double();
    let source = r#"fn double(n: i32) -> i32 { println!("</pre><script>]]>\x1b[2J"); panic!("<b>&\u{ffff};=1") }"#;
    desk.write("class/=cmd(),\"<i>\u{1b}[31m.rs", source);
    let output = |format| {
        grade(&desk, &["--format", format, "--feedback", "class/out"]).exits(1).stdout.clone()
    };
    for format in ["text", "csv", "junit", "html", "gradescope"] {
        assert!(!output(format).contains(['\u{1b}', '\u{ffff}']), "{format}");
    }
    for format in ["junit", "html"] {
        let markup = output(format);
        assert!(
            ["<script", "<b>", "<i>", "]]>"].iter().all(|raw| !markup.contains(raw))
                && markup.contains("&lt;script&gt;"),
            "{markup}"
        );
    }
    let table = output("csv");
    let records: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(
        (records.len(), &records[0][0], &records[0][3]),
        (1, "'=cmd(),\"<i>\\u{1b}[31m", "0")
    );
    assert!(records[0][5].ends_with(";'=1"), "{table}");
    assert!(desk.read("class/out/_cmd()___i___31m.txt").contains("│ </pre><script>"));
}

#[test]
fn junit_has_only_the_attributes_of_its_schema() {
    let desk = Desk::with_double();
    desk.write("class/a.rs", "fn double(n: i32) -> i32 { n }").write("class/b/b.pdf", "");
    let xml = grade(&desk, &["--format", "junit"]).stdout;
    let (tag, attribute) =
        (Regex::new(r"<([a-z-]+)([^>]*)>").unwrap(), Regex::new(r#" (\w+)="[^"]*""#).unwrap());
    let shape = |[name, rest]: [&str; 2]| {
        let attributes = attribute.captures_iter(rest).map(|it| it[1].to_owned());
        format!("{name}: {}", attributes.collect::<Vec<_>>().join(" "))
    };
    let shapes: BTreeSet<String> =
        tag.captures_iter(&xml).map(|it| shape(it.extract().1)).collect();
    let allowed = [
        "error: message type",
        "failure: message type",
        "skipped: message type",
        "testcase: name classname",
        "testsuite: name tests failures errors skipped",
        "testsuites: name tests failures errors",
    ];
    assert_eq!(Vec::from_iter(shapes), allowed);
}

#[test]
fn gradescope_gets_one_students_results() {
    let desk = Desk::with_double();
    desk.write("class/mine.rs", RIGHT);
    let results: Value = serde_json::from_str(
        &grade(&desk, &["--format", "gradescope", "--problem", "double", "--problem", "sudoku"])
            .stdout,
    )
    .unwrap();
    assert_eq!(
        (&results["score"], &results["test_output_format"]),
        (&json!(100.0), &json!("text"))
    );
    assert_eq!(
        fields(&results["tests"], &["name", "score", "max_score", "status"]),
        ["sudoku | 0.0 | 100 | failed", "double | 100.0 | 100 | passed"]
    );
}

#[test]
fn the_page_puts_the_most_common_failure_on_top() {
    let desk = Desk::with_double();
    for (student, body) in [("a", "2 * n + 1"), ("b", "n"), ("c", "n * n"), ("d", "2 * n")] {
        desk.write(
            &format!("class/{student}.rs"),
            format!("fn double(n: i32) -> i32 {{ {body} }}"),
        );
    }
    let page = grade(&desk, &["--format", "html"]).stdout;
    assert!(page.find("<h3>2 ×").unwrap() < page.find("<h3>1 ×").unwrap());
    assert!(
        page.contains("4 submissions: 1 accepted")
            && !page.contains("http://")
            && !page.contains("https://")
    );
    desk.kata(&["list", "--format", "html"]).exits(2).says("only `kata grade`");
}

#[test]
fn a_variable_or_helper_does_not_make_a_file_another_problems() {
    let files = [
        ("py", "def subsetsWithDup(nums):\n    subsets = [()]\n    return subsets"),
        (
            "py",
            "subsets = list()\ndef subsets_with_dup(nums, start=0):\n    def subsets(nums): pass",
        ),
        (
            "py",
            "# subsets(nums) would repeat some\nclass Solution:\n    def subsetsWithDup(self, nums): pass\n    def subsets(self, nums, i): pass",
        ),
        (
            "js",
            "var subsetsWithDup = function (nums) { const subsets = (nums) => []; return 'permute()'; };",
        ),
        (
            "java",
            "class Solution { List<List<Integer>> subsets = null; Object subsetsWithDup(int[] n) { return subsets; } void subsets(int[] n, int i) {} }",
        ),
        (
            "cpp",
            "vector<vector<int>> subsetsWithDup(vector<int>& n) { vector<vector<int>> subsets(1); return subsets; }",
        ),
        (
            "rs",
            "fn subsets_with_dup(_: Vec<i32>) -> Vec<Vec<i32>> { let subsets = vec![]; subsets }",
        ),
    ];
    let desk = Desk::with_double();
    let files: Vec<_> = files.iter().filter(|(extension, _)| is_installed(extension)).collect();
    for (number, (extension, source)) in files.iter().enumerate() {
        desk.write(&format!("class/s{number}/subsets_ii.{extension}"), source);
    }
    let graded = document(&desk, &["--no-search"], 1);
    assert_eq!(fields(&graded["submissions"], &["problem"]), vec!["subsets-2"; files.len()]);

    // With the same parameters, only the assignment can tell which is the helper.
    let both = "fn subsets(_: Vec<i32>) {} fn subsets_with_dup(_: Vec<i32>) {}";
    let graded = document(
        Desk::with_double().write("class/ada/subsets_ii.rs", both),
        &["--problem", "subsets-2"],
        1,
    );
    assert_eq!(fields(&graded["submissions"], &["problem"]), ["subsets-2"]);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_file_that_overwhelms_the_parser_stops_nobody_else() {
    let desk = Desk::with_double();
    desk.write("class/ada.rs", RIGHT).write("class/bob.java", "a<".repeat(20_000));
    let graded = document(&desk, &[], 1);
    assert_eq!(fields(&graded["submissions"], &["student", "verdict"]), ["ada | accepted"]);
}
