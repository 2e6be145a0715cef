//! Finds leaks: state that one call leaves behind for the next, such as a global list that is never cleared.
//!
//! LeetCode makes all its calls in one process, with a new `Solution` for each. A solution that is right on
//! every input alone fails there if one call leaves something behind that misleads the next.

use std::time::Duration;

use anyhow::Result;

use super::shrink::weight;
use super::{Example, FailedRun, ProblemCode, answers, limits};
use crate::problem::Verdict;
use crate::process::{Exceeded, Limits};
use crate::program::{Failure, Leak, Program};

/// To rule out chance, the calls must fail together this many times, and the last call must pass alone as many times.
const REPEATS: usize = 3;
/// A time-out counts as a leak only if the limit is at least this many times what the call takes alone.
const SLOWDOWN: u32 = 10;
/// How many of the smallest inputs are tried in place of each call.
const SUBSTITUTES: usize = 24;

/// Calls that fail when they are made in one process.
#[derive(Clone)]
pub(super) struct FailedCalls {
    /// The last is the one that fails.
    pub examples: Vec<Example>,
    pub last: FailedRun,
}

/// Makes the calls in one process, and returns them up to the first that fails.
pub(super) fn failed_calls(
    code: &mut ProblemCode<'_>,
    solution: &mut Program,
    examples: &[Example],
    limits: Limits,
) -> Result<Option<FailedCalls>> {
    let (mut answers, mut call) = solution.call_in_turn(examples, limits)?;
    let mut position = answers.len();
    if let Some(wrong) = answers::first_wrong(code, examples, &answers)? {
        (position, call.result) = (wrong, Ok(answers.swap_remove(wrong)));
    }
    let last = answers::judge_call(code, &examples[position], call, limits)?;
    Ok(last.map(|last| FailedCalls { examples: examples[..=position].to_vec(), last }))
}

/// The limits on memory and output are meant for one call, but calls in one process share them. A right solution may
/// exceed them there, as when its cache grows.
fn is_shared_limit(failure: &Failure) -> bool {
    matches!(failure, Failure::Exceeded(limit) if !matches!(limit, Exceeded::Cpu | Exceeded::Idle))
}

pub(super) struct LeakFinder<'f, 'a> {
    code: &'f mut ProblemCode<'a>,
    solution: &'f mut Program,
    limits: Limits,
    /// Tighter limits for the many trial runs. The final result is confirmed under `limits`.
    quick: Limits,
    /// Shrinking stops once the solution's total running time reaches this.
    deadline: Duration,
}

impl<'f, 'a> LeakFinder<'f, 'a> {
    /// `alone` is roughly the time that the slowest of the calls takes by itself.
    pub fn new(
        code: &'f mut ProblemCode<'a>,
        solution: &'f mut Program,
        limits: Limits,
        alone: Duration,
    ) -> Self {
        let cpu = limits::probe(limits).cpu.max(SLOWDOWN * alone).min(limits.cpu);
        let deadline = solution.spent() + limits.cpu / 2;
        LeakFinder { code, solution, limits, quick: Limits { cpu, ..limits }, deadline }
    }

    /// Makes these calls in one process. If one fails, returns the shortest sequence of them that fails repeatably. If
    /// a call turns out to fail even alone, returns that ordinary failure.
    pub fn find(&mut self, examples: &[Example]) -> Result<Option<FailedRun>> {
        let Some(found) = self.attempt(examples, self.quick)? else { return Ok(None) };
        let shortest = self.with_fewer_calls(found)?;
        self.confirmed(shortest)
    }

    /// Returns the same leak with smaller inputs from `smallest`, where those still show it.
    pub fn shrink(&mut self, run: &FailedRun, smallest: &[Example]) -> Result<Option<FailedRun>> {
        let calls = FailedCalls { examples: run.calls(), last: run.last_call() };
        let smaller = self.with_smaller_inputs(calls, smallest)?;
        let shortest = self.with_fewer_calls(smaller)?;
        Ok(self.confirmed(shortest)?.filter(|run| run.failure.leak().is_some()))
    }

