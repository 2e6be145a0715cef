//! A value of a traced solution. Tracers send it as JSON:
//!
//! | JSON | is |
//! | --- | --- |
//! | `null`, `true`, `7`, `"text"`, `[…]` | itself |
//! | `{"char": "x"}`, `{"number": "0.5"}` | a character, and a number that is not a 64-bit integer |
//! | `{"tuple": […]}`, `{"set": […]}`, `{"map": [[KEY, VALUE], …]}` | those collections |
//! | `{"node": [VALUE, SELF, LEFT, RIGHT]}` | a tree's node. The last three are identities, such as addresses; 0 is no child |
//! | `{"words": "Free"}` | a value that the tracer cannot look inside, as text; `_` if it has no text |
//! | `{"cut": [LENGTH, LAST_ITEM]}` | a collection too large to record, with its length and last item if they are known |

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::value::RawValue;

const MAX_NESTING: usize = 16;

/// Equal values share their memory, which also makes them quick to compare.
pub type Shared = Arc<Datum>;

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Datum {
    Null,
    Bool(bool),
    Int(i64),
    Number(String),
    Char(char),
    Str(String),
    List(Vec<Shared>),
    Tuple(Vec<Shared>),
    /// Sorted, so that equal sets compare equal.
    Set(Vec<Shared>),
    /// Sorted. Each entry is a list of a key and its value.
    Map(Vec<Shared>),
    Node(TreeNode),
    Words(String),
    Cut {
        length: Option<usize>,
        last: Option<Shared>,
    },
}

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TreeNode {
    pub value: i64,
    /// Tells apart two nodes with the same value. It is valid only within one run.
    pub identity: u64,
    pub children: [Option<u64>; 2],
}

/// Parses values, with a cache so that equal texts share one `Datum`.
#[derive(Default)]
pub struct Decoder<'a>(HashMap<&'a str, Shared>);

impl<'a> Decoder<'a> {
    /// The solution runs in the tracer's process and could send anything, so bad JSON becomes `_`.
    pub fn read(&mut self, json: &'a str) -> Shared {
        self.nested(json, 0)
    }

    fn nested(&mut self, json: &'a str, nesting: usize) -> Shared {
        if let Some(known) = self.0.get(json) {
            return known.clone();
        }
        let datum = if nesting < MAX_NESTING { self.decode(json, nesting) } else { None };
        let datum = Arc::new(datum.unwrap_or_else(|| Datum::Words("_".to_owned())));
        self.0.entry(json).or_insert(datum).clone()
    }

    fn decode(&mut self, json: &'a str, nesting: usize) -> Option<Datum> {
        let text = |json: &str| serde_json::from_str::<String>(json).ok();
        let mut items = |json: &'a str| -> Option<Vec<Shared>> {
            let items: Vec<&'a RawValue> = serde_json::from_str(json).ok()?;
            Some(items.into_iter().map(|item| self.nested(item.get(), nesting + 1)).collect())
        };
        let sorted = |mut items: Vec<Shared>| {
            items.sort();
            items
        };
        Some(match json.bytes().next()? {
            b'n' => Datum::Null,
            b't' | b'f' => Datum::Bool(json == "true"),
            b'"' => Datum::Str(text(json)?),
            b'[' => Datum::List(items(json)?),
            b'{' => {
                let tagged: HashMap<&str, &'a RawValue> = serde_json::from_str(json).ok()?;
                match tagged.into_iter().next().map(|(tag, value)| (tag, value.get()))? {
                    ("char", json) => Datum::Char(text(json)?.chars().next()?),
                    ("number", json) => Datum::Number(text(json)?),
                    ("words", json) => Datum::Words(text(json)?),
                    ("node", json) => {
                        let (value, identity, left, right) = serde_json::from_str(json).ok()?;
                        let children = [left, right].map(|it: u64| (it != 0).then_some(it));
                        Datum::Node(TreeNode { value, identity, children })
                    }
                    ("tuple", json) => Datum::Tuple(items(json)?),
                    ("set", json) => Datum::Set(sorted(items(json)?)),
                    ("map", json) => Datum::Map(sorted(items(json)?)),
                    ("cut", json) => {
                        let known = items(json)?;
                        let length = known.first().and_then(|length| length.as_int());
                        let length = length.and_then(|length| length.try_into().ok());
                        Datum::Cut { length, last: known.get(1).cloned() }
                    }
                    _ => return None,
                }
            }
            _ => json.parse().map_or_else(|_| Datum::Number(json.to_owned()), Datum::Int),
        })
    }
}

