//! Calling a built function, and reading its harness's replies.
//!
//! An input starts with two 4-byte numbers: the variant to run and the steps that it may take, both 0 in
//! an ordinary call. Apart from an answer, a reply is text with a NUL between its fields.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use super::backend::{Backend, Request};
use super::backtrace::name_functions;
use super::batch::LARGEST_BATCH;
use super::cache::{DELETED, Entry};
use super::self_test::blame_sandbox;
use super::{CompileError, Diagnostic, Failure, Language, StackFrame, Tried};
use crate::problem::Source;
use crate::process::{
    Exceeded, Exit, Extras, Frame, Isolation, Limits, Prints, Run, SANDBOX_ADVICE, Worker,
    lower_user_limit, run_on_terminal, sandbox,
};
use crate::value::wire::{self, DecodeError};
use crate::value::{Output, Signature, Value};
use crate::wording::clip;

const ANSWER: u8 = b'A';
/// A sentence that says what was returned instead.
const WRONG_TYPE: u8 = b'W';
/// A message, then `LINE FUNCTION` for each frame.
const CRASH: u8 = b'C';
/// With the fields of a crash.
const UNLOADED: u8 = b'U';
/// `syntax LINE COLUMN MESSAGE`, `missing NAME...` or `signature LINE PARAMS [DECLARATION]`.
const COMPILE_ERROR: u8 = b'R';
/// The exit code that the solution asked for.
const EXITED: u8 = b'X';
/// With the fields of a crash, if the harness knows them.
const STACK_OVERFLOW: u8 = b'O';
const OUT_OF_MEMORY: u8 = b'M';
/// Of CPU time, or of steps.
const TIME_UP: u8 = b'T';
const LOAD_FAILED: u8 = b'H';
/// The addresses of the calls in progress, which the backend turns into lines.
pub(super) const BACKTRACE: u8 = b'B';
/// A piece of what a tracer sends.
const TRACE: u8 = b'V';
const MAX_FIELDS: usize = 200;

pub struct Program {
    language: &'static Language,
    backend: Arc<dyn Backend>,
    build: Entry,
    source: Source,
    signature: Signature,
    /// With the limits that it was started under.
    pub(super) worker: Option<(Worker, Limits)>,
    pub(super) scratch: Option<TempDir>,
    tracer_settings: Option<String>,
    spent: Duration,
    /// What each call of a [metered](Language::metered) build may take; 0 for no limit.
    pub steps: u32,
    /// The most calls that may share a process.
    pub(super) batch_size: usize,
    pub(super) batches_run: usize,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub result: Result<Value, Failure>,
    pub cpu: Duration,
    pub peak_kib: u64,
    pub prints: Prints,
}

impl Program {
    pub(super) fn new(request: &Request<'_>, backend: Arc<dyn Backend>, build: Entry) -> Program {
        Program {
            language: request.language,
            backend,
            build,
            source: request.source.clone(),
            signature: request.signature.clone(),
            worker: None,
            scratch: None,
            tracer_settings: None,
            spent: Duration::ZERO,
            steps: 0,
            batch_size: if request.signature.is_program() { 1 } else { LARGEST_BATCH },
            batches_run: 0,
        }
    }

    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// Whether it is a whole program, and not a function.
    pub fn is_whole(&self) -> bool {
        self.signature.is_program()
    }

    /// The time that all calls so far have worked or slept, leaving out waits for a core.
    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// Calls the function once, with fresh globals.
    pub fn call(&mut self, input: &[Value], limits: Limits) -> Result<Call> {
        Ok(self.call_once(input, limits)?.0)
    }

    /// Calls it with the language's tracer on, which is told `settings`. Also gives what that sent.
    pub fn call_traced(
        &mut self,
        input: &[Value],
        limits: Limits,
        settings: &str,
    ) -> Result<(Call, Vec<u8>)> {
        // A worker is told the settings as it starts.
        if self.tracer_settings.replace(settings.to_owned()).as_deref() != Some(settings) {
            self.worker = None;
        }
        self.call_once(input, limits)
    }

