use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Status;
use super::context::Context;
use crate::authoring::handout;
use crate::judge::ProblemCode;
use crate::program::Builder;
use crate::report::{authoring, json};

/// Write a pack for students, without solutions or hidden cases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata handout coin-sums min-turns --pack private --to week-3")]
pub struct Handout {
    /// The problems' ids
    #[arg(value_name = "PROBLEM", required = true)]
    problems: Vec<String>,
    /// The folder to write it in
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
}

impl Handout {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        context.catalogue.ensure_packs_are_used()?;
        let (builder, mut drafts) = (Builder::new()?, Vec::new());
        for name in &self.problems {
            let problem = context.catalogue.load(name)?;
            // What is there already could be a hidden case or a solution.
            for tree in ["problems", "solutions"] {
                let folder = self.to.join(tree).join(&problem.id);
                ensure!(
                    !folder.exists(),
                    "{} already exists; remove it, or choose another folder",
                    folder.display()
                );
            }
            if drafts.iter().all(|(id, _)| *id != problem.id) {
                let draft = handout(&mut ProblemCode::new(&problem, &builder))?;
                drafts.push((problem.id, draft));
            }
        }
        let mut files = Vec::new();
        for (id, draft) in &drafts {
            files.extend(draft.write_to(&self.to, id)?);
        }
        let ids: Vec<&str> = drafts.iter().map(|(id, _)| id.as_str()).collect();
        let notes: Vec<String> = drafts.iter().flat_map(|(_, draft)| draft.notes.clone()).collect();
        context.emit(
            || authoring::handed_out(&ids, &self.to, &notes),
            || json::handed_out(&ids, &files, &notes),
        )?;
        Ok(Status::AllWell)
    }
}
