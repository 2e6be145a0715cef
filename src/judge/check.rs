//! Judges one solution: builds it, runs the stored cases, searches, and shrinks what fails.

use std::time::Duration;

use anyhow::Result;

use super::ahead::Ahead;
use super::corpus::{self, Stress};
use super::doubts::Doubts;
use super::leak::LeakFinder;
use super::search::Scan;
use super::shrink::Shrinker;
use super::{
    CaseResult, Counterexample, Coverage, Example, FailedRun, Origin, Outcome, Plan, ProblemCode,
    Search, Searched, Selection, Shrinking, Subject, answers, limits, resets, runaway, wide,
};
use crate::problem::{Case, Place, Source, Verdict};
use crate::process::{Limits, alongside};
use crate::program::{Failure, Language, Program, with_second_try};

/// The name under which `--input` is listed among the cases.
const GIVEN: &str = "input";
/// The search normally ends after a fixed number of inputs. It also ends after this many time limits for each thousand
/// inputs (counting at least 4,000), so that a solution which is slow on every input does not run for hours.
const TIME_LIMITS_PER_THOUSAND: u32 = 5;

/// How many of the smallest inputs are run again from the largest down, to look for a leak.
const RUN_BACKWARDS: usize = 6;

/// A hurried check divides the time limit by this. An ordinary right solution needs at most a fifth of the limit.
const HURRIED_DIVISOR: u32 = 4;

/// Progress and results, as they arrive.
pub enum Event<'a> {
    Building,
    Running {
        case: &'a str,
    },
    Failed {
        case: &'a str,
        run: &'a FailedRun,
    },
    /// Every stored case has passed, and the search is about to start.
    CasesPassed(&'a Outcome),
    Searching {
        tried: usize,
    },
    Shrinking,
}

