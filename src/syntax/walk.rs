//! Ways to walk a syntax tree that do not recurse, since code may nest very deeply.

use tree_sitter::Node;

/// Whether the node only groups the statements of a block, as in Go's grammar. The functions here skip such a node, so
/// that in every language a statement seems to be directly in its block.
pub(super) fn is_wrapper(node: Node<'_>) -> bool {
    node.kind() == "statement_list"
}

/// The named nodes directly below `node`, without comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    for child in node.named_children(&mut node.walk()).filter(|child| !child.is_extra()) {
        if is_wrapper(child) { found.extend(children(child)) } else { found.push(child) }
    }
    found
}

/// `node` and everything around it, innermost first.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), Node::parent).filter(|outer| !is_wrapper(*outer))
}

/// The field of its parent that `node` is in.
pub fn field_of(node: Node<'_>) -> Option<&str> {
    let parent = node.parent()?;
    let position = parent.children(&mut parent.walk()).position(|child| child == node)?;
    parent.field_name_for_child(position as u32)
}

/// The child in the first of these fields that `node` has. Grammars use different field names for the same part.
pub(super) fn first_field<'t>(node: Node<'t>, fields: &[&str]) -> Option<Node<'t>> {
    fields.iter().find_map(|field| node.child_by_field_name(field))
}

/// The line on which the node starts, counted from 1.
pub fn line_of(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

pub(super) fn contains(outer: Node<'_>, inner: Node<'_>) -> bool {
    outer.start_byte() <= inner.start_byte() && inner.end_byte() <= outer.end_byte()
}

/// Whether the node is an identifier of any kind, such as a `field_identifier`.
pub(super) fn is_identifier(node: Node<'_>) -> bool {
    node.kind().ends_with("identifier")
}

/// The tokens of `node`, in the order of the text.
pub(super) fn leaves(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    descendants(node).filter(|inner| inner.child_count() == 0)
}

/// `node` and everything below it, in the order of the text.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return None;
                }
            }
        }
        Some(cursor.node())
    })
    .filter(|inner| !is_wrapper(*inner))
}
