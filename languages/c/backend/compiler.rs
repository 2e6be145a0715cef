//! The command lines that build C.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::LANGUAGE;
use crate::process::{Runner, ToolRun};
use crate::program::languages::native::{self, Family, words};
use crate::program::standalone::HARNESS;
use crate::program::{BuildOptions, Key};

/// The harness is a separate shared library, so that a solution's own `write` or `time` cannot replace the C library's
/// inside it. The host loads it once.
pub const RUNTIME_FILE: &str = "libkata-c.so";

/// harness/checked/ knows where the compilers put the shadow memory on these systems only.
const CHECKS_MEMORY: bool = cfg!(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(feature = "plain-unix")
));

/// C17, since C23 would refuse a file's own `bool`. A plain `inline` function gets a definition. The warnings that gcc
/// 14 and clang 16 turned into errors are off.
const DIALECT: &str = "-std=gnu17 -fgnu89-inline -Wno-implicit-function-declaration -Wno-implicit-int \
                       -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-type \
                       -Wno-incompatible-function-pointer-types -Wno-return-mismatch";
const CHECKS: &str = "-fsanitize=bool,vla-bound";
/// This check has to be recoverable, since its handler allows an array of length 0.
const LENIENT_CHECKS: &str = "-fsanitize-recover=vla-bound";
/// The optimiser must not assume that a pointer is valid or that fresh memory goes unread. The library's
/// functions on strings stay as they were written, so that a message names the right one.
const MEMORY_CHECKS: &str = "-fsanitize=address -fno-sanitize-address-use-after-scope -U_FORTIFY_SOURCE \
                             -fno-delete-null-pointer-checks -fno-strict-aliasing -fno-builtin-malloc \
                             -fno-builtin-calloc -fno-builtin-realloc -fno-builtin-free \
                             -fno-builtin-sprintf -fno-builtin-snprintf -fno-builtin-strcpy \
                             -fno-builtin-strcat";
const LINKING: &str =
    if cfg!(target_os = "macos") { "-lm" } else { "-lm -Wl,--no-undefined -Wl,-Bsymbolic" };

/// Makes the loader resolve everything that a solution needs once, in the host, and not again for each case.
const RUNTIME_LINKING: &str = if CHECKS_MEMORY {
    "-Wl,-z,now -Wl,-Bsymbolic-functions -Wl,--no-as-needed -lm -ldl"
} else {
    ""
};

/// The flags that the two compilers spell differently.
#[derive(Debug)]
struct Flags {
    always: &'static str,
    memory_checks: &'static str,
    /// Makes each check a function call, which compiles faster and runs slower.
    draft_memory_checks: &'static str,
}

/// An error in a macro is reported where the macro is used. Two failed checks must not be merged into one piece of
/// code, or they would report the same line.
const GCC: Flags = Flags {
    always: "-fsanitize=bounds -ftrack-macro-expansion=0 -fno-diagnostics-show-caret",
    memory_checks: "--param asan-use-after-return=0 -fno-crossjumping -fno-tree-tail-merge",
    draft_memory_checks: "--param asan-instrumentation-with-call-threshold=0",
};

const CLANG: Flags = Flags {
    always: "-fsanitize=array-bounds",
    memory_checks: "-fsanitize-address-use-after-return=never",
    draft_memory_checks: "-mllvm -asan-instrumentation-with-call-threshold=0",
};

pub struct Compiler {
    pub driver: native::Compiler,
    flags: &'static Flags,
}

impl Compiler {
    pub fn new(program: PathBuf) -> Compiler {
        let driver = native::Compiler::new(&LANGUAGE, "c", program);
        let flags = if matches!(driver.family, Family::Gcc) { &GCC } else { &CLANG };
        Compiler { driver, flags }
    }

    pub fn key(&self, runner: &Runner) -> Key {
        let shared = [DIALECT, CHECKS, LENIENT_CHECKS, MEMORY_CHECKS, LINKING];
        self.driver.key(runner, &format!("{shared:?} {CHECKS_MEMORY} {:?}", self.flags))
    }

    pub fn build_harness(&self, runner: &Runner, folder: &Path) -> Result<()> {
        self.driver.extract_harness(folder)?;
        // The library is found by this name when the host has loaded it, wherever the cache is.
        let naming = if cfg!(target_os = "macos") { "-install_name" } else { "-soname" };
        let mut arguments = words(&[
            "-std=gnu17 -shared -fvisibility=default -fno-semantic-interposition call.c checks.c -o",
            RUNTIME_FILE,
            &format!("-Wl,{naming},{RUNTIME_FILE}"),
        ]);
        arguments.extend(runtime_sources().into_iter().map(|(path, _)| path.into()));
        arguments.extend(words(&[RUNTIME_LINKING]));
        let run = self.driver.run(runner, folder, folder, arguments)?;
        if run.status.success() { Ok(()) } else { Err(LANGUAGE.tool.unusable(&run.account())) }
    }

