//! The wording of findings that come from the check itself: a crash, or state that outlives a call.

use super::Words;
use crate::judge::FailedRun;
use crate::problem::{Problem, Source};
use crate::report::trace::effort::briefly;
use crate::report::{Page, leak};

pub(super) fn crash(problem: &Problem, run: &FailedRun) -> Words {
    let input = run
        .has_input_at_fault()
        .then(|| format!("That happens on {}.", briefly(problem, &run.example.input)));
    let here = if run.failure.line().is_some() { " here" } else { "" };
    Words {
        kind: run.failure.verdict().to_string(),
        lesson: format!(
            "It fails{here}: {}.",
            run.failure.describe(run.limits).trim_end_matches('.')
        ),
        evidence: input.unwrap_or_default(),
    }
}

pub(super) fn leak(run: &FailedRun) -> Words {
    let lesson = run.failure.leak().map(leak::lesson).unwrap_or_default();
    Words { kind: "outlives-call".to_owned(), lesson, evidence: String::new() }
}

pub(super) fn draw_leak(page: &mut Page, problem: &Problem, source: &Source, run: &FailedRun) {
    if let Some(found) = run.failure.leak() {
        leak::calls(page, problem, source, run, found);
        page.gap();
    }
}
