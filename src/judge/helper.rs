//! One of the functions that come with a problem, such as its checker. It is built and called like a learner's
//! solution, but if it fails, the problem is reported as broken.

use anyhow::{Error, Result};

use super::{Explanation, limits};
use crate::problem::{Problem, ProblemError, Role, Source};
use crate::process::Limits;
use crate::program::{BuildOptions, Builder, Call, CompileError, Failure, Language, Program};
use crate::value::{Input, Value};

/// If a constraint promises that the answer fits its type, an overflow in the solver means that the input breaks that
/// constraint.
pub(super) fn shows_illegal_input(problem: &Problem, failure: &Failure) -> bool {
    problem.constrains_answer() && failure.is_integer_overflow()
}

/// The function is built when it is first called. Its limits are multiplied by its language's time factor.
pub struct Helper<'a> {
    pub source: &'a Source,
    role: Role,
    problem: &'a Problem,
    builder: &'a Builder,
    pub(super) program: Option<Program>,
}

impl<'a> Helper<'a> {
    /// Returns None if the problem has no file for the role.
    pub fn new(role: Role, problem: &'a Problem, builder: &'a Builder) -> Option<Self> {
        Some(Helper { source: problem.code(role)?, role, problem, builder, program: None })
    }

    pub fn program(&mut self) -> Result<&mut Program> {
        let program = match self.program.take() {
            Some(program) => program,
            None => {
                let signature = self.problem.signature_of(self.role);
                // Output validators come from Kattis packages, and may rely on overflow wrapping round.
                let wrapping = self.role == Role::OutputValidator;
                let options = BuildOptions { wrapping, ..BuildOptions::default() };
                let built = self.builder.build(self.source, &signature, options)?;
                built.map_err(|error| self.does_not_compile(&error))?
            }
        };
        Ok(self.program.insert(program))
    }

    pub fn scaled(&self, limits: Limits) -> Result<Limits> {
        Ok(limits::scaled(limits, Language::of(self.source)?))
    }

    /// Like [`Self::call`], but a failure is returned as data and is not an error.
    pub fn try_call(&mut self, arguments: &[Value], limits: Limits) -> Result<Call> {
        let limits = self.scaled(limits)?;
        self.program()?.call(arguments, limits)
    }

    pub fn call(&mut self, arguments: &[Value], limits: Limits) -> Result<Value> {
        Ok(self.call_each(&[arguments], limits)?.remove(0))
    }

    pub fn call_each(
        &mut self,
        calls: &[impl AsRef<[Value]>],
        limits: Limits,
    ) -> Result<Vec<Value>> {
        if calls.is_empty() {
            return Ok(Vec::new());
        }
        let scaled = self.scaled(limits)?;
        let results = self.program()?.call_each(calls, scaled, |_, latest| latest.is_err())?;
        let answer = |(result, arguments): (Result<Value, Failure>, &[Value])| {
            result.map_err(|failure| self.failed(arguments, &failure, scaled))
        };
        results.into_iter().zip(calls.iter().map(AsRef::as_ref)).map(answer).collect()
    }

    /// For a checker, a validator or an explainer: what it says about each call, if anything.
    pub fn explanations(
        &mut self,
        calls: &[impl AsRef<[Value]>],
    ) -> Result<Vec<Option<Explanation>>> {
        let replies = self.call_each(calls, limits::helper(self.problem))?;
        Ok(replies.iter().map(Explanation::of).collect())
    }

    /// Returns a solver's answer to each input, or None where the answer or an overflow shows that the input is
    /// illegal.
    pub fn answer_each(&mut self, inputs: &[Input], limits: Limits) -> Result<Vec<Option<Value>>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        let (problem, scaled) = (self.problem, self.scaled(limits)?);
        let results = self.program()?.call_each(inputs, scaled, |_, latest| {
            latest.as_ref().is_err_and(|failure| !shows_illegal_input(problem, failure))
        })?;
        let answer = |(result, input): (Result<Value, Failure>, &Input)| match result {
            Ok(answer) => Ok(Some(answer).filter(|it| problem.check_answer(input, it).is_ok())),
            Err(failure) if shows_illegal_input(problem, &failure) => Ok(None),
            Err(failure) => Err(self.failed(input, &failure, scaled)),
        };
        results.into_iter().zip(inputs).map(answer).collect()
    }

    /// The [`ProblemError`] for a call that ran under `limits`.
    pub fn failed(&self, arguments: &[Value], failure: &Failure, limits: Limits) -> Error {
        if let Failure::DoesNotCompile(error) = failure {
            return self.does_not_compile(error).into();
        }
        let signature = self.problem.signature_of(self.role);
        let mut cause =
            format!("{}, on {}", failure.describe(limits), signature.describe(arguments));
        if matches!(failure, Failure::WrongType(_))
            && matches!(self.role, Role::Checker | Role::ItemChecker | Role::Validator)
        {
            cause += &format!(
                ". `{}` must return nothing when all is well, or else the reason as a string",
                signature.function
            );
        }
        ProblemError::new(self.source.at_line(failure.line()), cause).into()
    }

    fn does_not_compile(&self, error: &CompileError) -> ProblemError {
        let cause = match error.diagnostics().first() {
            Some(first) => format!("it does not compile:\n{}", first.with_code(self.source)),
            None => error.to_string(),
        };
        ProblemError::new(self.source.place(), cause)
    }
}
