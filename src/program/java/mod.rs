//! Builds and runs Java solutions.

mod standalone;
mod stub;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use walkdir::{DirEntry, WalkDir};

use super::backend::{self, Backend, Request};
use super::cache::{self, Cache, Entry, Key};
use super::host::Host;
use super::language::{Language, Literals};
use super::meter::in_each_block;
use super::names::Naming;
use super::tool::Tool;
use super::{CompileError, Diagnostic};
use crate::problem::Source;
use crate::process::{Access, Isolation, Limits, ToolRun, run_confined};
use crate::syntax::{Grammar, Tree, descendants, with_insertions};
use crate::value::Signature;

static HARNESS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/languages/java");
static TRACER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/languages/java/tracer");

const HOW_TO_GET: &str = "Install a JDK, version 11 or later";
const RUNTIME: Tool = Tool { names: &["java"], variable: "KATA_JAVA", how_to_get: HOW_TO_GET };
const COMPILER: Tool = Tool { names: &["javac"], variable: "KATA_JAVAC", how_to_get: HOW_TO_GET };
/// Otherwise a JVM that crashes, or cannot get its memory, leaves an `hs_err` file behind.
const NO_CRASH_FILE: &str = "-XX:+SuppressFatalErrorMessage";
/// One line, which the harness takes off its line numbers.
const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; import java.util.concurrent.atomic.*; \
                       import java.util.function.*; import java.util.stream.*;\n";

/// The keywords, and the one method of `Object` that takes arguments and cannot be overridden.
const RESERVED: &str = "\
    abstract assert boolean break byte case catch char class const continue default do \
    double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return \
    short static strictfp super switch synchronized this throw throws transient true try \
    void volatile wait while";

static GRAMMAR: Grammar = Grammar::new(
    &["java"],
    || tree_sitter_java::LANGUAGE.into(),
    include_str!("../../../languages/java/outline.scm"),
    include_str!("../../../languages/java/edits.toml"),
);

pub static JAVA: Language = Language {
    id: "java",
    name: "Java",
    grammar: &GRAMMAR,
    time_factor: 2,
    comment: "//",
    self_test: include_str!("../../../languages/java/SelfTest.java"),
    example: include_str!("../../../languages/java/Example.java"),
    literals: Literals::USUAL,
    has_debugger: false,
    advice: |_| None,
    manifest: None,
    naming: Naming { is_camel_case: true, reserved: RESERVED },
    write_declaration: stub::declaration,
    write_stub: stub::stub,
    meter,
    program_stub: include_str!("../../../languages/java/ProgramStub.java"),
    trace_recipe: Some(include_str!("../../../languages/java/trace.toml")),
    built_as: "kata_solution.java",
    isolation: Isolation::Resident,
    runtime_mib: 256,
    tool: &RUNTIME,
    prepare,
};

struct Java {
    java: PathBuf,
    javac: PathBuf,
    version: String,
    jdk: Access,
    key: Key,
    harness: Entry,
    host: Host,
}

