//! The limits for each kind of call.

use std::time::Duration;

use crate::problem::Problem;
use crate::process::Limits;
use crate::program::Language;

/// For a problem's own code when it is only asked for an answer, and is not being judged.
pub const GENEROUS: Limits =
    Limits { cpu: Duration::from_secs(60), memory_kib: 4 << 20, stack_kib: 1 << 20 };

/// The CPU limit for a call that is made early, before its result is known to be needed.
pub const LIGHT: Duration = Duration::from_millis(100);

/// The problem's own limits, before any language's time factor.
pub fn full(problem: &Problem) -> Limits {
    let memory_kib = problem.memory_limit_mib * 1024;
    // With a larger stack, endless recursion would hit the memory limit before it overflowed.
    Limits { cpu: problem.time_limit, memory_kib, stack_kib: memory_kib / 2 }
}

/// The limits for a solution. Its time is multiplied by the language's time factor, unless the problem gives every
/// language the same time.
pub fn for_language(problem: &Problem, language: &Language) -> Limits {
    if problem.same_time_for_all { full(problem) } else { scaled(full(problem), language) }
}

pub fn scaled(limits: Limits, language: &Language) -> Limits {
    Limits { cpu: limits.cpu * language.time_factor, ..limits }
}

/// For checkers, validators, generators and explanations: ample, but a hang is soon reported.
pub fn helper(problem: &Problem) -> Limits {
    Limits { cpu: (problem.time_limit * 5).max(Duration::from_secs(2)), ..GENEROUS }
}

/// Tighter limits for the many trial runs of shrinking. The final result is confirmed under the full limits.
pub fn probe(full: Limits) -> Limits {
    Limits {
        // At least 200 ms, which an interpreter may need just to load the solution.
        cpu: (full.cpu / 10).max(full.cpu.min(Duration::from_millis(200))),
        memory_kib: (full.memory_kib / 4).max(full.memory_kib.min(64 << 10)),
        stack_kib: full.stack_kib.min(4 << 10),
    }
}
