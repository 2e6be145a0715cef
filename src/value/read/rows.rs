//! Grids written as lines of cells, with or without separators.

use super::{Reader, rectangular, unquote};
use crate::value::{Domain, Type, Value, cell_name};
use crate::wording::{count, quote};

/// The pieces of one line. A piece is a cell, or a run of one-character cells.
struct Line<'a> {
    pieces: Vec<&'a str>,
    /// The line has commas, semicolons or tabs between its cells.
    delimited: bool,
}

pub(super) fn read(reader: &Reader<'_>, text: &str) -> Result<Value, String> {
    let mut lines: Vec<Line<'_>> =
        row_texts(reader, text).into_iter().map(|row| split(reader, row)).collect();
    lines.retain(|line| !line.pieces.is_empty());
    // A spreadsheet's grid need not start in its first column.
    let margin = |line: &Line<'_>| line.pieces.iter().take_while(|piece| piece.is_empty()).count();
    let shared_margin = lines.iter().map(margin).min().unwrap_or(0);
    for line in &mut lines {
        line.pieces.drain(..shared_margin);
    }
    // A single line such as `001 100` has one row in each piece.
    if let [only] = &lines[..]
        && only.pieces.len() > 1
        && all_runs(reader, only)
    {
        lines =
            only.pieces.iter().map(|run| Line { pieces: vec![run], delimited: false }).collect();
    }
    match without_header(reader, &lines)? {
        Some(grid) => Ok(grid),
        None => Ok(fold_single_row(reader, grid(reader, &lines)?)),
    }
}

/// Reads one quoted row of a bracketed grid.
pub(super) fn read_row(reader: &Reader<'_>, row: usize, text: &str) -> Result<Value, String> {
    let line = split(reader, text);
    cells(reader, row, &line, line.pieces.len() == 1 && all_runs(reader, &line))
}

fn row_texts<'a>(reader: &Reader<'_>, text: &'a str) -> Vec<&'a str> {
    let rows: Vec<&str> = if text.contains(['\n', '\r']) {
        text.split(['\n', '\r']).collect()
    } else {
        // On a command line, rows are separated by a typed `\n`, `/` or `;`.
        let holds_cells = |part: &str| part.trim().contains([' ', ',']);
        let mark = ["\\n", "/", ";"].into_iter().find(|mark| {
            text.contains(mark)
                && !mark.chars().take(1).any(|c| reader.is_symbol(c))
                && (*mark != ";" || text.split(';').any(holds_cells))
        });
        text.split(mark.unwrap_or("\n")).collect()
    };
    let any_char_is_a_cell =
        reader.ty.scalar() == Type::Char && reader.bounds.scalars == Domain::Any;
    let is_border_character = |c: char| {
        !any_char_is_a_cell && !reader.is_symbol(c) && ("-+=|: ".contains(c) || is_box_drawing(c))
    };
    // A line such as `+---+---+`, drawn between the rows of a table.
    let is_border = |row: &str| row.len() > 2 && row.chars().all(is_border_character);
    rows.into_iter().filter(|row| !is_border(row) && !row.starts_with("sep=")).collect()
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

fn split<'a>(reader: &Reader<'_>, row: &'a str) -> Line<'a> {
    let is_gap =
        |c: char| (c.is_whitespace() || c == '|' || is_box_drawing(c)) && !reader.is_symbol(c);
    let row = row.trim_matches(is_gap);
    let mut delimiters: Vec<char> =
        [',', ';'].into_iter().filter(|c| !reader.is_symbol(*c)).collect();
    if !row.contains(&delimiters[..]) {
        delimiters = vec!['\t'];
    }
    let mut pieces = Vec::new();
    for field in row.split(&delimiters[..]) {
        let before = pieces.len();
        pieces.extend(
            unquote_field(field).split(is_gap).filter(|piece| !piece.is_empty()).map(unquote),
        );
        if pieces.len() == before {
            pieces.push("");
        }
    }
    while pieces.pop_if(|last| last.is_empty()).is_some() {}
    Line { pieces, delimited: row.contains(&delimiters[..]) }
}

/// Removes the quotes from `"0 1"`. `"0" "1"` is left alone, since each piece is unquoted later.
fn unquote_field(field: &str) -> &str {
    Some(unquote(field.trim())).filter(|inner| !inner.contains(['"', '\''])).unwrap_or(field)
}

/// Whether the piece is one allowed cell. A zero-padded number such as `01` is not: it is a run of
/// cells.
pub(super) fn is_one_cell(reader: &Reader<'_>, piece: &str) -> bool {
    let padded = piece.starts_with('0') && piece[1..].starts_with(|c: char| c.is_ascii_digit());
    let value = reader.try_scalar(&reader.ty.scalar(), piece);
    !padded && value.is_some_and(|value| reader.bounds.scalars.contains(&value))
}

/// Whether the piece is two or more allowed cells with nothing between them, such as `0110`.
fn is_run(reader: &Reader<'_>, piece: &str) -> bool {
    piece.chars().nth(1).is_some() && characters(piece).all(|symbol| is_one_cell(reader, symbol))
}

/// Whether every piece of the line should be split into one cell for each character.
fn all_runs(reader: &Reader<'_>, line: &Line<'_>) -> bool {
    let scalar = reader.ty.scalar();
    if scalar == Type::Float {
        return false;
    }
    // A negative number is one cell even if it is not allowed, so that the error is about its value.
    let negative =
        |piece: &str| piece.starts_with('-') && reader.try_scalar(&scalar, piece).is_some();
    let long = |piece: &&str| {
        piece.chars().nth(1).is_some() && !is_one_cell(reader, piece) && !negative(piece)
    };
    let several_digits = matches!(scalar, Type::Int | Type::Long)
        && line.pieces.len() > 1
        && is_one_cell(reader, "10");
    line.pieces.iter().all(long) && !several_digits
}

fn characters(piece: &str) -> impl Iterator<Item = &str> {
    piece.split_inclusive(|_| true)
}

fn grid(reader: &Reader<'_>, lines: &[Line<'_>]) -> Result<Value, String> {
    let unseparated = lines.iter().all(|line| line.pieces.len() == 1);
    let all_split = unseparated && !is_single_column(reader, lines)?;
    let read = |(row, line): (usize, &Line<'_>)| {
        let spaced_runs =
            !line.delimited && (all_runs(reader, line) || reader.ty.scalar() == Type::Char);
        cells(reader, row, line, all_split || !unseparated && spaced_runs)
    };
    rectangular(lines.iter().enumerate().map(read).collect::<Result<_, _>>()?)
}

