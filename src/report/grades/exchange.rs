//! Grades for other programs to read: JSON, CSV and Gradescope's format.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::feedback::{on_row, on_unplaced};
use super::results::figure;
use super::{Card, ResultRow, Results, causes, notices};
use crate::grading::{Assigned, Cell, Mark, escape_formulas};
use crate::problem::Verdict;
use crate::report::page::harmless;

pub fn json(results: &Results<'_>) -> Value {
    let groups = causes::groups(results);
    let titles: HashMap<usize, &String> = (groups.iter())
        .flat_map(|group| group.members.iter().map(|(at, ..)| (*at, &group.title)))
        .collect();
    let (sent, missing): (Vec<_>, Vec<_>) =
        results.rows().enumerate().partition(|(_, row)| row.grade.is_some());
    let submission = |(at, row): &(usize, &ResultRow<'_>)| {
        json!({
            "student": row.student.name,
            "path": row.path(),
            "problem": row.problem().id,
            "verdict": row.judged().map_or(Verdict::Skipped, |grade| grade.verdict),
            "incomplete": row.is_incomplete(),
            "score": row.score(),
            "counts": row.counts,
            "message": row.message(),
            "cause": titles.get(at),
            "cases": row.cases(),
        })
    };
    let missing = missing
        .iter()
        .map(|(_, row)| json!({"student": row.student.name, "problem": row.problem().id}));
    let problem = |assigned: &Assigned<'_>| {
        json!({
            "id": assigned.problem.id,
            "packs": notices::packs(assigned),
            "cases": assigned.cases.len(),
            "hidden": assigned.cases.iter().filter(|case| case.hidden).count(),
            "search": assigned.no_search.is_none(),
            "ungrouped": assigned.rules.ungrouped,
        })
    };
    json!({
        "problems": results.plan.problems.iter().map(problem).collect::<Value>(),
        "marks": results.cards.iter().map(|card| mark(card, results)).collect::<Value>(),
        "submissions": sent.iter().map(submission).collect::<Value>(),
        "missing": missing.collect::<Value>(),
        "unplaced": results.plan.unplaced(),
        "notes": ([notices::matches(results), notices::writing(results)].concat()),
    })
}

fn mark(card: &Card<'_>, results: &Results<'_>) -> Value {
    let cell = card.entered.as_ref().map(|entered| match entered.mark {
        Cell::Written => "written",
        Cell::Unchanged => "unchanged",
        Cell::Replaced(_) => "replaced",
        Cell::Kept(_) | Cell::Excused(_) => "kept",
        Cell::Locked => "locked",
    });
    json!({
        "student": card.student.name,
        "id": card.student.id,
        "points": card.mark.points(),
        "out_of": results.plan.marking.out_of,
        "late": card.is_late,
        "sent_nothing": card.mark == Mark::SentNothing,
        "reason": card.mark.why_withheld(),
        "gradebook": cell,
    })
}

pub fn csv(results: &Results<'_>) -> Result<String> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let mut write =
        |cells: [&str; 6]| writer.write_record(cells.map(|it| escape_formulas(&harmless(it))));
    write(["student", "problem", "verdict", "score", "path", "message"])?;
    for (_, card, why) in notices::withheld(results) {
        // If one of the student's rows has no score, that row already gives the reason.
        if card.rows.iter().all(|row| row.share.is_ok()) {
            write([&card.student.name, "", "no mark", "", "", why])?;
        }
    }
    for row in results.rows() {
        let (path, score) = (row.path().unwrap_or_default(), figure(row.score()));
        let message = match (&row.grade, &row.share) {
            (None, Err(why)) => why,
            _ => row.message(),
        };
        write([&row.student.name, &row.problem().id, &row.status(), &score, path, message])?;
    }
    for file in results.plan.unplaced() {
        let student = file.student.as_deref().unwrap_or_default();
        write([student, "", "not graded", "", &file.path, &file.reason])?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Gradescope's results.json for one student, with a test for each problem. Returns None if the
/// student has no mark, so that Gradescope reports a failed run and not a mark of 0.
pub fn gradescope(results: &Results<'_>) -> Option<Value> {
    let card = results.cards.first()?;
    let test = |tries: &[ResultRow<'_>]| {
        let row = tries.iter().find(|row| row.counts)?;
        let out_of = row.out_of();
        Some(json!({
            "name": harmless(&row.problem().id),
            "score": row.points()?,
            "max_score": if out_of.fract() == 0.0 { json!(out_of as u64) } else { json!(out_of) },
            "status": if row.share == Ok(1.0) { "passed" } else { "failed" },
            "output": tries.iter().map(|row| on_row(row, true)).collect::<Vec<_>>().join("\n"),
            "visibility": "visible",
        }))
    };

    Some(json!({
        "score": card.mark.points()?,
        "output": card.student.unplaced.iter().map(on_unplaced).collect::<String>(),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": card.by_problem().map(test).collect::<Option<Value>>()?,
    }))
}
