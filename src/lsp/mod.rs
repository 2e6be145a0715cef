//! `kata lsp`, the language server. It translates an editor's messages into calls of the code
//! behind the commands, and their results into the protocol's types. docs/editors.md lists its
//! features.
//!
//! The main thread owns all state, and is the only thread that writes to the editor. It waits on
//! one channel, which carries the editor's messages from a reader thread and updates from job
//! threads.

mod checking;
mod client;
mod command;
mod document;
mod exercise;
mod help;
mod job;
mod marked;
mod offers;
mod positions;
mod server;
mod session;
mod uri;
mod wire;

use std::path::PathBuf;
use std::sync::mpsc::channel;
use std::{io, thread};

use anyhow::Result;

use self::job::{JobId, Update};
use self::wire::Message;
use crate::program::Builder;

pub struct Setup {
    pub builder: Builder,
    /// As absolute paths.
    pub packs: Vec<PathBuf>,
}

enum Event {
    Message(Message),
    InputEnded,
    Update(JobId, Update),
}

/// Runs until the editor has left and every job has ended. Returns true if the editor sent
/// `shutdown` before it left.
pub fn serve(setup: &Setup) -> Result<bool> {
    let (sender, events) = channel();
    let messages = sender.clone();
    // A blocking read cannot be interrupted, so this thread is never joined.
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = wire::read(&mut input) {
            let _ = messages.send(Event::Message(message));
        }
        let _ = messages.send(Event::InputEnded);
    })?;
    Ok(thread::scope(|scope| server::run(setup, scope, &sender, &events)))
}
