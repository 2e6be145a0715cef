//! Shows how an answer differs from the expected one, for answers that are not boards.

use similar::{DiffOp, DiffTag};

use super::values::NoneWord;
use super::{INDENT, Line, Page, Style};
use crate::value::{ItemDiff, Layout, Listed, Type, Value};
use crate::wording::difference;

const EXPECTED: &str = "- expected  ";
const GOT: &str = "+ got       ";
/// Only this many items after the first difference are compared, since few fit on the screen.
const COMPARED: usize = 400;
const CONTEXT: usize = 2;
const MAX_LINES: usize = 12;

pub(super) fn diff(page: &mut Page, ty: &Type, none: NoneWord, expected: &Value, answer: &Value) {
    let room = page.width - INDENT - EXPECTED.len();
    let fits = |value: &Value| !value.brief(room).ends_with('…');
    match ty.layout() {
        _ if *expected == Value::None || *answer == Value::None => {
            whole(page, none, expected, answer)
        }
        Layout::Scalar => whole(page, none, expected, answer),
        Layout::List | Layout::Grid if ty.depth() > 1 && !(fits(expected) && fits(answer)) => {
            by_line(page, expected.rows(), answer.rows())
        }
        Layout::Text | Layout::List | Layout::Grid | Layout::Tree => {
            within_line(page, ty, &expected.items(), &answer.items())
        }
    }
}

fn whole(page: &mut Page, none: NoneWord, expected: &Value, answer: &Value) {
    for (style, label, value) in [(Style::Good, EXPECTED, expected), (Style::Bad, GOT, answer)] {
        page.clip(INDENT, Line::of(style, format!("{label}{}", none.brief(value, page.width))));
    }
}

/// Prints the whole answer if it is short. A list of missing and extra items alone would not show
/// what was returned.
pub fn whole_if_short(page: &mut Page, expected: &Value, answer: &Value) {
    let room = 2 * (page.width - INDENT - EXPECTED.len());
    let short =
        |value: &Value| Some(value.brief(room + 1)).filter(|text| text.chars().count() <= room);
    let Some(got) = short(answer) else { return };
    for (label, text) in
        short(expected).map(|text| ("expected", text)).into_iter().chain([("got", got)])
    {
        let label = Line::of(Style::Bold, format!("  {label}")).padded(EXPECTED.len());
        page.hang(INDENT, EXPECTED.len(), label.and(Style::Plain, text));
    }
}

/// Returns the index where the diff starts, and the diff's operations relative to that index.
fn changes(expected: &[Value], answer: &[Value], context: usize) -> (usize, Vec<DiffOp>) {
    let same = expected.iter().zip(answer).take_while(|(a, b)| a == b).count();
    let start = same.saturating_sub(context);
    let [old, new] = [expected, answer].map(|side| &side[start..side.len().min(same + COMPARED)]);
    // The common prefix is kept out of the diff, which might otherwise move a change into it.
    let lead = same - start;
    let mut ops = vec![DiffOp::Equal { old_index: 0, new_index: 0, len: lead }];
    let rest = difference(&old[lead..], &new[lead..]);
    ops.extend(rest.iter().map(|op| {
        let (old_index, new_index) = (op.old_range().start + lead, op.new_range().start + lead);
        let (old_len, new_len) = (op.old_range().len(), op.new_range().len());
        match op.tag() {
            DiffTag::Equal => DiffOp::Equal { old_index, new_index, len: old_len },
            _ => DiffOp::Replace { old_index, old_len, new_index, new_len },
        }
    }));
    (start, ops)
}

