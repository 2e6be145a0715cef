use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::context::Context;
use super::{Status, settings};
use crate::authoring::handout;
use crate::grading::Restrictions;
use crate::judge::ProblemCode;
use crate::report::{authoring, json};

/// Write a pack for students, without solutions or hidden cases
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata handout coin-sums min-turns --pack private --to week-3\n  kata handout --assignment week-3.toml --to week-3"
)]
pub struct Handout {
    /// The problems' ids [default: the assignment's]
    #[arg(value_name = "PROBLEM", required_unless_present = "assignment")]
    problems: Vec<String>,
    /// Take the problems from this assignment, and make the students' `kata check` enforce its
    /// rules
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    /// The folder to write it in
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
}

impl Handout {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (assignment, catalogue) = context.with_assignment(self.assignment.as_deref())?;
        let rules =
            assignment.map(|it| it.restrictions(&catalogue)).transpose()?.unwrap_or_default();
        let assigned = rules.iter().map(|(id, _)| id).filter(|_| self.problems.is_empty());
        let (builder, mut drafts) = (settings::builder()?, Vec::new());
        for name in self.problems.iter().chain(assigned) {
            let problem = catalogue.load(name)?;
            let rules = rules.iter().find(|(id, _)| *id == problem.id).map(|(_, rules)| rules);
            ensure!(
                rules.is_some() || self.assignment.is_none(),
                "{} is not in the assignment",
                problem.id
            );
            // An existing folder could hold a hidden case or a solution, which students would then
            // get.
            for tree in ["problems", "solutions"] {
                let folder = self.to.join(tree).join(&problem.id);
                ensure!(
                    !folder.exists(),
                    "{} already exists; give --to a new folder",
                    folder.display()
                );
            }
            if drafts.iter().all(|(id, _)| *id != problem.id) {
                let draft = handout(
                    &mut ProblemCode::new(&problem, &builder),
                    rules.and_then(Restrictions::to_toml),
                )?;
                drafts.push((problem.id, draft));
            }
        }
        let mut files = Vec::new();
        for (id, draft) in &drafts {
            files.extend(draft.write_to(&self.to, id)?);
        }
        let ids: Vec<&str> = drafts.iter().map(|(id, _)| id.as_str()).collect();
        let mut notes: Vec<String> =
            drafts.iter().flat_map(|(_, draft)| draft.notes.clone()).collect();
        let solutions = self.to.join("solutions");
        if solutions.exists() {
            notes.push(format!(
                "{} was there already, and students would get it too.",
                solutions.display()
            ));
        }
        context.emit(
            || authoring::handed_out(&ids, &self.to, &notes),
            || json::handed_out(&ids, &files, &notes),
        )?;
        Ok(Status::AllWell)
    }
}
