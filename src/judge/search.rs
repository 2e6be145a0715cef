//! Runs a solution over many examples until one fails.
//!
//! The calls are batched. So a failure counts only if it repeats in a process of its own, or is shown to come from
//! state that an earlier call left behind.

use std::time::Duration;

use anyhow::Result;

use super::leak::LeakFinder;
use super::{Example, FailedRun, ProblemCode, answers};
use crate::process::Limits;
use crate::program::{Call, Failure, Program};

/// The calls after a batch's first failure are wasted, so the search keeps its batches small.
const BATCH: usize = 64;

/// One pass of a solution over examples, with a budget.
pub struct Scan<'s> {
    solution: &'s mut Program,
    limits: Limits,
    /// The scan gives up once the solution's total running time reaches this.
    deadline: Duration,
    /// The scan also gives up after this many more calls that need a process of their own.
    calls_left: usize,
    /// How many examples have been run.
    pub tried: usize,
    /// How many of them exceeded a limit or overflowed the stack without that counting as a failure.
    pub limits_hit: usize,
    /// The positions, among the examples tried, of those that ran out of time.
    pub too_slow: Vec<usize>,
    /// If set, exceeding a limit is not a failure, but the scan gives up once it has happened this many times.
    excused_limits: Option<usize>,
    /// If set, a leak between calls is a failure, once it is confirmed under these limits.
    leak_limits: Option<Limits>,
}

impl<'s> Scan<'s> {
    pub fn new(solution: &'s mut Program, limits: Limits, time: Duration, calls: usize) -> Self {
        let deadline = solution.spent().saturating_add(time);
        Scan {
            solution,
            limits,
            deadline,
            calls_left: calls,
            tried: 0,
            limits_hit: 0,
            too_slow: Vec::new(),
            excused_limits: None,
            leak_limits: None,
        }
    }

    pub fn excusing_limits(self, most: usize) -> Self {
        Scan { excused_limits: Some(most), ..self }
    }

    pub fn finding_leaks(self, leak_limits: Option<Limits>) -> Self {
        Scan { leak_limits, ..self }
    }

    pub fn is_spent(&self) -> bool {
        self.calls_left == 0
            || self.solution.spent() > self.deadline
            || self.excused_limits == Some(self.limits_hit)
    }

    /// Runs one example in a process of its own. With `like`, only a failure of that kind counts.
    pub fn judge(
        &mut self,
        code: &mut ProblemCode<'_>,
        example: &Example,
        like: Option<&Failure>,
    ) -> Result<Option<FailedRun>> {
        let call = self.solution.call(&example.input, self.limits)?;
        self.judge_call(code, example, call, like)
    }

    fn judge_call(
        &mut self,
        code: &mut ProblemCode<'_>,
        example: &Example,
        call: Call,
        like: Option<&Failure>,
    ) -> Result<Option<FailedRun>> {
        self.calls_left = self.calls_left.saturating_sub(1);
        let Some(run) = answers::judge_call(code, example, call, self.limits)? else {
            return Ok(None);
        };
        let is_excused =
            self.excused_limits.is_some() && matches!(run.failure, Failure::Exceeded(_));
        if !is_excused && like.is_none_or(|like| like.is_like(&run.failure)) {
            return Ok(Some(run));
        }
        self.limits_hit +=
            usize::from(matches!(run.failure, Failure::Exceeded(_) | Failure::StackOverflow(_)));
        Ok(None)
    }

    /// The first failure, or with `like` the first that fails in that way.
    pub fn first_failure(
        &mut self,
        code: &mut ProblemCode<'_>,
        mut examples: &[Example],
        like: Option<&Failure>,
    ) -> Result<Option<FailedRun>> {
        let wants_wrong_answers = like.is_none_or(|failure| failure.answer().is_some());
        while !examples.is_empty() && !self.is_spent() {
            // The budget is checked between batches. They start small, so that a slow solution cannot
            // overspend by much.
            let offered = &examples[..BATCH.min(self.tried + 1).min(examples.len())];
            self.solution.keeps_globals = self.leak_limits.is_some();
            let batch = self.solution.call_batch(offered, self.limits, |given| {
                if wants_wrong_answers {
                    answers::first_wrong(code, offered, given)
                } else {
                    Ok(None)
                }
            })?;
            let done = batch.answers.len() + usize::from(batch.alone.is_some());
            self.tried += done;
            if let Some(call) = batch.alone {
                if call.is_time_out() {
                    self.too_slow.push(self.tried - 1);
                }
                let (has_answered, cpu) = (call.result.is_ok(), call.cpu);
                if let Some(run) = self.judge_call(code, &offered[done - 1], call, like)? {
                    return Ok(Some(run));
                }
                // The input failed after the earlier calls of its batch but passes alone, which suggests a leak.
                if let Some(limits) = self.leak_limits.filter(|_| has_answered && done > 1)
                    && let mut finder = LeakFinder::new(code, self.solution, limits, cpu)
                    && let Some(run) = finder.find(&offered[..done])?
                {
                    return Ok(Some(run));
                }
            }
            examples = &examples[done..];
        }
        Ok(None)
    }
}
