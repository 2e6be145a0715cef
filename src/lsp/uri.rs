//! `file:` URIs. They are kept as the strings that the editor sent, since editors differ in which
//! characters they escape.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Returns None unless the URI names a local file.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let path = match rest.strip_prefix("//") {
        Some(with_host) => with_host.strip_prefix("localhost").unwrap_or(with_host),
        None => rest,
    };
    path.starts_with('/').then(|| OsString::from_vec(percent_decode_str(path).collect()).into())
}

/// The folder that holds `practice/`, which is also the current folder. Its path is absolute, and is
/// spelled as the editor spells it, with any symbolic links unresolved.
pub struct Root(pub PathBuf);

impl Root {
    /// A file below the root gets a relative path, so that reports name it as the command line does.
    pub fn file(&self, uri: &str) -> Option<PathBuf> {
        let path = to_path(uri)?;
        Some(path.strip_prefix(&self.0).map(Path::to_owned).unwrap_or(path))
    }

    pub fn uri(&self, file: &Path) -> String {
        format!("file://{}", percent_encode(self.0.join(file).as_os_str().as_bytes(), ESCAPED))
    }
}
