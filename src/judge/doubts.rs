//! Handles answers that differ from the expected one but may still be right. That happens in an imported problem, where
//! `kata` had to guess that the answer is unique or that its order matters.

use super::compare::compare;
use crate::problem::{Assumed, Compare, Problem, ProblemError, Role};
use crate::value::{Mismatch, Signature, Value};
use crate::wording::clip;

#[derive(Default)]
pub(super) struct Doubts {
    /// If true, such an answer passes for now, so that the check goes on to look for one that is definitely wrong.
    pub are_set_aside: bool,
    /// The error to report for the first answer that was set aside.
    pub first: Option<ProblemError>,
}

impl Doubts {
    /// Returns the mismatch, or None if the answer is set aside. If the answer may be right, the mismatch's reason says
    /// so.
    pub fn weigh(
        &mut self,
        problem: &Problem,
        input: &[Value],
        [expected, answer]: [&Value; 2],
        mismatch: Mismatch,
    ) -> Option<Mismatch> {
        let passes_with =
            |mode: &Compare| compare(*mode, &problem.answer.ty, expected, answer).is_none();
        let looser = || [Compare::AnyOrder, Compare::AnyOrderNested].into_iter().find(passes_with);
        let (doubt, remedy, place) = match &problem.assumed {
            Some((Assumed::Unique, place)) => {
                let extension = problem.best_solver().map_or("EXT", |it| it.extension.as_str());
                (
                    "the problem allows several answers and has no checker",
                    how_to_add_checker(&problem.id, &problem.signature, extension),
                    place,
                )
            }
            Some((Assumed::Order, place)) => {
                let Some(mode) = looser() else { return Some(mismatch) };
                (
                    "only the order differs, and the problem only assumes that order counts",
                    format!(
                        "If order counts, delete the line `assumed` in problem.toml; if not, write compare = \"{mode}\" there"
                    ),
                    place,
                )
            }
            _ => return Some(mismatch),
        };
        if !self.are_set_aside {
            let reason = format!("{}; yours may be right too, since {doubt}", mismatch.reason);
            return Some(Mismatch { reason, ..mismatch });
        }
        self.first.get_or_insert_with(|| {
            // A student may read this message, so it must not reveal a hidden case.
            let is_shown = problem.case_with(input).is_some_and(|case| !case.hidden);
            let seen = match is_shown {
                true => format!(
                    "on {} the answer {} is not the expected {}",
                    clip(&problem.describe(input), 80),
                    answer.brief(60),
                    expected.brief(60)
                ),
                false => "an answer is not the expected one".to_owned(),
            };
            let cause = format!("{seen}, but it may be right too, since {doubt}. {remedy}");
            ProblemError { is_undecided: true, ..ProblemError::new(place.clone(), cause) }
        });
        None
    }
}

/// Instructions for adding a checker, as a sentence without its full stop.
pub fn how_to_add_checker(id: &str, signature: &Signature, extension: &str) -> String {
    let checker = Role::Checker.signature(signature);
    let names: Vec<&str> = checker.param_names().collect();
    format!(
        "Write problems/{id}/{}.{extension} with a function `{}({})` that returns nothing for a right answer and otherwise the reason, and set compare = \"checker\" in problem.toml; see docs/checkers.md",
        Role::Checker.stem(),
        checker.function,
        names.join(", ")
    )
}
