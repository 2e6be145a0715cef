//! The cache of builds and generated inputs. It has a size limit, and many `kata` processes can use it at once.
//!
//! Each entry is a folder that is named by its key. A reader holds a shared lock on the entry's `used` file, and
//! entries are evicted in the order of that file's date. A writer also holds an exclusive lock on `writing`. A finished
//! entry has a checksum, because a damaged build would crash and be blamed on the learner.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::process::alongside;

/// The least size that is counted for a file or a folder.
const BLOCK_BYTES: u64 = 4096;
const KEY_LENGTH: usize = 32;
const DISK_FAULTS: [ErrorKind; 3] =
    [ErrorKind::StorageFull, ErrorKind::QuotaExceeded, ErrorKind::FileTooLarge];

/// The error for work that may have failed only because files of the cache went missing.
pub const DELETED: &str = "the cache was deleted or changed while kata was using it; try again";

/// A hash of everything that an entry's content depends on.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn new(kind: &str) -> Key {
        Key(blake3::Hasher::new()).with(kind).with(env!("CARGO_PKG_VERSION"))
    }

    /// For results of `kata`'s own code, which may differ between two builds of the same version.
    pub fn of_this_build(kind: &str) -> Key {
        // The build is identified once. Otherwise, if `kata` were upgraded during a run, the old process would store
        // its results under the new build's key.
        static BUILD: LazyLock<String> = LazyLock::new(|| {
            let file = std::env::current_exe().and_then(fs::metadata);
            format!("{:?}", file.and_then(|file| Ok((file.len(), file.modified()?))).ok())
        });
        Key::new(kind).with(&*BUILD)
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> Key {
        let part = part.as_ref();
        self.0.update(&part.len().to_le_bytes()).update(part);
        self
    }

    pub fn name(&self) -> String {
        self.0.finalize().to_hex()[..KEY_LENGTH].to_owned()
    }
}

#[derive(Clone)]
pub struct Cache {
    root: PathBuf,
    limit_bytes: u64,
}

/// A handle to an entry, which cannot be evicted while the handle exists.
pub struct Entry {
    folder: PathBuf,
    used: File,
}

pub struct Scratch {
    pub folder: TempDir,
    _entry: Entry,
}

impl Entry {
    pub fn files(&self) -> PathBuf {
        self.folder.join("files")
    }

    fn checksum(&self) -> io::Result<String> {
        let mut key = Key::new("checksum");
        for file in WalkDir::new(self.files()).sort_by_file_name() {
            let file = file?;
            if file.file_type().is_file() {
                let is_executable = fs::metadata(file.path())?.mode() & 0o100 != 0;
                key = key.with(file.file_name().as_encoded_bytes()).with([is_executable.into()]);
                key.0.update_reader(File::open(file.path())?)?;
            }
        }
        Ok(key.name())
    }

    /// Whether it is finished, and nobody has deleted or changed any of it since.
    pub fn is_intact(&self) -> bool {
        let stored = fs::read_to_string(self.folder.join("checksum"));
        stored.is_ok_and(|stored| self.checksum().is_ok_and(|actual| actual == stored))
            && self.is_in_place()
    }

    /// False once the folder has been deleted, even if another run has made it again.
    fn is_in_place(&self) -> bool {
        let inode = |file: io::Result<fs::Metadata>| file.map(|file| file.ino()).ok();
        inode(fs::metadata(self.folder.join("used"))) == inode(self.used.metadata())
    }
}

impl Cache {
    /// `folder` must be an absolute path, since tools run in other folders.
    pub fn new(folder: &Path, limit_mib: u64) -> Cache {
        Cache { root: folder.join("entries"), limit_bytes: limit_mib.saturating_mul(1 << 20) }
    }

    /// Returns the entry for `key`, calling `make` to fill it if it is missing or damaged. If `make` returns an inner
    /// error, nothing is stored.
    pub fn get_or_try<E>(
        &self,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<Result<(), E>>,
    ) -> Result<Result<Entry, E>> {
        let entry = self.hold(key)?;
        if entry.is_intact() {
            return Ok(Ok(entry));
        }
        let made = self.write(&entry, |files| {
            // Another run may have made it while this one waited for its turn.
            if entry.is_intact() {
                return Ok(Ok(()));
            }
            empty(files)?;
            let made = make(files)?;
            ensure!(entry.is_in_place(), DELETED);
            if made.is_ok() {
                fs::write(entry.folder.join("checksum"), entry.checksum()?)
                    .with_context(|| self.unusable())?;
            }
            Ok(made)
        })?;
        Ok(made.map(|()| entry))
    }

    pub fn get_or_make(&self, key: &Key, make: impl FnOnce(&Path) -> Result<()>) -> Result<Entry> {
        let Ok(entry) =
            self.get_or_try(key, |files| make(files).map(Ok::<(), std::convert::Infallible>))?;
        Ok(entry)
    }

    /// Like [`Cache::get_or_make`] followed by `work`, but verifies the checksum while `work` runs. If the entry turns
    /// out to be damaged, it is made again and `work` is repeated.
    pub fn use_while_checking<T>(
        &self,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<()>,
        work: impl Fn(&Entry) -> Result<T>,
    ) -> Result<T> {
        let entry = self.hold(key)?;
        if entry.folder.join("checksum").exists()
            && let (true, result) = alongside(|| entry.is_intact(), || work(&entry))
        {
            return result;
        }
        work(&self.get_or_make(key, make)?)
    }

