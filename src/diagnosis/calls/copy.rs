//! Detects a missing copy in a recording, as in `out.append(path)`.

use super::listing::Listing;
use crate::trace::{Alias, Recording, Shared};

/// A list that was stored by reference and then mutated, which changed the stored item too.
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
        // An item that was there from the start, such as a board's row, may be passed on purpose, to be filled in.
        if alias.count == 1 && lengths.next().is_some_and(|first| first > alias.position) {
            return None;
        }
        let stored = item(alias.step)?;
        let mut later =
            (alias.step..recording.steps.len()).filter_map(|step| Some((step, item(step)?)));
        // Results stay until the end. A stack with one list for each active call is emptied again, and is not a bug.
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

impl MissingCopy {
    /// The line that stores the list, or that creates a board whose rows are all the same list.
    pub(super) fn lines(&self, recording: &Recording, listing: &Listing) -> Vec<usize> {
        let name = |variable: usize| &*recording.variables[variable].name;
        let Some(held) = self.alias.held else {
            let first = listing.uses_of(name(self.alias.holder), &(1..=usize::MAX)).next();
            let is_heading =
                |line: &usize| recording.functions.iter().any(|it| it.lines.start() == line);
            let creates_it = |line: &usize| self.alias.step == 0 && !is_heading(line);
            return Vec::from_iter(first.filter(creates_it));
        };
        let function = recording.function_of(recording.steps[self.alias.step].call);
        let mut stores = listing.changes_of(name(self.alias.holder), &function.lines);
        stores.retain(|line| listing.mentions(*line, name(held)));
        stores
    }
}
