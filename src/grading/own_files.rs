//! Finds which of a student's other files a solution needs.
//!
//! Each file asks for some names, such as the modules that it imports, and answers to some, such as
//! its own module name. Files are matched through a table of names, since comparing every pair
//! would be too slow for a student who sends thousands.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::sent::Sent;
use crate::problem::Source;
use crate::program::{FoundBy, Language};

/// The most files to consider that answer to the same name in one folder.
const MAX_NAMESAKES: usize = 8;

/// Used in a [`Name`] in place of a language's id for all languages with `#include`, because C and
/// C++ may share headers.
const INCLUDED: &str = "#include";

/// A language's id, and a name by which one file refers to another.
pub type Name = (&'static str, String);

fn language(file: &Sent) -> Option<&'static Language> {
    Language::of(file.source()?).ok()
}

fn in_language(language: &Language, names: Vec<String>) -> Vec<Name> {
    let id = if language.files.found_by == FoundBy::Include { INCLUDED } else { language.id };
    names.into_iter().map(|name| (id, name)).collect()
}

/// The names that the file defines and other files can use without an import, such as Java's
/// classes.
fn shared_names(file: &Sent) -> Vec<String> {
    match language(file).map(|language| language.files.found_by) {
        Some(FoundBy::Type) => file.types.clone(),
        Some(FoundBy::Name) => [&file.types[..], &file.free_functions, &file.variables].concat(),
        _ => Vec::new(),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A made-up name that links a header to its implementation: `maze.h` asks for it, and `maze.cpp`
/// answers to it.
pub fn body_of(file: &Sent) -> Name {
    (INCLUDED, format!("body of {}", file.stem()))
}

pub fn asked_for(file: &Sent) -> Vec<Name> {
    let Some(language) = language(file) else { return Vec::new() };
    let imports = file.imports.iter();
    let names: Vec<String> = match language.files.found_by {
        FoundBy::Type | FoundBy::Name => {
            let text = file.source().map_or("", |source| &source.text);
            let words: BTreeSet<&str> =
                text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            let own: HashSet<String> = shared_names(file).into_iter().collect();
            words.into_iter().filter(|word| !own.contains(*word)).map(str::to_owned).collect()
        }
        FoundBy::Include => (imports.map(|import| file_name(Path::new(&import.module))))
            .chain(file.is_header().then(|| body_of(file).1))
            .collect(),
        FoundBy::Import => imports
            .flat_map(|import| {
                let words = || import.module.split(['.', '/', ':']);
                let folder = words().next_back().unwrap_or_default();
                let from_folder = import.member.iter().map(move |name| format!("{folder}/{name}"));
                words().map(str::to_owned).chain(from_folder)
            })
            .collect(),
    };
    in_language(language, names)
}

pub fn answers_to(file: &Sent) -> Vec<Name> {
    let Some(language) = language(file) else { return Vec::new() };
    let path = Path::new(&file.origin.own_path);
    let names = match language.files.found_by {
        FoundBy::Type | FoundBy::Name => shared_names(file),
        FoundBy::Include if file.is_header() => vec![file_name(path)],
        FoundBy::Include => vec![file_name(path), body_of(file).1],
        FoundBy::Import => {
            let folder = path.parent().map(file_name).unwrap_or_default();
            let is_index =
                !folder.is_empty() && language.files.index.as_deref() == Some(file.stem());
            let name = if is_index { &folder } else { file.stem() };
            // `from . import util` asks for `/util`.
            vec![name.to_owned(), format!("{folder}/{name}"), format!("/{name}")]
        }
    };
    in_language(language, names)
}

pub fn answers_to_any(file: &Sent, names: &HashSet<Name>) -> bool {
    answers_to(file).iter().any(|name| names.contains(name))
}

/// The names that the files at the indices in `pending` ask for, directly or through other `files`.
pub fn asked_for_transitively(files: &[&Sent], mut pending: Vec<usize>) -> HashSet<Name> {
    let mut by_name: HashMap<Name, Vec<usize>> = HashMap::new();
    for (at, file) in files.iter().enumerate() {
        answers_to(file).into_iter().for_each(|name| by_name.entry(name).or_default().push(at));
    }
    let (mut asked, mut seen) = (HashSet::new(), HashSet::<usize>::from_iter(pending.clone()));
    while let Some(at) = pending.pop() {
        for name in asked_for(files[at]) {
            let found = by_name.remove(&name).unwrap_or_default();
            pending.extend(found.into_iter().filter(|at| seen.insert(*at)));
            asked.insert(name);
        }
    }
    asked
}

/// One student's files, by the names that they answer to.
pub struct OwnFiles<'a> {
    /// Keyed by name, and then by every folder above the file. A path here starts with the index of
    /// its download.
    by_name: HashMap<Name, HashMap<PathBuf, Vec<&'a Sent>>>,
}

fn place(file: &Sent) -> PathBuf {
    Path::new(&file.download.to_string()).join(&file.origin.own_path)
}

impl<'a> OwnFiles<'a> {
    pub fn new(files: &[&'a Sent]) -> Self {
        // Of two files with the same name, the one in the higher folder wins, and then the one that
        // was sent last.
        let mut files = files.to_vec();
        files.sort_by_key(|file| {
            (
                file.origin.own_path.matches('/').count(),
                Reverse((file.origin.upload, file.download)),
            )
        });
        let mut by_name: HashMap<Name, HashMap<PathBuf, Vec<&Sent>>> = HashMap::new();
        for file in files {
            for name in answers_to(file) {
                let by_folder = by_name.entry(name).or_default();
                for folder in place(file).ancestors().skip(1) {
                    let namesakes = by_folder.entry(folder.to_owned()).or_default();
                    namesakes.extend((namesakes.len() < MAX_NAMESAKES).then_some(file));
                }
            }
        }
        OwnFiles { by_name }
    }

    /// The files that the solution needs, directly or through another file. Each comes with a copy
    /// of its source, labelled with its path from the solution's folder, or with just its name if
    /// it is outside that folder.
    pub fn needed_by(&self, solution: &'a Sent) -> Vec<(&'a Sent, Source)> {
        let folder = Path::new(&solution.origin.own_path).parent().unwrap_or(Path::new(""));
        let label = |file: &Sent| {
            let path = Path::new(&file.origin.own_path);
            path.strip_prefix(folder).map_or(file_name(path), |it| it.display().to_string())
        };
        let (start, mut labels) = (place(solution), HashSet::from([label(solution)]));
        let (mut needed, mut unseen) = (Vec::new(), vec![solution]);
        let Some(own_language) = language(solution) else { return needed };
        while let Some(user) = unseen.pop() {
            let taken = shared_names(user);
            for by_folder in asked_for(user).iter().filter_map(|name| self.by_name.get(name)) {
                let nearest = start.ancestors().find_map(|folder| by_folder.get(folder));
                for file in nearest.into_iter().flatten() {
                    // Two attempts at one problem define the same names, and cannot be built
                    // together.
                    let is_rival = shared_names(file).iter().any(|name| taken.contains(name));
                    let fits = file.is_header() || language(file) == Some(own_language);
                    if let Some(source) = file.source().filter(|_| fits && !is_rival)
                        && labels.insert(label(file))
                    {
                        needed.push((*file, Source { label: label(file), ..source.clone() }));
                        unseen.push(file);
                    }
                }
            }
        }
        needed
    }
}
