//! The inputs on which a solution's calls are counted.

use anyhow::Result;

use crate::judge::{Example, ProblemCode, Rated, easiest_first};
use crate::problem::Tier;

/// An input on which the reference takes more steps or makes more calls is too hard to be of use.
const MOST_STEPS: u32 = 2_500_000;

/// Returns the easy inputs among the visible sample and core cases and `more`, easiest first.
pub(super) fn easy_examples(
    code: &mut ProblemCode<'_>,
    more: Vec<Example>,
) -> Result<Vec<Example>> {
    let cases = code.problem.cases.iter().filter(|case| !case.hidden && case.tier <= Tier::Core);
    let stored = cases.map(|case| code.example(case)).collect::<Result<Vec<_>>>()?;
    let mut examples = [stored, more].concat();
    // Of inputs that are equally hard and equally large, the one with the lowest values comes first.
    examples.sort_by(|one, other| one.input.cmp(&other.input));
    let easy = easiest_first(code, examples, MOST_STEPS)?;
    Ok(easy.into_iter().map(|Rated { example, .. }| example).collect())
}
