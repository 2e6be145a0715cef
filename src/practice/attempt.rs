//! The steps after a check of a learner's file: recording it in the history, and explaining the
//! verdict. `check`, `watch` and the language server share them.

use std::path::Path;

use super::{Practice, Standing};
use crate::diagnosis::{self, Effort, TimeOut};
use crate::judge::{Origin, Outcome, ProblemCode, Subject};
use crate::problem::{Problem, Tier, Verdict};
use crate::program::Language;

pub struct Attempt {
    pub outcome: Outcome,
    /// The highest tier that was run. None for a check of a single input, or of a problem's own
    /// solver.
    pub tier: Option<Tier>,
    /// The problem's standing, if this is a pass of a practice file and the problem is now solved.
    pub solved: Option<Standing>,
    /// Says why the history could not be written. The verdict is valid anyway.
    pub warning: Option<String>,
    pub time_out: Option<TimeOut>,
}

impl Attempt {
    /// For a check of a single input, or of a problem's own solver.
    pub fn unrecorded(outcome: Outcome) -> Attempt {
        Attempt { outcome, tier: None, solved: None, warning: None, time_out: None }
    }

    /// For a check of all cases up to `tier`. It is recorded if `file` is in a practice folder, or
    /// is the file of the learner's latest mock interview on the problem.
    pub fn recorded(problem: &Problem, file: &Path, outcome: Outcome, tier: Tier) -> Attempt {
        let mut attempt = Attempt { tier: Some(tier), ..Attempt::unrecorded(outcome) };
        let record = |practice: Practice| {
            practice.record_check(problem, Language::of_file(file)?, &attempt.outcome, tier)?;
            anyhow::Ok(practice.standings()?.of(&problem.id))
        };
        let is_in_hand = |practice: &Practice| {
            let in_hand = practice.file_in_hand(problem);
            in_hand.is_some_and(|own| own.file_name() == file.file_name())
        };
        let practice =
            Practice::holding(file).or_else(|| Practice::around(file).filter(is_in_hand));
        match practice.map(record).transpose() {
            Ok(standing) => {
                let is_pass = attempt.is_pass();
                attempt.solved =
                    standing.filter(|it| is_pass && it.is_solved() && it.round.is_none());
            }
            Err(error) => {
                attempt.warning = Some(format!("this check is not in your history: {error:#}"));
            }
        }
        attempt
    }

    pub fn is_pass(&self) -> bool {
        self.outcome.verdict() == Verdict::Accepted && !self.outcome.is_incomplete()
    }

    /// Whether the file passed the core cases, and the learner has yet to pass the challenge cases.
    pub fn leaves_challenge(&self, problem: &Problem) -> bool {
        let is_mastered = self.solved.as_ref().is_some_and(|standing| standing.is_mastered);
        self.is_pass() && self.tier == Some(Tier::Core) && problem.has_challenge() && !is_mastered
    }

    /// Whether `why` would reproduce the failure. It runs the default check, which leaves out
    /// challenge cases and inputs given with `--input`.
    pub fn why_can_help(&self, problem: &Problem) -> bool {
        self.outcome.counterexample.as_ref().is_some_and(|found| match &found.origin {
            _ if found.original.failure.missing_module().is_some() => false,
            Origin::Case(name) => problem.core_cases().any(|case| case.name == *name),
            Origin::Tiny | Origin::Search | Origin::Wide => true,
            Origin::Given => false,
        })
    }

    /// If the verdict is a time-out, runs the solution again to find the cause.
    pub fn explain_time_out(&mut self, code: &mut ProblemCode<'_>, subject: &Subject<'_>) {
        self.time_out = diagnosis::time_out(code, subject, &self.outcome);
    }

    /// Returns the call counts if an accepted solution does far more work than the reference.
    /// Counting them takes another build.
    pub fn excess(&self, code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Option<Effort> {
        let is_accepted = self.tier.is_some() && self.outcome.verdict() == Verdict::Accepted;
        is_accepted.then(|| diagnosis::excess(code, subject))?
    }
}
