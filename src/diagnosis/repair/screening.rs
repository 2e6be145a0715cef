//! Tries a batch of a candidate's edits, and picks those that are worth becoming candidates. Most are rejected after a
//! few calls. An edit's credit is a score for the progress that it makes.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::candidate::Candidate;
use super::coverage::Coverage;
use super::doubt::{self, LITTLE_CREDIT};
use super::lab::Lab;
use super::order::{Precedent, placed_cost};
use super::patch::Offsets;
use super::progress::{Improvement, NOISE, nearness};
use super::survey::{PATIENCE, ProbeRun, Probes, Survey, with_more_steps};
use crate::diagnosis::{Behaviour, Screen};
use crate::syntax::{Edit, Splice, spliced};
use crate::value::Value;

/// Of the edits that score the same on the first few inputs and fix none, only this many are tested further.
const MOST_ALIKE: usize = 4;
/// One bug can hide the effect of fixing another, so an edit up to this cost is kept even if it shows no progress.
const ALWAYS_KEPT_COST: i32 = 40;
/// An edit that costs more than this is unlikely, so it is dropped unless it improves on the smallest failing input.
const UNUSUAL_COST: i32 = 48;
/// If some edit earns this much credit, the slower search for edits that reach new code is skipped.
const CLEAR_CREDIT: i32 = 58;
/// The credit for an edit that makes every failing run reach new code.
const NEW_CODE_CREDIT: f32 = 36.0;
/// The most credit for an edit that makes the file give the same answer to every input.
const CONSTANT_CREDIT: i32 = 18;
/// The credit for an edit that improves nothing in a partly working file, where a real fix would probably show.
const NO_EFFECT_CREDIT: i32 = -6;
/// The credit for an edit that only makes answers worse. A real fix seldom does that, even if there are other bugs.
const HARM_CREDIT: i32 = -16;
/// At most this many edits are marked as promising, since each is surveyed before any other work is done.
const MOST_PROMISING: usize = 4;
const MOST_KEPT: usize = 40;
/// On a shared build, each tripwire costs one more call for each edit, so only this many are used.
const MOST_SHARED_WIRES: usize = 3;

/// An edit that survived screening. `position` is its index in the batch.
pub(super) struct Kept {
    pub position: usize,
    pub cost: i32,
    pub credit: i32,
    pub is_promising: bool,
}

/// What one edit has done so far.
#[derive(Default)]
struct Trial {
    /// For each probe that was run: its index in the panel, and the answer's nearness before and after the edit.
    pairs: Vec<(usize, f32, f32)>,
    /// Its first answer, and the first different one. A single entry means that its answer never varied.
    answers: Vec<Option<Value>>,
    is_wrong: bool,
    stalls: usize,
    is_finished: bool,
    /// The fraction of the failing runs in which it reaches new code.
    new_code: f32,
}

impl Trial {
    fn progress(&self) -> Improvement {
        let mut pairs = self.pairs.clone();
        pairs.sort_by_key(|(position, ..)| *position);
        Improvement::of(pairs.into_iter().map(|(_, before, after)| (before, after)))
    }

    /// Its rounded scores. Edits with equal signatures probably do the same thing.
    fn signature(&self) -> Vec<u16> {
        self.pairs.iter().map(|(.., after)| (after / NOISE) as u16).collect()
    }

    fn improves(&self) -> bool {
        self.pairs.iter().any(|(_, before, after)| *after > before + NOISE)
    }

    fn harms(&self) -> bool {
        self.pairs.iter().any(|(_, before, after)| *after < before - NOISE)
    }

    /// Whether it crashes or hangs on an input where the candidate gave an answer.
    fn fails_anew(&self) -> bool {
        self.pairs.iter().any(|(_, before, after)| *before > 0.1 && *after < 0.1)
    }
}

struct Screening<'s, 'l, 'p> {
    lab: &'s mut Lab<'l, 'p>,
    screen: &'s mut Screen,
    survey: &'s Survey,
    panel: Vec<&'s ProbeRun>,
    /// The candidate gets more than 3 distinct answers right, so no bug hides all of its behaviour.
    works_in_part: bool,
    /// One of each for each edit. The screen has the edits as its first variants.
    trials: Vec<Trial>,
    costs: &'s [i32],
}

