//! Compares the number of recursive calls that a solution makes on one input with the reference's.

use std::time::Duration;

use anyhow::Result;

use super::easy::easy_examples;
use super::pruning::{Pruning, pruning};
use crate::judge::{Example, ProblemCode, Subject, remember};
use crate::problem::Source;
use crate::program::{Key, Language};
use crate::trace::{
    CallKind, Recorder, Recording, Repeat, find_gatherers, kind_of, reference_like, repeat,
};
use crate::value::Input;

/// A solution is excessive at this many times the reference's calls. Right solutions differ by a small factor, as when
/// one checks a move before the call and another inside it.
const MANY_TIMES: u64 = 10;
/// Below this many calls, any solution is quick.
const FEWEST_CALLS: u64 = 1_000;
const MOST_CALLS: u64 = 20_000;
/// Enough time for `MOST_CALLS` calls in any language.
const REFERENCE_TIME: Duration = Duration::from_millis(100);
const COUNTING_TIME: Duration = Duration::from_millis(300);
/// A safety limit. Only the first few thousand calls are recorded, and the rest are only counted.
const RECORDING_TIME: Duration = Duration::from_secs(3);
/// A search counts as checking only at the end if at least this percentage of its leaf calls are dead ends.
const MOSTLY_DEAD_PERCENT: usize = 90;

pub struct Effort {
    pub input: Input,
    /// The solution's recursive calls at each depth, and the reference's.
    pub by_depth: Vec<u64>,
    pub reference: Option<Vec<u64>>,
    /// False if the run was stopped, in which case its counts are lower bounds.
    pub is_finished: bool,
    /// What would save most of the calls, if the runs show that.
    pub waste: Option<Waste>,
    pub recording: Recording,
}

pub enum Waste {
    /// Calls repeat earlier ones. The `Repeat` holds indices into [`Effort::recording`].
    Repeated(Repeat),
    LatePruning(Pruning),
    /// No pruning: every branch reaches this depth, where nearly all fail.
    TestsOnlyAtEnd {
        depth: usize,
        call_line: Option<usize>,
    },
}

impl Effort {
    pub fn calls(&self) -> u64 {
        self.by_depth.iter().sum()
    }

    pub fn reference_calls(&self) -> Option<u64> {
        Some(self.reference.as_ref()?.iter().sum())
    }

    pub fn is_excessive(&self) -> bool {
        self.reference_calls().is_some_and(|theirs| is_many_times(self.calls(), theirs))
    }
}

/// Whether `own` calls are far more than the reference's. False if the reference made none, as there is no baseline.
pub fn is_many_times(own: u64, theirs: u64) -> bool {
    theirs > 0 && own >= FEWEST_CALLS.max(MANY_TIMES * theirs)
}

/// For a passing solution, reports wasted work on the hardest of the easy stored cases. Returns `None` unless it makes
/// many times the reference's calls and the cause is known, since a different search may be just as good. Errors also
/// give `None`, because they must not affect the verdict.
pub fn excess(code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Option<Effort> {
    measure(code, subject).ok()?.filter(|effort| effort.is_excessive() && effort.waste.is_some())
}

fn measure(code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<Option<Effort>> {
    if !code.builder.may_recurse(subject.source)? {
        return Ok(None);
    }
    let language = Language::of(subject.source)?;
    let Some(solver) = reference_like(code.problem, code.builder, language) else {
        return Ok(None);
    };
    for example in easy_examples(code, 0, |_| true)?.into_iter().rev() {
        let Some(theirs) = reference_calls(code, &solver, &example.input)? else { continue };
        if theirs.iter().sum::<u64>() == 0 {
            continue;
        }
        let mut recorder = Recorder::of_draft(code, subject)?;
        let (counts, _) = recorder.count(&example.input, COUNTING_TIME)?;
        if !is_many_times(counts.recursive_calls(), theirs.iter().sum()) {
            return Ok(None);
        }
        return effort(code, &mut recorder, example, Some(theirs)).map(Some);
    }
    Ok(None)
}

/// The number of recursive calls that `solver` makes at each depth. `None` if it fails or exceeds [`MOST_CALLS`].
pub fn reference_calls(
    code: &ProblemCode<'_>,
    solver: &Source,
    input: &Input,
) -> Result<Option<Vec<u64>>> {
    let key = Key::of_this_build("reference's calls").with(&solver.text).with(format!("{input:?}"));
    remember(&code.builder.cache, &key, || {
        let mut recorder = Recorder::of_solver(code.problem, code.builder, solver)?;
        let (counts, call) = recorder.count(input, REFERENCE_TIME)?;
        let is_few = call.result.is_ok() && counts.recursive_calls() <= MOST_CALLS;
        Ok(is_few.then_some(counts.by_depth))
    })
}

/// Records the solution on an example, and looks for waste. `reference` holds the reference's calls at each depth.
pub(super) fn effort(
    code: &mut ProblemCode<'_>,
    recorder: &mut Recorder,
    example: Example,
    reference: Option<Vec<u64>>,
) -> Result<Effort> {
    let (mut recording, call) = recorder.record_for(&example.input, RECORDING_TIME)?;
    let (by_depth, is_finished) = (recording.by_depth.clone(), call.result.is_ok());
    find_gatherers(&mut recording, &code.problem.answer.ty, Some(&example.expected));
    let effort =
        Effort { input: example.input, by_depth, reference, is_finished, waste: None, recording };
    let recording = &effort.recording;
    // Calls that should be pruned often repeat each other too, so missing pruning takes priority.
    let repeat =
        repeat(recording).filter(|it| is_the_waste(it, recording, effort.reference_calls()));
    let waste = match (pruning(code, recorder, recording)?, repeat) {
        (Some(pruning), _) => Some(Waste::LatePruning(pruning)),
        (_, Some(repeat)) => Some(Waste::Repeated(repeat)),
        _ => tests_only_at_end(&effort),
    };
    Ok(Effort { waste, ..effort })
}

/// Detects a search that checks only complete candidates. Any search has mostly dead ends, but in this one they are all
/// at the greatest depth.
fn tests_only_at_end(effort: &Effort) -> Option<Waste> {
    let recording = &effort.recording;
    let (depth, own) = (recording.greatest_depth, *effort.by_depth.last()?);
    // A take-or-skip search has all its leaves at full depth even if it prunes. So also require an even branching
    // factor: the count at each depth is a multiple of the count above it.
    let branches_alike = effort.by_depth.windows(2).all(|it| it[1].is_multiple_of(it[0]));
    let is_excessive = effort.is_finished && effort.is_excessive() && branches_alike;
    let dead =
        recording.leaf_calls().filter(|at| kind_of(recording, *at) == CallKind::DeadEnd).count();
    let is_all_at_end = recording.leaves.iter().sum::<u64>() == own;
    let call_line = recording.calls[recording.leaf_calls().next()?].line;
    (is_excessive
        && is_all_at_end
        && 100 * dead >= MOSTLY_DEAD_PERCENT * recording.leaf_calls().count())
    .then_some(Waste::TestsOnlyAtEnd { depth, call_line })
}

/// Whether at least half of the calls are repeats, and the rest are not far more than the reference's.
fn is_the_waste(repeat: &Repeat, recording: &Recording, reference_calls: Option<u64>) -> bool {
    let left = recording.calls.len() as u64 - repeat.wasted;
    left <= repeat.wasted && !reference_calls.is_some_and(|theirs| is_many_times(left, theirs))
}
