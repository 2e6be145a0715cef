//! A best-first search over candidates, which are edited copies of the learner's file. The candidate with the least
//! [`doubt`] is visited next: it is run, and a batch of further edits is tried on it.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use anyhow::Result;

use super::candidate::{CLEAR, Candidate, ROOT};
use super::doubt::{self, LITTLE_CREDIT};
use super::fix::improve_evidence;
use super::lab::Lab;
use super::order::{Experience, Precedent, identity};
use super::patch::Patch;
use super::steps::{Chain, report_fix};
use super::survey::Probes;
use super::visit::{Child, Visit};
use super::{Repair, Stopped};
use crate::judge::{FailedRun, ProblemCode, Subject, remember};
use crate::problem::{Role, Source};
use crate::process::Cancelled;
use crate::program::{Key, LANGUAGES, Language};
use crate::syntax::{Edit, Phrases, Slip};
use crate::value::Output;

/// All the work that a search may do, in the units of [`Lab`].
const WORK: f64 = 36_000.0;
/// Each batch of edits makes the same candidate's next batch less urgent. It adds 8 to its doubt, 1 more for every 24
/// edits tried, and up to 16 more if some of those edits look like real fixes, which should be followed first.
const AFTER_BATCH: i32 = 8;
const EDITS_PER_DOUBT: usize = 24;
const AFTER_GOOD_BATCH: i32 = 16;
/// A candidate's next batch gets a doubt of at least its cheapest edit's cost minus this. For a cost of 60, that is 35.
const USUAL_COST: i32 = 25;
/// Taken off the doubt of an edit that did not help at first, but does once another edit has been made.
const UNCOVERED: i32 = 12;
/// Added to the doubt of an edit that helps, but only makes up for some of the harm that earlier edits did.
const ONLY_RECOVERS: i32 = 12;
/// The credit that an edit is given before it has been run.
const UNSCREENED_CREDIT: i32 = 4;
/// The extra doubt of a candidate whose edits have turned some of the learner's code off.
const BYPASS: i32 = 35;
/// The extra doubt of a candidate that makes exactly the same progress as one of its siblings.
const REPEAT: i32 = 15;
/// If the best first edit stays the best for this much work, it is shown without waiting for the search to end.
const WORK_TO_SETTLE: f64 = 3_000.0;
/// If no edit has helped after this much work, apart from one build, a finding from a trace may be shown first.
const WORK_TO_START: f64 = 2_000.0;
/// If none has helped after this much, one seldom will, so any finding with exact lines may be shown first.
const WORK_TO_WAIT: f64 = WORK / 4.0;

pub(super) struct Search<'s, 'l, 'p> {
    pub lab: &'s mut Lab<'l, 'p>,
    pub probes: Probes,
    pub candidates: Vec<Candidate>,
    /// The position of each candidate, by its text.
    texts: HashMap<String, usize>,
    pub experience: Experience,
    /// The phrases of the problem's own solutions.
    pub familiar: Phrases,
    /// The candidate whose one edit is the first finding, once that is beyond doubt.
    pub sure_start: Option<usize>,
    /// The best first step so far, and the work that had been done when it became the best.
    leader: Option<(usize, f64)>,
    tried: usize,
    /// The work after which the surest candidate gets its next turn.
    pub next_turn: f64,
    /// The work that had been done when the candidate with the best answers last got a turn.
    pub last_climb: f64,
}

pub(super) fn run(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    failure: &Receiver<FailedRun>,
    repair: &mut Repair,
    on_round: &mut dyn FnMut(&Repair),
) -> Result<()> {
    let patch = Patch::empty(&subject.source.text);
    let mut search = Search {
        familiar: familiar_phrases(code)?,
        probes: Probes::new(code)?,
        lab: &mut Lab::new(code, subject)?,
        candidates: vec![Candidate { patch, ..Candidate::default() }],
        texts: HashMap::from([(subject.source.text.clone(), ROOT)]),
        experience: Experience::new(),
        sure_start: None,
        leader: None,
        tried: 0,
        next_turn: 0.0,
        last_climb: 0.0,
    };
    let mut fix = None;
    while fix.is_none() {
        let awaiting =
            search.best_first(|candidate| candidate.awaits_check().then_some(candidate.doubt));
        let has_work_left = search.lab.work < WORK;
        match awaiting.first() {
            Some(&ROOT) => {
                // The learner's own file is being checked on the other thread.
                let run = failure.recv().map_err(|_| Cancelled)?;
                fix = search.after_failed_check(ROOT, run)?.map(|fix| (fix, Vec::new()));
            }
            Some(&candidate) if search.lab.work < 1.2 * WORK => fix = search.check(candidate)?,
            _ if has_work_left && search.round()? => {}
            _ => break,
        }
        search.settle();
        search.steps().report(repair);
        repair.tried = search.tried;
        let has_nothing = fix.is_none() && repair.steps.is_empty();
        repair.is_slow_to_start |= has_nothing && search.is_stuck(WORK_TO_START);
        repair.is_overdue |= has_nothing && search.is_stuck(WORK_TO_WAIT);
        if fix.is_none() {
            on_round(repair);
        }
    }
    repair.stopped = if fix.is_some() { Stopped::Fixed } else { Stopped::Exhausted };
    if let Some((fix, symptoms)) = fix {
        report_fix(repair, fix, symptoms);
        improve_evidence(search.lab, repair, search.probes.smallest_size())?;
    }
    on_round(repair);
    Ok(())
}

