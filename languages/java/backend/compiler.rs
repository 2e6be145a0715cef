//! Runs javac, and reads its errors.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::LANGUAGE;
use crate::problem::Source;
use crate::process::{Access, Runner, ToolRun};
use crate::program::Diagnostic;
use crate::program::cache::{Cache, Entry, Key};

/// Otherwise a JVM that crashes, or cannot get its memory, leaves an `hs_err` file behind.
pub const NO_CRASH_FILE: &str = "-XX:+SuppressFatalErrorMessage";
/// For the JVM that javac runs in.
pub const JVM_FLAGS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx512m \
                             -Xlog:disable -Duser.language=en";
/// By default, joining strings goes through `invokedynamic`, which is slow to set up in each new class
/// loader.
pub const FLAGS: &str =
    "-g -nowarn -Xmaxerrs 1000 -proc:none -XDstringConcat=inline -encoding UTF-8 -cp . -d .";
/// A class data archive of javac's own classes, with which it starts in two thirds of the time.
const ARCHIVE: &str = "javac.jsa";

pub struct Compiler {
    pub javac: PathBuf,
    pub jdk: Access,
    /// Changes whenever the JDK or the harness does.
    pub key: Key,
}

impl Compiler {
    /// The harness's classes, and the archive that compiling them leaves.
    pub fn first_build(&self, cache: &Cache, runner: &Runner) -> Result<Entry> {
        cache.get_or_make(&self.key.clone().with(ARCHIVE), |folder| {
            LANGUAGE.harness().extract(folder)?;
            let build = |flag| self.run(runner, flag, &self.jdk, folder, "Harness.java");
            let mut run = build(Some(format!("-J-XX:ArchiveClassesAtExit={ARCHIVE}").into()))?;
            // Before Java 13, and in some builds of it since, there is no such archive to be had.
            if !run.status.success() {
                let _ = std::fs::remove_file(folder.join(ARCHIVE));
                run = build(None)?;
            }
            ensure!(
                run.status.success(),
                "javac could not build kata's harness {}\n{}",
                run.account(),
                LANGUAGE.tool.advice()
            );
            Ok(())
        })
    }

    pub fn compile(
        &self,
        cache: &Cache,
        runner: &Runner,
        folder: &Path,
        file: &str,
    ) -> Result<ToolRun> {
        let first_build = self.first_build(cache, runner)?;
        let archive = first_build.files().join(ARCHIVE);
        let mut flag = OsString::from("-J-XX:SharedArchiveFile=");
        flag.push(&archive);
        self.run(
            runner,
            archive.exists().then_some(flag),
            &self.jdk.clone().with(&archive),
            folder,
            file,
        )
    }

    fn run(
        &self,
        runner: &Runner,
        flag: Option<OsString>,
        access: &Access,
        folder: &Path,
        file: &str,
    ) -> Result<ToolRun> {
        let mut command = Command::new(&self.javac);
        let jvm_flags = [NO_CRASH_FILE].into_iter().chain(JVM_FLAGS.split_whitespace());
        command.args(jvm_flags.map(|flag| format!("-J{flag}"))).args(flag);
        command.args(FLAGS.split_whitespace()).arg(file);
        runner.run_confined(command, access, folder).context("cannot start javac")
    }
}

/// javac also says that a package does not exist for `system.out` and for `java.utils`, which are typing
/// mistakes. So only an import from outside `java` counts.
fn missing_package<'m>(message: &'m str, code: &str) -> Option<&'m str> {
    let package = message.strip_prefix("package ")?.strip_suffix(" does not exist")?;
    let is_standard = package.split('.').next().is_some_and(|it| it.eq_ignore_ascii_case("java"));
    (code.trim_start().starts_with("import ") && !is_standard).then_some(package)
}

/// Each error is `FILE:LINE: error: MESSAGE`, the source line, a caret, and perhaps notes.
pub fn errors(source: &Source, output: &str) -> Vec<Diagnostic> {
    let output = format!("\n{output}");
    let read = |error: &str| {
        let mut lines = error.lines();
        let (line, message) = lines.next()?.split_once(": error: ")?;
        // A fault of the disk is also given a line of the file.
        if ["error while writing ", "error reading "].iter().any(|io| message.starts_with(io)) {
            return None;
        }
        let column = lines.nth(1).and_then(|pointer| pointer.find('^')).map_or(0, |at| at + 1);
        let line = line.parse::<usize>().ok()?.saturating_sub(1);
        let column = source.column_from(line, column, char::len_utf16);
        let mut diagnostic = Diagnostic::at(source, line, column, message);
        diagnostic.notes.extend(lines.take_while(|note| note.starts_with(' ')).map(str::to_owned));
        let code = diagnostic.place.line.and_then(|line| source.text.lines().nth(line - 1));
        Some(match missing_package(message, code.unwrap_or_default()) {
            Some(package) => diagnostic.for_missing(package),
            None => diagnostic,
        })
    };
    output.split(&format!("\n{}:", LANGUAGE.built_as)).filter_map(read).collect()
}
