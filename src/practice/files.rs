//! The names of a learner's files, and the stubs that they start as.

use std::ffi::OsStr;
use std::path::Path;

use crate::problem::{MAX_SOURCE_BYTES, Problem, Source};
use crate::program::Language;

/// `min_turns` for `min-turns`.
pub fn stem(id: &str) -> String {
    id.replace(|c: char| !c.is_alphanumeric(), "_")
}

/// Returns `min_turns` for `min_turns.py`, or for a mock interview's `min_turns.1.py`. Returns None
/// for a name that `kata` would not give, such as `min_turns.old.py`.
pub fn given_stem(path: &Path) -> Option<&str> {
    let is_numbered = |rest: &OsStr| rest.to_string_lossy().parse::<u32>().is_ok();
    let is_ours = Path::new(path.file_stem()?).extension().is_none_or(is_numbered);
    path.file_prefix()?.to_str().filter(|_| is_ours)
}

/// The short hash that identifies a file's text in the history.
pub fn hash(source: &Source) -> String {
    blake3::hash(source.text.as_bytes()).to_hex()[..16].to_owned()
}

pub fn stub(problem: &Problem, language: &Language, statement: &str) -> String {
    // Java reads `\u` as an escape even in a comment.
    let commented = |line: &str| {
        format!("{} {}", language.comment, line.replace("\\u", "\\ u")).trim_end().to_owned() + "\n"
    };
    format!(
        "{}\n{}",
        statement.lines().map(commented).collect::<String>(),
        language.stub(&problem.signature)
    )
}

/// Whether the file is still the stub, with nothing but comments above it.
pub fn is_untouched(source: &Source, problem: &Problem, language: &Language) -> bool {
    let above = source.text.strip_suffix(&language.stub(&problem.signature));
    above.is_some_and(|above| {
        above.lines().all(|line| line.is_empty() || line.starts_with(language.comment))
    })
}

/// Like [`is_untouched`], for a file on disk. False if the file cannot be read.
pub fn is_blank(path: &Path, problem: &Problem, language: &Language) -> bool {
    Source::read(path, MAX_SOURCE_BYTES)
        .is_ok_and(|source| is_untouched(&source, problem, language))
}