/// The phrases of the problem's reference, in every language that it has. They are cached, since loading the parsers
/// takes longer than trying a batch of edits.
fn familiar_phrases(code: &ProblemCode<'_>) -> Result<Phrases> {
    let version = |language: &&Language| code.problem.solver_in(Role::Reference, language.grammar);
    let solutions: Vec<Source> = LANGUAGES.iter().filter_map(version).collect();
    let key = solutions.iter().fold(Key::of_this_build("phrases"), |key, it| key.with(&it.text));
    remember(&code.builder.cache, &key, || {
        let mut phrases = Phrases::default();
        for solution in &solutions {
            phrases.learn(&Language::of(solution)?.parse(solution));
        }
        Ok(phrases)
    })
}

impl Search<'_, '_, '_> {
    pub fn steps(&self) -> Chain<'_> {
        Chain { candidates: &self.candidates, sure_start: self.sure_start }
    }

    /// Whether this much work has been done, apart from one build, and no edit looks like a fix.
    fn is_stuck(&self, work: f64) -> bool {
        let may_be_fix =
            |it: &Candidate| it.awaits_check() || it.is_promising && it.profile.is_none();
        self.lab.work >= work + self.lab.prices.build && !self.candidates.iter().any(may_be_fix)
    }

    /// Makes the best first edit the sure start, once it has stayed the best for [`WORK_TO_SETTLE`].
    fn settle(&mut self) {
        let (start, work) = (self.steps().start(), self.lab.work);
        match self.leader.filter(|(leader, _)| Some(*leader) == start) {
            Some((leader, since)) if work - since >= WORK_TO_SETTLE => {
                self.sure_start.get_or_insert(leader);
            }
            Some(_) => {}
            None => self.leader = start.map(|start| (start, work)),
        }
    }

    /// The positions of the candidates that have a `key`, lowest first.
    pub fn best_first<K: Ord>(&self, key: impl Fn(&Candidate) -> Option<K>) -> Vec<usize> {
        let mut keyed: Vec<(K, usize)> =
            self.candidates.iter().zip(0..).filter_map(|(it, at)| Some((key(it)?, at))).collect();
        keyed.sort();
        keyed.into_iter().map(|(_, at)| at).collect()
    }

    /// Whether the candidate's one edit makes a search stop at its first solution, in a problem that wants only one.
    /// That edit needs a build of its own. Until it has been tried, an edit that merely skips the undo could seem to be
    /// the fix.
    fn adds_early_stop(&self, candidate: &Candidate) -> bool {
        let problem = self.lab.code.problem;
        let wants_one =
            problem.many_answers || matches!(problem.signature.output, Output::InPlace(_));
        wants_one
            && matches!(&candidate.origin, Some((ROOT, edit)) if edit.slip == Slip::NeverStops)
    }

    /// Merges the result of visiting the candidate `at`: its new state, what its edits did, and its children.
    pub fn take_in(
        &mut self,
        at: usize,
        Visit { candidate, children, precedents, tried }: Visit,
    ) -> Result<()> {
        let is_new = self.candidates[at].profile.is_none();
        self.candidates[at] = candidate;
        self.tried += tried;
        if is_new {
            self.assess(at)?;
        }
        let Some(profile) = self.candidates[at].profile.clone() else { return Ok(()) };
        let earlier = self.steps().line_to(at).into_iter().chain([ROOT]).filter(|it| *it != at);
        let earlier = earlier.filter_map(|it| self.candidates[it].profile.as_ref());
        let best_before = earlier.map(|it| it.survey.nearness()).fold(0.0, f32::max);
        let doubt_of = |child: &Child| {
            let credit = child.credit.unwrap_or(UNSCREENED_CREDIT);
            let earlier =
                self.experience.get(&identity(&self.candidates[at].patch, &child.edit.splices));
            // An edit that helps only after the candidate's edits suggests that those are right too.
            let is_uncovered =
                credit > LITTLE_CREDIT && earlier.is_some_and(|it| *it != Precedent::Helped);
            let doubt = doubt::of_edit(&child.edit, child.cost, credit, &profile.survey);
            if credit > LITTLE_CREDIT && profile.survey.nearness_after(credit) < best_before {
                return doubt.max(0) + ONLY_RECOVERS;
            }
            if is_uncovered { doubt - UNCOVERED } else { doubt.max(2) }
        };
        let added: Vec<i32> = children.iter().map(doubt_of).collect();
        for (identity, precedent) in precedents {
            // That an edit has once helped is not forgotten, since another bug may hide it in this candidate.
            let earlier = self.experience.entry(identity).or_insert(precedent);
            *earlier = if *earlier == Precedent::Helped { *earlier } else { precedent };
        }
        let doubt = self.candidates[at].doubt + self.candidates[at].batch_doubt / 4;
        if tried > 0 {
            let none_is_real = doubt::of_none(added.iter().copied()).min(AFTER_GOOD_BATCH);
            let Candidate { untried, made_up_to, batch_doubt, .. } = &mut self.candidates[at];
            *batch_doubt += AFTER_BATCH + (tried / EDITS_PER_DOUBT) as i32 + none_is_real;
            // Where only very unusual edits are left, another batch is worth little.
            let cheapest =
                untried.iter().map(|edit| edit.cost).min().unwrap_or(u32::MAX).min(*made_up_to);
            *batch_doubt = (cheapest.min(100) as i32 - USUAL_COST).max(*batch_doubt);
        }
        for (child, added) in children.into_iter().zip(added) {
            self.add(at, child, (doubt + added).max(0));
        }
        Ok(())
    }

    fn add(&mut self, at: usize, child: Child, doubt: i32) {
        let (Child { edit, credit, is_promising, shared, .. }, parent) =
            (child, &self.candidates[at]);
        let patch = parent.patch.then(self.lab.original(), &edit);
        let is_new = |it: &&Edit| parent.patch.edits.iter().all(|old| old.splices != it.splices);
        let (Some(own), depth) = (patch.edits.iter().find(is_new).cloned(), parent.depth + 1)
        else {
            return;
        };
        match self.texts.get(&patch.text) {
            // The same edits, made in another order.
            Some(&same) => self.candidates[same].doubt = self.candidates[same].doubt.min(doubt),
            None => {
                self.texts.insert(patch.text.clone(), self.candidates.len());
                let mut candidate = Candidate {
                    patch,
                    origin: Some((at, own)),
                    depth,
                    doubt,
                    credit: credit.unwrap_or(UNSCREENED_CREDIT),
                    is_promising,
                    is_unscreened: credit.is_none(),
                    shared,
                    ..Candidate::default()
                };
                candidate.is_promising |= self.adds_early_stop(&candidate);
                self.candidates.push(candidate);
            }
        }
    }

    /// Compares a candidate that has just been run on the probes with its parent, and updates its doubt.
    fn assess(&mut self, at: usize) -> Result<()> {
        let Candidate { origin: Some((parent, edit)), profile: Some(profile), .. } =
            self.candidates[at].clone()
        else {
            return Ok(());
        };
        let Some(before) = &self.candidates[parent].profile.clone() else { return Ok(()) };
        let progress = before.survey.progress_to(&profile.survey);
        let fair = before.survey.fair_progress_to(&profile.survey);
        // Where most answers are 0 or "no", an edit that makes the search find nothing seems to help greatly.
        let gives_up = profile.survey.is_constant()
            && !before.survey.is_constant()
            && !before.survey.often_gives_no_answer();
        let credit = if gives_up { fair.credit().min(0) } else { fair.credit() };
        let (problem, source) = (self.lab.code.problem, self.lab.subject.source);
        let mut effect = self.steps().effect(problem, source, at, [&progress, &fair]);
        if effect.is_some() && self.breaks_unanswered(parent, &edit, &profile.survey)? {
            effect = None;
        }
        // Several edits often do the same good, and one of them is enough to follow.
        let is_alike = |other: &Candidate| {
            other.origin.as_ref().is_some_and(|(own, _)| *own == parent)
                && other.shown.is_some_and(|(_, theirs)| theirs.gain == progress.gain)
        };
        let is_repeat = self.candidates.iter().any(is_alike);
        let (has_opened, least_doubt) =
            (profile.gets_further_than(before), self.candidates[parent].doubt);
        let is_first_bypass = profile.is_bypass && !before.is_bypass;
        let candidate = &mut self.candidates[at];
        self.tried += usize::from(std::mem::take(&mut candidate.is_unscreened));
        // The edit's credit was estimated from a few inputs, so it is corrected here. An edit that lets the run reach
        // new lines may not improve any answer yet, so it keeps most of its credit.
        let surprise = doubt::relief(candidate.credit) - doubt::relief(credit);
        let is_beyond_question = has_opened || edit.is_plainly_due();
        let corrected =
            candidate.doubt + if is_beyond_question { surprise.min(5) } else { surprise };
        candidate.doubt = corrected.max(least_doubt.min(candidate.doubt));
        if is_repeat && !profile.survey.may_pass() {
            candidate.doubt += REPEAT;
        } else if effect.is_some() {
            candidate.doubt = candidate.doubt.min(least_doubt + CLEAR);
        }
        candidate.credit = credit;
        candidate.doubt += if is_first_bypass { BYPASS } else { 0 };
        candidate.shown = effect.map(|effect| (effect, progress));
        if parent == ROOT
            && effect.is_some()
            && progress.may_be_shown_early(&edit)
            && !self.steps().only_speeds_up(at)
            && !self.candidates.iter().any(|it| it.is_unscreened && self.adds_early_stop(it))
        {
            self.sure_start.get_or_insert(at);
        }
        Ok(())
    }
}
