//! Which parts of a candidate its failing and passing runs reach.
//!
//! This needs no help from a harness. A tripwire is an infinite loop inserted at one place in a copy. If a run normally
//! ends, but runs out of steps with the tripwire, it reached that place.

use std::collections::BTreeSet;

use anyhow::Result;

use super::lab::Lab;
use super::patch::Patch;
use super::survey::{ProbeRun, Survey};
use crate::diagnosis::{Behaviour, Screen};
use crate::syntax::Tripwire;

/// Every tripwire is tried on this many failing runs, and as many passing ones. An unreached one is tried on more.
const SAMPLED: usize = 2;

/// The code that one tripwire covers, and how often it is reached.
pub(super) struct Stretch {
    pub wire: Tripwire,
    /// The fractions of the failing and of the passing runs that reach it. `None` if there are no such runs.
    pub failing: Option<f32>,
    pub passing: Option<f32>,
    /// Where it starts in the learner's own text.
    start: usize,
}

#[derive(Default)]
pub(super) struct Coverage(pub Vec<Stretch>);

impl Coverage {
    /// Measures coverage. The tripwires are the screen's variants from index `first` on.
    pub fn measure(
        lab: &mut Lab<'_, '_>,
        screen: &mut Screen,
        (first, wires): (usize, Vec<Tripwire>),
        patch: &Patch,
        survey: &Survey,
    ) -> Result<Coverage> {
        let variants: Vec<usize> =
            (first..first + wires.len()).filter(|at| screen.holds(*at)).collect();
        let passing: Vec<ProbeRun> = match survey.may_pass() {
            true => survey.all().cloned().collect(),
            false => survey.passing.clone(),
        };
        let failing = shares(lab, screen, &variants, &survey.failing)?;
        let passing = shares(lab, screen, &variants, &passing)?;
        let stretch = |(at, variant): (usize, &usize)| {
            let wire = wires[variant - first].clone();
            let start = patch.original_offset(wire.span.start);
            let (failing, passing) = (failing.get(at).copied(), passing.get(at).copied());
            Stretch { wire, failing, passing, start }
        };
        // Runs that hang cannot be measured. If all failing runs hang, the passing ones alone would mislead.
        let is_blind = failing.is_empty() && !survey.may_pass();
        Ok(Coverage(variants.iter().enumerate().filter(|_| !is_blind).map(stretch).collect()))
    }

    /// The innermost stretch of code around an offset.
    pub fn around(&self, offset: usize) -> Option<&Stretch> {
        let holding = self.0.iter().filter(|it| it.wire.span.contains(&offset));
        holding.min_by_key(|it| it.wire.span.len())
    }

    /// The stretches that no failing run reaches, perhaps because of a bug.
    pub fn out_of_reach(&self) -> impl Iterator<Item = &Stretch> {
        self.0.iter().filter(|it| it.failing == Some(0.0))
    }

    /// Whether code that ran in `earlier` is now dead. A lone `return` or `break` may have been reached only through a
    /// bug, so it counts only if an edit changed its own condition, which amounts to deleting it.
    pub fn has_lost(&self, earlier: &Coverage, patch: &Patch) -> bool {
        let ran: BTreeSet<usize> =
            earlier.0.iter().filter(|it| it.is_reached()).map(|it| it.start).collect();
        let is_edited = |wire: &Tripwire| {
            let gate =
                patch.original_offset(wire.gate.start)..=patch.original_offset(wire.gate.end);
            let mut splices = patch.edits.iter().flat_map(|edit| &edit.splices);
            wire.is_first
                && splices.any(|it| it.range.start > *gate.start() && it.range.end < *gate.end())
        };
        self.0.iter().any(|it| {
            !it.is_reached()
                && ran.contains(&it.start)
                && (!it.wire.only_leaves || is_edited(&it.wire))
        })
    }
}

impl Stretch {
    pub fn is_reached(&self) -> bool {
        self.failing > Some(0.0) || self.passing > Some(0.0)
    }
}

/// For each variant, the fraction of the runs that reach its tripwire. Empty if none of the runs terminates.
fn shares(
    lab: &mut Lab<'_, '_>,
    screen: &mut Screen,
    variants: &[usize],
    runs: &[ProbeRun],
) -> Result<Vec<f32>> {
    let mut runs: Vec<&ProbeRun> =
        runs.iter().filter(|it| !it.behaviour.is_out_of_steps()).collect();
    if runs.is_empty() {
        return Ok(Vec::new());
    }
    // The two smallest inputs are usually similar, so sample the first and the third.
    if runs.len() > 2 {
        runs.swap(1, 2);
    }
    let (sampled, mut rest) = runs.split_at(runs.len().min(SAMPLED));
    let mut shares = vec![0.0; variants.len()];
    let probes = |runs: &[&ProbeRun]| Vec::from_iter(runs.iter().map(|it| it.probe.clone()));
    for (share, row) in shares.iter_mut().zip(lab.run(screen, variants, &probes(sampled))?) {
        *share = row.iter().filter(|it| it.is_out_of_steps()).count() as f32 / row.len() as f32;
    }
    while !rest.is_empty() && shares.contains(&0.0) {
        let next;
        (next, rest) = rest.split_at(rest.len().min(2 + (runs.len() - rest.len()) / 4));
        let unreached: Vec<usize> = (0..shares.len()).filter(|at| shares[*at] == 0.0).collect();
        let chosen: Vec<usize> = unreached.iter().map(|at| variants[*at]).collect();
        for (at, row) in unreached.into_iter().zip(lab.run(screen, &chosen, &probes(next))?) {
            if row.contains(&Behaviour::OutOfSteps) {
                shares[at] = 0.3;
            }
        }
    }
    Ok(shares)
}
