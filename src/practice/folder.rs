//! The `practice/` folder. Nothing here ever overwrites or deletes a learner's file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::history::{self, Kind, Record};
use super::{Standings, files};
use crate::disk;
use crate::judge::{Outcome, Searched};
use crate::problem::{Problem, Tier, Verdict};
use crate::program::{LANGUAGES, Language};

const NAME: &str = "practice";
const HISTORY: &str = "history.jsonl";
pub(super) const MOCK: &str = "mock";

pub struct Practice {
    /// Relative to the current folder, so that paths in messages are short. Empty inside
    /// `practice/`.
    folder: PathBuf,
}

pub struct Started {
    pub file: PathBuf,
    pub is_fresh: bool,
    /// Where the earlier attempt was moved.
    pub kept: Option<PathBuf>,
}

/// The paths that exist, sorted by modification time, oldest first.
pub(super) fn by_time_saved(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let saved = |path: PathBuf| Some((fs::metadata(&path).ok()?.modified().ok()?, path));
    let mut files: Vec<_> = paths.filter_map(saved).collect();
    files.sort();
    files.into_iter().map(|(_, path)| path).collect()
}

impl Practice {
    /// The practice folder that the user is inside, or else `./practice`, which need not exist yet.
    pub fn locate() -> Practice {
        let here = std::env::current_dir().unwrap_or_default();
        // A parent folder may be named `practice` by chance, so it counts only if it has a history.
        let is_ours = |folder: &Path| folder.ends_with(NAME) && folder.join(HISTORY).is_file();
        let levels_up = here.ancestors().position(is_ours).filter(|_| !Path::new(NAME).is_dir());
        Practice {
            folder: levels_up
                .map_or_else(|| NAME.into(), |levels| vec![".."; levels].iter().collect()),
        }
    }

    /// The practice folder that a file lies directly in, if any.
    pub fn holding(file: &Path) -> Option<Practice> {
        let folder = file.parent()?;
        let real = Path::new(".").join(folder).canonicalize().ok()?;
        let is_located = Path::new(".")
            .join(Practice::locate().folder)
            .canonicalize()
            .is_ok_and(|located| located == real);
        (is_located || real.ends_with(NAME) && real.join(HISTORY).is_file())
            .then(|| Practice { folder: folder.to_owned() })
    }

    /// The practice folder that holds a file, either directly or in its `mock/` folder.
    pub fn around(file: &Path) -> Option<Practice> {
        let mocks = file.parent().filter(|folder| folder.ends_with(MOCK));
        Practice::holding(file).or_else(|| Practice::holding(mocks?))
    }

    /// The folder that `practice/` is in, where a local pack would be.
    pub fn home(&self) -> PathBuf {
        if self.folder == Path::new(NAME) { PathBuf::new() } else { self.folder.join("..") }
    }

    pub fn history(&self) -> PathBuf {
        self.folder.join(HISTORY)
    }

    pub(super) fn subfolder(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn standings(&self) -> Result<Standings> {
        let mut standings = Standings::default();
        let damage = history::read(&self.history(), |record| standings.apply(record));
        standings.damage =
            damage.with_context(|| format!("cannot read {}", self.history().display()))?;
        Ok(standings)
    }

    pub(super) fn record(&self, record: &Record<'_>) -> Result<()> {
        self.create()?;
        history::append(&self.history(), record)
            .with_context(|| format!("cannot write to {}", self.history().display()))
    }

    pub(super) fn create(&self) -> Result<()> {
        if self.history().exists() {
            return Ok(());
        }
        let create = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            let manifests = LANGUAGES.iter().filter_map(|it| it.manifest.as_ref());
            let built = manifests.flat_map(|manifest| &manifest.by_products);
            let ignored: String = built.map(|name| format!("/{name}\n")).collect();
            disk::create(&self.folder.join(".gitignore"), &ignored)?;
            // With this, git merges the histories of two machines without a conflict.
            disk::create(&self.folder.join(".gitattributes"), &format!("{HISTORY} merge=union\n"))?;
            Ok(())
        };
        create().with_context(|| format!("cannot create {}", self.folder.display()))
    }

