//! Checks the keys in a Kattis package's settings. A key that could change a verdict is either
//! supported or refused. An unknown key is refused too.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use yaml_rust2::Yaml;

use super::package::{number, words};
use crate::program::has_word;
use crate::wording::{quote, suggestion};

// Each list has the keys of both formats, of the drafts between them and of BAPCtools. The keys
// that kata reads come first.
const PROBLEM: &str = "problem_format_version type name author credits source license rights_owner limits validation \
    validator_flags languages allow_file_writing constants libraries \
    uuid version source_url keywords embargo_until embargo-until scoring grading verified comment";
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_resolution memory output code \
    time_safety_margin compilation_time compilation_memory validation_time validation_memory validation_output \
    validation_passes";
const MULTIPLIERS: &str = "ac_to_time_limit time_limit_to_tle";
const GROUP: &str = "args output_validator_args output_validator_flags grading grader_flags \
    input_validator_args input_validator_flags input_visualizer_args output_visualizer_args full_feedback hint \
    description on_reject accept_score reject_score range max_score score_aggregation require_pass scoring";
const SUBMISSION: &str = "permitted required use_for_time_limit language model_solution \
    entrypoint authors score message";
const KINDS: &str = "pass-fail scoring default custom score";
/// The default grader's flags that only affect how scores add up, or which failure is reported.
const HARMLESS_GRADER_FLAGS: &str = "worst_error first_error sum avg min max";
/// Kattis's default limit on a solution's size. Few solutions come near it, so only a lower limit
/// matters.
const USUAL_CODE_KIB: f64 = 128.0;

/// The entries of a table. A key with no value is treated as absent.
pub fn entries_of(table: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    let entries = table.as_hash().into_iter().flatten().filter(|(_, value)| !value.is_null());
    entries.map(|(key, value)| (words(key).join(" "), value))
}

fn ensure_known<'y>(
    entries: impl Iterator<Item = (String, &'y Yaml)>,
    known: &str,
    file: &Path,
) -> Result<()> {
    for (key, _) in entries {
        ensure!(
            has_word(known, &key),
            "{} has the key {}, which kata does not know{}. It could change a verdict; if it does not, delete it",
            file.display(),
            quote(&key),
            suggestion(&key, known.split_whitespace())
        );
    }
    Ok(())
}

/// Checks problem.yaml.
pub fn check_problem(config: &Yaml, file: &Path) -> Result<()> {
    for kind in [words(&config["type"]), words(&config["validation"])].concat() {
        ensure!(
            !["interactive", "multi-pass", "submit-answer"].contains(&kind.as_str()),
            "this problem is {kind}, which kata cannot judge: it runs a program once on each input, and checks what that printed"
        );
        ensure!(
            has_word(KINDS, &kind),
            "this problem is {}, which kata does not know",
            quote(&kind)
        );
    }
    ensure_known(entries_of(config), PROBLEM, file)?;
    ensure!(
        config["allow_file_writing"].as_bool() != Some(true),
        "this problem lets programs write files, which kata does not allow"
    );
    ensure!(
        words(&config["libraries"]).is_empty(),
        "this problem gives its solutions `libraries`, and kata judges one file"
    );
    let (limits, multipliers) = (&config["limits"], &config["limits"]["time_multipliers"]);
    for (key, table) in [("limits", limits), ("time_multipliers", multipliers)] {
        let is_table = matches!(table, Yaml::Hash(_) | Yaml::Null | Yaml::BadValue);
        ensure!(is_table, "in {}, `{key}` must hold keys with values", file.display());
    }
    ensure_known(entries_of(limits), LIMITS, file)?;
    ensure_known(entries_of(multipliers), MULTIPLIERS, file)?;
    for (key, value) in entries_of(limits).chain(entries_of(multipliers)) {
        let is_sound = key == "time_multipliers" || number(value).is_some_and(|it| it > 0.0);
        ensure!(is_sound, "in {}, the limit `{key}` must be a number above 0", file.display());
    }
    if let Some(kib) = number(&limits["code"]).filter(|kib| *kib < USUAL_CODE_KIB) {
        bail!(
            "this problem limits a solution's `code` to {kib} KiB, which kata cannot enforce; to import it without that limit, delete the key"
        );
    }
    Ok(())
}

/// Checks the settings of a group or a case. Returns any settings that let a solution pass although
/// a case fails. `ignore_sample` in the root group is supported, so it is not returned.
pub fn check_group(settings: &Yaml, file: &Path, is_root: bool) -> Result<Vec<String>> {
    if let Some((key, _)) = entries_of(settings).find(|(key, _)| key.starts_with("static_validat"))
    {
        bail!("{} has `{key}`, and kata runs no static validator", file.display());
    }
    ensure_known(entries_of(settings), GROUP, file)?;
    for key in ["args", "output_validator_args", "output_validator_flags", "grader_flags"] {
        ensure!(
            !settings[key].is_hash(),
            "in {}, `{key}` must be a string or a list",
            file.display()
        );
    }
    let mut rules = words(&settings["grader_flags"]);
    rules.retain(|flag| {
        !(has_word(HARMLESS_GRADER_FLAGS, flag) || is_root && flag == "ignore_sample")
    });
    let grading = settings["grading"].as_str().filter(|kind| *kind != "default");
    rules.extend(grading.map(|kind| format!("grading: {kind}")));
    Ok(rules)
}

/// Whether an entry under a submission is a table of demands for only some of the cases.
pub fn is_for_cases(key: &str, value: &Yaml) -> bool {
    value.is_hash() && key != "authors"
}

/// Checks submissions.yaml. Its top-level keys are patterns of submissions, and a table nested in
/// one of those is for a pattern of cases.
pub fn check_submissions(settings: &Yaml, file: &Path) -> Result<()> {
    let is_part = |(key, value): &(String, &Yaml)| is_for_cases(key, value);
    let wholes = || entries_of(settings).map(|(_, own)| own);
    let parts = wholes().flat_map(entries_of).filter(is_part).map(|(_, own)| own);
    for own in wholes().chain(parts) {
        ensure_known(entries_of(own).filter(|it| !is_part(it)), SUBMISSION, file)?;
        let usage = &own["use_for_time_limit"];
        ensure!(
            matches!(usage, Yaml::Boolean(_) | Yaml::Null | Yaml::BadValue)
                || matches!(usage.as_str(), Some("lower" | "upper")),
            "in {}, `use_for_time_limit` must be true, false, lower or upper",
            file.display()
        );
    }
    Ok(())
}
