use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::Status;
use super::context::Context;
use crate::judge::{ProblemCode, Subject};
use crate::problem::Source;
use crate::program::Builder;
use crate::repair::USUAL_BUDGET;
use crate::report::{self, Progress, json};

/// Find the line at fault, by trying small edits until one passes
#[derive(clap::Args)]
#[command(
    after_help = "Your file is never changed.\n\nExamples:\n  kata why\n  kata why subsets my.py --fix"
)]
pub struct Why {
    /// The problem's id, or a file to tell it from [default: the one you are working on]
    problem: Option<String>,
    /// Your solution [default: yours in practice/]
    file: Option<PathBuf>,
    /// Also show the edit
    #[arg(long)]
    fix: bool,
    /// Give up after this long
    #[arg(long, value_name = "N", default_value_t = USUAL_BUDGET.as_secs(), value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Let Rust and C++ integers wrap round on overflow, which is otherwise a runtime error
    #[arg(long)]
    no_overflow_checks: bool,
}

impl Why {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, file) =
            context.problem_and_file(self.problem.as_deref(), self.file.as_deref())?;
        let file = file.ok_or_else(|| context.no_file(&problem))?;
        let source = Source::of_solution(&file)?;
        let subject = Subject::being_edited(&source, Some(&file), self.no_overflow_checks);
        let builder = Builder::new()?;
        let progress = Progress::spinner();
        let on_progress =
            |tried| progress.say(&format!("{}; Ctrl-C stops", report::why::progress(tried)));
        on_progress(0);
        let (mut code, budget) =
            (ProblemCode::new(&problem, &builder), Duration::from_secs(self.seconds));
        let why = context.practice.why(&mut code, &subject, budget, &on_progress)?;
        drop(progress);
        let invocation = context.invocation_on(&problem, &file, self.no_overflow_checks);
        context.emit(
            || report::why::report(&problem, &why, self.fix, &invocation),
            || json::why(&problem, &why, self.fix),
        )?;
        Ok(Status::of(why.outcome.verdict()))
    }
}
