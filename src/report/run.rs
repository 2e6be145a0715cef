//! The report of `kata run`.

use std::path::Path;

use super::values::{NoneWord, Scene};
use super::{INDENT, Line, Page, Style, check, diff, failure};
use crate::judge::Ran;
use crate::practice::InputOrigin;
use crate::problem::{Problem, Source, Verdict};
use crate::program::{CompileError, Debugger, Failure, Standalone};
use crate::value::{Detail, Value};
use crate::wording::count;

const MAX_ITEMS: usize = 40;

impl InputOrigin {
    pub(super) fn phrase(&self) -> String {
        match self {
            InputOrigin::Given => String::new(),
            InputOrigin::Counterexample => "on the last counterexample of this file".to_owned(),
            InputOrigin::LastOfCalls => {
                "run alone, though it last failed after other calls".to_owned()
            }
            InputOrigin::AnyCounterexample => "on the last counterexample of any file".to_owned(),
            InputOrigin::Case(name) => format!("on the case {name}"),
        }
    }
}

pub fn report(
    problem: &Problem,
    source: &Source,
    origin: &InputOrigin,
    ran: Result<&Ran, &CompileError>,
) -> Page {
    let ran = match ran {
        Ok(ran) => ran,
        Err(error) => return check::unbuilt(problem, source, error),
    };
    let mut page = Page::new();
    // One input is not enough to call a solution accepted.
    let verdict = match ran.verdict() {
        Some(Verdict::Accepted) => Line::of(Style::Good, "right on this input"),
        Some(failed) => Line::of(Style::Bad, failed.to_string()),
        None => Line::of(Style::Warning, "not judged"),
    };
    let title = check::subject(problem, source);
    page.whole(0, title.then(verdict).and(Style::Dim, format!("  {}", origin.phrase())));
    page.gap();
    // The prints come first, so that the result stays in view below however many there are.
    if ran.prints.lines() > 0 {
        page.say(2, Style::Bold, format!("It printed {}", count(ran.prints.lines(), "line")));
        for text in ran.prints.whole().lines() {
            page.whole(INDENT, Line::of(Style::Dim, "│ ").and(Style::Plain, text));
        }
        page.gap();
    }
    let mut scene = Scene::new(&page, problem, &ran.input);
    scene.explanation = ran.explanation.as_ref();
    scene.none = NoneWord::of(source);
    let ink = if ran.failed_run.is_some() { Style::Bad } else { Style::Accent };
    let own = ran.answer.iter().map(|answer| ("your answer", answer, ink));
    let right = ran
        .expected
        .iter()
        .map(|expected| (failure::right_title(problem, expected), expected, Style::Good));
    scene.answers(&mut page, &own.chain(right).collect::<Vec<_>>(), MAX_ITEMS);
    page.gap();
    if let Some(run) = &ran.failed_run {
        page.hang(2, 2, Line::of(Style::Bad, run.message(source)));
        if let Failure::WrongAnswer { mismatch, .. } = &run.failure
            && let Detail::Items(items) = &mismatch.detail
        {
            diff::items(&mut page, items);
        }
        page.gap();
        failure::causes(&mut page, problem, source, run, None);
    } else if matches!(origin, InputOrigin::LastOfCalls) {
        let note =
            "This failure needs several calls in one process, which only `kata check` makes.";
        page.say(2, Style::Warning, note);
    } else if ran.expected.is_none() {
        page.say(
            2,
            Style::Dim,
            "No right answer is known: the problem has no solver that can answer this input.",
        );
    }
    page
}

fn headed(problem: &Problem, source: &Source, input: &[Value]) -> Page {
    let title = check::subject(problem, source);
    let title = title.and(Style::Dim, format!("on {}", problem.describe(input)));
    Page::written(|page| page.whole(0, title))
}

pub fn debugging(problem: &Problem, source: &Source, input: &[Value], debugger: &Debugger) -> Page {
    let mut page = headed(problem, source, input);
    let warning = format!("This runs in {}, with no limits and no sandbox.", debugger.name);
    page.say(2, Style::Warning, warning);
    page.say(2, Style::Dim, &debugger.keys);
    page
}

/// The message when the debugger ended without an answer.
pub fn unanswered(problem: &Problem) -> Page {
    Page::saying(match problem.signature.is_program() {
        true => "A whole program is not judged in the debugger. `kata run` judges it.",
        false => "The function had not returned when the debugger ended. `kata run` judges it.",
    })
}

/// `folder` is the standalone program's folder, as the user typed it.
pub fn standalone(
    problem: &Problem,
    source: &Source,
    input: &[Value],
    folder: &Path,
    program: &Standalone,
) -> Page {
    let mut page = headed(problem, source, input);
    page.gap();
    let own = program.files.iter().filter(|file| file.parent() == Some(&program.folder));
    let names: Vec<_> = own.filter_map(|file| file.file_name()?.to_str()).collect();
    let wrote = format!("Wrote a program in {}: {}.", folder.display(), names.join(", "));
    page.say(2, Style::Plain, wrote);
    page.say(2, Style::Plain, "It calls your file, so set breakpoints there. To build and run it:");
    page.gap();
    let script = folder.join(Standalone::SCRIPT);
    let command = format!("sh {}", shlex::try_quote(&script.to_string_lossy()).unwrap_or_default());
    page.whole(INDENT, Line::of(Style::Accent, command));
    page.gap();
    page.say(2, Style::Warning, "It runs with no limits and no sandbox.");
    page
}
