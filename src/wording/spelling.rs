//! Recognises a name that is spelled in another style, or mistyped.

use super::clip;

/// Lower case, with only letters and digits: `Min-Turns`, `min_turns` and `minTurns` come out equal.
pub fn squashed(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether two names differ only in case and punctuation.
pub fn same_name(one: &str, other: &str) -> bool {
    squashed(one) == squashed(other)
}

/// Returns ". Did you mean `x`?" with the name nearest to `typed`, or "" if no name is near.
pub fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, names).map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default()
}

pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = clip(typed, 100).to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let overlap = typed.len() > 2 && (name.contains(&typed) || typed.contains(&name));
        strsim::normalized_damerau_levenshtein(&typed, &name) + if overlap { 0.5 } else { 0.0 }
    };
    names
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|(score, _)| *score >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
