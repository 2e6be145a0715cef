//! Finds the conditions that let an invalid solution through, and the places where a missing check would go.

use super::run::Run;
use crate::trace::Branch;

/// Pointing at more lines than this is no help.
const MAX_LINES: usize = 4;

/// Returns two lists of lines. The first has the conditions that were passed on the way to `call`, including its base
/// case. The second has the few lines to point at.
///
/// `success` is the line that stores or reports the solution. `suspect_call` is the line of a recursive call that all the
/// invalid solutions came through.
pub(super) fn tests_passed(
    run: &Run<'_>,
    call: usize,
    (base_case, success): (Option<usize>, usize),
    suspect_call: Option<usize>,
) -> (Vec<usize>, Vec<usize>) {
    let calls = &run.recording.calls;
    let route = run.recording.ancestry(call).filter(|it| calls[*it].parent.is_some());
    let guards = in_order(route.flat_map(|call| guards(run, call)).map(|test| test.line));
    let tests = in_order(guards.iter().copied().chain(base_case));

    // With a single recursive call, every solution comes through it, so it is suspect only if nothing guards it.
    let call_lines =
        in_order(calls.iter().filter(|it| it.parent.is_some()).filter_map(|it| it.line));
    let last_call = calls[call].line.filter(|_| calls[call].parent.is_some());
    let call_line = match guards.is_empty() {
        true => suspect_call.or(last_call),
        false => suspect_call.filter(|_| call_lines.len() > 1),
    };
    let rules = || tests.iter().flat_map(|test| rules_of(run, *test));
    let choices = [
        in_order(rules().chain(call_line).chain([success])),
        in_order(rules().chain(call_line)),
        in_order(rules()),
        in_order(guards.iter().flat_map(|test| rules_of(run, *test))),
        tests.clone(),
    ];
    let lines = choices.into_iter().find(|lines| (1..=MAX_LINES).contains(&lines.len()));
    (tests, lines.unwrap_or_default())
}

/// The lines that decide a condition: those of the helper that it calls, or else its own.
fn rules_of(run: &Run<'_>, test: usize) -> Vec<usize> {
    let Some(helper) = run.listing.helper_called_at(run.recording, test) else { return vec![test] };
    let inner = run.recording.branches.iter().filter(|it| it.outcome.is_some());
    let inner = in_order(inner.map(|it| it.line).filter(|line| helper.contains(line)));
    match inner.is_empty() {
        true => vec![run.listing.only_return(&helper).unwrap_or(test)],
        false => inner,
    }
}

/// The conditions that allowed the choice which led to this call. A guard is a condition inside a loop, or one around
/// the recursive call. The caller's base cases are not guards.
pub(super) fn guards(run: &Run<'_>, call: usize) -> Vec<Branch> {
    let Some(line) = run.recording.calls[call].line else { return Vec::new() };
    let is_guard = |test: &Branch| {
        (run.listing.loop_around(test.line).is_some()
            || run.listing.branch_at(test.line).is_some_and(|body| body.contains(&line)))
            && !run.listing.only_picks_a_call(run.recording, test.line)
    };
    run.tests_before(call).into_iter().filter(is_guard).collect()
}

fn in_order(lines: impl Iterator<Item = usize>) -> Vec<usize> {
    lines.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
