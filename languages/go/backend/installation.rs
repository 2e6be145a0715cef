//! Finds the user's Go, and the compiler and linker inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::LANGUAGE;
use crate::process::{Access, Runner};
use crate::program::MissingTool;
use crate::program::cache::Cache;

const OLDEST_RELEASE: u32 = 19;

pub struct Installation {
    pub root: PathBuf,
    tools: PathBuf,
    /// Such as `go1.19.8`.
    pub name: String,
    /// The minor version: 19 for `go1.19.8`.
    pub release: u32,
}

impl Installation {
    pub fn find(cache: &Cache, runner: &Runner) -> Result<Installation> {
        let question = ["env", "GOVERSION", "GOTOOLDIR", "GOROOT"];
        let program_in = |answer: &str| Some(Path::new(answer.lines().last()?).join("bin/go"));
        let answer = LANGUAGE.tool.ask_once(cache, runner, &question, program_in)?;
        let found = Installation::read(&answer).ok_or_else(|| LANGUAGE.tool.unusable(&answer))?;
        ensure!(
            found.release >= OLDEST_RELEASE,
            MissingTool(format!("{} is too old. {}", found.name, LANGUAGE.tool.advice()))
        );
        Ok(found)
    }

    /// Warnings may come before the three lines of the answer.
    fn read(answer: &str) -> Option<Installation> {
        let [.., name, tools, root] = answer.lines().collect::<Vec<_>>()[..] else { return None };
        let release = name.split_once("go1.")?.1.split(|c: char| !c.is_ascii_digit()).next()?;
        let found = Installation {
            root: root.into(),
            tools: tools.into(),
            name: name.to_owned(),
            release: release.parse().ok()?,
        };
        found.tools.join("compile").is_file().then_some(found)
    }

    pub fn version(&self) -> String {
        format!("{}\n{}", self.name, self.root.join("bin/go").display())
    }

    /// Changes whenever the compiler does.
    pub fn identity(&self) -> String {
        let changed = fs::metadata(self.tools.join("compile")).and_then(|file| file.modified());
        format!("{} {:?}", self.version(), changed.ok())
    }

    /// Whether a solution may import this path from the standard library.
    pub fn has_package(&self, path: &str) -> bool {
        let is_public = |part: &str| {
            !["", "internal", "vendor", "cmd", "testdata", "builtin"].contains(&part)
                && part.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        let has_code = |folder: fs::ReadDir| {
            folder.flatten().any(|file| file.path().extension().is_some_and(|it| it == "go"))
        };
        path.split('/').all(is_public)
            && fs::read_dir(self.root.join("src").join(path)).is_ok_and(has_code)
    }

    /// `go` itself, with none of the user's settings, no network and no C compiler.
    pub fn go(&self, build_cache: &Path) -> Command {
        let mut command = Command::new(self.root.join("bin/go"));
        command.env_clear().env("GOROOT", &self.root).env("GOCACHE", build_cache);
        command.env("GOPATH", build_cache.join("path")).env("TMPDIR", build_cache);
        command.envs([("GOENV", "off"), ("GOWORK", "off"), ("GOPROXY", "off")]);
        command.envs([("GOTOOLCHAIN", "local"), ("CGO_ENABLED", "0")]);
        command
    }

    /// `compile` or `link`.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(self.tools.join(name));
        // These tools run briefly, so they are quicker if the garbage collector waits until the heap is large.
        command.env_clear().envs([("GOGC", "off"), ("GOMEMLIMIT", "1GiB")]);
        command
    }

    /// The files that `compile` and `link` may read, besides the packages.
    pub fn access(&self) -> Access {
        Access::system().with(&self.tools)
    }
}
