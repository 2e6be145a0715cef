//! Formats a recorded call: its arguments, its result and what it added to the results.

use super::spelling::{SHORT_VALUE, assignment, brief, clipped_list, spelt};
use crate::program::Literals;
use crate::report::{Line, Style};
use crate::trace::{Call, CallKind, Change, Datum, Ending, Key, Recording, changes, kind_of};

const MAX_CHANGES: usize = 3;

/// Formats a call as `dfs(row=1, board[0][2]=1)`, showing only what differs from its caller.
pub fn against_parent(recording: &Recording, call: &Call) -> Line {
    let parent = call.parent.map(|parent| &recording.calls[parent].on_entry);
    written(recording, call, |variable, name, value| {
        let before = parent.and_then(|state| state.get(variable));
        // Show only the slot just written. Other differences in a buffer are left from earlier
        // branches.
        if let Some((key, chosen)) = call.slot(variable)
            && before.is_some_and(|before| !is_reordering(before, value))
        {
            let place = placed(name, std::slice::from_ref(key), recording.literals);
            return Some(assignment(&place, &chosen, recording.literals));
        }
        match before {
            Some(before) if **before == *value => None,
            Some(before) => Some(difference(name, before, value, recording.literals)),
            None => Some(assignment(name, value, recording.literals)),
        }
    })
}

/// Whether `after` is `before` with two different items swapped.
fn is_reordering(before: &Datum, after: &Datum) -> bool {
    let [old, new] = [before, after].map(|value| {
        let mut items = value.as_list()?.to_vec();
        items.sort();
        Some(items)
    });
    before != after && old.is_some() && old == new && changes(before, after).len() == 2
}

/// Formats a call outside the tree. It leaves out shared variables, and collections that never
/// vary.
pub fn alone(recording: &Recording, call: &Call) -> Line {
    written(recording, call, |variable, name, value| {
        let is_informative = varies(recording, variable, value) || value.items().is_none();
        (is_informative && !recording.variables[variable].is_shared)
            .then(|| assignment(name, value, recording.literals))
    })
}

/// Formats a call with every variable that differs between calls, including shared ones.
pub fn in_full(recording: &Recording, call: &Call) -> Line {
    written(recording, call, |variable, name, value| {
        varies(recording, variable, value).then(|| assignment(name, value, recording.literals))
    })
}

fn varies(recording: &Recording, variable: usize, value: &Datum) -> bool {
    let mut others = recording.calls.iter().filter_map(|other| other.on_entry.get(variable));
    others.any(|other| **other != *value)
}

fn written(
    recording: &Recording,
    call: &Call,
    argument: impl Fn(usize, &str, &Datum) -> Option<String>,
) -> Line {
    let shown = call
        .on_entry
        .0
        .iter()
        .filter(|(variable, _)| !recording.variables[*variable].holds_results());
    let arguments = shown.filter_map(|(variable, value)| {
        argument(*variable, short_name(recording, *variable), value)
    });
    Line::of(Style::Bold, &recording.functions[call.function].name)
        .and(Style::Plain, format!("({})", arguments.collect::<Vec<_>>().join(", ")))
}

/// Drops `self.` and `this.`, which would take room on every line.
pub fn short_name(recording: &Recording, variable: usize) -> &str {
    let name = &recording.variables[variable].name;
    ["self.", "this."].iter().find_map(|owner| name.strip_prefix(owner)).unwrap_or(name)
}

/// What a call returned, and what it added to the results before making any call of its own.
pub fn outcome(recording: &Recording, position: usize) -> Line {
    let (call, literals) = (&recording.calls[position], recording.literals);
    let mut line = ending(recording, call);
    let shows_gains = call.exit.as_ref().is_some_and(|exit| exit.ending == Ending::Nothing)
        || call.is_cut_short() && kind_of(recording, position) == CallKind::Solution;
    for (variable, before, after) in recording.own_gains(position).filter(|_| shows_gains) {
        let name = short_name(recording, variable);
        let gain = as_changes(name, before, after, literals)
            .unwrap_or_else(|| assignment(name, after, literals));
        line.push(Style::Good, format!("  {gain}"));
    }
    line
}

fn ending(recording: &Recording, call: &Call) -> Line {
    let literals = recording.literals;
    let Some(exit) = &call.exit else {
        return Line::of(Style::Warning, " unfinished");
    };
    let is_failure = recording.is_failure(exit.ending);
    let style = if is_failure {
        Style::Bad
    } else if exit.ending == Ending::Unknown {
        Style::Plain
    } else {
        Style::Good
    };
    match (&exit.result, exit.ending) {
        (_, Ending::Raised) => Line::of(Style::Warning, " raised"),
        (_, Ending::Nothing) if !is_failure => Line::default(),
        (Some(result), _) if **result != Datum::Tuple(Vec::new()) => {
            Line::of(Style::Dim, " → ").and(style, brief(result, literals))
        }
        _ => Line::default(),
    }
}

fn difference(name: &str, before: &Datum, after: &Datum, literals: Literals) -> String {
    let is_plain = spelt(after, literals).len() <= SHORT_VALUE
        && after.grid().is_none()
        && !matches!(after, Datum::Set(_))
        && before.length() != after.length();
    as_changes(name, before, after, literals)
        .filter(|_| !is_plain)
        .unwrap_or_else(|| assignment(name, after, literals))
}

/// Such as `board[0][2]=1` or `seen + 3`. Returns None if there are too many changes to list.
fn as_changes(name: &str, before: &Datum, after: &Datum, literals: Literals) -> Option<String> {
    let changes = changes(before, after);
    let all = |items: &[&Datum]| clipped_list(items, literals, SHORT_VALUE);
    let described = changes.iter().map(|(path, change)| match change {
        Change::Replaced { after, .. } => assignment(&indexed(name, path), after, literals),
        Change::Gained(items) => format!("{} + {}", indexed(name, path), all(items)),
        Change::Lost(items) => format!("{} - {}", indexed(name, path), all(items)),
    });
    (changes.len() <= MAX_CHANGES).then(|| described.collect::<Vec<_>>().join(", "))
}

/// Formats a place in a variable, such as `board[1][2]` or `count['a']`.
pub fn placed(name: &str, place: &[Key], literals: Literals) -> String {
    place.iter().fold(name.to_owned(), |text, key| match key {
        Key::Index(index) => format!("{text}[{index}]"),
        Key::Entry(key) => format!("{text}[{}]", brief(key, literals)),
    })
}

/// Formats a place that has only indices, such as `board[1][2]`.
pub fn indexed(name: &str, path: &[usize]) -> String {
    path.iter().fold(name.to_owned(), |text, index| format!("{text}[{index}]"))
}
