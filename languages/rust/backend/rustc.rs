//! Finds the user's Rust compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::LANGUAGE;
use crate::process::{Access, Runner, find_program};
use crate::program::{Cache, MissingTool, c_compiler};

const NO_LINKER: &str = "`cc` was not found, and rustc links with it. Install gcc or clang.";

pub struct Rustc {
    pub rustc: PathBuf,
    /// Linking to the shared standard library makes a build 200 times smaller.
    pub shared_std: Option<PathBuf>,
    /// Changes whenever the compiler does.
    pub identity: String,
    pub access: Access,
}

impl Rustc {
    pub fn find(cache: &Cache, runner: &Runner) -> Result<Rustc> {
        let mut rustc = LANGUAGE.tool.path();
        let question = ["--print=sysroot", "--print=target-libdir"];
        let output = LANGUAGE
            .tool
            .ask_once(cache, runner, &question, |output| Some(installation(output)?.0))?;
        let (real, libraries) =
            installation(&output).ok_or_else(|| LANGUAGE.tool.unusable(&output))?;
        // The real rustc is run directly. rustup's proxy would slow every build, and cannot run in the sandbox.
        let changed = fs::metadata(&real).and_then(|file| file.modified()).ok();
        if changed.is_some() {
            rustc = real;
        }
        let std_file = |extension: &str| {
            let files = fs::read_dir(libraries).ok()?.flatten();
            let is_std = |name: &str| name.starts_with("libstd-") && name.ends_with(extension);
            files
                .filter(|file| is_std(&file.file_name().to_string_lossy()))
                .map(|file| file.path())
                .max()
        };
        // On macOS the loader would also need a search path in each solution.
        let shared_std = std_file(".so").filter(|path| path.exists());
        let identity = format!("{rustc:?} {changed:?} {:?} {shared_std:?}", std_file(".rlib"));
        let linker = Path::new("cc");
        ensure!(find_program(linker).is_some(), MissingTool(NO_LINKER.to_owned()));
        let access = c_compiler::access(linker).with_program(&rustc).with(libraries);
        Ok(Rustc { access, rustc, shared_std, identity })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.rustc);
        command.envs([("RUSTC_ICE", "0"), ("CCACHE_DISABLE", "1")]);
        // A parent build's job server is not passed on, and rustc would warn about that.
        command.env_remove("CARGO_MAKEFLAGS").env_remove("MAKEFLAGS").env_remove("MFLAGS");
        command
    }
}

/// The compiler itself and its folder of libraries, from the folders that it printed.
fn installation(output: &str) -> Option<(PathBuf, &Path)> {
    let mut folders = output.lines().rev().map(Path::new).filter(|path| path.is_absolute());
    let libraries = folders.next()?;
    Some((folders.next()?.join("bin/rustc"), libraries))
}
