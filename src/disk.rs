//! Writes a user's file whole or not at all, so that a full disk or a crash leaves no half of one.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::NamedTempFile;

/// False if something is there already.
pub fn create(path: &Path, text: &str) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    match draft(path, text)?.persist_noclobber(path) {
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        persisted => Ok(persisted.map(|_| true)?),
    }
}

/// A file that is there keeps its permissions. A link is replaced, not followed.
pub fn replace(path: &Path, text: impl AsRef<[u8]>) -> io::Result<()> {
    let draft = draft(path, text)?;
    if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft.persist(path).map(drop)?)
}

/// The text in a temporary file beside `path`.
fn draft(path: &Path, text: impl AsRef<[u8]>) -> io::Result<NamedTempFile> {
    let mut draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(Path::new(".").join(path.parent().unwrap_or(path)))?;
    draft.as_file_mut().write_all(text.as_ref())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
