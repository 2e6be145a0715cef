//! The feedback for a student. It says how many hidden cases passed, and nothing else about them.

use super::{Card, ResultRow};
use crate::grading::{Grade, Marking, Unplaced, Work};
use crate::problem::Verdict;
use crate::report::page::harmless;
use crate::wording::count;

/// A student's whole report.
pub fn feedback(card: &Card<'_>, marking: &Marking) -> String {
    let mark = match card.stated_mark() {
        _ if !marking.is_wanted => String::new(),
        Some(points) => format!("Mark: {points} of {}\n\n", marking.out_of),
        None => "Your teacher will give you your mark.\n\n".to_owned(),
    };
    // If the mark is not stated, the points for each problem would give it away.
    let with_points = !marking.is_wanted || card.stated_mark().is_some();
    let parts = card.rows.iter().map(|row| on_row(row, with_points));
    mark + &parts
        .chain(card.student.unplaced.iter().map(on_unplaced))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A one-line summary for a gradebook's comment column. It quotes nothing that the student wrote.
pub fn comment(card: &Card<'_>) -> String {
    let part = |row: &ResultRow<'_>| {
        let cases = || row.cases().iter();
        let passed = cases().filter(|case| case.verdict == Verdict::Accepted).count();
        let tally = match cases().count() {
            all if passed < all && cases().any(|case| case.verdict != Verdict::Skipped) => {
                format!(" ({passed} of {} passed)", count(all, "case"))
            }
            _ => String::new(),
        };
        harmless(&format!("{}: {}{}{tally}.", row.problem().id, row.status(), points(row)))
    };
    card.rows.iter().filter(|row| row.counts).map(part).collect::<Vec<_>>().join(" ")
}

fn points(row: &ResultRow<'_>) -> String {
    row.points().map(|points| format!(", {points} of {}", row.out_of())).unwrap_or_default()
}

pub(super) fn on_unplaced(file: &Unplaced) -> String {
    harmless(&format!("Not graded: {} {}", file.path, file.reason)) + "\n"
}

pub(super) fn on_row(row: &ResultRow<'_>, with_points: bool) -> String {
    let file = row.path().map(|path| format!(" ({path})")).unwrap_or_default();
    let points = match (row.counts, with_points) {
        (false, _) => ", but another of your files counts instead".to_owned(),
        (true, true) => points(row),
        (true, false) => String::new(),
    };
    let title = format!("{}{file}: {}{points}", row.problem().id, row.status());
    harmless(&title) + "\n" + &details(row)
}

/// The indented lines below a row's title.
pub(super) fn details(row: &ResultRow<'_>) -> String {
    let sentence = |text: &str| format!("  {}\n", harmless(text));
    match &row.grade {
        None => sentence("No solution to this problem was found."),
        Some(Err(cause)) if matches!(row.submission.work, Work::Unread { .. }) => {
            sentence(&format!("{cause}, so this has no score yet. Ask your teacher."))
        }
        // The error is not shown, since it may quote a hidden case.
        Some(Err(_)) => sentence("The judge failed, through no fault of yours. Ask your teacher."),
        Some(Ok(grade)) => {
            let caveat = (row.is_accepted() && !grade.message.is_empty()).then_some(&grade.message);
            let drawn = row.drawn.lines().map(|line| harmless(line) + "\n");
            caveat.map(|it| sentence(it)).into_iter().chain(drawn).collect::<String>()
                + &tallies(row, grade)
        }
    }
}

fn tallies(row: &ResultRow<'_>, grade: &Grade) -> String {
    let (mut text, rules) = (String::new(), &row.assigned.rules);
    for group in rules.groups.iter().filter(|_| !grade.cases.is_empty()) {
        let result = if grade.passes(&group.cases) { "passed" } else { "failed" };
        text += &(harmless(&format!("  Group {}: {result}", group.name)) + "\n");
    }
    let scored = grade.cases.iter().filter(|case| case.weight > 0.0);
    let skipped = scored.filter(|case| case.verdict == Verdict::Skipped).count();
    if rules.patience.is_some() && skipped > 0 && grade.verdict != Verdict::CompileError {
        text += &format!(
            "\n  Time-outs used up the time that the assignment allows, so kata skipped {}.\n",
            count(skipped, "case")
        );
    }
    let hidden = || grade.cases.iter().filter(|case| case.hidden);
    if hidden().count() > 0 {
        let passed = hidden().filter(|case| case.verdict == Verdict::Accepted).count();
        text += &format!("\n  Hidden cases: {passed} of {} passed.\n", hidden().count());
    }
    text
}
