//! `kata run --standalone`: a program that calls the learner's own file.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::language::{
    Language, each_language, each_language_with_memory_checks, each_of, installed,
};
use super::values::{echo_problem, mark_problem, mirror, mirror_problem, samples};
use crate::programs::sum;
use crate::support::{Desk, Run};
use crate::toolchains::twice_over;

/// Each of these characters means something to a shell or in a string.
const AWKWARD: &str = "größe's \"$HOME\" `a` \\n";

/// A program that has been written, with its JSON.
struct Program<'d>(&'d Desk, Value);

impl<'d> Program<'d> {
    /// `arguments` are the problem, the file and the input.
    #[track_caller]
    fn write(desk: &'d Desk, arguments: &[&str], folder: &str) -> Program<'d> {
        Program(desk, desk.json(&[&["run"], arguments, &["--standalone", folder]].concat(), 0))
    }

    /// Its command, with `kata`'s settings.
    fn command(&self) -> Command {
        let mut words =
            self.1["command"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.1["folder"].as_str().unwrap());
        command.envs(self.0.command(&[]).get_envs().filter_map(|(name, it)| Some((name, it?))));
        command
    }

    fn run(&self) -> Run {
        Run::of(&mut self.command())
    }

    #[track_caller]
    fn answer(&self) -> Value {
        answer_in(&self.run())
    }
}

#[track_caller]
fn answer_in(run: &Run) -> Value {
    let last = run.exits(0).stdout.lines().last().unwrap_or_default();
    serde_json::from_str(last).unwrap_or_else(|_| panic!("no JSON ends:\n{}", run.stdout))
}

/// It must give the answer that `kata run` gives, which is returned.
#[track_caller]
pub fn same_answer(
    desk: &Desk,
    language: &Language,
    source: &str,
    problem: &str,
    input: &[&str],
) -> Value {
    let file = language.file();
    let arguments = [&[problem, &file], input].concat();
    let judged = desk.write(&file, source).json(&[&["run"], &arguments[..]].concat(), 0);
    let answer = Program::write(desk, &arguments, "out").answer();
    assert_eq!(answer, judged["answer"], "{source}");
    answer
}

fn assert_edits_count(language: &Language, file: &str, source: &str) {
    let desk = twice_over();
    let program = Program::write(desk.write(file, source), &["double", file, "n=7"], AWKWARD);
    let no_cache = desk.write("no-cache", "").path("no-cache/inside");
    assert_eq!(answer_in(&Run::of(program.command().env("KATA_CACHE_DIR", no_cache))), 0);
    desk.edit(file, "n - n", "n + n").edit(&format!("{AWKWARD}/input.json"), "7", "8");
    assert_eq!(program.answer(), 16);

    let Program(_, written) = &program;
    assert_eq!(written["language"], language.id);
    assert_eq!(written["launch"]["request"], "launch");
    assert_eq!(written["launch"]["cwd"], written["folder"]);
    let is_file = |it: &Value| Path::new(it.as_str().unwrap()).is_file();
    assert!(written["files"].as_array().unwrap().iter().all(is_file), "{written}");
    assert!(written["launch"].get("program").is_none_or(is_file), "{written}");
}

fn assert_calls_the_file_where_it_lies(language: &Language) {
    let file = format!("größe's $HOME/my file.{}", language.extension());
    assert_edits_count(language, &file, &language.snippet("file.slip").source());
}

fn has_build(language: &Language) -> bool {
    language.text("standalone/recipe.toml.jinja").contains("\nbuild =")
}

/// The languages whose programs need no compiler, and so take a moment.
fn quick() -> Vec<Language> {
    installed().into_iter().filter(|language| !has_build(language)).collect()
}

/// With a plug-in's markers, and lines outside them that do not parse.
fn marked(language: &Language, source: &str) -> String {
    let comment = &language.comment;
    format!("no code (\n{comment} @lc code=start\n{source}\n{comment} @lc code=end\nnor this )\n")
}

#[test]
fn an_edit_of_the_file_or_the_input_counts_in_the_next_run() {
    each_of(quick(), assert_calls_the_file_where_it_lies);
}

#[test]
#[ignore = "slow: it goes through every language"]
fn so_it_does_with_a_compiler() {
    each_language(assert_calls_the_file_where_it_lies);
}

#[test]
#[ignore = "slow: it goes through every language"]
fn and_between_a_plug_ins_markers_under_any_path() {
    each_language(|language| {
        let source =
            format!("\u{feff}{}", marked(language, &language.snippet("file.slip").source()));
        assert_edits_count(
            language,
            &format!("in {AWKWARD}/main.{}", language.extension()),
            &source,
        );
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_program_that_an_edit_has_broken_is_written_again() {
    each_of(installed().into_iter().filter(has_build).collect(), |language| {
        let (desk, file, slip) = (twice_over(), language.file(), language.snippet("file.slip"));
        let program =
            Program::write(desk.write(&file, slip.source()), &["double", &file, "n=7"], "out");
        desk.write(&file, marked(language, &slip.with("n - n", "n + n").source()));
        assert_eq!(program.answer(), 14);
    });
}

#[test]
fn nothing_in_the_folder_is_overwritten_that_kata_did_not_write() {
    let Some(language) = quick().pop() else { return };
    let (desk, file) = (twice_over(), language.file());
    desk.write(&file, language.snippet("file.slip").source()).write("out/notes.txt", "mine");
    let write = |n: &str| desk.kata(&["run", "double", &file, n, "--standalone", "out"]);
    desk.write("out/input.json", "mine");
    write("n=1").exits(2).says("input.json is not kata's");
    assert_eq!(desk.read("out/input.json"), "mine");
    assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 2);

    fs::remove_file(desk.path("out/input.json")).unwrap();
    write("n=1").exits(0).says("sh out/run.sh");
    desk.write("out/input.json", "{\"n\": \"one\"}");
    let mut script = Command::new("sh");
    Run::of(script.arg(desk.path("out/run.sh"))).exits(1).says("input.json does not hold");
    write("n=22").exits(0);
    assert!(desk.read("out/input.json").contains("\"n\": 22"));

    desk.write("out/run.sh", "mine");
    write("n=3").exits(2).says("run.sh has been edited");
    assert_eq!([desk.read("out/run.sh"), desk.read("out/notes.txt")], ["mine", "mine"]);
    desk.kata(&["run", "double", &file, "--standalone", &file])
        .exits(2)
        .says("cannot make the folder");
    desk.kata(&["run", "double", &file, "--standalone", "a\nb"]).exits(2).says("control character");
}

#[test]
#[ignore = "slow: it goes through every language"]
fn one_folder_serves_each_language_in_turn_and_prints_come_before_the_answer() {
    let desk = twice_over();
    each_language(|language| {
        desk.write(&language.file(), language.snippet("file.prints").source());
        let program = Program::write(&desk, &["double", &language.file(), "n=7"], ".");
        assert_eq!(answer_in(program.run().says("n is 7")), 14);
        let mains = fs::read_dir(desk.path(".")).unwrap().flatten();
        let is_main = |name: String| name.to_lowercase().starts_with("main.");
        assert_eq!(mains.filter(|it| is_main(it.file_name().into_string().unwrap())).count(), 1);
        desk.write("input.json", "{\"n\": [7]}");
        program.run().exits(1).says("input.json does not hold");
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn each_type_is_printed_as_kata_run_prints_it() {
    each_language(|language| {
        let echo = language.snippet("types.echo").source();
        for (key, values) in &samples() {
            let Some(spelling) = language.snippets(&format!("types.{key}")).pop() else { continue };
            // Without an input, the first case is taken.
            let last = values.as_array().unwrap().last().unwrap();
            let desk = echo_problem(key.split(' ').next().unwrap(), &json!([last]));
            let source = echo.replace("@TYPE", &spelling.source());
            let answer = same_answer(&desk, language, &source, "echo", &[]);
            assert_eq!(answer.to_string(), last.to_string().replace("\"None\"", "null"));
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn so_are_trees_and_answers_in_place() {
    each_language(|language| {
        let desk = mirror_problem(language);
        let own = language.snippets("tree.node").into_iter().map(|node| node.source());
        for node in own.chain([String::new()]) {
            let source = mirror(language, "tree.mirrored_right", &node);
            let answer = same_answer(&desk, language, &source, "mirror", &["root=[1,2,3,null,4]"]);
            assert_eq!(answer, json!([1, 3, 2, null, null, 4]));
        }
        let source = mirror(language, "tree.mirrored_right", "");
        assert_eq!(same_answer(&desk, language, &source, "mirror", &["root=[]"]), json!([]));
        desk.write(&language.file(), mirror(language, "tree.root", ""));
        let cyclic = Program::write(&desk, &["mirror", &language.file(), "root=[1]"], "out");
        cyclic.run().exits(1).says("cycle");

        for solution in language.snippets("file.in_place") {
            let answer = same_answer(&mark_problem(), language, &solution.source(), "mark", &[]);
            assert_eq!(answer, json!([["a", "X"]]));
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn every_form_of_a_solution_is_called() {
    each_language(|language| {
        for solution in language.snippets("teaching.subsets") {
            same_answer(&Desk::new(), language, &solution.source(), "subsets", &["nums=[1,2]"]);
        }
        let deep = language.snippet("act.recurse").with("@DEPTH", 100_000);
        for solution in language.snippets("state.harmless").into_iter().chain([deep]) {
            let desk = twice_over();
            desk.edit("problems/double/problem.toml", "memory_mib = 64", "");
            same_answer(&desk, language, &solution.source(), "double", &["n=50"]);
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_whole_program_reads_its_input_and_its_output_is_the_answer() {
    each_language(|language| {
        for program in language.snippets("program.sum") {
            let answer = same_answer(&sum(), language, &program.source(), "sum", &[]);
            assert_eq!(answer.as_str().unwrap().trim(), "3");
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_crash_or_a_broken_edit_fails_and_gives_no_answer() {
    each_language_with_memory_checks(|language| {
        let (desk, file) = (twice_over(), language.file());
        desk.write(&file, language.snippet("act.crash").source());
        let program = Program::write(&desk, &["double", &file, "n=50"], "out");
        let crashed = program.command().output().unwrap();
        assert!(!crashed.status.success() && !crashed.stderr.is_empty(), "{crashed:?}");
        let broken = language.snippet("act.syntax_error");
        desk.write(&file, broken.source());
        program.run().exits(1).says(&format!("{file}:{}", broken.line()));
    });
}
