//! Writes a standalone program's files into a folder of the user's, without overwriting any file of theirs.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::record::{RECORD, Record};
use super::{BUILD, Files};
use crate::disk;

/// Replaces the program that `folder` holds, if any. If a file is in the way, nothing is written. Returns the
/// paths of the program's files.
pub fn update(folder: &Path, files: &Files, mut record: Record) -> Result<Vec<PathBuf>> {
    let earlier = Record::read(folder)?.map(|earlier| earlier.written);
    let in_the_way = |name: &str, cause: &str| {
        format!("{} {cause}. Move it, or choose another folder", folder.join(name).display())
    };
    let exists = |name: &str| folder.join(name).symlink_metadata().is_ok();
    ensure!(earlier.is_some() || !exists(BUILD), in_the_way(BUILD, "is not kata's"));
    let earlier = earlier.unwrap_or_default();
    let solution = record.file.canonicalize()?;
    let is_solution = |name: &str| folder.join(name).canonicalize().is_ok_and(|it| it == solution);
    let is_unchanged = |name: &str| {
        fs::read(folder.join(name)).is_ok_and(|now| earlier.get(name) == Some(&hash(&now)))
    };
    let mut to_write = Vec::new();
    for (name, contents) in files {
        // The user is meant to edit the input file, so it is replaced even if it has changed.
        let is_input = name.starts_with("input.") && earlier.contains_key(name);
        if is_solution(name) {
            bail!("the program's {name} would replace your solution. Choose another folder");
        } else if fs::read(folder.join(name)).is_ok_and(|now| now == *contents) {
            continue;
        } else if exists(name) && !is_input && !is_unchanged(name) {
            let was_ours = earlier.contains_key(name);
            bail!(in_the_way(name, if was_ours { "has been edited" } else { "is not kata's" }));
        }
        to_write.push((name.as_str(), contents));
    }

    record.written = files.iter().map(|(name, contents)| (name.clone(), hash(contents))).collect();
    let record = serde_json::to_vec_pretty(&record)?;
    for (name, contents) in to_write.into_iter().chain([(RECORD, &record)]) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| disk::replace(&path, contents))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    for name in earlier.keys().filter(|name| !files.contains_key(*name)) {
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        if is_inside && is_unchanged(name) && !is_solution(name) {
            fs::remove_file(folder.join(name))?;
        }
    }
    let mut names: Vec<&str> = files.keys().map(String::as_str).chain([RECORD]).collect();
    names.sort_by_key(|name| name.contains('/'));
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}

fn hash(contents: &[u8]) -> String {
    blake3::hash(contents).to_hex()[..16].to_owned()
}
