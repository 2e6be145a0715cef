//! The commands that an editor can send, and their arguments.

use serde::Deserialize;
use serde_json::Value;

use super::wire::{Code, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Check,
    Why,
    Hint,
    Run,
    Trace,
    Next,
    Stop,
}

/// The second argument of a command. Each field means the same as on the command line.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub challenge: bool,
    pub fix: bool,
    pub input: Vec<String>,
}

impl Command {
    pub const ALL: [Command; 7] = [
        Command::Check,
        Command::Why,
        Command::Hint,
        Command::Run,
        Command::Trace,
        Command::Next,
        Command::Stop,
    ];

    /// The command's name in the protocol, its label, and its description.
    const fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Command::Check => ("kata.check", "Check", "judge it, and show the whole report"),
            Command::Why => ("kata.why", "Why", "mark the line at fault"),
            Command::Hint => ("kata.hint", "Hint", "give the next hint"),
            Command::Run => ("kata.run", "Run", "show its answer and prints"),
            Command::Trace => ("kata.trace", "Trace", "show its search"),
            Command::Next => ("kata.next", "Next problem", "start and open it"),
            Command::Stop => ("kata.stop", "Stop", "cancel the work on this file"),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    /// The title in the menu of code actions, which also holds other servers' actions.
    pub fn title(self) -> String {
        format!("kata: {} ({})", self.label(), self.words().2)
    }

    /// Whether the command is offered during a mock interview.
    pub fn suits_a_mock(self) -> bool {
        matches!(self, Command::Check | Command::Run | Command::Stop)
    }

    /// Parses the parameters of `workspace/executeCommand` into the command, any URI and the
    /// options.
    pub fn read(params: &Value) -> Result<(Command, Option<&str>, Options), Refusal> {
        let name = &params["command"];
        let command = (Command::ALL.into_iter().find(|command| name == command.name()))
            .ok_or_else(|| Code::InvalidParams.because(format!("kata has no command {name}")))?;
        let (uri, options) = (&params["arguments"][0], &params["arguments"][1]);
        let needs_no_file = command == Command::Next && uri.is_null();
        if !uri.is_string() && !needs_no_file {
            let name = command.name();
            return Err(Code::InvalidParams.because(format!("{name} takes the file's URI")));
        }
        let options = Option::<Options>::deserialize(options).map_err(|error| {
            Code::InvalidParams.because(format!("the options of {}: {error}", command.name()))
        })?;
        Ok((command, uri.as_str(), options.unwrap_or_default()))
    }
}
