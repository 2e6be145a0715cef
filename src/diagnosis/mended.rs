//! The evidence from running edited copies, as stored in a finding: an edit that helps, a trap that was triggered,
//! or a block that never runs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Behaviour, Symptom};
use crate::judge::Example;
use crate::syntax::Edit;

/// An edit of the learner's file, and what it was seen to do.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mended {
    pub edit: Edit,
    pub effect: Effect,
    /// The smallest input that needs the edit, and how it fails without the edit.
    pub symptom: Option<Symptom>,
    /// `symptom` was seen on a copy with other edits applied, not on the learner's own file.
    pub is_after_others: bool,
    /// The edit is part of a fix, or helps so much that its lesson is beyond doubt.
    pub is_sure: bool,
}

/// What an edit was seen to do.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// It fixes some inputs, and breaks none.
    Mends,
    /// It brings the answers nearer to the right ones, and breaks none.
    Nearer,
    /// The file passes with it and some other edits, and fails without it.
    Needed,
}

/// A trap that the file was shown to trigger.
#[derive(Clone)]
pub struct Sprung {
    pub kind: String,
    pub lesson: String,
    /// The smallest failing input that shows it, and what the file does on that.
    pub example: Example,
    pub before: Behaviour,
    /// The error, if it crashes on that input and the error is known.
    pub error: Option<String>,
    /// What the file does on that input with the trap fixed. `None` if the trap has no fix.
    pub after: Option<Behaviour>,
    /// `after` was seen with the code deleted, not corrected.
    pub is_taken_out: bool,
}

/// A block that no run enters, in a file that never finds a solution.
#[derive(Clone, Serialize, Deserialize)]
pub struct Unreached {
    /// The byte range of the head of its `if` or loop.
    pub gate: Range<usize>,
    /// How many failing inputs were tried, and the smallest of them.
    pub inputs: usize,
    pub symptom: Symptom,
}