/// Returns the edits to keep, best first, and the result of every edit.
pub(super) fn screen_batch(
    lab: &mut Lab<'_, '_>,
    screen: &mut Screen,
    candidate: &Candidate,
    edits: &[Edit],
    probes: &Probes,
) -> Result<(Vec<Kept>, Vec<Precedent>)> {
    let (text, profile) = (&candidate.patch.text, candidate.profile.as_deref().expect("surveyed"));
    let (survey, trials) = (&profile.survey, edits.iter().map(|_| Trial::default()).collect());
    let costs: Vec<i32> = edits.iter().map(|edit| placed_cost(text, Some(profile), edit)).collect();
    let mut built: Vec<usize> = (0..edits.len()).filter(|at| screen.holds(*at)).collect();
    built.sort_by_key(|at| costs[*at]);
    let mut screening = Screening {
        lab,
        screen,
        survey,
        panel: survey.panel().collect(),
        works_in_part: survey.right_answers() > 3,
        trials,
        costs: &costs,
    };
    let hopeful = screening.first_failures(&built)?;
    let right_so_far = screening.whole_panel(hopeful)?;
    screening.further(right_so_far, probes)?;
    if built.iter().all(|at| screening.credit(*at) < CLEAR_CREDIT) {
        screening.measure_new_code(&built, candidate, &profile.coverage, edits)?;
    }
    let precedent = |(at, trial): (usize, &Trial)| match trial.progress() {
        _ if !built.contains(&at) => Precedent::DidNotCompile,
        progress if trial.new_code > 0.6 || progress.gain > 0.03 && progress.breaks_nothing() => {
            Precedent::Helped
        }
        progress if trial.fails_anew() || progress.broken > 0 => Precedent::Harmed,
        _ => Precedent::NoEffect,
    };
    Ok((
        screening.keep(&built, edits),
        screening.trials.iter().enumerate().map(precedent).collect(),
    ))
}

