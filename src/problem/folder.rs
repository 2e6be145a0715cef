//! A folder of a pack, either embedded in the binary or on disk.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use super::links::ensure_inside;
use super::{Place, ProblemError, Source};

static PROBLEMS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/problems");
static SOLUTIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/solutions");

/// Whether this file or folder is junk left by an archiver, a file browser or an interpreter.
pub fn is_litter(name: &str) -> bool {
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"].contains(&name)
        || name.starts_with("._")
}

pub fn is_hidden_or_litter(name: &str) -> bool {
    name.starts_with('.') || is_litter(name)
}

/// A path in a pack, which may also name a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Folder {
    /// The path starts with `problems` or `solutions`.
    Embedded(PathBuf),
    Disk {
        pack: PathBuf,
        path: PathBuf,
    },
}

/// An index of the embedded files by path, since `Dir`'s own lookup walks the whole tree.
static EMBEDDED: LazyLock<HashMap<String, DirEntry<'_>>> = LazyLock::new(|| {
    let mut index = HashMap::new();
    for (root, tree) in [("problems", &PROBLEMS), ("solutions", &SOLUTIONS)] {
        index.insert(root.to_owned(), DirEntry::Dir(tree.clone()));
        let mut unseen = Vec::from_iter(tree.entries());
        while let Some(entry) = unseen.pop() {
            index.insert(format!("{root}/{}", entry.path().display()), entry.clone());
            unseen.extend(entry.children());
        }
    }
    index
});

impl Folder {
    /// The top of a pack.
    pub fn of_pack(pack: &Path) -> Folder {
        Folder::Disk { pack: pack.to_owned(), path: pack.to_owned() }
    }

    /// Fails if this path goes through a symbolic link that leaves the pack.
    pub fn ensure_in_pack(&self) -> Result<(), ProblemError> {
        match self {
            Folder::Embedded(_) => Ok(()),
            Folder::Disk { pack, path } => ensure_inside(pack, path),
        }
    }

    pub fn join(&self, name: &str) -> Folder {
        match self {
            Folder::Embedded(path) => Folder::Embedded(path.join(name)),
            Folder::Disk { pack, path } => {
                Folder::Disk { pack: pack.clone(), path: path.join(name) }
            }
        }
    }

    pub fn label(&self) -> String {
        let (Folder::Embedded(path) | Folder::Disk { path, .. }) = self;
        path.display().to_string()
    }

    pub fn place(&self) -> Place {
        Place::whole(self.label())
    }

    /// A dangling link counts as present, so that it is reported later and not silently skipped.
    pub fn has(&self, name: &str) -> bool {
        match self.join(name) {
            folder @ Folder::Embedded(_) => EMBEDDED.contains_key(&folder.label()),
            Folder::Disk { path, .. } => path.symlink_metadata().is_ok(),
        }
    }

    pub fn is_folder(&self) -> bool {
        match self {
            Folder::Embedded(_) => {
                EMBEDDED.get(&self.label()).is_some_and(|it| it.as_dir().is_some())
            }
            Folder::Disk { path, .. } => path.is_dir(),
        }
    }

    /// Returns None if there is no such file.
    pub fn read(&self, name: &str, max_bytes: u64) -> Result<Option<Source>, ProblemError> {
        let file = self.join(name);
        file.ensure_in_pack()?;
        match &file {
            _ if !self.has(name) => Ok(None),
            Folder::Embedded(path) => {
                let found = EMBEDDED.get(&file.label()).and_then(DirEntry::as_file);
                Ok(found.map(|found| Source::decode(path, found.contents())))
            }
            Folder::Disk { path, .. } if !path.is_file() => {
                Err(ProblemError::new(file.place(), "this is not a file"))
            }
            Folder::Disk { path, .. } => Source::read(path, max_bytes)
                .map(Some)
                .map_err(|why| ProblemError::new(file.place(), format!("cannot read it: {why}"))),
        }
    }

    /// The sorted names of the entries, without hidden files and litter.
    pub fn names(&self) -> Result<Vec<String>, ProblemError> {
        self.ensure_in_pack()?;
        let mut paths = Vec::new();
        match self {
            Folder::Embedded(_) => {
                let entries = EMBEDDED.get(&self.label()).into_iter().flat_map(DirEntry::children);
                paths.extend(entries.map(|entry| entry.path().to_owned()));
            }
            Folder::Disk { path, .. } => {
                for entry in WalkDir::new(path).min_depth(1).max_depth(1) {
                    match entry {
                        Ok(entry) => paths.push(entry.into_path()),
                        Err(error)
                            if error
                                .io_error()
                                .is_some_and(|cause| cause.kind() == ErrorKind::NotFound) => {}
                        Err(error) => return Err(ProblemError::new(self.place(), error)),
                    }
                }
            }
        }
        let names =
            paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        let mut names: Vec<String> = names.filter(|name| !is_hidden_or_litter(name)).collect();
        names.sort();
        Ok(names)
    }
}
