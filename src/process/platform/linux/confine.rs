//! The Linux sandbox. Landlock restricts access to files, and seccomp restricts system calls.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use super::syscalls;
use crate::process::Access;

/// Rights that the running kernel lacks are left out.
const NEWEST_ABI: ABI = ABI::V6;

/// Returns the names of the mechanisms in use, or the reason that this kernel cannot confine a process.
#[allow(unsafe_code)]
pub fn confinement() -> Result<String, String> {
    ruleset(&Access(Vec::new()), None).map_err(|error| error.to_string())?;
    syscalls::for_solution().map_err(|error| error.to_string())?;
    // SAFETY: a null filter is never installed. A kernel with filters reports the bad pointer.
    unsafe { libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, 0usize) };
    match io::Error::last_os_error().raw_os_error() {
        Some(libc::EFAULT) => Ok("Landlock and seccomp".to_owned()),
        _ => Err("this kernel has no seccomp filters".to_owned()),
    }
}

fn ruleset(access: &Access, writable: Option<&Path>) -> io::Result<OwnedFd> {
    let (read, all) = (AccessFs::from_read(NEWEST_ABI), AccessFs::from_all(NEWEST_ABI));
    let build = || {
        (Ruleset::default().handle_access(all)?.scope(Scope::from_all(NEWEST_ABI))?.create()?)
            .add_rules(path_beneath_rules(&access.0, read))?
            .add_rules(path_beneath_rules(
                [Path::new("/dev/null")].into_iter().chain(writable),
                all,
            ))
    };
    let ruleset: Option<OwnedFd> = build().map_err(io::Error::other)?.into();
    ruleset.ok_or_else(|| {
        io::Error::other("this kernel has no Landlock, which needs Linux 5.13 with it enabled")
    })
}

/// Returns the Landlock ruleset and two seccomp filters, each prefixed with its length. The host installs the first
/// filter on itself, and adds the second to each child before it loads a solution.
pub fn solution_rules(access: &Access, writable: Option<&Path>) -> io::Result<(OwnedFd, Vec<u8>)> {
    let instruction = |step: &seccompiler::sock_filter| {
        [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat()
    };
    let mut bytes = Vec::new();
    for filter in [syscalls::for_host()?, syscalls::for_solution()?] {
        bytes.extend((filter.len() as u16).to_ne_bytes());
        bytes.extend(filter.iter().flat_map(instruction));
    }
    Ok((ruleset(access, writable)?, bytes))
}

/// The compiler may write only in `folder`. It may start other programs, which inherit the restrictions.
#[allow(unsafe_code)]
pub fn confine_compiler(command: &mut Command, access: &Access, folder: &Path) -> io::Result<()> {
    let (ruleset, filter) = (ruleset(access, Some(folder))?, syscalls::for_compiler()?);
    // SAFETY: these calls allocate nothing, and may be made between fork and exec.
    unsafe {
        command.pre_exec(move || {
            let confined = libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
                && libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) == 0
                && seccompiler::apply_filter(&filter).is_ok();
            if confined { Ok(()) } else { Err(io::Error::last_os_error()) }
        });
    }
    Ok(())
}
