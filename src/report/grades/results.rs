//! The results of a class, ready for any format.

use std::path::PathBuf;

use super::notices;
use crate::diagnosis::Finding;
use crate::grading::{
    Assigned, Cause, Cell, Entered, Grade, GradedCase, GradingPlan, Mark, Marking, Share, Student,
    Submission, Work, score,
};
use crate::judge::Outcome;
use crate::problem::{Problem, Verdict};
use crate::report::{Page, check};
use crate::wording::count;

pub struct Results<'a> {
    pub plan: &'a GradingPlan<'a>,
    /// One for each of the plan's students.
    pub cards: Vec<Card<'a>>,
    pub gradebook: Option<PathBuf>,
    /// The backups of the files that were overwritten.
    pub copies: Vec<PathBuf>,
}

/// One student's results.
pub struct Card<'a> {
    pub student: &'a Student,
    /// In course order.
    pub rows: Vec<ResultRow<'a>>,
    pub mark: Mark,
    pub is_late: bool,
    /// What was done to the student's row in the gradebook. None if they have no row or no mark.
    pub entered: Option<Entered>,
}

/// One file's result on one problem. A missing file has a row too.
pub struct ResultRow<'a> {
    pub student: &'a Student,
    pub submission: &'a Submission,
    pub assigned: &'a Assigned<'a>,
    marking: &'a Marking,
    /// None if the file is missing. The error says why it could not be read or judged, and such a
    /// file gets no score, not a zero.
    pub grade: Option<Result<Grade, String>>,
    pub share: Share,
    /// Whether this file is the one that gives the mark, if the student sent several.
    pub counts: bool,
    /// The failure report that the student may see. Empty if there is nothing to show.
    pub drawn: String,
    /// Only for the teacher, since it may reveal a hidden case.
    pub cause: Option<Cause>,
}

impl<'a> Results<'a> {
    /// `rows` must be grouped by student, in the order of the plan's students.
    pub fn new(plan: &'a GradingPlan<'a>, rows: Vec<ResultRow<'a>>) -> Self {
        let mut all = rows.into_iter();
        let card = |student: &'a Student| {
            let mut rows: Vec<ResultRow<'a>> =
                all.by_ref().take(student.submissions.len()).collect();
            let shares: Vec<Share> = rows.iter().map(|row| row.share.clone()).collect();
            let marked = plan.mark(student, &shares);
            marked.counted.iter().for_each(|at| rows[*at].counts = true);
            Card { student, rows, mark: marked.mark, is_late: marked.is_late, entered: None }
        };
        let cards = plan.students.iter().map(card).collect();
        Results { plan, cards, gradebook: None, copies: Vec::new() }
    }

    pub fn rows(&self) -> impl Iterator<Item = &ResultRow<'a>> + Clone {
        self.cards.iter().flat_map(|card| &card.rows)
    }

    /// Each card with its index. Students whom the teacher has to mark by hand come first.
    pub fn withheld_first(&self) -> Vec<(usize, &Card<'a>)> {
        let mut cards: Vec<_> = self.cards.iter().enumerate().collect();
        cards.sort_by_key(|(_, card)| card.mark.why_withheld().is_none());
        cards
    }

    pub fn summary(&self) -> String {
        let sent = self.rows().filter(|row| row.grade.is_some()).count();
        let accepted = self.rows().filter(|row| row.is_accepted()).count();
        let missing = self.rows().count() - sent;
        let tally =
            format!("{}: {accepted} accepted; {missing} missing", count(sent, "submission"));
        match notices::withheld(self).len() {
            0 => tally,
            withheld => format!("{tally}; {} with no mark", count(withheld, "student")),
        }
    }
}

impl<'a> Card<'a> {
    /// The rows of each problem in turn. A student may have sent several files for one.
    pub fn by_problem(&self) -> impl Iterator<Item = &[ResultRow<'a>]> {
        self.rows.chunk_by(|a, b| a.submission.problem == b.submission.problem)
    }

    /// The mark to put in the student's feedback. Returns None if the gradebook kept a mark or a
    /// comment of the teacher's, since the final mark may then differ from ours.
    pub fn stated_mark(&self) -> Option<f64> {
        let is_ours = |it: &Entered| it.mark.is_ours() && it.comment.iter().all(Cell::is_ours);
        self.mark.points().filter(|_| self.entered.iter().all(is_ours))
    }

