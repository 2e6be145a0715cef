//! Finds where a search stored an invalid or duplicate item, and why.

use super::passed::{guards, tests_passed};
use super::paths::as_value;
use super::run::Run;
use crate::diagnosis::answers::{Items, has_equal_values, has_stray_space, is_start_of};
use crate::trace::{Branch, Change, Datum, changes};
use crate::value::Value;

/// How many invalid items are traced back, to find a call that they all came through.
const MAX_ROUTES: usize = 8;

pub struct Made {
    pub item: Value,
    /// The call that stored it, and the line.
    pub call: usize,
    pub line: usize,
    pub cause: Cause,
}

pub enum Cause {
    /// The item is invalid, but the conditions on these lines let it through.
    Passed(Vec<usize>),
    /// It is only a prefix of a right item.
    Unfinished,
    /// It is a right item with stray spaces, or with its values in the wrong order.
    Miswritten,
    /// It was stored by the call for a tree's empty child, and not by a leaf's.
    AtEmptyChild,
    /// A call stored it after one of its callers had already done so.
    StoredAgain,
    /// The recursive calls on two lines both lead to it.
    TwoCalls([usize; 2]),
    /// Two iterations of the loop on this line both lead to it. `first` is the item as it was first stored.
    TwoRounds { line: usize, first: Value },
}

/// Explains the first invalid item, or else the first duplicate. Also returns the lines to point at.
pub fn made(run: &Run<'_>, items: &Items) -> Option<(Made, Vec<usize>)> {
    if let Some(item) = items.extra.first() {
        return at_empty_child(run, item).or_else(|| invalid(run, item, items));
    }
    let [first, again] = items.repeated.first()?;
    at_empty_child(run, again).or_else(|| repeated(run, first, again))
}

