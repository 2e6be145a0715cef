//! Calls a function on many inputs. A process for each would take twenty times as long, so they share
//! processes in batches.
//!
//! The calls of a batch may share global variables, and they share its limits. So a call that fails, or whose answer is
//! in doubt, is repeated in a process of its own. If the result then differs, later batches are made smaller. The
//! callers differ only in which answers they repeat:
//!
//! | calls of | answers that are repeated alone |
//! | --- | --- |
//! | a solution, through [`Program::call_batch`] | the first wrong answer |
//! | a problem's own code, through [`Program::call_each`] | a sample, since no answer is known |
//! | edited copies, through [`Program::try_each`] | none, since these results give no verdict |

use anyhow::Result;

use super::call::Order;
use super::reply::{BACKTRACE, OUT_OF_MEMORY, TIME_UP};
use super::{Call, Failure, Program};
use crate::process::{Exceeded, Exit, Frame, Limits};
use crate::value::Value;

/// With more than 48 inputs, the first 48 are used to test for state that leaks between calls.
const LEAK_SAMPLE: usize = 48;

/// The result of a call that may have shared its process.
pub enum Tried {
    Answered(Value),
    /// It crashed, or did not compile.
    Failed,
    /// It ran out of steps.
    TooSlow,
    /// It hit the memory or time limit. Such a call takes as long as thousands of ordinary ones.
    Costly(Exceeded),
}

/// The results for a prefix of the inputs. There is at least one result.
pub struct Batch {
    pub answers: Vec<Value>,
    /// The call on the next input after those, if it had to be run in a process of its own.
    pub alone: Option<Call>,
    /// The input of `alone` had given a different answer inside the batch.
    differed: bool,
}

impl Program {
    /// Runs one batch. `first_doubted` gets the answers, and may return the position of one to repeat alone. The
    /// answers after that position are dropped.
    pub fn call_batch(
        &mut self,
        inputs: &[impl AsRef<[Value]>],
        limits: Limits,
        first_doubted: impl FnOnce(&[Value]) -> Result<Option<usize>>,
    ) -> Result<Batch> {
        let inputs = &inputs[..inputs.len().min(self.batch_size)];
        let is_shared = inputs.len() > 1;
        let mut answers =
            if is_shared { self.answers_together(inputs, limits)? } else { Vec::new() };
        let doubted =
            first_doubted(&answers)?.and_then(|position| answers.drain(position..).next());
        let Some(next) = inputs.get(answers.len()) else {
            return Ok(Batch { answers, alone: None, differed: false });
        };
        let call = self.call(next.as_ref(), limits)?;
        if is_shared && call.result.is_ok() && call.result.as_ref().ok() != doubted.as_ref() {
            // Sharing a process changed the result, and would go on wasting whole batches.
            self.batch_size = (inputs.len() / 4).max(1);
        }
        let differed = doubted.is_some_and(|answer| call.result != Ok(answer));
        Ok(Batch { answers, alone: Some(call), differed })
    }

    /// Returns the result for each input in order. It stops early when `should_stop` is true of the latest result.
    ///
    /// The right answers are unknown here, so a few calls are repeated alone as a spot check. If that shows state
    /// leaking from one call to the next, every input gets a process of its own.
    pub fn call_each(
        &mut self,
        inputs: &[impl AsRef<[Value]>],
        limits: Limits,
        should_stop: impl Fn(&Program, &Result<Value, Failure>) -> bool,
    ) -> Result<Vec<Result<Value, Failure>>> {
        if inputs.len() > LEAK_SAMPLE
            && self.batches_run == 0
            && self.leaks_backwards(inputs, limits)?
        {
            self.batch_size = 1;
        }
        let mut results = Vec::with_capacity(inputs.len());
        while results.len() < inputs.len()
            && !results.last().is_some_and(|latest| should_stop(self, latest))
        {
            let (rest, size) = (&inputs[results.len()..], self.batch_size);
            self.batches_run += usize::from(rest.len() > 1);
            let is_spot_check = self.batches_run.is_power_of_two();
            let last =
                |answers: &[Value]| Ok(answers.len().checked_sub(1).filter(|_| is_spot_check));
            let Batch { answers, alone, differed } = self.call_batch(rest, limits, last)?;
            if let (true, Some(call)) = (differed, &alone) {
                if self.call(rest[answers.len()].as_ref(), limits)?.result == call.result {
                    self.batch_size = 1;
                    results.clear();
                    continue;
                }
                // Its answers vary even alone, as with the order of a hash set. That is no leak.
                self.batch_size = size;
            }
            results.extend(answers.into_iter().map(Ok).chain(alone.map(|call| call.result)));
        }
        Ok(results)
    }

