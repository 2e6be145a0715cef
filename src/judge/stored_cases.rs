//! The first stage of a check: the stored cases, each with fresh globals and then all in one process.

use std::time::Duration;

use anyhow::Result;

use super::ahead::Ahead;
use super::check::{Check, Event};
use super::leak::LeakFinder;
use super::{
    CaseResult, Example, FailedRun, Origin, Plan, ProblemCode, Selection, answers, corpus, runaway,
    tiny,
};
use crate::problem::{Case, Tier, Verdict};
use crate::process::Limits;
use crate::program::{Call, Program};

/// Once the verdict is known, a case that needs more time than this is skipped.
const TIME_AFTER_FAILURE: Duration = Duration::from_secs(1);
/// The cases that are rerun in one process, to look for a leak, may take 1/300 of the time limit together. They get
/// 1/10 if no search follows, since the search would otherwise look for leaks too.
const REPEATED_SHARE: u32 = 300;
const REPEATED_SHARE_WITHOUT_SEARCH: u32 = 10;

type Found = Option<(Origin, FailedRun)>;

impl Check<'_, '_> {
    /// Fills in `results`, and returns the failure that decides the verdict.
    pub(super) fn stored_cases(
        &mut self,
        cases: &[Option<&Case>],
        mut ahead: Ahead,
        results: &mut [CaseResult],
    ) -> Result<Found> {
        let mut first: Found = None;
        // The outer Option is None until the tiny inputs have been tried. The inner one holds the failure that they
        // found.
        let mut on_tiny: Option<Found> = None;
        let is_scored = matches!(self.plan.selection, Selection::Scored(_));
        let (mut stopped, mut patience) = (false, self.plan.patience);
        for (position, (case, result)) in cases.iter().zip(&mut *results).enumerate() {
            let early = ahead.next(&mut self.solution, &cases[position..])?;
            if patience == Some(Duration::ZERO) {
                break;
            }
            if stopped && !(is_scored && case.is_some_and(|case| case.weight > 0.0)) {
                continue;
            }
            if self.subject.is_reference
                && case.is_some_and(|it| self.code.problem.takes_any_answer(it))
            {
                continue;
            }
            (self.on_event)(Event::Running { case: &result.name });
            let (example, origin) = match (case, &self.plan.selection) {
                (Some(case), _) => (self.code.example(case)?, Origin::Case(case.name.clone())),
                (None, Selection::Given(example)) => (example.clone(), Origin::Given),
                (None, _) => continue,
            };
            let is_sample = case.is_some_and(|case| case.tier == Tier::Sample);
            let later = &cases[position + 1..];
            let has_failed = first.is_some() || matches!(on_tiny, Some(Some(_)));
            // A case that earns points always gets all its time.
            let call = match early {
                Some(call) => Some(call),
                None if has_failed && !is_scored => self.call_briefly(&example)?,
                None if on_tiny.is_none() && !is_scored && self.tries_tiny_inputs() => {
                    let (code, plan, limits) = (&mut *self.code, self.plan, self.limits);
                    let mut twin = self.solution.twin();
                    let call;
                    (call, on_tiny) = tiny::run_while_looking(
                        &mut self.solution,
                        |solution| runaway::call(solution, &example, limits, is_sample),
                        || failure_on_tiny_input(code, &mut twin, plan, later, limits),
                    )?;
                    // The tiny inputs start after a wall-clock delay, and cancel the call if one of them fails. On a
                    // busy machine the call may have had little CPU time by then, so it gets another short try.
                    if call.is_some() { call } else { self.call_briefly(&example)? }
                }
                None => Some(runaway::call(&mut self.solution, &example, self.limits, is_sample)?),
            };
            let Some(call) = call else { break };
            (result.verdict, result.cpu, result.peak_kib) =
                (Verdict::Accepted, call.cpu, call.peak_kib);
            let Some(run) = answers::judge_call(self.code, &example, call, self.limits)? else {
                continue;
            };
            self.record_failure(*case, &run, result)?;
            if result.verdict == Verdict::TimeLimit {
                patience = patience.map(|left| left.saturating_sub(self.limits.cpu));
                if first.is_none() && on_tiny.is_none() && self.tries_tiny_inputs() {
                    let (code, solution) = (&mut *self.code, &mut self.solution);
                    on_tiny =
                        Some(failure_on_tiny_input(code, solution, self.plan, later, self.limits)?);
                }
            }
            first.get_or_insert((origin, run));
            // An endless loop or recursion should cost one limit, not one for each case.
            stopped |= self.plan.verdict_only
                || matches!(
                    result.verdict,
                    Verdict::TimeLimit
                        | Verdict::MemoryLimit
                        | Verdict::StackOverflow
                        | Verdict::CompileError
                );
        }
        let has_only_timed_out =
            first.as_ref().is_none_or(|(_, run)| run.failure.verdict() == Verdict::TimeLimit);
        let Some((origin, run)) = on_tiny.flatten().filter(|_| has_only_timed_out) else {
            return Ok(first);
        };
        if let Some(at) = results.iter().position(|it| origin == Origin::Case(it.name.clone())) {
            self.record_failure(cases[at], &run, &mut results[at])?;
        }
        Ok(Some((origin, run)))
    }

