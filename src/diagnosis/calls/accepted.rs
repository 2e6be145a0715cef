//! Finds where a search accepted an invalid solution, for problems that ask for a boolean, a count or one solution.

use super::made::test_around;
use super::outcome::{of_type, says_no};
use super::passed::tests_passed;
use super::paths::as_value;
use super::run::Run;
use crate::trace::{Datum, Ending};

pub struct Accepted {
    /// The call that reported success or added to the count.
    pub call: usize,
    /// The lines of the conditions that let its choices through.
    pub tests: Vec<usize>,
    pub proof: Proof,
}

/// How it is known that the search accepted too much.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// The input has no solution at all.
    NoSolution,
    /// The call held the invalid answer, or succeeded where the right answer is 0.
    Invalid,
    /// The call is the only one that succeeded, and the answer is invalid. It may have been spoilt afterwards.
    OnlySuccess,
    /// The call reached the score `given`, which is above the best possible, `right`.
    TooGood { given: i64, right: i64 },
    /// `given` calls succeeded, and there are only `right` solutions. The call is the first, and may be a valid one.
    TooMany { given: i64, right: i64 },
}

/// Returns the false success, and the lines to point at.
pub fn accepted(run: &Run<'_>) -> Option<(Accepted, Vec<usize>)> {
    let (wrong, recording) = (run.wrong, run.recording);
    if wrong.items.is_some() || says_no(wrong.answer) {
        return None;
    }
    let successes: Vec<Success> =
        recording.leaf_calls().filter_map(|call| success(run, call)).collect();
    let holds_answer = |it: &&Success| {
        let mut values =
            recording.calls[it.call].on_entry.0.iter().filter_map(|(_, it)| as_value(it));
        let ty = run.problem.answer.ty.present();
        run.problem.many_answers && values.any(|it| of_type(it, ty).as_ref() == Some(wrong.answer))
    };
    let (found, proof) = match (wrong.numbers, successes.first()) {
        (Some((_, 0 | -1)), Some(first)) => (*first, Proof::Invalid),
        (Some((given, right)), _) if given > right && right >= 0 => match too_good(run, given) {
            Some(found) => (found, Proof::TooGood { given, right }),
            None if is_count_of(run, &successes, given) => {
                (successes[0], Proof::TooMany { given, right })
            }
            None => return None,
        },
        (None, Some(first)) if says_no(&wrong.example.expected) => (*first, Proof::NoSolution),
        _ => match (successes.iter().find(holds_answer), &successes[..]) {
            (Some(found), _) => (*found, Proof::Invalid),
            (None, &[only]) if run.problem.many_answers => (only, Proof::OnlySuccess),
            _ => return None,
        },
    };
    let (tests, mut lines) = tests_passed(run, found.call, (found.base_case, found.line), None);
    // A missing final check would belong on the line that reports success.
    lines.extend(found.base_case.map(|_| found.line));
    Some((Accepted { call: found.call, tests, proof }, lines))
}

/// A call that reported a solution on `line`, because of the condition on the line `base_case`.
#[derive(Clone, Copy)]
struct Success {
    call: usize,
    base_case: Option<usize>,
    line: usize,
}

/// Whether `given` is just the number of these successes, each of which returned 1 or added 1.
fn is_count_of(run: &Run<'_>, successes: &[Success], given: i64) -> bool {
    let adds_one = |&Success { call, .. }: &Success| {
        let mut gains = run.recording.own_gains(call);
        run.recording.calls[call].result() == Some(&Datum::Int(1))
            || gains.any(|(_, before, after)| {
                before.as_int().is_some_and(|it| it.checked_add(1) == after.as_int())
            })
    };
    run.recording.is_whole() && successes.len() as i64 == given && successes.iter().all(adds_one)
}

/// The call that raised the best score so far to `score`. A counter also rises to the answer, so the line must mention
/// `max` to tell the two apart.
fn too_good(run: &Run<'_>, score: i64) -> Option<Success> {
    let Run { recording, listing, .. } = run;
    (0..recording.calls.len()).find_map(|call| {
        // Only a rising score counts. When minimising, as in `best = min(best, max(loads))`, a result that is too high
        // does not mean that a rule was broken.
        let (best, ..) = recording.own_gains(call).find(|(_, before, after)| {
            after.as_int() == Some(score) && before.as_int().is_some_and(|it| it < score)
        })?;
        let [line] = run.lines_changing(best, call)[..] else {
            return None;
        };
        let base_case = test_around(run, call, line).map(|test| test.line);
        listing.mentions(line, "max").then_some(Success { call, base_case, line })
    })
}

/// Returns `None` unless this call's success reached the answer, because every caller passed it on or the call changed a
/// count.
fn success(run: &Run<'_>, call: usize) -> Option<Success> {
    let at = |base_case: usize, line: usize| Success { call, base_case: Some(base_case), line };
    let recording = run.recording;
    let succeeds = |call: usize| {
        recording.calls[call].exit.as_ref().is_some_and(|exit| exit.ending == Ending::Success)
    };
    if recording.ancestry(call).all(succeeds) {
        let last = run.branches(Some(call)).pop().filter(|test| test.outcome == Some(true));
        let exit = recording.calls[call].exit.as_ref()?;
        let says_yes = exit.result.as_deref() == Some(&Datum::Bool(true));
        let untested =
            exit.line.filter(|_| says_yes).map(|line| Success { call, base_case: None, line });
        return last.map(|test| at(test.line, exit.line.unwrap_or(test.line))).or(untested);
    }
    let (count, ..) = recording.own_gains(call).find(|(_, _, after)| after.as_int().is_some())?;
    let lines = run.lines_changing(count, call);
    lines.into_iter().find_map(|line| Some(at(test_around(run, call, line)?.line, line)))
}
