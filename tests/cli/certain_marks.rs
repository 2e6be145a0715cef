//! `kata grade` gives a mark only when it is certain, and only to a student whose identity is proved.

use serde_json::Value;

use crate::grade::{RIGHT, document, fields, grade};
use crate::support::{Desk, repository_file, zipped};
use crate::toolchains::is_installed;

pub const WRONG: &str = "fn double(n: i32) -> i32 { 2 * (n % 50) }";
pub const TRIPLE: &str = "fn triple(n: i32) -> i32 { 3 * n }";
pub const BOTH: [&str; 4] = ["--problem", "double", "--problem", "triple"];

/// With the problems `double` and `triple`, and these files in `class`.
pub fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_double();
    let spec = "format = 1\ntitle = 't'\nfunction = 'triple'\nreturns = 'int'\n\
        [[params]]\nname = 'n'\ntype = 'int'\n[[cases]]\ninput.n = 2\nexpect = 6\n";
    desk.write("problems/triple/problem.toml", spec);
    for (path, content) in files {
        desk.write(&format!("class/{path}"), content);
    }
    desk
}

pub fn marks(graded: &Value) -> Vec<String> {
    fields(&graded["marks"], &["student", "points"])
}

#[test]
fn one_file_counts_for_every_assigned_problem_that_it_solves() {
    let both = format!("{RIGHT}\n{TRIPLE}");
    let desk = class(&[("ada/work.rs", &both), ("bo/double.rs", &both), ("cy/double.rs", RIGHT)]);
    assert_eq!(marks(&document(&desk, &BOTH, 1)), ["ada | 200.0", "bo | 200.0", "cy | 100.0"]);
}

#[test]
fn a_second_solution_in_a_python_file_does_not_overwrite_the_first() {
    if !is_installed("py") {
        return;
    }
    let method = |name, factor| {
        format!("class Solution:\n    def {name}(self, n):\n        return {factor} * n\n")
    };
    let helper = |factor| format!("def go(n):\n    return {factor} * n\n");
    let caller = |name| format!("def {name}(n):\n    return go(n)\n");
    let desk = class(&[
        ("classes.py", &(method("double", 2) + &method("triple", 3))),
        ("corrected.py", &[helper(7), caller("double"), helper(2), method("triple", 3)].concat()),
        (
            "demo.py",
            &[helper(2), caller("double"), "double = double(1)\n".into(), method("triple", 3)]
                .concat(),
        ),
        ("twice.py", &[helper(2), caller("double"), helper(3), caller("triple")].concat()),
    ]);
    desk.edit("problems/double/problem.toml", "time_ms = 400\nmemory_mib = 64", "time_ms = 2000");
    assert_eq!(fields(&document(&desk, &BOTH, 0)["marks"], &["points"]), ["200.0"; 4]);
}

#[test]
fn marks_need_named_problems_unless_every_file_is_for_one() {
    let desk = class(&[("ada/a.rs", RIGHT), ("bo/a.rs", RIGHT)]);
    assert_eq!(marks(&document(&desk, &[], 0)), ["ada | 100.0", "bo | 100.0"]);
    desk.write("class/bo/b.rs", TRIPLE);
    assert_eq!(marks(&document(&desk, &[], 1)), ["ada | null", "bo | null"]);
    grade(&desk, &[]).says("There are no marks").says("--problem").omits("triple 0");
    let sheet = "Identifier,Full name,Grade\nParticipant 1,ada,\n";
    grade(desk.write("s.csv", sheet), &["--gradebook", "s.csv"]).exits(2).says("double and triple");
    assert_eq!(desk.read("s.csv"), sheet);
}

#[test]
fn whoever_lacks_a_problem_and_sent_something_else_comes_first_with_no_mark() {
    let desk = class(&[
        ("ada/a.rs", RIGHT),
        ("ada/b.rs", TRIPLE),
        ("ada/report.pdf", ""),
        ("bo/build/a.rs", RIGHT),
        ("cy/a.rs", RIGHT),
        ("cy/b.rs", "fn thrice(n: i32) -> i32 { 3 * n }"),
        ("di/a.rs", WRONG),
        ("di/b.rs", TRIPLE),
        ("di/final.rar", ""),
        ("ed.rs", RIGHT),
        ("ed_part2.txt", TRIPLE),
    ]);
    let graded = document(&desk, &[&BOTH[..], &["--feedback", "out"]].concat(), 2);
    assert_eq!(marks(&graded), ["ada | 200.0", "bo | null", "cy | null", "di | null", "ed | null"]);
    let reasons = fields(&graded["marks"], &["reason"]);
    for (reason, file) in reasons[1..].iter().zip(["bo/build", "cy/b.rs", "final.rar", "ed_part2"])
    {
        assert!(reason.contains(file), "{reason}");
    }
    assert!(!desk.read("out/cy.txt").contains(", 0 of"));
    assert!(grade(&desk, &BOTH).stdout.starts_with("No mark yet\n  bo: "));
}

