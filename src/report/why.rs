//! The report of `kata why`.

use super::values::NoneWord;
use super::{Invocation, Line, Page, Style, check, failure, findings};
use crate::diagnosis::{Finding, Fix, Stopped, Why};
use crate::judge::Outcome;
use crate::problem::{Problem, Source};
use crate::syntax::Slip;
use crate::wording::count;

pub fn progress(tried: usize) -> String {
    if tried == 0 {
        "trying small edits".to_owned()
    } else {
        format!("tried {}", count(tried, "edit"))
    }
}

/// The end of the progress line, once something is known.
pub fn so_far(problem: &Problem, source: &Source, finding: &Finding) -> String {
    format!(". So far: {}", findings::words(problem, source, finding).lesson)
}

/// For `watch`: a finding that is shown while the search goes on.
pub fn early_page(problem: &Problem, source: &Source, finding: &Finding) -> Page {
    Page::written(|page| findings::finding(page, problem, source, finding))
}

/// The last line of a failure's report, which suggests `why`. `how` is a command or a key.
pub fn invitation(page: &mut Page, how: &str) {
    if page.lines().last().is_some_and(|line| !line.plain().contains("kata check")) {
        page.gap();
    }
    page.suggest("Find the line at fault: ", how);
}

/// The title and the first finding, which can be shown while the search for a fix continues.
pub fn opening(page: &mut Page, problem: &Problem, outcome: &Outcome, first: Option<&Finding>) {
    if let Some(error) = &outcome.compile_error {
        return check::write_unbuilt(page, problem, &outcome.source, error);
    }
    check::title(page, problem, &outcome.source, outcome.verdict(), check::accepted(outcome));
    page.gap();
    if let Some(first) = first {
        findings::finding(page, problem, &outcome.source, first);
    }
}

/// The report for `watch`, with a page for each finding. There is always at least one page.
pub fn pages(problem: &Problem, why: &Why, invocation: &Invocation<'_>) -> Vec<Page> {
    if why.findings.is_empty() && why.outcome.compile_error.is_some() {
        return vec![Page::saying("It has to compile before edits can be tried.")];
    }
    let total = why.findings.len();
    let write = |page: &mut Page, number: usize| {
        if total > 1 {
            let title = Line::of(Style::Bold, format!("Finding {number} of {total}"));
            let lead = if number < total { "  See the next: " } else { "  Back to the first: " };
            page.whole(2, title.and(Style::Dim, lead).and(Style::Accent, invocation.why(problem)));
        }
        if let Some(finding) = why.findings.get(number - 1) {
            findings::finding(page, problem, &why.outcome.source, finding);
        }
        // The summary says "one small change here", which is true only of the first finding.
        if number == 1 {
            rest(page, problem, why, false, invocation);
        }
    };
    (1..=total.max(1)).map(|number| Page::written(|page| write(page, number))).collect()
}

/// The part of the report that follows the first finding.
pub fn rest(
    page: &mut Page,
    problem: &Problem,
    why: &Why,
    shows_all: bool,
    invocation: &Invocation<'_>,
) {
    let source = &why.outcome.source;
    let Some(counterexample) = &why.outcome.counterexample else {
        if why.outcome.compile_error.is_none() {
            page.say(2, Style::Plain, "It passes these tests, so there is no line to point at.");
        }
        return check::caveat(page, &why.outcome);
    };
    if why.is_stub {
        page.say(2, Style::Plain, "This file is still the stub, so there is no fault to find yet.");
        if !problem.hints.is_empty() {
            page.suggest("For a hint on how to start: ", invocation.hint(problem));
        }
        return;
    }
    let run = counterexample.smallest();
    if run.failure.missing_module().is_some() {
        return page.hang(2, 2, Line::of(Style::Bad, run.message(source)));
    }
    if why.findings.is_empty() {
        let lead = Line::of(Style::Bold, "What is known: ");
        page.hang(2, 2, lead.and(Style::Bad, run.message(source)));
        failure::draw(page, problem, source, run, counterexample.explanation.as_ref(), None);
    }
    let has_edits = why.findings.iter().any(|finding| !finding.edit.is_empty());
    for (position, finding) in why.findings.iter().enumerate().filter(|_| shows_all) {
        if position > 0 {
            findings::finding(page, problem, source, finding);
        }
        if !finding.edit.is_empty() {
            findings::diff(page, source, &findings::edited(source, finding));
        } else if why.fix.is_some() {
            page.say(2, Style::Plain, "The other changes fix this too.");
            page.gap();
        }
    }
    page.say(2, Style::Plain, ending(problem, why));
    let has_lines = why.findings.iter().any(|finding| !finding.spans.is_empty());
    if !has_lines && why.stopped == Stopped::Exhausted && !problem.hints.is_empty() {
        page.gap();
        page.suggest("For a hint about the method: ", invocation.hint(problem));
    }

    let lead = match why.findings.len().saturating_sub(1) {
        _ if shows_all && has_edits => {
            return page.say(2, Style::Dim, "Your file has not been changed.");
        }
        0 if has_edits => "See the change: ".to_owned(),
        more @ 1.. if !shows_all => {
            let edits = if has_edits { ", with the changes" } else { "" };
            format!("{}. See all{edits}: ", count(more, "more finding"))
        }
        _ => return,
    };
    page.gap();
    page.suggest(&lead, invocation.fix(problem));
}

/// Says how the search for a fix ended.
fn ending(problem: &Problem, why: &Why) -> String {
    let tried = count(why.tried, "edit");
    match (&why.fix, why.stopped) {
        (Some(fix), _) => proof(problem, why, fix),
        (None, Stopped::Time) => {
            format!(
                "The time ran out after {tried}, so the search for a fix is unfinished. `kata why --seconds N` allows more time."
            )
        }
        (None, _) if why.stays_slow => {
            "With the changes that were found, its answers are right, but it is too slow."
                .to_owned()
        }
        (None, _) if why.findings.iter().any(|finding| !finding.edit.is_empty()) => {
            let none = NoneWord::of(&why.outcome.source);
            let left = why.remaining.as_ref().map(|it| findings::symptom(problem, none, it));
            let left = left.map(|it| format!(" With the changes that were found, on {it}."));
            format!(
                "Another bug remains, and none of the {tried} that were tried fixes it.{}",
                left.unwrap_or_default()
            )
        }
        (None, _) if why.tried == 0 => "No small edit was found that makes it pass.".to_owned(),
        (None, _) => format!("No small edit was found that makes it pass ({tried} tried)."),
    }
}

fn proof(problem: &Problem, why: &Why, fix: &Fix) -> String {
    let change = match fix.edits.len() {
        1 if fix.edits[0].slip == Slip::SeveralSlips => "the changes here".to_owned(),
        1 => "one small change here".to_owned(),
        2 => "two small changes".to_owned(),
        more => format!("{more} small changes"),
    };
    let cases = count(why.outcome.cases.len(), "case");
    if problem.awaits_reference() {
        return format!(
            "With {change}, your solution passes {cases}. The problem has no reference yet, so that proves little."
        );
    }
    if fix.inputs == 0 {
        return format!(
            "With {change}, your solution passes these tests: the {cases} that {} has.",
            problem.id
        );
    }
    let inputs = count(fix.inputs, "generated input");
    format!(
        "With {change}, your solution passes these tests: {cases}, {inputs}, and a second set of random inputs."
    )
}
