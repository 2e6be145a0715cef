//! The help and the manual are true: their commands run, their output is real and their links resolve.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::support::{Desk, Run, repository_file, zipped};
use crate::toolchains::is_installed;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// The path of every page, from the top of the repository.
fn pages() -> Vec<String> {
    let docs = fs::read_dir(Path::new(REPOSITORY).join("docs")).unwrap();
    docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().to_str().unwrap()))
        .filter(|path| path.ends_with(".md"))
        .chain(["README.md", "CHANGELOG.md"].map(String::from))
        .collect()
}

#[derive(Default)]
struct Page {
    links: Vec<String>,
    anchors: Vec<String>,
    blocks: Vec<Block>,
}

/// A fenced code block.
struct Block {
    language: String,
    /// The last inline code before the block. In a guide, it names the file that the block shows.
    file: String,
    text: String,
}

impl Page {
    fn read(path: &str) -> Page {
        let mut page = Page::default();
        let (mut text, mut file, mut language) = (String::new(), String::new(), String::new());
        for event in Parser::new_ext(&repository_file(path), Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                    language = label.into_string();
                    text.clear();
                }
                Event::Text(part) => text += &part,
                Event::Code(code) => {
                    text += &code;
                    file = code.into_string();
                }
                Event::End(TagEnd::Heading(_)) => page.add_anchor(&text),
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block {
                    language: language.clone(),
                    file: file.clone(),
                    text: text.clone(),
                }),
                _ => {}
            }
        }
        page
    }

    /// As on GitHub, "C++" becomes `c`, and a later "C" becomes `c-1`.
    fn add_anchor(&mut self, heading: &str) {
        let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
        let plain = heading.to_lowercase().replace(is_dropped, "").replace(' ', "-");
        let numbered = (1..).map(|number| format!("{plain}-{number}"));
        let mut candidates = [plain.clone()].into_iter().chain(numbered);
        self.anchors.push(candidates.find(|it| !self.anchors.contains(it)).unwrap());
    }
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let mut broken = Vec::new();
    for path in pages() {
        for link in Page::read(&path).links.iter().filter(|it| !it.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => path.clone(),
                _ => Path::new(&path).with_file_name("").join(file).display().to_string(),
            };
            let resolves = Path::new(REPOSITORY).join(&target).exists()
                && (anchor.is_empty() || Page::read(&target).anchors.iter().any(|it| it == anchor));
            if !resolves {
                broken.push(format!("{path}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let links = Page::read("README.md").links;
    let unlisted: Vec<String> =
        pages().into_iter().filter(|it| it != "README.md" && !links.contains(it)).collect();
    assert!(unlisted.is_empty(), "{unlisted:?}");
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
    let desk = Desk::new();
    let pages: String = pages().iter().map(|path| repository_file(path)).collect();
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

/// Runs a command line in the desk, with standard error merged into standard output. A rejected
/// solution (exit status 1) is fine, but an error fails the test.
fn shell(desk: &Desk, line: &str) -> String {
    let kata = desk.command(&[]);
    let script = format!("exec 2>&1\nkata() {{ \"$0\" \"$@\"; }}\n{line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).arg(kata.get_program()).current_dir(desk.path(""));
    shell.envs(kata.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let run = Run::of(&mut shell);
    assert!(matches!(run.code, 0 | 1), "$ {line}\n{}", run.stdout);
    run.stdout
}

/// Whether `shown` is the `real` output. A line of `...` stands for any number of lines, and times
/// and memory sizes may differ.
fn is_shown(real: &str, shown: &str) -> bool {
    let measurement = Regex::new(r"[\d.,]+ (ms|s|MiB)\b").unwrap();
    let masked = |line: &str| format!("{}\n", measurement.replace_all(line.trim_end(), "N"));
    let pattern: String = (shown.lines())
        .map(
            |line| if line == "..." { r"(.*\n)*".to_owned() } else { regex::escape(&masked(line)) },
        )
        .collect();
    let real: String = real.lines().map(masked).collect();
    Regex::new(&format!("^{pattern}$")).unwrap().is_match(&real)
}

#[test]
fn shown_output_may_differ_only_in_measurements_and_lines_left_out() {
    let real = "subsets\n12 passed in 4 ms\nSolved.\n";
    assert!(is_shown(real, "...\n12 passed in 1.5 s\n..."));
    assert!(!is_shown(real, "...\n13 passed in 4 ms\n..."));
    assert!(!is_shown(real, "subsets\nSolved."));
    assert!(!is_shown(real, "subsets"));
}

/// Follows a guide in an empty folder. A `console` block has commands and their output, a `diff`
/// block edits a file, and any other block is a whole file.
fn follow_guide(path: &str) {
    if !is_installed("py") {
        return;
    }
    let (desk, mut commands, mut mismatches) = (Desk::new(), 0, String::new());
    for Block { language, file, text } in Page::read(path).blocks {
        match language.as_str() {
            "console" => {
                for step in format!("\n{text}").split("\n$ ").skip(1) {
                    let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                    let real = shell(&desk, line);
                    commands += 1;
                    if !is_shown(&real, shown) {
                        mismatches += &format!("\n$ {line}\n{real}");
                    }
                }
            }
            "diff" => {
                let side = |sign: char| {
                    text.lines()
                        .filter_map(|it| it.strip_prefix(sign))
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                desk.edit(&file, &side('-'), &side('+'));
            }
            _ => _ = desk.write(&file, text),
        }
    }
    assert!(commands > 0, "{path} has no console block");
    assert!(mismatches.is_empty(), "{path} is out of date. The real output is:\n{mismatches}");
}

#[test]
fn the_learners_guide_shows_real_output() {
    follow_guide("docs/learner-guide.md");
}

#[test]
fn the_teachers_guide_shows_real_output() {
    follow_guide("docs/teacher-guide.md");
}

#[test]
fn the_authors_guide_shows_real_output() {
    follow_guide("docs/author-guide.md");
}

/// Runs the `kata` commands in a reference page's `sh` blocks. Gradescope's `/autograder` is moved
/// into the desk.
fn run_examples(desk: &Desk, path: &str) {
    let blocks = Page::read(path).blocks.into_iter().filter(|it| it.language == "sh");
    let script: String = blocks.map(|it| it.text).collect();
    let script = script.replace("\\\n", "").replace(" /autograder", " autograder");
    let lines: Vec<&str> = script.lines().filter(|it| it.starts_with("kata")).collect();
    assert!(!lines.is_empty(), "{path}");
    for line in lines {
        assert!(!shell(desk, line).is_empty(), "{line}");
    }
}

fn reference(problem: &str) -> String {
    repository_file(&format!("solutions/{problem}/reference.py"))
}

#[test]
#[ignore = "slow: it goes through many problems"]
fn the_reference_pages_examples_run() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    run_examples(desk.write("my.py", reference("n-queens")), "docs/trace.md");
    assert!(desk.read("search.html").contains("<html"));
    run_examples(desk.write("my.py", reference("combination-sum")), "docs/inputs.md");
    desk.kata(&["start", "subsets", "--lang", "python"]).exits(0);
    run_examples(&desk, "docs/why.md");
    run_examples(&desk, "docs/practice.md");

    let mut blocks = Page::read("docs/grading.md").blocks;
    blocks.retain(|it| it.language == "toml");
    let [assignment, hidden] = &blocks[..] else { panic!("docs/grading.md has changed") };
    let [matchsticks, subsets] = ["matchsticks", "subsets"].map(reference);
    let download = zipped(&[
        ("Ada_11_assignsubmission_file_/matchsticks.py", matchsticks.as_bytes()),
        ("Ada_11_assignsubmission_file_/subsets.py", subsets.as_bytes()),
    ]);
    desk.write("download.zip", download)
        .write("late/Bo/subsets.py", &subsets)
        .write("week-3.toml", &assignment.text)
        .write("grades.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 11,Ada,,100\n")
        .write("private/problems/min-turns/cases/exam.toml", &hidden.text);
    run_examples(&desk, "docs/grading.md");
    assert!(desk.read("grades.csv").contains("Ada,100"));
    assert!(!desk.read("week-2/problems/min-turns/cases/cases-01.toml").contains("detour"));
    assert!(desk.read("week-3/problems/subsets/rules.toml").contains("itertools"));

    desk.write("autograder/source/private/problems/min-turns/cases/exam.toml", &hidden.text)
        .write("autograder/source/assignment.toml", &assignment.text)
        .write("autograder/submission/subsets.py", subsets)
        .write("autograder/results/results.json", "");
    run_examples(&desk, "docs/autograding.md");
    assert!(desk.read("autograder/results/results.json").contains("\"score\""));
}
