//! Imports a problem from a Kattis package, in the legacy format or that of 2025-09.

mod demands;
mod package;
mod package_keys;
mod statement;
mod submissions;
mod trials;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use yaml_rust2::Yaml;

use self::package::{Package, entries, number, words};
use self::package_keys::check_group;
use self::trials::{Bench, MOST_SECONDS, Settled};
use super::program::{NO_SEARCH, add_cases};
use super::{Given, title_of};
use crate::authoring::draft::{Draft, string};
use crate::problem::pairs::{Pair, pairs};
use crate::problem::program::{MOST_OUTPUT_MIB, USUAL_OUTPUT_MIB};
use crate::problem::{RULES_FILE, Role, ensure_no_link_leaves};
use crate::program::{Builder, LANGUAGES};
use crate::wording::{all_of, one_of};

const USUAL_MEMORY_MIB: f64 = 2_048.0;
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// The files and folders of a package that are read. The author is told that anything else is
/// unused.
const READ: [&str; 9] = [
    "problem.yaml",
    "data",
    "submissions",
    "statement",
    "problem_statement",
    "output_validator",
    "output_validators",
    ".timelimit",
    "domjudge-problem.ini",
];

pub fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").exists() || folder.join("data/secret").is_dir()
}

pub fn draft(builder: &Builder, id: &str, folder: &Path, given: &Given) -> Result<Draft> {
    for name in READ.iter().chain(&["include", "static_validator"]) {
        ensure_no_link_leaves(folder, &folder.join(name)).map_err(|fault| anyhow!("{fault}"))?;
    }
    let (package, mut draft) = (Package::open(folder)?, Draft::default());
    let mut cases = cases(&package, &mut draft)?;
    let settings = case_settings(&package, &cases, &mut draft)?;
    let ignores_samples = GROUP_FILES.iter().any(|name| {
        let flags = words(&settings[&folder.join("data").join(name)]["grader_flags"]);
        flags.iter().any(|flag| flag == "ignore_sample")
    });
    let ignored: Vec<Pair> =
        cases.extract_if(.., |case| ignores_samples && case.name.starts_with("sample/")).collect();
    ensure!(!cases.is_empty(), "it has `ignore_sample`, and no secret case");
    if !ignored.is_empty() {
        draft.notes.push(format!(
            "It has `ignore_sample`, so its samples are shown in the statement and are not judged. To make them count, \
             or to hand the problem out, copy data/sample into problems/{id}/cases."
        ));
    }
    let needed_mib = add_cases(&mut draft, &cases)?;
    let (compare, output_table) =
        comparison(&package, validator_args(&package, &cases, &settings)?, &mut draft)?;
    let mut all = submissions::read(&package, given.solution.as_ref(), &cases, &mut draft)?;
    restrict_languages(&package, &mut draft);

    let limits = &package.config["limits"];
    let memory = number(&limits["memory"]).unwrap_or(USUAL_MEMORY_MIB);
    let memory_mib = limit(&mut draft, "memory_mib", "memory limit", memory, 32.0..=8_192.0);
    let output = number(&limits["output"]).unwrap_or(needed_mib.max(USUAL_OUTPUT_MIB) as f64);
    let output_mib =
        limit(&mut draft, "output_mib", "output limit", output, 1.0..=MOST_OUTPUT_MIB as f64);
    let bench = Bench { builder, package: &package, cases: &cases, memory_mib, output_mib };
    let Settled { seconds, is_unchecked } = bench.settle(&mut all, &mut draft.notes)?;
    let milliseconds = (1000.0 * seconds).round();
    let time_ms = limit(
        &mut draft,
        "time_ms",
        "time limit in ms",
        milliseconds,
        50.0..=1000.0 * MOST_SECONDS,
    );
    if !submissions::add_accepted(all, &mut draft) || !given.has_helper(Role::Generator) {
        draft.notes.push(NO_SEARCH.to_owned());
    }

    let name = &package.config["name"];
    let title =
        name.as_str().or(name["en"].as_str()).or_else(|| name.as_hash()?.values().next()?.as_str());
    let (statement, own_title) = match &given.page {
        Some(page) => (page.text.clone(), None),
        None => statement::read(&package, &mut draft)?,
    };
    let title = title.map(str::to_owned).or(own_title).unwrap_or_else(|| title_of(id));
    let checks = if is_unchecked { "runtime_checks = false\n" } else { "" };
    let spec = format!(
        "format = 1\ntitle = {}\nkind = \"program\"\n{compare}{checks}\n[limits]\ntime_ms = {time_ms}\nsame_time_for_all = true\n\
         memory_mib = {memory_mib}\noutput_mib = {output_mib}\n{output_table}",
        string(&title)
    );
    draft.add("problems", "problem.toml", spec);
    draft.add(
        "problems",
        "statement.md",
        statement + &statement::samples(&ignored)? + &statement::credits(&package.config),
    );
    let mut others = entries(folder)?;
    others.retain(|path| !READ.iter().any(|name| path.ends_with(name)));
    package.note_unused(&mut draft, &others, "kata has no use for them");
    Ok(draft)
}

