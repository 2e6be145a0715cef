//! Reads `NAME=VALUE` and `NAME=@FILE` arguments, and inputs that are pasted as LeetCode shows them.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::{MAX_INPUT_BYTES, Notation, Problem, Source};
use crate::value::{Input, Type, Value};
use crate::wording::{quote, same_name, suggestion};

/// The labels around the assignments, when a whole example is copied from a page.
const INPUT_LABEL: &str = "Input:";
const OUTPUT_LABEL: &str = "Output:";

/// Joins `nums = [1, 2]` into one argument again, if it was typed without quotes and the shell
/// split it.
pub fn rejoined(words: &[String]) -> Vec<String> {
    let Some(name) = words.iter().position(|word| word == "=").and_then(|at| at.checked_sub(1))
    else {
        return words.to_vec();
    };
    let before = words[..name].iter().filter(|word| *word != INPUT_LABEL).cloned();
    before.chain([words[name..].join(" ")]).collect()
}

/// Splits `a = 1, b = "x"` into at most `most` assignments. A new one starts wherever, outside
/// quotes, `=` follows a word that `is_name` accepts.
fn split(text: &str, is_name: impl Fn(&str) -> bool, most: usize) -> Vec<&str> {
    let starts_assignment = |rest: &str| {
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        rest[end..].trim_start().starts_with('=') && is_name(&rest[..end])
    };
    let (mut parts, mut start, mut is_quoted, mut previous) = (Vec::new(), 0, false, '=');
    for (at, character) in text.char_indices() {
        let is_word_start =
            (previous == ',' || previous.is_whitespace()) && character.is_alphabetic();
        if !is_quoted
            && is_word_start
            && parts.len() + 1 < most
            && at > start
            && starts_assignment(&text[at..])
        {
            parts.push(text[start..at].trim_end().trim_end_matches(','));
            start = at;
        }
        is_quoted ^= character == '"' && previous != '\\';
        // An escaped character must not start another escape, so a harmless `=` stands in for it.
        previous = if previous == '\\' { '=' } else { character };
    }
    parts.push(&text[start..]);
    parts
}

/// The names and values in `a = 1, b = "x"`, whatever the names are. Empty unless the text starts
/// with an assignment.
pub fn assignments_in(text: &str) -> Vec<(&str, &str)> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let parts = split(text, is_name, usize::MAX).into_iter().map(|part| {
        let (name, value) = part.split_once('=')?;
        is_name(name.trim()).then(|| (name.trim(), value.trim()))
    });
    parts.collect::<Option<_>>().unwrap_or_default()
}

pub fn names_in(text: &str) -> Vec<&str> {
    assignments_in(text).into_iter().map(|(name, _)| name).collect()
}

/// Removes `Input:`, and everything from `Output:` on, from an example that was copied whole.
fn unlabelled(text: &str) -> &str {
    let Some(rest) = text.trim_start().strip_prefix(INPUT_LABEL) else { return text.trim_start() };
    rest.split_once(&format!("\n{OUTPUT_LABEL}")).map_or(rest, |(input, _)| input).trim()
}

pub fn input(problem: &Problem, words: &[String]) -> Result<Input> {
    let names = || problem.signature.param_names();
    let usage = || names().map(|name| format!("{name}=VALUE")).collect::<Vec<_>>().join(" ");
    let words = rejoined(words);
    let mut assignments: Vec<&str> = words.iter().map(|word| unlabelled(word)).collect();
    // If there is an argument for each parameter, none is split, so a value may hold any text.
    if assignments.len() < problem.params.len() {
        let is_name = |name: &str| names().any(|known| same_name(known, name));
        assignments = assignments
            .into_iter()
            .flat_map(|text| split(text, is_name, problem.params.len()))
            .collect();
    }
    let mut values: Vec<Option<Value>> = vec![None; problem.params.len()];
    for assignment in assignments {
        let Some((name, text)) = assignment.split_once('=') else {
            bail!(
                "{} has no name; {} takes {}. If a value holds spaces, put quotes around it",
                quote(assignment),
                problem.id,
                usage()
            );
        };
        // In `s = "ab"` the spaces are only layout, but in `s= ab` the space is part of the string.
        let text = if name.ends_with(char::is_whitespace) { text.trim() } else { text };
        let name = name.trim();
        let exact = names().position(|known| known == name);
        let Some(position) = exact.or_else(|| names().position(|known| same_name(known, name)))
        else {
            bail!(
                "{} takes {}, and has no parameter {}{}",
                problem.id,
                usage(),
                quote(name),
                suggestion(name, names())
            );
        };
        let value = match text.strip_prefix('@').filter(|_| problem.is_program()) {
            Some(path) => {
                Value::of_file(Path::new(path)).with_context(|| format!("cannot read {path}"))?
            }
            None => value(&problem.params[position].notation, text)
                .with_context(|| format!("`{name}`"))?,
        };
        if values[position].replace(value).is_some() {
            bail!("`{name}` is given twice");
        }
    }
    let complete = |(value, name): (Option<Value>, &str)| {
        value.ok_or_else(|| anyhow!("`{name}` is missing; {} takes {}", problem.id, usage()))
    };
    values.into_iter().zip(names()).map(complete).collect()
}

pub fn value(notation: &Notation, text: &str) -> Result<Value> {
    let Some(path) = text.strip_prefix('@').filter(|path| !path.is_empty()) else {
        return notation.reader().text(text).map_err(|why| anyhow!(why));
    };
    let file = Source::open(Path::new(path), MAX_INPUT_BYTES)?;
    if notation.ty.scalar() == Type::Char && file.text.contains('\u{fffd}') {
        bail!("{path} is not valid UTF-8; save it as UTF-8");
    }
    notation
        .reader()
        .text(file.text.trim_end_matches(['\r', '\n']))
        .map_err(|why| anyhow!("{path}: {why}"))
}
