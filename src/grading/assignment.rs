//! An assignment's file: its problems, their points, and the rules for marking them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use globset::Glob;
use serde::Deserialize;
use toml::Spanned;

use crate::judge::why_no_examples;
use crate::problem::{Catalogue, MAX_SPEC_BYTES, Problem, Source, Tier};
use crate::program::Language;
use crate::wording::{quote, suggestion};

const USUAL_POINTS: f64 = 100.0;
const MOST_POINTS: f64 = 1_000_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssignmentFile {
    format: Spanned<i64>,
    languages: Option<Vec<String>>,
    #[serde(default)]
    forbid: Vec<String>,
    counts: Option<Counts>,
    seconds: Option<u32>,
    problems: Vec<Spanned<ProblemTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProblemTable {
    id: String,
    points: Option<f64>,
    #[serde(default)]
    scoring: Scoring,
    search: Option<f64>,
    #[serde(default)]
    groups: Vec<GroupTable>,
    languages: Option<Vec<String>>,
    #[serde(default)]
    forbid: Vec<String>,
    counts: Option<Counts>,
    seconds: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupTable {
    name: String,
    cases: Vec<String>,
    weight: Option<f64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    #[default]
    Cases,
    AllOrNothing,
}

/// Which of a student's several files for one problem gives the mark.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Counts {
    #[default]
    Best,
    Worst,
    Latest,
}

/// Cases that earn their weight only if all of them pass.
pub struct Group {
    pub name: String,
    pub cases: Vec<String>,
    pub weight: f64,
}

/// How one problem is marked.
pub struct Rules {
    pub points: f64,
    pub scoring: Scoring,
    /// The part of the points, from 0 to 1, that is for passing the search.
    pub search_share: Option<f64>,
    pub groups: Vec<Group>,
    pub counts: Counts,
    /// Empty if any will do.
    pub languages: Vec<&'static Language>,
    pub forbid: Vec<String>,
    /// Once a submission's time-outs add up to this, its other cases are not run.
    pub patience: Option<Duration>,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            points: USUAL_POINTS,
            scoring: Scoring::Cases,
            search_share: None,
            groups: Vec::new(),
            counts: Counts::Best,
            languages: Vec::new(),
            forbid: Vec::new(),
            patience: None,
        }
    }
}

/// Each problem's id with its rules. Cases up to `tier` are scored, and the search is run if `searches`.
pub fn read_assignment(
    path: &Path,
    catalogue: &Catalogue,
    tier: Tier,
    searches: bool,
) -> Result<Vec<(String, Rules)>> {
    let file = Source::read(path, MAX_SPEC_BYTES)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let plain =
        |error: crate::problem::ProblemError| anyhow::anyhow!("{}: {}", error.place, error.cause);
    let assignment: AssignmentFile = file.parse().map_err(plain)?;
    file.check_format(Some(&assignment.format)).map_err(plain)?;
    ensure!(!assignment.problems.is_empty(), "{} lists no problems", file.label);
    let mut all: Vec<(String, Rules)> = Vec::new();
    for table in &assignment.problems {
        let read = || {
            let problem = catalogue.load(&table.get_ref().id)?;
            ensure!(all.iter().all(|(id, _)| *id != problem.id), "{} is listed twice", problem.id);
            let rules = rules(&assignment, table.get_ref(), &problem, tier)?;
            if let Some(why) = why_no_examples(&problem)
                .or((!searches).then(|| "--no-search was given".to_owned()))
            {
                ensure!(
                    rules.search_share.is_none_or(|share| share == 0.0),
                    "`search` has a share, but there is no search, since {why}"
                );
            }
            Ok((problem.id, rules))
        };
        all.push(read().with_context(|| file.at_offset(table.span().start))?);
    }
    Ok(all)
}

fn rules(
    assignment: &AssignmentFile,
    table: &ProblemTable,
    problem: &Problem,
    tier: Tier,
) -> Result<Rules> {
    let points = table.points.unwrap_or(USUAL_POINTS);
    ensure!((0.0..=MOST_POINTS).contains(&points), "`points` must be 0 to {MOST_POINTS}");
    ensure!(
        table.search.is_none_or(|share| (0.0..=100.0).contains(&share)),
        "`search` is a percentage, from 0 to 100"
    );
    ensure!(
        table.scoring == Scoring::Cases || table.groups.is_empty() && table.search.is_none(),
        "`groups` and `search` share the points out, which all-or-nothing scoring does not"
    );
    let names = table.languages.as_ref().or(assignment.languages.as_ref());
    ensure!(
        names.is_none_or(|names| !names.is_empty()),
        "`languages` is empty; leave it out to allow any"
    );
    let language = |name: &String| {
        Language::named(name).with_context(|| format!("{} is no language", quote(name)))
    };
    let forbid = [&assignment.forbid[..], &table.forbid].concat();
    ensure!(
        forbid.iter().all(|name| !name.is_empty() && !name.contains([' ', ','])),
        "each item of `forbid` is one name"
    );
    let seconds = table.seconds.or(assignment.seconds);
    ensure!(seconds != Some(0), "`seconds` must be at least 1");
    Ok(Rules {
        points,
        scoring: table.scoring,
        search_share: table.search.map(|percent| percent / 100.0),
        groups: groups(&table.groups, problem, tier)?,
        counts: table.counts.or(assignment.counts).unwrap_or_default(),
        languages: names.into_iter().flatten().map(language).collect::<Result<_>>()?,
        forbid,
        patience: seconds.map(|seconds| Duration::from_secs(seconds.into())),
    })
}

/// A case belongs to the first group that names it, so a last group of `*` takes the rest. A case in no
/// group, or a pattern that fits none, would change marks in silence.
fn groups(tables: &[GroupTable], problem: &Problem, tier: Tier) -> Result<Vec<Group>> {
    let scored = || {
        problem
            .cases
            .iter()
            .filter(|case| case.tier <= tier && case.weight > 0.0)
            .map(|case| case.name.as_str())
    };
    let (mut left, mut groups): (Vec<&str>, _) = (scored().collect(), Vec::new());
    for GroupTable { name, cases: patterns, weight } in tables {
        let (mut cases, weight) = (Vec::new(), weight.unwrap_or(1.0));
        ensure!(
            weight > 0.0 && weight <= MOST_POINTS,
            "group {}: `weight` must be above 0",
            quote(name)
        );
        for pattern in patterns {
            let glob = Glob::new(pattern).ok().map(|glob| glob.compile_matcher());
            let fits = |case: &str| {
                case == pattern || glob.as_ref().is_some_and(|glob| glob.is_match(case))
            };
            ensure!(
                scored().any(fits),
                "group {}: {} has no scored case {}{}",
                quote(name),
                problem.id,
                quote(pattern),
                suggestion(pattern, scored())
            );
            cases.extend(left.extract_if(.., |case| fits(case)).map(str::to_owned));
        }
        ensure!(!cases.is_empty(), "group {} has no case that an earlier one lacks", quote(name));
        groups.push(Group { name: name.clone(), cases, weight });
    }
    if let Some(case) = left.first().filter(|_| !tables.is_empty()) {
        bail!(
            "case {} is in no group; a last group with cases = [\"*\"] takes the rest",
            quote(case)
        );
    }
    Ok(groups)
}
