//! Labels the edges of the call tree with the choice that led to each call.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::mem::discriminant;

use super::calls::placed;
use super::cells::Coordinates;
use super::spelling::{assignment, bare};
use crate::trace::{
    Action, Call, Datum, Edit, Key, Recording, edits, is_left_for_later, own_edits,
};
use crate::wording::clip;

const MAX_VARIABLES: usize = 3;
const MAX_LABEL: usize = 18;

/// For each call, how one variable differs from its value in the caller.
type Changes = Vec<Option<(Kind, String)>>;

/// Returns a label for each call, made from the few variables whose changes best tell a call from
/// its siblings. In a tie, a list or a board beats an index, and a variable that is `drawn` on a
/// board beats one that is not. `forgotten` is a variable whose undo is known to be missing.
pub fn choices(
    recording: &Recording,
    coordinates: &Coordinates<'_>,
    drawn: &[usize],
    forgotten: Option<usize>,
) -> Vec<String> {
    let calls = &recording.calls;
    let (mut variables, others): (Vec<usize>, Vec<usize>) = (0..recording.variables.len())
        .filter(|at| !recording.variables[*at].holds_results())
        .partition(|at| drawn.contains(at));
    variables.extend(others);
    let changes_of = |variable| -> Changes {
        let has_leftovers = forgotten == Some(variable) || is_left_for_later(recording, variable);
        let made = edits_before_calls(recording, variable, has_leftovers);
        let mut changes: Changes = calls
            .iter()
            .zip(&made)
            .map(|(call, made)| change(recording, call, variable, made))
            .collect();
        // If undos are missing, only the first callee shows what its caller added on entry, so the
        // siblings are not required to show the same change.
        if (has_leftovers || is_same_for_siblings(recording, &changes))
            && is_callers_own(recording, coordinates, &made, &changes)
        {
            changes.iter_mut().flatten().for_each(|(kind, _)| *kind = Kind::CallersOwn);
        }
        changes
    };
    let cell = |call: &Call| {
        let (row, col) = coordinates.cursor(call)?;
        Some((Kind::Cell, format!("({row},{col})")))
    };
    let mut candidates: Vec<Changes> =
        variables.into_iter().map(changes_of).chain([calls.iter().map(cell).collect()]).collect();
    let kind = |changes: &Changes| changes.iter().flatten().map(|(kind, _)| *kind).max();
    candidates.retain(|changes| !matches!(kind(changes), None | Some(Kind::CallersOwn)));
    candidates.sort_by_key(kind);
    // In a walk down a tree, the child node alone is the label.
    if candidates.first().and_then(kind) == Some(Kind::Node) {
        candidates.truncate(1);
    }

    let with = |labels: &[String], changes: &[Option<(Kind, String)>]| -> Vec<String> {
        let extended = |(label, change): (&String, &Option<(Kind, String)>)| match change {
            Some((_, text)) => format!("{label} {text}").trim_start().to_owned(),
            None => label.clone(),
        };
        labels.iter().zip(changes).map(extended).collect()
    };
    let distinct_labels = |labels: &Vec<String>| {
        calls.iter().map(|call| call.parent).zip(labels).collect::<HashSet<_>>().len()
    };
    let mut labels = vec![String::new(); calls.len()];
    for round in 0..MAX_VARIABLES {
        let tries = candidates.iter().map(|changes| with(&labels, changes));
        match tries.min_by_key(|tried| Reverse(distinct_labels(tried))) {
            Some(best) if round == 0 || distinct_labels(&best) > distinct_labels(&labels) => {
                labels = best
            }
            _ => break,
        }
    }
    let or_any_change = |(at, label): (usize, String)| {
        let other = candidates.iter().find_map(|changes| Some(&changes[at].as_ref()?.1));
        clip(other.filter(|_| label.is_empty()).unwrap_or(&label), MAX_LABEL)
    };
    labels.into_iter().enumerate().map(or_any_change).collect()
}

/// The kinds of change, from the most informative as a label to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Node,
    Appended,
    Added,
    Cell,
    Written,
    Other,
    /// The change describes the caller, and would mislead as the label of a callee.
    CallersOwn,
}

/// For each call, the edits that its caller made to a variable before calling it.
fn edits_before_calls(
    recording: &Recording,
    variable: usize,
    has_leftovers: bool,
) -> Vec<Vec<Edit>> {
    let made = |position: usize, call: &Call| {
        if has_leftovers && call.shares(variable) {
            return Some(own_edits(recording, position, variable));
        }
        let found = recording.calls[call.parent?].on_entry.get(variable)?;
        Some(edits(found, found, call.on_entry.get(variable)?))
    };
    let entries = recording.steps.iter().enumerate().filter(|(_, step)| !step.is_return);
    entries.map(|(at, step)| made(at, &recording.calls[step.call]).unwrap_or_default()).collect()
}

