//! A language as the files in its folder describe it. None of this needs its toolchain.

use std::ops::Deref;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::backend::Backend;
use super::conventions::{Files, Libraries, TypeWords};
use super::names::Naming;
use super::spelling::Spellings;
use super::tool::Tool;
use super::{Failure, LANGUAGES};
use crate::embedded::Embedded;
use crate::problem::Source;
use crate::process::Isolation;
use crate::syntax::{Declaration, Grammar, Tree, declarations, fill};
use crate::wording::one_of;

pub struct Language {
    /// The name of its folder.
    pub id: &'static str,
    pub grammar: &'static Grammar,
    pub(super) folder: Embedded,
    pub(super) backend: &'static dyn Backend,
    facts: Facts,
}

/// The keys of a `language.toml`. A [`Language`] dereferences to these.
///
/// With `extends = "ID"`, each key and each file that the folder lacks comes from that language, which must not
/// extend another. The lists in `kinds.toml`, `edits.toml` and `trace.toml` are added to that language's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    pub name: &'static str,
    /// The first is the one for new files.
    extensions: Vec<&'static str>,
    /// What opens a comment that runs to the end of the line.
    pub comment: &'static str,
    /// Every solution is built under this name, so equal files share a build wherever they are.
    pub(super) built_as: &'static str,
    /// A problem's time limit is multiplied by this.
    pub time_factor: u32,
    pub(super) isolation: Isolation,
    /// The memory that the runtime may use on top of a problem's memory limit.
    #[serde(default)]
    pub(super) runtime_mib: u64,
    /// Teaching material is shown in this language where it does not exist in a learner's own.
    #[serde(default)]
    is_most_readable: bool,
    /// The id of a similar language that this one's learners can read, as JavaScript is for TypeScript. A solution that
    /// does not exist in this language is shown in that one.
    reads_like: Option<&'static str>,
    /// A notebook that names no language is in this one.
    #[serde(default)]
    pub is_notebook_default: bool,
    /// Integer overflow is a runtime error, unless `--no-overflow-checks` is given.
    #[serde(default)]
    pub has_overflow_checks: bool,
    /// A regular expression that matches the runtime's message for an integer overflow.
    pub(super) overflow_message: Option<String>,
    /// A whole program cannot be given command-line arguments, which an output validator needs.
    #[serde(default)]
    pub hides_arguments: bool,
    /// What a Kattis package calls it, if that is not its id.
    kattis_code: Option<&'static str>,
    /// Its compiler or interpreter.
    pub(super) tool: Tool,
    #[serde(default)]
    pub literals: Literals,
    pub(super) naming: Naming,
    pub(super) types: Spellings,
    pub manifest: Option<Manifest>,
    #[serde(default)]
    pub files: Files,
    #[serde(default)]
    pub type_words: TypeWords,
}

/// How a trace shows true, false, None and strings in a language.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Literals {
    pub yes: &'static str,
    pub no: &'static str,
    pub nothing: &'static str,
    /// The quotation mark around a string.
    pub quote: char,
}

impl Default for Literals {
    fn default() -> Literals {
        Literals { yes: "true", no: "false", nothing: "null", quote: '"' }
    }
}

/// The file that editors need beside a learner's solutions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub file_name: &'static str,
    /// The files that an editor generates from the manifest, in the same folder.
    #[serde(default)]
    pub by_products: Vec<&'static str>,
    pub header: String,
    /// Lists one solution, with its `$path` from the manifest's folder and a `$name` made from that.
    entry: String,
}

impl Manifest {
    pub fn entry(&self, path: &str) -> String {
        let name = Path::new(path).with_extension("").to_string_lossy().replace(['/', '.'], "-");
        fill(&self.entry, &[("name", &name), ("path", path)])
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.id == other.id
    }
}

impl Deref for Language {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}

fn read_folder(id: &str) -> Result<(Embedded, Facts), toml::de::Error> {
    let mut folder = Embedded::languages().folder(id);
    let mut table = DeTable::parse(folder.text("language.toml"))?;
    let extends = table.get_mut().remove("extends");
    if let Some(base) = extends.as_ref().and_then(|id| id.get_ref().as_str()) {
        let base = Embedded::languages().folder(base);
        inherit(table.get_mut(), DeTable::parse(base.text("language.toml"))?.into_inner());
        folder = folder.extending(base);
    }
    Ok((folder, Facts::deserialize(toml::Deserializer::from(table))?))
}

/// Copies into `own` the keys that only `base` has, in nested tables too.
fn inherit<'a>(own: &mut DeTable<'a>, base: DeTable<'a>) {
    for (key, value) in base {
        match own.get_mut(&key).map(|own| own.get_mut()) {
            None => drop(own.insert(key, value)),
            Some(DeValue::Table(own)) => {
                if let DeValue::Table(base) = value.into_inner() {
                    inherit(own, base);
                }
            }
            Some(_) => {}
        }
    }
}

impl Language {
    pub(super) fn read(id: &'static str, backend: &'static dyn Backend) -> Language {
        let (folder, facts) =
            read_folder(id).unwrap_or_else(|error| panic!("languages/{id}/language.toml: {error}"));
        let grammar = Grammar::new(folder, facts.extensions.clone(), backend.grammar());
        Language { id, grammar: Box::leak(grammar.into()), folder, backend, facts }
    }

