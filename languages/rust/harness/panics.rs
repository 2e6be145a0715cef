//! Finds the line of the solution that a panic came from.

use std::panic::PanicHookInfo;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The name under which the judge compiles every solution.
const SOLUTION_FILE: &str = "kata_solution.rs";

static FIRST: Mutex<Option<Panic>> = Mutex::new(None);
static DYING: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct Panic {
    pub message: String,
    /// 0 if unknown.
    pub line: u32,
    /// The backtrace, for a panic whose location is in the standard library, as with an overflow in `sum` or `pow`.
    pub stack: Option<Vec<u8>>,
}

/// Starts watching a call. Panics are only noted, since the solution may catch them.
pub fn watch() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| std::panic::set_hook(Box::new(note)));
    *noted() = None;
}

/// The call's first panic. Later ones usually follow from it, such as the `unwrap` of a thread's result.
pub fn first() -> Panic {
    noted().take().unwrap_or_else(|| Panic { message: "panicked".to_owned(), ..Panic::default() })
}

/// A flush from a signal handler panics if the signal came in the middle of a print.
pub fn abort_quietly_from_now_on() {
    DYING.store(true, Ordering::Relaxed);
}

fn noted() -> MutexGuard<'static, Option<Panic>> {
    FIRST.lock().unwrap_or_else(PoisonError::into_inner)
}

fn note(panic: &PanicHookInfo<'_>) {
    if DYING.load(Ordering::Relaxed) {
        std::process::abort();
    }
    noted().get_or_insert_with(|| {
        let place = panic.location().filter(|place| place.file().ends_with(SOLUTION_FILE));
        Panic {
            message: format!("panicked: {}", panic.payload_as_str().unwrap_or("no message")),
            line: place.map_or(0, |place| place.line()),
            stack: place.is_none().then(|| crate::stack::send(<[u8]>::to_vec)),
        }
    });
}
