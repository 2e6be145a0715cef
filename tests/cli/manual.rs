//! The help and the manual say what is so.

use std::collections::BTreeSet;

use regex::Regex;

use crate::support::{Desk, reference_with, repository_file};
use crate::toolchains::is_installed;

/// The README, and the pages that it lists.
fn pages() -> Vec<String> {
    let readme = repository_file("README.md");
    let links = Regex::new(r"\((docs/\w+\.md)").unwrap();
    let names: BTreeSet<&str> =
        links.captures_iter(&readme).map(|link| link.extract::<1>().1[0]).collect();
    names.into_iter().chain(["README.md"]).map(repository_file).collect()
}

#[test]
fn the_help_lists_every_command_in_a_group_and_each_has_an_example() {
    let desk = Desk::new();
    let help = desk.kata(&["--help"]).stdout;
    let entry = Regex::new(r"(?m)^  ([a-z][a-z-]+)  +\S").unwrap();
    let listed: BTreeSet<&str> =
        entry.captures_iter(&help).map(|line| line.extract::<1>().1[0]).collect();
    let script = desk.kata(&["completions", "bash"]).stdout;
    let known = Regex::new(r"(?m)^ *kata,([a-z-]+)\)").unwrap();
    let known = known.captures_iter(&script).map(|line| line.extract::<1>().1[0]);
    assert_eq!(listed, known.filter(|name| *name != "help").collect());
    assert!(help.contains("For teachers:\n  grade "), "{help}");
    for name in listed {
        let own = desk.kata(&[name, "--help"]).stdout;
        assert!(
            own.split_once("Example").is_some_and(|(_, example)| example.contains(name)),
            "{name}"
        );
    }
}

#[test]
fn the_manual_names_only_commands_and_flags_that_exist() {
    let (desk, pages) = (Desk::new(), pages().concat());
    let command = Regex::new(r"(?m)(?:`|^\$? ?)kata ([a-z][a-z-]*)([^`\n#]*)").unwrap();
    let flag = Regex::new(r"--[a-z-]+").unwrap();
    let uses: BTreeSet<[&str; 2]> =
        command.captures_iter(&pages).map(|it| it.extract().1).collect();
    assert!(uses.len() > 50);
    for [name, rest] in uses {
        let help = desk.kata(&[name, "--help"]);
        let flags: Vec<&str> =
            flag.find_iter(&help.exits(0).stdout).map(|it| it.as_str()).collect();
        assert!(flag.find_iter(rest).all(|it| flags.contains(&it.as_str())), "kata {name}{rest}");
    }
}

#[test]
fn the_readmes_commands_run_as_written() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    desk.write("my.rs", reference_with("min-turns", "fn min_turns", "fn  min_turns"));
    let readme = repository_file("README.md");
    // `watch` and `solution` need a terminal, and `grade` a download. Each has tests of its own.
    let is_runnable = |line: &&str| {
        line.starts_with("kata")
            && !["kata watch", "kata solution", "kata grade"].iter().any(|it| line.starts_with(it))
    };
    for line in readme.lines().filter(is_runnable) {
        let words = shlex::split(line).unwrap();
        let run = desk.kata(&crate::support::words(&words[1..]));
        assert!(run.code < 2 && !run.stdout.is_empty(), "{line}: {}", run.stderr);
    }
    assert!(desk.read("search.html").contains("<html"));
}
