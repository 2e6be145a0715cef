//! Tells whether an input is much harder for the reference solver than the problem's core cases are.
//! It counts steps, so that the answer is the same on every machine.

use anyhow::Result;

use crate::judge::{Metered, ProblemCode};
use crate::problem::{ProblemError, Tier};
use crate::value::Input;

const MUCH: u32 = 10;
/// Any solution gets through a case of ten times this many steps.
const FEWEST_STEPS: u32 = 10_000;

/// The reference, allowed ten to twenty times the steps of the hardest core case.
pub struct Gauge(Metered);

impl Gauge {
    /// Nothing if the reference's steps cannot be counted.
    pub fn new(code: &mut ProblemCode<'_>) -> Result<Option<Gauge>> {
        let problem = code.problem;
        let mut solver =
            match (!problem.is_program()).then(|| Metered::new(code, FEWEST_STEPS)).transpose() {
                Ok(Some(solver)) => solver,
                Err(error) if !error.is::<ProblemError>() => return Err(error),
                _ => return Ok(None),
            };
        let core = problem.cases.iter().filter(|case| case.tier <= Tier::Core);
        let mut unsolved: Vec<Input> =
            core.map(|case| code.input_of(case)).collect::<Result<_>>()?;
        for steps in std::iter::successors(Some(FEWEST_STEPS), |steps| steps.checked_mul(2)) {
            solver.allow(steps);
            let solved = solver.easy_ones(code, unsolved.clone())?;
            unsolved.retain(|input| solved.iter().all(|example| example.input != *input));
            if unsolved.is_empty() {
                solver.allow(steps.saturating_mul(MUCH));
                return Ok(Some(Gauge(solver)));
            }
        }
        Ok(None)
    }

    pub fn is_much_harder(&mut self, code: &mut ProblemCode<'_>, input: &Input) -> Result<bool> {
        Ok(self.0.easy_ones(code, vec![input.clone()])?.is_empty())
    }
}