#[test]
fn a_draft_gives_no_mark_while_what_may_be_the_real_solution_goes_unjudged() {
    let (other_name, stub) =
        ("fn twice(n: i32) -> i32 { 2 * n }", "fn double(_: i32) -> i32 { todo!() }");
    let desk = class(&[
        ("ada/work.rs", &format!("{RIGHT}\nfn tripple(n: i32) -> i32 {{ 3 * n }}")),
        ("bo/double.rs", &format!("{WRONG}\n{TRIPLE}")),
        ("bo/double_final.rs", other_name),
        ("cy/stub.rs", &format!("{stub}\n{TRIPLE}")),
        ("cy/q1.rs", other_name),
        ("di/stub.rs", &format!("{stub}\n{TRIPLE}")),
        ("di/demo.rs", "fn show() { double(1); }"),
        ("di/README.md", ""),
    ]);
    let graded = document(&desk, &BOTH, 2);
    assert_eq!(marks(&graded), ["ada | null", "bo | null", "cy | null", "di | 100.0"]);
    assert!(graded["marks"][0]["reason"].as_str().unwrap().contains("`tripple`"));
}

#[test]
fn a_mailed_file_goes_to_the_one_student_that_its_name_proves() {
    let desk = class(&[
        ("Hal Ito hw3 final.rs", RIGHT),
        ("Wei Li (102)/a.rs", RIGHT),
        ("Flo Gu_404_assignsubmission_file_/a.rs", WRONG),
        ("s404.rs", RIGHT),
    ]);
    let sheet = |mark: &str| {
        format!(
            "Identifier,Full name,Grade\nParticipant 100,Hal Ito,{mark}\nParticipant 101,Wei Li,\n\
             Participant 102,Wei Li,{mark}\nParticipant 404,Flo Gu,\n"
        )
    };
    grade(desk.write("s.csv", sheet("")), &["--gradebook", "s.csv"])
        .exits(2)
        .says("s404.rs may be theirs too; if it is, put it in a folder named `Flo Gu`");
    assert_eq!(desk.read("s.csv"), sheet("100.00"));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_search_that_is_cut_short_gives_no_mark_and_every_format_says_so() {
    let slow = "fn double(n: i32) -> i32 {
        let start = std::time::Instant::now();
        while start.elapsed().as_millis() < 20 {}
        2 * n
    }";
    let desk = class(&[("ada.rs", slow)]);
    desk.edit("problems/double/problem.toml", "time_ms = 400", "time_ms = 50");
    let graded = document(&desk, &["--feedback", "out"], 2);
    assert_eq!(
        fields(&graded["submissions"], &["verdict", "incomplete", "score"]),
        ["accepted | true | null"]
    );
    assert_eq!(marks(&graded), ["ada | null"]);
    assert!(desk.read("out/ada.txt").contains("incomplete"));
    for format in ["text", "csv", "junit", "html"] {
        assert!(grade(&desk, &["--format", format]).exits(2).stdout.contains("incomplete"));
    }
    assert_eq!(grade(&desk, &["--format", "gradescope"]).exits(2).says("incomplete").stdout, "");
}

#[test]
fn a_library_that_is_not_installed_is_no_students_zero() {
    let desk = class(&[("ada.rs", "use absent::two;\nfn double(n: i32) -> i32 { two() * n }")]);
    let graded = document(&desk, &[], 2);
    assert_eq!(
        fields(&graded["marks"], &["points", "reason"]),
        ["null | ada.rs needs `absent`, which is not installed here"]
    );
}

#[test]
fn a_name_that_only_looks_like_canvass_joins_nobody() {
    let desk = class(&[("first_2026_11_03.rs", RIGHT), ("second_2026_11_04.rs", WRONG)]);
    assert_eq!(
        marks(&document(&desk, &[], 1)),
        ["first_2026_11_03 | 100.0", "second_2026_11_04 | 66.6"]
    );

    let desk = class(&[("lab_3_20231234_a.rs", RIGHT), ("lab_3_20235678_b.rs", WRONG)]);
    assert_eq!(marks(&document(&desk, &[], 2)), ["lab | null"]);
    grade(&desk, &[]).says("the file names look like Canvas's");
    desk.write("class/quillada_7_100_a.rs", RIGHT).write("class/ngbo_8_101_a.rs", WRONG);
    desk.write("class/ngbo_8_102_b.rs", RIGHT);
    assert_eq!(marks(&document(&desk, &[], 2)), ["lab | null", "ngbo | 100.0", "quillada | 100.0"]);
    let sheet = |ada, bo| {
        format!("Student,ID,Lab (1)\n\"Lee, Kim\",3,\n\"Quill, Ada\",7,{ada}\n\"Ng, Bo\",8,{bo}\n")
    };
    grade(desk.write("s.csv", sheet("", "")), &["--gradebook", "s.csv"])
        .exits(2)
        .says("the id 3 is `Lee, Kim`");
    assert_eq!(desk.read("s.csv"), sheet("100.00", "100.00"));
}

