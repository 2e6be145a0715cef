//! Makes a failing input as small as it can be while it still fails in the same way.

use std::time::Duration;

use anyhow::Result;

use super::maker::Scope;
use super::search::Scan;
use super::{Example, FailedRun, ProblemCode, Shrinking, answers, limits, runaway};
use crate::problem::{Param, Problem, Tier, constraints};
use crate::process::{Exceeded, Limits};
use crate::program::{Failure, Program};
use crate::value::minimise::{Space, Try, minimise};
use crate::value::{Bounds, Domain, Input, Random, Value, size};

/// Shrinking has two stages: trying smaller generated inputs, and editing the input. Each stops after this many
/// processes, or after one time limit.
const MAX_CALLS: usize = 600;
/// Editing stops after this many candidates that the problem's own solver cannot answer quickly.
const MAX_TOO_HARD: usize = 10;

/// The time for each stage when the failure is a stack overflow, since every failing try has to fill a stack.
const OVERFLOW_TIME: Duration = Duration::from_millis(400);
/// The least time for one try when the failure is the memory limit. Filling the memory is slow under a garbage
/// collector.
const FILLING_TIME: Duration = Duration::from_secs(1);

pub struct Shrinker<'s, 'a> {
    pub code: &'s mut ProblemCode<'a>,
    pub solution: &'s mut Program,
    pub original: &'s FailedRun,
    /// Inputs that must not be tried.
    pub withheld: &'s [Input],
}

impl Shrinker<'_, '_> {
    /// Returns a smaller failure if one was found, and how far shrinking got. `generated` is in order of size. Editing
    /// alone can get stuck, so it starts from the first generated input that fails in the same way.
    pub fn shrink(&mut self, generated: &[Example]) -> Result<(Option<FailedRun>, Shrinking)> {
        let original = self.original;
        let (found, scanned_all) =
            self.first_smaller(generated, &original.example, Some(&original.failure))?;
        let (edited, edited_all) = self.edit(found.as_ref().unwrap_or(&original.example))?;

        // The tries ran under tighter limits, and only a failure under the real ones is reported.
        let (mut shrunk, mut is_finished) = (None, scanned_all && edited_all);
        for example in edited.iter().chain(&found) {
            let overflows = matches!(original.failure, Failure::StackOverflow(_));
            let call = runaway::call(self.solution, example, original.limits, overflows)?;
            shrunk = answers::judge_call(self.code, example, call, original.limits)?
                .filter(|run| run.failure.is_like(&original.failure));
            if shrunk.is_some() {
                break;
            }
            is_finished = false;
        }
        if !is_finished {
            return Ok((shrunk, Shrinking::Unfinished));
        }
        let smallest = &shrunk.as_ref().unwrap_or(original).example;
        let fails_otherwise = self.first_smaller(generated, smallest, None)?.0.is_some();
        Ok((
            shrunk,
            if fails_otherwise { Shrinking::SmallestOfItsKind } else { Shrinking::Smallest },
        ))
    }

    /// The limits for one try, and the total time for a stage.
    fn probe(&self) -> (Limits, Duration) {
        let FailedRun { example, failure, limits, .. } = self.original;
        if let Failure::StackOverflow(_) = failure {
            return (runaway::with_ordinary_stack(limits::probe(*limits), example), OVERFLOW_TIME);
        }
        let mut probe = limits::probe(*limits);
        if *failure == Failure::Exceeded(Exceeded::Memory) {
            probe.cpu = probe.cpu.max(FILLING_TIME.min(limits.cpu));
        }
        (probe, limits.cpu)
    }

    /// Returns the first example that is smaller than `than` and fails. The flag is true if every example before it was
    /// run without hitting a limit.
    fn first_smaller(
        &mut self,
        generated: &[Example],
        than: &Example,
        like: Option<&Failure>,
    ) -> Result<(Option<Example>, bool)> {
        let problem = self.code.problem;
        let most = weight(problem, &than.input);
        let smaller: Vec<Example> = generated
            .iter()
            .filter(|example| weight(problem, &example.input) < most)
            .cloned()
            .collect();
        let (limits, time) = self.probe();
        let mut scan = Scan::new(self.solution, limits, time, MAX_CALLS);
        let found = scan.first_failure(self.code, &smaller, like)?;
        let is_complete = scan.limits_hit == 0 && (found.is_some() || scan.tried == smaller.len());
        Ok((found.map(|run| run.example), is_complete))
    }

