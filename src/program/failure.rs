//! Every way in which a solution can fail on one input.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::RegexSet;
use serde::{Deserialize, Serialize};

use super::compile_error::not_installed;
use super::{CompileError, LANGUAGES};
use crate::problem::Verdict;
use crate::process::{
    Exceeded, Exit, Limits, MAX_PRINTED_BYTES, MAX_PRINTED_LINES, MAX_REPLY_BYTES, MAX_THREADS, Run,
};
use crate::value::wire::MAX_SEQUENCES;
use crate::value::{Input, Mismatch, Value};
use crate::wording::all_of;

static OVERFLOW_MESSAGES: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new(LANGUAGES.iter().filter_map(|language| language.overflow_message.as_ref()))
        .expect("each overflow_message is a regular expression")
});

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    /// Only the judge makes this, after it has compared the answer.
    WrongAnswer {
        answer: Value,
        mismatch: Mismatch,
    },
    /// It returned something that is not of the declared type. Holds a sentence that says what.
    WrongType(String),
    /// A language without a build step shows its compile errors on the first call.
    DoesNotCompile(Box<CompileError>),
    /// A panic, an exception or a fatal signal.
    Crash {
        message: String,
        /// The solution's own calls that were in progress, innermost first.
        frames: Vec<StackFrame>,
    },
    /// The file's top-level code raised or exited. The function was never called, so no input is at fault.
    Unloaded {
        message: String,
        frames: Vec<StackFrame>,
    },
    /// It needs a third-party module that is not installed, so it may be right on another machine.
    MissingModule {
        module: String,
        frames: Vec<StackFrame>,
    },
    /// It ended the process, with this exit code.
    Exited(i32),
    /// Holds the stack frames that repeat, if they are known, the most frequent first.
    StackOverflow(Vec<StackFrame>),
    Exceeded(Exceeded),
    /// It is right on this input alone, and fails on it after other calls in the same process. Only the
    /// judge gives this.
    Leak(Box<Leak>),
}

/// State that one call leaves behind for the next, such as a global that is never reset, and the calls that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leak {
    /// The input and a right answer for each call before the failing one, in order.
    pub earlier: Vec<(Input, Value)>,
    /// How the last call fails.
    pub failure: Failure,
    /// The name and line of each variable that has to be reset for the run to pass. Empty if unknown.
    pub variables: Vec<(String, usize)>,
}

