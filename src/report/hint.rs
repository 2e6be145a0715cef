//! The report of `kata hint`: any finding about the learner's file, then the hints revealed so far.

use super::{Line, Page, Style, findings};
use crate::practice::{Hint, Stage};
use crate::problem::Problem;
use crate::wording::count;

pub fn report(page: &mut Page, problem: &Problem, hint: &Hint) {
    if let Some((source, finding)) = &hint.finding {
        findings::finding(page, problem, source, finding);
    }
    if let Some(sentence) = stage(hint) {
        page.say(2, Style::Plain, sentence);
        page.gap();
    }
    let (label, hints, open, flag) = match hint.open_for_challenge {
        Some(open) => ("Challenge hint", &problem.challenge_hints, open, " --challenge"),
        None => ("Hint", &problem.hints, hint.open, ""),
    };
    let is_needless = hint.stage == Stage::Passes
        && hint.open_for_challenge.is_none()
        && !problem.has_challenge()
        && open < hints.len();
    for (text, number) in hints.iter().zip(1..=open).skip(hint.skipped).filter(|_| !is_needless) {
        let style = if number == open { Style::Plain } else { Style::Dim };
        let label = Line::of(Style::Bold, format!("{label} {number} of {}: ", hints.len()));
        page.hang(2, 2, label.and(style, text));
    }
    if open == hints.len() || is_needless {
        let lead = match hints.len() {
            _ if is_needless => "It needs no hint.",
            0 => "This problem has no hints.",
            _ => "There are no more hints.",
        };
        let (flag, what) = match problem.fast {
            Some(_) if !flag.is_empty() => (flag, "a solution"),
            _ => ("", "the reference"),
        };
        let solution = format!(" `kata solution {}{flag}` shows {what}.", problem.id);
        let solution = if problem.best_solver().is_some() { solution.as_str() } else { "" };
        page.gap();
        page.say(2, Style::Dim, format!("{lead}{solution}"));
    }
}

/// A sentence on how far the file has got, if that affects which hint is given.
fn stage(hint: &Hint) -> Option<String> {
    let known = match hint.stage {
        Stage::Unknown => return None,
        Stage::DoesNotCompile => "Your file does not compile yet; `kata check` says why".to_owned(),
        Stage::Recurses => "Your file already recurses".to_owned(),
        Stage::Slow(passed) => {
            format!(
                "Your file is right on the {} that it finished, but too slow",
                count(passed, "case")
            )
        }
        Stage::Passes if hint.open_for_challenge.is_some() => {
            "Your file passes the usual tests. It needs this hint only if it fails `kata check --challenge`"
                .to_owned()
        }
        Stage::Passes => "Your file passes the usual tests".to_owned(),
    };
    Some(known + if hint.skipped > 0 { ", so this starts at the second hint." } else { "." })
}
