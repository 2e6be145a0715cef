//! Verifies that the stored cases catch each known mistake.

use anyhow::Result;

use super::Verifier;
use crate::judge::{Plan, Search, Selection, Subject};
use crate::problem::{Mistake, ProblemError, Tier, Verdict};
use crate::program::{BuildOptions, MissingTool};

/// If a mistake passes the stored cases, this many extra inputs are searched for one that catches
/// it.
const EXTRA_SEARCH: usize = 20_000;

impl Verifier<'_> {
    pub(super) fn mistakes(&mut self) -> Result<()> {
        let mistakes = self.problem.mistakes()?;
        for mistake in &mistakes {
            match self.mistake(mistake) {
                Ok(()) => self.verified.mistakes += 1,
                Err(why) if why.is::<MissingTool>() => self.skip(mistake.place.clone(), &why),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn mistake(&mut self, mistake: &Mistake) -> Result<()> {
        let subject = Subject::of(&mistake.source);
        let plan = Plan::verdict_on(Selection::UpTo(mistake.tier.max(Tier::Core)));
        let mut outcome = self.judge(&subject, &plan)?;
        let is_declared =
            |verdict: Verdict| verdict == mistake.verdict || mistake.or.contains(&verdict);
        // An imported program's verdict came from a judge with no overflow or bounds checks, so it
        // is tried again without them.
        if self.problem.is_program()
            && outcome.verdict() == Verdict::RuntimeError
            && !is_declared(Verdict::RuntimeError)
        {
            let options = BuildOptions { is_unchecked: true, ..subject.options };
            outcome = self.judge(&Subject { options, ..subject }, &plan)?;
        }
        if mistake.despite.contains(&outcome.verdict()) {
            let all = Plan::verdict_on(Selection::Scored(self.problem.cases.iter().collect()));
            if self.judge(&subject, &all)?.cases.iter().any(|case| is_declared(case.verdict)) {
                return Ok(());
            }
        }
        let mut would_catch = None;
        let cause = match outcome.verdict() {
            verdict if is_declared(verdict) => return Ok(()),
            // Endless recursion can also end in a time or memory limit, so the author may have
            // declared either.
            Verdict::StackOverflow
                if matches!(mistake.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) =>
            {
                return Ok(());
            }
            Verdict::Accepted => {
                let search = Some(Search { stress: EXTRA_SEARCH, ..Search::default() });
                let outcome =
                    self.judge(&subject, &Plan { search, verdict_only: false, ..plan })?;
                would_catch = outcome.counterexample.map(|found| found.smallest().example.clone());
                let remedy = match would_catch {
                    Some(_) => "This case would catch it:",
                    None => {
                        "No generated input catches it either. Add a larger case, or check that it is really wrong."
                    }
                };
                format!("({}) survives the stored cases. {remedy}", mistake.lesson)
            }
            verdict => {
                format!("should get {}, but gets {verdict}: {}", mistake.verdict, outcome.message())
            }
        };
        let error =
            ProblemError::new(mistake.place.clone(), format!("mistake `{}` {cause}", mistake.name));
        self.verified.errors.push((error, would_catch));
        Ok(())
    }
}
