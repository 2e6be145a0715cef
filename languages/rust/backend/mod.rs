//! Builds Rust solutions.

mod call;
mod compile;
mod crates;
mod diagnostics;
mod glue;
mod items;
mod precompiled;
mod rustc;
mod standalone;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use self::call::SOURCE_FILE;
use self::compile::{FLAGS, Job, LIBRARY_FILE, option_flags};
use self::rustc::Rustc;
use super::LANGUAGE;
use crate::process::{Access, Exceeded, Limits, Run, Runner, alongside};
use crate::program::backend::{self, Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{self, Cache, Entry, Key};
use crate::program::host::{Host, USUAL_SYMBOL};
use crate::program::tool::version_line;
use crate::program::{CompileError, Failure, backtrace};
use crate::value::Signature;

/// How the standard library says that it is out of memory.
const OUT_OF_MEMORY: &str = "memory allocation of ";
pub const BACKEND: &dyn Backend = &RustBackend;

struct RustBackend;

impl Backend for RustBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_rust::LANGUAGE.into()
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        Ok(Arc::new(Rust::prepare(cache, runner)?))
    }

    fn precompiled(&self, request: &Request<'_>) -> Result<Option<Arc<dyn Toolchain>>> {
        precompiled::find(request)
    }

    fn advice(&self, failure: &Failure) -> Option<&'static str> {
        if *failure == Failure::Exceeded(Exceeded::Cpu) {
            return Some(
                "Look for an endless loop, for endless recursion (the optimiser can turn it into a loop), \
                 or for a search that needs more pruning.",
            );
        }
        let overflowed =
            matches!(failure, Failure::Crash { message, .. } if message.ends_with("with overflow"));
        overflowed.then_some(
            "A number left the range of its type: `0usize - 1` and `i32::MAX + 1` are the usual ways. \
             If the code relies on wrapping round, use methods such as `wrapping_sub`, or pass \
             --no-overflow-checks.",
        )
    }
}

struct Rust {
    toolchain: Rustc,
    harness: Entry,
    harness_key: Key,
    host: Host,
}

impl Rust {
    fn prepare(cache: &Cache, runner: &Runner) -> Result<Rust> {
        let toolchain =
            alongside(|| LANGUAGE.grammar.get_ready(), || Rustc::find(cache, runner)).1?;
        let harness_key = backend::harness_key(runner, LANGUAGE.harness(), &toolchain.identity);
        let build = |folder: &Path| build_library(runner, &toolchain, None, folder);
        let harness = cache.get_or_make(&harness_key, build)?;
        Ok(Rust { host: Host::program(cache)?, harness, harness_key, toolchain })
    }

    /// `key` identifies the libraries that the solution is linked with.
    fn compile(
        &self,
        request: &Request<'_>,
        key: Key,
        tracer: Option<&Entry>,
    ) -> Result<Result<Entry, CompileError>> {
        let Request { cache, runner, source, signature, options, .. } = *request;
        let glue = glue::glue(source, signature);
        let key = key.with(FLAGS.concat()).with(option_flags(options).concat());
        let key = glue.forms.iter().fold(key, |key, form| key.with(&form.text));
        let crates = crates::installed_for(&source.text);
        let key = options.key_with_helpers(key).with(format!("{crates:?}"));
        cache.get_or_try(&key, |folder| {
            let job = Job {
                runner,
                toolchain: &self.toolchain,
                harness: &self.harness,
                source,
                glue: &glue,
                options,
                tracer,
                crates: &crates,
            };
            let Some(path) = options.editing else { return job.compile(folder) };
            let path = std::path::absolute(path)?;
            let key = self
                .harness_key
                .clone()
                .with("incremental")
                .with(path.as_os_str().as_encoded_bytes());
            cache.workspace(&key, |workspace| {
                // Damaged state from an earlier incremental build can make rustc fail, so it gets a
                // second try without any.
                let compiled = job.compile(workspace).or_else(|_| {
                    runner.cancel.check()?;
                    cache::empty(workspace)?;
                    job.compile(workspace)
                })?;
                if compiled.is_ok() {
                    fs::rename(workspace.join(LIBRARY_FILE), folder.join(LIBRARY_FILE))?;
                }
                Ok(compiled)
            })
        })
    }
}

impl Toolchain for Rust {
    fn version(&self) -> String {
        version_line(&self.toolchain.rustc)
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact() && self.harness.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        if !request.options.is_traced {
            return self.compile(request, self.harness_key.clone(), None);
        }
        let key = self.harness_key.clone().with("tracer");
        let tracer = request.cache.get_or_make(&key, |folder| {
            build_library(request.runner, &self.toolchain, Some(&self.harness), folder)
        })?;
        self.compile(request, key, Some(&tracer))
    }

    fn standalone(
        &self,
        request: &Request<'_>,
        built: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        standalone::parts(&self.toolchain.rustc, request, built, original)
    }

    fn access(&self) -> Access {
        self.toolchain.access.clone()
    }

    fn command(&self, files: &Path, _: &Signature, _: Limits) -> Command {
        let shared_std = self.toolchain.shared_std.as_deref();
        self.host.serve(shared_std, &files.join(LIBRARY_FILE), USUAL_SYMBOL)
    }

    fn install_command(&self, module: &str) -> Option<String> {
        crates::install_command(module)
    }

    fn explain(&self, failure: Failure, run: &Run, files: &Path, runner: &Runner) -> Failure {
        match (failure, backtrace::frames(runner, run, files, LIBRARY_FILE, SOURCE_FILE)) {
            (Failure::Crash { message, .. }, Some(mut frames)) => {
                // A panic in the solution's own code gives one line, so one in the library does too.
                frames.truncate(1);
                Failure::Crash { message, frames }
            }
            (Failure::StackOverflow(_), Some(frames)) => Failure::stack_overflow(&frames),
            (failure, _) => failure.or_out_of_memory(run, OUT_OF_MEMORY),
        }
    }
}

/// Builds the harness or, given the built `harness`, the tracer. This runs outside the sandbox: rustc makes an rlib by moving it from one
/// folder to another, which Landlock refuses before Linux 5.19.
fn build_library(
    runner: &Runner,
    toolchain: &Rustc,
    harness: Option<&Entry>,
    folder: &Path,
) -> Result<()> {
    let (files, root, name) = match harness {
        None => (LANGUAGE.harness(), "harness.rs", "kata"),
        Some(_) => (LANGUAGE.harness().folder("tracer"), "lib.rs", "kata_tracer"),
    };
    files.extract(folder)?;
    let mut rustc = toolchain.command();
    rustc.args([root, "--crate-name", name, "--crate-type=rlib", "--edition=2024"]);
    rustc.args(["-Copt-level=2", "-Clto=off", "-Cembed-bitcode=no"]).current_dir(folder);
    if let Some(harness) = harness {
        rustc.args(["--extern", "kata", "-L"]).arg(harness.files());
    }
    let run = runner.run_tool(rustc).context("cannot start rustc")?;
    if !run.status.success() {
        let needed = env!("CARGO_PKG_RUST_VERSION");
        bail!(
            "rustc could not build kata's harness, which needs Rust {needed} or later {}",
            run.account()
        );
    }
    Ok(())
}
