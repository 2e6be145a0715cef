use anyhow::Result;

use super::context::{Context, report_broken};
use super::{Status, parallel, settings};
use crate::authoring::{propose, verify};
use crate::judge::ProblemCode;
use crate::program::{LANGUAGES, Language};
use crate::report::{Page, Progress, authoring, json, warnings};

/// Check problems for errors, and say what to fix
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata verify min-turns\n  kata verify min-turns --lang python,java\n  kata verify min-turns --propose\n  kata verify min-turns --mutants"
)]
pub struct Verify {
    /// The problems' ids [default: all]
    problems: Vec<String>,
    /// Check stubs and translations of the solvers only in these languages [default: all]
    #[arg(long, value_parser = Language::named, value_delimiter = ',')]
    lang: Vec<&'static Language>,
    /// Also suggest cases with a deeper recursion, a larger answer or a greater value than any
    /// stored case
    #[arg(long)]
    propose: bool,
    /// Also make small edits to the reference, and list the wrong versions that `kata check` would
    /// accept
    #[arg(long)]
    mutants: bool,
}

impl Verify {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problems, broken) = match &self.problems[..] {
            [] => context.catalogue.load_all()?,
            ids => context.catalogue.load_each(ids.iter().map(String::as_str))?,
        };
        let builder = settings::builder()?;
        let is_wanted = |language: &&Language| self.lang.is_empty() || self.lang.contains(language);
        let languages: Vec<_> = LANGUAGES.iter().copied().filter(is_wanted).collect();
        let progress = Progress::bar(problems.len());
        let verified = parallel::map(
            &problems,
            |problem| {
                progress.say(&problem.id);
                let mut verified = verify(problem, &builder, &languages, self.mutants)?;
                if self.propose
                    && verified.errors.is_empty()
                    && verified.generated.is_ok()
                    && !problem.is_program()
                    && !problem.awaits_reference()
                {
                    verified.proposals = Some(propose(&mut ProblemCode::new(problem, &builder))?);
                }
                progress.step();
                Ok(verified)
            },
            |verified| {
                progress.suspend(|| {
                    context.emit_part(|page| {
                        authoring::verified(page, verified, &context.invocation())
                    })
                })
            },
        )?;
        drop(progress);
        let strays = context.catalogue.unused_files()?;
        context.emit(
            || {
                Page::written(|page| {
                    authoring::skipped(page, &verified);
                    warnings::list(page, 0, &strays);
                })
            },
            || json::verify(&verified, &broken, &strays),
        )?;
        let sound = verified.iter().all(|verified| verified.errors.is_empty());
        Ok(report_broken(&broken).max(if sound { Status::AllWell } else { Status::NotAccepted }))
    }
}
