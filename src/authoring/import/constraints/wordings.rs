//! Loads wordings.toml, which also explains each key.

use std::sync::{LazyLock, OnceLock};

use regex::{Regex, RegexBuilder};
use serde::Deserialize;

const SUBJECT: &str = r"(?:(?:the|both|each|every|all|an?) )*(?:(?:input|given|original|of the|two) )*(?:(?:array|string|binary|linked|singly)[- ])*[\w.]+(?:\[\w+\])*(?: array)?";

pub static WORDINGS: LazyLock<Wordings> =
    LazyLock::new(|| toml::from_str(include_str!("wordings.toml")).unwrap());

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wordings {
    pub line: Vec<Wording>,
    pub phrase: Vec<Wording>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    pub says: Vec<Pattern>,
    #[serde(default)]
    pub of: Subjects,
    /// None for a promise that no constraint can express.
    pub means: Option<Vec<String>>,
    #[serde(default)]
    pub otherwise: Vec<String>,
    #[serde(default)]
    pub also: Vec<String>,
    pub if_page_says: Option<Pattern>,
    pub unless: Option<Pattern>,
    #[serde(default)]
    pub is_hint: bool,
}

/// Which parameters a wording is about, if it names none.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subjects {
    #[default]
    Nothing,
    Sequences,
    Lists,
    Tables,
    Edges,
    Text,
    Nodes,
}

/// A regular expression that is compiled on first use, since most pages need only a few of them.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Pattern {
    text: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let subjects = format!("(?<p>{SUBJECT}(?:(?:,| and|, and) {SUBJECT})*)");
            let text = (self.text.replace("{P}", &subjects))
                .replace("{RANGE}", r"(?:in |within |between )?(?:the )?(?:inclusive )?(?:range )?(?:of )?\[(?<low>[^,]+), ?(?<high>.+)\](?: inclusive)?")
                .replace("{UNIQUE}", "(?:all |pairwise )?(?:unique|distinct|different)")
                .replace("{NO}", r"(?:(?:does|do|will) not|don't|doesn't|cannot|has no|have no|contains? no)(?: contain| have)?(?: any)?")
                .replace("{ITEMS}", "(?:values?|elements?|integers?|numbers?|strings?|words?|characters?|letters?|items?|arrays?|digits?)");
            // ASCII classes are used, since the Unicode ones take a long time to compile.
            let text = text.replace(r"\w", "[0-9A-Z_]").replace(r"\d", "[0-9]").replace(r"\b", r"(?-u:\b)");
            RegexBuilder::new(&text).case_insensitive(true).build().unwrap()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles_and_those_of_lines_match_whole_lines() {
        for wording in WORDINGS.line.iter().chain(&WORDINGS.phrase) {
            let patterns = wording.says.iter().chain(&wording.if_page_says).chain(&wording.unless);
            patterns.for_each(|pattern| assert!(!pattern.regex().is_match("")));
        }
        for Pattern { text, .. } in WORDINGS.line.iter().flat_map(|wording| &wording.says) {
            assert!(text.starts_with('^') && text.ends_with('$'), "{text}");
        }
    }
}
