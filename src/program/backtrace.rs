//! Turns the addresses that a compiled solution sends when it crashes into line numbers. This is slow, so `kata` does
//! it and the time does not count against the solution's limits.

use std::path::Path;
use std::process::Command;

use super::StackFrame;
use super::reply::BACKTRACE;
use crate::process::{Access, Run, Runner};
use crate::syntax::Tree;

const MAX_ADDRESSES: usize = 32;

/// Returns the stack frames that are in `source_file`, from which `library` was built. It runs `addr2line`, which is
/// installed with the linker and prints `FILE:LINE` for each frame.
pub fn frames(
    runner: &Runner,
    run: &Run,
    files: &Path,
    library: &str,
    source_file: &str,
) -> Option<Vec<StackFrame>> {
    let offsets =
        run.replies.iter().find(|frame| frame.tag == BACKTRACE && !frame.payload.is_empty())?;
    let mut command = Command::new("addr2line");
    command.args(["--inlines", "--exe", library]);
    command.args(
        (0..(offsets.payload.len() / 4).min(MAX_ADDRESSES))
            .map(|position| format!("{:#x}", offsets.number(position))),
    );
    let access = Access::system().with_program(Path::new("addr2line"));
    let places = runner.run_confined(command, &access, files).ok()?.output;
    let frame = |place: &str| {
        let line = place.split_once(&format!("{source_file}:"))?.1.split(' ').next()?;
        StackFrame::parse(&format!("{line} "))
    };
    Some(places.lines().filter_map(frame).collect())
}

/// Names each frame's function as the source does. A runtime may not know that name, as with a closure.
pub fn name_functions(frames: &mut [StackFrame], tree: &Tree<'_>) {
    for frame in frames {
        if let Some(name) = tree.function_at(frame.line) {
            frame.function = name.to_owned();
        }
    }
}
