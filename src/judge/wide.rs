//! The last stage of a check: generated inputs from the whole range of the core bounds.
//!
//! A right search may try choices in a different order from the reference, and be slow on an input where the reference
//! is quick. So only a wrong answer or a crash counts here. Each input first gets very little time. A few of the inputs
//! that time out are then rerun with the real limit, so that being slow does not hide being wrong.

use std::time::Duration;

use anyhow::Result;

use super::search::Scan;
use super::{Example, FailedRun, ProblemCode};
use crate::process::Limits;
use crate::program::Program;

/// The time that an input first gets, before the language's time factor. The reference needs less than a
/// hundredth of it.
const QUICK_TIME: Duration = Duration::from_millis(15);
/// The quick pass ends once this many inputs have run into a limit.
const MAX_LIMITS_HIT: usize = 3;
/// The most inputs that are run again under the real limit.
const MAX_RETRIES: usize = 4;

/// Returns how many of the examples were answered, and the first failure. `start_up` is the time that the solution
/// needs just to start. With `for_leaks`, a leak between calls is a failure.
pub(super) fn judge(
    code: &mut ProblemCode<'_>,
    solution: &mut Program,
    examples: &[Example],
    limits: Limits,
    start_up: Duration,
    for_leaks: bool,
) -> Result<(usize, Option<FailedRun>)> {
    let cpu = QUICK_TIME * solution.language().time_factor + 2 * start_up;
    let quick = Limits { cpu: cpu.min(limits.cpu), ..limits };
    let mut scan = Scan::new(solution, quick, limits.cpu, usize::MAX)
        .excusing_limits(MAX_LIMITS_HIT)
        .finding_leaks(for_leaks.then_some(limits));
    let found = scan.first_failure(code, examples, None)?;
    let mut answered = scan.tried - scan.limits_hit;
    if let Some(run) = found {
        return Ok((answered, Some(FailedRun { limits, ..run })));
    }
    let unjudged: Vec<usize> =
        scan.too_slow.into_iter().chain(scan.tried..examples.len()).collect();
    // The retries share one time limit, so an input that uses all of it is the last.
    let mut scan = Scan::new(solution, limits, limits.cpu, usize::MAX).excusing_limits(1);
    // The inputs are in order of size, so the largest is always among those that are run again.
    for &position in evenly_spaced(&unjudged, MAX_RETRIES) {
        if scan.is_spent() {
            break;
        }
        if let Some(run) = scan.judge(code, &examples[position], None)? {
            return Ok((answered, Some(run)));
        }
        answered += usize::from(scan.limits_hit == 0);
    }
    Ok((answered, None))
}

/// At most `most` evenly spaced items, including the first and the last.
pub fn evenly_spaced<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let taken = items.len().min(most);
    (0..taken).map(move |at| &items[at * (items.len() - 1) / (taken - 1).max(1)])
}
