//! Searches the core bounds for inputs that go further than any stored case: a deeper recursion, a
//! larger answer, a greater value. Solutions with a fixed-size array, too small an "infinity" or a
//! cap on steps fail only on such inputs.

use anyhow::Result;

use super::verify::core_examples;
use crate::judge::{Example, Maker, ProblemCode, Scope, Search, generated_examples, solved_within};
use crate::problem::Case;
use crate::trace::{Recorder, traceable_reference};
use crate::value::{Input, Value};

/// The reference may take this many steps on a proposed case. A Python solution with a similar
/// search then needs well under a second.
const MAX_STEPS: u32 = 300_000;
/// Hill climbing starts from the best of the stored cases and this many random inputs.
const STARTS: usize = 300;
const CHANGES_PER_ROUND: usize = 24;
/// A case is proposed only if it beats the stored ones by more than this.
const LEAST_GAIN_PERCENT: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// How many scalars the answer holds.
    AnswerSize,
    /// The greatest absolute value in the answer.
    AnswerValue,
    /// The depth of the reference's recursion.
    Depth,
    /// The number of recursive calls that the reference makes, on an input that has a solution.
    Backtracking,
}

impl Measure {
    const ALL: [Measure; 4] =
        [Measure::AnswerSize, Measure::AnswerValue, Measure::Depth, Measure::Backtracking];

    /// The name of the case that is proposed for this measure.
    pub fn case_name(self) -> &'static str {
        match self {
            Measure::AnswerSize => "largest-answer",
            Measure::AnswerValue => "greatest-value",
            Measure::Depth => "deepest-search",
            Measure::Backtracking => "most-backtracking",
        }
    }

    fn needs_trace(self) -> bool {
        matches!(self, Measure::Depth | Measure::Backtracking)
    }

    /// The number of rounds of hill climbing. Traced calls are slow, since each needs its own
    /// process.
    fn rounds(self) -> usize {
        if self.needs_trace() { 40 } else { 300 }
    }
}

pub struct Proposal {
    pub measure: Measure,
    pub name: String,
    pub example: Example,
    pub reached: u64,
    /// The best score of any stored sample or core case.
    pub stored: u64,
}

/// The problem must have passed `verify`, and must be able to generate inputs.
pub fn propose(code: &mut ProblemCode<'_>) -> Result<Vec<Proposal>> {
    let (problem, seed) = (code.problem, Search::default().seed);
    let stored = core_examples(code)?;
    let mut climber = Climber {
        maker: Maker::new(problem, Scope::Wide, seed, &stored),
        recorder: traceable_reference(problem, code.builder)
            .map(|source| Recorder::of_solver(problem, code.builder, &source))
            .transpose()?,
        code,
    };
    let drawn = climber.maker.draw(climber.code, STARTS)?;
    let mut starts = climber.solve(drawn)?;
    if starts.is_empty() {
        starts.extend(generated_examples(climber.code, seed)?.pop());
    }
    let mut proposals: Vec<Proposal> = Vec::new();
    for measure in Measure::ALL {
        // Earlier proposals count as stored, so that two cases do not cover the same extreme.
        let known = stored.iter().chain(proposals.iter().map(|proposal| &proposal.example));
        let Some((to_beat, best_known)) = climber.best(measure, known)? else { continue };
        let (stored_best, _) = climber.best(measure, &stored)?.unwrap_or((0, best_known.clone()));
        let Some(start) = climber.best(measure, [&best_known].into_iter().chain(&starts))? else {
            continue;
        };
        let (reached, example) = climber.climb(measure, start)?;
        if reached > to_beat.saturating_add(to_beat.saturating_mul(LEAST_GAIN_PERCENT) / 100) {
            let name = free_name(measure.case_name(), &problem.cases);
            proposals.push(Proposal { measure, name, example, reached, stored: stored_best });
        }
    }
    Ok(proposals)
}

fn free_name(wanted: &str, cases: &[Case]) -> String {
    let mut names =
        [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
    names.find(|name| cases.iter().all(|case| case.name != *name)).unwrap_or_default()
}

struct Climber<'c, 'a> {
    code: &'c mut ProblemCode<'a>,
    maker: Maker<'a>,
    /// None if no version of the reference can be traced on this machine.
    recorder: Option<Recorder>,
}

impl Climber<'_, '_> {
    /// Hill climbing. A change with an equal score is kept, so that the climb can cross a plateau.
    fn climb(&mut self, measure: Measure, mut best: (u64, Example)) -> Result<(u64, Example)> {
        for _ in 0..if best.0 > 0 { measure.rounds() } else { 0 } {
            let changed = self.maker.varied(std::slice::from_ref(&best.1.input), CHANGES_PER_ROUND);
            let examples = self.solve(changed)?;
            best = self
                .best(measure, &examples)?
                .filter(|(score, _)| *score >= best.0)
                .unwrap_or(best);
        }
        Ok(best)
    }

    fn solve(&mut self, candidates: Vec<Input>) -> Result<Vec<Example>> {
        let inputs = self.maker.new_and_legal(self.code, candidates, usize::MAX)?;
        solved_within(self.code, inputs, MAX_STEPS)
    }

    /// The example with the highest score. Returns None if there are no examples, or if the measure
    /// cannot be taken.
    fn best<'e>(
        &mut self,
        measure: Measure,
        examples: impl IntoIterator<Item = &'e Example>,
    ) -> Result<Option<(u64, Example)>> {
        let mut best: Option<(u64, &Example)> = None;
        for example in examples {
            let Some(score) = self.score(measure, example)? else { return Ok(None) };
            best = best.filter(|(most, _)| *most >= score).or(Some((score, example)));
        }
        Ok(best.map(|(score, example)| (score, example.clone())))
    }

    fn score(&mut self, measure: Measure, example: &Example) -> Result<Option<u64>> {
        let answer = &example.expected;
        let mut record = || {
            self.recorder
                .as_mut()
                .map(|recorder| recorder.count(&example.input, recorder.limits.cpu))
                .transpose()
        };
        Ok(match measure {
            Measure::AnswerSize => Some(answer.scalar_count() as u64)
                .filter(|_| self.code.problem.answer.ty.depth() > 0),
            Measure::AnswerValue => Some(answer.largest_magnitude()),
            Measure::Depth => record()?.map(|(recording, _)| recording.greatest_depth as u64),
            Measure::Backtracking if !is_solution(answer) => Some(0),
            Measure::Backtracking => record()?.map(|(recording, _)| recording.recursive_calls()),
        })
    }
}

/// False for the answers that usually mean that there is no solution.
fn is_solution(answer: &Value) -> bool {
    !matches!(answer, Value::None | Value::Bool(false) | Value::Int(..=0))
        && answer.as_list().is_none_or(|list| list.len() > 0)
}
