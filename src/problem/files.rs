//! The files that a problem is made of, and the packs that they are in.

use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::{Case, MAX_SPEC_BYTES, Problem, ProblemError, Source};

/// `kata handout` writes an assignment's rules to this file, beside problem.toml.
pub const RULES_FILE: &str = "rules.toml";

/// Limits the walk through folders, since symbolic links may form a loop.
const MAX_DEPTH: usize = 12;

pub struct StoredFile {
    /// `problems` or `solutions`.
    pub tree: &'static str,
    /// The file's path from `problems/ID` or `solutions/ID`.
    pub name: String,
    folder: Folder,
    file_name: String,
}

impl StoredFile {
    /// Returns None for a built-in file, which is not on disk.
    pub fn path(&self) -> Option<PathBuf> {
        let Folder::Disk { path: folder, .. } = &self.folder else { return None };
        Some(folder.join(&self.file_name))
    }

    pub fn text(&self) -> Result<String, ProblemError> {
        let file = self.folder.read(&self.file_name, MAX_SPEC_BYTES)?;
        Ok(file.map(|file| file.text).unwrap_or_default())
    }
}

impl Problem {
    /// The pack that has the problem.toml, followed by the packs that add cases. `None` is the
    /// built-in pack.
    pub fn packs(&self) -> impl Iterator<Item = Option<&Path>> {
        self.folders.iter().map(|folder| match folder {
            Folder::Embedded(_) => None,
            Folder::Disk { pack, .. } => Some(pack.as_path()),
        })
    }

    /// Whether one of its cases comes with `kata`, and not from a user's pack.
    pub fn is_built_in(&self, case: &Case) -> bool {
        matches!(&self.folders[0], Folder::Embedded(own) if Path::new(&case.place.file).starts_with(own))
    }

    pub fn rules_file(&self) -> Result<Option<Source>, ProblemError> {
        self.folders[0].read(RULES_FILE, MAX_SPEC_BYTES)
    }

    /// Whether the problem was imported without a solution, and has not been given one since.
    pub fn awaits_reference(&self) -> bool {
        self.search.without_reference && self.best_solver().is_none()
    }

    /// Fails with advice if the problem has no solver, for commands that need one. A handout has no
    /// solver, and that does not make it broken.
    pub fn ensure_has_solver(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            !self.awaits_reference(),
            "{0} has no reference solution yet; once you trust one of yours, `kata new {0} --from FILE` makes it the reference",
            self.id
        );
        anyhow::ensure!(
            self.best_solver().is_some() || self.solutions.is_folder(),
            "there is no solution to {} here, since its pack came without one; `kata check` judges yours on the stored cases",
            self.id
        );
        Ok(())
    }

    /// All of the problem's files, including the cases that later packs add. Where two names clash,
    /// the later file gets the prefix `more-`.
    pub fn files(&self) -> Result<Vec<StoredFile>, ProblemError> {
        let mut pending = vec![("solutions", String::new(), self.solutions.clone())];
        pending.extend(self.folders.iter().enumerate().rev().map(|(at, folder)| match at {
            0 => ("problems", String::new(), folder.clone()),
            _ => ("problems", "cases/".to_owned(), folder.join("cases")),
        }));
        let mut files: Vec<StoredFile> = Vec::new();
        while let Some((tree, prefix, folder)) = pending.pop() {
            for file_name in folder.names()? {
                let (inner, mut name) = (folder.join(&file_name), format!("{prefix}{file_name}"));
                inner.ensure_in_pack()?;
                if inner.is_folder() {
                    pending.extend(
                        (name.matches('/').count() < MAX_DEPTH).then(|| (tree, name + "/", inner)),
                    );
                    continue;
                }
                while files.iter().any(|file| (file.tree, &file.name) == (tree, &name)) {
                    name.insert_str(prefix.len(), "more-");
                }
                files.push(StoredFile { tree, name, folder: folder.clone(), file_name });
            }
        }
        Ok(files)
    }
}
