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
    /// There is only one right answer, so the two can be shown as a diff.
    Diff,
    /// A checker rejected the answer, and blamed these cells.
    Cells(Vec<(usize, usize)>),
    /// The items may be in any order. This lists the ones that differ.
    Items(Box<ItemDiff>),
    /// The expected output and the program's own, around their first difference.
    Lines(Box<[Excerpt; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Counted from 1.
    pub line: usize,
    pub above: Vec<String>,
    /// The line in three parts: before the differing token, the token, and after it. The token is
    /// empty if the output has ended.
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

/// A number of items, with the first few different ones as examples.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub count: usize,
    pub first: Vec<Value>,
}

impl Listed {
    /// Whether `first` has every distinct item, so that the rest of `count` are only duplicates of those.
    pub fn lacks_only_copies(&self) -> bool {
        self.first.len() < EXAMPLES_KEPT
    }

    pub fn add(&mut self, item: &Value) {
        self.count += 1;
        if self.first.len() < EXAMPLES_KEPT && !self.first.contains(item) {
            self.first.push(item.clone());
        }
    }
}
