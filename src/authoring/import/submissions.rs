//! The labelled solutions of a package in Kattis's format, and the time limit that follows from them.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use globset::GlobBuilder;
use yaml_rust2::Yaml;

use super::note_unused;
use super::package::{Package, entries, number, words, yaml};
use crate::authoring::draft::{Draft, string};
use crate::problem::pairs::Pair;
use crate::problem::{MAX_SOURCE_BYTES, Source, Verdict, program};
use crate::process::Limits;
use crate::program::{BuildOptions, Builder, LANGUAGES, Language};
use crate::value::Value;

const USUAL_SECONDS: f64 = 2.0;
const ALL: &str = "AC WA TLE RTE";

/// The format's own codes: what every case may get, and what some case must.
struct Demands {
    permitted: Vec<String>,
    required: Vec<String>,
}

fn usual_demands(label: &str, is_legacy: bool) -> Demands {
    let (permitted, required) = match label {
        "accepted" => ("AC", ALL),
        "wrong_answer" => ("AC WA", "WA"),
        "time_limit_exceeded" => (if is_legacy { "AC WA TLE" } else { "AC TLE" }, "TLE"),
        "run_time_error" => (if is_legacy { ALL } else { "AC RTE" }, "RTE"),
        "rejected" => (ALL, "WA TLE RTE"),
        "brute_force" => ("AC TLE RTE", "TLE RTE"),
        _ => (ALL, ALL),
    };
    let [permitted, required] =
        [permitted, required].map(|codes| codes.split(' ').map(str::to_owned).collect());
    Demands { permitted, required }
}

/// A key that is just the folder's name replaces its usual demands. Any other pattern adds to them.
fn demands(settings: &Yaml, label: &str, name: &str, is_legacy: bool) -> Demands {
    let mut demands = usual_demands(label, is_legacy);
    for (key, list) in [("permitted", &mut demands.permitted), ("required", &mut demands.required)]
    {
        if let replaced @ Yaml::Array(_) = &settings[label][key] {
            *list = words(replaced);
        }
        for (_, own) in matching(settings, label, name).filter(|(pattern, _)| *pattern != label) {
            list.retain(|code| own[key].is_badvalue() || words(&own[key]).contains(code));
        }
    }
    demands
}

fn matching<'y>(
    settings: &'y Yaml,
    label: &str,
    name: &str,
) -> impl Iterator<Item = (&'y str, &'y Yaml)> {
    let matches = move |pattern: &str| {
        let glob = GlobBuilder::new(pattern)
            .literal_separator(true)
            .build()
            .map(|glob| glob.compile_matcher());
        glob.is_ok_and(|glob| glob.is_match(label) || glob.is_match(format!("{label}/{name}")))
    };
    let all = settings
        .as_hash()
        .into_iter()
        .flatten()
        .filter_map(|(pattern, own)| Some((pattern.as_str()?, own)));
    all.filter(move |(pattern, _)| matches(pattern))
}

/// The format has fewer kinds of failure than kata.
fn verdicts(codes: &[String]) -> Vec<Verdict> {
    let of = |code: &String| match code.as_str() {
        "WA" => &[Verdict::WrongAnswer, Verdict::OutputLimit][..],
        "TLE" => &[Verdict::TimeLimit],
        "RTE" => &[Verdict::RuntimeError, Verdict::StackOverflow, Verdict::MemoryLimit],
        _ => &[],
    };
    codes.iter().flat_map(of).copied().collect()
}

