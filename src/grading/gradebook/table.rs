//! Parses a CSV file into rows of cells. Each cell keeps its byte range, so that it can be replaced
//! in place.

use std::ops::Range;

use anyhow::{Result, ensure};

/// How many rows to search for the header. A spreadsheet may have put a title and some empty rows
/// above it.
pub const ROWS_SEARCHED: usize = 20;

/// At most this many cells of a row count when guessing the delimiter, so that one comment full of
/// commas cannot decide it.
const MAX_CELLS_COUNTED: usize = 12;

pub struct Record {
    pub line: u64,
    pub cells: Vec<(String, Range<usize>)>,
}

impl Record {
    pub fn text(&self, column: usize) -> &str {
        let is_padding = |c: char| c.is_whitespace() || c == '\u{200b}';
        self.cells.get(column).map_or("", |(text, _)| text.trim_matches(is_padding))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.text(column))
    }

    /// In a header, the first column with one of these names.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.texts().position(|text| names.iter().any(|name| text.eq_ignore_ascii_case(name)))
    }
}

/// Guesses the delimiter, and returns the rows that are not empty.
pub fn records(bytes: &[u8]) -> Result<Vec<Record>> {
    ensure!(
        !bytes.contains(&0),
        "it is not CSV in UTF-8; give the file as the course system exported it"
    );
    // The right delimiter is the one that splits the first rows into the most cells.
    let width = |delimiter: &u8| {
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| line.len() > 1);
        let first = lines.take(ROWS_SEARCHED).flat_map(|line| split(line, *delimiter));
        first.map(|record| record.cells.len().min(MAX_CELLS_COUNTED)).sum::<usize>()
    };
    let mut all = split(bytes, [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b','));
    all.retain(|row| row.texts().any(|text| !text.is_empty()) && !row.text(0).starts_with("sep="));
    Ok(all)
}

/// The `csv` crate gives the offset of each row but not of each cell, so the cells are located here
/// by scanning for delimiters.
fn split(bytes: &[u8], delimiter: u8) -> Vec<Record> {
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
            (String::from_utf8_lossy(text).replace('\u{a0}', " "), range)
        };
        rows.push(Record { line, cells: record.iter().map(cell).collect() });
    }
    rows
}

/// Parses `1,250.50`, `1.250,50` or `12,5`. The last `.` or `,` is taken as the decimal mark.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim_start_matches('\'').replace(char::is_whitespace, "");
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let parsed = format!("{}.{fraction}", whole.replace(['.', ','], "")).parse::<f64>();
    parsed.ok().filter(|number| number.is_finite())
}

/// Guards against CSV injection, by putting `'` before text that a spreadsheet would run as a
/// formula. Each part after a `;` is guarded too, since some spreadsheets split there even inside
/// quotes.
pub fn escape_formulas(cell: &str) -> String {
    let part = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    cell.split(';').map(part).collect::<Vec<_>>().join(";")
}
