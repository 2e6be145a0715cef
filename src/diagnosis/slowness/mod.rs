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

use super::calls::{Decisions, Listing};
use super::failing::Failing;
use super::{Claim, Finding};
use crate::judge::ProblemCode;
use crate::program::Language;

pub(super) fn findings(code: &mut ProblemCode<'_>, failing: &Failing<'_>) -> Result<Vec<Finding>> {
    let source = failing.subject.source;
    let Some(cause) = time_out(code, failing.subject, failing.outcome) else {
        return Ok(Vec::new());
    };
    let listing = Listing::of(&Language::of(source)?.parse(source));
    let (line, decisions) = match &cause {
        TimeOut::Loop { line, .. } => (Some(*line), None),
        TimeOut::Search { effort, .. } => {
            (wasteful_line(effort, &listing), Decisions::of_search(&effort.recording, &listing))
        }
    };
    let claim = Claim::Slow(Arc::new(cause));
    Ok(vec![match line {
        Some(line) => Finding::at_lines(claim, source, [line]),
        None => Finding::at_decisions(claim, source, decisions),
    }])
}

fn wasteful_line(Effort { waste, recording, .. }: &Effort, listing: &Listing) -> Option<usize> {
    match waste.as_ref()? {
        Waste::LatePruning(pruning) => pruning.line(listing),
        Waste::Repeated(repeat) => {
            repeat.memo_key.is_some().then(|| *recording.function_of(repeat.call).lines.start())
        }
        Waste::TestsOnlyAtEnd { call_line, .. } => *call_line,
    }
}
