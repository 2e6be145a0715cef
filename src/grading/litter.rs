//! Recognises the files that `kata` itself leaves in a student's folder. They are included when the
//! folder is zipped, but should be neither judged nor listed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::problem::{RULES_FILE, Role};
use crate::program::LANGUAGES;

/// The files that `kata start` and `kata check` create in `practice/`, apart from each language's
/// editor files.
const IN_PRACTICE: [&str; 3] = ["history.jsonl", ".gitignore", ".gitattributes"];
/// The files of a handout in `problems/ID/`, apart from the problem's code.
const IN_PROBLEM: [&str; 4] = ["problem.toml", "statement.md", "cases", RULES_FILE];

/// The folders of a download that `kata` made.
pub struct KataFolders {
    practice: HashSet<PathBuf>,
    problems: HashSet<PathBuf>,
}

impl KataFolders {
    pub fn among<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> KataFolders {
        let holding = |name: &str| {
            let files = paths.clone().map(Path::new).filter(|path| path.ends_with(name));
            files.filter_map(Path::parent).map(Path::to_owned).collect()
        };
        KataFolders { practice: holding("history.jsonl"), problems: holding("problem.toml") }
    }

    /// Whether `kata` created this file. A solution that was saved in one of these folders is not
    /// litter.
    pub fn is_litter(&self, path: &str) -> bool {
        Path::new(path).ancestors().any(|path| {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return false;
            };
            let manifests = (LANGUAGES.iter().filter_map(|it| it.manifest.as_ref()))
                .flat_map(|it| it.by_products.iter().copied().chain([it.file_name]));
            let is_for_editors = || {
                // A mock interview's folder, one level down, has editor files too.
                folder.ancestors().take(2).any(|it| self.practice.contains(it))
                    && LANGUAGES.iter().flat_map(|it| it.editor_file_names()).any(|own| own == name)
            };
            let is_role = |role: &Role| path.file_stem().is_some_and(|stem| stem == role.stem());
            self.practice.contains(folder)
                && IN_PRACTICE.into_iter().chain(manifests).any(|own| own == name)
                || is_for_editors()
                || self.problems.contains(folder)
                    && (IN_PROBLEM.iter().any(|own| *own == name)
                        || Role::OTHERS.iter().any(is_role))
        })
    }
}
