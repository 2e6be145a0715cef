//! Adds code to a copy of a file, to count its steps or to trace its calls. The added code comes from the language's
//! `trace.toml`. It only wraps the file's own code and has no line breaks, so line numbers do not change.

mod branches;
mod functions;
mod recipe;
mod steps;
mod tracing;
mod variables;

pub(super) use recipe::Recipe;
pub use tracing::{Instrumented, Known};

use super::Tree;

impl Tree<'_> {
    /// The file's text with step counting added. It is unchanged if the language's runtime counts steps itself.
    pub fn with_steps(&self) -> String {
        match self.grammar.recipe() {
            Some(recipe) => recipe.steps.added_to(self.root(), self.text, self.kinds()),
            None => self.text.to_owned(),
        }
    }

    /// Like [`Tree::with_steps`], for an edited copy of this file.
    pub fn edited_with_steps(&self, text: String) -> String {
        if self.grammar.recipe().is_some() { self.of_edited(&text).with_steps() } else { text }
    }
}
