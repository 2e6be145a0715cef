//! The reference solver, allowed only so many steps on each input.

use anyhow::Result;

use super::{Example, ProblemCode, limits};
use crate::problem::ProblemError;
use crate::process::Limits;
use crate::program::{BuildOptions, Failure, Language, Program};
use crate::value::Input;

pub struct Metered {
    program: Program,
    limits: Limits,
}

impl Metered {
    pub fn new(code: &mut ProblemCode<'_>, steps: u32) -> Result<Metered> {
        let (problem, source) = (code.problem, code.solver(false)?.source);
        let language = Language::of(source)?;
        let built = code.builder.build(
            &language.metered(source),
            &problem.signature,
            BuildOptions::default(),
        )?;
        let mut program = built.map_err(|error| {
            ProblemError::new(
                source.place(),
                format!("its steps cannot be counted, as `wide` needs: {error}"),
            )
        })?;
        program.steps = steps;
        Ok(Metered { program, limits: limits::scaled(limits::helper(problem), language) })
    }

    pub fn allow(&mut self, steps: u32) {
        self.program.steps = steps;
    }

    /// The inputs that it answers within its steps, with those answers.
    pub fn easy_ones(
        &mut self,
        code: &mut ProblemCode<'_>,
        inputs: Vec<Input>,
    ) -> Result<Vec<Example>> {
        let is_too_hard = |failure: &Failure| matches!(failure, Failure::Exceeded(_));
        let results = self.program.call_each(&inputs, self.limits, |_, latest| {
            latest.as_ref().is_err_and(|failure| !is_too_hard(failure))
        })?;
        let mut examples = Vec::new();
        for (input, result) in inputs.into_iter().zip(results) {
            match result {
                Ok(expected) => examples.push(Example { input, expected }),
                Err(failure) if is_too_hard(&failure) => {}
                Err(failure) => {
                    return Err(code.solver(false)?.failed(&input, &failure, self.limits));
                }
            }
        }
        Ok(examples)
    }
}
