//! Labels each change between two steps as a choice, an undo, a stored result or something else.
//!
//! Between two steps, only one recursive call runs its own code. Each change is compared with the
//! value that this call began with.

use super::appends::extends;
use super::datum::{Datum, Shared};
use super::edits::{Action, Edit, Effect, Key, edits, item};
use super::recording::{Call, Recording};

/// A search that never undoes may leave a great many changes behind.
const MAX_LEFTOVERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Undo,
    Choose,
    /// The change adds to the results.
    Keep,
    /// The recording does not show what the change is for.
    Other,
}

pub struct Move {
    pub variable: usize,
    pub verb: Verb,
    pub edit: Edit,
}

/// A change that a call should have undone, with the steps at which it is still there.
pub struct Leftover {
    pub variable: usize,
    pub edit: Edit,
    pub steps: std::ops::Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Choices,
    Results,
    /// Calls change it and never undo that: a memo, the marks of a flood fill, or a buffer.
    Lasting,
}

/// A variable's values before and after the code that leads up to a step.
struct Interval<'a> {
    /// The value when the running call began.
    initial: &'a Shared,
    /// The value at the step before. None if that step did not record the variable, or was the
    /// return of a call that had its own copy.
    before: Option<&'a Shared>,
    after: &'a Shared,
}

impl<'a> Interval<'a> {
    fn of(recording: &'a Recording, position: usize, variable: usize) -> Option<Self> {
        let initial =
            recording.calls[recording.running_before(position)?].on_entry.get(variable)?;
        let previous = recording.steps[position.checked_sub(1)?];
        let is_same = !previous.is_return || recording.calls[previous.call].shares(variable);
        let before = recording.state(previous).get(variable).filter(|_| is_same);
        let after = recording.state(recording.steps[position]).get(variable)?;
        Some(Interval { initial, before, after })
    }

    fn edits(&self) -> Vec<Edit> {
        self.before.map(|before| edits(self.initial, before, self.after)).unwrap_or_default()
    }

    /// Whether appended letters may include leftovers. They are counted from the string that the
    /// call began with, so what an earlier branch left behind looks appended too.
    fn may_include_leftovers(&self, edit: &Edit) -> bool {
        matches!((&**self.after, edit.action), (Datum::Str(_), Action::Gained(_)))
            && self.before != Some(self.initial)
    }
}

/// The steps at which a change to a shared variable is seen to be undone.
pub(super) fn undos(recording: &Recording, variable: usize) -> impl Iterator<Item = usize> {
    (0..recording.steps.len()).filter(move |position| {
        let step = recording.steps[*position];
        let edits = Interval::of(recording, *position, variable).map(|it| it.edits());
        (step.is_return || recording.calls[step.call].shares(variable))
            && recording.unrecorded_before(*position) == 0
            && edits.is_some_and(|edits| edits.iter().any(|it| it.effect == Effect::Restores))
    })
}

/// Whether the caller may have written the item at `key` before the call at this step. It is false
/// only if the variable changed and this item did not.
pub(super) fn may_have_written(
    recording: &Recording,
    position: usize,
    variable: usize,
    key: &Key,
) -> bool {
    Interval::of(recording, position, variable).is_none_or(|Interval { initial, before, after }| {
        let Some(before) = before.filter(|before| *before != after) else { return true };
        recording.unrecorded_before(position) > 0
            || [initial, before].iter().any(|old| item(old, key) != item(after, key))
    })
}

/// Whether some call leaves a shared variable changed, and the search makes more calls after that.
pub fn is_left_for_later(recording: &Recording, variable: usize) -> bool {
    let last_entry = recording.steps.iter().rposition(|step| !step.is_return).unwrap_or(0);
    let returns = recording.steps[..last_entry].iter().filter(|step| step.is_return);
    let mut left = returns.flat_map(|step| recording.leftovers(&recording.calls[step.call]));
    left.any(|(changed, ..)| changed == variable)
}