impl Datum {
    pub fn as_int(&self) -> Option<i64> {
        if let Datum::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Shared]> {
        if let Datum::List(items) = self { Some(items) } else { None }
    }

    /// The items of a list, a set or a map.
    pub fn items(&self) -> Option<&[Shared]> {
        match self {
            Datum::List(items) | Datum::Set(items) | Datum::Map(items) => Some(items),
            _ => None,
        }
    }

    /// Whether it could be an on/off mark: a boolean, 0 or 1.
    pub fn is_flag(&self) -> bool {
        matches!(self, Datum::Bool(_) | Datum::Int(0 | 1))
    }

    pub fn length(&self) -> Option<usize> {
        if let Datum::Cut { length, .. } = self { *length } else { Some(self.items()?.len()) }
    }

    /// Equality that ignores a tree node's links to its children, which are never displayed.
    pub fn reads_as(&self, other: &Datum) -> bool {
        match (self, other) {
            (Datum::Node(ours), Datum::Node(theirs)) => {
                (ours.identity, ours.value) == (theirs.identity, theirs.value)
            }
            _ => std::ptr::eq(self, other) || self == other,
        }
    }

    /// Whether the value was recorded in full, so that equal recordings mean equal values.
    pub fn is_exact(&self) -> bool {
        match self {
            Datum::Node(_) | Datum::Words(_) | Datum::Cut { .. } => false,
            Datum::Tuple(items) => items.iter().all(|item| item.is_exact()),
            _ => self.items().unwrap_or_default().iter().all(|item| item.is_exact()),
        }
    }

    /// The cells, if this is a rectangular list of lists or a square list of strings.
    pub fn grid(&self) -> Option<Vec<Vec<Shared>>> {
        let rows = self.as_list()?;
        let cells = |row: &Shared| match &**row {
            Datum::List(cells) => Some(cells.clone()),
            Datum::Str(letters) if rows.len() > 1 && letters.chars().count() == rows.len() => {
                Some(letters.chars().map(|letter| Arc::new(Datum::Char(letter))).collect())
            }
            _ => None,
        };
        let cells: Vec<Vec<Shared>> = rows.iter().map(cells).collect::<Option<_>>()?;
        let width = cells.first()?.len();
        (width > 0 && cells.iter().all(|row| row.len() == width)).then_some(cells)
    }

    /// The nesting depth of the first scalar. A one-letter string counts as a scalar, as in Python.
    pub fn nesting(&self) -> usize {
        match self {
            Datum::Str(text) => usize::from(text.chars().count() != 1),
            Datum::Cut { last, .. } => 1 + last.as_ref().map_or(0, |last| last.nesting()),
            Datum::List(items) | Datum::Set(items) | Datum::Tuple(items) | Datum::Map(items) => {
                1 + items.first().map_or(0, |first| first.nesting())
            }
            _ => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Shared {
        Decoder::default().read(json)
    }

    #[test]
    fn equal_sets_are_equal() {
        assert_eq!(read(r#"{"set":[10,9,2]}"#), read(r#"{"set":[2,10,9]}"#));
    }

    #[test]
    fn a_board_may_be_made_of_strings() {
        assert_eq!(*read(r#"["Q.",".."]"#).grid().unwrap()[0][0], Datum::Char('Q'));
        assert_eq!(read(r#"["ab","cd","ef"]"#).grid(), None);
        assert_eq!(read("[[1],[2,3]]").grid(), None);
    }

    #[test]
    fn what_is_no_value_is_unknown() {
        let deep = "[".repeat(100_000) + &"]".repeat(100_000);
        for json in ["", "[1,", r#"{"other":1}"#, r#""\ud800""#, &deep] {
            assert!(!read(json).is_exact(), "{json:.20}");
        }
    }
}