    fn record_failure(
        &mut self,
        case: Option<&Case>,
        run: &FailedRun,
        result: &mut CaseResult,
    ) -> Result<()> {
        self.double_check(run, case.map(|case| case.place.clone()))?;
        (self.on_event)(Event::Failed { case: &result.name, run });
        result.verdict = run.failure.verdict();
        result.message = run.message(self.subject.source);
        Ok(())
    }

    /// False if the caller only wants to know how a solution does on particular cases.
    fn tries_tiny_inputs(&self) -> bool {
        let plan = self.plan;
        !self.subject.is_reference
            && !plan.is_one_input()
            && (plan.search.is_some() || !plan.verdict_only)
    }

    /// Makes a call with at most [`TIME_AFTER_FAILURE`]. Returns None if it would have needed longer.
    fn call_briefly(&mut self, example: &Example) -> Result<Option<Call>> {
        let limits = Limits { cpu: self.limits.cpu.min(TIME_AFTER_FAILURE), ..self.limits };
        let call = runaway::call(&mut self.solution, example, limits, false)?;
        let is_cut_off = limits != self.limits && call.is_time_out();
        Ok(Some(call).filter(|_| !is_cut_off))
    }

    /// Looks for a leak once all the cases have passed, by running the quicker ones again in one process. Both orders
    /// are tried, since a maximum that is never reset shows only when a smaller answer follows a larger one.
    pub(super) fn leak_in_cases(
        &mut self,
        cases: &[Option<&Case>],
        results: &[CaseResult],
        will_search: bool,
    ) -> Result<Found> {
        let share = if will_search { REPEATED_SHARE } else { REPEATED_SHARE_WITHOUT_SEARCH };
        let chosen = quickest(results, self.limits.cpu / share);
        let slowest = chosen.iter().map(|at| results[*at].cpu).max().unwrap_or_default();
        let chosen: Vec<&Case> = chosen.into_iter().filter_map(|at| cases[at]).collect();
        let examples: Vec<Example> =
            chosen.iter().map(|case| self.code.example(case)).collect::<Result<_>>()?;
        let forward = self.plan.showable(examples.clone());
        let Some(first) = forward.first() else { return Ok(None) };
        // State that piles up can make a long run very slow, so two calls are tried first.
        let two: Vec<Example> = forward.iter().cycle().take(2).cloned().collect();
        let backward: Vec<Example> = forward.iter().rev().chain([first]).cloned().collect();
        let mut runs = vec![two, backward];
        runs.extend((forward.len() > 2).then_some(forward));
        for run in runs {
            let mut finder = LeakFinder::new(self.code, &mut self.solution, self.limits, slowest);
            if let Some(found) = finder.find(&run)? {
                let at = examples.iter().position(|it| it.input == found.example.input);
                return Ok(at.map(|at| (Origin::Case(chosen[at].name.clone()), found)));
            }
        }
        Ok(None)
    }
}

/// The positions, in order, of the two quickest cases that passed, and of as many more as fit in `time`.
fn quickest(results: &[CaseResult], time: Duration) -> Vec<usize> {
    let mut passed: Vec<usize> =
        (0..results.len()).filter(|at| results[*at].verdict == Verdict::Accepted).collect();
    passed.sort_by_key(|at| results[*at].cpu);
    // Each case's time includes start-up, which one process pays only once. The quickest case's time is taken as the
    // start-up time.
    let start_up = passed.first().map_or(Duration::ZERO, |at| results[*at].cpu);
    let totals = passed.iter().scan(Duration::ZERO, |total, at| {
        *total += results[*at].cpu - start_up;
        Some(*total)
    });
    let fitting = totals.take_while(|total| *total <= time).count();
    passed.truncate(fitting.max(2));
    passed.sort_unstable();
    passed
}

/// Looks for a failure on the easiest generated inputs. If the plan has no search, or no inputs can be generated, it
/// uses the tiny inputs among the `later` cases instead.
fn failure_on_tiny_input(
    code: &mut ProblemCode<'_>,
    solution: &mut Program,
    plan: &Plan<'_>,
    later: &[Option<&Case>],
    limits: Limits,
) -> Result<Found> {
    if let Some(search) = plan.search.filter(|_| corpus::why_no_inputs(code.problem).is_none()) {
        let easiest = plan.showable(corpus::easiest(code, search.seed)?);
        let found = tiny::first_failure(code, solution, &easiest, limits)?;
        return Ok(found.map(|(_, run)| (Origin::Tiny, run)));
    }
    let (mut names, mut examples) = (Vec::new(), Vec::new());
    for case in later.iter().flatten() {
        if case.stored_input().is_some() && case.tier <= Tier::Core {
            let example = code.example(case)?;
            if runaway::is_tiny(&example) {
                names.push(&case.name);
                examples.push(example);
            }
        }
    }
    let found = tiny::first_failure(code, solution, &examples, limits)?;
    Ok(found.map(|(position, run)| (Origin::Case(names[position].clone()), run)))
}