/// Returns the value before the caller's last append, and that append, for the call at this step.
/// Returns None if no append is known.
fn last_append(recording: &Recording, position: usize, variable: usize) -> Option<(Shared, Edit)> {
    let step = Some(recording.steps[position]).filter(|step| !step.is_return)?;
    let Interval { before, after, .. } = Interval::of(recording, position, variable)?;
    let in_source = recording.calls[step.call].appends.iter().find(|(own, _)| *own == variable);
    let without: Shared = match (in_source, &**after) {
        (Some((_, count)), Datum::List(items)) => {
            Datum::List(items[..items.len().checked_sub(*count)?].to_vec()).into()
        }
        (Some((_, count)), Datum::Str(text)) => {
            let (end, _) = text.char_indices().nth_back(count - 1)?;
            Datum::Str(text[..end].to_owned()).into()
        }
        (None, Datum::Str(_)) if recording.unrecorded_before(position) == 0 => {
            before.filter(|before| extends(after, before))?.clone()
        }
        _ => return None,
    };
    let edit = edits(&without, &without, after).pop()?;
    Some((without, edit))
}

/// The choices that the caller itself made in a shared variable before the call at this step,
/// without the changes that earlier branches failed to undo.
pub fn own_edits(recording: &Recording, position: usize, variable: usize) -> Vec<Edit> {
    let Some(interval) = Interval::of(recording, position, variable) else { return Vec::new() };
    let has_gap = recording.unrecorded_before(position) > 0;
    if !has_gap && !recording.steps[position - 1].is_return {
        return interval.edits();
    }
    if let Some((_, edit)) = last_append(recording, position, variable) {
        return vec![edit];
    }
    let is_own = |edit: &Edit| {
        !has_gap && edit.effect == Effect::Departs && !interval.may_include_leftovers(edit)
    };
    interval.edits().into_iter().filter(is_own).collect()
}

fn role(recording: &Recording, variable: usize) -> Role {
    // A search that stops at its first answer keeps the choices that led there.
    let has_found = |call: &Call| call.result() == Some(&Datum::Bool(true));
    let leaves_changed = |call: &Call| {
        !has_found(call) && recording.leftovers(call).any(|(changed, ..)| changed == variable)
    };
    // Before a call, a buffer may get its old value back by chance. So only an undo just before a
    // return counts as proof.
    let is_undone = || undos(recording, variable).any(|at| recording.steps[at].is_return);
    if recording.variables[variable].holds_results() {
        Role::Results
    } else if !recording.calls.iter().any(leaves_changed) || is_undone() {
        Role::Choices
    } else {
        Role::Lasting
    }
}

/// The moves at each step. `forgotten` is a variable that holds choices but is known to lack an
/// undo.
pub fn moves(recording: &Recording, forgotten: Option<usize>) -> Vec<Vec<Move>> {
    let roles: Vec<Role> = (0..recording.variables.len())
        .map(|at| if forgotten == Some(at) { Role::Choices } else { role(recording, at) })
        .collect();
    let at_step = |position: usize| {
        let variables = recording.state(recording.steps[position]).0.iter();
        let of_variable = |&(variable, _): &(usize, Shared)| {
            let is_forgotten = forgotten == Some(variable);
            let labelled = labelled(recording, position, variable, roles[variable], is_forgotten);
            labelled.into_iter().map(move |(verb, edit)| Move { variable, verb, edit })
        };
        variables.flat_map(of_variable).collect()
    };
    (0..recording.steps.len()).map(at_step).collect()
}

