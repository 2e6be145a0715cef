//! Cases as CSV, with a column for each parameter.

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::{Column, PartialCase, takes_one_grid};
use crate::authoring::NewCase;
use crate::problem::{Problem, Source};
use crate::value::Type;
use crate::wording::all_of;

/// A sheet may have a title and some empty rows above its header.
const ROWS_SEARCHED: usize = 20;

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

fn tidy(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}')
}

/// Returns None if the file has no header row and is not a .csv or .tsv file.
pub fn read(problem: &Problem, file: &Source) -> Result<Option<Vec<NewCase>>> {
    let column = |name: &str| {
        let name = Some(tidy(name).trim_matches('"')).filter(|name| !name.is_empty());
        name.map(|name| Column::named(problem, name)).transpose()
    };
    let params_in = |record: &StringRecord| {
        record.iter().filter(|cell| matches!(column(cell), Ok(Some(Column::Param(_))))).count()
    };
    // Each delimiter is tried, and the header is the row that names the most parameters. If there
    // is only one column, the delimiters tie and `|` wins. Few files contain it, so a cell such as
    // `1,2,3` stays in one piece.
    let headers = [b',', b';', b'\t', b'|'].into_iter().flat_map(|delimiter| {
        let first = records(&file.text, delimiter).take(ROWS_SEARCHED).enumerate();
        first.map(move |(at, record)| {
            (params_in(&record), record.len(), std::cmp::Reverse(at), delimiter)
        })
    });
    let is_table = ["csv", "tsv"].contains(&&*file.extension);
    let is_header = |found: usize| found == problem.params.len() || is_table && found > 0;
    let Some((.., std::cmp::Reverse(at), delimiter)) =
        headers.max().filter(|(found, ..)| is_header(*found))
    else {
        let names = all_of(problem.params.iter().map(|param| format!("`{}`", param.name)));
        ensure!(
            !is_table || takes_one_grid(problem),
            "{} has no header row; it needs one that names {names}",
            file.label
        );
        return Ok(None);
    };
    let place = |record: &StringRecord| {
        // The reader reports the position before any blank lines that it skipped.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        file.at_offset(file.text.len() - file.text[start..].trim_start_matches('\n').len())
    };
    let mut rows = records(&file.text, delimiter).skip(at);
    let header = rows.next().unwrap_or_default();
    let columns: Vec<Option<Column>> =
        header.iter().map(column).collect::<Result<_>>().with_context(|| place(&header))?;

    let case = |record: StringRecord| {
        let mut row = PartialCase::new(problem, place(&record));
        let read = |(at, cell): (usize, &str)| match (
            columns.get(at).copied().flatten(),
            tidy(cell),
        ) {
            // An empty cell is an empty string if the parameter is a string. For any other type, it
            // is a missing value.
            (Some(Column::Param(at)), "") if *problem.params[at].ty() == Type::String => {
                row.set(Column::Param(at), "")
            }
            (_, "") => Ok(()),
            (Some(column), cell) => row.set(column, cell),
            (None, _) => bail!(
                "cell {} is under no heading; a value with the delimiter in it needs double quotes",
                at + 1
            ),
        };
        // An unquoted list is split at its commas, and could be misread as several values.
        let is_cut =
            record.iter().any(|cell| tidy(cell).starts_with('[') && !tidy(cell).ends_with(']'));
        ensure!(
            !is_cut,
            "{}: a list here is split across cells; put it in double quotes",
            place(&record)
        );
        record.iter().enumerate().try_for_each(read).with_context(|| place(&record))?;
        row.finish()
    };
    let filled =
        rows.filter(|record| record.iter().any(|cell| !tidy(cell).is_empty()) && *record != header);
    filled.map(case).collect::<Result<_>>().map(Some)
}
