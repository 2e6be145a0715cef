//! A best-first search over candidates, which are edited copies of the learner's file. The candidate with the least
//! [`doubt`] is visited next: it is run, and a batch of further edits is tried on it. Each round makes visits on two
//! threads and merges their results in a fixed order, so the outcome does not depend on which thread is quicker.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use anyhow::Result;

use super::candidate::{Candidate, Checked, ROOT};
use super::doubt::{self, LITTLE_CREDIT};
use super::fix::{needs, shrink_evidence, verified, with_resets};
use super::lab::Lab;
use super::order::{Experience, Precedent, identity};
use super::patch::Patch;
use super::steps::{Chain, report_fix};
use super::survey::Probes;
use super::visit::{Child, Context, MOST_EDITS, Visit, visit};
use super::{Fix, Repair, Stopped};
use crate::diagnosis::probes::AMPLE_STEPS;
use crate::diagnosis::{Behaviour, Probe, Symptom};
use crate::judge::{FailedRun, ProblemCode, Subject};
use crate::problem::{Problem, Role, Verdict};
use crate::process::{Cancelled, alongside};
use crate::program::Language;
use crate::syntax::{Edit, Phrases};

/// All the work that a search may do, in the units of [`Lab`].
const WORK: f64 = 36_000.0;
/// Each batch of edits makes the same candidate's next batch less urgent. It adds 8 to its doubt, 1 more for every 24
/// edits tried, and up to 16 more if some of those edits look like real fixes, which should be followed first.
const AFTER_BATCH: i32 = 8;
const EDITS_PER_DOUBT: usize = 24;
const AFTER_GOOD_BATCH: i32 = 16;
/// A batch whose cheapest edit costs more than this has at least the difference as its doubt.
const USUAL_COST: i32 = 25;
/// Taken off the doubt of an edit that did not help at first, but does once another edit has been made.
const UNCOVERED: i32 = 12;
/// The credit that an edit is given before it has been run.
const UNSCREENED_CREDIT: i32 = 4;
/// A candidate that needs no new build takes about a sixth of the work, so it may be that much less likely.
const NO_BUILD: i32 = 26;
const VISITS_PER_BUILD: usize = 5;
/// In one round, a thread starts no further visit once it has done this much work.
const LANE_WORK: f64 = 1_600.0;
const WORK_BETWEEN_TURNS: f64 = 5_000.0;
/// The extra doubt of a candidate whose edits have turned some of the learner's code off.
const BYPASS: i32 = 35;
/// The extra doubt of a candidate that makes exactly the same progress as one of its siblings.
const REPEAT: i32 = 15;
/// If the best first edit stays the best for this much work, it is shown without waiting for the search to end.
const WORK_TO_SETTLE: f64 = 5_000.0;
/// A candidate with less doubt than this is probably on the way to a fix.
const CLEAR: i32 = 12;

struct Search<'s, 'l, 'p> {
    lab: &'s mut Lab<'l, 'p>,
    probes: Probes,
    candidates: Vec<Candidate>,
    /// The position of each candidate, by its text.
    texts: HashMap<String, usize>,
    experience: Experience,
    /// The phrases of the problem's own solutions.
    familiar: Phrases,
    /// The candidate whose one edit is the first finding, once that is beyond doubt.
    sure_start: Option<usize>,
    /// The best first step so far, and the work that had been done when it became the best.
    leader: Option<(usize, f64)>,
    tried: usize,
    /// The work after which the surest candidate gets its next turn.
    next_turn: f64,
}

pub(super) fn run(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    failure: &Receiver<FailedRun>,
    repair: &mut Repair,
    on_round: &mut dyn FnMut(&Repair),
) -> Result<()> {
    let mut search = Search {
        familiar: familiar_phrases(code.problem, Language::of(subject.source)?)?,
        probes: Probes::new(code)?,
        lab: &mut Lab::new(code, subject)?,
        candidates: vec![Candidate::new(Patch::empty(&subject.source.text))],
        texts: HashMap::from([(subject.source.text.clone(), ROOT)]),
        experience: Experience::new(),
        sure_start: None,
        leader: None,
        tried: 0,
        next_turn: 0.0,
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
        if fix.is_none() {
            on_round(repair);
        }
    }
    repair.stopped = if fix.is_some() { Stopped::Fixed } else { Stopped::Exhausted };
    if let Some((fix, symptoms)) = fix {
        report_fix(repair, fix, symptoms);
        shrink_evidence(search.lab, repair, search.probes.smallest_size())?;
    }
    on_round(repair);
    Ok(())
}

