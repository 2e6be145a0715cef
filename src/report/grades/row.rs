//! One student's result on one problem, ready for any format.

use crate::grading::{Grade, Submission};
use crate::judge::Outcome;
use crate::problem::{Problem, Verdict};
use crate::report::{Page, check};

pub struct Row<'a> {
    pub submission: &'a Submission,
    pub problem: &'a Problem,
    /// Nothing if the file is missing. The error is why it could not be judged, which is never the
    /// student's fault.
    pub grade: Option<Result<Grade, String>>,
    /// The failure as the student may see it; empty if there is none to show.
    pub drawn: String,
    pub failing_input: Option<String>,
}

impl<'a> Row<'a> {
    /// Draws the outcome at once, since its inputs and answers may be too large to keep for a class.
    pub fn new(
        submission: &'a Submission,
        problem: &'a Problem,
        graded: Option<anyhow::Result<(Grade, Outcome)>>,
    ) -> Self {
        let outcome = graded.iter().flatten().map(|(_, outcome)| outcome).next();
        let failed = outcome.filter(|outcome| outcome.verdict() != Verdict::Accepted);
        let counterexample = outcome.and_then(|outcome| outcome.counterexample.as_ref());
        Row {
            submission,
            problem,
            drawn: failed.map(|outcome| draw(problem, outcome)).unwrap_or_default(),
            failing_input: counterexample
                .map(|found| problem.describe(&found.smallest().example.input)),
            grade: graded
                .map(|graded| graded.map(|(grade, _)| grade).map_err(|error| format!("{error:#}"))),
        }
    }

    pub fn path(&self) -> Option<String> {
        self.submission.file.as_ref().map(|path| path.display().to_string())
    }

    pub fn judged(&self) -> Option<&Grade> {
        self.grade.as_ref()?.as_ref().ok()
    }

    /// The verdict, or why there is none.
    pub fn status(&self) -> String {
        let status = |grade: &Result<Grade, String>| {
            grade
                .as_ref()
                .map_or_else(|_| "not judged".to_owned(), |grade| grade.verdict.to_string())
        };
        self.grade.as_ref().map_or_else(|| "missing".to_owned(), status)
    }

    pub fn message(&self) -> &str {
        self.grade
            .as_ref()
            .map_or("", |grade| grade.as_ref().map_or_else(String::as_str, |grade| &grade.message))
    }

    pub fn score(&self) -> Option<f64> {
        self.grade.as_ref().map_or(Some(0.0), |grade| grade.as_ref().ok().map(|grade| grade.score))
    }
}

/// For files, so it does not depend on the terminal's width.
fn draw(problem: &Problem, outcome: &Outcome) -> String {
    let mut page = Page::new();
    page.width = 80;
    check::write(&mut page, problem, outcome, None, "");
    page.lines().iter().skip(1).map(|line| line.plain().trim_end().to_owned() + "\n").collect()
}
