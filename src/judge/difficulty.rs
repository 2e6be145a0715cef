//! How hard an input is: the steps that the reference solver takes on it. Unlike a time, that is the
//! same on every machine.

use std::collections::HashSet;

use anyhow::Result;

use super::helper::shows_illegal_input;
use super::{Example, ProblemCode, limits, remember};
use crate::problem::ProblemError;
use crate::process::Limits;
use crate::program::{BuildOptions, Failure, Key, Language, Program};
use crate::value::{Input, Value, size};

/// A rating is a number of steps, rounded up to a level: 75, 150, 300 and so on.
const LOWEST_LEVEL: u32 = 75;
/// An input with more scalars than this is never counted among the easy ones.
const MAX_SCALARS: usize = 400;

/// An example and its rating.
#[derive(Clone)]
pub struct Rated {
    pub example: Example,
    /// None if the reference's steps cannot be counted.
    pub steps: Option<u32>,
}

/// The small examples that are rated at `most` steps or fewer, easiest first. If the reference's steps
/// cannot be counted, all the small examples, smallest first.
pub fn easiest_first(
    code: &mut ProblemCode<'_>,
    examples: Vec<Example>,
    most: u32,
) -> Result<Vec<Rated>> {
    let mut small = smallest_first(examples);
    let inputs: Vec<&Input> = small.iter().map(|rated| &rated.example.input).collect();
    // A whole program may fill a large table before it reads its input. If that puts every input over `most` steps, the
    // ratings are ignored.
    let is_program = code.problem.is_program();
    let are_useful = |ratings: &Vec<_>| !is_program || ratings.iter().any(Option::is_some);
    if let Some(ratings) = rate(code, &inputs, most)?.filter(are_useful) {
        small.iter_mut().zip(ratings).for_each(|(rated, steps)| rated.steps = steps);
        small.retain(|rated| rated.steps.is_some());
        small.sort_by_key(|rated| rated.steps);
    }
    Ok(small)
}

/// The small examples without duplicates, smallest first. They are left unrated.
pub fn smallest_first(mut examples: Vec<Example>) -> Vec<Rated> {
    let mut seen = HashSet::new();
    examples.retain(|it| size(&it.input) <= MAX_SCALARS && seen.insert(it.input.clone()));
    examples.sort_by_cached_key(|example| size(&example.input));
    examples.into_iter().map(|example| Rated { example, steps: None }).collect()
}

/// The rating of the hardest sample or core case. Returns None if one of them cannot be rated.
pub fn steps_of_core(code: &mut ProblemCode<'_>) -> Result<Option<u32>> {
    // A program's cases may be files of any size, and rating runs each several times.
    if code.problem.is_program() {
        return Ok(None);
    }
    let problem = code.problem;
    let core = problem.core_cases().filter(|case| !problem.takes_any_answer(case));
    let inputs: Vec<Input> = core.map(|case| code.input_of(case)).collect::<Result<_>>()?;
    let highest = |ratings: Vec<Option<u32>>| {
        ratings.into_iter().try_fold(0, |highest, steps| Some(steps?.max(highest)))
    };
    Ok(rate(code, &inputs, u32::MAX)?.and_then(highest))
}

/// The inputs that the reference solves within `steps`, with its answers.
pub fn solved_within(
    code: &mut ProblemCode<'_>,
    inputs: Vec<Input>,
    steps: u32,
) -> Result<Vec<Example>> {
    let answers = answers_within(code, &inputs, steps)?;
    let solved = inputs.into_iter().zip(answers);
    let examples = solved.filter_map(|(input, answer)| Some(Example { input, expected: answer? }));
    Ok(examples.filter(|it| code.problem.check_answer(&it.input, &it.expected).is_ok()).collect())
}