impl Screening<'_, '_, '_> {
    /// Runs these edits on the probes at these positions in the panel.
    fn run(&mut self, edits: &[usize], positions: &[usize]) -> Result<()> {
        let probes: Vec<_> = positions.iter().map(|at| self.panel[*at].probe.clone()).collect();
        for (edit, row) in edits.iter().zip(self.lab.run(self.screen, edits, &probes)?) {
            let trial = &mut self.trials[*edit];
            for (&position, mut behaviour) in positions.iter().zip(row) {
                let ProbeRun { probe, behaviour: old, nearness: before } = self.panel[position];
                // A real fix often makes the search larger, as when a loop reaches one more value. So an edit that has
                // given only right answers gets more steps before it counts as hanging.
                let is_right_so_far = !trial.is_wrong && trial.stalls == 0 && trial.improves();
                if behaviour.is_out_of_steps() && is_right_so_far && !old.is_out_of_steps() {
                    let longer = with_more_steps(probe, PATIENCE);
                    behaviour = self.lab.run_on(self.screen, &[*edit], longer)?.remove(0);
                }
                let expected = &probe.example.expected;
                let after = nearness(self.lab.code.problem, expected, &behaviour);
                trial.pairs.push((position, *before, after));
                trial.is_wrong |= behaviour.is_wrong();
                trial.stalls += usize::from(behaviour.is_out_of_steps());
                let answer =
                    if behaviour.is_right() { Some(expected) } else { behaviour.wrong_answer() };
                if trial.answers.len() < 2
                    && trial.answers.first().is_none_or(|first| first.as_ref() != answer)
                {
                    trial.answers.push(answer.cloned());
                }
            }
        }
        Ok(())
    }

    /// The first stage: tries every edit on a few failing inputs, and returns those that improve on one.
    fn first_failures(&mut self, edits: &[usize]) -> Result<Vec<usize>> {
        let (failing, mut alive, mut positions) =
            (self.survey.failing.len(), edits.to_vec(), self.sample_of_failures());
        if self.panel[0].behaviour.is_out_of_steps() {
            // Calls that hang are slow, so first discard the edits that break a passing input.
            let passing = self.survey.passing.len();
            positions = [passing / 2, passing.saturating_sub(1)].map(|at| failing + at).into();
            positions.retain(|_| passing > 0);
            // The hangs may be mere slowness, which the fix of a wrong answer would not change.
            positions.extend(self.survey.failing.iter().position(|it| it.behaviour.is_wrong()));
            positions.push(0);
        }
        positions.dedup();
        for position in positions {
            self.run(&alive, &[position])?;
            alive.retain(|at| {
                let trial = &self.trials[*at];
                let is_given_up =
                    trial.fails_anew() || position == 0 && self.costs[*at] > UNUSUAL_COST;
                (!is_given_up || trial.improves()) && trial.progress().broken == 0
            });
        }
        let mut alike: HashMap<Vec<u16>, usize> = HashMap::new();
        alive.retain(|at| {
            let trial = &self.trials[*at];
            let earlier = alike.entry(trial.signature()).or_default();
            *earlier += 1;
            trial.improves() && (*earlier <= MOST_ALIKE || trial.progress().mended > 0)
        });
        Ok(alive)
    }

    /// The second stage: runs the rest of the panel, and returns the edits that gave no wrong answer.
    fn whole_panel(&mut self, mut alive: Vec<usize>) -> Result<Vec<usize>> {
        let Some(first) = alive.first() else { return Ok(alive) };
        let done: Vec<usize> =
            self.trials[*first].pairs.iter().map(|(position, ..)| *position).collect();
        // In reverse, so that passing inputs come early: most edits that help by chance break one of them.
        let left: Vec<usize> =
            (0..self.panel.len()).rev().filter(|at| !done.contains(at)).collect();
        for part in 0..3 {
            self.run(&alive, &Vec::from_iter(left.iter().copied().skip(part).step_by(3)))?;
            alive.retain(|at| {
                self.trials[*at].progress().gain > -0.1 && self.trials[*at].stalls <= 4
            });
        }
        alive.iter().for_each(|at| self.trials[*at].is_finished = true);
        alive.retain(|at| !self.trials[*at].is_wrong);
        Ok(alive)
    }

    /// The third stage: looks for a wrong answer on more inputs, which is cheaper here than in a build per edit.
    fn further(&mut self, mut alive: Vec<usize>, probes: &Probes) -> Result<()> {
        for chunk in self.survey.further(probes).chunks(8) {
            if alive.is_empty() {
                break;
            }
            for (edit, row) in alive.iter().zip(self.lab.run(self.screen, &alive, chunk)?) {
                let trial = &mut self.trials[*edit];
                trial.is_wrong |= row.iter().any(Behaviour::is_wrong);
                trial.stalls += row.iter().filter(|it| it.is_out_of_steps()).count();
            }
            alive.retain(|at| !self.trials[*at].is_wrong && self.trials[*at].stalls <= 4);
        }
        Ok(())
    }

    /// Marks the edits that make a failing run reach new code. If two bugs each keep the search from finding anything,
    /// that is the only sign that one has been fixed.
    fn measure_new_code(
        &mut self,
        built: &[usize],
        candidate: &Candidate,
        coverage: &Coverage,
        edits: &[Edit],
    ) -> Result<()> {
        let mut wires: Vec<Splice> = Vec::new();
        for stretch in coverage.out_of_reach().filter(|it| !it.is_reached() || !it.wire.only_leaves)
        {
            let splice = &stretch.wire.splice;
            if !stretch.wire.only_gives_up && wires.iter().all(|other| !other.overlaps(splice)) {
                wires.push(splice.clone());
            }
        }
        let is_open = |at: &usize| {
            let trial = &self.trials[*at];
            self.costs[*at] <= UNUSUAL_COST && trial.stalls == 0 && trial.progress().broken == 0
        };
        let positions: Vec<usize> = built.iter().copied().filter(is_open).collect();
        if wires.is_empty() || positions.is_empty() {
            return Ok(());
        }
        let open: Vec<&Edit> = positions.iter().map(|at| &edits[*at]).collect();
        let Some((mut screen, copies)) = with_wires(self.lab, candidate, &open, &wires)? else {
            return Ok(());
        };
        let mut tripped = vec![Vec::new(); positions.len()];
        for position in self.sample_of_failures() {
            // Running out of steps shows a tripwire only if the run is known to terminate without it.
            let has_ended = |at: &usize| {
                self.trials[positions[*at]].pairs.iter().any(|(own, ..)| *own == position)
            };
            let chosen: Vec<usize> = (0..positions.len()).filter(has_ended).collect();
            let variants =
                Vec::from_iter(chosen.iter().flat_map(|at| at * copies..(at + 1) * copies));
            let runs =
                self.lab.run_on(&mut screen, &variants, self.panel[position].probe.clone())?;
            for (at, runs) in chosen.iter().zip(runs.chunks(copies)) {
                tripped[*at].push(runs.contains(&Behaviour::OutOfSteps));
            }
        }
        for (edit, tripped) in positions.into_iter().zip(tripped) {
            // An edit that crashes in the new code was dropped after one input, so a single run has to be enough.
            let runs = tripped.len().max(if self.trials[edit].fails_anew() { 1 } else { 2 });
            self.trials[edit].new_code =
                tripped.iter().filter(|it| **it).count() as f32 / runs as f32;
        }
        Ok(())
    }

    /// The positions in the panel of a few failing inputs of different sizes.
    fn sample_of_failures(&self) -> Vec<usize> {
        let failing = self.survey.failing.len();
        let mut positions = vec![0, failing.min(3) - 1, failing / 2, failing * 3 / 4];
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    fn credit(&self, edit: usize) -> i32 {
        let trial = &self.trials[edit];
        let first = &self.panel[0].probe.example.expected;
        let varies = self.panel.iter().any(|it| it.probe.example.expected != *first);
        let by_answers = match trial.progress().credit() {
            _ if trial.harms() && !trial.improves() => HARM_CREDIT,
            credit if !trial.is_finished && trial.harms() => credit.min(-5),
            _ if !trial.improves() && self.works_in_part => NO_EFFECT_CREDIT,
            credit if !trial.is_finished => credit.min(LITTLE_CREDIT + 1),
            credit if trial.answers.len() < 2 && varies => credit.min(CONSTANT_CREDIT),
            credit => credit,
        };
        let by_new_code = (NEW_CODE_CREDIT * trial.new_code * trial.new_code) as i32;
        let (less, more) = (by_answers.min(by_new_code), by_answers.max(by_new_code));
        if by_new_code > 0 { more + less.max(-5) / 3 } else { by_answers }
    }

    fn keep(&self, built: &[usize], edits: &[Edit]) -> Vec<Kept> {
        let (mut ways, mut kept) = (HashSet::new(), Vec::new());
        for &position in built {
            let (trial, credit, cost) =
                (&self.trials[position], self.credit(position), self.costs[position]);
            let progress = trial.progress();
            let is_promising =
                trial.is_finished && !trial.is_wrong && 2 * progress.mended >= progress.failing;
            // Keep only one of several equivalent edits, such as `path[:]` and `path.copy()`.
            let edit = &edits[position];
            let is_new =
                ways.insert((trial.signature(), edit.slip as u8, edit.at_fault.first().cloned()));
            if is_promising || is_new && (credit > LITTLE_CREDIT || cost <= ALWAYS_KEPT_COST) {
                let cost = cost + 3 * trial.stalls as i32;
                kept.push(Kept { position, cost, credit, is_promising });
            }
        }
        kept.sort_by_key(|kept| {
            let edit = &edits[kept.position];
            (!kept.is_promising, doubt::of_edit(edit, kept.cost, kept.credit, self.survey))
        });
        kept.truncate(MOST_KEPT);
        kept.iter_mut().skip(MOST_PROMISING).for_each(|kept| kept.is_promising = false);
        kept
    }
}

