//! The wording of findings that come from the check itself: a crash, or state that outlives a call.

use super::Words;
use crate::diagnosis::Crash;
use crate::judge::FailedRun;
use crate::problem::{Problem, Source};
use crate::report::trace::effort::briefly;
use crate::report::{Page, leak};

pub(super) fn crash(problem: &Problem, Crash { run, indices }: &Crash) -> Words {
    let input = run
        .has_input_at_fault()
        .then(|| format!("That happens on {}.", briefly(problem, &run.example.input)));
    let here = match run.failure.line() {
        Some(_) if indices.is_empty() => " here".to_owned(),
        Some(line) => format!(" at line {line}"),
        None => String::new(),
    };
    let origins = match &indices[..] {
        [] => None,
        [(one, line), (other, same)] if line == same => {
            Some(format!("The indices `{one}` and `{other}` are set at line {line}."))
        }
        _ => {
            let set = indices.iter().map(|(name, line)| format!("`{name}` is set at line {line}"));
            Some(format!("The index {}.", Vec::from_iter(set).join(", and ")))
        }
    };
    Words {
        kind: run.failure.verdict().to_string(),
        lesson: format!(
            "It fails{here}: {}.",
            run.failure.describe(run.limits).trim_end_matches('.')
        ),
        evidence: Vec::from_iter(input.into_iter().chain(origins)).join(" "),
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
