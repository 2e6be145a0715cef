//! Small questions about the nodes of a Rust file.

use crate::syntax::{Node, Tree, children};

/// `Board` for `a::Board<T>`, and None for a type such as a slice or a tuple.
pub fn type_name<'t>(tree: &Tree<'t>, mut ty: Node<'_>) -> Option<&'t str> {
    while matches!(ty.kind(), "generic_type" | "scoped_type_identifier") {
        ty = ty.child_by_field_name("name").or_else(|| ty.child_by_field_name("type"))?;
    }
    (ty.kind() == "type_identifier").then(|| tree.text_of(ty))
}

/// For the declaration of a struct or enum.
pub fn has_fields(declaration: Node<'_>) -> bool {
    declaration.child_by_field_name("body").is_some_and(|body| !children(body).is_empty())
}

/// Whether `#[cfg(test)]` is among the attributes above the item.
pub fn is_for_tests(tree: &Tree<'_>, item: Node<'_>) -> bool {
    std::iter::successors(item.prev_sibling(), Node::prev_sibling)
        .take_while(|above| above.is_extra() || above.kind() == "attribute_item")
        .any(|above| tree.text_of(above).replace(' ', "") == "#[cfg(test)]")
}
