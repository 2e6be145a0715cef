//! A pack or a Kattis package may come from a stranger. A symbolic link in it could make `kata`
//! print or hand out any of the user's files, so a link is followed only if its target is inside
//! the pack.

use std::path::Path;

use walkdir::WalkDir;

use super::{Place, ProblemError};

/// Fails if `path`, which is below `root`, resolves to somewhere outside `root`. A path that does
/// not exist passes, and is reported when it is read.
pub(super) fn ensure_inside(root: &Path, path: &Path) -> Result<(), ProblemError> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize();
    let Ok(real_root) = real(root) else { return Ok(()) };
    let is_outside = |path: &&Path| real(path).is_ok_and(|real| !real.starts_with(&real_root));
    // The link is the shortest prefix of the path that resolves to somewhere outside.
    let Some(link) = path.ancestors().take_while(is_outside).last() else { return Ok(()) };
    Err(ProblemError::new(
        Place::whole(link.display()),
        format!(
            "this is a link to a place outside {}, and kata does not follow those; put a copy here instead",
            real_root.display()
        ),
    ))
}

/// Checks `path` and everything below it.
pub fn ensure_no_link_leaves(root: &Path, path: &Path) -> Result<(), ProblemError> {
    let is_read = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_read).flatten();
    entries
        .filter(|entry| entry.depth() == 0 || entry.path_is_symlink())
        .try_for_each(|entry| ensure_inside(root, entry.path()))
}
