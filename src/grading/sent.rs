//! One downloaded file, with the facts read from its path and its code.

use std::collections::BTreeSet;
use std::path::Path;

use super::download::{Content, Entry, extension};
use super::senders::Origin;
use crate::problem::{Clues, Problem, Source};
use crate::program::Language;
use crate::syntax::{Import, Kind, Tree, imports};

/// A file with one of these names is a helper, and not a student's name, even at the top of a
/// download.
const HELPER_NAMES: [&str; 10] = [
    "util", "utils", "helper", "helpers", "common", "lib", "setup", "conftest", "__init__", "tests",
];

pub fn is_helper_name(stem: &str) -> bool {
    HELPER_NAMES.contains(&&*stem.to_lowercase())
}

pub struct Sent {
    /// The path that reports show.
    pub path: String,
    pub content: Content,
    /// The position of its download among those given.
    pub download: usize,
    pub modified: u64,
    pub origin: Origin,
    pub clues: Clues,
    /// The problem that it is most likely for, or the reason why there is none.
    pub problem: Result<usize, String>,
    pub imports: Vec<Import>,
    /// The names of its classes.
    pub types: Vec<String>,
    /// The names of its functions and methods, except `main`.
    pub functions: Vec<String>,
    /// The names in `functions` that are not methods.
    pub free_functions: Vec<String>,
    /// The names of its top-level variables and constants, which other files may use without an
    /// import.
    pub variables: Vec<String>,
    /// Its code mentions an assigned problem's function, as a demo or a test does.
    pub is_caller: bool,
}

impl Sent {
    /// `path` is the entry's path, prefixed with the download's if there are several downloads.
    pub fn new(
        path: String,
        download: usize,
        mut entry: Entry,
        origin: Origin,
        problems: &[Problem],
        assigned: &[usize],
    ) -> Sent {
        if let Content::Code(source) | Content::TooLarge(source) = &mut entry.content {
            source.label = origin.own_path.rsplit('/').next().unwrap_or_default().to_owned();
            if let Some(language) = Language::of_header(&source.extension) {
                language.extension().clone_into(&mut source.extension);
            }
        }
        let tree = entry.content.source().and_then(|it| Some(Language::of(it).ok()?.parse(it)));
        let stem = Path::new(&entry.path).with_extension("");
        let clues = Clues::of(problems, &stem.to_string_lossy(), tree.as_ref());
        let problem = match entry.why_not_code() {
            Some(reason) => Err(reason.to_owned()),
            None => clues.likeliest(problems, assigned),
        };
        let imports = tree.as_ref().map(imports).unwrap_or_default();
        let outline = tree.as_ref().map(Tree::outline);
        let [types, variables, mut functions] =
            [Kind::Type, Kind::Variable, Kind::Function].map(|kind| {
                let items = outline.iter().flat_map(|outline| outline.visible(kind));
                items.map(|item| item.name.to_owned()).collect::<Vec<String>>()
            });
        functions.retain(|name| name != "main");
        let free_functions = (outline.iter())
            .flat_map(|outline| {
                outline.visible(Kind::Function).filter(|it| outline.owner(it).is_none())
            })
            .filter(|function| !function.takes_self && function.name != "main")
            .map(|function| function.name.to_owned())
            .collect();
        let is_caller = tree.as_ref().is_some_and(|tree| {
            let mut names = assigned.iter().map(|at| &problems[*at].signature.function);
            names.any(|name| name != "main" && tree.spelling_of(name).is_some())
        });
        drop(outline);
        drop(tree);
        let Entry { content, modified, .. } = entry;
        Sent {
            path,
            content,
            download,
            modified,
            origin,
            clues,
            problem,
            imports,
            types,
            functions,
            free_functions,
            variables,
            is_caller,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.content.source()
    }

    /// The problems whose function the file has: its likeliest problem, and any others in
    /// `assigned`.
    pub fn defined(&self, problems: &[Problem], assigned: &[usize]) -> Vec<usize> {
        let likeliest = self.problem.iter().filter(|at| self.clues.has_function(problems, **at));
        let others = self.clues.solved(problems).filter(|at| assigned.contains(at));
        Vec::from_iter(BTreeSet::from_iter(likeliest.copied().chain(others)))
    }

    /// Whether an unjudged file defines functions that belong to no problem, one of which could be
    /// a solution with the wrong name.
    pub fn may_be_misnamed_solution(&self, problems: &[Problem]) -> bool {
        !(self.functions.is_empty()
            || self.is_caller
            || self.is_named_as_test()
            || self.is_named_as_helper())
            && self.clues.solved(problems).next().is_none()
    }

    pub fn stem(&self) -> &str {
        let stem = Path::new(&self.origin.own_path).file_stem();
        stem.and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    pub fn is_header(&self) -> bool {
        Language::of_header(&extension(&self.origin.own_path)).is_some()
    }

    pub fn is_named_as_test(&self) -> bool {
        let (stem, lower) = (self.stem(), self.stem().to_lowercase());
        let words: Vec<&str> = lower.split(['_', '-', '.']).collect();
        let is_test = |word: &&str| ["test", "tests", "spec", "conftest"].contains(word);
        let mut folders = self.origin.own_path.split('/').rev().skip(1);
        words.first().is_some_and(is_test)
            || words.last().is_some_and(is_test)
            || stem.ends_with("Test")
            || stem.ends_with("Tests")
            || folders.any(|folder| is_test(&folder) || folder == "__tests__")
    }

    pub fn is_named_as_helper(&self) -> bool {
        self.is_header() || is_helper_name(self.stem())
    }
}
