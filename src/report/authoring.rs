//! What `kata verify`, `new` and `add-case` print.

use std::path::{Path, PathBuf};

use super::{Invocation, Line, Page, Style, warnings};
use crate::authoring::{Added, AddedCase, Measure, Proposal, Verified, case_text};
use crate::judge::Example;
use crate::problem::{Problem, Tier};
use crate::wording::{count, grouped, quote};

fn done(what: impl AsRef<str>) -> Line {
    Line::of(Style::Good, "✓ ").and(Style::Plain, what)
}

fn note(page: &mut Page, text: &str) {
    page.hang(2, 2, Line::of(Style::Warning, "! ").and(Style::Plain, text));
}

fn case_to_copy(page: &mut Page, problem: &Problem, name: Option<&str>, example: &Example) {
    page.gap();
    for line in case_text(problem, name, Tier::Core, example).lines() {
        page.whole(0, Line::of(Style::Good, line));
    }
}

pub fn verified(page: &mut Page, verified: &Verified<'_>, invocation: &Invocation<'_>) {
    let problem = verified.problem;
    if verified.errors.is_empty() {
        let generated = match &verified.generated {
            Ok(inputs) if verified.wide_inputs > 0 => {
                format!(
                    "{} and {} wide ones",
                    count(*inputs, "generated input"),
                    verified.wide_inputs
                )
            }
            Ok(inputs) => count(*inputs, "generated input"),
            Err(_) => "no generated inputs".to_owned(),
        };
        let mutants = verified.mutants.map(|tried| format!(", {} tried", count(tried, "mutant")));
        let facts = format!(
            "{}, {generated}, {} caught{}",
            count(problem.cases.len(), "case"),
            count(verified.mistakes, "mistake"),
            mutants.unwrap_or_default()
        );
        let title = done("").and(Style::Bold, &problem.id).padded(26);
        page.whole(0, title.and(Style::Dim, format!(" {facts}")));
        if let Err(why) = &verified.generated {
            page.say(
                4,
                Style::Warning,
                format!("Solutions are judged on the stored cases alone, since {why}."),
            );
        }
        if problem.awaits_reference() {
            let sentence = format!(
                "It has no reference yet, so answers are compared on the stored cases alone. Once you trust a solution, even a slow one, run `kata new {} --from FILE`.",
                problem.id
            );
            page.say(4, Style::Warning, sentence);
        }
        warnings::list(page, 2, &verified.warnings);
        return verified.proposals.iter().for_each(|found| proposals(page, problem, found));
    }
    page.whole(0, Line::of(Style::Bad, "✗ ").and(Style::Bold, &problem.id));
    for (error, would_catch) in &verified.errors {
        page.whole(2, Line::of(Style::Accent, error.place.to_string()));
        let mut lines = error.cause.lines();
        page.say(4, Style::Plain, lines.next().unwrap_or_default());
        lines.for_each(|line| page.clip(4, Line::of(Style::Plain, line)));
        if let Some(example) = would_catch {
            case_to_copy(page, problem, None, example);
            page.gap();
            let command = invocation.add_case(problem, &example.input);
            page.whole(4, Line::of(Style::Dim, "Add it: ").and(Style::Accent, command));
        }
        page.gap();
    }
    warnings::list(page, 2, &verified.warnings);
}

fn proposals(page: &mut Page, problem: &Problem, proposals: &[Proposal]) {
    if proposals.is_empty() {
        page.say(4, Style::Dim,
                "No input was found with a deeper recursion or a larger answer than the stored cases have.");
    }
    for proposal in proposals {
        let (reached, stored) = (grouped(proposal.reached), grouped(proposal.stored));
        let claim = match proposal.measure {
            Measure::AnswerSize => format!("This answer holds {reached} numbers or characters"),
            Measure::AnswerValue => format!("This answer goes up to {reached}"),
            Measure::Depth => format!("The reference recurses {reached} deep on this"),
            Measure::Backtracking => format!("The reference makes {reached} calls to solve this"),
        };
        page.gap();
        page.say(4, Style::Plain, format!("{claim}; the stored cases reach {stored}."));
        case_to_copy(page, problem, Some(&proposal.name), &proposal.example);
    }
}

