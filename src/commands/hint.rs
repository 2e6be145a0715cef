use anyhow::Result;

use super::arguments::Target;
use super::context::Context;
use super::{Status, settings};
use crate::report::{self, Page, Progress, json};

/// Give the next hint, and any fault found in your file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata hint")]
pub struct Hint {
    #[command(flatten)]
    target: Target,
    /// Give a hint for the challenge cases (the default once your file passes)
    #[arg(long)]
    challenge: bool,
}

impl Hint {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, file) = self.target.resolve(context)?;
        let progress = Progress::spinner("looking at your file");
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
