//! The teacher's report: a single HTML file, with no scripts and no external resources.

use anyhow::Result;
use serde_json::{Value, json};

use super::causes::{Group, groups};
use super::feedback::details;
use super::results::figure;
use super::{Card, ResultRow, Results, notices};
use crate::grading::{Assigned, GradedCase};
use crate::report::page::harmless;

const TEMPLATE: &str = include_str!("page.html");
const COMMON_FAILURES: usize = 8;
const BANDS: usize = 10;

pub fn html(results: &Results<'_>) -> Result<String> {
    let (plan, marking) = (results.plan, &results.plan.marking);
    let mut by_problem: Vec<Vec<Value>> = vec![Vec::new(); plan.problems.len()];
    let mut numbers = 0..;
    let cards = results.cards.iter().enumerate().map(|(at, card)| {
        let rows = card.rows.iter().zip(numbers.by_ref()).map(|(row, number)| {
            by_problem[row.submission.problem].push(table_row(row, number));
            card_row(row, number)
        });
        let mut shown = mark(at, card);
        shown["rows"] = rows.collect();
        shown["reason"] =
            json!(card.mark.why_withheld().filter(|_| marking.why_none.is_none()).map(harmless));
        shown
    });
    let cards: Value = cards.collect();
    let withheld = notices::withheld(results).into_iter().map(|(at, card, why)| {
        json!({"number": at, "student": harmless(&card.student.name), "reason": harmless(why)})
    });
    let unplaced = (plan.unplaced().into_iter())
        .map(|file| json!({"path": harmless(&file.path), "reason": harmless(&file.reason)}));
    let marks = results.withheld_first().into_iter().filter(|_| marking.why_none.is_none());
    let notes = [notices::matches(results), notices::writing(results)].concat();
    let common = common_failures(results);
    let page = json!({
        "summary": results.summary(),
        "no_marks": notices::no_marks(results).as_deref().map(harmless),
        "withheld": withheld.collect::<Value>(),
        "common": common.iter().take(COMMON_FAILURES).map(common_failure).collect::<Value>(),
        "causes": common.len(),
        "marks": marks.map(|(at, card)| mark(at, card)).collect::<Value>(),
        "out_of": marking.out_of.to_string(),
        "unit": if marking.is_wanted { "Points" } else { "Score" },
        "has_ids": plan.students.iter().any(|student| student.id.is_some()),
        "distribution": distribution(results),
        "notes": notes.iter().map(|note| harmless(note)).collect::<Value>(),
        "problems": plan.problems.iter().zip(by_problem).map(problem).collect::<Value>(),
        "cards": cards,
        "unplaced": unplaced.collect::<Value>(),
    });
    crate::report::html::render(TEMPLATE, minijinja::value::Serde(&page).into())
}

fn mark(number: usize, card: &Card<'_>) -> Value {
    let counted = card.rows.iter().filter(|row| row.counts);
    json!({
        "number": number,
        "student": harmless(&card.student.name),
        "id": harmless(card.student.id.as_deref().unwrap_or_default()),
        "parts": counted.map(|row| figure(row.points())).collect::<Value>(),
        "points": figure(card.mark.points()),
        "remark": harmless(&card.remark()),
    })
}

/// A histogram of the marks, or None if nobody has one. Each band includes its lower bound, and the
/// top band also includes full marks.
fn distribution(results: &Results<'_>) -> Option<Value> {
    let mut points: Vec<f64> = results.cards.iter().filter_map(|card| card.mark.points()).collect();
    points.sort_by(f64::total_cmp);
    let out_of = Some(results.plan.marking.out_of).filter(|out_of| *out_of > 0.0)?;
    let median = (points.get(points.len() / 2)? + points[(points.len() - 1) / 2]) / 2.0;
    let mut counts = [0; BANDS];
    for points in &points {
        counts[((BANDS as f64 * points / out_of + 1e-9) as usize).min(BANDS - 1)] += 1;
    }
    let most = counts.into_iter().max()?;
    let mean = points.iter().sum::<f64>() / points.len() as f64;
    let short = |points: f64| ((10.0 * points).round() / 10.0).to_string();
    let edge = |band: usize| short(out_of * band as f64 / BANDS as f64);
    let bands = (0..BANDS).rev().map(|band| {
        let (count, width) = (counts[band], 100 * counts[band] / most);
        json!({"from": edge(band), "to": edge(band + 1), "count": count, "width": width})
    });
    Some(json!({"mean": short(mean), "median": short(median), "bands": bands.collect::<Value>()}))
}

