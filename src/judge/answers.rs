//! Decides whether an answer is right, by comparison or with the problem's checker.

use anyhow::Result;

use super::compare::compare;
use super::{Example, Explanation, FailedRun, ProblemCode, limits, outputs};
use crate::problem::{Place, ProblemError};
use crate::process::Limits;
use crate::program::{Call, Failure};
use crate::value::{Detail, Mismatch, Type, Value, ragged_row};

/// What is wrong with an answer, if anything.
pub fn mismatch(
    code: &mut ProblemCode<'_>,
    example: &Example,
    answer: &Value,
) -> Result<Option<Mismatch>> {
    Ok(mismatches(code, &[(example, answer)])?.remove(0))
}

pub fn mismatches(
    code: &mut ProblemCode<'_>,
    answers: &[(&Example, &Value)],
) -> Result<Vec<Option<Mismatch>>> {
    let (problem, ty) = (code.problem, &code.problem.answer.ty);
    let Some(checker) = problem.any_checker() else {
        let compared = |(Example { input, expected }, answer): &(&Example, &Value)| {
            if !problem.is_known(expected) {
                return Ok(None);
            }
            if problem.is_program() {
                return Ok(outputs::compare(problem.compare, &problem.output, expected, answer)?);
            }
            let found = compare(problem.compare, ty, &problem.aligned(expected, answer), answer);
            Ok(found.and_then(|it| code.doubts.weigh(problem, input, [expected, answer], it)))
        };
        return answers.iter().map(compared).collect();
    };
    let needs_checker = |(example, answer): &(&Example, &Value)| {
        **answer != Value::None
            && problem.is_known(&example.expected)
            && plainly_wrong(ty, example, answer).is_none()
    };
    let to_ask: Vec<_> = answers.iter().copied().filter(needs_checker).collect();
    let mut replies = code.run_checker(&to_ask)?.into_iter();
    let judge = |pair @ &(example, answer): &(&Example, &Value)| {
        if !needs_checker(pair) {
            let reason = plainly_wrong(ty, example, answer);
            return Ok(reason.map(|reason| Mismatch { reason, detail: Detail::Cells(Vec::new()) }));
        }
        match replies.next().flatten() {
            Some(Explanation { sentence, marks }) => {
                let cells = marks.into_iter().map(|(row, col, _)| (row, col)).collect();
                Ok(Some(Mismatch { reason: sentence, detail: Detail::Cells(cells) }))
            }
            None if example.expected != Value::None => Ok(None),
            None => {
                let (answer, input) = (answer.brief(200), problem.describe(&example.input));
                let cause =
                    format!("it accepts {answer} for {input}, which is said to have no solution");
                Err(ProblemError::new(checker.place(), cause).into())
            }
        }
    };
    answers.iter().map(judge).collect()
}

/// Finds the faults that apply to any problem, so that checkers need not: None where there is a solution, or a ragged
/// grid.
fn plainly_wrong(ty: &Type, example: &Example, answer: &Value) -> Option<String> {
    if *answer == Value::None {
        return (example.expected != Value::None)
            .then(|| "got no solution, but there is one".to_owned());
    }
    ragged_row(answer).filter(|_| ty.is_grid())
}

/// Judges a call that ran under `limits`, and returns None if it passed. If the right answer is unknown, an integer
/// overflow is excused, since the right answer may not fit its type either.
pub fn judge_call(
    code: &mut ProblemCode<'_>,
    example: &Example,
    call: Call,
    limits: Limits,
) -> Result<Option<FailedRun>> {
    let is_known = code.problem.is_known(&example.expected);
    let failed = failure_of_call(code, example, call, limits)?;
    Ok(failed.filter(|run| is_known || !run.failure.is_integer_overflow()))
}

/// Like [`judge_call`], but an overflow is never excused. It is for showing what a solution does on one input.
pub fn failure_of_call(
    code: &mut ProblemCode<'_>,
    example: &Example,
    call: Call,
    limits: Limits,
) -> Result<Option<FailedRun>> {
    let failure = match call.result {
        Err(failure) => Some(failure),
        Ok(answer) => mismatch(code, example, &answer)?
            .map(|mismatch| Failure::WrongAnswer { answer, mismatch }),
    };
    Ok(failure.map(|failure| FailedRun {
        example: example.clone(),
        failure,
        prints: call.prints,
        limits,
    }))
}

/// Fails if the problem's own solver gets this example wrong. It is called before a solution's answer is reported as
/// wrong, to catch a mistyped expected answer (stored at `place`) or a checker that is too strict.
pub fn ensure_solver_passes(
    code: &mut ProblemCode<'_>,
    example: &Example,
    place: Place,
) -> Result<()> {
    let problem = code.problem;
    let answer = code.solve_within(&example.input, limits::full(problem))?;
    let Some((solver, answer)) = problem.best_solver().zip(answer) else { return Ok(()) };
    let Some(mismatch) = mismatch(code, example, &answer)? else { return Ok(()) };
    let cause = format!(
        "the problem's own {} fails on {} ({}), so one of the two is wrong",
        solver.label,
        problem.describe(&example.input),
        mismatch.reason
    );
    Err(ProblemError::new(place, cause).into())
}

/// Fails if the checker rejects one of these answers, which came from the reference solver.
pub(super) fn ensure_checker_accepts(
    code: &mut ProblemCode<'_>,
    examples: &[Example],
) -> Result<()> {
    let problem = code.problem;
    let Some(checker) = problem.any_checker() else { return Ok(()) };
    let solved = examples.iter().filter(|example| example.expected != Value::None);
    let answers: Vec<_> = solved.map(|example| (example, &example.expected)).collect();
    let mut replies = answers.iter().zip(code.run_checker(&answers)?);
    let Some((example, reply)) = replies.find_map(|((example, _), reply)| Some((example, reply?)))
    else {
        return Ok(());
    };
    let input = problem.describe(&example.input);
    let cause = format!("it rejects the reference solver's answer to {input}: {}", reply.sentence);
    Err(ProblemError::new(checker.place(), cause).into())
}

/// How the reference solver fails an example under a learner's limits, if it does.
pub fn reference_failure(code: &mut ProblemCode<'_>, example: &Example) -> Result<Option<String>> {
    let limits = limits::full(code.problem);
    let solver = code.solver(false)?;
    let (source, call, scaled) =
        (solver.source, solver.try_call(&example.input, limits)?, solver.scaled(limits)?);
    let failed = judge_call(code, example, call, scaled)?;
    Ok(failed.map(|run| format!("{} fails on it ({})", source.name(), run.message(source))))
}

/// The position of the first wrong answer among those `given` for the examples.
pub(super) fn first_wrong(
    code: &mut ProblemCode<'_>,
    examples: &[Example],
    given: &[Value],
) -> Result<Option<usize>> {
    // An answer that equals the expected one is skipped, since the checker has already accepted every expected answer.
    let differing = examples
        .iter()
        .zip(given)
        .enumerate()
        .filter(|(_, (example, answer))| example.expected != **answer);
    let (positions, pairs): (Vec<usize>, Vec<_>) = differing.unzip();
    let first = mismatches(code, &pairs)?.iter().position(Option::is_some);
    Ok(first.map(|index| positions[index]))
}
