//! Makes slightly wrong copies of a right answer, which `verify` uses to test a checker.

use super::{BinaryTree, Float, Type, Value};

/// The most positions to change in each sequence.
const PLACES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    /// Items were added or taken away.
    Size,
    /// One scalar was changed.
    Content,
}

/// Returns copies of `answer` that differ from it but still have its type.
pub fn damaged(answer: &Value, ty: &Type) -> Vec<(Damage, Value)> {
    let mut copies = match ty.item() {
        _ if *ty == Type::Tree => {
            let lists = damaged_sequence(answer, ty, &Type::Int).into_iter();
            lists.map(|(damage, list)| (damage, BinaryTree::of(&list).value())).collect()
        }
        Some(item) => damaged_sequence(answer, ty, &item),
        None => other_scalars(answer).into_iter().map(|v| (Damage::Content, v)).collect(),
    };
    copies.retain(|(_, copy)| copy != answer);
    copies
}

fn damaged_sequence(answer: &Value, ty: &Type, item: &Type) -> Vec<(Damage, Value)> {
    let items = answer.items();
    let mut copies: Vec<_> = resized(&items, item).map(|items| (Damage::Size, items)).into();
    if ty.is_grid() {
        // Resizes all the rows alike, in each of the three ways.
        for way in 0..3 {
            let resize =
                |row: &Value| resized(&row.items(), &ty.scalar())[way].iter().cloned().collect();
            copies.push((Damage::Size, items.iter().map(resize).collect()));
        }
    }
    let step = items.len().div_ceil(PLACES).max(1);
    for index in (0..items.len()).rev().step_by(step) {
        for (damage, changed) in damaged(&items[index], item) {
            // Resizing one row would leave a grid ragged.
            if !ty.is_grid() || damage == Damage::Content {
                let mut copy = items.clone();
                copy[index] = changed;
                copies.push((damage, copy));
            }
        }
    }
    copies.into_iter().map(|(damage, items)| (damage, Value::sequence(ty, items))).collect()
}

/// Three copies of the items: empty, one item shorter, and one item longer.
fn resized(items: &[Value], item: &Type) -> [Vec<Value>; 3] {
    let extra = items.last().cloned().unwrap_or_else(|| blank(item));
    [Vec::new(), items[..items.len().saturating_sub(1)].to_vec(), [items, &[extra]].concat()]
}

fn other_scalars(scalar: &Value) -> Vec<Value> {
    match scalar {
        Value::Bool(flag) => vec![Value::Bool(!flag)],
        Value::Char(_) => ['a', '0', '.', 'é'].map(Value::Char).into(),
        Value::Int(number) => {
            let extremes = [i32::MIN, i32::MAX].map(i64::from);
            [number ^ 1, 0, -1, 1000, extremes[0], extremes[1]].map(Value::Int).into()
        }
        Value::Float(Float(number)) => {
            [number + number.abs().max(1.0), 0.0, -1.0, f64::INFINITY, f64::NAN]
                .map(|it| Value::Float(Float(it)))
                .into()
        }
        Value::None | Value::Str(_) | Value::List(_) | Value::File(_) => Vec::new(),
    }
}

/// The zero or empty value of a type. For an option, it is that of the inner type, not None.
pub fn blank(ty: &Type) -> Value {
    match ty {
        Type::Int | Type::Long => Value::Int(0),
        Type::Float => Value::Float(Float(0.0)),
        Type::Bool => Value::Bool(false),
        Type::Char => Value::Char('a'),
        Type::String | Type::List(_) | Type::Grid(_) | Type::Tree | Type::LinkedList => {
            Value::sequence(ty, [])
        }
        Type::Option(inner) => blank(inner),
        Type::Tuple(fields) => fields.iter().map(blank).collect(),
    }
}
