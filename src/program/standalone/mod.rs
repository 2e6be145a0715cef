//! A small program that calls a learner's file on one input, for a debugger or an IDE. It needs neither the
//! sandbox nor the cache, and uses the same harness and glue as the judge.
//!
//! The program reads the learner's file in place. If the toolchain cannot compile the file as it is, the program holds
//! an adapted copy whose debug information names the real file. Its script then asks `kata` to renew the copy after an
//! edit.

mod debugger;
mod folder;
mod recipe;
mod record;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};

pub use self::debugger::Debugger;
use self::recipe::Recipe;
use self::record::Record;
use super::backend::{Original, signature_arguments};
use super::{BuildOptions, Builder, CompileError, Language, templates};
use crate::embedded::Embedded;
use crate::problem::Source;
use crate::value::{Signature, Value};

/// The two subfolders of a standalone program: one for its supporting code, and one for build output.
pub(super) const HARNESS: &str = "kata-harness";
const BUILD: &str = "kata-build";

/// The contents of files, by their paths in the program's folder.
type Files = BTreeMap<String, Vec<u8>>;

/// What a standalone program calls.
pub struct Callee<'a> {
    pub file: &'a Path,
    pub source: &'a Source,
    pub signature: &'a Signature,
    /// Integer overflow wraps round instead of being an error.
    pub wrapping: bool,
}

/// A standalone program that has been written.
pub struct Standalone {
    pub language: &'static Language,
    /// Absolute, as are the `files`.
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    has_copy: bool,
    recipe: Recipe,
}

impl Standalone {
    /// The shell script in its folder that builds and runs it.
    pub const SCRIPT: &str = "run.sh";

    /// The inner error says that the file does not compile, and then nothing is written.
    pub fn write(
        builder: &Builder,
        callee: &Callee<'_>,
        input: &[Value],
        folder: &Path,
    ) -> Result<Result<Standalone, CompileError>> {
        let input = input_text(callee.signature, input)?;
        Standalone::write_with(builder, callee, input, folder)
    }

    /// Writes the program in `folder` again from the learner's file as it is now, and keeps its input.
    pub fn refresh(builder: &Builder, folder: &Path) -> Result<Result<Standalone, CompileError>> {
        let record = Record::read(folder)?
            .with_context(|| format!("{} holds no standalone program", folder.display()))?;
        let (source, signature) = (Source::of_solution(&record.file)?, record.signature()?);
        let input = folder.join(input_name(&signature));
        let input = fs::read(&input).with_context(|| format!("cannot read {}", input.display()))?;
        let Record { file, wrapping, .. } = &record;
        let callee = Callee { file, source: &source, signature: &signature, wrapping: *wrapping };
        Standalone::write_with(builder, &callee, input, folder)
    }

    fn write_with(
        builder: &Builder,
        callee: &Callee<'_>,
        input: Vec<u8>,
        folder: &Path,
    ) -> Result<Result<Standalone, CompileError>> {
        let Callee { source, signature, wrapping, .. } = *callee;
        let (language, file) = (Language::of(source)?, absolute_file(callee.file)?);
        ensure!(file.is_file(), "{} is not a file that a debugger could open", source.label);
        let saved = fs::read(&file).with_context(|| format!("cannot read {}", source.label))?;
        let original =
            Original { path: text_of(&file)?, is_verbatim: saved == source.text.as_bytes() };
        let options = BuildOptions { wrapping, ..BuildOptions::default() };
        let parts = match builder.standalone_parts(source, signature, options, &original)? {
            Ok(parts) => parts,
            Err(error) => return Ok(Err(error)),
        };
        let folder = fs::create_dir_all(folder)
            .and_then(|()| folder.canonicalize())
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let inside = |path: &str| text_of(&folder).map(|folder| format!("{folder}/{path}"));
        let copy = parts.copy.as_ref().map(|(path, _)| inside(path)).transpose()?;
        let mut context = json!({
            "file": original.path,
            "text": copy.as_deref().unwrap_or(original.path),
            "has_copy": copy.is_some(),
            "folder": text_of(&folder)?,
            "input": inside(input_name(signature))?,
            "function": function_name(language, source, signature),
            "signature": signature_arguments(signature),
            "is_program": signature.is_program(),
            "own": parts.facts,
        });
        let (recipe, mut files) = Recipe::with_files(language, &context);
        context["recipe"] = json!(recipe);
        context["kata"] = text_of(&std::env::current_exe()?)?.into();
        let script = templates::render(Embedded::languages(), "#", "run.sh.jinja", &context);
        files.insert(Self::SCRIPT.to_owned(), script.into());
        files.extend(copy.is_some().then(|| (format!("{HARNESS}/original"), saved)));
        files.extend(parts.files.into_iter().chain(parts.copy).map(|(at, text)| (at, text.into())));
        files.insert(input_name(signature).to_owned(), input);
        let files = folder::update(&folder, &files, Record::new(file, signature, wrapping))?;
        Ok(Ok(Standalone { language, folder, files, has_copy: copy.is_some(), recipe }))
    }

    /// The command that builds and runs the program, from its folder.
    pub fn command(&self) -> Vec<&str> {
        vec!["sh", Self::SCRIPT]
    }

    /// The command that only builds the program. It is empty if the learner's file is run directly.
    pub fn build_command(&self) -> Vec<&str> {
        let has_work = self.has_copy || !self.recipe.build.is_empty();
        if has_work { vec!["sh", Self::SCRIPT, "build"] } else { Vec::new() }
    }

    /// A launch configuration for VS Code.
    pub fn launch(&self) -> &Json {
        &self.recipe.launch
    }
}

fn input_name(signature: &Signature) -> &'static str {
    if signature.is_program() { "input.txt" } else { "input.json" }
}

/// A whole program's standard input, or else an object with a line for each parameter, in order.
fn input_text(signature: &Signature, input: &[Value]) -> Result<Vec<u8>> {
    if signature.is_program() {
        let mut text = Vec::new();
        input[0].write_lines(&mut text)?;
        return Ok(text);
    }
    let mut lines = Vec::new();
    for ((name, _), value) in signature.params.iter().zip(input) {
        lines.push(format!("  {}: {}", json!(name), serde_json::to_string(&*value.loaded()?)?));
    }
    Ok(format!("{{\n{}\n}}\n", lines.join(",\n")).into())
}

/// The function's name as the file spells it, for a breakpoint.
fn function_name(language: &Language, source: &Source, signature: &Signature) -> String {
    let tree = language.parse(source);
    let defined =
        tree.outline().callables(&signature.function).first().map(|item| item.name.to_owned());
    let mentioned = || tree.spelling_of(&signature.function).unwrap_or(&signature.function);
    defined.unwrap_or_else(|| mentioned().to_owned())
}

/// A link to the file is not followed, since breakpoints are set under the name that the learner uses.
fn absolute_file(file: &Path) -> Result<PathBuf> {
    let folder = Path::new(".").join(file.parent().unwrap_or(file)).canonicalize()?;
    Ok(folder.join(file.file_name().unwrap_or_default()))
}

/// Refuses a path that is not UTF-8 or has a control character, since it could not be written into source code in every
/// language.
fn text_of(path: &Path) -> Result<&str> {
    path.to_str().filter(|text| !text.contains(char::is_control)).with_context(|| {
        format!("a program cannot name {path:?}, which has a control character or is not UTF-8")
    })
}
