//! The inputs on which a solution's calls are counted.

use anyhow::Result;

use crate::diagnosis::probes::spread;
use crate::judge::{
    Example, ProblemCode, Rated, Search, easiest_first, generated_examples, why_no_examples,
};

/// An input on which the reference takes more steps or makes more calls is too hard to be of use.
const MOST_STEPS: u32 = 2_500_000;

/// Returns the easy inputs among the visible sample and core cases and about `generated` others, easiest first.
/// Only examples that pass `is_wanted` count.
pub(super) fn easy_examples(
    code: &mut ProblemCode<'_>,
    generated: usize,
    is_wanted: fn(&Example) -> bool,
) -> Result<Vec<Example>> {
    let cases = code.problem.core_cases().filter(|case| !case.hidden);
    let stored = cases.map(|case| code.example(case)).collect::<Result<Vec<_>>>()?;
    let mut more = match why_no_examples(code.problem) {
        None if generated > 0 => generated_examples(code, Search::default().seed)?,
        _ => Vec::new(),
    };
    more.retain(is_wanted);
    let mut examples =
        Vec::from_iter(stored.into_iter().filter(is_wanted).chain(spread(more, generated)));
    // Of inputs that are equally hard and equally large, the one with the lowest values comes first.
    examples.sort_by(|one, other| one.input.cmp(&other.input));
    let easy = easiest_first(code, examples, MOST_STEPS)?;
    Ok(easy.into_iter().map(|Rated { example, .. }| example).collect())
}
