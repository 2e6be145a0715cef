use std::path::PathBuf;

use anyhow::Result;

use super::context::Context;
use super::{Status, settings};
use crate::report::{self, Page, Progress, json};

/// Give the next hint, and any fault found in your file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata hint")]
pub struct Hint {
    /// The problem's id, or a solution file, from which the problem is guessed [default: the one
    /// you are working on]
    problem: Option<String>,
    /// The solution to look at [default: yours in practice/]
    file: Option<PathBuf>,
    /// Give a hint for the challenge cases (the default once your file passes)
    #[arg(long)]
    challenge: bool,
}

impl Hint {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, file) =
            context.problem_and_file(self.problem.as_deref(), self.file.as_deref())?;
        let progress = Progress::spinner();
        progress.say("looking at your file");
        let hint = context.practice.hint(
            &problem,
            file.as_deref(),
            self.challenge,
            &settings::builder()?,
        )?;
        drop(progress);
        context.emit(
            || Page::written(|page| report::hint::report(page, &problem, &hint)),
            || json::hint(&problem, &hint),
        )?;
        Ok(Status::AllWell)
    }
}
