//! Runs Python solutions.

mod notebook;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;

use super::LANGUAGE;
use crate::process::{Access, Limits, Runner};
use crate::program::backend::{self, Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{Cache, Entry};
use crate::program::host::Host;
use crate::program::standalone::HARNESS;
use crate::program::tool::version_line;
use crate::program::{CompileError, Failure};
use crate::value::Signature;

pub const BACKEND: &dyn Backend = &PythonBackend;

struct PythonBackend;

impl Backend for PythonBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_python::LANGUAGE.into()
    }

    fn runnable_cells(&self, cells: Vec<String>) -> Vec<String> {
        notebook::without_syntax_errors(&cells)
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        let question = "import os, sys, _ctypes\n\
        if sys.version_info < (3, 9): sys.exit('it is Python %d.%d' % sys.version_info[:2])\n\
        print(sys.base_prefix, sys.base_exec_prefix, os.path.dirname(os.__file__), sep='\\n')\n\
        print(sys.executable)";
        let (interpreter, mut prefixes) =
            LANGUAGE.tool.resolve(cache, runner, &["-I", "-Xutf8", "-c", question])?;
        // A virtual environment's copy of the interpreter says nothing of where the original's files are.
        let library = prefixes.pop().unwrap_or_default();
        let access = Access::system().with_program(&interpreter).with_searched(&library);
        let access = prefixes.iter().fold(access, |access, prefix| access.with_prefix(prefix));
        let (user_base, user_packages) = user_packages().unzip();
        let access = user_packages.into_iter().flatten().fold(access, Access::with);
        let key = backend::harness_key(
            runner,
            LANGUAGE.harness(),
            &format!("{interpreter:?} {library:?}"),
        );
        let harness =
            cache.get_or_make(&key, |folder| write_harness(runner, &interpreter, folder))?;
        Ok(Arc::new(Python {
            interpreter,
            user_base,
            access,
            harness,
            host: Host::library(cache)?,
        }))
    }

    fn advice(&self, failure: &Failure) -> Option<&'static str> {
        let is_debugging =
            |message: &str| message.contains("breakpoint()") || message.contains("BdbQuit");
        matches!(failure, Failure::Crash { message, .. } if is_debugging(message)).then_some(
            "`kata run --debug` runs your solution in the debugger, where breakpoints work.",
        )
    }
}

struct Python {
    interpreter: PathBuf,
    /// Where `pip install --user` has put packages, if it has.
    user_base: Option<PathBuf>,
    access: Access,
    harness: Entry,
    host: Host,
}

/// Also compiles the harness to bytecode, since doing that at each start takes longer than a few cases do.
fn write_harness(runner: &Runner, interpreter: &Path, folder: &Path) -> Result<()> {
    LANGUAGE.harness().extract(folder)?;
    // A full disk can leave half of a compiled file, so they are loaded once to try them.
    let script = "import compileall; compileall.compile_dir('.', quiet=2)\n\
        import learner, program, top_level, tracer\n\
        import preamble; preamble.save_homes()";
    let mut python = Command::new(interpreter);
    python.env_clear().current_dir(folder).args(["-B", "-S", "-Xutf8", "-c", script]);
    let compiled = folder.join("__pycache__");
    if !runner.run_tool(python)?.status.success() && compiled.exists() {
        std::fs::remove_dir_all(compiled)?;
    }
    Ok(())
}

/// The base folder of the user's own packages, and its `site-packages` for each version of Python.
fn user_packages() -> Option<(PathBuf, Vec<PathBuf>)> {
    let chosen = std::env::var_os("PYTHONUSERBASE").filter(|base| !base.is_empty());
    let base = chosen.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".local")))?;
    let base = std::path::absolute(base).ok()?;
    let versions = std::fs::read_dir(base.join("lib")).ok()?.flatten();
    let folders: Vec<PathBuf> =
        versions.map(|it| it.path().join("site-packages")).filter(|it| it.is_dir()).collect();
    (!folders.is_empty()).then_some((base, folders))
}

impl Python {
    fn harness_for(&self, source: &Path, signature: &Signature) -> Command {
        let mut command = Command::new(&self.interpreter);
        // Unbuffered, so that a time-out loses no prints. A fixed seed makes the order of sets repeat.
        command.env_clear().env("PYTHONHASHSEED", "0").args(["-u", "-B", "-Xutf8", "-Wignore"]);
        command.envs(self.user_base.as_ref().map(|base| ("PYTHONUSERBASE", base)));
        command.arg("-S").arg(self.harness.files().join("harness.py")).arg(self.host.path());
        command.arg(source).args(backend::signature_arguments(signature));
        command
    }
}

impl Toolchain for Python {
    fn version(&self) -> String {
        version_line(&self.interpreter)
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact() && self.harness.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        backend::store_source(request, &[]).map(Ok)
    }

    fn standalone(
        &self,
        request: &Request<'_>,
        _: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        let copy = (format!("{HARNESS}/copy.txt"), request.source.text.clone());
        let facts = serde_json::json!({"python": self.interpreter});
        Ok(Parts { facts, copy: (!original.is_verbatim).then_some(copy), files: Vec::new() })
    }

    fn access(&self) -> Access {
        self.access.clone()
    }

    fn command(&self, files: &Path, signature: &Signature, _: Limits) -> Command {
        self.harness_for(&files.join(LANGUAGE.built_as), signature)
    }

    fn install_command(&self, module: &str) -> Option<String> {
        let python = self.interpreter.to_string_lossy();
        let python = shlex::try_quote(&python).ok()?;
        (module == "sortedcontainers").then(|| format!("{python} -m pip install {module}"))
    }

    fn standby_command(&self, signature: &Signature) -> Option<Command> {
        Some(self.harness_for(Path::new("-"), signature))
    }
}