/// Clamps a limit to what kata allows, and adds a note if that changes it.
fn limit(
    draft: &mut Draft,
    key: &str,
    what: &str,
    wanted: f64,
    allowed: RangeInclusive<f64>,
) -> u64 {
    let taken = wanted.ceil().clamp(*allowed.start(), *allowed.end());
    if taken != wanted.ceil() {
        draft.notes.push(format!(
            "Its {what} of {wanted} is beyond what kata allows, so `{key}` is {taken}."
        ));
    }
    taken as u64
}

fn restrict_languages(package: &Package, draft: &mut Draft) {
    let allowed: Vec<_> = LANGUAGES.iter().filter(|language| package.allows(language)).collect();
    if allowed.len() < LANGUAGES.len() {
        let ids: Vec<&str> = allowed.iter().map(|language| language.id).collect();
        draft.add(
            "problems",
            RULES_FILE,
            format!("format = 1\nlanguages = {}\n", toml::Value::from(ids)),
        );
        draft.notes.push(format!(
            "Its `languages` allow only {}, so {RULES_FILE} makes `check` refuse any other. For `grade`, put that line in the assignment.",
            one_of(allowed.iter().map(|language| language.name))
        ));
    }
}

fn cases(package: &Package, draft: &mut Draft) -> Result<Vec<Pair>> {
    let data = package.folder.join("data");
    ensure!(data.is_dir(), "{} has no data folder", package.folder.display());
    let (mut cases, mut others) = pairs(&data)?;
    let is_judged =
        |case: &Pair| case.name.starts_with("sample/") || case.name.starts_with("secret/");
    others.extend(cases.extract_if(.., |case| !is_judged(case)).map(|case| case.input));
    ensure!(!cases.is_empty(), "{} has no .in files in sample or secret", data.display());
    if let Some(case) = cases.iter().find(|case| case.input.with_extension("files").exists()) {
        bail!(
            "case {} gives the program files to read, and kata gives only standard input",
            case.name
        );
    }
    for sample in cases.iter_mut().filter(|case| case.name.starts_with("sample/")) {
        // If the statement shows a different input (`.in.statement`), then `.ans.statement` is not
        // an answer to this case.
        let has_own_input = others.contains(&sample.input.with_extension("in.statement"));
        let shown = sample.input.with_extension("ans.statement");
        if sample.shown.is_none() && !has_own_input {
            sample.shown = others.extract_if(.., |path| *path == shown).next();
        }
    }
    others.retain(|path| path.extension().is_none_or(|extension| extension != "yaml"));
    package.note_unused(draft, &others, "not the input or answer of a sample or secret case");
    Ok(cases)
}

/// Reads the settings files of every case and of its groups, keyed by path.
fn case_settings(
    package: &Package,
    cases: &[Pair],
    draft: &mut Draft,
) -> Result<BTreeMap<PathBuf, Yaml>> {
    let (mut all, mut lenient_rules) = (BTreeMap::new(), BTreeSet::new());
    for file in cases.iter().flat_map(|case| settings_files(package, case)).collect::<BTreeSet<_>>()
    {
        let settings = package.settings(&file)?;
        let is_root = file.parent() == Some(&package.folder.join("data"));
        for rule in check_group(&settings, &file, is_root)? {
            ensure!(
                package.is_scored(),
                "{} has `{rule}`, which lets a solution pass although a case fails, but kata requires every case to pass",
                file.display()
            );
            lenient_rules.insert(format!("`{rule}`"));
        }
        all.insert(file, settings);
    }
    if package.is_scored() {
        let rules = match lenient_rules.is_empty() {
            true => String::new(),
            false => format!(
                " In spite of {}, a solution is accepted only if all pass.",
                all_of(&lenient_rules)
            ),
        };
        draft.notes.push(format!(
            "Its scores are not kept: each case passes or fails, and all weigh the same.{rules}"
        ));
    }
    Ok(all)
}