fn labelled(
    recording: &Recording,
    position: usize,
    variable: usize,
    role: Role,
    is_forgotten: bool,
) -> Vec<(Verb, Edit)> {
    let Some(interval) = Interval::of(recording, position, variable) else { return Vec::new() };
    let Interval { initial, before, after } = interval;
    let step = recording.steps[position];
    let call = &recording.calls[step.call];
    let has_gap = recording.unrecorded_before(position) > 0;
    let verb = |edit: &Edit| match (role, edit.effect) {
        (Role::Results, _) if !matches!(**after, Datum::Map(_)) => Verb::Keep,
        (Role::Choices, Effect::Restores) if !has_gap => Verb::Undo,
        _ if is_forgotten && interval.may_include_leftovers(edit) => Verb::Other,
        (Role::Choices, Effect::Departs) if !has_gap && !step.is_return => Verb::Choose,
        _ => Verb::Other,
    };
    let label = |edits: Vec<Edit>, verb: &dyn Fn(&Edit) -> Verb| -> Vec<(Verb, Edit)> {
        edits.into_iter().map(|edit| (verb(&edit), edit)).collect()
    };
    if step.is_return {
        return label(interval.edits(), &verb);
    }
    // The difference between this call's value and the value that its caller began with.
    let handed_down = || edits(initial, initial, after);
    let choice = |edit: &Edit| match edit.effect {
        Effect::Departs if role == Role::Choices && !is_forgotten => Verb::Choose,
        _ => Verb::Other,
    };
    // An append that the diff would miss, because of leftovers or because an equal item was popped.
    let hidden_append = before
        .filter(|before| role == Role::Choices && (is_forgotten || *before == after && !has_gap))
        .and_then(|before| Some((before, last_append(recording, position, variable)?)));
    let mut labelled = if !call.shares(variable) {
        // A plain argument is not a move. Losing an item is not a choice either, since the rest of
        // an input shrinks whether or not its first item is taken.
        let mut edits = handed_down();
        edits.retain(|edit| edit.action != Action::Set || !edit.place.is_empty());
        let is_choice =
            |edit: &Edit| edit.effect == Effect::Departs && !matches!(edit.action, Action::Lost(_));
        label(edits, &|edit| if is_choice(edit) { Verb::Choose } else { Verb::Other })
    } else if let Some((before, (without, append))) = hidden_append {
        let mut labelled = label(edits(initial, before, &without), &verb);
        labelled.push((Verb::Choose, append));
        labelled
    } else if has_gap && role == Role::Choices && !is_forgotten {
        label(handed_down(), &choice)
    } else if before.is_some() {
        label(interval.edits(), &verb)
    } else if recording.calls[recording.steps[position - 1].call].shares(variable) {
        label(handed_down(), &|_| Verb::Other)
    } else {
        label(handed_down(), &choice)
    };
    if let Some((key, value)) = call.slot(variable) {
        // The rest of a buffer is left over from earlier choices, so drop its edits. Keep the other
        // half of a swap.
        let is_swapped =
            |edit: &Edit| edit.action == Action::Set && edit.place.first() != Some(key);
        labelled.retain(|(verb, edit)| *verb != Verb::Other && is_swapped(edit));
        let place = vec![key.clone()];
        let edit = Edit { place, action: Action::Set, value, effect: Effect::Departs };
        labelled.insert(0, (Verb::Choose, edit));
    }
    labelled
}

/// The changes that the call `first` left in a variable, and those of every later call that ended
/// the same way.
pub fn leftovers(recording: &Recording, first: usize, variable: usize) -> Vec<Leftover> {
    let ending = |call: usize| recording.calls[call].exit.as_ref().map(|exit| exit.ending);
    let value_at = |position: usize| recording.state(recording.steps[position]).get(variable);
    let (start, end) = (recording.step_of(first, true).unwrap_or(0), recording.steps.len());
    let mut found: Vec<Leftover> = Vec::new();
    for (position, step) in recording.steps.iter().enumerate().skip(start) {
        let call = &recording.calls[step.call];
        let is_alike = step.is_return && ending(step.call) == ending(first);
        let Some((before, after)) =
            call.on_entry.get(variable).zip(value_at(position)).filter(|_| is_alike)
        else {
            continue;
        };
        for edit in edits(before, before, after) {
            let is_known = |it: &Leftover| it.edit == edit && it.steps.contains(&position);
            if found.len() == MAX_LEFTOVERS {
                return found;
            } else if found.iter().any(is_known) {
                continue;
            }
            let is_gone = |later: &usize| value_at(*later).is_some_and(|it| !edit.lasts_in(it));
            let until = (position + 1..end).find(is_gone).unwrap_or(end);
            // A change that is gone at the next step was undone by the caller.
            if until > position + 1 || step.call == first {
                found.push(Leftover { variable, edit, steps: position..until });
            }
        }
    }
    found
}
