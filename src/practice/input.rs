//! Chooses the input on which `run` and `trace` call a solution.

use anyhow::{Context, Result};

use crate::judge::ProblemCode;
use crate::judge::last::{self, Last};
use crate::problem::{Source, Tier, inputs};
use crate::value::Input;

/// Where the input of `run` or `trace` came from.
pub enum InputOrigin {
    Given,
    /// The last input on which this file failed.
    Counterexample,
    /// Like `Counterexample`, but the file failed only after earlier calls in the same process.
    LastOfCalls,
    /// The last input on which any file failed.
    AnyCounterexample,
    Case(String),
}

/// Parses the input from `assignments`, each `NAME=VALUE`. If there are none, it takes the last
/// counterexample of `solution` (of any file, if that is None), or else the first easy case.
pub fn choose_input(
    code: &mut ProblemCode<'_>,
    assignments: &[String],
    solution: Option<&Source>,
) -> Result<(Input, InputOrigin)> {
    let problem = code.problem;
    if !assignments.is_empty() {
        let input = inputs::input(problem, assignments)?;
        code.ensure_legal(&input)?;
        return Ok((input, InputOrigin::Given));
    }
    if let Some(Last { input, is_leak }) = last::failure(&code.builder.cache, problem, solution)?
        && code.why_invalid(&input, Tier::Challenge)?.is_none()
    {
        let origin = match solution {
            None => InputOrigin::AnyCounterexample,
            Some(_) if is_leak => InputOrigin::LastOfCalls,
            Some(_) => InputOrigin::Counterexample,
        };
        return Ok((input, origin));
    }
    let case = problem.first_easy_case().context("give an input as NAME=VALUE")?;
    Ok((code.example(case)?.input, InputOrigin::Case(case.name.clone())))
}
