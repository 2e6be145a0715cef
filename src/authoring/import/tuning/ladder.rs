//! Finds how large inputs can be while the reference still solves them in few steps. Each dimension
//! of the input climbs a ladder of sizes, one rung at a time.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;

use super::fault_of;
use super::reach::{Axis, Dimension, Reach, Style};
use crate::judge::{Maker, ProblemCode, Scope, limits, metered};
use crate::problem::Tier;
use crate::process::Limits;
use crate::program::Failure;
use crate::value::{Input, Random, Value};

/// How many inputs are tried on each rung.
const SAMPLES: usize = 12;
/// The reference's step limit on a search input. It is low because the search tries thousands of
/// inputs, and a time-out on any of them fails a solution.
const SEARCH_STEPS: u32 = 4_000;
const SEARCH_RUNGS: [u64; 14] = [3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 50, 100, 1_000];
const WIDE_RUNGS: [u64; 13] =
    [8, 10, 12, 16, 20, 30, 50, 100, 300, 1_000, 10_000, 1_000_000, u64::MAX];
const WIDEST_LENGTH: u64 = 300;
/// The search tries every legal input if there are at most `WHOLE_INPUTS`, at most
/// `WHOLE_HARD_INPUTS` of them take over `EASY_STEPS`, and none takes over `MOST_STEPS`.
const WHOLE_INPUTS: usize = 5_000;
const WHOLE_HARD_INPUTS: usize = 30;
const EASY_STEPS: u32 = 20_000;
/// About a tenth of the steps that Python manages within its time limit. The margin is for right
/// solutions that are less clever than the reference.
const MOST_STEPS: u32 = 3_000_000;
/// If the page promises that the answer fits its type, inputs stop growing once answers are this
/// large. In some languages the reference would overflow silently, and its wrong answer would then
/// fail right solutions.
const SAFE_ANSWER: u64 = 1 << 24;
/// A library call counts as one step however long it takes, so there is a time limit too.
const TIME: Duration = Duration::from_millis(400);

pub struct Ladder<'c, 'a> {
    pub code: &'c mut ProblemCode<'a>,
    pub random: Random,
    /// How the reference failed on a small input, if it did.
    pub crash: Option<String>,
    /// The reference gave an answer that is too large for the answer's type.
    pub answer_overflowed: bool,
}

/// The result of running the reference on one input.
pub enum Tried {
    Solved(Value),
    TooHard,
    /// The answer is near or beyond a bound that the page sets on it. The answer is included if it
    /// is still within the bound.
    TooLarge(Option<Value>),
    /// With a sentence that describes the crash.
    Crashed(String),
}

/// Whether the reference's steps can be counted. That always works for an interpreted language, but
/// a compiled one may use syntax that the instrumenter breaks.
pub fn can_count_steps(code: &mut ProblemCode<'_>) -> Result<bool> {
    let limits = limits::full(code.problem);
    Ok(fault_of(metered(code, &[] as &[Input], 1, limits, |_| true))?.is_none())
}

impl<'c, 'a> Ladder<'c, 'a> {
    pub fn new(code: &'c mut ProblemCode<'a>) -> Self {
        Ladder { code, random: Random::new(0), crash: None, answer_overflowed: false }
    }

