//! Says how and where a compiled solution crashed.

use std::path::Path;

use super::compiler::LIBRARY_FILE;
use crate::process::{Exit, Run, Runner};
use crate::program::{Failure, Language, backtrace};

/// Adds the lines of the calls in progress, and puts a failed assertion or a trap into words.
pub fn explained(
    language: &Language,
    failure: Failure,
    run: &Run,
    files: &Path,
    runner: &Runner,
) -> Failure {
    let backtrace = || {
        backtrace::frames(runner, run, files, LIBRARY_FILE, language.built_as).unwrap_or_default()
    };
    if let Failure::StackOverflow(_) = failure {
        return Failure::stack_overflow(&backtrace());
    }
    let Failure::Crash { message, frames: checked } = failure else { return failure };
    let message = match (run.exit, failed_assertion(run)) {
        (_, Some(condition)) => format!("the assertion {condition} failed"),
        (Exit::Signal(libc::SIGILL | libc::SIGTRAP), _) => {
            "used a null pointer, or reached code whose behaviour is undefined".to_owned()
        }
        _ => message,
    };
    // A failed check knows its line exactly, where the optimiser may have blurred the backtrace's.
    Failure::Crash { message, frames: if checked.is_empty() { backtrace() } else { checked } }
}

/// The condition of the assertion that failed, if the solution aborted on one.
pub fn failed_assertion(run: &Run) -> Option<String> {
    let printed = run.prints.tail();
    let (condition, _) = ["Assertion ", " assertion "]
        .into_iter()
        .find_map(|lead| printed.rsplit_once(lead)?.1.rsplit_once(" failed"))?;
    (run.exit == Exit::Signal(libc::SIGABRT)).then(|| condition.to_owned())
}

pub fn overflow_advice(failure: &Failure) -> Option<&'static str> {
    matches!(failure, Failure::Crash { message, .. } if message.starts_with("signed overflow"))
        .then_some(
            "The language leaves this undefined, so the answer could be anything. Use a wider type such \
             as `long long`. If the code relies on wrapping round, use an unsigned type, or pass \
             --no-overflow-checks.",
        )
}
