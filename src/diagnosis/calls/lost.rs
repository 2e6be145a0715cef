//! Finds where a search missed a solution.
//!
//! The search turned back in the call that got closest to the missing item. To find the condition responsible, the run
//! is repeated with one condition's result flipped. A condition is blamed only if the search then gets further.

use std::collections::HashMap;

use anyhow::Result;

use super::run::Run;
use crate::diagnosis::answers::Items;
use crate::trace::{Branch, Recording};
use crate::value::Value;

/// Each flip costs a run, including a restart of the language's runtime.
const MAX_FLIPS: usize = 6;
const MAX_CALL_LINES: usize = 2;

pub struct Lost {
    pub item: Value,
    /// The longest part of `item` that the search built. `None` if the trace does not show its choices.
    pub reached: Option<Value>,
    /// The call in which it turned back.
    pub call: Option<usize>,
    pub turn: Turn,
}

pub enum Turn {
    /// With this condition flipped, the search finds the item, or at least gets closer to it.
    Test { test: Branch, finds_it: bool },
    /// The call returned at the condition on this line, before it had tried any choice.
    Returned { line: usize },
    /// The needed choice was never tried by this loop, or by the recursive calls if there is no loop.
    NotOffered { r#loop: Option<usize>, tried: Vec<Value> },
    /// There is no search. The items are put together on these lines, and none of them makes this one.
    NotBuilt(Vec<usize>),
}

/// Reruns the file with the condition of this number flipped. Returns the recording and the answer, if any.
pub type Flip<'a> = dyn FnMut(usize) -> Result<(Recording, Option<Value>)> + 'a;

/// Returns where the first missing item was lost, and the lines to point at.
pub fn lost(
    run: &Run<'_>,
    items: &Items,
    flip: &mut Flip<'_>,
) -> Result<Option<(Lost, Vec<usize>)>> {
    let Some(item) = items.missing.first() else { return Ok(None) };
    let all = 0..run.recording.calls.len();
    let progress = |call: usize| {
        run.paths.as_ref().and_then(|paths| paths.progress(&paths.of_calls[call], item))
    };
    let furthest = all.clone().filter_map(progress).max();
    let mut suspects: Vec<Option<usize>> =
        all.filter(|call| progress(*call) == furthest).map(Some).collect();
    suspects.push(None);
    let found = |call: Option<usize>, turn: Turn| {
        let path = run.paths.as_ref().zip(call.filter(|_| furthest.is_some()));
        let reached = path.map(|(paths, call)| paths.spelling.item(&paths.of_calls[call]));
        Lost { item: item.clone(), reached, call, turn }
    };
    let is_complete =
        run.paths.as_ref().is_some_and(|it| furthest == Some(it.spelling.path(item).len()));

    let tests = suspect_tests(run, &suspects, is_complete);
    for test in tests.iter().take(MAX_FLIPS) {
        let (recording, answer) = flip(test.number)?;
        let after = answer.and_then(|it| Items::of(run.problem, &run.wrong.example.expected, &it));
        let times = |items: &Items| items.missing.iter().filter(|other| *other == item).count();
        let finds_it = after.as_ref().is_some_and(|after| times(after) < times(items));
        let is_nearer = run
            .paths
            .as_ref()
            .is_some_and(|it| furthest.is_some() && it.furthest(&recording, item) > furthest);
        // Flipping a correct condition can also let the item through, but along with more wrong ones.
        if finds_it && after.is_some_and(|after| after.extra.len() <= items.extra.len())
            || is_nearer
        {
            let turn = Turn::Test { test: *test, finds_it };
            // A condition that rejects a finished item may be correct, and its argument wrong. So also point at the
            // call that passed the argument.
            let passing =
                test.call.filter(|_| is_complete).and_then(|it| run.line_passing_to(it, test.line));
            let lines = [test.line].into_iter().chain(run.deciding_line(test)).chain(passing);
            return Ok(Some((found(test.call, turn), lines.collect())));
        }
    }
    let is_known = furthest.is_some() && !is_complete && !run.recording.branches.is_empty();
    let calls: Vec<usize> = suspects.into_iter().flatten().filter(|_| is_known).collect();
    let turn = early_return(run, &calls)
        .or_else(|| not_offered(run, &calls, item).filter(|_| tests.len() <= MAX_FLIPS))
        .or_else(|| not_built(run));
    Ok(turn.map(|(turn, lines)| (found(calls.first().copied(), turn), lines)))
}

/// The conditions worth flipping: those that ended an iteration or a call, or skipped a recursive call. Each line is
/// tried once before any is tried twice. If the item was fully built (`is_complete`), every condition is a suspect.
fn suspect_tests(run: &Run<'_>, calls: &[Option<usize>], is_complete: bool) -> Vec<Branch> {
    let mut tests = Vec::new();
    for call in calls {
        let branches = run.branches(*call);
        let steps = &run.recording.steps;
        let leads_to_call =
            |test: &Branch| steps.get(test.step).is_some_and(|step| !step.is_return);
        for (at, test) in branches.iter().enumerate().filter(|(_, it)| it.outcome.is_some()) {
            let next = branches.get(at + 1).filter(|next| next.step == test.step);
            let ends_something = next.map_or(!leads_to_call(test), |next| next.outcome.is_none());
            let skips_call =
                test.outcome == Some(false) && run.listing.guards_call(run.recording, test.line);
            // Forcing a base case stores the current path, which may be the item by chance.
            let is_unmet_base_case =
                test.outcome == Some(false) && run.listing.may_return(test.line);
            if ends_something && !is_unmet_base_case || skips_call || is_complete && call.is_some()
            {
                tests.push(*test);
            }
        }
    }
    let mut turns: HashMap<(usize, Option<bool>), usize> = HashMap::new();
    let mut with_turns: Vec<(usize, Branch)> = Vec::new();
    for test in tests {
        let turn = turns.entry((test.line, test.outcome)).or_default();
        *turn += 1;
        with_turns.push((*turn, test));
    }
    with_turns.sort_by_key(|(turn, _)| *turn);
    with_turns.into_iter().map(|(_, test)| test).collect()
}

fn early_return(run: &Run<'_>, calls: &[usize]) -> Option<(Turn, Vec<usize>)> {
    let call = *calls.first().filter(|call| run.recording.calls[**call].below == 0)?;
    let branches = run.branches(Some(call));
    let test = branches.last().filter(|test| test.outcome == Some(true))?;
    // Flipping this condition did not help, so it is reported only if it reads an argument, which may be wrong.
    let lines = vec![test.line, run.line_passing_to(call, test.line)?];
    let has_looped = branches.iter().any(|branch| branch.outcome.is_none());
    (!has_looped).then_some((Turn::Returned { line: test.line }, lines))
}

/// Blames the lines that build the items, for code that has no condition which could drop one. It applies if several
/// lines join items together, as in `"(" + inner + ")"`, or if code without recursion has a single store.
fn not_built(run: &Run<'_>) -> Option<(Turn, Vec<usize>)> {
    let stores = |only_joining| run.listing.stores_in_loops(run.recording, only_joining);
    let lines = match (stores(true), &stores(false)[..]) {
        (joining, _) if joining.len() > 1 => joining,
        (_, &[only]) if run.recording.calls.is_empty() => {
            vec![run.listing.loop_around(only)?, only]
        }
        _ => return None,
    };
    let first = lines[0];
    let may_drop = |test: &Branch| {
        test.outcome.is_some()
            && (test.line >= first || run.listing.loop_around(test.line).is_some())
    };
    let branches = &run.recording.branches;
    (run.paths.is_none() && !branches.is_empty() && !branches.iter().any(may_drop))
        .then(|| (Turn::NotBuilt(lines.clone()), lines))
}

fn not_offered(run: &Run<'_>, calls: &[usize], item: &Value) -> Option<(Turn, Vec<usize>)> {
    let (recording, paths, call) = (run.recording, run.paths.as_ref()?, *calls.first()?);
    // A call that returned early never reached its choices.
    let branches = run.branches(Some(call));
    if branches.last().is_some_and(|it| it.outcome == Some(true) && run.listing.may_return(it.line))
    {
        return None;
    }
    let children = calls.iter().flat_map(|call| recording.children(Some(*call)));
    let mut tried: Vec<Value> = Vec::new();
    for path in children.filter(|it| !calls.contains(it)).map(|it| &paths.of_calls[it]) {
        let item = paths.spelling.item(path);
        if !tried.contains(&item) {
            tried.push(item);
        }
    }
    let function = recording.function_of(call);
    let body = function.body();
    let mut call_lines: Vec<usize> = run.listing.uses_of(&function.name, &body).collect();
    call_lines.dedup();
    let r#loop = call_lines
        .iter()
        .find_map(|line| run.listing.loop_around(*line).filter(|it| body.contains(it)));
    let lines = match r#loop {
        Some(line) => {
            // If the loop ran but made no call, the trace does not show which choices it offered.
            if tried.is_empty() && branches.iter().any(|branch| branch.outcome.is_none()) {
                return None;
            }
            // The caller usually passes the loop's start, so blame the caller too if the loop started past the item.
            let first = recording.children(Some(call)).next().map(|child| &paths.of_calls[child]);
            let starts_late = first.is_none_or(|first| paths.is_past(first, item));
            [line]
                .into_iter()
                .chain(run.line_passing_to(call, line).filter(|_| starts_late))
                .collect()
        }
        None => {
            let is_made = |line: usize| {
                recording.calls.iter().any(|it| {
                    it.line == Some(line) && it.parent.is_some_and(|it| calls.contains(&it))
                })
            };
            match call_lines.iter().find(|line| !is_made(**line)) {
                Some(&line) => run.listing.branch_around(line).into_iter().chain([line]).collect(),
                None => call_lines.split_off(call_lines.len().saturating_sub(MAX_CALL_LINES)),
            }
        }
    };
    Some((Turn::NotOffered { r#loop, tried }, lines))
}
