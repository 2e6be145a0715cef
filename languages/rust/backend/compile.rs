//! Runs rustc on one solution until it builds, or it is clear why it does not.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::call::SOURCE_FILE;
use super::crates::Crate;
use super::diagnostics::{self, Message};
use super::glue::{Glue, Prepared};
use super::rustc::Rustc;
use crate::problem::Source;
use crate::process::{Runner, ToolRun};
use crate::program::cache::Entry;
use crate::program::compile_error::unexplained;
use crate::program::{BuildOptions, CompileError};

/// Tried in this order. Where code builds under both, the newer drops borrows sooner.
const EDITIONS: [&str; 2] = ["2024", "2021"];
pub const LIBRARY_FILE: &str = "solution.so";
/// A file of a build, which names the edition that it was built in.
pub const EDITION_FILE: &str = "edition";
pub const FLAGS: [&str; 7] = [
    "--crate-type=cdylib",
    "--error-format=json",
    "--diagnostic-width=100",
    "-Awarnings",
    "-Copt-level=3",
    "-Clto=off",
    // Finds the learner's line when a panic starts in the standard library.
    "-Cdebuginfo=line-tables-only",
];

/// The flags that depend on the options.
pub fn option_flags(options: BuildOptions<'_>) -> Vec<&'static str> {
    let mut flags = vec![
        if options.editing.is_some() { "-Cincremental=incremental" } else { "-Ccodegen-units=1" },
        overflow_flag(options),
    ];
    if options.is_draft {
        flags.extend([
            "-Copt-level=0",
            "-Cdebuginfo=0",
            "-Cdebug-assertions=off",
            "--cap-lints=allow",
        ]);
    }
    flags
}

pub fn overflow_flag(options: BuildOptions<'_>) -> &'static str {
    if options.wrapping { "-Coverflow-checks=off" } else { "-Coverflow-checks=on" }
}

pub struct Job<'a> {
    pub runner: &'a Runner,
    pub toolchain: &'a Rustc,
    pub harness: &'a Entry,
    pub source: &'a Source,
    pub glue: &'a Glue,
    pub options: BuildOptions<'a>,
    /// The tracer's library, for a source that calls it.
    pub tracer: Option<&'a Entry>,
    pub crates: &'a [Crate],
}

enum Attempt {
    Built,
    /// The file builds, but not with a call of the problem's function.
    Uncallable,
    Failed(Vec<Message>),
    OverLimit(CompileError),
}

impl Job<'_> {
    pub fn compile(&self, folder: &Path) -> Result<Result<(), CompileError>> {
        self.options.write_helpers(folder)?;
        let mut first_error = None;
        for form in &self.glue.forms {
            let (error, is_final) = match self.attempt_call(folder, form)? {
                Attempt::Built => return Ok(Ok(())),
                Attempt::Uncallable => (self.glue.uncallable.clone(), false),
                Attempt::Failed(errors) => {
                    let diagnostics = errors.iter().map(|error| error.diagnostic(self.source));
                    let error = CompileError::of_errors(self.source, diagnostics.collect());
                    (error, errors.iter().any(Message::is_syntax))
                }
                Attempt::OverLimit(error) => (error, true),
            };
            first_error.get_or_insert(error);
            if is_final {
                break;
            }
        }
        Ok(Err(first_error.unwrap_or_else(|| self.glue.uncallable.clone())))
    }

    fn attempt_call(&self, folder: &Path, form: &Prepared) -> Result<Attempt> {
        let mut attempt = self.attempt(folder, &form.text)?;
        let mut has_call = !form.glue.is_empty();
        if matches!(&attempt, Attempt::Failed(errors) if errors.iter().any(|error| error.touches(&form.glue)))
        {
            // If the file builds without the call, then the call is what does not fit.
            has_call = false;
            attempt = self.attempt(folder, &form.without_glue())?;
        }
        Ok(if matches!(attempt, Attempt::Built) && !has_call {
            Attempt::Uncallable
        } else {
            attempt
        })
    }

    /// Tries each edition. If both fail, the one with fewer errors is taken to be the edition that the file was written
    /// for.
    fn attempt(&self, folder: &Path, text: &str) -> Result<Attempt> {
        fs::write(folder.join(SOURCE_FILE), text)?;
        let mut failures = Vec::new();
        for edition in EDITIONS {
            match self.rustc(folder, edition)? {
                Attempt::Failed(errors) => failures.push(errors),
                settled => return Ok(settled),
            }
        }
        // A syntax error hides the errors behind it, so it only seems to be the shorter list.
        let badness = |errors: &Vec<Message>| (errors.iter().any(Message::is_syntax), errors.len());
        Ok(Attempt::Failed(failures.into_iter().min_by_key(badness).unwrap_or_default()))
    }

    fn rustc(&self, folder: &Path, edition: &str) -> Result<Attempt> {
        let Job { runner, toolchain, .. } = *self;
        let mut rustc = toolchain.command();
        rustc.args([SOURCE_FILE, "-o", LIBRARY_FILE, "--edition", edition]).args(FLAGS);
        let mut access = toolchain.access.clone();
        let tracer = self.tracer.map(|tracer| ("kata_tracer", tracer));
        for (name, library) in [("kata", self.harness)].into_iter().chain(tracer) {
            rustc.args(["--extern", name, "-L"]).arg(library.files());
            access = access.with(library.files());
        }
        for used in self.crates {
            rustc.args(used.flags());
            access = access.with(used.folder());
        }
        rustc.args(toolchain.shared_std.as_ref().map(|_| "-Cprefer-dynamic"));
        rustc.args(option_flags(self.options));
        let run = runner.run_confined(rustc, &access, folder).context("cannot start rustc")?;
        if run.status.success() {
            fs::write(folder.join(EDITION_FILE), edition)?;
            return Ok(Attempt::Built);
        }
        if let Some(error) = CompileError::of_limit(self.source, &run) {
            return Ok(Attempt::OverLimit(error));
        }
        let output = match diagnostics::errors_in_source(&run.output) {
            Ok(errors) if !run.was_interrupted() => return Ok(Attempt::Failed(errors)),
            Ok(_) => String::new(),
            Err(output) => output,
        };
        Err(unexplained("compiler", self.source, &ToolRun { output, ..run }))
    }
}
