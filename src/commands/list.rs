use anyhow::Result;

use super::Status;
use super::context::{Context, report_broken, warn};
use super::filter::Filter;
use crate::practice::Standings;
use crate::report::{catalogue, json};

/// List the problems, in the order to learn them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata list --technique grids --difficulty medium")]
pub struct List {
    #[command(flatten)]
    filter: Filter,
}

impl List {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (mut problems, broken) = context.catalogue.headings()?;
        let standings = context.practice.standings().unwrap_or_else(|error| {
            warn(&format!(
                "could not read your history, so no problem is shown as done: {error:#}"
            ));
            Standings::default()
        });
        let lists = standings.study_lists(problems.iter().map(|(id, heading)| (id, heading)));
        let all = problems.len();
        self.filter.apply(&mut problems, |(_, heading)| heading)?;
        context.emit(
            || catalogue::list(&problems, if problems.len() == all { &lists } else { &[] }),
            || json::list(&problems, &broken, &lists),
        )?;
        Ok(report_broken(&broken))
    }
}
