//! Reads values in the many forms that people type, paste and save.

mod literal;
mod regular;
mod rows;
#[cfg(test)]
mod tests;

pub use literal::Literal;

use super::{BinaryTree, Bounds, Domain, Float, Type, Value, cell_name, ragged_row};
use crate::wording::{one_of, quote};

const DOS_END_OF_FILE: char = '\u{1a}';

/// Symbols that stand for scalars, such as `#` for a wall.
pub type Legend = Vec<(char, Value)>;

/// Reads the values of one parameter. The bounds are only used to decide what ambiguous text means.
/// The caller still has to call [`Bounds::check`] on the result.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub ty: &'a Type,
    pub bounds: &'a Bounds,
    pub legend: &'a [(char, Value)],
}

impl Reader<'_> {
    /// Reads a command-line argument or a file.
    pub fn text(&self, text: &str) -> Result<Value, String> {
        let tidy = tidy(text);
        let tidy = unfenced(tidy.trim());
        if let Some(grid) = self.ty.is_grid().then(|| self.below_title(tidy)).flatten() {
            return self.text(grid);
        }
        match self.ty.present() {
            _ if self.ty != self.ty.present() && is_none(tidy) => Ok(Value::None),
            Type::String => match serde_json::from_str::<String>(text.trim()) {
                Ok(quoted) => Ok(quoted.as_str().into()),
                Err(_) => Ok(text.into()),
            },
            Type::Char if text.chars().count() == 1 => self.scalar(text),
            Type::List(row)
                if matches!(&**row, Type::List(cell) if cell.is_scalar())
                    && !tidy.contains(['[', '{', '('])
                    && !tidy.is_empty() =>
            {
                self.lines(tidy, row)
            }
            Type::Grid(_) if !literal::is_bracketed(tidy, |c| self.is_symbol(c)) => {
                regular::read(self, tidy).map_or_else(|| rows::read(self, tidy), Ok)
            }
            Type::Tree | Type::LinkedList if is_null(tidy) => Ok(Value::from_iter([])),
            Type::LinkedList if tidy.contains("->") || tidy.contains('→') => {
                self.text(&without_arrows(unquote(tidy)))
            }
            Type::Grid(_) | Type::List(_) | Type::Tree | Type::LinkedList => {
                // In valid JSON, curly quotes and unusual spaces inside a string are part of the
                // value.
                let keeps_text = self.ty.scalar() == Type::Char && is_json(text);
                let tidy = if keeps_text { text } else { tidy };
                let (literal, declared) = literal::parse(tidy, self.ty, |c| self.is_symbol(c))?;
                let value = self.literal(&literal)?;
                check_declared_size(&value, &declared)?;
                Ok(value)
            }
            Type::Int | Type::Long | Type::Float | Type::Bool | Type::Char => {
                self.scalar(unquote(tidy))
            }
            Type::Option(_) | Type::Tuple(_) => Err(format!("{} cannot be typed in", self.ty)),
        }
    }

    /// Whether a line above a grid is a title, and not a row with a typo in it.
    pub fn is_title(&self, line: &str) -> bool {
        let is_cell = |c: char| {
            let mut bytes = [0; 4];
            let value = self.try_scalar(&self.ty.scalar(), c.encode_utf8(&mut bytes));
            value.is_some_and(|value| self.bounds.scalars.contains(&value))
        };
        let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        // A word has at least 3 letters, which are not all the same and not all cells.
        let is_word = |word: &str| {
            let is_not_cells =
                word.chars().any(|c| !is_cell(c)) && word.chars().any(|c| !word.starts_with(c));
            is_not_cells
                && word.chars().count() >= 3
                && !["true", "false"].contains(&&*word.to_lowercase())
        };
        // If letters can be cells, an unbroken run of them is a row. A title then needs a space or
        // a colon.
        let is_spaced =
            !line.chars().any(|c| c.is_alphabetic() && is_cell(c)) || line.contains([' ', ':']);
        !line.contains(['[', '{', '='])
            && !line.starts_with("//")
            && is_spaced
            && words().any(is_word)
    }

    /// The text below the first line, if that line is the only title.
    fn below_title<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (first, rest) = text.split_once(['\n', '\r'])?;
        let is_last_title = || !rest.split(['\n', '\r']).any(|line| self.is_title(line));
        (self.is_title(first) && is_last_title()).then_some(rest)
    }

    /// Reads a list of lists, such as a graph's edges, with one inner list on each line.
    fn lines(&self, text: &str, row: &Type) -> Result<Value, String> {
        let ends: &[char] = if text.contains(['\n', '\r']) { &['\n', '\r'] } else { &['/', ';'] };
        let lines = text.split(ends).filter(|line| !line.trim().is_empty());
        let read = |(line, number): (&str, usize)| {
            Reader { ty: row, ..*self }
                .text(&line.replace(';', ","))
                .map_err(|why| format!("line {number}: {why}"))
        };
        lines.zip(1..).map(read).collect()
    }

    pub fn literal(&self, literal: &Literal<'_>) -> Result<Value, String> {
        self.typed(literal, self.ty)
    }

    fn typed(&self, literal: &Literal<'_>, ty: &Type) -> Result<Value, String> {
        match (ty, literal) {
            (Type::Option(_), Literal::Word(word)) if is_none(word) => Ok(Value::None),
            (Type::Option(inner), Literal::Text(text))
                if is_none(text) && **inner != Type::String =>
            {
                Ok(Value::None)
            }
            (Type::Option(inner), _) => self.typed(literal, inner),
            (Type::Grid(_), Literal::List(rows)) => self.grid(rows),
            (Type::Tree, Literal::List(_)) => {
                level_order(&self.typed(literal, &Type::list(Type::option(Type::Int)))?)
            }
            (Type::LinkedList, Literal::List(_)) => self.typed(literal, &Type::list(Type::Int)),
            (Type::LinkedList, Literal::Word(word)) if is_null(word) || word.contains("->") => {
                Reader { ty, ..*self }.text(word)
            }
            (Type::Grid(_) | Type::Tree | Type::LinkedList, Literal::Text(text)) => {
                Reader { ty, ..*self }.text(text)
            }
            // JSON has no number for NaN or the infinities.
            (Type::Float, Literal::Text(text))
                if Float::parse(text).is_some_and(|it| !it.0.is_finite()) =>
            {
                self.scalar(text)
            }
            (Type::List(item), Literal::List(items)) => {
                let read = |(index, literal)| {
                    self.typed(literal, item).map_err(|why| format!("item {}: {why}", index + 1))
                };
                items.iter().enumerate().map(read).collect()
            }
            (Type::String, Literal::Text(text) | Literal::Word(text)) => Ok((**text).into()),
            (_, Literal::Word(word)) if ty.is_scalar() => self.scalar(word),
            (_, Literal::Scalar(scalar)) if ty.is_scalar() => self.scalar(scalar),
            (_, Literal::Text(text))
                if *ty == Type::Char || ty.is_scalar() && self.ty.is_grid() =>
            {
                self.scalar(text)
            }
            _ => Err(format!("expected {ty}, but found {}", literal.describe())),
        }
    }

    fn grid(&self, rows: &[Literal<'_>]) -> Result<Value, String> {
        let read_row = |(row, literal): (usize, &Literal<'_>)| match literal {
            Literal::List(cells) => {
                let scalar = self.ty.scalar();
                let read = |(col, literal)| {
                    self.typed(literal, &scalar)
                        .map_err(|why| format!("{}: {why}", cell_name(row, col)))
                };
                cells.iter().enumerate().map(read).collect()
            }
            Literal::Text(text) => rows::read_row(self, row, tidy(text).trim()),
            Literal::Word(_) | Literal::Scalar(_) => Err(format!(
                "{}: expected a row, but found {}; a grid has two levels of brackets, as in \
                 [[0, 1], [1, 0]]",
                cell_name(row, 0),
                literal.describe()
            )),
        };
        rectangular(rows.iter().enumerate().map(read_row).collect::<Result<_, _>>()?)
    }

    fn scalar(&self, token: &str) -> Result<Value, String> {
        let scalar = self.ty.scalar();
        self.try_scalar(&scalar, token).ok_or_else(|| self.not_a_scalar(&scalar, token))
    }

    fn try_scalar(&self, scalar: &Type, token: &str) -> Option<Value> {
        let mut characters = token.chars();
        let only = characters.next().filter(|_| characters.next().is_none());
        if let Some((_, value)) = self.legend.iter().find(|(symbol, _)| Some(*symbol) == only) {
            return Some(value.clone());
        }
        match scalar {
            Type::Char => only.map(Value::Char),
            Type::Bool => match token.to_ascii_lowercase().as_str() {
                "true" | "1" => Some(Value::Bool(true)),
                "false" | "0" => Some(Value::Bool(false)),
                _ => None,
            },
            Type::Int => whole_part(token).parse::<i32>().ok().map(|n| Value::Int(n.into())),
            Type::Long => whole_part(token).parse().ok().map(Value::Int),
            Type::Float => Float::parse(token).map(Value::Float),
            Type::String
            | Type::List(_)
            | Type::Grid(_)
            | Type::Tree
            | Type::LinkedList
            | Type::Option(_)
            | Type::Tuple(_) => None,
        }
    }

    fn not_a_scalar(&self, scalar: &Type, token: &str) -> String {
        let mut wanted = match (scalar, &self.bounds.scalars) {
            (Type::Bool, _) => "true or false".to_owned(),
            (Type::Char, _) => "a single character".to_owned(),
            (Type::Float, Domain::Any) => "a number that fits a 64-bit float".to_owned(),
            (_, Domain::Floats(range)) => format!("a number from {range}"),
            (Type::Int, Domain::Any) => "a whole number that fits 32 bits".to_owned(),
            (_, Domain::Any) => "a whole number that fits 64 bits".to_owned(),
            (_, Domain::Range(..)) => format!("a whole number from {}", self.bounds.scalars),
            (_, values) => values.to_string(),
        };
        if !self.legend.is_empty() {
            let symbols =
                self.legend.iter().map(|(symbol, value)| format!("`{symbol}` for {value}"));
            wanted += &format!(" (or {})", one_of(symbols));
        }
        let found = if token.is_empty() { "nothing".to_owned() } else { quote(token) };
        format!("expected {wanted}, but found {found}")
    }

    /// Whether the character is a cell value or a legend symbol, and so must not be read as
    /// punctuation.
    fn is_symbol(&self, character: char) -> bool {
        let listed = matches!(self.bounds.scalars, Domain::Values(_));
        listed && self.bounds.scalars.contains(&Value::Char(character))
            || self.legend.iter().any(|(symbol, _)| *symbol == character)
    }
}

