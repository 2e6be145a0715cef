//! The evidence for a missing copy or a missing undo. `trace` and `why` share these sentences.

use super::calls;
use super::spelling::{brief, clipped_list, spelt};
use crate::diagnosis::{MissingCopy, MissingUndo};
use crate::trace::{Change, Datum, Recording, changes};
use crate::value::cell_name;
use crate::wording::clip;

/// Of a longer value, only the part that changed is shown.
const MAX_VALUE: usize = 40;

pub fn call(recording: &Recording, call: usize) -> String {
    calls::alone(recording, &recording.calls[call]).plain()
}

/// For example, "res[0] was [1, 2], and then [1]".
pub fn changed_in_store(recording: &Recording, copy: &MissingCopy) -> String {
    let MissingCopy { alias, stored, later, .. } = copy;
    let literals = recording.literals;
    let place = calls::indexed(&recording.variables[alias.holder].name, &[alias.position]);
    let before_and_after = |place: &str, before: &Datum, after: &Datum| {
        let [before, after] = [before, after].map(|it| clip(&spelt(it, literals), MAX_VALUE));
        format!("{place} was {before}, and then {after}")
    };
    let is_short = [stored, later].iter().all(|it| spelt(it, literals).len() <= MAX_VALUE);
    let all = |items: &[&Datum]| clipped_list(items, literals, MAX_VALUE);
    let Some((path, change)) = changes(stored, later).into_iter().next().filter(|_| !is_short)
    else {
        return before_and_after(&place, stored, later);
    };
    let place = calls::indexed(&place, &path);
    match change {
        Change::Replaced { before, after } => before_and_after(&place, before, after),
        Change::Gained(items) => format!("{place} gained {} after it was stored", all(&items)),
        Change::Lost(items) => format!("{place} lost {} after it was stored", all(&items)),
    }
}

/// For example, "place(row=1) returned False and left 2 in cols".
pub fn left_behind(recording: &Recording, undo: &MissingUndo) -> String {
    let (name, literals) = (&recording.variables[undo.variable].name, recording.literals);
    let all = |items: &[&Datum]| clipped_list(items, literals, MAX_VALUE);
    let left =
        changes(&undo.before, &undo.after).first().map_or_else(String::new, |(path, change)| {
            let place = calls::indexed(name, path);
            match change {
                _ if matches!(*undo.after, Datum::Map(_)) => {
                    let [before, after] = [&undo.before, &undo.after].map(|it| brief(it, literals));
                    format!("{name} as {after}, where it found {before}")
                }
                Change::Replaced { before, after } => {
                    let cell = if let [row, col] = path[..] {
                        format!(" ({})", cell_name(row, col))
                    } else {
                        String::new()
                    };
                    format!(
                        "{place}{cell} as {}, where it found {}",
                        brief(after, literals),
                        brief(before, literals)
                    )
                }
                Change::Gained(items) => format!("{} in {place}", all(items)),
                Change::Lost(items) => format!("{place} without {}", all(items)),
            }
        });
    let exit = recording.calls[undo.call].exit.as_ref();
    let failure = exit
        .filter(|exit| recording.is_failure(exit.ending))
        .and_then(|exit| exit.result.as_deref());
    let result = failure.map(|result| format!(" {}", brief(result, literals))).unwrap_or_default();
    format!("{} returned{result} and left {left}", call(recording, undo.call))
}