/// Gives the accepted ones. One of them, unless a solution is `given`, is made the reference.
pub fn add(package: &Package, given: Option<&Source>, draft: &mut Draft) -> Result<Vec<Source>> {
    let folder = package.folder.join("submissions");
    let settings = yaml(&folder.join("submissions.yaml"))?;
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (mut accepted, mut mistakes) = (Vec::new(), String::new());
    for group in entries(&folder)?.iter().filter(|group| group.is_dir()) {
        for path in entries(group)? {
            let (label, name, shown) =
                (name_of(group), name_of(&path), package.labels(std::slice::from_ref(&path)));
            let source = match package.program(&path) {
                Ok(source) => source,
                Err(why) => {
                    note_unused(draft, &shown, &format!("{why:#}"));
                    continue;
                }
            };
            let file =
                if path.is_dir() { format!("{name}.{}", source.extension) } else { name.clone() };
            let Demands { permitted, required } =
                demands(&settings, &label, &name, package.is_legacy);
            if permitted == ["AC"] {
                let is_model = matching(&settings, &label, &name)
                    .any(|(_, own)| own["model_solution"].as_bool() == Some(true));
                accepted.push((
                    !is_model,
                    if label == "accepted" { file } else { format!("{label}-{file}") },
                    source,
                ));
                continue;
            }
            let wanted = verdicts(&required);
            let Some((verdict, or)) =
                wanted.split_first().filter(|_| !required.iter().any(|code| code == "AC"))
            else {
                note_unused(
                    draft,
                    &shown,
                    "its label does not say that it passes or fails the whole problem",
                );
                continue;
            };
            let despite: Vec<Verdict> =
                verdicts(&permitted).into_iter().filter(|it| !wanted.contains(it)).collect();
            let file = format!("{label}/{file}");
            mistakes += &format!(
                "\n[[mistakes]]\nname = {0}\nlesson = {1}\nfile = {0}\nverdict = \"{verdict}\"\n",
                string(&file),
                string(&format!("fails as the package's {file} does"))
            );
            for (key, list) in
                [("or", or), ("despite", &despite)].into_iter().filter(|(_, list)| !list.is_empty())
            {
                mistakes += &format!("{key} = {}\n", toml::Value::try_from(list)?);
            }
            draft.add("solutions", &file, source.text);
        }
    }
    if !mistakes.is_empty() {
        draft.add("solutions", "mistakes.toml", format!("format = 1\n{mistakes}"));
    }
    let has_more = |own: &Yaml| {
        own.as_hash().into_iter().flatten().any(|(key, value)| {
            value.is_hash() && key.as_str() != Some("authors")
                || matches!(key.as_str(), Some("message" | "score"))
        })
    };
    if settings.as_hash().into_iter().flatten().any(|(_, own)| has_more(own)) {
        draft.notes.push(
            "What submissions.yaml demands of single groups, messages and scores is not checked."
                .to_owned(),
        );
    }
    if package.is_scored() {
        draft.notes.push(
            "Its scores are not kept: each case passes or fails, and all weigh the same."
                .to_owned(),
        );
    }

    let preference = |source: &Source| {
        LANGUAGES.iter().position(|language| language.grammar.reads(&source.extension))
    };
    accepted.sort_by_key(|(is_plain, _, source)| (*is_plain, preference(source)));
    let all: Vec<Source> =
        given.into_iter().chain(accepted.iter().map(|(.., source)| source)).cloned().collect();
    if let Some(reference) = all.first() {
        draft.add("solutions", &format!("reference.{}", reference.extension), &reference.text);
        draft.notes.extend(
            given.is_none().then(|| format!("{} is the reference solution.", reference.label)),
        );
    }
    for (_, file, source) in accepted.into_iter().skip(usize::from(given.is_none())) {
        draft.add("solutions", &format!("accepted/{file}"), source.text);
    }
    Ok(all)
}

/// In seconds, with a sentence on how it was found unless the package states it.
pub fn time_limit(
    builder: &Builder,
    package: &Package,
    accepted: &[Source],
    cases: &[Pair],
    [memory_mib, output_mib]: [u64; 2],
) -> Result<(f64, Option<String>)> {
    let limits = &package.config["limits"];
    let text = |name: &str| {
        Source::read(&package.folder.join(name), MAX_SOURCE_BYTES).ok().map(|file| file.text)
    };
    let in_ini = || {
        let ini = text("domjudge-problem.ini")?;
        ini.lines().find_map(|line| {
            line.trim().strip_prefix("timelimit")?.trim_matches([' ', '=', '"', '\'']).parse().ok()
        })
    };
    if let Some(seconds) = number(&limits["time_limit"])
        .or_else(|| text(".timelimit")?.trim().parse().ok())
        .or_else(in_ini)
    {
        return Ok((seconds, None));
    }
    let memory_kib = memory_mib * 1024;
    let ample = Limits { cpu: Duration::from_secs(30), memory_kib, stack_kib: memory_kib / 2 };
    let mut slowest = None;
    for source in accepted
        .iter()
        .filter(|it| Language::of(it).and_then(|it| builder.ensure_usable(it)).is_ok())
    {
        // `verify` will report one that does not build or pass.
        let Ok(mut built) =
            builder.build(source, &program::signature_for(output_mib), BuildOptions::default())?
        else {
            continue;
        };
        for case in cases {
            let call = built.call(&[Value::of_file(&case.input)?], ample)?;
            if call.result.is_err() {
                break;
            }
            slowest = slowest.max(Some(call.cpu));
        }
    }
    let Some(slowest) = slowest.map(|cpu| cpu.as_secs_f64()) else {
        return Ok((
            USUAL_SECONDS,
            Some(format!(
                "It states no time limit, and no accepted solution could be run to find one, so that is {USUAL_SECONDS} s."
            )),
        ));
    };
    let stated = number(&limits["time_multiplier"])
        .or(number(&limits["time_multipliers"]["ac_to_time_limit"]));
    let multiplier = stated.unwrap_or(if package.is_legacy { 5.0 } else { 2.0 });
    let step = number(&limits["time_resolution"]).filter(|step| *step > 0.0).unwrap_or(1.0);
    let seconds = (slowest * multiplier / step).ceil().max(1.0) * step;
    let how = format!(
        "It states no time limit, so as the format says that is {multiplier} times the slowest accepted run ({slowest:.2} s), rounded up to {seconds} s."
    );
    Ok((seconds, Some(how)))
}
