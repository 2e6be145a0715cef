//! Runs edited copies of a file to find out which of its possible traps are real bugs.
//!
//! Code that looks like a trap is often intended, or harmless. So a trap is reported only if fixing it alone improves
//! the result on a failing input. [`Proof`] says how much it has to improve.

use anyhow::Result;

use super::failing::Failing;
use super::likeness::is_same_answer;
use super::probes::{probes, spread};
use super::{Behaviour, Claim, Finding, Probe, Screen, Sprung, batches};
use crate::judge::{ProblemCode, Subject};
use crate::program::{Failure, Language};
use crate::syntax::{Proof, Splice, Trap, memo_traps, traps};

/// The copies are run on this many of the smallest failing inputs, and on this many other easy ones, since
/// the smallest may all show another fault.
const FAILING_INPUTS: usize = 6;
const OTHER_INPUTS: usize = 40;
/// The highest step limit among those other inputs, and the limit for a failing input that is not a probe.
const EASY_STEPS: u32 = 48_000;
const AMPLE_STEPS: u32 = 200_000;
/// Runs that hit the step limit are the slowest, so no more inputs are added after this many.
const MOST_STALLS: usize = 3;
/// A `stall` copy hangs if the trap is triggered, but also takes a few extra steps if it is not. So its step limit is
/// multiplied by this. Otherwise a run that was near the limit would seem to trigger the trap.
const STALL_ROOM: u32 = 4;
/// Any edit may fix an input or two by luck. So a trap's fix has to fix this many of the failing inputs, or a third.
const ENOUGH_MENDED: usize = 4;
/// A file with more possible traps than this is unlikely to be a real solution, and each build takes seconds.
const MAX_TRAPS: usize = 40;
const MAX_BUILDS: usize = 4;

pub(super) fn findings(code: &mut ProblemCode<'_>, failing: &Failing<'_>) -> Result<Vec<Finding>> {
    let source = failing.subject.source;
    let mut traps = {
        let tree = &Language::of(source)?.parse(source);
        Vec::from_iter(
            traps(tree, &code.problem.signature.function).into_iter().chain(memo_traps(tree)),
        )
    };
    traps.truncate(MAX_TRAPS);
    if traps.is_empty() {
        return Ok(Vec::new());
    }
    let inputs = inputs(failing, probes(code)?);
    if inputs.is_empty() {
        return Ok(Vec::new());
    }
    let copies = Copies::build(code, failing.subject, &traps)?;
    let mut trial = Trial::new(code, copies, inputs)?;
    let mut findings: Vec<Finding> = Vec::new();
    for trap in &traps {
        // Without a fix to show, a second finding with the same kind would only repeat the first.
        let is_repeat = |found: &Finding| {
            let is_same_kind = matches!(&found.claim, Claim::Trap(it) if it.kind == trap.kind);
            found.spans == trap.spans || is_same_kind && trap.mends.is_empty()
        };
        if !findings.iter().any(is_repeat) {
            findings.extend(trial.finding(code, failing, trap)?);
        }
    }
    Ok(findings)
}

/// The inputs to try: the smallest failing ones, and then others. Empty if no single easy call is known to fail, as
/// with a leak, which needs several calls, or a time-out.
fn inputs(failing: &Failing<'_>, probes: Vec<Probe>) -> Vec<Probe> {
    let run =
        failing.run().filter(|run| !matches!(run.failure, Failure::Leak(_) | Failure::Exceeded(_)));
    let symptoms = failing.symptoms.iter().map(|symptom| &symptom.example);
    let mut inputs: Vec<Probe> = Vec::new();
    for example in run.map(|run| &run.example).into_iter().chain(symptoms) {
        let is_it = |probe: &&Probe| probe.example.input == example.input;
        if inputs.len() < FAILING_INPUTS && !inputs.iter().any(|probe| is_it(&probe)) {
            let steps = probes.iter().find(is_it).map_or(AMPLE_STEPS, |probe| probe.steps);
            inputs.push(Probe { example: example.clone(), steps });
        }
    }
    let Some(most_steps) = inputs.first().map(|it| it.steps.max(EASY_STEPS)) else { return inputs };
    let is_other = |probe: &Probe| {
        probe.steps <= most_steps && inputs.iter().all(|it| it.example.input != probe.example.input)
    };
    inputs.extend(spread(probes.into_iter().filter(is_other).collect(), OTHER_INPUTS));
    inputs
}

