//! Text replacements and insertions, for making a changed copy of a file.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Replaces a range of bytes with `text`. An empty range makes an insertion, and an empty text a deletion.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub(super) fn new(range: Range<usize>, text: impl Into<String>) -> Splice {
        Splice { range, text: text.into() }
    }

    pub(super) fn insertion(offset: usize, text: impl Into<String>) -> Splice {
        Splice::new(offset..offset, text)
    }

    /// The same change, for a piece of the file that begins at the offset `start`.
    pub(super) fn relative_to(&self, start: usize) -> Splice {
        Splice::new(self.range.start - start..self.range.end - start, &self.text)
    }

    /// The same change to `text`, without the prefix and suffix that the old and new code have in common.
    pub fn trimmed(&self, text: &str) -> Splice {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum()
        };
        let (old, new) = (&text[self.range.clone()], &*self.text);
        let start = shared(&mut old.chars().zip(new.chars()));
        let end = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        Splice::new(self.range.start + start..self.range.end - end, &new[start..new.len() - end])
    }

    pub fn overlaps(&self, other: &Splice) -> bool {
        self.range.start < other.range.end && other.range.start < self.range.end
    }
}

/// Replaces code with spaces, so that no byte after it moves.
pub fn blank(text: &mut String, range: Range<usize>) {
    let blanks: String =
        text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &blanks);
}

/// Inserts each piece at its byte offset. Pieces at the same offset keep their order.
pub fn with_insertions(text: &str, insertions: Vec<(usize, String)>) -> String {
    let splice = |(offset, piece)| Splice::insertion(offset, piece);
    spliced(text, &insertions.into_iter().map(splice).collect::<Vec<_>>())
}

/// Text to put before and after a range of bytes.
pub(super) struct Wrap {
    pub range: Range<usize>,
    pub before: String,
    pub after: String,
}

impl Wrap {
    /// Splits `snippet` at its `$code` placeholder. Returns `None` if it has none, so an empty snippet adds nothing.
    pub fn around(range: Range<usize>, snippet: &str) -> Option<Wrap> {
        let (before, after) = snippet.split_once("$code")?;
        let [before, after] = [before, after].map(|part| part.replace(['\r', '\n'], " "));
        Some(Wrap { range, before, after })
    }
}

/// Applies the wraps, whose ranges must be nested or disjoint. If two ranges are equal, the earlier wrap goes outside.
pub(super) fn wrapped(text: &str, mut wraps: Vec<Wrap>) -> String {
    wraps.sort_by_key(|wrap| (wrap.range.start, Reverse(wrap.range.end)));
    let (mut insertions, mut open) = (Vec::new(), Vec::<(usize, String)>::new());
    for Wrap { range, before, after } in wraps {
        insertions.extend(std::iter::from_fn(|| open.pop_if(|(end, _)| *end <= range.start)));
        insertions.push((range.start, before));
        open.push((range.end, after));
    }
    insertions.extend(open.into_iter().rev());
    with_insertions(text, insertions)
}

/// The splices must not overlap.
pub fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut in_order: Vec<&Splice> = splices.iter().collect();
    in_order.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for splice in in_order {
        result += &text[copied..splice.range.start];
        result += &splice.text;
        copied = splice.range.end;
    }
    result + &text[copied..]
}
