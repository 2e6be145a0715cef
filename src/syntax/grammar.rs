//! A language's tree-sitter grammar, with the queries and settings in its folder. Each is loaded on first use, because
//! loading takes longer than parsing a solution.

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use toml::{Table, Value};
use tree_sitter::{Language, Parser, Query};

use super::Kinds;
use super::dialect::{Dialect, Work};
use super::instrument::Recipe;
use crate::embedded::Embedded;

pub struct Grammar {
    /// The language's file extensions. New files get the first.
    pub extensions: Vec<&'static str>,
    pub(super) language: Language,
    folder: Embedded,
    outline_query: OnceLock<Query>,
    imports_query: OnceLock<Query>,
    names_query: OnceLock<Query>,
    traps_query: OnceLock<Query>,
    trap_lessons: OnceLock<HashMap<String, String>>,
    kinds: OnceLock<Kinds>,
    dialect: OnceLock<Dialect>,
    recipe: OnceLock<Option<Recipe>>,
}

impl Grammar {
    pub fn new(folder: Embedded, extensions: Vec<&'static str>, language: Language) -> Grammar {
        Grammar {
            extensions,
            language,
            folder,
            outline_query: OnceLock::new(),
            imports_query: OnceLock::new(),
            names_query: OnceLock::new(),
            traps_query: OnceLock::new(),
            trap_lessons: OnceLock::new(),
            kinds: OnceLock::new(),
            dialect: OnceLock::new(),
            recipe: OnceLock::new(),
        }
    }

    pub fn reads(&self, extension: &str) -> bool {
        self.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }

    /// Compiles the outline query ahead of time, so that the first outline does not wait for it.
    pub fn get_ready(&self) {
        self.outline_query();
    }

    /// The parts of an `earlier` tree that have not been edited are reused.
    pub(super) fn parse(
        &self,
        text: &str,
        earlier: Option<&tree_sitter::Tree>,
    ) -> tree_sitter::Tree {
        let mut parser = Parser::new();
        parser.set_language(&self.language).expect("the grammar fits this tree-sitter");
        parser.parse(text, earlier).expect("the parser has a language")
    }

    pub fn is_compiled(&self) -> bool {
        self.dialect().switch.is_some()
    }

    pub fn work(&self) -> Work {
        self.dialect().work
    }

    pub(super) fn kinds(&self) -> &Kinds {
        self.kinds.get_or_init(|| self.settings("kinds.toml"))
    }

    pub(super) fn dialect(&self) -> &Dialect {
        self.dialect.get_or_init(|| self.settings("edits.toml"))
    }

    /// The language's `trace.toml`. `None` if its runtime reports calls and steps by itself.
    pub(super) fn recipe(&self) -> Option<&Recipe> {
        let read = || self.folder.optional_text("trace.toml").map(|_| self.settings("trace.toml"));
        self.recipe.get_or_init(read).as_ref()
    }

    pub(super) fn outline_query(&self) -> &Query {
        self.outline_query.get_or_init(|| self.query(&self.query_text("outline")))
    }

    /// The text of `queries/NAME.scm`, or "" if there is no such file. A line `; inherits` is replaced with the parent
    /// language's version of the file.
    fn query_text(&self, name: &str) -> String {
        let path = format!("queries/{name}.scm");
        let layers = self.folder.layers(&path);
        layers.fold(String::new(), |base, own| {
            with_includes(own).replace("\n; inherits\n", &format!("\n{base}"))
        })
    }

    pub(super) fn imports_query(&self) -> &Query {
        self.imports_query.get_or_init(|| self.query(&self.query_text("imports")))
    }

    pub(super) fn names_query(&self) -> &Query {
        self.names_query.get_or_init(|| self.query(&self.query_text("names")))
    }

    pub(super) fn traps_query(&self) -> &Query {
        self.traps_query.get_or_init(|| self.query(&self.query_text("traps")))
    }

    pub(super) fn trap_lesson(&self, kind: &str) -> &str {
        let lessons = self.trap_lessons.get_or_init(|| self.settings("traps.toml"));
        lessons.get(kind).unwrap_or_else(|| panic!("the trap {kind} of {self:?} has no lesson"))
    }

    pub(super) fn query(&self, source: &str) -> Query {
        Query::new(&self.language, source)
            .unwrap_or_else(|error| panic!("a query does not fit the grammar of {self:?}: {error}"))
    }

    /// Reads a TOML file by merging the shared version, the parent language's and this language's, in that order. Any
    /// of them may be missing.
    fn settings<T: DeserializeOwned>(&self, file: &str) -> T {
        let read = || {
            let mut table = Table::new();
            for text in Embedded::languages().layers(file).chain(self.folder.layers(file)) {
                merge(&mut table, text.parse()?);
            }
            // `table.try_into()` gives the same result, but generates three times as much code for these large structs,
            // which slows the build.
            T::deserialize(MapDeserializer::new(table.into_iter()))
        };
        read().unwrap_or_else(|error: toml::de::Error| panic!("{file} of {self:?}: {error}"))
    }
}

/// Replaces each line `; include PATH` of a query with the file at that path in `languages/`.
fn with_includes(query: &str) -> String {
    let expanded = |line: &str| match line.strip_prefix("; include ") {
        Some(path) => with_includes(Embedded::languages().text(path)),
        None => format!("{line}\n"),
    };
    query.lines().map(expanded).collect()
}

/// Merges `own` into `common`. Tables are merged recursively, arrays are concatenated, and other values are replaced.
fn merge(common: &mut Table, own: Table) {
    for (key, value) in own {
        match (common.get_mut(&key), value) {
            (Some(Value::Table(common)), Value::Table(own)) => merge(common, own),
            (Some(Value::Array(common)), Value::Array(own)) => common.extend(own),
            (_, value) => drop(common.insert(key, value)),
        }
    }
}

impl fmt::Debug for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.extensions.fmt(f)
    }
}
