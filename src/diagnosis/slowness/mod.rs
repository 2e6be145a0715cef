//! Why a solution is slow: a loop that does not end, work that is repeated, or a search that lacks some pruning.

mod condition;
mod easy;
mod effort;
mod pruning;
mod time_out;

use std::sync::Arc;

use anyhow::Result;
pub use condition::{Condition, Quantity};
pub use effort::{Effort, Waste, excess};
pub(super) use effort::{is_many_times, reference_calls};
pub use pruning::Pruning;
pub(super) use pruning::pruning;
pub use time_out::{TimeOut, time_out};

use super::calls::Listing;
use super::failing::Failing;
use super::{Claim, Finding};
use crate::judge::ProblemCode;
use crate::program::Language;

pub(super) fn findings(code: &mut ProblemCode<'_>, failing: &Failing<'_>) -> Result<Vec<Finding>> {
    let source = failing.subject.source;
    let Some(cause) = time_out(code, failing.subject, failing.outcome) else {
        return Ok(Vec::new());
    };
    let line = match &cause {
        TimeOut::Loop { line, .. } => Some(*line),
        TimeOut::Search { effort, .. } => match &effort.waste {
            Some(Waste::LatePruning(pruning)) => {
                pruning.line(&Listing::of(&Language::of(source)?.parse(source)))
            }
            Some(Waste::Repeated(recording, repeat)) if repeat.memo_key.is_some() => {
                Some(*recording.functions[recording.calls[repeat.call].function].lines.start())
            }
            Some(Waste::TestsOnlyAtEnd { call_line, .. }) => *call_line,
            _ => None,
        },
    };
    Ok(vec![Finding::at_lines(Claim::Slow(Arc::new(cause)), source, line)])
}
