//! A fast path for large grids of ints, in which every cell is one byte and every row has the same
//! layout. For any other text it returns None, and `rows` reads the grid and reports any error.

use super::{Reader, rows};
use crate::value::{Type, Value};

/// A row this wide cannot be a size header or a single number.
const MIN_ROW_BYTES: usize = 32;

pub(super) fn read(reader: &Reader<'_>, text: &str) -> Option<Value> {
    let (first, _) = text.split_once('\n')?;
    let first = first.trim_end();
    if first.len() < MIN_ROW_BYTES || reader.ty.scalar() != Type::Int {
        return None;
    }
    let cells: [Option<i32>; 256] = std::array::from_fn(|byte| cell(reader, byte as u8));
    let gap = Some(first.as_bytes()[1]).filter(|gap| b" ,\t".contains(gap));
    if gap.is_some_and(|gap| reader.is_symbol(gap.into())) {
        return None;
    }
    let stride = 1 + usize::from(gap.is_some());
    let read_row = |line: &str| {
        let line = line.trim_end_matches([' ', '\r']);
        if line.len() != first.len() || rows::is_one_cell(reader, line) {
            return None;
        }
        let mut row = Vec::with_capacity(line.len().div_ceil(stride));
        for piece in line.as_bytes().chunks(stride) {
            if piece.get(1).is_some_and(|after| Some(*after) != gap) {
                return None;
            }
            row.push(cells[usize::from(piece[0])]?);
        }
        Some(Value::from(row))
    };
    text.split('\n').map(read_row).collect()
}

fn cell(reader: &Reader<'_>, byte: u8) -> Option<i32> {
    let symbol = String::from(char::from(byte));
    let is_plain = byte.is_ascii_alphanumeric() || b".#*".contains(&byte);
    let value = reader.try_scalar(&Type::Int, &symbol).filter(|_| is_plain)?;
    value.as_int().filter(|_| reader.bounds.scalars.contains(&value))?.try_into().ok()
}