/// The calls that added the item to the results, each with the line that did it.
fn stores(run: &Run<'_>, item: &Value) -> Vec<(usize, usize)> {
    let recording = run.recording;
    let is_item = |datum: &&Datum| as_value(datum).as_ref() == Some(item);
    let store = |call: usize| {
        let (results, ..) = recording.own_gains(call).find(|(_, before, after)| {
            let gains = |(_, change): &(_, Change<'_>)| matches!(change, Change::Gained(new) if new.iter().any(is_item));
            changes(before, after).iter().any(gains)
        })?;
        let mut lines = run.lines_changing(results, call);
        if lines.len() > 1 {
            lines.retain(|line| test_around(run, call, *line).is_some());
        }
        (lines.len() == 1).then(|| (call, lines[0]))
    };
    (0..recording.calls.len()).filter_map(store).collect()
}

/// The innermost `if` around `line` whose condition was true in this call.
pub(super) fn test_around(run: &Run<'_>, call: usize, line: usize) -> Option<Branch> {
    let holds_line =
        |test: &Branch| run.listing.branch_at(test.line).is_some_and(|it| it.contains(&line));
    run.branches(Some(call)).into_iter().rfind(|it| it.outcome == Some(true) && holds_line(it))
}

/// A leaf has two empty children, and a node with one child has one. So a search of a tree that stores its path there
/// repeats the right paths, and adds wrong ones.
fn at_empty_child(run: &Run<'_>, item: &Value) -> Option<(Made, Vec<usize>)> {
    let (call, line) = *stores(run, item).last()?;
    let calls = &run.recording.calls;
    let was_node = |variable: usize| {
        let mut values = calls.iter().filter_map(|it| it.on_entry.get(variable));
        values.any(|value| matches!(**value, Datum::Node(_)))
    };
    let mut entry = calls[call].on_entry.0.iter();
    let is_empty = entry.any(|(variable, value)| **value == Datum::Null && was_node(*variable));
    let lines = test_around(run, call, line).map(|test| test.line).into_iter().chain([line]);
    let made = Made { item: item.clone(), call, line, cause: Cause::AtEmptyChild };
    is_empty.then(|| (made, lines.collect()))
}

/// The line of the recursive call that leads to every one of these items, nearest to where they are stored.
fn common_call_line(run: &Run<'_>, items: &[Value]) -> Option<usize> {
    let route = |item: &Value| -> Option<Vec<usize>> {
        let calls =
            run.recording.ancestry(stores(run, item).first()?.0).map(|it| &run.recording.calls[it]);
        Some(calls.filter(|it| it.parent.is_some()).filter_map(|it| it.line).collect())
    };
    let routes: Vec<Vec<usize>> = items.iter().take(MAX_ROUTES).filter_map(route).collect();
    routes.first()?.iter().copied().find(|line| routes.iter().all(|it| it.contains(line)))
}

fn invalid(run: &Run<'_>, item: &Value, items: &Items) -> Option<(Made, Vec<usize>)> {
    let (call, line) = *stores(run, item).first()?;
    let made = |cause| Made { item: item.clone(), call, line, cause };
    let is_reordered =
        item.as_list().is_some() && items.missing.iter().any(|it| it.sorted() == item.sorted());
    if has_stray_space(item, &items.missing) || is_reordered {
        return Some((made(Cause::Miswritten), vec![line]));
    }
    let last_test = test_around(run, call, line).map(|test| test.line);
    // Every item starts with the empty one, which is unfinished only if the search has made no choice yet.
    let has_chosen = run.recording.is_called_by_itself(call);
    let is_start = run.wrong.example.expected.rows().iter().any(|right| is_start_of(item, right));
    if is_start && (item.len() > 0 || !has_chosen) {
        // The condition may be right, and the total or index that it was passed wrong.
        let passing = last_test.and_then(|test| run.line_passing_to(call, test));
        let lines = [line].into_iter().chain(last_test).chain(passing);
        return Some((made(Cause::Unfinished), lines.collect()));
    }
    let (tests, lines) =
        tests_passed(run, call, (last_test, line), common_call_line(run, &items.extra));
    Some((made(Cause::Passed(tests)), lines))
}

fn repeated(run: &Run<'_>, first: &Value, again: &Value) -> Option<(Made, Vec<usize>)> {
    let recording = run.recording;
    let (earlier, _) = *stores(run, first).first()?;
    let (call, line) = stores(run, again).into_iter().find(|(call, _)| *call > earlier)?;
    let made = |cause| Made { item: again.clone(), call, line, cause };
    if recording.ancestry(call).any(|caller| caller == earlier) {
        return Some((made(Cause::StoredAgain), vec![line]));
    }
    // Find where the two routes diverge: the two sibling calls below their lowest common ancestor.
    let [one, other] = [(earlier, call), (call, earlier)].map(|(own, other)| {
        recording
            .ancestry(own)
            .take_while(|at| recording.ancestry(other).all(|it| it != *at))
            .last()
    });
    let (one, other) = (one?, other?);
    let (one_line, other_line) = (recording.calls[one].line?, recording.calls[other].line?);
    let has_duplicates =
        run.wrong.example.input.iter().any(|it| it.as_list().is_some() && has_equal_values(it));
    // In an unsorted input such as `[1, 2, 1]`, even a right search finds both `[1, 2]` and `[2, 1]`.
    let needs_sorting = has_duplicates && first != again;
    let (cause, mut lines) = if one_line != other_line {
        (Cause::TwoCalls([one_line, other_line]), vec![one_line, other_line])
    } else {
        let (stored_at, line) =
            (line, loop_between(run, one, other).or(run.listing.loop_around(other_line))?);
        let guards: Vec<usize> = guards(run, other).iter().map(|test| test.line).collect();
        let lines = match guards.len() {
            // Searches from different starting points may find the same item, so the store has to remove duplicates.
            _ if recording.calls[other].parent.is_none() => vec![stored_at],
            1 | 2 if has_duplicates => [vec![line], guards].concat(),
            _ if has_duplicates => vec![line],
            _ => [line].into_iter().chain(run.line_passing_to(other, line)).collect(),
        };
        (Cause::TwoRounds { line, first: first.clone() }, lines)
    };
    lines.retain(|_| !needs_sorting);
    Some((made(cause), lines))
}

/// Of nested loops, the outermost that started a new iteration between these two calls of one caller.
fn loop_between(run: &Run<'_>, one: usize, other: usize) -> Option<usize> {
    let steps = run.recording.step_of(one, false)? + 1..=run.recording.step_of(other, false)?;
    let line = run.recording.calls[other].line?;
    let rounds = run.branches(run.recording.calls[other].parent).into_iter();
    let rounds = rounds.filter(|it| it.outcome.is_none() && steps.contains(&it.step));
    rounds.map(|it| it.line).filter(|start| run.listing.is_in_loop(line, *start)).min()
}
