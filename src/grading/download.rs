//! Reads a class's files from a folder or a zip, including the zips and notebooks inside it. All of
//! this happens in memory, so a student can never choose the name of a file on disk.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::litter::KataFolders;
use super::names::{SystemName, is_late_folder};
use super::notebook;
use crate::problem::{MAX_SOURCE_BYTES, Source, is_litter};
use crate::program::Language;

const DOWNLOAD_LIMITS: Budget = Budget { files: 100_000, bytes: 1 << 30 };
const INNER_ZIP_LIMITS: Budget = Budget { files: 20_000, bytes: 64 << 20 };
/// The size limit of one notebook or inner zip.
const MAX_CONTAINER_BYTES: u64 = 64 << 20;
const MAX_ZIP_DEPTH: usize = 3;

/// Folders of third-party code, which are skipped at any depth.
const DEPENDENCY_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "dist-packages", "venv"];
/// Folders of build output. They are not skipped at the top of a class, where one could be a
/// student's name.
const BUILD_FOLDERS: [&str; 5] = ["target", "build", "dist", "out", "obj"];
const OTHER_ARCHIVES: [&str; 5] = ["tar", "gz", "7z", "rar", "tgz"];

#[derive(Clone, Copy)]
struct Budget {
    files: usize,
    bytes: u64,
}

/// One of the paths on the command line.
pub struct Download {
    pub path: PathBuf,
    /// The path is a single solution file, not a folder or a zip.
    pub is_one_file: bool,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// The path from the top of the download, in which a zip counts as a folder.
    pub path: String,
    pub content: Content,
    /// In seconds since 1970. A zip records no time zone, so its times are read as UTC.
    pub modified: u64,
}

pub enum Content {
    Code(Source),
    /// Code that is too large to judge. Its text is empty.
    TooLarge(Source),
    /// Code, a notebook or an archive that could not be read. The reason goes after the file's name
    /// in a message, as in "is an archive; unpack it first".
    Unreadable(String),
    /// A document, or code in a language that `kata` does not support.
    Other,
    Skipped(Skipped),
}

/// Why an entry was not opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skipped {
    ToolFolder,
    EmptyFolder,
    EmptyZip,
    /// A symbolic link could lead to the reference solver, or to another student's work.
    Link,
    NotAFile,
}

impl Content {
    pub fn source(&self) -> Option<&Source> {
        if let Content::Code(source) | Content::TooLarge(source) = self {
            Some(source)
        } else {
            None
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Content::Skipped(Skipped::ToolFolder | Skipped::EmptyFolder))
    }
}

impl Entry {
    /// Why the entry cannot be judged, worded to follow its name. Returns None for code.
    pub fn why_not_code(&self) -> Option<&str> {
        Some(match &self.content {
            Content::Code(_) | Content::TooLarge(_) => return None,
            Content::Unreadable(reason) => reason,
            Content::Other => "is not in a language that kata judges",
            Content::Skipped(Skipped::ToolFolder) if is_build_folder(&self.path) => {
                "has the name of a build folder, so it was not opened"
            }
            Content::Skipped(Skipped::ToolFolder) => "is a folder of a tool's own files",
            Content::Skipped(Skipped::EmptyFolder) => "is an empty folder",
            Content::Skipped(Skipped::EmptyZip) => "is an empty zip",
            Content::Skipped(Skipped::Link) => "is a link, and links are not followed",
            Content::Skipped(Skipped::NotAFile) => "is not an ordinary file",
        })
    }
}

struct Reader {
    /// The download is one student's, so its top level is that student's folder.
    is_one_student: bool,
}

fn is_build_folder(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    BUILD_FOLDERS.contains(&name) || name.starts_with("cmake-build-")
}

fn is_code(path: &str) -> bool {
    Language::of_file(Path::new(path)).is_ok() || Language::of_header(&extension(path)).is_some()
}

pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Download {
    /// `skipped` lists the teacher's own files and folders, which are left out.
    pub fn read(path: &Path, skipped: &[PathBuf], is_one_student: bool) -> Result<Download> {
        let reader = Reader { is_one_student };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_one_file = path.is_file() && extension(&name) != "zip";
        let mut entries = if is_one_file {
            ensure!(
                is_code(&name) || extension(&name) == "ipynb",
                "{} is not a solution, a folder or a .zip",
                path.display()
            );
            reader.file_on_disk(name, path)
        } else if path.is_file() {
            let read = || reader.unzip(File::open(path)?, "", 0, &mut { DOWNLOAD_LIMITS });
            let entries = read().with_context(|| format!("cannot read {}", path.display()))?;
            without_wrapper(entries, path)
        } else {
            fs::read_dir(path)
                .with_context(|| format!("cannot read the folder {}", path.display()))?;
            reader.walk(path, skipped)
        };
        let own = KataFolders::among(entries.iter().map(|entry| &*entry.path));
        entries.retain(|entry| !own.is_litter(&entry.path));
        entries.sort_by(|one, other| Path::new(&one.path).cmp(Path::new(&other.path)));
        Ok(Download { path: path.to_owned(), is_one_file, entries })
    }
}

