//! The host is the small process that loads, confines and measures a solution. Its source is languages/native/host.c,
//! which is compiled along with `kata`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::cache::{Cache, Entry, Key};
use crate::process::can_execute;

const FILE: &str = "kata-host";
/// What a solution's library exports for the host to call.
pub const USUAL_SYMBOL: &str = "kata_call";

pub struct Host(Entry);

impl Host {
    pub fn program(cache: &Cache) -> Result<Host> {
        Host::extract(cache, include_bytes!(concat!(env!("OUT_DIR"), "/host")))
    }

    /// The host as a shared library, for an interpreter to load.
    pub fn library(cache: &Cache) -> Result<Host> {
        Host::extract(cache, include_bytes!(concat!(env!("OUT_DIR"), "/host-library")))
    }

    fn extract(cache: &Cache, bytes: &[u8]) -> Result<Host> {
        let entry = cache.get_or_make(&Key::new("host").with(bytes), |folder| {
            fs::write(folder.join(FILE), bytes)?;
            Ok(fs::set_permissions(folder.join(FILE), Permissions::from_mode(0o755))?)
        })?;
        ensure!(
            can_execute(&entry.files().join(FILE)),
            "{}: programs cannot be run from there. Is it mounted with `noexec`?",
            cache.unusable()
        );
        Ok(Host(entry))
    }

    pub fn is_intact(&self) -> bool {
        self.0.is_intact()
    }

    pub fn path(&self) -> PathBuf {
        self.0.files().join(FILE)
    }

    /// Answers each request by calling `symbol` in the library `solution`. `preload` is loaded once,
    /// outside the sandbox, so it must never be a learner's code.
    pub fn serve(&self, preload: Option<&Path>, solution: &Path, symbol: &str) -> Command {
        let mut command = self.command();
        command.args(preload).arg(solution).arg(symbol);
        command
    }

    /// Answers each request by starting `executable`, whose harness reads the request itself.
    pub fn execute(&self, executable: &Path) -> Command {
        let mut command = self.command();
        command.arg("--exec").arg(executable);
        command
    }

    /// Starts a resident runtime, such as the JVM, as a child of the host, which reports how it ends.
    pub fn guard(&self, runtime: &Path) -> Command {
        let mut command = self.command();
        command.arg("--guard").arg(runtime);
        command
    }

    /// A solution sees nothing of the user's environment.
    fn command(&self) -> Command {
        let mut command = Command::new(self.path());
        command.env_clear();
        command
    }
}
