//! Builds and runs Go solutions.
//!
//! Only the standard library and the harness are built by `go` itself. A solution goes straight to the
//! compiler and the linker, which is quicker, and lets it write nothing that another build reads.

mod compile;
mod copies;
mod file;
mod glue;
mod imports;
mod installation;
mod library;
mod older;
mod report;
mod standalone;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;

use self::installation::Installation;
use super::LANGUAGE;
use crate::process::{Access, Limits, Run, Runner};
use crate::program::backend::{self, Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{Cache, Entry, Key};
use crate::program::host::Host;
use crate::program::{CompileError, Failure};
use crate::value::Signature;

const EXECUTABLE: &str = "solution";
/// An empty file that marks the build of a whole program.
const WHOLE_PROGRAM: &str = "whole-program";

pub const BACKEND: &dyn Backend = &GoBackend;

struct GoBackend;

impl Backend for GoBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_go::LANGUAGE.into()
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        let installation = Installation::find(cache, runner)?;
        let key = backend::harness_key(runner, LANGUAGE.harness(), &installation.identity());
        Ok(Arc::new(Go { installation, key, host: Host::program(cache)? }))
    }

    fn advice(&self, failure: &Failure) -> Option<&'static str> {
        match failure {
            Failure::Crash { message, .. } | Failure::Unloaded { message, .. }
                if message.ends_with("entry in nil map") =>
            {
                Some(
                    "A map that is only declared is nil. Create it with `make` before you write to it.",
                )
            }
            Failure::Unloaded { .. } => Some(
                "Package variables get their values, and `init` runs, before your function is called.",
            ),
            _ => None,
        }
    }
}

struct Go {
    installation: Installation,
    /// Changes whenever the installation or the harness does.
    key: Key,
    host: Host,
}

impl Toolchain for Go {
    fn version(&self) -> String {
        self.installation.version()
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let Request { cache, source, signature, options, .. } = *request;
        let key = self.key.clone().with(&source.text).with(&signature.function);
        let key = key.with([signature.is_program(), options.is_draft].map(u8::from));
        cache.get_or_try(&options.key_with_helpers(key), |folder| {
            if signature.is_program() {
                fs::write(folder.join(WHOLE_PROGRAM), "")?;
            }
            compile::build(self, request, folder)
        })
    }

    fn standalone(
        &self,
        request: &Request<'_>,
        built: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        standalone::parts(&self.installation, request, built, original)
    }

    fn access(&self) -> Access {
        Access::system()
    }

    fn command(&self, files: &Path, signature: &Signature, _: Limits) -> Command {
        let mut command = self.host.execute(&files.join(EXECUTABLE));
        // On idle cores the garbage collector would use CPU time that depends on the machine.
        command.args(backend::signature_arguments(signature)).env("GOMAXPROCS", "1");
        command
    }

    fn explain(&self, failure: Failure, run: &Run, files: &Path, _: &Runner) -> Failure {
        match failure {
            Failure::Exited(_) => report::failure(run, files).unwrap_or(failure),
            _ => failure,
        }
    }

    fn has_caught_signal(&self, run: &Run) -> bool {
        report::names_a_signal(run)
    }
}
