//! Positions as the protocol counts them: lines from 0, and columns in UTF-16 code units.

use lsp_types::{Position, Range, TextEdit};
use similar::{DiffOp, DiffTag};

use crate::syntax::Splice;
use crate::wording::difference;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn range(text: &str, bytes: std::ops::Range<usize>) -> Range {
    Range::new(position(text, bytes.start), position(text, bytes.end))
}

fn position(text: &str, offset: usize) -> Position {
    let before = normalised(&text[..text.floor_char_boundary(offset)]);
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    Position::new(before.matches('\n').count() as u32, width(last_line))
}

fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// Removes a byte order mark, and turns `\r\n` and `\r` into `\n`.
fn normalised(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether an editor's buffer has the same text as a file. Line endings are ignored, since editors
/// convert them. A U+FFFD in the file matches any character, since the editor may know an encoding
/// that we could not decode.
pub fn is_same_text(buffer: &str, file: &str) -> bool {
    let [buffer, file] = [buffer, file].map(normalised);
    let [buffer, file] = [&buffer, &file].map(|text| text.trim_end_matches('\n').chars());
    buffer.clone().count() == file.clone().count()
        && buffer.zip(file).all(|(held, read)| held == read || read == char::REPLACEMENT_CHARACTER)
}

/// Maps a range in `file` to `buffer`, which may have been edited since. If the range's own lines
/// have changed, the result is the whole line that replaced them.
pub fn moved(range: Range, file: &str, buffer: &str) -> Range {
    if is_same_text(buffer, file) {
        return shifted_past_bom(range, buffer);
    }
    let texts = [file, buffer].map(normalised);
    let [old, new] = [&texts[0], &texts[1]].map(|text| Vec::from_iter(text.split('\n')));
    let (first, last) = (range.start.line as usize, range.end.line as usize);
    let diff = difference(&old, &new);
    let Some(part) = diff.iter().find(|part| part.old_range().contains(&first)) else {
        return Range::default();
    };
    let within = (first - part.old_range().start).min(part.new_range().len().saturating_sub(1));
    let line = (part.new_range().start + within).min(new.len() - 1);
    let (start, end) = if part.tag() == DiffTag::Equal && part.old_range().contains(&last) {
        (range.start.character, Position::new((line + last - first) as u32, range.end.character))
    } else {
        let indent = width(new[line]) - width(new[line].trim_start());
        (indent, Position::new(line as u32, width(new[line])))
    };
    shifted_past_bom(Range::new(Position::new(line as u32, start), end), buffer)
}

/// Shifts a range past a byte order mark. Most editors hide the mark, but one that keeps it in the
/// buffer also counts it as a column.
fn shifted_past_bom(range: Range, buffer: &str) -> Range {
    let shifted = |Position { line, character }| {
        Position::new(line, character + u32::from(line == 0 && buffer.starts_with(BYTE_ORDER_MARK)))
    };
    Range::new(shifted(range.start), shifted(range.end))
}

/// The minimal edits that turn `old` into `new`, positioned in `buffer` and using its line endings.
/// The buffer must have the text `old`; see [`is_same_text`].
pub fn edits(old: &str, new: &str, buffer: &str) -> Vec<TextEdit> {
    let [old, new] = [old, new].map(normalised);
    let [before, after] = [&old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let offset = |line: usize| before[..line].iter().map(|line| line.len()).sum();
    let line_end = if buffer.contains("\r\n") { "\r\n" } else { "\n" };
    let edit = |part: &DiffOp| {
        let range = offset(part.old_range().start)..offset(part.old_range().end);
        let splice = Splice { range, text: after[part.new_range()].concat() }.trimmed(&old);
        let range = shifted_past_bom(self::range(&old, splice.range), buffer);
        TextEdit::new(range, splice.text.replace('\n', line_end))
    };
    difference(&before, &after)
        .iter()
        .filter(|part| part.tag() != DiffTag::Equal)
        .map(edit)
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::seeded;

    fn at(line: u32, from: u32, to: u32) -> Range {
        Range::new(Position::new(line, from), Position::new(line, to))
    }

    #[test]
    fn a_range_follows_its_line_through_an_edit() {
        let file = "one\n  two\nthree\n";
        assert_eq!(moved(at(1, 2, 4), file, "new\r\none\r\n  two\r\n"), at(2, 2, 4));
        assert_eq!(moved(at(1, 2, 4), file, "one\n    other\nthree\n"), at(1, 4, 9));
        assert_eq!(moved(at(2, 0, 5), file, ""), at(0, 0, 0));
        assert_eq!(moved(at(0, 0, 3), file, &format!("\u{feff}{file}")), at(0, 1, 4));
    }

    #[test]
    fn a_buffer_holds_a_file_whatever_its_line_ends_and_encoding() {
        assert!(is_same_text("café\r\nb", "caf\u{fffd}\nb\n"));
        assert!(!is_same_text("a\nb\n", "a\nb \n") && !is_same_text("a\n\nb", "a\nb"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, ..seeded() })]
        #[test]
        fn edits_give_the_new_text(old in "[ab😀é\n]{0,30}", new in "[ab😀é\n]{0,30}") {
            let mut units: Vec<u16> = old.encode_utf16().collect();
            let offset = |at: Position| {
                let lines = old.split_inclusive('\n').take(at.line as usize);
                (lines.map(width).sum::<u32>() + at.character) as usize
            };
            for edit in edits(&old, &new, &old).iter().rev() {
                let range = offset(edit.range.start)..offset(edit.range.end);
                units.splice(range, edit.new_text.encode_utf16());
            }
            prop_assert_eq!(String::from_utf16(&units).unwrap(), new);
        }
    }
}
