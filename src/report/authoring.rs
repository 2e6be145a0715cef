//! What `kata verify`, `new` and `add-case` print.

use std::path::{Path, PathBuf};

use super::{Invocation, Line, Page, Style, warnings};
use crate::authoring::{Added, AddedCase, Measure, Proposal, Verified, case_text};
use crate::problem::{Problem, Tier};
use crate::wording::{count, grouped, quote};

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
        page.whole(
            0,
            Line::of(Style::Good, "✓ ")
                .and(Style::Bold, &problem.id)
                .padded(26)
                .and(Style::Dim, format!(" {facts}")),
        );
        if let Err(why) = &verified.generated {
            page.wrap(
                4,
                Line::of(
                    Style::Warning,
                    format!("Solutions are judged on the stored cases alone, since {why}."),
                ),
            );
        }
        if problem.awaits_reference() {
            let sentence = format!(
                "It has no reference yet, so answers are compared on the stored cases alone. Once you trust a solution, even a slow one, run `kata new {} --from FILE`.",
                problem.id
            );
            page.wrap(4, Line::of(Style::Warning, sentence));
        }
        warnings::list(page, 2, &verified.warnings);
        return verified.proposals.iter().for_each(|found| proposals(page, problem, found));
    }
    page.whole(0, Line::of(Style::Bad, "✗ ").and(Style::Bold, &problem.id));
    for (error, would_catch) in &verified.errors {
        page.whole(2, Line::of(Style::Accent, error.place.to_string()));
        let mut lines = error.cause.lines();
        page.wrap(4, Line::of(Style::Plain, lines.next().unwrap_or_default()));
        lines.for_each(|line| page.clip(4, Line::of(Style::Plain, line)));
        if let Some(example) = would_catch {
            page.gap();
            for line in case_text(problem, None, Tier::Core, example).lines() {
                page.whole(0, Line::of(Style::Good, line));
            }
            page.gap();
            page.whole(
                4,
                Line::of(Style::Dim, "Add it: ")
                    .and(Style::Plain, invocation.add_case(problem, &example.input)),
            );
        }
        page.gap();
    }
    warnings::list(page, 2, &verified.warnings);
}

fn proposals(page: &mut Page, problem: &Problem, proposals: &[Proposal]) {
    if proposals.is_empty() {
        page.wrap(
            4,
            Line::of(
                Style::Dim,
                "No input was found with a deeper recursion or a larger answer than the stored cases have.",
            ),
        );
    }
    for proposal in proposals {
        let (reached, stored) = (grouped(proposal.reached), grouped(proposal.stored));
        let claim = match proposal.measure {
            Measure::AnswerSize => format!("This answer holds {reached} values"),
            Measure::AnswerValue => format!("This answer goes up to {reached}"),
            Measure::Depth => format!("The reference recurses {reached} deep on this"),
            Measure::Backtracking => format!("The reference makes {reached} calls to solve this"),
        };
        page.gap();
        page.wrap(4, Line::of(Style::Plain, format!("{claim}; the stored cases reach {stored}.")));
        page.gap();
        for line in case_text(problem, Some(&proposal.name), Tier::Core, &proposal.example).lines()
        {
            page.whole(0, Line::of(Style::Good, line));
        }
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
    page.whole(0, Line::of(Style::Good, "✓ ").and(Style::Plain, "Created ").and(Style::Bold, id));
    files.iter().for_each(|file| page.whole(4, Line::of(Style::Accent, file.to_string_lossy())));
    page.gap();
    page.whole(
        2,
        Line::of(Style::Dim, "Edit these files, then run: ")
            .and(Style::Plain, invocation.verify(id)),
    );
    page
}

pub fn imported(page: &mut Page, verb: &str, id: &str, files: &[PathBuf], notes: &[String]) {
    page.whole(
        0,
        Line::of(Style::Good, "✓ ").and(Style::Plain, format!("{verb} ")).and(Style::Bold, id),
    );
    let is_case = |file: &&PathBuf| file.extension().is_some_and(|it| it == "in" || it == "ans");
    let (cases, others): (Vec<_>, Vec<_>) = files.iter().partition(is_case);
    others.iter().for_each(|file| page.whole(4, Line::of(Style::Accent, file.to_string_lossy())));
    if !cases.is_empty() {
        page.whole(4, Line::of(Style::Dim, format!("and {}", count(cases.len() / 2, "case"))));
    }
    page.gap();
    notes
        .iter()
        .for_each(|note| page.hang(2, 2, Line::of(Style::Warning, "! ").and(Style::Plain, note)));
    page.gap();
}

pub fn handed_out(ids: &[&str], folder: &Path, notes: &[String]) -> Page {
    let mut page = Page::new();
    let what =
        Line::of(Style::Good, "✓ ").and(Style::Plain, format!("Wrote {} to ", ids.join(", ")));
    page.hang(0, 2, what.and(Style::Accent, folder.to_string_lossy()));
    notes
        .iter()
        .for_each(|note| page.hang(2, 2, Line::of(Style::Warning, "! ").and(Style::Plain, note)));
    page.wrap(2, Line::of(Style::Dim, "Students run kata in that folder. It has no solutions, so their checks use its stored cases alone."));
    page
}

/// The report of adding a single case.
pub fn added(added: &Added) -> Page {
    const MAX_LINES: usize = 24;
    let mut page = Page::new();
    for case in &added.cases {
        let what = Line::of(Style::Good, "✓ ")
            .and(Style::Plain, format!("Added the {} case ", case.tier))
            .and(Style::Bold, &case.name);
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
        page.hang(
            2,
            2,
            Line::of(Style::Warning, "! ").and(
                Style::Plain,
                format!("{} is a challenge case, since {why}.", quote(&case.name)),
            ),
        );
    }
}

pub fn added_many(added: &Added) -> Page {
    const MAX_REPEATS_LISTED: usize = 10;
    let mut page = Page::new();
    let what = Line::of(Style::Good, "✓ ")
        .and(Style::Plain, format!("Added {} to ", count(added.cases.len(), "case")));
    page.whole(0, what.and(Style::Accent, added.file.to_string_lossy()));
    added.cases.iter().for_each(|case| challenge_note(&mut page, case));
    if !added.skipped.is_empty() {
        page.whole(
            2,
            Line::of(Style::Plain, format!("Skipped {}:", count(added.skipped.len(), "repeat"))),
        );
    }
    for (place, holder) in added.skipped.iter().take(MAX_REPEATS_LISTED) {
        page.hang(
            4,
            2,
            Line::of(Style::Dim, format!("{place} has the same input as case {}", quote(holder))),
        );
    }
    if added.skipped.len() > MAX_REPEATS_LISTED {
        page.whole(4, Line::of(Style::Dim, "…"));
    }
    page
}
