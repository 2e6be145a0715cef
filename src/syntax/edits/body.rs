//! The lists of statements that edits add to and take from.

use crate::syntax::{Node, Tree, children, descendants, field_of};

/// The statements of a function, a loop or a branch. A gap is a position where a statement can be inserted: gap `i` is
/// just before statement `i`, and gap `end()` is after the last.
pub(super) struct Body<'t> {
    /// A block, or the only statement where there are no braces.
    pub node: Node<'t>,
    pub statements: Vec<Node<'t>>,
}

impl<'t> Body<'t> {
    /// The function, loop or branch that this is the body of.
    pub fn owner(&self) -> Node<'t> {
        self.node.parent().unwrap_or(self.node)
    }

    pub fn end(&self) -> usize {
        self.statements.len()
    }

    pub fn last(&self) -> Node<'t> {
        self.statements[self.end() - 1]
    }

    /// The node that a finding points at when code is missing from this gap.
    pub fn beside(&self, gap: usize) -> Node<'t> {
        let before = self.statements[gap.saturating_sub(1)];
        let is_one_line = before.start_position().row == before.end_position().row;
        if is_one_line {
            before
        } else {
            self.statements.get(gap).copied().unwrap_or_else(|| last_token(before))
        }
    }

    /// The gap's byte offset, for looking up the variables that are in scope there.
    pub fn offset(&self, gap: usize) -> usize {
        // If the last statement is a loop, its end is still in its counter's scope. So the closing brace is used.
        let last_gap = || self.statements[gap - 1].end_byte().max(self.node.end_byte() - 1);
        self.statements.get(gap).map_or_else(last_gap, Node::start_byte)
    }
}

fn last_token(node: Node<'_>) -> Node<'_> {
    descendants(node).filter(|inner| !inner.is_extra()).last().unwrap_or(node)
}

pub(super) fn bodies<'t>(tree: &Tree<'_>, nodes: &[Node<'t>]) -> Vec<Body<'t>> {
    let kinds = tree.kinds();
    let body = |&node: &Node<'t>| {
        let Some(owner) = node.parent() else {
            return Some(Body { node, statements: children(node) }).filter(|top| top.end() > 0);
        };
        let is_braceless = node.kind().ends_with("_statement")
            && (matches!(field_of(node), Some("body" | "consequence"))
                || !kinds.branch.has(node)
                    && (kinds.r#else.has(owner) || field_of(node) == Some("alternative")));
        let statements = if kinds.block.has(node) { children(node) } else { vec![node] };
        let is_code = (kinds.block.has(node) || is_braceless) && !kinds.members.holds(node);
        (is_code && !statements.is_empty()).then_some(Body { node, statements })
    };
    nodes.iter().filter_map(body).collect()
}
