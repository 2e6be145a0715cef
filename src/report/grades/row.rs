//! One student's result on one problem, ready for any format.

use crate::grading::{Cause, Grade, Rules, Submission, Work, score};
use crate::judge::Outcome;
use crate::problem::{Problem, Verdict};
use crate::repair::Fix;
use crate::report::{Page, check};

pub struct Row<'a> {
    pub submission: &'a Submission,
    pub problem: &'a Problem,
    pub rules: &'a Rules,
    /// Nothing if the file is missing. The error is why it could not be read or judged, which earns no zero.
    pub grade: Option<Result<Grade, String>>,
    /// The failure as the student may see it; empty if there is none to show.
    pub drawn: String,
    /// For the teacher alone, since it may tell of a hidden case.
    pub cause: Option<Cause>,
}

impl<'a> Row<'a> {
    /// Draws the outcome at once, since its inputs and answers may be too large to keep for a class.
    pub fn new(
        submission: &'a Submission,
        (problem, rules): (&'a Problem, &'a Rules),
        graded: Option<anyhow::Result<(Grade, Outcome)>>,
        fix: Option<&Fix>,
    ) -> Self {
        let judged = graded.iter().flatten().next();
        let failed = judged
            .map(|(_, outcome)| outcome)
            .filter(|outcome| outcome.verdict() != Verdict::Accepted);
        Row {
            submission,
            problem,
            rules,
            drawn: failed.map(|outcome| draw(problem, outcome)).unwrap_or_default(),
            cause: judged.and_then(|(grade, outcome)| Cause::of(problem, grade, outcome, fix)),
            grade: match &submission.work {
                Work::Unread { path, reason } => Some(Err(format!("{path} {reason}"))),
                _ => graded.map(|graded| {
                    graded.map(|(grade, _)| grade).map_err(|error| format!("{error:#}"))
                }),
            },
        }
    }

    pub fn student(&self) -> &str {
        &self.submission.student.name
    }

    pub fn path(&self) -> Option<&str> {
        self.submission.work.path()
    }

    pub fn judged(&self) -> Option<&Grade> {
        self.grade.as_ref()?.as_ref().ok()
    }

    /// The verdict, or why there is none.
    pub fn status(&self) -> String {
        match (self.judged(), &self.submission.work) {
            (Some(grade), _) => grade.verdict.to_string(),
            (_, Work::Missing) => "missing".to_owned(),
            (_, Work::Unread { .. }) => "not read".to_owned(),
            (_, Work::Code(_)) => "not judged".to_owned(),
        }
    }

    pub fn message(&self) -> &str {
        self.grade
            .as_ref()
            .map_or("", |grade| grade.as_ref().map_or_else(String::as_str, |grade| &grade.message))
    }

    /// A course system's long name for the folder would crowd out the rest of a message.
    pub fn without_folder(&self, message: &str) -> String {
        let folder = self
            .path()
            .filter(|_| self.submission.student.id.is_some())
            .and_then(|path| path.split_once('/'));
        folder.map_or(message.to_owned(), |(folder, _)| message.replace(&format!("{folder}/"), ""))
    }

    /// Of the problem's points, from 0 to 1.
    pub fn share(&self) -> Option<f64> {
        self.grade
            .as_ref()
            .map_or(Some(0.0), |grade| grade.as_ref().ok().map(|grade| self.rules.share(grade)))
    }

    pub fn score(&self) -> Option<f64> {
        self.share().map(score)
    }
}

/// For files, so it does not depend on the terminal's width.
fn draw(problem: &Problem, outcome: &Outcome) -> String {
    let mut page = Page::new();
    page.width = 80;
    check::write(&mut page, problem, outcome, None, "");
    page.lines().iter().skip(1).map(|line| line.plain().trim_end().to_owned() + "\n").collect()
}
