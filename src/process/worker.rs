//! A running host process, and the pipes to it. The host runs a solution on request, each time with fresh state.
//!
//! | descriptor | written by | carries |
//! | --- | --- | --- |
//! | 0 | the judge | a whole program's input; nothing for a function |
//! | 1, 2 | the solution | prints. A whole program's 1 is its answer |
//! | 3 | the judge | requests |
//! | 4 | the host | `STARTED` with a process id, then `ENDED`; or `HOST_FAILED` with the cause |
//! | 5 | the solution's harness | one reply frame for each call, until one fails |
//! | 6, 7 | the judge | the seccomp filters (nothing without a sandbox) and the Landlock ruleset |
//!
//! A request starts with five 4-byte numbers: the CPU ms for each call, the stack KiB, a hard cap on memory in MiB, the
//! number of inputs and their total bytes. Each input follows, prefixed with its length. A request with no inputs stops
//! the request in progress. `ENDED` holds the exit code, the signal, the CPU µs, the peak KiB and who sent the signal.
//!
//! A worker that is started before there is a solution first reads the solution's path, prefixed with its length.
//!
//! A runtime that cannot fork, such as the JVM, is *resident*: one process serves every request, so `STARTED` and
//! `ENDED` come only once. It replies `DONE` when it is ready and after each request, with 1 if it can serve another.
//! `kata` measures it from outside, and stops it by ending its host.

use std::io::{self, ErrorKind, IoSlice, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::child::Child;
use super::frames::{Frame, Frames, drain};
use super::interrupted::{Interrupted, is_crash};
use super::streams::Streams;
use super::watchdog::{self, Exceeded, Limits, Watchdog};
use super::{Access, Cancel, Prints, Runner, platform, sys};

const STARTED: u8 = b'S';
const ENDED: u8 = b'E';
const HOST_FAILED: u8 = b'H';
const DONE: u8 = b'D';
/// Who sent a signal, as the host reports it. 0 means unknown.
const ITSELF: u32 = 1;
const OUTSIDER: u32 = 2;
/// A resident runtime that is not ready after this many polls (a minute) has failed to start.
const MAX_POLLS_AT_START: u32 = 6_000;
const LARGE_INPUT_BYTES: usize = 1 << 20;
const STOP: [u8; 20] = [0; 20];
/// The kernel caps memory at this many times the memory limit. Its cap also counts memory that is reserved but never
/// touched, so it has to be generous.
const BACKSTOP_FACTOR: u64 = 16;

pub struct Worker {
    host: Child,
    requests: PipeWriter,
    status: PipeReader,
    replies: PipeReader,
    prints: PipeReader,
    resident: Option<u32>,
    /// Only a whole program has these.
    pub streams: Option<Streams>,
}

/// Resources that only some solutions get.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    /// If set, the solution gets standard input and output, with this limit on the output.
    pub output_mib: Option<u32>,
    pub writable: Option<&'a Path>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    /// A process for each request.
    Forking,
    /// One process for all requests. It resets the solution's state itself, as with a new class loader.
    Resident,
}

/// What has come from the worker during one request.
#[derive(Default)]
struct Received {
    status: Frames,
    replies: Frames,
    prints: Prints,
    /// Set to the output limit in MiB once a whole program has exceeded it.
    output_flood: Option<u32>,
}

impl Received {
    fn status(&self, tag: u8) -> Option<&Frame> {
        self.status.whole.iter().find(|frame| frame.tag == tag)
    }

    fn pid(&self) -> Option<u32> {
        self.status(STARTED).map(|frame| frame.number(0))
    }

