//! Retries work after a fault of the machine. A deleted cache or a killed compiler does not usually happen twice.

use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::MissingTool;
use crate::problem::ProblemError;
use crate::process::Cancel;

/// Long enough for `rm -r` of a cache to finish.
const PAUSE: Duration = Duration::from_millis(250);

/// Runs `work` once more after an error that may be temporary. Its argument is true on the second try, when it must
/// rebuild its programs.
pub fn with_second_try<T>(cancel: &Cancel, mut work: impl FnMut(bool) -> Result<T>) -> Result<T> {
    work(false).or_else(|error| {
        if error.is::<ProblemError>() || error.is::<MissingTool>() {
            return Err(error);
        }
        cancel.check()?;
        thread::sleep(PAUSE);
        work(true)
    })
}
