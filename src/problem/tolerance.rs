//! Reads the tolerance for floats in a function's answer.

use std::borrow::Cow;

use super::spec::AnswerTable;
use super::{Compare, Problem, ProblemError, Source};
use crate::value::{Tolerance, Type, Value};

pub(super) const TOLERANCE_CLASH: &str = "give either `tolerance`, or `absolute_tolerance` and `relative_tolerance`; `tolerance` sets both";

/// Returns None if the answer has no floats, or if a checker judges it.
pub(super) fn read(
    file: &Source,
    table: &AnswerTable,
    answer: &Type,
    compare: Compare,
) -> Result<Option<Tolerance>, ProblemError> {
    let own = [&table.absolute_tolerance, &table.relative_tolerance];
    let has_own = own.iter().any(|it| it.is_some());
    for given in [&table.tolerance].into_iter().chain(own).flatten() {
        let cause = match given.get_ref() {
            _ if !answer.holds(&Type::Float) => "a tolerance needs an answer that holds floats",
            _ if compare == Compare::Checker => {
                "a tolerance is not used where a checker judges the answer"
            }
            _ if has_own && table.tolerance.is_some() => TOLERANCE_CLASH,
            number if !(0.0..f64::INFINITY).contains(number) => "a tolerance must be 0 or more",
            _ => continue,
        };
        return Err(file.error_at(given, cause));
    }
    let [absolute, relative] =
        own.map(|own| own.as_ref().or(table.tolerance.as_ref()).map_or(0.0, |it| *it.get_ref()));
    let is_given = has_own || table.tolerance.is_some();
    let tolerance = if is_given { Tolerance { absolute, relative } } else { Tolerance::default() };
    Ok((answer.holds(&Type::Float) && compare != Compare::Checker).then_some(tolerance))
}

impl Problem {
    /// Returns `expected`, with each float replaced by the answer's if that is within the
    /// tolerance. Any difference that remains between the two is a real error.
    pub fn aligned<'v>(&self, expected: &'v Value, answer: &Value) -> Cow<'v, Value> {
        let free_levels = match self.compare {
            Compare::AnyOrder => 1,
            Compare::AnyOrderNested => 2,
            _ => 0,
        };
        match self.tolerance {
            Some(tolerance) => Cow::Owned(tolerance.aligned(expected, answer, free_levels)),
            None => Cow::Borrowed(expected),
        }
    }
}
