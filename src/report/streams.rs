//! A whole program's input and output, as numbered lines.

use super::{INDENT, Line, Page, Style};
use crate::value::{Excerpt, Value};
use crate::wording::{count, grouped};

/// Prints a title and the first lines of a text.
pub fn text(page: &mut Page, title: Line, value: &Value, ink: Style, most_lines: usize) {
    let (known, size) = match value {
        Value::File(file) => (file.start.as_str(), Some(file.bytes)),
        _ => (value.as_str().unwrap_or_default(), None),
    };
    let lines: Vec<&str> = known.lines().collect();
    page.whole(INDENT, title.and(Style::Dim, if lines.is_empty() { "  is empty" } else { "" }));
    for line in lines.iter().take(most_lines) {
        page.clip(INDENT, Line::of(Style::Dim, "│ ").and(ink, line.replace('\t', " ")));
    }
    let rest = match size {
        Some(bytes) => format!("{} bytes in all", grouped(bytes)),
        None if lines.len() > most_lines => count(lines.len() - most_lines, "more line"),
        None => return,
    };
    page.whole(INDENT, Line::of(Style::Dim, format!("┆ {rest}")));
}

/// Prints the expected and the actual output around their first difference, with a caret under it.
pub fn diff(page: &mut Page, excerpts: &[Excerpt; 2]) {
    let margin =
        excerpts.iter().map(|it| (it.line + it.below.len()).to_string().len()).max().unwrap_or(0);
    let sides = [
        ("- expected", '-', Style::Good, Style::GoodMark),
        ("+ got", '+', Style::Bad, Style::BadMark),
    ];
    for (Excerpt { line, above, parts, below }, (title, sign, ink, mark)) in
        excerpts.iter().zip(sides)
    {
        page.whole(INDENT, Line::of(ink, title));
        let numbered = |sign: char, number: usize| {
            Line::of(ink, format!("{sign} ")).and(Style::Dim, format!("{number:>margin$} │ "))
        };
        let plain = |text: &str| text.replace('\t', " ");
        for (text, number) in above.iter().zip(line - above.len()..) {
            page.clip(INDENT, numbered(' ', number).and(Style::Dim, plain(text)));
        }
        let [head, token, tail] = parts.each_ref().map(|part| plain(part));
        let start = numbered(sign, *line).and(ink, head);
        let caret = Line::of(Style::Plain, " ".repeat(start.width()))
            .and(ink, if token.is_empty() { "^ ends here" } else { "^" });
        page.clip(INDENT, start.and(mark, token).and(ink, tail));
        page.clip(INDENT, caret);
        for (text, number) in below.iter().zip(line + 1..).filter(|_| !parts[1].is_empty()) {
            page.clip(INDENT, numbered(' ', number).and(Style::Dim, plain(text)));
        }
    }
}
