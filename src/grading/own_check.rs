//! Checks a learner's own file, under any restrictions that the problem was handed out with.

use anyhow::Result;

use super::Restrictions;
use crate::judge::{self, Event, Outcome, Plan, ProblemCode, Subject, last};

/// Runs [`judge::check`], unless the file breaks a rule. Any counterexample is saved for `kata run`
/// and `kata trace`.
pub fn check_under_rules(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    plan: &Plan<'_>,
    on_event: &mut dyn FnMut(Event<'_>),
) -> Result<Outcome> {
    let (problem, builder) = (code.problem, code.builder);
    if !subject.is_reference
        && let Some(refused) = Restrictions::of(problem)?.refusal(subject.source, &[])?
    {
        return Ok(refused);
    }
    let outcome = judge::check(code, subject, plan, on_event)?;
    last::remember(&builder.cache, problem, &outcome)?;
    Ok(outcome)
}
