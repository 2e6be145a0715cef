//! An index of what each line of a file does, for turning the events of a trace into lines to point at.

use std::ops::RangeInclusive;

use crate::syntax::{Node, Tree, descendants};
use crate::trace::Recording;

type Lines = RangeInclusive<usize>;

#[derive(Default)]
pub struct Listing {
    /// Each name in the file, with its line.
    names: Vec<(usize, String)>,
    /// The variable that each assignment changes, or whose method a statement calls, with its line.
    changes: Vec<(usize, String)>,
    /// The lines that assign to one item of a variable, as `a[i] = x` does.
    item_writes: Vec<usize>,
    /// The lines of each loop, outermost first.
    loops: Vec<Lines>,
    /// The lines of each `if`, without its `else`.
    branches: Vec<Lines>,
    returns: Vec<usize>,
}

fn line_of(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

/// Strips the receiver. A trace calls a field `self.path`, where the code may say only `path`.
fn bare(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Listing {
    pub fn of(tree: &Tree<'_>) -> Listing {
        let (kinds, mut listing) = (tree.kinds(), Listing::default());
        let names = |node| {
            let leaves = descendants(node).filter(|it| it.child_count() == 0);
            let names = leaves.filter(|it| it.kind().ends_with("identifier"));
            names.map(|it| (line_of(it), tree.text_of(it))).filter(|it| it.1 != "self")
        };
        listing.names = names(tree.root()).map(|(line, name)| (line, name.to_owned())).collect();
        for node in descendants(tree.root()) {
            let is_return = tree.text_of(node) == "return" && node.child_count() == 0;
            listing.returns.extend(is_return.then(|| line_of(node)));
            if kinds.r#loop.has(node) {
                listing.loops.push(line_of(node)..=node.end_position().row + 1);
            }
            if let Some(body) =
                node.child_by_field_name("consequence").filter(|_| kinds.branch.has(node))
            {
                listing.branches.push(line_of(node)..=body.end_position().row + 1);
            }
            let holds_statement = |outer: Node<'_>| {
                kinds.statement.has(outer) && !kinds.assignment.has(outer)
                    || kinds.block.has(outer)
                    || tree.text_of(outer).starts_with("return ")
            };
            let is_bare_call = kinds.call.has(node) && node.parent().is_some_and(holds_statement);
            if !is_bare_call && !kinds.assignment.has(node) {
                continue;
            }
            if node.named_child(0).is_some_and(|target| kinds.subscript.has(target)) {
                listing.item_writes.push(line_of(node));
            }
            // `swap(a[i], a[j])` changes its argument, while `a.swap(i, j)` changes its receiver.
            let called = tree.text_of(node).split('(').next().unwrap_or_default();
            let is_free_swap = called.ends_with("swap") && !called.contains('.');
            let arguments = node.child_by_field_name("arguments").filter(|_| is_free_swap);
            let target = names(arguments.unwrap_or(node)).next();
            listing.changes.extend(target.map(|(_, name)| (line_of(node), name.to_owned())));
        }
        listing
    }

    pub fn mentions(&self, line: usize, name: &str) -> bool {
        self.uses_of(name, &(line..=line)).next().is_some()
    }

    pub fn uses_of(&self, name: &str, lines: &Lines) -> impl Iterator<Item = usize> {
        let is_use =
            move |(line, own): &&(usize, String)| lines.contains(line) && own == bare(name);
        self.names.iter().filter(is_use).map(|(line, _)| *line)
    }

    pub fn changes_of(&self, name: &str, lines: &Lines) -> Vec<usize> {
        let own =
            self.changes.iter().filter(|(line, own)| lines.contains(line) && own == bare(name));
        let mut found: Vec<usize> = own.map(|(line, _)| *line).collect();
        found.dedup();
        found
    }

    /// Whether these lines change a variable only by assigning to its items.
    pub fn only_writes_items(&self, name: &str, lines: &Lines) -> bool {
        let changes = self.changes_of(name, lines);
        !changes.is_empty() && changes.iter().all(|line| self.item_writes.contains(line))
    }

    /// The first line of the innermost loop around a line.
    pub fn loop_around(&self, line: usize) -> Option<usize> {
        self.loops.iter().rfind(|lines| lines.contains(&line)).map(|lines| *lines.start())
    }

    pub fn branch_at(&self, line: usize) -> Option<&Lines> {
        self.branches.iter().find(|lines| *lines.start() == line)
    }

    /// The line of the innermost `if` around a line.
    pub fn branch_around(&self, line: usize) -> Option<usize> {
        self.branches.iter().rfind(|lines| lines.contains(&line)).map(|lines| *lines.start())
    }

    pub fn has_return(&self, line: usize) -> bool {
        self.returns.contains(&line)
    }

    /// Whether the `if` on this line holds a `return`.
    pub fn may_return(&self, test: usize) -> bool {
        self.branch_at(test).is_some_and(|body| self.returns.iter().any(|line| body.contains(line)))
    }

    /// Whether a line calls a function and does nothing with the result.
    pub fn drops_result(&self, line: usize, function: &str) -> bool {
        !self.has_return(line) && !self.changes_of(function, &(line..=line)).is_empty()
    }

    /// The lines of the non-recursive function that the condition on `line` calls, if there is one.
    pub fn helper_called_at(&self, recording: &Recording, line: usize) -> Option<Lines> {
        let mut helpers = recording.functions.iter().filter(|function| !function.is_recursive);
        let called = helpers.find(|it| !it.lines.contains(&line) && self.mentions(line, &it.name));
        called.map(|function| function.lines.clone())
    }

    /// The line that returns a function's result, if there is exactly one.
    pub fn only_return(&self, lines: &Lines) -> Option<usize> {
        match self.returns.iter().filter(|line| lines.contains(line)).collect::<Vec<_>>()[..] {
            [only] => Some(*only),
            [] if lines.start() == lines.end() => Some(*lines.start()),
            _ => None,
        }
    }
}
