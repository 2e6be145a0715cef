//! The calls of a solution's function that may be appended to a C or C++ file.

use anyhow::Result;

use crate::program::CompileError;

pub struct Glue {
    /// The ways to call the function, likeliest first. The first that compiles is used.
    pub calls: Vec<String>,
    /// The error to report if the file compiles alone, but with none of the calls.
    pub uncallable: CompileError,
    /// The headers that define `TreeNode` and `ListNode`, if the problem uses those and the solution does not define them.
    pub node_headers: Vec<&'static str>,
}

impl Glue {
    /// Tries each call until one compiles. `attempt` builds the solution with a call after it.
    pub fn build_with(
        &self,
        attempt: impl Fn(&str) -> Result<Result<(), CompileError>>,
    ) -> Result<Result<(), CompileError>> {
        for call in &self.calls {
            let Err(error) = attempt(call)? else { return Ok(Ok(())) };
            // An error that has no line in the file may be in the call, so only then is the next one tried.
            if error.diagnostics().iter().all(|error| error.place.line.is_some()) {
                return Ok(Err(error));
            }
        }
        Ok(attempt("")?.and(Err(self.uncallable.clone())))
    }
}
