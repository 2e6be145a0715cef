use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Format, Status, settings};
use crate::lsp::{Setup, serve};

/// Run the language server, which shows verdicts in your editor
#[derive(clap::Args)]
#[command(
    after_help = "Your editor starts this, and speaks the Language Server Protocol on its input and output.\n\nExample:\n  kata lsp"
)]
pub struct Lsp {
    /// Has no effect; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(&self, packs: &[PathBuf], format: Format) -> Result<Status> {
        ensure!(
            format == Format::Text,
            "`kata lsp` speaks its own protocol, and takes no --format"
        );
        // The server changes to the editor's folder, so relative paths are resolved first.
        let packs = packs.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        let was_shut_down = serve(&Setup { builder: settings::builder()?, packs })?;
        // The protocol asks for status 1 if the editor leaves without a `shutdown`.
        Ok(if was_shut_down { Status::AllWell } else { Status::NotAccepted })
    }
}
