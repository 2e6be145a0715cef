//! Builds C++ solutions.

mod compile;
mod compiler;
mod diagnostics;
mod glue;
mod own_files;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};

use self::compile::Job;
use self::compiler::Compiler;
use self::glue::Glue;
use super::backend::{self, Backend, Request};
use super::backtrace;
use super::cache::{Cache, DELETED, Entry, Key};
use super::host::{Host, USUAL_SYMBOL};
use super::language::{Language, Literals};
use super::meter::in_each_block;
use super::names::Naming;
use super::tool::Tool;
use super::{CompileError, Failure};
use crate::process::{Access, Exit, Isolation, Limits, Run};
use crate::syntax::{Grammar, Tree, with_insertions};
use crate::value::Signature;

static HARNESS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/languages/cpp");

const COMPILER: Tool = Tool {
    names: &["g++", "clang++"],
    variable: "KATA_CXX",
    how_to_get: "Install g++ 11 or clang 14, or later",
};
const LIBRARY_FILE: &str = "solution.so";
/// The name under which the compiler reports errors in the glue.
const CALL_FILE: &str = "kata_call";

/// The keywords, the types that a stub names, and the standard library's macros.
const RESERVED: &str = "\
    alignas alignof alloca and asm assert auto bitand bitor bool break case catch char class \
    compl concept const consteval constexpr constinit continue decltype default delete do \
    double else enum errno explicit export extern false float for friend goto if inline int \
    long mutable namespace new noexcept not nullptr offsetof operator optional or private \
    protected public register requires return short signed sizeof static string struct \
    switch template this throw true try typedef typeid typename union unsigned using vector \
    virtual void volatile while xor";

static GRAMMAR: Grammar = Grammar::new(
    &["cpp", "cc", "cxx"],
    || tree_sitter_cpp::LANGUAGE.into(),
    include_str!("../../../languages/cpp/outline.scm"),
    include_str!("../../../languages/cpp/edits.toml"),
);

pub static CPP: Language = Language {
    id: "cpp",
    name: "C++",
    grammar: &GRAMMAR,
    time_factor: 1,
    comment: "//",
    self_test: include_str!("../../../languages/cpp/self_test.cpp"),
    example: include_str!("../../../languages/cpp/example.cpp"),
    literals: Literals::USUAL,
    has_debugger: false,
    advice,
    manifest: None,
    naming: Naming { is_camel_case: true, reserved: RESERVED },
    write_declaration: glue::declaration,
    write_stub: glue::stub,
    meter,
    program_stub: include_str!("../../../languages/cpp/program_stub.cpp"),
    trace_recipe: Some(include_str!("../../../languages/cpp/trace.toml")),
    built_as: "kata_solution.cpp",
    isolation: Isolation::Forking,
    runtime_mib: 0,
    tool: &COMPILER,
    prepare,
};

struct Cpp {
    compiler: Compiler,
    /// Loaded once by the host, not once for each case.
    shared_std: Option<PathBuf>,
    key: Key,
    host: Host,
}

fn prepare(cache: &Cache) -> Result<Arc<dyn Backend>> {
    let (compiler, library) = COMPILER.ask(&["-print-file-name=libstdc++.so.6"])?;
    let compiler = Compiler::new(compiler);
    let key = backend::harness_key(&HARNESS, &compiler.identity());
    let shared_std = Some(PathBuf::from(library.trim())).filter(|path| path.is_absolute());
    Ok(Arc::new(Cpp { compiler, shared_std, key, host: Host::program(cache)? }))
}

impl Backend for Cpp {
    fn toolchain(&self) -> String {
        self.compiler.version.clone()
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let Request { cache, source, signature, options, .. } = *request;
        let Glue { calls, uncallable, lacks_tree_node } = glue::glue(source, signature);
        let key = self
            .key
            .clone()
            .with(&source.text)
            .with([options.wrapping, options.is_draft, options.is_traced].map(u8::from));
        cache.get_or_try(&calls.iter().fold(options.key_with_helpers(key), Key::with), |folder| {
            // The precompiled header is over 100 MiB, so its checksum is read only when there is
            // something to compile.
            let compiler = &self.compiler;
            let harness = cache.get_or_make(&self.key, |folder| compiler.build_harness(folder))?;
            let job = Job {
                compiler,
                harness: &harness.files(),
                folder,
                source,
                options,
                lacks_tree_node,
                is_program: signature.is_program(),
            };
            let built = first_that_builds(&job, &calls, uncallable)?;
            ensure!(built.is_ok() || harness.is_intact(), DELETED);
            Ok(built)
        })
    }

    fn access(&self) -> Access {
        Access::system().with_program(&self.compiler.program)
    }

    fn command(&self, files: &Path, _: &Signature, _: Limits) -> Command {
        self.host.serve(self.shared_std.as_deref(), &files.join(LIBRARY_FILE), USUAL_SYMBOL)
    }

    fn explain(&self, failure: Failure, run: &Run, files: &Path) -> Failure {
        let backtrace =
            || backtrace::frames(run, files, LIBRARY_FILE, CPP.built_as).unwrap_or_default();
        if let Failure::StackOverflow(_) = failure {
            return Failure::stack_overflow(&backtrace());
        }
        let Failure::Crash { message, frames: checked } = failure else { return failure };
        let printed = run.prints.tail();
        let assertion = ["Assertion ", " assertion "]
            .into_iter()
            .find_map(|lead| printed.rsplit_once(lead)?.1.rsplit_once(" failed"));
        let message = match (run.exit, assertion) {
            (Exit::Signal(libc::SIGABRT), Some((condition, _))) if condition.contains("__n <") => {
                "an index is out of range".to_owned()
            }
            (Exit::Signal(libc::SIGABRT), Some((condition, _))) => {
                format!("the assertion {condition} failed")
            }
            (Exit::Signal(libc::SIGILL | libc::SIGTRAP), _) => {
                "used a null pointer, or reached code whose behaviour is undefined".to_owned()
            }
            _ => message,
        };
        // A failed check knows its line exactly, where the optimiser may have blurred the backtrace's.
        Failure::Crash { message, frames: if checked.is_empty() { backtrace() } else { checked } }
    }
}

fn first_that_builds(
    job: &Job<'_>,
    calls: &[String],
    uncallable: CompileError,
) -> Result<Result<(), CompileError>> {
    for call in calls {
        let Err(error) = job.attempt(call)? else { return Ok(Ok(())) };
        // An error on none of the file's lines may be in the call.
        if error.diagnostics().iter().all(|error| error.place.line.is_some()) {
            return Ok(Err(error));
        }
    }
    Ok(job.attempt("")?.and(Err(uncallable)))
}

fn advice(failure: &Failure) -> Option<&'static str> {
    matches!(failure, Failure::Crash { message, .. } if message.starts_with("signed overflow"))
        .then_some(
            "C++ leaves this undefined, so the answer could be anything. Use a wider type such as \
         `long long`. If the code relies on wrapping round, use an unsigned type, or pass \
         --no-overflow-checks.",
        )
}

fn meter(tree: &Tree<'_>) -> String {
    let statement = "if (!__builtin_is_constant_evaluated()) kata::step();";
    with_insertions(tree.text, in_each_block(tree, statement))
}