/// Decides whether lines without separators are one cell each (`12` is twelve) or one cell for each
/// character (`12` is 1 and 2). It is an error if the bounds allow both.
fn is_single_column(reader: &Reader<'_>, lines: &[Line<'_>]) -> Result<bool, String> {
    // Floats are never written without separators.
    if reader.ty.scalar() == Type::Float {
        return Ok(true);
    }
    let pieces = || lines.iter().map(|line| line.pieces[0]);
    let width_allowed =
        |width| reader.bounds.lengths[1].as_ref().is_none_or(|cols| cols.contains(&width));
    let as_column = pieces().all(|piece| is_one_cell(reader, piece));
    let Some(first) = pieces().next().filter(|_| as_column) else {
        return Ok(false);
    };
    let as_runs = pieces().all(|piece| piece.len() == first.len() && is_run(reader, piece));
    if as_runs && width_allowed(1) && width_allowed(first.len()) {
        return Err(format!(
            "{}: {} could be one cell or {}; put spaces between the cells, or brackets around the rows",
            cell_name(0, 0),
            quote(first),
            first.len()
        ));
    }
    Ok(!as_runs || width_allowed(1))
}

fn cells(reader: &Reader<'_>, row: usize, line: &Line<'_>, runs: bool) -> Result<Value, String> {
    let scalar = reader.ty.scalar();
    let read = |(col, token): (usize, &str)| {
        let unreadable =
            || format!("{}: {}", cell_name(row, col), reader.not_a_scalar(&scalar, token));
        reader.try_scalar(&scalar, token).ok_or_else(unreadable)
    };
    let pieces = line.pieces.iter().copied();
    if runs {
        pieces.flat_map(characters).enumerate().map(read).collect()
    } else {
        pieces.enumerate().map(read).collect()
    }
}

/// Reads a grid whose first line is its size, `ROWS COLUMNS` or `SIDE`, as in contest inputs.
/// Returns None if the first line is not a size.
fn without_header(reader: &Reader<'_>, lines: &[Line<'_>]) -> Result<Option<Value>, String> {
    let Some((first, below)) = lines.split_first().filter(|(_, below)| !below.is_empty()) else {
        return Ok(None);
    };
    let numbers: Option<Vec<usize>> = first.pieces.iter().map(|piece| piece.parse().ok()).collect();
    let declared = match numbers.as_deref() {
        Some(&[rows, cols]) => (rows, cols),
        Some(&[side]) if side > 1 && !first.pieces[0].starts_with('0') => (side, side),
        _ => return Ok(None),
    };
    let could_be_row = first.pieces.iter().all(|piece| is_one_cell(reader, piece))
        || first.pieces.len() == 1 && is_run(reader, first.pieces[0]);
    // `1 2` above one row of two cells is the grid's first row, not its size.
    let is_two_by_two = declared == (1, 2);
    if could_be_row && (declared.0 != below.len() || is_two_by_two) {
        return Ok(None);
    }
    let header = format!("{}: {}", cell_name(0, 0), quote(&first.pieces.join(" ")));
    let grid = match grid(reader, below) {
        Ok(grid) => grid,
        Err(why) if !could_be_row && declared.0 == below.len() => {
            return Err(format!("below the size, {why}"));
        }
        Err(_) => return Ok(None),
    };
    let (rows, cols) = (grid.len(), grid.rows()[0].len());
    let as_wide_as_a_row = cols == first.pieces.iter().map(|piece| piece.len()).sum::<usize>()
        || cols == first.pieces.len();
    match (declared == (rows, cols), could_be_row) {
        (true, true) if first.pieces.len() == 2 || as_wide_as_a_row => Err(format!(
            "{header} could be the grid's size or its first row; leave a size out, or put brackets \
             around the rows"
        )),
        (true, _) => Ok(Some(grid)),
        (false, false) if !as_wide_as_a_row => Err(format!(
            "{header} looks like the grid's size, but what follows has {} and {}",
            count(rows, "row"),
            count(cols, "column")
        )),
        (false, _) => Ok(None),
    }
}

/// If the bounds allow only one size, splits a single long row into that many rows. Sudokus are
/// often typed on one line.
fn fold_single_row(reader: &Reader<'_>, grid: Value) -> Value {
    match (grid.rows(), reader.bounds.fixed_length(0), reader.bounds.fixed_length(1)) {
        ([only], Some(rows), Some(cols)) if cols > 0 && only.len() == rows.saturating_mul(cols) => {
            only.items().chunks(cols).map(|row| row.iter().cloned().collect()).collect()
        }
        _ => grid,
    }
}
