//! A teacher's own pack: its hidden cases always count, and nothing leaks from it.

use std::os::unix::fs::symlink;

use crate::grade::{RIGHT, document, fields};
use crate::support::{Desk, repository_file};

const EXAM: &str = "private/problems/subsets/cases/added.toml";

fn teacher() -> Desk {
    let desk = Desk::new();
    desk.write("private/.keep", "");
    let words = ["subsets", "nums=[7,-9]", "--name", "exam", "--hidden", "--weight", "2.5"];
    desk.kata(&[&["add-case", "--pack", "private"], &words[..]].concat()).exits(0);
    desk.write("class/ada.rs", repository_file("solutions/subsets/reference.rs"));
    desk
}

#[test]
fn grade_says_what_it_graded_with_and_an_assignment_can_name_its_pack() {
    let desk = teacher();
    desk.write("weeks/3.toml", "format = 1\npack = '../private'\n[[problems]]\nid = 'subsets'");
    let words = ["grade", "class", "--no-sandbox", "--assignment", "weeks/3.toml"];
    desk.kata(&words).exits(0).says(
        "(1 hidden) from the built-in pack and the pack weeks/../private, and generated inputs.",
    );
    let graded = desk.json(&[&words[..], &["--no-search"]].concat(), 0);
    assert_eq!(fields(&graded["problems"], &["id", "hidden", "search"]), ["subsets | 1 | false"]);
    let cases = fields(&graded["submissions"][0]["cases"], &["name", "weight", "hidden"]);
    assert_eq!(cases.last().unwrap(), "exam | 2.5 | true");
    desk.edit("weeks/3.toml", "../private", "private").kata(&words).exits(2).says("3.toml:2");
}

#[test]
fn hidden_cases_that_would_not_count_are_an_error() {
    let desk = teacher();
    desk.kata(&["handout", "subsets", "--pack", "private", "--to", "week"])
        .exits(0)
        .says("is public");
    let grade = |more: &[&str]| desk.kata(&[&["grade", "class", "--no-sandbox"], more].concat());
    grade(&[]).exits(0).says("do not count without --pack private");
    grade(&["--pack", "private", "--pack", "week"]).exits(2).says(EXAM).says("week replaces");
    for (folder, class, pack) in
        [("private", "../class", "."), ("private/problems", "../../class", "..")]
    {
        let inside = |more: &[&str]| {
            let mut command = desk.command(&[&["grade", class, "--no-sandbox"], more].concat());
            crate::support::Run::of(command.current_dir(desk.path(folder)))
        };
        inside(&[]).exits(2).says(&format!("add --pack {pack}"));
        inside(&["--pack", pack]).exits(0).says("1 hidden");
    }
    desk.write("private/problems/subsets/cases/old/more.toml", desk.read(EXAM));
    grade(&["--pack", "private"]).exits(2).says("old/more.toml");
    desk.write("private/problems/subsets/cases/old/more.toml", "");
    desk.edit(EXAM, "hidden", "tier = 'challenge'\nhidden");
    grade(&["--pack", "private"]).exits(2).says("pass --challenge");
}

#[test]
fn hidden_and_weight_are_columns_too() {
    let desk = Desk::with_double();
    desk.write("cases.csv", "n;Hidden;Weight\n7;TRUE;1,5\n8;no;\n9;;4\n")
        .write("class/a.rs", RIGHT);
    desk.kata(&["add-case", "double", "--from", "cases.csv", "--weight", "2"]).exits(0);
    let cases = fields(&document(&desk, &[], 0)["submissions"][0]["cases"], &["hidden", "weight"]);
    assert_eq!(cases[3..], ["false | 2.0", "false | 4.0", "true | 1.5"]);
    desk.kata(&["add-case", "double", "n=10", "--hidden", "--tier", "sample"])
        .exits(2)
        .says("cannot be hidden");
    desk.kata(&["add-case", "double", "n=10", "--weight", "nan"]).exits(2).says("weight must be");
}

#[test]
fn a_built_in_case_that_no_group_names_earns_nothing() {
    let desk = Desk::new();
    let knows_one = "fn subsets(nums: Vec<i32>) -> Vec<Vec<i32>> { vec![vec![], nums] }";
    let groups = "search = 0\n[[problems.groups]]\nname = 'a'\ncases = ['one-number']";
    desk.write("class/ada.rs", knows_one)
        .write("week.toml", format!("format = 1\n[[problems]]\nid = 'subsets'\n{groups}"));
    let words = ["grade", "class", "--no-sandbox", "--assignment", "week.toml"];
    desk.kata(&words).says("are in no group, so each earns nothing");
    assert_eq!(desk.json(&words, 1)["marks"][0]["points"], 100.0);
}

#[test]
fn a_link_is_followed_inside_a_pack_and_never_out_of_it() {
    for link in [
        "problems/double/statement.md",
        "problems/double/checker.py",
        "problems/double/cases",
        "solutions/double/fast.rs",
    ] {
        let (desk, elsewhere) = (Desk::with_double(), Desk::new());
        elsewhere.write("secret/a.toml", "# my password");
        let target = if link.ends_with("cases") { "secret" } else { "secret/a.toml" };
        symlink(elsewhere.path(target), desk.path(link)).unwrap();
        for words in [
            &["show", "double"][..],
            &["handout", "double", "--to", "w"],
            &["new", "b", "--from", "double"],
        ] {
            desk.kata(words).exits(2).says(&format!("{link}: this is a link")).omits("password");
        }
    }
    let desk = Desk::with_double();
    desk.write("common.md", "Twice as much.");
    symlink("../../common.md", desk.path("problems/double/statement.md")).unwrap();
    desk.kata(&["show", "double"]).exits(0).says("Twice as much.");
}

#[test]
fn a_link_is_not_followed_out_of_an_imported_package() {
    for link in ["in/data/secret/2.in", "in/statement"] {
        let desk = Desk::new();
        desk.write("in/data/secret/1.in", "1").write("in/data/secret/1.ans", "1");
        desk.write("in/data/secret/2.ans", "1").write("mine/problem.md", "my password");
        let target = if link.ends_with(".in") { "mine/problem.md" } else { "mine" };
        symlink(desk.path(target), desk.path(link)).unwrap();
        desk.kata(&["new", "a", "--from", "in"]).exits(2).says(&format!("{link}: this is a link"));
        assert!(!desk.path("problems").exists());
    }
}

#[test]
fn a_handout_has_no_comments_and_says_that_it_has_no_solution() {
    let desk = Desk::with_double();
    desk.write(
        "problems/double/statement.md",
        "Double it. <!-- the exam has 173 -->\n\n[//]: # (or 174)\n",
    );
    desk.kata(&["show", "double", "--format", "json"]).says("Double it.").omits("173").omits("174");
    desk.kata(&["handout", "double", "--to", "."]).exits(2).omits("remove").omits("delete");
    desk.kata(&["handout", "double", "--to", "week"]).exits(0).omits("public");
    assert_eq!(desk.read("week/problems/double/statement.md").trim(), "Double it.");
    for words in [&["solution", "double", "--yes"][..], &["solve", "double", "n=2"]] {
        let run = desk.kata(&[words, &["--pack", "week"]].concat());
        run.exits(2).says("there is no solution to double").omits("broken");
    }
}
