//! Reads an assignment file: its problems, their points, and the rules for marking them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use globset::Glob;
use serde::Deserialize;
use toml::Spanned;

use super::restrictions::Restrictions;
use crate::problem::{Case, Catalogue, Format, MAX_SPEC_BYTES, Problem, Source, Tier};
use crate::wording::{quote, suggestion};

const USUAL_POINTS: f64 = 100.0;
const MOST_POINTS: f64 = 1_000_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssignmentFile {
    #[serde(rename = "format")]
    _format: Format,
    pack: Option<Spanned<PathBuf>>,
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

/// Which file gives the mark, if a student sent several for one problem.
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
    /// The share of the points, from 0 to 1, for passing the search over generated inputs.
    pub search_share: Option<f64>,
    pub groups: Vec<Group>,
    /// The built-in cases that are in no group. They are not run, and earn nothing.
    pub ungrouped: Vec<String>,
    pub counts: Counts,
    pub restrictions: Restrictions,
    /// Once a submission's time-outs add up to this much time, its remaining cases are skipped.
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
            ungrouped: Vec::new(),
            restrictions: Restrictions::default(),
            patience: None,
        }
    }
}

pub struct Assignment {
    file: Source,
    parsed: AssignmentFile,
    /// The assignment's pack, as a path from the current folder.
    pub pack: Option<PathBuf>,
}

impl Assignment {
    pub fn read(path: &Path) -> Result<Assignment> {
        let file = Source::open(path, MAX_SPEC_BYTES)?;
        // Keep only the error's text. A `ProblemError` would be reported as a broken problem.
        let parsed: AssignmentFile = file.parse().map_err(|error| anyhow!("{error}"))?;
        ensure!(!parsed.problems.is_empty(), "{} lists no problems", file.label);
        let beside = |named: &Spanned<PathBuf>| {
            let pack = path.with_file_name(named.get_ref());
            let place = file.at_offset(named.span().start);
            ensure!(
                pack.join("problems").is_dir(),
                "{place}: there is no folder {}; `pack` is a path from the assignment's own folder",
                pack.join("problems").display()
            );
            Ok(pack)
        };
        let pack = parsed.pack.as_ref().map(beside).transpose()?;
        Ok(Assignment { file, parsed, pack })
    }

    /// Each problem's id and rules. Cases up to `tier` are scored.
    pub fn problems(&self, catalogue: &Catalogue, tier: Tier) -> Result<Vec<(String, Rules)>> {
        self.each(catalogue, |table, problem| rules(&self.parsed, table, problem, tier))
    }

    /// Each problem's id and restrictions, which are the only rules that students are told.
    pub fn restrictions(&self, catalogue: &Catalogue) -> Result<Vec<(String, Restrictions)>> {
        self.each(catalogue, |table, _| restrictions(&self.parsed, table))
    }

    fn each<T>(
        &self,
        catalogue: &Catalogue,
        read: impl Fn(&ProblemTable, &Problem) -> Result<T>,
    ) -> Result<Vec<(String, T)>> {
        let mut all: Vec<(String, T)> = Vec::new();
        for table in &self.parsed.problems {
            let one = || {
                let problem = catalogue.load(&table.get_ref().id)?;
                let is_new = all.iter().all(|(id, _)| *id != problem.id);
                ensure!(is_new, "{} is listed twice", problem.id);
                Ok((problem.id.clone(), read(table.get_ref(), &problem)?))
            };
            all.push(one().with_context(|| self.file.at_offset(table.span().start))?);
        }
        Ok(all)
    }
}

fn restrictions(assignment: &AssignmentFile, table: &ProblemTable) -> Result<Restrictions> {
    let languages = table.languages.as_ref().or(assignment.languages.as_ref());
    let restrictions =
        Restrictions::new(languages, [&assignment.forbid[..], &table.forbid].concat())?;
    restrictions.ensure_no_typo()?;
    Ok(restrictions)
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
        "`groups` and `search` give partial credit, so they cannot be used with all-or-nothing scoring"
    );
    let seconds = table.seconds.or(assignment.seconds);
    ensure!(seconds != Some(0), "`seconds` must be at least 1");
    let (groups, ungrouped) = groups(&table.groups, problem, tier)?;
    Ok(Rules {
        points,
        scoring: table.scoring,
        search_share: table.search.map(|percent| percent / 100.0),
        groups,
        ungrouped,
        counts: table.counts.or(assignment.counts).unwrap_or_default(),
        restrictions: restrictions(assignment, table)?,
        patience: seconds.map(|seconds| Duration::from_secs(seconds.into())),
    })
}

/// Assigns the scored cases to groups, and also returns the built-in cases that are in none.
///
/// A case belongs to the first group that matches it, so a last group of `*` takes the rest. It is
/// an error if a pattern matches no case, or if one of the teacher's cases is in no group. A
/// built-in case may be in no group, since a later release of `kata` may have added it.
fn groups(
    tables: &[GroupTable],
    problem: &Problem,
    tier: Tier,
) -> Result<(Vec<Group>, Vec<String>)> {
    if tables.is_empty() {
        return Ok(Default::default());
    }
    let cases = problem.cases.iter().filter(|case| case.tier <= tier && case.weight > 0.0);
    let scored = || cases.clone().map(|case| case.name.as_str());
    let (mut left, mut groups): (Vec<&Case>, _) = (cases.clone().collect(), Vec::new());
    for GroupTable { name, cases: patterns, weight } in tables {
        let (mut cases, weight) = (Vec::new(), weight.unwrap_or(1.0));
        ensure!(
            weight > 0.0 && weight <= MOST_POINTS,
            "group {}: `weight` must be above 0, and at most {MOST_POINTS}",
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
            cases
                .extend(left.extract_if(.., |case| fits(&case.name)).map(|case| case.name.clone()));
        }
        ensure!(
            !cases.is_empty(),
            "group {} is empty, since earlier groups take all its cases",
            quote(name)
        );
        groups.push(Group { name: name.clone(), cases, weight });
    }
    if let Some(case) = left.iter().find(|case| !problem.is_built_in(case)) {
        bail!(
            "case {} is in no group; a last group with cases = [\"*\"] takes the rest",
            quote(&case.name)
        );
    }
    Ok((groups, left.iter().map(|case| case.name.clone()).collect()))
}
