use anyhow::Result;

use super::context::Context;
use super::{Status, parallel, settings};
use crate::judge::{Checkup, Health, checkup};
use crate::program::LANGUAGES;
use crate::report::{Page, Progress, doctor, json};

/// Test each language's toolchain, and the sandbox
#[derive(clap::Args)]
#[command(after_help = "Example:\n  KATA_PYTHON=python3.13 kata doctor")]
pub struct Doctor {}

impl Doctor {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let builder = settings::builder()?;
        let progress = Progress::spinner("testing toolchains");
        let checkups = parallel::map(
            &LANGUAGES,
            |language| Ok(checkup(&builder, language)),
            |result| progress.suspend(|| context.emit_part(|page| doctor::checkup(page, result))),
        )?;
        drop(progress);
        context.emit(
            || Page::written(|page| doctor::sandbox(page, &builder.sandbox().state)),
            || json::doctor(&checkups, &builder.sandbox().state),
        )?;
        let is_faulty = |checkup: &Checkup| matches!(checkup.health, Health::Faulty(_));
        let is_missing = |checkup: &Checkup| matches!(checkup.health, Health::Missing(_));
        let is_trouble = checkups.iter().any(is_faulty) || checkups.iter().all(is_missing);
        Ok(if is_trouble { Status::Trouble } else { Status::AllWell })
    }
}
