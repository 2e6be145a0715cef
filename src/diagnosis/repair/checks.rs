//! Gives a full check to a candidate that is right on every probe, and learns from its failure.

use anyhow::Result;

use super::Fix;
use super::candidate::{Candidate, Checked, ROOT};
use super::fix::{needs, verified, with_resets};
use super::search::Search;
use super::survey::Survey;
use crate::diagnosis::probes::AMPLE_STEPS;
use crate::diagnosis::{Behaviour, Effect, Probe, Symptom};
use crate::judge::FailedRun;
use crate::problem::Verdict;
use crate::syntax::Edit;

/// A time-out ends a check early, so wrong answers may have been missed. Such a check proves an edit only if the edit
/// is a common one, which costs at most this.
const MOST_COST_IF_SLOW: u32 = 50;
/// A slow file is given more steps on at most this many inputs, to learn whether an edit broke them.
const MOST_UNANSWERED: usize = 3;
/// An edit that costs more than this is assumed to have broken those inputs, without running them. An unusual edit too
/// easily fits a few tiny inputs by chance.
const MOST_COST_IF_UNANSWERED: u32 = 44;

impl Search<'_, '_, '_> {
    /// Runs the whole check on a candidate that is right on every probe. If it passes, returns the fix and, for each
    /// edit, an input that fails without that edit.
    pub fn check(&mut self, at: usize) -> Result<Option<(Fix, Vec<Option<Symptom>>)>> {
        let Candidate { patch, profile: Some(profile), .. } = self.candidates[at].clone() else {
            return Ok(None);
        };
        if profile.survey.probes < self.probes.len() {
            // Probes have been added since its survey, from other candidates' failed checks. Survey it again first,
            // which is far cheaper than a check.
            (self.candidates[at].profile, self.candidates[at].is_promising) = (None, true);
            return Ok(None);
        }
        // If the learner's file is only slow, most candidates are too, so the check does not wait long for them.
        let is_hurried = self.candidates[ROOT].checked == Checked::TooSlow;
        let mut symptoms = vec![None; patch.edits.len()];
        if patch.edits.len() > 1 {
            symptoms = needs(self.lab, &patch.edits, &profile.survey)?;
            // A probe allows far fewer steps than a check does, so it cannot show that pruning is needed.
            let may_be_spare = |at: &usize| {
                symptoms[*at].as_ref().is_none_or(|symptom| {
                    symptom.behaviour == Behaviour::OutOfSteps && patch.edits[*at].slip.prunes()
                })
            };
            for spare in (0..symptoms.len()).filter(may_be_spare).take(2) {
                let (mut fewer, mut needed) = (patch.edits.clone(), symptoms.clone());
                drop((fewer.remove(spare), needed.remove(spare)));
                if let Ok(fix) = verified(self.lab, &fewer, is_hurried)? {
                    return Ok(Some((fix, needed)));
                }
            }
        }
        match verified(self.lab, &patch.edits, is_hurried)? {
            Ok(fix) => Ok(Some((fix, symptoms))),
            Err(outcome) => {
                self.candidates[at].checked = Checked::Failed;
                let Some(found) = outcome.counterexample else { return Ok(None) };
                if found.original.failure.verdict() == Verdict::TimeLimit {
                    self.credit_right_answers(at);
                }
                let fix = self.after_failed_check(at, found.original)?;
                // The resets come before the other edits.
                Ok(fix.map(|fix| {
                    let resets = vec![None; fix.edits.len() - symptoms.len()];
                    (fix, [resets, symptoms].concat())
                }))
            }
        }
    }

    /// Makes a finding of an edit after which the check finds no wrong answer, only a time-out. A greedy method is
    /// wrong on so few easy inputs that these alone could not show that the edit helps.
    fn credit_right_answers(&mut self, at: usize) {
        let Candidate { origin: Some((parent, edit)), profile: Some(after), shown: None, .. } =
            &self.candidates[at]
        else {
            return;
        };
        let is_step = *parent == ROOT || self.candidates[*parent].shown.is_some();
        let Some(before) = self.candidates[*parent].profile.as_ref().filter(|_| is_step) else {
            return;
        };
        let progress = before.survey.progress_to(&after.survey);
        if !before.survey.may_pass()
            && progress.mended == progress.failing.max(1)
            && progress.broken == 0
            && edit.cost <= MOST_COST_IF_SLOW
        {
            self.candidates[at].shown = Some((Effect::Mends, progress));
        }
    }

    /// A slow file, such as a brute force, is run on only a few tiny inputs. If the edited file is wrong on another
    /// input, this runs the unedited one on it with more steps. Returns true if the edit is to blame.
    pub fn breaks_unanswered(
        &mut self,
        parent: usize,
        edit: &Edit,
        after: &Survey,
    ) -> Result<bool> {
        let Candidate { patch, profile: Some(before), .. } = &self.candidates[parent] else {
            return Ok(false);
        };
        let unanswered = before.survey.unanswered(after).take(MOST_UNANSWERED);
        let probes =
            Vec::from_iter(unanswered.map(|it| Probe { steps: AMPLE_STEPS, ..it.clone() }));
        if probes.is_empty() || edit.slip.is_evident() {
            return Ok(false);
        }
        if edit.cost > MOST_COST_IF_UNANSWERED {
            return Ok(true);
        }
        let mut screen = self.lab.build(&patch.text, &[&[]])?;
        Ok(self.lab.run(&mut screen, &[0], &probes)?.iter().flatten().any(Behaviour::is_right))
    }

    /// Gives a fix if the candidate only keeps state between calls. Otherwise the failing input becomes a probe.
    pub fn after_failed_check(&mut self, at: usize, run: FailedRun) -> Result<Option<Fix>> {
        let candidate = &mut self.candidates[at];
        let is_time_out = run.failure.verdict() == Verdict::TimeLimit;
        candidate.checked = if is_time_out { Checked::TooSlow } else { Checked::Failed };
        if run.failure.leak().is_some() {
            (candidate.untried, candidate.made_up_to) = (Vec::new(), u32::MAX);
            return with_resets(self.lab, &candidate.patch.edits);
        }
        let shows_slowness =
            candidate.profile.as_ref().is_some_and(|profile| profile.survey.is_slow);
        let steps = if is_time_out { AMPLE_STEPS / 3 } else { AMPLE_STEPS };
        if !(is_time_out && shows_slowness)
            && self.probes.add(Probe { example: run.example, steps })
        {
            (candidate.profile, candidate.is_promising) = (None, false);
        }
        Ok(None)
    }
}
