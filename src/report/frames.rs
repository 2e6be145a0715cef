//! Lines of a solution, quoted with their numbers.

use std::collections::HashSet;

use super::{INDENT, Line, Page, Style};
use crate::problem::Source;
use crate::program::StackFrame;

const MAX_FRAMES: usize = 4;

/// Prints the line at fault, then its callers. Recursion repeats lines, so each is shown only once.
pub(super) fn frames(page: &mut Page, source: &Source, frames: &[StackFrame]) {
    let mut seen = HashSet::new();
    let distinct: Vec<&StackFrame> =
        frames.iter().filter(|frame| seen.insert(frame.line)).take(MAX_FRAMES).collect();
    let margin = distinct.iter().map(|frame| frame.line.to_string().len()).max().unwrap_or(0);
    for (depth, frame) in distinct.into_iter().enumerate() {
        let Some(code) = source.text.lines().nth(frame.line - 1) else { continue };
        let within = if frame.function.is_empty() {
            String::new()
        } else {
            format!("  in {}", frame.function)
        };
        let number = Line::of(Style::Dim, format!("{:>margin$} │ ", frame.line));
        let style = if depth == 0 { Style::Bad } else { Style::Plain };
        page.clip(INDENT, number.and(style, code.trim()).and(Style::Dim, within));
    }
    page.gap();
}
