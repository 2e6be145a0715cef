//! Makes a solution that the user trusts the reference of a problem that has none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::is_helper;
use super::tuning::{self, Workshop};
use crate::authoring::draft::Draft;
use crate::disk;
use crate::judge::{Plan, ProblemCode, Selection, Subject, check};
use crate::problem::{Catalogue, Problem, Source, Tier, Verdict};
use crate::program::{Builder, Language};

/// Returns the files that were written, and notes for the author. Returns None, and does nothing,
/// unless `id` is an existing problem and `from` is a single solution.
pub fn adopt(
    catalogue: &Catalogue,
    builder: &Builder,
    id: &str,
    from: &[PathBuf],
) -> Result<Option<(Vec<PathBuf>, Vec<String>)>> {
    let [path] = from else { return Ok(None) };
    if catalogue.ids().all(|known| known != id)
        || Language::of_file(path).is_err()
        || is_helper(path)
    {
        return Ok(None);
    }
    let (problem, solution) = (catalogue.load(id)?, Source::of_solution(path)?);
    let Some(pack) = problem.packs().next().flatten() else {
        bail!("{id} comes with kata, and has a reference already");
    };
    // The existing reference may be given again, to choose the inputs afresh. That is needed after
    // the author has emptied `unread`.
    let is_same =
        |own: &Source| (&own.text, &own.extension) == (&solution.text, &solution.extension);
    let is_new = !problem.reference.as_ref().is_some_and(is_same);
    if let Some(solver) = problem.best_solver().filter(|_| is_new) {
        bail!("{id} has a reference already; to replace it, move {} away first", solver.label);
    }
    ensure_passes_cases(&problem, builder, &solution)?;

    let (mut files, mut spec, mut outdated) = (Draft::default(), String::new(), Vec::new());
    for file in problem.files()? {
        let Some(stored) = file.path() else { continue };
        match (file.tree, &*file.name) {
            ("problems", "problem.toml") => spec = file.text()?,
            _ if tuning::is_generated_cases_file(&file.name, || file.text().ok()) => {
                outdated.push(stored)
            }
            _ => files.copy(file.tree, &file.name, &stored),
        }
    }
    let name = format!("reference.{}", solution.extension);
    if is_new {
        files.add_reference(&solution);
    }
    let tuned = tuning::tuned(&Workshop { catalogue, builder, id, files }, &spec)?;
    if let Some(crash) = tuned.crash {
        bail!(
            "{} was not made the reference, since {crash}. If that input is illegal, say so in the bounds or `constraints` of {}",
            solution.label,
            problem.place
        );
    }

    let (own, reference) =
        (pack.join("problems").join(id), pack.join("solutions").join(id).join(name));
    let cases = tuned.cases.into_iter().map(|(name, text)| (own.join(name), text));
    let written: Vec<(PathBuf, String)> = is_new
        .then_some((reference, solution.text))
        .into_iter()
        .chain([(own.join("problem.toml"), tuned.spec)])
        .chain(cases)
        .collect();
    let is_outdated = |path: &Path| outdated.iter().any(|old| old.file_name() == path.file_name());
    for (path, _) in
        written.iter().filter(|(path, _)| !path.ends_with("problem.toml") && !is_outdated(path))
    {
        ensure!(path.symlink_metadata().is_err(), "{} already exists", path.display());
    }
    for old in &outdated {
        fs::remove_file(old).with_context(|| format!("cannot remove {}", old.display()))?;
    }
    for (path, text) in &written {
        (fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| disk::replace(path, text)))
        .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Some((written.into_iter().map(|(path, _)| path).collect(), tuned.notes)))
}

/// Checks the solution on only the cases that store an answer. A brute force may be too slow for
/// the others and still be a good reference.
fn ensure_passes_cases(problem: &Problem, builder: &Builder, solution: &Source) -> Result<()> {
    let answered = problem.cases.iter().filter(|case| {
        case.tier <= Tier::Core && case.expected.is_some() && !problem.takes_any_answer(case)
    });
    let plan =
        Plan { allows_leaks: true, ..Plan::verdict_on(Selection::Scored(answered.collect())) };
    let outcome =
        check(&mut ProblemCode::new(problem, builder), &Subject::of(solution), &plan, &mut |_| {})?;
    let failed = outcome.cases.iter().find(|case| case.verdict.is_failure());
    ensure!(
        outcome.verdict() == Verdict::Accepted,
        "{} was not made the reference, since it gets {}{}: {}",
        solution.label,
        outcome.verdict(),
        failed.map(|case| format!(" on case `{}`", case.name)).unwrap_or_default(),
        outcome.message()
    );
    Ok(())
}
