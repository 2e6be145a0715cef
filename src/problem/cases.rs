//! Reads `[[cases]]`.

use std::collections::{BTreeMap, HashMap};

use toml::Spanned;

use super::notation::value_from_toml;
use super::spec::{CaseTable, CasesFile};
use super::{Case, CaseInput, MAX_SPEC_BYTES, Place, Problem, ProblemError, Role, Source, Tier};
use crate::value::{Input, Type, Value};
use crate::wording::{quote, suggestion};

pub const MAX_WEIGHT: f64 = 1_000_000.0;

/// Reads the cases in problem.toml and in each `cases` folder, and sorts them by tier.
pub fn all(
    problem: &Problem,
    spec: &Source,
    own: &[Spanned<CaseTable>],
) -> Result<Vec<Case>, ProblemError> {
    let mut cases = Vec::new();
    append(problem, spec, own, &mut cases)?;
    for folder in problem.folders.iter().map(|folder| folder.join("cases")) {
        for name in folder.names()?.iter().filter(|name| is_cases_file(name)) {
            if let Some(file) = folder.read(name, MAX_SPEC_BYTES)? {
                let parsed: CasesFile = file.parse()?;
                append(problem, &file, &parsed.cases, &mut cases)?;
            }
        }
        if problem.is_program() {
            cases.extend(super::pairs::cases(&folder)?);
        }
    }
    let mut places = HashMap::new();
    for case in &cases {
        if let Some(first) = places.insert(&case.name, &case.place) {
            return Err(ProblemError::new(
                case.place.clone(),
                format!("{first} already has a case named {}", quote(&case.name)),
            ));
        }
    }
    if cases.iter().all(|case| case.tier == Tier::Challenge) {
        let remedy =
            if problem.is_program() { "cases/1.in and cases/1.ans" } else { "a [[cases]] table" };
        return Err(ProblemError::new(
            spec.at_offset(0),
            format!("a problem needs at least one sample or core case; add {remedy}"),
        ));
    }
    cases.sort_by_key(|case| case.tier);
    Ok(cases)
}

pub fn is_cases_file(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}

fn append(
    problem: &Problem,
    file: &Source,
    tables: &[Spanned<CaseTable>],
    cases: &mut Vec<Case>,
) -> Result<(), ProblemError> {
    // Lines are counted incrementally, since a file may hold many thousands of cases.
    let (mut line, mut counted) = (1, 0);
    for table in tables {
        let start = table.span().start.max(counted);
        line += file.text[counted..start].matches('\n').count();
        counted = start;
        let name =
            table.get_ref().name.clone().unwrap_or_else(|| format!("case-{}", cases.len() + 1));
        let reader = CaseReader { problem, file, name, place: file.at_line(Some(line)) };
        cases.push(reader.read(table.get_ref())?);
    }
    Ok(())
}

struct CaseReader<'a> {
    problem: &'a Problem,
    file: &'a Source,
    name: String,
    place: Place,
}

impl CaseReader<'_> {
    fn error(
        &self,
        at: Option<&Spanned<toml::Value>>,
        cause: impl std::fmt::Display,
    ) -> ProblemError {
        let place =
            at.map_or_else(|| self.place.clone(), |value| self.file.at_offset(value.span().start));
        ProblemError::new(place, format!("case {}: {cause}", quote(&self.name)))
    }

    fn read(self, table: &CaseTable) -> Result<Case, ProblemError> {
        if self.name.trim().is_empty() {
            return Err(self.error(None, "its name is empty"));
        }
        let input = match (&table.input, &table.generate) {
            (Some(_), Some(_)) => {
                return Err(self.error(None, "give `input` or `generate`, not both"));
            }
            (_, Some(_)) if self.problem.generator.is_none() => {
                return Err(
                    self.error(None, format!("`generate` {}", self.problem.lacks(Role::Generator)))
                );
            }
            (_, Some(recipe)) => CaseInput::Generated { seed: recipe.seed, size: recipe.size },
            (values, None) => {
                CaseInput::Stored(self.input(values.as_ref().unwrap_or(&BTreeMap::new()))?)
            }
        };
        let expected = self.expected(table)?;
        let weight = table.weight.unwrap_or(1.0);
        if !(0.0..=MAX_WEIGHT).contains(&weight) {
            return Err(self.error(None, format!("`weight` must be 0 to {MAX_WEIGHT}")));
        }
        if table.hidden && table.tier == Some(Tier::Sample) {
            return Err(
                self.error(None, "a sample is shown in the statement, so it cannot be hidden")
            );
        }
        Ok(Case {
            name: self.name,
            weight,
            hidden: table.hidden,
            tier: table.tier.unwrap_or(Tier::Core),
            input,
            expected,
            shown: None,
            place: self.place,
        })
    }

    fn input(
        &self,
        values: &BTreeMap<String, Spanned<toml::Value>>,
    ) -> Result<Input, ProblemError> {
        let names = || self.problem.signature.param_names();
        if let Some((name, value)) =
            values.iter().find(|(name, _)| !names().any(|known| known == *name))
        {
            let cause =
                format!("there is no parameter {}{}", quote(name), suggestion(name, names()));
            return Err(self.error(Some(value), cause));
        }
        let read =
            self.problem.params.iter().map(|param| match (values.get(&param.name), param.ty()) {
                (None, Type::Option(_)) => Ok(Value::None),
                (None, _) => Err(self.error(None, format!("`input.{}` is missing", param.name))),
                (Some(value), _) => value_from_toml(value.get_ref(), param.notation.reader())
                    .map_err(|why| {
                        self.error(Some(value), format!("`input.{}`: {why}", param.name))
                    }),
            });
        read.collect()
    }

    fn expected(&self, table: &CaseTable) -> Result<Option<Value>, ProblemError> {
        const CHOICES: &str = "`expect`, `no_solution = true` or `expect_from_reference = true`";
        let answer = &self.problem.answer;
        let cause = match (&table.expect, table.no_solution, table.expect_from_reference) {
            (None, false, false) if table.any_answer => {
                if !self.problem.is_known(&Value::None) && table.tier != Some(Tier::Sample) {
                    return Ok(Some(Value::None));
                }
                "`any_answer` cannot be used in a sample, or if the answer's type is an option"
            }
            _ if table.any_answer => "with `any_answer`, give no answer",
            (Some(value), false, false) => {
                let error = |why| self.error(Some(value), format!("`expect`: {why}"));
                let expected = value_from_toml(value.get_ref(), answer.reader()).map_err(error)?;
                answer.legal.check(&expected, &answer.ty).map_err(error)?;
                return Ok(Some(expected));
            }
            (None, true, false) if matches!(answer.ty, Type::Option(_)) => {
                return Ok(Some(Value::None));
            }
            (None, true, false) => &format!(
                "`no_solution` stands for None, but the answer is {}, not an option",
                answer.ty
            ),
            (None, false, true) => return Ok(None),
            (None, false, false) => &format!("it has no expected answer; give {CHOICES}"),
            _ => &format!("give only one of {CHOICES}"),
        };
        Err(self.error(None, cause))
    }
}
