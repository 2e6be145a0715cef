//! Calls a solution that is a whole program. The harness calls `main` and then exits, so the result comes from the exit
//! code and the output.
//!
//! A metered call has a variant or a step limit, and never gives a verdict. Starting the JVM or Node takes far longer
//! than such a call, so their harnesses reply with the exit code and stay running for the next one.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::{TempDir, TempPath};

use super::call::Order;
use super::reply::take_trace;
use super::{Call, Failure, Program, Tried};
use crate::process::{Exceeded, Limits, Run};
use crate::value::{Type, Value, wire};

/// The least CPU time for a metered call. Its real limit is in steps, and it needs time to load the classes or modules
/// that read its input.
const LEAST_METERED_CPU: Duration = Duration::from_secs(1);

/// Which edited copy to run, and the steps that it may take. Both are 0 in an ordinary call.
#[derive(Clone, Copy, Default, PartialEq)]
struct Meter {
    variant: u32,
    steps: u32,
}

impl Program {
    /// Gives the program a folder that it may write in. The folder is deleted when the `Program` is dropped.
    pub fn scratch_folder(&mut self) -> Result<&Path> {
        let folder = self.scratch.take().map_or_else(TempDir::new, Ok)?;
        Ok(self.scratch.insert(folder).path())
    }

    /// If the program exits with 0, its output is the call's result.
    pub(super) fn call_with_stdin(
        &mut self,
        stdin: &Value,
        limits: Limits,
    ) -> Result<(Call, Vec<u8>)> {
        let meter = Meter { variant: 0, steps: self.steps };
        let (mut call, traced) = self.run_main(stdin, &[], meter, limits)?;
        if let Err(Failure::Exited(code)) = call.result {
            call.result =
                Err(Failure::crash(format!("ended with exit code {code}, where 0 means success")));
        }
        Ok((call, traced))
    }

    pub(super) fn call_variant_with_stdin(
        &mut self,
        (variant, steps, input): Order<'_>,
        limits: Limits,
    ) -> Result<Tried> {
        let limits = Limits { cpu: limits.cpu.max(LEAST_METERED_CPU), ..limits };
        let (run, output) = self.run_to_exit(&input[0], &[], Meter { variant, steps }, limits)?;
        Ok(match self.replies().result(&run, limits)? {
            Err(Failure::Exited(0)) => Tried::Answered(Value::of_temporary_file(output)?),
            Err(Failure::Exceeded(Exceeded::Cpu)) => Tried::TooSlow,
            _ => Tried::Failed,
        })
    }

    /// Like a call, but any exit code other than 0 is left as [`Failure::Exited`].
    pub fn call_with_arguments(
        &mut self,
        stdin: &Value,
        arguments: &[String],
        limits: Limits,
    ) -> Result<Call> {
        Ok(self.run_main(stdin, arguments, Meter::default(), limits)?.0)
    }

    fn run_main(
        &mut self,
        stdin: &Value,
        arguments: &[String],
        meter: Meter,
        limits: Limits,
    ) -> Result<(Call, Vec<u8>)> {
        let (mut run, output) = self.run_to_exit(stdin, arguments, meter, limits)?;
        let traced = take_trace(&mut run);
        let mut call = self.read_call(run, limits)?;
        if call.result == Err(Failure::Exited(0)) {
            call.result = Ok(Value::of_temporary_file(output)?);
        }
        Ok((call, traced))
    }

    /// Also returns the file that holds the program's output.
    fn run_to_exit(
        &mut self,
        stdin: &Value,
        arguments: &[String],
        meter: Meter,
        limits: Limits,
    ) -> Result<(Run, TempPath)> {
        const TEMPORARY: &str = "cannot keep a program's input and output in the temporary folder";
        // The request has the three numbers that start every input (see `call.rs`), and then the arguments, each
        // followed by a NUL.
        let mut request = [meter.variant, meter.steps, 0].map(u32::to_le_bytes).concat();
        let joined: String = arguments.iter().map(|it| format!("{it}\0")).collect();
        wire::encode(&joined.as_str().into(), &Type::String, &mut request);
        let (mut worker, run) = self.run_request(&[request], limits, |worker| {
            let streams = worker.streams.as_mut().context("a program has streams")?;
            streams.feed(|file| stdin.write_lines(file)).context(TEMPORARY)
        })?;
        let output = worker
            .streams
            .as_mut()
            .context("a program has streams")?
            .take_output()
            .context(TEMPORARY)?;
        // After an ordinary call, a runtime that cannot fork has used up its standard input.
        if run.reusable && (self.forks() || meter != Meter::default()) {
            self.worker = Some((worker, limits));
        }
        Ok((run, output))
    }
}
