//! Text that is kept in a file, since a whole program's input or output may be far too large to hold.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tempfile::TempPath;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TextFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// The first 4 KiB or so of the text, for reports.
    pub start: String,
    /// It is serialised into cache keys, so that they change when the file does.
    pub(super) modified: SystemTime,
    /// Keeps a temporary file, such as a program's output, from being deleted while a value refers
    /// to it.
    #[serde(skip)]
    pub(super) _keeper: Option<Arc<TempPath>>,
}

impl PartialEq for TextFile {
    fn eq(&self, other: &TextFile) -> bool {
        self.path == other.path
    }
}

impl Eq for TextFile {}

impl Hash for TextFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl Ord for TextFile {
    fn cmp(&self, other: &TextFile) -> Ordering {
        self.path.cmp(&other.path)
    }
}

impl PartialOrd for TextFile {
    fn partial_cmp(&self, other: &TextFile) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
