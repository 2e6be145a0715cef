//! Reads the `legend`, `draw` and `placement` keys, and converts TOML values to kata's values.

use toml::Spanned;

use super::spec::{DrawTable, PlacementTable, SymbolTable};
use super::{Drawing, Notation, Param, Placement, ProblemError, Source};
use crate::value::read::{Legend, Literal, Reader};
use crate::value::{Type, Value};
use crate::wording::quote;

const MAX_GLYPH_CHARACTERS: usize = 4;

pub fn value_from_toml(value: &toml::Value, reader: Reader<'_>) -> Result<Value, String> {
    reader.literal(&literal(value)?)
}

fn literal(value: &toml::Value) -> Result<Literal<'_>, String> {
    Ok(match value {
        toml::Value::String(text) => Literal::Text(text.into()),
        toml::Value::Integer(number) => Literal::Scalar(number.to_string()),
        toml::Value::Float(number) => Literal::Scalar(format!("{number:?}")),
        toml::Value::Boolean(flag) => Literal::Scalar(flag.to_string()),
        toml::Value::Array(items) => {
            Literal::List(items.iter().map(literal).collect::<Result<_, _>>()?)
        }
        other => {
            return Err(format!(
                "a TOML {} is not a value of any of kata's types",
                other.type_str()
            ));
        }
    })
}

/// Fills in a notation's legend and drawing. `params` are the parameters that `draw.over` may name.
pub fn describe(
    file: &Source,
    notation: &mut Notation,
    symbols: &SymbolTable<toml::Value>,
    draw: &Option<Spanned<DrawTable>>,
    params: &[Param],
) -> Result<(), ProblemError> {
    if let Some(symbols) = symbols {
        notation.legend = legend(symbols.get_ref(), notation)
            .map_err(|why| file.error_at(symbols, format!("`legend`: {why}")))?;
    }
    if let Some(draw) = draw {
        notation.drawing = drawing(draw.get_ref(), notation, params)
            .map_err(|why| file.error_at(draw, format!("`draw`: {why}")))?;
    }
    Ok(())
}

fn allowed_scalar(
    notation: &Notation,
    read: impl FnOnce(Reader<'_>) -> Result<Value, String>,
) -> Result<Value, String> {
    let scalar = notation.ty.scalar();
    let value = read(Reader { ty: &scalar, bounds: &notation.legal, legend: &[] })?;
    notation.legal.check(&value, &scalar)?;
    Ok(value)
}

fn legend<'a>(
    symbols: impl IntoIterator<Item = (&'a String, &'a toml::Value)>,
    notation: &Notation,
) -> Result<Legend, String> {
    if !notation.ty.is_grid() {
        return Err("only a grid can have a legend".to_owned());
    }
    let entry = |(symbol, meaning): (&String, &toml::Value)| {
        let single = symbol.parse::<char>().ok().filter(|symbol| !symbol.is_whitespace());
        let symbol =
            single.ok_or_else(|| format!("{} is not one visible character", quote(symbol)))?;
        Ok((symbol, allowed_scalar(notation, |reader| value_from_toml(meaning, reader))?))
    };
    symbols.into_iter().map(entry).collect()
}

fn drawing(table: &DrawTable, notation: &Notation, params: &[Param]) -> Result<Drawing, String> {
    if !notation.ty.is_grid() && notation.ty.depth() != 3 {
        return Err("only a grid or a list of boards is drawn".to_owned());
    }
    let mut drawing = Drawing::default();
    for (cell, glyph) in table.glyphs.iter().flat_map(Spanned::get_ref) {
        if !(1..=MAX_GLYPH_CHARACTERS).contains(&glyph.chars().count()) {
            return Err(format!(
                "the glyph {} must have 1 to {MAX_GLYPH_CHARACTERS} characters",
                quote(glyph)
            ));
        }
        drawing.glyphs.push((allowed_scalar(notation, |reader| reader.text(cell))?, glyph.clone()));
    }
    drawing.boxes = match table.boxes.as_ref().map(|boxes| &boxes.get_ref()[..]) {
        None => None,
        Some(&[rows, cols]) if rows > 0 && cols > 0 => Some((rows as usize, cols as usize)),
        Some(_) => return Err("`boxes` must be [rows, columns], each at least 1".to_owned()),
    };
    if let Some(name) = &table.over {
        let position =
            params.iter().position(|param| param.name == *name.get_ref() && param.ty().is_grid());
        drawing.over = Some(
            position
                .ok_or("`over` is only for the answer, and must name a parameter that is a grid")?,
        );
    }
    Ok(drawing)
}

pub fn placement(
    file: &Source,
    table: &PlacementTable,
    params: &[Param],
) -> Result<Placement, ProblemError> {
    let is_board = |param: &Param| {
        param.name == *table.over.get_ref() && (param.ty().is_grid() || *param.ty() == Type::Int)
    };
    let over = params.iter().position(is_board).ok_or_else(|| {
        file.error_at(&table.over, "`over` must name a parameter that is a grid or an int")
    })?;
    let piece = table.piece.get_ref().clone();
    if !(1..=2).contains(&piece.chars().count()) {
        return Err(file.error_at(&table.piece, "`piece` must be one or two characters"));
    }
    Ok(Placement { over, piece })
}
