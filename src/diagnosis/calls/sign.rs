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

    /// Whether it names a bug so reliably that it can be shown before the search for a fix has ended. The other signs are
    /// true too, but are often the effect of a slip on another line.
    pub fn is_cause(&self) -> bool {
        match self {
            Sign::MissingCopy(_)
            | Sign::MissingUndo(_)
            | Sign::Greedy(_)
            | Sign::SinglePath
            | Sign::IgnoredFailure(_) => true,
            Sign::Ignored(ignored) => ignored.variable.is_none(),
            // A test that rejects a finished item is often right, and was given a wrong total or index.
            Sign::Lost(lost) => lost.reached.as_ref().is_some_and(|it| it.len() < lost.item.len()),
            Sign::Made(_) => !self.is_indirect(),
            Sign::Stuck(_) | Sign::GaveUp(_) | Sign::Accepted(_) => false,
        }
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
