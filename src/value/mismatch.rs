//! How a wrong answer differs from a right one.

use serde::{Deserialize, Serialize};

use super::Value;

const EXAMPLES_KEPT: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mismatch {
    pub reason: String,
    pub detail: Detail,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// There is one right answer to set beside this one.
    Diff,
    /// A checker judged it, and these cells are at fault.
    Cells(Vec<(usize, usize)>),
    /// The order of the items is free, and these ones differ.
    Items(Box<ItemDiff>),
    /// Of a program's expected output and of its own, where they first differ.
    Lines(Box<[Excerpt; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Counted from 1.
    pub line: usize,
    pub above: Vec<String>,
    /// That line before the token that differs, the token, and the rest. At the end there is no token.
    pub parts: [String; 3],
    pub below: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemDiff {
    pub missing: Listed,
    pub extra: Listed,
    /// Right items that appear too often.
    pub repeated: Listed,
}

/// How many items there are, and the first few different ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub count: usize,
    pub first: Vec<Value>,
}

impl Listed {
    pub fn add(&mut self, item: &Value) {
        self.count += 1;
        if self.first.len() < EXAMPLES_KEPT && !self.first.contains(item) {
            self.first.push(item.clone());
        }
    }
}
