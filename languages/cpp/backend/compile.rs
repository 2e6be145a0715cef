//! Compiles one C++ solution until it builds, or it is clear why it does not.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::LANGUAGE;
use super::compiler::{Compiler, MACROS_FILE, OLDEST_STANDARD, PRELUDE, STANDARD_FILE};
use crate::problem::Source;
use crate::process::Runner;
use crate::program::languages::native::standalone::HEADERS_FILE;
use crate::program::languages::native::{diagnostics, own_files};
use crate::program::{BuildOptions, CompileError, Diagnostic, MissingTool};

pub struct Job<'a> {
    pub runner: &'a Runner,
    pub compiler: &'a Compiler,
    pub harness: &'a Path,
    pub folder: &'a Path,
    pub source: &'a Source,
    pub options: BuildOptions<'a>,
    pub node_headers: &'a [&'static str],
    pub is_program: bool,
}

impl Job<'_> {
    /// Builds the source with `call` after it.
    pub fn attempt(&self, call: &str) -> Result<Result<(), CompileError>> {
        let (own_text, bodies) =
            own_files::place(&LANGUAGE, self.folder, self.source, self.options.helpers())?;
        fs::write(
            self.folder.join(LANGUAGE.built_as),
            diagnostics::with_call(&own_text, &bodies, call),
        )?;
        let newest = fs::read_to_string(self.harness.join(STANDARD_FILE))?;
        let Err(mut error) = self.build(&newest, PRELUDE)? else { return Ok(Ok(())) };
        self.ensure_new_enough(&error)?;
        // Errors in variants are expected, so they do not justify the slow builds below, which lack the precompiled
        // header.
        if self.options.is_draft && diagnostics::is_in_a_variant(self.source, error.diagnostics()) {
            return Ok(Err(error));
        }

        // The file's own names may clash with the prelude's, or with those that a later standard added
        // to `std`, such as `expected`.
        let has_includes = self.source.text.contains("#include");
        let is_ambiguous =
            error.diagnostics().iter().any(|error| error.message.contains("ambiguous"));
        let others = [
            (has_includes, newest.as_str(), "harness.hpp"),
            (is_ambiguous, OLDEST_STANDARD, PRELUDE),
            (is_ambiguous && has_includes, OLDEST_STANDARD, "harness.hpp"),
        ];
        for (is_worth_trying, standard, header) in others {
            if is_worth_trying && !error.diagnostics().is_empty() {
                let Err(other) = self.build(standard, header)? else { return Ok(Ok(())) };
                if other.diagnostics().len() < error.diagnostics().len() {
                    error = other;
                }
            }
        }
        Ok(Err(error))
    }

    fn build(&self, standard: &str, header: &str) -> Result<Result<(), CompileError>> {
        let Job { runner, compiler, harness, folder, source, options, .. } = *self;
        let nodes = self.node_headers.iter().copied();
        let tracer = options.is_traced.then_some("tracer.hpp");
        let program = self.is_program.then_some("program.hpp");
        let headers: Vec<&str> =
            [header].into_iter().chain(nodes).chain(tracer).chain(program).collect();
        let run = compiler.build_library(runner, folder, harness, standard, &headers, options)?;
        if run.status.success() {
            fs::write(folder.join(STANDARD_FILE), standard)?;
            fs::write(folder.join(HEADERS_FILE), headers.join("\n"))?;
            return Ok(Ok(()));
        }
        CompileError::of_compiler(source, &run, diagnostics::errors(&LANGUAGE, source, &run.output))
            .map(Err)
    }

    /// Fails with an error, and not a verdict, if the code is valid but this compiler is too old for it.
    fn ensure_new_enough(&self, error: &CompileError) -> Result<()> {
        let Some(line) = deducing_this(self.source, error.diagnostics()) else {
            return Ok(());
        };
        let macros = fs::read_to_string(self.harness.join(MACROS_FILE))?;
        ensure!(
            macros.contains("__cpp_explicit_this_parameter"),
            MissingTool(format!(
                "{}: `{}` is too old for C++23's `this` parameter. Install g++ 14 or clang 19, or later, \
                 and set {} to its path. Or take out `this`, and pass the function to itself: \
                 `dfs(dfs, 0)`.",
                self.source.at_line(Some(line)),
                self.compiler.driver.program.display(),
                LANGUAGE.tool.variable
            ))
        );
        Ok(())
    }
}

/// The line of an error that is only C++23's explicit object parameter, as in `(this auto&& dfs`.
fn deducing_this(source: &Source, errors: &[Diagnostic]) -> Option<usize> {
    let declares_this = |text: &str| {
        let words: Vec<&str> = text.split(|c: char| c.is_whitespace() || c == '(').collect();
        let mut after_this = words.split(|word| *word == "this").skip(1);
        after_this.any(|rest| {
            let ty = rest.iter().find(|word| !word.is_empty() && **word != "const");
            ty.is_some_and(|ty| ty.starts_with("auto") || ty.starts_with("Solution"))
        })
    };
    let mut lines = errors.iter().filter_map(|error| error.place.line);
    lines.find(|line| source.text.lines().nth(line - 1).is_some_and(declares_this))
}
