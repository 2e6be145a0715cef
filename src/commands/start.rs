//! `start`, `next` and `reset`: three ways to get a file to work in.

use anyhow::{Context as _, Result};

use super::arguments::language_help;
use super::context::{Context, warn};
use super::{Status, language_choice};
use crate::practice::{self, Reason, Started, WHOLE_COURSE, list_named};
use crate::problem::Problem;
use crate::program::Language;
use crate::report::{self, catalogue, json};

/// Write a problem's stub and statement to practice/
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata start min-turns --lang python")]
pub struct Start {
    /// The problem's id [default: the next unsolved one]
    problem: Option<String>,
    #[arg(long, value_parser = Language::named, help = language_help())]
    lang: Option<&'static Language>,
}

/// Start a review that is due, or else the next problem
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kata next\n  kata next --list neetcode\n  kata next --skip")]
pub struct Next {
    /// Follow this study list from now on; part of its name is enough, and `all` is the whole
    /// course
    #[arg(long, value_name = "NAME")]
    list: Option<String>,
    /// Skip the problem that you are working on until the rest are done
    #[arg(long)]
    skip: bool,
    #[arg(long, value_parser = Language::named, help = language_help())]
    lang: Option<&'static Language>,
}

/// Start a problem again from a new stub, keeping your old attempt
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata reset min-turns")]
pub struct Reset {
    /// The problem's id [default: the one you are working on]
    problem: Option<String>,
}

impl Start {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let standings = context.standings()?;
        let Some(id) = &self.problem else {
            let (problems, _) = context.catalogue.load_all()?;
            return open(context, &problems, standings.first_unsolved(&problems), self.lang, false);
        };
        let problem = context.catalogue.load(id)?;
        let language = language_choice::for_start(context, &problem, self.lang)?;
        announce(context, &problem, &begin(context, &problem, language, false)?, None)
    }
}

impl Next {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problems, _) = context.catalogue.load_all()?;
        let leaving = context.standings()?.current.filter(|_| self.skip);
        if let Some(typed) = &self.list {
            let list = list_named(typed, problems.iter().map(|problem| &problem.heading))?;
            context.practice.follow_list(list.as_deref())?;
        }
        let next = context.practice.choose_next(&problems, leaving.as_deref())?;
        open(context, &problems, next, self.lang, leaving.is_some())
    }
}

/// Starts the problem that the course has chosen, or says that none is left.
fn open(
    context: &Context<'_>,
    problems: &[Problem],
    next: Option<practice::Next<'_>>,
    language: Option<&'static Language>,
    is_leaving: bool,
) -> Result<Status> {
    let standings = context.practice.standings()?;
    let list = standings.chosen_list(problems);
    if let (Some(name), None) = (&standings.list, &list) {
        warn(&format!(
            "no problem here is on your list, {name}, so kata chose from the whole course; `kata next --list {WHOLE_COURSE}` forgets the list"
        ));
    }
    let Some(practice::Next { problem, reason }) = next else {
        let text = || report::practice::nothing_next(list.as_ref(), is_leaving);
        context.emit(text, || json::started(None))?;
        return Ok(Status::AllWell);
    };
    let language = language_choice::for_start(context, problem, language)?;
    let started = begin(context, problem, language, reason == Reason::Review)?;
    announce(context, problem, &started, Some(reason))
}

impl Reset {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let problem = context.named_or_current(self.problem.as_deref())?;
        context.practice.file(&problem).with_context(|| {
            format!("there is nothing to reset; `kata start {}` writes a stub", problem.id)
        })?;
        announce(context, &problem, &begin(context, &problem, None, true)?, None)
    }
}

pub fn begin(
    context: &Context<'_>,
    problem: &Problem,
    language: Option<&'static Language>,
    afresh: bool,
) -> Result<Started> {
    context.practice.start(problem, language, afresh, &catalogue::plain_statement(problem))
}

fn announce(
    context: &Context<'_>,
    problem: &Problem,
    started: &Started,
    reason: Option<Reason>,
) -> Result<Status> {
    let (course, _) = context.catalogue.headings()?;
    let course = || course.iter().map(|(id, heading)| (id, heading));
    let standings = context.practice.standings()?;
    let lesson = standings.lesson_for(problem, course()).filter(|_| reason != Some(Reason::Review));
    let list = standings.study_lists(course()).into_iter().find(|list| list.chosen);
    context.emit(
        || report::practice::started(problem, started, reason, lesson, list.as_ref()),
        || json::started(Some((problem, started))),
    )?;
    Ok(Status::AllWell)
}
