//! Reads rustc's JSON messages.

use std::ops::Range;

use serde::Deserialize;

use super::{SOURCE_FILE, crates};
use crate::problem::Source;
use crate::program::Diagnostic;
use crate::syntax::words;

/// The error codes for an unresolved import, path and `extern crate`.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];
/// The code of a crate that another version of rustc has built.
const OTHER_COMPILER: &str = "E0514";
/// The standard roots, and the modules whose `std::` is most often forgotten.
const NOT_CRATES: [&str; 12] = [
    "std",
    "core",
    "alloc",
    "crate",
    "self",
    "super",
    "kata",
    "collections",
    "cmp",
    "iter",
    "rc",
    "cell",
];

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
pub struct Message {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    rendered: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    line_start: usize,
    column_start: usize,
    line_end: usize,
    column_end: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    /// This place, or the use of a macro that led to it, whichever is in the solution.
    fn in_source(&self) -> Option<&Span> {
        if self.file_name == SOURCE_FILE {
            return Some(self);
        }
        self.expansion.as_ref()?.span.in_source()
    }
}

/// The errors that point at source code. If there are none, the fault is elsewhere (the linker, a
/// full disk), and the error is the output in readable form.
pub fn errors_in_source(output: &str) -> Result<Vec<Message>, String> {
    let mut errors = Vec::new();
    let mut readable = String::new();
    for line in output.lines() {
        match serde_json::from_str::<Message>(line) {
            Ok(error) if error.level == "error" && !error.spans.is_empty() => errors.push(error),
            Ok(other) => readable += &other.rendered,
            Err(_) => readable += &format!("{line}\n"),
        }
    }
    if errors.is_empty() {
        return Err(readable);
    }
    Ok(errors)
}

impl Message {
    pub fn touches(&self, bytes: &Range<usize>) -> bool {
        self.spans
            .iter()
            .filter_map(Span::in_source)
            .any(|span| span.byte_start < bytes.end && bytes.start < span.byte_end)
    }

    /// The parser's errors are the ones without a code.
    pub fn is_syntax(&self) -> bool {
        self.code.is_none()
    }

    pub fn diagnostic(&self, source: &Source) -> Diagnostic {
        let span = self.spans.iter().filter(|span| span.is_primary).find_map(Span::in_source);
        let (line, column) = span.map_or((0, 0), |span| (span.line_start, span.column_start));
        let mut diagnostic = Diagnostic::at(source, line, column, &self.message);
        diagnostic.place.end = span.map(|span| (span.line_end, span.column_end));
        diagnostic.rendered = Some(self.rendered.trim_end().replace(SOURCE_FILE, &source.label));
        match span.and_then(|span| self.missing_crate(span, source)) {
            // The whole import is at fault, not the one word that rustc points at.
            Some(name) => Diagnostic::at(source, line, 0, &self.message).for_missing(name),
            None => diagnostic,
        }
    }

    /// The crate that the line names, if that cannot be found. Outside a `use` or `extern crate` line,
    /// an unknown name before `::` is more likely a typing mistake, unless LeetCode has such a crate.
    fn missing_crate<'s>(&self, span: &Span, source: &'s Source) -> Option<&'s str> {
        let code = self.code.as_ref()?.code.as_str();
        let line = source.text.lines().nth(span.line_start.checked_sub(1)?)?.trim_start();
        let name = crates::named_in(line).next().or_else(|| imported_crate(line))?;
        let is_own =
            ["mod", "enum"].iter().any(|kind| source.text.contains(&format!("{kind} {name}")));
        // With the crate there, the error is about a name inside it.
        let is_found = crates::installed_for(line).iter().any(|it| it.name == name);
        (code == OTHER_COMPILER || UNRESOLVED.contains(&code) && !is_own && !is_found)
            .then_some(name)
    }
}

fn imported_crate(line: &str) -> Option<&str> {
    let path = line.strip_prefix("use ").or(line.strip_prefix("extern crate "))?;
    let name = words(path).next()?;
    (name.starts_with(char::is_lowercase) && !NOT_CRATES.contains(&name)).then_some(name)
}
