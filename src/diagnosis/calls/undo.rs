//! Detects a missing undo in a recording. Some right solutions show the same signs, so callers need more evidence.

use super::listing::Listing;
use crate::diagnosis::answers::Wrong;
use crate::problem::Problem;
use crate::trace::{Branch, Change, Datum, Ending, Function, Recording, Shared, changes};
use crate::value::Value;

/// A replaced number this large is taken to be "infinity" in a table of best costs, so replacing it is not a choice.
const LARGE_COST: i64 = 1_000;

/// A call that returned with a shared variable still changed.
pub struct MissingUndo {
    pub call: usize,
    pub variable: usize,
    pub before: Shared,
    pub after: Shared,
}

/// Finds the first call that returns with a change which its caller does not undo either. A call that reported failure
/// is preferred to one that returns no value. Changes to the variable `excused` are ignored.
pub fn missing_undo(recording: &Recording, excused: Option<usize>) -> Option<MissingUndo> {
    first_leftover(recording, excused, &|ending| recording.is_failure(ending))
        .or_else(|| first_leftover(recording, excused, &|ending| ending == Ending::Nothing))
}

/// Like [`missing_undo`], for a search that counts or scores its solutions, and so goes on after a success.
pub(super) fn missing_undo_after_success(recording: &Recording) -> Option<MissingUndo> {
    first_leftover(recording, None, &|ending| ending == Ending::Success)
}

fn first_leftover(
    recording: &Recording,
    excused: Option<usize>,
    wanted: &dyn Fn(Ending) -> bool,
) -> Option<MissingUndo> {
    let is_meant_to_last = |variable: usize| {
        recording.variables[variable].gathers
            || excused == Some(variable)
            || is_buffer(recording, variable)
    };
    let is_exempt: Vec<bool> = (0..recording.variables.len()).map(is_meant_to_last).collect();
    recording.steps.iter().enumerate().filter(|(_, step)| step.is_return).find_map(|(at, step)| {
        let call = &recording.calls[step.call];
        call.exit.as_ref().filter(|exit| wanted(exit.ending))?;
        let next = recording.steps.get(at + 1).map(|next| recording.state(*next));
        let lasts = |&(variable, before, after): &(usize, &Datum, &Datum)| {
            let later = next.and_then(|state| state.get(variable));
            !is_exempt[variable] && later.is_none_or(|later| !is_taken_back(before, after, later))
        };
        let (variable, ..) = recording.leftovers(call).find(lasts)?;
        MissingUndo::of(recording, step.call, variable)
    })
}

/// Whether each call writes its choice into this list at its own depth, as in `path[depth] = x`. The next choice
/// overwrites it, so it needs no undo. Flags and swaps do need one.
fn is_buffer(recording: &Recording, variable: usize) -> bool {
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
                    (_, Change::Replaced { before, after }) if gains_marks(before, after) => {
                        return false;
                    }
                    (path, Change::Replaced { after, .. })
                        if path.len() == 1 && path[0] + 1 >= call.depth =>
                    {
                        holds_choices |= !after.is_flag() && old != new
                    }
                    _ => return false,
                }
            }
        }
    }
    holds_choices
}

/// Whether a board row that is stored as a string gained the same mark in several places, as when "...." becomes
/// "Q.Q.". That shows that a new choice does not overwrite the previous one.
fn gains_marks(before: &Datum, after: &Datum) -> bool {
    let (Datum::Str(before), Datum::Str(after)) = (before, after) else { return false };
    let marks = Vec::from_iter(before.chars().zip(after.chars()).filter(|(old, new)| old != new));
    before.len() == after.len() && marks.len() > 1 && marks.iter().all(|mark| *mark == marks[0])
}

/// Whether the change from `before` to `after` is gone in `later`. Some solutions undo a choice in the caller.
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

/// Finds a map of counts that an earlier call left changed, and that this condition reads. A changed map is normally
/// assumed to be a memo, so call this only for a condition that is known to have lost a solution.
pub(super) fn stale_table(
    recording: &Recording,
    listing: &Listing,
    test: &Branch,
) -> Option<MissingUndo> {
    let returned = recording.steps[..test.step].iter().filter(|step| step.is_return);
    returned.map(|step| step.call).find_map(|at| {
        let call = &recording.calls[at];
        let (variable, ..) = recording.leftovers(call).find(|(variable, before, after)| {
            let has_same_keys = matches!(after, Datum::Map(_)) && before.length() == after.length();
            has_same_keys && listing.mentions(test.line, &recording.variables[*variable].name)
        })?;
        MissingUndo::of(recording, at, variable)
    })
}

impl MissingUndo {
    fn of(recording: &Recording, call: usize, variable: usize) -> Option<MissingUndo> {
        let before = recording.calls[call].on_entry.get(variable)?.clone();
        let after = recording.calls[call].exit.as_ref()?.state.get(variable)?.clone();
        Some(MissingUndo { call, variable, before, after })
    }

