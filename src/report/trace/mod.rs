//! The report of `kata trace`.

mod boards;
mod calls;
mod cells;
mod choices;
pub mod effort;
mod html;
mod observations;
mod overlays;
mod placement;
pub mod signs;
mod spelling;
mod steps;
mod tree;

use std::path::Path;

pub(super) use calls::short_name;
pub use html::html;
pub use observations::{Observation, observations};

use super::frames::frames;
use super::values::{NoneWord, Scene};
use super::{INDENT, Line, Page, Style, check};
use crate::diagnosis::Trace;
use crate::practice::InputOrigin;
use crate::problem::{Problem, Source};
use crate::trace::Recording;
use crate::value::Value;
use crate::wording::grouped;

const HISTOGRAM_ROWS: usize = 12;
/// With this many calls or fewer, the tree shows everything, so there is no histogram.
const TINY_TRACE: u64 = 50;
const MAX_FUNCTIONS_LISTED: usize = 12;

pub struct Shown<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    pub input: &'a [Value],
    pub origin: InputOrigin,
    pub trace: &'a Trace,
}

pub fn text(shown: &Shown<'_>, depth: Option<usize>, replay: Option<&Path>) -> Page {
    let Shown { problem, source, trace, .. } = *shown;
    let mut page = Page::new();
    page.whole(0, check::subject(problem, source).and(Style::Dim, shown.origin.phrase()));
    page.gap();
    let scene = Scene::new(&page, problem, shown.input);
    let mut boards = scene.inputs(&mut page, &[]);
    let title = Line::of(Style::Bold, "answer");
    let as_board = trace.answer.as_ref().filter(|answer| scene.is_board(answer));
    if let Some(answer) = as_board {
        boards.push(scene.answer_board(answer, Style::Accent).draw(title.clone(), scene.window));
    }
    page.columns(INDENT, boards);
    if let (Some(answer), None) = (&trace.answer, as_board) {
        let text = NoneWord::of(source).brief(answer, page.width);
        page.clip(INDENT, title.and(Style::Plain, format!(" = {text}")));
    }
    page.gap();
    page.hang(2, 2, verdict(shown));
    page.gap();
    if let Some(run) = &trace.failed_run {
        frames(&mut page, source, run.failure.frames());
    }

    let folded_at = tree::draw(&mut page, trace, depth);
    if trace.recording.calls.is_empty() {
        page.say(2, Style::Dim, "No function recursed on this input, so there is no tree.");
    } else if let Some(drawn_depth) = folded_at {
        let which = if trace.recording.is_whole() { "them" } else { "those that were recorded" };
        page.say(
            2,
            Style::Dim,
            format!("+N counts the calls below depth {drawn_depth}; --depth unfolds {which}."),
        );
    }
    page.gap();
    functions(&mut page, trace);
    page.gap();
    histogram(&mut page, trace);
    for observation in observations(shown) {
        page.gap();
        page.warn(observation.title, &observation.sentence);
        for line in observation.listed {
            page.clip(INDENT, line.unwrap_or_else(|| Line::of(Style::Dim, "⋮")));
        }
        if let Some(undo) =
            trace.missing_undo.as_ref().filter(|_| observation.kind == "missing-undo")
        {
            boards::leftover(&mut page, shown, scene.window, undo);
        }
    }
    if let Some(path) = replay {
        page.gap();
        page.suggest("Replay it: ", path.to_string_lossy());
    }
    page
}

/// For example, "2,057 calls".
fn large_count(amount: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(amount), if amount == 1 { "" } else { "s" })
}

fn calls_count(calls: u64) -> String {
    large_count(calls, "call")
}

fn verdict(shown: &Shown<'_>) -> Line {
    match &shown.trace.failed_run {
        Some(failed_run) => Line::of(
            Style::Bad,
            format!("✗ {}: {}", failed_run.failure.verdict(), failed_run.message(shown.source)),
        ),
        None if shown.trace.is_judged => Line::of(Style::Good, "✓ right on this input"),
        None => {
            Line::of(Style::Dim, "No right answer is known for this input, so it is not judged.")
        }
    }
}

