//! Makes the changes to a traced or edited copy that the snippets in trace.toml and edits.toml cannot express.

use super::file::File;
use crate::syntax::{Node, ancestors, children, descendants};

/// In trace.toml, this stands for pointers to the results of the function that it is in.
const RESULTS: &str = "kataResults";

impl<'a> File<'a> {
    /// Whether `kata` generated this file from one that is known to compile.
    pub fn is_copy(&self) -> bool {
        ["kataHarness.", "kataTracer."].iter().any(|call| self.source.text.contains(call))
    }

    /// A deferred call can read a function's results only if they have names.
    pub fn name_results(&mut self) {
        let marks = self.nodes("identifier");
        for mark in marks.into_iter().filter(|it| self.tree.text_of(*it) == RESULTS) {
            let function = ancestors(mark).find(|it| self.tree.kinds().function.has(*it));
            let result = function.and_then(|function| function.child_by_field_name("result"));
            let names = result.map(|result| self.result_names(result)).unwrap_or_default();
            let pointers: Vec<String> = names.iter().map(|name| format!("&{name}")).collect();
            self.replace(mark.byte_range(), pointers.join(", "));
        }
    }

    fn result_names(&mut self, result: Node<'a>) -> Vec<String> {
        if result.kind() != "parameter_list" {
            self.insert(result.start_byte(), "(kataResult ");
            self.insert(result.end_byte(), ")");
            return vec!["kataResult".to_owned()];
        }
        let mut names = Vec::new();
        for declaration in children(result) {
            let own: Vec<Node<'a>> =
                declaration.children_by_field_name("name", &mut result.walk()).collect();
            if own.is_empty() {
                names.push(format!("kataResult{}", names.len()));
                self.insert(declaration.start_byte(), &names[names.len() - 1]);
            }
            for name in own {
                names.push(match self.tree.text_of(name) {
                    "_" => format!("kataResult{}", names.len()),
                    text => text.to_owned(),
                });
                self.replace(name.byte_range(), &names[names.len() - 1]);
            }
        }
        names
    }

    /// A label belongs to its whole function, so each variant of a labelled loop needs its own.
    pub fn separate_labels(&mut self) {
        if self.nodes("goto_statement").is_empty() {
            for (number, statement) in self.nodes("labeled_statement").into_iter().enumerate() {
                let label = statement.child_by_field_name("label").map(|it| self.tree.text_of(it));
                let uses = descendants(statement).filter(|node| node.kind() == "label_name");
                for used in uses.filter(|used| Some(self.tree.text_of(*used)) == label) {
                    self.insert(used.end_byte(), format!("_{number}"));
                }
            }
        }
    }
}