/// Returns each input's rating, or None for an input that takes more than `most` steps. The whole result is None if the
/// reference's steps cannot be counted.
fn rate(
    code: &mut ProblemCode<'_>,
    inputs: &[impl AsRef<[Value]>],
    most: u32,
) -> Result<Option<Vec<Option<u32>>>> {
    let (problem, builder) = (code.problem, code.builder);
    let Ok(solver) = code.solver(false) else { return Ok(None) };
    let key = Key::of_this_build("ratings").with(&solver.source.text);
    let key = key.with(format!("{} {:?} {most}", solver.source.extension, problem.signature));
    let key = inputs.iter().fold(key, |key, input| key.with(format!("{:?}", input.as_ref())));
    let rated = remember(&builder.cache, &key, || {
        let levels = std::iter::successors(Some(LOWEST_LEVEL), |steps| steps.checked_mul(2));
        let levels: Vec<u32> = levels.take_while(|steps| *steps <= most).collect();
        let mut ratings = vec![None; inputs.len()];
        // A binary search of the levels, for all the inputs at once.
        let mut open = vec![((0..inputs.len()).collect::<Vec<_>>(), &levels[..])];
        while let Some((positions, levels)) = open.pop() {
            let middle = levels.len() / 2;
            let Some(&steps) = levels.get(middle).filter(|_| !positions.is_empty()) else {
                continue;
            };
            let group: Vec<_> = positions.iter().map(|at| inputs[*at].as_ref()).collect();
            let mut answers = answers_within(code, &group, steps)?.into_iter();
            let (solved, unsolved): (Vec<_>, Vec<_>) =
                positions.into_iter().partition(|_| answers.next().flatten().is_some());
            solved.iter().for_each(|at| ratings[*at] = Some(steps));
            open.extend([(solved, &levels[..middle]), (unsolved, &levels[middle + 1..])]);
        }
        Ok(ratings)
    });
    match rated {
        Err(error) if error.is::<ProblemError>() => Ok(None),
        rated => rated.map(Some),
    }
}

/// For each input, the reference's answer unless that takes more than `steps`.
fn answers_within(
    code: &mut ProblemCode<'_>,
    inputs: &[impl AsRef<[Value]>],
    steps: u32,
) -> Result<Vec<Option<Value>>> {
    let (problem, limits) = (code.problem, limits::helper(code.problem));
    let is_too_hard = |failure: &Failure| {
        matches!(failure, Failure::Exceeded(_)) || shows_illegal_input(problem, failure)
    };
    let results = metered(code, inputs, steps, limits, |failure| !is_too_hard(failure))?;
    let limits = code.solver(false)?.scaled(limits)?;
    let answer = |(input, result): (&[Value], Result<Value, Failure>)| match result {
        Err(failure) if !is_too_hard(&failure) => {
            Err(code.solver(false)?.failed(input, &failure, limits))
        }
        result => Ok(result.ok()),
    };
    inputs.iter().map(AsRef::as_ref).zip(results).map(answer).collect()
}

/// Runs the reference on each input with a limit of `steps`, and stops after a failure for which `is_last` is true.
/// Exceeding `steps` is reported as a time-out. The `limits` are multiplied by the time factor of the reference's
/// language.
pub fn metered(
    code: &mut ProblemCode<'_>,
    inputs: &[impl AsRef<[Value]>],
    steps: u32,
    limits: Limits,
    is_last: impl Fn(&Failure) -> bool,
) -> Result<Vec<Result<Value, Failure>>> {
    let mut program = code.metered.take().map_or_else(|| build_metered(code), Ok)?;
    program.steps = steps;
    let limits = limits::scaled(limits, program.language());
    code.metered
        .insert(program)
        .call_each(inputs, limits, |_, latest| latest.as_ref().is_err_and(&is_last))
}

fn build_metered(code: &mut ProblemCode<'_>) -> Result<Program> {
    let source = code.solver(false)?.source;
    let metered = Language::of(source)?.metered(source);
    let built = code.builder.build(&metered, &code.problem.signature, BuildOptions::default())?;
    built.map_err(|error| {
        let cause = format!("its steps cannot be counted, as `wide` needs: {error}");
        ProblemError::new(source.place(), cause).into()
    })
}
