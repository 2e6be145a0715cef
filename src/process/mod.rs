//! Starts, limits, measures and ends processes. It reports facts, never verdicts, and holds all of
//! the crate's unsafe code.

mod alongside;
mod cancel;
mod child;
mod frames;
mod interrupted;
#[cfg_attr(all(target_os = "linux", not(feature = "plain-unix")), path = "platform/linux/mod.rs")]
#[cfg_attr(any(not(target_os = "linux"), feature = "plain-unix"), path = "platform/unix.rs")]
mod platform;
mod prints;
mod sandbox;
mod streams;
#[allow(unsafe_code)]
mod sys;
mod tool;
mod watchdog;
mod worker;

pub use alongside::alongside;
pub use cancel::{Cancel, Cancelled};
pub use child::{end_children_on_interrupt, run_on_terminal};
pub use frames::{Frame, MAX_REPLY_BYTES};
pub use interrupted::{Interrupted, retry_if_interrupted};
pub use prints::{MAX_PRINTED_BYTES, MAX_PRINTED_LINES, Prints};
pub use sandbox::{Access, SANDBOX_ADVICE, Sandbox, find_program};
pub use sys::{allows_main_stack, can_execute, lower_user_limit};
pub use tool::{MAX_TOOL_TIME, Runner, ToolRun, WaitingTool, own_copy_is_killed, tool_output};
pub use watchdog::{Exceeded, Limits, MAX_THREADS};
pub use worker::{Exit, Extras, Isolation, Run, Worker};
