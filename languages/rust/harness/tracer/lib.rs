//! The crate `kata_tracer`, which counts and records the calls of a solution that has had the
//! snippets of trace.toml added. The lines that it sends, and the reasons for its limits, are in
//! src/trace/read.rs.

mod data;
mod nodes;
pub mod probe;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use probe::{Ending, View};

/// Adds a variable to a [`probe::View`].
#[macro_export]
macro_rules! show {
    ($view:ident, $name:literal, $place:expr) => {{
        use $crate::probe::{AsData as _, AsNode as _, AsNodes as _};
        use $crate::probe::{AsItems as _, AsSlice as _, AsUnknown as _, AsWords as _};
        use $crate::probe::{AsRows as _, AsSliceOfRows as _};
        $view.add($name, &(&&&&&&&$crate::probe::Probe(&$place)).kata_written());
    }};
}

/// Tells a result's [`probe::Ending`].
#[macro_export]
macro_rules! ending {
    ($result:ident) => {{
        use $crate::probe::{Silent as _, Telling as _};
        (&$crate::probe::Probe(&$result)).kata_ending()
    }};
}

const FIRST_CALLS: u64 = 5_000;
const SHALLOW_DEPTH: usize = 6;
const CALLS_AT_SHALLOW_DEPTH: u64 = 100;
const CALLS_AT_ANY_DEPTH: u64 = 8;
const MAX_DEPTH: usize = 1_000;
const BYTES_FOR_FIRST_CALLS: usize = 10 << 20;
const BYTES_FOR_SHARES: usize = 12 << 20;
const MAX_BYTES: usize = 16 << 20;
const ROUNDS_WORTH_TELLING: u64 = 1024;
const MAX_BRANCHES: u64 = 20_000;

const REPLIES: i32 = 5;
const TRACE: u8 = b'V';
/// A write of this size to a pipe is atomic, so the timer's message cannot land in the middle of it.
const FRAME_BYTES: usize = 500;

static DRAWN: LazyLock<String> = LazyLock::new(|| std::env::var("KATA_TRACE").unwrap_or_default());
static COUNTS_ONLY: LazyLock<bool> =
    LazyLock::new(|| DRAWN.split(' ').any(|word| word == "counts-only"));
/// The numbers of the calls that the settings ask for, in order.
static KEPT: LazyLock<Vec<u64>> = LazyLock::new(|| {
    DRAWN.split(' ').filter_map(|word| word.strip_prefix("keep=")?.parse().ok()).collect()
});
static TALLY: LazyLock<Mutex<Tally>> = LazyLock::new(Mutex::default);

thread_local! {
    static THREAD: RefCell<Thread> = RefCell::default();
    /// Showing a value may run the solution's own `Debug`, which is no part of its search.
    static BUSY: Cell<bool> = const { Cell::new(false) };
    /// The lines of the call that is about to be made, and of the `return` that is being taken.
    static CALLING: Cell<u32> = const { Cell::new(0) };
    static RETURNING: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Default)]
struct Function {
    key: &'static str,
    is_drawn: bool,
    calls: u64,
}

#[derive(Default)]
struct Tally {
    functions: Vec<Function>,
    calls: u64,
    next_report: u64,
    drawn_calls: u64,
    by_depth: Vec<u64>,
    greatest_depth: usize,
    /// The numbers of the latest call and its callers, and copies of those for the `paths` line.
    latest: Vec<u64>,
    first_success: Vec<u64>,
    deepest: Vec<u64>,
    leaves: [u64; Ending::COUNT],
    bytes: usize,
    branches: u64,
    /// For each loop's line.
    rounds_told: HashMap<u32, u64>,
    /// One thread at a time is recorded, since calls from two would not nest.
    has_recorder: bool,
}

#[derive(Default)]
struct Thread {
    running_helpers: Vec<usize>,
    depth: usize,
    at_leaf: bool,
    is_recorder: bool,
    /// It made the very first call, which is the judge's.
    is_first: bool,
}

