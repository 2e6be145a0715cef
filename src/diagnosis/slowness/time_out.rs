//! Why a solution ran out of time: a loop that does not end, or a search that is too large.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;

use super::easy::easy_examples;
use super::effort::{Effort, effort, is_many_times, reference_calls};
use crate::judge::{Example, FailedRun, Outcome, ProblemCode, Subject, is_tiny};
use crate::process::Exceeded;
use crate::program::Failure;
use crate::trace::{Recorder, Recording, traceable_reference};
use crate::value::{Input, Value};

// Explaining a time-out should take less time than the time-out did, so runs get only a fraction of the time limit.
/// One short run gets 1/48 of the limit, clamped to [`SHORT_RUN`].
const SHORT_RUN_SHARE: u32 = 48;
/// All the runs on easier inputs together get 1/16 of the limit.
const CLIMBING_SHARE: u32 = 16;

const SHORT_RUN: RangeInclusive<Duration> = Duration::from_millis(25)..=Duration::from_millis(200);
/// A long run gets this many times the time of a short one.
const LONG_RUN: u32 = 3;
/// A loop that the short run did not report is blamed only after this many iterations.
const MANY_ROUNDS: u64 = 100_000;
/// This many calls are enough to see where a search wastes them.
const ENOUGH_CALLS: u64 = 3_000;
const MAX_UNFINISHED: usize = 2;
const GENERATED_INPUTS: usize = 24;

pub enum TimeOut {
    Loop {
        input: Input,
        line: usize,
        /// A lower bound on the iterations in one execution of the loop.
        rounds: u64,
        /// The loop is probably infinite and not just slow: the input is tiny, and the loop was short in every run that
        /// finished.
        looks_endless: bool,
    },
    Search {
        /// Measured on an easier input, which the solution finishes.
        effort: Box<Effort>,
        /// The solution's calls on the failing input before it was stopped, and the reference's total. `None` unless
        /// the first is many times the second.
        on_failing: Option<(u64, u64)>,
    },
}

/// Explains a time-out. Returns `None` for any other verdict, or if the runs fail or show no cause. The verdict does
/// not depend on it.
pub fn time_out(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    outcome: &Outcome,
) -> Option<TimeOut> {
    let run = outcome.counterexample.as_ref()?.smallest();
    let is_time_out = run.failure == Failure::Exceeded(Exceeded::Cpu);
    is_time_out.then(|| cause(code, subject, run))?.ok()?
}

fn cause(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    run: &FailedRun,
) -> Result<Option<TimeOut>> {
    let mut recorder = Recorder::of_draft(code, subject)?;
    let is_program = code.problem.is_program();
    let Climb { mut finished, unfinished } = climb(code, &mut recorder)?;
    let looks_endless = |example: &Example, line: usize| {
        !is_program
            && is_tiny(example)
            && finished.iter().all(|(_, counts)| !counts.loops.contains_key(&line))
    };
    // The judge does not shrink a time-out, so the easiest input that hangs is tried first.
    let mut early = None;
    match unfinished {
        Some((easy, counts)) if easy.input == run.example.input => early = Some(counts),
        Some((easy, counts)) if is_tiny(&easy) && !is_only_recursing(&counts) => {
            if let Some((line, rounds)) =
                TwoRuns::after(counts, &mut recorder, &easy.input)?.endless_loop()
                && looks_endless(&easy, line)
            {
                let input = easy.input;
                return Ok(Some(TimeOut::Loop { input, line, rounds, looks_endless: true }));
            }
        }
        _ => {}
    }
    let early = match early {
        Some(counts) => counts,
        None => recorder.count(&run.example.input, short_run_time(&recorder))?.0,
    };
    let runs = TwoRuns::after(early, &mut recorder, &run.example.input)?;
    if let Some((line, rounds)) = runs.endless_loop() {
        let (input, looks_endless) = (run.example.input.clone(), looks_endless(&run.example, line));
        return Ok(Some(TimeOut::Loop { input, line, rounds, looks_endless }));
    }
    let TwoRuns { early, late, .. } = runs;
    if late.recursive_calls() <= early.recursive_calls() {
        return Ok(None);
    }
    let solver = traceable_reference(code.problem, code.builder);
    let theirs_on =
        |input: &Input| solver.as_ref().map_or(Ok(None), |it| reference_calls(code, it, input));
    // Prefer the easiest input that clearly shows the excess. The hardest that finishes would vary between machines.
    let mut shown = None;
    for (example, counts) in finished.iter().filter(|(_, it)| it.recursive_calls() >= ENOUGH_CALLS)
    {
        let theirs = theirs_on(&example.input)?;
        let their_calls = theirs.iter().flatten().sum();
        if is_many_times(counts.recursive_calls(), their_calls) {
            // An input that the reference rejects at once is a special case, so another is better for finding pruning.
            if their_calls > 1 {
                shown = Some((example.clone(), theirs));
                break;
            }
            shown.get_or_insert((example.clone(), theirs));
        }
    }
    finished.sort_by_key(|(_, counts)| counts.recursive_calls());
    while let Some((example, _)) = finished.pop().filter(|_| shown.is_none()) {
        let theirs = theirs_on(&example.input)?;
        shown = (theirs.is_some() || solver.is_none()).then_some((example, theirs));
    }
    let Some((example, theirs)) = shown else { return Ok(None) };
    let on_failing = theirs_on(&run.example.input)?
        .map(|theirs| (late.recursive_calls(), theirs.iter().sum()))
        .filter(|(own, theirs)| is_many_times(*own, *theirs));
    let mut effort = effort(code, &mut recorder, example, theirs)?;
    // A reference that does not recurse gives no baseline, so the solution's own calls have to show the waste.
    if effort.reference_calls() == Some(0) {
        if effort.waste.is_none() || effort.calls() < ENOUGH_CALLS {
            return Ok(None);
        }
        effort.reference = None;
    }
    Ok(Some(TimeOut::Search { effort: effort.into(), on_failing }))
}

