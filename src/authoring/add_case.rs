//! Adds cases to a problem's `cases/added.toml`.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::case_text::{case_text, scoring_keys};
use crate::disk;
use crate::judge::{self, Example, ProblemCode, answers};
use crate::problem::{Catalogue, MAX_SPEC_BYTES, MAX_WEIGHT, Problem, ProblemError, Source, Tier};
use crate::value::{Input, Value};
use crate::wording::quote;

const FILE: &str = "added.toml";

#[derive(Default)]
pub struct NewCase {
    pub input: Input,
    pub name: Option<String>,
    /// A suggested name, used if `name` is not given and no other case has it.
    pub title: Option<String>,
    /// If this is None, the case is core if its input is within the core bounds and not too hard,
    /// and challenge otherwise.
    pub tier: Option<Tier>,
    pub expected: Option<Value>,
    pub hidden: Option<bool>,
    pub weight: Option<f64>,
    /// Its place in a file of many cases. A duplicate from such a file is skipped, but a single
    /// duplicate is an error.
    pub place: Option<String>,
}

pub struct AddedCase {
    pub name: String,
    pub tier: Tier,
    pub text: String,
    /// Why the case was made a challenge, if the author did not ask for that.
    pub note: Option<String>,
}

pub struct Added {
    pub file: PathBuf,
    pub cases: Vec<AddedCase>,
    /// The place of each skipped duplicate, and the name of the case that already has its input.
    pub skipped: Vec<(String, String)>,
}

/// Adds all of the cases, or none of them if one has an error.
pub fn add_cases(
    catalogue: &Catalogue,
    code: &mut ProblemCode<'_>,
    cases: Vec<NewCase>,
) -> Result<Added> {
    let problem = code.problem;
    let needs_tier = cases.iter().any(|case| case.tier.is_none());
    let core_steps = if needs_tier { judge::steps_of_core(code)? } else { None };
    let mut judged = Vec::new();
    for case in cases {
        let mut judge = || {
            ensure!(
                case.weight.is_none_or(|weight| (0.0..=MAX_WEIGHT).contains(&weight)),
                "a weight must be 0 to {MAX_WEIGHT}"
            );
            ensure!(
                case.hidden != Some(true) || case.tier != Some(Tier::Sample),
                "a sample is shown in the statement, so it cannot be hidden"
            );
            let example = example(code, &case)?;
            anyhow::Ok((tier(code, core_steps, &example, case.tier)?, example))
        };
        let (tier, example) = with_place(&case, judge())?;
        judged.push((case, tier, example));
    }

    let folder = catalogue.cases_folder(&problem.id);
    // A dry run, so that not even the folder is created unless every case can be added.
    let planned = named(problem, &judged, folder.join(FILE))?;
    if planned.cases.is_empty() {
        return Ok(planned);
    }
    let cannot_write = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(&folder).with_context(cannot_write)?;
    let lock = File::open(&folder).with_context(cannot_write)?;
    lock.lock().with_context(cannot_write)?;
    // Another `kata` process may have added a case since the problem was loaded, so it is loaded
    // again under the lock.
    let added = named(&catalogue.reopen()?.load(&problem.id)?, &judged, folder.join(FILE))?;
    let texts: Vec<&str> = added.cases.iter().map(|case| case.text.as_str()).collect();
    append(&added.file, &texts.join("\n"))
        .with_context(|| format!("cannot add the case to {}", added.file.display()))?;
    Ok(added)
}

/// Adds the case's place to an error, unless the error is the problem's own fault.
fn with_place<T>(case: &NewCase, result: Result<T>) -> Result<T> {
    match (&case.place, result) {
        (Some(place), Err(error)) if !error.is::<ProblemError>() => {
            Err(error.context(place.clone()))
        }
        (_, result) => result,
    }
}

/// The case's input with a right answer. An answer that the author gave is checked against the
/// reference, if there is one.
fn example(code: &mut ProblemCode<'_>, case: &NewCase) -> Result<Example> {
    let is_long = |value: &Value| matches!(value, Value::File(_));
    ensure!(
        !case.input.iter().any(is_long),
        "this input is long; copy it and its answer into cases/, as NAME.in and NAME.ans"
    );
    let problem = code.problem;
    let cannot_check_answer =
        problem.awaits_reference() || problem.is_program() && problem.best_solver().is_none();
    if let Some(expected) = case.expected.as_ref().filter(|_| cannot_check_answer) {
        code.ensure_legal(&case.input)?;
        return Ok(Example { input: case.input.clone(), expected: expected.clone() });
    }
    ensure!(
        !problem.awaits_reference(),
        "{} has no reference solution yet to answer this, so give the answer too, with --expect or in the file",
        problem.id
    );
    let mut example = code.solve(case.input.clone())?;
    if let Some(expected) = &case.expected {
        if let Some(mismatch) = answers::mismatch(code, &example, expected)? {
            let what = if case.place.is_some() { "this" } else { "--expect" };
            bail!(
                "{what} is not a right answer, going by the reference solver: {}",
                mismatch.reason
            );
        }
        example.expected = expected.clone();
    }
    Ok(example)
}

