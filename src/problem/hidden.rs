//! Finds hidden cases that are in a pack but were not loaded, for instance because a later pack
//! replaced the problem. Grading without them would silently give wrong marks.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::cases::is_cases_file;
use super::pairs::has_extension;
use super::{MAX_INPUT_BYTES, Problem, Source};

impl Problem {
    /// The first file in `pack` that has hidden cases of this problem and was not loaded. A copy of
    /// a loaded file does not count.
    pub fn unloaded_hidden_cases(&self, pack: &Path) -> Option<PathBuf> {
        let folder = pack.join("problems").join(&self.id);
        let read = |path: &Path| Some(Source::read(path, MAX_INPUT_BYTES).ok()?.text);
        let loaded: HashSet<&Path> =
            self.cases.iter().filter(|it| it.hidden).map(|it| it.place.file.as_ref()).collect();
        let is_copy_of_loaded = |path: &Path| {
            let text = read(path);
            loaded.iter().any(|file| file.file_name() == path.file_name() && read(file) == text)
        };
        let holds_hidden = |path: &Path| match is_cases_file(&path.to_string_lossy()) {
            true => read(path).is_some_and(|text| has_hidden_case(&text)),
            false => path.starts_with(folder.join("cases/secret")) && has_extension(path, "in"),
        };
        let is_visible =
            |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        let entries =
            WalkDir::new(&folder).sort_by_file_name().into_iter().filter_entry(is_visible);
        let mut files =
            entries.flatten().map(walkdir::DirEntry::into_path).filter(|it| it.is_file());
        files.find(|path| {
            !loaded.contains(&**path) && holds_hidden(path) && !is_copy_of_loaded(path)
        })
    }
}

fn has_hidden_case(text: &str) -> bool {
    let is_hidden = |case: &toml::Value| case.get("hidden") == Some(&true.into());
    text.parse::<toml::Table>().is_ok_and(|file| {
        file.get("cases").and_then(toml::Value::as_array).is_some_and(|it| it.iter().any(is_hidden))
    })
}
