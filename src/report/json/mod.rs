//! The documents of `--format json`. docs/commands.md describes them, and their fields are a promise.

mod practice;

use std::collections::BTreeMap;

pub use practice::{hint, lesson, lessons, list, progress, solution, started};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::InputOrigin;
use super::trace::{Observation, Shown, effort, observations};
use crate::authoring::{Added, AddedCase, Verified};
use crate::judge::{Checkup, Health, Origin, Outcome, Ran, Searched, Shrinking};
use crate::problem::{
    CaseInput, Difficulty, Heading, Problem, ProblemError, Source, Tier, Verdict, Warning,
};
use crate::program::{CompileError, Language};
use crate::repair::{Fix, Why};
use crate::trace::TimeOut;
use crate::value::Value;

/// Adds the format's version to a document.
pub fn document(body: impl Serialize) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Document<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    Ok(serde_json::to_string(&Document { format: 1, body })? + "\n")
}

/// An object from each parameter's name to its value.
struct NamedInput<'a>(&'a Problem, &'a [Value]);

impl Serialize for NamedInput<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.params.iter().map(|param| &param.name).zip(self.1))
    }
}

#[derive(Serialize)]
pub struct Check<'a> {
    problem: &'a str,
    file: &'a str,
    verdict: Verdict,
    message: String,
    cases: Vec<Case<'a>>,
    search: Option<Search>,
    counterexample: Option<Counterexample<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_out: Option<serde_json::Value>,
}

impl Check<'_> {
    pub fn with_time_out(self, problem: &Problem, time_out: Option<&TimeOut>) -> Self {
        let told = |time_out: &TimeOut| {
            let (title, sentence) = effort::time_out_words(problem, time_out);
            let mut fields = match time_out {
                TimeOut::Loop { input, line, looks_endless, .. } => json!({
                    "kind": if *looks_endless { "endless-loop" } else { "long-loop" },
                    "input": NamedInput(problem, input),
                    "line": line,
                }),
                TimeOut::Search { effort, .. } => json!({
                    "kind": "slow-search",
                    "input": NamedInput(problem, &effort.input),
                    "calls": effort.calls(),
                    "reference_calls": effort.reference_calls(),
                }),
            };
            fields["message"] = json!(format!("{title} {sentence}"));
            fields
        };
        Check { time_out: time_out.map(told), ..self }
    }
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: Verdict,
    message: &'a str,
    cpu_ms: u128,
    memory_kib: u64,
}

#[derive(Serialize)]
struct Search {
    inputs: usize,
    cut_short: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    wide_inputs: Option<usize>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: NamedInput<'a>,
    expected: &'a Value,
    answer: Option<&'a Value>,
    message: String,
    case: Option<&'a str>,
    smallest: bool,
}

pub fn check<'a>(problem: &'a Problem, outcome: &'a Outcome) -> Check<'a> {
    let cases = outcome.cases.iter().map(|case| Case {
        name: &case.name,
        verdict: case.verdict,
        message: &case.message,
        cpu_ms: case.cpu.as_millis(),
        memory_kib: case.peak_kib,
    });
    let counterexample = outcome.counterexample.as_ref().map(|counterexample| {
        let failed_run = counterexample.smallest();
        Counterexample {
            input: NamedInput(problem, &failed_run.example.input),
            expected: &failed_run.example.expected,
            answer: failed_run.failure.answer(),
            message: failed_run.message(&outcome.source),
            smallest: counterexample.shrinking == Shrinking::Smallest,
            case: match &counterexample.origin {
                Origin::Case(name) => Some(name),
                Origin::Given | Origin::Search | Origin::Wide => None,
            },
        }
    });
    let wide_inputs = (problem.search.wide > 0).then_some(outcome.wide_inputs);
    Check {
        problem: &problem.id,
        file: &outcome.source.label,
        verdict: outcome.verdict(),
        message: outcome.message(),
        cases: cases.collect(),
        search: match outcome.search {
            Searched::Tried(inputs) => Some(Search { inputs, cut_short: false, wide_inputs }),
            Searched::CutShort(inputs) => Some(Search { inputs, cut_short: true, wide_inputs }),
            Searched::No | Searched::Impossible(_) => None,
        },
        counterexample,
        time_out: None,
    }
}

#[derive(Serialize)]
struct BrokenProblem<'a> {
    id: &'a str,
    error: String,
}

fn broken_problems(broken: &[(String, ProblemError)]) -> Vec<BrokenProblem<'_>> {
    broken.iter().map(|(id, fault)| BrokenProblem { id, error: fault.to_string() }).collect()
}

/// A list of problems, beside those that could not be loaded or run.
#[derive(Serialize)]
pub struct Problems<'a, T> {
    problems: Vec<T>,
    broken: Vec<BrokenProblem<'a>>,
}

pub fn problems<T>(problems: Vec<T>, broken: &[(String, ProblemError)]) -> Problems<'_, T> {
    Problems { problems, broken: broken_problems(broken) }
}

