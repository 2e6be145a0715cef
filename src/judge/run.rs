//! Calls a solution once, to show what it does. The answer is judged if a right one is known.

use anyhow::Result;

use super::{Example, Explanation, FailedRun, ProblemCode, Subject, answers, limits, runaway};
use crate::problem::Verdict;
use crate::process::{Frame, Limits, Prints};
use crate::program::{Call, CompileError, Failure, Program};
use crate::value::{Input, Value};

pub struct Ran {
    pub input: Input,
    pub answer: Option<Value>,
    /// None if no case stores the answer, and there is no solver or the input is too hard for it.
    pub expected: Option<Value>,
    pub failed_run: Option<FailedRun>,
    pub prints: Prints,
    pub explanation: Option<Explanation>,
}

impl Ran {
    /// Returns None if it is not known whether the answer is right.
    pub fn verdict(&self) -> Option<Verdict> {
        let failed = self.failed_run.as_ref().map(|run| run.failure.verdict());
        failed.or(self.expected.as_ref().map(|_| Verdict::Accepted))
    }
}

pub fn run(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    input: Input,
) -> Result<Result<Ran, CompileError>> {
    judged(code, subject, input, |solution, example, limits| {
        runaway::call(solution, example, limits, false)
    })
}

/// Judges the reply that a solution gave while it ran in a debugger.
pub fn debugged(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    input: Input,
    reply: Frame,
) -> Result<Result<Ran, CompileError>> {
    judged(code, subject, input, |solution, _, limits| solution.read_reply(reply, limits))
}

fn judged(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    input: Input,
    call: impl FnOnce(&mut Program, &Example, Limits) -> Result<Call>,
) -> Result<Result<Ran, CompileError>> {
    let problem = code.problem;
    let mut solution =
        match code.builder.build(subject.source, &problem.signature, subject.options)? {
            Ok(solution) => solution,
            Err(error) => return Ok(Err(error)),
        };
    let limits = limits::for_language(problem, solution.language());
    let expected = match problem.stored_answer(&input) {
        None => code.solve_within(&input, limits::helper(problem))?,
        stored => stored,
    };
    let example = Example { input, expected: expected.clone().unwrap_or(Value::None) };
    let call = call(&mut solution, &example, limits)?;
    if let Err(Failure::DoesNotCompile(error)) = call.result {
        return Ok(Err(*error));
    }
    let (answer, prints) = (call.result.as_ref().ok().cloned(), call.prints.clone());
    let can_judge = expected.is_some() || answer.is_none();
    let failed_run =
        if can_judge { answers::failure_of_call(code, &example, call, limits)? } else { None };
    if failed_run.is_some() && answer.is_some() {
        let place = problem.case_with(&example.input).map_or(&problem.place, |case| &case.place);
        answers::ensure_solver_passes(code, &example, place.clone())?;
    }
    let explanation = code.explain(&example.input)?;
    Ok(Ok(Ran { input: example.input, answer, expected, failed_run, prints, explanation }))
}