/// The groups of failures, largest first. Only files that count towards a mark are included, so no
/// student is in a group twice.
fn common_failures<'r, 'a>(results: &'r Results<'a>) -> Vec<Group<'r, 'a>> {
    let mut groups = groups(results);
    groups.iter_mut().for_each(|group| group.members.retain(|(_, row, _)| row.counts));
    groups.retain(|group| !group.members.is_empty());
    groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    groups
}

fn common_failure(group: &Group<'_, '_>) -> Value {
    let students = group.members.iter().map(|(number, row, cause)| {
        json!({"number": number, "name": harmless(&row.student.name), "own": harmless(&cause.own)})
    });
    let (_, first, cause) = group.members[0];
    // The first student's report stands for the group, so cut the parts that are theirs alone: the
    // count of passed cases, which ends at the first blank line, and their prints at the end.
    let drawn = (first.drawn.split_once("\n\n"))
        .and_then(|(_, drawn)| drawn.split("  It printed").next())
        .filter(|_| cause.is_same_run);
    json!({
        "problem": harmless(&first.problem().id),
        "title": harmless(&group.title),
        "students": students.collect::<Value>(),
        "drawn": drawn,
    })
}

fn problem((assigned, rows): (&Assigned<'_>, Vec<Value>)) -> Value {
    // The columns are in the order that the cases run, which puts hidden cases last.
    let (hidden, open): (Vec<&&_>, Vec<_>) = assigned.cases.iter().partition(|case| case.hidden);
    let columns = (open.into_iter().chain(hidden))
        .map(|case| json!({"name": harmless(&case.name), "hidden": case.hidden}));
    json!({
        "id": harmless(&assigned.problem.id),
        "title": harmless(&assigned.problem.heading.title),
        "graded_with": harmless(&notices::graded_with(assigned)),
        "columns": columns.collect::<Value>(),
        "rows": rows,
    })
}

/// The fields that the problem's table and the student's card share.
fn heading(row: &ResultRow<'_>, number: usize) -> Value {
    let is_incomplete = row.is_incomplete();
    json!({
        "number": number,
        "student": harmless(&row.student.name),
        "problem": harmless(&row.problem().id),
        "file": harmless(row.path().unwrap_or_default()),
        "counts": row.counts,
        "status": row.status() + if is_incomplete { ", incomplete" } else { "" },
        "style": match &row.grade {
            None => "missing",
            Some(_) if row.is_accepted() && !is_incomplete => "accepted",
            Some(_) => "failed",
        },
        "points": figure(row.points()),
        "out_of": row.out_of().to_string(),
    })
}

fn table_row(row: &ResultRow<'_>, number: usize) -> Value {
    let cell = |case: &GradedCase| {
        let title = format!("{}: {} {}", case.name, case.verdict, case.message);
        json!({"verdict": case.verdict, "title": harmless(&title)})
    };
    let mut shown = heading(row, number);
    shown["cells"] = row.cases().iter().map(cell).collect();
    shown
}

fn card_row(row: &ResultRow<'_>, number: usize) -> Value {
    let failed = row.cases().iter().filter(|case| case.verdict.is_failure());
    let hidden = failed.filter(|case| case.hidden).map(|case| {
        let input = case.input.as_deref().unwrap_or_default();
        json!({"name": harmless(&case.name), "message": harmless(&case.message), "input": harmless(input)})
    });
    let fault = row
        .cause
        .as_ref()
        .filter(|cause| cause.is_from_finding)
        .map(|cause| json!({"lines": harmless(&cause.own), "lesson": harmless(&cause.exact)}));
    let mut shown = heading(row, number);
    shown["hidden"] = hidden.collect();
    shown["fault"] = json!(fault);
    shown["detail"] = json!(match &row.grade {
        Some(Err(cause)) => harmless(cause),
        _ => details(row),
    });
    shown
}
