//! The command lines of g++ and clang.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::LANGUAGE;
use crate::process::{Runner, ToolRun};
use crate::program::languages::native::{self, Family, words};
use crate::program::{BuildOptions, Key};
use crate::syntax;

const LIBRARY_CHECKS: &str =
    "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";
/// Catches a missing `return`. It stays on in unchecked builds, since the optimiser lets such a function run on into
/// the next one.
const RETURN_CHECK: &str = "-fsanitize=return";
/// Leaves `<filesystem>` and `<future>` out of the prelude. A file that has one of these words may need them, and is
/// built without the flag, and so without the precompiled header.
const LEAN_PRELUDE: &str = "-DKATA_LEAN_PRELUDE";
const RARE_WORDS: [&str; 8] = [
    "filesystem",
    "future",
    "shared_future",
    "future_status",
    "promise",
    "async",
    "launch",
    "packaged_task",
];
/// Newest first, in the spellings that the oldest compilers know.
const STANDARDS: [&str; 3] = ["-std=c++2c", "-std=c++2b", OLDEST_STANDARD];
pub const OLDEST_STANDARD: &str = "-std=c++20";

pub const PRELUDE: &str = "prelude.hpp";
/// Two files in the built harness: the flag for the newest standard that the compiler supports, and the macros that it
/// predefines. A solution's build also has the first file, with the standard that it was built in.
pub const STANDARD_FILE: &str = "standard";
pub const MACROS_FILE: &str = "macros";
const PRECOMPILED_PRELUDE: &str = "prelude.hpp.gch";
/// An include folder that is searched after the compiler's own. It supplies `<bits/stdc++.h>` where that is missing.
pub const LAST_RESORT: &str = "last-resort";

/// The flags that the two compilers spell differently.
#[derive(Debug)]
struct Flags {
    always: &'static str,
    bounds_checks: &'static str,
    lean: &'static str,
    /// Turns the optimiser off. The macros must still match those of the optimised precompiled header, or g++ ignores
    /// it.
    draft: &'static str,
    /// What goes before the path of a precompiled header. g++ finds one by itself.
    precompiled: Option<&'static str>,
}

const GCC: Flags = Flags {
    always: "",
    bounds_checks: "-fsanitize=bounds-strict",
    lean: LEAN_PRELUDE,
    draft: "-O0 -D__OPTIMIZE__ -U__NO_INLINE__ -fno-diagnostics-show-caret",
    precompiled: None,
};

/// As with g++, narrowing in braces is allowed. clang 14 gets `if consteval` wrong, which turns off the
/// library's index checks, so the library is told to do without it.
const CLANG: Flags = Flags {
    always: "-Wno-c++11-narrowing -fpch-instantiate-templates -U__cpp_if_consteval",
    bounds_checks: "-fsanitize=array-bounds",
    lean: "",
    draft: "-O0",
    precompiled: Some("-Xclang -fno-validate-pch -include-pch"),
};

/// From version 15, clang checks an array at the end of a class only when asked to.
const CLANG_15: Flags =
    Flags { bounds_checks: "-fsanitize=array-bounds -fstrict-flex-arrays=2", ..CLANG };

pub struct Compiler {
    pub driver: native::Compiler,
    flags: &'static Flags,
}

impl Compiler {
    pub fn new(program: PathBuf) -> Compiler {
        let driver = native::Compiler::new(&LANGUAGE, "c++", program);
        let flags = match driver.family {
            Family::Gcc => &GCC,
            Family::Clang(..15) => &CLANG,
            Family::Clang(15..) => &CLANG_15,
        };
        Compiler { driver, flags }
    }

    pub fn key(&self, runner: &Runner) -> Key {
        self.driver.key(runner, &format!("{LIBRARY_CHECKS} {RETURN_CHECK} {:?}", self.flags))
    }

