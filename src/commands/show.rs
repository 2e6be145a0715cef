use anyhow::Result;

use super::Status;
use super::context::Context;
use crate::practice::withhold_help;
use crate::program::Language;
use crate::report::{catalogue, json};

/// Show a problem's statement, with its samples drawn
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata show n-queens")]
pub struct Show {
    /// The problem's id
    problem: String,
    /// The language to show the signature in [default: the one you used last]
    #[arg(long, value_parser = Language::named)]
    lang: Option<&'static Language>,
}

impl Show {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let mut problem = context.catalogue.load(&self.problem)?;
        if context.practice.is_in_mock(&problem.id) {
            withhold_help(&mut problem);
        }
        // A statement is worth showing even if the history cannot be read.
        let language = context.practice.language(None, self.lang).unwrap_or(Language::fallback());
        context.emit(|| catalogue::show(&problem, language), || json::show(&problem, language))?;
        Ok(Status::AllWell)
    }
}
