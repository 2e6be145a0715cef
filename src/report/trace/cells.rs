//! Works out which of a solution's values stand for a cell of the board.
//!
//! Names are not enough: `x, y` is a row and a column in one file, and the other way round in the
//! next. So this module reads the subscripts in the source, such as `board[y][x]`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Shown;
use super::boards::{as_value, input_grids};
use crate::syntax::words;
use crate::trace::{Call, Datum, Shared};

/// A row and a column.
pub type Cell = (usize, usize);

pub const ROW_NAMES: [&str; 2] = ["row", "r"];
pub const COLUMN_NAMES: [&str; 3] = ["col", "c", "column"];

static SUBSCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    let index = r"\[\s*([^\[\]]+?)(?:\s+as\s+\w+)?\s*\]";
    Regex::new(&format!(r"(\w+)\)?\s*{index}\s*{index}")).unwrap()
});

pub struct Coordinates<'a> {
    /// The three parts of each `name[row][col]` in the source.
    subscripts: Vec<[&'a str; 3]>,
    /// The pairs of expressions that the source uses as a row and a column of the board.
    pairs: Vec<[&'a str; 2]>,
    /// The variables that hold the row and the column of a call's current cell.
    cursor: Option<[usize; 2]>,
}

impl<'a> Coordinates<'a> {
    pub fn of(shown: &Shown<'a>) -> Coordinates<'a> {
        let recording = &shown.trace.recording;
        let subscripts: Vec<[&str; 3]> =
            SUBSCRIPT.captures_iter(&shown.source.text).map(|found| found.extract().1).collect();
        let first = recording.calls.first().map_or(&[][..], |call| &call.on_entry.0);
        let is_board = |name: &str| {
            let own = first.iter().find(|(at, _)| recording.variables[*at].last_name() == name);
            let grid = own.and_then(|(_, value)| value.grid()).map(|cells| as_value(&cells));
            input_grids(shown).any(|it| it.name == name || grid.as_ref() == Some(it.beneath.0))
                || grid.is_some() && input_grids(shown).next().is_none()
        };
        let of_boards = subscripts.iter().filter(|[name, ..]| is_board(name));
        let mut pairs: Vec<[&str; 2]> = of_boards.map(|[_, row, col]| [*row, *col]).collect();
        pairs.extend(ROW_NAMES.iter().flat_map(|row| COLUMN_NAMES.map(|col| [*row, col])));
        let all: BTreeSet<[&str; 2]> = pairs.iter().copied().collect();
        pairs.retain(|[row, col]| !all.contains(&[*col, *row]));

        let argument = |name: &str| {
            let is_it = |(at, value): &&(usize, Shared)| {
                let variable = &recording.variables[*at];
                variable.name == name && !variable.is_shared && value.as_int().is_some()
            };
            recording.calls.iter().find_map(|call| Some(call.on_entry.0.iter().find(is_it)?.0))
        };
        let cursor = pairs.iter().find_map(|[row, col]| Some([argument(row)?, argument(col)?]));
        Coordinates { subscripts, pairs, cursor }
    }

    /// The cell that a call is at. It may be off the board.
    pub fn cursor(&self, call: &Call) -> Option<(i64, i64)> {
        let index = |variable: usize| match &**call.on_entry.get(variable)? {
            // An unsigned index wraps around to a huge number where a signed one would be -1.
            Datum::Number(digits) => digits.parse::<u64>().ok().map(|wrapped| wrapped as i64),
            other => other.as_int(),
        };
        let [row, col] = self.cursor?.map(index);
        row.zip(col)
    }

    /// Whether a table is indexed by row and column like the board. Sudoku's `used[row][digit]` has
    /// the board's size, but is not.
    pub fn is_by_cell(&self, name: &str) -> bool {
        self.subscripts
            .iter()
            .any(|[own, row, col]| *own == name && self.pairs.contains(&[row, col]))
    }

    /// Whether the lines that use a variable write cells as `row, col` or as `col, row`. Returns
    /// None if they do neither, or both.
    fn written_form(&self, source: &str, name: &str) -> Option<Form> {
        let lines = source.lines().map(|line| words(line).collect::<Vec<_>>());
        let lines: Vec<Vec<&str>> = lines.filter(|words| words.contains(&name)).collect();
        let has = |pair: [&str; 2]| lines.iter().any(|words| words.windows(2).any(|it| it == pair));
        let is_direct = self.pairs.iter().any(|pair| has(*pair));
        let is_swapped = self.pairs.iter().any(|[row, col]| has([col, row]));
        (is_direct != is_swapped).then_some(if is_direct {
            Form::RowFirst
        } else {
            Form::ColumnFirst
        })
    }

    /// How a variable's items encode cells of a board of this size. Returns None unless the
    /// recording or the source shows that the items are cells.
    pub fn form_of(&self, shown: &Shown<'_>, variable: usize, size: Cell) -> Option<Form> {
        let recording = &shown.trace.recording;
        let edges = recording.calls.iter().filter_map(|call| {
            let parent = &recording.calls[call.parent?];
            let [old, new] = [parent, call].map(|it| members(it.on_entry.get(variable)?));
            let [old, new] = [old?, new?].map(BTreeSet::from_iter);
            let changed: Vec<&Shared> = old.symmetric_difference(&new).copied().collect();
            (!changed.is_empty()).then_some(([parent, call], changed))
        });
        let edges: Vec<_> = edges.collect();
        if edges.is_empty() || recording.variables[variable].holds_results() {
            return None;
        }
        if self.cursor.is_none() {
            let form =
                self.written_form(&shown.source.text, recording.variables[variable].last_name())?;
            let mut items = edges.iter().flat_map(|(_, changed)| changed);
            return items.all(|item| form.cell(item, size).is_some()).then_some(form);
        }
        // The changed cell has to be the current cell of the call or of its caller.
        [Form::RowFirst, Form::ColumnFirst, Form::Numbered].into_iter().find(|form| {
            edges.iter().all(|(calls, changed)| {
                let mut cells = changed.iter().filter_map(|item| form.numbers(item, size.1));
                cells.any(|cell| calls.iter().any(|call| self.cursor(call) == Some(cell)))
            })
        })
    }
}

/// How one value encodes a cell.
#[derive(Clone, Copy)]
pub enum Form {
    /// As `(1, 2)`, `[1, 2]` or `"1,2"`.
    RowFirst,
    ColumnFirst,
    /// As `row * width + col`.
    Numbered,
}

impl Form {
    fn numbers(self, item: &Datum, width: usize) -> Option<(i64, i64)> {
        let parts: Option<Vec<i64>> = match item {
            Datum::Int(number) => Some(vec![*number]),
            Datum::List(parts) | Datum::Tuple(parts) => {
                parts.iter().map(|it| it.as_int()).collect()
            }
            Datum::Str(text) => {
                let parts =
                    text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
                parts.map(|part| part.parse().ok()).collect()
            }
            _ => None,
        };
        match (self, &parts?[..]) {
            (Form::RowFirst, &[row, col]) | (Form::ColumnFirst, &[col, row]) => Some((row, col)),
            (Form::Numbered, &[at]) => Some((at.checked_div(width as i64)?, at % width as i64)),
            _ => None,
        }
    }

    pub fn cell(self, item: &Datum, size: Cell) -> Option<Cell> {
        let (row, col) = self.numbers(item, size.1)?;
        let (row, col) = (usize::try_from(row).ok()?, usize::try_from(col).ok()?);
        (row < size.0 && col < size.1).then_some((row, col))
    }
}

/// The items of a list or a set, or the keys of a map whose value is true or 1.
pub fn members(value: &Datum) -> Option<Vec<&Shared>> {
    match value {
        Datum::List(items) | Datum::Set(items) | Datum::Tuple(items) => {
            Some(items.iter().collect())
        }
        Datum::Map(entries) => {
            let flagged = entries.iter().filter_map(|entry| match entry.as_list()? {
                [key, flag] if matches!(**flag, Datum::Bool(true) | Datum::Int(1)) => Some(key),
                _ => None,
            });
            Some(flagged.collect())
        }
        _ => None,
    }
}
