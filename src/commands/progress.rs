//! `kata progress`, and its short form, `kata` with no subcommand.

use anyhow::Result;

use super::Status;
use super::context::Context;
use crate::practice::now;
use crate::report::{self, json};

/// Show what is solved, by technique, and what is due for review
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata progress")]
pub struct Progress {}

impl Progress {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (standings, (problems, _)) = (context.standings()?, context.catalogue.load_all()?);
        context.emit(
            || report::practice::progress(&problems, &standings, now()),
            || json::progress(&problems, &standings, &context.practice),
        )?;
        Ok(Status::AllWell)
    }
}

pub fn home(context: &Context<'_>) -> Result<Status> {
    let (standings, (problems, _)) = (context.standings()?, context.catalogue.load_all()?);
    let current = problems.iter().find(|problem| Some(&problem.id) == standings.current.as_ref());
    let unfinished = current.filter(|problem| standings.of(&problem.id).round.is_some());
    let file = unfinished.and_then(|problem| context.practice.file_in_hand(problem));
    let next = standings.next(&problems, None, now());
    let text = || {
        report::practice::home(&problems, &standings, unfinished.zip(file.as_deref()), next, now())
    };
    context.emit(text, || json::progress(&problems, &standings, &context.practice))?;
    Ok(Status::AllWell)
}
