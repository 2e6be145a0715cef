//! Finds where a search accepted an invalid solution, for problems that ask for a boolean, a count or one solution.

use super::made::{test_around, tests_passed};
use super::outcome::{of_type, says_no};
use super::paths::as_value;
use super::run::Run;
use crate::trace::{Datum, Ending};
use crate::value::Value;

pub struct Accepted {
    /// The call that reported success or added to the count.
    pub call: usize,
    /// The lines of the conditions that let its choices through.
    pub tests: Vec<usize>,
    /// The input is known to have no solution at all. An answer of 0 does not show that, as it may be the best score.
    pub has_no_solution: bool,
}

/// Returns the false success, and the lines to point at.
pub fn accepted(run: &Run<'_>) -> Option<(Accepted, Vec<usize>)> {
    let (wrong, recording) = (run.wrong, run.recording);
    if wrong.items.is_some() || says_no(wrong.answer) {
        return None;
    }
    let expects_none = says_no(&wrong.example.expected);
    let has_no_solution = expects_none && !matches!(wrong.example.expected, Value::Int(_));
    let holds_answer = |call: usize| {
        let mut values = recording.calls[call].on_entry.0.iter().filter_map(|(_, it)| as_value(it));
        let ty = run.problem.answer.ty.present();
        run.problem.many_answers && values.any(|it| of_type(it, ty).as_ref() == Some(wrong.answer))
    };
    let mut leaves = (0..recording.calls.len()).filter(|at| recording.calls[*at].below == 0);
    let (call, base_case) = leaves
        .find_map(|call| Some((call, success_test(run, call)?)))
        .filter(|(call, _)| expects_none || holds_answer(*call))?;
    let (tests, mut lines) = tests_passed(run, call, Some(base_case));
    // A missing final check would belong on the line that reports success.
    lines.extend(recording.calls[call].exit.as_ref().and_then(|exit| exit.line));
    Some((Accepted { call, tests, has_no_solution }, lines))
}

/// The line of the condition under which this call succeeded. Returns `None` unless the success reached the answer,
/// because every caller passed it on or the call changed a count.
fn success_test(run: &Run<'_>, call: usize) -> Option<usize> {
    let recording = run.recording;
    let succeeds = |call: usize| {
        recording.calls[call].exit.as_ref().is_some_and(|exit| exit.ending == Ending::Success)
    };
    if recording.ancestry(call).all(succeeds) {
        let last = run.branches(Some(call)).pop().filter(|test| test.outcome == Some(true));
        return last.map(|test| test.line);
    }
    let is_number = |datum: &Datum| datum.as_int().is_some();
    let (count, ..) = recording.own_gains(call).find(|(_, _, after)| is_number(after))?;
    let function = &recording.functions[recording.calls[call].function];
    let lines = run.listing.changes_of(&recording.variables[count].name, &function.lines);
    lines.into_iter().find_map(|line| test_around(run, call, line)).map(|test| test.line)
}
