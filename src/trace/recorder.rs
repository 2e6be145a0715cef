//! A solution built with its tracer, ready to record runs.

use std::time::Duration;

use anyhow::{Result, bail};

use super::read::{TracerOutput, read};
use super::recording::Recording;
use crate::judge::{ProblemCode, Subject, limits};
use crate::problem::{Problem, Role, Source};
use crate::process::Limits;
use crate::program::{BuildOptions, Builder, Call, Failure, Language, Program};
use crate::syntax::Known;
use crate::value::Value;

/// Each newly found cycle of functions that call one another needs another run.
const MAX_RUNS: usize = 32;

/// The reference solver, or if its toolchain is missing, its translation in the most readable
/// language.
///
/// The other translations are only for reading. Tracing one could cost a learner a slow build, and
/// it may make different calls: some use a loop because their language's stack is too small.
pub fn traceable_reference(problem: &Problem, builder: &Builder) -> Option<Source> {
    let is_usable =
        |source: &Source| Language::of(source).and_then(|it| builder.ensure_usable(it)).is_ok();
    let readable = || readable_reference(problem).filter(is_usable);
    problem.reference.clone().filter(is_usable).or_else(readable)
}

/// Like [`traceable_reference`], but a learner who writes in the most readable language gets that
/// translation, which spares them a first build with another toolchain.
pub fn reference_like(problem: &Problem, builder: &Builder, language: &Language) -> Option<Source> {
    let is_alike = language == Language::most_readable();
    let alike = if is_alike { readable_reference(problem) } else { None };
    alike.or_else(|| traceable_reference(problem, builder))
}

fn readable_reference(problem: &Problem) -> Option<Source> {
    problem.solver_in(Role::Reference, Language::most_readable().grammar)
}

pub struct Recorder {
    program: Program,
    label: String,
    /// The problem's limits for the solution's language.
    pub limits: Limits,
    known: Known,
}

impl Recorder {
    pub fn new(
        problem: &Problem,
        builder: &Builder,
        source: &Source,
        options: BuildOptions<'_>,
    ) -> Result<Recorder> {
        let (program, known) = builder.build_traced(source, &problem.signature, options)?;
        let limits = limits::for_language(problem, program.language());
        Ok(Recorder { program, label: source.label.clone(), limits, known })
    }

    pub fn of_solver(problem: &Problem, builder: &Builder, source: &Source) -> Result<Recorder> {
        Recorder::new(problem, builder, source, BuildOptions::default())
    }

    /// Uses a draft build, which compiles quickly, for runs that are short anyway.
    pub fn of_draft(code: &ProblemCode<'_>, subject: &Subject<'_>) -> Result<Recorder> {
        let options = BuildOptions { is_draft: true, ..subject.options };
        Recorder::new(code.problem, code.builder, subject.source, options)
    }

    /// A recorder for [`Self::record_branches`]. If the file does not compile with branch tracing
    /// added, it falls back to a recorder that reports no branches.
    pub fn with_branches(code: &ProblemCode<'_>, subject: &Subject<'_>) -> Result<Recorder> {
        let text = Language::of(subject.source)?.parse(subject.source).with_branches();
        let source = &Source { text, ..subject.source.clone() };
        Recorder::of_draft(code, &Subject { source, ..*subject })
            .or_else(|_| Recorder::of_draft(code, subject))
    }

    /// Also records each test and loop iteration. The test numbered `flipped` has its outcome
    /// inverted.
    pub fn record_branches(
        &mut self,
        input: &[Value],
        limits: Limits,
        flipped: Option<usize>,
    ) -> Result<(Recording, Call)> {
        self.run(input, limits, &format!(" branches flip={}", flipped.unwrap_or(0)))
    }

    /// The time that all its runs have taken.
    pub fn spent(&self) -> Duration {
        self.program.spent()
    }

    pub fn record(&mut self, input: &[Value], limits: Limits) -> Result<(Recording, Call)> {
        self.run(input, limits, "")
    }

    /// Repeats the run of `first`, and also records the calls in its `landmarks`. Returns None if
    /// `first` already has them, or if the search goes another way this time.
    pub fn record_landmarks(
        &mut self,
        first: &Recording,
        input: &[Value],
        limits: Limits,
    ) -> Result<Option<(Recording, Call)>> {
        let is_recorded = |number| first.calls.binary_search_by_key(number, |it| it.number).is_ok();
        if first.landmarks.iter().all(is_recorded) {
            return Ok(None);
        }
        let kept: String = first.landmarks.iter().map(|number| format!(" keep={number}")).collect();
        let again = self.run(input, limits, &kept)?;
        Ok(Some(again).filter(|(recording, _)| recording.by_depth == first.by_depth))
    }

    pub fn record_for(&mut self, input: &[Value], cpu: Duration) -> Result<(Recording, Call)> {
        self.record(input, Limits { cpu, ..self.limits })
    }

    /// Counts the calls without recording them, which is much quicker.
    pub fn count(&mut self, input: &[Value], cpu: Duration) -> Result<(Recording, Call)> {
        self.run(input, Limits { cpu, ..self.limits }, " counts-only")
    }

    fn run(&mut self, input: &[Value], limits: Limits, mode: &str) -> Result<(Recording, Call)> {
        for _ in 0..MAX_RUNS {
            let settings = self.known.recursive.join(" ") + mode;
            let (call, sent) = self.program.call_traced(input, limits, &settings)?;
            let literals = self.program.language().literals;
            match read(&sent, call.result.is_err(), &self.known, literals) {
                TracerOutput::AlsoRecursive(keys) => self.known.recursive.extend(keys),
                TracerOutput::Recording(recording) => {
                    // A file that is run from its source is not compiled until it is called.
                    if let Err(Failure::DoesNotCompile(error)) = &call.result {
                        bail!("kata could not add tracing to {}: {error}", self.label);
                    }
                    return Ok((*recording, call));
                }
            }
        }
        bail!(
            "{} has more than {MAX_RUNS} separate recursions, which is too many to trace",
            self.label
        )
    }
}