    fn call_once(&mut self, input: &[Value], limits: Limits) -> Result<(Call, Vec<u8>)> {
        if self.is_whole() {
            return self.call_with_stdin(&input[0], limits);
        }
        let mut run = self.run([(0, self.steps, input)], limits)?;
        let traced = take_trace(&mut run);
        Ok((self.read_call(run, limits)?, traced))
    }

    pub(super) fn read_call(&self, mut run: Run, limits: Limits) -> Result<Call> {
        let result = self.result(&run, limits)?;
        let mut result =
            result.map_err(|failure| self.backend.explain(failure, &run, &self.build.files()));
        if let Err(failure) = &mut result {
            self.rule_out_the_machine(failure, &run, limits)?;
            if let Failure::StackOverflow(frames) = failure {
                name_functions(frames, &self.language.parse(&self.source));
            }
        }
        run.prints.replace(self.language.built_as, &self.source.label);
        Ok(Call { result, cpu: run.cpu, peak_kib: run.peak_kib, prints: run.prints })
    }

    /// Gives an error for a failure that may not be the solution's.
    fn rule_out_the_machine(&self, failure: &Failure, run: &Run, limits: Limits) -> Result<()> {
        // Java and Node read their files only as they need them.
        let is_resident = self.language.isolation == Isolation::Resident;
        ensure!(!is_resident || self.build.is_intact() && self.backend.is_intact(), DELETED);
        // A process reserves several times the memory that it touches.
        let reserved = 4 * 1024 * limits.memory_kib;
        if *failure == Failure::Exceeded(Exceeded::Memory)
            && run.peak_kib <= limits.memory_kib
            && let Some(option) = lower_user_limit(Duration::ZERO, reserved, 0)
        {
            bail!("a low `{option}` leaves solutions less memory than the problem allows them");
        }
        Ok(())
    }

    /// Calls the function on each input in turn in one process, so globals may carry over. Gives the
    /// answers up to the first call that failed; [`Program::call`] can tell why that one did.
    pub(super) fn call_together(
        &mut self,
        inputs: &[impl AsRef<[Value]>],
        limits: Limits,
    ) -> Result<Vec<Value>> {
        let steps = self.steps;
        let run = self.run(inputs.iter().map(|input| (0, steps, input.as_ref())), limits)?;
        // These limits are checked from outside, so an earlier call may be the one that passed them.
        let is_within_limits = !matches!(run.exceeded, Some(Exceeded::Memory | Exceeded::Prints));
        let replies = run.replies.iter().take(if is_within_limits { inputs.len() } else { 0 });
        Ok(replies.map_while(|frame| self.answer(frame).ok()).collect())
    }

    /// Calls each variant on its input, in one process. Gives the results of the first few, and of at
    /// least one.
    pub(super) fn call_variants(
        &mut self,
        calls: &[(u32, u32, &[Value])],
        limits: Limits,
    ) -> Result<Vec<Tried>> {
        let run = self.run(calls.iter().copied(), limits)?;
        let tried = |frame: &Frame| match frame.tag {
            TIME_UP => Tried::TooSlow,
            _ => self.answer(frame).map_or(Tried::Failed, Tried::Answered),
        };
        let replies = run.replies.iter().filter(|frame| frame.tag != BACKTRACE);
        let mut results: Vec<Tried> = replies.take(calls.len()).map(tried).collect();
        // A process that ends without a word was ended by the next call, unless the limit that it
        // passed is one that the calls share.
        let is_shared = matches!(run.exceeded, Some(Exceeded::Memory | Exceeded::Prints));
        let was_next = !is_shared && matches!(results.last(), Some(Tried::Answered(_)));
        if results.is_empty() || was_next && results.len() < calls.len() {
            let is_slow = run.exceeded == Some(Exceeded::Cpu);
            results.push(if is_slow { Tried::TooSlow } else { Tried::Failed });
        }
        Ok(results)
    }

