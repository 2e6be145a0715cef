//! Runs a compiler or another tool, and collects its output.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::child::{Child, Group};
use super::frames::drain;
use super::interrupted::{TRIES, is_crash};
use super::{Access, Cancel, Sandbox, platform, sys, watchdog};
use crate::wording::clip;

/// The limit on the CPU time of a tool.
pub const MAX_TOOL_TIME: Duration = Duration::from_secs(60);
const MAX_TOOL_MEMORY: u64 = 4 << 30;
const MAX_TOOL_FILE: u64 = 512 << 20;
/// Output beyond this is read and discarded.
const MAX_TOOL_OUTPUT: usize = 1 << 20;
/// The limit on a tool that hangs: 5 minutes of polls with no output. Counting polls leaves out any time for which
/// `kata` was suspended.
const MAX_POLLS: u32 = 30_000;
/// The JVM, and a shell that wraps a compiler, exit with 128 plus the number of the signal.
const SIGNAL_EXIT_CODES: std::ops::RangeInclusive<i32> = 129..=159;
/// The messages with which gcc and clang report that a program they started got a signal. `{}` is the signal's
/// description.
const DRIVER_REPORTS: [&str; 3] = [
    ": fatal error: {} signal terminated program",
    ": error: unable to execute command: {}",
    " [{}]",
];
const ENDING_SIGNALS: [&str; 5] = ["Terminated", "Killed", "Hangup", "Interrupt", "Quit"];

pub struct ToolRun {
    pub status: ExitStatus,
    /// Standard output and standard error together.
    pub output: String,
    pub timed_out: bool,
    /// The tool ran long enough that, using every core, it could have reached its CPU limit.
    pub was_long: bool,
    /// Set if a `ulimit` of the user's is lower than our own limits. It holds the option, such as `ulimit -v`.
    pub user_limit: Option<&'static str>,
}

impl ToolRun {
    /// Whether a signal from outside ended the tool, or a program that the tool had started.
    pub fn was_interrupted(&self) -> bool {
        let as_code = self.status.code().filter(|code| SIGNAL_EXIT_CODES.contains(code));
        let signal = self.status.signal().or(as_code.map(|code| code - 128));
        let is_reported = |name: &&str| {
            DRIVER_REPORTS.iter().any(|report| self.output.contains(&report.replace("{}", name)))
        };
        !self.status.success()
            && !self.timed_out
            && (signal.is_some_and(|signal| !is_crash(signal) && signal != libc::SIGXFSZ)
                || ENDING_SIGNALS.iter().any(is_reported))
    }

    /// The exit status and the output, for reporting a failure that no source file explains.
    pub fn account(&self) -> String {
        let limit = self.user_limit.map(|option| format!(", under a low `{option}`"));
        format!(
            "({}{}):\n{}",
            self.status,
            limit.unwrap_or_default(),
            clip(self.output.trim(), 2000)
        )
    }
}

/// The sandbox that a process is started in, and the token that stops it.
#[derive(Clone)]
pub struct Runner {
    pub sandbox: Arc<Sandbox>,
    pub cancel: Cancel,
}

impl Runner {
    /// Runs a tool without the sandbox, so it must be given only `kata`'s own files.
    pub fn run_tool(&self, command: Command) -> Result<ToolRun> {
        run(command, &self.cancel)
    }

    /// Runs a tool on a solution, in `folder`. If the sandbox is on, the tool can write only there.
    pub fn run_confined(
        &self,
        mut command: Command,
        access: &Access,
        folder: &Path,
    ) -> Result<ToolRun> {
        self.confine(&mut command, access, folder)?;
        self.run_tool(command)
    }

    /// Like [`Runner::run_confined`], for a tool that waits for a byte on its standard input before it works.
    pub fn start_confined(
        &self,
        mut command: Command,
        access: &Access,
        folder: &Path,
    ) -> Result<WaitingTool> {
        self.confine(&mut command, access, folder)?;
        // It has to outlive this thread, so `end_with_kata` is not used. Its process group ends with `kata`.
        sys::restrain(&mut command, MAX_TOOL_TIME, MAX_TOOL_MEMORY, MAX_TOOL_FILE);
        let (their_input, input) = io::pipe()?;
        Ok(WaitingTool { tool: RunningTool::start(command.stdin(their_input))?, input })
    }

