//! A survey runs a candidate on the probes. It also picks the panel: the few probes that the candidate's edits are
//! screened on.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::lab::Lab;
use super::progress::{Improvement, nearness};
use crate::diagnosis::probes::{probes, spread};
use crate::diagnosis::{Behaviour, Probe, Screen, Symptom};
use crate::judge::ProblemCode;
use crate::value::{Value, size};

/// Every candidate is run on the easy probes. They are the first `FIRST_EASY` probes at most, and about `MORE_EASY`
/// later ones whose step limit is at most `EASY_STEPS`.
const FIRST_EASY: usize = 24;
/// At least this many probes are run, however hard they are.
const FEWEST_OF_ANY: usize = 6;
const MORE_EASY: usize = 80;
const EASY_STEPS: u32 = 48_000;
/// The other probes, up to this step limit, are run only until three answers are wrong.
const HARD_STEPS: u32 = 200_000;
/// A survey ends after this many calls run out of steps. Such calls are the slowest, and prove the least.
const ENOUGH_STALLS: usize = 6;
/// The first such call is retried with 25 times its limit, to tell a slow search from an infinite loop.
const RETRY: u32 = 25;
const MOST_STEPS: u32 = 3_000_000;
/// If a solution needs far more steps than the reference, all its step limits are multiplied by this.
pub(super) const PATIENCE: u32 = 10;
/// A panel has about this many failing inputs, and about as many passing ones.
const PANEL: usize = 10;
const PANEL_STEPS: u32 = 12_000;

pub(super) struct Probes {
    /// The easy ones come first.
    all: Vec<Probe>,
    easy: usize,
    /// The index of the first probe that was added after failing a full check.
    added: usize,
}

impl Probes {
    pub fn new(code: &mut ProblemCode<'_>) -> Result<Probes> {
        let mut all = probes(code)?;
        let affordable = all.partition_point(|probe| probe.steps <= HARD_STEPS);
        let rest = all.split_off(affordable.clamp(FEWEST_OF_ANY, FIRST_EASY).min(all.len()));
        let cheap = rest.partition_point(|probe| probe.steps <= EASY_STEPS);
        let mut chosen = spread(Vec::from_iter(0..cheap), MORE_EASY);
        // A search often takes far longer to say no than yes. If all easy probes have one answer, add some that differ.
        let first = all.first().map(|probe| probe.example.expected.clone());
        let differs = |probe: &Probe| Some(&probe.example.expected) != first.as_ref();
        if !all.iter().chain(&rest[..cheap]).any(differs) {
            chosen.extend((cheap..rest.len()).filter(|at| differs(&rest[*at])).take(3));
        }
        all.extend(chosen.iter().map(|at| rest[*at].clone()));
        let easy = all.len();
        let others = rest
            .into_iter()
            .enumerate()
            .filter(|(at, it)| !chosen.contains(at) && it.steps <= HARD_STEPS);
        all.extend(others.map(|(_, probe)| probe));
        Ok(Probes { added: all.len(), all, easy })
    }