/// A call in progress.
pub struct Call {
    state: State,
    ending: Ending,
    /// The result and the shared variables, if the call is recorded and returned normally.
    view: Option<View>,
    /// What `CALLING` and `RETURNING` held for its caller.
    callers_lines: (u32, u32),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Ignored,
    Helper,
    Counted,
    Recorded,
}

fn tally() -> MutexGuard<'static, Tally> {
    TALLY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives `fallback` while the tracer itself is at work, or the thread is ending.
fn with_thread<T: Copy>(fallback: T, work: impl FnOnce(&mut Thread) -> T) -> T {
    if BUSY.replace(true) {
        return fallback;
    }
    let result = THREAD.try_with(|thread| work(&mut thread.borrow_mut()));
    BUSY.set(false);
    result.unwrap_or(fallback)
}

fn send(line: &str) {
    // SAFETY: the host keeps the descriptor open, and it is not closed here.
    let mut replies = ManuallyDrop::new(unsafe { File::from_raw_fd(REPLIES) });
    for part in format!("{line}\n").as_bytes().chunks(FRAME_BYTES) {
        let frame = [&[TRACE], &(part.len() as u32).to_le_bytes()[..], part].concat();
        let _ = replies.write_all(&frame);
    }
}

/// `number` and `key` both identify the function.
pub fn enter(number: usize, key: &'static str, show: &dyn Fn(&mut View)) -> Call {
    let callers_lines = (CALLING.take(), RETURNING.take());
    let state = with_thread(State::Ignored, |thread| {
        let mut tally = tally();
        thread.is_first |= tally.calls == 0;
        if !tally.count(number, key) {
            if let Some(first) = thread.running_helpers.iter().position(|other| *other == number) {
                let cycle = thread.running_helpers[first..].iter();
                let keys: Vec<&str> = cycle.map(|helper| tally.functions[*helper].key).collect();
                send(&format!("cycle\t{}", keys.join("\t")));
                std::process::exit(0);
            }
            thread.running_helpers.push(number);
            return State::Helper;
        }
        thread.depth += 1;
        thread.at_leaf = true;
        if thread.depth == 1 {
            thread.is_recorder = !std::mem::replace(&mut tally.has_recorder, true);
        }
        if !(tally.descend(thread.depth) && thread.is_recorder) {
            return State::Counted;
        }
        let view = View::of(show);
        tally.bytes += view.0.len();
        let (depth, calls, line) = (thread.depth, tally.drawn_calls, callers_lines.0);
        send(&format!("in\t{key}\t{depth}\t{calls}\t{line}{}", view.0));
        State::Recorded
    });
    Call { state, ending: Ending::Unknown, view: None, callers_lines }
}

pub fn calling(line: u32) {
    CALLING.set(line);
}

pub fn returning(line: u32) {
    RETURNING.set(line);
}

/// Counts one more round of the loop on this line.
pub fn round(line: u32, rounds: &mut u64) {
    *rounds += 1;
    if *rounds & (ROUNDS_WORTH_TELLING - 1) == 0 && !BUSY.get() {
        let mut tally = tally();
        let told = tally.rounds_told.entry(line).or_default();
        if 8 * *rounds >= 9 * *told {
            *told = *rounds;
            send(&format!("loop\t{line}\t{rounds}"));
        }
    }
}

pub fn kata_test(line: u32, value: bool) -> bool {
    let Some(number) = next_branch() else { return value };
    let outcome = value != DRAWN.split(' ').any(|word| word == format!("flip={number}"));
    send(&format!("test\t{line}\t{}", u8::from(outcome)));
    outcome
}

pub fn kata_round(line: u32) {
    if next_branch().is_some() {
        send(&format!("round\t{line}"));
    }
}

/// The number of a test or a round, if it is to be sent.
fn next_branch() -> Option<u64> {
    let mut tally = (!BUSY.get()).then(tally)?;
    tally.branches += 1;
    Some(tally.branches).filter(|number| *number <= MAX_BRANCHES)
}

/// Makes the closure's captures move or reborrow as the function's own body would.
pub fn run<T>(body: impl FnOnce() -> T) -> T {
    body()
}