/// The totals of the whole run, such as "17 recursive calls, greatest depth 5, 4 dead ends".
fn totals(trace: &Trace) -> String {
    let Trace { recording, dead_ends, is_finished, .. } = trace;
    let dead_ends = dead_ends.map(|count| format!(", {}", large_count(count, "dead end")));
    let totals = format!(
        "{}, greatest depth {}{}",
        large_count(recording.recursive_calls(), "recursive call"),
        grouped(recording.greatest_depth as u64),
        dead_ends.unwrap_or_default(),
    );
    match (is_finished, &trace.answer) {
        (true, _) => totals,
        (false, None) => format!("Until the trace was stopped: {totals}"),
        (false, Some(_)) => {
            format!("Tracing was too slow to reach the end of the run. Until it stopped: {totals}")
        }
    }
}

fn functions(page: &mut Page, trace: &Trace) {
    page.hang(2, 2, Line::of(Style::Bold, totals(trace)));
    let mut functions: Vec<_> = trace.recording.functions.iter().collect();
    functions.sort_by_key(|function| {
        (!function.is_recursive, std::cmp::Reverse(function.calls), *function.lines.start())
    });
    let width = functions.iter().map(|function| grouped(function.calls).len()).max().unwrap_or(0);
    for function in functions.iter().take(MAX_FUNCTIONS_LISTED) {
        let line = Line::of(
            Style::Plain,
            format!("{:>width$}  {}", grouped(function.calls), function.name),
        );
        page.clip(4, line.and(Style::Dim, if function.is_recursive { "  recursive" } else { "" }));
    }
    page.more(4, functions.len(), MAX_FUNCTIONS_LISTED);
}

fn histogram(page: &mut Page, trace: &Trace) {
    let own_title = if trace.reference.is_some() { "yours" } else { "calls" };
    let theirs = trace.reference.iter().map(|(recording, is_finished)| {
        (if *is_finished { "reference" } else { "reference, until stopped" }, recording, Style::Dim)
    });
    let columns: Vec<(&str, &Recording, Style)> =
        [(own_title, &trace.recording, Style::Accent)].into_iter().chain(theirs).collect();
    if columns.iter().all(|(_, recording, _)| recording.recursive_calls() <= TINY_TRACE) {
        return;
    }
    let levels =
        columns.iter().map(|(_, recording, _)| recording.by_depth.len()).max().unwrap_or(0);
    let deepest =
        columns.iter().map(|(_, recording, _)| recording.greatest_depth).max().unwrap_or(0);
    let step = levels.div_ceil(HISTOGRAM_ROWS).max(1);
    let calls_from = |recording: &Recording, first: usize| {
        recording.by_depth.iter().skip(first).take(step).sum::<u64>()
    };
    let firsts = || (0..levels).step_by(step);
    let Some(most) = columns
        .iter()
        .flat_map(|(_, recording, _)| firsts().map(|first| calls_from(recording, first)))
        .max()
    else {
        return;
    };
    let label = |first: usize| match if first + step < levels { first + step } else { deepest } {
        last if last <= first + 1 => (first + 1).to_string(),
        last => format!("{}–{last}", first + 1),
    };
    let margin =
        firsts().map(|first| label(first).chars().count()).max().unwrap_or(0).max("depth".len());
    let width = ((page.width - margin - 4) / columns.len()).min(38);
    let digits = grouped(most).len();
    let heading = Line::of(Style::Dim, format!("{:>margin$}  ", "depth"));
    page.clip(
        2,
        columns.iter().fold(heading, |line, (title, ..)| {
            line.then(Line::of(Style::Dim, title).padded(width))
        }),
    );
    for first in firsts() {
        let bar = |(_, recording, ink): &(&str, &Recording, Style)| {
            let calls = calls_from(recording, first);
            let length = (calls * width.saturating_sub(digits + 3) as u64).div_ceil(most.max(1));
            Line::of(Style::Plain, format!("{:>digits$} ", grouped(calls)))
                .and(*ink, "▇".repeat(length as usize))
                .padded(width)
        };
        page.clip(
            2,
            columns
                .iter()
                .map(bar)
                .fold(Line::of(Style::Dim, format!("{:>margin$}  ", label(first))), Line::then),
        );
    }
}
