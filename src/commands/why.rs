use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;

use super::arguments::{Target, overflow_help};
use super::context::{Context, no_file};
use super::{Status, settings};
use crate::diagnosis::{Event, Request, USUAL_TIME};
use crate::judge::{ProblemCode, Subject};
use crate::problem::Source;
use crate::report::{self, Line, Page, Progress, json};

/// Say what is wrong with your solution, and on which lines
#[derive(clap::Args)]
#[command(
    after_help = "Your file is never changed.\n\nExamples:\n  kata why\n  kata why subsets my.py --fix"
)]
pub struct Why {
    #[command(flatten)]
    target: Target,
    /// Show every finding, with the edit that fixes it
    #[arg(long)]
    fix: bool,
    /// Stop after N seconds, even if the search is unfinished
    #[arg(long, value_name = "N", default_value_t = USUAL_TIME.as_secs(), value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    #[arg(long, help = overflow_help())]
    no_overflow_checks: bool,
}

impl Why {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, file) = self.target.resolve(context)?;
        let file = file.ok_or_else(|| no_file(&problem, false))?;
        let source = Source::of_solution(&file)?;
        let subject = Subject::being_edited(&source, Some(&file), self.no_overflow_checks);
        let builder = settings::builder()?;
        let progress = Progress::spinner("judging");
        // Set once the first finding has been printed. It holds any error from printing.
        let opened = OnceLock::new();
        let so_far = OnceLock::new();
        let on_event = |event: Event<'_>| match event {
            Event::Tried(tried) => {
                let end = so_far.get().filter(|_| opened.get().is_none());
                let end = end.map_or("; Ctrl-C stops", String::as_str);
                progress.say(&format!("{}{end}", report::why::progress(tried)));
            }
            Event::SoFar(finding) => {
                so_far.get_or_init(|| report::why::so_far(&problem, &source, finding));
            }
            Event::First(outcome, first) => {
                let write =
                    |page: &mut Page| report::why::opening(page, &problem, outcome, Some(first));
                opened.get_or_init(|| progress.suspend(|| context.emit_part(write)));
            }
        };
        on_event(Event::Tried(0));
        let request = Request {
            time: Duration::from_secs(self.seconds),
            on_event: &on_event,
            ..Request::default()
        };
        let why =
            context.practice.why(&mut ProblemCode::new(&problem, &builder), &subject, &request)?;
        let is_opened = opened.into_inner().transpose()?.is_some();
        drop(progress);
        let invocation = context.invocation_on(&problem, &file, self.no_overflow_checks);
        let write = |page: &mut Page| {
            match is_opened {
                // The blank line at the end of the opening was not printed.
                true => page.whole(0, Line::default()),
                false => report::why::opening(page, &problem, &why.outcome, why.findings.first()),
            }
            report::why::rest(page, &problem, &why, self.fix, &invocation);
        };
        context.emit(|| Page::written(write), || json::why(&problem, &why, self.fix))?;
        Ok(Status::of(why.outcome.verdict()))
    }
}
