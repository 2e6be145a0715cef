//! Reads mistakes.toml: the known-wrong solutions that the stored cases have to catch.

use std::path::{Component, Path};

use super::finder::TRUSTED_EXTENSION;
use super::spec::{MistakeTable, MistakesFile};
use super::{
    MAX_SOURCE_BYTES, MAX_SPEC_BYTES, Place, Problem, ProblemError, Source, Tier, Verdict,
};
use crate::wording::quote;

pub struct Mistake {
    pub name: String,
    pub lesson: String,
    pub verdict: Verdict,
    /// Other verdicts that also count as catching it.
    pub or: Vec<Verdict>,
    /// Failures that are tolerated on earlier cases, provided that a later case gives the declared
    /// verdict.
    pub despite: Vec<Verdict>,
    /// The highest tier that is needed to catch it.
    pub tier: Tier,
    pub source: Source,
    /// Its entry in mistakes.toml.
    pub place: Place,
}

impl Problem {
    /// The file is read only when needed, so that an error in it cannot stop a solution from being
    /// judged.
    pub fn mistakes(&self) -> Result<Vec<Mistake>, ProblemError> {
        let Some(file) = self.solutions.read("mistakes.toml", MAX_SPEC_BYTES)? else {
            return Ok(Vec::new());
        };
        let parsed: MistakesFile = file.parse()?;

        let mut mistakes: Vec<Mistake> = Vec::new();
        for entry in &parsed.mistakes {
            let table = entry.get_ref();
            let fault = |cause: &str| {
                file.error_at(entry, format!("mistake {}: {cause}", quote(&table.name)))
            };
            if mistakes.iter().any(|earlier| earlier.name == table.name) {
                return Err(fault("an earlier one has the same name"));
            }
            if !table.or.iter().chain([&table.verdict]).all(|verdict| verdict.is_failure()) {
                return Err(fault("its verdict must be a failure"));
            }
            mistakes.push(Mistake {
                name: table.name.clone(),
                lesson: table.lesson.clone(),
                verdict: table.verdict,
                or: table.or.clone(),
                despite: table.despite.clone(),
                tier: table.tier.unwrap_or(Tier::Core),
                source: self.mistaken_source(table).map_err(|cause| fault(&cause))?,
                place: file.at_offset(entry.span().start),
            });
        }
        Ok(mistakes)
    }

    fn mistaken_source(&self, table: &MistakeTable) -> Result<Source, String> {
        match (&table.file, &table.replace, &table.with) {
            (Some(name), None, None) => {
                if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                    return Err(
                        "`file` must lie inside this folder, as wrong/NAME.rs does".to_owned()
                    );
                }
                let source = self
                    .solutions
                    .read(name, MAX_SOURCE_BYTES)
                    .map_err(|fault| fault.to_string())?;
                let mut source = source.ok_or_else(|| {
                    format!("{} does not exist", self.solutions.join(name).label())
                })?;
                // In format 1, a file here with an unknown extension is Rust.
                if self.finder().grammar(&source.extension).is_none() {
                    TRUSTED_EXTENSION.clone_into(&mut source.extension);
                }
                Ok(source)
            }
            (None, Some(old), Some(new)) => {
                let reference =
                    self.reference.as_ref().ok_or("there is no reference solver to change")?;
                let [text, old] = [&reference.text, old].map(|text| text.replace("\r\n", "\n"));
                match text.matches(&old).count() {
                    1 => Ok(Source {
                        label: format!("{} with {}", reference.label, table.name),
                        extension: reference.extension.clone(),
                        text: text.replace(&old, new),
                    }),
                    times => Err(format!(
                        "`replace` must match {} once, but matches {times} times",
                        reference.name()
                    )),
                }
            }
            _ => Err("give either `file`, or `replace` and `with`".to_owned()),
        }
    }
}