    fn confine(&self, command: &mut Command, access: &Access, folder: &Path) -> io::Result<()> {
        command.current_dir(folder);
        let Some(access) = self.sandbox.grant(access) else { return Ok(()) };
        let chosen: Vec<_> = command
            .get_envs()
            .filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())))
            .collect();
        command
            .env_clear()
            .envs(chosen)
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("TMPDIR", folder);
        platform::confine_compiler(command, &access, folder)
    }
}

/// A tool that has been started ahead of its work. Dropping it ends the process.
pub struct WaitingTool {
    tool: RunningTool,
    input: PipeWriter,
}

impl WaitingTool {
    /// Tells the tool to do its work, and waits for it to end.
    pub fn finish(mut self, cancel: &Cancel) -> Result<ToolRun> {
        // If the tool has died, its exit status says so.
        let _ = self.input.write_all(b"\n");
        self.tool.wait(cancel)
    }
}

/// The output of a quick command such as `cc --version`, or an empty string if it cannot be run. It cannot be
/// cancelled, since a toolchain would cache the empty answer.
pub fn tool_output(command: Command) -> String {
    run(command, &Cancel::default()).map(|run| run.output).unwrap_or_default()
}

/// Runs a second `kata` process on `input`, and returns whether it crashed or exceeded one of these limits.
pub fn own_copy_is_killed(
    arguments: &[&str],
    input: &str,
    cpu: Duration,
    data_bytes: u64,
) -> io::Result<bool> {
    // This link still leads to the running binary after an upgrade has replaced the file.
    let link = Some(PathBuf::from("/proc/self/exe")).filter(|link| link.exists());
    let mut command = Command::new(link.map_or_else(std::env::current_exe, Ok)?);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    sys::end_with_kata(&mut command);
    sys::restrain(&mut command, cpu, data_bytes, 0);
    let mut child = command.spawn()?;
    // If it stops reading, its exit status says why.
    let _ = child.stdin.take().map(|mut pipe| pipe.write_all(input.as_bytes()));
    Ok(child.wait()?.signal().is_some())
}

fn run(mut command: Command, cancel: &Cancel) -> Result<ToolRun> {
    sys::end_with_kata(&mut command);
    sys::restrain(&mut command, MAX_TOOL_TIME, MAX_TOOL_MEMORY, MAX_TOOL_FILE);
    command.stdin(Stdio::null());
    for _ in 1..TRIES {
        let run = RunningTool::start(&mut command)?.wait(cancel)?;
        if !run.was_interrupted() {
            return Ok(run);
        }
    }
    RunningTool::start(&mut command)?.wait(cancel)
}

struct RunningTool {
    child: Child,
    /// None on a system with no shell, where the tool leads a group of its own.
    _group: Option<Group>,
    /// Standard output and standard error together.
    pipe: PipeReader,
}

impl RunningTool {
    fn start(command: &mut Command) -> io::Result<RunningTool> {
        let (pipe, their_end) = io::pipe()?;
        sys::set_nonblocking(&pipe)?;
        command.stdout(their_end.try_clone()?).stderr(their_end);
        let group = Group::new().ok();
        let child = Child::spawn_in(group.as_ref(), command)?;
        // This closes our copies of the tool's end of the pipe.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Ok(RunningTool { child, _group: group, pipe })
    }

    fn wait(mut self, cancel: &Cancel) -> Result<ToolRun> {
        let RunningTool { child, pipe, .. } = &mut self;
        let start = Instant::now();
        let mut output = Vec::new();
        let mut polls = 0;
        while polls < MAX_POLLS {
            cancel.check()?;
            let ended = child.has_ended();
            let before = output.len();
            let open = drain(pipe, |bytes| {
                output.extend(bytes.iter().take(MAX_TOOL_OUTPUT - output.len()))
            })?;
            if ended {
                break;
            }
            polls += u32::from(output.len() == before);
            if open {
                sys::wait_for(&[pipe.as_fd()], None, watchdog::INTERVAL);
            } else {
                // The pipe closes a moment before the process can be reaped.
                std::thread::sleep(Duration::from_micros(500));
            }
        }
        let status = child.end()?;
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let was_long = start.elapsed() * cores >= MAX_TOOL_TIME / 2;
        Ok(ToolRun {
            status,
            output: String::from_utf8_lossy(&output).into_owned(),
            timed_out: polls == MAX_POLLS || was_long && status.signal() == Some(libc::SIGXCPU),
            was_long,
            user_limit: sys::lower_user_limit(MAX_TOOL_TIME, MAX_TOOL_MEMORY, MAX_TOOL_FILE),
        })
    }
}
