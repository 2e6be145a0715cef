//! The grades in a terminal.

use super::results::figure;
use super::{Card, ResultRow, Results, notices};
use crate::grading::Work;
use crate::report::{Line, Page, Style};

/// A longer name is cut short in the table of verdicts.
const MAX_NAME_WIDTH: usize = 28;
const VERDICT_WIDTH: usize = 16;

pub fn table(results: &Results<'_>) -> Page {
    Page::written(|page| {
        opening_notes(page, results);
        verdicts(page, results);
        let unplaced = results.plan.unplaced();
        let files = unplaced.iter().map(|file| {
            Line::of(Style::Plain, &file.path).and(Style::Dim, format!(" {}", file.reason))
        });
        section(page, Line::of(Style::Warning, "Not graded"), files);
        if results.plan.marking.is_wanted {
            marks(page, results);
        }
        closing_notes(page, results);
    })
}

/// A summary for standard error, while another format goes to standard output.
pub fn aside(results: &Results<'_>) -> Page {
    Page::written(|page| {
        opening_notes(page, results);
        let unjudged = results.rows().filter(|row| !row.counts && row.judged().is_none());
        let lines = unjudged.map(|row| Line::of(Style::Plain, row.message()));
        section(page, Line::of(Style::Warning, "Not judged"), lines);
        closing_notes(page, results);
    })
}

/// Prints nothing, not even the heading, if there are no lines.
fn section(page: &mut Page, heading: Line, lines: impl Iterator<Item = Line>) {
    let mut heading = Some(heading);
    for line in lines {
        if let Some(heading) = heading.take() {
            page.gap();
            page.whole(0, heading);
        }
        page.hang(2, 2, line);
    }
}

fn opening_notes(page: &mut Page, results: &Results<'_>) {
    notices::no_marks(results).into_iter().for_each(|it| page.say(0, Style::Warning, it));
    let named =
        |name: &str, text: &str| Line::of(Style::Bold, format!("{name}: ")).and(Style::Plain, text);
    let withheld = notices::withheld(results);
    let lines = withheld.iter().map(|(_, card, why)| named(&card.student.name, &format!("{why}.")));
    section(page, Line::of(Style::Warning, "No mark yet"), lines);
    let problems = results.plan.problems.iter();
    let lines = problems.map(|it| named(&it.problem.id, &notices::graded_with(it)));
    section(page, Line::of(Style::Bold, "Graded with"), lines);
}

fn closing_notes(page: &mut Page, results: &Results<'_>) {
    let plain = |sentence: String| Line::of(Style::Plain, sentence);
    let matches = notices::matches(results).into_iter().map(plain);
    section(page, Line::of(Style::Bold, "Matched without an id"), matches);
    page.gap();
    page.say(0, Style::Bold, results.summary());
    notices::writing(results).into_iter().for_each(|sentence| page.hang(0, 2, plain(sentence)));
}

fn verdicts(page: &mut Page, results: &Results<'_>) {
    let widest = |text: fn(&ResultRow<'_>) -> String| {
        results
            .rows()
            .map(|row| Line::of(Style::Plain, text(row)).width())
            .max()
            .unwrap_or(0)
            .max(7)
    };
    let names = widest(|row| row.student.name.clone()).min(MAX_NAME_WIDTH);
    let ids = widest(|row| row.problem().id.clone());
    let line = |student: &str, id: &str, points: &str, status: Line| {
        (Line::of(Style::Plain, student).clipped(names).padded(names + 2))
            .then(Line::of(Style::Plain, id).padded(ids))
            .and(Style::Bold, format!("{points:>7}  "))
            .then(status.padded(VERDICT_WIDTH))
    };
    let unit = if results.plan.marking.is_wanted { "points" } else { "score" };
    let header = line("student", "problem", unit, Line::of(Style::Plain, "verdict"));
    page.gap();
    page.whole(0, Line::of(Style::Dim, header.plain()));
    for row in results.rows() {
        let style = match row.judged() {
            Some(_) if row.share.is_err() => Style::Warning,
            Some(_) if row.is_accepted() => Style::Good,
            Some(_) => Style::Bad,
            None => Style::Warning,
        };
        let status = Line::of(style, row.status());
        let start = line(&row.student.name, &row.problem().id, &figure(row.points()), status);
        let mut message = row.message().to_owned();
        if let (false, Work::Code(code)) = (row.counts, &row.submission.work) {
            message = format!("({} does not count) {message}", code.source.label);
        }
        let message = Line::of(Style::Dim, message.trim_end());
        if start.width() + message.width() <= page.width || message.width() == 0 {
            page.whole(0, start.then(message));
        } else {
            page.whole(0, start);
            // The teacher has to act if a file was not judged or a pass left something untested, so
            // those messages are shown in full.
            if row.share.is_err() || row.is_accepted() {
                page.wrap(4, message)
            } else {
                page.clip(4, message)
            }
        }
        if let Some(cause) = row.cause.as_ref().filter(|cause| cause.is_from_finding) {
            page.clip(4, Line::of(Style::Bold, &cause.own));
            page.wrap(4, Line::of(Style::Plain, &cause.exact));
        }
    }
}

fn marks(page: &mut Page, results: &Results<'_>) {
    let name = |card: &Card<'_>| Line::of(Style::Plain, &card.student.name);
    // Without its label, a student's id would look like a mark.
    let id = |card: &Card<'_>| {
        Line::of(
            Style::Dim,
            card.student.id.as_ref().map(|id| format!("id {id}")).unwrap_or_default(),
        )
    };
    let widest = |line: &dyn Fn(&Card<'_>) -> Line| {
        results.cards.iter().map(|card| line(card).width() + 2).max().unwrap_or(0)
    };
    let (names, ids) = (widest(&name), widest(&id));
    page.gap();
    page.whole(0, Line::of(Style::Bold, format!("Marks, out of {}", results.plan.marking.out_of)));
    for (_, card) in results.withheld_first() {
        let start = name(card).padded(names).then(id(card).padded(ids));
        let points = format!("{:>6}  ", figure(card.mark.points()));
        page.whole(2, start.and(Style::Bold, points).and(Style::Warning, card.remark()));
    }
}
