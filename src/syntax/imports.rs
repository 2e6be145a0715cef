//! What a file imports, includes or requires.

use super::{Node, Tree, children, descendants};

pub struct Import {
    /// As it is written, without quotes or brackets: `a.b`, `./helpers`, `std::collections`.
    pub module: String,
    /// What it takes from there, where that is said apart from the module.
    pub names: Vec<String>,
    /// Counted from 1.
    pub line: usize,
}

pub fn imports(tree: &Tree<'_>) -> Vec<Import> {
    let mut found = Vec::new();
    for node in descendants(tree.root()).filter(Node::is_named) {
        let field = |name: &str| node.child_by_field_name(name);
        let all_names =
            || node.children_by_field_name("name", &mut node.walk()).collect::<Vec<_>>();
        let (modules, names) = match node.kind() {
            "import_from_statement" => (Vec::from_iter(field("module_name")), all_names()),
            "import_statement" | "export_statement" => {
                (field("source").into_iter().chain(all_names()).collect(), Vec::new())
            }
            "preproc_include" => (Vec::from_iter(field("path")), Vec::new()),
            "import_declaration" => (children(node).into_iter().take(1).collect(), Vec::new()),
            "mod_item" if field("body").is_none() => (all_names(), Vec::new()),
            "use_declaration" => match field("argument") {
                Some(list) if list.kind() == "scoped_use_list" => (
                    Vec::from_iter(list.child_by_field_name("path")),
                    list.child_by_field_name("list").map(children).unwrap_or_default(),
                ),
                path => (Vec::from_iter(path), Vec::new()),
            },
            "call_expression"
                if field("function")
                    .is_some_and(|it| ["require", "import"].contains(&tree.text_of(it))) =>
            {
                (field("arguments").map(children).unwrap_or_default(), Vec::new())
            }
            _ => continue,
        };
        let text = |node: Node<'_>| {
            let written = tree.text_of(node).split(" as ").next().unwrap_or_default();
            written.trim_matches(['"', '\'', '`', '<', '>']).to_owned()
        };
        let (names, line): (Vec<String>, _) =
            (names.into_iter().map(text).collect(), node.start_position().row + 1);
        found.extend(modules.into_iter().map(|module| Import {
            module: text(module),
            names: names.clone(),
            line,
        }));
    }
    found
}