fn is_same_for_siblings(recording: &Recording, changes: &[Option<(Kind, String)>]) -> bool {
    let callers = recording.calls.iter().map(|call| call.parent);
    let texts = changes.iter().map(|change| change.as_ref().map(|(_, text)| text));
    callers.clone().collect::<HashSet<_>>().len()
        == callers.zip(texts).collect::<HashSet<_>>().len()
}

/// Whether every change only adds the caller's own node or cell. Many searches do that on entry, so
/// all of a call's callees see the same change, which is not a choice.
fn is_callers_own(
    recording: &Recording,
    coordinates: &Coordinates<'_>,
    made: &[Vec<Edit>],
    changes: &[Option<(Kind, String)>],
) -> bool {
    let edges = || {
        let all = recording.calls.iter().zip(made).zip(changes);
        all.filter(|(_, change)| change.is_some()).map(|((call, made), _)| (call, made.first()))
    };
    let marks: HashSet<_> = edges().filter_map(|(_, edit)| Some(&edit?.value)).collect();
    let is_of_caller = |(call, edit): (&Call, Option<&Edit>)| {
        let Some((parent, edit)) = call.parent.zip(edit) else { return false };
        let parent = &recording.calls[parent];
        let own = parent.on_entry.0.iter().filter(|(at, _)| !recording.variables[*at].is_shared);
        let mut own = own.map(|(_, value)| value);
        let is_cursor = |row, col| coordinates.cursor(parent) == Some((row, col));
        match (edit.action, &edit.place[..], &*edit.value) {
            (Action::Set, &[Key::Index(row), Key::Index(col)], _) => {
                marks.len() == 1 && is_cursor(row as i64, col as i64)
            }
            (Action::Gained(_), [], Datum::Tuple(cell) | Datum::List(cell)) if cell.len() == 2 => {
                cell[0].as_int().zip(cell[1].as_int()).is_some_and(|(row, col)| is_cursor(row, col))
            }
            (Action::Gained(_), [], _) => own.any(|value| *value == edit.value),
            _ => false,
        }
    };
    edges().all(is_of_caller)
}

fn change(
    recording: &Recording,
    call: &Call,
    variable: usize,
    edits: &[Edit],
) -> Option<(Kind, String)> {
    let (name, literals) = (recording.variables[variable].last_name(), recording.literals);
    let after = call.on_entry.get(variable)?;
    if let (Datum::Node(node), None, false) = (&**after, call.parent, call.shares(variable)) {
        return Some((Kind::Node, node.value.to_string()));
    }
    let before = recording.calls[call.parent?].on_entry.get(variable)?;
    if let Some((key, value)) = call.slot(variable) {
        let place = placed(name, std::slice::from_ref(key), literals);
        return Some((Kind::Added, format!("{place}={}", bare(&value, literals))));
    }
    let Edit { place, action, value, .. } = edits.first()?;
    let is_alike =
        |edit: &&Edit| edit.place == *place && discriminant(&edit.action) == discriminant(action);
    let items: Vec<String> =
        edits.iter().filter(is_alike).map(|it| bare(&it.value, literals)).collect();
    let (items, whole) = (items.join(","), placed(name, place, literals));
    Some(match (action, &place[..], &**value) {
        (Action::Gained(Some(_)), [], _) => (Kind::Appended, format!("+{items}")),
        (Action::Gained(_), ..) => (Kind::Added, format!("{whole}+{items}")),
        (Action::Lost(_), ..) => (Kind::Other, format!("{whole}−{items}")),
        (_, [], Datum::Node(node)) => (Kind::Node, node.value.to_string()),
        (_, [], Datum::Null) if matches!(**before, Datum::Node(_)) => (Kind::Node, items),
        (_, [], Datum::Words(words)) => (Kind::Other, words.clone()),
        (_, [], _) => (Kind::Other, assignment(name, after, literals)),
        (_, [Key::Index(row), Key::Index(col)], Datum::Bool(true)) => {
            (Kind::Written, format!("({row},{col})"))
        }
        (_, [Key::Index(row), Key::Index(col)], _) => {
            (Kind::Added, format!("({row},{col})={items}"))
        }
        (_, _, Datum::Bool(true)) => (Kind::Written, whole),
        _ => (Kind::Written, format!("{whole}={items}")),
    })
}
