//! Reads a parameter's bounds. They nest: the core bounds lie within the legal ones, and the search
//! and wide bounds lie within the core ones.

use toml::Spanned;

use super::notation::value_from_toml;
use super::spec::{BoundsTable, Pair, ParamTable};
use super::{ProblemError, Source};
use crate::value::read::Reader;
use crate::value::{Bounds, Domain, Float, FloatRange, Lengths, Type, Value};

const NOT_LOW_HIGH: &str = "must be [low, high], with the low number first";

/// Reads the flags that apply to every input of a parameter, such as `distinct` and `sorted`.
pub fn rules(file: &Source, table: &ParamTable, ty: &Type) -> Result<Bounds, ProblemError> {
    let is_sequence = ty.item().is_some() && !ty.is_grid();
    let flag = |key: &str, flag: &Option<Spanned<bool>>, applies: bool| match flag {
        Some(flag) if !applies => {
            Err(file.error_at(flag, format!("`{key}` does not apply to {ty}")))
        }
        _ => Ok(flag.as_ref().is_some_and(|flag| *flag.get_ref())),
    };
    Ok(Bounds {
        square: flag("square", &table.square, ty.is_grid())?,
        distinct: flag("distinct", &table.distinct, is_sequence)?,
        sorted: flag("sorted", &table.sorted, is_sequence)?,
        item_sorted: flag(
            "item_sorted",
            &table.item_sorted,
            is_sequence && ty.item().is_some_and(|item| item.item().is_some()),
        )?,
        ..Bounds::default()
    })
}

/// Returns `outer`, narrowed by the keys in `table`. A key that would widen it is an error.
pub fn narrow(
    file: &Source,
    outer: &Bounds,
    table: &BoundsTable,
    ty: &Type,
) -> Result<Bounds, ProblemError> {
    let mut bounds = outer.clone();
    let grid = ty.is_grid();
    let keys = [
        ("length", &table.length, !grid && ty.depth() > 0, 0),
        ("item_length", &table.item_length, !grid && ty.depth() > 1, 1),
        ("rows", &table.rows, grid, 0),
        ("cols", &table.cols, grid, 1),
        ("cells", &table.cells, grid, 2),
    ];
    for (key, pair, applies, level) in keys {
        let (Some(at), Some(inner)) = (pair, lengths(file, key, pair)?) else { continue };
        if !applies {
            return Err(file.error_at(at, format!("`{key}` does not apply to {ty}")));
        }
        // Levels 0 and 1 are in `lengths`, and level 2 stands for `cells`.
        let slot = bounds.lengths.get_mut(level).unwrap_or(&mut bounds.cells);
        if let Some(wider) = slot
            && !(wider.contains(inner.start()) && wider.contains(inner.end()))
        {
            let wider = format!("{} to {}", wider.start(), wider.end());
            return Err(file.error_at(at, outside(key, wider)));
        }
        *slot = Some(inner);
    }
    bounds.scalars = narrow_scalars(file, &outer.scalars, table, &ty.scalar())?;
    Ok(bounds)
}

fn outside(key: &str, wider: impl std::fmt::Display) -> String {
    format!(
        "`{key}` must lie within {wider}. `core` may only narrow the parameter's own bounds, and `search` and `wide` may only narrow `core`"
    )
}

fn narrow_scalars(
    file: &Source,
    outer: &Domain,
    table: &BoundsTable,
    scalar: &Type,
) -> Result<Domain, ProblemError> {
    let (span, key, inner) = match (&table.range, &table.values) {
        (Some(range), Some(_)) => {
            return Err(file.error_at(range, "give `range` or `values`, not both"));
        }
        (Some(range), None) => {
            let numbers = numbers_between(range.get_ref(), scalar)
                .map_err(|why| file.error_at(range, format!("`range` {why}")))?;
            (range.span(), "range", numbers)
        }
        (None, Some(values)) => {
            let listed = listed_values(values.get_ref(), scalar)
                .map_err(|why| file.error_at(values, format!("`values`: {why}")))?;
            (values.span(), "values", Domain::Values(listed))
        }
        (None, None) => return Ok(outer.clone()),
    };
    if !outer.includes(&inner) {
        return Err(ProblemError::new(file.at_offset(span.start), outside(key, outer)));
    }
    Ok(inner)
}

fn numbers_between(ends: &[toml::Value], scalar: &Type) -> Result<Domain, String> {
    let [low, high] = ends else { return Err(NOT_LOW_HIGH.to_owned()) };
    match scalar {
        Type::Float => {
            let number =
                |end: &toml::Value| end.as_float().or(end.as_integer().map(|it| it as f64));
            match number(low).zip(number(high)) {
                Some((low, high)) if low < high => {
                    Ok(Domain::Floats(FloatRange { low: Float(low), high: Float(high) }))
                }
                Some((low, high)) if low == high => {
                    Ok(Domain::Values(vec![Value::Float(Float(low))]))
                }
                _ => Err(NOT_LOW_HIGH.to_owned()),
            }
        }
        Type::Int | Type::Long => {
            let fits = |number: i64| *scalar == Type::Long || i32::try_from(number).is_ok();
            match low.as_integer().zip(high.as_integer()) {
                None => Err(format!("must have whole numbers, since the type is {scalar}")),
                Some((low, high)) if low > high => Err(NOT_LOW_HIGH.to_owned()),
                Some((low, high)) if fits(low) && fits(high) => Ok(Domain::Range(low, high)),
                Some(_) => Err("does not fit an int; use the type long".to_owned()),
            }
        }
        _ => Err(format!("does not apply to {scalar}; use `values`")),
    }
}

/// Reads `values`, which is a list. For characters it may also be a string, such as "abc".
fn listed_values(values: &toml::Value, scalar: &Type) -> Result<Vec<Value>, String> {
    let ty = if values.is_str() && *scalar == Type::Char {
        Type::String
    } else {
        Type::list(scalar.clone())
    };
    let distinct = Bounds { distinct: true, lengths: [Some(1..=1000), None], ..Bounds::default() };
    let listed = value_from_toml(values, Reader { ty: &ty, bounds: &distinct, legend: &[] })?;
    distinct.check(&listed, &ty)?;
    Ok(listed.items())
}

pub fn lengths(file: &Source, key: &str, pair: &Pair) -> Result<Lengths, ProblemError> {
    let Some(pair) = pair else { return Ok(None) };
    let error = |cause: &str| Err(file.error_at(pair, format!("`{key}` {cause}")));
    match pair.get_ref()[..] {
        [low, high] if low <= high => match (u32::try_from(low), u32::try_from(high)) {
            (Ok(low), Ok(high)) => Ok(Some(low as usize..=high as usize)),
            _ => error(&format!("must lie within 0 to {}", u32::MAX)),
        },
        _ => error(NOT_LOW_HIGH),
    }
}
