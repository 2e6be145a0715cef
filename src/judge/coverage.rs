//! How much of a problem's input range a check covered. A pass is reported with a caveat if it covered little.

use serde::{Deserialize, Serialize};

use crate::problem::{Case, Param, Problem};
use crate::value::{Bounds, Domain, Type, Value};
use crate::wording::grouped;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Coverage {
    /// No input was generated.
    Cases,
    /// Inputs were generated, but there is no reference to answer them.
    Crashes,
    /// The inputs were much smaller than the core bounds allow. Holds a sentence that says by how much.
    Small(String),
    Full,
}

impl Coverage {
    /// The coverage of a check whose search has run.
    pub(super) fn of_search(problem: &Problem, has_tried_wide: bool) -> Coverage {
        if problem.best_solver().is_none() {
            return Coverage::Crashes;
        }
        // A generated case's size is unknown until the generator runs. Such cases are the large ones, so they count as
        // full coverage.
        let core = problem.core_cases().filter(|case| !problem.takes_any_answer(case));
        let stored = core.map(Case::stored_input);
        let Some(stored) = stored.collect::<Option<Vec<_>>>() else { return Coverage::Full };
        let mut shortfalls = problem.params.iter().enumerate().filter_map(|(at, param)| {
            let generated = if has_tried_wide { &param.wide } else { &param.search };
            let in_cases = stored.iter().map(|input| extent_of(param.ty(), &input[at])).max();
            shortfall(param, extent(param, generated)?.max(in_cases.unwrap_or(0)))
        });
        match shortfalls.next() {
            _ if problem.core_cases().any(|case| problem.takes_any_answer(case)) => Coverage::Small(
                "Answers were compared on small inputs only, since the reference is slow. Large ones were tried for crashes and time-outs."
                    .to_owned(),
            ),
            Some(shortfall) => Coverage::Small(format!("Only small inputs were tried: {shortfall}.")),
            None => Coverage::Full,
        }
    }

    /// For JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Coverage::Cases => "cases",
            Coverage::Crashes => "crashes",
            Coverage::Small(_) => "small",
            Coverage::Full => "full",
        }
    }
}

/// The greatest length that the bounds allow or, for a number, the greatest magnitude. None if there is no upper bound.
fn extent(param: &Param, bounds: &Bounds) -> Option<u64> {
    match &bounds.scalars {
        _ if param.ty().depth() > 0 => Some(*bounds.lengths[0].as_ref()?.end() as u64),
        Domain::Range(low, high) => Some(low.unsigned_abs().max(high.unsigned_abs())),
        _ => None,
    }
}

fn extent_of(ty: &Type, value: &Value) -> u64 {
    match value.as_int() {
        Some(number) => number.unsigned_abs(),
        None if *ty == Type::Tree => value.scalar_count() as u64,
        None => value.len() as u64,
    }
}

/// Such as "`amount` was at most 100, but may be up to 10,000", if `reached` is far from the core bound.
fn shortfall(param: &Param, reached: u64) -> Option<String> {
    let (bound, is_number) = (extent(param, &param.core)?, param.ty().depth() == 0);
    // A number with a bound of 100 or less is usually something like a board's size, where each step up matters. It
    // must reach three quarters of its bound. Anything else must reach a tenth.
    let is_far = match bound {
        ..=100 if is_number => 4 * reached < 3 * bound,
        _ => reached < bound / 10,
    };
    let what = if is_number { "" } else { "the length of " };
    is_far.then(|| {
        format!(
            "{what}`{}` was at most {}, but may be up to {}",
            param.name,
            grouped(reached),
            grouped(bound)
        )
    })
}
