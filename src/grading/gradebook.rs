//! The sheet that a course system exports: Moodle's grading worksheet, or Canvas's gradebook. Only the
//! bytes of the cells that get a mark are changed.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::collect::Student;
use super::marks::Mark;
use crate::disk;
use crate::problem::MAX_INPUT_BYTES;
use crate::wording::{all_of, quote};

pub struct Gradebook {
    path: PathBuf,
    bytes: Vec<u8>,
    pub roster: Vec<Student>,
    /// For each of the roster, where its mark goes.
    cells: Vec<Range<usize>>,
    /// The most points that the course system expects.
    pub maximum: Option<f64>,
    has_decimal_comma: bool,
}

struct Row {
    line: u64,
    cells: Vec<(String, Range<usize>)>,
}

impl Row {
    fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |(text, _)| text.trim())
    }

    fn column(&self, name: &str) -> Option<usize> {
        (0..self.cells.len()).find(|at| self.text(*at).eq_ignore_ascii_case(name))
    }
}

/// The reader gives a row's place but not its cells', so those are found by their delimiters.
fn rows(bytes: &[u8], delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes);
    let (mut rows, mut record) = (Vec::new(), csv::ByteRecord::new());
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        let (start, line) = record
            .position()
            .map_or((0, 0), |position| (position.byte() as usize, position.line()));
        let mut at =
            start + bytes[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        at += if bytes[at..].starts_with("\u{feff}".as_bytes()) && at == 0 { 3 } else { 0 };
        let cell = |text: &[u8]| {
            let rest = bytes.get(at..).unwrap_or_default();
            let (has_quotes, mut is_quoted) = (rest.starts_with(b"\""), false);
            let is_inside = |byte: &&u8| {
                is_quoted ^= has_quotes && **byte == b'"';
                is_quoted || ![delimiter, b'\r', b'\n'].contains(byte)
            };
            let range = at..at + rest.iter().take_while(is_inside).count();
            at = range.end + 1;
            (String::from_utf8_lossy(text).into_owned(), range)
        };
        rows.push(Row { line, cells: record.iter().map(cell).collect() });
    }
    rows
}

/// `Title (123)`, as Canvas heads an assignment's column.
fn title_and_id(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some((title, id))
}

/// Of `Participant 4711`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (!word.is_empty() && word.len() < cell.len()).then(|| &cell[word.len()..])
}

impl Gradebook {
    /// `column` names the one to fill, where the sheet does not show that.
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
        ensure!(
            !bytes.contains(&0),
            "it is not CSV in UTF-8; give the file as the course system exported it"
        );
        let first_line = bytes
            .split(|byte| *byte == b'\n')
            .find(|line| line.len() > 1 && !line.starts_with(b"sep="))
            .unwrap_or_default();
        let delimiter = [b'\t', b';', b',']
            .into_iter()
            .max_by_key(|it| rows(first_line, *it).first().map(|row| row.cells.len()))
            .unwrap_or(b',');
        let mut all = rows(&bytes, delimiter);
        all.retain(|row| {
            (0..row.cells.len()).any(|at| !row.text(at).is_empty())
                && !row.text(0).starts_with("sep=")
        });
        let (header, body) = all.split_first().context("it is empty")?;
        let is_named = |at: &usize| {
            let (heading, parts) =
                (header.text(*at), title_and_id(header.text(*at)).unwrap_or_default());
            column.is_some_and(|name| {
                [heading, parts.0, parts.1]
                    .iter()
                    .any(|it| !it.is_empty() && it.eq_ignore_ascii_case(name))
            })
        };
        let canvas_id = header
            .column("ID")
            .filter(|_| header.column("Student").or(header.column("LastName")).is_some());
        let moodle_id = header.column("Identifier").or(Some(0).filter(|_| {
            !body.is_empty() && body.iter().all(|row| participant(row.text(0)).is_some())
        }));
        let id = canvas_id.or(moodle_id).context("it is neither Moodle's grading worksheet, which has a column `Identifier`, nor Canvas's gradebook, which has `Student` and `ID`")?;
        let is_usual = |at: &usize| {
            if canvas_id.is_some() {
                title_and_id(header.text(*at)).is_some()
            } else {
                header.column("Grade") == Some(*at)
            }
        };
        let candidates: Vec<usize> = (0..header.cells.len())
            .filter(|at| if column.is_some() { is_named(at) } else { is_usual(at) })
            .collect();
        let target = match (&candidates[..], column) {
            ([only], _) if *only != id => *only,
            ([] | [_], Some(name)) => bail!("it has no column {} for marks", quote(name)),
            ([] | [_], None) => {
                bail!("it has no column for marks that kata knows; name one with --column")
            }
            (several, _) => bail!(
                "it has the columns {}; choose one with --column",
                all_of(several.iter().map(|at| quote(header.text(*at))))
            ),
        };

