//! Doubt measures how unlikely an edit is to mend a real fault. It is a negative log probability: 10 more doubt halves
//! the chance. So the doubt of a sequence of edits is the sum of their doubts.
//!
//! The numbers were fitted to how often an edit of each cost and credit was the true mend in the benchmark's tuning
//! files. A file may have several faults, so one edit that stands out does not rule out another whose effect is hidden.

use super::survey::Survey;
use crate::syntax::Edit;

/// The doubt of an edit that costs nothing and changes no answer, and what each 10 of cost adds to that.
const NO_EFFECT: i32 = 0;
const PER_TEN_OF_COST: i32 = 20;
/// Up to this much credit, an edit has made no real progress.
pub(super) const LITTLE_CREDIT: i32 = 5;
/// Keeping code from running often ends a crash or drops wrong items, without mending anything. So an edit that does
/// that gets this much more doubt if it makes progress.
const SKIPPING: i32 = 8;
/// Any wrong answer scores better than a crash, so an edit of a crashing file earns some credit easily. If it earns
/// less than `TELLING_CREDIT`, it gets this much more doubt.
const AFTER_CRASH: i32 = 10;
const TELLING_CREDIT: i32 = 50;

/// The doubt of one edit. `cost` is its cost after adjusting for coverage, and `edited` is the survey of the file that
/// it changes. The result is negative for a common edit that helps greatly.
pub(super) fn of_edit(edit: &Edit, cost: i32, credit: i32, edited: &Survey) -> i32 {
    let mut doubt = NO_EFFECT + PER_TEN_OF_COST * cost / 10 - relief(credit);
    if credit > LITTLE_CREDIT {
        doubt += if edit.slip.skips_code() { SKIPPING } else { 0 };
        doubt +=
            if edited.often_gives_no_answer() && credit < TELLING_CREDIT { AFTER_CRASH } else { 0 };
    }
    if edit.is_plainly_due() { doubt.min(edit.cost as i32) } else { doubt }
}

/// How much doubt an edit's credit takes away. Any real progress counts for much, and more progress for a little more.
pub(super) fn relief(credit: i32) -> i32 {
    if credit > LITTLE_CREDIT { 11 + 2 * credit / 5 } else { credit }
}

/// The doubt that all of these edits are wrong.
pub(super) fn of_none(doubts: impl Iterator<Item = i32>) -> i32 {
    let is_wrong = |doubt: i32| 1.0 - (-doubt.max(2) as f32 / 10.0).exp2();
    (-10.0 * doubts.map(is_wrong).product::<f32>().log2()) as i32
}
