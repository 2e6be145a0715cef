//! The functions of `linux/`, for other Unix systems. There is no sandbox. A process's CPU time and current memory can
//! be read, but not its number of threads or whether it is waiting for a core.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::Access;
use super::watchdog::Sample;

/// Returns None if the process has just ended.
pub fn sample(pid: u32) -> Option<Sample> {
    let (pid, mut system) = (Pid::from_u32(pid), System::new());
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let process = system.process(pid)?;
    Some(Sample {
        cpu: Duration::from_millis(process.accumulated_cpu_time()),
        peak_kib: process.memory() / 1024,
        threads: 1,
        busy: None,
    })
}

/// Whether the process has been stopped, as by SIGSTOP.
pub fn is_suspended(pid: u32) -> bool {
    let (pid, mut system) = (Pid::from_u32(pid), System::new());
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    system.process(pid).is_some_and(|process| process.status() == ProcessStatus::Stop)
}

pub fn cpu_time(pid: u32) -> Option<Duration> {
    sample(pid).map(|sample| sample.cpu)
}

pub fn peak_kib(pid: u32) -> Option<u64> {
    sample(pid).map(|sample| sample.peak_kib)
}

pub fn confinement() -> Result<String, String> {
    Err("it needs Linux".to_owned())
}

pub fn solution_rules(_: &Access, _: Option<&Path>) -> io::Result<(OwnedFd, Vec<u8>)> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn confine_compiler(_: &mut Command, _: &Access, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn close_on_exec_from(_first: usize) {}

pub fn die_with_parent() {}

pub fn widen_pipe(_: &io::PipeWriter) {}
