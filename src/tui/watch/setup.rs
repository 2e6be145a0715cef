//! The settings that stay the same throughout a `watch` session.

use std::path::PathBuf;

use anyhow::Result;

use crate::practice::{Practice, Started};
use crate::problem::Problem;
use crate::program::Builder;
use crate::report::{self, Page};

pub struct Watch<'a> {
    pub problems: &'a [Problem],
    pub practice: &'a Practice,
    pub builder: &'a Builder,
    pub packs: &'a [PathBuf],
    pub poll: bool,
}

impl Watch<'_> {
    pub fn statement(&self, problem: &Problem) -> Page {
        if self.practice.is_in_mock(&problem.id) {
            report::catalogue::interview_statement(problem)
        } else {
            report::catalogue::statement(problem, None)
        }
    }

    /// The notice to show above the first report on a problem.
    pub fn first_notice(&self, problem: &Problem, started: Option<&Started>) -> Result<Page> {
        let mut page = Page::new();
        if let Some(started) = started {
            report::practice::whereabouts(&mut page, started);
            let course = self.problems.iter().map(|problem| (&problem.id, &problem.heading));
            let lesson = self.practice.standings()?.lesson_for(problem, course);
            lesson.into_iter().for_each(|lesson| report::teaching::invitation(&mut page, lesson));
        }
        report::warnings::notice(&mut page, problem);
        Ok(page)
    }
}
