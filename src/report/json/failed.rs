//! A failed run as plain text, for an editor's test explorer. These fields extend those of `check`.

use serde::Serialize;

use crate::judge::{Explanation, FailedRun};
use crate::problem::{Compare, Problem, Source};
use crate::report::page::harmless;
use crate::report::values::NoneWord;
use crate::report::{Page, failure};
use crate::value::{List, Value};
use crate::wording::clip;

/// Nobody reads a longer diff, and an answer may have millions of items.
const MAX_LINES: usize = 2_000;
const MAX_LINE_LENGTH: usize = 1_000;
/// How many lines are kept of a long prefix that both answers share.
const CONTEXT: usize = 3;

#[derive(Clone, Serialize)]
pub struct Failed {
    expected_text: String,
    answer_text: Option<String>,
    drawing: String,
    line: Option<usize>,
}

impl Failed {
    pub fn of(
        problem: &Problem,
        source: &Source,
        run: &FailedRun,
        explanation: Option<&Explanation>,
    ) -> Failed {
        let failure = run.failure.of_last_call();
        let none = NoneWord::of(source);
        let known = Some(&run.example.expected).filter(|expected| problem.is_known(expected));
        let aligned = known.map(|it| problem.aligned(it, failure.answer().unwrap_or(it)));
        let expected = aligned.map(|expected| rows(problem, none, &expected)).unwrap_or_default();
        let answer = failure.answer().map(|answer| rows(problem, none, answer));
        let shared = answer.iter().flatten().zip(&expected).take_while(|(a, b)| a == b).count();
        let skipped = if shared < MAX_LINES / 2 { 0 } else { shared - CONTEXT };
        let drawing =
            Page::written(|page| failure::draw(page, problem, source, run, explanation, None));
        Failed {
            expected_text: excerpt(&expected, skipped),
            answer_text: answer.map(|answer| excerpt(&answer, skipped)),
            drawing: drawing.plain(),
            line: run.failure.line(),
        }
    }
}

/// One row for each item. If the problem allows any order, the items are sorted, so that a diff
/// shows only real differences.
fn rows(problem: &Problem, none: NoneWord, value: &Value) -> Vec<String> {
    if let Some(output) = value.as_str().filter(|_| problem.is_program()) {
        return output.lines().map(|line| clip(line, MAX_LINE_LENGTH)).collect();
    }
    match value.as_list().map(List::len) {
        None => return vec![none.brief(value, MAX_LINE_LENGTH)],
        // Each row is an item, so `[]` would look like a list that holds one empty list.
        Some(0) => return vec!["(no items)".to_owned()],
        Some(_) => {}
    }
    let mut items = value.items();
    if problem.compare == Compare::AnyOrderNested {
        items = items.iter().map(Value::sorted).collect();
    }
    if problem.compare.ignores_order() {
        items.sort();
    }
    items.iter().map(|item| item.brief(MAX_LINE_LENGTH)).collect()
}

fn excerpt(rows: &[String], skipped: usize) -> String {
    let before = (skipped > 0).then(|| format!("… {skipped} lines that are the same"));
    let shown = rows.iter().skip(skipped).take(MAX_LINES).map(|row| harmless(row));
    let left_out = rows.len().saturating_sub(skipped + MAX_LINES);
    let after = (left_out > 0).then(|| format!("… and {left_out} more"));
    before.into_iter().chain(shown).chain(after).map(|line| line + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_answer_says_what_is_left_out_at_each_end() {
        let rows: Vec<String> = (0..5_000).map(|number| number.to_string()).collect();
        let text = excerpt(&rows, 1_500);
        assert!(text.starts_with("… 1500 lines that are the same\n1500\n"));
        assert!(text.ends_with("\n3499\n… and 1500 more\n"));
    }
}
