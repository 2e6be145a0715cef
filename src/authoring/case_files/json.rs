//! Cases as JSON or JSON Lines.

use std::fmt::Display;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Deserializer, Value as Json};

use super::{Column, PartialCase, Pasted};
use crate::authoring::NewCase;
use crate::problem::{Problem, Source, inputs};
use crate::value::Type;
use crate::wording::{count, quote};

/// The keys under which a top-level object may hold the list of cases.
const LIST_KEYS: [&str; 4] = ["cases", "tests", "test_cases", "testCases"];

/// Returns None if the file is not JSON, or if it only has one parameter's value on each line.
pub fn read(problem: &Problem, file: &Source) -> Result<Option<Vec<NewCase>>> {
    let start: String = file.text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    let has_objects = start.starts_with("{\"") || start.starts_with("[{\"");
    if !has_objects && !["json", "jsonl", "ndjson"].contains(&&*file.extension) {
        return Ok(None);
    }
    let (mut stream, mut documents) =
        (Deserializer::from_str(&file.text).into_iter::<Json>(), Vec::new());
    // Lines are counted incrementally, since a file may have many thousands.
    let (mut line, mut counted) = (1, 0);
    while let Some(document) = stream.next() {
        let document = document.with_context(|| format!("{} is not valid JSON", file.label))?;
        line += file.text[counted..stream.byte_offset()].matches('\n').count();
        counted = stream.byte_offset();
        documents.push((file.at_line(Some(line)), document));
    }
    let each = |items: &[Json]| {
        let numbered = items.iter().zip(1..);
        numbered
            .map(|(item, number)| {
                case(problem, file, format!("{}, case {number}", file.label), item)
            })
            .collect::<Result<Vec<_>>>()
    };
    if let [(_, Json::Object(fields))] = &documents[..]
        && let Some(Json::Array(items)) = LIST_KEYS.iter().find_map(|key| fields.get(*key))
    {
        return each(items).map(Some);
    }
    let cases = match &documents[..] {
        // A top-level list may be many cases or one case. The parameters' types decide which.
        [(place, whole @ Json::Array(items))] if !has_objects => {
            match (each(items), case(problem, file, place, whole)) {
                (Ok(many), Ok(_)) if !many.is_empty() => bail!(
                    "{} could be one case or {}; write each as {{\"NAME\": VALUE}}",
                    file.label,
                    many.len()
                ),
                (Err(_), Ok(one)) => vec![one],
                (many, _) => many?,
            }
        }
        [(_, Json::Array(items))] => each(items)?,
        _ if !has_objects && problem.params.len() > 1 && file.extension == "json" => {
            return Ok(None);
        }
        _ => documents
            .iter()
            .map(|(place, document)| case(problem, file, place, document))
            .collect::<Result<_>>()?,
    };
    Ok(Some(cases))
}

fn case(problem: &Problem, file: &Source, place: impl Display, item: &Json) -> Result<NewCase> {
    let mut row = PartialCase::new(problem, &place);
    fill(&mut row, file, item).with_context(|| place.to_string())?;
    row.finish()
}

fn fill(row: &mut PartialCase<'_>, file: &Source, item: &Json) -> Result<()> {
    let problem = row.problem;
    let names: Vec<&str> = problem.signature.param_names().collect();
    match item {
        Json::Object(fields) => fields.iter().try_for_each(|(key, value)| {
            if ["input", "inputs", "args"].contains(&key.as_str()) && !names.contains(&key.as_str())
            {
                return fill(row, file, value);
            }
            set(row, Column::named(problem, key)?, value)
        }),
        Json::String(text)
            if !problem.is_program() && inputs::names_in(text).len() == names.len() =>
        {
            let pasted = Pasted { place: file.place(), input: text.clone(), output: None };
            let mut values = pasted.values(&names)?.into_iter().enumerate();
            values.try_for_each(|(at, text)| row.set(Column::Param(at), text))
        }
        _ if names.len() == 1 => set(row, Column::Param(0), item),
        Json::Array(values) => {
            ensure!(
                values.len() == names.len(),
                "it has {}, but {} takes {}",
                count(values.len(), "value"),
                problem.id,
                names.len()
            );
            values.iter().enumerate().try_for_each(|(at, value)| set(row, Column::Param(at), value))
        }
        _ => bail!("a case is an object, with a key for each parameter"),
    }
}

fn set(row: &mut PartialCase<'_>, column: Column, value: &Json) -> Result<()> {
    let ty = match column {
        Column::Param(at) => row.problem.params[at].ty(),
        _ => &row.problem.answer.ty,
    };
    let is_text = *ty.present() == Type::String || matches!(column, Column::Name | Column::Tier);
    match value {
        _ if column == Column::Remark => Ok(()),
        Json::Null if !matches!(ty, Type::Option(_) | Type::Tree | Type::LinkedList) => Ok(()),
        Json::Array(_) | Json::Object(_) | Json::Bool(_) if is_text => {
            bail!("expected a string, but found {}", quote(&value.to_string()))
        }
        // A string may hold the text of another type, such as the rows of a grid.
        Json::String(text) if !is_text => row.set(column, text),
        Json::Array(_) if ty.present().is_scalar() => bail!("expected {ty}, but found a list"),
        Json::Number(_) | Json::Bool(_) if !ty.present().is_scalar() && !is_text => {
            bail!("expected {ty}, but found {value}")
        }
        _ => row.set(column, &value.to_string()),
    }
}