    /// Whether no later choice can see the change, so that it needs no undo.
    pub fn is_harmless(&self, recording: &Recording, listing: &Listing) -> bool {
        let function = recording.function_of(self.call);
        listing.never_branches(recording, function)
            || self.is_written_over(recording, listing, function)
    }

    /// Whether the change is a `path[depth] = x` that the next choice overwrites. That may be in a string, or in a list
    /// that it makes longer, as it can in JavaScript. A list of flags does need an undo.
    fn is_written_over(
        &self,
        recording: &Recording,
        listing: &Listing,
        function: &Function,
    ) -> bool {
        let has_no_flags =
            |items: &[Shared]| !items.iter().any(|it| matches!(**it, Datum::Bool(_)));
        let is_buffer = match (&*self.before, &*self.after) {
            // A swap keeps the same letters, and does need an undo.
            (Datum::Str(before), Datum::Str(after)) => {
                after.chars().any(|it| after.matches(it).count() != before.matches(it).count())
            }
            (before, after) => {
                after.length() != before.length() && after.as_list().is_some_and(has_no_flags)
            }
        };
        is_buffer
            && listing.only_writes_items(&recording.variables[self.variable].name, &function.lines)
    }

    /// Whether the change is a leftover choice that could cause this wrong answer. Changes to a memo, to a table of
    /// best costs and to the marks of a flood fill are meant to stay.
    pub(super) fn explains(
        &self,
        problem: &Problem,
        recording: &Recording,
        wrong: &Wrong<'_>,
    ) -> bool {
        let calls = &recording.calls;
        let precedes_a_call = calls.windows(2).enumerate().any(|(at, pair)| {
            pair[1].parent == Some(at)
                && pair[0].on_entry.changes(&pair[1].on_entry).any(|it| it.0 == self.variable)
        });
        let changes = changes(&self.before, &self.after);
        let is_choice = |change: &Change<'_>| match change {
            Change::Gained(items) | Change::Lost(items) => {
                items.iter().all(|it| it.items().is_none())
            }
            // Filling in an uninitialised cell is not a choice.
            Change::Replaced {
                before: Datum::Null | Datum::Number(_) | Datum::Char('\0'), ..
            } => false,
            Change::Replaced { before, .. } => before.as_int().is_none_or(|it| it < LARGE_COST),
        };
        let is_path = self.after.as_list().is_some() && self.after.length() != self.before.length();
        let (given, right) = (wrong.answer, &wrong.example.expected);
        // Leftover marks can only hide solutions, never add any.
        let finds_less = match (&wrong.items, wrong.numbers) {
            (Some(items), _) => !items.missing.is_empty(),
            (_, Some((given, right))) => given < right,
            _ if problem.is_program() => given.len() < right.len(),
            _ => *given != Value::Bool(true),
        };
        let may_flood = problem.many_answers
            && *given == Value::None
            && problem.params.iter().any(|param| param.ty().is_grid());
        // The outermost call may restore a cell to another value, which is harmless if no call ever sees it.
        let mut later =
            recording.steps.iter().skip_while(|it| !it.is_return || it.call != self.call);
        let is_inner = recording.is_called_by_itself(self.call);
        let was_seen = calls.iter().any(|it| {
            it.parent == Some(self.call) && it.on_entry.get(self.variable) == Some(&self.after)
        });
        precedes_a_call
            && (is_inner || was_seen || later.any(|step| !step.is_return))
            && changes.iter().all(|(_, change)| is_choice(change))
            && (is_path || finds_less && !may_flood)
    }

    /// The lines to point at. In order of preference: a `return` that skips the undo, the last change and the call that
    /// its undo should follow, or the changes that fail to cancel out.
    pub(super) fn lines(&self, recording: &Recording, listing: &Listing) -> Vec<usize> {
        let call = &recording.calls[self.call];
        let function = &recording.functions[call.function];
        let name = &recording.variables[self.variable].name;
        let changes = listing.changes_of(name, &function.lines);
        let returned = call.exit.as_ref().and_then(|exit| exit.line);
        let call_failed = call.exit.as_ref().is_some_and(|exit| exit.ending == Ending::Failure)
            && changes.last().is_some_and(|line| listing.loop_around(*line).is_none());
        let calls = listing.uses_of(&function.name, &function.lines);
        match (&changes[..], returned, calls.last()) {
            ([first, .., last], Some(line), _) if (*first..*last).contains(&line) => vec![line],
            ([.., last], _, Some(call)) if call >= *last => {
                // A later statement that mentions the variable without changing it was probably meant as the undo.
                let is_plain =
                    |line: &usize| !listing.has_return(*line) && listing.branch_at(*line).is_none();
                let after = call + 1..=*function.lines.end();
                let attempt = listing.uses_of(name, &after).find(is_plain);
                // A `return` that reports failure is where the undo is due.
                let failed = returned.filter(|line| call_failed && *line > call);
                vec![*last, attempt.or(failed).unwrap_or(call)]
            }
            _ if changes.len() <= 3 => changes,
            _ => Vec::new(),
        }
    }
}