    /// Adds a probe. Returns false if a probe with this input was added before.
    pub fn add(&mut self, probe: Probe) -> bool {
        let is_new =
            self.all[self.added..].iter().all(|known| known.example.input != probe.example.input);
        self.all.extend(is_new.then_some(probe));
        is_new
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// How many numbers and characters the smallest input has.
    pub fn smallest_size(&self) -> usize {
        self.all.iter().map(|probe| size(&probe.example.input)).min().unwrap_or(0)
    }

    /// The probe at this index, with its step limit multiplied by `patience`.
    fn get(&self, position: usize, patience: u32) -> Probe {
        with_more_steps(&self.all[position], patience)
    }

    /// The indices of all probes in the order to run them: easy, then added, then hard.
    pub fn order(&self) -> Vec<usize> {
        (0..self.easy).chain(self.added..self.all.len()).chain(self.easy..self.added).collect()
    }
}

/// The same input with its step limit multiplied by `factor`.
pub(super) fn with_more_steps(probe: &Probe, factor: u32) -> Probe {
    Probe { steps: probe.steps.saturating_mul(factor).min(MOST_STEPS), ..probe.clone() }
}

#[derive(Clone)]
pub(super) struct ProbeRun {
    pub probe: Probe,
    pub behaviour: Behaviour,
    pub nearness: f32,
}

impl ProbeRun {
    pub fn symptom(&self) -> Symptom {
        Symptom {
            example: self.probe.example.clone(),
            behaviour: self.behaviour.clone(),
            error: None,
        }
    }
}

pub(super) struct Survey {
    /// The runs, keyed by the probe's index.
    seen: BTreeMap<usize, ProbeRun>,
    /// The factor by which its step limits were multiplied: 1 or [`PATIENCE`].
    pub patience: u32,
    /// It runs out of steps on some probes, but gives a right answer if it has more.
    pub is_slow: bool,
    /// How many probes existed when the survey was made. More may be added later.
    pub probes: usize,
    /// The panel, which its edits are screened on. The smallest failing input comes first.
    pub failing: Vec<ProbeRun>,
    pub passing: Vec<ProbeRun>,
}

impl Survey {
    /// Surveys one variant of the screen.
    pub fn of(
        lab: &mut Lab<'_, '_>,
        screen: &mut Screen,
        variant: usize,
        probes: &Probes,
        patience: u32,
    ) -> Result<Survey> {
        let (order, mut seen) = (probes.order(), BTreeMap::new());
        let count = |seen: &BTreeMap<usize, ProbeRun>, is: fn(&Behaviour) -> bool| {
            seen.values().filter(|it| is(&it.behaviour)).count()
        };
        let is_stall = Behaviour::is_out_of_steps;
        while seen.len() < order.len()
            && count(&seen, is_stall) < ENOUGH_STALLS
            && (seen.len() < probes.easy || count(&seen, Behaviour::is_wrong) < 3)
        {
            let size = if count(&seen, is_stall) > 0 { 3 } else { seen.len().clamp(6, 48) };
            let next = &order[seen.len()..order.len().min(seen.len() + size)];
            let chosen: Vec<Probe> = next.iter().map(|at| probes.get(*at, patience)).collect();
            let behaviours = lab.run(screen, &[variant], &chosen)?.remove(0);
            for ((at, probe), behaviour) in next.iter().zip(chosen).zip(behaviours) {
                let nearness = nearness(lab.code.problem, &probe.example.expected, &behaviour);
                seen.insert(*at, ProbeRun { probe, behaviour, nearness });
            }
        }
        let mut is_slow = false;
        let stalled = seen.iter().find(|(_, it)| is_stall(&it.behaviour)).map(|(at, _)| *at);
        let wrong = count(&seen, Behaviour::is_wrong);
        if let Some(stalled) = stalled.filter(|_| wrong < 3 || wrong < count(&seen, is_stall)) {
            let retried =
                lab.run_on(screen, &[variant], probes.get(stalled, patience * RETRY))?.remove(0);
            let needs_more_steps =
                retried.is_wrong() || retried.is_right() && count(&seen, Behaviour::is_right) < 6;
            if needs_more_steps && patience == 1 {
                return Survey::of(lab, screen, variant, probes, PATIENCE);
            }
            // A probe that was added after a time-out may be too hard even for the retry, so it shows slowness too.
            let is_only_added = stalled >= probes.added && wrong == 0;
            is_slow = retried.is_right() || is_only_added && !retried.is_wrong();
        }
        let with = |is: fn(&Behaviour) -> bool| -> Vec<ProbeRun> {
            seen.values().filter(|it| is(&it.behaviour)).cloned().collect()
        };
        let (mut failing, mut stalls) = (with(Behaviour::is_wrong), with(is_stall));
        // If no answer is wrong, or hangs outnumber wrong answers, the hangs are the bug to fix.
        if failing.is_empty() || !is_slow && stalls.len() > failing.len() {
            stalls.truncate(4);
            failing.splice(..0, stalls);
        }
        // Each edit is run on the panel, so a few costly inputs would take most of the work.
        let affordable = |mut all: Vec<ProbeRun>| {
            let third = all.get(2).map_or(u32::MAX, |it| it.probe.steps);
            all.retain(|it| it.probe.steps <= third.max(PANEL_STEPS * patience));
            all
        };
        let (failing, mut passing) = (affordable(failing), with(Behaviour::is_right));
        let most_steps =
            failing.iter().map(|it| it.probe.steps).max().unwrap_or(0).min(EASY_STEPS * patience);
        let fourth = passing.get(3).map_or(u32::MAX, |it| it.probe.steps);
        passing.retain(|it| it.probe.steps <= fourth.max(most_steps).max(PANEL_STEPS * patience));
        if is_right_by_luck(&seen) {
            passing.clear();
        }
        Ok(Survey {
            failing: sample(failing),
            passing: varied(passing),
            seen,
            patience,
            is_slow,
            probes: probes.len(),
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &ProbeRun> {
        self.seen.values()
    }

    pub fn passed_probes(&self) -> Vec<Probe> {
        self.all().filter(|it| it.behaviour.is_right()).map(|it| it.probe.clone()).collect()
    }

    /// Whether it gave no wrong answer and never hung, so that only a full check can tell more.
    pub fn may_pass(&self) -> bool {
        self.all().all(|it| it.behaviour.is_right() || self.is_slow && !it.behaviour.is_wrong())
    }

    pub fn panel(&self) -> impl Iterator<Item = &ProbeRun> {
        self.failing.iter().chain(&self.passing)
    }

    /// Pairs this survey's run with `later`'s, for each probe that both were run on.
    pub fn beside<'s>(
        &'s self,
        later: &'s Survey,
    ) -> impl Iterator<Item = (&'s ProbeRun, &'s ProbeRun)> {
        let pairs = self.seen.iter().filter_map(|(at, before)| Some((before, later.seen.get(at)?)));
        // For a slow file, running out of steps counts as failing only if slowness is all that is left to fix.
        let counts_stalls = !later.is_slow && !self.is_slow || self.may_pass();
        pairs.filter(move |(before, after)| {
            counts_stalls || [before, after].iter().all(|it| !it.behaviour.is_out_of_steps())
        })
    }

    pub fn progress_to(&self, later: &Survey) -> Improvement {
        let pairs = self.beside(later).map(|(before, after)| (before.nearness, after.nearness));
        // The survey of a file that hangs stops early. Assume that it would hang on the remaining probes too.
        let is_unseen = |at: &usize| self.never_ends() && !self.seen.contains_key(at);
        let unseen = later.seen.iter().filter(|(at, _)| is_unseen(at));
        Improvement::of(
            pairs.chain(unseen.map(|(_, after)| (self.failing[0].nearness, after.nearness))),
        )
    }

    /// Like [`Survey::progress_to`], but an answer that was right by luck does not count as broken.
    pub fn fair_progress_to(&self, later: &Survey) -> Improvement {
        if !is_right_by_luck(&self.seen) {
            return self.progress_to(later);
        }
        let failed = self.beside(later).filter(|(before, _)| !before.behaviour.is_right());
        Improvement::of(failed.map(|(before, after)| (before.nearness, after.nearness)))
    }

    /// The mean nearness of its answers, from 0 to 1.
    pub fn nearness(&self) -> f32 {
        self.all().map(|it| it.nearness).sum::<f32>() / self.seen.len().max(1) as f32
    }

    /// Roughly its nearness after an edit that has earned this credit.
    pub fn nearness_after(&self, credit: i32) -> f32 {
        let now = self.nearness();
        now + (1.0 - now) * Improvement::gain_of(credit)
    }

    /// Whether at least a third of the panel's failing runs crash or hang.
    pub fn often_gives_no_answer(&self) -> bool {
        let crashes = self.failing.iter().filter(|it| it.behaviour.wrong_answer().is_none());
        3 * crashes.count() >= self.failing.len()
    }

    /// Whether it gives the same answer to every input, although the right answers differ.
    pub fn is_constant(&self) -> bool {
        constant_answer(&self.seen).is_some()
    }

    /// The probes that `later` gets wrong, and that this survey was too slow to get an answer for.
    pub fn unanswered<'s>(&'s self, later: &'s Survey) -> impl Iterator<Item = &'s Probe> {
        let stalls = self.all().filter(|it| it.behaviour.is_out_of_steps()).count();
        let was_cut_short = stalls >= ENOUGH_STALLS && !self.never_ends();
        let wrong = later.seen.iter().filter(move |(at, after)| {
            let has_no_answer = self.seen.get(at).is_none_or(|it| it.behaviour.is_out_of_steps());
            was_cut_short && after.behaviour.is_wrong() && has_no_answer
        });
        wrong.map(|(_, after)| &after.probe)
    }

    fn never_ends(&self) -> bool {
        !self.is_slow && self.failing.first().is_some_and(|it| it.behaviour.is_out_of_steps())
    }

    /// How many different answers it gets right.
    pub fn right_answers(&self) -> usize {
        let answers =
            self.all().filter(|it| it.behaviour.is_right()).map(|it| &it.probe.example.expected);
        answers.collect::<BTreeSet<_>>().len()
    }

    /// More probes for an edit that has passed the panel: this candidate's failures, the added probes, and easy ones.
    pub fn further(&self, probes: &Probes) -> Vec<Probe> {
        let is_slow = |at: &usize| {
            self.is_slow && self.seen.get(at).is_some_and(|it| it.behaviour.is_out_of_steps())
        };
        let failed = self.seen.iter().filter(|(_, it)| it.behaviour.is_wrong()).map(|(at, _)| *at);
        let easy = (0..probes.easy).filter(|at| self.never_ends() || self.seen.contains_key(at));
        let mut positions = spread(failed.collect(), 16);
        positions.extend(probes.added..probes.len());
        positions.extend(spread(easy.collect(), 40));
        positions.retain(|at| !is_slow(at));
        positions.into_iter().map(|at| probes.get(at, self.patience)).collect()
    }
}

/// The one answer that the file gives to every input, such as 0 or `[]`, if that is wrong for some of them.
fn constant_answer(seen: &BTreeMap<usize, ProbeRun>) -> Option<&Value> {
    let answers = seen.values().map(|it| match &it.behaviour {
        Behaviour::Right => Some(&it.probe.example.expected),
        Behaviour::Wrong(wrong) => Some(&wrong.0),
        Behaviour::OutOfSteps | Behaviour::Failed => None,
    });
    let [only] = Vec::from_iter(answers.collect::<BTreeSet<_>>())[..] else { return None };
    only.filter(|_| seen.values().any(|it| it.behaviour.is_wrong()))
}

/// Whether the file is right only where its one answer happens to fit. A boolean does not count, since an edit that
/// merely negated it would then seem to fix everything.
fn is_right_by_luck(seen: &BTreeMap<usize, ProbeRun>) -> bool {
    constant_answer(seen).is_some_and(|only| !matches!(only, Value::Bool(_)))
}

/// Picks the panel's failing runs: the first two, and others evenly spaced.
fn sample(mut all: Vec<ProbeRun>) -> Vec<ProbeRun> {
    let rest = all.split_off(all.len().min(2));
    all.extend(spread(rest, PANEL - 2));
    all
}

/// Picks the panel's passing runs, preferring those without the most common answer. A file that finds nothing is right
/// on many inputs, and those rarely reveal what an edit breaks.
fn varied(all: Vec<ProbeRun>) -> Vec<ProbeRun> {
    let times = |seen: &ProbeRun| {
        all.iter().filter(|it| it.probe.example.expected == seen.probe.example.expected).count()
    };
    let commonest =
        all.iter().max_by_key(|it| times(it)).map(|it| it.probe.example.expected.clone());
    let (usual, others): (Vec<ProbeRun>, Vec<ProbeRun>) =
        all.into_iter().partition(|it| Some(&it.probe.example.expected) == commonest.as_ref());
    let mut chosen = spread(others, PANEL * 2 / 3);
    chosen.extend(spread(usual, PANEL + 2 - chosen.len().min(PANEL)));
    chosen
}

#[cfg(test)]
impl Survey {
    /// A survey with these behaviours, on inputs whose right answers are 0, 1, 2 and so on.
    pub fn with(behaviours: &[Behaviour]) -> Survey {
        let run = |(at, behaviour): (usize, &Behaviour)| {
            let example =
                crate::judge::Example { input: Vec::new(), expected: Value::Int(at as i64) };
            let probe = Probe { example, steps: 0 };
            (at, ProbeRun { probe, behaviour: behaviour.clone(), nearness: 0.0 })
        };
        let seen: BTreeMap<usize, ProbeRun> = behaviours.iter().enumerate().map(run).collect();
        let (passing, failing) = seen.values().cloned().partition(|it| it.behaviour.is_right());
        Survey { seen, patience: 1, is_slow: false, probes: behaviours.len(), failing, passing }
    }
}
