//! Detects when a file is saved, whether the editor writes it in place or replaces it.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::events::Event;
use crate::problem::{MAX_SOURCE_BYTES, Source};

/// A save may take several steps, such as emptying the file and filling it again. This is how long
/// to wait for the remaining steps, unless the system reports that the file was closed.
const SETTLE: Duration = Duration::from_millis(25);
/// How often the file is polled with `--poll`.
const POLL: Duration = Duration::from_millis(200);
/// How often it is polled without `--poll`. The system stops reporting on a folder that has been
/// replaced, as by `git switch`, and only polling can find the new folder.
const FALLBACK_POLL: Duration = Duration::from_millis(500);

const CLOSED: EventKind = EventKind::Access(AccessKind::Close(AccessMode::Write));
const RENAMED: EventKind = EventKind::Modify(ModifyKind::Name(RenameMode::To));

/// The file's modification time and text. Some file systems keep the time only to the second.
type Stamp = (SystemTime, Option<String>);

enum Signal {
    FolderChanged,
    /// The file was closed after writing, or another file was renamed to it.
    Written,
    Stop,
}

/// Sends [`Event::Saved`] once for each save, until it is dropped.
pub struct Saves(Sender<Signal>);

impl Saves {
    pub fn listen<T>(
        path: &Path,
        poll: bool,
        send: impl Fn(Event<T>) + Send + 'static,
    ) -> Result<Saves> {
        let (sender, signals) = channel();
        let (saves, path) = (Saves(sender.clone()), path.to_owned());
        let mut watcher = (!poll)
            .then(|| watch(&path, sender.clone()))
            .transpose()
            .with_context(|| format!("cannot watch {}; try --poll", path.display()))?;
        let (mut seen, mut watched) = (stamp(&path), folder_identities(&path));
        thread::Builder::new().spawn(move || {
            loop {
                if !await_change(&signals, &path, if poll { POLL } else { FALLBACK_POLL }) {
                    return drop(watcher);
                }
                let folders = folder_identities(&path);
                if !poll && folders != watched {
                    (watcher, watched) = (watch(&path, sender.clone()).ok(), folders);
                }
                // A missing file is taken to be in the middle of a save.
                let now = stamp(&path);
                if now.is_some() && now != seen {
                    seen = now;
                    send(Event::Saved);
                }
            }
        })?;
        Ok(saves)
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

/// Waits until a change has settled, or for `longest` if there is none. Returns false on `Stop`.
fn await_change(signals: &Receiver<Signal>, path: &Path, longest: Duration) -> bool {
    let mut end = Instant::now() + longest;
    let mut is_settling = false;
    while let Some(left) = end.checked_duration_since(Instant::now())
        && let Ok(signal) = signals.recv_timeout(left)
    {
        match signal {
            Signal::Stop => return false,
            Signal::Written if fs::metadata(path).is_ok_and(|file| file.len() > 0) => break,
            _ if is_settling => {}
            _ => (end, is_settling) = (Instant::now() + SETTLE, true),
        }
    }
    true
}

fn watch(path: &Path, sender: Sender<Signal>) -> Result<RecommendedWatcher> {
    let file = std::path::absolute(path)?;
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let signal = match event.map(|event| (event.kind, event.paths.contains(&file))) {
            Ok((CLOSED | RENAMED, true)) => Signal::Written,
            Ok((EventKind::Access(_), _)) => return,
            _ => Signal::FolderChanged,
        };
        let _ = sender.send(signal);
    })?;
    for folder in folders(path)? {
        watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    }
    Ok(watcher)
}

/// The folders to watch: the file's own and, if the file is a link, its target's. Watching the file
/// itself would miss editors that save by replacing it.
fn folders(path: &Path) -> std::io::Result<[PathBuf; 2]> {
    Ok([std::path::absolute(path)?, path.canonicalize()?]
        .map(|file| file.parent().unwrap_or(&file).to_owned()))
}

/// Each folder's inode and creation time. A new folder may reuse the inode of the one it replaces.
fn folder_identities(path: &Path) -> Vec<(u64, Option<SystemTime>)> {
    let found = folders(path).into_iter().flatten().filter_map(|folder| fs::metadata(folder).ok());
    found.map(|folder| (folder.ino(), folder.created().ok())).collect()
}

fn stamp(path: &Path) -> Option<Stamp> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    Some((modified, Source::read(path, MAX_SOURCE_BYTES).ok().map(|source| source.text)))
}
