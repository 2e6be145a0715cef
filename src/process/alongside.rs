//! Runs two jobs at once. It suits jobs that spend most of their time waiting for a child process.

use std::{panic, thread};

/// Runs `there` on another thread while `here` runs on this one.
pub fn alongside<T: Send, H>(there: impl FnOnce() -> T + Send, here: impl FnOnce() -> H) -> (T, H) {
    thread::scope(|scope| {
        let there = scope.spawn(there);
        let here = here();
        (there.join().unwrap_or_else(|cause| panic::resume_unwind(cause)), here)
    })
}
