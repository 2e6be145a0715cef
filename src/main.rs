//! `kata`, a local judge for backtracking practice. docs/architecture.md maps the modules.

mod authoring;
mod commands;
mod diagnosis;
mod disk;
mod embedded;
mod grading;
mod judge;
mod lsp;
mod practice;
mod problem;
mod process;
mod program;
mod report;
mod syntax;
mod trace;
mod tui;
mod value;
mod wording;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

fn main() -> ExitCode {
    if syntax::run_if_trial(|extension| Some(program::Language::named(extension).ok()?.grammar)) {
        return ExitCode::SUCCESS;
    }
    let cli = commands::Cli::from_arguments();
    // A panic is a bug in `kata`, so it exits with status 2 like any other failure of `kata`.
    let status = catch_unwind(AssertUnwindSafe(|| cli.run())).unwrap_or(commands::Status::Trouble);
    ExitCode::from(status as u8)
}