#[test]
fn late_work_is_found_at_any_depth_and_in_any_number_of_downloads() {
    let desk = class(&[
        ("Ada Quill_11_assignsubmission_file_/a.rs", WRONG),
        ("late/Bo Ng_12_assignsubmission_file_/a.rs", RIGHT),
        ("resits/may/Cy_13_assignsubmission_file_/a.rs", RIGHT),
        ("late/di.rs", RIGHT),
    ]);
    let again = zipped(&[("Ada Quill_11_assignsubmission_file_/a.rs", WRONG.as_bytes())]);
    desk.write("again.zip", again).write("late/quill-ada/a.rs", RIGHT);
    desk.write("mail/Ed_15_assignsubmission_file_/a.rs", RIGHT);
    let graded =
        document(&desk, &["again.zip", "late", "mail/Ed_15_assignsubmission_file_/a.rs"], 1);
    assert_eq!(
        fields(&graded["marks"], &["student", "id", "points", "late"]),
        [
            "Ada Quill | 11 | 100.0 | true",
            "Bo Ng | 12 | 100.0 | true",
            "Cy | 13 | 100.0 | false",
            "di | null | 100.0 | true",
            "Ed | 15 | 100.0 | false"
        ]
    );
    assert_eq!(
        fields(&graded["submissions"], &["path"])[..3],
        [
            "class/Ada Quill_11_assignsubmission_file_/a.rs",
            "late/quill-ada/a.rs",
            "class/late/Bo Ng_12_assignsubmission_file_/a.rs"
        ]
    );
    assert_eq!(graded["notes"][0], "`quill-ada` was matched by name to Ada Quill.");
}

#[test]
fn a_teams_mark_goes_to_its_members_and_not_to_the_participant_with_its_number() {
    let desk = class(&[
        ("Red team_2_assignsubmission_file/a.rs", RIGHT),
        ("AB_1_assignsubmission_file/a.rs", WRONG),
    ]);
    let sheet = |heading: &str, red: &str, other: &str| {
        format!(
            "Identifier,Full name,{heading},Grade\nParticipant 1,Ada,Red_team,{red}\n\
             Participant 2,Bo,A/B,{other}\nParticipant 3,Cy,Red_team,{red}\nParticipant 4,Di,Blue,\n"
        )
    };
    let run = |sheet: &str| grade(desk.write("s.csv", sheet), &["--gradebook", "s.csv"]);
    run(&sheet("Group", "", "")).exits(1).says("group to Ada and Cy");
    assert_eq!(desk.read("s.csv"), sheet("Group", "100.00", "66.67"));
    run(&sheet("Notes", "", "")).exits(2).says("`Group` column");
    assert_eq!(desk.read("s.csv"), sheet("Notes", "", ""));
    desk.write("class/Red team_2_assignsubmission_file/a.rs", WRONG)
        .write("class/late/Ada.rs", RIGHT);
    run(&sheet("Group", "", "")).exits(2).says("Cy: not all of their work was judged: late/Ada.rs");
}

#[test]
fn the_latest_of_two_files_with_one_date_is_not_guessed() {
    let desk = class(&[]);
    let files = [("ada/a.rs", RIGHT.as_bytes()), ("ada/b.rs", WRONG.as_bytes())];
    desk.write("all.zip", zipped(&files)).write(
        "week.toml",
        "format = 1\ncounts = 'latest'\npack = '.'\n[[problems]]\nid = 'double'",
    );
    let run = desk.kata(&["grade", "all.zip", "--assignment", "week.toml", "--no-sandbox"]);
    run.exits(2).says("ada/a.rs and ada/b.rs have the same date");
}

#[test]
fn katas_own_files_are_litter() {
    let student = Desk::new();
    student.kata(&["handout", "n-queens", "subsets", "--to", "."]).exits(0);
    student.kata(&["start", "n-queens", "--lang", "rust"]).exits(0);
    student.write("practice/n_queens.rs", repository_file("solutions/n-queens/reference.rs"));
    let desk = class(&[]);
    for file in walkdir::WalkDir::new(student.path("")).into_iter().flatten() {
        let name = file.path().strip_prefix(student.path("")).unwrap().to_str().unwrap();
        if file.file_type().is_file() {
            desk.write(&format!("class/ada/{name}"), student.read(name));
        }
    }
    let graded = document(&desk, &["--problem", "n-queens", "--problem", "subsets"], 1);
    assert_eq!(fields(&graded["unplaced"], &["path"]), [""; 0]);
    assert_eq!(marks(&graded), ["ada | 100.0"]);
}
