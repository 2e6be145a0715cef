//! Works out which problem a learner's file solves.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::files;
use crate::problem::{Catalogue, Clues, Problem, Source};
use crate::program::Language;

/// Guesses from the file's name and the functions that it defines. The inner error says why no
/// single problem fits best.
pub fn infer_problem(catalogue: &Catalogue, path: &Path) -> Result<Result<Problem>> {
    let (mut problems, source) = (catalogue.load_all()?.0, Source::of_solution(path)?);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let clues = Clues::of(&problems, &stem, Some(&Language::of(&source)?.parse(&source)));
    let position = clues.likeliest(&problems, &[]).map_err(|why| {
        anyhow!("{0} {why}; name its problem: kata check PROBLEM {0}", source.label)
    });
    Ok(position.map(|position| problems.swap_remove(position)))
}

/// Whether the file defines the problem's function. A file such as `test_subsets.py` is named after
/// a problem, but does not.
pub fn has_function(problem: &Problem, path: &Path) -> Result<bool> {
    let (problems, source) = (std::slice::from_ref(problem), Source::of_solution(path)?);
    let clues = Clues::of(problems, "", Some(&Language::of(&source)?.parse(&source)));
    Ok(clues.has_function(problems, 0))
}

/// The id of the problem for which `kata start` writes a file of this name. It works even if the
/// problem is broken.
pub fn named_for<'c>(catalogue: &'c Catalogue, path: &Path) -> Option<&'c str> {
    let stem = files::given_stem(path)?;
    catalogue.ids().find(|id| files::stem(id) == stem)
}
