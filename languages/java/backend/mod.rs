//! Builds and runs Java solutions.

mod compiler;
mod forms;
mod standalone;
mod supplied;
mod warm;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use self::compiler::{Compiler, NO_CRASH_FILE, errors};
use self::warm::WarmCompiler;
use super::LANGUAGE;
use crate::process::{Access, Limits, Runner, ToolRun};
use crate::program::CompileError;
use crate::program::backend::{self, Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{self, Cache, Entry, Key};
use crate::program::host::Host;
use crate::program::tool::Tool;
use crate::value::Signature;

/// `a.getLast().getLast()` takes two, since javac stops at the first call that it cannot find.
const MAX_LIST_REWRITES: usize = 4;

pub const BACKEND: &dyn Backend = &JavaBackend;

struct JavaBackend;

impl Backend for JavaBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_java::LANGUAGE.into()
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        let question = [NO_CRASH_FILE, "-Xmx32m", "-XshowSettings:properties", "-version"];
        let bin_in = |settings: &str| Some(Path::new(setting(settings, "java.home")?).join("bin"));
        let settings = LANGUAGE
            .tool
            .ask_once(cache, runner, &question, |it| Some(bin_in(it)?.join("java")))?;
        let bin = bin_in(&settings).ok_or_else(|| LANGUAGE.tool.unusable(&settings))?;
        let tool = Tool { names: vec!["javac"], variable: "KATA_JAVAC", ..LANGUAGE.tool };
        // The runtime's own compiler is sure to make classes that it can load.
        let javac = match bin.join("javac") {
            own if own.is_file() && tool.chosen().is_none() => own,
            _ => tool.ask(runner, &[&format!("-J{NO_CRASH_FILE}"), "-J-Xmx32m", "-version"])?.0,
        };
        let jdk = jdk_access(&bin, &javac);
        let version = ["java.runtime.name", "java.runtime.version"]
            .map(|name| setting(&settings, name).unwrap_or_default())
            .join(" ");
        let key = backend::harness_key(runner, LANGUAGE.harness(), &format!("{javac:?} {version}"));
        let compiler = Compiler { javac, jdk, key };
        // The classes get a cache entry apart from javac's large archive, whose checksum is then read only when there
        // is something to compile.
        let harness = cache.get_or_make(&compiler.key, |folder| {
            copy_classes(&compiler.first_build(cache, runner)?.files(), folder)
        })?;
        let java = bin.join("java");
        let (host, warm) = (Host::program(cache)?, Mutex::default());
        Ok(Arc::new(Java { java, compiler, version, harness, host, warm }))
    }
}

struct Java {
    java: PathBuf,
    compiler: Compiler,
    version: String,
    harness: Entry,
    host: Host,
    warm: Mutex<Option<WarmCompiler>>,
}

fn setting<'a>(settings: &'a str, name: &str) -> Option<&'a str> {
    settings.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
}

/// Distributions keep a JDK's settings in /etc, behind links.
fn jdk_access(bin: &Path, javac: &Path) -> Access {
    let settings = bin.with_file_name("conf");
    let files = [&settings, &bin.with_file_name("lib")]
        .map(|folder| WalkDir::new(folder).into_iter().flatten());
    let links =
        files.into_iter().flatten().filter(DirEntry::path_is_symlink).map(DirEntry::into_path);
    links.fold(
        Access::system().with_program(&bin.join("java")).with_program(javac).with(&settings),
        Access::with,
    )
}

fn copy_classes(from: &Path, to: &Path) -> Result<()> {
    for file in fs::read_dir(from)? {
        let file = file?;
        if file.path().extension().is_some_and(|extension| extension == "class") {
            fs::copy(file.path(), to.join(file.file_name()))?;
        }
    }
    Ok(())
}

impl Java {
    fn tracer(&self, cache: &Cache, runner: &Runner) -> Result<(Key, Entry)> {
        let key = self.compiler.key.clone().with("tracer");
        let classes = cache.get_or_make(&key, |folder| {
            LANGUAGE.harness().folder("tracer").extract(folder)?;
            let run = self.compiler.compile(cache, runner, folder, "KataCall.java")?;
            ensure!(run.status.success(), "javac could not build kata's tracer {}", run.account());
            Ok(())
        })?;
        Ok((key, classes))
    }

