//! The inputs that edited copies are tried on first: easy ones, each with a budget of steps.

use anyhow::Result;

use crate::judge::{self, Example, ProblemCode, Rated};

/// The reference's step count on an input is rounded up to one of these levels.
const LEVELS: [u32; 6] = [75, 300, 1_200, 5_000, 20_000, 80_000];
/// A probe's step limit is its level times this. A right solution may be less efficient than the reference, and Python
/// counts several steps for each of Rust's.
const ALLOWANCE: u32 = 40;
/// The step limit for an input on which the reference's steps are unknown.
pub(super) const AMPLE_STEPS: u32 = 1_000_000;
/// How many are taken of the very smallest generated inputs, of the other generated ones, and of the wide ones.
const SMALLEST: usize = 40;
const SPREAD: usize = 260;
const WIDE: usize = 60;

#[derive(Clone)]
pub struct Probe {
    pub example: Example,
    pub steps: u32,
}

/// Chooses the probes for a problem, easiest first.
pub fn probes(code: &mut ProblemCode<'_>) -> Result<Vec<Probe>> {
    let problem = code.problem;
    let core = problem.core_cases().filter(|case| !problem.takes_any_answer(case));
    let mut examples = core.map(|case| code.example(case)).collect::<Result<Vec<_>>>()?;
    if judge::why_no_examples(problem).is_none() {
        let mut smallest = judge::generated_examples(code, 0)?;
        let rest = smallest.split_off(SMALLEST.min(smallest.len()));
        examples.extend(smallest);
        examples.extend(spread(rest, SPREAD));
        examples.extend(spread(judge::wide_examples(code, 0)?, WIDE));
    }
    let mut rated = judge::easiest_first(code, examples.clone(), LEVELS[LEVELS.len() - 1])?;
    if rated.is_empty() {
        rated = judge::smallest_first(examples);
    }
    let probe = |Rated { example, steps }| {
        let level = steps.and_then(|steps| LEVELS.into_iter().find(|level| *level >= steps));
        Probe { example, steps: level.map_or(AMPLE_STEPS, |level| ALLOWANCE * level) }
    };
    Ok(rated.into_iter().map(probe).collect())
}

/// Takes about `wanted` evenly spaced items. The stride is odd because small inputs are enumerated like an odometer, so
/// an even stride could pick only inputs with the same last value.
pub(super) fn spread<T>(items: Vec<T>, wanted: usize) -> Vec<T> {
    let stride = items.len().div_ceil(wanted.max(1)) | 1;
    items.into_iter().step_by(stride).collect()
}
