//! Matches and fills in snippets: code templates such as `$a.push($b)`. The placeholders are called holes.

use std::collections::HashMap;
use std::ops::Range;

use super::{Tree, descendants};

/// Pairs of a hole's name and its code.
pub(super) type Holes<'a> = Vec<(&'a str, &'a str)>;

/// The name of the hole that a snippet starts with, and what follows it.
fn leading_hole(snippet: &str) -> Option<(&str, &str)> {
    let rest = snippet.strip_prefix('$')?;
    Some(rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len())))
}

/// The names, keywords and numbers in a piece of code, found without parsing it.
pub fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Replaces each `$name` in `snippet` with its code. A hole that is not in `holes` is left as it is.
pub fn fill(mut snippet: &str, holes: &[(&str, &str)]) -> String {
    let mut code = String::new();
    while let Some(at) = snippet.find('$') {
        let (name, rest) = leading_hole(&snippet[at..]).unwrap_or_default();
        let given = holes.iter().find(|(hole, _)| *hole == name).map(|(_, code)| *code);
        code += &snippet[..at];
        code += given.unwrap_or(&snippet[at..=at + name.len()]);
        snippet = rest;
    }
    code + snippet
}

/// The names of the holes in `snippet` that `holes` does not fill.
pub(super) fn unfilled<'s>(snippet: &'s str, holes: &[(&str, &str)]) -> Vec<&'s str> {
    let names =
        snippet.match_indices('$').filter_map(|(at, _)| Some(leading_hole(&snippet[at..])?.0));
    names.filter(|name| holes.iter().all(|(hole, _)| hole != name)).collect()
}

pub(super) fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}

/// Matches snippets against code, ignoring whitespace. A hole matches one whole syntax node, so `$a * 2` does not match
/// `x + y * 2` with `x + y` as `$a`.
pub(super) struct Matcher<'a> {
    text: &'a str,
    /// Maps a start offset to the end offsets of the nodes that start there.
    ends: HashMap<usize, Vec<usize>>,
}

impl<'a> Matcher<'a> {
    pub fn new(tree: &Tree<'a>) -> Self {
        let mut ends: HashMap<usize, Vec<usize>> = HashMap::new();
        for node in descendants(tree.root()).filter(|node| node.is_named()) {
            ends.entry(node.start_byte()).or_default().push(node.end_byte());
        }
        Matcher { text: tree.text, ends }
    }

    pub fn matches(&self, snippet: &'a str, range: Range<usize>) -> Option<Holes<'a>> {
        let mut holes = Holes::new();
        self.match_rest(snippet, range, &mut holes).then_some(holes)
    }

    fn match_rest(&self, snippet: &'a str, range: Range<usize>, holes: &mut Holes<'a>) -> bool {
        let (snippet, text) = (snippet.trim_start(), self.text[range.clone()].trim_start());
        let start = range.end - text.len();
        let Some((name, rest)) = leading_hole(snippet) else {
            let Some(first) = snippet.chars().next() else { return text.is_empty() };
            let width = first.len_utf8();
            return text.starts_with(first)
                && self.match_rest(&snippet[width..], start + width..range.end, holes);
        };
        let mut ends = self.ends.get(&start).into_iter().flatten().filter(|end| **end <= range.end);
        ends.any(|&end| {
            let code = &self.text[start..end];
            let earlier = holes.iter().find(|(hole, _)| *hole == name);
            if earlier.is_some_and(|(_, earlier)| without_spaces(earlier) != without_spaces(code)) {
                return false;
            }
            holes.push((name, code));
            let fits = self.match_rest(rest, end..range.end, holes);
            if !fits {
                holes.pop();
            }
            fits
        })
    }
}
