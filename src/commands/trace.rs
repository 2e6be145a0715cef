use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};

use super::arguments::{TargetAndInput, overflow_help};
use super::context::{Context, no_file};
use super::{Status, settings};
use crate::diagnosis::trace;
use crate::judge::{ProblemCode, Subject};
use crate::practice::choose_input;
use crate::problem::Source;
use crate::program::Language;
use crate::report::trace::Shown;
use crate::report::{self, Progress, json};
use crate::trace::traceable_reference;

/// Draw a solution's tree of recursive calls on one input
#[derive(clap::Args)]
#[command(
    override_usage = "kata trace [OPTIONS] [PROBLEM] [FILE] [NAME=VALUE]...",
    after_help = "Examples:\n  kata trace\n  kata trace n-queens my.py n=4\n  kata trace sudoku --reference --html search.html"
)]
pub struct Trace {
    #[command(flatten)]
    words: TargetAndInput,
    /// Trace the problem's own solver
    #[arg(long)]
    reference: bool,
    /// Draw the tree to this depth [default: as deep as fits a screen]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Also write a web page that replays the search step by step
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[arg(long, help = overflow_help())]
    no_overflow_checks: bool,
}

impl Trace {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (target, assignments) = self.words.split(!self.reference)?;
        let (problem, file) = target.resolve(context)?;
        context.practice.standings()?.ensure_not_in_mock(&problem.id)?;
        if let Some(page) = self.html.as_deref().filter(|page| Language::of_file(page).is_ok()) {
            bail!("--html would write over {}, which is named like a solution", page.display());
        }
        let file = file.as_deref().filter(|_| !self.reference);
        if self.reference {
            problem.ensure_has_solver()?;
        }
        let builder = settings::builder()?;
        let source = match file {
            Some(path) => Source::of_solution(path)?,
            None if self.reference => (traceable_reference(&problem, &builder))
                .or_else(|| problem.reference.clone())
                .ok_or_else(|| problem.missing_reference())?,
            None => return Err(no_file(&problem, true)),
        };
        let subject = Subject {
            is_reference: self.reference,
            ..Subject::being_edited(&source, file, self.no_overflow_checks)
        };

        let progress = Progress::spinner("tracing");
        let mut code = ProblemCode::new(&problem, &builder);
        let (input, origin) = choose_input(&mut code, &assignments, file.and(Some(&source)))?;
        let traced = trace(&mut code, &subject, &input)?;
        drop(progress);
        let trace = match traced {
            Ok(trace) => trace,
            Err(error) => {
                let text = || report::check::unbuilt(&problem, &source, &error);
                context.emit(text, || json::untraced(&problem, &source, &error))?;
                return Ok(Status::NotAccepted);
            }
        };
        let shown =
            Shown { problem: &problem, source: &source, input: &input, origin, trace: &trace };
        if let Some(path) = &self.html {
            std::fs::write(path, report::trace::html(&shown)?)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        context.emit(
            || report::trace::text(&shown, self.depth, self.html.as_deref()),
            || json::trace(&shown),
        )?;
        Ok(Status::AllWell)
    }
}
