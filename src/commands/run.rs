use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::arguments::{TargetAndInput, overflow_help};
use super::context::{Context, no_file, print};
use super::{Format, Status, settings};
use crate::judge::{self, ProblemCode, Subject};
use crate::practice::choose_input;
use crate::problem::Source;
use crate::program::{Callee, Standalone};
use crate::report::{self, Page, Progress, json};

/// Run a solution on one input, and show its answer and prints
#[derive(clap::Args)]
#[command(
    override_usage = "kata run [OPTIONS] [PROBLEM] [FILE] [NAME=VALUE]...",
    after_help = "Examples:\n  kata run\n  kata run combination-sum my.py 'candidates = [2,3,6,7], target = 7'\n  kata run --debug\n  kata run --standalone debugging"
)]
pub struct Run {
    #[command(flatten)]
    words: TargetAndInput,
    /// Step through it in its language's debugger, with no limits and no sandbox
    #[arg(long)]
    debug: bool,
    /// Which debugger to use, if the language has several [default: the first that is installed]
    #[arg(long, value_name = "NAME", requires = "debug")]
    debugger: Option<String>,
    /// Write a small program that calls your file on this input, for an IDE to debug
    #[arg(long, value_name = "DIR")]
    standalone: Option<PathBuf>,
    /// Update a standalone program after its solution was edited; the program's script runs this
    #[arg(long, value_name = "DIR", hide = true, conflicts_with_all = ["problem", "standalone", "debug"])]
    refresh: Option<PathBuf>,
    #[arg(long, help = overflow_help())]
    no_overflow_checks: bool,
}

impl Run {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        if let Some(folder) = &self.refresh {
            return refresh(folder);
        }
        ensure!(
            !self.debug || context.format == Format::Text,
            "--debug needs the terminal, so it cannot be used with --format json"
        );
        let (target, assignments) = self.words.split(true)?;
        let (problem, file) = target.resolve(context)?;
        let file = file.ok_or_else(|| no_file(&problem, false))?;
        let source = Source::of_solution(&file)?;
        let subject = Subject::being_edited(&source, Some(&file), self.no_overflow_checks);
        let builder = settings::builder()?;
        let mut code = ProblemCode::new(&problem, &builder);
        let progress = Progress::spinner("running");
        let (input, origin) = choose_input(&mut code, &assignments, Some(&source))?;
        let ran = if self.debug || self.standalone.is_some() {
            let (signature, wrapping) = (&problem.signature, self.no_overflow_checks);
            let callee = Callee { file: &file, source: &source, signature, wrapping };
            let scratch = tempfile::tempdir()?;
            let folder = self.standalone.as_deref().unwrap_or(scratch.path());
            let written = Standalone::write(&builder, &callee, &input, folder)?;
            drop(progress);
            match written {
                Ok(program) if self.debug => {
                    let debugger = program.debugger(self.debugger.as_deref())?;
                    print(report::run::debugging(&problem, &source, &input, debugger))?;
                    let Some(reply) = program.debug(debugger)? else {
                        print(report::run::unanswered(&problem))?;
                        return Ok(Status::AllWell);
                    };
                    judge::debugged(&mut code, &subject, input.clone(), reply)?
                }
                Ok(program) => {
                    context.emit(
                        || report::run::standalone(&problem, &source, &input, folder, &program),
                        || json::standalone(&problem, &source, &input, &program),
                    )?;
                    return Ok(Status::AllWell);
                }
                Err(error) => Err(error),
            }
        } else {
            let ran = judge::run(&mut code, &subject, input.clone())?;
            drop(progress);
            ran
        };
        let text = || report::run::report(&problem, &source, &origin, ran.as_ref());
        context.emit(text, || json::run(&problem, &source, &input, ran.as_ref()))?;
        Ok(ran.map_or(Status::NotAccepted, |ran| ran.verdict().map_or(Status::AllWell, Status::of)))
    }
}

fn refresh(folder: &Path) -> Result<Status> {
    let Err(error) = Standalone::refresh(&settings::builder()?, folder)? else {
        return Ok(Status::AllWell);
    };
    print(Page::saying(&error.to_string()))?;
    Ok(Status::NotAccepted)
}
