//! Finds where the indices on a line get their values. An index that is out of range was usually miscalculated there.

use super::Editor;
use super::code::distinct;
use crate::syntax::{Node, Tree, line_of};

/// The variables in the indices on this line, each with the other line that sets it. Lines are counted from 1.
/// Parameters are left out, since their values come from the callers.
pub fn index_origins<'t>(tree: &'t Tree<'t>, line: usize) -> Vec<(&'t str, usize)> {
    let Some(editor) = Editor::for_reading(tree, true) else { return Vec::new() };
    let items = editor.all(&editor.kinds.subscript).filter(|item| line_of(*item) == line);
    let indices = items.flat_map(|item| {
        let list_end = item.named_child(0).map_or(item.end_byte(), |list| list.end_byte());
        editor.within(item).filter(move |node| node.start_byte() >= list_end)
    });
    let origin = |index: Node<'t>| {
        let (name, function) = (editor.text(index), editor.function_around(index));
        let variable = editor.names.variables.iter().rfind(|it| {
            it.name == name
                && it.scope.byte_range().contains(&index.start_byte())
                && it.node.start_byte() < index.start_byte()
        })?;
        let is_local = editor.function_around(variable.node) == function
            && !function.is_some_and(|it| editor.parameter_names(it).contains(&name));
        (is_local && editor.is_value(index)).then_some((name, line_of(variable.node)))
    };
    let origins = indices.filter(|node| editor.names.is_name(*node)).filter_map(origin);
    distinct(origins.filter(|(_, own)| *own != line))
}
