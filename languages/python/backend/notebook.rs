//! Cells of a notebook that are not valid Python.

use std::collections::HashSet;

use super::LANGUAGE;
use crate::syntax::{Node, children, descendants};

/// A notebook goes on after a cell with a syntax error, such as an unfinished exercise, so such a cell is dropped or
/// replaced. But if it has a function and no valid cell does, it is kept so that Python reports the error.
pub fn without_syntax_errors(cells: &[String]) -> Vec<String> {
    let is_sound: Vec<bool> = cells.iter().map(|cell| parses(cell)).collect();
    let sound_cells = cells.iter().zip(&is_sound).filter(|(_, is_sound)| **is_sound);
    let defined: HashSet<&str> =
        sound_cells.flat_map(|(cell, _)| cell.lines().filter_map(defined_name)).collect();
    let kept = |(cell, is_sound): (&String, &bool)| match (is_sound, cell.contains("def ")) {
        (true, _) => Some(cell.clone()),
        (false, false) => None,
        (false, true) if defined.is_empty() => Some(cell.clone()),
        (false, true) => Some(stand_in(cell, &defined)),
    };
    cells.iter().zip(&is_sound).filter_map(kept).collect()
}

/// tree-sitter accepts an empty block and Python 2's `print` statement. Python 3 accepts neither.
fn parses(cell: &str) -> bool {
    let source = LANGUAGE.source("", cell.to_owned());
    let tree = LANGUAGE.parse(&source);
    let is_refused = |node: Node<'_>| match node.kind() {
        "block" => children(node).is_empty(),
        "print_statement" => {
            !tree.text_of(node)["print".len()..].trim_start().starts_with(['(', '>'])
        }
        _ => false,
    };
    !tree.has_errors() && !descendants(tree.root()).any(is_refused)
}

/// The name in a line that starts a function or a class.
fn defined_name(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = line.strip_prefix("def ").or(line.strip_prefix("class "))?.trim_start();
    let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    name.starts_with(|c: char| !c.is_numeric()).then_some(name)
}

/// Turns an invalid cell into comments. Each function that no valid cell defines becomes one that raises when called,
/// so a student whose solution is in this cell learns why it does not run.
fn stand_in(cell: &str, defined: &HashSet<&str>) -> String {
    let is_new = |name: &&str| !defined.contains(name) && !name.starts_with("__");
    let line = |line: &str| match defined_name(line).filter(is_new) {
        Some(name) => format!(
            "def {name}(*_): raise SyntaxError(\"the cell that defines `{name}` is not valid Python\")"
        ),
        None => format!("# {line}"),
    };
    cell.lines().map(line).collect::<Vec<_>>().join("\n")
}
