use std::time::Duration;

use anyhow::{Context as _, Result};

use super::arguments::language_help;
use super::context::Context;
use super::debrief::Debrief;
use super::filter::Filter;
use super::{Status, language_choice, settings};
use crate::grading::check_under_rules;
use crate::judge::{Plan, ProblemCode, Subject};
use crate::practice::{now, withhold_help};
use crate::problem::Source;
use crate::program::Language;
use crate::report::{self, Page, Progress, catalogue, json};
use crate::tui;

const MAX_MINUTES: f64 = 600.0;

/// Sit a timed interview, with no hints and then a debrief
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata mock --minutes 45 --difficulty medium")]
pub struct Mock {
    /// The problem's id [default: one that you have not seen lately]
    #[arg(conflicts_with_all = ["technique", "difficulty", "list"])]
    problem: Option<String>,
    #[command(flatten)]
    filter: Filter,
    /// The length of the interview; when time is up, the file is submitted as it is
    #[arg(long, default_value = "30", value_parser = minutes)]
    minutes: Duration,
    #[arg(long, value_parser = Language::named, help = language_help())]
    lang: Option<&'static Language>,
    /// Poll the file five times a second, for WSL and network folders, where saves are not reported
    #[arg(long)]
    poll: bool,
}

fn minutes(text: &str) -> Result<Duration> {
    let minutes =
        text.parse::<f64>().ok().filter(|minutes| *minutes > 0.0 && *minutes <= MAX_MINUTES);
    Ok(Duration::from_secs_f64(
        60.0 * minutes.with_context(|| format!("give a number above 0 and up to {MAX_MINUTES}"))?,
    ))
}

impl Mock {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        tui::require_terminal("mock")?;
        let (practice, standings) = (&context.practice, context.standings()?);
        let id = match &self.problem {
            Some(id) => id.clone(),
            None => {
                let (mut problems, _) = context.catalogue.load_all()?;
                self.filter.apply(&mut problems, |problem| &problem.heading)?;
                let chosen = standings.for_mock(&problems, now());
                chosen.context("no problem fits all of those options; see `kata list`")?.id.clone()
            }
        };
        let mut problem = context.catalogue.load(&id)?;
        withhold_help(&mut problem);
        let language = language_choice::for_mock(context, &problem, self.lang)?;
        let builder = settings::builder()?;
        // Report a missing toolchain before the clock starts.
        builder.ensure_usable(language)?;
        let file = practice.start_mock(
            &problem,
            language,
            &catalogue::plain_statement(&problem),
            now() + self.minutes.as_secs(),
        )?;
        let taken = tui::interview(&tui::Mock {
            problem: &problem,
            builder: &builder,
            file: &file,
            allowed: self.minutes,
            poll: self.poll,
        });

        let progress = Progress::spinner("judging");
        let submit = |taken| {
            let mut code = ProblemCode::new(&problem, &builder);
            let source = Source::of_solution(&file)?;
            let subject = Subject::being_edited(&source, Some(&file), false);
            Ok((taken, check_under_rules(&mut code, &subject, &Plan::usual(), &mut |_| {})?))
        };
        let judged = taken.and_then(|taken| taken.map(submit).transpose());
        drop(progress);
        let outcome = judged.as_ref().ok().and_then(|judged| Some(&judged.as_ref()?.1));
        practice.end_mock(&problem, outcome)?;
        let Some((taken, outcome)) = judged? else {
            context.emit(
                || Page::saying(&format!("You gave up. Your work is kept in {}", file.display())),
                || json::started(None),
            )?;
            return Ok(Status::NotAccepted);
        };
        context.emit_part(|page| report::mock::title(page, &problem, taken, self.minutes))?;
        Debrief { context, problem: &problem, builder: &builder, file: &file, outcome: &outcome }
            .give()?;
        Ok(Status::of(outcome.verdict()))
    }
}
