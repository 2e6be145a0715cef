//! Runs the code that comes with a problem: its solvers, validator, generator, checker and explanation.

use std::collections::HashMap;

use anyhow::{Error, Result, anyhow};

use super::doubts::Doubts;
use super::helper::{Helper, shows_illegal_input};
use super::{Example, Explanation, limits, output_validator};
use crate::problem::{Case, CaseInput, Problem, ProblemError, Role, Tier};
use crate::process::{Cancel, Limits};
use crate::program::{Builder, Failure, Program};
use crate::value::{Input, Value, size};

/// A larger input is never drawn whole, so marks on it would be wasted.
const MAX_EXPLAINED_SCALARS: usize = 10_000;

pub struct ProblemCode<'a> {
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    reference: Option<Helper<'a>>,
    fast: Option<Helper<'a>>,
    checker: Option<Helper<'a>>,
    item_checker: Option<Helper<'a>>,
    validator: Option<Helper<'a>>,
    generator: Option<Helper<'a>>,
    explainer: Option<Helper<'a>>,
    /// The copy of the reference that counts its steps, once it has been built.
    pub(super) metered: Option<Program>,
    pub(super) doubts: Doubts,
    /// The names of the cases whose inputs are known to be legal, each with the solver's answer if that has been
    /// computed.
    legal: HashMap<String, Option<Value>>,
}

impl<'a> ProblemCode<'a> {
    pub fn new(problem: &'a Problem, builder: &'a Builder) -> Self {
        let helper = |role| Helper::new(role, problem, builder);
        ProblemCode {
            problem,
            builder,
            reference: helper(Role::Reference),
            fast: helper(Role::Fast),
            checker: helper(Role::OutputValidator).or_else(|| helper(Role::Checker)),
            item_checker: helper(Role::ItemChecker),
            validator: helper(Role::Validator),
            generator: helper(Role::Generator),
            explainer: helper(Role::Explainer),
            metered: None,
            doubts: Doubts::default(),
            legal: HashMap::new(),
        }
    }

