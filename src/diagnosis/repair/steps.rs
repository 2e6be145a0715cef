//! Chooses which of the search's edits become findings. If there is a fix, they are its edits. Otherwise they are the
//! best sequence of edits in which each was shown to mend a real fault.

use std::cmp::Reverse;

use super::candidate::{Candidate, Checked, Profile, ROOT};
use super::order::feeds;
use super::progress::{Answers, Improvement};
use super::survey::{ProbeRun, Survey};
use super::{Fix, Repair};
use crate::diagnosis::{Behaviour, Effect, Mended, Symptom};
use crate::problem::{Problem, Source};
use crate::syntax::{Edit, Slip};
use crate::value::{Type, size};

/// The commonest slips cost at most this.
const USUAL_COST: u32 = 25;
/// A file that gets this many different numbers right is not right by luck.
const VARIED: usize = 6;
const MAX_SYMPTOMS: usize = 60;

/// A view of the search's candidates as chains of edits, each of which starts at the learner's file.
pub(super) struct Chain<'d> {
    pub candidates: &'d [Candidate],
    /// The candidate whose one edit is the first finding, once that is beyond doubt.
    pub sure_start: Option<usize>,
}

impl Chain<'_> {
    /// What a candidate's last edit has been shown to do. `None` unless it and all before it mend real faults.
    /// `fair` is its progress without the answers that were right by luck.
    pub fn effect(
        &self,
        problem: &Problem,
        source: &Source,
        at: usize,
        [progress, fair]: [&Improvement; 2],
    ) -> Option<Effect> {
        let Candidate { origin, profile, patch, .. } = &self.candidates[at];
        let ((parent, edit), profile) = origin.as_ref().zip(profile.as_ref())?;
        let (is_first, parent) = (*parent == ROOT, &self.candidates[*parent]);
        // An edit that was merged into an earlier one does not count as a separate step.
        let is_step =
            (is_first || parent.shown.is_some()) && patch.edits.len() > parent.patch.edits.len();
        let before = &parent.profile.as_ref()?.survey;
        if !is_step
            || profile.is_bypass
            || may_be_chance(&problem.answer.ty, edit, before, &profile.survey)
        {
            return None;
        }
        // An edit of the line that crashed, or of a variable that it uses, also counts if the crash moves on, as when
        // a missing variable is declared and the next bug then crashes.
        let crash_line = parent.profile.as_ref()?.crash_line;
        let mut lines = edit.at_fault.iter().filter_map(|span| source.at_offset(span.start).line);
        let is_at_crash = crash_line.is_some_and(|crash| {
            lines.any(|line| line == crash || feeds(&source.text, line, crash))
        });
        // It counts too if it ends all crashes, as when `>` becomes `>=` in a bounds check.
        let ends_crashes = edit.cost <= USUAL_COST
            && !edit.slip.skips_code()
            && progress.breaks_nothing()
            && progress.gain > 0.2
            && profile.survey.all().all(|it| it.behaviour != Behaviour::Failed);
        let passes_crash = is_first
            && is_at_crash
            && (ends_crashes || edit.slip.is_evident() && profile.crash_line != crash_line);
        let answers = match profile.survey.right_answers() {
            _ if !problem.answer.ty.is_scalar() => Answers::Structured,
            VARIED.. => Answers::VariedNumbers,
            _ => Answers::FewScalars,
        };
        // A file that always gives [] is right on some inputs, and a true fix may lose those to its next bug.
        let despite_luck = || {
            fair.effect(edit, answers).filter(|_| {
                2 * fair.mended > fair.failing && profile.survey.right_answers() >= VARIED
            })
        };
        let is_nearer = passes_crash || despite_luck().is_some();
        progress.effect(edit, answers).or(is_nearer.then_some(Effect::Nearer))
    }

    /// The candidates that led to this one, from the first edit on.
    pub fn line_to(&self, at: usize) -> Vec<usize> {
        let parent = |at: &usize| Some(self.candidates[*at].origin.as_ref()?.0);
        let mut line: Vec<usize> =
            std::iter::successors(Some(at), parent).filter(|at| *at != ROOT).collect();
        line.reverse();
        line
    }

    fn has_sure_start(&self, line: &[usize]) -> bool {
        self.sure_start.is_some_and(|start| line.first() == Some(&start))
    }

    /// Whether the candidate's last edit was made in a file whose answers were right already. Such an edit only saves
    /// steps, as sorting can by chance, so it is a finding only as part of a fix.
    pub fn only_speeds_up(&self, at: usize) -> bool {
        let parent =
            self.candidates[at].origin.as_ref().map(|(parent, _)| &self.candidates[*parent]);
        parent
            .and_then(|it| it.profile.as_ref())
            .is_some_and(|it| it.survey.is_slow && it.survey.may_pass())
    }

    /// The first step towards [`Chain::furthest_shown`], if its edit mends some inputs.
    pub fn start(&self) -> Option<usize> {
        let first =
            *self.line_to(self.furthest_shown()).first().filter(|at| !self.only_speeds_up(**at))?;
        self.candidates[first].shown.filter(|(effect, _)| *effect == Effect::Mends).map(|_| first)
    }

    /// The candidate that has come furthest by edits that have each been shown to mend a real fault.
    pub fn furthest_shown(&self) -> usize {
        let worth = |at: &usize| {
            let line = self.line_to(*at);
            let steps = line.iter().filter_map(|at| {
                self.candidates[*at].shown.zip(self.candidates[*at].origin.as_ref())
            });
            let worth: i32 = steps
                .map(|((_, progress), (_, edit))| {
                    (20 + (100.0 * progress.gain) as i32 - edit.cost as i32).max(1)
                })
                .sum();
            (self.has_sure_start(&line), worth, Reverse(*at))
        };
        (0..self.candidates.len())
            .filter(|at| self.candidates[*at].shown.is_some())
            .max_by_key(worth)
            .unwrap_or(ROOT)
    }

    pub fn report(&self, repair: &mut Repair) {
        if repair.symptoms.is_empty() {
            repair.symptoms = self.symptoms(ROOT);
            repair.unreached =
                self.candidates[ROOT].profile.as_deref().and_then(Profile::unreached);
        }
        let line = self.line_to(self.furthest_shown()).into_iter();
        let furthest = line.take_while(|at| !self.only_speeds_up(*at)).last().unwrap_or(ROOT);
        let line = self.line_to(furthest);
        let steps: Option<Vec<Mended>> = line.iter().map(|at| self.step(*at)).collect();
        let starts_surely = self.has_sure_start(&line);
        // A sure start may have been shown already, so it is never taken back.
        if let Some(steps) = steps.filter(|_| starts_surely || !repair.has_sure_start) {
            (repair.steps, repair.has_sure_start) = (steps, starts_surely);
            repair.remaining = if furthest == ROOT { Vec::new() } else { self.symptoms(furthest) };
        }
        repair.leaves_it_slow =
            furthest != ROOT && self.candidates[furthest].checked == Checked::TooSlow;
    }

    fn symptoms(&self, at: usize) -> Vec<Symptom> {
        let Some(profile) = &self.candidates[at].profile else { return Vec::new() };
        let failing = profile.survey.all().filter(|it| !it.behaviour.is_right());
        failing.take(MAX_SYMPTOMS).map(|run| profile.symptom(run)).collect()
    }

    fn step(&self, at: usize) -> Option<Mended> {
        let Candidate { origin, shown, profile, .. } = &self.candidates[at];
        let ((parent, edit), (effect, progress)) = origin.as_ref().zip(*shown)?;
        let earlier = self.candidates[*parent].profile.as_ref()?;
        let pairs = earlier.survey.beside(&profile.as_ref()?.survey);
        let shows_it = |(before, after): &(&ProbeRun, &ProbeRun)| {
            after.nearness > before.nearness
                && (effect != Effect::Mends || after.behaviour.is_right())
        };
        let shown = pairs.filter(shows_it).map(|(before, _)| before);
        let plainest = |it: &Symptom| {
            let is_unexplained = it.behaviour == Behaviour::Failed && it.error.is_none();
            (!it.behaviour.is_wrong(), size(&it.example.input), is_unexplained)
        };
        let symptom = shown.map(|run| earlier.symptom(run)).min_by_key(plainest);
        let is_after_others = *parent != ROOT;
        // An edit that rests on earlier ones, or leaves many inputs wrong, may only make up for an unknown bug.
        let is_sure = edit.slip.is_evident()
            || edit.is_plainly_due()
            || effect == Effect::Mends && !is_after_others && progress.mends_nearly_all();
        Some(Mended { edit: edit.clone(), effect, symptom, is_after_others, is_sure })
    }
}