fn is_same(code: &ProblemCode<'_>, one: &Behaviour, other: &Behaviour) -> bool {
    match (one.wrong_answer(), other.wrong_answer()) {
        (Some(one), Some(other)) => is_same_answer(code.problem, one, other),
        _ => one == other,
    }
}

/// The file itself, and a copy for each edit of each trap. Most share one build.
struct Copies<'t> {
    screens: Vec<(Vec<&'t [Splice]>, Screen)>,
}

impl<'t> Copies<'t> {
    fn build(code: &ProblemCode<'_>, subject: &Subject<'_>, traps: &'t [Trap]) -> Result<Self> {
        let of_traps = traps.iter().flat_map(|trap| trap.mends.iter().chain(&trap.stall));
        let edits: Vec<&[Splice]> =
            [&[][..]].into_iter().chain(of_traps.map(Vec::as_slice)).collect();
        let tree = Language::of(subject.source)?.parse(subject.source);
        let build = |batch: Vec<usize>| {
            let edits: Vec<&[Splice]> = batch.into_iter().map(|at| edits[at]).collect();
            Screen::new(code, subject, &edits, true).map(|screen| (edits, screen))
        };
        let screens = batches(&tree, &edits).into_iter().take(MAX_BUILDS).map(build);
        Ok(Copies { screens: screens.collect::<Result<_>>()? })
    }

    /// A copy that was not built fails on every input.
    fn run(
        &mut self,
        code: &mut ProblemCode<'_>,
        edit: &[Splice],
        probes: &[Probe],
    ) -> Result<Vec<Behaviour>> {
        for (edits, screen) in &mut self.screens {
            if let Some(at) = edits.iter().position(|held| *held == edit) {
                return screen.run_one(code, at, probes);
            }
        }
        Ok(vec![Behaviour::Failed; probes.len()])
    }
}

struct Trial<'t> {
    copies: Copies<'t>,
    inputs: Vec<Probe>,
    /// What the unedited file does on each input.
    before: Vec<Behaviour>,
    /// The file gave the same results on a second run. If it did not, any edit would seem to change them.
    is_deterministic: bool,
}

impl<'t> Trial<'t> {
    fn new(code: &mut ProblemCode<'_>, mut copies: Copies<'t>, all: Vec<Probe>) -> Result<Self> {
        let (mut inputs, mut before) = (Vec::new(), Vec::new());
        for next in all.chunks(FAILING_INPUTS) {
            before.extend(copies.run(code, &[], next)?);
            inputs.extend_from_slice(next);
            if before.iter().filter(|it| it.is_out_of_steps()).count() >= MOST_STALLS {
                break;
            }
        }
        let again = copies.run(code, &[], &inputs[..inputs.len().min(FAILING_INPUTS)])?;
        let is_deterministic =
            before.iter().zip(&again).all(|(one, other)| is_same(code, one, other));
        Ok(Trial { copies, inputs, before, is_deterministic })
    }

