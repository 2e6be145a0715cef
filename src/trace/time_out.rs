//! Why a solution ran out of time: a loop that does not end, or a search that is too large.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::effort::{Effort, effort, is_many_times};
use super::recorder::{Recorder, traceable_reference};
use super::recording::Recording;
use super::yardstick::{self, Yardstick};
use crate::judge::{
    Example, FailedRun, Outcome, ProblemCode, Search, Subject, generated_examples, is_tiny,
    why_no_examples,
};
use crate::process::Exceeded;
use crate::program::Failure;
use crate::value::{Input, Value};

/// For one run. The failing input is run for this long and then six times as long.
const GLANCE: Duration = Duration::from_millis(150);
/// For all the runs on easier inputs.
const CLIMBING_TIME: Duration = Duration::from_secs(2);
const MAX_UNFINISHED: usize = 2;
const GENERATED_INPUTS: usize = 24;

pub enum TimeOut {
    Loop {
        input: Input,
        line: usize,
        /// A lower bound, for one run of the loop.
        rounds: u64,
        /// The input is tiny, and the loop was never seen to end after many rounds.
        looks_endless: bool,
    },
    Search {
        /// On the input that took it the most calls, of those that it finishes.
        effort: Effort,
        /// On the failing input, the calls that it had made when it was stopped and all of the
        /// reference's, if the first are many times the second.
        on_failing: Option<(u64, u64)>,
    },
}

/// Nothing for any other verdict, or if the runs show neither cause or cannot be made. The verdict
/// stands without it.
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
    let Climb { finished, unfinished } = climb(code, &mut recorder)?;
    let looks_endless = |example: &Example, line: usize| {
        !is_program
            && is_tiny(example)
            && finished.iter().all(|(_, counts)| !counts.loops.contains_key(&line))
    };
    // The judge does not shrink a time-out, so the easiest input that hangs is tried first.
    if let Some(easy) = unfinished.filter(|easy| is_tiny(easy) && easy.input != run.example.input)
        && let Some((line, rounds)) = Glances::of(&mut recorder, &easy.input)?.spinning()
        && looks_endless(&easy, line)
    {
        return Ok(Some(TimeOut::Loop { input: easy.input, line, rounds, looks_endless: true }));
    }
    let glances = Glances::of(&mut recorder, &run.example.input)?;
    if let Some((line, rounds)) = glances.spinning() {
        let (input, looks_endless) = (run.example.input.clone(), looks_endless(&run.example, line));
        return Ok(Some(TimeOut::Loop { input, line, rounds, looks_endless }));
    }
    let Glances { early, late, .. } = glances;
    let hardest = finished.into_iter().max_by_key(|(_, counts)| counts.recursive_calls());
    let is_searching = late.recursive_calls() > early.recursive_calls();
    let Some((yardstick, counts)) = hardest.filter(|_| is_searching) else { return Ok(None) };
    let effort = effort(code.problem, &mut recorder, yardstick, counts, true)?;
    let reference = traceable_reference(code.problem, code.builder);
    let theirs = yardstick::measured(code, reference, vec![run.example.clone()])?.pop();
    let on_failing = theirs
        .and_then(|theirs| Some((late.recursive_calls(), theirs.reference_calls()?)))
        .filter(|(own, theirs)| is_many_times(*own, *theirs));
    Ok(Some(TimeOut::Search { effort, on_failing }))
}

/// The counts of a short run and of a longer one, on one input.
struct Glances {
    early: Recording,
    late: Recording,
    is_stopped: bool,
}

impl Glances {
    fn of(recorder: &mut Recorder, input: &[Value]) -> Result<Glances> {
        let (early, _) = recorder.count(input, GLANCE)?;
        let (late, call) = recorder.count(input, 6 * GLANCE)?;
        Ok(Glances {
            early,
            late,
            is_stopped: call.result == Err(Failure::Exceeded(Exceeded::Cpu)),
        })
    }

    /// The line and rounds of a loop that went on for as long as it was let. A loop inside that one is
    /// started afresh, so its rounds do not grow.
    fn spinning(&self) -> Option<(usize, u64)> {
        let mut loops = self.late.loops.iter().map(|(line, rounds)| (*line, *rounds));
        let early = |line: &usize| self.early.loops.get(line).unwrap_or(&0);
        loops.find(|(line, rounds)| self.is_stopped && 3 * early(line) <= 2 * rounds)
    }
}

#[derive(Default)]
struct Climb {
    /// The inputs that the solution finishes, with its counts on each.
    finished: Vec<(Yardstick, Recording)>,
    /// The easiest that it does not.
    unfinished: Option<Example>,
}

/// Counts on ever harder inputs.
fn climb(code: &mut ProblemCode<'_>, recorder: &mut Recorder) -> Result<Climb> {
    let mut examples = yardstick::stored(code)?;
    let generated = match why_no_examples(code.problem) {
        None => generated_examples(code, Search::default().seed)?,
        Some(_) => Vec::new(),
    };
    let step = generated.len().div_ceil(GENERATED_INPUTS).max(1);
    examples.extend(generated.into_iter().step_by(step));
    let reference = traceable_reference(code.problem, code.builder);
    let yardsticks = yardstick::measured(code, reference, examples)?;
    let (start, mut climb, mut misses) = (Instant::now(), Climb::default(), 0);
    for yardstick in yardsticks {
        let (counts, call) = recorder.count(&yardstick.example.input, 2 * GLANCE)?;
        match call.result {
            Ok(_) => climb.finished.push((yardstick, counts)),
            Err(_) => {
                climb.unfinished.get_or_insert(yardstick.example);
                misses += 1;
            }
        }
        if misses == MAX_UNFINISHED || start.elapsed() > CLIMBING_TIME {
            break;
        }
    }
    Ok(climb)
}
