//! Separates signals that another process sent from those that a solution caused itself. The first kind is a fault of
//! the machine, and must not become a verdict.

use std::fmt;

use anyhow::Result;

/// The most times that work is tried when signals from outside keep ending it.
pub(super) const TRIES: usize = 3;

/// The signals that a crash or `abort()` ends a process with. The sandbox uses SIGSYS.
const CRASHES: [i32; 7] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGILL,
    libc::SIGTRAP,
    libc::SIGABRT,
    libc::SIGSYS,
];

pub(super) fn is_crash(signal: i32) -> bool {
    CRASHES.contains(&signal)
}

/// Something other than `kata` or the solution ended or suspended a solution's process or its host.
#[derive(Debug)]
pub enum Interrupted {
    Solution(i32),
    /// With the signal, if that is known.
    Host(Option<i32>),
    Suspended,
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |signal: Option<i32>| {
            signal.and_then(signal_hook::low_level::signal_name).unwrap_or("a signal")
        };
        match *self {
            Interrupted::Solution(libc::SIGKILL) => f.write_str(
                "the solution was killed from outside while within its limits; is the machine out of memory?",
            ),
            Interrupted::Solution(signal) => {
                write!(f, "the solution was ended from outside, by {}; try again", name(Some(signal)))
            }
            Interrupted::Host(signal) => write!(
                f,
                "the process that runs solutions was ended from outside, by {}; try again",
                name(signal)
            ),
            Interrupted::Suspended => {
                f.write_str("the solution was suspended from outside; try again")
            }
        }
    }
}

impl std::error::Error for Interrupted {}

/// Runs `work` again if it fails with [`Interrupted`]. `work` must start a new worker each time.
pub fn retry_if_interrupted<T>(mut work: impl FnMut() -> Result<T>) -> Result<T> {
    for _ in 1..TRIES {
        match work() {
            Err(error) if error.is::<Interrupted>() => {}
            settled => return settled,
        }
    }
    work()
}
