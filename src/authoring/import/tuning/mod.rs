//! Chooses the inputs of an imported problem: the search bounds, the wide bounds and a few large
//! cases.
//!
//! With a reference, inputs are as large as it can solve in few steps. Without one, they are only
//! as large as is safe for any problem.

mod ladder;
mod large;
mod reach;
mod spec;
mod structured;

use anyhow::{Error, Result};

use self::ladder::Ladder;
use self::reach::Reach;
pub use self::spec::MARK;
use crate::authoring::case_text::case_text;
use crate::authoring::draft::Draft;
use crate::judge::{
    Example, ProblemCode, Search, answers, generated_examples, why_no_inputs, wide_examples,
};
use crate::problem::{Catalogue, Problem, ProblemError, Tier};
use crate::program::Builder;
use crate::value::Type;

/// The first line of each generated file of large cases. It marks the file as safe to replace when
/// the problem gets a reference.
const CASES_HEADING: &str =
    "# Written by kata new, which writes it anew when the problem gets a reference.\n";
const WIDE_INPUTS: usize = 100;

/// Loads and runs a problem that has not been written yet, from a temporary pack.
pub struct Workshop<'a> {
    pub catalogue: &'a Catalogue,
    pub builder: &'a Builder,
    pub id: &'a str,
    /// All its files except problem.toml.
    pub files: Draft,
}

impl Workshop<'_> {
    pub fn with_problem<T>(
        &self,
        spec: &str,
        work: impl FnOnce(&mut ProblemCode<'_>) -> Result<T>,
    ) -> Result<T> {
        let (pack, mut files) = (tempfile::tempdir()?, self.files.clone());
        files.add("problems", "problem.toml", spec);
        files.write_to(pack.path(), self.id)?;
        let problem = self.catalogue.only(pack.path())?.load(self.id)?;
        work(&mut ProblemCode::new(&problem, self.builder))
    }
}

#[derive(Default)]
pub struct Tuned {
    /// The text of problem.toml.
    pub spec: String,
    /// The name and the text of each file of large cases.
    pub cases: Vec<(String, String)>,
    pub notes: Vec<String>,
    /// How the reference fails on a small input that seems legal, if it does.
    pub crash: Option<String>,
}

/// The lines to add to problem.toml.
#[derive(Default)]
struct Settings {
    /// For each parameter, its `search` and `wide` lines.
    bounds: Vec<Vec<String>>,
    /// The lines for the `[search]` table.
    keys: Vec<String>,
}

pub fn is_generated_cases_file(name: &str, text: impl Fn() -> Option<String>) -> bool {
    name.starts_with("cases/large-")
        && text().is_some_and(|text| text.starts_with(CASES_HEADING.trim_end()))
}

/// Measures the reference and adds the results to `spec`. Lines that an earlier call wrote are
/// replaced, and all others are kept.
pub fn tuned(workshop: &Workshop<'_>, spec: &str) -> Result<Tuned> {
    let untuned = spec::with_settings(spec, &Settings::default());
    let (mut tuned, answer_overflowed) =
        workshop.with_problem(&untuned, |code| measured(code, &untuned))?;
    if let Some(longer) = spec::with_long_answer(&untuned).filter(|_| answer_overflowed) {
        tuned = workshop.with_problem(&longer, |code| measured(code, &longer))?.0;
        tuned.notes.push("Some answers do not fit 32 bits, so their type is long.".to_owned());
    }
    // The ladder only tried samples, so the reference is now run on all the inputs that a check
    // would generate.
    let seed = Search::default().seed;
    // The bool says whether the fault was on a wide input.
    let fault = workshop.with_problem(&tuned.spec, |code| {
        if tuned.crash.is_some() || why_no_inputs(code.problem).is_some() || !passes_samples(code)?
        {
            return Ok(None);
        }
        Ok(match fault_of(generated_examples(code, seed))? {
            Some(fault) => Some((fault, false)),
            None => fault_of(wide_examples(code, seed))?.map(|fault| (fault, true)),
        })
    })?;
    match fault {
        Some((fault, false)) => tuned.crash = Some(fault),
        Some((fault, true)) => {
            tuned.spec = spec::without_wide(&tuned.spec);
            tuned.notes.push(format!("There are no wide inputs, since {fault}."));
        }
        None => {}
    }
    Ok(tuned)
}

