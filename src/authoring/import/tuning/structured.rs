//! Makes large cases that follow a [`Pattern`], such as all items equal. Every pattern is first
//! tried at a small size, and only the most useful few are made large.

use anyhow::Result;

use super::ladder::{Ladder, Tried};
use super::large::MAX_ANSWER_SCALARS;
use super::reach::{Axis, Reach};
use crate::judge::{Example, Fill, Number, Pattern, easiest_first};
use crate::value::{Input, Value};

/// The size at which each pattern is first tried. It is large enough to tell linear work from
/// quadratic. Grids and lists of lists use `PROBE_SIDE` for each side.
const PROBE_SIZE: u64 = 64;
const PROBE_SIDE: u64 = 10;
const PROBE_STEPS: u32 = 40_000;

struct Probe {
    pattern: Pattern,
    answer: Value,
    steps: Option<u32>,
}

/// For each useful pattern, its input at the largest of `reaches` that the reference can solve.
/// `reaches` must be in ascending order.
pub fn examples(
    ladder: &mut Ladder<'_, '_>,
    reaches: &[Reach],
    wide: &Reach,
) -> Result<Vec<Example>> {
    let Some(largest) = reaches.last() else { return Ok(Vec::new()) };
    let probes = probes(ladder, largest, wide)?;
    let mut examples = Vec::new();
    for pattern in most_useful(&probes, !ladder.code.problem.constraints.is_empty()) {
        let mut best = None;
        for reach in reaches {
            let Some(input) = legal_input(ladder, pattern, reach)? else { continue };
            match ladder.try_large(&input)? {
                Tried::Solved(expected) if expected.scalar_count() <= MAX_ANSWER_SCALARS => {
                    best = Some(Example { input, expected })
                }
                _ => break,
            }
        }
        examples.extend(best);
    }
    Ok(examples)
}

fn legal_input(
    ladder: &mut Ladder<'_, '_>,
    pattern: &Pattern,
    reach: &Reach,
) -> Result<Option<Input>> {
    let problem = ladder.code.problem;
    let bounds =
        Vec::from_iter((0..problem.params.len()).map(|at| reach.bounds(problem, at, false)));
    match pattern.input(problem, &bounds, &mut ladder.random) {
        Some(input) if ladder.is_legal(&input)? => Ok(Some(input)),
        _ => Ok(None),
    }
}

fn probes(ladder: &mut Ladder<'_, '_>, largest: &Reach, wide: &Reach) -> Result<Vec<Probe>> {
    let problem = ladder.code.problem;
    let has_only_numbers = largest.0.iter().all(|it| it.is_scalar);
    let reach = largest.with(|it| match it.axis {
        Axis::Numbers if has_only_numbers => it.size.min(wide.size_of(it)),
        Axis::Numbers if !it.is_scalar => it.size,
        Axis::Length(_) if problem.params[it.param].ty().depth() > 1 => it.size.min(PROBE_SIDE),
        _ => it.size.min(PROBE_SIZE),
    });
    let (mut patterns, mut inputs) = (Vec::new(), Vec::new());
    for pattern in Pattern::all(problem) {
        if let Some(input) = legal_input(ladder, &pattern, &reach)? {
            patterns.push(pattern);
            inputs.push(input);
        }
    }
    let tried = ladder.tried(&inputs, PROBE_STEPS, inputs.len())?;
    let solved =
        patterns.into_iter().zip(inputs).zip(tried).filter_map(|((pattern, input), tried)| {
            let Tried::Solved(expected) = tried else { return None };
            Some((pattern, Example { input, expected }))
        });
    let (patterns, examples): (Vec<_>, Vec<_>) = solved.unzip();
    let rated = easiest_first(ladder.code, examples.clone(), 2 * PROBE_STEPS)?;
    let probe = |(pattern, example): (Pattern, Example)| {
        let steps =
            rated.iter().find(|it| it.example.input == example.input).and_then(|it| it.steps);
        Probe { pattern, answer: example.expected, steps }
    };
    Ok(patterns.into_iter().zip(examples).map(probe).collect())
}

/// Picks the most useful patterns: the hardest whose answer is "no", the hardest with any other
/// answer, and the one with the largest answer. If there are constraints, it also picks one with
/// mid-range numbers, where a sliding window or a split costs most.
fn most_useful(probes: &[Probe], has_constraints: bool) -> Vec<&Pattern> {
    let hardest = |is_no: bool| {
        probes.iter().filter(|it| says_no(&it.answer) == is_no).max_by_key(|it| it.steps)
    };
    let largest = (probes.iter().filter(|it| magnitude(&it.answer) > 1))
        .max_by_key(|it| (magnitude(&it.answer), it.steps));
    let middle = Pattern::Filled(Fill::Noise, Number::Middle);
    let middle = probes.iter().find(|it| has_constraints && it.pattern == middle);
    let mut patterns = Vec::new();
    for probe in [hardest(true), hardest(false), largest, middle].into_iter().flatten() {
        if !patterns.contains(&&probe.pattern) {
            patterns.push(&probe.pattern);
        }
    }
    patterns
}

/// Whether the answer is one of the usual ways to say "no" or "impossible".
fn says_no(answer: &Value) -> bool {
    match answer {
        Value::None | Value::Bool(false) | Value::Int(-1) => true,
        Value::Str(_) | Value::List(_) => answer.len() == 0,
        _ => false,
    }
}

fn magnitude(answer: &Value) -> u64 {
    answer.as_int().map_or(answer.len() as u64, i64::unsigned_abs)
}
