//! What only Linux offers. `unix.rs` has the same functions for other systems.

mod confine;
mod syscalls;

use std::fs;
use std::io::PipeWriter;
use std::os::fd::AsRawFd;
use std::time::Duration;

pub use self::confine::{confine_compiler, confinement, solution_rules};
use super::watchdog::Sample;

/// Returns None if the process has just ended.
pub fn sample(pid: u32) -> Option<Sample> {
    let is_busy = |thread: fs::DirEntry| {
        let stat = fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
        // Waiting for a core or for the disk is not the solution's doing.
        matches!(stat_fields(&stat).next(), Some("R" | "D"))
    };
    let threads: Vec<_> = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten().collect();
    Some(Sample {
        threads: threads.len(),
        cpu: cpu_time(pid)?,
        peak_kib: peak_kib(pid)?,
        busy: Some(threads.into_iter().any(is_busy)),
    })
}

/// Whether the process has been stopped, as by SIGSTOP.
pub fn is_suspended(pid: u32) -> bool {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    stat_fields(&stat).next() == Some("T")
}

/// The CPU time that all of the process's threads have used since it started.
#[allow(unsafe_code)]
pub fn cpu_time(pid: u32) -> Option<Duration> {
    // SAFETY: all zeros is a valid timespec, and both pointers are to live values.
    let time = unsafe {
        let (mut clock, mut time) = (0, std::mem::zeroed());
        let found = libc::clock_getcpuclockid(pid as _, &mut clock) == 0;
        (found && libc::clock_gettime(clock, &mut time) == 0).then_some(time)?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

pub fn peak_kib(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// The fields after the program's name, which may itself hold spaces and brackets.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or_default().split_whitespace()
}

/// For use between fork and exec. It keeps the child from inheriting descriptors that `kata`'s own parent left open.
#[allow(unsafe_code)]
pub fn close_on_exec_from(first: usize) {
    // SAFETY: the call takes no pointers.
    unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
}

/// Lets a pipe hold 1 MiB and not 64 KiB, so that its two ends take turns less often. The kernel may refuse.
#[allow(unsafe_code)]
pub fn widen_pipe(pipe: &PipeWriter) {
    // SAFETY: the call takes no pointers.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

/// For use between fork and exec: the child is killed even if `kata` gets no chance to do it.
#[allow(unsafe_code)]
pub fn die_with_parent() {
    // SAFETY: the call takes no pointers.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
}
