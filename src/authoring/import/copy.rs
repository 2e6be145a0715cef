//! Copies an existing problem under a new id, for the author to edit.

use anyhow::Result;
use toml::de::DeTable;

use crate::authoring::draft::Draft;
use crate::problem::{Problem, Role, Source};
use crate::wording::all_of;

/// These keys are not copied. Two problems cannot share an alias or a number, and the copy is on no
/// study list.
const OWN_KEYS: [&str; 3] = ["aliases", "leetcode", "lists"];

pub fn copy(problem: &Problem) -> Result<Draft> {
    let mut draft = Draft::default();
    for file in problem.files()? {
        match file.path() {
            _ if file.name == "problem.toml" => {
                let (text, dropped) = without_own_keys(file.text()?)?;
                draft.add(file.tree, &file.name, text);
                if !dropped.is_empty() {
                    draft.notes.push(format!(
                        "Not copied from {}: its {}.",
                        problem.id,
                        all_of(dropped)
                    ));
                }
            }
            Some(path) => draft.copy(file.tree, &file.name, &path),
            None => draft.add(file.tree, &file.name, file.text()?),
        }
    }
    let others = problem.translations(Role::Reference);
    if let (Some(reference), false) = (&problem.reference, others.is_empty()) {
        draft.notes.push(format!(
            "{} gives the right answers. If you change it, also change or delete {}.",
            reference.name(),
            all_of(others.iter().map(Source::name))
        ));
    }
    Ok(draft)
}

fn without_own_keys(mut text: String) -> Result<(String, Vec<String>)> {
    let table = DeTable::parse(&text)?.into_inner();
    let own = table.iter().filter(|(key, _)| OWN_KEYS.contains(&&**key.get_ref()));
    let mut places: Vec<_> =
        own.map(|(key, value)| (key.span().start, value.span().end, format!("`{key}`"))).collect();
    places.sort();
    for (start, end, _) in places.iter().rev() {
        let line_end = text[*end..].find('\n').map_or(text.len(), |at| end + at + 1);
        text.replace_range(*start..line_end, "");
    }
    Ok((text, places.into_iter().map(|(.., key)| key).collect()))
}
