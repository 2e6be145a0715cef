//! Examples as a problem's page shows them: `Input: n = 4`, and below it `Output: 2`.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use super::{Column, PartialCase, has_open_bracket};
use crate::authoring::NewCase;
use crate::problem::{Place, Problem, Source, inputs};
use crate::wording::{all_of, count, same_name};

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^[#>*\s]*(input|output|explanation|example\s*\d*|constraints|note|follow[ -]?up)\**\s*(?::|$)\**\s*(.*)$").unwrap()
});

pub struct Pasted {
    pub place: Place,
    pub input: String,
    pub output: Option<String>,
}

/// The text's lines, trimmed, and without the unusual spaces and quotes that a web page or word
/// processor adds.
pub fn plain_lines(text: &str) -> Vec<String> {
    let text = crate::value::read::tidy(text).replace("\r\n", "\n");
    text.split(['\n', '\r']).map(|line| line.trim().to_owned()).collect()
}

pub fn examples(file: &Source) -> Result<Vec<Pasted>> {
    let lines = plain_lines(&file.text);
    let mut found: Vec<Pasted> = Vec::new();
    for (at, label) in
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, LABEL.captures(line)?)))
    {
        // A value continues until the next label, or until a blank line once its brackets are
        // closed.
        let mut value = label[2].to_owned();
        for line in lines[at + 1..].iter().take_while(|line| !LABEL.is_match(line)) {
            let is_closed = !has_open_bracket(&value) && !value.ends_with(['=', ',']);
            if !line.is_empty() && !line.starts_with("```") {
                value = format!("{value}\n{line}");
            } else if !value.is_empty() && is_closed {
                break;
            }
        }
        let (place, value) =
            (file.at_line(Some(at + 1)), value.trim_matches(['\n', '`']).to_owned());
        match &*label[1].to_lowercase() {
            // Without a colon, the word may be the heading of a table's column.
            "input"
                if found.is_empty()
                    && !lines[at].contains(':')
                    && !file.text.contains("Output") => {}
            "input" => found.push(Pasted { place, input: value, output: None }),
            "output" if found.is_empty() && !lines[at].contains(':') => {}
            "output" => {
                let last = found.last_mut().filter(|last| last.output.is_none());
                last.with_context(|| {
                    format!("{place}: this `Output:` has no `Input:` above it")
                })?
                .output = Some(value);
            }
            _ => {}
        }
    }
    Ok(found)
}

impl Pasted {
    /// The text of each parameter's value. If the example uses other names than `names`, values are
    /// matched by position.
    pub fn values(&self, names: &[&str]) -> Result<Vec<&str>> {
        let assignments = inputs::assignments_in(&self.input);
        let by_name = |name: &&str| {
            assignments.iter().find(|(own, _)| same_name(own, name)).map(|(_, value)| *value)
        };
        let values: Vec<&str> = match names.iter().map(by_name).collect() {
            _ if assignments.is_empty() && names.len() == 1 => vec![&self.input],
            _ if assignments.is_empty() => self.input.lines().collect(),
            Some(values) if assignments.len() == names.len() => values,
            _ => assignments.iter().map(|(_, value)| *value).collect(),
        };
        let wanted = || all_of(names.iter().map(|name| format!("`{name}`")));
        ensure!(
            values.len() == names.len(),
            "{}: this example has {}, but the function takes {}",
            self.place,
            count(values.len(), "value"),
            wanted()
        );
        Ok(values)
    }

    pub(super) fn case(&self, problem: &Problem) -> Result<NewCase> {
        let mut row = PartialCase::new(problem, &self.place);
        let names: Vec<&str> = problem.signature.param_names().collect();
        let values = if problem.is_program() { vec![&*self.input] } else { self.values(&names)? };
        let parts = values.into_iter().enumerate().map(|(at, text)| (Column::Param(at), text));
        for (column, text) in parts.chain(self.output.as_deref().map(|text| (Column::Answer, text)))
        {
            row.set(column, text).with_context(|| self.place.clone())?;
        }
        row.finish()
    }
}