    /// Runs `work` with an exclusive lock on a folder whose content is kept from one run to the next.
    pub fn workspace<T>(&self, key: &Key, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        self.write(&self.hold(key)?, work)
    }

    /// A new folder for this process alone. If `kata` is killed before it can delete the folder, eviction does.
    pub fn scratch(&self) -> Result<Scratch> {
        let entry = self.hold(&Key::new("scratch"))?;
        let folder = TempDir::new_in(&entry.folder).with_context(|| self.unusable())?;
        Ok(Scratch { folder, _entry: entry })
    }

    pub fn unusable(&self) -> String {
        format!("cannot use the cache at {} (KATA_CACHE_DIR moves it)", self.root.display())
    }

    fn hold(&self, key: &Key) -> Result<Entry> {
        let folder = self.root.join(key.name());
        let path = folder.join("used");
        let attempt = || -> io::Result<Option<File>> {
            fs::create_dir_all(&folder)?;
            let used = open(&path)?;
            used.lock_shared()?;
            used.set_modified(SystemTime::now())?;
            Ok((fs::metadata(&path)?.ino() == used.metadata()?.ino()).then_some(used))
        };
        // The entry may be evicted at any step before the lock is held.
        let mut tries_left = 10;
        loop {
            match attempt() {
                Ok(Some(used)) => return Ok(Entry { folder, used }),
                Ok(None) if tries_left == 0 => anyhow::bail!(self.unusable()),
                Err(error) if error.kind() != ErrorKind::NotFound || tries_left == 0 => {
                    return Err(error).with_context(|| self.unusable());
                }
                _ => tries_left -= 1,
            }
        }
    }

    fn write<T>(&self, entry: &Entry, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let is_new = !entry.files().exists();
        let begin = || -> io::Result<File> {
            let writing = open(&entry.folder.join("writing"))?;
            writing.lock()?;
            fs::create_dir_all(entry.files())?;
            Ok(writing)
        };
        let _writing = begin().with_context(|| self.unusable())?;
        let before = if is_new { 0 } else { size(&entry.folder) };
        let result = work(&entry.files()).map_err(|error| {
            let is_the_disk = |error: &io::Error| DISK_FAULTS.contains(&error.kind());
            // Only the outermost error is looked at, so that nested entries add the context once.
            match error.chain().next().and_then(|error| error.downcast_ref()) {
                Some(cause) if is_the_disk(cause) => error.context(self.unusable()),
                _ => error,
            }
        });
        let counted = self.add_to_total(size(&entry.folder).saturating_sub(before));
        result.and_then(|made| counted.map(|()| made).with_context(|| self.unusable()))
    }

    /// Keeps a running total, so that the whole cache is measured only when it may be full.
    fn add_to_total(&self, bytes: u64) -> io::Result<()> {
        let mut ledger = open(&self.root.join("size"))?;
        ledger.lock()?;
        let mut text = Vec::new();
        ledger.read_to_end(&mut text)?;
        let total = match String::from_utf8_lossy(&text).parse::<u64>() {
            Ok(total) if total.saturating_add(bytes) <= self.limit_bytes => total + bytes,
            _ => self.evict()?,
        };
        ledger.rewind()?;
        ledger.set_len(0)?;
        write!(ledger, "{total}")
    }

    /// Deletes the least recently used entries until a quarter of the limit is free. Returns the size of the rest.
    fn evict(&self) -> io::Result<u64> {
        let trash = self.root.join("trash");
        let mut entries = Vec::new();
        for item in fs::read_dir(&self.root)? {
            let item = item?;
            if item.file_name().len() == KEY_LENGTH {
                let used = fs::metadata(item.path().join("used")).and_then(|file| file.modified());
                entries.push((used.ok(), size(&item.path()), item.path()));
            }
        }
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (_, size, folder) in entries {
            if total <= self.limit_bytes / 4 * 3 {
                break;
            }
            let used = open(&folder.join("used"))?;
            if used.try_lock().is_ok() {
                // The rename is atomic, so no other process finds a half-deleted entry.
                let _ = fs::remove_dir_all(&trash);
                fs::rename(&folder, &trash)?;
                fs::remove_dir_all(&trash)?;
                total -= size;
            }
        }
        Ok(total)
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

pub fn empty(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)?;
    fs::create_dir(folder)
}

fn size(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten().filter_map(|file| file.metadata().ok());
    files.map(|file| file.len().max(BLOCK_BYTES)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_used_a_damaged_entry_is_done_again() {
        let folder = TempDir::new().unwrap();
        let (cache, key) = (Cache::new(folder.path(), 8), Key::new("test"));
        let make = |files: &Path| Ok(fs::write(files.join("header"), "whole")?);
        let read = |entry: &Entry| Ok(fs::read_to_string(entry.files().join("header"))?);
        assert_eq!(cache.use_while_checking(&key, make, read).unwrap(), "whole");
        fs::write(cache.hold(&key).unwrap().files().join("header"), "damaged").unwrap();
        assert_eq!(cache.use_while_checking(&key, make, read).unwrap(), "whole");
    }
}