impl Reader {
    fn is_tool_folder(&self, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or_default();
        name.starts_with('.')
            || DEPENDENCY_FOLDERS.contains(&name)
            || is_build_folder(path) && (self.is_one_student || name != path)
    }

    fn walk(&self, folder: &Path, skipped: &[PathBuf]) -> Vec<Entry> {
        let skipped: Vec<PathBuf> =
            skipped.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_skipped = skipped.iter().any(|it| {
                it.file_name() == Some(entry.file_name())
                    && entry.path().canonicalize().is_ok_and(|real| real == *it)
            });
            !is_litter(&entry.file_name().to_string_lossy()) && !is_skipped
        };
        let label =
            |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned();
        let (mut found, mut walk) =
            (Vec::new(), WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_wanted));
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = label(error.path().unwrap_or(folder));
                    let content = Content::Unreadable(format!("cannot be read: {error}"));
                    found.push(Entry { path, content, modified: 0 });
                    continue;
                }
            };
            let (path, kind) = (label(entry.path()), entry.file_type());
            let skipped = if kind.is_dir()
                && (self.is_tool_folder(&path) || entry.path().join("pyvenv.cfg").exists())
            {
                walk.skip_current_dir();
                Skipped::ToolFolder
            } else if kind.is_dir()
                && fs::read_dir(entry.path()).is_ok_and(|mut inside| inside.next().is_none())
            {
                Skipped::EmptyFolder
            } else if kind.is_dir() {
                continue;
            } else if kind.is_symlink() {
                Skipped::Link
            } else if !kind.is_file() {
                Skipped::NotAFile
            } else {
                found.extend(self.file_on_disk(path, entry.path()));
                continue;
            };
            found.push(Entry { path, content: Content::Skipped(skipped), modified: 0 });
        }
        found
    }

    fn file_on_disk(&self, label: String, path: &Path) -> Vec<Entry> {
        let modified = fs::metadata(path).and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH);
        let seconds = modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let read = |most: u64| read_up_to(File::open(path)?, most);
        self.file(label, seconds, read, 0, &mut { INNER_ZIP_LIMITS })
    }

    /// Returns one entry for a file, or many for a zip. `read(most)` returns up to `most + 1`
    /// bytes, so that a file over the limit can be recognised.
    fn file(
        &self,
        path: String,
        modified: u64,
        read: impl FnOnce(u64) -> Result<Vec<u8>>,
        depth: usize,
        budget: &mut Budget,
    ) -> Vec<Entry> {
        let (extension, mut inner) = (extension(&path), Vec::new());
        let is_code = is_code(&path);
        let content = || match &*extension {
            _ if is_code => Ok(Some(match read(MAX_SOURCE_BYTES)? {
                bytes if bytes.len() as u64 > MAX_SOURCE_BYTES => {
                    Content::TooLarge(Source::decode(Path::new(&path), &[]))
                }
                bytes => Content::Code(Source::decode(Path::new(&path), &bytes)),
            })),
            "ipynb" | "zip" => {
                let bytes = read(MAX_CONTAINER_BYTES)?;
                ensure!(
                    bytes.len() as u64 <= MAX_CONTAINER_BYTES,
                    "it is larger than {} MiB",
                    MAX_CONTAINER_BYTES >> 20
                );
                if extension == "ipynb" {
                    return notebook::code(&Source::decode(Path::new(&path), &bytes))
                        .map(|code| Some(Content::Code(code)));
                }
                ensure!(depth < MAX_ZIP_DEPTH, "it lies inside {depth} other zips");
                inner = self.unzip(Cursor::new(bytes), &format!("{path}/"), depth, budget)?;
                Ok(inner.is_empty().then_some(Content::Skipped(Skipped::EmptyZip)))
            }
            other if OTHER_ARCHIVES.contains(&other) => {
                Ok(Some(Content::Unreadable("is an archive; unpack it first".to_owned())))
            }
            _ => Ok(Some(Content::Other)),
        };
        let content = content().unwrap_or_else(|error| {
            Some(Content::Unreadable(format!("cannot be read: {error:#}")))
        });
        inner.extend(content.map(|content| Entry { path, content, modified }));
        inner
    }

    /// `prefix` is the zip's own path, and is empty for the download itself. Zips nested in a
    /// student's zip share that zip's budget.
    fn unzip(
        &self,
        zip: impl Read + Seek,
        prefix: &str,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Entry>> {
        let mut zip = ZipArchive::new(zip)?;
        let limits = if prefix.is_empty() { DOWNLOAD_LIMITS } else { INNER_ZIP_LIMITS };
        budget.files = budget
            .files
            .checked_sub(zip.len())
            .with_context(|| format!("it holds more than {} files", limits.files))?;
        let tidy = |name: &str| {
            let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            format!("{prefix}{}", parts.collect::<Vec<_>>().join("/"))
        };
        let virtualenvs: HashSet<String> = zip
            .file_names()
            .filter_map(|name| Some(tidy(name.ok()?.strip_suffix("/pyvenv.cfg")?)))
            .collect();
        let (mut found, mut tool_folders) = (Vec::new(), HashSet::new());
        for position in 0..zip.len() {
            let file = zip.by_index_raw(position)?;
            // Many archivers write names in UTF-8 without setting the flag that says so.
            let path = tidy(str::from_utf8(file.name_raw()).unwrap_or(&file.name()?));
            let modified = file.last_modified().map_or(0, seconds_since_1970);
            let (is_folder, is_link) = (file.is_dir(), file.is_symlink());
            drop(file);
            if is_folder || path.split('/').any(is_litter) {
                continue;
            }
            let mut folders = path
                .match_indices('/')
                .map(|(at, _)| &path[..at])
                .filter(|it| it.len() >= prefix.len());
            if let Some(tool) =
                folders.find(|folder| self.is_tool_folder(folder) || virtualenvs.contains(*folder))
            {
                if tool_folders.insert(tool.to_owned()) {
                    let content = Content::Skipped(Skipped::ToolFolder);
                    found.push(Entry { path: tool.to_owned(), content, modified });
                }
            } else if is_link {
                found.push(Entry { path, content: Content::Skipped(Skipped::Link), modified });
            } else {
                let mut unpacked = 0;
                let read = |most: u64| {
                    read_up_to(zip.by_index(position)?, most)
                        .inspect(|bytes| unpacked = bytes.len() as u64)
                };
                // Each zip directly inside the download has a budget of its own. What it uses is
                // then charged to the download too.
                let mut own = INNER_ZIP_LIMITS;
                let inner_budget = if prefix.is_empty() { &mut own } else { &mut *budget };
                found.extend(self.file(path, modified, read, depth + 1, inner_budget));
                let used = unpacked + INNER_ZIP_LIMITS.bytes - own.bytes;
                let (fits, limit) = (used <= budget.bytes, limits.bytes >> 20);
                budget.bytes = budget.bytes.saturating_sub(used);
                ensure!(fits, "its code, notebooks and zips unpack to more than {limit} MiB");
            }
        }
        Ok(found)
    }
}

