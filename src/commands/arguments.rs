//! The arguments that several subcommands share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::context::Context;
use crate::problem::{Problem, inputs};
use crate::program::Language;
use crate::wording::all_of;

const PROBLEM_HELP: &str = "The problem's id, or a solution file, from which the problem is guessed [default: the one you are working on]";

pub fn overflow_help() -> String {
    let names = all_of(Language::names_where(|language| language.has_overflow_checks));
    format!("Let {names} integers wrap around on overflow, which is otherwise a runtime error")
}

pub fn language_help() -> String {
    format!("The language to write in: {} [default: the one you used last]", Language::choices())
}

// `[PROBLEM] [FILE]`. Clap would show a doc comment here in the subcommand's help.
#[derive(clap::Args)]
pub struct Target {
    #[arg(help = PROBLEM_HELP)]
    pub problem: Option<String>,
    /// Your solution [default: yours in practice/]
    file: Option<PathBuf>,
}

impl Target {
    /// The file is None if none was named and `practice/` has none.
    pub fn resolve(&self, context: &Context<'_>) -> Result<(Problem, Option<PathBuf>)> {
        context.problem_and_file(self.problem.as_deref(), self.file.as_deref())
    }
}

// `[PROBLEM] [FILE] [NAME=VALUE]...`
#[derive(clap::Args)]
pub struct TargetAndInput {
    #[arg(help = PROBLEM_HELP)]
    problem: Option<String>,
    /// Your solution [default: yours in practice/], then a value for each parameter [default: the
    /// file's last counterexample, or else the first sample]
    #[arg(value_name = "FILE | NAME=VALUE")]
    rest: Vec<String>,
}

impl TargetAndInput {
    /// Returns the target, and the `NAME=VALUE` assignments.
    pub fn split(&self, takes_file: bool) -> Result<(Target, Vec<String>)> {
        let words: Vec<String> = self.problem.iter().chain(&self.rest).cloned().collect();
        let is_assignment = |word: &String| word.contains('=') && !Path::new(word).is_file();
        let (assignments, names): (Vec<_>, Vec<_>) =
            inputs::rejoined(&words).into_iter().partition(is_assignment);
        if let Some(stray) = names.get(if takes_file { 2 } else { 1 }) {
            bail!(
                "`{stray}` is one argument too many; give one solution, and inputs as NAME=VALUE"
            );
        }
        let (problem, file) = (names.first().cloned(), names.get(1).map(PathBuf::from));
        Ok((Target { problem, file }, assignments))
    }
}
