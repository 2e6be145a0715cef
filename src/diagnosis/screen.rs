//! Runs many edited copies of a solution on probes, to discard bad edits quickly. It never gives a verdict.

use std::time::Duration;

use anyhow::Result;

use super::{Behaviour, Probe};
use crate::judge::{ProblemCode, Subject, answers, limits};
use crate::process::{Exceeded, Limits};
use crate::program::{BuildOptions, Language, Tried, Variants};
use crate::syntax::{Splice, Tree};

/// The first batches are smaller, since they hold the likeliest edits and a small build is quick.
const FIRST_BATCH: usize = 120;
const BATCH: usize = 300;
/// A call gets this much CPU time, and ten times what its steps usually take.
const LEAST_TIME: Duration = Duration::from_millis(300);
const TIME_ALLOWANCE: u32 = 10;

/// Groups the indices of the edits into batches that can share one build.
pub fn batches(tree: &Tree<'_>, edits: &[&[Splice]]) -> Vec<Vec<usize>> {
    let (mut batches, mut open): (Vec<Vec<usize>>, Option<usize>) = (Vec::new(), None);
    for (position, edit) in edits.iter().enumerate() {
        let has_room = |at: &usize| batches[*at].len() < if *at < 2 { FIRST_BATCH } else { BATCH };
        match open.filter(has_room) {
            _ if !tree.can_switch(edit) => batches.push(vec![position]),
            Some(at) => batches[at].push(position),
            None => {
                open = Some(batches.len());
                batches.push(vec![position]);
            }
        }
    }
    batches
}

pub struct Screen {
    variants: Variants,
    language: &'static Language,
    limits: Limits,
}

impl Screen {
    /// Builds one of the [`batches`] of edits. A draft build compiles faster, and runs slower.
    pub fn new(
        code: &ProblemCode<'_>,
        subject: &Subject<'_>,
        edits: &[&[Splice]],
        is_draft: bool,
    ) -> Result<Screen> {
        let (problem, options) = (code.problem, BuildOptions { is_draft, ..subject.options });
        let language = Language::of(subject.source)?;
        let variants =
            Variants::build(code.builder, subject.source, &problem.signature, options, edits)?;
        let limits = limits::probe(limits::for_language(problem, language));
        Ok(Screen { variants, language, limits })
    }

    /// Whether these edits can run together without a new build.
    pub fn can_combine(&self, edits: &[usize]) -> bool {
        self.variants.can_combine(edits)
    }

    /// A screen on the same build, with one variant for each set of this one's edits.
    pub fn combined(&self, sets: &[Vec<usize>]) -> Screen {
        Screen { variants: self.variants.combined(sets), ..*self }
    }

    /// Whether the build contains this edit. False if it did not compile.
    pub fn holds(&self, edit: usize) -> bool {
        self.variants.holds(edit)
    }

    /// How many edits have exceeded the memory or time limit.
    pub fn costly_edits(&self) -> usize {
        self.variants.costly_edits()
    }

    /// A copy can hang without taking steps, as by squaring a huge number, so easy probes get little time. A runtime
    /// that does not fork keeps the whole limit, since it may need that to warm up.
    fn limits_for(&self, probes: &[&Probe]) -> Limits {
        let steps = probes.iter().map(|probe| probe.steps).max().unwrap_or(0);
        let usual_ms = f64::from(steps) / self.language.grammar.work().steps_per_unit;
        let cpu = LEAST_TIME + Duration::from_millis(usual_ms as u64) * TIME_ALLOWANCE;
        let cpu = if self.language.forks() { cpu.min(self.limits.cpu) } else { self.limits.cpu };
        Limits { cpu, ..self.limits }
    }

    /// What one edit does on each probe.
    pub(super) fn run_one(
        &mut self,
        code: &mut ProblemCode<'_>,
        edit: usize,
        probes: &[Probe],
    ) -> Result<Vec<Behaviour>> {
        Ok(self.run(code, &[edit], &Vec::from_iter(probes))?.remove(0))
    }

    /// For each of these edits, what it does on each probe.
    pub fn run(
        &mut self,
        code: &mut ProblemCode<'_>,
        edits: &[usize],
        probes: &[&Probe],
    ) -> Result<Vec<Vec<Behaviour>>> {
        let pairs =
            || edits.iter().flat_map(|edit| probes.iter().map(move |probe| (*edit, *probe)));
        let calls: Vec<_> =
            pairs().map(|(edit, probe)| (edit, probe.steps, &probe.example.input[..])).collect();
        let results = self.variants.call_each(&calls, self.limits_for(probes))?;
        let differing = pairs().zip(&results).filter_map(|((_, probe), result)| match result {
            Tried::Answered(answer) if *answer != probe.example.expected => {
                Some((&probe.example, answer))
            }
            _ => None,
        });
        let mut mismatches = answers::mismatches(code, &differing.collect::<Vec<_>>())?.into_iter();
        let mut behaviours = pairs().zip(results).map(|((_, probe), result)| match result {
            Tried::Answered(answer) if answer == probe.example.expected => Behaviour::Right,
            Tried::Answered(answer) => match mismatches.next().flatten() {
                Some(mismatch) => Behaviour::Wrong((answer, mismatch).into()),
                None => Behaviour::Right,
            },
            Tried::TooSlow | Tried::Costly(Exceeded::Cpu) => Behaviour::OutOfSteps,
            Tried::Failed | Tried::Costly(_) => Behaviour::Failed,
        });
        Ok(edits.iter().map(|_| behaviours.by_ref().take(probes.len()).collect()).collect())
    }
}