#[derive(Serialize)]
struct Summary<'a> {
    id: &'a str,
    title: &'a str,
    difficulty: Option<Difficulty>,
    technique: Option<&'a str>,
    leetcode: Option<u32>,
    aliases: &'a [String],
}

fn summary<'a>(id: &'a str, heading: &'a Heading) -> Summary<'a> {
    Summary {
        id,
        title: &heading.title,
        difficulty: heading.difficulty,
        technique: heading.technique.as_deref(),
        leetcode: heading.leetcode,
        aliases: &heading.aliases,
    }
}

pub fn show<'a>(problem: &'a Problem, language: &Language) -> impl Serialize + use<'a> {
    #[derive(Serialize)]
    struct Show<'a> {
        #[serde(flatten)]
        summary: Summary<'a>,
        statement: &'a str,
        hints: &'a [String],
        function: &'a str,
        params: Vec<serde_json::Value>,
        answer_type: String,
        stub: String,
        samples: Vec<Sample<'a>>,
    }
    #[derive(Serialize)]
    struct Sample<'a> {
        name: &'a str,
        input: NamedInput<'a>,
        expected: &'a Value,
    }
    let samples =
        problem.cases.iter().filter_map(|case| match (case.tier, &case.input, &case.expected) {
            (Tier::Sample, CaseInput::Stored(input), Some(expected)) => {
                Some(Sample { name: &case.name, input: NamedInput(problem, input), expected })
            }
            _ => None,
        });
    let param =
        |(name, ty): &(String, crate::value::Type)| json!({"name": name, "type": ty.to_string()});
    Show {
        summary: summary(&problem.id, &problem.heading),
        statement: &problem.statement,
        hints: &problem.hints,
        function: &problem.signature.function,
        params: problem.signature.params.iter().map(param).collect(),
        answer_type: problem.answer.ty.to_string(),
        stub: language.stub(&problem.signature),
        samples: samples.collect(),
    }
}

pub fn solve<'a>(problem: &'a Problem, answer: &'a Value) -> impl Serialize {
    #[derive(Serialize)]
    struct Solve<'a> {
        problem: &'a str,
        answer: &'a Value,
    }
    Solve { problem: &problem.id, answer }
}

pub fn trace<'a>(shown: &Shown<'a>) -> serde_json::Value {
    let Shown { problem, source, input, trace, .. } = *shown;
    let recording = &trace.recording;
    let mut calls: BTreeMap<&str, u64> = BTreeMap::new();
    for function in &recording.functions {
        *calls.entry(&function.name).or_default() += function.calls;
    }
    let verdict = trace
        .failed_run
        .as_ref()
        .map_or(Verdict::Accepted, |failed_run| failed_run.failure.verdict());
    let observation =
        |observed: Observation| json!({"kind": observed.kind, "message": observed.sentence});
    json!({
        "problem": problem.id,
        "file": source.label,
        "input": NamedInput(problem, input),
        "input_from": match &shown.origin {
            InputOrigin::Given => "arguments",
            InputOrigin::Counterexample | InputOrigin::AnyCounterexample => "counterexample",
            InputOrigin::Case(_) => "case",
        },
        "answer": trace.answer,
        "verdict": trace.is_judged.then_some(verdict),
        "message": trace.failed_run.as_ref().map(|failed_run| failed_run.message(source)).unwrap_or_default(),
        "finished": trace.is_finished,
        "calls": calls,
        "recursive_calls": recording.recursive_calls(),
        "max_depth": recording.greatest_depth,
        "calls_by_depth": recording.by_depth,
        "reference_calls_by_depth": trace.reference.as_ref().map(|(recording, _)| &recording.by_depth),
        "dead_ends": trace.dead_ends,
        "observations": observations(shown).into_iter().map(observation).collect::<Vec<_>>(),
    })
}

pub fn run(
    problem: &Problem,
    source: &Source,
    input: &[Value],
    ran: Result<&Ran, &CompileError>,
) -> serde_json::Value {
    let failed_run = ran.ok().and_then(|ran| ran.failed_run.as_ref());
    let message =
        failed_run.map(|run| run.message(source)).or(ran.err().map(CompileError::to_string));
    json!({
        "problem": problem.id,
        "file": source.label,
        "input": NamedInput(problem, input),
        "answer": ran.ok().and_then(|ran| ran.answer.as_ref()),
        "expected": ran.ok().and_then(|ran| ran.expected.as_ref()),
        "verdict": ran.map_or(Some(Verdict::CompileError), Ran::verdict),
        "message": message.unwrap_or_default(),
        "prints": ran.map(|ran| ran.prints.whole()).unwrap_or_default(),
    })
}