/// Chooses the case's tier, or checks that it can have the tier that was asked for.
fn tier(
    code: &mut ProblemCode<'_>,
    core_steps: Option<u32>,
    example: &Example,
    asked: Option<Tier>,
) -> Result<ChosenTier> {
    if asked == Some(Tier::Challenge) {
        return Ok((Tier::Challenge, None));
    }
    let why_not_core = if let Some(why) = code.why_invalid(&example.input, Tier::Core)? {
        Some(format!("it is outside the core bounds ({why})"))
    } else if let (None, Some(core_steps)) = (asked, core_steps)
        && is_much_harder(code, &example.input, core_steps)?
    {
        Some("it takes the reference more than ten times the steps of any core case".to_owned())
    } else if code.problem.best_solver().is_some() {
        answers::reference_failure(code, example)?
    } else {
        None
    };
    match (why_not_core, asked) {
        (None, _) => Ok((asked.unwrap_or(Tier::Core), None)),
        (why, None) => Ok((Tier::Challenge, why)),
        (Some(why), Some(tier)) => {
            bail!("this cannot be a {tier} case, since {why}; use --tier challenge")
        }
    }
}

/// Whether the reference needs more than ten times the steps of the hardest core case.
fn is_much_harder(code: &mut ProblemCode<'_>, input: &Input, core_steps: u32) -> Result<bool> {
    // The allowance is at least 100,000 steps, which any solution gets through in time.
    let allowed = core_steps.saturating_mul(10).max(100_000);
    Ok(judge::solved_within(code, vec![input.clone()], allowed)?.is_empty())
}

/// A tier, with the reason for it if a case became a challenge without being asked to.
type ChosenTier = (Tier, Option<String>);

/// Gives each case a name that `problem` does not use yet, and leaves out the duplicates.
fn named(
    problem: &Problem,
    judged: &[(NewCase, ChosenTier, Example)],
    file: PathBuf,
) -> Result<Added> {
    let mut places: HashMap<String, String> =
        problem.cases.iter().map(|case| (case.name.clone(), case.place.to_string())).collect();
    let mut holders: HashMap<&Input, String> = HashMap::new();
    for case in &problem.cases {
        if let Some(input) = case.stored_input() {
            holders.entry(input).or_insert_with(|| case.name.clone());
        }
    }
    let mut added = Added { file, cases: Vec::new(), skipped: Vec::new() };
    let mut numbered = (1..).map(|number| format!("added-{number}"));
    for (case, (tier, note), example) in judged {
        match (holders.get(&example.input), &case.place) {
            (Some(holder), Some(place)) => {
                added.skipped.push((place.clone(), holder.clone()));
                continue;
            }
            (Some(holder), None) => {
                bail!(
                    "this would be a duplicate: case {} ({}) already has this input",
                    quote(holder),
                    places[holder]
                )
            }
            (None, _) => {}
        }
        let free = |name: &String| match places.get(name) {
            _ if name.trim().is_empty() => bail!("--name is empty"),
            Some(place) => bail!("{place} already has a case named {}", quote(name)),
            None => Ok(name.clone()),
        };
        let name = match &case.name {
            Some(name) => with_place(case, free(name))?,
            None => case
                .title
                .iter()
                .cloned()
                .chain(&mut numbered)
                .find_map(|name| free(&name).ok())
                .context("no name is free")?,
        };
        places.insert(name.clone(), case.place.clone().unwrap_or_default());
        holders.insert(&example.input, name.clone());
        let text = case_text(problem, Some(&name), *tier, example)
            + &scoring_keys(case.hidden == Some(true), case.weight.unwrap_or(1.0));
        added.cases.push(AddedCase { name, tier: *tier, text, note: note.clone() });
    }
    Ok(added)
}

/// Appends without changing the existing text or comments. The file is replaced atomically, so a
/// crash cannot leave half of it.
fn append(path: &Path, case: &str) -> Result<()> {
    // If the path is a symbolic link, its target is updated.
    let existing = path.canonicalize().ok();
    let mut text = match &existing {
        Some(path) => Source::read(path, MAX_SPEC_BYTES)?.text,
        None => "format = 1\n".to_owned(),
    };
    ensure!(!text.contains('\u{fffd}'), "it is not valid UTF-8, so rewriting it would lose text");
    let addition =
        format!("{}\n{case}", if text.ends_with('\n') || text.is_empty() { "" } else { "\n" });
    text += &if text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
    ensure!(
        text.len() as u64 <= MAX_SPEC_BYTES,
        "it would pass the limit of {} MiB; a large case can name a generator's seed and size instead",
        MAX_SPEC_BYTES >> 20
    );
    toml::from_str::<toml::Table>(&text).context("its cases must be [[cases]] tables")?;

    Ok(disk::replace(existing.as_deref().unwrap_or(path), &text)?)
}
