//! The files of a new problem, collected in memory. Either all of them are written, or none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::problem::{Catalogue, Source};
use crate::value::Value;
use crate::wording::quote;

const MAX_ID_LENGTH: usize = 64;

#[derive(Clone, Default)]
pub struct Draft {
    /// Each file's top folder (`problems` or `solutions`), its path inside the problem's folder
    /// there, and its content.
    files: Vec<(&'static str, String, Content)>,
    /// Notes for the author, on what was left out and what was guessed.
    pub notes: Vec<String>,
}

#[derive(Clone)]
enum Content {
    Text(String),
    CopyOf(PathBuf),
    /// A program's input or output.
    Lines(Value),
}

impl Draft {
    pub fn add(&mut self, tree: &'static str, name: &str, text: impl Into<String>) {
        self.files.push((tree, name.to_owned(), Content::Text(text.into())));
    }

    pub fn add_reference(&mut self, solution: &Source) {
        self.add("solutions", &format!("reference.{}", solution.extension), &solution.text);
    }

    pub fn copy(&mut self, tree: &'static str, name: &str, original: &Path) {
        self.files.push((tree, name.to_owned(), Content::CopyOf(original.to_owned())));
    }

    pub fn add_lines(&mut self, tree: &'static str, name: &str, text: Value) {
        self.files.push((tree, name.to_owned(), Content::Lines(text)));
    }

    /// Writes the files into the local pack, and returns their paths.
    pub fn write(&self, catalogue: &Catalogue, id: &str) -> Result<Vec<PathBuf>> {
        ensure_free(catalogue, id)?;
        self.write_to(catalogue.local_pack(), id)
    }

    pub fn write_to(&self, pack: &Path, id: &str) -> Result<Vec<PathBuf>> {
        let path = |tree: &str, name: &str| pack.join(tree).join(id).join(name);
        let paths: Vec<PathBuf> =
            self.files.iter().map(|(tree, name, _)| path(tree, name)).collect();
        for path in &paths {
            ensure!(path.symlink_metadata().is_err(), "{} already exists", path.display());
        }
        let mut written = Vec::new();
        for (path, (_, _, content)) in paths.iter().zip(&self.files) {
            let mut write = || {
                fs::create_dir_all(path.parent().unwrap_or(path))?;
                let mut file = File::create_new(path)?;
                written.push(path);
                match content {
                    Content::Text(text) => file.write_all(text.as_bytes()),
                    Content::Lines(text) => text.write_lines(file),
                    Content::CopyOf(original) => {
                        io::copy(&mut File::open(original)?, &mut file).map(drop)
                    }
                }
            };
            if let Err(error) = write() {
                roll_back(&written, path, pack);
                return Err(error).with_context(|| format!("cannot write {}", path.display()));
            }
        }
        Ok(paths)
    }
}

pub fn ensure_free(catalogue: &Catalogue, id: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    ensure!(
        id.split('-').all(is_word) && id.len() <= MAX_ID_LENGTH,
        "{} cannot be an id; use up to {MAX_ID_LENGTH} lower-case letters, digits and hyphens, as in `coin-sums`",
        quote(id)
    );
    ensure!(
        catalogue.ids().all(|known| known != id),
        "there is already a problem named {}",
        quote(id)
    );
    Ok(())
}

/// Removes what was written. Half a problem would be broken, and would block a second attempt.
fn roll_back(written: &[&PathBuf], failed: &Path, pack: &Path) {
    written.iter().for_each(|path| drop(fs::remove_file(path)));
    for path in written.iter().map(|path| path.as_path()).chain([failed]) {
        let is_problems_own =
            |folder: &&Path| folder.strip_prefix(pack).is_ok_and(|it| it.iter().count() > 1);
        // `remove_dir` leaves alone any folder that still holds other files.
        path.ancestors()
            .skip(1)
            .take_while(is_problems_own)
            .for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// Quotes a string for TOML.
pub fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}
