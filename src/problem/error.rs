//! Errors and warnings about a problem itself. None of them ever becomes a learner's verdict.

use std::fmt;

use super::Place;

/// Something that an author should look at, though the problem works.
#[derive(Clone)]
pub struct Warning {
    pub place: Place,
    pub message: String,
    /// Verdicts may not be what the author meant, so the warning is also shown to anyone who judges
    /// with the problem.
    pub affects_verdicts: bool,
}

/// A fault in a problem that stops a solution from being judged.
#[derive(Clone, Debug)]
pub struct ProblemError {
    pub place: Place,
    pub cause: String,
    /// The problem is not broken, but it cannot tell whether one particular answer is right.
    pub is_undecided: bool,
}

impl ProblemError {
    pub fn new(place: Place, cause: impl fmt::Display) -> ProblemError {
        ProblemError { place, cause: cause.to_string(), is_undecided: false }
    }
}

impl fmt::Display for ProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_undecided {
            f.write_str("kata cannot tell whether the answer is right, so there is no verdict. ")?;
        }
        write!(f, "{}: {}", self.place, self.cause)
    }
}

impl std::error::Error for ProblemError {}
