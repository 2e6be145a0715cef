//! Writes a report for each student into one folder. A teacher may edit a report before handing it
//! out, so an existing file is backed up first, unless it is exactly what `kata` last wrote.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::class::Student;
use crate::disk;
use crate::program::{Cache, Key};
use crate::wording::clip;

/// A file in the cache, with a hash of each report that was written. If it is lost, the only harm
/// is some needless backups.
const WRITTEN: &str = "written";

pub struct FeedbackFolder<'a>(&'a Path);

impl<'a> FeedbackFolder<'a> {
    /// Call this before judging, so that no time is wasted if the folder cannot be created.
    pub fn create(path: &'a Path) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(FeedbackFolder(path))
    }

    /// Returns the paths of the backups that were made. If a student has no report, any existing
    /// file of theirs is left alone.
    pub fn write<'s>(
        &self,
        cache: &Cache,
        reports: impl Iterator<Item = (&'s Student, Option<String>)>,
        with_ids: bool,
    ) -> Result<Vec<PathBuf>> {
        let folder = self.0.canonicalize()?;
        cache.workspace(
            &Key::new("feedback").with(folder.as_os_str().as_encoded_bytes()),
            |record| {
                let record = record.join(WRITTEN);
                let known = fs::read_to_string(&record).unwrap_or_default();
                let mut written: HashSet<String> = known.lines().map(str::to_owned).collect();
                let (mut taken, mut copies) = (HashSet::new(), Vec::new());
                for (student, report) in reports {
                    let hash = |text: &[u8]| {
                        Key::new("report")
                            .with(student.id.as_ref().unwrap_or(&student.name))
                            .with(text)
                            .name()
                    };
                    let path = self.0.join(file_name(student, with_ids, &mut taken));
                    let Some(report) = report else { continue };
                    let mut write = || {
                        match fs::read(&path) {
                            Ok(old) if old == report.as_bytes() => return Ok(()),
                            Ok(old) if !written.remove(&hash(&old)) => {
                                copies.push(disk::keep_copy(&path)?)
                            }
                            _ => {}
                        }
                        disk::replace(&path, &report)
                    };
                    write().with_context(|| format!("cannot write {}", path.display()))?;
                    written.insert(hash(report.as_bytes()));
                }
                fs::write(record, Vec::from_iter(written).join("\n"))?;
                Ok(copies)
            },
        )
    }
}

fn file_name(student: &Student, with_ids: bool, taken: &mut HashSet<String>) -> String {
    let id = student.id.as_ref().filter(|id| with_ids && !student.name.contains(*id));
    let name =
        clip(&student.name, 50) + &id.map(|id| format!("_{}", clip(id, 30))).unwrap_or_default();
    let mut name = name.replace(|c: char| !c.is_alphanumeric() && !" ()_-".contains(c), "_");
    // Some file systems ignore case, so names must differ in more than that.
    while !taken.insert(name.to_lowercase()) {
        name.push('_');
    }
    name + ".txt"
}
