//! Decides which of a solution's variables are boards, and which of the problem's glyphs they use.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::Shown;
use super::calls::short_name;
use super::cells::{Cell, Coordinates};
use super::spelling::spelt;
use crate::diagnosis::MissingUndo;
use crate::problem::Drawing;
use crate::program::Literals;
use crate::report::board::{Board, Window, glyph};
use crate::report::values::grid_size;
use crate::report::{INDENT, Line, Page, Style};
use crate::trace::{Datum, Key, Shared, edits};
use crate::value::Value;

/// The largest side of a board that is drawn from a list of positions, such as queens' columns.
const MAX_PLACEMENT: usize = 40;

/// An input grid and its glyphs, drawn beneath a board's blank cells.
pub type Beneath<'a> = (&'a Value, &'a Drawing);

pub struct InputGrid<'a> {
    pub name: &'a str,
    pub size: Cell,
    pub beneath: Beneath<'a>,
}

pub struct BoardVariable<'a> {
    pub size: Cell,
    pub drawing: Option<&'a Drawing>,
    /// An input of the same size, to show through its blank cells.
    pub beneath: Option<Beneath<'a>>,
    /// Every value that a cell ever has.
    pub cells: BTreeSet<Shared>,
    pub varies: bool,
    /// Whether it is indexed by the row and column that the search moves through.
    pub is_by_cell: bool,
}

impl BoardVariable<'_> {
    /// The value's rows, padded with blank rows to the board's height.
    pub fn rows(&self, value: &Datum) -> Option<Vec<Vec<Shared>>> {
        let mut rows = rows_of(value, self.size)?;
        let blank = Arc::new(Datum::Char('\0'));
        rows.resize(self.size.0, vec![blank; self.size.1]);
        Some(rows)
    }
}

/// The cells of a list of rows. Rows may be lists or strings, and there may be fewer than `height`.
fn rows_of(value: &Datum, (height, width): Cell) -> Option<Vec<Vec<Shared>>> {
    let cells = |row: &Shared| -> Option<Vec<Shared>> {
        let cells = match &**row {
            Datum::Str(letters) => letters.chars().map(|it| Arc::new(Datum::Char(it))).collect(),
            row => row.as_list()?.to_vec(),
        };
        (cells.len() == width).then_some(cells)
    };
    value.as_list().filter(|rows| rows.len() <= height)?.iter().map(cells).collect()
}

pub fn input_grids<'a>(shown: &Shown<'a>) -> impl Iterator<Item = InputGrid<'a>> {
    let grids = shown.problem.params.iter().zip(shown.input).filter(|it| it.0.ty().is_grid());
    grids.map(|(param, value)| InputGrid {
        name: &param.name,
        size: grid_size(value),
        beneath: (value, &param.notation.drawing),
    })
}

/// The side of the board, in a problem that puts one piece in each row or column, such as N-Queens.
pub fn placement_size(shown: &Shown<'_>) -> Option<usize> {
    let input = &shown.input[shown.problem.placement.as_ref()?.over];
    let side = input.as_int().map_or(input.len(), |side| side as usize);
    (1..=MAX_PLACEMENT).contains(&side).then_some(side)
}

/// Converts a recorded cell to the value that a problem's glyphs are keyed by. A bool becomes 0 or
/// 1.
pub fn scalar(cell: &Datum) -> Value {
    match cell {
        Datum::Bool(flag) => Value::Int((*flag).into()),
        Datum::Int(number) => Value::Int(*number),
        Datum::Char(letter) => Value::Char(*letter),
        Datum::Str(text) => text.parse().map_or_else(|_| text.as_str().into(), Value::Char),
        _ => spelt(cell, Literals::default()).as_str().into(),
    }
}

pub fn is_blank(cell: &Datum) -> bool {
    matches!(scalar(cell), Value::Int(0) | Value::Char('.' | '\0'))
}

pub fn as_value(cells: &[Vec<Shared>]) -> Value {
    cells.iter().map(|row| row.iter().map(|cell| scalar(cell)).collect()).collect()
}

