//! Turns a source file in any language into a [`Program`].

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::backend::{Original, Parts, Request, Toolchain};
use super::cache::DELETED;
use super::standby::Standby;
use super::{BuildOptions, Cache, CompileError, LANGUAGES, Language, MissingTool, Program};
use crate::problem::Source;
use crate::process::{Cancel, Interrupted, Runner, SANDBOX_ADVICE, Sandbox};
use crate::syntax::{Instrumented, Known};
use crate::value::Signature;

/// Holds everything that building and calling need: the cache, the sandbox, the toolchains and a cancellation token.
/// Clones are cheap, share all of these, and can be sent to other threads.
#[derive(Clone)]
pub struct Builder {
    pub cache: Cache,
    runner: Runner,
    /// One for each of [`LANGUAGES`]. Each is looked for when it is first needed.
    toolchains: Arc<[Slot]>,
    standby: Standby,
    /// This builder is running a self-test to explain a failure, so its own failures must not start another self-test.
    is_diagnosing: bool,
}

type Slot = Mutex<Option<Arc<dyn Toolchain>>>;

impl Builder {
    pub fn new(cache: Cache, sandbox: Sandbox) -> Builder {
        Builder::with_runner(cache, Runner { sandbox: sandbox.into(), cancel: Cancel::default() })
    }

    fn with_runner(cache: Cache, runner: Runner) -> Builder {
        let toolchains = LANGUAGES.iter().map(|_| Slot::default()).collect();
        Builder { cache, runner, toolchains, standby: Standby::default(), is_diagnosing: false }
    }

    /// Returns a clone that uses `cancel` for its builds and for calls of what it builds. `cancel` is usually a child
    /// of [this builder's token](Builder::cancel).
    pub fn with_cancel(&self, cancel: &Cancel) -> Builder {
        let mut builder = self.clone();
        builder.runner.cancel = cancel.clone();
        builder
    }

    pub fn cancel(&self) -> &Cancel {
        &self.runner.cancel
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.runner.sandbox
    }

    /// The outer error is a failure of `kata` or the machine; the inner one is the source's fault.
    pub fn build(
        &self,
        source: &Source,
        signature: &Signature,
        options: BuildOptions<'_>,
    ) -> Result<Result<Program, CompileError>> {
        let language = Language::of(source)?;
        let request = self.request(language, source, signature, options);
        let toolchain =
            language.backend.precompiled(&request)?.map_or_else(|| self.toolchain(language), Ok)?;
        let built =
            toolchain.build(&request).map_err(|error| self.blame_sandbox(language, error))?;
        // If the harness was deleted from the cache, the compiler would report errors in a correct file.
        ensure!(built.is_ok() || toolchain.is_intact(), DELETED);
        let errors = built.as_ref().err().map(CompileError::diagnostics).unwrap_or_default();
        for error in errors.iter().filter(|_| !signature.is_program()) {
            if let Some(module) = &error.missing_module
                && let Some(command) = toolchain.install_command(module)
            {
                bail!(MissingTool::library(&error.place, module, &command));
            }
        }
        let standby = options.editing.map(|_| self.standby.clone());
        let builder = self.clone();
        let diagnose = Arc::new(move |error| builder.blame_sandbox(language, error));
        Ok(built.map(|build| Program::new(language, &request, toolchain, build, standby, diagnose)))
    }

