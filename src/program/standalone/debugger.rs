//! Runs a standalone program in a debugger, on the user's terminal.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::Standalone;
use crate::process::{Frame, find_program, run_on_terminal};
use crate::program::MissingTool;
use crate::wording::one_of;

/// Names the file in which a standalone program also leaves its reply: a tag, and then the payload.
const REPLY_VARIABLE: &str = "KATA_REPLY";

/// One of a recipe's `debuggers`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Debugger {
    pub name: String,
    /// The command that starts the program in the debugger and stops in the learner's function.
    command: Vec<String>,
    /// If the command is a wrapper such as `rust-gdb`, the program that it runs, which must be installed too.
    wraps: Option<String>,
    /// A sentence that tells the user the debugger's main commands.
    pub keys: String,
    /// Where to get it, unless it comes with the toolchain.
    how_to_get: Option<String>,
}

impl Debugger {
    fn is_installed(&self) -> bool {
        let mut programs = self.command.first().into_iter().chain(&self.wraps);
        programs.all(|program| find_program(Path::new(program)).is_some())
    }
}

impl Standalone {
    /// Returns the language's first installed debugger, or the one with the `wanted` name.
    pub fn debugger(&self, wanted: Option<&str>) -> Result<&Debugger> {
        let (language, all) = (self.language.name, &self.recipe.debuggers);
        let mut suitable: Vec<&Debugger> =
            all.iter().filter(|it| wanted.is_none_or(|name| it.name == name)).collect();
        if let Some(found) = suitable.iter().find(|debugger| debugger.is_installed()) {
            return Ok(found);
        }
        let names = |mut debuggers: Vec<&Debugger>| {
            debuggers.dedup_by_key(|debugger| debugger.name.clone());
            one_of(debuggers.iter().map(|debugger| debugger.name.as_str()))
        };
        ensure!(
            !suitable.is_empty(),
            "the debugger for {language} is {}",
            names(all.iter().collect())
        );
        suitable.dedup_by_key(|debugger| debugger.name.clone());
        let advice = suitable.iter().filter_map(|debugger| debugger.how_to_get.as_ref());
        let advice: String = advice.map(|sentence| format!("\n{sentence}")).collect();
        let needed = names(suitable);
        bail!(MissingTool(format!(
            "--debug needs {needed} for {language}, which was not found.{advice}"
        )))
    }

    /// Builds the program and runs the debugger on the terminal. Returns the program's reply, if it got that far.
    pub fn debug(&self, debugger: &Debugger) -> Result<Option<Frame>> {
        if let [program, arguments @ ..] = &self.build_command()[..] {
            let mut build = Command::new(program);
            build.args(arguments).current_dir(&self.folder).stdin(Stdio::null());
            ensure!(
                run_on_terminal(build)?.success(),
                "the program for the debugger did not build"
            );
        }
        let scratch = tempfile::tempdir()?;
        let reply = std::path::absolute(scratch.path().join("reply"))?;
        let mut command = Command::new(&debugger.command[0]);
        command.args(&debugger.command[1..]).current_dir(&self.folder);
        command.envs(&self.recipe.env).env(REPLY_VARIABLE, &reply);
        let status =
            run_on_terminal(command).with_context(|| format!("cannot start {}", debugger.name))?;
        let reply = fs::read(reply).unwrap_or_default();
        ensure!(status.success() || !reply.is_empty(), "{} ended with {status}", debugger.name);
        Ok(reply.split_first().map(|(&tag, payload)| Frame { tag, payload: payload.to_vec() }))
    }
}
