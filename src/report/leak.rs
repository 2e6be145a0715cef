//! Reports state that outlives a call: the calls that show it, and the variables that hold it.

use super::frames::frames;
use super::{INDENT, Line, Page, Style};
use crate::judge::FailedRun;
use crate::problem::{Problem, Source};
use crate::program::{Leak, StackFrame};

/// A longer sequence of calls is shown with its middle left out.
const MAX_CALLS_LISTED: usize = 6;

/// Lists each call with its input, and says how the last call fails.
pub(super) fn calls(
    page: &mut Page,
    problem: &Problem,
    source: &Source,
    run: &FailedRun,
    leak: &Leak,
) {
    let total = leak.earlier.len() + 1;
    let inputs = leak.earlier.iter().map(|(input, _)| input).chain([&run.example.input]);
    for (input, number) in inputs.zip(1..) {
        if number < MAX_CALLS_LISTED || number == total {
            let (style, mark) =
                if number == total { (Style::Bad, "✗") } else { (Style::Good, "✓") };
            let call = Line::of(style, format!("{mark} call {number}  "));
            page.clip(INDENT, call.and(Style::Plain, problem.describe(input)));
        } else if number == MAX_CALLS_LISTED {
            page.whole(INDENT, Line::of(Style::Dim, format!("┆ {} more", total - number)));
        }
    }
    page.gap();
    let heading = Line::of(Style::Bold, format!("Call {total}: "));
    page.hang(2, 2, heading.and(Style::Bad, run.last_call().message(source)));
}

/// The lines that declare the variables, and what to do about them.
pub(super) fn advice(page: &mut Page, source: &Source, leak: &Leak) {
    let frame = |(_, line): &(String, usize)| StackFrame { line: *line, function: String::new() };
    frames(page, source, &leak.variables.iter().map(frame).collect::<Vec<_>>());
    page.say(2, Style::Plain, lesson(leak));
    page.gap();
}

pub(super) fn lesson(leak: &Leak) -> String {
    let names = leak.variable_names();
    let what = match leak.variables.len() {
        0 => "Look for a variable that keeps its value between calls, such as a global, a static or a default argument, and reset it at the start of each call.".to_owned(),
        1 => format!("{names} still holds what an earlier call left in it. If it is reset at the start of each call, these calls are right."),
        _ => format!("{names} still hold what an earlier call left in them. If they are reset at the start of each call, these calls are right."),
    };
    format!("LeetCode makes all its calls in one process. {what}")
}
