//! The findings that a check makes by itself: a crash, or state that outlives a call.

use anyhow::Result;

use super::failing::Failing;
use super::{Behaviour, Claim, Finding};
use crate::judge::{self, FailedRun, Outcome, Plan, ProblemCode, Selection};
use crate::problem::Source;
use crate::program::{Failure, Language};
use crate::syntax::index_origins;

const MAX_INDICES: usize = 2;

#[derive(Clone)]
pub struct Crash {
    pub run: FailedRun,
    /// If an index is out of range, the index variables on that line, each with the line that sets it.
    pub indices: Vec<(String, usize)>,
}

pub(super) fn of_check(source: &Source, outcome: &Outcome) -> Option<Finding> {
    let run = outcome.counterexample.as_ref()?.smallest();
    let (claim, lines) = match &run.failure {
        Failure::Leak(leak) => (
            Claim::Leak(run.clone().into()),
            leak.variables.iter().map(|(_, line)| *line).collect(),
        ),
        Failure::WrongAnswer { .. } | Failure::Exceeded(_) => return None,
        failure => {
            let crash = Crash { run: run.clone(), indices: indices(source, run) };
            let origins = crash.indices.iter().map(|(_, line)| *line);
            let lines = Vec::from_iter(failure.line().into_iter().chain(origins));
            (Claim::Crash(crash.into()), lines)
        }
    };
    Some(Finding::at_lines(claim, source, lines))
}

/// The value for [`Crash::indices`].
fn indices(source: &Source, run: &FailedRun) -> Vec<(String, usize)> {
    // Each language words the error in its own way, but all use this word.
    let is_of_index = run.failure.describe(run.limits).to_lowercase().contains("index");
    let (Some(line), Ok(language), true) = (run.failure.line(), Language::of(source), is_of_index)
    else {
        return Vec::new();
    };
    let tree = language.parse(source);
    let origins = index_origins(&tree, line);
    // The error does not say which index is out of range. So all are shown, or none if there are too many.
    let is_short = origins.len() <= MAX_INDICES;
    origins.into_iter().filter(|_| is_short).map(|(name, line)| (name.to_owned(), line)).collect()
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
