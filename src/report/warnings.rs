//! Warnings about a problem's files. Files with the same warning are listed together.

use super::{Line, Page, Style};
use crate::problem::{Problem, Warning};
use crate::wording::count;

const MAX_PLACES_LISTED: usize = 6;

fn groups(warnings: &[Warning]) -> impl Iterator<Item = &[Warning]> {
    warnings.chunk_by(|one, other| one.message == other.message)
}

pub fn list(page: &mut Page, indent: usize, warnings: &[Warning]) {
    for group in groups(warnings) {
        for warning in group.iter().take(MAX_PLACES_LISTED) {
            let place = warning.place.to_string();
            page.whole(indent, Line::of(Style::Warning, "warning: ").and(Style::Accent, place));
        }
        page.more(indent + 2, group.len(), MAX_PLACES_LISTED);
        for line in group[0].message.lines() {
            page.wrap(indent + 2, Line::of(Style::Plain, line));
        }
    }
}

/// A sentence for each kind of unused file that may change the problem's verdicts.
pub fn on_verdicts(problem: &Problem) -> Vec<String> {
    let mut warnings = problem.unused_files();
    warnings.retain(|warning| warning.affects_verdicts);
    let sentence = |group: &[Warning]| match group {
        [only] => format!("{} is {}", only.place, only.message),
        _ => format!(
            "{} and {} are {}",
            group[0].place,
            count(group.len() - 1, "other file"),
            group[0].message
        ),
    };
    groups(&warnings).map(sentence).collect()
}

/// Prints [`on_verdicts`] to a page, for `watch`.
pub fn notice(page: &mut Page, problem: &Problem) {
    for sentence in on_verdicts(problem) {
        page.say(2, Style::Warning, sentence);
    }
}
