//! Writes the measured settings into the text of problem.toml, leaving every other line as its
//! author wrote it.

use super::Settings;
use crate::authoring::draft::string;
use crate::authoring::import::length_keys;
use crate::problem::Param;
use crate::value::{Bounds, Domain, Type, Value};

/// This comment ends each line that is worked out again when the problem gets a reference.
pub const MARK: &str = "  # set by kata new";

fn is_marked(line: &str) -> bool {
    line.trim_end().ends_with(MARK.trim_start())
}

fn key_of(line: &str) -> &str {
    line.split(['=', '.']).next().unwrap_or_default().trim()
}

/// A line such as `search = { length = [1, 6] }`, with only the bounds that are narrower than the
/// core ones. Returns None if there are none.
pub(super) fn bounds_line(key: &str, param: &Param, bounds: &Bounds) -> Option<String> {
    let mut parts = Vec::new();
    for (level, name) in length_keys(param.ty()).into_iter().enumerate() {
        if let Some(own) = &bounds.lengths[level]
            && bounds.lengths[level] != param.core.lengths[level]
        {
            parts.push(format!("{name} = [{}, {}]", own.start(), own.end()));
        }
    }
    parts.extend(match &bounds.scalars {
        same if *same == param.core.scalars => None,
        Domain::Range(low, high) => Some(format!("range = [{low}, {high}]")),
        Domain::Values(values) if param.ty().scalar() == Type::Char => Some(format!(
            "values = {}",
            string(&values.iter().map(Value::bare).collect::<String>())
        )),
        _ => None,
    });
    (!parts.is_empty()).then(|| format!("{key} = {{ {} }}", parts.join(", ")))
}

/// Removes the marked lines, except `returns`, and adds these settings. A key that the author has
/// set is left alone.
pub(super) fn with_settings(spec: &str, settings: &Settings) -> String {
    let mut tables: Vec<Vec<String>> = vec![Vec::new()];
    for line in spec.lines().filter(|line| !is_marked(line) || key_of(line) == "returns") {
        let is_header =
            line.starts_with('[') && line.trim_start_matches('[').starts_with(char::is_alphabetic);
        tables.extend(is_header.then(Vec::new));
        tables.last_mut().into_iter().for_each(|table| table.push(line.to_owned()));
    }
    let is =
        |table: &[String], header: &str| table.first().is_some_and(|line| line.starts_with(header));
    if !settings.keys.is_empty() && !tables.iter().any(|table| is(table, "[search]")) {
        tables.insert(1, vec!["[search]".to_owned(), String::new()]);
    }
    let mut params = settings.bounds.iter();
    for table in &mut tables {
        let lines = match () {
            _ if is(table, "[search]") => Some(&settings.keys),
            _ if is(table, "[[params]]") => params.next(),
            _ => None,
        };
        let is_new = |line: &&String| table.iter().all(|own| key_of(own) != key_of(line));
        let added: Vec<String> = lines
            .into_iter()
            .flatten()
            .filter(is_new)
            .map(|line| format!("{line}{MARK}"))
            .collect();
        let end = table.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
        table.splice(end..end, added);
    }
    tables.concat().iter().map(|line| format!("{line}\n")).collect()
}

pub(super) fn without_wide(spec: &str) -> String {
    spec.split_inclusive('\n').filter(|line| !(is_marked(line) && key_of(line) == "wide")).collect()
}

/// Changes the answer's type from int to long. Returns None unless that int was a guess.
pub(super) fn with_long_answer(spec: &str) -> Option<String> {
    let line = spec
        .lines()
        .find(|line| key_of(line) == "returns" && is_marked(line) && line.contains("int"))?;
    Some(spec.replacen(line, &line.replace("int", "long"), 1))
}
