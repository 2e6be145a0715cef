//! The teacher's page: one file, with no script and nothing to fetch.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Results, Row, feedback_on, harmless, score, summary};
use crate::grading::Mark;
use crate::problem::Verdict;

const TEMPLATE: &str = include_str!("page.html");
const COMMON_FAILURES: usize = 8;
const BANDS: usize = 10;

pub fn html(results: &Results<'_>) -> Result<String> {
    let Results { rows, unplaced, marks, .. } = results;
    let mut by_problem: BTreeMap<usize, Vec<(usize, &Row<'_>)>> = BTreeMap::new();
    for (number, row) in rows.iter().enumerate() {
        by_problem.entry(row.submission.problem).or_default().push((number, row));
    }
    let unplaced = unplaced
        .iter()
        .map(|file| json!({"path": harmless(&file.path), "reason": harmless(&file.reason)}));
    let page = json!({
        "summary": summary(rows),
        "common": common_failures(rows),
        "marks": marks.iter().map(mark).collect::<Value>(),
        "out_of": marks.first().map(|mark| mark.out_of.to_string()),
        "has_ids": marks.iter().any(|mark| mark.student.id.is_some()),
        "distribution": distribution(marks),
        "problems": by_problem.values().map(|rows| problem(rows, marks)).collect::<Value>(),
        "unplaced": unplaced.collect::<Value>(),
    });
    // MiniJinja escapes HTML because the template's name ends in .html.
    Ok(minijinja::Environment::new().render_named_str(
        "page.html",
        TEMPLATE,
        minijinja::value::Serde(&page),
    )?)
}

fn mark(mark: &Mark<'_>) -> Value {
    let text = |points: Option<f64>| points.map(|points| points.to_string()).unwrap_or_default();
    json!({
        "student": harmless(&mark.student.name),
        "id": harmless(mark.student.id.as_deref().unwrap_or_default()),
        "parts": mark.counted.iter().map(|(_, points)| text(points.filter(|_| !mark.sent_nothing))).collect::<Value>(),
        "points": text(mark.points()),
        "remark": super::remark(mark),
    })
}

/// Nothing if nobody has a mark. Each band takes in its lower end, and the last one full marks too.
fn distribution(marks: &[Mark<'_>]) -> Option<Value> {
    let mut points: Vec<f64> = marks.iter().filter_map(Mark::points).collect();
    points.sort_by(f64::total_cmp);
    let out_of = Some(marks.first()?.out_of).filter(|out_of| *out_of > 0.0)?;
    let median = (points.get(points.len() / 2)? + points[(points.len() - 1) / 2]) / 2.0;
    let mut counts = [0; BANDS];
    points.iter().for_each(|points| {
        counts[((BANDS as f64 * points / out_of + 1e-9) as usize).min(BANDS - 1)] += 1
    });
    let (most, short) =
        (counts.into_iter().max()?, |points: f64| ((10.0 * points).round() / 10.0).to_string());
    let edge = |band: usize| short(out_of * band as f64 / BANDS as f64);
    let bands = (0..BANDS).rev().map(|band| json!({"from": edge(band), "to": edge(band + 1), "count": counts[band], "width": 100 * counts[band] / most}));
    Some(
        json!({"mean": short(points.iter().sum::<f64>() / points.len() as f64), "median": short(median), "bands": bands.collect::<Value>()}),
    )
}

fn common_failures(rows: &[Row<'_>]) -> Value {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (number, row) in rows.iter().enumerate() {
        if let Some(cause) = &row.cause {
            let members = groups.entry((&row.problem.id, &cause.key)).or_default();
            // A student who made one mistake in two files counts once.
            if members
                .last()
                .is_none_or(|(_, last, _): &(_, &Row<'_>, _)| last.student() != row.student())
            {
                members.push((number, row, cause));
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|members| std::cmp::Reverse(members.len()));
    let described = groups.iter().take(COMMON_FAILURES).map(|members| {
        let students = members.iter().map(|(number, row, cause)| json!({"number": number, "name": harmless(row.student()), "own": harmless(&row.without_folder(&cause.own))}));
        let (_, first, cause) = members[0];
        let is_alike = members.iter().all(|(.., other)| other.exact == cause.exact);
        let title = if is_alike { &cause.exact } else { &cause.title };
        // What comes before the first blank line is that one student's tally, and their prints come last.
        let drawn = first.drawn.split_once("\n\n").and_then(|(_, drawn)| drawn.split("  It printed").next()).filter(|_| cause.is_same_run);
        json!({"problem": harmless(&first.problem.id), "title": harmless(title), "students": students.collect::<Value>(), "drawn": drawn})
    });
    described.collect()
}

fn problem(rows: &[(usize, &Row<'_>)], marks: &[Mark<'_>]) -> Value {
    let cases = rows
        .iter()
        .filter_map(|(_, row)| row.judged())
        .map(|grade| &grade.cases[..])
        .max_by_key(|cases| cases.len());
    let columns = cases
        .unwrap_or_default()
        .iter()
        .map(|case| json!({"name": harmless(&case.name), "hidden": case.hidden}));
    let row = |(number, row): &(usize, &Row<'_>)| {
        let cases = || row.judged().into_iter().flat_map(|grade| &grade.cases);
        let cells = cases().map(|case| json!({"verdict": case.verdict, "title": harmless(&format!("{}: {} {}", case.name, case.verdict, case.message))}));
        let hidden = cases().filter(|case| case.hidden && !matches!(case.verdict, Verdict::Accepted | Verdict::Skipped)).map(|case| {
            json!({"name": harmless(&case.name), "message": harmless(&case.message), "input": harmless(case.input.as_deref().unwrap_or_default())})
        });
        json!({
            "number": number,
            "student": harmless(row.student()),
            "file": harmless(row.path().unwrap_or_default()),
            "counts": marks.iter().any(|mark| mark.counted.iter().any(|(counted, _)| counted == number)),
            "status": row.status(),
            "score": score(row),
            "cells": cells.collect::<Value>(),
            "hidden": hidden.collect::<Value>(),
            "detail": match &row.grade {
                Some(Err(cause)) => harmless(cause),
                _ => feedback_on(row),
            },
        })
    };
    let problem = rows[0].1.problem;
    json!({"id": harmless(&problem.id), "title": harmless(&problem.heading.title), "columns": columns.collect::<Value>(), "rows": rows.iter().map(row).collect::<Value>()})
}
