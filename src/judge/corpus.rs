//! Generated inputs with the reference's answers: the smallest inputs in order, then seeded random ones, then large
//! ones from the wide bounds. If a problem has no reference yet, the inputs have no answers.

use std::fs;

use anyhow::{Context, Result};

use super::balance::balanced;
use super::maker::{CHUNK, MAX_SMALLEST, Maker, OFFERED_PER_WANTED, Scope};
use super::{Example, ProblemCode, Search, answers, limits, solved_within};
use crate::problem::{CaseInput, Problem};
use crate::program::Key;
use crate::value::wire::{self, Decoder};
use crate::value::{Input, Type, Value, fingerprint, size};
use crate::wording::quote;

const CORPUS_FILE: &str = "corpus";
/// [`easiest`] returns up to 256 inputs. Its candidates include 4 from each of the generator's 6 lowest sizes.
const EASIEST: usize = 256;
const LOWEST_SIZES: usize = 6;
const SEEDS_FOR_EACH_SIZE: u32 = 4;

const NO_SOLVER: &str = "the problem has no reference solver";

/// Why no inputs can be generated together with their answers, if none can.
pub fn why_none(problem: &Problem) -> Option<String> {
    why_no_inputs(problem).or_else(|| problem.awaits_reference().then(|| NO_SOLVER.to_owned()))
}

/// Why no inputs can be generated, if none can. Guessing at undeclared bounds could fail a right
/// solution on an input that the author never meant.
pub fn why_no_inputs(problem: &Problem) -> Option<String> {
    if problem.best_solver().is_none() && !problem.awaits_reference() {
        return Some(NO_SOLVER.to_owned());
    }
    if let Some(rule) = problem.search.unread.first() {
        return Some(format!(
            "`unread` in problem.toml lists a rule that they might break: {}",
            quote(rule)
        ));
    }
    if problem.is_program() && problem.generator.is_none() {
        return Some("the problem has no generator".to_owned());
    }
    Scope::Search.shapes(problem).err().filter(|_| problem.generator.is_none())
}

/// The inputs of an ordinary search: as many as the problem's `[search]` asks for, within the search bounds.
pub fn standard(code: &mut ProblemCode<'_>, seed: u64) -> Result<Vec<Example>> {
    cached(code, "corpus", seed, |code| {
        let budget = &code.problem.search;
        let mut maker = Maker::new(code.problem, Scope::Search, seed, &[]);
        let smallest = maker.smallest(code, budget.smallest, 0)?;
        let mut examples = solved(code, smallest)?;
        let random = maker.random(code, budget.random)?;
        let random = solved(code, random)?;
        examples.extend(balanced(code, &mut maker, random, &examples, solved)?);
        Ok(examples)
    })
}

/// The inputs that are likely to take the least work, easiest first. Every sudoku has 81 cells, so among
/// inputs of one size only the generator knows which are easy.
pub fn easiest(code: &mut ProblemCode<'_>, seed: u64) -> Result<Vec<Example>> {
    cached(code, "easiest inputs", seed, |code| {
        let sizes = code.problem.search.generator_size.clone().take(LOWEST_SIZES);
        let recipes: Vec<(u32, u32)> = sizes
            .flat_map(|size| (0..SEEDS_FOR_EACH_SIZE).map(move |seed| (seed, size as u32)))
            .collect();
        let generated = code.generate(&recipes)?;
        let mut maker = Maker::new(code.problem, Scope::Search, seed, &[]);
        let inputs = maker.new_and_legal(code, generated, usize::MAX)?;
        let mut examples = solved(code, inputs)?;
        examples.extend(standard(code, seed)?);
        examples.sort_by_cached_key(|example| size(&example.input));
        examples.truncate(EASIEST);
        Ok(examples)
    })
}

/// Inputs from the wide bounds that the reference solves in few steps, smaller ones
/// first. None of them is among the standard ones.
pub fn wide(code: &mut ProblemCode<'_>, seed: u64) -> Result<Vec<Example>> {
    let budget = &code.problem.search;
    if budget.wide == 0 {
        return Ok(Vec::new());
    }
    cached(code, "wide corpus", seed, |code| {
        let mut known = standard(code, seed)?;
        let mut maker = Maker::new(code.problem, Scope::Wide, seed, &known);
        let solve = |code: &mut ProblemCode<'_>, inputs| match code.problem.awaits_reference() {
            true => solved(code, inputs),
            false => solved_within(code, inputs, budget.wide_steps),
        };
        let mut patterned = Vec::new();
        if budget.balance && code.problem.generator.is_none() {
            let candidates = maker.patterned(budget.wide / 2);
            let inputs = maker.new_and_legal(code, candidates, 2 * budget.wide / 5)?;
            patterned = solve(code, inputs)?;
        }
        let (mut examples, wanted) = (Vec::new(), budget.wide - patterned.len());
        for _ in 0..2 * OFFERED_PER_WANTED {
            let candidates = maker.draw(code, budget.wide.div_ceil(2).max(4))?;
            let inputs = maker.new_and_legal(code, candidates, usize::MAX)?;
            examples.extend(solve(code, inputs)?);
            if examples.len() >= wanted {
                break;
            }
        }
        examples.truncate(wanted);
        examples.sort_by_cached_key(|example| size(&example.input));
        known.extend(patterned.iter().cloned());
        let mut examples = balanced(code, &mut maker, examples, &known, solve)?;
        examples.extend(patterned);
        examples.sort_by_cached_key(|example| size(&example.input));
        answers::ensure_checker_accepts(code, &examples)?;
        Ok(examples)
    })
}