/// The phrases of the reference in the learner's language and in the most readable one. Loading the other languages'
/// parsers would take longer than their phrases save.
fn familiar_phrases(problem: &Problem, language: &Language) -> Result<Phrases> {
    let version = |language: &Language| problem.solver_in(Role::Reference, language.grammar);
    let in_use = || problem.code(Role::Reference).cloned();
    let mut phrases = Phrases::default();
    for solution in
        version(language).into_iter().chain(version(Language::most_readable()).or_else(in_use))
    {
        phrases.learn(&Language::of(&solution)?.parse(&solution));
    }
    Ok(phrases)
}

impl Search<'_, '_, '_> {
    fn steps(&self) -> Chain<'_> {
        Chain { candidates: &self.candidates, sure_start: self.sure_start }
    }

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
    fn best_first<K: Ord>(&self, key: impl Fn(&Candidate) -> Option<K>) -> Vec<usize> {
        let mut keyed: Vec<(K, usize)> =
            self.candidates.iter().zip(0..).filter_map(|(it, at)| Some((key(it)?, at))).collect();
        keyed.sort();
        keyed.into_iter().map(|(_, at)| at).collect()
    }

    /// The candidate with the lowest number is visited first. `None` if there is no more to do for it.
    fn urgency(candidate: &Candidate) -> Option<i32> {
        let doubt = candidate.doubt - if candidate.shared.is_some() { NO_BUILD } else { 0 };
        let Some(profile) = &candidate.profile else {
            let is_useful =
                candidate.is_promising || candidate.is_unscreened || candidate.depth < MOST_EDITS;
            return is_useful.then_some(doubt - if candidate.is_promising { 1_000 } else { 0 });
        };
        let has_edits = candidate.depth < MOST_EDITS && candidate.has_edits_left();
        (has_edits && !profile.survey.failing.is_empty() && !candidate.awaits_check())
            .then_some(doubt + candidate.batch_doubt)
    }

    /// The candidates to visit in this round, on each of the two threads.
    fn plan(&mut self) -> [Vec<usize>; 2] {
        let mut queue = self.best_first(Self::urgency);
        let Some(first) = queue.first().map(|at| &self.candidates[*at]) else {
            return Default::default();
        };
        if first.is_promising && first.profile.is_none() {
            return [vec![queue[0]], Vec::new()];
        }
        // One unusual edit is likelier than several usual ones, so the surest candidate keeps getting turns until
        // all its edits have been tried.
        let surest = Chain { sure_start: None, ..self.steps() }.furthest_shown();
        let is_clear = |at: &usize| Self::urgency(&self.candidates[*at]) < Some(CLEAR);
        let has_turn = self.lab.work >= self.next_turn || self.candidates[surest].batches < 2;
        if let Some(position) = queue.iter().position(|at| *at == surest)
            && has_turn
            && position > 1
            && !is_clear(&queue[1])
        {
            queue[1..=position].rotate_right(1);
            self.next_turn = self.lab.work + WORK_BETWEEN_TURNS;
        }
        // While one thread waits for a build, the other has time for several visits that need none.
        let is_quick = |at: &usize| self.candidates[*at].shared.is_some();
        let (heads, rest) = queue.split_at(queue.len().min(2));
        let mut lanes = [0, 1].map(|lane| Vec::from_iter(heads.get(lane).copied()));
        if let &[one, other] = heads
            && is_quick(&one) != is_quick(&other)
        {
            let more = rest.iter().copied().filter(is_quick).take(VISITS_PER_BUILD - 1);
            lanes[usize::from(is_quick(&other))].extend(more);
        }
        lanes
    }

    /// False if there was nothing left to do.
    fn round(&mut self) -> Result<bool> {
        let [first, second] = self.plan();
        let (problem, builder, subject) =
            (self.lab.code.problem, self.lab.code.builder, self.lab.subject);
        let (candidates, probes) = (&self.candidates, &self.probes);
        let (experience, familiar) = (&self.experience, &self.familiar);
        let work_on = |lab: &mut Lab<'_, '_>, at: &usize| {
            let profile = |at: usize| candidates[at].profile.as_deref();
            let parent = (candidates[*at].origin.as_ref()).and_then(|(parent, _)| {
                Some((&*candidates[*parent].patch.text, profile(*parent)?))
            });
            let root = profile(ROOT).filter(|_| *at != ROOT);
            let context = Context { probes, experience, familiar, root, parent };
            anyhow::Ok((*at, visit(lab, candidates[*at].clone(), context)?))
        };
        // A visit that was expected to need no build may need one after all. Then the lane's other visits wait.
        let follow = |lab: &mut Lab<'_, '_>, lane: &[usize]| {
            let most_work = lab.work + LANE_WORK;
            let visits =
                lane.iter().map_while(|at| (lab.work < most_work).then(|| work_on(lab, at)));
            visits.collect::<Result<Vec<_>>>()
        };
        let there = || {
            let code = &mut ProblemCode::new(problem, builder);
            let lab = &mut Lab::new(code, subject)?;
            anyhow::Ok((follow(lab, &second)?, lab.work))
        };
        let here = || follow(self.lab, &first);
        let (there, here) = alongside(there, here);
        let (there, work) = there?;
        self.lab.work += work;
        for (at, visit) in here?.into_iter().chain(there) {
            self.take_in(at, visit);
        }
        Ok(!first.is_empty())
    }

    fn take_in(&mut self, at: usize, Visit { candidate, children, precedents, tried }: Visit) {
        let is_new = self.candidates[at].profile.is_none();
        self.candidates[at] = candidate;
        self.tried += tried;
        if is_new {
            self.assess(at);
        }
        let doubt_of = |child: &Child| {
            let credit = child.credit.unwrap_or(UNSCREENED_CREDIT);
            let earlier =
                self.experience.get(&identity(&self.candidates[at].patch, &child.edit.splices));
            // An edit that helps only after the candidate's edits suggests that those are right too.
            let is_uncovered =
                credit > LITTLE_CREDIT && earlier.is_some_and(|it| *it != Precedent::Helped);
            let doubt = doubt::of_edit(&child.edit, child.cost, credit);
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
                self.candidates.push(Candidate {
                    origin: Some((at, own)),
                    depth,
                    doubt,
                    credit: credit.unwrap_or(UNSCREENED_CREDIT),
                    is_promising,
                    is_unscreened: credit.is_none(),
                    shared,
                    ..Candidate::new(patch)
                });
            }
        }
    }

    /// Compares a candidate that has just been run on the probes with its parent, and updates its doubt.
    fn assess(&mut self, at: usize) {
        let Candidate { origin: Some((parent, edit)), profile: Some(profile), .. } =
            self.candidates[at].clone()
        else {
            return;
        };
        let Some(before) = self.candidates[parent].profile.as_deref() else { return };
        let progress = before.survey.progress_to(&profile.survey);
        let credit = before.survey.credit_to(&profile.survey);
        let effect =
            self.steps().effect(self.lab.code.problem, self.lab.subject.source, at, &progress);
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
            && progress.is_sure(&edit)
            && !self.steps().only_speeds_up(at)
        {
            self.sure_start.get_or_insert(at);
        }
    }

    /// Runs the whole check on a candidate that is right on every probe. If it passes, returns the fix and, for each
    /// edit, an input that fails without that edit.
    fn check(&mut self, at: usize) -> Result<Option<(Fix, Vec<Option<Symptom>>)>> {
        let Candidate { patch, profile: Some(profile), .. } = self.candidates[at].clone() else {
            return Ok(None);
        };
        if profile.survey.probes < self.probes.len() {
            // The inputs that other candidates failed their checks on are far cheaper to try.
            (self.candidates[at].profile, self.candidates[at].is_promising) = (None, true);
            return Ok(None);
        }
        // Where the learner's file is only slow, most candidates are too, and need not be waited for.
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
                let fix = self.after_failed_check(at, found.original)?;
                // The resets come before the other edits.
                Ok(fix.map(|fix| {
                    let resets = vec![None; fix.edits.len() - symptoms.len()];
                    (fix, [resets, symptoms].concat())
                }))
            }
        }
    }

    /// Gives a fix if the candidate only keeps state between calls. Otherwise the failing input becomes a probe.
    fn after_failed_check(&mut self, at: usize, run: FailedRun) -> Result<Option<Fix>> {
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
