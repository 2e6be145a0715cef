//! Tells infinite recursion apart from other ways of running out of time or memory.
//!
//! A solution gets a large stack, so that right code can recurse deeply on a large input. Infinite recursion then often
//! hits the memory or time limit before it overflows, which is slow and names no line.

use std::time::Duration;

use anyhow::Result;

use super::Example;
use crate::process::{Exceeded, Limits};
use crate::program::{Call, Failure, Program};
use crate::value::size;

/// A small stack, with room for a few thousand calls. That is more than Python's usual limit of 1,000. A solution that
/// copies its path in each call would take too long to overflow a larger one.
const ORDINARY_STACK_KIB: u64 = 512;
/// An input is tiny if it has no more scalars than this, and no number that is larger.
const TINY: usize = 100;
/// Right code may recurse once for each scalar of its answer, so that has to be short too.
const SHORT_ANSWER: usize = 300;
/// In a language with a long time limit, an easy input first runs for only this long. It is then tested for infinite
/// recursion before it gets the full limit.
const SHORT_TRY: Duration = Duration::from_millis(500);
/// After a time-out, the rerun on a small stack gets 1/40 of the time limit, and at least 100 ms.
const OVERFLOW_SHARE: u32 = 40;
const MIN_OVERFLOW_TIME: Duration = Duration::from_millis(100);

pub fn is_tiny(Example { input, expected }: &Example) -> bool {
    size(input) <= TINY
        && expected.scalar_count() <= SHORT_ANSWER
        && input.iter().all(|value| value.largest_magnitude() <= TINY as u64)
}

/// For a tiny input, shrinks the stack so that infinite recursion soon overflows it.
pub(super) fn with_ordinary_stack(limits: Limits, example: &Example) -> Limits {
    let stack_kib = if is_tiny(example) { ORDINARY_STACK_KIB } else { u64::MAX };
    Limits { stack_kib: limits.stack_kib.min(stack_kib), ..limits }
}

/// Like [`Program::call`], but infinite recursion on a tiny input is reported as a stack overflow. If the input
/// `is_easy`, as a sample is, this is tested without waiting for the time limit.
pub(super) fn call(
    solution: &mut Program,
    example: &Example,
    limits: Limits,
    is_easy: bool,
) -> Result<Call> {
    let input = &example.input;
    let starts_short = is_easy
        && !solution.is_whole()
        && solution.language().time_factor > 1
        // A resident runtime has a smaller stack, which fills soon enough.
        && solution.has_process_for_each_call()
        && is_tiny(example)
        && limits.cpu > 2 * SHORT_TRY;
    let first = solution
        .call(input, if starts_short { Limits { cpu: SHORT_TRY, ..limits } } else { limits })?;
    let Err(failure) = &first.result else { return Ok(first) };
    if let Some(overflowed) = overflow(solution, example, failure, limits)? {
        return Ok(overflowed);
    }
    if starts_short && first.is_time_out() { solution.call(input, limits) } else { Ok(first) }
}

/// Reruns, on a small stack, a call that ran out of time or memory on a tiny input. Returns the rerun if it overflows
/// the stack.
pub(super) fn overflow(
    solution: &mut Program,
    example: &Example,
    failure: &Failure,
    limits: Limits,
) -> Result<Option<Call>> {
    // A whole program's short input may hold a large number, so its size does not bound the depth of recursion.
    let is_tiny = is_tiny(example) && !solution.is_whole();
    if !matches!(failure, Failure::Exceeded(Exceeded::Cpu | Exceeded::Memory)) || !is_tiny {
        return Ok(None);
    }
    let cpu = match failure {
        Failure::Exceeded(Exceeded::Memory) => SHORT_TRY,
        _ => (limits.cpu / OVERFLOW_SHARE).clamp(MIN_OVERFLOW_TIME, SHORT_TRY),
    };
    let limits = Limits { cpu: cpu.min(limits.cpu), ..with_ordinary_stack(limits, example) };
    let call = solution.call(&example.input, limits)?;
    let recurses =
        matches!(&call.result, Err(Failure::StackOverflow(frames)) if !frames.is_empty());
    Ok(recurses.then_some(call))
}
