//! Finds the lines at fault by repairing a copy of the file, one small edit at a time.
//!
//! A `Candidate` is the file with some edits applied. First it is surveyed: run on easy inputs, with line coverage.
//! Then its own edits are screened: run on a few of those inputs, likeliest first. Edits that make progress become
//! candidates in turn. `search` chooses the next candidate, until one passes a full check or the work budget runs out.

mod bypass;
mod candidate;
mod checks;
mod coverage;
mod doubt;
mod fix;
mod lab;
mod memory;
mod order;
mod patch;
mod progress;
mod rounds;
mod screening;
mod search;
mod shared;
mod steps;
mod survey;
mod visit;

use std::sync::mpsc::Receiver;

use anyhow::Result;
pub use fix::Fix;
use serde::{Deserialize, Serialize};

use super::{Claim, Finding, Mended, Symptom, Unreached};
use crate::judge::{FailedRun, ProblemCode, Subject};

/// Why the search ended.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stopped {
    Fixed,
    /// It used up its work budget, or had no edit left to try.
    Exhausted,
    #[default]
    Time,
}

/// What the search has found. It is updated after each round, so it is valid even if time runs out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Repair {
    /// The failures of the learner's own file.
    pub symptoms: Vec<Symptom>,
    pub unreached: Option<Unreached>,
    /// Best first.
    pub steps: Vec<Mended>,
    /// The failures that remain with `steps` applied. Empty if there are no steps, or if there is a fix.
    pub remaining: Vec<Symptom>,
    /// The first step is a "sure start": it may have been shown already, so it stays first whatever else is found.
    pub has_sure_start: bool,
    /// The likeliest edits did not help, so a finding that needs no search may have been shown first.
    pub is_slow_to_start: bool,
    /// No edit helped in the first quarter of the search, so any finding with exact lines may have been shown first.
    pub is_overdue: bool,
    /// With the steps made, the answers are right and the file is too slow.
    pub leaves_it_slow: bool,
    pub fix: Option<Fix>,
    pub stopped: Stopped,
    /// How many edited copies were run.
    pub tried: usize,
}

impl Repair {
    /// Whether the findings of the trace and of the answers' shape are still wanted.
    pub fn needs_others(&self) -> bool {
        self.fix.is_none() || self.is_slow_to_start
    }

    pub fn findings(&self) -> Vec<Finding> {
        let finding = |mended: &Mended| Finding {
            claim: Claim::Slip(mended.clone().into()),
            support: None,
            spans: mended.edit.at_fault.clone(),
            edit: mended.edit.splices.clone(),
        };
        let never_runs = |unreached: &Unreached| Finding {
            claim: Claim::Unreached(unreached.clone().into()),
            support: None,
            spans: vec![unreached.gate.clone()],
            edit: Vec::new(),
        };
        self.steps.iter().map(finding).chain(self.unreached.iter().map(never_runs)).collect()
    }
}

/// Searches for a fix, or loads the result from the cache. `failure` receives the full check's failure, which is needed
/// only if no easy input fails. `on_round` is called after each update of `repair`.
pub(super) fn repair(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    failure: &Receiver<FailedRun>,
    repair: &mut Repair,
    on_round: &mut dyn FnMut(&Repair),
) -> Result<()> {
    if let Some(known) = memory::recall(code, subject)? {
        *repair = known;
        on_round(repair);
        return Ok(());
    }
    search::run(code, subject, failure, repair, on_round)?;
    memory::remember(code, subject, repair)
}