fn prepare(cache: &Cache) -> Result<Arc<dyn Backend>> {
    let (_, settings) =
        RUNTIME.ask(&[NO_CRASH_FILE, "-Xmx32m", "-XshowSettings:properties", "-version"])?;
    let setting = |name: &str| {
        settings.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
    };
    let bin =
        Path::new(setting("java.home").ok_or_else(|| RUNTIME.unusable(&settings))?).join("bin");
    // The runtime's own compiler is sure to make classes that it can load.
    let javac = match bin.join("javac") {
        own if own.is_file() && COMPILER.chosen().is_none() => own,
        _ => COMPILER.ask(&[&format!("-J{NO_CRASH_FILE}"), "-J-Xmx32m", "-version"])?.0,
    };
    let jdk = jdk_access(&bin, &javac);
    let version = ["java.runtime.name", "java.runtime.version"]
        .map(|name| setting(name).unwrap_or_default())
        .join(" ");
    let key = backend::harness_key(&HARNESS, &format!("{javac:?} {version}"));
    let harness = cache.get_or_make(&key, |folder| {
        HARNESS.extract(folder)?;
        let run = compile(&javac, &jdk, folder, "Harness.java")?;
        ensure!(
            run.status.success(),
            "javac could not build kata's harness {}\n{}",
            run.account(),
            RUNTIME.advice()
        );
        Ok(())
    })?;
    Ok(Arc::new(Java {
        java: bin.join("java"),
        javac,
        version,
        jdk,
        key,
        harness,
        host: Host::program(cache)?,
    }))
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

fn compile(javac: &Path, jdk: &Access, folder: &Path, file: &str) -> Result<ToolRun> {
    let mut command = Command::new(javac);
    command.arg(format!("-J{NO_CRASH_FILE}"));
    command.args([
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:+UseSerialGC",
        "-J-XX:-UsePerfData",
        "-J-Xmx512m",
        "-J-Duser.language=en",
    ]);
    // By default, joining strings goes through `invokedynamic`, which is slow to set up in each new
    // class loader.
    command.args([
        "-g",
        "-nowarn",
        "-Xmaxerrs",
        "1000",
        "-proc:none",
        "-XDstringConcat=inline",
        "-encoding",
        "UTF-8",
        "-cp",
        ".",
        "-d",
        ".",
        file,
    ]);
    run_confined(command, jdk, folder).context("cannot start javac")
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
    fn tracer(&self, cache: &Cache) -> Result<(Key, Entry)> {
        let key = backend::harness_key(&TRACER, &self.key.name());
        let classes = cache.get_or_make(&key, |folder| {
            TRACER.extract(folder)?;
            let run = compile(&self.javac, &self.jdk, folder, "KataCall.java")?;
            ensure!(run.status.success(), "javac could not build kata's tracer {}", run.account());
            Ok(())
        })?;
        Ok((key, classes))
    }
}

impl Backend for Java {
    fn toolchain(&self) -> String {
        format!("{}\n{}", self.version, self.java.display())
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact() && self.harness.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let source = request.source;
        let forms = standalone::forms(
            &standalone::joined(source, request.options.helpers()),
            request.signature,
        );
        let tracer = request.options.is_traced.then(|| self.tracer(request.cache)).transpose()?;
        let key = tracer.as_ref().map_or(&self.key, |(key, _)| key).clone();
        request.cache.get_or_try(&forms.iter().fold(key, Key::with), |folder| {
            let mut failures = Vec::new();
            for form in &forms {
                cache::empty(folder)?;
                // As the solution's own classes, the tracer's get fresh statics for each call.
                if let Some((_, tracer)) = &tracer {
                    copy_classes(&tracer.files(), folder)?;
                }
                fs::write(folder.join(JAVA.built_as), format!("{IMPORTS}{form}"))?;
                let run = compile(&self.javac, &self.jdk, folder, JAVA.built_as)?;
                if run.status.success() {
                    return Ok(Ok(()));
                }
                match CompileError::of_compiler(source, &run, errors(source, &run.output))? {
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

    fn access(&self) -> Access {
        self.jdk.clone().with(self.harness.files())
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
        // Without a UTF-8 locale, Java cannot open a path that has accents in it.
        command.env("LC_ALL", "C.UTF-8").arg("-cp").arg(self.harness.files()).arg("Harness");
        command.arg(files).args(backend::signature_arguments(signature));
        command
    }
}

/// Each error is `FILE:LINE: error: MESSAGE`, the source line, a caret, and perhaps notes.
fn errors(source: &Source, output: &str) -> Vec<Diagnostic> {
    let output = format!("\n{output}");
    let read = |error: &str| {
        let mut lines = error.lines();
        let (line, message) = lines.next()?.split_once(": error: ")?;
        // A fault of the disk is also given a line of the file.
        if ["error while writing ", "error reading "].iter().any(|io| message.starts_with(io)) {
            return None;
        }
        let column = lines.nth(1).and_then(|pointer| pointer.find('^')).map_or(0, |at| at + 1);
        let mut diagnostic =
            Diagnostic::at(source, line.parse::<usize>().ok()?.saturating_sub(1), column, message);
        diagnostic.notes.extend(lines.take_while(|note| note.starts_with(' ')).map(str::to_owned));
        Some(diagnostic)
    };
    output.split(&format!("\n{}:", JAVA.built_as)).filter_map(read).collect()
}

/// Each method that has a value also ends in a `throw`. Otherwise one variant that lacks a `return`
/// would keep a whole build of variants from compiling.
fn meter(tree: &Tree<'_>) -> String {
    let mut insertions = in_each_block(tree, "KataMeter.step();");
    let methods = descendants(tree.root()).filter(|node| node.kind() == "method_declaration");
    for method in methods {
        let [ty, body] = ["type", "body"].map(|field| method.child_by_field_name(field));
        if let Some(body) = body.filter(|_| ty.is_some_and(|ty| ty.kind() != "void_type")) {
            insertions.push((body.start_byte() + 1, "if (true) {".to_owned()));
            insertions.push((body.end_byte() - 1, "} throw new Error();".to_owned()));
        }
    }
    with_insertions(tree.text, insertions)
        + "\nclass KataMeter { static int variant; static long stepsLeft; \
           static void step() { if (--stepsLeft < 0) throw new Error(); } }"
}
