//! Runs light cases on several cores, ahead of their turn.
//!
//! Cores that share a processor slow each other down, so a case that comes anywhere near a limit
//! always runs alone. From the first that is not quick, or that fails, the rest run in turn.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::Result;

use super::limits::LIGHT;
use crate::problem::{Case, CaseInput};
use crate::process::Limits;
use crate::program::{Call, Failure, Program};
use crate::value::Value;

/// The most cases whose answers are held at once.
const STRETCH: usize = 64;
/// A problem has too few cases to pay for starting more workers than this.
const MAX_CORES: usize = 4;

/// How many cores a check uses when it has the machine to itself.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_CORES)
}

pub(super) struct Ahead {
    /// The solution again, for each core but the first. Empty once cases run in turn.
    twins: Vec<Program>,
    /// For the cases that come next.
    calls: VecDeque<Option<Call>>,
    limits: Limits,
}

impl Ahead {
    pub fn new(solution: &Program, limits: Limits, cores: usize) -> Ahead {
        // A resident runtime takes longer to start than all its light cases take to run.
        let cores = if solution.has_process_for_each_call() { cores } else { 1 };
        Ahead {
            twins: (1..cores).map(|_| solution.twin()).collect(),
            calls: VecDeque::new(),
            limits: Limits { cpu: LIGHT.min(limits.cpu), ..limits },
        }
    }

    /// The call on the first of the cases that are `left`, unless that has to be made in turn. It must be
    /// asked once for each case, in order.
    pub fn next(&mut self, solution: &mut Program, left: &[Option<&Case>]) -> Result<Option<Call>> {
        if self.calls.is_empty() && !self.twins.is_empty() && left.len() > 1 {
            let stored = left.iter().take(STRETCH).map(|case| match case.map(|case| &case.input) {
                Some(CaseInput::Stored(input)) => Some(&input[..]),
                _ => None,
            });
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