    /// Whether its toolchain is present. It may still not work.
    pub fn is_installed(&self) -> bool {
        self.tool.is_present()
    }

    /// For a command that is given no language and has none on record: the first that is installed.
    pub fn fallback() -> &'static Language {
        LANGUAGES.iter().find(|language| language.is_installed()).unwrap_or(&LANGUAGES[0])
    }

    /// For teaching material that does not exist in a learner's own language.
    pub fn most_readable() -> &'static Language {
        LANGUAGES.iter().find(|language| language.is_most_readable).unwrap_or(&LANGUAGES[0])
    }

    /// Whether each request runs in a fork of its worker, and not in a runtime that keeps running.
    pub fn forks(&self) -> bool {
        self.isolation == Isolation::Forking
    }

    /// The languages in which its learners would read a solution, best first.
    pub fn reading_order(&self) -> impl Iterator<Item = &Language> {
        let alike = LANGUAGES.iter().copied().find(|other| self.reads_like == Some(other.id));
        [Some(self), alike, Some(Language::most_readable())].into_iter().flatten()
    }

    /// Every id, as "a, b or c", for help and errors.
    pub fn choices() -> String {
        one_of(LANGUAGES.iter().map(|language| language.id))
    }

    /// The names of the languages for which `test` is true, for help and errors.
    pub fn names_where(test: impl Fn(&Language) -> bool) -> Vec<&'static str> {
        LANGUAGES.iter().filter(|language| test(language)).map(|language| language.name).collect()
    }

    /// The first language that has headers with this extension.
    pub fn of_header(extension: &str) -> Option<&'static Language> {
        LANGUAGES.iter().copied().find(|it| it.files.headers.iter().any(|known| known == extension))
    }

    /// Finds a language by its id, its name or a file extension.
    pub fn named(name: &str) -> Result<&'static Language> {
        let is_it = |language: &&Language| {
            [language.id, language.name].iter().any(|known| known.eq_ignore_ascii_case(name))
                || language.grammar.reads(name)
        };
        LANGUAGES.iter().copied().find(is_it).with_context(|| format!("choose {}", Self::choices()))
    }

    pub fn of(source: &Source) -> Result<&'static Language> {
        Language::of_extension(&source.extension, &source.label)
    }

    pub fn of_file(path: &Path) -> Result<&'static Language> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Language::of_extension(&extension, &path.to_string_lossy())
    }

    fn of_extension(extension: &str, label: &str) -> Result<&'static Language> {
        let found = LANGUAGES.iter().copied().find(|language| language.grammar.reads(extension));
        found.with_context(|| {
            let known = one_of(LANGUAGES.iter().map(|known| format!(".{}", known.extension())));
            format!("cannot tell the language of {label}; its name must end in {known}")
        })
    }

    pub fn parse<'a>(&self, source: &'a Source) -> Tree<'a> {
        Tree::parse(self.grammar, &source.text)
    }

    /// Returns a copy that counts its steps, and fails with a time-out once a call has taken
    /// [`steps`](super::Program::steps) of them. A step is entering a block or, in Python, running a line. Line numbers
    /// are unchanged.
    pub fn metered(&self, source: &Source) -> Source {
        Source { text: self.parse(source).with_steps(), ..source.clone() }
    }

    pub fn kattis_code(&self) -> &'static str {
        self.kattis_code.unwrap_or(self.id)
    }

    /// The extension for new files.
    pub fn extension(&self) -> &'static str {
        self.grammar.extensions[0]
    }

    /// Makes a [`Source`] in this language from text that has no file.
    pub fn source(&self, label: &str, text: String) -> Source {
        Source { label: label.to_owned(), extension: self.extension().to_owned(), text }
    }

    /// A file of its `samples/`: `self_test` defines `total(numbers)` for `kata doctor` to run, `example` is the
    /// solver that `kata new` starts a problem with, and `program` is the stub of a whole program.
    pub fn sample(&self, name: &str) -> &'static str {
        self.folder.text(&format!("samples/{name}.{}", self.extension()))
    }

    /// The code that the lesson on a technique shows.
    pub fn template(&self, technique: &str) -> Source {
        let text = self.folder.text(&format!("lessons/{technique}.{}", self.extension()));
        self.source(self.name, text.to_owned())
    }

    /// The usual causes of a failure, where they are particular to this language.
    pub fn advice(&self, failure: &Failure) -> Option<&'static str> {
        self.backend.advice(failure)
    }

    pub fn libraries(&self) -> Libraries {
        toml::from_str(self.folder.optional_text("libraries.toml").unwrap_or_default())
            .unwrap_or_else(|error| panic!("languages/{}/libraries.toml: {error}", self.id))
    }

    /// The functions of a file, each with one parameter for each of its inputs.
    pub fn declarations<'t>(&self, tree: &'t Tree<'_>) -> Vec<Declaration<'t>> {
        declarations(tree).into_iter().map(|it| self.backend.plain_declaration(it)).collect()
    }

    /// The code cells of a notebook, made fit to run as one file.
    pub fn join_cells(&self, cells: Vec<String>) -> String {
        self.backend.runnable_cells(cells).iter().map(|cell| format!("{cell}\n")).collect()
    }

    pub(super) fn harness(&self) -> Embedded {
        self.folder.folder("harness")
    }
}
