//! Makes legal inputs from a problem's bounds and its generator.

use std::collections::HashSet;

use anyhow::Result;

use super::{Example, Pattern, ProblemCode};
use crate::problem::{Param, Problem, constraints};
use crate::value::lookalikes::respelled;
use crate::value::mutate::mutate;
use crate::value::sample::{sample, sample_wide};
use crate::value::{
    Bounds, Domain, Input, Random, Shape, Type, Value, enumerate, fingerprint, size,
};

pub const CHUNK: usize = 1_000;
/// A validator may refuse most of what the bounds allow, so up to this many candidates are made for each input wanted.
pub const OFFERED_PER_WANTED: usize = 10;
/// The smallest inputs are listed in memory, so `--stress` spends the rest on random ones.
pub const MAX_SMALLEST: usize = 100_000;

/// The most items in a patterned list, and in each direction of a patterned table.
const PATTERNED_LENGTH: usize = 300;
const PATTERNED_SIDE: usize = 30;

/// Which of a parameter's bounds to generate inputs within.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Search,
    Wide,
}

impl Scope {
    fn bounds(self, param: &Param) -> &Bounds {
        match self {
            Scope::Search => &param.search,
            Scope::Wide => &param.wide,
        }
    }

    /// The shape of each parameter's values, or why they cannot be listed. Where the wide bounds leave a length or
    /// range open, the search bounds are used, since a guess could give an input that the author never meant.
    pub fn shapes(self, problem: &Problem) -> Result<Vec<Shape>, String> {
        let shapes = problem.params.iter().map(|param| {
            let mut bounds = self.bounds(param).clone();
            if bounds.scalars == Domain::Any {
                bounds.scalars = param.search.scalars.clone();
            }
            let shape = Shape::new(param.ty(), &bounds).or_else(|_| {
                Shape::new(param.ty(), &Bounds { scalars: bounds.scalars, ..param.search.clone() })
            });
            shape.map_err(|lack| format!("`{}` {lack}", param.name))
        });
        shapes.collect()
    }

    /// The input, changed to fit the constraints if it does not. The parameter at `kept` stays as it is.
    fn mended(
        self,
        problem: &Problem,
        input: Input,
        kept: Option<usize>,
        random: &mut Random,
    ) -> Input {
        if problem.constraints.is_empty() {
            return input;
        }
        let bounds: Vec<&Bounds> = problem.params.iter().map(|param| self.bounds(param)).collect();
        constraints::mended(&problem.constraints, &problem.signature, &bounds, &input, kept, random)
    }
}

/// Generates inputs, and never returns the same input twice.
pub struct Maker<'a> {
    problem: &'a Problem,
    scope: Scope,
    shapes: Option<Vec<Shape>>,
    random: Random,
    seen: HashSet<u64>,
}

impl<'a> Maker<'a> {
    pub fn new(problem: &'a Problem, scope: Scope, seed: u64, tried: &[Example]) -> Self {
        let seen = tried.iter().map(|example| fingerprint(&example.input)).collect();
        Maker {
            problem,
            scope,
            shapes: scope.shapes(problem).ok(),
            random: Random::new(seed),
            seen,
        }
    }

    /// Returns up to `wanted` of the smallest legal inputs that are new. `passed` is how many of the smallest were
    /// tried earlier, so that enough candidates are listed to get beyond them.
    pub fn smallest(
        &mut self,
        code: &mut ProblemCode<'_>,
        wanted: usize,
        passed: usize,
    ) -> Result<Vec<Input>> {
        let Some(shapes) = self.shapes.as_ref().filter(|_| wanted > 0) else {
            return Ok(Vec::new());
        };
        let may_refuse = self.problem.validator.is_some() || !self.problem.constraints.is_empty();
        let offered = if may_refuse { OFFERED_PER_WANTED } else { 1 };
        let candidates =
            enumerate::smallest(shapes, ((wanted + passed) * offered).min(3 * MAX_SMALLEST));
        let mut kept = Vec::new();
        for chunk in candidates.chunks(CHUNK) {
            kept.extend(self.new_and_legal(code, chunk.to_vec(), wanted - kept.len())?);
            if kept.len() == wanted {
                break;
            }
        }
        Ok(kept)
    }

    /// Returns up to `wanted` random legal inputs. They are sorted by size, so that the first to fail is a small one.
    pub fn random(&mut self, code: &mut ProblemCode<'_>, wanted: usize) -> Result<Vec<Input>> {
        let mut kept = Vec::new();
        for _ in 0..OFFERED_PER_WANTED {
            let candidates = self.draw(code, if kept.len() < wanted { wanted } else { 0 })?;
            let fresh = self.new_and_legal(code, candidates, wanted - kept.len())?;
            if fresh.is_empty() {
                break;
            }
            kept.extend(fresh);
        }
        kept.sort_by_cached_key(|input| size(input));
        Ok(kept)
    }