    /// Calls it in a debugger, on the user's terminal, with no limits and no sandbox. Nothing if the
    /// user left before it returned.
    pub fn debug(&self, input: &[Value], limits: Limits) -> Result<Option<Result<Value, Failure>>> {
        ensure!(
            !self.is_whole(),
            "a whole program reads its input where the debugger would read yours"
        );
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("input"), self.encode(input)?)?;
        fs::write(folder.path().join("source"), &self.source.text)?;
        run_on_terminal(self.backend.debugger(folder.path(), &self.source, &self.signature)?)?;
        let reply = fs::read(folder.path().join("reply")).unwrap_or_default();
        let Some((&tag, payload)) = reply.split_first() else { return Ok(None) };
        let run = Run {
            replies: vec![Frame { tag, payload: payload.to_vec() }],
            exit: Exit::Code(0),
            exceeded: None,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            peak_kib: 0,
            prints: Prints::default(),
            reusable: false,
        };
        self.result(&run, limits).map(Some)
    }

    fn encode(&self, input: &[Value]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for (value, ty) in input.iter().zip(self.signature.param_types()) {
            wire::encode(&*value.loaded()?, ty, &mut bytes);
        }
        Ok(bytes)
    }

    /// Each input comes with the number of its variant, and its steps.
    fn run<'i>(
        &mut self,
        calls: impl IntoIterator<Item = (u32, u32, &'i [Value])>,
        limits: Limits,
    ) -> Result<Run> {
        let request = |(variant, steps, input): (u32, u32, &[Value])| {
            Ok([&variant.to_le_bytes()[..], &steps.to_le_bytes(), &self.encode(input)?].concat())
        };
        let inputs: Vec<Vec<u8>> = calls.into_iter().map(request).collect::<Result<_>>()?;
        let mut worker = self.worker_for(limits)?;
        let run = self.run_on(&mut worker, &inputs, limits)?;
        self.worker = run.reusable.then_some((worker, limits));
        Ok(run)
    }

    pub(super) fn forks(&self) -> bool {
        self.language.isolation == Isolation::Forking
    }

    /// The one in hand if it suits, and otherwise a new one.
    pub(super) fn worker_for(&mut self, limits: Limits) -> Result<Worker> {
        // A resident runtime is given its heap and stack as it starts.
        if let Some((worker, started)) = self.worker.take()
            && (self.forks() || Limits { cpu: limits.cpu, ..started } == limits)
        {
            return Ok(worker);
        }
        let mut command = self.backend.command(&self.build.files(), &self.signature, limits);
        command.envs(self.tracer_settings.as_ref().map(|settings| ("KATA_TRACE", settings)));
        let output_mib = if let Output::Printed { max_mib } = self.signature.output {
            Some(max_mib)
        } else {
            None
        };
        let extras = Extras { output_mib, writable: self.scratch.as_ref().map(TempDir::path) };
        let access = self.backend.access().with(self.build.files());
        Worker::start(command, self.language.isolation, access, extras)
            .map_err(|error| blame_sandbox(self.language, error))
    }

    pub(super) fn run_on(
        &mut self,
        worker: &mut Worker,
        inputs: &[Vec<u8>],
        limits: Limits,
    ) -> Result<Run> {
        let memory_kib = limits.memory_kib + 1024 * self.language.runtime_mib;
        let run = worker.run(inputs, Limits { memory_kib, ..limits })?;
        self.spent += run.cpu + run.idle;
        Ok(run)
    }

    fn result(&self, run: &Run, limits: Limits) -> Result<Result<Value, Failure>> {
        let reply = run.replies.iter().find(|frame| frame.tag != BACKTRACE);
        let fields = reply.filter(|frame| frame.tag != ANSWER).map(fields).unwrap_or_default();
        let first = fields.first().cloned().unwrap_or_default();
        let frames = || -> Vec<StackFrame> {
            fields.iter().skip(1).filter_map(|frame| StackFrame::parse(frame)).collect()
        };
        Ok(Err(match (reply.map(|frame| frame.tag), run.exceeded) {
            (Some(COMPILE_ERROR), _) => Failure::DoesNotCompile(self.compile_error(&fields).into()),
            (Some(STACK_OVERFLOW), _) => Failure::stack_overflow(&frames()),
            (Some(OUT_OF_MEMORY), _) => Failure::Exceeded(Exceeded::Memory),
            (Some(CRASH), _) => Failure::Crash { message: first, frames: frames() },
            (Some(UNLOADED), _) => Failure::Unloaded { message: first, frames: frames() },
            (Some(TIME_UP), _) => Failure::Exceeded(Exceeded::Cpu),
            (_, Some(exceeded)) => Failure::Exceeded(exceeded),
            _ if run.cpu > limits.cpu => Failure::Exceeded(Exceeded::Cpu),
            (Some(WRONG_TYPE), _) => Failure::WrongType(first),
            (Some(EXITED), _) => Failure::Exited(first.parse().unwrap_or(1)),
            (Some(LOAD_FAILED), _) => match first.split_once("undefined symbol: ") {
                Some((_, symbol)) => Failure::crash(format!(
                    "uses `{symbol}`, which is declared but defined nowhere"
                )),
                None if sandbox().is_ok() && first.contains("cannot open shared object") => bail!(
                    "cannot load a library that the solution needs: {first}\n\
                     If that file exists, the sandbox is keeping the toolchain from it. {SANDBOX_ADVICE}"
                ),
                None => bail!("cannot load the built solution: {first}"),
            },
            _ => {
                return reply.map_or_else(
                    || Failure::of_exit(run.exit).map(Err),
                    |frame| Ok(self.answer(frame)),
                );
            }
        }))
    }

    fn answer(&self, frame: &Frame) -> Result<Value, Failure> {
        match (frame.tag, wire::decode(&frame.payload, self.signature.answer_type())) {
            (ANSWER, Ok(answer)) => Ok(answer),
            (ANSWER, Err(DecodeError::TooManySequences)) => {
                Err(Failure::Exceeded(Exceeded::Replies))
            }
            (ANSWER, Err(DecodeError::Cycle)) => Err(Failure::WrongType(
                "the answer is no tree: it has a cycle, where a node leads back to itself"
                    .to_owned(),
            )),
            _ => Err(Failure::crash("wrote to the descriptor that carries its answer")),
        }
    }

    fn compile_error(&self, fields: &[String]) -> CompileError {
        let Program { language, source, signature, .. } = self;
        let number = |position: usize| fields.get(position).and_then(|field| field.parse().ok());
        match fields.first().map(String::as_str) {
            Some("missing") => CompileError::missing_function(
                language,
                source,
                signature,
                fields[1..].iter().map(String::as_str),
            ),
            Some("signature") => {
                let place = source.at_line(number(1).filter(|line| *line > 0));
                let found = fields.get(3).cloned();
                CompileError::wrong_signature(language, place, signature, number(2), found)
            }
            _ => {
                let message = fields.get(3).map_or("", String::as_str);
                let error =
                    Diagnostic::at(source, number(1).unwrap_or(0), number(2).unwrap_or(0), message);
                CompileError::of_errors(source, vec![error])
            }
        }
    }
}

/// What a tracer sent during the run.
pub(super) fn take_trace(run: &mut Run) -> Vec<u8> {
    run.replies.extract_if(.., |frame| frame.tag == TRACE).flat_map(|frame| frame.payload).collect()
}

fn fields(frame: &Frame) -> Vec<String> {
    let fields = frame.payload.split(|byte| *byte == 0).take(MAX_FIELDS);
    fields.map(|field| clip(&String::from_utf8_lossy(field), 500)).collect()
}