/// Undoes what web pages and word processors do to plain text.
pub fn tidy(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() && !text.contains(DOS_END_OF_FILE) {
        return text.into();
    }
    let plain = |character: char| match character {
        DOS_END_OF_FILE | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2212}' | '\u{2013}' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    text.chars().filter_map(plain).collect::<String>().into()
}

/// Removes a Markdown code fence from around the text, if it has one.
fn unfenced(text: &str) -> &str {
    let inside =
        text.strip_prefix("```").and_then(|text| text.strip_suffix("```")?.split_once('\n'));
    inside.map_or(text, |(_, code)| code.trim())
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

fn is_none(word: &str) -> bool {
    matches!(word, "None" | "none" | "null")
}

/// Whether the word is a null pointer in some language.
fn is_null(word: &str) -> bool {
    is_none(word) || matches!(word, "NULL" | "nil" | "nullptr")
}

/// Turns `1->2` or `1 -> 2 -> null` into `1,2`.
fn without_arrows(text: &str) -> String {
    let mut nodes: Vec<&str> =
        text.split('→').flat_map(|it| it.split("->")).map(str::trim).collect();
    nodes.pop_if(|last| is_null(last));
    nodes.join(",")
}

fn unquote(token: &str) -> &str {
    let within = |mark| token.strip_prefix(mark)?.strip_suffix(mark);
    within('"').or_else(|| within('\'')).unwrap_or(token)
}

/// Removes a fraction of zeros, since spreadsheets and numpy write 1 as `1.00` or `1.`. `1.000` is
/// left alone, since its dot may separate thousands.
fn whole_part(token: &str) -> &str {
    match token.split_once('.') {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => {
            whole
        }
        _ => token,
    }
}

/// Reads a tree in level order, and refuses a list with items left over. That usually means that
/// the tree was written as an array heap, with nulls for the children of a null.
fn level_order(items: &Value) -> Result<Value, String> {
    let tree = BinaryTree::of(items).value();
    match items.items().iter().enumerate().skip(tree.len()).find(|(_, item)| **item != Value::None)
    {
        None => Ok(tree),
        Some((index, item)) => Err(format!(
            "item {}: {item} has no parent. A tree is written level by level, with null for a missing \
             child, and nothing for the children of a null",
            index + 1
        )),
    }
}

fn rectangular(grid: Value) -> Result<Value, String> {
    ragged_row(&grid).map_or(Ok(grid), Err)
}

/// Checks the value against a declaration such as `int m[3][2]`. C would pad a short initialiser
/// with zeros, but here it is more likely a mistake.
fn check_declared_size(value: &Value, declared: &[Option<usize>]) -> Result<(), String> {
    let found = [Some(value.len()), value.rows().first().map(Value::len)];
    for ((declared, found), noun) in declared.iter().zip(found).zip(["row", "column"]) {
        if let (Some(declared), Some(found)) = (*declared, found)
            && declared != found
        {
            let declared = crate::wording::count(declared, noun);
            return Err(format!("the declaration says {declared}, but there are {found}"));
        }
    }
    Ok(())
}
