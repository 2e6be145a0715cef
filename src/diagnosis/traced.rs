//! Gathers what `kata trace` shows: runs a solution normally, runs it again with a tracer, and analyses the recording.
//!
//! Tracing costs time and stack. So the normal run decides whether the solution is within its limits, and if it is, the
//! traced run gets higher ones.

use anyhow::Result;

use super::calls::{Listing, MissingCopy, MissingUndo, Stuck, missing_copy, missing_undo, stuck};
use super::slowness::{Pruning, is_many_times, pruning};
use crate::judge::{self, Example, FailedRun, Plan, ProblemCode, Subject, answers, limits};
use crate::problem::{Problem, Source, Verdict};
use crate::process::{Limits, alongside};
use crate::program::{Builder, Call, CompileError, Failure, Language};
use crate::trace::{
    CallKind, Recorder, Recording, Repeat, dead_ends, find_appends, find_gatherers, find_slots,
    kind_of, repeat, traceable_reference,
};
use crate::value::Value;

/// The traced run's limits are multiplied by this, if the normal run stayed within its own.
const ALLOWANCE: u32 = 5;

pub struct Trace {
    pub recording: Recording,
    /// False if the traced run was stopped, so that its counts are lower bounds.
    pub is_finished: bool,
    pub answer: Option<Value>,
    /// `None` if the answer is right, or if no right answer is known.
    pub failed_run: Option<FailedRun>,
    pub is_judged: bool,
    /// The reference solver's run on the same input, and whether it finished.
    pub reference: Option<(Recording, bool)>,
    /// The number of dead ends. `None` if some cannot be told apart from calls that found a solution.
    pub dead_ends: Option<u64>,
    pub missing_copy: Option<MissingCopy>,
    pub missing_undo: Option<MissingUndo>,
    pub pruning: Option<Pruning>,
    pub repeat: Option<Repeat>,
    pub stuck: Option<Stuck>,
}

pub fn trace(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    input: &[Value],
) -> Result<Result<Trace, CompileError>> {
    let (problem, builder, language) = (code.problem, code.builder, Language::of(subject.source)?);
    let usual = limits::for_language(problem, language);
    let (own, theirs) = alongside(
        || run_twice(problem, builder, subject, input, usual),
        || {
            let expected = code.solve_within(input, limits::full(problem))?;
            let expected = expected.or_else(|| problem.stored_answer(input));
            let record = |source: Source| {
                let mut recorder = Recorder::of_solver(problem, builder, &source)?;
                recorder.count(input, recorder.limits.cpu)
            };
            let source = traceable_reference(problem, builder).filter(|_| !subject.is_reference);
            anyhow::Ok((expected, source.map(record).transpose()?))
        },
    );
    let (mut call, mut recorder, mut recording, traced) = match own? {
        Ok(runs) => runs,
        Err(error) => return Ok(Err(error)),
    };
    let (expected, reference) = theirs?;
    let is_finished = ends_by_itself(&traced.result);
    // Hash order may give each run a different answer, so use the one that matches the recorded tree.
    if call.result.is_ok() && traced.result.is_ok() {
        call.result = traced.result;
    }
    let answer = call.result.as_ref().ok().cloned();
    let is_judged = expected.is_some() || answer.is_none();
    let example = Example { input: input.to_vec(), expected: expected.unwrap_or(Value::None) };
    let failed_run =
        if is_judged { answers::failure_of_call(code, &example, call, usual)? } else { None };
    if failed_run.as_ref().is_some_and(|failed_run| failed_run.failure.answer().is_some()) {
        answers::ensure_solver_passes(code, &example, problem.place.clone())?;
    }

    find_gatherers(&mut recording, &problem.answer.ty, answer.as_ref());
    let tree = language.parse(subject.source);
    find_slots(&mut recording, &tree);
    find_appends(&mut recording, &tree);
    let mut missing_copy = missing_copy(&recording);
    let mut missing_undo =
        missing_undo(&recording, missing_copy.as_ref().map(|it| it.alias.holder));
    if missing_undo.is_some() {
        let listing = Listing::of(&tree);
        missing_undo.take_if(|undo| undo.is_harmless(&recording, &listing));
    }
    // If the solution passes a full check, an apparently missing copy or undo is intended.
    let has_slip = missing_undo.is_some() || missing_copy.is_some();
    if has_slip && failed_run.is_none() && is_accepted(code, subject)? {
        (missing_undo, missing_copy) = (None, None);
    }
    let repeat = repeat(&recording)
        .filter(|repeat| repeat.memo_key.is_some() || answer.is_none() && !is_finished);
    let is_excessive = reference.as_ref().is_some_and(|(theirs, _)| {
        is_many_times(recording.recursive_calls(), theirs.recursive_calls())
    });
    let is_wrong =
        failed_run.as_ref().is_some_and(|run| run.failure.verdict() != Verdict::TimeLimit);
    // Ignore errors: the trace is still useful if the problem's other inputs cannot be generated.
    let pruning = ((is_excessive || repeat.is_some()) && !is_wrong)
        .then(|| pruning(code, &mut recorder, &recording).ok().flatten())
        .flatten();
    Ok(Ok(Trace {
        dead_ends: dead_ends(&recording),
        // Calls that should be pruned often repeat each other too, so missing pruning takes priority.
        repeat: repeat.filter(|_| pruning.is_none()),
        pruning,
        stuck: stuck(&recording).filter(|_| answer.is_none()),
        reference: reference.map(|(recording, call)| (recording, ends_by_itself(&call.result))),
        recording,
        is_finished,
        answer,
        failed_run,
        is_judged,
        missing_copy,
        missing_undo,
    }))
}

