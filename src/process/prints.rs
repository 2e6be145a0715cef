//! What a solution printed.

use serde::{Deserialize, Serialize};

pub const MAX_PRINTED_BYTES: usize = 4 << 20;
/// Without this, a flood of short lines would reach the time limit first.
pub const MAX_PRINTED_LINES: usize = 200_000;
const KEPT_BYTES: usize = 4 << 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Prints {
    pub bytes: usize,
    line_breaks: usize,
    head: Vec<u8>,
    tail: Vec<u8>,
    /// Everything, up to [`MAX_PRINTED_BYTES`]. It is not serialised, since a stored grade needs only `head` and
    /// `tail`.
    #[serde(skip)]
    whole: Vec<u8>,
}

impl Prints {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len();
        self.line_breaks += bytes.iter().filter(|byte| **byte == b'\n').count();
        self.whole.extend(bytes.iter().take(MAX_PRINTED_BYTES.saturating_sub(self.whole.len())));
        let room = KEPT_BYTES - self.head.len();
        self.head.extend(bytes.iter().take(room));
        self.tail.extend(&bytes[bytes.len().saturating_sub(KEPT_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_BYTES));
    }

    pub fn is_flood(&self) -> bool {
        self.bytes > MAX_PRINTED_BYTES || self.line_breaks > MAX_PRINTED_LINES
    }

    pub fn lines(&self) -> usize {
        self.line_breaks + usize::from(self.tail.last().is_some_and(|byte| *byte != b'\n'))
    }

    pub fn whole(&self) -> String {
        String::from_utf8_lossy(&self.whole).into_owned()
    }

    /// The first few KiB.
    pub fn head(&self) -> String {
        String::from_utf8_lossy(&self.head).into_owned()
    }

    /// The last few KiB, which may overlap the first.
    pub fn tail(&self) -> String {
        String::from_utf8_lossy(&self.tail).into_owned()
    }

    pub fn replace(&mut self, from: &str, to: &str) {
        self.whole = self.whole().replace(from, to).into_bytes();
        self.head = self.head().replace(from, to).into_bytes();
        self.tail = self.tail().replace(from, to).into_bytes();
    }
}
