//! Errors and warnings.

use std::io::IsTerminal;

use super::{Line, Page, Style};
use crate::problem::ProblemError;

pub fn cause(error: &anyhow::Error) -> String {
    error
        .downcast_ref::<ProblemError>()
        .filter(|fault| !fault.is_undecided)
        .map_or_else(|| format!("{error:#}"), |fault| format!("broken problem: {fault}"))
}

/// The lines are not wrapped, since they hold paths and commands.
pub fn on_stderr(kind: &str, message: &str) -> Page {
    labelled(if std::io::stderr().is_terminal() { Style::Bad } else { Style::Plain }, kind, message)
}

/// An error as a page, for `watch`, `mock` and the language server, which keep running after it.
pub fn trouble(error: &anyhow::Error) -> Page {
    labelled(Style::Bad, "error", &cause(error))
}

fn labelled(style: Style, kind: &str, message: &str) -> Page {
    let mut label = Some(format!("{kind}: "));
    Page::written(|page| {
        for line in message.lines() {
            let label = Line::of(style, label.take().unwrap_or_default());
            page.whole(0, label.and(Style::Plain, line));
        }
    })
}
