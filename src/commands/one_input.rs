//! The arguments of the commands that call a solution on one input: `[PROBLEM] [FILE] [NAME=VALUE]...`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::context::Context;
use crate::judge::ProblemCode;
use crate::practice::{InputOrigin, choose_input};
use crate::problem::{Problem, Source, inputs};
use crate::value::Input;

pub struct OneInput {
    /// The problem and the file, or as many of the two as were given.
    names: Vec<String>,
    assignments: Vec<String>,
}

impl OneInput {
    pub fn read<'w>(
        words: impl Iterator<Item = &'w String>,
        most_names: usize,
    ) -> Result<OneInput> {
        let is_assignment = |word: &String| word.contains('=') && !Path::new(word).is_file();
        let (assignments, names): (Vec<String>, Vec<String>) =
            inputs::rejoined(&words.cloned().collect::<Vec<_>>())
                .into_iter()
                .partition(is_assignment);
        if let Some(stray) = names.get(most_names) {
            bail!(
                "`{stray}` is one argument too many; give one solution, and inputs as NAME=VALUE"
            );
        }
        Ok(OneInput { names, assignments })
    }

    pub fn problem_and_file(&self, context: &Context<'_>) -> Result<(Problem, Option<PathBuf>)> {
        context.problem_and_file(
            self.names.first().map(String::as_str),
            self.names.get(1).map(Path::new),
        )
    }

    pub fn input(
        &self,
        code: &mut ProblemCode<'_>,
        solution: Option<&Source>,
    ) -> Result<(Input, InputOrigin)> {
        choose_input(code, &self.assignments, solution)
    }
}
