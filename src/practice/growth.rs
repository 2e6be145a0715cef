//! Measures how a solution's recursive calls grow with the input, compared with the reference's.
//!
//! Complexity is about the worst case, and inputs of one size vary widely. So several inputs of
//! each size are tried, and the one on which the reference makes the most calls represents that
//! size.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

use crate::judge::{
    ProblemCode, Search, Subject, evenly_spaced, generated_examples, why_no_examples,
};
use crate::program::Language;
use crate::trace::{Recorder, reference_like};
use crate::value::{BinaryTree, Input, Layout, Type, Value};

/// A table with fewer rows than this would show no trend.
const FEWEST_ROWS: usize = 3;
const MOST_ROWS: usize = 6;
const SIZES_TRIED: usize = 12;
/// At each size, up to this many stored inputs are tried, and up to this many generated ones.
const TRIED_AT_EACH_SIZE: usize = 5;
/// An input on which the reference makes more calls is too slow to use.
const MOST_CALLS: u64 = 30_000;
/// Enough time for `MOST_CALLS` calls in any language.
const CHOOSING_TIME: Duration = Duration::from_millis(300);
const COUNTING_TIME: Duration = Duration::from_secs(2);

pub struct Growth {
    /// The index of the parameter whose size rises from row to row. None if no size rises, as in a
    /// sudoku, and the rows are ordered by their calls alone.
    pub param: Option<usize>,
    /// Empty if the solution made no recursive call.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub input: Input,
    pub calls: u64,
    /// If false, `calls` is a lower bound, and this is the last row.
    pub is_finished: bool,
    /// None if there is no reference, or the reference does not recurse.
    pub reference_calls: Option<u64>,
}

/// The n of a complexity: a number's value, a grid's cell count, a tree's node count, or a length.
pub fn size_of(value: &Value, ty: &Type) -> u64 {
    match ty.layout() {
        Layout::Scalar => value.as_int().map_or(0, i64::unsigned_abs),
        Layout::Grid => value.scalar_count() as u64,
        Layout::Tree => BinaryTree::of(value).nodes.len() as u64,
        _ => value.len() as u64,
    }
}

/// Counts the calls of an accepted solution on inputs of rising difficulty. Returns None for a
/// whole program, or if too few inputs differ in difficulty.
pub fn growth(code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<Option<Growth>> {
    let (problem, builder) = (code.problem, code.builder);
    if problem.is_program() {
        return Ok(None);
    }
    let pool = Pool::of(code)?;
    let mut own = Recorder::of_draft(code, subject)?;
    let reference = reference_like(problem, builder, Language::of(subject.source)?);
    let mut reference =
        reference.map(|solver| Recorder::of_solver(problem, builder, &solver)).transpose()?;
    let types: Vec<&Type> = problem.signature.param_types().collect();
    let by_reference = reference.as_mut().map(|it| pool.ladder(&types, it)).transpose()?.flatten();
    let has_reference = by_reference.is_some();
    let ladder = if has_reference { by_reference } else { pool.ladder(&types, &mut own)? };
    let Some(Ladder { param, rungs }) = ladder else { return Ok(None) };

    let mut rows = Vec::new();
    for &(input, theirs) in &rungs[rungs.len().saturating_sub(MOST_ROWS)..] {
        let (counts, call) = own.count(input, COUNTING_TIME)?;
        let (calls, is_finished) = (counts.recursive_calls(), call.result.is_ok());
        let reference_calls = has_reference.then_some(theirs);
        rows.push(Row { input: input.clone(), calls, is_finished, reference_calls });
        if !is_finished {
            break;
        }
    }
    if rows.iter().all(|row| row.calls == 0) {
        rows.clear();
    }
    Ok(Some(Growth { param, rows }))
}

/// The inputs to choose from, which exclude hidden cases.
struct Pool {
    stored: Vec<Input>,
    generated: Vec<Input>,
}

/// Inputs with their counts of calls, in rising order of calls.
struct Ladder<'p> {
    param: Option<usize>,
    rungs: Vec<(&'p Input, u64)>,
}

impl Pool {
    fn of(code: &mut ProblemCode<'_>) -> Result<Pool> {
        let cases = code.problem.core_cases().filter(|case| !case.hidden);
        let stored = cases.map(|case| code.input_of(case)).collect::<Result<_>>()?;
        let generated = match why_no_examples(code.problem) {
            None => generated_examples(code, Search::default().seed)?,
            Some(_) => Vec::new(),
        };
        Ok(Pool { stored, generated: generated.into_iter().map(|it| it.input).collect() })
    }

    /// Orders inputs by the first parameter whose size makes the calls grow, or else by calls
    /// alone.
    fn ladder(&self, types: &[&Type], recorder: &mut Recorder) -> Result<Option<Ladder<'_>>> {
        for (param, ty) in types.iter().enumerate() {
            let rungs = self.by_size(|input| size_of(&input[param], ty), recorder)?;
            if rungs.len() >= FEWEST_ROWS {
                return Ok(Some(Ladder { param: Some(param), rungs }));
            }
        }
        let rungs = self.by_calls(recorder)?;
        Ok((rungs.len() >= FEWEST_ROWS).then_some(Ladder { param: None, rungs }))
    }

    fn by_size(
        &self,
        size: impl Fn(&Input) -> u64,
        recorder: &mut Recorder,
    ) -> Result<Vec<(&Input, u64)>> {
        let mut groups: BTreeMap<u64, [Vec<&Input>; 2]> = BTreeMap::new();
        for (kind, inputs) in [&self.stored, &self.generated].into_iter().enumerate() {
            inputs.iter().for_each(|it| groups.entry(size(it)).or_default()[kind].push(it));
        }
        let groups: Vec<_> = groups.into_values().collect();
        let mut rungs: Vec<(&Input, u64)> = Vec::new();
        for group in evenly_spaced(&groups, SIZES_TRIED).filter(|_| groups.len() >= FEWEST_ROWS) {
            let mut hardest = None;
            for input in group.iter().flat_map(|inputs| evenly_spaced(inputs, TRIED_AT_EACH_SIZE)) {
                match calls_on(input, recorder)? {
                    Some(calls) => hardest = hardest.max(Some((calls, *input))),
                    // This input is too hard. Using an easier one of this size or more would
                    // understate the growth.
                    None if rungs.len() >= FEWEST_ROWS => return Ok(rungs),
                    None => {}
                }
            }
            let so_far = rungs.last().map_or(0, |(_, calls)| *calls);
            rungs.extend(hardest.filter(|it| it.0 > so_far).map(|(calls, input)| (input, calls)));
        }
        Ok(rungs)
    }

    /// Picks inputs so that each takes at least twice the calls of the one before.
    fn by_calls(&self, recorder: &mut Recorder) -> Result<Vec<(&Input, u64)>> {
        let mut counted = Vec::new();
        for input in [&self.stored, &self.generated]
            .into_iter()
            .flat_map(|it| evenly_spaced(it, SIZES_TRIED))
        {
            counted.extend(calls_on(input, recorder)?.filter(|it| *it > 0).map(|it| (input, it)));
        }
        counted.sort_by_key(|(_, calls)| *calls);
        counted.dedup_by(|(_, later), (_, earlier)| *later < 2 * *earlier);
        Ok(counted)
    }
}

/// Returns None if the input takes too long or too many calls.
fn calls_on(input: &Input, recorder: &mut Recorder) -> Result<Option<u64>> {
    let (counts, call) = recorder.count(input, CHOOSING_TIME)?;
    Ok(Some(counts.recursive_calls()).filter(|calls| call.result.is_ok() && *calls <= MOST_CALLS))
}
