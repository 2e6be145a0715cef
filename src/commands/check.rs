use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use super::arguments::{Target, overflow_help};
use super::context::{Context, no_file, report_broken, warn, warn_of_unused_files};
use super::{Status, parallel, settings};
use crate::grading::check_under_rules;
use crate::judge::{self, Event, Origin, Outcome, Plan, ProblemCode, Search, Selection, Subject};
use crate::practice::{Attempt, samples_only};
use crate::problem::{Problem, ProblemError, Source, Tier, Verdict, inputs};
use crate::program::Builder;
use crate::report::{self, Invocation, Line, Page, Progress, json};
use crate::wording::{quote, suggestion};

/// Judge a solution, and find the smallest input on which it fails
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata check\n  kata check min-turns my.rs\n  kata check min-turns my.rs --input maze=001/000\n  kata check --reference"
)]
pub struct Check {
    #[command(flatten)]
    target: Target,
    /// Judge the problem's own solver (every problem's, if none is named)
    #[arg(long, conflicts_with = "file")]
    reference: bool,
    /// Also run the challenge cases, which need a better search
    #[arg(long)]
    challenge: bool,
    /// Run only this stored case
    #[arg(long, value_name = "NAME", conflicts_with_all = ["input", "stress"])]
    case: Option<String>,
    /// Run only this input (repeat it for each parameter); NAME=@FILE reads the value from a file
    #[arg(long, value_name = "NAME=VALUE", conflicts_with = "stress")]
    input: Vec<String>,
    /// Try N more generated inputs than usual
    #[arg(long, value_name = "N", conflicts_with = "no_search")]
    stress: Option<usize>,
    /// The random seed for generated inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run only the stored cases, and no generated inputs
    #[arg(long)]
    no_search: bool,
    #[arg(long, help = overflow_help())]
    no_overflow_checks: bool,
}

