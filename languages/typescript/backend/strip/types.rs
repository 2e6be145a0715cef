//! Erases what has no meaning at run time.

use super::expressions::are_type_arguments;
use super::output::Output;
use super::{part, skip_blanks};
use crate::syntax::{Node, children};

/// Erases `node` if it is only for the type checker. Returns true if its children need no visit.
pub fn erase(output: &mut Output<'_>, node: Node<'_>, parent: Node<'_>) -> bool {
    let is_member = matches!(parent.kind(), "public_field_definition" | "method_definition");
    let is_parameter = matches!(parent.kind(), "required_parameter" | "optional_parameter");
    let is_keyword = !node.is_named();
    let mut range = node.byte_range();
    // A semicolon keeps the code before it from running on into the code after it.
    let needs_semicolon = match node.kind() {
        _ if is_only_types(node) => true,
        // The grammar also takes `(x: number)`, which is Flow.
        "type_annotation" if parent.kind() == "parenthesized_expression" => return true,
        "type_annotation" | "type_predicate_annotation" | "asserts_annotation" => {
            parent.kind() == "public_field_definition" && ends_bare(output, node, parent)
        }
        "type_parameters" | "implements_clause" => false,
        "type_arguments" if parent.kind() == "type_assertion" => false,
        "type_arguments" if !are_type_arguments(output.tree, node, parent) => return true,
        "type_arguments" => false,
        "accessibility_modifier" | "override_modifier" => starts_member(node, parent, is_member),
        "readonly" | "accessor" if is_keyword && (is_member || is_parameter) => {
            starts_member(node, parent, is_member)
        }
        "abstract" if is_keyword && parent.kind() == "abstract_class_declaration" => false,
        "?" | "!" if is_member || is_parameter => is_member && ends_bare(output, node, parent),
        "!" if matches!(parent.kind(), "non_null_expression" | "variable_declarator") => false,
        "required_parameter" if part(node, "this").is_some() => {
            let rest = skip_blanks(&output.tree.text[range.end..]);
            if rest.starts_with(',') {
                range.end = output.tree.text.len() - rest.len() + 1;
            }
            false
        }
        _ => return false,
    };
    // What could not be parsed is left for Node to complain of.
    if !node.has_error() {
        output.overwrite(range, if needs_semicolon { ";" } else { "" });
    }
    true
}

/// Whether `node` ends a field that has no semicolon. Once its type is erased, a field named `get` would become a
/// getter.
fn ends_bare(output: &Output<'_>, node: Node<'_>, field: Node<'_>) -> bool {
    node.end_byte() == field.end_byte()
        && !skip_blanks(&output.tree.text[node.end_byte()..]).starts_with(';')
}

fn starts_member(modifier: Node<'_>, parent: Node<'_>, is_member: bool) -> bool {
    is_member && modifier.start_byte() == parent.start_byte()
}

/// Whether a statement or a member of a class leaves no code behind.
pub fn is_only_types(node: Node<'_>) -> bool {
    let mut unseen = Vec::new();
    let mut next = Some(node);
    while let Some(node) = next {
        let has = |word| part(node, word).is_some_and(|word| !word.is_named());
        match node.kind() {
            "interface_declaration"
            | "type_alias_declaration"
            | "ambient_declaration"
            | "function_signature"
            | "method_signature"
            | "abstract_method_signature"
            | "index_signature" => {}
            "public_field_definition" if has("declare") || has("abstract") => {}
            "import_statement" | "export_statement" if has("type") || has("namespace") => {}
            "export_statement" => match node.child_by_field_name("declaration") {
                Some(declaration) => unseen.push(declaration),
                None => return false,
            },
            "internal_module" | "module" if node.is_named() => {
                unseen.extend(node.child_by_field_name("body").map(children).unwrap_or_default());
            }
            // The grammar takes some namespaces for expressions.
            "expression_statement" => match node.named_child(0) {
                Some(inner) if inner.kind() == "internal_module" => unseen.push(inner),
                _ => return false,
            },
            _ => return false,
        }
        next = unseen.pop();
    }
    true
}
