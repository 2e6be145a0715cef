//! Reads notes.toml: the explanation that is shown with the reference solution.

use serde::{Deserialize, Serialize};

use super::{Format, MAX_SPEC_BYTES, Problem, ProblemError};

pub(super) const FILE: &str = "notes.toml";

/// Each text is Markdown.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    #[serde(rename = "format", skip_serializing)]
    _format: Option<Format>,
    pub idea: String,
    pub time: String,
    pub time_reason: String,
    pub space: String,
    pub space_reason: String,
    pub alternative: Option<String>,
    #[serde(default)]
    pub follow_ups: Vec<String>,
}

impl Problem {
    /// The file is read only when needed, so that an error in it cannot stop a solution from being
    /// judged.
    pub fn notes(&self) -> Result<Option<Notes>, ProblemError> {
        self.solutions.read(FILE, MAX_SPEC_BYTES)?.map(|file| file.parse()).transpose()
    }
}