    /// A random legal input of this reach. Returns None if four tries find none.
    pub fn input(&mut self, reach: &Reach, style: Style) -> Result<Option<Input>> {
        for _ in 0..4 {
            let input = reach.input(self.code.problem, style, &mut self.random);
            if self.is_legal(&input)? {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    pub fn is_legal(&mut self, input: &[Value]) -> Result<bool> {
        Ok(self.code.why_invalid(input, Tier::Core)?.is_none())
    }

    /// Runs the reference on one input for a large case.
    pub fn try_large(&mut self, input: &Input) -> Result<Tried> {
        Ok(self.tried(std::slice::from_ref(input), MOST_STEPS, 0)?.remove(0))
    }

    /// Runs the reference on each input. It stops early once more than `most_unsolved` inputs have
    /// gone unsolved.
    pub fn tried(
        &mut self,
        inputs: &[Input],
        steps: u32,
        most_unsolved: usize,
    ) -> Result<Vec<Tried>> {
        let (problem, unsolved) = (self.code.problem, Cell::new(0));
        // Counting steps slows an interpreter down several times.
        let cpu = if steps > EASY_STEPS { problem.time_limit } else { TIME };
        let limits = Limits { cpu, ..limits::full(problem) };
        let results = metered(self.code, inputs, steps, limits, |_| {
            unsolved.replace(unsolved.get() + 1) >= most_unsolved
        })?;
        let tried = |(result, input): (Result<Value, Failure>, &Input)| match result {
            Ok(answer) if problem.check_answer(input, &answer).is_err() => Tried::TooLarge(None),
            Ok(answer)
                if problem.constrains_answer() && answer.largest_magnitude() >= SAFE_ANSWER =>
            {
                Tried::TooLarge(Some(answer))
            }
            Ok(answer) => Tried::Solved(answer),
            Err(Failure::Exceeded(_)) => Tried::TooHard,
            Err(failure) if failure.is_integer_overflow() && problem.constrains_answer() => {
                Tried::TooLarge(None)
            }
            Err(failure) => {
                self.answer_overflowed |=
                    failure.is_integer_overflow() && matches!(failure, Failure::WrongType(_));
                Tried::Crashed(format!(
                    "the solution fails on {}: {}",
                    problem.describe(input),
                    failure.describe(limits)
                ))
            }
        };
        Ok(results.into_iter().zip(inputs).map(tried).collect())
    }

    /// The number of legal inputs, if they are few and easy enough for the search to try them all.
    pub fn whole_domain(&mut self, can_measure: bool) -> Result<Option<usize>> {
        let problem = self.code.problem;
        let shapes = Scope::Search.shapes(problem).unwrap_or_default();
        let most =
            shapes.iter().fold(1u64, |product, shape| product.saturating_mul(shape.most_values()));
        if most > 6 * WHOLE_INPUTS as u64 {
            return Ok(None);
        }
        let all =
            Maker::new(problem, Scope::Search, 0, &[]).smallest(self.code, WHOLE_INPUTS + 1, 0)?;
        if all.len() > WHOLE_INPUTS || problem.constrains_answer() {
            return Ok(None);
        }
        if !can_measure {
            // If the input is a single number, the site's own tests surely include the hardest one,
            // so a right solution can handle them all.
            let is_one_number = matches!(&problem.params[..], [only] if only.ty().is_scalar());
            return Ok((problem.reference.is_none() && is_one_number).then_some(all.len()));
        }
        // The last inputs are likely to be the hardest, so trying them first fails soonest.
        let mut left: Vec<Input> = all.iter().rev().cloned().collect();
        for (steps, most_unsolved) in [(EASY_STEPS, WHOLE_HARD_INPUTS), (MOST_STEPS, 0)] {
            let tried = self.tried(&left, steps, most_unsolved)?;
            let unsolved = tried.iter().zip(left).filter(|(it, _)| !matches!(it, Tried::Solved(_)));
            left = unsolved.map(|(_, input)| input).collect();
            if left.len() > most_unsolved {
                return Ok(None);
            }
        }
        Ok(Some(all.len()))
    }

    /// Finds the search bounds.
    pub fn search(&mut self) -> Result<Reach> {
        let problem = self.code.problem;
        let examples = Reach::of_examples(problem);
        let is_alone = problem.params.len() == 1;
        // A quick reference says nothing about how long plain backtracking takes, so these ceilings
        // apply whatever the reference manages.
        let ceiling = examples.with(|it| match (it.axis, problem.params[it.param].ty().depth()) {
            (Axis::Numbers, 0) if is_alone => 1_000,
            (Axis::Numbers, 0) => it.size.clamp(30, 200),
            (Axis::Numbers, _) => it.size.clamp(16, 50),
            (Axis::Length(_), 1) if it.has_low_bound() => 7,
            (Axis::Length(_), 1) => it.size.clamp(10, 16),
            (Axis::Length(0), _) if !problem.params[it.param].ty().is_grid() => it.size.clamp(6, 8),
            (Axis::Length(_), _) if it.has_low_bound() => 4,
            (Axis::Length(_), _) => it.size.clamp(4, 6),
        });
        let floor = ceiling.with(|it| if it.affects_time() { 2 } else { 4 });
        let found = self.climb(floor, &ceiling, &SEARCH_RUNGS, SEARCH_STEPS, 0)?;
        if self.input(&found, Style::Uniform)?.is_some() {
            return Ok(found);
        }
        // No legal input was found. The values in a list may have to be far from zero, as years
        // are, so they get their full range.
        Ok(found.with(|it| if it.affects_time() { it.size } else { it.bound }))
    }

    /// Finds the wide bounds, by climbing on from the search bounds.
    pub fn wide(&mut self, search: &Reach) -> Result<Reach> {
        let problem = self.code.problem;
        let ceiling =
            Reach::of(
                problem,
                |it| if it.axis == Axis::Numbers { u64::MAX } else { WIDEST_LENGTH },
            );
        // A crash on large values only limits the wide bounds. It is not reported, since the small
        // inputs are unaffected.
        let crash = self.crash.take();
        let found = self.climb(
            search.clone(),
            &ceiling,
            &WIDE_RUNGS,
            problem.search.wide_steps,
            2 * SAMPLES / 3,
        );
        self.crash = crash;
        found
    }

    /// Raises each dimension by one rung in turn, for as long as the reference leaves at most
    /// `most_unsolved` samples unsolved.
    fn climb(
        &mut self,
        mut reach: Reach,
        ceiling: &Reach,
        rungs: &[u64],
        steps: u32,
        most_unsolved: usize,
    ) -> Result<Reach> {
        let mut open: Vec<usize> = (0..reach.0.len()).collect();
        while !open.is_empty() {
            for at in std::mem::take(&mut open) {
                let (Dimension { size, .. }, most) = (reach.0[at], ceiling.0[at].size);
                let Some(rung) = rungs.iter().find(|rung| **rung > size).filter(|_| size < most)
                else {
                    continue;
                };
                let mut higher = reach.clone();
                higher.0[at].size = most.min(*rung);
                if self.manages(&higher, steps, most_unsolved)? {
                    reach = higher;
                    open.push(at);
                }
            }
        }
        Ok(reach)
    }

    /// Whether the reference solves inputs of this reach. A reach that is too small to hold any
    /// legal input counts as solved, so that the climb goes on.
    fn manages(&mut self, reach: &Reach, steps: u32, most_unsolved: usize) -> Result<bool> {
        let mut inputs = Vec::new();
        for style in [Style::Dense, Style::Uniform, Style::Ascending, Style::Uniform]
            .into_iter()
            .cycle()
            .take(SAMPLES)
        {
            inputs.extend(self.input(reach, style)?.filter(|input| !inputs.contains(input)));
        }
        let most_unsolved = most_unsolved * inputs.len() / SAMPLES;
        let mut too_hard = 0;
        for tried in self.tried(&inputs, steps, most_unsolved)? {
            match tried {
                Tried::Solved(_) => {}
                Tried::TooHard => too_hard += 1,
                Tried::TooLarge(_) => return Ok(false),
                Tried::Crashed(sentence) => {
                    self.crash.get_or_insert(sentence);
                    return Ok(false);
                }
            }
        }
        Ok(too_hard <= most_unsolved)
    }
}
