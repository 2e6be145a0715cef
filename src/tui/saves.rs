//! Notices when a file has been saved, however the editor goes about it.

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

/// A save may be several steps, such as emptying the file and filling it again. This is how
/// long the rest are waited for, unless the system says that the file is whole.
const SETTLE: Duration = Duration::from_millis(25);
/// How often the file is looked at with `--poll`.
const POLL: Duration = Duration::from_millis(200);
/// And how often without. The system stops reporting on a folder once it is replaced, as by
/// `git switch`, and only a look can find the new one.
const BACKSTOP: Duration = Duration::from_millis(500);

const CLOSED: EventKind = EventKind::Access(AccessKind::Close(AccessMode::Write));
const RENAMED: EventKind = EventKind::Modify(ModifyKind::Name(RenameMode::To));

/// The text counts as well as the date, which some file systems keep only to the second.
type Stamp = (SystemTime, Option<String>);

enum Signal {
    FolderChanged,
    /// The file was closed after writing, or another took its name.
    Written,
    Stop,
}

/// Sends [`Event::Saved`] once for each save, for as long as it lives.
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
                if !await_change(&signals, &path, if poll { POLL } else { BACKSTOP }) {
                    return drop(watcher);
                }
                let folders = folder_identities(&path);
                if !poll && folders != watched {
                    (watcher, watched) = (watch(&path, sender.clone()).ok(), folders);
                }
                // A file that is gone is in the middle of being saved.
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

/// Waits until a change has settled, or `longest` has passed without one. False if told to stop.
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

/// The folder is what is watched, since many editors replace the file. If the file is a link, so is
/// the folder of its target.
fn folders(path: &Path) -> std::io::Result<[PathBuf; 2]> {
    Ok([std::path::absolute(path)?, path.canonicalize()?]
        .map(|file| file.parent().unwrap_or(&file).to_owned()))
}

/// A new folder may get the inode number of the one that it replaces, but not its time of creation.
fn folder_identities(path: &Path) -> Vec<(u64, Option<SystemTime>)> {
    let found = folders(path).into_iter().flatten().filter_map(|folder| fs::metadata(folder).ok());
    found.map(|folder| (folder.ino(), folder.created().ok())).collect()
}

fn stamp(path: &Path) -> Option<Stamp> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    Some((modified, Source::read(path, MAX_SOURCE_BYTES).ok().map(|source| source.text)))
}
