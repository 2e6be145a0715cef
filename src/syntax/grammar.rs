//! What a language supplies so that its files can be read.

use std::fmt;
use std::sync::OnceLock;

use tree_sitter::{Language, Query};

use super::dialect::Dialect;

pub struct Grammar {
    /// Of the files that it reads. The first is the one for new files.
    pub extensions: &'static [&'static str],
    pub(super) language: fn() -> Language,
    outline_source: &'static str,
    outline_query: OnceLock<Query>,
    dialect_source: &'static str,
    dialect: OnceLock<Dialect>,
}

impl Grammar {
    /// `outline_query` uses the captures that [`Outline`](super::Outline) lists, and `dialect` is
    /// the text of an `edits.toml`.
    pub const fn new(
        extensions: &'static [&'static str],
        language: fn() -> Language,
        outline_query: &'static str,
        dialect: &'static str,
    ) -> Grammar {
        Grammar {
            extensions,
            language,
            outline_source: outline_query,
            outline_query: OnceLock::new(),
            dialect_source: dialect,
            dialect: OnceLock::new(),
        }
    }

    pub(super) fn dialect(&self) -> &Dialect {
        self.dialect.get_or_init(|| Dialect::read(self.dialect_source))
    }

    pub fn reads(&self, extension: &str) -> bool {
        self.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }

    /// Does now what the first outline would otherwise wait for.
    pub fn get_ready(&self) {
        self.outline_query();
    }

    /// Compiled on first use, since that takes longer than parsing a solution does.
    pub(super) fn outline_query(&self) -> &Query {
        self.outline_query.get_or_init(|| {
            Query::new(&(self.language)(), self.outline_source)
                .expect("the outline query fits its grammar")
        })
    }
}

impl fmt::Debug for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.extensions.fmt(f)
    }
}