    /// A short note beside the mark, such as "late" or "no file found".
    pub fn remark(&self) -> String {
        let in_gradebook = match self.entered.as_ref().map(|entered| &entered.mark) {
            Some(Cell::Kept(old) | Cell::Excused(old)) => format!("the gradebook keeps {old}"),
            Some(Cell::Locked) => "locked in the gradebook".to_owned(),
            _ => String::new(),
        };
        let own = match self.mark {
            Mark::SentNothing => "no file found",
            Mark::Withheld(_) => "needs marking by hand",
            Mark::Points(_) if self.is_late => "late",
            Mark::Points(_) => "",
        };
        let parts = [own, &in_gradebook].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("; ")
    }
}

impl<'a> ResultRow<'a> {
    /// Renders the outcome now and drops it. Keeping the inputs and answers of a whole class could
    /// take too much memory.
    pub fn new(
        plan: &'a GradingPlan<'a>,
        (student, submission): (&'a Student, &'a Submission),
        graded: Option<anyhow::Result<(Grade, Outcome)>>,
        finding: Option<&Finding>,
    ) -> Self {
        let assigned = &plan.problems[submission.problem];
        let (problem, judged) = (assigned.problem, graded.iter().flatten().next());
        let failed = judged
            .map(|(_, outcome)| outcome)
            .filter(|outcome| outcome.verdict() != Verdict::Accepted);
        let drawn = failed.map(|outcome| draw(problem, outcome)).unwrap_or_default();
        let finding = finding.zip(judged).map(|(it, (_, outcome))| {
            (it, crate::report::findings::words(problem, &outcome.source, it).lesson)
        });
        let cause = judged.and_then(|(grade, outcome)| Cause::of(problem, grade, outcome, finding));
        let graded = graded.map(|it| it.map(|(grade, _)| grade).map_err(|why| format!("{why:#}")));
        let share = plan.share(student, submission, graded.as_ref());
        let grade = match &submission.work {
            Work::Unread { path, reason } => Some(Err(format!("{path} {reason}"))),
            _ => graded,
        };
        let marking = &plan.marking;
        ResultRow {
            student,
            submission,
            assigned,
            marking,
            grade,
            share,
            counts: false,
            drawn,
            cause,
        }
    }

    pub fn problem(&self) -> &'a Problem {
        self.assigned.problem
    }

    pub fn path(&self) -> Option<&str> {
        self.submission.work.path()
    }

    pub fn judged(&self) -> Option<&Grade> {
        self.grade.as_ref()?.as_ref().ok()
    }

    /// Empty if the file was not judged.
    pub fn cases(&self) -> &[GradedCase] {
        self.judged().map_or(&[], |grade| &grade.cases)
    }

    pub fn is_incomplete(&self) -> bool {
        self.judged().is_some_and(|grade| grade.incomplete.is_some())
    }

    pub fn is_accepted(&self) -> bool {
        self.judged().is_some_and(|grade| grade.verdict == Verdict::Accepted)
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
        match &self.grade {
            Some(Ok(grade)) => &grade.message,
            Some(Err(why)) => why,
            None => "",
        }
    }

    /// From 0 to 100.
    pub fn score(&self) -> Option<f64> {
        self.share.as_ref().ok().copied().map(score)
    }

    /// The points on the scale of the marks. Reports for people show this, and not the score.
    pub fn points(&self) -> Option<f64> {
        self.share.as_ref().ok().map(|share| self.marking.points(&self.assigned.rules, *share))
    }

    pub fn out_of(&self) -> f64 {
        self.marking.points(&self.assigned.rules, 1.0)
    }
}

/// The number as text, or an empty string for None.
pub fn figure(number: Option<f64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// Renders a failure without its title. The width is fixed, since the text goes into files.
fn draw(problem: &Problem, outcome: &Outcome) -> String {
    let mut page = Page::new();
    page.width = 80;
    check::write(&mut page, problem, outcome, None, "");
    page.lines().iter().skip(1).map(|line| line.plain().trim_end().to_owned() + "\n").collect()
}
