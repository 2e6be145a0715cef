//! Generates small edits that might fix a file, each labelled with the mistake that it would fix. The edits know
//! nothing about the problem. Most are wrong or do not compile, and only running them can tell.

mod axes;
mod body;
mod code;
mod conditions;
mod constants;
mod experiments;
mod expressions;
mod first_cell;
mod greedy;
mod guards;
mod idioms;
mod indices;
mod inverses;
mod layout;
mod lessons;
mod memos;
mod mirrors;
mod moves;
mod names;
mod oddities;
mod omissions;
mod operands;
mod parts;
mod pointers;
mod repeats;
mod resemblance;
mod resets;
mod results;
mod rewrites;
mod slip;
mod strings;
mod success;
#[cfg(test)]
mod tests;
mod totals;
mod undo;
mod unused;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub use experiments::{Tripwire, loop_removals, operand_removals, tripwires};
pub use indices::index_origins;
pub use memos::memo_traps;
pub use resemblance::Phrases;
pub use resets::{Reset, resets};
use serde::{Deserialize, Serialize};
pub use slip::Slip;

use self::body::Body;
use self::names::Names;
use super::dialect::{Dialect, Words};
use super::snippet::Matcher;
use super::{Kinds, Node, Splice, Tree, spliced};
use crate::process::Cancel;
use crate::wording::clip;

/// A larger file is not edited, since it would have more edits than could ever be tried.
const MAX_BYTES: usize = 32 << 10;
const MAX_EDITS: usize = 40_000;
const MAX_QUOTED: usize = 48;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    pub splices: Vec<Splice>,
    pub slip: Slip,
    /// The byte ranges of the faulty code, or of the code next to what is missing.
    pub at_fault: Vec<Range<usize>>,
    /// How unlikely the edit is; cheaper edits are tried first. For example, 10 for a missing copy, 20 for a missing
    /// undo, 40 for the wrong variable, and 80 for an arbitrary new condition.
    pub cost: u32,
    /// The code that the lesson is about.
    pub subject: String,
}

impl Edit {
    /// One sentence for the learner about the mistake that this edit fixes.
    pub fn lesson(&self) -> String {
        self.slip.lesson(&self.subject)
    }

    /// Whether the code is so suspicious that the search should pursue this edit even if no answer improves.
    pub fn is_plainly_due(&self) -> bool {
        self.slip.is_suspicious() && self.cost <= oddities::LIKELY_COST
    }

    /// Whether the two edits can be applied together, because they do not overlap.
    pub fn fits_with(&self, other: &Edit) -> bool {
        self.splices.iter().all(|own| other.splices.iter().all(|theirs| !own.overlaps(theirs)))
    }
}

/// Applies all the edits to `text`. A splice that several resets share is applied once.
pub fn with_edits<'e>(text: &str, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let mut splices: Vec<Splice> = Vec::new();
    for edit in edits {
        let is_new =
            |splice: &&Splice| edit.slip != Slip::OutlivesCall || !splices.contains(splice);
        let new: Vec<Splice> = edit.splices.iter().filter(is_new).cloned().collect();
        splices.extend(new);
    }
    spliced(text, &splices)
}

/// Which edits to make.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// `main` and the top level are part of the solution, and not a demo.
    pub is_program: bool,
    pub most_cost: u32,
}

/// Returns the edits of a file, cheapest first and without duplicates. If cancelled, returns those found so far.
pub fn edits<'t>(tree: &'t Tree<'t>, wanted: Wanted, cancel: &Cancel) -> Vec<Edit> {
    let Some(editor) = Editor::new(tree, wanted, cancel) else { return Vec::new() };
    editor.rewrites();
    editor.trap_mends();
    editor.oddities();
    editor.repeats();
    editor.axes();
    editor.check_first_cell();
    editor.undos();
    editor.results();
    editor.report_success();
    editor.try_other_choices();
    editor.omissions();
    editor.missing_parts();
    editor.longer_keys();
    editor.pointers();
    editor.mirrors();
    editor.expressions();
    editor.moves();
    editor.idioms();
    editor.totals();
    editor.guards();
    let mut edits = editor.found.take();
    editor.keep_memos_on(&mut edits);
    editor.drop_unused_variables(&mut edits);
    edits.sort_by_key(|edit| edit.cost);
    let mut seen = HashSet::from([Vec::new()]);
    edits.retain(|edit| {
        let changes = edit.splices.iter().map(|splice| splice.trimmed(tree.text));
        seen.insert(changes.filter(|it| !it.range.is_empty() || !it.text.is_empty()).collect())
    });
    edits
}

/// A parsed file and the edits found for it so far. Each submodule adds one family of edits.
struct Editor<'t> {
    tree: &'t Tree<'t>,
    dialect: &'t Dialect,
    kinds: &'t Kinds,
    words: &'t Words,
    /// The nodes that may be edited, in source order.
    nodes: Vec<Node<'t>>,
    /// The parent of each node, by the node's id. tree-sitter would search for it from the root each time.
    parents: HashMap<usize, Node<'t>>,
    bodies: Vec<Body<'t>>,
    names: Names<'t>,
    matcher: Matcher<'t>,
    /// A cache for `is_undo`, keyed by the statement's node id.
    undos: RefCell<HashMap<usize, bool>>,
    found: RefCell<Vec<Edit>>,
    most_cost: u32,
    /// The variables that nothing reads.
    unused: Vec<&'t str>,
    /// For each counter that is read in only one place, that place. An edit that removes it makes the counter useless.
    only_reads: Vec<Node<'t>>,
    /// The ranges of names that look like copy-and-paste leftovers, such as the second `i` of `row = i; col = i`.
    left_over: Vec<Range<usize>>,
    cancel: Cancel,
}

