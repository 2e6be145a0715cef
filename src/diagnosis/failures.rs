//! The findings that a check makes by itself: a crash, or state that outlives a call.

use anyhow::Result;

use super::failing::Failing;
use super::{Behaviour, Claim, Finding};
use crate::judge::{self, Outcome, Plan, ProblemCode, Selection};
use crate::problem::Source;
use crate::program::Failure;

pub(super) fn of_check(source: &Source, outcome: &Outcome) -> Option<Finding> {
    let run = outcome.counterexample.as_ref()?.smallest();
    let (claim, lines) = match &run.failure {
        Failure::Leak(leak) => (
            Claim::Leak(run.clone().into()),
            leak.variables.iter().map(|(_, line)| *line).collect(),
        ),
        Failure::WrongAnswer { .. } | Failure::Exceeded(_) => return None,
        failure => (Claim::Crash(run.clone().into()), Vec::from_iter(failure.line())),
    };
    Some(Finding::at_lines(claim, source, lines))
}

/// A draft often has several bugs, so it may crash on some input although its verdict is a wrong answer or a time-out.
pub(super) fn on_other_input(
    code: &mut ProblemCode<'_>,
    failing: &Failing<'_>,
) -> Result<Vec<Finding>> {
    let source = failing.subject.source;
    let crash = failing.symptoms.iter().find(|it| it.behaviour == Behaviour::Failed);
    let Some(crash) = crash.filter(|_| of_check(source, failing.outcome).is_none()) else {
        return Ok(Vec::new());
    };
    let selection = Selection::Given(crash.example.clone());
    let plan = Plan { selection, search: None, ..Plan::usual() };
    let outcome = judge::check(code, failing.subject, &plan, &mut |_| {})?;
    Ok(Vec::from_iter(of_check(source, &outcome)))
}