/// Returns a screen that runs the edits together with the tripwires, and the number of variants for each edit. A new
/// build has all the tripwires on at once, while a shared build switches them on one at a time. Returns `None` if the
/// shared build cannot combine any edit with a tripwire.
fn with_wires(
    lab: &mut Lab<'_, '_>,
    Candidate { patch, shared, .. }: &Candidate,
    edits: &[&Edit],
    wires: &[Splice],
) -> Result<Option<(Screen, usize)>> {
    let Some(shared) = shared else {
        let offsets = Offsets::new(wires);
        // An edit that overlaps a tripwire becomes an empty edit, which reaches no new code.
        let moved = |edit: &&Edit| -> Vec<Splice> {
            let splices = edit.splices.iter().map(|splice| offsets.forward(splice));
            splices.collect::<Option<_>>().unwrap_or_default()
        };
        let changes: Vec<Vec<Splice>> = edits.iter().map(moved).collect();
        let changes: Vec<&[Splice]> = changes.iter().map(Vec::as_slice).collect();
        return Ok(Some((lab.build(&spliced(&patch.text, wires), &changes)?, 1)));
    };
    let wires = &wires[..wires.len().min(MOST_SHARED_WIRES)];
    let pairs = edits.iter().flat_map(|edit| wires.chunks(1).map(move |wire| (edit, wire)));
    let choices: Vec<_> =
        pairs.map(|(edit, wire)| shared.with(patch, &edit.splices)?.with(patch, wire)).collect();
    let has_room = choices.iter().any(Option::is_some);
    Ok(has_room.then(|| (shared.screen_of(lab, choices.into_iter()), wires.len())))
}
