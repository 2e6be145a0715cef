//! A sequence of edits, each stored with offsets in the learner's original text. So any of them can be shown on the
//! learner's lines, or left out.

use std::ops::Range;

use crate::syntax::{Edit, Slip, Splice, spliced, with_edits};

#[derive(Clone, Default)]
pub(super) struct Patch {
    /// The latest is the last.
    pub edits: Vec<Edit>,
    /// The learner's text with all of them made.
    pub text: String,
    offsets: Offsets,
}

/// Maps byte offsets between a text and its spliced copy. It holds the old and the new range of each splice, in order.
#[derive(Clone, Default)]
pub(super) struct Offsets(Vec<(Range<usize>, Range<usize>)>);

impl Offsets {
    pub fn new<'s>(splices: impl IntoIterator<Item = &'s Splice>) -> Offsets {
        let mut splices: Vec<&Splice> = splices.into_iter().collect();
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let (mut old_end, mut new_end) = (0, 0);
        let moved = splices.into_iter().map(|Splice { range, text }| {
            let start = new_end + range.start - old_end;
            (old_end, new_end) = (range.end, start + text.len());
            (range.clone(), start..new_end)
        });
        Offsets(moved.collect())
    }

    /// Maps a splice to the new text, after anything that was inserted at its start. Returns `None` if it overlaps
    /// replaced text.
    pub fn forward(&self, splice: &Splice) -> Option<Splice> {
        let Range { start, end } = splice.range;
        if self.0.iter().any(|(old, _)| !old.is_empty() && old.start < end && start < old.end) {
            return None;
        }
        let shifted = |offset: usize, is_before: &dyn Fn(&Range<usize>) -> bool| {
            let last = self.0.iter().rfind(|(old, _)| is_before(old));
            last.map_or(offset, |(old, new)| new.end + offset - old.end)
        };
        let start = shifted(start, &|old| old.end <= start);
        let end = shifted(end, &|old| old.start < end && old.end <= end).max(start);
        Some(Splice { range: start..end, text: splice.text.clone() })
    }

    /// Maps a new offset to an old one. An offset inside a replacement maps to the start of the replaced text.
    pub fn back(&self, offset: usize) -> usize {
        match self.0.iter().rfind(|(_, new)| new.start <= offset) {
            Some((old, new)) if offset < new.end => old.start,
            Some((old, new)) => old.end + offset - new.end,
            None => offset,
        }
    }

    fn back_range(&self, range: &Range<usize>) -> Range<usize> {
        let start = self.back(range.start);
        let end = match self.0.iter().rfind(|(_, new)| new.start < range.end) {
            Some((old, new)) => old.end + range.end.saturating_sub(new.end),
            None => range.end,
        };
        start..end.max(start)
    }
}

impl Patch {
    pub fn empty(original: &str) -> Patch {
        Patch { edits: Vec::new(), text: original.to_owned(), offsets: Offsets::default() }
    }

    pub fn of(original: &str, edits: Vec<Edit>) -> Patch {
        let offsets = Offsets::new(edits.iter().flat_map(|edit| &edit.splices));
        Patch { text: with_edits(original, &edits), edits, offsets }
    }

    pub fn original_offset(&self, offset: usize) -> usize {
        self.offsets.back(offset)
    }

    /// Adds an edit whose offsets are in `self.text`. It is merged with any earlier edits whose text it changes.
    pub fn then(&self, original: &str, edit: &Edit) -> Patch {
        let wanted = spliced(&self.text, &edit.splices);
        let splices: Vec<Splice> = edit.splices.iter().map(|it| it.trimmed(&self.text)).collect();
        let mut own = edit.clone();
        own.at_fault = edit.at_fault.iter().map(|span| self.offsets.back_range(span)).collect();
        own.splices = (splices.iter())
            .map(|it| Splice { range: self.offsets.back_range(&it.range), text: it.text.clone() })
            .collect();
        if self.edits.iter().all(|earlier| earlier.fits_with(&own)) {
            // Insertions at one offset are applied in the order of their edits, so try the new edit last and first.
            for position in [self.edits.len(), 0] {
                let mut edits = self.edits.clone();
                edits.insert(position, own.clone());
                let patch = Patch::of(original, edits);
                if patch.text == wanted {
                    return patch;
                }
            }
        }
        self.merged(original, own, wanted)
    }

    fn merged(&self, original: &str, own: Edit, wanted: String) -> Patch {
        let extent = |edit: &Edit| {
            let ranges = || edit.splices.iter().map(|splice| &splice.range);
            let start = ranges().map(|range| range.start).min().unwrap_or(0);
            start..ranges().map(|range| range.end).max().unwrap_or(start)
        };
        let (mut range, mut apart, mut first) = (extent(&own), self.edits.clone(), None);
        while let Some(at) = apart
            .iter()
            .position(|it| extent(it).start <= range.end && range.start <= extent(it).end)
        {
            let touched = apart.remove(at);
            range = range.start.min(extent(&touched).start)..range.end.max(extent(&touched).end);
            first.get_or_insert(touched);
        }
        // The other edits lie wholly before or after the range, so the rest of `wanted` is the range's new text.
        let others = Patch::of(original, apart);
        let around = others.offsets.forward(&Splice { range: range.clone(), text: String::new() });
        let around = around.map_or(range.clone(), |splice| splice.range);
        let text = &wanted[around.start..wanted.len() - (others.text.len() - around.end)];
        let mut merged = first.unwrap_or_else(|| own.clone());
        merged.cost += own.cost;
        // Choose the merged edit's lesson. A pure insertion keeps the first edit's lesson. If just one edit adds an
        // undo, which leaves the existing code as it is, both lessons are true. Otherwise neither may be, so a general
        // sentence is used.
        if !range.is_empty() {
            merged.subject = match [&merged, &own].map(|edit| edit.slip == Slip::MissingUndo) {
                [true, false] | [false, true] => format!("{} {}", merged.lesson(), own.lesson()),
                _ => "This code needs more than one small change.".to_owned(),
            };
            merged.slip = Slip::SeveralSlips;
        }
        merged.splices = vec![Splice { range, text: text.to_owned() }.trimmed(original)];
        Patch::of(original, others.edits.into_iter().chain([merged]).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::value::seeded())]

        #[test]
        fn a_patch_gives_the_text_that_its_edits_gave_one_after_another(
            steps in prop::collection::vec((0..40usize, 0..6usize, "[abé\n]{0,4}"), 1..5),
        ) {
            let original = "ab\néa\nbbaé\nab ba\n";
            let mut patch = Patch::empty(original);
            for (start, length, text) in steps {
                let start = patch.text.floor_char_boundary(start % (patch.text.len() + 1));
                let splices = vec![Splice { range: start..patch.text.floor_char_boundary(start + length), text }];
                let wanted = spliced(&patch.text, &splices);
                let (at_fault, subject) = (Vec::new(), String::new());
                patch = patch.then(original, &Edit { splices, slip: Slip::Operator, at_fault, cost: 1, subject });
                prop_assert_eq!(&patch.text, &wanted);
            }
        }
    }
}
