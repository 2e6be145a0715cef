//! Writes numbers and lists for use in a sentence.

use std::fmt::Display;

/// The amount with a singular or plural noun: "1 row", "3 rows".
pub fn count(amount: usize, noun: &str) -> String {
    let ending = if amount == 1 { "" } else { "s" };
    format!("{amount} {noun}{ending}")
}

/// The number with thousands separators: "2,057".
pub fn grouped(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1_000),
    }
}

/// "a, b or c".
pub fn one_of(choices: impl IntoIterator<Item = impl Display>) -> String {
    joined(choices, "or")
}

/// "a, b and c".
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "and")
}

fn joined(choices: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut choices: Vec<String> = choices.into_iter().map(|c| c.to_string()).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() {
        return last;
    }
    format!("{} {conjunction} {last}", choices.join(", "))
}
