//! Finds the pruning that a slow search lacks: a condition such as `total > target` under which it makes most of its
//! calls, but never finds a solution.
//!
//! On one input many conditions fit by chance, and on an input without a solution all do. So each is also tested on
//! small solvable inputs, and is dropped if it ever holds on the way to a solution.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;

use super::condition::Condition;
use super::easy::easy_examples;
use crate::diagnosis::calls::{Listing, says_no};
use crate::judge::ProblemCode;
use crate::trace::{Call, Ending, Recorder, Recording, find_gatherers};

/// The share of all calls that a condition has to save.
const MIN_SAVED_PERCENT: u64 = 50;
/// Conditions are tested on this many generated inputs, easiest first, until this many calls have been recorded.
const GENERATED_INPUTS: usize = 40;
const MAX_CALLS: usize = 4_000;
/// With fewer runs that find an answer, a condition may have survived by chance.
const FEWEST_RUNS: usize = 3;
/// A safety limit on the time of each of those runs.
const TIME: Duration = Duration::from_millis(500);

pub struct Pruning {
    pub condition: Condition,
    /// A lower bound on the number of calls that pruning would save.
    pub saved: u64,
    /// The number of other inputs on which it never held on the way to a solution.
    pub inputs: usize,
    /// The lines of the function that is to be pruned, and of its call that first made the condition true.
    function: RangeInclusive<usize>,
    call_line: Option<usize>,
}

impl Pruning {
    /// The line that makes the choice which should have been ruled out.
    pub(super) fn line(&self, listing: &Listing) -> Option<usize> {
        let changes = listing.changes_of(self.condition.variable(), &self.function);
        changes.into_iter().rfind(|line| Some(*line) < self.call_line).or(self.call_line)
    }
}

pub fn pruning(
    code: &mut ProblemCode<'_>,
    recorder: &mut Recorder,
    recording: &Recording,
) -> Result<Option<Pruning>> {
    let saves_most =
        |it: &Pruning| 100 * it.saved >= MIN_SAVED_PERCENT * recording.recursive_calls();
    let fruitful = fruitful(recording);
    let candidates = Condition::candidates(recording).into_iter();
    let candidates =
        candidates.filter_map(|it| measure(it, recording, &fruitful)).filter(saves_most);
    // Each is paired with the number of runs in which a solution was found exactly at its limit.
    let mut candidates: Vec<(Pruning, usize)> = candidates.map(|it| (it, 0)).collect();
    if candidates.is_empty() {
        return Ok(None);
    }
    let mut calls = 0;
    for example in easy_examples(code, GENERATED_INPUTS, |it| !says_no(&it.expected))? {
        let (mut other, call) = recorder.record_for(&example.input, TIME)?;
        let Ok(answer) = call.result else { break };
        find_gatherers(&mut other, &code.problem.answer.ty, Some(&answer));
        let fruitful = self::fruitful(&other);
        let finds = || other.calls.iter().zip(&fruitful).filter(|(_, it)| **it).map(|it| it.0);
        if finds().next().is_some() {
            candidates.retain(|(it, _)| measure(it.condition.clone(), &other, &fruitful).is_some());
            for (pruning, at_limit) in &mut candidates {
                pruning.inputs += 1;
                let is_at_limit =
                    |call: &Call| pruning.condition.excess(&other, call).is_none_or(|it| it == 0);
                // In a long run, the call that found the answer may not have been recorded.
                *at_limit +=
                    usize::from(!other.is_whole() || finds().next_back().is_some_and(is_at_limit));
            }
        }
        calls += other.calls.len();
        if calls > MAX_CALLS || candidates.is_empty() {
            break;
        }
    }
    // Solutions reach a true limit, such as a target sum. A limit that they stay below may be a coincidence.
    candidates.retain(|(it, at_limit)| it.inputs >= FEWEST_RUNS && *at_limit == it.inputs);
    // Skipping duplicates helps only on inputs with many equal values, so any other condition is preferred.
    let merit = |it: &Pruning| (!matches!(it.condition, Condition::LikeSibling(_)), it.saved);
    Ok(candidates.into_iter().map(|(it, _)| it).rev().max_by_key(merit))
}

/// For each call, whether it or a call below it may have found a solution.
fn fruitful(recording: &Recording) -> Vec<bool> {
    let has_found = |call: &Call| {
        let Some(exit) = &call.exit else { return true };
        let says_no = exit.ending == Ending::Nothing || recording.is_failure(exit.ending);
        !says_no || recording.leftovers(call).any(|(it, ..)| recording.variables[it].gathers)
    };
    recording.calls.iter().map(has_found).collect()
}

/// Counts the calls that pruning on this condition would save. Returns `None` if it would cut off a solution.
fn measure(condition: Condition, recording: &Recording, fruitful: &[bool]) -> Option<Pruning> {
    let mut is_cut = condition.holds(recording);
    if is_cut.iter().zip(fruitful).any(|(is_cut, is_fruitful)| *is_cut && *is_fruitful) {
        return None;
    }
    let (mut saved, mut first) = (0, None);
    for (at, call) in recording.calls.iter().enumerate() {
        if call.parent.is_some_and(|parent| is_cut[parent]) {
            is_cut[at] = true;
        } else if is_cut[at] {
            saved += call.below;
            first = first.or(Some(call));
        }
    }
    let function =
        first.map_or(1..=usize::MAX, |call| recording.functions[call.function].lines.clone());
    Some(Pruning { condition, saved, inputs: 0, function, call_line: first.and_then(|it| it.line) })
}
