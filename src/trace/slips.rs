//! Signs in a recording of the two commonest slips: a missing undo and a missing copy. Some right
//! solutions show them too.

use super::changes::{Change, changes};
use super::datum::{Datum, Shared};
use super::recording::{Alias, Ending, Recording};

/// A call that left something other than it found it.
pub struct MissingUndo {
    pub call: usize,
    pub variable: usize,
    pub before: Shared,
    pub after: Shared,
}

/// A list that was stored, and then changed where it was stored.
pub struct MissingCopy {
    pub alias: Alias,
    pub stored: Shared,
    pub later: Shared,
    /// The step at which it is first seen changed.
    pub step: usize,
}

pub fn missing_copy(recording: &Recording) -> Option<MissingCopy> {
    let changed = |alias: &Alias| {
        let holder = |step: usize| recording.state(recording.steps[step]).get(alias.holder);
        let item = |step: usize| holder(step)?.as_list()?.get(alias.position);
        let mut lengths = (0..recording.steps.len()).filter_map(|step| holder(step)?.length());
        // A row of a board may well be passed by itself, to be filled in.
        if alias.count == 1 && lengths.next().is_some_and(|first| first > alias.position) {
            return None;
        }
        let stored = item(alias.step)?;
        let mut later =
            (alias.step..recording.steps.len()).filter_map(|step| Some((step, item(step)?)));
        // A stack of lists, with one for each call in progress, is emptied again. Results are not.
        let is_kept = (0..recording.steps.len()).rev().find_map(holder)?.length()? > alias.position;
        let (step, later) = later.find(|(_, later)| *later != stored).filter(|_| is_kept)?;
        Some(MissingCopy { alias: *alias, stored: stored.clone(), later: later.clone(), step })
    };
    recording
        .aliases
        .iter()
        .filter_map(changed)
        .max_by_key(|it| (it.alias.held.is_some(), it.alias.count))
}

/// The first call to return with a change that its caller does not take back. One that failed is
/// preferred to one that has no way to say so. Changes to `excused` do not count.
pub fn missing_undo(recording: &Recording, excused: Option<usize>) -> Option<MissingUndo> {
    let is_meant_to_last = |variable: usize| {
        recording.variables[variable].gathers
            || excused == Some(variable)
            || is_buffer(recording, variable)
    };
    let is_exempt: Vec<bool> = (0..recording.variables.len()).map(is_meant_to_last).collect();
    let first_ending = |wanted: &dyn Fn(Ending) -> bool| {
        recording.steps.iter().enumerate().filter(|(_, step)| step.is_return).find_map(
            |(at, step)| {
                let call = &recording.calls[step.call];
                let exit = call.exit.as_ref().filter(|exit| wanted(exit.ending))?;
                let next = recording.steps.get(at + 1).map(|next| recording.state(*next));
                let lasts = |&(variable, before, after): &(usize, &Datum, &Datum)| {
                    let later = next.and_then(|state| state.get(variable));
                    !is_exempt[variable]
                        && later.is_none_or(|later| !is_taken_back(before, after, later))
                };
                let (variable, ..) = recording.leftovers(call).find(lasts)?;
                Some(MissingUndo {
                    call: step.call,
                    variable,
                    before: call.on_entry.get(variable)?.clone(),
                    after: exit.state.get(variable)?.clone(),
                })
            },
        )
    };
    first_ending(&|ending| recording.is_failure(ending))
        .or_else(|| first_ending(&|ending| ending == Ending::Nothing))
}

/// A list in which each call writes its choice at its own depth, as in `path[depth] = x`. The next
/// choice writes over it, so it needs no undo. Flags and swaps do.
fn is_buffer(recording: &Recording, variable: usize) -> bool {
    let is_flag = |value: &Datum| matches!(value, Datum::Bool(_) | Datum::Int(0 | 1));
    let mut holds_choices = false;
    for call in &recording.calls {
        for (_, before, after) in
            recording.leftovers(call).filter(|(changed, ..)| *changed == variable)
        {
            let [mut old, mut new] =
                [before, after].map(|it| it.as_list().unwrap_or_default().to_vec());
            old.sort();
            new.sort();
            for change in changes(before, after) {
                match change {
                    (path, Change::Replaced { after, .. })
                        if path.len() == 1 && path[0] + 1 >= call.depth =>
                    {
                        holds_choices |= !is_flag(after) && old != new
                    }
                    _ => return false,
                }
            }
        }
    }
    holds_choices
}

/// Some solutions choose in the call and undo in its caller.
fn is_taken_back(before: &Datum, after: &Datum, later: &Datum) -> bool {
    let remaining = changes(before, later);
    changes(before, after).iter().all(|(path, change)| {
        !remaining.iter().any(|(other, left)| match (change, left) {
            (Change::Gained(items), Change::Gained(kept)) => {
                other == path && kept.starts_with(items)
            }
            _ => other == path && left == change,
        })
    })
}
