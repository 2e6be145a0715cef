//! A javac that is started before a save, for `watch` and `lsp`. Most of a cold javac's time goes on starting the JVM
//! and loading classes, and this one has done both by compiling a sample.
//!
//! It is confined as any compiler is, to a scratch folder. It compiles one solution and exits, so nothing carries over
//! from one build to the next. warm/WarmCompiler.java is the other end.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use walkdir::WalkDir;

use super::compiler::{FLAGS, JVM_FLAGS, NO_CRASH_FILE};
use super::{LANGUAGE, supplied};
use crate::process::{Access, Cancel, Runner, ToolRun, WaitingTool};
use crate::program::cache::{Cache, Scratch};

/// Holds the sample and its classes. The name is no legal package, so a solution cannot import from it.
const WARM_UP_FOLDER: &str = "warm-up";

pub struct WarmCompiler {
    javac: WaitingTool,
    scratch: Scratch,
}

impl WarmCompiler {
    pub fn start(java: &Path, jdk: &Access, cache: &Cache, runner: &Runner) -> Result<Self> {
        let scratch = cache.scratch()?;
        let warm_up = scratch.folder.path().join(WARM_UP_FOLDER);
        LANGUAGE.folder.folder("warm").extract(&warm_up)?;
        let sample = LANGUAGE.template("choices").text;
        fs::write(warm_up.join("Sample.java"), supplied::imports(&sample) + &sample)?;
        let mut command = Command::new(java);
        command.arg(NO_CRASH_FILE).args(JVM_FLAGS.split_whitespace());
        command.arg(format!("{WARM_UP_FOLDER}/WarmCompiler.java")).arg(WARM_UP_FOLDER);
        command.args(FLAGS.split_whitespace()).arg(LANGUAGE.built_as);
        let javac = runner.start_confined(command, jdk, scratch.folder.path())?;
        Ok(WarmCompiler { javac, scratch })
    }

    /// Compiles the solution in `folder`. Returns None if the compiler neither built the file nor found errors in it,
    /// such as when it has been killed. The caller then runs an ordinary javac.
    pub fn compile(self, folder: &Path, cancel: &Cancel) -> Result<Option<ToolRun>> {
        let scratch = self.scratch.folder.path();
        if copy_files(folder, scratch).is_err() {
            return Ok(None);
        }
        let run = self.javac.finish(cancel)?;
        let is_settled = match run.status.code() {
            Some(0) => copy_files(scratch, folder).is_ok(),
            Some(1) => run.output.starts_with(LANGUAGE.built_as),
            _ => false,
        };
        Ok(is_settled.then_some(run))
    }
}

/// Leaves out the warm-up folder.
fn copy_files(from: &Path, to: &Path) -> Result<()> {
    let entries = WalkDir::new(from).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != WARM_UP_FOLDER) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
