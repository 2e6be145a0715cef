//! Turns verdicts into scores, and scores into one mark for each student.

use std::cmp::Ordering;

use super::assignment::{Counts, Rules, Scoring};
use super::class::{Student, Submission, Suspicion, Unjudged, Work};
use super::grade::Grade;
use super::plan::{Assigned, GradingPlan};
use crate::problem::{Problem, Verdict};

impl Rules {
    /// The share of the points that a file earns, from 0 to 1.
    pub fn share(&self, grade: &Grade) -> f64 {
        if grade.verdict == Verdict::Accepted {
            return 1.0;
        }
        // Each part's weight, and whether it passed.
        let parts: Vec<(f64, bool)> = match self.scoring {
            Scoring::AllOrNothing => Vec::new(),
            Scoring::Cases if self.groups.is_empty() => grade
                .cases
                .iter()
                .filter(|case| case.weight > 0.0)
                .map(|case| (case.weight, case.verdict == Verdict::Accepted))
                .collect(),
            Scoring::Cases => {
                self.groups.iter().map(|group| (group.weight, grade.passes(&group.cases))).collect()
            }
        };
        let Some(lightest) = parts.iter().map(|(weight, _)| *weight).reduce(f64::min) else {
            return 0.0;
        };
        let total: f64 = parts.iter().map(|(weight, _)| weight).sum();
        let lost: f64 = parts.iter().filter(|(_, passed)| !passed).map(|(weight, _)| weight).sum();
        match self.search_share {
            Some(share) => {
                (1.0 - share) * (total - lost) / total
                    + if grade.passed_search { share } else { 0.0 }
            }
            // A file may pass every case and still fail, for instance in the search. It then loses
            // half the weight of the lightest part. That puts it below full marks, but above anyone
            // who failed a part.
            None => ((total - lost.max(lightest / 2.0)) / total).min(0.9999),
        }
    }
}

/// A share as a score from 0 to 100, rounded down to a tenth.
pub fn score(share: f64) -> f64 {
    (1000.0 * share + 1e-9).floor() / 10.0
}

/// How points become marks in one run.
pub struct Marking {
    /// An assignment or a gradebook was given, so reports show marks. Otherwise they show scores
    /// out of 100.
    pub is_wanted: bool,
    pub are_problems_named: bool,
    /// Why no student can be given a mark, worded as a clause.
    pub why_none: Option<String>,
    /// Points are multiplied by this, to fit the gradebook.
    pub scale: f64,
    pub out_of: f64,
}

/// The share of a problem's points that a submission earns, from 0 to 1. The error is a clause that
/// says why it is unknown.
pub type Share = Result<f64, String>;

/// A student's total. Only `Points` is ever written to a gradebook.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Points(f64),
    /// A mark would be a guess. The reason is worded as a clause.
    Withheld(String),
    /// The student is in the gradebook, but sent no files.
    SentNothing,
}

impl Mark {
    pub fn points(&self) -> Option<f64> {
        if let Mark::Points(points) = self { Some(*points) } else { None }
    }

    pub fn why_withheld(&self) -> Option<&str> {
        if let Mark::Withheld(reason) = self { Some(reason) } else { None }
    }
}

pub struct Marked {
    pub mark: Mark,
    /// For each problem, the index of the submission that counts.
    pub counted: Vec<usize>,
    /// A file that counts was late.
    pub is_late: bool,
}

pub fn to_hundredths(points: f64) -> f64 {
    // Adding 0 turns the -0 of an empty sum into 0.
    (100.0 * points).round() / 100.0 + 0.0
}

/// One of a student's submissions for a problem.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    /// An index into the student's submissions.
    position: usize,
    submission: &'a Submission,
    share: &'a Share,
}

impl Marking {
    /// The points that a share is worth, scaled to fit the gradebook. Without an assignment or a
    /// gradebook, this is the same as [`score`], so that a report does not show two thirds as 66.6
    /// in one place and 66.67 in another.
    pub fn points(&self, rules: &Rules, share: f64) -> f64 {
        to_hundredths(self.unscaled(rules, share) * self.scale)
    }

    fn unscaled(&self, rules: &Rules, share: f64) -> f64 {
        if self.is_wanted { to_hundredths(share * rules.points) } else { score(share) }
    }
}