impl Leak {
    /// Such as "`best` and `seen`".
    pub fn variable_names(&self) -> String {
        all_of(self.variables.iter().map(|(name, _)| format!("`{name}`")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackFrame {
    /// Counted from 1.
    pub line: usize,
    /// Empty if unknown.
    pub function: String,
}

impl StackFrame {
    /// Parses `LINE FUNCTION`, such as `12 dfs`.
    pub(super) fn parse(text: &str) -> Option<StackFrame> {
        let (line, function) = text.split_once(' ')?;
        Some(StackFrame {
            line: line.parse().ok().filter(|line| *line > 0)?,
            function: function.to_owned(),
        })
    }
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        match self {
            Failure::WrongAnswer { .. } | Failure::WrongType(_) | Failure::Leak(_) => {
                Verdict::WrongAnswer
            }
            Failure::DoesNotCompile(_) => Verdict::CompileError,
            Failure::Crash { .. }
            | Failure::Unloaded { .. }
            | Failure::MissingModule { .. }
            | Failure::Exited(_) => Verdict::RuntimeError,
            Failure::StackOverflow(_) => Verdict::StackOverflow,
            Failure::Exceeded(Exceeded::Cpu | Exceeded::Idle) => Verdict::TimeLimit,
            Failure::Exceeded(Exceeded::Memory | Exceeded::Threads) => Verdict::MemoryLimit,
            Failure::Exceeded(Exceeded::Prints | Exceeded::Replies | Exceeded::Output(_)) => {
                Verdict::OutputLimit
            }
        }
    }

    /// A number outgrew its type, in the answer or on the way to it.
    pub fn is_integer_overflow(&self) -> bool {
        match self {
            // In "the answer is 'abc' (str) where an int is expected", the quoted text comes from the solution, so it
            // could contain any words.
            Failure::WrongType(message) => {
                message.contains("does not fit") && !message.ends_with("is expected")
            }
            Failure::Crash { message, .. } => OVERFLOW_MESSAGES.is_match(message),
            _ => false,
        }
    }

    pub fn frames(&self) -> &[StackFrame] {
        match self {
            Failure::Crash { frames, .. }
            | Failure::Unloaded { frames, .. }
            | Failure::MissingModule { frames, .. }
            | Failure::StackOverflow(frames) => frames,
            _ => &[],
        }
    }

    /// The solution's line at fault, where that is known.
    pub fn line(&self) -> Option<usize> {
        match self {
            Failure::Leak(leak) => leak.variables.first().map(|(_, line)| *line),
            _ => self.frames().first().map(|frame| frame.line),
        }
    }

    pub fn leak(&self) -> Option<&Leak> {
        if let Failure::Leak(leak) = self { Some(leak) } else { None }
    }

    /// For a leak, how its last call fails. Any other failure is returned as it is.
    pub fn of_last_call(&self) -> &Failure {
        self.leak().map_or(self, |leak| &leak.failure)
    }

    /// The third-party module whose absence is the cause, if one is.
    pub fn missing_module(&self) -> Option<&str> {
        match self {
            Failure::MissingModule { module, .. } => Some(module),
            Failure::DoesNotCompile(error) => error.missing_module(),
            _ => None,
        }
    }

    pub fn answer(&self) -> Option<&Value> {
        if let Failure::WrongAnswer { answer, .. } = self { Some(answer) } else { None }
    }

    /// Whether the two seem to come from the same bug: they have the same verdict and, except for a stack overflow, the
    /// same line.
    pub fn is_like(&self, other: &Failure) -> bool {
        self.verdict() == other.verdict()
            && (self.verdict() == Verdict::StackOverflow || self.line() == other.line())
    }

    /// One line, for a call that ran under `limits`.
    pub fn describe(&self, limits: Limits) -> String {
        let seconds = limits.cpu.as_secs_f64();
        match self {
            Failure::WrongAnswer { mismatch, .. } => mismatch.reason.clone(),
            Failure::WrongType(message) | Failure::Crash { message, .. } => message.clone(),
            Failure::Unloaded { message, .. } => format!("the file fails as it loads: {message}"),
            Failure::MissingModule { module, .. } => not_installed(module),
            Failure::DoesNotCompile(error) => error.to_string(),
            Failure::Leak(leak) => {
                let names = leak.variable_names();
                let place = if leak.variables.is_empty() { names } else { format!(" in {names}") };
                format!(
                    "state{place} outlives a call: each of {} calls is right alone, but in one process the last fails",
                    leak.earlier.len() + 1
                )
            }
            Failure::Exited(code) => format!("called exit({code}) instead of returning an answer"),
            Failure::StackOverflow(frames) => match frames.first() {
                Some(StackFrame { function, .. }) if !function.is_empty() => {
                    format!("`{function}` recursed until its stack ran out")
                }
                _ => "recursed until its stack ran out".to_owned(),
            },
            Failure::Exceeded(Exceeded::Cpu) => format!("used more than {seconds} s of CPU time"),
            Failure::Exceeded(Exceeded::Idle) => {
                format!("slept or waited for more than {seconds} s")
            }
            Failure::Exceeded(Exceeded::Memory) => {
                format!("asked for more than {} MiB of memory", limits.memory_kib / 1024)
            }
            Failure::Exceeded(Exceeded::Threads) => {
                format!("started more than {MAX_THREADS} threads")
            }
            Failure::Exceeded(Exceeded::Prints) => {
                format!(
                    "printed more than {} MiB or {MAX_PRINTED_LINES} lines",
                    MAX_PRINTED_BYTES >> 20
                )
            }
            Failure::Exceeded(Exceeded::Output(mib)) => format!("printed more than {mib} MiB"),
            Failure::Exceeded(Exceeded::Replies) => format!(
                "gave an answer of more than {} MiB or {MAX_SEQUENCES} lists and strings",
                MAX_REPLY_BYTES >> 20
            ),
        }
    }

    /// `frames` are the innermost stack frames. Some may belong to helpers that the recursion happened to call last, so
    /// only frames that occur three times or more are kept.
    pub(super) fn stack_overflow(frames: &[StackFrame]) -> Failure {
        let times = |frame: &StackFrame| frames.iter().filter(|other| *other == frame).count();
        let mut repeated: Vec<StackFrame> =
            frames.iter().filter(|frame| times(frame) > 2).cloned().collect();
        repeated.sort_by_key(|frame| (Reverse(times(frame)), frame.line));
        repeated.dedup();
        Failure::StackOverflow(repeated)
    }

    pub(super) fn crash(message: impl Into<String>) -> Failure {
        Failure::Crash { message: message.into(), frames: Vec::new() }
    }

    /// For a process that ended before its harness sent any reply.
    pub(super) fn of_exit(exit: Exit) -> Failure {
        match exit {
            Exit::Code(code) => Failure::Exited(code),
            // SIGSEGV always means a stack overflow, because the host's handler turns every other bad access into
            // SIGBUS.
            Exit::Signal(libc::SIGSEGV) => Failure::StackOverflow(Vec::new()),
            Exit::Signal(libc::SIGBUS) => {
                Failure::crash("touched memory that is not its own (segmentation fault)")
            }
            Exit::Signal(libc::SIGABRT) => Failure::crash("aborted"),
            Exit::Signal(libc::SIGFPE) => {
                Failure::crash("divided by zero, or overflowed in a division")
            }
            // The sandbox turns a solution's SIGKILL or SIGSTOP to itself into SIGSYS.
            Exit::Signal(libc::SIGSYS) => {
                Failure::crash("sent itself a signal that ends or stops it")
            }
            Exit::Signal(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("a signal");
                Failure::crash(format!("was ended by {name}"))
            }
        }
    }

    /// Some runtimes report a lack of memory only by printing `message` and aborting.
    pub(super) fn or_out_of_memory(self, run: &Run, message: &str) -> Failure {
        let said_so =
            [run.prints.head(), run.prints.tail()].iter().any(|text| text.contains(message));
        if said_so && run.exit == Exit::Signal(libc::SIGABRT) {
            Failure::Exceeded(Exceeded::Memory)
        } else {
            self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_runtimes_own_report_counts_as_integer_overflow() {
        for (message, is_overflow) in [
            ("attempt to multiply with overflow", true),
            ("signed overflow: 2147483647 + 1 does not fit int", true),
            ("java.lang.ArithmeticException: integer overflow", true),
            ("attempt to divide by zero", false),
            ("NameError: name 'overflow' is not defined", false),
            ("Exception: stack overflow", false),
        ] {
            assert_eq!(Failure::crash(message).is_integer_overflow(), is_overflow, "{message}");
        }
        for (message, is_overflow) in [
            ("the answer is a number that does not fit 32 bits", true),
            ("the answer is 'does not fit' (str) where an int is expected", false),
        ] {
            let failure = Failure::WrongType(message.to_owned());
            assert_eq!(failure.is_integer_overflow(), is_overflow, "{message}");
        }
    }
}
