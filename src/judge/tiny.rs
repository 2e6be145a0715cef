//! Tries the smallest inputs when a stored case is slow. A wrong answer on one of them is more useful than a time-out,
//! and is found without waiting for the time limit.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;

use super::search::Scan;
use super::{Example, FailedRun, ProblemCode};
use crate::process::{Limits, alongside};
use crate::program::Program;

/// How long a case runs before the smallest inputs are tried beside it.
const PATIENCE: Duration = Duration::from_millis(400);
/// The CPU time for each input. It is long enough for any runtime to load a solution.
const TIME: Duration = Duration::from_millis(150);
/// All the inputs together get 1/30 of the time limit.
const SHARE: u32 = 30;

/// The position of the first example on which the solution is wrong or crashes, with that failure.
pub(super) fn first_failure(
    code: &mut ProblemCode<'_>,
    solution: &mut Program,
    examples: &[Example],
    limits: Limits,
) -> Result<Option<(usize, FailedRun)>> {
    let quick = Limits { cpu: TIME.min(limits.cpu / 4), ..limits };
    // A resident runtime has to be started again after each input that it hangs on.
    let hangs = if solution.has_process_for_each_call() { 2 } else { 1 };
    let mut scan =
        Scan::new(solution, quick, limits.cpu / SHARE, usize::MAX).excusing_limits(hangs);
    let found = scan.first_failure(code, examples, None)?;
    Ok(found.map(|run| (scan.tried - 1, FailedRun { limits, ..run })))
}

/// Runs `case` on the solution. If that takes longer than [`PATIENCE`], `look` runs in parallel, and cancels `case` if
/// it finds something. Returns the result of `case` (None if it was cancelled) and of `look` (None if it never ran).
pub(super) fn run_while_looking<C, F: Send>(
    solution: &mut Program,
    case: impl FnOnce(&mut Program) -> Result<C>,
    look: impl FnOnce() -> Result<Option<F>> + Send,
) -> Result<(Option<C>, Option<Option<F>>)> {
    let (running, ended) = mpsc::channel::<()>();
    let outer = solution.cancel().clone();
    let cancel = &outer.child();
    let (looked, result) = alongside(
        move || {
            if ended.recv_timeout(PATIENCE) != Err(RecvTimeoutError::Timeout) {
                return Ok(None);
            }
            let found = look();
            if !matches!(found, Ok(None)) {
                cancel.cancel();
            }
            found.map(Some)
        },
        || {
            solution.set_cancel(cancel);
            let result = cancel.run(|| case(solution));
            solution.set_cancel(&outer);
            drop(running);
            result
        },
    );
    Ok((result?, looked?))
}
