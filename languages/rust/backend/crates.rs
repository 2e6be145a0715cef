//! The crates that LeetCode supplies. They are used from a Cargo project that the user has built for the
//! purpose, since `kata` downloads nothing.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

/// Each with the version that LeetCode has.
const SUPPLIED: [(&str, &str); 3] = [("itertools", "0.14"), ("rand", "0.8"), ("regex", "1")];

/// A built crate.
#[derive(Debug)]
pub struct Crate {
    pub name: &'static str,
    pub library: PathBuf,
    built: SystemTime,
}

impl Crate {
    /// For rustc.
    pub fn flags(&self) -> [String; 2] {
        let (library, folder) = (self.library.display(), self.folder().display());
        [format!("--extern={}={library}", self.name), format!("-Ldependency={folder}")]
    }

    /// Where the crates that it depends on are.
    pub fn folder(&self) -> &Path {
        self.library.parent().unwrap_or(&self.library)
    }
}

fn project() -> Option<PathBuf> {
    // The XDG specification says that a relative path is to be ignored.
    let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(".local/share")))?.join("kata/crates"))
}

/// The supplied crates that `code` uses, in a path such as `rand::random`, a `use` or an `extern crate`.
pub fn named_in(code: &str) -> impl Iterator<Item = &'static str> {
    let is_named = |name: &&str| {
        code.match_indices(name).any(|(at, _)| {
            let (before, after) = (&code[..at], &code[at + name.len()..]);
            !before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && (after.starts_with("::")
                    || before.ends_with("crate ")
                    || before.ends_with("use "))
        })
    };
    SUPPLIED.into_iter().map(|(name, _)| name).filter(is_named)
}

/// The latest build of each crate that `code` names, where there is one.
pub fn installed_for(code: &str) -> Vec<Crate> {
    let latest = |name: &'static str| {
        let prefix = format!("lib{name}-");
        let files = WalkDir::new(project()?.join("target/release")).into_iter().flatten();
        let builds = files.filter_map(|file| {
            let file_name = file.file_name().to_str()?;
            let is_it = file_name.starts_with(&prefix) && file_name.ends_with(".rlib");
            let built = file.metadata().ok().filter(|_| is_it)?.modified().ok()?;
            Some(Crate { name, library: file.into_path(), built })
        });
        builds.max_by_key(|build| build.built)
    };
    named_in(code).filter_map(latest).collect()
}

/// The command that installs a crate. It also rebuilds one that an older rustc built.
pub fn install_command(name: &str) -> Option<String> {
    let (_, version) = SUPPLIED.into_iter().find(|(supplied, _)| *supplied == name)?;
    let project = project()?;
    let folder = shlex::try_quote(project.to_str()?).ok()?;
    let enter = if project.join("Cargo.toml").exists() {
        format!("cd {folder}")
    } else {
        format!("mkdir -p {folder} && cd {folder} && cargo init --lib --vcs none")
    };
    Some(format!(
        "({enter} && cargo add {name}@{version} && cargo build --release --target-dir target)"
    ))
}
