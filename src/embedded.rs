//! The files under `languages/`, which are compiled into the binary.

use std::path::Path;
use std::{fs, io};

use include_dir::{Dir, DirEntry, include_dir};

static LANGUAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/languages");

/// One embedded folder. Asking for a missing file panics, since that is a bug which the tests
/// catch.
#[derive(Clone, Copy)]
pub struct Embedded {
    own: &'static Dir<'static>,
    /// The folder of the language that this one extends, which supplies whatever `own` lacks.
    base: Option<&'static Dir<'static>>,
}

impl Embedded {
    pub fn languages() -> Embedded {
        Embedded { own: &LANGUAGES, base: None }
    }

    pub fn extending(self, base: Embedded) -> Embedded {
        Embedded { base: Some(base.own), ..self }
    }

    pub fn folder(self, path: &str) -> Embedded {
        self.optional_folder(path).unwrap_or_else(|| missing(&self.own.path().join(path)))
    }

    pub fn optional_folder(self, path: &str) -> Option<Embedded> {
        let own = self.dirs().rev().find_map(|dir| dir.get_dir(dir.path().join(path)))?;
        Some(Embedded { own, base: None })
    }

    pub fn text(self, path: &str) -> &'static str {
        self.optional_text(path).unwrap_or_else(|| missing(&self.own.path().join(path)))
    }

    pub fn optional_text(self, path: &str) -> Option<&'static str> {
        self.layers(path).next_back()
    }

    /// The base's file at `path`, then this folder's own. Either is left out if it does not exist.
    pub fn layers(self, path: &str) -> impl DoubleEndedIterator<Item = &'static str> {
        self.dirs().filter_map(move |dir| dir.get_file(dir.path().join(path))?.contents_utf8())
    }

    fn dirs(self) -> impl DoubleEndedIterator<Item = &'static Dir<'static>> {
        self.base.into_iter().chain([self.own])
    }

    /// Every file in this folder and its subfolders, with its path relative to this folder.
    pub fn files(self) -> Vec<(&'static Path, &'static [u8])> {
        let (mut files, mut unseen) = (Vec::new(), Vec::from_iter(self.own.entries()));
        while let Some(entry) = unseen.pop() {
            match (entry, entry.path().strip_prefix(self.own.path())) {
                (DirEntry::File(file), Ok(path)) => files.push((path, file.contents())),
                _ => unseen.extend(entry.children()),
            }
        }
        files
    }

    pub fn extract(self, folder: &Path) -> io::Result<()> {
        for (path, contents) in self.files() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, contents)?;
        }
        Ok(())
    }
}

fn missing(path: &Path) -> ! {
    panic!("languages/{} is missing", path.display())
}
