//! The recursion tree, folded to fit.

use std::ops::Range;

use super::calls;
use crate::diagnosis::Trace;
use crate::report::{Line, Page, Style};
use crate::trace::{Call, Recording};
use crate::wording::grouped;

const MAX_LINES: usize = 32;
/// Without `--depth`, at most this many children of a call are shown.
const MAX_CHILDREN: usize = 12;
const MARGIN: usize = 2;
const INDENT: usize = 3;
/// The width that a line needs besides its indentation.
const MIN_ROOM: usize = 44;

/// The children of each call. An extra entry at the end holds the outermost calls.
fn children(recording: &Recording) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); recording.calls.len() + 1];
    for (position, call) in recording.calls.iter().enumerate() {
        children[call.parent.unwrap_or(recording.calls.len())].push(position);
    }
    children
}

struct Tree<'a> {
    trace: &'a Trace,
    children: Vec<Vec<usize>>,
    depth: usize,
    most_children: usize,
}

#[derive(Clone, Copy)]
enum TreeLine {
    Call {
        position: usize,
        is_folded: bool,
    },
    /// The number of calls that are left out to save room, including their descendants.
    More(u64),
    Unrecorded(u64),
}

/// Returns the depth that the tree was drawn to, or None if no recorded call is deeper.
pub fn draw(page: &mut Page, trace: &Trace, depth: Option<usize>) -> Option<usize> {
    let most_children = if depth.is_some() { usize::MAX } else { MAX_CHILDREN };
    let mut tree = Tree { trace, children: children(&trace.recording), depth: 1, most_children };
    let deepest =
        (page.width.saturating_sub(MIN_ROOM) / INDENT + 1).min(trace.recording.greatest_depth);
    let fitting = (2..=deepest).take_while(|depth| {
        tree.depth = *depth;
        tree.rows().len() <= MAX_LINES
    });
    let fitting = fitting.last().unwrap_or(1);
    tree.depth = depth.unwrap_or(fitting);
    for (branches, row) in tree.rows() {
        let (start, end) = match row {
            TreeLine::Call { position, is_folded } => {
                let call = &trace.recording.calls[position];
                let below = match (call.below, tree.children[position].is_empty()) {
                    (below @ 1.., true) => format!("  +{} not recorded", grouped(below)),
                    (below, _) if is_folded => format!("  +{}", grouped(below)),
                    _ => String::new(),
                };
                (
                    calls::against_parent(&trace.recording, call),
                    calls::outcome(&trace.recording, position).and(Style::Dim, below),
                )
            }
            TreeLine::More(calls) => (
                Line::of(Style::Dim, format!("… {} more", super::calls_count(calls))),
                Line::default(),
            ),
            TreeLine::Unrecorded(calls) => (
                Line::of(Style::Dim, format!("… {} not recorded", super::calls_count(calls))),
                Line::default(),
            ),
        };
        let branches = Line::of(Style::Dim, branches);
        let room = page.width.saturating_sub(MARGIN + branches.width()).max(MIN_ROOM - MARGIN);
        let end = end.clipped(room.saturating_sub(start.width()).max(room / 2));
        page.whole(MARGIN, branches.then(start.clipped(room - end.width())).then(end));
    }
    trace.recording.calls.iter().any(|call| call.depth > tree.depth).then_some(tree.depth)
}

impl Tree<'_> {
    fn rows(&self) -> Vec<(String, TreeLine)> {
        let mut rows = Vec::new();
        let total = self.trace.recording.recursive_calls();
        self.add_children(self.children.len() - 1, 0..total, None, &mut rows);
        rows
    }

    /// `made` is the range of call counts from when the parent began to when it ended, and is used
    /// to count the unrecorded calls. `stem` is the prefix to the left of the branches, and is None
    /// at the top level.
    fn add_children(
        &self,
        parent: usize,
        mut made: Range<u64>,
        stem: Option<&str>,
        rows: &mut Vec<(String, TreeLine)>,
    ) {
        let calls = &self.trace.recording.calls;
        let (mut lines, mut rest) = (Vec::new(), TreeLine::Unrecorded as fn(u64) -> TreeLine);
        for (index, &position) in self.children[parent].iter().enumerate() {
            let call = &calls[position];
            if index == self.most_children || call.depth > self.depth {
                rest = TreeLine::More;
                break;
            }
            let skipped = call.number.saturating_sub(made.start + 1);
            lines.extend((skipped > 0).then_some(TreeLine::Unrecorded(skipped)));
            lines.push(TreeLine::Call {
                position,
                is_folded: call.below > 0 && call.depth == self.depth,
            });
            made.start = call.number + call.below;
        }
        lines.extend((made.start < made.end).then(|| rest(made.end - made.start)));
        let count = lines.len();
        for (index, line) in lines.into_iter().enumerate() {
            let branch = |last: &str, other: &str| {
                stem.map_or(String::new(), |stem| {
                    stem.to_owned() + if index + 1 == count { last } else { other }
                })
            };
            rows.push((branch("└─ ", "├─ "), line));
            if let TreeLine::Call { position, is_folded: false } = line
                && !self.children[position].is_empty()
            {
                let Call { number, below, .. } = calls[position];
                let stem = branch("   ", "│  ");
                self.add_children(position, number..number + below, Some(&stem), rows);
            }
        }
    }
}