    fn warm(&self) -> MutexGuard<'_, Option<WarmCompiler>> {
        self.warm.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A file that is being edited gets the warm compiler, if one is waiting.
    fn javac(&self, request: &Request<'_>, folder: &Path) -> Result<ToolRun> {
        let Request { cache, runner, options, .. } = *request;
        let warm = options.editing.and_then(|_| self.warm().take());
        if let Some(warm) = warm
            && let Some(run) = warm.compile(folder, &runner.cancel)?
        {
            return Ok(run);
        }
        self.compiler.compile(cache, runner, folder, LANGUAGE.built_as)
    }

    /// Compiles one form of the solution in `folder`.
    fn compile(
        &self,
        request: &Request<'_>,
        folder: &Path,
        form: &str,
        tracer: Option<&Entry>,
    ) -> Result<Result<(), CompileError>> {
        let (source, mut code, mut rewrites) = (request.source, form.to_owned(), 0);
        loop {
            cache::empty(folder)?;
            // The tracer's classes are loaded with the solution's, so they get fresh statics for each call too.
            if let Some(tracer) = tracer {
                copy_classes(&tracer.files(), folder)?;
            }
            supplied::write_classes(folder, &code)?;
            fs::write(folder.join(LANGUAGE.built_as), supplied::imports(&code) + &code)?;
            let run = self.javac(request, folder)?;
            if run.status.success() {
                return Ok(Ok(()));
            }
            let error = CompileError::of_compiler(source, &run, errors(source, &run.output))?;
            match supplied::with_list_methods(&code, error.diagnostics()) {
                Some(rewritten) if rewrites < MAX_LIST_REWRITES => code = rewritten,
                _ => return Ok(Err(error)),
            }
            rewrites += 1;
        }
    }
}

impl Toolchain for Java {
    fn version(&self) -> String {
        format!("{}\n{}", self.version, self.java.display())
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact() && self.harness.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let source = request.source;
        let forms =
            forms::forms(&forms::joined(source, request.options.helpers()), request.signature);
        let tracer = request
            .options
            .is_traced
            .then(|| self.tracer(request.cache, request.runner))
            .transpose()?;
        let key = tracer.as_ref().map_or(&self.compiler.key, |(key, _)| key).clone();
        let key = supplied::CLASSES.iter().fold(key, |key, (_, text)| key.with(text));
        request.cache.get_or_try(&forms.iter().fold(key, Key::with), |folder| {
            let mut failures = Vec::new();
            for form in &forms {
                let tracer = tracer.as_ref().map(|(_, classes)| classes);
                let Err(error) = self.compile(request, folder, form, tracer)? else {
                    return Ok(Ok(()));
                };
                match error {
                    CompileError::Diagnostics(errors) => failures.push(errors),
                    explained => return Ok(Err(explained)),
                }
            }
            // The form with the fewest errors is the nearest to what was meant.
            Ok(Err(CompileError::Diagnostics(
                failures.into_iter().min_by_key(Vec::len).unwrap_or_default(),
            )))
        })
    }

    fn standalone(
        &self,
        request: &Request<'_>,
        built: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        standalone::parts(self, request, built, original)
    }

    fn start_compiler(&self, cache: &Cache, runner: &Runner) -> Result<()> {
        // The warm compiler is the runtime's own, so it cannot stand in for one that KATA_JAVAC names.
        let mut warm = self.warm();
        if warm.is_none() && self.compiler.javac == self.java.with_file_name("javac") {
            *warm = Some(WarmCompiler::start(&self.java, &self.compiler.jdk, cache, runner)?);
        }
        Ok(())
    }

    fn access(&self) -> Access {
        self.compiler.jdk.clone().with(self.harness.files())
    }

    fn command(&self, files: &Path, signature: &Signature, limits: Limits) -> Command {
        let mut command = self.host.guard(&self.java);
        // A small young generation leaves most of the heap for one large array.
        command.args([
            format!("-Xmx{}k", limits.memory_kib),
            format!("-Xmn{}k", limits.memory_kib / 16),
        ]);
        command.arg(format!("-Xss{}k", backend::runtime_stack_kib(limits)));
        command.args([
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:-OmitStackTraceInFastThrow",
            NO_CRASH_FILE,
        ]);
        // The JVM would turn SIGTERM and its like into an exit code, which looks like `System.exit`.
        // Without its handlers it opens a socket for debuggers at once, unless that is turned off.
        command.args(["-Xrs", "-XX:+DisableAttachMechanism"]);
        // Without a UTF-8 locale, Java cannot open a path that has accents in it.
        command.env("LC_ALL", "C.UTF-8").arg("-cp").arg(self.harness.files()).arg("Harness");
        command.arg(files).args(backend::signature_arguments(signature));
        command
    }
}
