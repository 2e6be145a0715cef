//! The kinds of mistake that a solution's own calls can show.

use std::sync::Arc;

use super::{Accepted, Cause, GaveUp, Ignored, Lost, Made, MissingCopy, MissingUndo, Stuck};
use crate::trace::{Branch, Recording};
use crate::value::Input;

/// A sign of a mistake, with the run that shows it.
pub struct Seen {
    pub input: Input,
    pub recording: Arc<Recording>,
    pub sign: Sign,
}

pub enum Sign {
    MissingCopy(MissingCopy),
    MissingUndo(MissingUndo),
    Stuck(Stuck),
    Lost(Lost),
    Made(Made),
    GaveUp(GaveUp),
    /// This condition makes a choice that is never taken back. With it flipped, the answer is right.
    Greedy(Branch),
    /// Each call makes one recursive call at most, where the reference makes several.
    SinglePath,
    Ignored(Ignored),
    /// This call returned false, and the answer says that there is a solution.
    IgnoredFailure(usize),
    Accepted(Accepted),
}

impl Sign {
    /// Whether it leaves wrong values in the search's state.
    pub fn spoils_state(&self) -> bool {
        matches!(self, Sign::MissingCopy(_) | Sign::MissingUndo(_))
    }

    /// Whether it shows only where a wrong answer got through, and not which line caused that.
    pub fn is_indirect(&self) -> bool {
        match self {
            Sign::Made(made) => {
                matches!(made.cause, Cause::Passed(_) | Cause::Unfinished | Cause::Miswritten)
            }
            Sign::Accepted(_) => true,
            _ => false,
        }
    }
}
