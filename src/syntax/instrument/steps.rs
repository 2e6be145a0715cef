//! Makes a copy of a file that gives up after a number of steps. Unlike a time limit, that sorts inputs
//! into easy and hard the same way on every machine, and stops an endless loop at once.
//!
//! The build script uses this too, for the built-in solvers.

use serde::Deserialize;
use tree_sitter::Node;

use crate::syntax::kinds::Kinds;
use crate::syntax::rewrite::{Wrap, wrapped};
use crate::syntax::walk::{children, field_of, first_field};

/// The `[steps]` of a `trace.toml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Steps {
    /// The statement that starts every block and every loop's body.
    step: String,
    /// A function with one of these modifiers, such as `const`, may run at compile time, so its steps are not counted.
    barred: Vec<String>,
    /// Wraps the body (`$code`) of a function that declares a return type other than `void`.
    valued_body: String,
    /// Pairs of old and new text to replace throughout the copy, to redirect calls.
    redirects: Vec<(String, String)>,
    /// Added at the end of the file.
    epilogue: String,
}

impl Steps {
    /// `root` is the syntax tree of `text`.
    pub fn added_to(&self, root: Node<'_>, text: &str, kinds: &Kinds) -> String {
        let text_of = |node: Node<'_>| &text[node.byte_range()];
        let is_barred = |node: Node<'_>| {
            let modifiers = children(node).into_iter().filter(|part| field_of(*part).is_none());
            let mut words = modifiers.flat_map(|modifier| text_of(modifier).split_whitespace());
            words.any(|word| self.barred.iter().any(|barred| barred == word))
        };
        let (mut wraps, mut unseen) = (Vec::new(), vec![root]);
        while let Some(node) = unseen.pop() {
            let is_function = kinds.function.has(node);
            if kinds.constant.has(node) || is_function && is_barred(node) {
                continue;
            }
            let inside = |block: Node<'_>| {
                let is_whole = text_of(block).starts_with('{') && text_of(block).ends_with('}');
                (kinds.block.has(block) && is_whole)
                    .then(|| block.start_byte() + 1..block.end_byte() - 1)
            };
            let body = node.child_by_field_name("body");
            let ty = first_field(node, &["type", "result"]);
            if let Some(range) = inside(node) {
                wraps.extend(Wrap::around(range, &format!("{}$code", self.step)));
            } else if let Some(body) =
                body.filter(|it| kinds.r#loop.has(node) && !kinds.block.has(*it))
            {
                wraps.extend(Wrap::around(body.byte_range(), &format!("{{{}$code}}", self.step)));
            } else if is_function && ty.is_some_and(|ty| text_of(ty) != "void") {
                wraps.extend(
                    body.and_then(inside).and_then(|it| Wrap::around(it, &self.valued_body)),
                );
            }
            unseen.extend(children(node));
        }
        let line_break = if self.epilogue.is_empty() { "" } else { "\n" };
        let redirect = |text: String, (old, new): &(String, String)| text.replace(old, new);
        self.redirects.iter().fold(wrapped(text, wraps), redirect) + line_break + &self.epilogue
    }
}
