//! Reads the report that Go's runtime writes as a solution crashes:
//!
//! ```text
//! panic: runtime error: index out of range [3] with length 3
//!
//! goroutine 1 [running]:
//! main.subsets.func1(0x3)
//!     /builds/kata_solution.go:12 +0x1d
//! ```

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use super::{LANGUAGE, WHOLE_PROGRAM};
use crate::process::{Exceeded, Run};
use crate::program::backtrace::name_functions;
use crate::program::reply::BACKTRACE;
use crate::program::{Failure, StackFrame};
use crate::wording::clip;

const OUT_OF_MEMORY: [&str; 2] = ["out of memory", "cannot allocate memory"];

fn report(run: &Run) -> Option<Cow<'_, str>> {
    let frame = run.replies.iter().rfind(|frame| frame.tag == BACKTRACE)?;
    Some(String::from_utf8_lossy(&frame.payload))
}

/// Go turns the solution's own faults into panics. So if the report names a signal, some process sent it.
pub fn names_a_signal(run: &Run) -> bool {
    report(run).is_some_and(|report| report.starts_with("SIG"))
}

/// Returns None if the solution exited of its own accord. `files` holds its build.
pub fn failure(run: &Run, files: &Path) -> Option<Failure> {
    let report = report(run)?;
    let (heading, stacks) = report.split_once("\n\ngoroutine ").unwrap_or((&report, ""));
    let is_cause =
        |line: &&str| ["panic: ", "fatal error: ", "SIG"].iter().any(|it| line.starts_with(it));
    let cause = heading.lines().find(is_cause)?;
    let stack =
        stacks.split("\n\n").find(|stack| stack.contains(LANGUAGE.built_as)).unwrap_or_default();
    let mut frames: Vec<StackFrame> = stack.lines().filter_map(frame).collect();
    match cause.strip_prefix("fatal error: ") {
        Some("stack overflow") => return Some(Failure::stack_overflow(&frames)),
        Some(fatal) if OUT_OF_MEMORY.iter().any(|words| fatal.contains(words)) => {
            return Some(Failure::Exceeded(Exceeded::Memory));
        }
        _ => {}
    }
    // The runtime calls a closure `func1`, where the file has a name for it.
    let built = fs::read_to_string(files.join(LANGUAGE.built_as)).unwrap_or_default();
    name_functions(&mut frames, &LANGUAGE.parse(&LANGUAGE.source("", built)));
    let message = clip(&cause.replacen("panic: runtime error: ", "panic: ", 1), 500);
    Some(if stack.lines().any(is_initialiser) && !files.join(WHOLE_PROGRAM).exists() {
        Failure::Unloaded { message, frames }
    } else {
        Failure::Crash { message, frames }
    })
}

fn frame(place: &str) -> Option<StackFrame> {
    let line = place.strip_prefix('\t')?.rsplit_once(LANGUAGE.built_as)?.1.strip_prefix(':')?;
    StackFrame::parse(&format!("{} ", line.split(' ').next()?))
}

/// `main.init()` gives the package's variables their values, and `main.init.0()` is an `init` function.
fn is_initialiser(call: &str) -> bool {
    let number = call.strip_prefix("main.init").and_then(|rest| rest.strip_suffix("()"));
    number.is_some_and(|number| number.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()))
}
