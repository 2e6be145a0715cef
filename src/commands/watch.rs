use anyhow::{Context as _, Result};

use super::arguments::Target;
use super::context::Context;
use super::{Status, settings, start};
use crate::practice::{Reason, now};
use crate::program::Language;
use crate::tui;

/// Judge your solution on every save
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kata watch\n  kata watch min-turns my.py --poll")]
pub struct Watch {
    #[command(flatten)]
    target: Target,
    /// Poll the file five times a second, for WSL and network folders, where saves are not reported
    #[arg(long)]
    poll: bool,
}

impl Watch {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        tui::require_terminal("watch")?;
        let (problems, _) = context.catalogue.load_all()?;
        let standings = context.standings()?;
        let (id, file, afresh) = match (&self.target.problem, &standings.current) {
            (None, None) => {
                let next = standings
                    .next(&problems, None, now())
                    .context("there is no problem to practise")?;
                (next.problem.id.clone(), None, next.reason == Reason::Review)
            }
            _ => {
                let (problem, file) = self.target.resolve(context)?;
                (problem.id, file, false)
            }
        };
        let problem = problems
            .iter()
            .find(|problem| problem.id == id)
            .context("the problem changed while it was being read")?;
        let (file, started) = match file {
            Some(file) => (file, None),
            None => {
                let started = start::begin(context, problem, None, afresh)?;
                (started.file.clone(), Some(started))
            }
        };
        Language::of_file(&file)?;
        std::fs::metadata(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let setup = tui::Watch {
            problems: &problems,
            practice: &context.practice,
            builder: &settings::builder()?,
            packs: context.packs,
            poll: self.poll,
        };
        let notice = setup.first_notice(problem, started.as_ref())?;
        tui::watch(&setup, problem, file, notice)?;
        Ok(Status::AllWell)
    }
}
