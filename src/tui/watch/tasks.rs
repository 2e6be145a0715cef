//! What `watch` does in the background: judging the file, tracing it and looking for help with it.

use std::path::Path;

use anyhow::{Context, Result};

use super::setup::Watch;
use crate::diagnosis::{self, Request};
use crate::grading::check_under_rules;
use crate::judge::{self, Plan, ProblemCode, Subject};
use crate::practice::{Attempt, InputOrigin, is_blank, samples_only};
use crate::problem::{Problem, Source, Tier, Verdict};
use crate::program::Language;
use crate::report::trace::Shown;
use crate::report::{self, Interface, Invocation, Line, Page, Style};
use crate::value::Input;

pub enum Update {
    /// A report, and the footer's text for any work that is still running.
    Report(Page, &'static str),
    /// The verdict is known. Holds the failing input, if there is one.
    Judged(Option<Input>),
    Trace(Page),
    Notice(Page),
    /// The report of `why`, with a page for each finding.
    Findings(Vec<Page>),
    /// A finding to show until `why` has finished.
    EarlyFinding(Page),
    /// `why` has tried this many edits.
    Tried(usize),
    HistoryChanged,
}

#[derive(Clone, Copy)]
pub enum Help {
    Hint,
    Why,
}

fn invocation<'a>(setup: &Watch<'a>, problem: &Problem, file: &Path) -> Invocation<'a> {
    Invocation::on(Interface::Watch, setup.packs, setup.practice, problem, file)
}

pub fn help(
    setup: &Watch<'_>,
    problem: &Problem,
    file: &Path,
    help: Help,
    send: &(dyn Fn(Update) + Sync),
) -> Result<Update> {
    if let Help::Hint = help {
        let hint = setup.practice.hint(problem, Some(file), false, setup.builder)?;
        return Ok(Update::Notice(Page::written(|page| {
            report::hint::report(page, problem, &hint)
        })));
    }
    let source = Source::of_solution(file)?;
    let on_event = |event: diagnosis::Event<'_>| match event {
        diagnosis::Event::Tried(tried) => send(Update::Tried(tried)),
        diagnosis::Event::SoFar(finding) | diagnosis::Event::First(_, finding) => {
            send(Update::EarlyFinding(report::why::early_page(problem, &source, finding)))
        }
    };
    on_event(diagnosis::Event::Tried(0));
    let subject = Subject::being_edited(&source, Some(file), false);
    let request = Request { on_event: &on_event, ..Request::default() };
    let why =
        setup.practice.why(&mut ProblemCode::new(problem, setup.builder), &subject, &request)?;
    Ok(Update::Findings(report::why::pages(problem, &why, &invocation(setup, problem, file))))
}

/// Sends the verdict on the stored cases first, and then the verdict with generated inputs. Pass
/// false for `offers_why` if the findings of `why` are already on the screen.
pub fn judge(
    setup: &Watch<'_>,
    code: &mut ProblemCode<'_>,
    file: &Path,
    offers_why: bool,
    send: &dyn Fn(Update),
) -> Result<()> {
    let (problem, cores) = (code.problem, judge::all_cores());
    let language = Language::of_file(file)?;
    let source = Source::of_solution(file)?;
    let subject = Subject::being_edited(&source, Some(file), false);
    if is_blank(file, problem, language) {
        let mut page = Page::new();
        page.whole(
            2,
            Line::of(Style::Dim, "Waiting for you to save ")
                .and(Style::Accent, file.to_string_lossy()),
        );
        page.gap();
        page.append(&setup.statement(problem));
        send(Update::Report(page, ""));
        send(Update::Judged(None));
        // Check the stub while waiting, so that the cache has what the first real save will need.
        let plan = Plan { verdict_only: true, ..Plan::usual() };
        judge::check(code, &subject, &plan, &mut |_| {})?;
        return setup.builder.stand_by(language, &problem.signature, cores);
    }
    if setup.practice.is_in_mock(&problem.id) {
        let outcome = check_under_rules(code, &subject, &samples_only(), &mut |_| {})?;
        send(Update::Report(report::mock::samples(problem, &outcome), ""));
        send(Update::Judged(None));
        return Ok(());
    }
    let mut on_event = |event: judge::Event<'_>| {
        if let judge::Event::CasesPassed(outcome) = event {
            send(Update::Report(
                report::check::so_far(problem, outcome),
                "searching for an input that fails…",
            ));
        }
    };
    let outcome =
        check_under_rules(code, &subject, &Plan { cores, ..Plan::usual() }, &mut on_event)?;
    let mut attempt = Attempt::recorded(problem, file, outcome, Tier::Core);
    let invocation = invocation(setup, problem, file);
    let written = |attempt: &Attempt| {
        let mut page = report::attempt::report(problem, attempt, &invocation, offers_why);
        if let Some(warning) = &attempt.warning {
            page.gap();
            page.say(2, Style::Warning, warning);
        }
        page
    };
    let is_time_out = attempt.outcome.verdict() == Verdict::TimeLimit;
    let busy = if is_time_out { "looking for the cause…" } else { "" };
    send(Update::Report(written(&attempt), busy));
    // A trace shows a single call, so it cannot reproduce state that leaks between calls.
    let failed = attempt.outcome.counterexample.as_ref().map(|found| found.shown());
    let failed = failed.filter(|run| run.failure.leak().is_none());
    send(Update::Judged(failed.map(|run| run.example.input.clone())));

    attempt.explain_time_out(code, &subject);
    if attempt.time_out.is_some() {
        send(Update::Report(written(&attempt), ""));
    } else if let Some(effort) = attempt.excess(code, &subject) {
        let mut page = written(&attempt);
        report::trace::effort::excess(&mut page, problem, &effort);
        send(Update::Report(page, ""));
    }
    // Start workers for the next save. A failure is harmless, since that save can start its own.
    let _ = setup.builder.stand_by(language, &problem.signature, cores);
    Ok(())
}

/// Traces the failing input, or the first easy case if none fails.
pub fn trace(
    setup: &Watch<'_>,
    problem: &Problem,
    file: &Path,
    failing: Option<Input>,
) -> Result<Page> {
    setup.practice.standings()?.ensure_not_in_mock(&problem.id)?;
    let (source, mut code) =
        (&Source::of_solution(file)?, ProblemCode::new(problem, setup.builder));
    let (input, origin) = match failing {
        Some(input) => (input, InputOrigin::Counterexample),
        None => {
            let case = problem.first_easy_case().context("this problem has no case to trace")?;
            (code.example(case)?.input, InputOrigin::Case(case.name.clone()))
        }
    };
    let subject = Subject::being_edited(source, Some(file), false);
    Ok(match &diagnosis::trace(&mut code, &subject, &input)? {
        Ok(trace) => report::trace::text(
            &Shown { problem, source, input: &input, origin, trace },
            None,
            None,
        ),
        Err(error) => report::check::unbuilt(problem, source, error),
    })
}
