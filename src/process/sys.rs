//! Safe forms of the system calls that the standard library lacks.

use std::ffi::CString;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

fn checked(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

pub fn set_nonblocking(fd: impl AsFd) -> io::Result<()> {
    // SAFETY: the descriptor is open, and the call takes no pointers.
    checked(unsafe { libc::fcntl(fd.as_fd().as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) })
        .map(drop)
}

/// Sleeps until a descriptor is ready, a signal comes or the time is up.
pub fn wait_for(readable: &[BorrowedFd<'_>], writable: Option<BorrowedFd<'_>>, timeout: Duration) {
    let watch =
        |fd: &BorrowedFd<'_>, events| libc::pollfd { fd: fd.as_raw_fd(), events, revents: 0 };
    let mut watched: Vec<_> = readable.iter().map(|fd| watch(fd, libc::POLLIN)).collect();
    watched.extend(writable.map(|fd| watch(&fd, libc::POLLOUT)));
    // SAFETY: the pointer and length are those of a live vector.
    unsafe { libc::poll(watched.as_mut_ptr(), watched.len() as _, timeout.as_millis() as _) };
}

/// Gives the command these descriptors as 3, 4 and so on.
pub fn pass_descriptors(command: &mut Command, fds: &[BorrowedFd<'_>]) -> io::Result<()> {
    // Each descriptor is first copied to a number above all the targets, so that no `dup2` overwrites one that is still
    // needed.
    let lift = |fd: &BorrowedFd<'_>| {
        // SAFETY: the descriptor is open, and nothing else owns the new one.
        unsafe {
            let copy = libc::fcntl(fd.as_raw_fd(), libc::F_DUPFD_CLOEXEC, 3 + fds.len());
            checked(copy).map(|copy| OwnedFd::from_raw_fd(copy))
        }
    };
    let lifted: Vec<OwnedFd> = fds.iter().map(lift).collect::<io::Result<_>>()?;
    // SAFETY: dup2 may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            super::platform::close_on_exec_from(3 + lifted.len());
            let mut moves = lifted.iter().zip(3..);
            moves.try_for_each(|(fd, target)| checked(libc::dup2(fd.as_raw_fd(), target)).map(drop))
        });
    }
    Ok(())
}

/// On Linux, the kernel then kills the process as soon as the thread that started it ends.
pub fn end_with_kata(command: &mut Command) {
    // SAFETY: prctl may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            super::platform::die_with_parent();
            Ok(())
        });
    }
}

/// Limits the command's CPU time, its memory and the size of each file that it writes.
pub fn restrain(command: &mut Command, cpu: Duration, data_bytes: u64, file_bytes: u64) {
    // SAFETY: setrlimit may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            super::platform::close_on_exec_from(3);
            set_limits(cpu, data_bytes, file_bytes);
            Ok(())
        });
    }
}

/// May be called between fork and exec.
fn set_limits(cpu: Duration, data_bytes: u64, file_bytes: u64) {
    let limits = [
        (libc::RLIMIT_CPU, cpu.as_secs(), cpu.as_secs() + 1),
        (libc::RLIMIT_DATA, data_bytes, data_bytes),
        (libc::RLIMIT_FSIZE, file_bytes, file_bytes),
        (libc::RLIMIT_CORE, 0, 0),
    ];
    for (resource, soft, hard) in limits {
        // SAFETY: the pointer is to a live value. The call fails only where the user's own limit is
        // lower, which [`lower_user_limit`] tells.
        unsafe {
            libc::setrlimit(resource, &libc::rlimit { rlim_cur: soft as _, rlim_max: hard as _ })
        };
    }
}

/// If the user has set a limit that is lower than one of these, returns its option, such as `ulimit -v`.
pub fn lower_user_limit(cpu: Duration, data_bytes: u64, file_bytes: u64) -> Option<&'static str> {
    let limits = [
        (libc::RLIMIT_FSIZE, file_bytes, "ulimit -f"),
        (libc::RLIMIT_DATA, data_bytes, "ulimit -d"),
        (libc::RLIMIT_AS, data_bytes, "ulimit -v"),
        (libc::RLIMIT_CPU, cpu.as_secs(), "ulimit -t"),
    ];
    let is_lower =
        |(resource, wanted, _): &(_, u64, _)| user_limit(*resource as _).rlim_cur < *wanted;
    limits.into_iter().find(is_lower).map(|(.., option)| option)
}

/// Whether the user's `ulimit -H -s` lets a program's main thread have this much stack.
pub fn allows_main_stack(bytes: u64) -> bool {
    user_limit(libc::RLIMIT_STACK as _).rlim_max >= bytes
}

fn user_limit(resource: i64) -> libc::rlimit {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
    // SAFETY: the pointer is to a live value.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit
}

/// Whether the user may run this file. It is false on a disk that is mounted with `noexec`.
pub fn can_execute(path: &Path) -> bool {
    // SAFETY: the pointer is to a live string that ends in a NUL.
    CString::new(path.as_os_str().as_encoded_bytes())
        .is_ok_and(|path| unsafe { libc::access(path.as_ptr(), libc::X_OK) } == 0)
}

pub fn terminate(pid: u32) {
    // SAFETY: the call takes no pointers.
    unsafe { libc::kill(pid as _, libc::SIGTERM) };
}

/// Kills the process, and the group that it leads, if any.
pub fn kill_with_group(pid: u32) {
    // SAFETY: the calls take no pointers.
    unsafe {
        libc::killpg(pid as _, libc::SIGKILL);
        libc::kill(pid as _, libc::SIGKILL);
    }
}

/// Whether the child has exited. It is left unreaped, so that its id cannot pass to another process.
pub fn has_ended(pid: u32) -> bool {
    // SAFETY: all zeros is a valid siginfo_t, and the pointer to it is live.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        libc::waitid(libc::P_PID, pid as _, &mut info, options) != 0 || info.si_signo != 0
    }
}

pub fn reap(pid: u32) {
    // SAFETY: waitpid accepts a null status.
    unsafe { libc::waitpid(pid as _, std::ptr::null_mut(), libc::WNOHANG) };
}

/// Whether whoever started `kata` asked for the signal to be ignored, as `nohup` does.
pub fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid sigaction, and a null new action changes nothing.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}
