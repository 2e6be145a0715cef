//! Signs in a recording of a missing undo. Some right solutions show them too.

use super::listing::Listing;
use crate::diagnosis::answers::Wrong;
use crate::problem::Problem;
use crate::trace::{Branch, Change, Datum, Ending, Recording, Shared, changes};
use crate::value::Value;

/// A table of the best costs so far starts with numbers at least this large.
const LARGE_COST: i64 = 1_000;

/// A call that left something other than it found it.
pub struct MissingUndo {
    pub call: usize,
    pub variable: usize,
    pub before: Shared,
    pub after: Shared,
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

/// A table of counts that a call left changed before this test, which reads it. A table is otherwise taken for a
/// memo, so the test must be known to have lost an answer.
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
        let (before, after) =
            (call.on_entry.get(variable)?, call.exit.as_ref()?.state.get(variable)?);
        Some(MissingUndo { call: at, variable, before: before.clone(), after: after.clone() })
    })
}

impl MissingUndo {
    /// In some languages `path[depth] = x` makes a list longer. In a recording that looks like a push, but the next
    /// choice writes over it, so it needs no undo. Flags do.
    pub fn is_written_over(&self, recording: &Recording, listing: &Listing) -> bool {
        let function = &recording.functions[recording.calls[self.call].function];
        let has_no_flags =
            |items: &[Shared]| !items.iter().any(|it| matches!(**it, Datum::Bool(_)));
        self.after.length() != self.before.length()
            && self.after.as_list().is_some_and(has_no_flags)
            && listing.only_writes_items(&recording.variables[self.variable].name, &function.lines)
    }

    /// Whether it is a choice that was left behind, and that can account for this answer. A memo, a table of
    /// best costs and the marks of a flood fill are all meant to stay.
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
            // A cell that had never been given a value is being filled in, and is no choice.
            Change::Replaced {
                before: Datum::Null | Datum::Number(_) | Datum::Char('\0'), ..
            } => false,
            Change::Replaced { before, .. } => before.as_int().is_none_or(|it| it < LARGE_COST),
        };
        let is_path = self.after.as_list().is_some() && self.after.length() != self.before.length();
        let (given, right) = (wrong.answer, &wrong.example.expected);
        // Marks that stay can only hide answers.
        let finds_less = match (&wrong.items, given.as_int().zip(right.as_int())) {
            (Some(items), _) => !items.missing.is_empty(),
            (_, Some((given, right))) => given < right,
            _ => *given != Value::Bool(true),
        };
        let may_flood = problem.many_answers
            && *given == Value::None
            && problem.params.iter().any(|param| param.ty().is_grid());
        precedes_a_call
            && changes.iter().all(|(_, change)| is_choice(change))
            && (is_path || finds_less && !may_flood)
    }

    /// The `return` that skips the undo; or the last change and the call after which its undo belongs; or the
    /// changes that fail to cancel out.
    pub(super) fn lines(&self, recording: &Recording, listing: &Listing) -> Vec<usize> {
        let call = &recording.calls[self.call];
        let function = &recording.functions[call.function];
        let changes = listing.changes_of(&recording.variables[self.variable].name, &function.lines);
        let returned = call.exit.as_ref().and_then(|exit| exit.line);
        let calls = listing.uses_of(&function.name, &function.lines);
        match (&changes[..], returned, calls.last()) {
            ([first, .., last], Some(line), _) if (*first..*last).contains(&line) => vec![line],
            ([.., last], _, Some(call)) if call >= *last => {
                // A statement after the call that names the variable and changes nothing was meant as the undo.
                let is_plain =
                    |line: &usize| !listing.has_return(*line) && listing.branch_at(*line).is_none();
                let after = call + 1..=*function.lines.end();
                let attempt = listing
                    .uses_of(&recording.variables[self.variable].name, &after)
                    .find(is_plain);
                vec![*last, attempt.unwrap_or(call)]
            }
            ([_] | [_, _] | [_, _, _], ..) => changes,
            _ => Vec::new(),
        }
    }
}
