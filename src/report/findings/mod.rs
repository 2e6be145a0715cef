//! Turns findings into sentences. `why`, `hint`, `watch` and `grade --why` all use this module.

mod calls;
mod diff;
mod failures;
mod repairs;
mod rules;
mod shapes;
mod traps;

pub(super) use diff::diff;
pub(super) use repairs::symptom;

use super::trace::effort;
use super::values::NoneWord;
use super::{Line, Page, Style};
use crate::diagnosis::{Claim, Finding};
use crate::problem::{Problem, Source};
use crate::syntax::spliced;

/// The wording of one claim.
pub struct Words {
    /// The claim's name in JSON, in kebab-case.
    pub kind: String,
    /// One plain sentence about the learner's own code.
    pub lesson: String,
    /// What was seen, on which input and with which values. It may be empty.
    pub evidence: String,
}

fn words_of(problem: &Problem, none: NoneWord, claim: &Claim) -> Words {
    match claim {
        Claim::Known(lesson) => Words {
            kind: "known-mistake".to_owned(),
            lesson: format!("It behaves like a solution that {lesson}."),
            evidence: String::new(),
        },
        Claim::Slip(mended) => repairs::words(problem, none, mended),
        Claim::Trap(sprung) => traps::words(problem, none, sprung),
        Claim::Unreached(unreached) => repairs::unreached(problem, none, unreached),
        Claim::Leak(run) => failures::leak(run),
        Claim::Crash(crash) => failures::crash(problem, crash),
        Claim::Calls(seen) => calls::words(problem, seen),
        Claim::Rule(rule) => rules::words(problem, rule),
        Claim::Shape(shape) => shapes::words(problem, none, shape),
        Claim::Decisions(decisions) => shapes::decisions(decisions),
        Claim::Slow(cause) => {
            let (lesson, evidence) = effort::finding_words(problem, cause);
            Words { kind: "too-slow".to_owned(), lesson, evidence }
        }
    }
}

/// Draws a picture below the sentences, for the claims that have one.
fn draw(page: &mut Page, problem: &Problem, source: &Source, claim: &Claim) {
    match claim {
        Claim::Leak(run) => failures::draw_leak(page, problem, source, run),
        Claim::Rule(rule) => rules::draw(page, problem, rule),
        _ => {}
    }
}

/// The wording of a finding's claim. Its supporting claim may add to the evidence, or replace it.
pub fn words(problem: &Problem, source: &Source, finding: &Finding) -> Words {
    let none = NoneWord::of(source);
    let mut words = words_of(problem, none, &finding.claim);
    let Some(support) = &finding.support else { return words };
    let Words { lesson, evidence, .. } = words_of(problem, none, support);
    let is_observed = matches!(
        finding.claim,
        Claim::Rule(_) | Claim::Calls(_) | Claim::Shape(_) | Claim::Slow(_)
    );
    match (&finding.claim, support) {
        (Claim::Known(_), _) => words.evidence = format!("{lesson} {evidence}"),
        (Claim::Rule(_), Claim::Calls(_)) => words.evidence = evidence,
        (_, Claim::Shape(_) | Claim::Decisions(_)) if is_observed => {
            words.evidence += &format!(" {lesson}")
        }
        _ if !is_observed && words.evidence.is_empty() => words.evidence = evidence,
        _ => {}
    }
    words
}

/// The file with the finding's edit applied.
pub fn edited(source: &Source, finding: &Finding) -> Source {
    Source { text: spliced(&source.text, &finding.edit), ..source.clone() }
}

/// Prints a finding: the lines of code, the lesson and the evidence.
pub fn finding(page: &mut Page, problem: &Problem, source: &Source, finding: &Finding) {
    let lines = finding.lines(source);
    let places: Vec<Line> = lines
        .iter()
        .map(|line| Line::of(Style::Accent, source.at_line(Some(*line)).to_string()))
        .collect();
    let width = places.iter().map(Line::width).max().unwrap_or(0);
    for (place, line) in places.into_iter().zip(lines) {
        let code = source.text.lines().nth(line - 1).unwrap_or_default().trim();
        let code = Line::of(Style::Bad, code).clipped(page.width - 4);
        page.whole(2, place.padded(width + 3).then(code));
    }
    let Words { lesson, evidence, .. } = words(problem, source, finding);
    page.say(2, Style::Bold, lesson);
    if !evidence.trim().is_empty() {
        page.say(2, Style::Plain, evidence.trim());
    }
    page.gap();
    for claim in std::iter::once(&finding.claim).chain(&finding.support) {
        draw(page, problem, source, claim);
    }
}
