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
    /// Prints the notice above the first report on a problem.
    pub fn announce(
        &self,
        page: &mut Page,
        problem: &Problem,
        started: Option<&Started>,
    ) -> Result<()> {
        if let Some(started) = started {
            report::practice::whereabouts(page, started);
            let course = self.problems.iter().map(|problem| (&problem.id, &problem.heading));
            let lesson = self.practice.standings()?.lesson_for(problem, course);
            lesson.into_iter().for_each(|lesson| report::teaching::invitation(page, lesson));
        }
        report::warnings::notice(page, problem);
        Ok(())
    }
}
