//! The documents of `--format json`. docs/commands.md describes them. Scripts rely on their fields,
//! so none may be removed or renamed.

mod authoring;
mod failed;
mod judging;
mod practice;

pub use authoring::{added, added_many, created, handed_out, imported, verify};
pub use failed::Failed;
pub use judging::{check, run, solve, standalone, trace, untraced, why};
pub use practice::{debrief, hint, lesson, lessons, list, progress, show, solution, started};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::judge::{Checkup, Health};
use crate::problem::{Problem, ProblemError};
use crate::value::Value;

/// Adds the format's version to a document.
pub fn versioned(body: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Document<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    Document { format: 1, body }
}

/// A whole document, as it is printed.
pub fn document(body: impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(&versioned(body))? + "\n")
}

/// Serialises an input as an object, such as `{"n": 4}`.
struct NamedInput<'a>(&'a Problem, &'a [Value]);

impl Serialize for NamedInput<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.params.iter().map(|param| &param.name).zip(self.1))
    }
}

#[derive(Serialize)]
struct BrokenProblem<'a> {
    id: &'a str,
    error: String,
}

fn broken_problems(broken: &[(String, ProblemError)]) -> Vec<BrokenProblem<'_>> {
    broken.iter().map(|(id, fault)| BrokenProblem { id, error: fault.to_string() }).collect()
}

/// A list of problems, and a list of those that could not be loaded or run.
#[derive(Serialize)]
pub struct Problems<'a, T> {
    problems: Vec<T>,
    broken: Vec<BrokenProblem<'a>>,
}

pub fn problems<T>(problems: Vec<T>, broken: &[(String, ProblemError)]) -> Problems<'_, T> {
    Problems { problems, broken: broken_problems(broken) }
}

pub fn doctor(checkups: &[Checkup], sandbox: &Result<String, String>) -> serde_json::Value {
    let languages = checkups.iter().map(|checkup| {
        let (status, detail) = match &checkup.health {
            Health::Working(toolchain) => ("working", toolchain),
            Health::Missing(advice) => ("missing", advice),
            Health::Faulty(cause) => ("faulty", cause),
        };
        let language = checkup.language;
        json!({"id": language.id, "status": status, "detail": detail, "time_factor": language.time_factor})
    });
    let (Ok(detail) | Err(detail)) = sandbox;
    json!({"languages": languages.collect::<Vec<_>>(), "sandbox": {"on": sandbox.is_ok(), "detail": detail}})
}

pub fn error(message: &str) -> serde_json::Value {
    json!({"error": message})
}