    /// Runs `work`, with `cancel` stopping any build or call that it makes. Returns None if `cancel` cuts it short, as
    /// [`Cancel::run`] does.
    pub fn unless_cancelled<T>(
        &mut self,
        cancel: &Cancel,
        work: impl FnOnce(&mut ProblemCode<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let builder = self.builder.with_cancel(cancel);
        let mut scoped = ProblemCode::new(self.problem, &builder);
        scoped.take_over(self);
        let result = cancel.run(|| work(&mut scoped));
        self.take_over(&mut scoped);
        result
    }

    /// Moves over `other`'s built programs, running workers and validated cases.
    fn take_over(&mut self, other: &mut ProblemCode<'_>) {
        self.legal = std::mem::take(&mut other.legal);
        let cancel = self.builder.cancel();
        for (own, theirs) in self.programs().zip(other.programs()) {
            *own = theirs.take();
            own.iter_mut().for_each(|program| program.set_cancel(cancel));
        }
    }

    fn programs(&mut self) -> impl Iterator<Item = &mut Option<Program>> {
        let helpers = [
            &mut self.reference,
            &mut self.fast,
            &mut self.checker,
            &mut self.item_checker,
            &mut self.validator,
            &mut self.generator,
            &mut self.explainer,
        ];
        helpers.into_iter().flatten().map(|helper| &mut helper.program).chain([&mut self.metered])
    }

    /// Does early what these cases will need: builds the checker and validator, validates the stored inputs in one
    /// batch, and solves the quick cases that have no stored answer. A faulty case is left for [`Self::example`] to
    /// report.
    pub(super) fn build_ahead<'c>(&mut self, cases: impl Iterator<Item = &'c Case>) -> Result<()> {
        let mut needed = self.checker.iter_mut().chain(&mut self.validator);
        needed.try_for_each(|helper| helper.program().map(drop))?;
        let within_bounds = |case: &'c Case| {
            let input = case.stored_input()?;
            self.problem.check_bounds(input, |param| param.bounds(Tier::Challenge)).ok()?;
            Some((case, input))
        };
        let unknown = cases.filter(|case| !self.legal.contains_key(&case.name));
        let (cases, inputs): (Vec<_>, Vec<_>) = unknown.filter_map(within_bounds).unzip();
        let refusals = self.validate(&inputs).unwrap_or_default();
        let light = Limits { cpu: limits::LIGHT, ..limits::GENEROUS };
        for ((case, input), refusal) in cases.into_iter().zip(inputs).zip(refusals) {
            if refusal.is_none() {
                let is_hard = case.tier == Tier::Challenge;
                let solver = case.expected.is_none().then(|| self.solver(is_hard).ok()).flatten();
                let answer = solver.and_then(|it| it.try_call(input, light).ok()?.result.ok());
                self.legal.insert(case.name.clone(), answer);
            }
        }
        Ok(())
    }

    /// For each input, why the validator refuses it, if it does.
    pub fn validate(&mut self, inputs: &[impl AsRef<[Value]>]) -> Result<Vec<Option<String>>> {
        let Some(validator) = &mut self.validator else { return Ok(vec![None; inputs.len()]) };
        Ok(validator.explanations(inputs)?.into_iter().map(|why| Some(why?.sentence)).collect())
    }

    /// Returns the reason if the input is not allowed in this tier. The challenge tier allows any legal input.
    pub fn why_invalid(&mut self, input: &[Value], tier: Tier) -> Result<Option<String>> {
        if let Err(why) = self.problem.check_bounds(input, |param| param.bounds(tier)) {
            return Ok(Some(why));
        }
        Ok(self.validate(&[input])?.remove(0))
    }

    /// Fails if an input that the user supplied is illegal.
    pub fn ensure_legal(&mut self, input: &[Value]) -> Result<()> {
        let why = self.why_invalid(input, Tier::Challenge)?;
        why.map_or(Ok(()), |why| Err(illegal_input(self.problem, &why)))
    }

    /// The generator's input for each seed and size; none if there is no generator.
    pub fn generate(&mut self, recipes: &[(u32, u32)]) -> Result<Vec<Input>> {
        let Some(generator) = &mut self.generator else { return Ok(Vec::new()) };
        let calls: Vec<Input> = recipes
            .iter()
            .map(|&(seed, size)| vec![Value::Int(seed.into()), Value::Int(size.into())])
            .collect();
        let replies = generator.call_each(&calls, limits::helper(self.problem))?;
        let single = self.problem.params.len() == 1;
        Ok(replies
            .into_iter()
            .map(|reply| if single { vec![reply] } else { reply.items() })
            .collect())
    }

    pub fn input_of(&mut self, case: &Case) -> Result<Input> {
        Ok(match case.input {
            CaseInput::Stored(ref input) => input.clone(),
            CaseInput::Generated { seed, size } => self.generate(&[(seed, size)])?.remove(0),
        })
    }

    /// Returns a stored case's input and expected answer. It fails if the input is illegal, so no solution is judged on
    /// one.
    pub fn example(&mut self, case: &Case) -> Result<Example> {
        let input = self.input_of(case)?;
        if !self.legal.contains_key(&case.name)
            && let Some(why) = self.why_invalid(&input, Tier::Challenge)?
        {
            let cause = format!("case `{}` has an illegal input: {why}", case.name);
            return Err(ProblemError::new(case.place.clone(), cause).into());
        }
        let expected = match case.expected.as_ref().or_else(|| self.legal.get(&case.name)?.as_ref())
        {
            Some(expected) => expected.clone(),
            None => self.solver(case.tier == Tier::Challenge)?.call(&input, limits::GENEROUS)?,
        };
        Ok(Example { input, expected })
    }

    pub(super) fn solver(&mut self, prefer_fast: bool) -> Result<&mut Helper<'a>, ProblemError> {
        let (reference, fast) = (self.reference.as_mut(), self.fast.as_mut());
        let solver = if prefer_fast { fast.or(reference) } else { reference.or(fast) };
        solver.ok_or_else(|| self.problem.missing_reference())
    }

    /// Solves an input that the user supplied. It fails if the input is illegal.
    pub fn solve(&mut self, input: Input) -> Result<Example> {
        self.ensure_legal(&input)?;
        let (problem, solver) = (self.problem, self.solver(true)?);
        let limits = solver.scaled(limits::GENEROUS)?;
        match solver.try_call(&input, limits::GENEROUS)?.result {
            Ok(expected) => {
                problem
                    .check_answer(&input, &expected)
                    .map_err(|why| illegal_input(problem, &why))?;
                Ok(Example { input, expected })
            }
            Err(failure) if shows_illegal_input(problem, &failure) => {
                Err(illegal_input(problem, "its answer is too large"))
            }
            // Some legal inputs are simply too hard, which is no fault of the problem.
            Err(failure @ Failure::Exceeded(_)) => Err(anyhow!(
                "this input is too hard for {}: it {}",
                solver.source.label,
                failure.describe(limits)
            )),
            Err(failure) => Err(solver.failed(&input, &failure, limits)),
        }
    }

    /// Returns None if there is no solver, if the input is too hard to answer within these limits, or if its
    /// answer breaks a constraint.
    pub fn solve_within(&mut self, input: &[Value], limits: Limits) -> Result<Option<Value>> {
        let problem = self.problem;
        let Ok(solver) = self.solver(true) else { return Ok(None) };
        match solver.try_call(input, limits)?.result {
            Ok(answer) => Ok(Some(answer).filter(|it| problem.check_answer(input, it).is_ok())),
            Err(failure) if shows_illegal_input(problem, &failure) => Ok(None),
            Err(Failure::Exceeded(_) | Failure::StackOverflow(_)) => Ok(None),
            Err(failure) => Err(solver.failed(input, &failure, solver.scaled(limits)?)),
        }
    }

    /// For each answer, why the checker rejects it, if it does.
    pub(super) fn run_checker(
        &mut self,
        answers: &[(&Example, &Value)],
    ) -> Result<Vec<Option<Explanation>>> {
        let Some(checker) = &mut self.checker else { return Ok(vec![None; answers.len()]) };
        if self.problem.output_validator.is_some() {
            let rejection = |(example, output): &(&Example, &Value)| {
                output_validator::rejection(self.problem, checker, example, output)
            };
            return answers.iter().map(rejection).collect();
        }
        let arguments = |&(example, answer): &(&Example, &Value)| -> Input {
            example.input.iter().chain([&example.expected, answer]).cloned().collect()
        };
        let calls: Vec<Input> = answers.iter().map(arguments).collect();
        checker.explanations(&calls)
    }

    /// For each item of an answer to `input`, the rule that it breaks, if the problem can name one.
    pub fn check_items(
        &mut self,
        input: &[Value],
        items: &[Value],
    ) -> Result<Vec<Option<Explanation>>> {
        let Some(checker) = &mut self.item_checker else { return Ok(vec![None; items.len()]) };
        let arguments = |item: &Value| -> Input { input.iter().chain([item]).cloned().collect() };
        let calls: Vec<Input> = items.iter().map(arguments).collect();
        checker.explanations(&calls)
    }

    /// Runs the explanation on these inputs only to see that it does not fail.
    pub fn try_explainer(&mut self, examples: &[Example]) -> Result<()> {
        self.explainer.iter_mut().try_for_each(|it| it.explanations(examples).map(drop))
    }

    pub fn explain(&mut self, input: &[Value]) -> Result<Option<Explanation>> {
        match self.explainer.as_mut().filter(|_| size(input) <= MAX_EXPLAINED_SCALARS) {
            Some(explainer) => Ok(explainer.explanations(&[input])?.remove(0)),
            None => Ok(None),
        }
    }
}

fn illegal_input(problem: &Problem, why: &str) -> Error {
    anyhow!("this is not a legal input for {}: {why}", problem.id)
}