fn cached<'a>(
    code: &mut ProblemCode<'a>,
    kind: &str,
    seed: u64,
    make: impl FnOnce(&mut ProblemCode<'a>) -> Result<Vec<Example>>,
) -> Result<Vec<Example>> {
    let problem = code.problem;
    let sources = [
        &problem.reference,
        &problem.fast,
        &problem.checker,
        &problem.output_validator,
        &problem.validator,
        &problem.generator,
    ];
    let key = Key::new(kind)
        .with(env!("KATA_GENERATOR_HASH"))
        .with(format!("{:?} {:?} {:?} {seed}", problem.signature, problem.params, problem.search))
        .with(format!("{:?}", problem.constraints));
    // Balancing mutates the stored cases, so the result depends on them too.
    let starts = problem.cases.iter().filter(|_| problem.search.balance);
    let key = starts.fold(key, |key, case| match &case.input {
        CaseInput::Stored(input) => key.with(fingerprint(input).to_string()),
        CaseInput::Generated { .. } => key,
    });
    let answer_type = match problem.awaits_reference() {
        true => &Type::option(problem.answer.ty.clone()),
        false => &problem.answer.ty,
    };
    let key = sources.iter().fold(key, |key, source| {
        key.with(format!("{:?}", source.as_ref().map(|source| (&source.extension, &source.text))))
    });
    let entry = code.builder.cache.get_or_make(&key, |folder| {
        let mut bytes = Vec::new();
        for example in make(code)? {
            let values = example.input.iter().zip(problem.signature.param_types());
            values.for_each(|(value, ty)| wire::encode(value, ty, &mut bytes));
            wire::encode(&*example.expected.loaded()?, answer_type, &mut bytes);
        }
        Ok(fs::write(folder.join(CORPUS_FILE), bytes)?)
    })?;
    let bytes = fs::read(entry.files().join(CORPUS_FILE))?;
    let mut decoder = Decoder::new(&bytes);
    let mut examples = Vec::new();
    while !decoder.is_done() {
        let input: Option<Input> =
            problem.signature.param_types().map(|ty| decoder.next(ty).ok()).collect();
        let (input, expected) =
            input.zip(decoder.next(answer_type).ok()).context("the cached inputs are damaged")?;
        examples.push(Example { input, expected });
    }
    Ok(examples)
}

/// Pairs each input with the reference's answer, and drops inputs that the answer shows to be illegal. It is an error
/// if the reference needs more than a learner's limits.
fn solved(code: &mut ProblemCode<'_>, inputs: Vec<Input>) -> Result<Vec<Example>> {
    let (problem, limits) = (code.problem, limits::full(code.problem));
    if problem.awaits_reference() {
        return Ok(inputs
            .into_iter()
            .map(|input| Example { input, expected: Value::None })
            .collect());
    }
    let answers = code.solver(false)?.answer_each(&inputs, limits)?;
    let solved = inputs.into_iter().zip(answers);
    let examples: Vec<Example> =
        solved.filter_map(|(input, answer)| Some(Example { input, expected: answer? })).collect();
    answers::ensure_checker_accepts(code, &examples)?;
    Ok(examples)
}

/// Supplies the inputs of `--stress`, a chunk at a time. Up to half are the next smallest inputs after those of the
/// ordinary search, and the rest are random.
pub struct Stress<'a> {
    maker: Maker<'a>,
    smallest: std::vec::IntoIter<Input>,
    left: usize,
}

impl<'a> Stress<'a> {
    pub fn new(code: &mut ProblemCode<'a>, search: Search, tried: &[Example]) -> Result<Self> {
        let mut maker = Maker::new(code.problem, Scope::Search, !search.seed, tried);
        let budget = code.problem.search.smallest;
        let wanted = if budget == 0 { 0 } else { (search.stress / 2).min(MAX_SMALLEST) };
        let smallest = maker.smallest(code, wanted, budget)?.into_iter();
        Ok(Stress { maker, smallest, left: search.stress })
    }

    /// Empty when the budget is spent or the space is exhausted.
    pub fn next_chunk(&mut self, code: &mut ProblemCode<'_>) -> Result<Vec<Example>> {
        let mut inputs: Vec<Input> = self.smallest.by_ref().take(CHUNK).collect();
        if inputs.is_empty() {
            inputs = self.maker.random(code, self.left.min(CHUNK))?;
        }
        self.left -= inputs.len();
        solved(code, inputs)
    }
}