/// The mended file gives the fix away, so it is there only when asked for.
pub fn why(problem: &Problem, why: &Why, shows_fix: bool) -> serde_json::Value {
    let fix = |fix: &Fix| {
        let mut fields = json!({"lines": fix.lines(), "lesson": fix.lesson()});
        if shows_fix {
            fields["source"] = json!(fix.source.text);
        }
        fields
    };
    json!({
        "problem": problem.id,
        "file": why.outcome.source.label,
        "verdict": why.outcome.verdict(),
        "message": why.outcome.message(),
        "fix": why.fix.as_ref().map(fix),
        "tried": why.tried,
        "clue": super::why::clue(problem, why),
    })
}

pub fn untraced(problem: &Problem, source: &Source, error: &CompileError) -> serde_json::Value {
    json!({
        "problem": problem.id,
        "file": source.label,
        "verdict": Verdict::CompileError,
        "message": error.to_string(),
        "calls": {},
        "max_depth": 0,
    })
}

/// `strays` are the warnings that belong to no one problem.
pub fn verify(
    verified: &[Verified<'_>],
    broken: &[(String, ProblemError)],
    strays: &[Warning],
) -> serde_json::Value {
    let owned = verified.iter().flat_map(|verified| {
        verified.warnings.iter().map(|warning| (Some(&verified.problem.id), warning))
    });
    let warnings = owned.chain(strays.iter().map(|warning| (None, warning))).map(|(id, warning)| {
        json!({"problem": id, "place": warning.place.to_string(), "message": warning.message})
    });
    let proposals = verified.iter().flat_map(|Verified { problem, proposals, .. }| {
        proposals.iter().flatten().map(|proposal| {
            json!({
                "problem": problem.id,
                "name": proposal.name,
                "input": NamedInput(problem, &proposal.example.input),
                "expected": proposal.example.expected,
                "reached": proposal.reached,
                "stored": proposal.stored,
            })
        })
    });
    let problem = |verified: &Verified<'_>| {
        let faults = verified.errors.iter().map(|(error, would_catch)| {
            let input =
                would_catch.as_ref().map(|example| NamedInput(verified.problem, &example.input));
            json!({"place": error.place.to_string(), "message": error.cause, "input": input})
        });
        json!({
            "id": verified.problem.id,
            "sound": verified.errors.is_empty(),
            "mutants": verified.mutants,
            "faults": faults.collect::<Vec<_>>(),
        })
    };
    json!({
        "problems": verified.iter().map(problem).collect::<Vec<_>>(),
        "broken": broken_problems(broken),
        "proposals": proposals.collect::<Vec<_>>(),
        "warnings": warnings.collect::<Vec<_>>(),
    })
}

/// For a case that was given alone.
pub fn added(problem: &Problem, added: &Added) -> serde_json::Value {
    let mut fields = added.cases.first().map(added_case).unwrap_or_default();
    (fields["problem"], fields["file"]) = (json!(problem.id), json!(added.file.to_string_lossy()));
    fields
}

fn added_case(case: &AddedCase) -> serde_json::Value {
    json!({"name": case.name, "tier": case.tier, "note": case.note})
}

pub fn added_many(problem: &Problem, added: &Added) -> serde_json::Value {
    let skipped =
        added.skipped.iter().map(|(place, holder)| json!({"place": place, "same_as": holder}));
    json!({
        "problem": problem.id,
        "file": added.file.to_string_lossy(),
        "added": added.cases.iter().map(added_case).collect::<Vec<_>>(),
        "skipped": skipped.collect::<Vec<_>>(),
    })
}

pub fn handed_out(
    ids: &[&str],
    files: &[std::path::PathBuf],
    notes: &[String],
) -> serde_json::Value {
    json!({"problems": ids, "files": files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(), "notes": notes})
}

pub fn imported(
    files: &[std::path::PathBuf],
    notes: &[String],
    verified: &Verified<'_>,
) -> serde_json::Value {
    let mut fields = created(&verified.problem.id, files);
    fields["notes"] = json!(notes);
    fields["verified"] =
        json!(verify(std::slice::from_ref(verified), &[], &[]))["problems"][0].take();
    fields
}

pub fn created(id: &str, files: &[std::path::PathBuf]) -> serde_json::Value {
    json!({"problem": id, "files": files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>()})
}

pub fn doctor(checkups: &[Checkup], sandbox: &Result<String, String>) -> serde_json::Value {
    let languages = checkups.iter().map(|checkup| {
        let (status, detail) = match &checkup.health {
            Health::Working(toolchain) => ("working", toolchain),
            Health::Missing(advice) => ("missing", advice),
            Health::Faulty(cause) => ("faulty", cause),
        };
        let language = checkup.language;
        json!({"id": language.id, "status": status, "detail": detail, "time_factor": language.time_factor})
    });
    let (Ok(detail) | Err(detail)) = sandbox;
    json!({"languages": languages.collect::<Vec<_>>(), "sandbox": {"on": sandbox.is_ok(), "detail": detail}})
}

pub fn error(message: &str) -> serde_json::Value {
    json!({"error": message})
}