/// The label for an edit: its kind of mistake, its cost, and the code that its lesson quotes.
#[derive(Clone, Copy)]
struct Blame<'s> {
    slip: Slip,
    cost: u32,
    subject: &'s str,
}

impl Slip {
    fn at_cost(self, cost: u32, subject: &str) -> Blame<'_> {
        Blame { slip: self, cost, subject }
    }
}

impl<'t> Editor<'t> {
    /// Returns `None` if the file is over [`MAX_BYTES`] or the job is cancelled.
    fn new(tree: &'t Tree<'t>, wanted: Wanted, cancel: &Cancel) -> Option<Self> {
        if tree.text.len() > MAX_BYTES || cancel.is_cancelled() {
            return None;
        }
        let (dialect, nodes, matcher) =
            (tree.dialect(), code::editable_nodes(tree, wanted.is_program), Matcher::new(tree));
        let editor = Editor {
            tree,
            dialect,
            kinds: tree.kinds(),
            words: &dialect.words,
            names: Names::new(tree, &nodes, &matcher),
            bodies: body::bodies(tree, &nodes),
            parents: code::parents(tree),
            matcher,
            nodes,
            undos: RefCell::default(),
            found: RefCell::default(),
            most_cost: wanted.most_cost,
            unused: Vec::new(),
            only_reads: Vec::new(),
            left_over: Vec::new(),
            cancel: cancel.clone(),
        };
        let (unused, left_over) = (editor.unused_variables(), editor.left_over_names());
        Some(Editor { unused, left_over, only_reads: editor.only_reads(), ..editor })
    }

    /// An editor that only inspects the code, and offers no edits.
    fn for_reading(tree: &'t Tree<'t>, is_program: bool) -> Option<Self> {
        Editor::new(tree, Wanted { is_program, most_cost: 0 }, &Cancel::default())
    }

    /// Records an edit, unless it costs too much or its splices overlap. A finding points at the first line of each
    /// node in `at_fault`.
    fn offer(&self, blame: Blame<'_>, at_fault: &[Node<'_>], splices: impl Into<Vec<Splice>>) {
        let splices: Vec<Splice> = splices.into();
        let overlap = |(at, splice): (usize, &Splice)| {
            splices[..at].iter().any(|other| splice.overlaps(other))
        };
        let cost = self.adjusted_cost(blame.cost, &splices);
        if cost > self.most_cost || splices.iter().enumerate().any(overlap) || self.is_full() {
            return;
        }
        let at_fault = at_fault.iter().map(Node::byte_range).collect();
        let subject =
            blame.subject.lines().next().unwrap_or_default().trim_end_matches([' ', ';', ':', '{']);
        let (slip, subject) = (blame.slip, clip(subject, MAX_QUOTED));
        self.found.borrow_mut().push(Edit { splices, slip, at_fault, cost, subject });
    }

    fn replace(&self, node: Node<'_>, code: impl Into<String>, blame: Blame<'_>) {
        let code: String = code.into();
        if !self.leaves_no_effect(node, &code) {
            self.offer(blame, &[node], [Splice::new(node.byte_range(), code)]);
        }
    }

    /// Offers one edit that replaces each of the nodes with the same code.
    fn replace_all(&self, nodes: &[Node<'_>], code: &str, blame: Blame<'_>) {
        let splices = nodes.iter().map(|node| Splice::new(node.byte_range(), code));
        self.offer(blame, nodes, Vec::from_iter(splices));
    }

    /// Offers an edit that inserts `code` at a gap, if [`Editor::insert`] allows it there.
    fn add(
        &self,
        body: &Body<'t>,
        gap: usize,
        code: &str,
        blame: Blame<'_>,
        at_fault: &[Node<'_>],
    ) {
        if let Some(splice) = self.insert(body, gap, code) {
            self.offer(blame, at_fault, [splice]);
        }
    }

    /// Offers an edit that inserts `code` at the end of a body.
    fn append(&self, body: &Body<'t>, code: &str, blame: Blame<'_>) {
        self.add(body, body.end(), code, blame, &[body.beside(body.end())]);
    }

    /// Whether an edit of this cost is worth generating. It may still get cheaper: by 5 in [`Editor::in_context`], and
    /// by more in [`Editor::adjusted_cost`] if the file has unused variables or leftover names.
    fn wants(&self, cost: u32) -> bool {
        cost.saturating_sub(5) <= self.most_cost
            || !self.unused.is_empty()
            || !self.left_over.is_empty()
    }

    fn is_full(&self) -> bool {
        self.found.borrow().len() >= MAX_EDITS || self.cancel.is_cancelled()
    }
}