/// Prints both lists on a line each, with the differences emphasised and a caret under the first.
fn within_line(page: &mut Page, ty: &Type, expected: &[Value], answer: &[Value]) {
    let is_text = *ty.present() == Type::String;
    let (open, separator, close) = if is_text { ("\"", "", "\"") } else { ("[", ", ", "]") };
    let room = page.width - INDENT - EXPECTED.len();
    let text = |item: &Value| if is_text { item.bare() } else { item.brief(room) };
    let same = expected.iter().zip(answer).take_while(|(a, b)| a == b).count();
    let mut used = 0;
    let context = expected[..same].iter().rev().take_while(|item| {
        used += Line::of(Style::Plain, text(item)).width() + separator.len();
        used <= room * 2 / 3
    });
    let (start, ops) = changes(expected, answer, context.count());
    let mut caret = usize::MAX;
    let sides = [
        (EXPECTED, expected, DiffOp::old_range as fn(&DiffOp) -> _, Style::Good, Style::GoodMark),
        (GOT, answer, DiffOp::new_range, Style::Bad, Style::BadMark),
    ];
    for (label, items, range_of, plain, marked) in sides {
        let mut line = Line::of(plain, label).and(plain, if start > 0 { "…" } else { open });
        let mut end = start;
        for op in &ops {
            for index in range_of(op) {
                line.push(plain, if index > 0 { separator } else { "" });
                if start + index == same {
                    caret = line.width();
                }
                line.push(
                    if op.tag() == DiffTag::Equal { plain } else { marked },
                    text(&items[start + index]),
                );
                end = start + index + 1;
            }
        }
        page.clip(INDENT, line.and(plain, if end < items.len() { "…" } else { close }));
    }
    if caret < page.width - INDENT {
        page.whole(INDENT + caret, Line::of(Style::Bad, "^"));
    }
}

fn by_line(page: &mut Page, expected: &[Value], answer: &[Value]) {
    let (start, ops) = changes(expected, answer, CONTEXT);
    let width = page.width;
    let line =
        |style, sign: &str, item: &Value| Line::of(style, format!("{sign} {}", item.brief(width)));
    let mut lines = Vec::new();
    for (number, group) in similar::group_diff_ops(ops, CONTEXT).iter().enumerate() {
        if number > 0 || start > 0 {
            lines.push(Line::of(Style::Dim, "  …"));
        }
        for op in group {
            let old = op.old_range().map(|index| &expected[start + index]);
            if op.tag() == DiffTag::Equal {
                lines.extend(old.map(|item| line(Style::Dim, " ", item)));
                continue;
            }
            lines.extend(old.take(MAX_LINES / 3).map(|item| line(Style::Good, "-", item)));
            lines.extend(
                op.new_range()
                    .take(MAX_LINES / 3)
                    .map(|index| line(Style::Bad, "+", &answer[start + index])),
            );
            if op.old_range().len().max(op.new_range().len()) > MAX_LINES / 3 {
                lines.push(Line::of(Style::Dim, "  …"));
            }
        }
    }
    page.whole(INDENT, Line::of(Style::Good, "- expected").and(Style::Bad, "  + got"));
    if lines.len() > MAX_LINES {
        lines.truncate(MAX_LINES);
        lines.push(Line::of(Style::Dim, "  …"));
    }
    lines.into_iter().for_each(|line| page.clip(INDENT, line));
}

pub fn items(page: &mut Page, diff: &ItemDiff) {
    listed(page, "- missing   ", Style::Good, &diff.missing);
    listed(page, "+ extra     ", Style::Bad, &diff.extra);
    listed(page, "+ repeated  ", Style::Bad, &diff.repeated);
}

fn listed(page: &mut Page, label: &str, style: Style, listed: &Listed) {
    for item in &listed.first {
        page.clip(INDENT, Line::of(style, format!("{label}{}", item.brief(page.width))));
    }
    let (indent, left_out) = (INDENT + label.len(), listed.count - listed.first.len());
    if left_out > 0 && listed.lacks_only_copies() {
        page.whole(indent, Line::of(Style::Dim, format!("… and {left_out} more of the same")));
    } else {
        page.more(indent, listed.count, listed.first.len());
    }
}
