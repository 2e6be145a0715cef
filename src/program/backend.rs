//! The traits that each language's backend implements, and helpers that several backends use.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::cache::{Cache, Entry, Key};
use super::{CompileError, Failure};
use crate::embedded::Embedded;
use crate::problem::Source;
use crate::process::{Access, Limits, Run, Runner};
use crate::syntax::Declaration;
use crate::value::{Output, Signature, Type};

#[derive(Clone, Copy, Default)]
pub struct BuildOptions<'a> {
    /// The path of a file that will be edited and built again, which can be compiled incrementally.
    pub editing: Option<&'a Path>,
    /// Integer overflow wraps round instead of being an error.
    pub wrapping: bool,
    /// Overflow wraps, and the compiler's optional checks of indexes and memory are off too.
    pub is_unchecked: bool,
    /// Set for a build of many variants, where compile time matters more than running speed.
    pub is_draft: bool,
    /// Set for a file that is being graded. It holds the student's other files that this one needs, each labelled with
    /// its relative path. If a demo at the top level of a graded file fails, the failure is ignored.
    pub own_files: Option<&'a [Source]>,
    /// The file has had calls of the language's tracer added to it.
    pub is_traced: bool,
    /// For an interpreted language, the text of each edited copy. A call picks one by its number.
    pub variants: &'a [String],
}

impl<'a> BuildOptions<'a> {
    /// Turns the checks off if the problem asks for that.
    pub(super) fn for_signature(self, signature: &Signature) -> Self {
        let is_unchecked = self.is_unchecked || signature.is_unchecked;
        BuildOptions { is_unchecked, wrapping: self.wrapping || is_unchecked, ..self }
    }

    pub(super) fn helpers(&self) -> &'a [Source] {
        self.own_files.unwrap_or_default()
    }

    /// Adds the options that change what a compiler is given.
    pub(super) fn key_with_flags(&self, key: Key) -> Key {
        key.with([self.wrapping, self.is_unchecked, self.is_draft, self.is_traced].map(u8::from))
    }

    pub(super) fn key_with_helpers(&self, key: Key) -> Key {
        self.helpers().iter().fold(key, |key, file| key.with(&file.label).with(&file.text))
    }

    /// Writes the student's other files into `folder`. Each label is a relative path from inside the download, so it
    /// cannot point outside `folder`.
    pub(super) fn write_helpers(&self, folder: &Path) -> Result<()> {
        for file in self.helpers() {
            let path = folder.join(&file.label);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, &file.text)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub cache: &'a Cache,
    pub runner: &'a Runner,
    /// The file name under which its language builds every solution.
    pub built_as: &'static str,
    pub source: &'a Source,
    pub signature: &'a Signature,
    pub options: BuildOptions<'a>,
}

/// The file that a standalone program calls.
pub struct Original<'a> {
    /// Absolute.
    pub path: &'a str,
    /// Whether the bytes on disk equal the source's text. They differ if the file has an editor plug-in's markers, or
    /// is not UTF-8.
    pub is_verbatim: bool,
}

/// The parts of a standalone program that a toolchain supplies. Paths are relative to the program's folder.
pub struct Parts {
    /// Values for the templates, under the name `own`.
    pub facts: serde_json::Value,
    /// The path and text of an adapted copy of the learner's file, if the file itself will not do.
    pub copy: Option<(String, String)>,
    /// The path and text of each further file.
    pub files: Vec<(String, String)>,
}

/// The parts of a language's support that need code and cannot be TOML. Each `backend` module exports one as `BACKEND`.
pub trait Backend: Sync {
    fn grammar(&self) -> tree_sitter::Language;

    /// Finds the toolchain and builds the harness.
    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>>;

    /// Returns a toolchain that serves this file from code compiled into `kata`, if the file is among that code.
    fn precompiled(&self, _: &Request<'_>) -> Result<Option<Arc<dyn Toolchain>>> {
        Ok(None)
    }

    /// The usual causes of a failure, where they are particular to this language.
    fn advice(&self, _: &Failure) -> Option<&'static str> {
        None
    }

    /// For `kata new --from`. Removes parameters that only serve a calling convention, such as an array's length, and
    /// rewrites each type in the words of `[type_words]`.
    fn plain_declaration<'t>(&self, declared: Declaration<'t>) -> Declaration<'t> {
        declared
    }

    /// Removes or replaces the cells of a notebook that would stop the other cells from running.
    fn runnable_cells(&self, cells: Vec<String>) -> Vec<String> {
        cells
    }
}

/// A compiler or interpreter that has been found, with the harness that it needs.
pub trait Toolchain: Send + Sync {
    /// Its version and path.
    fn version(&self) -> String;

    /// Whether the toolchain's files in the cache are still there and undamaged.
    fn is_intact(&self) -> bool;

    /// The outer error is a failure of `kata` or the machine; the inner one is the source's fault.
    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>>;

