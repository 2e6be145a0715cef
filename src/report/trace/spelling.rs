//! Formats a recorded value as a literal of the solution's language.

use crate::program::Literals;
use crate::trace::{Datum, Shared};
use crate::value::Value;
use crate::wording::clip;

/// A longer value is clipped, or replaced by its size if it is a grid.
pub const SHORT_VALUE: usize = 28;

pub fn spelt(value: &Datum, literals: Literals) -> String {
    let all = |items: &[Shared]| listed(items.iter().map(|item| &**item), literals);
    match value {
        Datum::Null => literals.nothing.to_owned(),
        Datum::Bool(flag) => if *flag { literals.yes } else { literals.no }.to_owned(),
        Datum::Int(number) => number.to_string(),
        Datum::Number(text) | Datum::Words(text) => text.clone(),
        Datum::Node(node) => format!("TreeNode({})", node.value),
        Datum::Char(letter) => quoted(&letter.to_string(), '\''),
        Datum::Str(text) => quoted(text, literals.quote),
        Datum::List(items) => format!("[{}]", all(items)),
        Datum::Tuple(items) => format!("({})", all(items)),
        Datum::Set(items) => format!("{{{}}}", all(items)),
        Datum::Map(entries) => {
            let entries: Vec<String> = entries.iter().map(|it| entry(it, literals)).collect();
            format!("{{{}}}", entries.join(", "))
        }
        Datum::Cut { length: Some(length), .. } => format!("…{length} items"),
        Datum::Cut { .. } => "…".to_owned(),
    }
}

fn listed<'a>(items: impl IntoIterator<Item = &'a Datum>, literals: Literals) -> String {
    items.into_iter().map(|item| spelt(item, literals)).collect::<Vec<_>>().join(", ")
}

/// The items with commas between them, clipped to `limit` characters.
pub fn clipped_list(items: &[&Datum], literals: Literals, limit: usize) -> String {
    clip(&listed(items.iter().copied(), literals), limit)
}

/// Formats a variable as `name=value`.
pub fn assignment(name: &str, value: &Datum, literals: Literals) -> String {
    format!("{name}={}", brief(value, literals))
}

/// Formats a map's entry as `key: value`.
pub fn entry(entry: &Datum, literals: Literals) -> String {
    let parts = entry.as_list().unwrap_or_default().iter().map(|part| spelt(part, literals));
    parts.collect::<Vec<_>>().join(": ")
}

pub fn brief(value: &Datum, literals: Literals) -> String {
    let whole = spelt(value, literals);
    match value.grid() {
        Some(rows) if whole.len() > SHORT_VALUE => format!("{}×{}", rows.len(), rows[0].len()),
        _ => clip(&whole, SHORT_VALUE),
    }
}

/// Formats an input like a recorded argument, clipped to `limit` characters.
pub fn input(value: &Value, literals: Literals, limit: usize) -> String {
    fn start(value: &Value, limit: usize) -> Datum {
        match value {
            Value::None => Datum::Null,
            Value::Bool(flag) => Datum::Bool(*flag),
            Value::Char(letter) => Datum::Char(*letter),
            Value::Str(text) => Datum::Str(clip(text, limit)),
            Value::List(items) => {
                Datum::List(items.iter().take(limit).map(|it| start(&it, limit).into()).collect())
            }
            _ => Datum::Words(value.brief(limit)),
        }
    }
    clip(&spelt(&start(value, limit), literals), limit)
}

/// Formats a value for a cell of a drawing, where text needs no quotes.
pub fn bare(value: &Datum, literals: Literals) -> String {
    match value {
        Datum::Char(letter) => escaped(&letter.to_string(), None),
        Datum::Str(text) => escaped(text, None),
        _ => spelt(value, literals),
    }
}

fn quoted(text: &str, quote: char) -> String {
    format!("{quote}{}{quote}", escaped(text, Some(quote)))
}

fn escaped(text: &str, quote: Option<char>) -> String {
    let escape = |letter: char| match letter {
        '\n' | '\t' => letter.escape_default().to_string(),
        _ if letter.is_ascii_control() => format!("\\x{:02x}", letter as u8),
        _ if quote.is_some_and(|quote| [quote, '\\'].contains(&letter)) => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