impl GradingPlan<'_> {
    /// `graded` is the result of judging the submission's file, or why that failed. A problem with
    /// no file earns 0, but only if nothing else that the student sent could hold a solution to it.
    pub fn share(
        &self,
        student: &Student,
        submission: &Submission,
        graded: Option<&Result<Grade, String>>,
    ) -> Share {
        let Assigned { problem: Problem { id, .. }, rules, .. } =
            &self.problems[submission.problem];
        let path = submission.work.path().unwrap_or_default();
        let unjudged = student.unjudged[submission.problem].as_ref().map(|it| &it.reason);
        match (graded, &submission.work) {
            (Some(Ok(grade)), _) => match &grade.incomplete {
                Some(why) => Err(format!("{path} {why}")),
                None => Ok(rules.share(grade)),
            },
            (Some(Err(cause)), _) => Err(format!("{path} was not judged: {cause}")),
            (None, Work::Unread { reason, .. }) => {
                Err(format!("no solution to {id} was found, and {path} {reason}"))
            }
            (None, _) => match (&self.marking.why_none, unjudged) {
                (Some(_), _) => Err(format!("{id} may not have been assigned")),
                (_, Some(file)) => Err(format!("no solution to {id} was found, and {file}")),
                _ if student.is_absent => Err("nothing was sent".to_owned()),
                _ => Ok(0.0),
            },
        }
    }

    /// `shares` has one entry for each of the student's submissions.
    pub fn mark(&self, student: &Student, shares: &[Share]) -> Marked {
        let marking = &self.marking;
        let all: Vec<Attempt<'_>> = (student.submissions.iter().zip(shares).enumerate())
            .map(|(position, (submission, share))| Attempt { position, submission, share })
            .collect();
        let (mut counted, mut is_late, mut total) = (Vec::new(), false, Ok(0.0));
        for attempts in
            all.chunk_by(|one, other| one.submission.problem == other.submission.problem)
        {
            let rules = &self.problems[attempts[0].submission.problem].rules;
            let chosen = counting(attempts, rules.counts);
            counted.push(chosen.position);
            is_late |= chosen.submission.is_late;
            let share = certain_share(student, chosen, attempts, rules.counts);
            total = total.and_then(|total| Ok(total + marking.unscaled(rules, share?)));
        }
        let mark = match (marking.why_none.as_ref().or(student.doubt.as_ref()), total) {
            _ if student.is_absent && student.unjudged.iter().all(Option::is_none) => {
                Mark::SentNothing
            }
            (Some(why), _) => Mark::Withheld(why.clone()),
            (_, Err(why)) => Mark::Withheld(why),
            (_, Ok(total)) => Mark::Points(to_hundredths(total * marking.scale)),
        };
        Marked { mark, counted, is_late }
    }
}

/// Picks the attempt that counts.
///
/// An attempt whose share is unknown could turn out to be the best or the worst, so it is ranked
/// just below full marks for `Best`, and just above 0 for `Worst`. If it is then picked, the
/// student's mark is withheld.
fn counting<'a>(attempts: &[Attempt<'a>], counts: Counts) -> Attempt<'a> {
    let order = |one: &&Attempt<'_>, other: &&Attempt<'_>| {
        let by_share = |unknown: f64| {
            let known = |share: &Share| share.clone().unwrap_or(unknown);
            known(one.share).total_cmp(&known(other.share))
        };
        let (one, other) = (one.submission, other.submission);
        match counts {
            Counts::Best => by_share(1.0 - f64::EPSILON).then(other.is_late.cmp(&one.is_late)),
            Counts::Worst => by_share(f64::MIN_POSITIVE).reverse(),
            Counts::Latest => by_time(one, other),
        }
    };
    *attempts.iter().max_by(order).unwrap_or(&attempts[0])
}

fn by_time(one: &Submission, other: &Submission) -> Ordering {
    let (Work::Code(a), Work::Code(b)) = (&one.work, &other.work) else { return Ordering::Equal };
    match (a.upload, b.upload) {
        (Some(first), Some(second)) if first != second => first.cmp(&second),
        _ => (one.is_late, a.modified, a.download).cmp(&(other.is_late, b.modified, b.download)),
    }
}

/// The share of the attempt that counts. It is an error if something that was not judged could
/// change it.
fn certain_share(
    student: &Student,
    chosen: Attempt<'_>,
    attempts: &[Attempt<'_>],
    counts: Counts,
) -> Share {
    let (submission, share) = (chosen.submission, chosen.share.clone()?);
    if share == 1.0 && counts == Counts::Best {
        return Ok(share);
    }
    let has_function = |it: &Submission| matches!(&it.work, Work::Code(code) if code.has_function);
    let matters = |unjudged: &&Unjudged| match unjudged.suspicion {
        Suspicion::IfLacking => {
            share == 0.0 && !attempts.iter().any(|it| has_function(it.submission))
        }
        Suspicion::IfZero => share == 0.0,
        Suspicion::UnlessFull => true,
    };
    if let Some(unjudged) = student.unjudged[submission.problem].as_ref().filter(matters) {
        return Err(format!("not all of their work was judged: {}", unjudged.reason));
    }
    let is_rival = |other: &&Attempt<'_>| {
        counts == Counts::Latest
            && by_time(submission, other.submission).is_eq()
            && *other.share != Ok(share)
    };
    match attempts.iter().find(is_rival) {
        Some(other) => Err(format!(
            "the latest file counts, but {} and {} have the same date",
            other.submission.work.path().unwrap_or_default(),
            submission.work.path().unwrap_or_default()
        )),
        None => Ok(share),
    }
}
