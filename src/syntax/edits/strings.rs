//! Edits for a search that cuts a string into pieces and joins them again, as for IP addresses or sentences.

use super::code::{distinct, operator, terms};
use super::{Editor, Slip};
use crate::syntax::Node;
use crate::syntax::snippet::fill;

impl<'t> Editor<'t> {
    /// In a file that adds a separator with every piece, as in `text + piece + "."`, removes the one that is left at
    /// the end or the start of a stored string.
    pub(super) fn spare_separator(&self, stored: Node<'t>) {
        let is_added =
            |text: &Node<'t>| text.parent().is_some_and(|it| operator(it).starts_with('+'));
        let added = self.all(&self.kinds.text).filter(is_added);
        let separators = added
            .map(|text| self.text(text).trim_matches(['"', '\'']))
            .filter(|text| [".", " ", ",", ", ", "->", "/"].contains(text));
        let name = self.text(stored);
        for length in distinct(separators.map(str::len)) {
            for trim in &self.dialect.trims {
                let code = fill(trim, &[("a", name), ("b", &length.to_string())]);
                self.replace(stored, code, Slip::SpareSeparator.at_cost(26, name));
            }
        }
    }

    /// Strips a stored `word + " " + rest`, which ends in a space when `rest` is empty.
    pub(super) fn spare_space(&self, stored: Node<'t>) {
        let is_space = |term: &Node<'t>| matches!(self.text(*term), "\" \"" | "' '");
        if self.kinds.binary.has(stored)
            && !self.words.stripped.is_empty()
            && terms(stored).iter().any(is_space)
        {
            let text = self.text(stored);
            let code = fill(&self.words.stripped, &[("a", &format!("({text})"))]);
            self.replace(stored, code, Slip::SpareSeparator.at_cost(24, text));
        }
    }

    /// The string and the end of each slice in `scope` whose end is a sum, such as `s` and `i + size` for
    /// `s[i:i + size]`. Such an end can lie past the end of the string.
    pub(super) fn slice_ends(&self, offset: usize, scope: Node<'t>) -> Vec<(&'t str, String)> {
        let is_slice =
            |node: &Node<'t>| node.child_count() > 1 && self.text(*node).ends_with([')', ']']);
        let ends = self.within(scope).filter(is_slice).flat_map(|node| {
            self.dialect.slices.iter().filter_map(move |(slice, end)| {
                let holes = self.matches(slice, node).filter(|_| self.can_move_to(node, offset))?;
                Some((holes[0].1, fill(end, &holes))).filter(|(_, end)| end.contains('+'))
            })
        });
        distinct(ends)
    }
}
