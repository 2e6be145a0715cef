//! The crate `kata`, which every Rust solution is linked with. A line that the judge appends to the
//! solution exports `kata_call`, which hands the learner's function to [`serve`].

mod linked_lists;
mod list_node;
mod panics;
mod random;
mod stack;
pub mod tree_node;
mod trees;
mod wire;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::{ExitCode, Termination};
use std::sync::atomic::{AtomicI64, AtomicU32, Ordering};

pub use linked_lists::{Linked, LinkedList};
pub use list_node::ListNode;
pub use random::Random;
pub use tree_node::TreeNode;
pub use trees::{Link, Node, Tree};
pub use wire::{Input, give};

/// Sends one frame to the judge.
pub type Reply = extern "C" fn(tag: u8, payload: *const u8, length: usize);

const ANSWER: u8 = b'A';
const WRONG_TYPE: u8 = b'W';
const CRASH: u8 = b'C';
const BACKTRACE: u8 = b'B';
const TIME_UP: u8 = b'T';

static VARIANT: AtomicU32 = AtomicU32::new(0);
static STEPS_LEFT: AtomicI64 = AtomicI64::new(0);

struct OutOfSteps;

/// Runs one call, and says whether to go on to the next.
///
/// # Safety
/// `input` must point to `length` bytes.
pub unsafe fn serve(
    input: *const u8,
    length: usize,
    reply: Reply,
    solve: fn(&mut Input<'_>) -> Vec<u8>,
) -> bool {
    // SAFETY: the caller's promise.
    let bytes = unsafe { std::slice::from_raw_parts(input, length) };
    let number = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
    VARIANT.store(number(0), Ordering::Relaxed);
    STEPS_LEFT.store(if number(4) == 0 { i64::MAX } else { number(4).into() }, Ordering::Relaxed);
    // The third number asks for globals to be kept, which in a loaded library they always are.
    let mut input = Input::new(&bytes[12..]);
    panics::watch();
    let (tag, payload) = match catch_unwind(AssertUnwindSafe(|| solve(&mut input))) {
        Ok(answer) => (ANSWER, answer),
        // The steps may have run out on another thread, whose failure this one passed on.
        Err(_) if STEPS_LEFT.load(Ordering::Relaxed) < 0 => (TIME_UP, Vec::new()),
        Err(cause) => match cause.downcast_ref() {
            Some(wire::Unfit::Answer(why)) => (WRONG_TYPE, why.clone().into_bytes()),
            Some(wire::Unfit::Input(why)) => (CRASH, crash(0, why)),
            None => {
                let panic = panics::first();
                if let Some(stack) = panic.stack {
                    reply(BACKTRACE, stack.as_ptr(), stack.len());
                }
                (CRASH, crash(panic.line, &panic.message))
            }
        },
    };
    let _ = std::io::stdout().flush();
    reply(tag, payload.as_ptr(), payload.len());
    tag == ANSWER || number(0) != 0
}

/// Counts one step. The judge inserts a call of this in each block of a metered copy.
#[doc(hidden)]
pub fn step() {
    if STEPS_LEFT.fetch_sub(1, Ordering::Relaxed) <= 0 && !std::thread::panicking() {
        resume_unwind(Box::new(OutOfSteps));
    }
}

/// In a build that holds many edits, the one among `is_here` that this call has switched on, or 0.
#[doc(hidden)]
pub fn variant(is_here: fn(u32) -> bool) -> u32 {
    let chosen = VARIANT.load(Ordering::Relaxed);
    let numbers = [chosen & 1023, chosen >> 10 & 1023, chosen >> 20];
    numbers.into_iter().find(|number| *number != 0 && is_here(*number)).unwrap_or(0)
}

fn crash(line: u32, message: &str) -> Vec<u8> {
    format!("{}\0{line} ", message.replace('\0', " ")).into_bytes()
}

/// The host calls this as the process dies, so that an unfinished line of prints is not lost. It
/// passes `reply` if the stack has overflowed.
#[unsafe(no_mangle)]
pub extern "C" fn kata_flush(reply: Option<Reply>) {
    panics::abort_quietly_from_now_on();
    if let Some(reply) = reply {
        stack::send(|stack| reply(BACKTRACE, stack.as_ptr(), stack.len()));
    }
    let _ = std::io::stdout().flush();
}

/// Ends a whole program with what its `main` returned.
#[doc(hidden)]
pub fn exit(returned: impl Termination) -> Vec<u8> {
    let code = returned.report();
    let _ = std::io::stdout().flush();
    std::process::exit(
        (0..=u8::MAX).find(|number| ExitCode::from(*number) == code).unwrap_or(1).into(),
    )
}
