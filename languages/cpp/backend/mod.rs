//! Builds C++ solutions.

mod compile;
mod compiler;
mod glue;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::compile::Job;
use self::compiler::{Compiler, LAST_RESORT, STANDARD_FILE};
use super::LANGUAGE;
use crate::process::{Access, Limits, Run, Runner};
use crate::program::backend::{Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{Cache, DELETED, Entry, Key};
use crate::program::host::{Host, USUAL_SYMBOL};
use crate::program::languages::native::{LIBRARY_FILE, crash, standalone};
use crate::program::standalone::HARNESS;
use crate::program::{CompileError, Failure};
use crate::value::Signature;

pub const BACKEND: &dyn Backend = &CppBackend;

struct CppBackend;

impl Backend for CppBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_cpp::LANGUAGE.into()
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        let (compiler, library) =
            LANGUAGE.tool.ask(runner, &["-print-file-name=libstdc++.so.6"])?;
        let compiler = Compiler::new(compiler);
        let key = compiler.key(runner);
        let shared_std = Some(PathBuf::from(library.trim())).filter(|path| path.is_absolute());
        Ok(Arc::new(Cpp { compiler, shared_std, key, host: Host::program(cache)? }))
    }

    fn advice(&self, failure: &Failure) -> Option<&'static str> {
        crash::overflow_advice(failure)
    }
}

struct Cpp {
    compiler: Compiler,
    /// Loaded once by the host, not once for each case.
    shared_std: Option<PathBuf>,
    key: Key,
    host: Host,
}

impl Toolchain for Cpp {
    fn version(&self) -> String {
        self.compiler.driver.version.clone()
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let Request { cache, runner, source, signature, options, .. } = *request;
        let compiler = &self.compiler;
        let glue = glue::glue(source, signature, options.helpers());
        let key =
            options.key_with_helpers(options.key_with_flags(self.key.clone().with(&source.text)));
        cache.get_or_try(&glue.calls.iter().fold(key, Key::with), |folder| {
            let compile = |harness: &Entry| {
                let job = Job {
                    runner,
                    compiler,
                    harness: &harness.files(),
                    folder,
                    source,
                    options,
                    node_headers: &glue.node_headers,
                    is_program: signature.is_program(),
                };
                let built = glue.build_with(|call| job.attempt(call))?;
                ensure!(built.is_ok() || harness.is_intact(), DELETED);
                Ok(built)
            };
            // The precompiled header is over 100 MiB, so its checksum takes long to read.
            cache.use_while_checking(
                &self.key.clone().with([u8::from(options.is_unchecked)]),
                |folder| compiler.build_harness(runner, folder, options.is_unchecked),
                compile,
            )
        })
    }

    fn standalone(
        &self,
        request: &Request<'_>,
        built: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        let mut parts = standalone::parts(&self.compiler.driver, request, built, original)?;
        let standard = fs::read_to_string(built.join(STANDARD_FILE))?;
        let flags = self.compiler.debugging_flags(&standard, request.options);
        parts.facts["flags"] = flags.split_whitespace().collect();
        parts.facts["kind"] = "cpp".into();
        if request.signature.is_program() {
            parts.facts["call"].take();
        }
        let library = LANGUAGE.harness().text("whole_library.hpp").to_owned();
        parts.files.push((format!("{HARNESS}/{LAST_RESORT}/bits/stdc++.h"), library));
        Ok(parts)
    }

    fn access(&self) -> Access {
        Access::system().with_program(&self.compiler.driver.program)
    }

    fn command(&self, files: &Path, _: &Signature, _: Limits) -> Command {
        self.host.serve(self.shared_std.as_deref(), &files.join(LIBRARY_FILE), USUAL_SYMBOL)
    }

    fn explain(&self, failure: Failure, run: &Run, files: &Path, runner: &Runner) -> Failure {
        let mut failure = crash::explained(&LANGUAGE, failure, run, files, runner);
        if let Failure::Crash { message, .. } = &mut failure
            && crash::failed_assertion(run)
                .is_some_and(|it| it.contains("__n <") || it.contains("__pos <"))
        {
            "an index is out of range".clone_into(message);
        }
        failure
    }
}
