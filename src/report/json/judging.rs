//! The JSON documents of the commands that run a solution.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::{Failed, NamedInput};
use crate::diagnosis::{Finding, Fix, TimeOut, Why};
use crate::judge::{Origin, Outcome, Ran, Searched, Shrinking};
use crate::practice::InputOrigin;
use crate::problem::{Problem, Source, Verdict};
use crate::program::{CompileError, Standalone};
use crate::report::findings::{Words, words};
use crate::report::trace::{Observation, Shown, effort, observations};
use crate::value::Value;

#[derive(Serialize)]
pub struct Check<'a> {
    problem: &'a str,
    file: &'a str,
    verdict: Verdict,
    message: String,
    incomplete: bool,
    caveat: Option<String>,
    samples_only: bool,
    tested: &'static str,
    cases: Vec<Case<'a>>,
    search: Option<Search>,
    counterexample: Option<Counterexample<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_out: Option<serde_json::Value>,
}

impl Check<'_> {
    pub fn with_samples_only(self, samples_only: bool) -> Self {
        Check { samples_only, ..self }
    }

    pub fn with_time_out(self, problem: &Problem, time_out: Option<&TimeOut>) -> Self {
        let document = |time_out: &TimeOut| {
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
        Check { time_out: time_out.map(document), ..self }
    }

    /// Adds the text that an editor shows for the counterexample and for each failed case. `cases`
    /// is keyed by the case's name.
    pub fn with_failures(
        mut self,
        problem: &Problem,
        outcome: &Outcome,
        cases: &BTreeMap<String, Failed>,
    ) -> Self {
        for case in self.cases.iter_mut().filter(|case| !case.message.is_empty()) {
            case.failed = cases.get(case.name).cloned();
        }
        if let Some((fields, found)) =
            self.counterexample.as_mut().zip(outcome.counterexample.as_ref())
        {
            let explanation = found.explanation.as_ref();
            fields.failed = Some(Failed::of(problem, &outcome.source, found.shown(), explanation));
        }
        self
    }
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: Verdict,
    message: &'a str,
    cpu_ms: u128,
    memory_kib: u64,
    #[serde(flatten)]
    failed: Option<Failed>,
}

#[derive(Serialize)]
struct Search {
    inputs: usize,
    cut_short: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    wide_inputs: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wide_skipped: Option<usize>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: NamedInput<'a>,
    expected: &'a Value,
    answer: Option<&'a Value>,
    message: String,
    case: Option<&'a str>,
    smallest: bool,
    leak: Option<Leak<'a>>,
    #[serde(flatten)]
    failed: Option<Failed>,
}

#[derive(Serialize)]
struct Leak<'a> {
    /// The input of each call, in order. The last call fails.
    calls: Vec<NamedInput<'a>>,
    /// How the last call fails.
    message: String,
    variables: Vec<serde_json::Value>,
}

fn leak<'a>(problem: &'a Problem, outcome: &'a Outcome) -> Option<Leak<'a>> {
    let (run, leak) = (outcome.counterexample.as_ref()?.shown(), outcome.leak()?);
    let inputs = leak.earlier.iter().map(|(input, _)| input).chain([&run.example.input]);
    let variables = leak.variables.iter().map(|(name, line)| json!({"name": name, "line": line}));
    Some(Leak {
        calls: inputs.map(|input| NamedInput(problem, input)).collect(),
        message: run.last_call().message(&outcome.source),
        variables: variables.collect(),
    })
}