    /// Uses the newest standard in which the compiler can read its own library. The precompiled header has the
    /// library's checks in it or not, so unchecked builds have a harness of their own.
    pub fn build_harness(&self, runner: &Runner, folder: &Path, is_unchecked: bool) -> Result<()> {
        self.driver.extract_harness(folder)?;
        let bits = folder.join(LAST_RESORT).join("bits");
        fs::create_dir_all(&bits)?;
        fs::rename(folder.join("whole_library.hpp"), bits.join("stdc++.h"))?;
        let options =
            BuildOptions { is_unchecked, wrapping: is_unchecked, ..BuildOptions::default() };
        let checks = self.checks(options);
        let jobs = [
            &["-dM -E -x c++ /dev/null -o", MACROS_FILE][..],
            &["-c runtime.cpp"],
            &[&checks, self.flags.lean, "-x c++-header", PRELUDE, "-o", PRECOMPILED_PRELUDE],
        ];
        let shared =
            self.driver.run(runner, folder, folder, words(&["-c -x c call.c -x c checks.c"]))?;
        if !shared.status.success() {
            return Err(LANGUAGE.tool.unusable(&shared.account()));
        }
        let mut complaint = String::new();
        'standards: for standard in STANDARDS {
            for job in jobs {
                let arguments =
                    [self.usual_arguments(folder, standard, options), words(job)].concat();
                let run = self.driver.run(runner, folder, folder, arguments)?;
                // Otherwise an older standard would be chosen, and kept in the cache.
                ensure!(
                    !run.was_interrupted(),
                    "the C++ compiler was interrupted {}",
                    run.account()
                );
                if !run.status.success() {
                    complaint = run.account();
                    continue 'standards;
                }
            }
            return Ok(fs::write(folder.join(STANDARD_FILE), standard)?);
        }
        Err(LANGUAGE.tool.unusable(&complaint))
    }

    /// Compiles and links the solution in `folder`, with the harness's `headers` included before it.
    pub fn build_library(
        &self,
        runner: &Runner,
        folder: &Path,
        harness: &Path,
        standard: &str,
        headers: &[&str],
        options: BuildOptions<'_>,
    ) -> Result<ToolRun> {
        let Flags { draft, precompiled, lean, .. } = *self.flags;
        let mut arguments = self.usual_arguments(harness, standard, options);
        arguments.extend(words(&[&self.checks(options)]));
        arguments.extend(words(&[if options.is_draft { draft } else { "" }]));
        let own = fs::read_to_string(folder.join(LANGUAGE.built_as))?;
        let texts = [&own].into_iter().chain(options.helpers().iter().map(|it| &it.text));
        let is_lean = !texts.flat_map(|it| syntax::words(it)).any(|it| RARE_WORDS.contains(&it));
        arguments.extend(words(&[if is_lean { lean } else { "" }]));
        let is_newest = fs::read_to_string(harness.join(STANDARD_FILE))? == standard;
        for header in headers {
            match precompiled.filter(|_| *header == PRELUDE && is_newest) {
                Some(flags) => {
                    arguments.extend(words(&[flags]));
                    arguments.push(harness.join(PRECOMPILED_PRELUDE).into());
                }
                None => arguments.extend(words(&["-include", header])),
            }
        }
        let objects = ["runtime.o", "call.o", "checks.o"].map(|object| harness.join(object).into());
        self.driver.build_library(runner, folder, harness, arguments, objects.into())
    }

    /// For a standalone program: the same checks, with debug information and no optimiser.
    pub fn debugging_flags(&self, standard: &str, options: BuildOptions<'_>) -> String {
        let (debugging, checks) = (self.driver.debugging_flags(), self.checks(options));
        format!("{standard} {debugging} {} {} {checks}", library_checks(options), self.flags.always)
    }

    /// The flags for the checks that the compiler inserts, as opposed to the standard library's.
    fn checks(&self, options: BuildOptions<'_>) -> String {
        let bounds = if options.is_unchecked { "" } else { self.flags.bounds_checks };
        format!("{RETURN_CHECK} {bounds} {}", self.driver.checks(options))
    }

    fn usual_arguments(
        &self,
        harness: &Path,
        standard: &str,
        options: BuildOptions<'_>,
    ) -> Vec<OsString> {
        let mut arguments =
            words(&[standard, library_checks(options), self.flags.always, "-idirafter"]);
        arguments.push(harness.join(LAST_RESORT).into());
        arguments
    }
}

fn library_checks(options: BuildOptions<'_>) -> &'static str {
    if options.is_unchecked { "" } else { LIBRARY_CHECKS }
}