/// Prints one warning for each missing toolchain, however many problems need it.
pub fn skipped(page: &mut Page, verified: &[Verified<'_>]) {
    let mut files: Vec<_> = verified.iter().flat_map(|it| it.skipped.iter().cloned()).collect();
    files.sort_by(|one, other| one.message.cmp(&other.message));
    warnings::list(page, 0, &files);
}

pub fn created(id: &str, files: &[PathBuf], invocation: &Invocation<'_>) -> Page {
    let mut page = Page::new();
    imported(&mut page, "Created", id, files, &[]);
    page.suggest("Edit these files, then run: ", invocation.verify(id));
    page
}

pub fn imported(page: &mut Page, verb: &str, id: &str, files: &[PathBuf], notes: &[String]) {
    page.whole(0, done(format!("{verb} ")).and(Style::Bold, id));
    let is_case = |file: &&PathBuf| file.extension().is_some_and(|it| it == "in" || it == "ans");
    let (cases, others): (Vec<_>, Vec<_>) = files.iter().partition(is_case);
    others.iter().for_each(|file| page.whole(4, Line::of(Style::Accent, file.to_string_lossy())));
    if !cases.is_empty() {
        page.whole(4, Line::of(Style::Dim, format!("and {}", count(cases.len() / 2, "case"))));
    }
    page.gap();
    notes.iter().for_each(|text| note(page, text));
    page.gap();
}

pub fn handed_out(ids: &[&str], folder: &Path, notes: &[String]) -> Page {
    let mut page = Page::new();
    let what = done(format!("Wrote {} to ", ids.join(", ")));
    page.hang(0, 2, what.and(Style::Accent, folder.to_string_lossy()));
    notes.iter().for_each(|text| note(&mut page, text));
    page.say(2, Style::Dim, "Students run kata in that folder. It has no solutions, so their checks use its stored cases alone.");
    page
}

/// The report of adding a single case.
pub fn added(added: &Added) -> Page {
    const MAX_LINES: usize = 24;
    let mut page = Page::new();
    for case in &added.cases {
        let what = done(format!("Added the {} case ", case.tier)).and(Style::Bold, &case.name);
        page.whole(
            0,
            what.and(Style::Plain, " to ").and(Style::Accent, added.file.to_string_lossy()),
        );
        challenge_note(&mut page, case);
        page.gap();
        case.text
            .lines()
            .take(MAX_LINES)
            .for_each(|line| page.clip(4, Line::of(Style::Plain, line)));
        if case.text.lines().nth(MAX_LINES).is_some() {
            page.whole(4, Line::of(Style::Dim, "…"));
        }
    }
    page
}

fn challenge_note(page: &mut Page, case: &AddedCase) {
    if let Some(why) = &case.note {
        note(page, &format!("{} is a challenge case, since {why}.", quote(&case.name)));
    }
}

pub fn added_many(added: &Added) -> Page {
    const MAX_REPEATS_LISTED: usize = 10;
    let mut page = Page::new();
    let what = done(format!("Added {} to ", count(added.cases.len(), "case")));
    page.whole(0, what.and(Style::Accent, added.file.to_string_lossy()));
    added.cases.iter().for_each(|case| challenge_note(&mut page, case));
    if !added.skipped.is_empty() {
        page.say(2, Style::Plain, format!("Skipped {}:", count(added.skipped.len(), "repeat")));
    }
    for (place, holder) in added.skipped.iter().take(MAX_REPEATS_LISTED) {
        let sentence = format!("{place} has the same input as case {}", quote(holder));
        page.hang(4, 2, Line::of(Style::Dim, sentence));
    }
    page.more(4, added.skipped.len(), MAX_REPEATS_LISTED);
    page
}
