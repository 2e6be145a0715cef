//! Finds the variables in which a search keeps its results, and classifies calls as solutions or
//! dead ends.

use std::collections::{BTreeSet, HashMap};

use super::datum::{Datum, Shared};
use super::moves::undos;
use super::recording::{Call, Ending, Recording, Variable};
use crate::value::{Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    /// It added to the results, or made no further call and reported success.
    Solution,
    /// It made no recursive call, and neither succeeded nor added to the results.
    DeadEnd,
    Plain,
}

/// Flags the variables that gather results (answers, a count, a memo), whose changes need no undo.
pub fn find_gatherers(recording: &mut Recording, answer_type: &Type, answer: Option<&Value>) {
    let mut gatherers = BTreeSet::new();
    let mut growing: HashMap<usize, bool> = HashMap::new();
    for (variable, before, after) in
        recording.calls.iter().flat_map(|call| recording.leftovers(call))
    {
        match after {
            Datum::Str(_) => {}
            Datum::List(items) | Datum::Set(items) => {
                *growing.entry(variable).or_insert(true) &= before.length() < Some(items.len())
            }
            _ => drop(gatherers.insert(variable)),
        }
    }
    // After a crash, no call may have returned yet, so also look at the unfinished calls.
    for variable in (0..recording.calls.len()).flat_map(|call| stores_copy(recording, call)) {
        growing.entry(variable).or_insert(true);
    }
    // Of the lists that only grow, at most one holds the answers. Any other is a path that lacks an
    // undo.
    let answers = answer.map(|answer| answer.as_int().map_or(answer.len(), |count| count as usize));
    let lists_sequences = answer_type.depth() >= 2 && !answer_type.is_grid();
    let likeness = |variable: usize| {
        let last =
            recording.steps.iter().rev().find_map(|step| recording.state(*step).get(variable))?;
        let (is_as_long, nesting) = (last.length() == answers, last.nesting());
        // A count is often the size of a set of words.
        let holds_words = matches!(&**last, Datum::Set(items) if items.iter().all(|it| matches!(**it, Datum::Str(_))));
        let fits = if lists_sequences {
            is_as_long || nesting >= 2
        } else {
            is_as_long && (nesting >= 2 || holds_words)
        };
        fits.then_some((nesting, is_as_long, variable))
    };
    let grown = growing.into_iter().filter_map(|(variable, grows)| grows.then_some(variable));
    let answers = grown.filter_map(likeness).max().map(|(.., variable)| variable);
    for variable in gatherers.into_iter().chain(answers) {
        let is_undone = Some(variable) != answers && undos(recording, variable).next().is_some();
        let variable = &mut recording.variables[variable];
        (variable.gathers, variable.is_undone) = (true, is_undone);
    }
    recording.found_nothing = answer.is_some_and(|answer| match answer {
        Value::List(items) => items.len() == 0,
        _ => matches!(answer, Value::None | Value::Bool(false) | Value::Int(0)),
    });
}

/// The shared list to which an unfinished call appended a copy of another list, before it recursed.
fn stores_copy(recording: &Recording, position: usize) -> Option<usize> {
    let call = Some(&recording.calls[position]).filter(|call| call.exit.is_none())?;
    let child = recording.calls.get(position + 1).filter(|it| it.number == call.number + 1)?;
    let is_copy = |holder: usize, item: &Shared| {
        let mut others = call.on_entry.0.iter().filter(|(variable, _)| *variable != holder);
        item.as_list().is_some() && others.any(|(_, value)| value == item)
    };
    call.on_entry.changes(&child.on_entry).find_map(|(variable, before, after)| {
        let [item] = after.as_list()?.strip_prefix(before.as_list()?)? else { return None };
        (child.shares(variable) && is_copy(variable, item)).then_some(variable)
    })
}