impl Call {
    pub fn leave(mut self, ending: Ending, show: &dyn Fn(&mut View)) {
        self.ending = ending;
        if self.state == State::Recorded && tally().bytes < MAX_BYTES {
            with_thread((), |_| self.view = Some(View::of(show)));
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        CALLING.set(self.callers_lines.0);
        let line = RETURNING.replace(self.callers_lines.1);
        if self.state == State::Ignored {
            return;
        }
        with_thread((), |thread| {
            if self.state == State::Helper {
                thread.running_helpers.pop();
            } else {
                let mut tally = tally();
                let ending = if std::thread::panicking() { Ending::Raised } else { self.ending };
                if std::mem::take(&mut thread.at_leaf) {
                    tally.count_leaf(ending);
                }
                if self.state == State::Recorded {
                    let view = self.view.take().unwrap_or_default();
                    tally.bytes += view.0.len();
                    let (depth, calls) = (thread.depth, tally.drawn_calls);
                    send(&format!("out\t{depth}\t{calls}\t{}\t{line}{}", ending as usize, view.0));
                }
                thread.depth -= 1;
                tally.has_recorder &= !(thread.depth == 0 && thread.is_recorder);
            }
            if thread.is_first && thread.depth == 0 && thread.running_helpers.is_empty() {
                tally().report();
            }
        });
    }
}

impl Tally {
    /// Counts a call, and returns whether the trace draws this function.
    fn count(&mut self, number: usize, key: &'static str) -> bool {
        if self.functions.len() <= number {
            self.functions.resize(number + 1, Function::default());
        }
        let function = &mut self.functions[number];
        if function.calls == 0 {
            function.key = key;
            function.is_drawn = DRAWN.split(' ').any(|drawn| drawn == key);
        }
        function.calls += 1;
        self.calls += 1;
        if self.calls >= self.next_report {
            self.next_report = self.calls + self.calls / 16;
            self.report();
        }
        self.functions[number].is_drawn
    }

    /// Counts a drawn call, and says whether there is room to record it.
    fn descend(&mut self, depth: usize) -> bool {
        self.drawn_calls += 1;
        if depth < MAX_DEPTH {
            self.latest.resize(depth, 0);
            self.latest[depth - 1] = self.drawn_calls;
            if depth > self.greatest_depth {
                self.deepest.clone_from(&self.latest);
            }
        }
        self.greatest_depth = self.greatest_depth.max(depth);
        let level = depth.min(MAX_DEPTH);
        self.by_depth.resize(self.by_depth.len().max(level), 0);
        self.by_depth[level - 1] += 1;
        let share =
            if depth <= SHALLOW_DEPTH { CALLS_AT_SHALLOW_DEPTH } else { CALLS_AT_ANY_DEPTH };
        let is_early = self.drawn_calls <= FIRST_CALLS && self.bytes < BYTES_FOR_FIRST_CALLS;
        let is_wanted = self.by_depth[level - 1] <= share && self.bytes < BYTES_FOR_SHARES
            || KEPT.binary_search(&self.drawn_calls).is_ok();
        !*COUNTS_ONLY && depth < MAX_DEPTH && (is_early || is_wanted && self.bytes < MAX_BYTES)
    }

    fn count_leaf(&mut self, ending: Ending) {
        self.leaves[ending as usize] += 1;
        if matches!(ending, Ending::Success) && self.first_success.is_empty() {
            self.first_success.clone_from(&self.latest);
        }
    }

    fn report(&self) {
        let spaced =
            |counts: &[u64]| counts.iter().map(|count| format!("{count} ")).collect::<String>();
        let (leaves, by_depth) = (spaced(&self.leaves), spaced(&self.by_depth));
        let mut line = format!("counts\t{}\t{leaves}\t{by_depth}", self.greatest_depth);
        for function in self.functions.iter().filter(|function| function.calls > 0) {
            let _ = write!(line, "\t{}\t{}", function.key, function.calls);
        }
        send(&line);
        let paths = [&self.first_success, &self.deepest, &self.latest].map(|path| spaced(path));
        send(&format!("paths\t{}", paths.join("\t")));
    }
}
