//! The debrief after a mock interview: the verdict, the analysis of the learner's code, and then
//! the reference solution.

use std::path::Path;

use anyhow::Result;

use super::Format;
use super::context::{Context, ask, notes, warn};
use crate::diagnosis::{Event, Request, Why};
use crate::judge::{Outcome, ProblemCode, Subject};
use crate::practice::{Formula, Growth, growth, is_blank, solver_for};
use crate::problem::{Problem, Role, Verdict};
use crate::program::{Builder, Language};
use crate::report::{self, Page, Progress, json, teaching};

pub struct Debrief<'a> {
    pub context: &'a Context<'a>,
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    pub file: &'a Path,
    pub outcome: &'a Outcome,
}

impl Debrief<'_> {
    pub fn give(&self) -> Result<()> {
        let Debrief { context, problem, outcome, .. } = *self;
        let invocation = context.invocation_on(problem, self.file, false);
        self.show(|page| report::check::report(page, problem, outcome, None, &invocation))?;
        let why = self.why();
        if let Some(why) = &why {
            self.show(|page| report::mock::findings(page, problem, why, &invocation))?;
        }
        let growth = self.growth();
        context
            .emit(Page::new, || json::debrief(problem, outcome, why.as_ref(), growth.as_ref()))?;
        if context.format == Format::Text { self.discuss(growth.as_ref()) } else { Ok(()) }
    }

    /// Prints one part of the debrief, with a blank line above it.
    fn show(&self, write: impl FnOnce(&mut Page)) -> Result<()> {
        self.context.emit_part(|page| {
            page.whole(0, report::Line::default());
            write(page);
        })
    }

    fn subject(&self) -> Subject<'_> {
        Subject::being_edited(&self.outcome.source, Some(self.file), false)
    }

    /// Runs `why` if the learner wrote something that fails on an input. An error is only a
    /// warning, since the verdict still stands.
    fn why(&self) -> Option<Why> {
        self.outcome.counterexample.as_ref()?;
        if is_blank(self.file, self.problem, Language::of(&self.outcome.source).ok()?) {
            return None;
        }
        let progress = Progress::spinner("judging");
        let on_event = |event: Event<'_>| {
            if let Event::Tried(tried) = event {
                let tried = report::why::progress(tried);
                progress.say(&format!("looking for the line at fault: {tried}; Ctrl-C stops"));
            }
        };
        on_event(Event::Tried(0));
        let code = &mut ProblemCode::new(self.problem, self.builder);
        let request = Request { on_event: &on_event, ..Request::default() };
        let why = self.context.practice.why(code, &self.subject(), &request);
        drop(progress);
        why.inspect_err(|error| warn(&format!("could not look for the line at fault: {error:#}")))
            .ok()
    }

    /// Counts the calls of an accepted file. An error is only a warning, since the verdict still
    /// stands.
    fn growth(&self) -> Option<Growth> {
        if self.outcome.verdict() != Verdict::Accepted {
            return None;
        }
        let progress = Progress::spinner("counting your calls");
        let growth = growth(&mut ProblemCode::new(self.problem, self.builder), &self.subject());
        drop(progress);
        growth.inspect_err(|error| warn(&format!("could not count your calls: {error:#}"))).ok()?
    }

    /// Asks the learner for the complexity, and then shows their call counts and the reference. The
    /// question comes first, since the counts and the notes would give the answer away.
    fn discuss(&self, growth: Option<&Growth>) -> Result<()> {
        let Debrief { context, problem, outcome, .. } = *self;
        let solver = solver_for(problem, Role::Reference, Language::of(&outcome.source)?);
        let notes = solver.as_ref().and_then(|_| notes(problem));
        let is_unsolved = outcome.verdict() != Verdict::Accepted || outcome.is_incomplete();
        let mut answer = None;
        if notes.is_some() || growth.is_some_and(|growth| !growth.rows.is_empty()) {
            self.show(|page| report::mock::question(page, is_unsolved))?;
            answer = ask("Say it aloud or type it, then press Enter:")?;
        }
        if let Some(growth) = growth {
            let claim = answer.as_deref().and_then(Formula::of_time);
            self.show(|page| report::mock::growth(page, problem, growth, claim.as_ref()))?;
        }
        let Some(solver) = solver else { return Ok(()) };
        if is_unsolved {
            context.practice.saw_solution(problem)?;
        }
        self.show(|page| teaching::solution(page, &solver, notes.as_ref()))
    }
}