fn ends_by_itself(result: &Result<Value, Failure>) -> bool {
    matches!(result, Ok(_) | Err(Failure::WrongType(_) | Failure::Crash { .. }))
}

/// Whether the solution passes a check. Leaks are allowed, since a trace covers only one call.
fn is_accepted(code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<bool> {
    let plan = Plan { verdict_only: true, allows_leaks: true, ..Plan::usual() };
    Ok(judge::check(code, subject, &plan, &mut |_| {})?.verdict() == Verdict::Accepted)
}

/// Returns the untraced call, the recorder, its recording and the traced call.
fn run_twice(
    problem: &Problem,
    builder: &Builder,
    subject: &Subject<'_>,
    input: &[Value],
    usual: Limits,
) -> Result<Result<(Call, Recorder, Recording, Call), CompileError>> {
    let plain = match builder.build(subject.source, &problem.signature, subject.options)? {
        Ok(mut program) => program.call(input, usual)?,
        Err(error) => return Ok(Err(error)),
    };
    let limits = match &plain.result {
        Err(Failure::DoesNotCompile(error)) => return Ok(Err(*error.clone())),
        // The traced run will not finish either, and its start is enough to show why.
        Err(Failure::Exceeded(_) | Failure::StackOverflow(_)) => {
            Limits { cpu: usual.cpu / 4, ..usual }
        }
        _ => Limits {
            cpu: usual.cpu * ALLOWANCE,
            memory_kib: usual.memory_kib * u64::from(ALLOWANCE),
            stack_kib: usual.stack_kib * u64::from(ALLOWANCE),
        },
    };
    let mut recorder = Recorder::new(problem, builder, subject.source, subject.options)?;
    let (mut recording, mut traced) = recorder.record(input, limits)?;
    if ends_by_itself(&traced.result)
        && lacks_outcome(problem, &mut recording, traced.result.as_ref().ok())
        && let Some(again) = recorder.record_landmarks(&recording, input, limits)?
    {
        (recording, traced) = again;
    }
    Ok(Ok((plain, recorder, recording, traced)))
}

/// Whether the search may have found its answer, or crashed, in a call that was not recorded.
fn lacks_outcome(problem: &Problem, recording: &mut Recording, answer: Option<&Value>) -> bool {
    if recording.is_whole() || answer.is_none() {
        return !recording.is_whole();
    }
    find_gatherers(recording, &problem.answer.ty, answer);
    let is_solution = |call: usize| kind_of(recording, call) == CallKind::Solution;
    !recording.found_nothing && !(0..recording.calls.len()).any(is_solution)
}
