//! Every file of a problem, for copying it.

use std::path::PathBuf;

use super::folder::Folder;
use super::{MAX_SPEC_BYTES, Problem, ProblemError};

/// Links may form a loop.
const MAX_DEPTH: usize = 12;

pub struct StoredFile {
    /// `problems` or `solutions`.
    pub tree: &'static str,
    /// From the problem's own folder there.
    pub name: String,
    folder: Folder,
    own_name: String,
}

impl StoredFile {
    /// Nothing for a file that is built in.
    pub fn path(&self) -> Option<PathBuf> {
        if let Folder::Disk(folder) = &self.folder {
            Some(folder.join(&self.own_name))
        } else {
            None
        }
    }

    pub fn text(&self) -> Result<String, ProblemError> {
        Ok(self
            .folder
            .read(&self.own_name, MAX_SPEC_BYTES)?
            .map(|file| file.text)
            .unwrap_or_default())
    }
}

impl Problem {
    /// With the cases that later packs add, under names that do not clash.
    pub fn files(&self) -> Result<Vec<StoredFile>, ProblemError> {
        let mut unseen = vec![("solutions", String::new(), self.solutions.clone())];
        unseen.extend(self.folders.iter().enumerate().rev().map(|(at, folder)| match at {
            0 => ("problems", String::new(), folder.clone()),
            _ => ("problems", "cases/".to_owned(), folder.join("cases")),
        }));
        let mut files: Vec<StoredFile> = Vec::new();
        while let Some((tree, prefix, folder)) = unseen.pop() {
            for own_name in folder.names()? {
                let (inner, mut name) = (folder.join(&own_name), format!("{prefix}{own_name}"));
                if inner.is_folder() {
                    unseen.extend(
                        (name.matches('/').count() < MAX_DEPTH).then(|| (tree, name + "/", inner)),
                    );
                    continue;
                }
                while files.iter().any(|file| (file.tree, &file.name) == (tree, &name)) {
                    name.insert_str(prefix.len(), "more-");
                }
                files.push(StoredFile { tree, name, folder: folder.clone(), own_name });
            }
        }
        Ok(files)
    }
}
