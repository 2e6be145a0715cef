//! What a problem's own code says of an input or an answer.

use serde::{Deserialize, Serialize};

use crate::value::Value;
use crate::wording::clip;

/// A checker's reason for rejecting an answer, or the problem's explanation of an input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explanation {
    pub sentence: String,
    /// Row, column and what to draw there. A checker gives only the first two.
    pub marks: Vec<(usize, usize, char)>,
}

impl Explanation {
    /// Reads a helper's reply, which is a `(sentence, cells)` tuple. Returns None if the reply is None.
    pub(super) fn of(reply: &Value) -> Option<Explanation> {
        let fields = reply.items();
        let mark = |cell: &Value| {
            let cell = cell.items();
            let index = |field: usize| usize::try_from(cell.get(field)?.as_int()?).ok();
            Some((index(0)?, index(1)?, cell.get(2).and_then(Value::as_char).unwrap_or_default()))
        };
        Some(Explanation {
            sentence: clip(fields.first()?.as_str()?, 400),
            marks: fields.get(1)?.rows().iter().filter_map(mark).collect(),
        })
    }
}
