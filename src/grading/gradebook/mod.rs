//! Fills in the sheet that a course system exports: Moodle's grading worksheet, or Canvas's
//! gradebook. Only the bytes of the filled cells change, and the existing content of a cell is
//! never lost.

mod layout;
mod table;

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::layout::Layout;
pub use self::table::escape_formulas;
use self::table::{Record, number, records};
use super::roster::Roster;
use crate::disk;
use crate::problem::MAX_INPUT_BYTES;

/// Canvas's words for a student who is excused, or was never given the assignment.
const EXCUSED: [&str; 3] = ["ex", "excused", "n/a"];

pub struct Gradebook {
    pub path: PathBuf,
    bytes: Vec<u8>,
    layout: Layout,
    pub(super) roster: Roster,
    /// One for each student of the roster.
    rows: Vec<Record>,
    /// The most points that the course system expects.
    pub(super) maximum: Option<f64>,
}

pub struct NewMark {
    /// The student's position in the roster.
    pub listed: usize,
    pub points: f64,
    /// For Moodle's feedback column.
    pub comment: String,
}

/// What happened to a cell. Each `String` is the cell's previous content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Written,
    /// It already held the same value.
    Unchanged,
    Kept(String),
    Replaced(String),
    Excused(String),
    /// Moodle has locked the mark, and would ignore a new one.
    Locked,
}

/// What happened to one student's row.
#[derive(Clone)]
pub struct Entered {
    pub mark: Cell,
    /// None if the sheet has no feedback column, or if the mark was not entered.
    pub comment: Option<Cell>,
}

impl Cell {
    pub fn is_changed(&self) -> bool {
        matches!(self, Cell::Written | Cell::Replaced(_))
    }

    /// Whether the cell now holds the value that `kata` worked out.
    pub fn is_ours(&self) -> bool {
        self.is_changed() || *self == Cell::Unchanged
    }
}

impl Gradebook {
    /// `column` is the name given with `--column`, for a sheet in which the column for marks is not
    /// obvious.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Gradebook> {
        let read = || {
            ensure!(
                fs::metadata(path)?.len() <= MAX_INPUT_BYTES,
                "it is larger than {} MiB",
                MAX_INPUT_BYTES >> 20
            );
            Gradebook::parse(path, fs::read(path)?, column)
        };
        read().with_context(|| format!("cannot use the gradebook {}", path.display()))
    }

    fn parse(path: &Path, bytes: Vec<u8>, column: Option<&str>) -> Result<Gradebook> {
        let all = records(&bytes)?;
        let layout = Layout::of(&all, column)?;
        let (mut students, mut rows, mut ids) = (Vec::new(), Vec::new(), HashSet::new());
        for row in all.into_iter().skip(layout.header + 1) {
            let line = row.line;
            let Some(student) = layout.student(&row).with_context(|| format!("line {line}"))?
            else {
                continue;
            };
            ensure!(
                ids.insert(student.id.clone()),
                "line {line}: the id {} is there twice",
                student.id
            );
            ensure!(layout.mark < row.cells.len(), "line {line} has too few cells");
            students.push(student);
            rows.push(row);
        }
        let maximum = layout.maximum.as_deref().and_then(number);
        Ok(Gradebook {
            path: path.to_owned(),
            bytes,
            layout,
            roster: Roster::new(students),
            rows,
            maximum,
        })
    }

    /// Returns what happened to each of `marks`. With `replace`, it also backs up the sheet and
    /// returns the backup's path.
    pub fn write(
        &self,
        marks: &[NewMark],
        replace: bool,
    ) -> Result<(Vec<Entered>, Option<PathBuf>)> {
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let entered = marks.iter().map(|new| self.enter(new, replace, &mut edits)).collect();
        if edits.is_empty() {
            return Ok((entered, None));
        }
        edits.sort_by_key(|(range, _)| range.start);
        let (mut bytes, mut at) = (Vec::new(), 0);
        for (range, text) in edits {
            bytes.extend(self.bytes[at..range.start].iter().chain(text.as_bytes()));
            at = range.end;
        }
        bytes.extend(&self.bytes[at..]);
        let write = || {
            ensure!(fs::read(&self.path)? == self.bytes, "it has changed since it was read");
            let copy = replace.then(|| disk::keep_copy(&self.path)).transpose()?;
            // If the path is a symbolic link, its target is updated.
            disk::replace(&self.path.canonicalize()?, &bytes)?;
            Ok(copy)
        };
        Ok((entered, write().with_context(|| format!("cannot write {}", self.path.display()))?))
    }

    fn enter(
        &self,
        new: &NewMark,
        replace: bool,
        edits: &mut Vec<(Range<usize>, String)>,
    ) -> Entered {
        let (row, layout) = (&self.rows[new.listed], &self.layout);
        let outcome = |old: &str, is_same: bool| match old {
            "" => Cell::Written,
            _ if is_same => Cell::Unchanged,
            _ if replace => Cell::Replaced(old.to_owned()),
            _ => Cell::Kept(old.to_owned()),
        };
        let old = row.text(layout.mark);
        let is_same = number(old).is_some_and(|old| (old - new.points).abs() < 0.005);
        let mark = match outcome(old, is_same) {
            _ if EXCUSED.contains(&&*old.to_lowercase()) => Cell::Excused(old.to_owned()),
            outcome if outcome != Cell::Unchanged && layout.is_locked(row) => Cell::Locked,
            outcome => outcome,
        };
        if mark.is_changed() {
            let cell = row.cells[layout.mark].1.clone();
            let is_quoted = self.bytes[cell.clone()].starts_with(b"\"");
            edits.push((cell, self.format_points(new.points, is_quoted)));
        }
        // The comment states the mark, so it is written only if the cell holds kata's mark.
        let is_open =
            |at: &usize| mark.is_ours() && !layout.is_locked(row) && *at < row.cells.len();
        let comment = layout.comment.filter(is_open).map(|at| {
            let (old, text) = (row.text(at), escape_formulas(&new.comment));
            // Moodle stores comments as HTML, and may export one wrapped in `<p>`.
            let cell = outcome(old, old.trim_start_matches("<p>").trim_end_matches("</p>") == text);
            let quoted = format!("\"{}\"", text.replace('"', "\"\""));
            edits.extend(cell.is_changed().then(|| (row.cells[at].1.clone(), quoted)));
            cell
        });
        Entered { mark, comment }
    }

    /// Formats points with a decimal point or a decimal comma, whichever the sheet's maximum uses.
    fn format_points(&self, points: f64, is_quoted: bool) -> String {
        let maximum = self.layout.maximum.as_deref().unwrap_or_default();
        let has_decimal_comma = maximum.rfind(',') > maximum.rfind('.');
        let number = format!("{points:.2}").replace('.', if has_decimal_comma { "," } else { "." });
        if has_decimal_comma || is_quoted { format!("\"{number}\"") } else { number }
    }
}
