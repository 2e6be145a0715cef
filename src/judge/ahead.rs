//! Runs quick cases in parallel, before the check asks for their results.
//!
//! Cores that share a processor slow each other down, so a case that comes anywhere near a limit must run alone. Once a
//! case is slow or fails, the remaining cases run one at a time.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::Result;

use super::limits::LIGHT;
use crate::problem::Case;
use crate::process::Limits;
use crate::program::{Call, Failure, Program};
use crate::value::Value;

/// The most cases that are run ahead at a time, since their answers stay in memory.
const MAX_AHEAD: usize = 64;
/// A problem has too few cases to pay for starting more workers than this.
const MAX_CORES: usize = 4;

/// How many cores a check uses when it has the machine to itself.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_CORES)
}

pub(super) struct Ahead {
    /// A copy of the solution for each core but the first. Empty once cases run one at a time.
    twins: Vec<Program>,
    /// The results for the next cases. None for a case that has to be run alone.
    calls: VecDeque<Option<Call>>,
    limits: Limits,
}

impl Ahead {
    /// Starts the other cores' workers at once, so that they are ready when the solution's own worker is.
    pub fn start(solution: &Program, limits: Limits, cores: usize) -> Result<Ahead> {
        // A resident runtime, such as the JVM, takes longer to start than all the quick cases take to run.
        let cores = if solution.has_process_for_each_call() { cores } else { 1 };
        let limits = Limits { cpu: LIGHT.min(limits.cpu), ..limits };
        let mut twins: Vec<Program> = (1..cores).map(|_| solution.twin()).collect();
        twins.iter_mut().try_for_each(|twin| twin.warm_up(limits))?;
        Ok(Ahead { twins, calls: VecDeque::new(), limits })
    }

    /// Returns the result for the first case in `left`, or None if the caller has to run that case itself. It must be
    /// called once for each case, in order.
    pub fn next(&mut self, solution: &mut Program, left: &[Option<&Case>]) -> Result<Option<Call>> {
        if self.calls.is_empty() && !self.twins.is_empty() && left.len() > 1 {
            let stored = left.iter().take(MAX_AHEAD).map(|&case| Some(&case?.stored_input()?[..]));
            self.run(solution, &stored.collect::<Vec<_>>())?;
        }
        Ok(self.calls.pop_front().flatten())
    }

    fn run(&mut self, solution: &mut Program, inputs: &[Option<&[Value]>]) -> Result<()> {
        let (next, limits) = (AtomicUsize::new(0), self.limits);
        let work = |program: &mut Program| -> Result<Vec<(usize, Call)>> {
            let mut calls = Vec::new();
            loop {
                let position = next.fetch_add(1, Ordering::Relaxed);
                let Some(input) = inputs.get(position) else { return Ok(calls) };
                let Some(input) = input else { continue };
                let call = program.call(input, limits);
                if !call.as_ref().is_ok_and(|call| call.result.is_ok()) {
                    next.store(inputs.len(), Ordering::Relaxed);
                }
                calls.push((position, call?));
            }
        };
        let made: Result<Vec<_>> = thread::scope(|scope| {
            let others: Vec<_> = self.twins.iter_mut().map(|it| scope.spawn(|| work(it))).collect();
            let own = work(solution);
            let others = (others.into_iter())
                .map(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            others.chain([own]).collect()
        });
        self.calls.resize(inputs.len(), None);
        for (position, call) in made?.into_iter().flatten() {
            if call.result.is_err() {
                self.twins.clear();
            }
            if !matches!(call.result, Err(Failure::Exceeded(_))) {
                self.calls[position] = Some(call);
            }
        }
        Ok(())
    }
}