    /// Builds the file as a check does, and asks the toolchain what a standalone program needs to do the same.
    pub(super) fn standalone_parts(
        &self,
        source: &Source,
        signature: &Signature,
        options: BuildOptions<'_>,
        original: &Original<'_>,
    ) -> Result<Result<Parts, CompileError>> {
        if let Err(error) = self.build(source, signature, options)? {
            return Ok(Err(error));
        }
        let language = Language::of(source)?;
        let request = self.request(language, source, signature, options);
        // This second build is a cache hit, unless the first used code that was precompiled into `kata`.
        let toolchain = self.toolchain(language)?;
        match toolchain.build(&request)? {
            Ok(built) => toolchain.standalone(&request, &built.files(), original).map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }

    fn request<'a>(
        &'a self,
        language: &Language,
        source: &'a Source,
        signature: &'a Signature,
        options: BuildOptions<'a>,
    ) -> Request<'a> {
        let Builder { cache, runner, .. } = self;
        let options = options.for_signature(signature);
        Request { cache, runner, built_as: language.built_as, source, signature, options }
    }

    /// Starts the compiler and `count` workers for the next build of a file that is being edited, where the
    /// language can start them early.
    pub fn stand_by(
        &self,
        language: &'static Language,
        signature: &Signature,
        count: usize,
    ) -> Result<()> {
        let toolchain = self.toolchain(language)?;
        toolchain.start_compiler(&self.cache, &self.runner)?;
        self.standby.fill(&self.runner, language, &toolchain, signature, count)
    }

    /// Builds a file that is known to compile, for [`Program::call_traced`].
    pub fn build_traced(
        &self,
        source: &Source,
        signature: &Signature,
        options: BuildOptions<'_>,
    ) -> Result<(Program, Known)> {
        let language = Language::of(source)?;
        let options = BuildOptions { editing: None, is_traced: true, ..options };
        let untraceable =
            |error| anyhow!("kata could not add tracing to {}: {error}", source.label);
        let tree = language.parse(source);
        let Some(mut copy) = Instrumented::new(&tree) else {
            return Ok((
                self.build(source, signature, options)?.map_err(untraceable)?,
                Known::default(),
            ));
        };
        loop {
            let traced = Source { text: copy.text(), ..source.clone() };
            let error = match self.build(&traced, signature, options)? {
                Ok(program) => return Ok((program, copy.known())),
                Err(error) => error,
            };
            let lines: Vec<usize> =
                error.diagnostics().iter().filter_map(|error| error.place.line).collect();
            if !copy.reduce_detail(&lines) {
                return Err(untraceable(error));
            }
        }
    }

    /// False if the file's text shows that it has no recursion to trace.
    pub fn may_recurse(&self, source: &Source) -> Result<bool> {
        let tree = Language::of(source)?.parse(source);
        Ok(Instrumented::new(&tree).is_none_or(|copy| copy.may_recurse()))
    }

    /// The version and path of a language's toolchain.
    pub fn version(&self, language: &'static Language) -> Result<String> {
        Ok(self.toolchain(language)?.version())
    }

    /// Fails, with the reason, if a language's toolchain is missing or does not work.
    pub fn ensure_usable(&self, language: &'static Language) -> Result<()> {
        self.toolchain(language).map(drop)
    }

    /// Returns `error` unchanged, unless the language's self-test fails in the sandbox and passes outside it. In that
    /// case it returns an error that names the sandbox, since advice to install the toolchain would mislead.
    fn blame_sandbox(&self, language: &Language, error: Error) -> Error {
        let has_other_cause =
            error.is::<MissingTool>() || error.is::<Interrupted>() || self.cancel().is_cancelled();
        if has_other_cause || !self.sandbox().is_on() || self.is_diagnosing {
            return error;
        }
        let attempt = |sandbox: Arc<Sandbox>| {
            let builder =
                Builder::with_runner(self.cache.clone(), Runner { sandbox, ..self.runner.clone() });
            Builder { is_diagnosing: true, ..builder }.self_test(language)
        };
        let passes_outside =
            || attempt(Sandbox::off("it is lifted for a self-test").into()).is_ok();
        let Some(confined) =
            attempt(self.runner.sandbox.clone()).err().filter(|_| passes_outside())
        else {
            return error;
        };
        let cause = format!("{confined:#}");
        anyhow!(
            "the sandbox stops the {} toolchain, which works without it: {}\n{SANDBOX_ADVICE}",
            language.name,
            cause.trim_end_matches(&language.tool.advice()).trim_end()
        )
    }

    fn toolchain(&self, language: &'static Language) -> Result<Arc<dyn Toolchain>> {
        let position = LANGUAGES.iter().position(|known| *known == language).unwrap_or(0);
        let mut slot = self.toolchains[position].lock().unwrap_or_else(PoisonError::into_inner);
        let ready = slot.take().filter(|toolchain| toolchain.is_intact());
        let prepare = || {
            language
                .backend
                .prepare(&self.cache, &self.runner)
                .map_err(|error| self.blame_sandbox(language, error))
        };
        let toolchain = ready.map_or_else(prepare, Ok)?;
        Ok(slot.insert(toolchain).clone())
    }
}
