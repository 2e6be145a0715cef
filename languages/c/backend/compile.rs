//! Compiles one C solution until it builds, or it is clear why it does not.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::LANGUAGE;
use super::compiler::Compiler;
use crate::problem::Source;
use crate::process::Runner;
use crate::program::languages::native::standalone::HEADERS_FILE;
use crate::program::languages::native::{diagnostics, own_files};
use crate::program::{BuildOptions, CompileError, Diagnostic};
use crate::syntax::words;

/// The one library that LeetCode supplies to C, and the type that every use of it needs.
pub const UTHASH: &str = "uthash.h";
const UTHASH_TYPE: &str = "UT_hash_handle";

/// How the compilers say that a name has been declared before.
const CLASHES: [&str; 4] =
    ["conflicting types", "redeclared", "redefinition", "static declaration"];

pub struct Job<'a> {
    pub runner: &'a Runner,
    pub compiler: &'a Compiler,
    pub harness: &'a Path,
    pub folder: &'a Path,
    pub source: &'a Source,
    /// The source's text with the judge's [guards](super::guards) in it.
    pub guarded: &'a str,
    pub node_headers: &'a [&'static str],
    pub is_program: bool,
    pub options: BuildOptions<'a>,
}

impl Job<'_> {
    /// Builds the source with `call` after it.
    pub fn attempt(&self, call: &str) -> Result<Result<(), CompileError>> {
        let Err(mut error) = self.build(self.guarded, call, true)? else { return Ok(Ok(())) };
        let errors = error.diagnostics();
        let is_expected = diagnostics::is_in_a_variant(self.source, errors);
        if errors.is_empty() || self.options.is_draft && is_expected {
            return Ok(Err(error));
        }
        // A file that compiles by itself may define its own `bool` or `index`, which clashes with the prelude's.
        let mut has_prelude = true;
        let is_clash =
            |error: &Diagnostic| CLASHES.iter().any(|words| error.message.contains(words));
        if self.source.text.contains("#include") || errors.iter().any(is_clash) {
            let Err(other) = self.build(self.guarded, call, false)? else { return Ok(Ok(())) };
            if (1..errors.len()).contains(&other.diagnostics().len()) {
                (error, has_prelude) = (other, false);
            }
        }
        // The guards move columns, and could be at fault if the parser has misread the file.
        if self.guarded == self.source.text {
            return Ok(Err(error));
        }
        self.build(&self.source.text, call, has_prelude)
    }

    fn build(&self, text: &str, call: &str, has_prelude: bool) -> Result<Result<(), CompileError>> {
        let Job { runner, compiler, harness, folder, source, options, is_program, .. } = *self;
        let solution = Source { text: text.to_owned(), ..source.clone() };
        let (text, bodies) = own_files::place(&LANGUAGE, folder, &solution, options.helpers())?;
        fs::write(folder.join(LANGUAGE.built_as), diagnostics::with_call(&text, &bodies, call))?;
        let headers = [
            (true, "kata.h"),
            (has_prelude, "prelude.h"),
            (has_prelude && text.contains(UTHASH_TYPE), "with_uthash.h"),
            (options.is_traced, "tracer.h"),
            (is_program, "program.h"),
        ];
        let headers: Vec<&str> = headers
            .into_iter()
            .filter_map(|(is_needed, header)| is_needed.then_some(header))
            .chain(self.node_headers.iter().copied())
            .collect();
        let run = compiler.build_library(runner, folder, harness, &headers, options, is_program)?;
        if run.status.success() {
            fs::write(folder.join(HEADERS_FILE), headers.join("\n"))?;
            return Ok(Ok(()));
        }
        let mut errors = diagnostics::errors(&LANGUAGE, source, &run.output);
        // If uthash is missing, the other errors only follow from that.
        if let Some(position) = errors.iter().position(is_for_uthash) {
            errors = vec![errors.swap_remove(position).for_missing(UTHASH)];
        }
        if options.is_draft {
            errors.extend(repeats(source, &errors));
        }
        CompileError::of_compiler(source, &run, errors).map(Err)
    }
}

/// gcc reports an undeclared name only once in each function, so each variant that uses the name would cost another
/// build. If only variants use the name, this returns the same error for every one of their lines.
fn repeats(source: &Source, errors: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut repeats = Vec::new();
    for error in errors {
        let quoted = error.message.strip_prefix('\'').and_then(|it| it.split_once("' undeclared"));
        let Some((name, _)) = quoted else { continue };
        let has_name = |line: &str| words(line).any(|word| word == name);
        let users: Vec<(usize, &str)> =
            (1..).zip(source.text.lines()).filter(|(_, line)| has_name(line)).collect();
        if users.iter().all(|(_, line)| line.contains(diagnostics::SWITCH)) {
            repeats.extend(
                users.iter().map(|(line, _)| Diagnostic::at(source, *line, 0, &error.message)),
            );
        }
    }
    repeats
}

fn is_for_uthash(error: &Diagnostic) -> bool {
    let causes = [
        format!("unknown type name '{UTHASH_TYPE}'"),
        format!("{UTHASH}: No such file"),
        format!("'{UTHASH}' file not found"),
    ];
    error.place.line.is_some() && causes.iter().any(|cause| error.message.starts_with(cause))
        || error.missing_module.as_deref() == Some(UTHASH)
}
