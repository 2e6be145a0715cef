//! The latest counterexample for each problem and for each file, kept in the cache for `run`, `trace` and
//! `add-case --last`.

use std::fs;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::problem::{Problem, Source};
use crate::program::{Cache, Key};
use crate::value::{Input, Type};

const FILE: &str = "input";

#[derive(Serialize, Deserialize)]
pub struct Last {
    pub input: Input,
    /// It failed only after earlier calls in the same process.
    pub is_leak: bool,
}

fn key(problem: &Problem, solution: Option<&Source>) -> Key {
    let ty = Type::Tuple(problem.signature.param_types().cloned().collect());
    let key = Key::new("last failure").with(&problem.id).with(ty.to_string());
    // The path is made canonical, so that the same file has the same key from any working directory.
    let path =
        solution.map(|file| fs::canonicalize(&file.label).unwrap_or_else(|_| (&file.label).into()));
    path.iter().fold(key, |key, path| key.with(path.as_os_str().as_encoded_bytes()))
}

/// Does nothing if the solution failed on no input.
pub fn remember(cache: &Cache, problem: &Problem, outcome: &Outcome) -> Result<()> {
    let Some(counterexample) = &outcome.counterexample else { return Ok(()) };
    for solution in [None, Some(&outcome.source)] {
        let key = key(problem, solution);
        let input = counterexample.shown().example.input.clone();
        let bytes = postcard::to_stdvec(&Last { input, is_leak: outcome.leak().is_some() })?;
        cache.workspace(&key, |folder| Ok(fs::write(folder.join(FILE), bytes)?))?;
    }
    Ok(())
}

/// The input of [`failure`].
pub fn recall(
    cache: &Cache,
    problem: &Problem,
    solution: Option<&Source>,
) -> Result<Option<Input>> {
    Ok(failure(cache, problem, solution)?.map(|last| last.input))
}

/// The last failure of this solution or, if `solution` is None, of any solution to the problem. A truncated cache file
/// does not decode, and counts as no failure.
pub fn failure(
    cache: &Cache,
    problem: &Problem,
    solution: Option<&Source>,
) -> Result<Option<Last>> {
    let key = key(problem, solution);
    let bytes = cache.workspace(&key, |folder| Ok(fs::read(folder.join(FILE)).ok()))?;
    Ok(bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()))
}
