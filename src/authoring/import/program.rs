//! Imports a problem for whole programs from a folder of input and output files.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Given, is_helper, note_unused, title_of};
use crate::authoring::draft::{Draft, string};
use crate::problem::pairs::{Pair, pairs};
use crate::problem::program::{MOST_OUTPUT_MIB, USUAL_OUTPUT_MIB};
use crate::problem::{Role, ensure_no_link_leaves};
use crate::program::Language;
use crate::wording::count;

pub const NO_SEARCH: &str =
    "The search for a failing input is off, since that needs a reference solution and a generator.";

pub fn draft(id: &str, folder: &Path, given: &mut Given) -> Result<Draft> {
    ensure!(
        !folder.join("problem.toml").exists(),
        "{} is a problem already; to copy it, give its id",
        folder.display()
    );
    ensure_no_link_leaves(folder, folder).map_err(|fault| anyhow!("{fault}"))?;
    let (mut draft, (mut cases, mut others)) = (Draft::default(), pairs(folder)?);
    ensure!(!cases.is_empty(), "{} has no .in files, and no problem.yaml", folder.display());
    let is_code = |path: &Path| Language::of_file(path).is_ok();
    let solutions = others.iter().filter(|path| is_code(path) && !is_helper(path)).count();
    let takes_solution = solutions == 1 && given.solution.is_none();
    let takes_page = given.page.is_none();
    let is_page = |path: &Path| {
        ["statement.md", "statement.txt"].iter().any(|name| *path == folder.join(name))
    };
    let is_taken = |path: &mut std::path::PathBuf| {
        is_code(path) && (is_helper(path) || takes_solution) || takes_page && is_page(path)
    };
    for path in others.extract_if(.., is_taken).collect::<Vec<_>>() {
        given.add(&path)?;
        if is_code(&path) && !is_helper(&path) {
            draft.notes.push(format!("{} was taken for the reference solution.", path.display()));
        }
    }
    let unused: Vec<String> = others.iter().map(|path| path.display().to_string()).collect();
    note_unused(&mut draft, &unused, "not a case, and not known to be the solution");

    let make_sample =
        |case: &mut Pair| case.name = format!("sample/{}", case.name.replace('/', "-"));
    for case in &mut cases {
        let name = case.name.to_lowercase();
        if (name.contains("sample") || name.contains("example"))
            && !case.name.starts_with("sample/")
        {
            make_sample(case);
        }
    }
    if !cases.iter().any(|case| case.name.starts_with("sample/")) {
        let size = |case: &&mut Pair| case.input.metadata().map_or(0, |file| file.len());
        let visible = cases.iter_mut().filter(|case| !case.name.starts_with("secret/"));
        if let Some(smallest) = visible.min_by_key(size) {
            draft.notes.push(format!(
                "No case is named as a sample, so the smallest, `{}`, is shown as one.",
                smallest.name
            ));
            make_sample(smallest);
        }
    }
    let output_mib = add_cases(&mut draft, &cases)?;
    let limit = if output_mib > USUAL_OUTPUT_MIB {
        format!("\n[limits]\noutput_mib = {output_mib}\n")
    } else {
        String::new()
    };
    draft.add(
        "problems",
        "problem.toml",
        format!("format = 1\ntitle = {}\nkind = \"program\"\n{limit}", string(&title_of(id))),
    );
    if let Some(page) = &given.page {
        draft.add("problems", "statement.md", &page.text);
    }
    if let Some(solution) = &given.solution {
        draft.add_reference(solution);
    }
    if given.solution.is_none() || !given.has_helper(Role::Generator) {
        draft.notes.push(NO_SEARCH.to_owned());
    }
    Ok(draft)
}

/// Copies the cases into the draft. Returns an output limit in MiB of twice the largest answer,
/// which leaves room for CRLF line ends and trailing spaces.
pub fn add_cases(draft: &mut Draft, cases: &[Pair]) -> Result<u64> {
    let lone: Vec<&Pair> = cases.iter().filter(|case| case.output.is_none()).collect();
    if let Some(first) = lone.first() {
        anyhow::bail!(
            "{} has no .ans or .out file beside it ({} in all)",
            first.input.display(),
            count(lone.len(), "such file")
        );
    }
    let mut largest = 0;
    for (case, output) in cases.iter().filter_map(|case| Some((case, case.output.as_ref()?))) {
        draft.copy("problems", &format!("cases/{}.in", case.name), &case.input);
        draft.copy("problems", &format!("cases/{}.ans", case.name), output);
        if let Some(shown) = &case.shown {
            draft.copy("problems", &format!("cases/{}.out", case.name), shown);
        }
        largest = largest.max(
            output.metadata().with_context(|| format!("cannot read {}", output.display()))?.len(),
        );
    }
    Ok((2 * largest).div_ceil(1 << 20).min(MOST_OUTPUT_MIB))
}
