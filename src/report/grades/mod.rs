//! A class's grades, in each format. Students' text passes through [`harmless`] on its way into any.

mod exchange;
mod html;
mod row;

pub use exchange::{csv, gradescope, json, junit};
pub use html::html;
pub use row::Row;

use super::page::harmless;
use super::{Line, Page, Style};
use crate::grading::{Mark, Unplaced, Work};
use crate::problem::Verdict;
use crate::wording::count;

pub struct Results<'a> {
    /// By student, and then in course order.
    pub rows: &'a [Row<'a>],
    pub unplaced: &'a [Unplaced],
    pub marks: &'a [Mark<'a>],
    /// An assignment or a gradebook was given, so the marks are what the teacher came for.
    pub is_for_marks: bool,
}

/// What there is to say of a mark besides its points.
fn remark(mark: &Mark<'_>) -> &'static str {
    match (mark.sent_nothing, mark.points(), mark.is_late) {
        (true, ..) => "sent nothing",
        (_, None, _) => "needs marking by hand",
        (.., true) => "late",
        _ => "",
    }
}

fn marks_table(page: &mut Page, marks: &[Mark<'_>]) {
    let name = |mark: &Mark<'_>| Line::of(Style::Plain, &mark.student.name);
    let id = |mark: &Mark<'_>| Line::of(Style::Dim, mark.student.id.as_deref().unwrap_or_default());
    let widest = |line: &dyn Fn(&Mark<'_>) -> Line| {
        marks.iter().map(|mark| line(mark).width() + 2).max().unwrap_or(0)
    };
    page.gap();
    page.whole(
        0,
        Line::of(
            Style::Bold,
            format!("Marks, out of {}", marks.first().map_or(0.0, |mark| mark.out_of)),
        ),
    );
    for mark in marks {
        let points = mark.points().map(|points| points.to_string()).unwrap_or_default();
        let start = name(mark).padded(widest(&name)).then(id(mark).padded(widest(&id)));
        page.whole(
            2,
            start.and(Style::Bold, format!("{points:>6}  ")).and(Style::Warning, remark(mark)),
        );
    }
}

fn score(row: &Row<'_>) -> String {
    row.score().map(|score| score.to_string()).unwrap_or_default()
}

pub fn table(&Results { rows, unplaced, marks, is_for_marks }: &Results<'_>) -> Page {
    let mut page = Page::new();
    let widest = |text: fn(&Row<'_>) -> String| {
        rows.iter().map(|row| Line::of(Style::Plain, text(row)).width()).max().unwrap_or(0)
    };
    let (names, ids) = (
        widest(|row| row.student().to_owned()).clamp(7, 28),
        widest(|row| row.problem.id.clone()).max(7),
    );
    let line = |student: Line, id: &str, score: &str, status: Line| {
        student
            .clipped(names)
            .padded(names + 2)
            .then(Line::of(Style::Plain, id).padded(ids))
            .and(Style::Bold, format!("{score:>7}  "))
            .then(status.padded(16))
    };
    page.clip(
        0,
        Line::of(
            Style::Dim,
            line(
                Line::of(Style::Dim, "student"),
                "problem",
                "score",
                Line::of(Style::Dim, "verdict"),
            )
            .plain(),
        ),
    );
    for row in rows {
        let style = match row.judged() {
            Some(grade) if grade.verdict == Verdict::Accepted => Style::Good,
            Some(_) => Style::Bad,
            None => Style::Warning,
        };
        let start = line(
            Line::of(Style::Plain, row.student()),
            &row.problem.id,
            &score(row),
            Line::of(style, row.status()),
        );
        page.clip(0, start.and(Style::Dim, row.without_folder(row.message())));
    }
    if !unplaced.is_empty() {
        page.gap();
        page.whole(0, Line::of(Style::Warning, "Not graded"));
    }
    for file in unplaced {
        page.hang(
            2,
            2,
            Line::of(Style::Plain, &file.path).and(Style::Dim, format!(" {}", file.reason)),
        );
    }
    if is_for_marks {
        marks_table(&mut page, marks);
    }
    page.gap();
    page.whole(0, Line::of(Style::Bold, summary(rows)));
    page
}

fn summary(rows: &[Row<'_>]) -> String {
    let sent = rows.iter().filter(|row| row.grade.is_some()).count();
    let accepted = rows
        .iter()
        .filter_map(Row::judged)
        .filter(|grade| grade.verdict == Verdict::Accepted)
        .count();
    format!("{}: {accepted} accepted; {} missing", count(sent, "submission"), rows.len() - sent)
}

/// What a student is told of one problem. Of hidden cases, that is only how many passed.
fn feedback_on(row: &Row<'_>) -> String {
    let score = row.score().map(|score| format!(", {score} of 100")).unwrap_or_default();
    let file = row.path().map(|path| format!(" ({path})")).unwrap_or_default();
    let mut text = harmless(&format!("{}{file}: {}{score}", row.problem.id, row.status())) + "\n";
    match &row.grade {
        None => text += "  No file for this problem was found.\n",
        Some(Err(cause)) if matches!(row.submission.work, Work::Unread { .. }) => {
            text += &harmless(&format!("  {cause}, so this has no score yet. Ask your teacher."));
            text += "\n";
        }
        // The cause may quote a hidden case.
        Some(Err(_)) => {
            text += "  The judge failed, through no fault of yours. Ask your teacher.\n"
        }
        Some(Ok(grade)) => {
            text.extend(row.drawn.lines().map(|line| harmless(line) + "\n"));
            let groups = row.rules.groups.iter().filter(|_| !grade.cases.is_empty());
            for group in groups {
                let result = if grade.passes(&group.cases) { "passed" } else { "failed" };
                text += &(harmless(&format!("  Group {}: {result}", group.name)) + "\n");
            }
            let skipped = grade
                .cases
                .iter()
                .filter(|case| case.weight > 0.0 && case.verdict == Verdict::Skipped)
                .count();
            if row.rules.patience.is_some() && skipped > 0 && grade.verdict != Verdict::CompileError
            {
                text += &format!(
                    "\n  Its time-outs used up the assignment's time, which left {} not run.\n",
                    count(skipped, "case")
                );
            }
            let hidden = || grade.cases.iter().filter(|case| case.hidden);
            if hidden().count() > 0 {
                let passed = hidden().filter(|case| case.verdict == Verdict::Accepted).count();
                text += &format!("\n  Hidden cases: {passed} of {} passed.\n", hidden().count());
            }
        }
    }
    text
}

/// For one student's rows.
pub fn feedback(rows: &[Row<'_>], unplaced: &[Unplaced]) -> String {
    let student = rows.first().map(|row| row.student());
    let theirs =
        unplaced.iter().filter(|file| file.student.is_some() && file.student.as_deref() == student);
    let ungraded =
        theirs.map(|file| harmless(&format!("Not graded: {} {}", file.path, file.reason)) + "\n");
    rows.iter().map(feedback_on).chain(ungraded).collect::<Vec<_>>().join("\n")
}
