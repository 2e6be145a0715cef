//! Orders a candidate's edits. It prefers common mistakes, code that the failing runs reach, and edits that helped in
//! other candidates.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::candidate::Profile;
use super::patch::Patch;
use crate::syntax::{Edit, Splice, words};

/// The result of trying an edit in an earlier candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Precedent {
    Helped,
    NoEffect,
    Harmed,
    DidNotCompile,
}

/// The results of earlier edits, keyed by [`identity`].
pub(super) type Experience = HashMap<u64, Precedent>;

/// A hash that identifies a change to the learner's text. It is the same in whichever candidate the change is made.
pub(super) fn identity(patch: &Patch, splices: &[Splice]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for splice in splices.iter().map(|splice| splice.trimmed(&patch.text)) {
        (patch.original_offset(splice.range.start), &patch.text[splice.range], splice.text)
            .hash(&mut hasher);
    }
    hasher.finish()
}

/// An edit's cost, adjusted for its location: lower where the failing runs go or crash, higher where they never go.
pub(super) fn placed_cost(text: &str, profile: Option<&Profile>, edit: &Edit) -> i32 {
    let cost = edit.cost as i32;
    let Some(Profile { survey, coverage, crash_line, .. }) = profile else { return cost };
    if survey.may_pass() && survey.is_slow {
        return if edit.slip.prunes() { cost - 25 } else { cost + 10 };
    }
    let line_of =
        |offset: usize| text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
    let at_place = |offset: usize| {
        let by_runs =
            coverage.around(offset).map_or(0, |stretch| match (stretch.failing, stretch.passing) {
                (None, _) => 0,
                (Some(0.0), _) => 35,
                (Some(failing), Some(0.0)) => (8.0 * (1.0 - failing)) as i32 - 6,
                (Some(failing), _) => (8.0 * (1.0 - failing)) as i32,
            });
        let shuts_out =
            coverage.0.iter().any(|it| !it.is_reached() && it.wire.gate.contains(&offset));
        let by_crash = match *crash_line {
            Some(crash) if line_of(offset) == crash => 10,
            // An index is often out of range because the list was made too small, so favour the line that creates it.
            Some(crash) if feeds(text, line_of(offset), crash) => 9,
            _ => 0,
        };
        by_runs - if shuts_out { 8 } else { 0 } - by_crash
    };
    cost + edit.at_fault.iter().map(|span| at_place(span.start)).min().unwrap_or(0)
}

/// Whether line `from` assigns to a variable that line `to` uses. Lines are counted from 1.
pub(super) fn feeds(text: &str, from: usize, to: usize) -> bool {
    let code = |line: usize| text.lines().nth(line - 1).unwrap_or_default();
    let assigned = code(from).split_once(" = ").and_then(|(left, _)| words(left).next_back());
    assigned.is_some_and(|name| words(code(to)).any(|word| word == name))
}

/// Sorts the edits, likeliest first, and drops those that are known not to compile.
pub(super) fn ordered(
    edits: Vec<Edit>,
    patch: &Patch,
    profile: Option<&Profile>,
    experience: &Experience,
) -> Vec<Edit> {
    let rank = |edit: &Edit| {
        let by_experience = match experience.get(&identity(patch, &edit.splices)) {
            Some(Precedent::DidNotCompile) => return None,
            Some(Precedent::Helped) => -25,
            Some(Precedent::Harmed) => 7,
            Some(Precedent::NoEffect) | None => 0,
        };
        Some(placed_cost(&patch.text, profile, edit) + by_experience)
    };
    let mut ranked: Vec<(i32, Edit)> =
        edits.into_iter().filter_map(|edit| Some((rank(&edit)?, edit))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, edit)| edit).collect()
}