/// Describes the `ProblemError` in a result, if there is one. Any other error is passed on.
fn fault_of<T>(result: Result<T>) -> Result<Option<String>> {
    let describe = |error: Error| {
        let ProblemError { place, cause, .. } = error.downcast()?;
        Ok(format!("{} fails: {cause}", place.to_string().rsplit('/').next().unwrap_or_default()))
    };
    result.err().map(describe).transpose()
}

/// Whether the reference passes the samples, or true if there is no reference. `verify` reports a
/// failure later.
fn passes_samples(code: &mut ProblemCode<'_>) -> Result<bool> {
    let problem = code.problem;
    for case in
        problem.cases.iter().filter(|case| case.tier == Tier::Sample && problem.reference.is_some())
    {
        match code.example(case).and_then(|example| answers::reference_failure(code, &example)) {
            Ok(None) => {}
            Err(error) if !error.is::<ProblemError>() => return Err(error),
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// Chooses the settings and large cases for `untuned`, which is problem.toml without them. Also
/// returns whether the reference gave an answer that is too large for its type.
fn measured(code: &mut ProblemCode<'_>, untuned: &str) -> Result<(Tuned, bool)> {
    let (problem, mut settings) = (code.problem, Settings::default());
    let lacks_reference = problem.reference.is_none();
    let mut tuned = Tuned { spec: untuned.to_owned(), ..Tuned::default() };
    if problem.is_program() {
        return Ok((tuned, false));
    }
    if lacks_reference && !matches!(problem.answer.ty, Type::Option(_)) {
        settings.keys.push("without_reference = true".to_owned());
    }
    let cannot_generate = !problem.search.unread.is_empty() || Reach::is_unbounded(problem);
    let can_measure = !lacks_reference
        && !cannot_generate
        && passes_samples(code)?
        && ladder::can_count_steps(code)?;
    let mut ladder = Ladder::new(code);
    let whole_domain = if cannot_generate { None } else { ladder.whole_domain(can_measure)? };
    let (search, wide) = match (whole_domain, can_measure) {
        (Some(count), _) => {
            settings
                .keys
                .extend((count > problem.search.smallest).then(|| format!("smallest = {count}")));
            (Reach::whole(problem), None)
        }
        (None, true) => {
            let search = ladder.search()?;
            let wide = ladder.wide(&search)?;
            (search, Some(wide))
        }
        (None, false) => {
            let is_safe = lacks_reference && !problem.constrains_answer();
            (Reach::cautious(problem), is_safe.then(|| Reach::cautiously_wide(problem)))
        }
    };
    let is_whole = search == Reach::whole(problem) && wide.is_none();
    settings.keys.extend(wide.as_ref().map(|_| format!("wide = {WIDE_INPUTS}")));
    for (at, param) in problem.params.iter().enumerate() {
        let line = |key: &str, reach: &Reach, has_few_letters: bool| {
            spec::bounds_line(key, param, &reach.bounds(problem, at, has_few_letters))
        };
        let search = if is_whole { None } else { line("search", &search, true) };
        let wide = wide.as_ref().and_then(|wide| line("wide", wide, false));
        settings.bounds.push(search.into_iter().chain(wide).collect());
    }
    tuned.crash = ladder.crash.take();
    if !is_whole && !cannot_generate && tuned.crash.is_none() && (can_measure || lacks_reference) {
        let examples = large::examples(
            &mut ladder,
            &search,
            wide.as_ref().unwrap_or(&search),
            &mut tuned.notes,
        )?;
        tuned.cases =
            examples.iter().zip(1..).map(|(it, number)| cases_file(problem, it, number)).collect();
    }
    tuned.spec = spec::with_settings(untuned, &settings);
    Ok((tuned, ladder.answer_overflowed))
}

fn cases_file(problem: &Problem, example: &Example, number: usize) -> (String, String) {
    let name = format!("large-{number}");
    let case = case_text(problem, Some(&name), Tier::Core, example);
    (format!("cases/{name}.toml"), format!("{CASES_HEADING}format = 1\n\n{case}"))
}
