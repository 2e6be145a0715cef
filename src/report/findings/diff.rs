//! An edit, as a diff with line numbers.

use similar::{DiffOp, DiffTag, group_diff_ops};

use crate::problem::Source;
use crate::report::{Line, Page, Style};
use crate::wording::difference;

const CONTEXT_LINES: usize = 2;

pub fn diff(page: &mut Page, old: &Source, new: &Source) {
    let texts = [old.as_written(), new.as_written()];
    let [old, new] = [&texts[0], &texts[1]].map(|text| Vec::from_iter(text.lines()));
    let margin = old.len().to_string().len();
    let start = |number: Option<usize>| {
        let number = number.map(|index| (index + 1).to_string()).unwrap_or_default();
        Line::of(Style::Dim, format!("{number:>margin$} │ "))
    };
    for (number, group) in group_diff_ops(difference(&old, &new), CONTEXT_LINES).iter().enumerate()
    {
        if number > 0 {
            page.whole(2 + margin, Line::of(Style::Dim, " ┆"));
        }
        for op in group {
            if op.tag() == DiffTag::Equal {
                for at in op.old_range() {
                    page.whole(2, start(Some(at)).and(Style::Dim, format!("  {}", old[at])));
                }
                continue;
            }
            let [removed, added] = emphasised(&old[op.old_range()], &new[op.new_range()]);
            for (at, line) in op.old_range().zip(removed) {
                page.whole(2, start(Some(at)).and(Style::Bad, "- ").then(line));
            }
            for line in added {
                page.whole(2, start(None).and(Style::Good, "+ ").then(line));
            }
        }
    }
    page.gap();
}

/// The old lines and the new, with the words that differ marked. If most of them differ, none is marked.
fn emphasised(old: &[&str], new: &[&str]) -> [Vec<Line>; 2] {
    let [old, new] =
        [old, new].map(|lines| Vec::from_iter(lines.iter().flat_map(|line| pieces(line))));
    let ops = difference(&old, &new);
    let is_kept = |op: &&DiffOp| op.tag() == DiffTag::Equal;
    let kept: usize = ops.iter().filter(is_kept).map(|op| op.old_range().len()).sum();
    let is_alike = 4 * kept >= old.len() + new.len();
    let sides = [
        (&old, DiffOp::old_range as fn(&DiffOp) -> _, Style::Bad, Style::BadMark),
        (&new, DiffOp::new_range, Style::Good, Style::GoodMark),
    ];
    sides.map(|(pieces, range_of, plain, marked)| {
        let (mut lines, mut line) = (Vec::new(), Line::default());
        for op in &ops {
            for &piece in &pieces[range_of(op)] {
                match piece {
                    "\n" => lines.push(std::mem::take(&mut line)),
                    _ => line.push(if is_alike && !is_kept(&op) { marked } else { plain }, piece),
                }
            }
        }
        lines
    })
}

/// A line's words, the runs of spaces and the single signs between them, and its line break.
fn pieces(line: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut pieces, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let ends_it = |c: char| !(is_word(first) && is_word(c) || first == ' ' && c == ' ');
        let length = rest.find(ends_it).unwrap_or(rest.len()).max(first.len_utf8());
        pieces.push(&rest[..length]);
        rest = &rest[length..];
    }
    pieces.push("\n");
    pieces
}
