//! Finds work that a search repeats, and decides whether memoising it would be safe.

use std::collections::HashMap;

use super::datum::Datum;
use super::recording::{Call, Ending, Recording};

/// Fewer calls in one state than this are not worth mentioning.
const MIN_REPEATS: usize = 3;
/// Repeats are reported only if at least this share of the recorded calls is below them.
const MIN_WASTED_PERCENT: u64 = 10;

/// One of several calls that began in the same state.
pub struct Repeat {
    pub call: usize,
    pub times: usize,
    /// The recorded calls that lie below some repeated call.
    pub wasted: u64,
    /// The variables to use as the memo's key. None if memoising may be unsafe.
    pub memo_key: Option<Vec<usize>>,
}

/// Two calls are repeats only if every variable that they can see is equal, apart from the results
/// gathered so far. Calls with equal arguments but a different board or path do different work.
pub fn repeat(recording: &Recording) -> Option<Repeat> {
    let calls = &recording.calls;
    let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, call) in calls.iter().enumerate() {
        let state = recording.situation(call, |variable| !variable.gathers);
        let is_known = !recording.functions[call.function].is_partly_seen
            && !state.1.is_empty()
            && state.1.iter().all(|value| value.is_exact());
        if is_known && call.exit.is_some() {
            groups.entry(state).or_default().push(at);
        }
    }
    let mut is_repeat = vec![false; calls.len()];
    groups.values().flat_map(|group| &group[1..]).for_each(|at| is_repeat[*at] = true);
    let mut wasted = 0;
    for (at, call) in calls.iter().enumerate() {
        let is_below_repeat = call.parent.is_some_and(|parent| is_repeat[parent]);
        is_repeat[at] |= is_below_repeat;
        wasted += u64::from(is_below_repeat);
    }
    let worst = groups
        .values()
        .filter(|group| group.len() >= MIN_REPEATS && calls[group[0]].below > 0)
        .max_by_key(|group| ((group.len() as u64 - 1) * calls[group[0]].below, group[0]))
        .filter(|_| 100 * wasted >= MIN_WASTED_PERCENT * calls.len() as u64)?;

    let end = |at: &usize| (calls[*at].exit.as_ref().map(|exit| &exit.result), calls[*at].below);
    let ends_agree = groups.values().all(|group| group.iter().all(|at| end(at) == end(&group[0])));
    let first = &calls[worst[0]];
    let of_function = || calls.iter().filter(|call| call.function == first.function);
    let varies = |variable: usize, value| {
        of_function().any(|call| call.on_entry.get(variable).is_some_and(|other| other != value))
    };
    let (key, fixed): (Vec<_>, Vec<_>) =
        first.on_entry.0.iter().partition(|(variable, value)| varies(*variable, value));
    let may_gather_later = fixed
        .iter()
        .any(|(variable, value)| recording.variables[*variable].is_shared && is_blank(value));
    let is_safe = ends_agree && !may_gather_later && of_function().all(only_returns_a_scalar);
    Some(Repeat {
        call: worst[0],
        times: worst.len(),
        wasted,
        memo_key: is_safe.then(|| key.iter().map(|(variable, _)| *variable).collect()),
    })
}

/// Whether a call is safe to memoise. A memoised call has no side effects, and would hand every
/// caller the same object, so a mutable result is unsafe.
fn only_returns_a_scalar(call: &Call) -> bool {
    call.exit.as_ref().is_none_or(|exit| {
        let is_scalar = |result: &Datum| result.is_exact() && result.items().is_none();
        exit.ending != Ending::Nothing
            && exit.result.as_deref().is_some_and(is_scalar)
            && call.on_entry.changes(&exit.state).next().is_none()
    })
}

/// Whether this looks like the initial value of a count, a best so far or a list of answers. On
/// another input, calls may change such a variable.
fn is_blank(value: &Datum) -> bool {
    match value {
        Datum::Null | Datum::Bool(_) | Datum::Number(_) => true,
        Datum::Int(number) => matches!(number, 0 | -1) || number.unsigned_abs() >= 1_000_000_000,
        Datum::Str(text) => text.is_empty(),
        Datum::List(items) if items.len() == 1 => is_blank(&items[0]),
        _ => value.length() == Some(0),
    }
}
