//! `history.jsonl`: an append-only log with one JSON line for each event. docs/practice.md
//! describes the format, which every later release has to read.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::problem::Verdict;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A fresh stub was written.
    Start,
    /// The learner went back to an existing file.
    Resume,
    Check,
    /// An unchanged file was checked. This makes its problem the current one, and does not count as an attempt.
    Recheck,
    /// A file passed the challenge.
    Mastered,
    Hint,
    ChallengeHint,
    /// `kata why` looked for the line at fault.
    Why,
    Solution,
    MockStart,
    MockEnd,
    /// The learner went on to another problem, and left this one unfinished.
    Skip,
    /// The learner chose a study list. The record has an empty `problem`, because the first release
    /// cannot read a record without that field.
    List,
    /// An event that a later release wrote.
    #[default]
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record<'a> {
    pub format: u32,
    /// In seconds since 1970, like `until`.
    pub time: u64,
    pub event: Kind,
    #[serde(borrow)]
    pub problem: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// A hash of the file that was judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Cow<'a, str>>,
    /// When a mock interview's time runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<u64>,
    /// A hint's number, counting from 1. Written only if earlier hints were skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<Cow<'a, str>>,
    /// The file is the same as in the previous check, so this is not a new attempt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchanged: bool,
    /// `language` came from an older file of the learner's, so it does not change their default.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inherited: bool,
}

impl<'a> Record<'a> {
    pub fn new(event: Kind, problem: &'a str) -> Self {
        Record { format: FORMAT, time: now(), event, problem: problem.into(), ..Record::default() }
    }
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// The line numbers of the records that could not be used. They stay in the file.
#[derive(Clone, Debug, Default)]
pub struct Damage {
    pub unreadable: Vec<usize>,
    pub too_new: Vec<usize>,
}

pub fn append(path: &Path, record: &Record<'_>) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    file.lock()?;
    let mut last = [b'\n'];
    let length = file.metadata()?.len();
    if let Some(end) = length.checked_sub(1) {
        file.read_exact_at(&mut last, end)?;
    }
    // If a crash left the last line unfinished, start a new line so that this record is readable.
    let mut line = if last == [b'\n'] { Vec::new() } else { vec![b'\n'] };
    serde_json::to_writer(&mut line, record)?;
    line.push(b'\n');
    // On a full disk, part of the line may be written. Truncating it needs no free space.
    file.write_all(&line)
        .and_then(|()| file.sync_data())
        .inspect_err(|_| drop(file.set_len(length)))
}

/// Passes the records to `take` sorted by time, since merging two machines' files may mix them up.
pub fn read(path: &Path, mut take: impl FnMut(&Record<'_>)) -> io::Result<Damage> {
    #[derive(Deserialize)]
    struct AnyRecord {
        format: u32,
    }
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Damage::default()),
        file => file?,
    };
    file.lock_shared()?;
    let bytes = fs::read(path)?;
    drop(file);
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut damage = Damage::default();
    let mut records = Vec::new();
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        match serde_json::from_str::<Record<'_>>(line) {
            Ok(record) if record.format == FORMAT => records.push(record),
            _ if serde_json::from_str::<AnyRecord>(line).is_ok_and(|any| any.format > FORMAT) => {
                damage.too_new.push(number)
            }
            _ => damage.unreadable.push(number),
        }
    }
    records.sort_by_key(|record| record.time);
    records.iter().for_each(&mut take);
    Ok(damage)
}
