//! How people write in a language: how their files find each other, how they declare types, and which
//! libraries they use. Grading and importing read these, and building does not.

use std::collections::BTreeMap;

use serde::Deserialize;

/// `[files]` in a `language.toml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Files {
    pub found_by: FoundBy,
    /// The extensions of files that are only included. Several languages may share one.
    pub headers: Vec<String>,
    /// The stem of the file that an import of its folder loads, such as `index`.
    pub index: Option<String>,
    /// The name of a file that only marks its folder as a package.
    pub package_marker: Option<String>,
    /// Interpreters that a `#!` line may name but that `kata` does not run, each with its name for messages.
    pub other_interpreters: BTreeMap<String, String>,
}

/// How a solution brings in another of the student's files.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FoundBy {
    /// It imports a module that is named after the file.
    #[default]
    Import,
    /// It includes the file, or a header with the same stem.
    Include,
    /// It names a type that the file defines.
    Type,
    /// It names a type, a function or a variable that the file defines.
    Name,
}

/// `[type_words]` in a `language.toml`: the words in a declared type, which `kata new --from` reads. Each
/// key is a list of words with spaces between them. `[]` and `...` always mean a list.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TypeWords {
    /// The declared types are too coarse, so the examples have to settle them. JavaScript, for one, has a single type
    /// of number and no type of character.
    pub are_loose: bool,
    /// Words that do not affect the type of the values, such as `const`.
    pub ignored: String,
    pub list: String,
    /// Words such as `Optional` and `void`. With another type they make it optional, and alone they mean that nothing
    /// is returned.
    pub nothing: String,
    pub int: String,
    pub long: String,
    pub float: String,
    pub bool: String,
    pub char: String,
    pub string: String,
}

/// A `libraries.toml`: the names that `forbid` knows. Lists are words with spaces between them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Libraries {
    /// The dotted paths of modules and names that teachers often forbid. A name that is close to one of these is
    /// reported as a typo, so if two real names differ by one letter, both must be listed.
    well_known: String,
    /// What may be written before a standard module's name without changing its meaning.
    pub optional_prefix: &'static str,
    /// The libraries that a solution gets without an import, keyed by the name that it uses, such as `_` for lodash.
    pub short_names: BTreeMap<&'static str, &'static str>,
    /// For each module, its names that a solution may use with no import and no prefix.
    ready_made: BTreeMap<String, String>,
}

impl Libraries {
    pub fn well_known(&self) -> impl Iterator<Item = &str> {
        self.well_known.split_whitespace()
    }

    /// The modules that supply `name` without an import.
    pub fn homes_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let homes = self.ready_made.iter().filter(move |(_, names)| has_word(names, name));
        homes.map(|(module, _)| module.as_str())
    }
}

pub fn has_word(words: &str, word: &str) -> bool {
    words.contains(word) && words.split_whitespace().any(|it| it == word)
}