    fn attempt(&mut self, examples: &[Example], limits: Limits) -> Result<Option<FailedCalls>> {
        let failed = failed_calls(self.code, self.solution, examples, limits)?;
        Ok(failed.filter(|calls| !is_shared_limit(&calls.last.failure)))
    }

    fn has_time(&self) -> bool {
        self.solution.spent() < self.deadline
    }

    /// Tries each earlier call alone before the failing one, which is nearly always enough. Failing that, it drops
    /// calls one at a time while the rest still fail.
    fn with_fewer_calls(&mut self, mut calls: FailedCalls) -> Result<FailedCalls> {
        let earlier = calls.examples.len() - 1;
        for position in (0..earlier).rev() {
            if earlier == 1 || !self.has_time() {
                return Ok(calls);
            }
            let pair = [position, earlier].map(|at| calls.examples[at].clone());
            if let Some(pair) = self.attempt(&pair, self.quick)? {
                return Ok(pair);
            }
        }
        for position in (0..earlier).rev() {
            if position + 1 < calls.examples.len() && self.has_time() {
                let mut fewer = calls.examples.clone();
                fewer.remove(position);
                calls = self.attempt(&fewer, self.quick)?.unwrap_or(calls);
            }
        }
        Ok(calls)
    }

    /// Replaces each input with a smaller one that still fails. No input is used twice, since LeetCode's tests are all
    /// different.
    fn with_smaller_inputs(
        &mut self,
        mut calls: FailedCalls,
        smallest: &[Example],
    ) -> Result<FailedCalls> {
        let problem = self.code.problem;
        for position in (0..calls.examples.len()).rev() {
            let most = weight(problem, &calls.examples[position].input);
            let smaller = smallest.iter().filter(|it| weight(problem, &it.input) < most);
            for substitute in smaller.take(SUBSTITUTES) {
                let mut examples = calls.examples.clone();
                if !self.has_time() || examples.iter().any(|it| it.input == substitute.input) {
                    continue;
                }
                examples[position] = substitute.clone();
                if let Some(failed) = self.attempt(&examples, self.quick)?
                    && failed.examples.len() == examples.len()
                    && failed.last.failure.is_like(&calls.last.failure)
                {
                    calls = failed;
                    break;
                }
            }
        }
        Ok(calls)
    }

    /// Returns a leak if each call passes alone and the sequence fails repeatably, under the full limits. If a call
    /// fails alone, returns that ordinary failure.
    fn confirmed(&mut self, calls: FailedCalls) -> Result<Option<FailedRun>> {
        let FailedCalls { mut examples, mut last } = calls;
        let is_time_out = last.failure.verdict() == Verdict::TimeLimit;
        let again = std::iter::repeat_n(&last.example, REPEATS - 1);
        let mut slowest = Duration::ZERO;
        for example in again.chain(&examples) {
            let call = self.solution.call(&example.input, self.limits)?;
            slowest = slowest.max(call.cpu);
            if let Some(run) = answers::judge_call(self.code, example, call, self.limits)? {
                // A call that exceeds a limit by itself is not reported here, because some stages, such as the wide
                // one, excuse that.
                return Ok(Some(run).filter(|run| !matches!(run.failure, Failure::Exceeded(_))));
            }
        }
        if is_time_out && SLOWDOWN * slowest > self.limits.cpu {
            return Ok(None);
        }
        // A time-out is confirmed only once. Repeating it would be slow, and a tenfold slowdown does not happen by
        // chance.
        for _ in 0..if is_time_out { 1 } else { REPEATS } {
            match self.attempt(&examples, self.limits)? {
                Some(failed) if failed.examples.len() == examples.len() => last = failed.last,
                _ => return Ok(None),
            }
        }
        examples.pop();
        if examples.is_empty() {
            return Ok(None);
        }
        let earlier = examples.into_iter().map(|it| (it.input, it.expected)).collect();
        let leak = Leak { earlier, failure: last.failure, variables: Vec::new() };
        Ok(Some(FailedRun { failure: Failure::Leak(leak.into()), ..last }))
    }
}
