//! Study lists, such as NeetCode 150, and the learner's choice of a list to follow.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use serde::Serialize;

use super::history::{Kind, Record};
use super::{Practice, Standings};
use crate::problem::{Heading, Problem};
use crate::wording::{nearest, one_of, quote, same_name, squashed};

/// What the learner types for the whole course.
pub const WHOLE_COURSE: &str = "all";

/// The ids of the problems that are on a study list.
#[derive(Default, Serialize)]
pub struct StudyList {
    pub name: String,
    pub solved: Vec<String>,
    pub unsolved: Vec<String>,
    /// The learner follows this list.
    pub chosen: bool,
}

impl StudyList {
    pub fn holds(&self, id: &str) -> bool {
        self.solved.iter().chain(&self.unsolved).any(|own| own == id)
    }
}

/// The full name of the list that `typed` matches, or None for the whole course.
pub fn list_named<'h>(
    typed: &str,
    headings: impl Iterator<Item = &'h Heading>,
) -> Result<Option<String>> {
    let names = headings.flat_map(|heading| &heading.lists).map(String::as_str);
    Ok(matching(typed, &names.collect())?.map(str::to_owned))
}

/// Case, punctuation and the order of the words do not matter, and a part of the name is enough.
fn matching<'n>(typed: &str, names: &BTreeSet<&'n str>) -> Result<Option<&'n str>> {
    if let Some(name) = names.get(typed) {
        return Ok(Some(name));
    }
    let mut found: Vec<&str> = names.iter().copied().filter(|it| same_name(it, typed)).collect();
    if found.is_empty() && same_name(typed, WHOLE_COURSE) {
        return Ok(None);
    }
    let words: Vec<String> = words(typed).map(squashed).collect();
    if found.is_empty() && !words.is_empty() {
        let has_all = |name: &&str| words.iter().all(|word| squashed(name).contains(word));
        found.extend(names.iter().copied().filter(has_all));
    }
    let quoted = |names: Vec<&str>| names.into_iter().map(|name| format!("\"{name}\"")).collect();
    match found[..] {
        [name] => Ok(Some(name)),
        [] => {
            let mut choices: Vec<String> = quoted(names.iter().copied().collect());
            choices.push(format!("`{WHOLE_COURSE}` for the whole course"));
            let near = nearest(typed, names.iter().flat_map(|name| self::words(name)));
            let near = near.map(|word| format!(" Did you mean `{word}`?")).unwrap_or_default();
            bail!("there is no study list {}; choose {}.{near}", quote(typed), one_of(choices))
        }
        _ => bail!("{} could be {}; give more of the name", quote(typed), one_of(quoted(found))),
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Practice {
    /// Records which list the learner follows. None means the whole course.
    pub fn follow_list(&self, list: Option<&str>) -> Result<()> {
        if self.standings()?.list.as_deref() == list {
            return Ok(());
        }
        self.record(&Record { list: list.map(Into::into), ..Record::new(Kind::List, "") })
    }
}

impl Standings {
    pub fn study_lists<'a>(
        &self,
        course: impl Iterator<Item = (&'a String, &'a Heading)>,
    ) -> Vec<StudyList> {
        let mut lists: BTreeMap<&String, StudyList> = BTreeMap::new();
        for (id, heading) in course {
            for name in &heading.lists {
                let list = lists.entry(name).or_insert_with(|| StudyList {
                    name: name.clone(),
                    chosen: self.list.as_ref() == Some(name),
                    ..StudyList::default()
                });
                if self.of(id).is_solved() { &mut list.solved } else { &mut list.unsolved }
                    .push(id.clone());
            }
        }
        lists.into_values().collect()
    }

    /// Returns None if no list was chosen, or if no problem is on it, as when its pack is not
    /// loaded.
    pub fn chosen_list(&self, problems: &[Problem]) -> Option<StudyList> {
        let course = problems.iter().map(|problem| (&problem.id, &problem.heading));
        self.study_lists(course).into_iter().find(|list| list.chosen)
    }
}

#[cfg(test)]
mod tests {
    use super::matching;

    #[test]
    fn a_list_is_matched_loosely_but_never_guessed() {
        let names = ["NeetCode 150, backtracking", "Week 1", "Week 10", "Fall term"].into();
        for (typed, meant) in [
            ("neetcode", Some("NeetCode 150, backtracking")),
            ("NEETCODE-150", Some("NeetCode 150, backtracking")),
            ("neetcode150", Some("NeetCode 150, backtracking")),
            ("backtracking neet", Some("NeetCode 150, backtracking")),
            ("week1", Some("Week 1")),
            ("fall", Some("Fall term")),
            ("All", None),
        ] {
            assert_eq!(matching(typed, &names).unwrap(), meant, "{typed}");
        }
        for (typed, said) in [
            ("week", "could be \"Week 1\" or \"Week 10\""),
            ("neatcode", "Did you mean `NeetCode`?"),
            ("", "there is no study list"),
            ("--", "there is no study list"),
        ] {
            let error = matching(typed, &names).unwrap_err().to_string();
            assert!(error.contains(said), "{error}");
        }
    }
}