impl Check {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        if self.reference && self.target.problem.is_none() {
            ensure!(self.runs_all_cases(), "--case and --input need a problem");
            return self.every_reference(context);
        }
        let (problem, file) = self.target.resolve(context)?;
        if !self.input.is_empty() {
            problem.ensure_has_solver()?;
        }
        let file = file.as_deref().filter(|_| !self.reference);
        warn_of_unused_files(&problem);
        let builder = settings::builder()?;
        if let Some(file) = file.filter(|_| context.practice.is_in_mock(&problem.id)) {
            return self.in_mock(context, &problem, file, &builder);
        }
        let progress = Progress::spinner("judging");
        let mut code = ProblemCode::new(&problem, &builder);
        let outcome = self.judge(&mut code, file, &mut |event| progress.event(event))?;
        let source = outcome.source.clone();
        let subject = Subject::being_edited(&source, file, self.no_overflow_checks);
        // Only a check of all the cases is recorded in the history.
        let mut attempt = match file.filter(|_| self.runs_all_cases()) {
            Some(file) => Attempt::recorded(&problem, file, outcome, self.tier()),
            None => Attempt::unrecorded(outcome),
        };
        if file.is_some() && attempt.outcome.verdict() == Verdict::TimeLimit {
            progress.say("out of time; looking for the cause");
            attempt.explain_time_out(&mut code, &subject);
        }
        drop(progress);
        attempt.warning.iter().for_each(|warning| warn(warning));
        let Attempt { outcome, time_out, .. } = &attempt;
        let text = || {
            let invocation = self.invocation(context, &problem, file);
            let offers_why = file.is_some() && !self.needs_other_search(outcome);
            report::attempt::report(&problem, &attempt, &invocation, offers_why)
        };
        context.emit(text, || {
            json::check(&problem, outcome).with_time_out(&problem, time_out.as_ref())
        })?;
        // Counting calls takes another build, so it comes after the verdict has been printed.
        if !self.no_search {
            context.emit_part(|page| {
                if let Some(effort) = attempt.excess(&mut code, &subject) {
                    page.whole(0, Line::default());
                    report::trace::effort::excess(page, &problem, &effort);
                }
            })?;
        }
        Ok(Status::of(outcome.verdict()))
    }

    /// Checks only the samples, for a problem whose mock interview is running.
    fn in_mock(
        &self,
        context: &Context<'_>,
        problem: &Problem,
        file: &Path,
        builder: &Builder,
    ) -> Result<Status> {
        ensure!(
            self.runs_all_cases() && !self.challenge && self.stress.is_none(),
            "only the samples of {} are checked until its mock interview ends; `kata run` takes an input of your own",
            problem.id
        );
        let source = Source::of_solution(file)?;
        let subject = Subject::being_edited(&source, Some(file), self.no_overflow_checks);
        let progress = Progress::spinner("judging");
        let mut on_event = |event: Event<'_>| progress.event(event);
        let code = &mut ProblemCode::new(problem, builder);
        let outcome = check_under_rules(code, &subject, &samples_only(), &mut on_event)?;
        drop(progress);
        context.emit(
            || report::mock::samples(problem, &outcome),
            || json::check(problem, &outcome).with_samples_only(true),
        )?;
        Ok(Status::of(outcome.verdict()))
    }

    fn runs_all_cases(&self) -> bool {
        self.case.is_none() && self.input.is_empty()
    }

    fn tier(&self) -> Tier {
        if self.challenge { Tier::Challenge } else { Tier::Core }
    }

    /// Whether the failing input may depend on `--seed` or `--stress`, which `why` does not have.
    fn needs_other_search(&self, outcome: &Outcome) -> bool {
        let origin = outcome.counterexample.as_ref().map(|found| &found.origin);
        !matches!(origin, Some(Origin::Case(_))) && (self.seed != 0 || self.stress.is_some())
    }

    fn every_reference(&self, context: &Context<'_>) -> Result<Status> {
        let (mut problems, mut broken) = context.catalogue.load_all()?;
        problems.retain(|problem| !problem.awaits_reference());
        let builder = settings::builder()?;
        let progress = Progress::bar(problems.len());
        let results = parallel::map(
            &problems,
            |problem| {
                progress.say(&problem.id);
                let outcome =
                    self.judge(&mut ProblemCode::new(problem, &builder), None, &mut |_| {});
                progress.step();
                match outcome {
                    Ok(outcome) => Ok((problem, Ok(outcome))),
                    // A broken problem is reported at the end. Any other error stops the run.
                    Err(error) => Ok((problem, Err(error.downcast::<ProblemError>()?))),
                }
            },
            |(problem, outcome)| {
                let Ok(outcome) = outcome else { return Ok(()) };
                let invocation = self.invocation(context, problem, None);
                let write = |page: &mut Page| {
                    report::check::report(page, problem, outcome, None, &invocation)
                };
                progress.suspend(|| context.emit_part(write))
            },
        )?;
        drop(progress);
        let mut judged = Vec::new();
        for (problem, outcome) in &results {
            match outcome {
                Ok(outcome) => judged.push((problem, outcome)),
                Err(fault) => broken.push((problem.id.clone(), fault.clone())),
            }
        }
        context.emit(Page::new, || {
            json::problems(
                judged.iter().map(|(problem, outcome)| json::check(problem, outcome)).collect(),
                &broken,
            )
        })?;
        Ok(judged
            .iter()
            .map(|(_, outcome)| Status::of(outcome.verdict()))
            .fold(report_broken(&broken), Status::max))
    }

    fn judge(
        &self,
        code: &mut ProblemCode<'_>,
        file: Option<&Path>,
        on_event: &mut dyn FnMut(Event<'_>),
    ) -> Result<Outcome> {
        let plan = self.plan(code)?;
        let source = self.source(code.problem, file, &plan)?;
        let subject = Subject {
            is_reference: self.reference,
            ..Subject::being_edited(&source, file, self.no_overflow_checks)
        };
        check_under_rules(code, &subject, &plan, on_event)
    }

    fn plan<'a>(&self, code: &mut ProblemCode<'a>) -> Result<Plan<'a>> {
        let problem = code.problem;
        let selection = match &self.case {
            Some(name) => Selection::Case(
                problem.cases.iter().find(|case| case.name == *name).with_context(|| {
                    let near =
                        suggestion(name, problem.cases.iter().map(|case| case.name.as_str()));
                    format!("{} has no case named {}{near}", problem.id, quote(name))
                })?,
            ),
            None if !self.input.is_empty() => {
                Selection::Given(code.solve(inputs::input(problem, &self.input)?)?)
            }
            None => Selection::UpTo(self.tier()),
        };
        let searches = !self.no_search && matches!(selection, Selection::UpTo(_));
        let search = searches.then(|| Search { seed: self.seed, stress: self.stress.unwrap_or(0) });
        // When all the references are judged in parallel, the cores are already busy.
        let cores =
            if self.target.problem.is_none() && self.reference { 1 } else { judge::all_cores() };
        // A problem's own solver may keep state between calls here, since `verify` warns of that.
        Ok(Plan { selection, search, cores, allows_leaks: self.reference, ..Plan::usual() })
    }

    fn source(&self, problem: &Problem, file: Option<&Path>, plan: &Plan<'_>) -> Result<Source> {
        if let Some(path) = file {
            return Source::of_solution(path);
        }
        ensure!(self.reference, no_file(problem, true));
        if problem.awaits_reference() {
            problem.ensure_has_solver()?;
        }
        let hard = self.challenge
            || matches!(plan.selection, Selection::Case(case) if case.tier == Tier::Challenge);
        let solver = if hard { problem.best_solver() } else { problem.reference.as_ref() };
        Ok(solver.ok_or_else(|| problem.missing_reference())?.clone())
    }

    fn invocation<'a>(
        &self,
        context: &Context<'a>,
        problem: &Problem,
        file: Option<&Path>,
    ) -> Invocation<'a> {
        if let Some(file) = file {
            return context.invocation_on(problem, file, self.no_overflow_checks);
        }
        let flags = [
            ("--reference", true),
            ("--challenge", self.challenge),
            ("--no-overflow-checks", self.no_overflow_checks),
        ];
        let solution =
            flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.to_owned());
        Invocation { solution: solution.collect(), ..context.invocation() }
    }
}
