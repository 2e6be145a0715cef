//! Detects when a command such as `python3` may have changed to a different installation.
//!
//! Asking the command where it is installed takes longer than running a problem's cases, especially through a version
//! manager. So its answer is cached under a key that covers everything the answer depends on.

use std::env;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::cache::Key;
use crate::process::find_program;

/// `version_manager` in a language's `[tool]`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", bound = "'de: 'static")]
pub enum VersionManager {
    Shims(Shims),
    Proxy(Proxy),
}

/// A manager like pyenv. It keeps scripts in `ROOT/shims`, which start a program in `ROOT/versions`.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shims {
    /// The prefix of its environment variables, such as `PYENV`.
    prefix: &'static str,
    /// The file that chooses a version for a folder.
    local_file: &'static str,
}

/// A manager like rustup, where the command is a link to the manager itself.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proxy {
    name: &'static str,
    /// The variable that names the manager's home folder. The default is `~/.NAME`.
    home_variable: &'static str,
    version_variable: &'static str,
    /// Paths in the home folder: the folder of installed versions, and the file that chooses one.
    installed: &'static str,
    settings: &'static str,
}

/// Returns a key that changes whenever `command` may stop leading to `program`, or `program` is replaced. Returns None
/// for a wrapper or version manager whose rules we do not know.
pub fn key(command: &Path, program: &Path, manager: Option<&VersionManager>) -> Option<Key> {
    let found = find_program(command)?;
    let rules = if is_same_file(&found, program) {
        Key::new("direct")
    } else {
        match manager? {
            VersionManager::Shims(rules) => shim(&found, program, rules)?,
            VersionManager::Proxy(rules) => proxy(&found, rules)?,
        }
    };
    let file = fs::metadata(program).ok()?;
    let version = (file.ino(), file.len(), file.ctime(), file.ctime_nsec());
    Some(rules.with(format!("{found:?} {:?} {version:?}", program.canonicalize().ok()?)))
}

fn proxy(proxy: &Path, rules: &Proxy) -> Option<Key> {
    if !is_same_file(proxy, &proxy.with_file_name(rules.name)) {
        return None;
    }
    let home = (env::var_os(rules.home_variable).map(PathBuf::from))
        .or_else(|| Some(env::home_dir()?.join(format!(".{}", rules.name))))?;
    let named = env::var_os(rules.version_variable);
    // Installing, removing or linking a toolchain changes this folder.
    let installed = fs::metadata(home.join(rules.installed)).ok()?.modified().ok()?;
    let settings = fs::read(home.join(rules.settings)).ok()?;
    Some(Key::new("proxy").with(settings).with(format!("{home:?} {named:?} {installed:?}")))
}

fn shim(shim: &Path, program: &Path, Shims { prefix, local_file }: &Shims) -> Option<Key> {
    let root = shim.parent().filter(|folder| folder.ends_with("shims"))?.parent()?;
    let versions = root.join("versions");
    // We cannot follow two of the rules: the version `system` is looked up on the PATH, and `PREFIX_DIR` makes the
    // manager look in other folders.
    if !program.starts_with(&versions) || env::var_os(format!("{prefix}_DIR")).is_some() {
        return None;
    }
    let script =
        fs::read_to_string(shim).ok().filter(|it| it.contains(&format!("{prefix}_ROOT")))?;
    let named = env::var_os(format!("{prefix}_VERSION"));
    let installed = fs::metadata(versions).ok()?.modified().ok()?;
    // Tools are run in `/` when they are asked, so only a version file there applies.
    let files = [root.join("version"), Path::new("/").join(local_file)].map(|it| fs::read(it).ok());
    Some(Key::new("shim").with(script).with(format!("{named:?} {installed:?} {files:?}")))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some() && identity(one) == identity(other)
}
