//! The learner's file with some edits made, and what the search knows of it.

use std::sync::Arc;

use super::coverage::Coverage;
use super::patch::Patch;
use super::progress::Improvement;
use super::shared::SharedBuild;
use super::survey::Survey;
use crate::diagnosis::Effect;
use crate::syntax::Edit;

/// The position of the learner's own file among the candidates.
pub(super) const ROOT: usize = 0;

#[derive(Clone)]
pub(super) struct Candidate {
    pub patch: Patch,
    /// The position of the candidate that it was made from, and the edit that made it, in the learner's own text.
    pub origin: Option<(usize, Edit)>,
    /// How many edits led here.
    pub depth: usize,
    /// How unlikely it is to lie on the way to the fix. Each 10 halves the chance.
    pub doubt: i32,
    /// The same for its next batch of edits, over and above its own.
    pub batch_doubt: i32,
    /// What its edit earned in screening, which a survey then measures exactly.
    pub credit: i32,
    /// It was right on all that it has been tried on.
    pub is_promising: bool,
    /// Its edit needed a build of its own, so it has not been run at all yet.
    pub is_unscreened: bool,
    /// An earlier build on which it can run, for as long as that holds some of its untried edits.
    pub shared: Option<SharedBuild>,
    pub profile: Option<Arc<Profile>>,
    /// Its own edits that have not been tried, of those up to `made_up_to` in cost. The rest are yet to be made.
    pub untried: Vec<Edit>,
    pub made_up_to: u32,
    /// How many batches of them have been.
    pub batches: usize,
    pub checked: Checked,
    /// Its edit and all before it have each been shown to mend a real fault.
    pub shown: Option<(Effect, Improvement)>,
}

/// What running a candidate has shown.
pub(super) struct Profile {
    pub survey: Survey,
    pub coverage: Coverage,
    /// Counted from 1, in the candidate's own text.
    pub crash_line: Option<usize>,
    /// Its edits turn off or go round the learner's own code.
    pub is_bypass: bool,
}

impl Profile {
    /// Whether its failing runs get further than those of `earlier` did. That does not show in the answers.
    pub fn gets_further_than(&self, earlier: &Profile) -> bool {
        self.coverage.out_of_reach().count() < earlier.coverage.out_of_reach().count()
    }
}

/// What a whole check has shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Checked {
    NotYet,
    TooSlow,
    Failed,
}

impl Candidate {
    pub fn new(patch: Patch) -> Candidate {
        Candidate {
            patch,
            origin: None,
            depth: 0,
            doubt: 0,
            batch_doubt: 0,
            credit: 0,
            is_promising: false,
            is_unscreened: false,
            shared: None,
            profile: None,
            untried: Vec::new(),
            made_up_to: 0,
            batches: 0,
            checked: Checked::NotYet,
            shown: None,
        }
    }

    pub fn has_edits_left(&self) -> bool {
        !self.untried.is_empty() || self.made_up_to < u32::MAX
    }

    pub fn awaits_check(&self) -> bool {
        self.checked == Checked::NotYet
            && self.profile.as_ref().is_some_and(|it| it.survey.may_pass() && !it.is_bypass)
    }
}
