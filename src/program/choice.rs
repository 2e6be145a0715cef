//! What decides which installation a command such as `python3` starts.
//!
//! Asking the command itself takes longer than running a problem's cases, above all through a version
//! manager. So its answer is cached for as long as nothing that it depends on has changed.

use std::env;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::cache::Key;
use crate::process::find_program;

/// Version managers that are made like pyenv: the prefix of their variables, and the file that
/// chooses a version for a folder.
const SHIM_MAKERS: [(&str, &str); 2] = [("PYENV", ".python-version"), ("NODENV", ".node-version")];

/// A key that changes whenever `command` may stop leading to `program`, or that is replaced. Nothing
/// for a wrapper or a version manager that chooses by rules which we do not know.
pub fn key(command: &Path, program: &Path) -> Option<Key> {
    let found = find_program(command)?;
    let rules = if is_same_file(&found, program) {
        Key::new("direct")
    } else {
        rustup(&found).or_else(|| SHIM_MAKERS.iter().find_map(|it| shim(&found, program, it)))?
    };
    let file = fs::metadata(program).ok()?;
    let version = (file.ino(), file.len(), file.ctime(), file.ctime_nsec());
    Some(rules.with(format!("{found:?} {:?} {version:?}", program.canonicalize().ok()?)))
}

fn rustup(proxy: &Path) -> Option<Key> {
    if !is_same_file(proxy, &proxy.with_file_name("rustup")) {
        return None;
    }
    let home = (env::var_os("RUSTUP_HOME").map(PathBuf::from))
        .or_else(|| Some(env::home_dir()?.join(".rustup")))?;
    let named = env::var_os("RUSTUP_TOOLCHAIN");
    // Installing, removing or linking a toolchain changes this folder.
    let installed = fs::metadata(home.join("toolchains")).ok()?.modified().ok()?;
    let settings = fs::read(home.join("settings.toml")).ok()?;
    Some(Key::new("rustup").with(settings).with(format!("{home:?} {named:?} {installed:?}")))
}

fn shim(shim: &Path, program: &Path, (prefix, local_file): &(&str, &str)) -> Option<Key> {
    let root = shim.parent().filter(|folder| folder.ends_with("shims"))?.parent()?;
    let versions = root.join("versions");
    // The version called `system` is looked for on the PATH, and `PYENV_DIR` in other folders.
    if !program.starts_with(&versions) || env::var_os(format!("{prefix}_DIR")).is_some() {
        return None;
    }
    let script =
        fs::read_to_string(shim).ok().filter(|it| it.contains(&format!("{prefix}_ROOT")))?;
    let named = env::var_os(format!("{prefix}_VERSION"));
    let installed = fs::metadata(versions).ok()?.modified().ok()?;
    // Tools are asked in the root folder.
    let files = [root.join("version"), Path::new("/").join(local_file)].map(|it| fs::read(it).ok());
    Some(Key::new("shim").with(script).with(format!("{named:?} {installed:?} {files:?}")))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some() && identity(one) == identity(other)
}
