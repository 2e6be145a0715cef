//! Calling a built function.
//!
//! Each input sent to a harness starts with three 4-byte numbers: the variant to run, its step limit, and a flag that
//! keeps the solution's globals for the next call of the batch. All are 0 in an ordinary call. In a compiled language
//! the first number may pack up to three variants, in 10 bits each, which are then switched on together.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result, bail, ensure};
use tempfile::TempDir;

use super::backend::{Request, Toolchain};
use super::backtrace::name_functions;
use super::cache::{DELETED, Entry};
use super::reply::{LOAD_FAILED, Replies, take_trace};
use super::standby::Standby;
use super::{Failure, Language, MissingTool};
use crate::problem::{Source, Verdict};
use crate::process::{
    Cancel, Exceeded, Exit, Extras, Frame, Limits, Prints, Run, Runner, Worker, lower_user_limit,
    retry_if_interrupted,
};
use crate::value::{Signature, Value, wire};

const LARGEST_BATCH: usize = 256;

/// Given the error of a worker that did not start, names the sandbox if that is the cause.
type Diagnose = Arc<dyn Fn(Error) -> Error + Send + Sync>;

pub struct Program {
    pub(super) language: &'static Language,
    toolchain: Arc<dyn Toolchain>,
    build: Arc<Entry>,
    standby: Option<Standby>,
    runner: Runner,
    diagnose: Diagnose,
    pub(super) source: Source,
    pub(super) signature: Signature,
    /// The idle worker, and the limits that it was started with.
    pub(super) worker: Option<(Worker, Limits)>,
    pub(super) scratch: Option<TempDir>,
    tracer_settings: Option<String>,
    spent: Duration,
    /// The step limit for each call of a [metered](Language::metered) build. 0 means no limit.
    pub steps: u32,
    /// If true, the calls of a batch share one copy of the solution's globals, as on LeetCode. If false, the harness
    /// gives each call fresh globals where that is cheap.
    pub keeps_globals: bool,
    /// The most calls that may share a process.
    pub(super) batch_size: usize,
    pub(super) batches_run: usize,
}

/// One call: the number of the variant (0 for the unedited file), its step limit, and its input.
pub(super) type Order<'i> = (u32, u32, &'i [Value]);

#[derive(Clone, Debug)]
pub struct Call {
    pub result: Result<Value, Failure>,
    pub cpu: Duration,
    pub peak_kib: u64,
    pub prints: Prints,
}

impl Call {
    pub fn is_time_out(&self) -> bool {
        self.result.as_ref().is_err_and(|failure| failure.verdict() == Verdict::TimeLimit)
    }
}

impl Program {
    pub(super) fn new(
        language: &'static Language,
        request: &Request<'_>,
        toolchain: Arc<dyn Toolchain>,
        build: Entry,
        standby: Option<Standby>,
        diagnose: Diagnose,
    ) -> Program {
        Program {
            language,
            toolchain,
            build: Arc::new(build),
            standby,
            runner: request.runner.clone(),
            diagnose,
            source: request.source.clone(),
            signature: request.signature.clone(),
            worker: None,
            scratch: None,
            tracer_settings: None,
            spent: Duration::ZERO,
            steps: 0,
            keeps_globals: false,
            batch_size: if request.signature.is_program() { 1 } else { LARGEST_BATCH },
            batches_run: 0,
        }
    }

    /// The same build with a worker of its own, for another thread to call.
    pub fn twin(&self) -> Program {
        Program {
            toolchain: self.toolchain.clone(),
            build: self.build.clone(),
            standby: self.standby.clone(),
            runner: self.runner.clone(),
            diagnose: self.diagnose.clone(),
            source: self.source.clone(),
            signature: self.signature.clone(),
            worker: None,
            scratch: None,
            tracer_settings: self.tracer_settings.clone(),
            spent: Duration::ZERO,
            ..*self
        }
    }

    /// The token that stops calls. At first it is the token of the builder that made this program.
    pub fn cancel(&self) -> &Cancel {
        &self.runner.cancel
    }

    pub fn set_cancel(&mut self, cancel: &Cancel) {
        self.runner.cancel = cancel.clone();
    }

    pub fn has_process_for_each_call(&self) -> bool {
        self.forks() || self.is_whole()
    }

    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// Whether it is a whole program, and not a function.
    pub fn is_whole(&self) -> bool {
        self.signature.is_program()
    }