    fn flood(&self) -> Option<Exceeded> {
        let prints = self.prints.is_flood().then_some(Exceeded::Prints);
        prints
            .or(self.replies.overflowed.then_some(Exceeded::Replies))
            .or(self.output_flood.map(Exceeded::Output))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// What happened to one request.
#[derive(Debug)]
pub struct Run {
    pub replies: Vec<Frame>,
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    /// Spent sleeping or waiting.
    pub idle: Duration,
    pub peak_kib: u64,
    pub prints: Prints,
    /// Whether the worker can take another request.
    pub reusable: bool,
}

impl Worker {
    pub fn start(
        runner: &Runner,
        mut command: Command,
        isolation: Isolation,
        mut access: Access,
        extras: Extras<'_>,
    ) -> Result<Worker> {
        let (their_requests, requests) = io::pipe()?;
        let (status, their_status) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let (prints, their_prints) = io::pipe()?;
        for ours in [requests.as_fd(), status.as_fd(), replies.as_fd(), prints.as_fd()] {
            sys::set_nonblocking(ours)?;
        }
        command.stdin(Stdio::null()).stdout(their_prints.try_clone()?).stderr(their_prints);
        let mut streams = None;
        if let Some(max_mib) = extras.output_mib {
            let attached = Streams::attach(&mut command, access, max_mib);
            let (made, wider) = attached.context("cannot make a file in the temporary folder")?;
            (streams, access) = (Some(made), wider);
        }
        let rules = (runner.sandbox.grant(&access))
            .map(|access| platform::solution_rules(&access, extras.writable))
            .transpose()
            .context("cannot confine the solution")?;
        let (their_filter, mut filter) = io::pipe()?;
        filter.write_all(rules.as_ref().map_or(&[], |(_, filter)| filter))?;
        drop(filter);
        let mut theirs = vec![
            their_requests.as_fd(),
            their_status.as_fd(),
            their_replies.as_fd(),
            their_filter.as_fd(),
        ];
        theirs.extend(rules.as_ref().map(|(ruleset, _)| ruleset.as_fd()));
        command.current_dir(extras.writable.unwrap_or(Path::new("/")));
        sys::pass_descriptors(&mut command, &theirs)?;
        let name = command.get_program().to_string_lossy().into_owned();
        let host = Child::spawn(command).with_context(|| format!("cannot start {name}"))?;
        // Our copies of the host's pipe ends must be closed. Otherwise we would see no end of file if the host died at
        // once.
        drop((their_requests, their_status, their_replies));
        let mut worker =
            Worker { host, requests, status, replies, prints, resident: None, streams };
        if isolation == Isolation::Resident {
            worker.resident = Some(worker.await_ready(&runner.cancel)?);
        }
        Ok(worker)
    }

    /// Tells a worker that was started without a solution which file to run. Fails if it has died since.
    pub fn name_solution(&mut self, file: &Path) -> io::Result<()> {
        let path = file.as_os_str().as_encoded_bytes();
        self.requests.write_all(&[&(path.len() as u32).to_le_bytes(), path].concat())
    }

    /// Waits until a resident runtime is ready, so that its start-up is not charged to a case. Returns its process id.
    fn await_ready(&mut self, cancel: &Cancel) -> Result<u32> {
        let mut received = Received::default();
        for _ in 0..MAX_POLLS_AT_START {
            cancel.check()?;
            self.listen(&mut received, false)?;
            match (received.pid(), received.status(ENDED)) {
                (_, Some(ended)) => {
                    ensure_not_interrupted(ended)?;
                    break;
                }
                (Some(pid), _) if !received.replies.whole.is_empty() => return Ok(pid),
                _ => {}
            }
        }
        bail!("the language's runtime did not start: {}", received.prints.head().trim())
    }

    /// Runs the inputs in order, starting with fresh state. After an error, the worker cannot be used again.
    pub fn run(&mut self, inputs: &[Vec<u8>], limits: Limits, cancel: &Cancel) -> Result<Run> {
        // An input may be many megabytes, so the request is sent in pieces and is never joined into one buffer.
        let header = request_header(inputs, limits);
        if inputs.iter().any(|input| input.len() > LARGE_INPUT_BYTES) {
            platform::widen_pipe(&self.requests);
        }
        let lengths: Vec<_> = inputs.iter().map(|it| (it.len() as u32).to_le_bytes()).collect();
        let pieces = lengths.iter().zip(inputs).flat_map(|(length, input)| [length, &input[..]]);
        let mut unsent: Vec<_> =
            [&header[..]].into_iter().chain(pieces).map(IoSlice::new).collect();
        let mut received = Received::default();
        let start = Instant::now();
        let cpu_before = self.resident.and_then(platform::cpu_time);
        // A resident runtime has no CPU timer of its own to wait for, so the watchdog allows a single call no slack.
        let is_exact = self.resident.is_some() && inputs.len() == 1;
        let mut watchdog = Watchdog::new(limits, cpu_before.unwrap_or_default(), is_exact);
        let mut exceeded = None;
        let (exit, cpu, peak_kib, reusable) = loop {
            self.send(&mut unsent)?;
            cancel.check()?;
            self.listen(&mut received, !unsent.is_empty())?;
            if let Some(ended) = received.status(ENDED) {
                // After a limit is exceeded, the signal either came from us or no longer affects the verdict.
                if exceeded.is_none() && u64::from(ended.number(3)) <= limits.memory_kib {
                    ensure_not_interrupted(ended)?;
                }
                let cpu = Duration::from_micros(ended.number(2).into());
                let cpu = cpu.saturating_sub(cpu_before.unwrap_or_default());
                break (exit(ended), cpu, u64::from(ended.number(3)), self.resident.is_none());
            }
            // A tracer sends many frames during one call, and those must not restart its clock.
            let calls_done = received.replies.whole.len().min(inputs.len().saturating_sub(1));
            let solution = self.resident.or(received.pid());
            let over = watchdog.poll(solution, calls_done)?;
            if over == Some(Exceeded::Idle)
                && solution.into_iter().chain([self.host.id()]).any(platform::is_suspended)
            {
                bail!(Interrupted::Suspended);
            }
            let Some(pid) = self.resident else {
                if let (None, Some(limit)) = (exceeded, received.flood().or(over)) {
                    exceeded = Some(limit);
                    unsent.push(IoSlice::new(&STOP));
                }
                continue;
            };
            let done = received.replies.whole.pop_if(|frame| frame.tag == DONE);
            exceeded = received.flood().or(over.filter(|_| done.is_none()));
            if done.is_some() || exceeded.is_some() {
                let measured = platform::cpu_time(pid).zip(cpu_before);
                let cpu =
                    measured.map_or(start.elapsed(), |(now, before)| now.saturating_sub(before));
                let peak_kib = platform::peak_kib(pid).unwrap_or(0);
                // Memory that one case leaves in use must not push the next case over the limit.
                let is_fit = done.is_some_and(|done| done.payload == [1])
                    && peak_kib < limits.memory_kib / 2;
                break (Exit::Code(0), cpu, peak_kib, is_fit && exceeded.is_none());
            }
        };
        // A short run can start and end between two of the watchdog's samples.
        let too_large = (peak_kib > limits.memory_kib).then_some(Exceeded::Memory);
        Ok(Run {
            exceeded: exceeded.or(received.flood()).or(too_large),
            replies: received.replies.whole,
            exit,
            cpu,
            idle: watchdog.total_idle,
            peak_kib,
            prints: received.prints,
            reusable,
        })
    }

    /// Waits up to 10 ms for output, and reads whatever has arrived.
    fn listen(&mut self, received: &mut Received, more_to_send: bool) -> Result<()> {
        let mut readable = vec![self.status.as_fd(), self.replies.as_fd(), self.prints.as_fd()];
        readable.extend(self.streams.as_ref().map(|streams| streams.pipe.as_fd()));
        sys::wait_for(&readable, more_to_send.then(|| self.requests.as_fd()), watchdog::INTERVAL);
        // The status pipe is read first. If it says that the request is over, the other pipes already hold all of their
        // data.
        let host_is_up = drain(&self.status, |bytes| received.status.push(bytes))?;
        drain(&self.replies, |bytes| received.replies.push(bytes))?;
        drain(&self.prints, |bytes| received.prints.push(bytes))?;
        if let Some(streams) = &mut self.streams {
            streams.listen().context("cannot keep the output in the temporary folder")?;
            received.output_flood = streams.flood();
        }
        let failed = received.status(HOST_FAILED);
        if failed.is_some() || !host_is_up && received.status(ENDED).is_none() {
            let exit = self.host.end()?;
            // A host exits with 0 when a signal asks it to end. Its own failures give another code.
            if failed.is_none() && exit.code().is_none_or(|code| code == 0) {
                bail!(Interrupted::Host(exit.signal().filter(|signal| *signal != libc::SIGKILL)));
            }
            let cause = failed.map(|frame| String::from_utf8_lossy(&frame.payload));
            let cause =
                cause.unwrap_or_else(|| format!("{exit} {}", received.prints.tail()).into());
            bail!("the process that runs solutions stopped: {}", cause.trim());
        }
        Ok(())
    }

    /// Writes as much as the pipe will take, and removes that from `unsent`. If the host has died, `listen` reports it.
    fn send(&mut self, unsent: &mut Vec<IoSlice<'_>>) -> io::Result<()> {
        if unsent.is_empty() {
            return Ok(());
        }
        let sent = self.requests.write_vectored(unsent).or_else(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::Interrupted | ErrorKind::BrokenPipe => Ok(0),
            _ => Err(error),
        })?;
        let mut rest = &mut unsent[..];
        IoSlice::advance_slices(&mut rest, sent);
        *unsent = rest.to_vec();
        Ok(())
    }
}

fn request_header(inputs: &[Vec<u8>], limits: Limits) -> Vec<u8> {
    let bytes: usize = inputs.iter().map(|input| 4 + input.len()).sum();
    let header = [
        limits.cpu.as_millis() as u32,
        limits.stack_kib as u32,
        (limits.memory_kib / 1024 * BACKSTOP_FACTOR) as u32,
        inputs.len() as u32,
        bytes as u32,
    ];
    header.map(u32::to_le_bytes).concat()
}

/// Fails if a signal from outside ended the solution. If the sender is unknown, only a crash signal such as SIGSEGV is
/// blamed on the solution.
fn ensure_not_interrupted(ended: &Frame) -> Result<(), Interrupted> {
    match (exit(ended), ended.number(4)) {
        (Exit::Code(_), _) | (_, ITSELF) => Ok(()),
        (Exit::Signal(signal), sender) if is_crash(signal) && sender != OUTSIDER => Ok(()),
        (Exit::Signal(signal), _) => Err(Interrupted::Solution(signal)),
    }
}

fn exit(ended: &Frame) -> Exit {
    match ended.number(1) {
        0 => Exit::Code(ended.number(0) as i32),
        signal => Exit::Signal(signal as i32),
    }
}
