//! Inputs and answers in memory.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text_file::TextFile;
use super::{Float, Layout, Type};

/// A text file larger than this is cut to its start when it is written as JSON.
const MAX_JSON_BYTES: u64 = 1 << 20;

/// An option is either `None` or its content, with no wrapper. A grid is a list of rows, and a tree
/// is a list in level order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Char(char),
    Str(Box<str>),
    List(List),
    /// A string that is too long to keep in memory. Only a whole program's input and output use
    /// this.
    File(Box<TextFile>),
    Float(Float),
}

/// A list that packs ints and chars into four bytes each, since a maze may have millions of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct List(Items);

/// Equal lists must always use the same variant, or the derived `Eq` and `Hash` would be wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Items {
    Ints(Box<[i32]>),
    Chars(Box<[char]>),
    Values(Box<[Value]>),
}

impl List {
    pub fn len(&self) -> usize {
        match &self.0 {
            Items::Ints(ints) => ints.len(),
            Items::Chars(chars) => chars.len(),
            Items::Values(values) => values.len(),
        }
    }

    pub fn get(&self, index: usize) -> Option<Cow<'_, Value>> {
        match &self.0 {
            Items::Ints(ints) => ints.get(index).map(|&n| Cow::Owned(Value::Int(n.into()))),
            Items::Chars(chars) => chars.get(index).map(|&c| Cow::Owned(Value::Char(c))),
            Items::Values(values) => values.get(index).map(Cow::Borrowed),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Value>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub fn packed_ints(&self) -> Option<&[i32]> {
        if let Items::Ints(ints) = &self.0 { Some(ints) } else { None }
    }

    /// The items, if they are not packed. Floats, lists and strings never are. Empty for a packed
    /// list.
    pub fn nested(&self) -> &[Value] {
        if let Items::Values(values) = &self.0 { values } else { &[] }
    }
}

impl From<Vec<i32>> for Value {
    fn from(ints: Vec<i32>) -> Value {
        if ints.is_empty() {
            return Value::from_iter([]);
        }
        Value::List(List(Items::Ints(ints.into())))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Str(text.into())
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Value {
        let values: Vec<Value> = items.into_iter().collect();
        let small_int = |value: &Value| i32::try_from(value.as_int()?).ok();
        let packed = match values.first() {
            Some(Value::Int(_)) => pack(&values, small_int).map(Items::Ints),
            Some(Value::Char(_)) => pack(&values, Value::as_char).map(Items::Chars),
            _ => None,
        };
        Value::List(List(packed.unwrap_or_else(|| Items::Values(values.into()))))
    }
}

fn pack<T>(values: &[Value], convert: impl Fn(&Value) -> Option<T>) -> Option<Box<[T]>> {
    values.iter().map(convert).collect()
}

impl Value {
    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_char(&self) -> Option<char> {
        if let Value::Char(character) = self { Some(*character) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::Str(text) = self { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&List> {
        if let Value::List(list) = self { Some(list) } else { None }
    }

    /// The length of a string or list; 0 for anything else.
    pub fn len(&self) -> usize {
        match self {
            Value::Str(text) => text.chars().count(),
            Value::List(list) => list.len(),
            Value::File(file) => file.bytes as usize,
            Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Char(_) => 0,
        }
    }

    /// A list's items or a string's characters, in ascending order.
    pub fn sorted_items(&self) -> Vec<Value> {
        let mut items = self.items();
        items.sort();
        items
    }

    /// Sorts a list. Any other value is returned unchanged.
    pub fn sorted(&self) -> Value {
        self.as_list().map_or_else(|| self.clone(), |_| self.sorted_items().into_iter().collect())
    }

    /// A copy of a string's characters or a list's items; empty for anything else.
    pub fn items(&self) -> Vec<Value> {
        match self {
            Value::Str(text) => text.chars().map(Value::Char).collect(),
            Value::List(list) => list.iter().map(Cow::into_owned).collect(),
            Value::None
            | Value::Bool(_)
            | Value::Int(_)
            | Value::Float(_)
            | Value::Char(_)
            | Value::File(_) => Vec::new(),
        }
    }

    /// The reverse of [`Value::items`].
    pub fn sequence(ty: &Type, items: impl IntoIterator<Item = Value>) -> Value {
        let items = items.into_iter();
        match ty.layout() {
            Layout::Text => Value::Str(items.filter_map(|item| item.as_char()).collect()),
            Layout::List | Layout::Grid | Layout::Tree | Layout::Scalar => items.collect(),
        }
    }

    /// The items of a list, borrowed. It is empty for a packed list of ints or chars, so use
    /// [`Value::items`] for those.
    pub fn rows(&self) -> &[Value] {
        self.as_list().map_or(&[], List::nested)
    }

    pub fn cell(&self, row: usize, col: usize) -> Option<Cow<'_, Value>> {
        self.rows().get(row)?.as_list()?.get(col)
    }

    /// Calls `visit` on every scalar, a string's characters included.
    pub fn each_scalar(&self, visit: &mut impl FnMut(&Value)) {
        match self {
            Value::None | Value::File(_) => {}
            Value::Str(text) => text.chars().for_each(|c| visit(&Value::Char(c))),
            Value::List(list) => list.iter().for_each(|item| item.each_scalar(visit)),
            Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Char(_) => visit(self),
        }
    }

    /// A copy of every scalar, a string's characters included.
    pub fn scalars(&self) -> Vec<Value> {
        let mut scalars = Vec::new();
        self.each_scalar(&mut |scalar| scalars.push(scalar.clone()));
        scalars
    }

    /// The greatest absolute value of any int in it, or 0 if it has no ints.
    pub fn largest_magnitude(&self) -> u64 {
        let mut largest = 0;
        self.each_scalar(&mut |it| largest = largest.max(it.as_int().map_or(0, i64::unsigned_abs)));
        largest
    }

    pub fn scalar_count(&self) -> usize {
        match self {
            Value::None => 0,
            Value::List(List(Items::Values(values))) => {
                values.iter().map(Value::scalar_count).sum()
            }
            Value::Str(_) | Value::List(_) | Value::File(_) => self.len(),
            Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Char(_) => 1,
        }
    }

    /// Writes a scalar as it is typed in a grid, where a character has no quotes.
    pub fn bare(&self) -> String {
        if let Value::Float(number) = self {
            return number.to_string();
        }
        self.as_char().map_or_else(|| self.to_string(), String::from)
    }

    /// Writes the value for a message: as JSON with spaces, cut at `limit` characters.
    pub fn brief(&self, limit: usize) -> String {
        let mut text = String::new();
        self.write_start(&mut text, limit);
        crate::wording::clip(&text, limit)
    }

    /// Stops soon after `limit` characters (of up to 4 bytes each), so a huge list is not written
    /// in full.
    fn write_start(&self, text: &mut String, limit: usize) {
        match self {
            Value::Float(number) => text.push_str(&number.to_string()),
            Value::List(list) => {
                text.push('[');
                for (index, item) in list.iter().enumerate() {
                    if text.len() > 4 * limit {
                        break;
                    }
                    if index > 0 {
                        text.push_str(", ");
                    }
                    item.write_start(text, limit);
                }
                text.push(']');
            }
            Value::File(file) => Value::from(&*format!("{}…", file.start)).write_start(text, limit),
            Value::Str(long) => {
                text.push_str(&Value::from(&*crate::wording::clip(long, limit)).to_string())
            }
            Value::None | Value::Bool(_) | Value::Int(_) | Value::Char(_) => {
                text.push_str(&self.to_string())
            }
        }
    }
}

impl Ord for List {
    fn cmp(&self, other: &List) -> Ordering {
        match (&self.0, &other.0) {
            (Items::Ints(ours), Items::Ints(theirs)) => ours.cmp(theirs),
            _ => self.iter().cmp(other.iter()),
        }
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &List) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// In JSON, a value is written plainly, as in `[1, 2]`. A binary format gets the derived form,
/// which has tags so that it can be read back without knowing the type.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Value::serialize(self, serializer);
        }
        match self {
            Value::None => serializer.serialize_none(),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Float(Float(number)) if number.is_finite() => serializer.serialize_f64(*number),
            // JSON has no number for NaN or infinity, so they are written as strings.
            Value::Float(number) => serializer.collect_str(number),
            Value::Char(character) => serializer.serialize_char(*character),
            Value::Str(text) => serializer.serialize_str(text),
            Value::List(list) => serializer.collect_seq(list.iter()),
            Value::File(file) => match (file.bytes <= MAX_JSON_BYTES).then(|| self.loaded()) {
                Some(Ok(whole)) => Serialize::serialize(&*whole, serializer),
                _ => serializer.serialize_str(&format!("{}…", file.start)),
            },
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        Value::deserialize(deserializer)
    }
}

/// Compact JSON, which `value::read` can read back.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
