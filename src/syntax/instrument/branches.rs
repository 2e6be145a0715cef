//! Instruments a copy of a file to report each `if` condition and each loop iteration to the tracer. The tracer can
//! flip the result of one condition, to see what it decided.

use serde::Deserialize;

use super::functions::can_call_tracer;
use crate::syntax::rewrite::{Wrap, wrapped};
use crate::syntax::{Node, Tree, descendants, fill, line_of};

/// The `[branches]` table of a `trace.toml`. Without it, findings cannot use what each condition decided.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Branches {
    /// The snippets that wrap the `$code` of a condition and of a loop's body. `$line` is the line of the `if` or loop.
    test: String,
    round: String,
    /// An `if` with one of these words, such as `if constexpr`, is skipped, since its condition cannot call the tracer.
    barred: Vec<String>,
}

impl Tree<'_> {
    /// The file's text with branch reporting added. It is unchanged if the language's runtime reports branches itself.
    pub fn with_branches(&self) -> String {
        let Some(recipe) = self.grammar.recipe() else { return self.text.to_owned() };
        let (branches, kinds) = (&recipe.branches, self.kinds());
        let wrap = |node: Node<'_>| {
            let (part, snippet) = if kinds.branch.has(node) {
                let test = self.test_of(node)?;
                let head = &self.text[node.start_byte()..test.end_byte()];
                let mut words = head.split(|c: char| !c.is_alphanumeric());
                if words.any(|word| branches.barred.iter().any(|barred| barred == word)) {
                    return None;
                }
                (test, &branches.test)
            } else {
                let body = node.child_by_field_name("body").filter(|_| kinds.r#loop.has(node))?;
                (body, &branches.round)
            };
            let line = line_of(node).to_string();
            let can_wrap = !node.has_error() && can_call_tracer(self, recipe, node);
            Wrap::around(part.byte_range(), &fill(snippet, &[("line", &line)])).filter(|_| can_wrap)
        };
        wrapped(self.text, descendants(self.root()).filter_map(wrap).collect())
    }
}
