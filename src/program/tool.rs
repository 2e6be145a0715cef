//! Finds one of the user's compilers or interpreters.

use std::fmt;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Error, Result, anyhow};
use serde::Deserialize;

use super::cache::{Cache, Key};
use super::choice::{self, VersionManager};
use crate::problem::Place;
use crate::process::{Cancelled, Runner, find_program, tool_output};
use crate::wording::clip;

const ANSWER: &str = "answer";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    /// The first of these that is on the PATH is used.
    pub names: Vec<&'static str>,
    /// The environment variable with which the user can choose another program.
    pub variable: &'static str,
    pub how_to_get: &'static str,
    pub version_manager: Option<VersionManager>,
}

/// The toolchain or a library that a file needs is not installed, or is too old for it.
#[derive(Debug)]
pub struct MissingTool(pub(super) String);

impl MissingTool {
    /// For a library that LeetCode supplies. Using it is not a mistake, so its absence is an error and not a verdict.
    pub(super) fn library(place: &Place, name: &str, install_command: &str) -> MissingTool {
        MissingTool(format!(
            "{place} uses `{name}`, which LeetCode supplies but is not installed here. Install it with:\n{install_command}"
        ))
    }
}

impl fmt::Display for MissingTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for MissingTool {}

impl Tool {
    pub fn chosen(&self) -> Option<PathBuf> {
        let path = PathBuf::from(std::env::var_os(self.variable).filter(|path| !path.is_empty())?);
        // A relative path is made absolute, since tools run in other folders.
        Some(if path.components().count() > 1 {
            std::path::absolute(&path).unwrap_or(path)
        } else {
            path
        })
    }

    pub fn path(&self) -> PathBuf {
        let found = || self.names.iter().find(|name| find_program(Path::new(name)).is_some());
        self.chosen().unwrap_or_else(|| found().unwrap_or(&self.names[0]).into())
    }

    /// Whether the program exists. It is not run, so it may still not work.
    pub fn is_present(&self) -> bool {
        find_program(&self.path()).is_some()
    }

    /// Runs the tool, and returns its path and what it printed.
    pub fn ask(&self, runner: &Runner, arguments: &[&str]) -> Result<(PathBuf, String)> {
        let path = self.path();
        let mut command = Command::new(&path);
        // It runs in `/`, since the current folder may hold an untrusted rust-toolchain.toml or similar file.
        command.args(arguments).current_dir("/");
        match runner.run_tool(command) {
            Ok(run) if run.status.success() => Ok((path, run.output)),
            Ok(run) => Err(self.unusable(&format!("{} {}", run.status, run.output))),
            Err(error) if error.is::<Cancelled>() => Err(error),
            Err(error)
                if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::NotFound) =>
            {
                Err(MissingTool(format!("`{}` was not found. {}", path.display(), self.advice()))
                    .into())
            }
            Err(error) => Err(self.unusable(&error.to_string())),
        }
    }

    /// Like [`Tool::ask`], but the output is cached until the installation changes. `program_in` finds the path of the
    /// real program in the output.
    pub fn ask_once(
        &self,
        cache: &Cache,
        runner: &Runner,
        arguments: &[&str],
        program_in: impl Fn(&str) -> Option<PathBuf>,
    ) -> Result<String> {
        let (command, manager) = (self.path(), self.version_manager.as_ref());
        // The stamp also hashes the answer, so a damaged file just looks out of date.
        let stamp =
            |answer: &str| Some(choice::key(&command, &program_in(answer)?, manager)?.with(answer));
        let key = Key::new("answer").with(format!("{:?} {arguments:?}", find_program(&command)));
        let kept =
            cache.workspace(&key, |folder| Ok(fs::read_to_string(folder.join(ANSWER)).ok()))?;
        if let Some((stamped, answer)) = kept.as_ref().and_then(|kept| kept.split_once('\n'))
            && stamp(answer).is_some_and(|stamp| stamp.name() == stamped)
        {
            return Ok(answer.to_owned());
        }
        let (_, answer) = self.ask(runner, arguments)?;
        if let Some(stamp) = stamp(&answer) {
            let stamped = format!("{}\n{answer}", stamp.name());
            cache.workspace(&key, |folder| Ok(fs::write(folder.join(ANSWER), stamped)?))?;
        }
        Ok(answer)
    }

    /// Finds the real program behind a version manager's shim, since the shim is slow and needs the user's environment.
    /// `arguments` must make the tool print its own path last. Also returns any folders that it printed before that.
    pub fn resolve(
        &self,
        cache: &Cache,
        runner: &Runner,
        arguments: &[&str],
    ) -> Result<(PathBuf, Vec<PathBuf>)> {
        let output =
            self.ask_once(cache, runner, arguments, |it| it.lines().last().map(PathBuf::from))?;
        let mut paths: Vec<PathBuf> = output.lines().map(PathBuf::from).collect();
        let program = paths.pop_if(|path| path.is_file()).ok_or_else(|| self.unusable(&output))?;
        paths.retain(|path| path.is_absolute() && path.is_dir());
        Ok((program, paths))
    }

    pub fn unusable(&self, cause: &str) -> Error {
        anyhow!(
            "`{}` does not work: {}\n{}",
            self.path().display(),
            clip(cause.trim(), 600),
            self.advice()
        )
    }

    pub fn advice(&self) -> String {
        format!("{}, or set {} to its path.", self.how_to_get, self.variable)
    }
}

/// The first line of `--version`, and then the path.
pub fn version_line(program: &Path) -> String {
    let mut command = Command::new(program);
    command.arg("--version");
    let output = tool_output(command);
    format!("{}\n{}", output.lines().next().unwrap_or_default(), program.display())
}
