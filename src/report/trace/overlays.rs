//! Overlays: variables that are not grids but are drawn on a board, such as a set of visited cells
//! or the column of each queen.

use super::Shown;
use super::boards::{Beneath, BoardVariable, input_grids, placement_size};
use super::calls::short_name;
use super::cells::{Cell, Coordinates, Form, members};
use super::placement::{Direction, Pieces};
use crate::trace::{Datum, Edit, Key};

/// A larger board does not fit on the page.
const MAX_CELLS: usize = 2_500;

pub struct Overlay<'a> {
    pub variable: usize,
    pub caption: String,
    pub size: Cell,
    pub beneath: Option<Beneath<'a>>,
    /// The glyph to draw on each of its cells. With None, the cells are shaded.
    pub piece: Option<&'a str>,
    pub content: Content,
}

pub enum Content {
    /// The variable's items are cells.
    Items(Form),
    /// The cells that hold a piece, for each step.
    Placed(Vec<Vec<Cell>>),
}

impl Overlay<'_> {
    /// The cells to draw at a step. `value` is the variable's value at that step.
    pub fn cells(&self, step: usize, value: &Datum) -> Vec<Cell> {
        match &self.content {
            Content::Placed(cells) => cells[step].clone(),
            Content::Items(form) => {
                let items = members(value).unwrap_or_default().into_iter();
                items.filter_map(|item| form.cell(item, self.size)).collect()
            }
        }
    }

    pub fn cell_of(&self, edit: &Edit) -> Option<Cell> {
        let Content::Items(form) = self.content else { return None };
        match &edit.place[..] {
            [Key::Entry(item)] => form.cell(item, self.size),
            _ => form.cell(&edit.value, self.size),
        }
    }
}

/// `boards` has an entry for each variable.
pub fn overlays<'a>(
    shown: &Shown<'a>,
    coordinates: &Coordinates<'_>,
    boards: &[Option<BoardVariable<'_>>],
) -> Vec<Overlay<'a>> {
    let recording = &shown.trace.recording;
    let (side, input) = (placement_size(shown), input_grids(shown).next());
    let size = input.as_ref().map(|input| input.size).or(side.map(|side| (side, side)));
    let Some(size) = size.filter(|(rows, cols)| (1..=MAX_CELLS).contains(&(rows * cols))) else {
        return Vec::new();
    };
    let beneath = input.map(|input| input.beneath);
    let piece = shown.problem.placement.as_ref().map(|placement| &*placement.piece);
    let has_board = boards.iter().flatten().any(|board| board.size == size && board.varies);
    // If the board itself changes, a list of the cells that are still to fill adds nothing.
    let lists_cells_to_fill = |variable: usize| {
        let first = recording.calls.first().and_then(|call| call.on_entry.get(variable));
        has_board && first.and_then(|value| value.length()) > Some(1)
    };
    let candidates =
        (0..boards.len()).filter(|at| boards[*at].is_none() && !lists_cells_to_fill(*at));
    let of_cells = candidates.filter_map(|variable| {
        let content = Content::Items(coordinates.form_of(shown, variable, size)?);
        let caption = short_name(recording, variable).to_owned();
        Some(Overlay { variable, caption, size, beneath, piece: None, content })
    });
    let mut found: Vec<Overlay<'a>> = of_cells.collect();
    if let Some(side) = side.filter(|_| !has_board && found.is_empty())
        && let Some(pieces) = Pieces::find(shown, side, beneath.map(|(grid, _)| grid))
    {
        let how = match pieces.direction {
            Some(Direction::RowByRow) => "a column for each row",
            Some(Direction::ColumnByColumn) => "a row for each column",
            None => "one row or column for each choice",
        };
        found.push(Overlay {
            variable: pieces.variable,
            caption: format!("{}: {how}", short_name(recording, pieces.variable)),
            size,
            beneath: beneath.filter(|_| pieces.direction.is_some()),
            piece,
            content: Content::Placed(pieces.cells(recording)),
        });
    }
    found
}