/// A zip's dates start in 1980. Taking every fourth year as a leap year is right until 2100.
fn seconds_since_1970(time: zip::DateTime) -> u64 {
    const DAYS_BEFORE_MONTH: [u64; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
    let (year, month) = (u64::from(time.year()), usize::from(time.month().clamp(1, 12)));
    let leap_days = (year - 1969) / 4 + u64::from(year % 4 == 0 && month > 2);
    let days =
        365 * (year - 1970) + leap_days + DAYS_BEFORE_MONTH[month - 1] + u64::from(time.day()) - 1;
    let hours = 24 * days + u64::from(time.hour());
    60 * (60 * hours + u64::from(time.minute())) + u64::from(time.second())
}

fn read_up_to(file: impl Read, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// If a whole class folder was zipped, removes that folder from the paths, so that it is not taken
/// for a student.
fn without_wrapper(mut entries: Vec<Entry>, zip: &Path) -> Vec<Entry> {
    let wrapper: String = zip.file_stem().unwrap_or_default().to_string_lossy().nfc().collect();
    let top = entries
        .first()
        .and_then(|entry| Some(entry.path.split_once('/')?.0.to_owned()))
        .unwrap_or_default();
    let inside =
        |entry: &Entry| entry.path.strip_prefix(&top)?.strip_prefix('/').map(str::to_owned);
    let Some(paths) = entries.iter().map(inside).collect::<Option<Vec<String>>>() else {
        return entries;
    };
    let is_from_system = |path: &String| {
        let first = path.split('/').next().unwrap_or_default();
        SystemName::moodle(first).or_else(|| SystemName::canvas(first)).is_some()
    };
    if !is_from_system(&top)
        && !is_late_folder(&top)
        && (top.nfc().eq(wrapper.chars()) || paths.iter().any(is_from_system))
    {
        for (entry, path) in entries.iter_mut().zip(paths) {
            entry.path = path;
        }
    }
    entries
}
