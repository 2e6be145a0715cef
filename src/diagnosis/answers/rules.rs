//! Finds the rule that a wrong answer breaks, if the problem's checker can name one.

use anyhow::Result;

use super::wrong::Wrong;
use crate::judge::ProblemCode;
use crate::value::{Detail, Input, Value};

/// How many wrong answers are checked, and how many items of each.
const MAX_ANSWERS: usize = 8;
const MAX_ITEMS: usize = 8;

#[derive(Clone)]
pub struct BrokenRule {
    pub input: Input,
    /// The whole answer, or one item of a list of answers.
    pub value: Value,
    pub is_item: bool,
    pub reason: String,
    /// The rows and columns at fault.
    pub cells: Vec<(usize, usize)>,
}

pub fn broken_rule(code: &mut ProblemCode<'_>, wrongs: &[Wrong<'_>]) -> Result<Option<BrokenRule>> {
    let has_content = |wrong: &&Wrong<'_>| {
        *wrong.answer != Value::None
            && wrong.items.as_ref().is_none_or(|items| !items.extra.is_empty())
    };
    for Wrong { example, answer, mismatch, items, .. } in
        wrongs.iter().filter(has_content).take(MAX_ANSWERS)
    {
        let input = example.input.clone();
        if let Detail::Cells(cells) = &mismatch.detail {
            let (value, reason, cells) =
                ((*answer).clone(), mismatch.reason.clone(), cells.clone());
            return Ok(Some(BrokenRule { input, value, is_item: false, reason, cells }));
        }
        if code.problem.item_checker.is_none() {
            continue;
        }
        let right = example.expected.items();
        let mut extra = match items {
            Some(items) => items.extra.clone(),
            None => answer.items().into_iter().filter(|item| !right.contains(item)).collect(),
        };
        extra.truncate(MAX_ITEMS);
        let replies = code.check_items(&input, &extra)?;
        if let Some((value, reply)) =
            extra.into_iter().zip(replies).find_map(|(item, reply)| Some((item, reply?)))
        {
            let cells = reply.marks.iter().map(|&(row, col, _)| (row, col)).collect();
            let reason = reply.sentence;
            return Ok(Some(BrokenRule { input, value, is_item: true, reason, cells }));
        }
    }
    Ok(None)
}
