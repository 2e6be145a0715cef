//! From verdicts to scores, and from scores to one mark for each student.

use super::assignment::{Counts, Rules, Scoring};
use super::collect::{Student, Submission, Work};
use super::grade::Grade;
use crate::problem::Verdict;

impl Rules {
    /// The part of the points that a file earns, from 0 to 1.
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
            // A failure that no part shows costs half of the lightest one: it keeps the score below full,
            // and above that of anyone who failed a part.
            None => ((total - lost.max(lightest / 2.0)) / total).min(0.9999),
        }
    }
}

/// From 0 to 100, rounded down to a tenth.
pub fn score(share: f64) -> f64 {
    (1000.0 * share + 1e-9).floor() / 10.0
}

pub struct Mark<'a> {
    pub student: &'a Student,
    /// For each problem: the position of the submission that counts, and its points if it has a score.
    pub counted: Vec<(usize, Option<f64>)>,
    pub out_of: f64,
    /// A file that counts was late.
    pub is_late: bool,
    pub sent_nothing: bool,
}

impl Mark<'_> {
    /// Nothing if any of the student's work has no score, or if they are known only from the roster.
    pub fn points(&self) -> Option<f64> {
        let sum: Option<f64> = self.counted.iter().map(|(_, points)| *points).sum();
        sum.filter(|_| !self.sent_nothing).map(to_hundredths)
    }
}

fn to_hundredths(points: f64) -> f64 {
    // Adding 0 turns the -0 of an empty sum into 0.
    (100.0 * points).round() / 100.0 + 0.0
}

/// A submission with the share that it earns, if it has a score.
type Scored<'a, 'rules> = (&'a Submission, &'rules Rules, Option<f64>);

/// `results` are by student and then by problem. `has_files` says
/// whether a student sent anything at all.
pub fn marks<'a>(
    results: &[Scored<'a, '_>],
    has_files: impl Fn(&Student) -> bool,
) -> Vec<Mark<'a>> {
    let numbered: Vec<_> = results.iter().enumerate().collect();
    let mark = |theirs: &[(usize, &Scored<'a, '_>)]| {
        let student = &theirs[0].1.0.student;
        let mut mark = Mark {
            student,
            counted: Vec::new(),
            out_of: 0.0,
            is_late: false,
            sent_nothing: !has_files(student),
        };
        for tries in theirs.chunk_by(|one, other| one.1.0.problem == other.1.0.problem) {
            let rules = tries[0].1.1;
            // A file with no score might be the best or the worst, unless another is at that end already.
            let rank =
                |(submission, _, share): &Scored<'_, '_>| match (rules.counts, &submission.work) {
                    (Counts::Latest, Work::Code(code)) => (0.0, code.sent_at),
                    (Counts::Worst, _) => (-share.unwrap_or(f64::MIN_POSITIVE), (None, 0)),
                    _ => (
                        share.unwrap_or(1.0 - f64::EPSILON),
                        (None, u64::from(!submission.is_late)),
                    ),
                };
            let chosen = tries.iter().max_by(|one, other| {
                rank(one.1).partial_cmp(&rank(other.1)).unwrap_or(std::cmp::Ordering::Equal)
            });
            let (position, (submission, _, share)) = *chosen.unwrap_or(&tries[0]);
            mark.counted.push((position, share.map(|share| to_hundredths(share * rules.points))));
            mark.out_of += rules.points;
            mark.is_late |= submission.is_late;
        }
        mark
    };
    numbered.chunk_by(|one, other| one.1.0.student == other.1.0.student).map(mark).collect()
}