pub fn check<'a>(problem: &'a Problem, outcome: &'a Outcome) -> Check<'a> {
    let cases = outcome.cases.iter().map(|case| Case {
        name: &case.name,
        verdict: case.verdict,
        message: &case.message,
        cpu_ms: case.cpu.as_millis(),
        memory_kib: case.peak_kib,
        failed: None,
    });
    let counterexample = outcome.counterexample.as_ref().map(|counterexample| {
        let failed_run = counterexample.smallest();
        Counterexample {
            input: NamedInput(problem, &failed_run.example.input),
            expected: &failed_run.example.expected,
            answer: failed_run.failure.of_last_call().answer(),
            leak: leak(problem, outcome),
            failed: None,
            message: failed_run.message(&outcome.source),
            smallest: counterexample.shrinking == Shrinking::Smallest,
            case: match &counterexample.origin {
                Origin::Case(name) => Some(name),
                Origin::Given | Origin::Tiny | Origin::Search | Origin::Wide => None,
            },
        }
    });
    let [wide_inputs, wide_skipped] = [outcome.wide_inputs, outcome.wide_skipped]
        .map(|number| (problem.search.wide > 0).then_some(number));
    let search = |inputs, cut_short| Some(Search { inputs, cut_short, wide_inputs, wide_skipped });
    Check {
        problem: &problem.id,
        file: &outcome.source.label,
        verdict: outcome.verdict(),
        message: outcome.message(),
        incomplete: outcome.is_incomplete(),
        caveat: outcome.caveat(),
        samples_only: false,
        tested: outcome.coverage.name(),
        cases: cases.collect(),
        search: match outcome.search {
            Searched::Tried(inputs) => search(inputs, false),
            Searched::CutShort(inputs) => search(inputs, true),
            Searched::No | Searched::Impossible(_) => None,
        },
        counterexample,
        time_out: None,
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
            InputOrigin::Counterexample | InputOrigin::LastOfCalls | InputOrigin::AnyCounterexample => "counterexample",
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

pub fn standalone(
    problem: &Problem,
    source: &Source,
    input: &[Value],
    program: &Standalone,
) -> serde_json::Value {
    json!({
        "problem": problem.id,
        "file": source.label,
        "input": NamedInput(problem, input),
        "language": program.language.id,
        "folder": program.folder,
        "files": program.files,
        "command": program.command(),
        "build": program.build_command(),
        "launch": program.launch(),
    })
}

/// The fixed source gives the answer away, so it is included only with `shows_fix`.
pub fn why(problem: &Problem, why: &Why, shows_fix: bool) -> serde_json::Value {
    let source = &why.outcome.source;
    let finding = |finding: &Finding| {
        let Words { kind, lesson, evidence } = words(problem, source, finding);
        json!({"kind": kind, "lines": finding.lines(source), "lesson": lesson, "evidence": evidence.trim()})
    };
    let clue = why
        .findings
        .first()
        .filter(|_| why.fix.is_none())
        .map(|first| words(problem, source, first));
    let fix = |fix: &Fix| {
        let edited = why.findings.iter().filter(|it| !it.edit.is_empty());
        let mut lines: Vec<usize> = edited.clone().flat_map(|it| it.lines(source)).collect();
        lines.sort_unstable();
        lines.dedup();
        let mut lessons = Vec::from_iter(edited.map(|it| words(problem, source, it).lesson));
        lessons.dedup();
        let mut fields = json!({"lines": lines, "lesson": lessons.join(" ")});
        if shows_fix {
            fields["source"] = json!(fix.source.as_written());
        }
        fields
    };
    json!({
        "problem": problem.id,
        "file": why.outcome.source.label,
        "verdict": why.outcome.verdict(),
        "message": why.outcome.message(),
        "incomplete": why.outcome.is_incomplete(),
        "caveat": why.outcome.caveat(),
        "tested": why.outcome.coverage.name(),
        "leak": leak(problem, &why.outcome),
        "fix": why.fix.as_ref().map(fix),
        "tried": why.tried,
        "findings": why.findings.iter().map(finding).collect::<Vec<_>>(),
        "stopped": why.stopped,
        "first_finding_seconds": why.first_after.map(|time| time.as_secs_f64()),
        "clue": clue.map(|words| format!("{} {}", words.lesson, words.evidence).trim().to_owned()),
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
