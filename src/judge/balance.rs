//! Evens out the answers of generated inputs. If "yes" needs luck, as with anagrams, nearly every random input has the
//! answer "no", and half of a solution goes untested.

use std::collections::BTreeMap;

use anyhow::Result;

use super::maker::Maker;
use super::{Example, ProblemCode};
use crate::value::{Input, Value, size};

/// Examples are rebalanced only if more than this percentage of them have the same answer.
const MOST_PERCENT: usize = 60;
const ROUNDS: usize = 6;

/// Replaces examples that have the commonest answer, until only half have it. The replacements are mutations of inputs
/// with rarer answers, which often have a rarer answer too. Those inputs come from `examples`, `known` and the stored
/// cases.
pub(super) fn balanced<'a>(
    code: &mut ProblemCode<'a>,
    maker: &mut Maker<'_>,
    examples: Vec<Example>,
    known: &[Example],
    solve: impl Fn(&mut ProblemCode<'a>, Vec<Input>) -> Result<Vec<Example>>,
) -> Result<Vec<Example>> {
    let (problem, total) = (code.problem, examples.len());
    let mut counts: BTreeMap<&Value, usize> = BTreeMap::new();
    examples.iter().for_each(|example| *counts.entry(&example.expected).or_default() += 1);
    let commonest = counts.into_iter().find(|(_, count)| 100 * count > MOST_PERCENT * total);
    let is_wanted = problem.search.balance && problem.best_solver().is_some();
    let Some(commonest) = commonest.filter(|_| is_wanted).map(|(answer, _)| answer.clone()) else {
        return Ok(examples);
    };
    let is_rare = |example: &Example| example.expected != commonest;
    let (mut rare, common): (Vec<_>, Vec<_>) = examples.into_iter().partition(is_rare);
    let stored = problem.cases.iter().filter_map(|case| {
        let input = case.stored_input().filter(|input| maker.is_within_bounds(input))?;
        Some(Example { input: input.clone(), expected: case.expected.clone()? })
    });
    let others = stored.chain(known.iter().rev().filter(|it| is_rare(it)).take(total / 4).cloned());
    let mut starts: Vec<Input> =
        others.filter(is_rare).chain(rare.clone()).map(|it| it.input).collect();
    for _ in 0..ROUNDS {
        if 2 * rare.len() >= total {
            break;
        }
        let candidates = maker.varied(&starts, total);
        let inputs = maker.new_and_legal(code, candidates, usize::MAX)?;
        let found: Vec<Example> = solve(code, inputs)?.into_iter().filter(is_rare).collect();
        starts.extend(found.iter().map(|example| example.input.clone()));
        rare.extend(found);
    }
    rare.truncate(total / 2);
    // The examples are in order of size. Larger ones test more, so the smallest are dropped.
    let dropped = (common.len() + rare.len()).saturating_sub(total);
    let mut examples: Vec<Example> = common.into_iter().skip(dropped).chain(rare).collect();
    examples.sort_by_cached_key(|example| size(&example.input));
    Ok(examples)
}