    /// Starts its worker, so that the first call waits less.
    pub fn warm_up(&mut self, limits: Limits) -> Result<()> {
        self.worker = Some((retry_if_interrupted(|| self.worker_for(limits))?, limits));
        Ok(())
    }

    /// The total CPU time and sleep of all calls so far. Time spent waiting for a free core is not counted.
    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// Calls the function once, with fresh globals.
    pub fn call(&mut self, input: &[Value], limits: Limits) -> Result<Call> {
        Ok(self.call_once(input, limits)?.0)
    }

    /// Calls the function with the tracer on, and passes `settings` to the tracer. Also returns the tracer's output.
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
        let mut run = self.run(&self.orders(&[input]), limits)?;
        let traced = take_trace(&mut run);
        Ok((self.read_call(run, limits)?, traced))
    }

    pub(super) fn read_call(&self, mut run: Run, limits: Limits) -> Result<Call> {
        let result = self.replies().result(&run, limits)?;
        let mut result = result.map_err(|failure| {
            self.toolchain.explain(failure, &run, &self.build.files(), &self.runner)
        });
        if let Err(failure) = &mut result {
            // Cancelling may have cut the explanation short.
            self.cancel().check()?;
            self.rule_out_the_machine(failure, &run, limits)?;
            if let Failure::StackOverflow(frames) = failure {
                name_functions(frames, &self.language.parse(&self.source));
            }
        }
        run.prints.replace(self.language.built_as, &self.source.label);
        Ok(Call { result, cpu: run.cpu, peak_kib: run.peak_kib, prints: run.prints })
    }

    /// Returns an error if the machine may have caused the failure, so that it does not become a verdict.
    fn rule_out_the_machine(&self, failure: &Failure, run: &Run, limits: Limits) -> Result<()> {
        // A resident runtime loads its files lazily, and so does an interpreter with a student's modules. A deleted
        // cache can then look like the solution's failure.
        if !self.forks() || failure.missing_module().is_some() {
            self.ensure_intact()?;
        }
        if let Some(module) = failure.missing_module()
            && let Some(command) =
                self.toolchain.install_command(module).filter(|_| !self.is_whole())
        {
            bail!(MissingTool::library(&self.source.at_line(failure.line()), module, &command));
        }
        // `ulimit -v` counts reserved memory, and a process reserves several times as much as it uses.
        let reserved = 4 * 1024 * limits.memory_kib;
        if *failure == Failure::Exceeded(Exceeded::Memory)
            && run.peak_kib <= limits.memory_kib
            && let Some(option) = lower_user_limit(Duration::ZERO, reserved, 0)
        {
            bail!("a low `{option}` leaves solutions less memory than the problem allows them");
        }
        Ok(())
    }

    /// Calls the function on each input in turn as LeetCode does: in one process, keeping its globals. It stops at the
    /// first call that gives no answer. Returns the answers of the earlier calls, and the last call, whose prints
    /// include those of all the calls.
    pub fn call_in_turn(
        &mut self,
        inputs: &[impl AsRef<[Value]>],
        limits: Limits,
    ) -> Result<(Vec<Value>, Call)> {
        let before = std::mem::replace(&mut self.keeps_globals, true);
        let run = self.run(&self.orders(inputs), limits);
        self.keeps_globals = before;
        let mut run = run?;
        let earlier = run.replies.iter().take(inputs.len().saturating_sub(1));
        let answers: Vec<Value> =
            earlier.map_while(|frame| self.replies().answer(frame).ok()).collect();
        run.replies.drain(..answers.len());
        // `run.cpu` is the total for all the calls, but the limit applies to each one. It is capped so that it does not
        // read as a time-out.
        run.cpu = run.cpu.min(limits.cpu);
        Ok((answers, self.read_call(run, limits)?))
    }

    /// Reads a reply that a standalone program gave to the same call.
    pub fn read_reply(&self, reply: Frame, limits: Limits) -> Result<Call> {
        let run = Run {
            replies: vec![reply],
            exit: Exit::Code(0),
            exceeded: None,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            peak_kib: 0,
            prints: Prints::default(),
            reusable: false,
        };
        let result = self.replies().result(&run, limits)?;
        Ok(Call { result, cpu: run.cpu, peak_kib: run.peak_kib, prints: run.prints })
    }

    pub(super) fn replies(&self) -> Replies<'_> {
        let Program { language, source, signature, runner, .. } = self;
        Replies { language, source, signature, is_confined: runner.sandbox.is_on() }
    }

    fn encode(&self, &(variant, steps, input): &Order<'_>) -> Result<Vec<u8>> {
        let mut bytes = [variant, steps, self.keeps_globals.into()].map(u32::to_le_bytes).concat();
        for (value, ty) in input.iter().zip(self.signature.param_types()) {
            wire::encode(&*value.loaded()?, ty, &mut bytes);
        }
        Ok(bytes)
    }

    pub(super) fn orders<'i>(&self, inputs: &'i [impl AsRef<[Value]>]) -> Vec<Order<'i>> {
        inputs.iter().map(|input| (0, self.steps, input.as_ref())).collect()
    }

    /// Makes these calls in one process.
    pub(super) fn run(&mut self, orders: &[Order<'_>], limits: Limits) -> Result<Run> {
        let inputs: Vec<Vec<u8>> =
            orders.iter().map(|order| self.encode(order)).collect::<Result<_>>()?;
        let (worker, run) = self.run_request(&inputs, limits, |_| Ok(()))?;
        self.worker = run.reusable.then_some((worker, limits));
        Ok(run)
    }

    /// Runs one request, after calling `prepare` on the worker. If a signal from outside ends the request, it is run
    /// again on a new worker.
    pub(super) fn run_request(
        &mut self,
        inputs: &[Vec<u8>],
        limits: Limits,
        prepare: impl Fn(&mut Worker) -> Result<()>,
    ) -> Result<(Worker, Run)> {
        let (forks, toolchain) = (self.forks(), self.toolchain.clone());
        let mut attempt = || {
            let mut worker = self.worker_for(limits)?;
            prepare(&mut worker)?;
            let memory_kib = limits.memory_kib + 1024 * self.language.runtime_mib;
            let run = worker.run(inputs, Limits { memory_kib, ..limits }, self.cancel())?;
            Ok((worker, run))
        };
        let result = retry_if_interrupted(&mut attempt).and_then(|(worker, run)| {
            // We cannot tell who sent a resident runtime a signal such as SIGABRT, so its crash counts only if it
            // happens twice.
            let is_signal = !forks && matches!(run.exit, Exit::Signal(_));
            let is_doubtful =
                run.exceeded.is_none() && (is_signal || toolchain.has_caught_signal(&run));
            if is_doubtful { retry_if_interrupted(&mut attempt) } else { Ok((worker, run)) }
        });
        let has_started =
            |(_, run): &(Worker, Run)| run.replies.iter().all(|it| it.tag != LOAD_FAILED);
        if !result.as_ref().is_ok_and(has_started) {
            self.cancel().check()?;
            self.ensure_intact()?;
        }
        result.inspect(|(_, run)| self.spent += run.cpu + run.idle)
    }

    fn ensure_intact(&self) -> Result<()> {
        ensure!(self.build.is_intact() && self.toolchain.is_intact(), DELETED);
        Ok(())
    }

    pub(super) fn forks(&self) -> bool {
        self.language.forks()
    }

    /// Returns the idle worker if it can run with these limits, and otherwise a standby worker or a new one.
    fn worker_for(&mut self, limits: Limits) -> Result<Worker> {
        // A resident runtime is given its heap and stack as it starts.
        if let Some((worker, started)) = self.worker.take()
            && (self.forks() || Limits { cpu: limits.cpu, ..started } == limits)
        {
            return Ok(worker);
        }
        let file = self.build.files().join(self.language.built_as);
        let waiting = |standby: &Standby| standby.take(&self.toolchain, &self.signature, &file);
        if let Some(worker) = self.standby.as_ref().and_then(waiting) {
            return Ok(worker);
        }
        let mut command = self.toolchain.command(&self.build.files(), &self.signature, limits);
        command.envs(self.tracer_settings.as_ref().map(|settings| ("KATA_TRACE", settings)));
        let writable = self.scratch.as_ref().map(TempDir::path);
        let extras = Extras { output_mib: self.signature.output_mib(), writable };
        let access = self.toolchain.access().with(self.build.files());
        Worker::start(&self.runner, command, self.language.isolation, access, extras)
            .map_err(|error| self.ensure_intact().err().unwrap_or_else(|| (self.diagnose)(error)))
    }
}