    fn finding(
        &mut self,
        code: &mut ProblemCode<'_>,
        failing: &Failing<'_>,
        trap: &Trap,
    ) -> Result<Option<Finding>> {
        let sprung = self.triggering_inputs(code, trap)?;
        let Some(&first) = sprung.first() else { return Ok(None) };
        let finding = |trial: &Self, at: usize, after: Option<Behaviour>, edit: &[Splice]| {
            let sprung = Sprung {
                kind: trap.kind.clone(),
                lesson: trap.lesson.clone(),
                example: trial.inputs[at].example.clone(),
                before: trial.before[at].clone(),
                error: failing.error_on(&trial.inputs[at].example.input),
                after,
                is_taken_out: trap.proof == Proof::RightWithout,
            };
            let edit = if sprung.is_taken_out { Vec::new() } else { edit.to_vec() };
            let spans = trap.spans.clone();
            Finding { claim: Claim::Trap(sprung.into()), support: None, spans, edit }
        };
        for mend in &trap.mends {
            let after = self.copies.run(code, mend, &self.inputs)?;
            if let Some(at) = self.proving_input(code, trap.proof, &sprung, &after) {
                return Ok(Some(finding(self, at, Some(after[at].clone()), mend)));
            }
        }
        let is_shown =
            trap.proof == Proof::Stalls || trap.proof == Proof::Idles && self.has_constant_answer();
        Ok(is_shown.then(|| finding(self, first, None, &[])))
    }

    /// The indices of the failing inputs that trigger the trap, which its `stall` edit shows by hanging. For a trap
    /// without such an edit, all the failing inputs.
    fn triggering_inputs(&mut self, code: &mut ProblemCode<'_>, trap: &Trap) -> Result<Vec<usize>> {
        let failing = (0..self.inputs.len()).filter(|at| !self.before[*at].is_right());
        let Some(stall) = &trap.stall else { return Ok(failing.collect()) };
        let ended: Vec<usize> = failing.filter(|at| self.before[*at].is_wrong()).collect();
        let with_room = |at: &usize| {
            let probe = &self.inputs[*at];
            Probe { steps: probe.steps.saturating_mul(STALL_ROOM), ..probe.clone() }
        };
        let inputs: Vec<Probe> = ended.iter().map(with_room).collect();
        let after = ended.into_iter().zip(self.copies.run(code, stall, &inputs)?);
        Ok(after.filter(|(_, it)| it.is_out_of_steps()).map(|(at, _)| at).collect())
    }

    /// The first of the `sprung` inputs that shows the trap to be a bug. `after` holds the results of the fixed copy.
    fn proving_input(
        &self,
        code: &ProblemCode<'_>,
        proof: Proof,
        sprung: &[usize],
        after: &[Behaviour],
    ) -> Option<usize> {
        let mended: Vec<usize> =
            sprung.iter().copied().filter(|at| after[*at].is_right()).collect();
        let pairs = self.before.iter().zip(after);
        let broken = pairs.filter(|(old, new)| old.is_right() && !new.is_right()).count();
        if matches!(proof, Proof::Mends | Proof::RightWithout) {
            let is_enough = mended.len() >= ENOUGH_MENDED || 3 * mended.len() >= sprung.len();
            return mended.first().copied().filter(|_| is_enough && broken == 0);
        }
        let is_changed = |at: &usize| {
            after[*at].wrong_answer().is_some() && !is_same(code, &self.before[*at], &after[*at])
        };
        let changed: Vec<usize> = sprung.iter().copied().filter(is_changed).collect();
        // A fix may break a few inputs, on which this bug and another one cancelled out.
        let mostly_helps = 2 * broken <= mended.len() + changed.len();
        let shown = mended.first().or(changed.first().filter(|_| self.is_deterministic));
        shown.copied().filter(|_| mostly_helps)
    }

    /// Whether the file gives the same answer for every input, ignoring crashes and answers that equal the input.
    fn has_constant_answer(&self) -> bool {
        let all = self.inputs.iter().zip(&self.before);
        let mut answers = all.filter_map(|(Probe { example, .. }, behaviour)| match behaviour {
            Behaviour::Right => Some(&example.expected),
            _ => behaviour.wrong_answer().filter(|it| !example.input.contains(it)),
        });
        let first = answers.next();
        answers.all(|answer| Some(answer) == first) && !self.before.contains(&Behaviour::OutOfSteps)
    }
}
