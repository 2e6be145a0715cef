//! The report of a check of a learner's file, with what they can do next.

use super::{Invocation, Page, check, practice, why};
use crate::practice::{Attempt, now};
use crate::problem::Problem;

/// Pass false for `offers_why` if `why` would not reproduce the failure, as after `--seed`.
pub fn report(
    problem: &Problem,
    attempt: &Attempt,
    invocation: &Invocation<'_>,
    offers_why: bool,
) -> Page {
    let mut page = Page::new();
    check::report(&mut page, problem, &attempt.outcome, attempt.time_out.as_ref(), invocation);
    if offers_why && attempt.why_can_help(problem) {
        why::invitation(&mut page, &invocation.why(problem));
    }
    if attempt.leaves_challenge(problem) {
        practice::challenge(&mut page, &invocation.challenge(problem));
    }
    if let Some(standing) = &attempt.solved {
        practice::solved(&mut page, standing, now(), invocation.next_problem());
    }
    page
}