    pub fn path(&self, problem: &Problem, language: &Language) -> PathBuf {
        self.folder.join(format!("{}.{}", files::stem(&problem.id), language.extension()))
    }

    /// The learner's file for a problem. If there are several languages, the file that was saved
    /// last.
    pub fn file(&self, problem: &Problem) -> Option<PathBuf> {
        self.files(problem).pop()
    }

    /// The learner's files for a problem, at most one for each language, oldest first.
    pub fn files(&self, problem: &Problem) -> Vec<PathBuf> {
        by_time_saved(LANGUAGES.iter().map(|language| self.path(problem, language)))
    }

    /// Returns `asked` if it is given. Otherwise it returns the language of the learner's file for
    /// the problem, or else the language that they used last, or else the default.
    pub fn language(
        &self,
        problem: Option<&Problem>,
        asked: Option<&'static Language>,
    ) -> Result<&'static Language> {
        let of_file = || Language::of_file(&self.file(problem?)?).ok();
        match asked.or_else(of_file) {
            Some(language) => Ok(language),
            None => Ok(self.last_language()?.unwrap_or(Language::fallback())),
        }
    }

    pub fn last_language(&self) -> Result<Option<&'static Language>> {
        Ok(self.standings()?.language.and_then(|name| Language::named(&name).ok()))
    }

    /// Writes a stub with `statement` as a comment, unless the file exists. With `afresh`, an
    /// existing file is first moved to `attempts/`.
    pub fn start(
        &self,
        problem: &Problem,
        asked: Option<&'static Language>,
        afresh: bool,
        statement: &str,
    ) -> Result<Started> {
        let language = self.language(Some(problem), asked)?;
        let inherited =
            asked.is_none() && self.last_language()?.is_some_and(|last| last != language);
        let (file, mut kept) = (self.path(problem, language), None);
        self.create()?;
        if afresh && file.symlink_metadata().is_ok() {
            // Reserve the name with an empty file first, so that the move cannot replace an older
            // attempt.
            let place = self.create_numbered("attempts", problem, language, "")?;
            fs::rename(&file, &place).with_context(|| format!("cannot move {}", file.display()))?;
            kept = Some(place);
        }
        let is_fresh = disk::create(&file, &files::stub(problem, language, statement))
            .with_context(|| format!("cannot write {}", file.display()))?;
        self.prepare_editor(&file, problem, language)?;
        let event = if is_fresh { Kind::Start } else { Kind::Resume };
        self.record(&Record {
            language: Some(language.id.into()),
            inherited,
            ..Record::new(event, &problem.id)
        })?;
        Ok(Started { file, is_fresh, kept })
    }

    /// Starts a problem after the learner has been working on the file `previous`. If the problem
    /// has no file yet, its stub is in the same language as `previous`.
    pub fn start_after(
        &self,
        problem: &Problem,
        previous: Option<&Path>,
        afresh: bool,
        statement: &str,
    ) -> Result<Started> {
        let previous = previous.filter(|_| self.file(problem).is_none());
        let language = previous.and_then(|file| Language::of_file(file).ok());
        self.start(problem, language, afresh, statement)
    }

    pub fn saw_solution(&self, problem: &Problem) -> Result<()> {
        if !self.history().exists() {
            return Ok(());
        }
        self.record(&Record::new(Kind::Solution, &problem.id))
    }

    /// Records a verdict on all cases up to `tier`. A pass is recorded only if the search of
    /// generated inputs was neither left out nor cut short.
    pub(super) fn record_check(
        &self,
        problem: &Problem,
        language: &Language,
        outcome: &Outcome,
        tier: Tier,
    ) -> Result<()> {
        let verdict = outcome.verdict();
        let is_pass = verdict == Verdict::Accepted;
        if is_pass && matches!(outcome.search, Searched::No | Searched::CutShort(_)) {
            return Ok(());
        }
        let source = &files::hash(&outcome.source);
        // An editor and `watch` may judge one save at the same moment. The lock makes the second
        // one see the first one's record. Errors are ignored, since some network folders cannot be
        // locked.
        let _lock = File::open(Path::new(".").join(&self.folder)).inspect(|it| drop(it.lock()));
        let standings = self.standings()?;
        let standing = standings.of(&problem.id);
        // An unchanged file is recorded again only if it failed before and passes now. That happens
        // when it failed a check with `--challenge`, and is then checked without it.
        let earlier = standing.last_verdict_on(source);
        let is_stub = files::is_untouched(&outcome.source, problem, language);
        // A `recheck` only makes its problem the current one, which cannot happen while the current
        // problem is in a mock interview.
        let changes_current = (standings.current.as_ref())
            .is_some_and(|current| *current != problem.id && !standings.is_in_mock(current));
        if !is_stub && earlier.is_none_or(|earlier| is_pass && earlier != verdict) {
            self.record(&Record {
                language: Some(language.id.into()),
                source: Some(source.into()),
                verdict: Some(verdict),
                unchanged: earlier.is_some(),
                ..Record::new(Kind::Check, &problem.id)
            })?;
        } else if changes_current {
            self.record(&Record::new(Kind::Recheck, &problem.id))?;
        }
        if is_pass && tier == Tier::Challenge && problem.has_challenge() && !standing.is_mastered {
            self.record(&Record::new(Kind::Mastered, &problem.id))?;
        }
        Ok(())
    }

    /// Creates `SUBFOLDER/STEM.N.EXT` for the first free N.
    pub(super) fn create_numbered(
        &self,
        subfolder: &str,
        problem: &Problem,
        language: &Language,
        text: &str,
    ) -> Result<PathBuf> {
        let folder = self.subfolder(subfolder);
        let cannot_write = || format!("cannot write to {}", folder.display());
        fs::create_dir_all(&folder).with_context(cannot_write)?;
        let mut number = 0;
        loop {
            number += 1;
            let path = folder.join(format!(
                "{}.{number}.{}",
                files::stem(&problem.id),
                language.extension()
            ));
            if disk::create(&path, text).with_context(cannot_write)? {
                return Ok(path);
            }
        }
    }

    /// Writes the files that an editor needs to understand `file`. Existing files are left alone.
    pub(super) fn prepare_editor(
        &self,
        file: &Path,
        problem: &Problem,
        language: &Language,
    ) -> Result<()> {
        for (name, text) in language.editor_files(&problem.signature) {
            let path = file.with_file_name(name);
            disk::create(&path, &text)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.add_to_manifest(file, language)
    }

    /// Only appends, since the learner may have added to the manifest.
    fn add_to_manifest(&self, file: &Path, language: &Language) -> Result<()> {
        let Some(manifest) = &language.manifest else { return Ok(()) };
        let listed = file.strip_prefix(&self.folder).unwrap_or(file).to_string_lossy();
        let path = self.folder.join(manifest.file_name);
        let add = || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            file.lock()?;
            let mut text = String::new();
            file.read_to_string(&mut text)?;
            let header = if text.is_empty() { &manifest.header } else { "" };
            if !text.contains(&format!("\"{listed}\"")) {
                let addition = header.to_owned() + &manifest.entry(&listed);
                // Truncate after a failed write, since half an entry would make the manifest
                // invalid.
                file.write_all(addition.as_bytes())
                    .inspect_err(|_| drop(file.set_len(text.len() as u64)))?;
            }
            Ok::<(), io::Error>(())
        };
        add().with_context(|| format!("cannot update {}", path.display()))
    }
}
