//! Inputs on which to count a solution's calls, each with the reference solver's counts.

use std::fs;
use std::time::Duration;

use anyhow::Result;

use super::recorder::Recorder;
use crate::judge::{Example, ProblemCode};
use crate::problem::{Source, Tier};
use crate::program::Key;
use crate::value::size;

/// An input on which the reference makes more calls than this is too hard to be of use.
const MOST_CALLS: u64 = 20_000;
/// Ample for that many in any language.
const TIME: Duration = Duration::from_millis(100);
const MAX_SCALARS: usize = 400;
const COUNTS_FILE: &str = "counts";

#[derive(Clone)]
pub struct Yardstick {
    pub example: Example,
    /// The reference's recursive calls at each depth. Nothing if it cannot be traced on this machine.
    pub reference: Option<Vec<u64>>,
}

impl Yardstick {
    pub fn reference_calls(&self) -> Option<u64> {
        Some(self.reference.as_ref()?.iter().sum())
    }
}

/// The problem's visible sample and core cases.
pub fn stored(code: &mut ProblemCode<'_>) -> Result<Vec<Example>> {
    let cases = code.problem.cases.iter().filter(|case| !case.hidden && case.tier <= Tier::Core);
    cases.map(|case| code.example(case)).collect()
}

/// The examples that are easy enough, easiest first.
pub fn measured(
    code: &ProblemCode<'_>,
    reference: Option<Source>,
    mut examples: Vec<Example>,
) -> Result<Vec<Yardstick>> {
    examples.retain(|example| size(&example.input) <= MAX_SCALARS);
    examples.sort_by_cached_key(|example| (size(&example.input), example.input.clone()));
    examples.dedup_by(|one, other| one.input == other.input);
    let Some(reference) = reference else {
        return Ok(examples
            .into_iter()
            .map(|example| Yardstick { example, reference: None })
            .collect());
    };
    let counts = reference_counts(code, &reference, &examples)?;
    let counted = examples.into_iter().zip(counts);
    let mut yardsticks: Vec<_> =
        counted.map(|(example, reference)| Yardstick { example, reference }).collect();
    yardsticks.retain(|it| it.reference_calls().is_some_and(|calls| calls <= MOST_CALLS));
    yardsticks.sort_by_key(Yardstick::reference_calls);
    Ok(yardsticks)
}

/// For each example, nothing if the reference did not finish in time.
fn reference_counts(
    code: &ProblemCode<'_>,
    source: &Source,
    examples: &[Example],
) -> Result<Vec<Option<Vec<u64>>>> {
    let (problem, builder) = (code.problem, code.builder);
    let key = Key::of_this_build("reference's calls").with(&source.text);
    let key = examples.iter().fold(key, |key, example| key.with(format!("{:?}", example.input)));
    let entry = builder.cache.get_or_make(&key, |folder| {
        let mut recorder = Recorder::of_solver(problem, builder, source)?;
        let mut count = |example: &Example| {
            let (recording, call) = recorder.count(&example.input, TIME)?;
            Ok(call.result.is_ok().then_some(recording.by_depth))
        };
        let counts = examples.iter().map(&mut count).collect::<Result<Vec<_>>>()?;
        Ok(fs::write(folder.join(COUNTS_FILE), postcard::to_stdvec(&counts)?)?)
    })?;
    Ok(postcard::from_bytes(&fs::read(entry.files().join(COUNTS_FILE))?)?)
}
