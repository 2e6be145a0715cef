//! Verifies the stored inputs, the generator, the validator and the explainer.

use anyhow::Result;

use super::Verifier;
use crate::judge::{Maker, ProblemCode, Scope, Search, wide_examples};
use crate::problem::Tier;

impl Verifier<'_> {
    pub(super) fn stored_inputs(&mut self) -> Result<()> {
        for case in &self.problem.cases {
            let input = self.code.input_of(case)?;
            let cause = match (
                self.code.why_invalid(&input, Tier::Challenge)?,
                self.code.why_invalid(&input, case.tier)?,
            ) {
                (Some(why), _) => format!("has an illegal input: {why}"),
                (_, Some(why)) => format!(
                    "is outside the core bounds: {why}. Give it tier = \"challenge\", or widen `core`"
                ),
                _ => continue,
            };
            self.error(case.place.clone(), format!("case `{}` {cause}", case.name));
        }
        Ok(())
    }

    pub(super) fn generator(&mut self) -> Result<()> {
        let Some(generator) =
            self.problem.generator.as_ref().filter(|_| self.verified.errors.is_empty())
        else {
            return Ok(());
        };
        let size = *self.problem.search.generator_size.end() as u32;
        let recipes: Vec<(u32, u32)> =
            (0..self.problem.search.random.min(8) as u32).map(|seed| (seed, size)).collect();
        // The second run uses new processes, since those forked from one interpreter would share
        // its random state.
        let mut fresh = ProblemCode::new(self.problem, self.code.builder);
        if self.code.generate(&recipes)? != fresh.generate(&recipes)? {
            self.warn(
                generator.place(),
                "it gives different inputs for the same seed, so a verdict may not repeat. Take every \
                 random choice from `seed`",
            );
        }
        Ok(())
    }

    /// Warns if the validator rejects most random inputs. The search would then silently have few
    /// to try.
    pub(super) fn generated_inputs(&mut self) -> Result<()> {
        const DRAWN: usize = 400;
        const LEAST_PERCENT: usize = 10;
        let problem = self.problem;
        if self.verified.generated.is_err() {
            return Ok(());
        }
        self.verified.wide_inputs = wide_examples(&mut self.code, Search::default().seed)?.len();
        let Some(validator) = problem.validator.as_ref().filter(|_| problem.search.random > 0)
        else {
            return Ok(());
        };
        let mut maker = Maker::new(problem, Scope::Search, Search::default().seed, &[]);
        let mut drawn = maker.draw(&mut self.code, DRAWN)?;
        drawn.retain(|input| maker.is_within_bounds(input));
        let refusals: Vec<String> = self.code.validate(&drawn)?.into_iter().flatten().collect();
        let passed = drawn.len() - refusals.len();
        if 100 * passed < LEAST_PERCENT * drawn.len() {
            let remedy = if problem.generator.is_some() {
                "Make the generator produce"
            } else {
                "Add a generator that produces"
            };
            let message = format!(
                "it lets only {passed} of {} random inputs through, so the search has few to try. \
                 {remedy} inputs that it accepts. It refused one input with: {}",
                drawn.len(),
                refusals[0]
            );
            self.warn(validator.place(), message);
        }
        Ok(())
    }

    /// Runs the explainer on many inputs. Otherwise a crash in it would first appear while
    /// reporting a learner's failure.
    pub(super) fn explanations(&mut self) -> Result<()> {
        if self.problem.explain.is_none() {
            return Ok(());
        }
        let mut examples = self.small_examples()?;
        if self.verified.generated.is_ok() {
            examples.extend(self.search_examples(Search::default().seed)?);
        }
        self.code.try_explainer(&examples)
    }
}
