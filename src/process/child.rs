//! Child processes that never outlive `kata`.

use std::io::{self, ErrorKind::ExecutableFileBusy, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::sys;

/// How long a child gets after SIGTERM to end its own children, before it is killed.
const GRACE: Duration = Duration::from_secs(1);

/// How long to retry a spawn that fails with "text file busy". That lasts only from another thread's fork to its exec.
const MAX_BUSY: Duration = Duration::from_secs(5);

/// The ids of the children that have not been reaped.
static LIVE: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Set while an interactive child, such as a debugger, runs. Ctrl-C is then meant for the child.
static IS_TERMINAL_LENT: AtomicBool = AtomicBool::new(false);

fn live() -> MutexGuard<'static, Vec<u32>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child process that is ended when this is dropped. It leads its own process group, which is ended with it, unless
/// it was started in a [`Group`].
pub struct Child(process::Child);

/// A process group that is killed once this is dropped, and even if `kata` is killed outright. The
/// kernel can end a child with its parent, but not the programs that a compiler's driver starts.
pub struct Group {
    /// A shell that leads the group, and kills it when the pipe from `kata` closes.
    leader: Child,
    _pipe: PipeWriter,
}

impl Group {
    pub fn new() -> io::Result<Group> {
        let (their_end, _pipe) = io::pipe()?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read line; kill -s KILL 0"]).env_clear().current_dir("/");
        shell.stdin(their_end).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Group { leader: Child::spawn(shell)?, _pipe })
    }
}

impl Child {
    /// Consumes the command, which closes our copies of the child's pipe ends.
    pub fn spawn(mut command: Command) -> io::Result<Child> {
        Child::spawn_in(None, &mut command)
    }

    pub fn spawn_in(group: Option<&Group>, command: &mut Command) -> io::Result<Child> {
        let mut live = live();
        command.process_group(group.map_or(0, |group| group.leader.id() as i32));
        let start = Instant::now();
        let child = loop {
            match command.spawn() {
                // If another thread forked while kata was writing this program, the forked process holds the file open
                // until its exec.
                Err(error) if error.kind() == ExecutableFileBusy && start.elapsed() < MAX_BUSY => {
                    thread::sleep(Duration::from_millis(2));
                }
                spawned => break spawned?,
            }
        };
        live.push(child.id());
        Ok(Child(child))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn has_ended(&self) -> bool {
        sys::has_ended(self.0.id())
    }

    pub fn end(&mut self) -> io::Result<ExitStatus> {
        let pid = self.0.id();
        if live().contains(&pid) {
            end_groups(&[pid]);
            live().retain(|other| *other != pid);
        }
        self.0.wait()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Runs an interactive program to its end. It stays in our process group, as the terminal needs.
pub fn run_on_terminal(mut command: Command) -> io::Result<ExitStatus> {
    sys::end_with_kata(&mut command);
    IS_TERMINAL_LENT.store(true, Ordering::SeqCst);
    let status = command.status();
    IS_TERMINAL_LENT.store(false, Ordering::SeqCst);
    status
}

fn end_groups(leaders: &[u32]) {
    leaders.iter().copied().for_each(sys::terminate);
    let start = Instant::now();
    while !leaders.iter().copied().all(sys::has_ended) && start.elapsed() < GRACE {
        thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(50), Duration::from_millis(5)),
        );
    }
    leaders.iter().copied().for_each(sys::kill_with_group);
}

/// Ends all children when `kata` gets SIGINT, SIGTERM or a similar signal. They have their own process groups, so the
/// terminal's Ctrl-C does not reach them. `tidy_up` runs just before `kata` exits.
pub fn end_children_on_interrupt(tidy_up: fn()) -> io::Result<()> {
    // With a handler installed, a write past `ulimit -f` returns an error instead of killing kata.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let wanted = |signal: &i32| *signal != SIGHUP || !sys::is_ignored(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(wanted))?;
    let is_ours = |signal: &i32| *signal != SIGINT || !IS_TERMINAL_LENT.load(Ordering::SeqCst);
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(is_ours) {
            // Holding the lock to the end stops other threads from starting a child, or from
            // reporting the death of one as a result.
            let live = live();
            end_groups(&live);
            live.iter().copied().for_each(sys::reap);
            tidy_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            process::exit(128 + signal);
        }
    })?;
    Ok(())
}