/// Whether this ending gives no sign of success or failure.
fn says_nothing(recording: &Recording, ending: Ending) -> bool {
    matches!(ending, Ending::Nothing | Ending::Unknown) && !recording.is_failure(ending)
}

/// Whether we can tell, for a call that returns nothing, if it found a result.
fn results_are_visible(recording: &Recording) -> bool {
    recording.found_nothing || recording.variables.iter().any(Variable::holds_results)
}

/// Whether the call was given a node's missing child. Tree walks end like that at every leaf, so it
/// is not a dead end.
fn is_on_empty_tree(recording: &Recording, call: &Call) -> bool {
    let goes_to_null = |(_, from, to): (usize, &Datum, &Datum)| {
        matches!((from, to), (Datum::Node(_), Datum::Null))
    };
    let caller = call.parent.map(|parent| &recording.calls[parent].on_entry);
    call.below == 0 && caller.is_some_and(|caller| caller.changes(&call.on_entry).any(goes_to_null))
}

/// Whether the call makes no calls, or only calls on missing children that find nothing.
fn is_leaf(recording: &Recording, position: usize) -> bool {
    let is_empty_child =
        |call: &Call| call.parent == Some(position) && is_on_empty_tree(recording, call);
    let is_idle = |at: usize| {
        recording.calls.get(at).is_some_and(is_empty_child)
            && kind_of(recording, at) == CallKind::Plain
    };
    (1..=recording.calls[position].below).all(|offset| is_idle(position + offset as usize))
}

pub fn kind_of(recording: &Recording, position: usize) -> CallKind {
    let call = &recording.calls[position];
    let Some(exit) = call.exit.as_ref().filter(|_| !call.is_cut_short()) else {
        // An unfinished call is a solution if it added a result, but only where calls return
        // nothing. Otherwise its missing return value would have decided.
        let results = [Ending::Success, Ending::Failure, Ending::Zero];
        let adds_result = results.iter().all(|ending| recording.leaves[*ending as usize] == 0)
            && recording.own_gains(position).next().is_some();
        return if adds_result { CallKind::Solution } else { CallKind::Plain };
    };
    let is_leaf = is_leaf(recording, position);
    let has_gained =
        || recording.leftovers(call).any(|it| recording.variables[it.0].holds_results());
    let adds_result = recording.own_gains(position).next().is_some() || is_leaf && has_gained();
    match exit.ending {
        ending if says_nothing(recording, ending) && adds_result => CallKind::Solution,
        _ if !is_leaf || is_on_empty_tree(recording, call) => CallKind::Plain,
        ending if recording.is_failure(ending) => CallKind::DeadEnd,
        Ending::Nothing if results_are_visible(recording) => CallKind::DeadEnd,
        // A number other than 1 is more likely a memoised total or a cost than a solution.
        Ending::Success if call.result().and_then(Datum::as_int).unwrap_or(1) == 1 => {
            CallKind::Solution
        }
        _ => CallKind::Plain,
    }
}

/// The number of dead ends in the whole run. Returns None if some call cannot be classified.
pub fn dead_ends(recording: &Recording) -> Option<u64> {
    let leaves = |wanted: &dyn Fn(Ending) -> bool| -> u64 {
        let endings = Ending::ALL.into_iter().filter(|ending| wanted(*ending));
        endings.map(|ending| recording.leaves[ending as usize]).sum()
    };
    let all_tell = leaves(&|ending| says_nothing(recording, ending)) == 0;
    if all_tell && !recording.calls.iter().any(|call| is_on_empty_tree(recording, call)) {
        return Some(leaves(&|ending| recording.is_failure(ending)));
    }
    let can_tell = recording.is_whole()
        && (all_tell || results_are_visible(recording))
        && leaves(&|ending| ending == Ending::Unknown) == 0;
    let marks = (0..recording.calls.len()).map(|position| kind_of(recording, position));
    can_tell.then(|| marks.filter(|mark| *mark == CallKind::DeadEnd).count() as u64)
}