/// The files that may hold a case's settings: its own, and then its groups', from the innermost
/// outwards. They need not exist.
fn settings_files(package: &Package, case: &Pair) -> Vec<PathBuf> {
    let groups = case.input.ancestors().skip(1).take_while(|group| *group != package.folder);
    let of_groups = groups.flat_map(|group| GROUP_FILES.map(|name| group.join(name)));
    [case.input.with_extension("yaml")].into_iter().chain(of_groups).collect()
}

/// The arguments for the output validator. Each case takes them from its own settings, or from the
/// nearest group that has any. kata has only one set for a problem, so it is an error if cases
/// differ.
fn validator_args(
    package: &Package,
    cases: &[Pair],
    settings: &BTreeMap<PathBuf, Yaml>,
) -> Result<Vec<String>> {
    let mut first: Option<(Vec<String>, &str)> = None;
    for case in cases {
        let files = settings_files(package, case);
        let nearest = |keys: &[&str]| {
            let mut values =
                files.iter().flat_map(|file| keys.iter().map(move |key| &settings[file][*key]));
            values.find(|value| !value.is_badvalue()).map(words).unwrap_or_default()
        };
        ensure!(
            nearest(&["args"]).is_empty(),
            "case {} gives the program arguments, and kata gives only standard input",
            case.name
        );
        let args = [
            words(&package.config["validator_flags"]),
            nearest(&["output_validator_args", "output_validator_flags"]),
        ]
        .concat();
        let (known, name) = first.get_or_insert((args.clone(), &case.name));
        ensure!(
            *known == args,
            "cases {name} and {} are compared under different flags (`{}` and `{}`), but kata uses the same flags for all cases",
            case.name,
            known.join(" "),
            args.join(" ")
        );
    }
    Ok(first.unwrap_or_default().0)
}

/// Returns the `compare` line and the `[output]` table of problem.toml.
fn comparison(
    package: &Package,
    args: Vec<String>,
    draft: &mut Draft,
) -> Result<(&'static str, String)> {
    let table = |keys: String| if keys.is_empty() { keys } else { format!("\n[output]\n{keys}") };
    if let Some(validator) = package.output_validator(draft)? {
        draft.add("problems", &format!("output_validator.{}", validator.extension), validator.text);
        let key = if args.is_empty() {
            String::new()
        } else {
            format!("validator_args = {}\n", toml::Value::from(args))
        };
        return Ok(("compare = \"checker\"\n", table(key)));
    }
    let (mut compare, mut keys, mut ignores_case, mut args) =
        ("", String::new(), true, args.iter());
    while let Some(flag) = args.next() {
        match flag.as_str() {
            "case_sensitive" => ignores_case = false,
            "space_change_sensitive" => {
                compare = "compare = \"exact\"\n";
                draft.notes.push("Its outputs are compared exactly, except that kata ignores spaces and CRLF at the end of a line.".to_owned());
            }
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let size = args.next().and_then(|size| size.parse::<f64>().ok());
                let size = size
                    .filter(|size| size.is_finite() && *size >= 0.0)
                    .with_context(|| format!("the flag `{flag}` needs a number after it"))?;
                let key = &flag["float_".len()..];
                let is_repeated = keys.contains(key) || keys.starts_with("tolerance");
                ensure!(!is_repeated, "the flag `{flag}` sets a tolerance that is set already");
                keys += &format!("{key} = {size:?}\n");
            }
            _ => bail!(
                "`{flag}` is not a flag of the default output validator, and the package has no validator of its own"
            ),
        }
    }
    Ok((compare, table(keys + if ignores_case { "ignore_case = true\n" } else { "" })))
}
