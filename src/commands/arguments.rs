//! The arguments that several subcommands share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::context::Context;
use crate::practice::infer_problem;
use crate::problem::{Problem, inputs};
use crate::program::Language;
use crate::wording::{all_of, quote};

const PROBLEM_HELP: &str = "The problem's id, or a solution file, from which the problem is guessed [default: the one you are working on]";

pub fn overflow_help() -> String {
    let names = all_of(Language::names_where(|language| language.has_overflow_checks));
    format!("Let {names} integers wrap around on overflow, which is otherwise a runtime error")
}

pub fn language_help() -> String {
    format!("The language to write in: {} [default: the one you used last]", Language::choices())
}

// `[PROBLEM] [FILE]`. This is not a doc comment, because clap would show that in `--help`.
#[derive(clap::Args)]
pub struct Target {
    #[arg(help = PROBLEM_HELP)]
    pub problem: Option<String>,
    /// Your solution [default: yours in practice/]
    file: Option<PathBuf>,
}

impl Target {
    /// Either argument may be left out: the problem can be guessed from a file, and the file
    /// defaults to the one in `practice/`. The file is None if `practice/` has none either.
    pub fn resolve(&self, context: &Context<'_>) -> Result<(Problem, Option<PathBuf>)> {
        let first = self.problem.as_deref();
        let is_file = |path: &&Path| {
            Language::of_file(path).is_ok() || path.is_file() && path.extension().is_some()
        };
        if let (Some(path), None) = (first.map(Path::new).filter(is_file), &self.file) {
            return Ok((infer_problem(&context.catalogue, path)??, Some(path.to_owned())));
        }
        let problem = context.named_or_current(first)?;
        let file = self.file.clone().or_else(|| context.practice.file_in_hand(&problem));
        Ok((problem, file))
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
        let is_list = |word: &&String| word.starts_with('[') && !Path::new(word).exists();
        if let Some(list) = names.iter().find(is_list) {
            bail!("{} has no name; give each input as NAME=VALUE", quote(list));
        }
        if let Some(stray) = names.get(if takes_file { 2 } else { 1 }) {
            bail!(
                "`{stray}` is one argument too many; give one solution, and inputs as NAME=VALUE"
            );
        }
        let (problem, file) = (names.first().cloned(), names.get(1).map(PathBuf::from));
        Ok((Target { problem, file }, assignments))
    }
}
