//! The commands why, hint, run, trace and next. Each calls the same code as the command line.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::Result;
use serde_json::json;

use super::Setup;
use super::command::{Command, Options};
use super::exercise::{self, Exercise};
use super::job::{Reply, Reporter, Shown, Update, stored};
use super::marked::Marked;
use crate::diagnosis::{self, Event, Request};
use crate::judge::{self, Outcome, ProblemCode, Subject};
use crate::practice::{Reason, choose_input};
use crate::problem::Source;
use crate::report::{self, Page, catalogue, json, marks};

/// One command on one file.
struct Help<'a> {
    setup: &'a Setup,
    exercise: &'a Exercise,
    options: &'a Options,
    reporter: &'a Reporter,
}

impl Help<'_> {
    fn why(&self, code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<Reply> {
        let (Exercise { problem, practice, .. }, reporter) = (self.exercise, self.reporter);
        let found = |outcome: &Outcome, findings: Marked| {
            let verdict = Marked::of(subject.source, marks::of_outcome(problem, outcome, None));
            reporter.send(Update::Found { verdict, findings });
        };
        let so_far = OnceLock::<String>::new();
        let on_event = |event: Event<'_>| match event {
            Event::Tried(tried) => {
                reporter.say(report::why::progress(tried) + so_far.get().map_or("", String::as_str))
            }
            Event::SoFar(finding) => {
                so_far.get_or_init(|| report::why::so_far(problem, subject.source, finding));
            }
            Event::First(outcome, first) => {
                let first = std::slice::from_ref(first);
                found(outcome, Marked::of_findings(problem, subject.source, first))
            }
        };
        on_event(Event::Tried(0));
        let why =
            practice.why(code, subject, &Request { on_event: &on_event, ..Request::default() })?;
        found(&why.outcome, Marked::of_why(problem, &why));
        let shows_fix = self.options.fix;
        let invocation = self.exercise.invocation(self.setup, reporter.shows_results);
        let page = Page::written(|page| {
            report::why::opening(page, problem, &why.outcome, why.findings.first());
            report::why::rest(page, problem, &why, shows_fix, &invocation);
        });
        Ok(Reply::message(json::why(problem, &why, shows_fix), &page))
    }

    fn hint(&self, code: &ProblemCode<'_>) -> Result<Reply> {
        let Exercise { file, problem, practice, .. } = self.exercise;
        self.reporter.say("looking at your file");
        let hint = practice.hint(problem, Some(file), self.options.challenge, code.builder)?;
        let page = Page::written(|page| report::hint::report(page, problem, &hint));
        Reply::message(json::hint(problem, &hint), &page)
            .in_file(&code.builder.cache, Command::Hint)
    }

    fn run(&self, code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<Reply> {
        let (problem, source) = (code.problem, subject.source);
        self.reporter.say("running");
        let (input, origin) = choose_input(code, &self.options.input, Some(source))?;
        let ran = judge::run(code, subject, input.clone())?;
        let page = report::run::report(problem, source, &origin, ran.as_ref());
        Reply::message(json::run(problem, source, &input, ran.as_ref()), &page)
            .in_file(&code.builder.cache, Command::Run)
    }

    fn trace(&self, code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<Reply> {
        let (Exercise { problem, practice, .. }, source) = (self.exercise, subject.source);
        practice.standings()?.ensure_not_in_mock(&problem.id)?;
        self.reporter.say("tracing");
        let (input, origin) = choose_input(code, &self.options.input, Some(source))?;
        let cache = &code.builder.cache;
        let reply = match &diagnosis::trace(code, subject, &input)? {
            Ok(trace) => {
                let shown = report::trace::Shown { problem, source, input: &input, origin, trace };
                let replay = stored(cache, "replay.html", &report::trace::html(&shown)?)?;
                let mut document = json::trace(&shown);
                document["html"] = json!(replay.to_string_lossy());
                Reply::message(document, &report::trace::text(&shown, None, Some(&replay)))
            }
            Err(error) => Reply::message(
                json::untraced(problem, source, error),
                &report::check::unbuilt(problem, source, error),
            ),
        };
        reply.in_file(cache, Command::Trace)
    }
}

/// Runs why, hint, run or trace on a file.
pub fn on_file(
    setup: &Setup,
    command: Command,
    file: &Path,
    options: &Options,
    reporter: &Reporter,
) -> Result<Reply> {
    let (exercise, source) = (&Exercise::of(setup, file)?, Source::of_solution(file)?);
    let builder = setup.builder.with_cancel(&reporter.cancel);
    let code = &mut ProblemCode::new(&exercise.problem, &builder);
    let subject = &Subject::being_edited(&source, Some(file), false);
    let help = Help { setup, exercise, options, reporter };
    match command {
        Command::Why => help.why(code, subject),
        Command::Hint => help.hint(code),
        Command::Run => help.run(code, subject),
        Command::Trace => help.trace(code, subject),
        Command::Check | Command::Next | Command::Stop => unreachable!("the session does these"),
    }
}

/// With a file, this acts like the key `n` in `watch`. Without one, it acts like `kata next`.
pub fn next(setup: &Setup, file: Option<&Path>) -> Result<Reply> {
    let practice = exercise::practice_of(file);
    let (problems, _) = exercise::catalogue(setup, &practice)?.load_all()?;
    // Errors are ignored, so that the learner can leave a broken problem too.
    let leaving = file.and_then(|file| Exercise::of(setup, file).ok()).map(|it| it.problem.id);
    let list = practice.standings()?.chosen_list(&problems);
    let Some(next) = practice.choose_next(&problems, leaving.as_deref())? else {
        let page = report::practice::nothing_next(list.as_ref(), leaving.is_some());
        let mut reply = Reply::message(json::started(None), &page);
        reply.document["uri"] = json!(null);
        return Ok(reply);
    };
    let (problem, is_review) = (next.problem, next.reason == Reason::Review);
    let started =
        practice.start_after(problem, file, is_review, &catalogue::plain_statement(problem))?;
    let course = problems.iter().map(|problem| (&problem.id, &problem.heading));
    let lesson = practice.standings()?.lesson_for(problem, course).filter(|_| !is_review);
    let page =
        report::practice::started(problem, &started, Some(next.reason), lesson, list.as_ref());
    let reply = Reply::message(json::started(Some((problem, &started))), &page);
    Ok(Reply { shown: Shown::Started(started.file), ..reply })
}
