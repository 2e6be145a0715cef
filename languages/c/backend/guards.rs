//! Adds two checks that the compilers lack for C: uninitialised locals and missing `return`s. Line numbers are
//! unchanged.
//!
//! Without them, a variable that was never set or a missing `return` would give whatever the stack or a
//! register held, and the verdict could change from run to run.

use std::collections::HashSet;

use super::convention::Function;
use crate::syntax::{Node, Tree, ancestors, children, descendants, field_of, with_insertions};
use crate::value::Signature;
use crate::wording::same_name;

type Insertion = (usize, String);

pub fn guarded(tree: &Tree<'_>, signature: &Signature) -> String {
    let mut insertions = unset_locals(tree);
    insertions.extend(missing_results(tree, signature));
    with_insertions(tree.text, insertions)
}

fn of_kind<'t>(within: Node<'t>, kind: &'static str) -> impl Iterator<Item = Node<'t>> {
    descendants(within).filter(move |node| node.kind() == kind)
}

/// The innermost part of a declarator.
fn declared_name(declarator: Node<'_>) -> Option<Node<'_>> {
    let parts = std::iter::successors(Some(declarator), |it| it.child_by_field_name("declarator"));
    parts.last().filter(|name| name.kind() == "identifier")
}

/// Fills each local variable that is declared without a value with a known byte.
fn unset_locals(tree: &Tree<'_>) -> Vec<Insertion> {
    let macros: HashSet<&str> = of_kind(tree.root(), "preproc_def")
        .filter_map(|definition| Some(tree.text_of(definition.child_by_field_name("name")?)))
        .collect();
    let is_plain_local = |declaration: &Node<'_>| {
        // With a macro in front, a statement can look like a declaration.
        let is_type = |ty: Node<'_>| {
            ty.kind() != "macro_type_specifier" && !macros.contains(tree.text_of(ty))
        };
        let place = declaration.parent().map_or("", |parent| parent.kind());
        matches!(place, "compound_statement" | "case_statement")
            && !declaration.has_error()
            && declaration.child_by_field_name("type").is_some_and(is_type)
            && children(*declaration).iter().all(|it| it.kind() != "storage_class_specifier")
    };
    let mut insertions = Vec::new();
    for declaration in of_kind(tree.root(), "declaration").filter(is_plain_local) {
        for declarator in declaration.children_by_field_name("declarator", &mut declaration.walk())
        {
            let is_variable = of_kind(declarator, "function_declarator").next().is_none();
            let name = declared_name(declarator).filter(|_| declarator.kind() != "init_declarator");
            let Some(name) = name.filter(|_| is_variable).map(|it| tree.text_of(it)) else {
                continue;
            };
            // In `int n, ok = read(&n);` it is set before the declaration ends.
            if of_kind(declaration, "identifier").filter(|it| tree.text_of(*it) == name).count()
                == 1
            {
                insertions.push((declaration.end_byte(), format!("KATA_UNSET({name});")));
            }
        }
    }
    insertions
}

/// Inserts a runtime error wherever a function would end without returning a value. C allows that if no caller uses the
/// result, so such functions are left alone.
fn missing_results(tree: &Tree<'_>, signature: &Signature) -> Vec<Insertion> {
    let has_answer = Function::of(signature).result.is_some();
    let needs_result = |function: &Node<'_>| {
        let Some(declarator) = function.child_by_field_name("declarator") else { return false };
        let name = declared_name(declarator).map_or("", |name| tree.text_of(name));
        // `ty` is None for a function that returns a pointer.
        let ty = function.child_by_field_name("type").map(|ty| tree.text_of(ty));
        let ty = ty.filter(|_| declarator.kind() == "function_declarator");
        let is_use = |parent: Node<'_>| match parent.kind() {
            "call_expression" => !is_discarded(tree, parent),
            // An int function that is passed to another is a comparison for `qsort`.
            "argument_list" => ty == Some("int"),
            _ => false,
        };
        let mentions = of_kind(tree.root(), "identifier").filter(|it| tree.text_of(*it) == name);
        let is_answer = has_answer && same_name(name, &signature.function);
        name != "main"
            && ty != Some("void")
            && (is_answer || mentions.filter_map(|mention| mention.parent()).any(is_use))
    };
    // With a syntax error or an `#if` inside, the parser may have put the function's end in the wrong place.
    let is_doubtful = |node: Node<'_>| {
        node.is_error()
            || node.is_missing() && node.kind() != ";"
            || node.kind().starts_with("preproc_if")
    };
    let functions =
        children(tree.root()).into_iter().filter(|it| it.kind() == "function_definition");
    let mut insertions = Vec::new();
    for function in functions.filter(needs_result).filter(|it| !descendants(*it).any(is_doubtful)) {
        insertions.push((function.end_byte() - 1, "KATA_NO_RESULT();".to_owned()));
        let is_own = |node: &Node<'_>| {
            ancestors(*node).find(|it| it.kind() == function.kind()) == Some(function)
        };
        for bare in of_kind(function, "return_statement")
            .filter(|it| children(*it).is_empty())
            .filter(is_own)
        {
            insertions.push((bare.start_byte(), "{KATA_NO_RESULT();".to_owned()));
            insertions.push((bare.end_byte(), "}".to_owned()));
        }
    }
    insertions
}

fn is_discarded(tree: &Tree<'_>, value: Node<'_>) -> bool {
    let Some(parent) = value.parent() else { return true };
    match (parent.kind(), field_of(value)) {
        ("expression_statement", _)
        | ("comma_expression", Some("left"))
        | ("for_statement", Some("initializer" | "update")) => true,
        ("cast_expression", _) => {
            parent.child_by_field_name("type").is_some_and(|ty| tree.text_of(ty) == "void")
        }
        ("parenthesized_expression" | "comma_expression", _)
        | ("conditional_expression", Some("consequence" | "alternative")) => {
            is_discarded(tree, parent)
        }
        _ => false,
    }
}
