//! Mutation testing: makes small edits to the reference solver, to find wrong solutions that a
//! normal check would accept.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::Result;
use similar::ChangeTag;

use super::Verifier;
use crate::diagnosis::{Behaviour, Probe, Screen, batches, probes};
use crate::judge::{Example, Plan, Selection, Subject};
use crate::problem::{ProblemError, Source, Verdict};
use crate::program::Language;
use crate::syntax::{Edit, Splice, Wanted, edits, spliced};
use crate::value::Input;
use crate::wording::{clip, difference};

/// Edits with a higher cost are left out. They mostly invent new conditions, which nobody adds by
/// mistake.
const MAX_COST: u32 = 45;
/// Mutants that pass the normal search are then tried on the inputs from this many more seeds.
const SEEDS: u64 = 12;
/// A mutant that needs more steps than this on an input counts as slow, not as wrong.
const STEPS: u32 = 2_000_000;

/// The results of running edits on some inputs. An edit that is too slow is in neither list.
struct Tested<'e> {
    passed: Vec<&'e Edit>,
    /// Each comes with an input on which it crashes or gives a wrong answer.
    failed: Vec<(&'e Edit, Example)>,
}

impl Verifier<'_> {
    pub(super) fn mutants(&mut self) -> Result<()> {
        let Some(reference) = &self.problem.reference else { return Ok(()) };
        let tree = Language::of(reference)?.parse(reference);
        let wanted = Wanted { is_program: self.problem.is_program(), most_cost: MAX_COST };
        let edits = edits(&tree, wanted, self.code.builder.cancel());
        self.verified.mutants = Some(edits.len());

        // The easy inputs use a quick unoptimised build. Few mutants pass them, and only those get
        // an optimised one.
        let easy = probes(&mut self.code)?;
        let mut alive: Vec<&Edit> = edits.iter().collect();
        alive = self.test_edits(reference, &alive, &easy, true)?.passed;
        let mut seen = HashSet::new();
        let usual = self.generated(0..=0, &mut seen)?;
        alive = self.test_edits(reference, &alive, &usual, false)?.passed;
        let longer = self.generated(1..=SEEDS, &mut seen)?;
        let wrong = self.test_edits(reference, &alive, &longer, false)?.failed;
        wrong.into_iter().try_for_each(|(edit, example)| self.confirm(reference, edit, example))
    }

    fn generated(
        &mut self,
        seeds: RangeInclusive<u64>,
        seen: &mut HashSet<Input>,
    ) -> Result<Vec<Probe>> {
        let mut examples = Vec::new();
        for seed in seeds {
            examples.extend(self.search_examples(seed)?);
        }
        examples.retain(|example| seen.insert(example.input.clone()));
        Ok(examples.into_iter().map(|example| Probe { example, steps: STEPS }).collect())
    }

    fn test_edits<'e>(
        &mut self,
        reference: &Source,
        edits: &[&'e Edit],
        probes: &[Probe],
        is_draft: bool,
    ) -> Result<Tested<'e>> {
        let changes: Vec<&[Splice]> = edits.iter().map(|edit| &edit.splices[..]).collect();
        let (mut passed, mut failed) = (Vec::new(), Vec::new());
        for batch in batches(&Language::of(reference)?.parse(reference), &changes) {
            let own: Vec<&[Splice]> = batch.iter().map(|position| changes[*position]).collect();
            let mut screen = Screen::new(&self.code, &Subject::of(reference), &own, is_draft)?;
            let (mut alive, mut done): (Vec<usize>, usize) = ((0..batch.len()).collect(), 0);
            while !alive.is_empty() && done < probes.len() {
                // Most mutants fail on the first few inputs, so the batches of inputs start small
                // and grow.
                let next: Vec<&Probe> =
                    probes[done..].iter().take((done / 2).clamp(2, 200)).collect();
                let mut all = screen.run(&mut self.code, &alive, &next)?.into_iter();
                alive.retain(|at| {
                    let behaviours = all.next().unwrap_or_default();
                    let wrong = behaviours.iter().position(Behaviour::is_wrong);
                    failed.extend(
                        wrong.map(|probe| (edits[batch[*at]], next[probe].example.clone())),
                    );
                    behaviours.iter().all(Behaviour::is_right)
                });
                done += next.len();
            }
            passed.extend(alive.into_iter().map(|at| edits[batch[at]]));
        }
        Ok(Tested { passed, failed })
    }

    /// Reports the mutant if a real check accepts it, and a real run on `example` shows that it is
    /// wrong.
    fn confirm(&mut self, reference: &Source, edit: &Edit, example: Example) -> Result<()> {
        let mutant = Source { text: spliced(&reference.text, &edit.splices), ..reference.clone() };
        let subject = Subject::of(&mutant);
        // State leaks are allowed here. One inherited from the reference would otherwise make every
        // mutant look caught.
        let usual = Plan { verdict_only: true, allows_leaks: true, ..Plan::usual() };
        if self.judge(&subject, &usual)?.verdict() != Verdict::Accepted {
            return Ok(());
        }
        let plan = Plan { selection: Selection::Given(example), search: None, ..Plan::usual() };
        let Some(counterexample) = self.judge(&subject, &plan)?.counterexample else {
            return Ok(());
        };
        let mut cause =
            "`kata check` accepts this edited copy of it, but the copy fails the case below"
                .to_owned();
        let [old, new] = [&reference.text, &mutant.text].map(|text| Vec::from_iter(text.lines()));
        for change in difference(&old, &new).iter().flat_map(|op| op.iter_changes(&old, &new)) {
            if change.tag() != ChangeTag::Equal {
                cause += &format!("\n{} {}", change.tag(), clip(change.value().trim(), 200));
            }
        }
        let error = ProblemError::new(reference.at_offset(edit.at_fault[0].start), cause);
        self.verified.errors.push((error, Some(counterexample.smallest().example.clone())));
        Ok(())
    }
}
