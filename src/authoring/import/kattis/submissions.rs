//! Reads the submissions of a Kattis package: its right and wrong solutions, labelled by folder.

use std::path::Path;

use anyhow::{Result, ensure};
use yaml_rust2::Yaml;

use super::demands::Demands;
use super::package::{Package, entries, yaml};
use super::package_keys::{check_submissions, entries_of, is_for_cases};
use super::trials::Trial;
use crate::authoring::draft::{Draft, string};
use crate::problem::pairs::Pair;
use crate::problem::{Source, Verdict};
use crate::program::{LANGUAGES, Language};

/// A submission that takes fewer seconds than this never counts as slow, since the time may be
/// mostly start-up.
const NEVER_SLOW: f64 = 0.5;

pub struct Submission {
    pub source: Source,
    /// Its path in the package.
    pub shown: String,
    /// Its file name in `accepted/`. None for a solution that the user gave along with the package.
    file: Option<String>,
    pub is_accepted: bool,
    is_model: bool,
    /// For each case, whether the time limit must be long enough for this submission.
    pub is_timed: Vec<bool>,
    pub trial: Option<Trial>,
}

/// Converts Kattis's verdict codes. One code may cover several of kata's verdicts.
fn verdicts(codes: &[String]) -> Vec<Verdict> {
    let of = |code: &String| match code.as_str() {
        "WA" => &[Verdict::WrongAnswer, Verdict::OutputLimit][..],
        "TLE" => &[Verdict::TimeLimit],
        "RTE" => &[Verdict::RuntimeError, Verdict::StackOverflow, Verdict::MemoryLimit],
        _ => &[],
    };
    codes.iter().flat_map(of).copied().collect()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns all the submissions that kata can run, with the `given` solution first. Those that must
/// fail are also added to the draft as known mistakes.
pub fn read(
    package: &Package,
    given: Option<&Source>,
    cases: &[Pair],
    draft: &mut Draft,
) -> Result<Vec<Submission>> {
    let folder = package.folder.join("submissions");
    let settings_file = folder.join("submissions.yaml");
    let settings = yaml(&settings_file)?;
    check_submissions(&settings, &settings_file)?;
    let (groups, mut others): (Vec<_>, Vec<_>) =
        entries(&folder)?.into_iter().partition(|it| it.is_dir());
    others.retain(|path| *path != settings_file);
    package.note_unused(draft, &others, "not in a folder such as accepted/ or wrong_answer/");

    let mut all = Vec::from_iter(given.map(|source| Submission {
        source: source.clone(),
        shown: source.label.clone(),
        file: None,
        is_accepted: true,
        is_model: false,
        is_timed: vec![true; cases.len()],
        trial: None,
    }));
    let mut mistakes = String::new();
    for group in &groups {
        for path in entries(group)? {
            let (label, name) = (name_of(group), name_of(&path));
            let demands = Demands::of(&settings, &label, &name, package.is_legacy);
            let source = match runnable(package, &path, &demands) {
                Ok(source) => source,
                Err(why) => {
                    package.note_unused(draft, &[&path], &format!("{why:#}"));
                    continue;
                }
            };
            let file = if path.is_dir() { format!("{name}.{}", source.extension) } else { name };
            if !demands.is_accepted() {
                let file = format!("{label}/{file}");
                match mistake(&file, &demands)? {
                    Some(table) => {
                        mistakes += &table;
                        draft.add("solutions", &file, &source.text);
                    }
                    None => package.note_unused(
                        draft,
                        &[&path],
                        "its label does not say that it passes or fails the whole problem",
                    ),
                }
            }
            all.push(Submission {
                source,
                shown: package.label(&path),
                file: Some(if label == "accepted" { file } else { format!("{label}-{file}") }),
                is_accepted: demands.is_accepted(),
                is_model: demands.is_model(),
                is_timed: cases.iter().map(|case| demands.is_timed_on(&case.name)).collect(),
                trial: None,
            });
        }
    }
    if !mistakes.is_empty() {
        draft.add("solutions", "mistakes.toml", format!("format = 1\n{mistakes}"));
    }
    let is_unchecked = |(key, value): (String, &Yaml)| {
        is_for_cases(&key, value) || key == "message" || key == "score"
    };
    if entries_of(&settings).flat_map(|(_, own)| entries_of(own)).any(is_unchecked) {
        draft.notes.push(
            "kata does not check the per-group verdicts, messages or scores in submissions.yaml."
                .to_owned(),
        );
    }
    Ok(all)
}

/// The error is the reason why the submission is left out.
fn runnable(package: &Package, path: &Path, demands: &Demands<'_>) -> Result<Source> {
    let source = package.program(path)?;
    let language = Language::of(&source)?;
    let code = demands.language().unwrap_or(language.kattis_code());
    ensure!(code == language.kattis_code(), "submissions.yaml says that it is in `{code}`");
    ensure!(package.allows(language), "the problem's `languages` leave out {}", language.name);
    Ok(source)
}

/// The submission's entry in mistakes.toml. Returns None unless the submission is required to fail.
fn mistake(
    file: &str,
    Demands { permitted, required, .. }: &Demands<'_>,
) -> Result<Option<String>> {
    let wanted = verdicts(required);
    let Some((verdict, or)) =
        wanted.split_first().filter(|_| required.iter().all(|code| code != "AC"))
    else {
        return Ok(None);
    };
    let despite: Vec<Verdict> =
        verdicts(permitted).into_iter().filter(|it| !wanted.contains(it)).collect();
    let mut table = format!(
        "\n[[mistakes]]\nname = {0}\nlesson = {1}\nfile = {0}\nverdict = \"{verdict}\"\n",
        string(file),
        string(&format!("fails as the package's {file} does"))
    );
    for (key, list) in [("or", or), ("despite", &despite)] {
        if !list.is_empty() {
            table += &format!("{key} = {}\n", toml::Value::try_from(list)?);
        }
    }
    Ok(Some(table))
}

/// Adds the accepted submissions to the draft. The reference is the solution that the user gave, or
/// else the best submission that ran without failing and is not much slower than the quickest.
/// Returns false if there is no accepted submission.
pub fn add_accepted(mut all: Vec<Submission>, draft: &mut Draft) -> bool {
    all.retain(|it| it.is_accepted);
    let sound = all.iter().filter_map(|it| it.trial.as_ref()).filter(|trial| !trial.has_failed);
    let quickest = sound.map(|trial| trial.slowest).fold(f64::INFINITY, f64::min);
    all.sort_by_key(|it| {
        let has_failed = it.trial.as_ref().is_some_and(|trial| trial.has_failed);
        let is_slow =
            it.trial.as_ref().is_some_and(|trial| trial.slowest > NEVER_SLOW.max(2.0 * quickest));
        let language = LANGUAGES.iter().position(|known| known.grammar.reads(&it.source.extension));
        (it.file.is_some(), has_failed, it.trial.is_none(), is_slow, !it.is_model, language)
    });
    let Some((reference, others)) = all.split_first() else { return false };
    draft.add_reference(&reference.source);
    if reference.file.is_some() {
        draft.notes.push(format!("{} is the reference solution.", reference.source.label));
    }
    for (file, other) in others.iter().filter_map(|it| Some((it.file.as_ref()?, it))) {
        draft.add("solutions", &format!("accepted/{file}"), &other.source.text);
    }
    true
}
