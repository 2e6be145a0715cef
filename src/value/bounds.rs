//! The declared limits of one parameter, and the check that a value is within them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Domain, Type, Value};
use crate::wording::count;

/// An allowed range of lengths. None means that any length is allowed.
pub type Lengths = Option<RangeInclusive<usize>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub scalars: Domain,
    /// The allowed length of the value itself, and of each of its items. For a grid: rows, and
    /// columns.
    pub lengths: [Lengths; 2],
    /// The allowed number of cells in a grid: rows times columns.
    pub cells: Lengths,
    pub square: bool,
    pub distinct: bool,
    pub sorted: bool,
    /// Each item must itself be a sorted sequence.
    pub item_sorted: bool,
}

impl Bounds {
    /// The length at `level` (0 for the value, 1 for its items), if only one length is allowed.
    pub fn fixed_length(&self, level: usize) -> Option<usize> {
        self.lengths[level].as_ref().filter(|it| it.start() == it.end()).map(|it| *it.start())
    }

    /// The error says which part of `value` is out of bounds, and how.
    pub fn check(&self, value: &Value, ty: &Type) -> Result<(), String> {
        if *value == Value::None {
            return Ok(());
        }
        if ty.is_grid() {
            self.check_grid(value)?;
        } else if *ty == Type::Tree {
            check_length(&self.lengths[0], value.scalar_count(), ty.item_noun())?;
        } else if let Some(item) = ty.item() {
            self.check_sequence(value, ty, &item)?;
        }
        match self.first_disallowed(value) {
            None => Ok(()),
            Some((path, scalar)) => {
                let place = match path[..] {
                    [] => String::new(),
                    [_] if *ty == Type::Tree => String::new(),
                    [row, col] if ty.is_grid() => format!("{}: ", cell_name(row, col)),
                    [index, ..] => format!("{} {}: ", ty.item_noun(), index + 1),
                };
                Err(format!("{place}{scalar} is not allowed; it must be {}", self.scalars))
            }
        }
    }

    fn check_grid(&self, grid: &Value) -> Result<(), String> {
        ragged_row(grid).map_or(Ok(()), Err)?;
        let (rows, cols) = (grid.len(), grid.rows().first().map(Value::len));
        check_length(&self.lengths[0], rows, "row")?;
        check_length(&self.cells, rows * cols.unwrap_or(0), "cell")?;
        match cols {
            Some(cols) if self.square && cols != rows => Err(format!(
                "it has {} and {}, but must be square",
                count(rows, "row"),
                count(cols, "column")
            )),
            Some(cols) => check_length(&self.lengths[1], cols, "column"),
            None => Ok(()),
        }
    }

    fn check_sequence(&self, value: &Value, ty: &Type, item: &Type) -> Result<(), String> {
        let noun = ty.item_noun();
        check_length(&self.lengths[0], value.len(), noun)?;
        for (index, inner) in value.rows().iter().enumerate().filter(|(_, v)| **v != Value::None) {
            let length = if *item == Type::Tree { inner.scalar_count() } else { inner.len() };
            check_length(&self.lengths[1], length, item.item_noun())
                .and_then(|()| check_items(inner, item, false, self.item_sorted))
                .map_err(|why| format!("item {}: {why}", index + 1))?;
        }
        check_items(value, ty, self.distinct, self.sorted)
    }

    /// The first scalar that is not allowed, with the indices that lead to it.
    fn first_disallowed(&self, value: &Value) -> Option<(Vec<usize>, Value)> {
        let within = |index: usize, item: &Value| {
            let (mut path, scalar) = self.first_disallowed(item)?;
            path.insert(0, index);
            Some((path, scalar))
        };
        match value {
            _ if self.scalars == Domain::Any => None,
            Value::None | Value::File(_) => None,
            Value::Str(text) => {
                text.chars().enumerate().find_map(|(i, c)| within(i, &Value::Char(c)))
            }
            Value::List(list)
                if list.packed_ints().is_some_and(|ints| self.scalars.spans(ints)) =>
            {
                None
            }
            Value::List(list) => list.iter().enumerate().find_map(|(i, item)| within(i, &item)),
            scalar @ (Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Char(_)) => {
                (!self.scalars.contains(scalar)).then(|| (Vec::new(), scalar.clone()))
            }
        }
    }
}

fn check_items(sequence: &Value, ty: &Type, distinct: bool, sorted: bool) -> Result<(), String> {
    if !distinct && !sorted {
        return Ok(());
    }
    let items = sequence.items();
    let mut seen = HashSet::new();
    for (index, item) in items.iter().enumerate() {
        let fault = if distinct && !seen.insert(item) {
            "appears twice, but they must be distinct"
        } else if sorted && index > 0 && items[index - 1] > *item {
            "is out of order, but they must be sorted"
        } else {
            continue;
        };
        return Err(format!("{} {}: {} {fault}", ty.item_noun(), index + 1, item.brief(30)));
    }
    Ok(())
}

fn check_length(allowed: &Lengths, length: usize, noun: &str) -> Result<(), String> {
    let Some(allowed) = allowed.as_ref().filter(|range| !range.contains(&length)) else {
        return Ok(());
    };
    let (low, high) = (allowed.start(), allowed.end());
    let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
    Err(format!("it has {}, but must have {wanted}", count(length, noun)))
}

/// Names a cell for a message. `row` and `col` count from 0, and the message counts from 1.
pub fn cell_name(row: usize, col: usize) -> String {
    format!("row {}, column {}", row + 1, col + 1)
}

/// Describes the first row whose length differs from that of the top row, if there is one.
pub fn ragged_row(grid: &Value) -> Option<String> {
    let width = grid.rows().first()?.len();
    let (row, cells) = grid.rows().iter().map(Value::len).enumerate().find(|(_, n)| *n != width)?;
    Some(format!(
        "{}: this row has {}, but row 1 has {width}",
        cell_name(row, cells.min(width)),
        count(cells, "cell")
    ))
}