    /// Returns random candidates, which may be illegal. If the problem has a generator, it makes three quarters of
    /// them, and the rest are drawn from the bounds to cover what it misses. Otherwise all are drawn from the bounds
    /// and adjusted to fit the constraints.
    pub fn draw(&mut self, code: &mut ProblemCode<'_>, count: usize) -> Result<Vec<Input>> {
        let (random, scope) = (&mut self.random, self.scope);
        let mut inputs = Vec::new();
        if let Some(shapes) = &self.shapes {
            let plain = if self.problem.generator.is_some() { count / 4 } else { count };
            for _ in 0..plain {
                let growth = random.between(30, 130).min(100);
                let value = |shape| match scope {
                    Scope::Search => sample(shape, growth, random),
                    Scope::Wide => sample_wide(shape, random),
                };
                let input = shapes.iter().map(value).collect();
                inputs.push(match self.problem.generator {
                    Some(_) => input,
                    None => scope.mended(self.problem, input, None, random),
                });
            }
        }
        let budget = &self.problem.search;
        let sizes = if scope == Scope::Wide { &budget.wide_size } else { &budget.generator_size };
        let recipe =
            |_| (random.next_u64() as u32, random.between(*sizes.start(), *sizes.end()) as u32);
        let recipes: Vec<_> = (inputs.len()..count).map(recipe).collect();
        let alphabet = alphabet(self.problem).filter(|_| scope == Scope::Wide);
        inputs.extend(code.generate(&recipes)?.into_iter().map(|input| match &alphabet {
            Some(alphabet) if random.chance(60) => respelled(&input, alphabet, random),
            _ => input,
        }));
        random.shuffle(&mut inputs);
        Ok(inputs)
    }

    /// Returns candidates of each [`Pattern`] in turn, in random sizes. They may be illegal.
    pub fn patterned(&mut self, count: usize) -> Vec<Input> {
        let (problem, scope, random) = (self.problem, self.scope, &mut self.random);
        let mut patterns = Pattern::all(problem);
        random.shuffle(&mut patterns);
        let input = |pattern: &Pattern| {
            // Every parameter is scaled by the same percentage, so that lengths which were equal stay equal.
            let percent = random.between(10, 130).min(100);
            let narrowed = |param: &Param| {
                let (mut bounds, depth) = (scope.bounds(param).clone(), param.ty().depth());
                let most = if depth > 1 { PATTERNED_SIDE } else { PATTERNED_LENGTH };
                for lengths in bounds.lengths.iter_mut().flatten() {
                    let longest = (most.min(*lengths.end()) * percent).div_ceil(100);
                    *lengths = *lengths.start()..=longest.max(*lengths.start());
                }
                // A single number is scaled by its count of digits: at 50%, a bound of 1,000,000 becomes 1,000.
                if let (0, Domain::Range(low, high @ 1..)) = (depth, &mut bounds.scalars) {
                    let dropped = high.ilog10() * (100 - percent as u32) / 100;
                    *high = (*high / 10i64.pow(dropped)).max(*low);
                }
                bounds
            };
            let bounds: Vec<Bounds> = problem.params.iter().map(narrowed).collect();
            pattern.input(problem, &bounds, random)
        };
        patterns.iter().cycle().take(count).filter_map(input).collect()
    }

    /// Returns candidates that are each a few mutations away from one of `starts`. They may be illegal.
    pub fn varied(&mut self, starts: &[Input], count: usize) -> Vec<Input> {
        let Some(shapes) = self.shapes.as_ref().filter(|_| !starts.is_empty()) else {
            return Vec::new();
        };
        let (problem, random) = (self.problem, &mut self.random);
        let vary = |_| {
            let mut input = random.pick(starts).clone();
            let mut changed = 0;
            for _ in 0..*random.pick(&[1, 1, 2, 3, 5]) {
                changed = random.below(input.len());
                input[changed] = mutate(&input[changed], &shapes[changed], random);
            }
            let (other, ty) = (random.below(input.len()), problem.params[changed].ty());
            if other != changed && problem.params[other].ty() == ty && random.chance(50) {
                input[other] = similar_value(&input[changed], ty, random);
            }
            self.scope.mended(problem, input, Some(changed), random)
        };
        (0..count).map(vary).collect()
    }

    pub fn is_within_bounds(&self, input: &Input) -> bool {
        self.problem.check_bounds(input, |param| self.scope.bounds(param)).is_ok()
    }

    /// The first `wanted` candidates that are new and legal.
    pub fn new_and_legal(
        &mut self,
        code: &mut ProblemCode<'_>,
        mut candidates: Vec<Input>,
        wanted: usize,
    ) -> Result<Vec<Input>> {
        candidates.retain(|input| {
            !self.seen.contains(&fingerprint(input)) && self.is_within_bounds(input)
        });
        let refusals = code.validate(&candidates)?;
        let legal = candidates.into_iter().zip(refusals).filter(|(_, refusal)| refusal.is_none());
        Ok(legal
            .map(|(input, _)| input)
            .filter(|input| self.seen.insert(fingerprint(input)))
            .take(wanted)
            .collect())
    }
}

/// Returns the same value, a shuffle of it, or a part of it. In many problems the answer is "yes" only if two
/// parameters are alike, as with anagrams.
fn similar_value(value: &Value, ty: &Type, random: &mut Random) -> Value {
    let mut items = value.items();
    match random.below(4) {
        _ if ty.item().is_none() || items.is_empty() => return value.clone(),
        0 => random.shuffle(&mut items),
        1 => items.retain(|_| random.chance(70)),
        2 => drop(items.drain(..random.below(items.len()))),
        _ => {}
    }
    Value::sequence(ty, items)
}

/// The letters that the wide bounds allow, if they list any.
fn alphabet(problem: &Problem) -> Option<Domain> {
    let param = problem.params.iter().find(|param| param.ty().scalar() == Type::Char)?;
    let Domain::Values(values) = &param.wide.scalars else { return None };
    let letters: Vec<_> = values
        .iter()
        .filter(|value| value.as_char().is_some_and(char::is_alphabetic))
        .cloned()
        .collect();
    (!letters.is_empty()).then_some(Domain::Values(letters))
}
