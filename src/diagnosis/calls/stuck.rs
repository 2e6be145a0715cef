//! The calls that were in progress when a run was stopped.

use std::collections::HashMap;

use super::listing::Listing;
use crate::trace::{Recording, Variable};

/// A deeper recursion is taken to be infinite. No course problem recurses half as deep.
const RUNAWAY_DEPTH: usize = 900;

/// Each variant holds the indices of active calls, outermost first.
pub enum Stuck {
    /// The last call has the same state as the first, so the recursion repeats for ever.
    Cycle(Vec<usize>),
    Descending(Vec<usize>),
    Inside(Vec<usize>),
}

pub fn stuck(recording: &Recording) -> Option<Stuck> {
    let calls = &recording.calls;
    let open: Vec<usize> = (0..calls.len()).filter(|at| calls[*at].exit.is_none()).collect();
    let cycle = |wanted: fn(&Variable) -> bool| {
        let mut first_seen = HashMap::new();
        open.iter().enumerate().find_map(|(level, at)| {
            let key = recording.situation(&calls[*at], wanted);
            let is_telling = key.1.iter().any(|value| value.is_exact());
            let first = *first_seen.entry(key).or_insert(level);
            (is_telling && first < level).then(|| Stuck::Cycle(open[first..=level].to_vec()))
        })
    };
    if recording.greatest_depth < RUNAWAY_DEPTH {
        return (!open.is_empty()).then_some(Stuck::Inside(open));
    }
    cycle(|variable| !variable.gathers)
        .or_else(|| cycle(|variable| !variable.is_shared))
        .or_else(|| (!open.is_empty()).then(|| Stuck::Descending(open.clone())))
}

impl Stuck {
    pub fn calls(&self) -> &[usize] {
        let (Stuck::Cycle(open) | Stuck::Descending(open) | Stuck::Inside(open)) = self;
        open
    }

    /// The lines of the calls that repeat. For `Descending`, also the code that should have stopped it: the loop around
    /// the call, and the last base case before that.
    pub(super) fn lines(&self, recording: &Recording, listing: &Listing) -> Vec<usize> {
        // The first calls of an infinite descent may be correct, so only its second half is used.
        let first = if let Stuck::Cycle(_) = self { 1 } else { self.calls().len() / 2 };
        let calls = || self.calls()[first..].iter().map(|call| &recording.calls[*call]);
        let mut lines: Vec<usize> = calls().filter_map(|call| call.line).collect();
        if let (Stuck::Descending(_), Some(call), Some(&line)) =
            (self, calls().next(), lines.first())
        {
            let start = *recording.functions[call.function].lines.start();
            let r#loop = listing.loop_around(line).filter(|line| *line >= start);
            let mut before = start..r#loop.unwrap_or(line);
            lines.extend(before.rfind(|test| listing.may_return(*test)).into_iter().chain(r#loop));
        }
        lines
    }
}
