//! One file of a download: whose it is, and what it looks like by itself.

use std::path::Path;

use super::download::{Content, Entry, HEADERS};
use super::names::Sender;
use crate::problem::{Problem, Source, defined_in, infer};
use crate::program::Language;
use crate::syntax::{Import, Kind, imports};
use crate::wording::same_name;

/// At the top of a download, a file of one of these names is not named for a student.
const HELPER_NAMES: [&str; 10] = [
    "util", "utils", "helper", "helpers", "common", "lib", "setup", "conftest", "__init__", "tests",
];

pub struct Sent {
    pub entry: Entry,
    pub sender: Option<Sender>,
    /// Its path as the student had it.
    pub own_path: String,
    /// It lies at the top of the download, and its name alone says whose it is.
    pub is_loose: bool,
    /// The problem that it is named for or whose function it has, or else the reason that there is none.
    pub problem: Result<usize, String>,
    pub defines_function: bool,
    pub imports: Vec<Import>,
    /// The names of its classes.
    pub types: Vec<String>,
}

impl Sent {
    /// With `owner`, every file is that one student's.
    pub fn new(
        mut entry: Entry,
        problems: &[Problem],
        assigned: &[usize],
        owner: Option<&str>,
    ) -> Sent {
        let is_folder = matches!(entry.content, Content::PassedOver { is_folder: true, .. });
        let mut parts: Vec<&str> = entry.path.split('/').collect();
        // A class may also be sorted by problem first.
        if parts.len() > 1
            && owner.is_none()
            && problems.iter().any(|problem| same_name(&problem.id, parts[0]))
        {
            parts.remove(0);
        }
        let is_code = matches!(entry.content, Content::Code(_) | Content::TooLarge(_));
        let is_file = parts.len() == 1 && !is_folder;
        let (stem, ending) = match parts[0].rsplit_once('.') {
            Some((stem, extension)) if is_file || extension.eq_ignore_ascii_case("zip") => {
                (stem, &parts[0][stem.len()..])
            }
            _ => (parts[0], ""),
        };
        let sender = Sender::of(stem, problems);
        let is_loose = is_file && sender.id.is_none() && owner.is_none();
        let own_path = match owner {
            Some(_) => entry.path.clone(),
            None if is_file => sender.own_name.clone() + ending,
            None => parts[1..].join("/"),
        };
        // A stray file at the top, such as a README, is nobody's, and so is a tool's folder there.
        let is_work = is_code
            || entry.is_unread_code()
            || [".zip", ".ipynb", ".7z", ".rar"].contains(&&*ending.to_lowercase());
        let is_tool = is_folder
            && parts.len() == 1
            && matches!(entry.content, Content::PassedOver { reason, .. } if reason.contains("tool"));
        let sender = match owner {
            Some(name) => Some(Sender { name: name.to_owned(), ..Sender::default() }),
            None => Some(sender).filter(|_| {
                !is_tool
                    && (!is_loose || is_work)
                    && (is_code || !stem.starts_with('.') && !stem.is_empty())
            }),
        };

        let without_extension =
            Path::new(&entry.path).with_extension("").to_string_lossy().into_owned();
        let (mut defines_function, mut found_imports, mut types) = (false, Vec::new(), Vec::new());
        let problem = match &mut entry.content {
            Content::Code(source) | Content::TooLarge(source) => {
                if HEADERS.contains(&&*source.extension) {
                    "cpp".clone_into(&mut source.extension);
                }
                let tree = Language::of(source).ok().map(|language| language.parse(source));
                let problem = infer(problems, &without_extension, tree.as_ref(), assigned);
                if let Some(tree) = &tree {
                    defines_function =
                        problem.as_ref().is_ok_and(|at| defined_in(&problems[*at], tree));
                    found_imports = imports(tree);
                    types = tree
                        .outline()
                        .visible(Kind::Type)
                        .map(|item| item.name.to_owned())
                        .collect();
                }
                problem
            }
            Content::Unread(reason) => Err(reason.clone()),
            Content::PassedOver { reason, .. } => Err((*reason).to_owned()),
        };
        Sent {
            entry,
            sender,
            own_path,
            is_loose,
            problem,
            defines_function,
            imports: found_imports,
            types,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        if let Content::Code(source) | Content::TooLarge(source) = &self.entry.content {
            Some(source)
        } else {
            None
        }
    }

    pub fn stem(&self) -> &str {
        Path::new(&self.own_path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    pub fn is_header(&self) -> bool {
        self.own_path
            .rsplit_once('.')
            .is_some_and(|(_, extension)| HEADERS.contains(&&*extension.to_lowercase()))
    }

    pub fn is_named_as_test(&self) -> bool {
        let (stem, lower) = (self.stem(), self.stem().to_lowercase());
        let words: Vec<&str> = lower.split(['_', '-', '.']).collect();
        let is_test = |word: &&str| ["test", "tests", "spec", "conftest"].contains(word);
        words.first().is_some_and(is_test)
            || words.last().is_some_and(is_test)
            || stem.ends_with("Test")
            || stem.ends_with("Tests")
            || self
                .own_path
                .split('/')
                .rev()
                .skip(1)
                .any(|folder| is_test(&folder) || folder == "__tests__")
    }

    pub fn is_named_as_helper(&self) -> bool {
        self.is_header() || HELPER_NAMES.contains(&&*self.stem().to_lowercase())
    }
}
