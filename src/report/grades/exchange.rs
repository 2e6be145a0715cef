//! Grades for other programs to read.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::{Results, Row, feedback, feedback_on, harmless, score};
use crate::grading::{Mark, Unplaced};
use crate::problem::Verdict;

pub fn json(&Results { rows, unplaced, marks, .. }: &Results<'_>) -> Value {
    let (sent, missing): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.grade.is_some());
    let submission = |row: &&Row<'_>| {
        json!({
            "student": row.student(),
            "path": row.path(),
            "problem": row.problem.id,
            "verdict": row.judged().map_or(Verdict::Skipped, |grade| grade.verdict),
            "score": row.score(),
            "message": row.message(),
            "cause": row.cause.as_ref().map(|cause| &cause.title),
            "cases": row.judged().map_or(&[][..], |grade| &grade.cases),
        })
    };
    let missing =
        missing.iter().map(|row| json!({"student": row.student(), "problem": row.problem.id}));
    let marks = marks.iter().map(|mark| {
        let Mark { student, out_of, is_late, sent_nothing, .. } = mark;
        json!({"student": student.name, "id": student.id, "points": mark.points(), "out_of": out_of, "late": is_late, "sent_nothing": sent_nothing})
    });
    json!({"marks": marks.collect::<Value>(), "submissions": sent.iter().map(submission).collect::<Value>(), "missing": missing.collect::<Value>(), "unplaced": unplaced})
}

pub fn csv(rows: &[Row<'_>], unplaced: &[Unplaced]) -> Result<String> {
    // A spreadsheet would run a cell that starts like a formula. Some split at `;` whatever the quotes.
    let text = |cell: &str| {
        let defused = |part: &str| {
            if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
                format!("'{part}")
            } else {
                part.to_owned()
            }
        };
        harmless(cell).split(';').map(defused).collect::<Vec<_>>().join(";")
    };
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(["student", "problem", "verdict", "score", "path", "message"])?;
    for row in rows {
        let path = row.path().unwrap_or_default();
        writer.write_record(
            [row.student(), &row.problem.id, &row.status(), &score(row), path, row.message()]
                .map(text),
        )?;
    }
    for file in unplaced {
        writer.write_record(
            [
                file.student.as_deref().unwrap_or_default(),
                "",
                "not graded",
                "",
                &file.path,
                &file.reason,
            ]
            .map(text),
        )?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A suite for each row. CI logs reach students, so hidden cases appear only as numbers.
pub fn junit(rows: &[Row<'_>], unplaced: &[Unplaced]) -> Result<String> {
    let test = |suite: &str, name: &str, mut status: TestCaseStatus, message: &str| {
        status.set_message(harmless(message));
        let mut test = TestCase::new(harmless(name), status);
        test.set_classname(suite);
        test
    };
    let status = |verdict: Verdict| {
        let mut status = match verdict {
            Verdict::Accepted => TestCaseStatus::success(),
            Verdict::Skipped => TestCaseStatus::skipped(),
            _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_type(verdict.to_string());
        status
    };
    let mut report = Report::new("kata");
    for row in rows {
        let tries = rows.iter().filter(|other| {
            (other.student(), &other.problem.id) == (row.student(), &row.problem.id)
        });
        let file = row.path().filter(|_| tries.count() > 1).map(|path| format!(" ({path})"));
        let name =
            harmless(&format!("{}.{}{}", row.student(), row.problem.id, file.unwrap_or_default()));
        let mut suite = TestSuite::new(&name);
        for (case, number) in row.judged().iter().flat_map(|grade| &grade.cases).zip(1..) {
            let (title, message) = if case.hidden {
                (&format!("hidden case {number}"), "")
            } else {
                (&case.name, &*case.message)
            };
            suite.add_test_case(test(&name, title, status(case.verdict), message));
        }
        // This one also stands for the build and the search.
        let (mut overall, message) = match &row.grade {
            Some(Ok(grade)) => (status(grade.verdict), &*grade.message),
            Some(Err(_)) => (TestCaseStatus::non_success(NonSuccessKind::Error), "not judged"),
            None => (TestCaseStatus::non_success(NonSuccessKind::Failure), "missing"),
        };
        overall.set_description(feedback_on(row));
        suite.add_test_case(test(&name, "verdict", overall, message));
        report.add_test_suite(suite);
    }
    if !unplaced.is_empty() {
        let mut suite = TestSuite::new("not graded");
        suite.add_test_cases(
            unplaced.iter().map(|file| {
                test("not graded", &file.path, TestCaseStatus::skipped(), &file.reason)
            }),
        );
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

/// Gradescope's results.json, for one student: a test for each problem, out of its points.
pub fn gradescope(&Results { rows, unplaced, marks, is_for_marks }: &Results<'_>) -> Value {
    let counted = || marks.iter().flat_map(|mark| &mark.counted);
    let earned = |&(at, points): &(usize, Option<f64>)| {
        if is_for_marks { points } else { rows[at].score() }.unwrap_or(0.0)
    };
    let tests = rows.chunk_by(|a, b| a.problem.id == b.problem.id).zip(counted()).map(|(tries, counted)| {
        let points = tries[0].rules.points;
        json!({
            "name": harmless(&tries[0].problem.id),
            "score": earned(counted),
            "max_score": if points.fract() == 0.0 { json!(points as u64) } else { json!(points) },
            "status": if rows[counted.0].share() == Some(1.0) { "passed" } else { "failed" },
            "output": feedback(tries, &[]),
            "visibility": "visible",
        })
    });
    let ungraded = unplaced
        .iter()
        .map(|file| harmless(&format!("Not graded: {} {}", file.path, file.reason)) + "\n");
    json!({
        "score": (100.0 * counted().map(earned).fold(0.0, |sum, score| sum + score)).round() / 100.0,
        "output": ungraded.collect::<String>(),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests.collect::<Value>(),
    })
}
