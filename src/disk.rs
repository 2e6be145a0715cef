//! Writes files atomically, so that a full disk or a crash never leaves a user's file half written.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Returns false, and writes nothing, if the path already exists.
pub fn create(path: &Path, text: &str) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    match draft(path, text)?.persist_noclobber(path) {
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        persisted => Ok(persisted.map(|_| true)?),
    }
}

/// An existing file keeps its permissions. A symbolic link is replaced, not followed.
pub fn replace(path: &Path, text: impl AsRef<[u8]>) -> io::Result<()> {
    let draft = draft(path, text)?;
    if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft.persist(path).map(drop)?)
}

/// Backs up a file as `NAME.before-1.EXT` in the same folder, and returns that path. If the name is
/// taken, it tries `before-2` and so on, so an older backup is never overwritten.
pub fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let mut copy = draft(path, fs::read(path)?)?;
    copy.as_file().set_permissions(fs::metadata(path)?.permissions())?;
    let mut number = 0;
    loop {
        number += 1;
        let mut place = path.with_extension(format!("before-{number}"));
        place.add_extension(path.extension().unwrap_or_default());
        match copy.persist_noclobber(&place) {
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => copy = failed.file,
            persisted => return Ok(persisted.map(|_| place)?),
        }
    }
}

/// Writes the text to a temporary file in the same folder as `path`.
fn draft(path: &Path, text: impl AsRef<[u8]>) -> io::Result<NamedTempFile> {
    let mut draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(Path::new(".").join(path.parent().unwrap_or(path)))?;
    draft.as_file_mut().write_all(text.as_ref())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
