//! The languages and libraries that an assignment allows. A handout includes these rules, so that
//! `kata check` warns students of a breach before it costs them marks.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::forbidden::first_use;
use crate::judge::Outcome;
use crate::problem::{Format, Problem, Source};
use crate::program::{CompileError, LANGUAGES, Language, Libraries};
use crate::wording::{one_of, quote};

/// Shorter names are not checked for typos, since they are often one letter apart by chance, as
/// `math` and `path` are.
const MIN_TYPO_LENGTH: usize = 5;

#[derive(Default)]
pub struct Restrictions {
    /// Empty if any language is allowed.
    pub languages: Vec<&'static Language>,
    pub forbid: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    #[serde(rename = "format")]
    _format: Format,
    languages: Option<Vec<String>>,
    #[serde(default)]
    forbid: Vec<String>,
}

impl Restrictions {
    pub(super) fn new(
        languages: Option<&Vec<String>>,
        forbid: Vec<String>,
    ) -> Result<Restrictions> {
        ensure!(
            languages.is_none_or(|names| !names.is_empty()),
            "`languages` is empty; leave it out to allow any"
        );
        ensure!(
            forbid.iter().all(|name| !name.is_empty() && !name.contains([' ', ','])),
            "each item of `forbid` must be one name, with no spaces or commas"
        );
        let language = |name: &String| {
            Language::named(name).with_context(|| format!("{} is not a language", quote(name)))
        };
        let languages = languages.into_iter().flatten().map(language).collect::<Result<_>>()?;
        Ok(Restrictions { languages, forbid })
    }

    /// Fails if a name in `forbid` looks like a typo. It would forbid nothing, and so give marks to
    /// the solutions that it was meant to stop.
    pub(super) fn ensure_no_typo(&self) -> Result<()> {
        for name in &self.forbid {
            if let Some(known) = near_miss(name) {
                bail!(
                    "`forbid` has {}, which is not a name that kata knows. Did you mean `{known}`?",
                    quote(name)
                );
            }
        }
        Ok(())
    }

    /// The restrictions that a problem was handed out with. Most problems have none.
    pub fn of(problem: &Problem) -> Result<Restrictions> {
        let Some(file) = problem.rules_file()? else { return Ok(Restrictions::default()) };
        let rules: RulesFile = file.parse()?;
        Restrictions::new(rules.languages.as_ref(), rules.forbid)
            .map_err(|error| anyhow!("{}: {error:#}", file.label))
    }

    /// Returns a `broken-rule` outcome if the solution breaks a restriction. `own_files` are the
    /// helpers that it is built with.
    pub fn refusal(&self, source: &Source, own_files: &[Source]) -> Result<Option<Outcome>> {
        let language = Language::of(source)?;
        let refuse =
            |place, cause| Outcome::refused(source, CompileError::BrokenRule { place, cause });
        if !self.languages.is_empty() && !self.languages.contains(&language) {
            let allowed = one_of(self.languages.iter().map(|language| language.name));
            let cause =
                format!("it is in {}, and the assignment asks for {allowed}", language.name);
            return Ok(Some(refuse(source.place(), cause)));
        }
        let files: Vec<&Source> = [source].into_iter().chain(own_files).collect();
        Ok(first_use(&files, &self.forbid)?.map(|(place, name)| {
            refuse(place, format!("it uses `{name}`, which the assignment forbids"))
        }))
    }

    /// The text of a rules file for [`Restrictions::of`] to read. Returns None if there are no
    /// restrictions.
    pub fn to_toml(&self) -> Option<String> {
        let languages: Vec<&str> = self.languages.iter().map(|language| language.id).collect();
        let forbid: Vec<&str> = self.forbid.iter().map(String::as_str).collect();
        let lines: String = [("languages", languages), ("forbid", forbid)]
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(key, names)| format!("{key} = {}\n", toml::Value::from(names)))
            .collect();
        (!lines.is_empty()).then(|| format!("format = 1\n{lines}"))
    }
}

/// Finds a well-known library name that differs from `name`, or from one of its parent modules, by
/// only one letter or by case.
fn near_miss(name: &str) -> Option<String> {
    let libraries: Vec<Libraries> = LANGUAGES.iter().map(|it| it.libraries()).collect();
    let known: Vec<&str> = libraries.iter().flat_map(Libraries::well_known).collect();
    let dotted = name.replace("::", ".");
    let ends = dotted.match_indices('.').map(|(at, _)| at).chain([dotted.len()]);
    let mut paths = ends.map(|end| &dotted[..end]).filter(|path| !known.contains(path));
    let meant = paths.find_map(|path| {
        let distance =
            |other: &&str| strsim::damerau_levenshtein(&path.to_lowercase(), &other.to_lowercase());
        let is_long = |other: &&str| other.len() >= MIN_TYPO_LENGTH;
        let near = known.iter().copied().filter(is_long).filter(|other| distance(other) <= 1);
        near.min_by_key(|other| strsim::damerau_levenshtein(path, other))
    })?;
    Some(if name.contains("::") { meant.replace('.', "::") } else { meant.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::near_miss;

    #[test]
    fn only_a_slip_of_the_hand_is_a_near_miss() {
        for (typed, meant) in [
            ("itertool", "itertools"),
            ("Itertools", "itertools"),
            ("itretools.product", "itertools"),
            ("itertools.permutation", "itertools.permutations"),
            ("java.util.streams", "java.util.stream"),
            ("std::collection", "std::collections"),
        ] {
            assert_eq!(near_miss(typed).as_deref(), Some(meant));
        }
        for real in
            ["itertools.islice", "Arrays.sort", "Math", "match", "sorted", "std::iter", "re"]
        {
            assert_eq!(near_miss(real), None, "{real}");
        }
    }
}