    /// Returns the result of each call, without repeating or explaining failures. It stops after a
    /// [costly](Tried::Costly) call.
    pub(super) fn try_each(&mut self, orders: &[Order<'_>], limits: Limits) -> Result<Vec<Tried>> {
        let (mut results, mut size) = (Vec::new(), 64);
        while let rest @ [_, ..] = &orders[results.len()..]
            && !matches!(results.last(), Some(Tried::Costly(_)))
        {
            let batch = &rest[..rest.len().min(size).min(self.batch_size)];
            let tried = if self.is_whole() {
                vec![self.call_variant_with_stdin(batch[0], limits)?]
            } else {
                self.call_together(batch, limits)?.0
            };
            // If a call ends its process, the rest of its batch has to be sent again. So the next batch is only 4 times
            // as large as the number of calls that ran.
            size = (4 * tried.len()).max(16);
            results.extend(tried);
        }
        Ok(results)
    }

    /// Makes the calls in one process, and returns the results of a prefix of them (at least one). The flag is true if
    /// the process exceeded a limit that the calls share, such as memory, which any of them may have caused.
    fn call_together(
        &mut self,
        orders: &[Order<'_>],
        limits: Limits,
    ) -> Result<(Vec<Tried>, bool)> {
        let run = self.run(orders, limits)?;
        let tried = |frame: &Frame| match frame.tag {
            TIME_UP => Tried::TooSlow,
            OUT_OF_MEMORY => Tried::Costly(Exceeded::Memory),
            _ => self.replies().answer(frame).map_or(Tried::Failed, Tried::Answered),
        };
        let replies = run.replies.iter().filter(|frame| frame.tag != BACKTRACE);
        let mut results: Vec<Tried> = replies.take(orders.len()).map(tried).collect();
        let is_shared = matches!(run.exceeded, Some(Exceeded::Memory | Exceeded::Prints));
        // If the process ended early and no shared limit explains it, the call after the last answer must have ended
        // it.
        let was_next = !is_shared && matches!(results.last(), Some(Tried::Answered(_)));
        if results.is_empty() || was_next && results.len() < orders.len() {
            results.push(match run.exceeded {
                Some(limit) if results.is_empty() => Tried::Costly(limit),
                Some(Exceeded::Cpu) => Tried::Costly(Exceeded::Cpu),
                // Node aborts when its heap is full.
                None if !self.forks() && matches!(run.exit, Exit::Signal(_)) => {
                    Tried::Costly(Exceeded::Memory)
                }
                _ => Tried::Failed,
            });
        }
        Ok((results, is_shared))
    }

    /// The answers up to the first call that may have failed.
    fn answers_together(
        &mut self,
        inputs: &[impl AsRef<[Value]>],
        limits: Limits,
    ) -> Result<Vec<Value>> {
        let (results, is_over_limit) = self.call_together(&self.orders(inputs), limits)?;
        let answer = |tried| match tried {
            Tried::Answered(answer) if !is_over_limit => Some(answer),
            _ => None,
        };
        Ok(results.into_iter().map_while(answer).collect())
    }

    /// Whether the first input gets a different answer when it runs after later inputs than when it runs alone. Inputs
    /// tend to come in order of size, and in that order a maximum that is never reset may go unnoticed.
    fn leaks_backwards(&mut self, inputs: &[impl AsRef<[Value]>], limits: Limits) -> Result<bool> {
        if self.batch_size == 1 {
            return Ok(false);
        }
        let sample: Vec<_> = inputs[..LEAK_SAMPLE].iter().rev().collect();
        let Some(shared) = self.answers_together(&sample, limits)?.into_iter().nth(LEAK_SAMPLE - 1)
        else {
            return Ok(false);
        };
        let alone = self.call(inputs[0].as_ref(), limits)?.result;
        Ok(alone != Ok(shared) && alone == self.call(inputs[0].as_ref(), limits)?.result)
    }
}
