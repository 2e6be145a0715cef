//! Changes that are experiments, not fixes. They show which parts of a file run, and which parts it can do without.

use std::ops::Range;

use super::Editor;
use super::body::Body;
use super::code::{editable_nodes, is_jump, operator};
use crate::syntax::{Node, Splice, Tree, ancestors, children};

/// Each tripwire costs extra runs, so only the first 48 are used.
const MAX_WIRES: usize = 48;

/// An infinite loop to insert before a stretch of statements that always run together, like a basic block. If a run
/// then hangs, it reached the stretch. This measures coverage.
#[derive(Clone)]
pub struct Tripwire {
    pub splice: Splice,
    pub span: Range<usize>,
    /// The code that decides whether a run gets here: the head of the loop or branch around the stretch, or
    /// the statement before it.
    pub gate: Range<usize>,
    /// The stretch is the first in its block.
    pub is_first: bool,
    /// The stretch is just a `return`, a `break` or the like.
    pub only_leaves: bool,
    /// That exit does not report success: `return` or `return false`, but not `return true` or `return 1`.
    pub only_gives_up: bool,
    /// The stretch is the first in an `if` or a loop, and it either reports success or does not start with a jump.
    pub is_guarded_work: bool,
}

pub fn tripwires<'t>(tree: &'t Tree<'t>, is_program: bool) -> Vec<Tripwire> {
    let Some(editor) = Editor::for_reading(tree, is_program) else {
        return Vec::new();
    };
    let mut wires = Vec::new();
    let is_in_solution =
        |body: &&Body<'t>| is_program || editor.function_around(body.node).is_some();
    for body in editor.bodies.iter().filter(is_in_solution) {
        // A stretch ends after a branch, a loop or a call, since control may never reach the next statement.
        let may_divert = |statement: Node<'t>| {
            !editor.kinds.definition.has(statement)
                && editor.within(statement).any(|node| {
                    editor.kinds.branch.has(node)
                        || editor.kinds.r#loop.has(node)
                        || editor.called_function(node).is_some()
                })
        };
        let start = editor.start_of(body);
        let gaps: Vec<usize> = (start..body.end())
            .filter(|gap| *gap == start || may_divert(body.statements[gap - 1]))
            .collect();
        for (at, &gap) in gaps.iter().enumerate() {
            let Some(splice) = editor.insert(body, gap, &editor.words.stall) else { continue };
            let end = gaps.get(at + 1).copied().unwrap_or(body.end());
            let (first, last) = (body.statements[gap], body.statements[end - 1]);
            let gate = match gap == start {
                true => body.owner().start_byte()..first.start_byte(),
                false => body.statements[gap - 1].byte_range(),
            };
            let code = editor.text(first).trim_end_matches(';');
            let only_leaves = editor.is_exit(first)
                && !editor.calls_own_function(first)
                && !editor.is_memo_lookup(body);
            let succeeds = code.ends_with(&editor.words.yes) || code.ends_with(" 1");
            let only_gives_up = only_leaves && !succeeds && code.len() < 14;
            let has_head =
                editor.kinds.branch.has(body.owner()) || editor.kinds.r#loop.has(body.owner());
            wires.push(Tripwire {
                splice,
                span: first.start_byte()..last.end_byte(),
                gate,
                is_first: gap == start,
                only_leaves,
                only_gives_up,
                is_guarded_work: gap == start && has_head && (succeeds || !is_jump(code)),
            });
        }
    }
    wires.retain(|wire| tree.can_switch(std::slice::from_ref(&wire.splice)));
    wires.truncate(MAX_WIRES);
    wires
}

/// One splice for each outermost loop, which deletes it.
pub fn loop_removals(tree: &Tree<'_>, is_program: bool) -> Vec<Splice> {
    let (kinds, nodes) = (tree.kinds(), editable_nodes(tree, is_program));
    let is_outermost = |node: &&Node<'_>| {
        kinds.r#loop.has(**node) && !ancestors(**node).skip(1).any(|it| kinds.r#loop.has(it))
    };
    let loops = nodes.iter().filter(is_outermost);
    loops.map(|node| Splice::new(node.byte_range(), &tree.dialect().words.empty_body)).collect()
}

/// Splices that reduce `a or b` to `a` or to `b`, each with the byte offset of the `or`.
pub fn operand_removals(tree: &Tree<'_>, is_program: bool) -> Vec<(usize, Splice)> {
    let is_or = |node: &Node<'_>| {
        tree.kinds().binary.has(*node) && operator(*node) == tree.dialect().words.or
    };
    let mut removals = Vec::new();
    for node in editable_nodes(tree, is_program).into_iter().filter(is_or) {
        let Some(at) = node.child(1).map(|token| token.start_byte()) else { continue };
        for kept in children(node) {
            removals.push((at, Splice::new(node.byte_range(), tree.text_of(kept))));
        }
    }
    removals
}