    /// Compiles and links the solution in `folder`, with the harness's `headers` included before it.
    pub fn build_library(
        &self,
        runner: &Runner,
        folder: &Path,
        harness: &Path,
        headers: &[&str],
        options: BuildOptions<'_>,
        is_program: bool,
    ) -> Result<ToolRun> {
        let mut flags = self.checks(options);
        flags.extend(words(&[if options.is_draft { "-O0" } else { "" }]));
        flags.extend(headers.iter().flat_map(|header| words(&["-include", header])));
        let linking = [
            vec![harness.join(RUNTIME_FILE).into()],
            words(&[LINKING]),
            wrapping(options, is_program),
        ];
        self.driver.build_library(runner, folder, harness, flags, linking.concat())
    }

    /// For a standalone program: the arguments that build the harness, compile its main file, and link the two.
    pub fn debugging_arguments(
        &self,
        options: BuildOptions<'_>,
        is_program: bool,
    ) -> [Vec<OsString>; 3] {
        let library = format!("kata-build/{RUNTIME_FILE}");
        // The program finds the library in its own folder.
        let (name, search) = match cfg!(target_os = "macos") {
            true => (format!("-install_name,@executable_path/{RUNTIME_FILE}"), ""),
            false => (format!("-soname,{RUNTIME_FILE}"), "-Wl,-rpath,$ORIGIN"),
        };
        let mut runtime = words(&["-std=gnu17 -w -fPIC -shared -pthread -I", HARNESS]);
        let own = runtime_sources().into_iter().map(|(path, _)| path);
        let sources = ["standalone.c", "call.c", "checks.c"].map(Path::new).into_iter().chain(own);
        runtime.extend(sources.map(|path| Path::new(HARNESS).join(path).into()));
        runtime.extend(words(&[&format!("-Wl,{name}"), RUNTIME_LINKING, "-o", &library]));
        let compiling = [words(&[&self.driver.debugging_flags()]), self.checks(options)];
        [
            runtime,
            compiling.concat(),
            [words(&[&library, search, "-lm"]), wrapping(options, is_program)].concat(),
        ]
    }

    /// The flags of the dialect and of every check.
    fn checks(&self, options: BuildOptions<'_>) -> Vec<OsString> {
        let Flags { always, memory_checks, draft_memory_checks } = *self.flags;
        let shared_checks = self.driver.checks(options);
        if options.is_unchecked {
            return words(&[DIALECT, &shared_checks]);
        }
        let mut flags = vec![DIALECT, always, CHECKS, &shared_checks, LENIENT_CHECKS];
        if CHECKS_MEMORY {
            flags.extend([MEMORY_CHECKS, memory_checks]);
            flags.extend(options.is_draft.then_some(draft_memory_checks));
        }
        words(&flags)
    }
}

/// The linker's flags that replace C library functions with the harness's. Even without checks, `malloc` and `free` are
/// replaced, since a function may free an input that the harness allocated.
fn wrapping(options: BuildOptions<'_>, is_program: bool) -> Vec<OsString> {
    let is_of_heap = |name: &str| name.contains("alloc") || name == "free";
    let is_wanted = |name: &&str| !options.is_unchecked || !is_program && is_of_heap(name);
    wrapped_functions().filter(is_wanted).map(|name| format!("-Wl,--wrap={name}").into()).collect()
}

fn runtime_sources() -> Vec<(&'static Path, &'static [u8])> {
    let mut files = LANGUAGE.harness().files();
    let left_out = if CHECKS_MEMORY { "unchecked.c" } else { "checked" };
    files.retain(|(path, _)| {
        path.extension().is_some_and(|ending| ending == "c") && !path.starts_with(left_out)
    });
    files
}

/// The library's functions that the harness has its own versions of, each named `__wrap_NAME`.
fn wrapped_functions() -> impl Iterator<Item = &'static str> {
    let texts = runtime_sources().into_iter().filter_map(|(_, bytes)| str::from_utf8(bytes).ok());
    let definitions =
        texts.flat_map(str::lines).filter(|line| line.starts_with(char::is_alphabetic));
    definitions
        .filter_map(|line| line.split_once('(')?.0.split_once("__wrap_").map(|(_, name)| name))
}