/// Whether an edit could have improved the answers without mending anything. Then only a full fix makes it a finding.
fn may_be_chance(answer: &Type, edit: &Edit, before: &Survey, after: &Survey) -> bool {
    let is_usual = edit.slip.is_evident() || edit.cost <= USUAL_COST;
    // A file that gets only one or two distinct answers right may do so by luck.
    let fewest_answers = if is_usual || *answer == Type::Bool { 2 } else { 3 };
    let is_lucky = !edit.slip.is_evident() && after.right_answers() < fewest_answers;
    // Any crash ends if its code is deleted or skipped.
    let skips = edit.slip.deletes_code() || edit.slip.skips_code() && !is_usual;
    // Any slow search ends if it is cut short.
    let is_only_slow =
        before.all().all(|it| !it.behaviour.is_wrong()) && before.right_answers() > 1;
    // Without its undo a search finds less, which hides any bug that makes it find too much.
    let finds_less = edit.slip == Slip::ExtraUndo;
    is_lucky || skips && before.often_gives_no_answer() || is_only_slow && !is_usual || finds_less
}

/// Replaces the repair's steps with the fix's edits, commonest slip first. A step that may already have been shown to
/// the user stays first.
pub(super) fn report_fix(repair: &mut Repair, fix: Fix, symptoms: Vec<Option<Symptom>>) {
    let (is_after_others, mut symptoms) = (fix.edits.len() > 1, symptoms.into_iter());
    let own_symptom =
        repair.symptoms.iter().find(|it| it.behaviour.is_wrong()).or(repair.symptoms.first());
    let mut steps: Vec<Mended> = (fix.edits.iter().cloned())
        .map(|edit| {
            let alone = own_symptom.filter(|_| !is_after_others && edit.slip != Slip::OutlivesCall);
            let symptom = symptoms.next().flatten().or(alone.cloned());
            Mended { edit, effect: Effect::Needed, symptom, is_after_others, is_sure: true }
        })
        .collect();
    steps.sort_by_key(|step| (step.edit.slip == Slip::OutlivesCall, step.edit.cost));
    if let Some(mut first) = repair.steps.first().filter(|_| repair.has_sure_start).cloned() {
        // The fix may mend the same place in another way, and then that is the edit to show.
        let starts =
            |step: &Mended| Vec::from_iter(step.edit.at_fault.iter().map(|span| span.start));
        let is_same =
            |step: &Mended| !step.edit.fits_with(&first.edit) || starts(step) == starts(&first);
        let same = (steps.iter().position(|step| step.edit.splices == first.edit.splices))
            .or_else(|| steps.iter().position(is_same));
        first.is_sure |= same.is_some();
        first.edit.splices = same.map(|at| steps.remove(at).edit.splices).unwrap_or_default();
        steps.insert(0, first);
    }
    (repair.steps, repair.fix, repair.leaves_it_slow) = (steps, Some(fix), false);
    repair.remaining.clear();
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: Behaviour = Behaviour::Right;

    fn is_doubted(slip: Slip, cost: u32, before: &[Behaviour], after: &[Behaviour]) -> bool {
        let edit =
            Edit { splices: Vec::new(), slip, at_fault: Vec::new(), cost, subject: String::new() };
        may_be_chance(&Type::Int, &edit, &Survey::with(before), &Survey::with(after))
    }

    #[test]
    fn an_edit_that_gets_past_a_crash_by_skipping_code_is_doubted() {
        let (before, after) =
            ([Behaviour::Failed, Behaviour::Failed, Behaviour::Failed], [RIGHT; 3]);
        assert!(is_doubted(Slip::ExtraStatement, 44, &before, &after));
        assert!(is_doubted(Slip::MissingJump, 34, &before, &after));
        assert!(!is_doubted(Slip::OffByOne, 34, &before, &after));
    }

    #[test]
    fn an_unusual_edit_that_only_ends_a_slow_search_is_doubted() {
        let (before, after) = ([RIGHT, RIGHT, Behaviour::OutOfSteps], [RIGHT; 3]);
        assert!(is_doubted(Slip::OffByOne, 36, &before, &after));
        assert!(!is_doubted(Slip::OffByOne, 20, &before, &after));
    }

    #[test]
    fn an_unusual_edit_has_to_get_three_different_answers_right() {
        let before = [Behaviour::Failed, Behaviour::Failed, Behaviour::Failed];
        let after = [RIGHT, RIGHT, Behaviour::Failed];
        assert!(is_doubted(Slip::Variable, 43, &before, &after));
        assert!(!is_doubted(Slip::Variable, 20, &before, &after));
    }

    #[test]
    fn deleting_an_undo_is_always_doubted() {
        let before = [RIGHT, Behaviour::Failed, Behaviour::Failed];
        assert!(is_doubted(Slip::ExtraUndo, 20, &before, &[RIGHT; 3]));
    }
}
