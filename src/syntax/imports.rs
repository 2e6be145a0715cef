//! What a file imports, includes or requires, as found by its language's `queries/imports.scm`.
//!
//! | capture | marks |
//! | --- | --- |
//! | `@import` | the statement, which gives the line |
//! | `@module` | the module's name or path |
//! | `@member` | a name that is imported from the module, such as the `b` of `from a import b` |
//! | `@alias` | the local name of the member or module, such as the `c` of `import a as c` |
//! | `@wildcard` | a token such as `*`, which imports all of the module's names |
//!
//! Each match is one [`Import`], and must capture `@import` and `@module`.

use super::{Tree, line_of};

pub struct Import {
    /// As it is written, without quotes or brackets: `a.b`, `./helpers`, `std::collections`.
    pub module: String,
    pub member: Option<String>,
    pub alias: Option<String>,
    pub is_wildcard: bool,
    /// Counted from 1.
    pub line: usize,
}

pub fn imports(tree: &Tree<'_>) -> Vec<Import> {
    let matches = tree.matches(tree.grammar.imports_query()).into_iter();
    let mut found: Vec<Import> = (matches.filter_map(|captures| {
        let text = |capture: &str| {
            let written = tree.text_of(*captures.get(capture)?);
            Some(written.trim_matches(['"', '\'', '`', '<', '>']).to_owned())
        };
        Some(Import {
            module: text("module")?,
            member: text("member"),
            alias: text("alias"),
            is_wildcard: captures.contains_key("wildcard"),
            line: line_of(*captures.get("import")?),
        })
    }))
    .collect();
    found.sort_by_key(|import| import.line);
    found
}

impl Import {
    /// The module, with the member after a dot.
    pub fn path(&self) -> String {
        self.member.iter().fold(self.module.clone(), |module, member| format!("{module}.{member}"))
    }
}
