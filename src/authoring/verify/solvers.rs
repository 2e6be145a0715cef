//! Verifies that the problem's own solvers pass its cases and agree with one another.

use anyhow::Result;

use super::Verifier;
use crate::judge::{
    FailedRun, Outcome, Plan, Search, Searched, Selection, Subject, generated_examples,
    why_no_inputs,
};
use crate::problem::{ProblemError, Role, Source, Tier};
use crate::program::Language;

impl Verifier<'_> {
    pub(super) fn solvers(&mut self) -> Result<()> {
        let problem = self.problem;
        if problem.is_program() && problem.reference.is_none() {
            self.verified.generated = Err("the problem has no reference solver".to_owned());
            return self.others(problem.accepted()?, Tier::Core);
        }
        if problem.awaits_reference() {
            self.verified.generated = match why_no_inputs(problem) {
                Some(why) => Err(why),
                None => Ok(generated_examples(&mut self.code, Search::default().seed)?.len()),
            };
            return self.others(problem.accepted()?, Tier::Core);
        }
        let reference = problem.reference.as_ref().ok_or_else(|| problem.missing_reference())?;
        self.solver(reference, if problem.fast.is_some() { Tier::Core } else { Tier::Challenge })?;
        if let Some(fast) = &problem.fast {
            self.solver(fast, Tier::Challenge)?;
        }
        self.others(problem.translations(Role::Reference), Tier::Core)?;
        self.others(problem.translations(Role::Fast), Tier::Challenge)?;
        self.others(problem.accepted()?, Tier::Core)
    }

    /// Verifies other right solutions. One whose toolchain is not installed is skipped.
    fn others(&mut self, sources: Vec<Source>, tier: Tier) -> Result<()> {
        for source in sources {
            let language = Language::of(&source)?;
            if !self.languages.contains(&language) {
                continue;
            }
            match self.code.builder.ensure_usable(language) {
                Ok(()) => self.solver(&source, tier)?,
                Err(why) => self.skip(source.place(), &why),
            }
        }
        Ok(())
    }

    fn solver(&mut self, source: &Source, tier: Tier) -> Result<()> {
        let problem = self.problem;
        let subject = Subject { is_reference: true, ..Subject::of(source) };
        let plan = Plan { selection: Selection::UpTo(tier), ..Plan::usual() };
        let mut outcome = self.judge(&subject, &plan)?;
        if let Some(found) = outcome.counterexample.as_ref().filter(|_| outcome.leak().is_some()) {
            let FailedRun { failure, limits, .. } = found.shown();
            let message = format!(
                "{}. A learner's file that does this is rejected. Reset the state, or put `one_call = true` in problem.toml if one call is all that counts",
                failure.describe(*limits)
            );
            self.warn(source.at_line(failure.line()), message);
            outcome = self.judge(&subject, &Plan { allows_leaks: true, ..plan })?;
        }
        self.solver_errors(&outcome);
        match outcome.search {
            Searched::Impossible(why) => self.verified.generated = Err(why),
            Searched::Tried(0) if problem.search.smallest + problem.search.random > 0 => {
                let cause = "no generated input is legal; check the search bounds against the validator and the generator";
                return Err(ProblemError::new(problem.place.clone(), cause).into());
            }
            Searched::Tried(inputs) => self.verified.generated = Ok(inputs),
            Searched::CutShort(_) => {
                self.error(
                    source.place(),
                    "it is too slow on generated inputs; narrow the search bounds",
                );
            }
            Searched::No => {}
        }
        Ok(())
    }

    fn solver_errors(&mut self, outcome: &Outcome) {
        let (problem, source) = (self.problem, &outcome.source);
        if let Some(error) = &outcome.compile_error {
            return self.error(source.place(), format!("it does not compile: {error}"));
        }
        for (case, result) in problem.cases.iter().zip(&outcome.cases) {
            if result.verdict.is_failure() {
                let cause = format!(
                    "{} gets {} on case `{}`: {}",
                    source.label, result.verdict, case.name, result.message
                );
                self.error(case.place.clone(), cause);
            }
        }
        if let (Searched::Tried(_), Some(counterexample)) =
            (&outcome.search, &outcome.counterexample)
        {
            let input = problem.describe(&counterexample.smallest().example.input);
            let reference = problem.reference.as_ref().map_or("", Source::name);
            let cause = format!("it disagrees with {reference} on {input}: {}", outcome.message());
            self.error(source.place(), cause);
        }
    }
}
