//! Writes a case as TOML, formatted as an author would write it.

use crate::judge::Example;
use crate::problem::{Notation, Problem, Tier};
use crate::value::{Type, Value};

/// A larger answer is too long to read, so the case gets `expect_from_reference = true` instead.
const MAX_WRITTEN_SCALARS: usize = 400;
const LINE_WIDTH: usize = 90;

pub fn case_text(problem: &Problem, name: Option<&str>, tier: Tier, example: &Example) -> String {
    let params = problem.params.iter().map(|param| (param.name.as_str(), &param.notation));
    written_case(params, &problem.answer, name, tier, example, problem.best_solver().is_none())
}

/// If `writes_any_size` is true, the answer is written in full however large it is.
pub fn written_case<'p>(
    params: impl Iterator<Item = (&'p str, &'p Notation)>,
    answer: &Notation,
    name: Option<&str>,
    tier: Tier,
    example: &Example,
    writes_any_size: bool,
) -> String {
    let mut text = "[[cases]]\n".to_owned();
    if let Some(name) = name {
        text += &format!("name = {}\n", inline(&name.into()));
    }
    if tier != Tier::Core {
        text += &format!("tier = \"{tier}\"\n");
    }
    for ((name, notation), value) in
        params.zip(&example.input).filter(|(_, value)| **value != Value::None)
    {
        text += &format!("input.{name} = {}\n", written(notation, value));
    }
    text + &match &example.expected {
        Value::None if !matches!(answer.ty, Type::Option(_)) => "any_answer = true\n".to_owned(),
        Value::None => "no_solution = true\n".to_owned(),
        large if !writes_any_size && large.scalar_count() > MAX_WRITTEN_SCALARS => {
            "expect_from_reference = true\n".to_owned()
        }
        expected => format!("expect = {}\n", written(answer, expected)),
    }
}

/// The `hidden` and `weight` lines of a case. Default values are left out.
pub fn scoring_keys(hidden: bool, weight: f64) -> String {
    let hidden = if hidden { "hidden = true\n" } else { "" };
    if weight == 1.0 { hidden.to_owned() } else { format!("{hidden}weight = {weight:?}\n") }
}

fn written(notation: &Notation, value: &Value) -> String {
    if let Some(rows) = as_rows(notation, value) {
        return format!("\"\"\"\n{rows}\"\"\"");
    }
    // TOML has no null, so a tree is written as text.
    if notation.ty == Type::Tree {
        return format!("\"{value}\"");
    }
    let holds_trees = notation.ty.item() == Some(Type::Tree) && *value != Value::None;
    let item_text = |item: &Value| if holds_trees { format!("\"{item}\"") } else { inline(item) };
    let text = inline(value);
    if text.len() <= LINE_WIDTH && !holds_trees || value.rows().is_empty() {
        return text;
    }
    format!(
        "[\n{}]",
        value.rows().iter().map(|item| format!("  {},\n", item_text(item))).collect::<String>()
    )
}

/// Writes a grid as lines of cells. Returns None if that text would not read back as the same grid.
fn as_rows(notation: &Notation, grid: &Value) -> Option<String> {
    let mut width = 0;
    grid.each_scalar(&mut |cell| width = width.max(cell.bare().chars().count()));
    let line = |row: &Value| {
        let cells = Vec::from_iter(row.items().iter().map(|it| format!("{:>width$}", it.bare())));
        cells.join(" ") + "\n"
    };
    let rows: String = grid.rows().iter().filter(|_| notation.ty.is_grid()).map(line).collect();
    let needs_escape =
        rows.contains(|c: char| c == '"' || c == '\\' || c.is_control() && c != '\n');
    (!rows.is_empty() && !needs_escape && notation.reader().text(&rows).as_ref() == Ok(grid))
        .then_some(rows)
}

fn inline(value: &Value) -> String {
    match value {
        Value::None => "\"None\"".to_owned(),
        Value::List(list) => {
            format!("[{}]", list.iter().map(|item| inline(&item)).collect::<Vec<_>>().join(", "))
        }
        // TOML writes `nan` and `inf`.
        Value::Float(number) => format!("{:?}", number.0).to_lowercase(),
        // A JSON string is a valid TOML string, except that DEL must be escaped. U+FFFD is escaped
        // too, since the loader takes a literal one as a sign of invalid UTF-8.
        Value::Bool(_) | Value::Int(_) | Value::Char(_) | Value::Str(_) | Value::File(_) => {
            value.to_string().replace('\u{7f}', "\\u007f").replace('\u{fffd}', "\\ufffd")
        }
    }
}