    /// The parts of a standalone program that the templates in `standalone/` cannot produce. `built` holds the judge's
    /// own build of the file, which shows the form in which the file compiles.
    fn standalone(&self, request: &Request<'_>, _built: &Path, _: &Original<'_>) -> Result<Parts> {
        bail!("{} was compiled along with kata, and not by a toolchain", request.source.label)
    }

    /// What a solution may read besides its own build.
    fn access(&self) -> Access;

    /// The command that starts a worker for the build in `files`.
    fn command(&self, files: &Path, signature: &Signature, limits: Limits) -> Command;

    /// The command that starts a worker before there is a solution. The worker is told the file later, and reads it
    /// before the sandbox is applied.
    fn standby_command(&self, _: &Signature) -> Option<Command> {
        None
    }

    /// Starts a compiler now, for the next build of a file that is being edited, if it is slow to start.
    fn start_compiler(&self, _: &Cache, _: &Runner) -> Result<()> {
        Ok(())
    }

    /// The shell command that installs `module`, if it is one that LeetCode supplies.
    fn install_command(&self, _module: &str) -> Option<String> {
        None
    }

    /// Adds details of a failure that only the language can supply, such as the line of a crash.
    fn explain(&self, failure: Failure, _run: &Run, _files: &Path, _: &Runner) -> Failure {
        failure
    }

    /// Whether the runtime caught a signal and exited. The signal's sender is then unknown.
    fn has_caught_signal(&self, _: &Run) -> bool {
        false
    }
}

pub fn harness_key(runner: &Runner, harness: Embedded, toolchain: &str) -> Key {
    // The key includes the sandbox's state, since a build made without it may hold the contents of forbidden files.
    let start = Key::new("harness").with(toolchain).with(format!("{:?}", runner.sandbox));
    harness.files().into_iter().fold(start, |key, (_, contents)| key.with(contents))
}

/// The "build" of a language that is run from its source.
pub fn store_source(request: &Request<'_>, other_names: &[&str]) -> Result<Entry> {
    let (name, text) = (request.built_as, &request.source.text);
    let variants = request.options.variants.join("\0");
    let key = Key::new("source").with(name).with(text).with(&variants).with(other_names.concat());
    let is_graded = request.options.own_files.is_some();
    let is_notebook = request.source.label.to_lowercase().ends_with(".ipynb");
    let key = request.options.key_with_helpers(key.with([is_graded, is_notebook].map(u8::from)));
    request.cache.get_or_make(&key, |folder| {
        request.options.write_helpers(folder)?;
        for (is_so, marker) in [(is_graded, "graded"), (is_notebook, "from-notebook")] {
            if is_so {
                fs::write(folder.join(marker), "")?;
            }
        }
        if !variants.is_empty() {
            fs::write(folder.join(format!("{name}.variants")), &variants)?;
        }
        Ok(other_names
            .iter()
            .chain([&name])
            .try_for_each(|name| fs::write(folder.join(name), text))?)
    })
}

/// The arguments `NAME IN_PLACE ANSWER PARAM...`, which tell a harness the signature. `IN_PLACE` is the position of the
/// parameter that holds the answer, -1 if the answer is returned, or -2 for a whole program. A type is `i`, `l`, `f`,
/// `b`, `c`, `s`, `t` (tree) or `n` (linked list), with `[` before it for a list and `?` for an option. A tuple is its
/// fields' types in parentheses. So `[[i` is a list of lists of ints.
pub fn signature_arguments(signature: &Signature) -> Vec<String> {
    fn code(ty: &Type) -> String {
        match ty {
            Type::Int => "i".to_owned(),
            Type::Long => "l".to_owned(),
            Type::Float => "f".to_owned(),
            Type::Bool => "b".to_owned(),
            Type::Char => "c".to_owned(),
            Type::String => "s".to_owned(),
            Type::Tree => "t".to_owned(),
            Type::LinkedList => "n".to_owned(),
            Type::List(item) => format!("[{}", code(item)),
            Type::Grid(cell) => format!("[[{}", code(cell)),
            Type::Option(inner) => format!("?{}", code(inner)),
            Type::Tuple(fields) => format!("({})", fields.iter().map(code).collect::<String>()),
        }
    }
    let in_place = match signature.output {
        Output::InPlace(position) => position.to_string(),
        Output::Returns(_) => "-1".to_owned(),
        Output::Printed { .. } => "-2".to_owned(),
    };
    let types = [signature.answer_type()].into_iter().chain(signature.param_types()).map(code);
    [signature.function.clone(), in_place].into_iter().chain(types).collect()
}

/// The stack size for a resident runtime. Its garbage collector scans the whole stack on every pass,
/// so with a larger one endless recursion would run out of time before it overflowed.
pub fn runtime_stack_kib(limits: Limits) -> u64 {
    limits.stack_kib.min(32 << 10)
}