        let stated = match canvas_id {
            Some(_) => body
                .iter()
                .find(|row| row.text(0).contains("Points Possible"))
                .map(|row| row.text(target)),
            None => body
                .first()
                .map(|row| row.text(header.column("Maximum Grade").unwrap_or(target + 1))),
        };
        let mut book = Gradebook {
            path: path.to_owned(),
            roster: Vec::new(),
            cells: Vec::new(),
            maximum: stated.and_then(|text| text.replace(',', ".").parse().ok()),
            has_decimal_comma: stated.is_some_and(|text| text.contains(',')),
            bytes: Vec::new(),
        };
        ensure!(
            header.column("Scale").is_none() || canvas_id.is_some(),
            "the assignment is marked on a scale, and kata gives points"
        );
        let mut seen = HashSet::new();
        for row in body.iter().filter(|row| !row.text(id).is_empty()) {
            let own_id =
                if canvas_id.is_some() { Some(row.text(id)) } else { participant(row.text(id)) };
            let own_id = own_id.with_context(|| {
                format!("line {}: {} ends in no number", row.line, quote(row.text(id)))
            })?;
            ensure!(seen.insert(own_id), "line {}: the id {own_id} is there twice", row.line);
            let names = if canvas_id.is_some() {
                0..id
            } else {
                header.column("Full name").map_or(id..id + 1, |at| at..at + 1)
            };
            let name = names.map(|at| row.text(at)).collect::<Vec<_>>().join(", ");
            book.roster.push(Student { name, id: Some(own_id.to_owned()) });
            book.cells.push(
                row.cells
                    .get(target)
                    .with_context(|| format!("line {} has too few cells", row.line))?
                    .1
                    .clone(),
            );
        }
        Ok(Gradebook { bytes, ..book })
    }

    pub fn has(&self, student: &Student) -> bool {
        student.id.is_some() && self.roster.iter().any(|known| known.id == student.id)
    }

    /// Each mark is multiplied by `scale`. Gives how many it wrote.
    pub fn write(&self, marks: &[Mark<'_>], scale: f64) -> Result<usize> {
        let (mut bytes, mut written) = (self.bytes.clone(), 0);
        ensure!(
            fs::read(&self.path)? == bytes,
            "{} has changed since it was read, so it was left alone",
            self.path.display()
        );
        for (student, cell) in self.roster.iter().zip(&self.cells).rev() {
            let Some(points) =
                marks.iter().find(|mark| mark.student.id == student.id).and_then(Mark::points)
            else {
                continue;
            };
            let number = format!("{:.2}", points * scale)
                .replace('.', if self.has_decimal_comma { "," } else { "." });
            let needs_quotes = self.has_decimal_comma || bytes[cell.clone()].starts_with(b"\"");
            bytes.splice(
                cell.clone(),
                if needs_quotes { format!("\"{number}\"") } else { number }.into_bytes(),
            );
            written += 1;
        }
        // A link is followed, not replaced.
        let replace = || disk::replace(&self.path.canonicalize()?, &bytes);
        replace().with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(written)
    }
}
