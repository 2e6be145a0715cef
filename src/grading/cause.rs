//! Summarises why a submission failed, so that students who made the same mistake can be grouped.

use std::sync::LazyLock;

use regex::Regex;

use super::grade::Grade;
use crate::diagnosis::Finding;
use crate::judge::Outcome;
use crate::problem::{Compare, Problem, Verdict};
use crate::program::{CompileError, Failure};
use crate::value::Value;

/// Matches quoted names and numbers, which differ between students who made the same mistake.
static NAMES_AND_NUMBERS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"`[^`]*`|'[^']*'|‘[^’]*’|"[^"]*"|-?\d+"#).unwrap());

pub struct Cause {
    /// Submissions with equal keys are grouped.
    pub key: String,
    /// A description that is true of everyone in the group.
    pub title: String,
    /// The title with this student's names and numbers in it.
    pub exact: String,
    /// This student's own error message, or their line at fault.
    pub own: String,
    /// Everyone in the group gave the same wrong answer to the same input, so one report serves for
    /// all.
    pub is_same_run: bool,
    /// The cause is a finding of `kata why`. `own` is then the line at fault, and `title` is the
    /// finding's lesson.
    pub is_from_finding: bool,
}

impl Cause {
    /// Returns None for an accepted submission. `finding` is paired with its lesson.
    pub fn of(
        problem: &Problem,
        grade: &Grade,
        outcome: &Outcome,
        finding: Option<(&Finding, String)>,
    ) -> Option<Cause> {
        let cause = |title: String| Cause {
            key: title.clone(),
            exact: title.clone(),
            title,
            own: grade.message.clone(),
            is_same_run: false,
            is_from_finding: false,
        };
        let general = |exact: String| {
            let title = NAMES_AND_NUMBERS.replace_all(&exact, "…").into_owned();
            Cause { exact, ..cause(title) }
        };
        if let Some((finding, lesson)) = finding {
            let source = &outcome.source;
            let line = |line: &usize| {
                let code = source.text.lines().nth(line - 1).unwrap_or_default().trim();
                format!("{}: {code}", source.at_line(Some(*line)))
            };
            let own = finding.lines(source).iter().map(line).collect::<Vec<_>>().join("; ");
            return Some(Cause { own, is_from_finding: true, ..general(lesson) });
        }
        let failed_run = outcome.counterexample.as_ref().map(|found| found.smallest());
        Some(match (&outcome.compile_error, failed_run) {
            _ if grade.verdict == Verdict::Accepted => return None,
            (
                Some(
                    CompileError::Explained { cause: why, .. }
                    | CompileError::BrokenRule { cause: why, .. },
                ),
                _,
            ) => cause(why.clone()),
            (Some(CompileError::MissingFunction { .. }), _) => {
                cause("the function is missing".to_owned())
            }
            (Some(CompileError::WrongSignature { .. }), _) => {
                cause("the function has the wrong signature".to_owned())
            }
            (Some(error), _) => general(format!(
                "it does not compile: {}",
                error.diagnostics().first().map(|first| &*first.message).unwrap_or_default()
            )),
            (_, Some(run)) => match &run.failure {
                Failure::WrongAnswer { answer, mismatch } => {
                    let answer = in_any_order(answer, problem.compare);
                    let title =
                        format!("on {}, {}", problem.describe(&run.example.input), mismatch.reason);
                    // A checker's reason already says what is wrong, so different answers with
                    // the same reason are grouped.
                    let is_same_run = problem.any_checker().is_none() && !problem.is_program();
                    let key = if is_same_run { format!("{title} {answer}") } else { title.clone() };
                    Cause { key, own: String::new(), is_same_run, ..cause(title) }
                }
                Failure::Exceeded(_) => {
                    cause(run.failure.verdict().to_string().replace('-', " ") + " exceeded")
                }
                failure => general(failure.describe(run.limits)),
            },
            (None, None) => {
                let failed = grade.cases.iter().find(|case| case.verdict.is_failure());
                // No single case failed: the hidden cases fail only when run one after another,
                // because state leaks between calls.
                let Some(case) = failed else { return Some(general(grade.message.clone())) };
                Cause {
                    own: case.message.clone(),
                    ..cause(format!("the hidden case {} gives {}", case.name, case.verdict))
                }
            }
        })
    }
}

/// Sorts the parts of an answer whose order does not matter, so that equivalent answers are equal.
fn in_any_order(answer: &Value, compare: Compare) -> Value {
    match compare {
        Compare::AnyOrder => answer.sorted(),
        Compare::AnyOrderNested if answer.as_list().is_some() => {
            answer.items().iter().map(Value::sorted).collect::<Value>().sorted()
        }
        _ => answer.clone(),
    }
}