    /// Drops and simplifies parts of the input. The flag is true if every further edit of the result was run without
    /// hitting a limit.
    fn edit(&mut self, start: &Example) -> Result<(Option<Example>, bool)> {
        let problem = self.code.problem;
        if Scope::Search.shapes(problem).is_err() {
            return Ok((None, false));
        }
        let (limits, time) = self.probe();
        let mut scan = Scan::new(self.solution, limits, time, MAX_CALLS);
        let (mut smallest, mut too_hard) = (None, 0);
        // How many tries had been inconclusive when `smallest` was found.
        let mut undecided_before = 0;
        let spaces = spaces(problem, &start.input);
        let (_, is_complete) = minimise(
            &spaces,
            start.input.clone(),
            |before, edited, position| {
                within_constraints(problem, &spaces, before, edited, position)
            },
            |input| -> Result<Try> {
                if scan.is_spent() || too_hard == MAX_TOO_HARD {
                    return Ok(Try::GiveUp);
                }
                if self.withheld.contains(input) || self.code.validate(&[input])?[0].is_some() {
                    return Ok(Try::Passes);
                }
                let answer = self.code.solve_within(input, limits::probe(limits::full(problem)))?;
                let Some(expected) = answer.or(problem.awaits_reference().then_some(Value::None))
                else {
                    too_hard += 1;
                    return Ok(Try::Passes);
                };
                let example = Example { input: input.clone(), expected };
                if scan.judge(self.code, &example, Some(&self.original.failure))?.is_none() {
                    return Ok(Try::Passes);
                }
                (smallest, undecided_before) = (Some(example), too_hard + scan.limits_hit);
                Ok(Try::Fails)
            },
        )?;
        Ok((smallest, is_complete && too_hard + scan.limits_hit == undecided_before))
    }
}

/// After the parameter at `position` has been edited, changes the others to satisfy the constraints. Otherwise two
/// lists that must have equal lengths could never be shortened. Returns None if the result is illegal or no simpler
/// than `before`.
fn within_constraints(
    problem: &Problem,
    spaces: &[Space<'_>],
    before: &Input,
    edited: Input,
    position: usize,
) -> Option<Input> {
    let Problem { constraints: all, signature, .. } = problem;
    if constraints::check(all, signature, &edited, None).is_ok() {
        return Some(edited);
    }
    let bounds: Vec<&Bounds> = spaces.iter().map(|space| &space.bounds).collect();
    let mended =
        constraints::mended(all, signature, &bounds, &edited, Some(position), &mut Random::new(0));
    let is_legal =
        spaces.iter().zip(&mended).all(|(space, it)| space.bounds.check(it, space.ty).is_ok())
            && constraints::check(all, signature, &mended, None).is_ok();
    (is_legal && weight(problem, &mended) < weight(problem, before)).then_some(mended)
}

/// A sort key for inputs. One with fewer scalars is smaller, and ties go to the one with simpler scalars.
pub(super) fn weight(problem: &Problem, input: &Input) -> (usize, u64) {
    let mut ranks = 0u64;
    for (value, param) in input.iter().zip(&problem.params) {
        value.each_scalar(&mut |scalar| ranks = ranks.saturating_add(scalars(param).rank(scalar)));
    }
    (size(input), ranks)
}

/// The values that shrinking may put in place of a scalar: the widest range that the problem declares.
fn scalars(param: &Param) -> &Domain {
    let widest_first =
        [&param.notation.legal, &param.core, &param.search].map(|bounds| &bounds.scalars);
    widest_first.into_iter().find(|domain| **domain != Domain::Any).unwrap_or(&Domain::Any)
}

/// The bounds for every candidate: those of the narrowest tier that `start` is in. Where that tier leaves a length
/// open, the search bounds give the minimum.
fn spaces<'a>(problem: &'a Problem, start: &Input) -> Vec<Space<'a>> {
    let in_core = problem.check_bounds(start, |param| &param.core).is_ok();
    let for_param = |param: &'a Param| {
        let mut bounds = param.bounds(if in_core { Tier::Core } else { Tier::Challenge }).clone();
        let lengths = bounds.lengths.iter_mut().chain([&mut bounds.cells]);
        for (length, searched) in
            lengths.zip(param.search.lengths.iter().chain([&param.search.cells]))
        {
            if let (None, Some(searched)) = (&length, searched) {
                *length = Some(*searched.start()..=usize::MAX);
            }
        }
        Space { ty: param.ty(), scalars: scalars(param), bounds }
    };
    problem.params.iter().map(for_param).collect()
}
