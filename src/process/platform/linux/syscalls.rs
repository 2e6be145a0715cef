//! The system calls that a confined process may make. Any other fails with ENOSYS, which is also
//! what makes libraries fall back from `clone3` and `openat2`, whose arguments a filter cannot read.
//!
//! The kernel compiles a filter each time one is installed, and a long filter takes longer than a fork. So the long
//! allowlist is installed once, on the host, and includes the few calls that only the host needs. Each child inherits
//! it, and adds a short filter that refuses those calls.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

/// A placeholder for the process's own id, which the host fills in. No real id is this large.
const OWN_PID: u64 = 0x7fff_fff0;

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_membarrier,
    // Descriptors, and the files that Landlock allows.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_close_range,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_ppoll, SYS_pselect6, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_getdents64, SYS_readlinkat,
    SYS_faccessat, SYS_faccessat2, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_execve,
    // Its own threads, signals and timers.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack,
    SYS_restart_syscall, SYS_setitimer, SYS_nanosleep, SYS_clock_nanosleep, SYS_exit, SYS_exit_group,
    // Questions about itself and the machine.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getcpu,
    SYS_uname, SYS_sysinfo,
];

#[rustfmt::skip]
const COMPILING: &[c_long] = &[
    SYS_clone, SYS_wait4, SYS_waitid, SYS_tgkill, SYS_prlimit64, SYS_fcntl, SYS_flock, SYS_umask,
    // Rust reports a failed exec over a pair of sockets, which reach nothing else.
    SYS_socketpair, SYS_recvfrom, SYS_recvmsg,
    SYS_pwrite64, SYS_ftruncate, SYS_fallocate, SYS_fchmod, SYS_fsync, SYS_fdatasync, SYS_msync,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_copy_file_range, SYS_statfs, SYS_fstatfs,
];

/// Older forms of the calls in `HARMLESS` and in `COMPILING`, in that order. Only x86 still has most of them.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: [&[c_long]; 2] = [
    &[SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait,
      SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_getrlimit],
    &[SYS_vfork, SYS_fork, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link],
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: [&[c_long]; 2] = [&[], &[RENAMEAT]];
/// The libc crate does not name it on every architecture.
#[cfg(not(target_arch = "x86_64"))]
const RENAMEAT: c_long = 38;

/// A solution may name its threads.
const NAMING: [u64; 2] = [PR_SET_NAME as u64, PR_GET_NAME as u64];

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Allows a call if its argument, under `mask`, is one of `values`.
fn only(argument: u8, mask: c_int, values: &[u64]) -> Result<Vec<SeccompRule>, BackendError> {
    let comparison =
        if mask == -1 { SeccompCmpOp::Eq } else { SeccompCmpOp::MaskedEq(mask as u64) };
    let rule = |value: &u64| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            comparison.clone(),
            *value,
        )?])
    };
    values.iter().map(rule).collect()
}

/// Allowed to a host, a solution and a compiler alike.
fn common_rules() -> Result<Rules, BackendError> {
    let mut rules: Rules =
        HARMLESS.iter().chain(OLDER[0]).map(|call| (*call, Vec::new())).collect();
    // Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    let opens = |argument| {
        let for_writing = only(argument, O_ACCMODE, &[O_WRONLY as u64, O_RDWR as u64])?;
        Ok::<_, BackendError>([only(argument, O_TRUNC, &[0])?, for_writing].concat())
    };
    rules.insert(SYS_openat, opens(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(SYS_open, opens(1)?);
    rules.insert(SYS_prlimit64, only(0, -1, &[0])?);
    // F_SETOWN is refused because it can direct signals at another process, and file locks because they can stall one.
    rules.insert(
        SYS_fcntl,
        only(
            1,
            -1,
            &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL]
                .map(|command| command as u64),
        )?,
    );
    rules.insert(
        SYS_ioctl,
        only(1, -1, &[FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as _))?,
    );
    Ok(rules)
}

/// The calls that only the host needs. Each rule matches the uses of the call that are refused to a solution.
fn withdrawn_rules() -> Result<Rules, BackendError> {
    let first =
        |comparison, value| SeccompCondition::new(0, SeccompCmpArgLen::Dword, comparison, value);
    let other_than = |values: &[u64]| {
        let conditions = values.iter().map(|value| first(SeccompCmpOp::Ne, *value));
        Ok::<_, BackendError>(vec![SeccompRule::new(conditions.collect::<Result<_, _>>()?)?])
    };
    Ok(Rules::from([
        (SYS_clone, only(0, CLONE_THREAD, &[0])?),
        (SYS_kill, other_than(&[OWN_PID])?),
        (SYS_tgkill, other_than(&[OWN_PID])?),
        (SYS_prctl, other_than(&NAMING)?),
        (SYS_wait4, Vec::new()),
        (SYS_landlock_restrict_self, Vec::new()),
    ]))
}

const REFUSE: SeccompAction = SeccompAction::Errno(ENOSYS as u32);

fn compile(
    rules: impl FnOnce() -> Result<Rules, BackendError>,
    listed: SeccompAction,
    others: SeccompAction,
) -> io::Result<BpfProgram> {
    let filter = || {
        SeccompFilter::new(rules()?, others, listed, std::env::consts::ARCH.try_into()?)?.try_into()
    };
    filter().map_err(|error: BackendError| io::Error::other(error))
}

pub fn for_host() -> io::Result<BpfProgram> {
    let rules = || {
        let mut rules = common_rules()?;
        rules.extend(withdrawn_rules()?.into_keys().map(|call| (call, Vec::new())));
        Ok(rules)
    };
    compile(rules, SeccompAction::Allow, REFUSE)
}

/// Installed in addition to the host's filter.
pub fn for_solution() -> io::Result<BpfProgram> {
    let mut filter = uncatchable_signals(SYS_kill, 1);
    filter.extend(uncatchable_signals(SYS_tgkill, 2));
    filter.extend(compile(withdrawn_rules, REFUSE, SeccompAction::Allow)?);
    Ok(filter)
}

/// A filter that ends a solution with SIGSYS if it sends itself SIGKILL or SIGSTOP. `position` is the signal's place
/// among the arguments of `call`. No handler can see who sent those two signals, but with this filter they can only
/// come from outside. The BPF is written out here because seccompiler allows only one action for all of a filter's
/// rules.
fn uncatchable_signals(call: c_long, position: u32) -> BpfProgram {
    let step = |code: u32, k, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let load = |offset| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    // `equal` and `other` are how many instructions to skip if the loaded value equals `value`, and if it does not.
    let compare = |value, equal, other| step(BPF_JMP | BPF_JEQ | BPF_K, value, equal, other);
    // The low half of an argument in `seccomp_data`. Every supported machine is little-endian.
    let argument = |position: u32| load(16 + 8 * position);
    vec![
        load(0),
        compare(call as u32, 0, 6),
        argument(0),
        compare(OWN_PID as u32, 0, 4),
        argument(position),
        compare(SIGKILL as u32, 1, 0),
        compare(SIGSTOP as u32, 0, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS, 0, 0),
    ]
}

pub fn for_compiler() -> io::Result<BpfProgram> {
    let rules = || {
        let mut rules = common_rules()?;
        rules.insert(SYS_prctl, only(0, -1, &NAMING)?);
        rules.extend(COMPILING.iter().chain(OLDER[1]).map(|call| (*call, Vec::new())));
        Ok(rules)
    };
    compile(rules, SeccompAction::Allow, REFUSE)
}
