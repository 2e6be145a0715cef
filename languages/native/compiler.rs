//! Runs gcc or clang, with the flags that C and C++ share.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::embedded::Embedded;
use crate::process::{Access, Runner, ToolRun};
use crate::program::backend::harness_key;
use crate::program::tool::version_line;
use crate::program::{BuildOptions, Key, Language, c_compiler};

pub const LIBRARY_FILE: &str = "solution.so";

/// Tail calls stay calls so that endless recursion overflows. `char` is signed, and dividing by zero is
/// an error, on Arm as on x86. In DWARF 5, `addr2line` misses inlined calls and confuses files.
const FLAGS: &str = "-O2 -gdwarf-4 -g1 -w -fPIC -pthread -fvisibility=hidden -fsigned-char \
                     -fno-optimize-sibling-calls -fdiagnostics-color=never";
/// Without it, a large frame could step over the end of the stack. Apple's compiler needs no flag.
const STACK_PROBES: &str = if cfg!(target_os = "macos") { "" } else { "-fstack-clash-protection" };
/// gcc would merge the failing branches of two index checks into one, and so report the wrong line for one of them.
const GCC_FLAGS: &str = "-fdiagnostics-column-unit=byte -fno-crossjumping -fno-tree-tail-merge";
/// As with gcc, an endless loop is not optimised away.
const CLANG_FLAGS: &str = "-fno-caret-diagnostics -ferror-limit=0 -fno-finite-loops";
/// UBSan's checks. They call the handlers in harness/checks.c, so the flags are not given to the linker,
/// which would bring in UBSan's own library.
const CHECKS: &str =
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero -fno-sanitize-recover=all";

#[derive(Clone, Copy)]
pub enum Family {
    Gcc,
    /// With its major version.
    Clang(u32),
}

pub struct Compiler {
    pub program: PathBuf,
    /// Its version and path.
    pub version: String,
    pub family: Family,
    language: &'static Language,
    /// The argument of `-x`: `c` or `c++`.
    input_kind: &'static str,
    /// The files that the compiler reads. Finding them runs the compiler, so it waits until there is something to
    /// compile.
    access: OnceLock<Access>,
}

impl Compiler {
    pub fn new(language: &'static Language, input_kind: &'static str, program: PathBuf) -> Self {
        let version = version_line(&program);
        // On macOS, `gcc` is clang too.
        let clang_major = version
            .split_once("clang version ")
            .and_then(|(_, number)| number.split('.').next()?.parse().ok());
        let family = clang_major.map_or(Family::Gcc, Family::Clang);
        Compiler { program, version, family, language, input_kind, access: OnceLock::new() }
    }

    /// A key that changes with the compiler, the flags or the harness. `own_flags` are all the flags that the language
    /// adds.
    pub fn key(&self, runner: &Runner, own_flags: &str) -> Key {
        let identity = format!("{} {} {CHECKS} {own_flags}", self.version, self.flags());
        let key = harness_key(runner, self.language.harness(), &identity);
        shared_harness().files().into_iter().fold(key, |key, (_, contents)| key.with(contents))
    }

    /// Writes the language's own harness and the shared one into one folder.
    pub fn extract_harness(&self, folder: &Path) -> Result<()> {
        shared_harness().extract(folder)?;
        Ok(self.language.harness().extract(folder)?)
    }

    /// The flags that turn on the checks, or some of them off again. They go after the language's own.
    pub fn checks(&self, options: BuildOptions<'_>) -> String {
        let wrapping = match self.family {
            _ if !options.wrapping => "",
            Family::Gcc => "-fwrapv",
            Family::Clang(_) => "-fwrapv -fno-sanitize=signed-integer-overflow",
        };
        format!("{CHECKS} {wrapping}")
    }

    /// For a standalone program, in place of the usual flags. clang would leave out the library's types.
    pub fn debugging_flags(&self) -> String {
        let own = if matches!(self.family, Family::Gcc) { "" } else { "-fstandalone-debug" };
        format!("-g -O0 -w -pthread -fsigned-char {own}")
    }

    /// Compiles the solution in `folder`, and links it.
    pub fn build_library(
        &self,
        runner: &Runner,
        folder: &Path,
        harness: &Path,
        compiling: Vec<OsString>,
        linking: Vec<OsString>,
    ) -> Result<ToolRun> {
        let files = words(&["-c -o solution.o", self.language.built_as]);
        let compiled = self.run(runner, folder, harness, [compiling, files].concat())?;
        if !compiled.status.success() {
            return Ok(compiled);
        }
        let files = words(&["-shared solution.o -o", LIBRARY_FILE]);
        let linked = self.run(runner, folder, harness, [files, linking].concat())?;
        fs::remove_file(folder.join("solution.o"))?;
        Ok(linked)
    }

    pub fn run(
        &self,
        runner: &Runner,
        folder: &Path,
        harness: &Path,
        arguments: Vec<OsString>,
    ) -> Result<ToolRun> {
        let mut command = Command::new(&self.program);
        command.args(words(&[&self.flags()])).args(arguments).arg("-I").arg(harness);
        command.envs([("LC_ALL", "C"), ("CCACHE_DISABLE", "1")]);
        let find_access = || c_compiler::access_with_headers(&self.program, self.input_kind);
        let access = self.access.get_or_init(find_access).clone().with(harness);
        runner
            .run_confined(command, &access, folder)
            .with_context(|| format!("cannot start the {} compiler", self.language.name))
    }

    fn flags(&self) -> String {
        let own = match self.family {
            Family::Gcc => GCC_FLAGS,
            Family::Clang(_) => CLANG_FLAGS,
        };
        format!("{FLAGS} {STACK_PROBES} {own}")
    }
}

fn shared_harness() -> Embedded {
    Embedded::languages().folder("native/harness")
}

pub fn words(flags: &[&str]) -> Vec<OsString> {
    flags.iter().flat_map(|flags| flags.split_whitespace()).map(OsString::from).collect()
}
