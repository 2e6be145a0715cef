//! The labels of a tree's edges: for each call, the choice that led to it.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::calls::{indexed, short_name};
use super::spelling::{bare, brief};
use crate::trace::{Call, Change, Datum, Recording, changes};
use crate::wording::clip;

const MAX_VARIABLES: usize = 3;
const MAX_LABEL: usize = 18;

/// The choice is in the few variables whose changes tell a call best from its siblings. A list or a
/// board says more than an index does, so those win a tie.
pub fn choices(recording: &Recording) -> Vec<String> {
    let calls = &recording.calls;
    let candidates = (0..recording.variables.len()).filter(|at| !recording.variables[*at].gathers);
    let told = |variable| calls.iter().map(|call| change(recording, call, variable)).collect();
    let mut candidates: Vec<Vec<Option<(Sort, String)>>> = candidates.map(told).collect();
    candidates.retain(|changes| changes.iter().any(Option::is_some));
    candidates.sort_by_key(|changes| changes.iter().flatten().map(|(sort, _)| *sort).max());

    let with = |labels: &[String], changes: &[Option<(Sort, String)>]| -> Vec<String> {
        let extended = |(label, change): (&String, &Option<(Sort, String)>)| match change {
            Some((_, text)) => format!("{label} {text}").trim_start().to_owned(),
            None => label.clone(),
        };
        labels.iter().zip(changes).map(extended).collect()
    };
    let told_apart = |labels: &Vec<String>| {
        calls.iter().map(|call| call.parent).zip(labels).collect::<HashSet<_>>().len()
    };
    let mut labels = vec![String::new(); calls.len()];
    for round in 0..MAX_VARIABLES {
        let tries = candidates.iter().map(|changes| with(&labels, changes));
        match tries.min_by_key(|tried| Reverse(told_apart(tried))) {
            Some(best) if round == 0 || told_apart(&best) > told_apart(&labels) => labels = best,
            _ => break,
        }
    }
    let or_any_change = |(at, label): (usize, String)| {
        let other = candidates.iter().find_map(|changes| Some(&changes[at].as_ref()?.1));
        clip(other.filter(|_| label.is_empty()).unwrap_or(&label), MAX_LABEL)
    };
    labels.into_iter().enumerate().map(or_any_change).collect()
}

/// The most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Appended,
    Added,
    Written,
    Other,
}

fn change(recording: &Recording, call: &Call, variable: usize) -> Option<(Sort, String)> {
    let (name, literals) = (short_name(recording, variable), recording.literals);
    let before = recording.calls[call.parent?].on_entry.get(variable)?;
    let after = call.on_entry.get(variable)?;
    let all =
        |items: &[&Datum]| items.iter().map(|it| bare(it, literals)).collect::<Vec<_>>().join(",");
    if let (Datum::Str(old), Datum::Str(new)) = (&**before, &**after)
        && let Some(added) = new.strip_prefix(old).filter(|added| !added.is_empty())
    {
        return Some((
            Sort::Appended,
            format!("+{}", bare(&Datum::Str(added.to_owned()), literals)),
        ));
    }
    let last_name = name.rsplit('.').next().unwrap_or(name);
    let changes = changes(before, after);
    Some(match changes.first()? {
        (_, Change::Gained(items)) if after.as_list().is_some() && changes[0].0.is_empty() => {
            (Sort::Appended, format!("+{}", all(items)))
        }
        (path, Change::Gained(items)) => {
            (Sort::Added, format!("{}+{}", indexed(last_name, path), all(items)))
        }
        (path, Change::Lost(items)) => {
            (Sort::Other, format!("{}−{}", indexed(last_name, path), all(items)))
        }
        (path, Change::Replaced { after, .. }) => match (&path[..], after) {
            ([], Datum::Words(words)) => (Sort::Other, words.clone()),
            ([], _) => (Sort::Other, format!("{last_name}={}", brief(after, literals))),
            ([row, col], Datum::Bool(true)) => (Sort::Written, format!("({row},{col})")),
            ([row, col], _) => (Sort::Added, format!("({row},{col})={}", bare(after, literals))),
            (_, Datum::Bool(true)) => (Sort::Written, indexed(last_name, path)),
            _ => (Sort::Written, format!("{}={}", indexed(last_name, path), bare(after, literals))),
        },
    })
}