/// Returns None unless the variable is always a grid of one size, or a board that grows a row at a
/// time as pieces are placed.
pub fn board<'a>(
    shown: &Shown<'a>,
    coordinates: &Coordinates<'_>,
    variable: usize,
) -> Option<BoardVariable<'a>> {
    let recording = &shown.trace.recording;
    let mut seen = HashSet::new();
    let values = recording.steps.iter().filter_map(|step| recording.state(*step).get(variable));
    let values: Vec<&Shared> = values.filter(|value| seen.insert(Arc::as_ptr(value))).collect();
    let square = placement_size(shown).map(|side| (side, side));
    let own_size = values.first()?.grid().map(|rows| (rows.len(), rows[0].len()));
    let mut sizes = own_size.into_iter().chain(input_grids(shown).map(|it| it.size)).chain(square);
    let (size, first, cells) = sizes.find_map(|size| {
        let grids: Vec<_> = values.iter().map(|it| rows_of(it, size)).collect::<Option<_>>()?;
        let cells: BTreeSet<Shared> = grids.iter().flatten().flatten().cloned().collect();
        // A growing board has only two kinds of cell, piece and blank. A list of answers that hold
        // column numbers has more.
        let is_growing = Some(size) == square
            && cells.len() <= 2
            && !recording.variables[variable].holds_results();
        let is_board = is_growing || grids.iter().all(|rows| rows.len() == size.0);
        (is_board && !cells.is_empty()).then(|| (size, grids[0].clone(), cells))
    })?;

    let starts_blank = first.iter().flatten().all(|cell| is_blank(cell));
    let inputs = || input_grids(shown).filter(|input| input.size == size);
    let (name, first) = (short_name(recording, variable), as_value(&first));
    let same = inputs().find(|it| it.name == name || *it.beneath.0 == first && !starts_blank);
    let is_by_cell =
        same.is_some() || coordinates.is_by_cell(recording.variables[variable].last_name());
    let answer = &shown.problem.answer.drawing;
    let has_glyph = |cell: &Shared| is_blank(cell) || glyph(answer, &scalar(cell)).is_some();
    let (drawing, beneath) = match same {
        Some(input) => (Some(input.beneath.1), None),
        None => (
            cells.iter().all(has_glyph).then_some(answer),
            inputs().next().filter(|_| is_by_cell).map(|input| input.beneath),
        ),
    };
    Some(BoardVariable { size, drawing, beneath, cells, varies: values.len() > 1, is_by_cell })
}

/// Draws a board as a call left it, flagging the cells that were not undone. A set of cells is
/// drawn on top of the input grid.
pub fn leftover(page: &mut Page, shown: &Shown<'_>, window: Window, undo: &MissingUndo) {
    let (coordinates, plain) = (Coordinates::of(shown), Drawing::default());
    let left = edits(&undo.before, &undo.before, &undo.after);
    let (grid, drawing, beneath, changed): (_, _, _, Vec<Cell>);
    if let Some(variable) = board(shown, &coordinates, undo.variable) {
        let cells = left.iter().filter_map(|edit| match edit.place[..] {
            [Key::Index(row), Key::Index(col)] => Some((row, col)),
            _ => None,
        });
        grid = as_value(&rows_of(&undo.after, variable.size).unwrap_or_default());
        (drawing, beneath, changed) = (variable.drawing, variable.beneath, cells.collect());
    } else if let Some(input) = input_grids(shown).next()
        && let Some(form) = coordinates.form_of(shown, undo.variable, input.size)
    {
        changed = left.iter().filter_map(|edit| form.cell(&edit.value, input.size)).collect();
        (grid, drawing, beneath) = (input.beneath.0.clone(), Some(input.beneath.1), None);
    } else {
        return;
    }
    let mut board = Board::new(&grid, drawing.unwrap_or(&plain));
    board.beneath = beneath.filter(|(_, drawing)| !drawing.glyphs.is_empty());
    let window = Window { focus: changed.first().copied().unwrap_or_default(), ..window };
    board.flagged.extend(changed);
    let title = Line::of(Style::Bold, &shown.trace.recording.variables[undo.variable].name);
    page.gap();
    page.columns(INDENT, vec![board.draw(title, window)]);
}