fn short_run_time(recorder: &Recorder) -> Duration {
    (recorder.limits.cpu / SHORT_RUN_SHARE).clamp(*SHORT_RUN.start(), *SHORT_RUN.end())
}

/// Whether the run made recursive calls, and had no long-running loop.
fn is_only_recursing(counts: &Recording) -> bool {
    counts.loops.is_empty() && counts.recursive_calls() > 0
}

/// The counts of a short run and of a longer one, on one input.
struct TwoRuns {
    early: Recording,
    late: Recording,
    is_stopped: bool,
}

impl TwoRuns {
    /// Makes the longer run. A JIT compiler's warm-up can take most of a short run, so if neither a loop nor the
    /// recursion has grown, a third and longer run is made.
    fn after(early: Recording, recorder: &mut Recorder, input: &[Value]) -> Result<TwoRuns> {
        let time = LONG_RUN * short_run_time(recorder);
        let first = TwoRuns::until(time, early, recorder, input)?;
        let is_searching = first.late.recursive_calls() > first.early.recursive_calls();
        if !first.is_stopped || is_searching || first.endless_loop().is_some() {
            return Ok(first);
        }
        TwoRuns::until(LONG_RUN * time, first.late, recorder, input)
    }

    fn until(
        time: Duration,
        early: Recording,
        recorder: &mut Recorder,
        input: &[Value],
    ) -> Result<TwoRuns> {
        let (late, call) = recorder.count(input, time)?;
        let is_stopped = call.result == Err(Failure::Exceeded(Exceeded::Cpu));
        Ok(TwoRuns { early, late, is_stopped })
    }

    /// The line and iteration count of a loop that never exits: its count grows with the time allowed. A loop nested
    /// inside it restarts each time, so that one's count does not grow.
    fn endless_loop(&self) -> Option<(usize, u64)> {
        let mut loops = self.late.loops.iter().map(|(line, rounds)| (*line, *rounds));
        let has_grown = |(line, rounds): &(usize, u64)| match self.early.loops.get(line) {
            Some(early) => 3 * early <= 2 * rounds,
            None => *rounds >= MANY_ROUNDS,
        };
        loops.find(|counted| self.is_stopped && has_grown(counted))
    }
}

#[derive(Default)]
struct Climb {
    /// The inputs that the solution finishes, with its counts on each.
    finished: Vec<(Example, Recording)>,
    /// The easiest input that it does not finish, with its counts so far.
    unfinished: Option<(Example, Recording)>,
}

/// Counts calls and iterations on harder and harder inputs, until the solution stops finishing or time runs out.
fn climb(code: &mut ProblemCode<'_>, recorder: &mut Recorder) -> Result<Climb> {
    let examples = easy_examples(code, GENERATED_INPUTS, |_| true)?;
    let (start, mut climb, mut misses) = (recorder.spent(), Climb::default(), 0);
    for example in examples {
        let (counts, call) = recorder.count(&example.input, short_run_time(recorder))?;
        match call.result {
            Ok(_) => climb.finished.push((example, counts)),
            Err(_) => {
                // After a slow search, another input may still finish. After a long loop, stop at once.
                misses += if counts.loops.is_empty() { 1 } else { MAX_UNFINISHED };
                climb.unfinished.get_or_insert((example, counts));
            }
        }
        if misses >= MAX_UNFINISHED
            || recorder.spent() - start > recorder.limits.cpu / CLIMBING_SHARE
        {
            break;
        }
    }
    Ok(climb)
}