pub fn check(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    plan: &Plan<'_>,
    on_event: &mut dyn FnMut(Event<'_>),
) -> Result<Outcome> {
    with_second_try(code.builder.cancel(), |is_second| {
        if is_second {
            *code = ProblemCode::new(code.problem, code.builder);
        }
        // Only a check for a user sets doubtful answers aside. When kata itself tries a known mistake or an edit, any
        // answer that differs from the reference's is wrong.
        let is_for_user = !(plan.verdict_only || plan.is_hurried)
            || matches!(plan.selection, Selection::Scored(_));
        code.doubts = Doubts { are_set_aside: is_for_user && !subject.is_reference, first: None };
        let outcome = check_once(code, subject, plan, on_event);
        code.doubts = Doubts::default();
        outcome
    })
}

fn check_once(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    plan: &Plan<'_>,
    on_event: &mut dyn FnMut(Event<'_>),
) -> Result<Outcome> {
    let problem = code.problem;
    let no_inputs = corpus::why_no_inputs(problem);
    let cases: Vec<Option<&Case>> = match plan.selection {
        Selection::UpTo(tier) => {
            problem.cases.iter().filter(|case| case.tier <= tier).map(Some).collect()
        }
        Selection::Case(case) => vec![Some(case)],
        Selection::Scored(ref cases) => cases.iter().copied().map(Some).collect(),
        Selection::Given(_) => vec![None],
    };
    let skipped = || {
        cases
            .iter()
            .map(|case| CaseResult::skipped(case.map_or(GIVEN, |case| &case.name)))
            .collect()
    };
    let mut outcome = Outcome { cases: skipped(), ..Outcome::new(subject.source) };

    on_event(Event::Building);
    let builder = code.builder;
    let mut limits = limits::for_language(problem, Language::of(subject.source)?);
    if plan.is_hurried {
        limits.cpu /= HURRIED_DIVISOR;
    }
    let build = || {
        let mut solution =
            match builder.build(subject.source, &problem.signature, subject.options)? {
                Ok(solution) => solution,
                Err(error) => return Ok(Err(error)),
            };
        solution.warm_up(limits)?;
        let ahead = Ahead::start(&solution, limits, plan.cores.min(cases.len()))?;
        anyhow::Ok(Ok((solution, ahead)))
    };
    let (built, corpus) = alongside(build, || {
        // While the solution builds on another thread, this one builds the problem's own code and generates the inputs.
        let early_search = plan.search.filter(|_| no_inputs.is_none() && !subject.is_reference);
        code.build_ahead(cases.iter().flatten().copied())?;
        early_search.map(|search| corpus::standard(code, search.seed)).transpose()
    });
    let (built, corpus) = (built?, corpus?);
    let (solution, ahead) = match built {
        Ok(started) => started,
        Err(error) => return Ok(Outcome { compile_error: Some(error), ..outcome }),
    };

    let mut check = Check { code, subject, plan, solution, limits, corpus, on_event };
    let mut failed = check.stored_cases(&cases, ahead, &mut outcome.cases)?;
    if let Some((_, FailedRun { failure: Failure::DoesNotCompile(error), .. })) = failed {
        return Ok(Outcome { compile_error: Some(*error), cases: skipped(), ..outcome });
    }
    if failed.is_none() && check.looks_for_leaks() {
        let will_search = plan.search.is_some() && no_inputs.is_none();
        failed = check.leak_in_cases(&cases, &outcome.cases, will_search)?;
    }
    if let (None, Some(search)) = (&failed, plan.search) {
        (check.on_event)(Event::CasesPassed(&outcome));
        let (searched, found) = match no_inputs {
            Some(why) => (Searched::Impossible(why), None),
            None => check.search(search)?,
        };
        outcome.search = searched;
        failed = found.map(|run| (Origin::Search, run));
        if let Some((_, run)) = &mut failed
            && let Some(call) =
                runaway::overflow(&mut check.solution, &run.example, &run.failure, limits)?
            && let Err(failure) = call.result
        {
            run.failure = failure;
        }
        if failed.is_none() && matches!(outcome.search, Searched::Tried(_)) {
            failed = check.wide_stage(search, &mut outcome)?.map(|run| (Origin::Wide, run));
        }
        if let Searched::Tried(_) | Searched::CutShort(_) = outcome.search {
            outcome.coverage =
                Coverage::of_search(problem, outcome.wide_inputs + outcome.wide_skipped > 0);
        }
    }
    // A definite failure decides the verdict even if another answer is in doubt. A score needs every case, so there any
    // doubt is an error.
    if let Some(doubt) = check.code.doubts.first.take()
        && (failed.is_none() || matches!(plan.selection, Selection::Scored(_)))
    {
        return Err(doubt.into());
    }
    outcome.counterexample =
        failed.map(|(origin, run)| check.counterexample(origin, run)).transpose()?;
    Ok(outcome)
}

/// A check in progress, of a solution that has been built.
pub(super) struct Check<'c, 'a> {
    pub code: &'c mut ProblemCode<'a>,
    pub subject: &'c Subject<'c>,
    pub plan: &'c Plan<'c>,
    pub solution: Program,
    pub limits: Limits,
    /// The generated inputs, if they were made while the solution was building.
    corpus: Option<Vec<Example>>,
    pub on_event: &'c mut dyn FnMut(Event<'_>),
}

impl Check<'_, '_> {
    fn looks_for_leaks(&self) -> bool {
        let problem = self.code.problem;
        !(problem.is_program()
            || problem.one_call
            || self.plan.allows_leaks
            || self.plan.is_one_input())
    }

    /// Before a wrong answer is reported, checks that the problem's own solver passes the same input. `place` is where
    /// the expected answer is stored, or None if a solver gave it.
    pub fn double_check(&mut self, run: &FailedRun, place: Option<Place>) -> Result<()> {
        if self.subject.is_reference || run.failure.answer().is_none() {
            return Ok(());
        }
        let problem = self.code.problem;
        let place = place.or_else(|| problem.reference.as_ref().map(Source::place));
        let place = place.unwrap_or_else(|| problem.place.clone());
        answers::ensure_solver_passes(self.code, &run.example, place)
    }

    fn take_corpus(&mut self) -> Result<Vec<Example>> {
        let seed = self.plan.search.unwrap_or_default().seed;
        let corpus = self.corpus.take().map_or_else(|| corpus::standard(self.code, seed), Ok)?;
        Ok(self.plan.showable(corpus))
    }

    fn search(&mut self, search: Search) -> Result<(Searched, Option<FailedRun>)> {
        (self.on_event)(Event::Searching { tried: 0 });
        let mut examples = self.take_corpus()?;
        let mut planned = examples.len();
        let backwards: Vec<Example> = examples.iter().take(RUN_BACKWARDS).rev().cloned().collect();
        let thousands = u32::try_from(planned.saturating_add(search.stress).div_ceil(1_000))
            .unwrap_or(u32::MAX);
        let time_budget = self
            .limits
            .cpu
            .saturating_mul(thousands.max(4).saturating_mul(TIME_LIMITS_PER_THOUSAND));
        let for_leaks = self.looks_for_leaks().then_some(self.limits);
        let mut scan = Scan::new(&mut self.solution, self.limits, time_budget, usize::MAX)
            .finding_leaks(for_leaks);
        let mut found = scan.first_failure(self.code, &examples, None)?;
        if found.is_none() && search.stress > 0 {
            let mut stress = Stress::new(self.code, search, &examples)?;
            while found.is_none() && scan.tried == planned && !examples.is_empty() {
                (self.on_event)(Event::Searching { tried: scan.tried });
                examples = self.plan.showable(stress.next_chunk(self.code)?);
                planned += examples.len();
                found = scan.first_failure(self.code, &examples, None)?;
            }
        }
        let tried = scan.tried;
        // The search goes from small inputs to large ones. In that order a maximum that is never reset may go
        // unnoticed, so a few inputs are also run in reverse.
        if found.is_none() && for_leaks.is_some() && backwards.len() > 1 {
            let mut finder =
                LeakFinder::new(self.code, &mut self.solution, self.limits, Duration::ZERO);
            found = finder.find(&backwards)?;
        }
        let cut_short = found.is_none() && tried < planned;
        Ok((if cut_short { Searched::CutShort(tried) } else { Searched::Tried(tried) }, found))
    }

    fn wide_stage(&mut self, search: Search, outcome: &mut Outcome) -> Result<Option<FailedRun>> {
        let examples = self.plan.showable(corpus::wide(self.code, search.seed)?);
        // The quickest case shows how long the solution takes just to start.
        let start_up = outcome.cases.iter().map(|case| case.cpu).min().unwrap_or_default();
        let for_leaks = self.looks_for_leaks();
        let (answered, found) = wide::judge(
            self.code,
            &mut self.solution,
            &examples,
            self.limits,
            start_up,
            for_leaks,
        )?;
        outcome.wide_inputs = answered;
        outcome.wide_skipped = if found.is_none() { examples.len() - answered } else { 0 };
        Ok(found)
    }

    fn counterexample(&mut self, origin: Origin, original: FailedRun) -> Result<Counterexample> {
        let failure = original.failure.of_last_call();
        // A time-out is not shrunk, since each try would cost a whole time limit.
        let can_shrink = !self.plan.verdict_only
            && failure.verdict() != Verdict::TimeLimit
            && original.has_input_at_fault()
            && !self.subject.is_reference
            && corpus::why_no_inputs(self.code.problem).is_none()
            // Without a reference, smaller inputs have no expected answers, so a wrong answer cannot be shrunk.
            && !(self.code.problem.awaits_reference() && failure.answer().is_some());
        let mut counterexample = Counterexample {
            origin,
            original,
            shrunk: None,
            shrinking: Shrinking::NotTried,
            is_users_choice: self.plan.is_one_input(),
            explanation: None,
        };
        if self.plan.verdict_only {
            return Ok(counterexample);
        }
        let is_generated = !matches!(counterexample.origin, Origin::Case(_) | Origin::Given);
        if counterexample.original.failure.leak().is_some() {
            (self.on_event)(Event::Shrinking);
            if can_shrink {
                let (generated, limits) = (self.take_corpus()?, self.limits);
                let mut finder =
                    LeakFinder::new(self.code, &mut self.solution, limits, Duration::ZERO);
                counterexample.shrunk = finder.shrink(&counterexample.original, &generated)?;
            }
            let shown = counterexample.shrunk.as_mut().unwrap_or(&mut counterexample.original);
            resets::name_variables(self.code, self.subject, shown)?;
        } else if can_shrink {
            (self.on_event)(Event::Shrinking);
            // The search has already passed every generated input before the one that failed.
            let has_searched = matches!(counterexample.origin, Origin::Search | Origin::Wide);
            let generated = if has_searched { Vec::new() } else { self.take_corpus()? };
            let mut shrinker = Shrinker {
                code: self.code,
                solution: &mut self.solution,
                original: &counterexample.original,
                withheld: self.plan.withheld,
            };
            (counterexample.shrunk, counterexample.shrinking) = shrinker.shrink(&generated)?;
        }
        if counterexample.shrunk.is_some() || is_generated {
            self.double_check(counterexample.smallest(), None)?;
        }
        counterexample.explanation = self.code.explain(&counterexample.shown().example.input)?;
        Ok(counterexample)
    }
}
