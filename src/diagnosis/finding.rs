//! One thing that is known to be wrong with a file, as data. `report/findings/` turns it into text.

use std::ops::Range;

use super::{BrokenRule, Decisions, Mended, Seen, Shape, TimeOut};
use crate::judge::FailedRun;
use crate::problem::Source;
use crate::syntax::Splice;

#[derive(Clone)]
pub struct Finding {
    pub claim: Claim,
    /// Another claim about the same fault, which adds to the first.
    pub support: Option<Claim>,
    /// The byte ranges that it points at in the learner's file. Empty if the location is unknown.
    pub spans: Vec<Range<usize>>,
    /// A change to the learner's file that was seen to help. Empty if there is none.
    pub edit: Vec<Splice>,
}

/// What is wrong, with the evidence for it.
#[derive(Clone)]
pub enum Claim {
    /// The file behaves like one of the problem's known mistakes, which has this lesson.
    Known(String),
    /// An edit was tried, and it helps.
    Slip(Box<Mended>),
    /// The file triggers a trap: a well-known pitfall of its language.
    Trap(Box<super::Sprung>),
    /// State outlives a call.
    Leak(Box<FailedRun>),
    /// An exception, a failed check, a stack overflow, or an answer of another type.
    Crash(Box<super::Crash>),
    Slow(std::sync::Arc<TimeOut>),
    /// A trace of the solution's calls shows the bug.
    Calls(std::sync::Arc<Seen>),
    /// An answer breaks a rule of the problem, according to the problem's checker.
    Rule(Box<BrokenRule>),
    /// A block never runs.
    Unreached(Box<super::Unreached>),
    /// All the wrong answers have something in common.
    Shape(Box<Shape>),
    /// These lines decide what the solution finds or prints. This only supports a claim that has no lines of its own.
    Decisions(Decisions),
}

impl Finding {
    /// A finding that points at whole lines of `source`, counted from 1.
    pub fn at_lines(
        claim: Claim,
        source: &Source,
        lines: impl IntoIterator<Item = usize>,
    ) -> Finding {
        let spans = lines.into_iter().filter_map(|line| source.span_of_line(line));
        Finding { claim, support: None, spans: spans.collect(), edit: Vec::new() }
    }

    /// A finding for a claim with no lines of its own. It points at the lines that decide the answer, if they are known.
    pub(super) fn at_decisions(
        claim: Claim,
        source: &Source,
        decisions: Option<Decisions>,
    ) -> Self {
        let lines = decisions.as_ref().map(Decisions::lines).unwrap_or_default();
        Finding { support: decisions.map(Claim::Decisions), ..Self::at_lines(claim, source, lines) }
    }

    pub(super) fn is_trap(&self) -> bool {
        matches!(self.claim, Claim::Trap(_))
    }

    /// Whether it points at lines that a run showed to be faulty. A general list of the deciding lines does not count.
    /// Nor does a block that never runs, which is only a symptom.
    pub(super) fn has_exact_lines(&self) -> bool {
        !self.spans.is_empty()
            && !matches!(self.support, Some(Claim::Decisions(_)))
            && !matches!(self.claim, Claim::Unreached(_))
    }

    /// The first line of each span, in order and counted from 1.
    pub fn lines(&self, source: &Source) -> Vec<usize> {
        let mut lines: Vec<usize> =
            self.spans.iter().filter_map(|span| source.at_offset(span.start).line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}
