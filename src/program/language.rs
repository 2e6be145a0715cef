//! What `kata` knows of a language before it has looked for the toolchain.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::backend::Backend;
use super::names::Naming;
use super::tool::Tool;
use super::{Cache, Failure, LANGUAGES};
use crate::problem::Source;
use crate::process::Isolation;
use crate::syntax::{Grammar, Tree};
use crate::value::Signature;
use crate::wording::one_of;

pub struct Language {
    pub id: &'static str,
    pub name: &'static str,
    pub grammar: &'static Grammar,
    /// A problem's time limit is multiplied by this.
    pub time_factor: u32,
    /// What opens a comment that runs to the end of the line.
    pub comment: &'static str,
    /// A file that defines `total(numbers)`, for `kata doctor` to run.
    pub self_test: &'static str,
    /// The reference solver that `kata new` starts a problem with.
    pub example: &'static str,
    pub literals: Literals,
    pub has_debugger: bool,
    /// The usual causes of a failure, where they are particular to this language.
    pub advice: fn(&Failure) -> Option<&'static str>,
    /// The file that editors need beside a learner's solutions, if any.
    pub manifest: Option<Manifest>,
    pub(super) naming: Naming,
    /// These two are given a signature whose names are already in the language's style.
    pub(super) write_declaration: fn(&Signature) -> String,
    pub(super) write_stub: fn(&Signature) -> String,
    /// For a problem whose solutions are whole programs.
    pub(super) program_stub: &'static str,
    /// See [`Language::metered`].
    pub(super) meter: fn(&Tree<'_>) -> String,
    /// Its `trace.toml`. A language whose runtime reports calls by itself has none.
    pub(super) trace_recipe: Option<&'static str>,
    /// Every solution is built under this name, so equal files share a build wherever they are.
    pub(super) built_as: &'static str,
    pub(super) isolation: Isolation,
    /// What the runtime may use beyond a problem's memory limit.
    pub(super) runtime_mib: u64,
    /// Its compiler or interpreter.
    pub(super) tool: &'static Tool,
    /// Finds the toolchain and builds the harness.
    pub(super) prepare: fn(&Cache) -> Result<Arc<dyn Backend>>,
}

/// How a language writes the values that a trace shows.
#[derive(Clone, Copy)]
pub struct Literals {
    pub yes: &'static str,
    pub no: &'static str,
    pub nothing: &'static str,
    /// Around a string.
    pub quote: char,
}

impl Literals {
    pub const USUAL: Literals = Literals { yes: "true", no: "false", nothing: "null", quote: '"' };
}

impl Default for Literals {
    fn default() -> Literals {
        Literals::USUAL
    }
}

pub struct Manifest {
    pub file_name: &'static str,
    pub header: &'static str,
    /// The text that lists one solution, given its path from the manifest's folder.
    pub entry: fn(&str) -> String,
}

impl Language {
    /// For a command that is given no language and has none on record: the first that is installed.
    pub fn fallback() -> &'static Language {
        LANGUAGES.iter().find(|language| language.tool.is_present()).unwrap_or(&LANGUAGES[0])
    }

    /// For teaching material that does not exist in a learner's own language.
    pub fn most_readable() -> &'static Language {
        &super::python::PYTHON
    }

    /// "rust, python or cpp", for help and errors.
    pub fn choices() -> String {
        one_of(LANGUAGES.iter().map(|language| language.id))
    }

    /// By its id, its name or an extension.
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

    /// A copy that runs out of time once a call has taken its [`steps`](super::Program::steps). A step is
    /// entering a block, or in Python running a line. No line of the copy has moved.
    pub fn metered(&self, source: &Source) -> Source {
        Source { text: (self.meter)(&self.parse(source)), ..source.clone() }
    }

    /// For new files.
    pub fn extension(&self) -> &'static str {
        self.grammar.extensions[0]
    }

    /// Code in this language that is in no file.
    pub fn source(&self, label: &str, text: String) -> Source {
        Source { label: label.to_owned(), extension: self.extension().to_owned(), text }
    }

    /// The function's first line.
    pub fn declaration(&self, signature: &Signature) -> String {
        if signature.is_program() {
            return "a whole program, which reads standard input and prints its answer".to_owned();
        }
        (self.write_declaration)(&self.naming.apply(signature))
    }

    /// A file that builds and fails, for a learner to start from.
    pub fn stub(&self, signature: &Signature) -> String {
        if signature.is_program() {
            return self.program_stub.to_owned();
        }
        (self.write_stub)(&self.naming.apply(signature))
    }
}
