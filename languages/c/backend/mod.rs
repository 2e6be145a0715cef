//! Builds C solutions.

mod compile;
mod compiler;
mod convention;
mod glue;
mod guards;
mod reading;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;

use self::compile::{Job, UTHASH};
use self::compiler::{Compiler, RUNTIME_FILE};
use super::LANGUAGE;
use crate::process::{Access, Limits, Run, Runner};
use crate::program::backend::{Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{Cache, Entry, Key};
use crate::program::host::{Host, USUAL_SYMBOL};
use crate::program::languages::native::{LIBRARY_FILE, crash, standalone};
use crate::program::{CompileError, Failure};
use crate::syntax::Declaration;
use crate::value::Signature;

/// The first digits of an int and of a long that are filled with `KATA_UNSET_BYTE`. They still match after small
/// additions.
const UNSET_NUMBERS: [&str; 2] = ["-109479", "-470211123447"];

pub const BACKEND: &dyn Backend = &CBackend;

struct CBackend;

impl Backend for CBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_c::LANGUAGE.into()
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        let (program, _) = LANGUAGE.tool.ask(runner, &["-dumpversion"])?;
        let compiler = Compiler::new(program);
        let key = compiler.key(runner);
        let harness = cache.get_or_make(&key, |folder| compiler.build_harness(runner, folder))?;
        Ok(Arc::new(C { compiler, harness, key, host: Host::program(cache)? }))
    }

    fn plain_declaration<'t>(&self, declared: Declaration<'t>) -> Declaration<'t> {
        reading::in_problem_terms(declared)
    }

    fn advice(&self, failure: &Failure) -> Option<&'static str> {
        let shown = match failure {
            Failure::WrongAnswer { answer, .. } => answer.to_string(),
            Failure::Crash { message, .. } => message.clone(),
            _ => return None,
        };
        if shown.contains("the answer is NULL, but") {
            return Some(
                "If the function returns a local array, take one from `malloc` instead. A local is gone \
                 once its function returns, and gcc returns NULL in its place.",
            );
        }
        if UNSET_NUMBERS.iter().any(|number| shown.contains(number)) {
            return Some(
                "A local variable, or memory from `malloc`, holds -1094795586 here until it is given a \
                 value (a `long long` holds -4702111234474983746). Set it first, or use `calloc`.",
            );
        }
        crash::overflow_advice(failure)
    }
}

struct C {
    compiler: Compiler,
    harness: Entry,
    key: Key,
    host: Host,
}

impl Toolchain for C {
    fn version(&self) -> String {
        self.compiler.driver.version.clone()
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact() && self.harness.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let Request { cache, runner, source, signature, options, .. } = *request;
        let tree = LANGUAGE.parse(source);
        let glue = glue::glue(source, &tree, signature, options.helpers());
        let guarded = if options.is_unchecked {
            source.text.clone()
        } else {
            guards::guarded(&tree, signature)
        };
        let key = options.key_with_helpers(options.key_with_flags(self.key.clone().with(&guarded)));
        cache.get_or_try(&glue.calls.iter().fold(key, Key::with), |folder| {
            let (compiler, harness) = (&self.compiler, &self.harness.files());
            let job = Job {
                runner,
                compiler,
                harness,
                folder,
                source,
                guarded: &guarded,
                node_headers: &glue.node_headers,
                is_program: signature.is_program(),
                options,
            };
            glue.build_with(|call| job.attempt(call))
        })
    }

    fn standalone(
        &self,
        request: &Request<'_>,
        built: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        let mut parts = standalone::parts(&self.compiler.driver, request, built, original)?;
        let arguments =
            self.compiler.debugging_arguments(request.options, request.signature.is_program());
        for (name, words) in ["runtime", "flags", "linking"].into_iter().zip(arguments) {
            parts.facts[name] = words.iter().map(|word| word.to_string_lossy()).collect();
        }
        parts.facts["kind"] = "c".into();
        Ok(parts)
    }

    fn access(&self) -> Access {
        Access::system().with_program(&self.compiler.driver.program).with(self.harness.files())
    }

    fn command(&self, files: &Path, _: &Signature, _: Limits) -> Command {
        let runtime = self.harness.files().join(RUNTIME_FILE);
        self.host.serve(Some(&runtime), &files.join(LIBRARY_FILE), USUAL_SYMBOL)
    }

    fn install_command(&self, module: &str) -> Option<String> {
        let is_macos = cfg!(target_os = "macos");
        let command = if is_macos { "brew install uthash" } else { "sudo apt install uthash-dev" };
        (module == UTHASH).then(|| command.to_owned())
    }

    fn explain(&self, failure: Failure, run: &Run, files: &Path, runner: &Runner) -> Failure {
        crash::explained(&LANGUAGE, failure, run, files, runner)
    }
}
