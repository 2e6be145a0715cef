//! The learner's file with some edits made, and what the search knows of it.

use std::sync::Arc;

use super::coverage::Coverage;
use super::lab::{Crash, Lab};
use super::patch::Patch;
use super::progress::Improvement;
use super::shared::SharedBuild;
use super::survey::{ProbeRun, Survey};
use crate::diagnosis::{Effect, Symptom, Unreached};
use crate::syntax::Edit;

/// The index of the learner's unedited file among the candidates.
pub(super) const ROOT: usize = 0;
/// A candidate with less doubt than this is probably on the way to a fix.
pub(super) const CLEAR: i32 = 12;
/// A first edit with at least this much credit may become the first finding.
const STARTING_CREDIT: i32 = 45;
/// Fewer failing runs than this may all miss a block by chance.
const FEWEST_UNREACHING: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Candidate {
    pub patch: Patch,
    /// The index of its parent candidate, and the edit that was added, with offsets in the learner's original text.
    pub origin: Option<(usize, Edit)>,
    /// How many edits led here.
    pub depth: usize,
    /// How unlikely it is to lead to the fix, on a log scale: each 10 halves the probability.
    pub doubt: i32,
    /// Added to `doubt` when its next batch of edits is scheduled. It grows with each batch that has been tried.
    pub batch_doubt: i32,
    /// A score for the progress that its edit made. Screening estimates it, and the survey then corrects it.
    pub credit: i32,
    /// It has given no wrong answer so far, so it may be the fix.
    pub is_promising: bool,
    /// Its edit needed a build of its own, so it has not been run at all yet.
    pub is_unscreened: bool,
    /// An earlier build that can run this candidate. It is dropped once it contains none of the untried edits.
    pub shared: Option<SharedBuild>,
    pub profile: Option<Arc<Profile>>,
    /// The edits that have been generated but not tried. Those that cost more than `made_up_to` are not generated yet.
    pub untried: Vec<Edit>,
    pub made_up_to: u32,
    /// How many batches of its edits have been tried.
    pub batches: usize,
    pub checked: Checked,
    /// `Some` if its edit and all earlier ones have each been shown to fix a real bug.
    pub shown: Option<(Effect, Improvement)>,
}

/// What running a candidate has shown.
pub(super) struct Profile {
    pub survey: Survey,
    pub coverage: Coverage,
    /// The line on which it crashes, counted from 1 in the candidate's own text.
    pub crash_line: Option<usize>,
    /// `None` if it does not crash, or if its crash was not looked into.
    pub crash: Option<Crash>,
    /// Its edits disable or bypass the learner's own code.
    pub is_bypass: bool,
}

impl Profile {
    /// One of its runs as a symptom, with the error if that is known.
    pub fn symptom(&self, run: &ProbeRun) -> Symptom {
        let crash = self.crash.as_ref().filter(|it| it.input == run.probe.example.input);
        Symptom { error: crash.map(|it| it.error.clone()), ..run.symptom() }
    }

    /// For a file that never finds anything: the first block with real work in it that no run enters.
    pub fn unreached(&self) -> Option<Unreached> {
        let Survey { failing, .. } = &self.survey;
        let always_answers = failing.iter().all(|it| it.behaviour.wrong_answer().is_some());
        if self.survey.right_answers() > 1 || failing.len() < FEWEST_UNREACHING || !always_answers {
            return None;
        }
        let mut stretches = self.coverage.out_of_reach().filter(|it| !it.is_reached());
        let gate = stretches.find(|it| it.wire.is_guarded_work)?.wire.gate.clone();
        Some(Unreached { gate, inputs: failing.len(), symptom: failing[0].symptom() })
    }

    /// Whether its failing runs cover more code than those of `earlier`. This is progress that answers may not show.
    pub fn gets_further_than(&self, earlier: &Profile) -> bool {
        self.coverage.out_of_reach().count() < earlier.coverage.out_of_reach().count()
    }
}

/// The result of a full check of a candidate.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Checked {
    #[default]
    NotYet,
    TooSlow,
    Failed,
}

impl Candidate {
    /// Whether its one edit helped so much that it may be the first finding. It is then surveyed before anything else is
    /// done, so that the finding is not kept waiting.
    pub fn may_be_start(&self) -> bool {
        self.depth == 1
            && self.profile.is_none()
            && self.doubt < CLEAR
            && self.credit >= STARTING_CREDIT
    }

    /// Whether it can be run without waiting for a compiler.
    pub fn is_quick_to_run(&self, lab: &Lab<'_, '_>) -> bool {
        self.shared.is_some() || !lab.is_compiled()
    }

    pub fn has_edits_left(&self) -> bool {
        !self.untried.is_empty() || self.made_up_to < u32::MAX
    }

    pub fn awaits_check(&self) -> bool {
        self.checked == Checked::NotYet
            && self.profile.as_ref().is_some_and(|it| it.survey.may_pass() && !it.is_bypass)
    }
}
