//! The facts about a problem that `kata list` shows.

use serde::Deserialize;

use super::folder::Folder;
use super::{Difficulty, MAX_SPEC_BYTES, ProblemError};
use crate::wording::same_name;

#[derive(Debug, Deserialize, PartialEq)]
pub struct Heading {
    pub title: String,
    pub difficulty: Option<Difficulty>,
    pub technique: Option<String>,
    /// Its place in the course; lower comes first.
    pub order: Option<u32>,
    /// The problem's number on LeetCode.
    pub leetcode: Option<u32>,
    /// Other names that work wherever its id does.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// The well-known study lists that it is on.
    #[serde(default)]
    pub lists: Vec<String>,
}

impl Heading {
    /// Reads problem.toml only up to its first table. This is quick, but does not validate the rest
    /// of the file.
    pub(super) fn skim(folder: &Folder) -> Result<Option<Heading>, ProblemError> {
        let Some(mut file) = folder.read("problem.toml", MAX_SPEC_BYTES)? else { return Ok(None) };
        file.text.truncate(file.text.find("\n[").unwrap_or(file.text.len()));
        file.parse().map(Some)
    }

    pub(super) fn answers_to(&self, name: &str) -> bool {
        let number = name.trim_start_matches('#').parse().ok();
        number.is_some() && number == self.leetcode
            || self.aliases.iter().any(|alias| same_name(alias, name))
    }

    pub fn has_technique(&self, name: &str) -> bool {
        self.technique.as_deref().is_some_and(|own| same_name(own, name))
    }

    pub(super) fn course_position(&self) -> u32 {
        self.order.unwrap_or(u32::MAX)
    }
}
