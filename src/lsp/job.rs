//! A job is a command that runs on another thread. The main thread tracks it with a [`Job`], and
//! the job's thread sends updates through a [`Reporter`].

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde_json::{Value, json};

use super::Event;
use super::client::Client;
use super::command::Command;
use super::exercise::Summary;
use super::marked::Marked;
use crate::process::Cancel;
use crate::program::{Cache, Key};
use crate::report::{Page, json};

pub type JobId = u64;

pub enum Update {
    /// The file is a solution to this problem, and its check begins.
    Checking(Summary),
    /// The saved file is not a solution, so nothing is reported.
    NoSolution,
    Progress(String),
    Warning(String),
    Checked(Checked),
    /// The findings of `why` so far, and the marks from the check that `why` ran.
    Found {
        verdict: Marked,
        findings: Marked,
    },
    Reply(Reply),
    Ended(Result<()>),
}

pub struct Checked {
    pub marks: Marked,
    pub text: String,
    /// The JSON of `check`. Null unless the editor shows results itself.
    pub report: Value,
    /// False if the generated inputs have yet to be tried.
    pub is_finished: bool,
    /// A message for a pass, since a pass leaves no diagnostic to see.
    pub news: Option<String>,
}

/// The result of a command.
pub struct Reply {
    /// The same JSON as the command line prints.
    pub document: Value,
    pub text: String,
    pub shown: Shown,
}

/// How to present a result in an editor that does not show results itself.
pub enum Shown {
    AsMessage,
    /// Open this file, which holds the text. Some editors cannot show a board or a tree in a
    /// message.
    AsFile(PathBuf),
    /// Open the learner's newly started file.
    Started(PathBuf),
}

impl Reply {
    pub fn message(document: impl Serialize, page: &Page) -> Reply {
        let document = json!(json::versioned(document));
        Reply { document, text: page.plain(), shown: Shown::AsMessage }
    }

    pub fn in_file(self, cache: &Cache, command: Command) -> Result<Reply> {
        let file = stored(cache, &format!("{}.txt", command.name()), &self.text)?;
        Ok(Reply { shown: Shown::AsFile(file), ..self })
    }
}

/// Writes a file to the cache. Its path depends on its content, so an editor never shows a stale
/// copy that it still has open.
pub fn stored(cache: &Cache, name: &str, content: &str) -> Result<PathBuf> {
    let key = Key::new("shown in an editor").with(name).with(content);
    let entry =
        cache.get_or_make(&key, |folder| Ok(std::fs::write(folder.join(name), content)?))?;
    Ok(entry.files().join(name))
}

/// Set once a check has given its verdict, or has ended without one.
pub type Settled = Arc<OnceLock<()>>;

/// Dropping it cancels the work.
pub struct Job {
    pub command: Command,
    pub file: Option<PathBuf>,
    pub uri: String,
    /// The id of the request that waits for the result.
    pub request: Option<Value>,
    /// The editor has been told that this check started, and has not yet been sent its verdict.
    pub owes_verdict: bool,
    pub settled: Settled,
    pub progress: Progress,
    /// These messages are sent after the progress ends, since Helix clears its message line then.
    pub news: Option<String>,
    pub warnings: Vec<String>,
    pub cancel: Cancel,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
        let _ = self.settled.set(());
    }
}

/// The editor's display of one job's progress.
#[derive(Default)]
pub struct Progress {
    /// The token that the editor sent with the request, or one that we have asked it to create.
    pub token: Option<Value>,
    /// The id of our request to create the token, until the editor answers.
    creating: Option<Value>,
    title: String,
    message: String,
    has_begun: bool,
}

impl Progress {
    pub fn with(token: Option<Value>) -> Progress {
        Progress { token, ..Progress::default() }
    }

    pub fn start(&mut self, client: &mut Client, id: JobId, title: String) {
        self.title = title;
        if self.token.is_some() {
            self.begin(client);
        } else if client.shows_progress {
            let token = json!(format!("kata-{id}"));
            let params = json!({"token": token});
            self.creating = Some(client.request("window/workDoneProgress/create", params));
            self.token = Some(token);
        }
    }

    /// Handles a response. A token may be used only after the editor has agreed to create it.
    pub fn responded(&mut self, client: &Client, id: &Value, has_succeeded: bool) {
        if self.creating.take_if(|asked| asked == id).is_some() && has_succeeded {
            self.begin(client);
        }
    }

    fn begin(&mut self, client: &Client) {
        self.has_begun = true;
        let Progress { title, message, .. } = &*self;
        let value =
            json!({"kind": "begin", "title": title, "message": message, "cancellable": true});
        self.send(client, value);
    }

    pub fn say(&mut self, client: &Client, message: String) {
        if message != self.message {
            self.send(client, json!({"kind": "report", "message": message, "cancellable": true}));
            self.message = message;
        }
    }

    pub fn end(&mut self, client: &Client) {
        self.send(client, json!({"kind": "end"}));
        *self = Progress::default();
    }

    fn send(&self, client: &Client, value: Value) {
        if self.has_begun {
            client.notify("$/progress", json!({"token": self.token, "value": value}));
        }
    }
}

pub struct Reporter {
    pub id: JobId,
    pub events: Sender<Event>,
    pub cancel: Cancel,
    /// The editor shows results itself.
    pub shows_results: bool,
}

impl Reporter {
    pub fn send(&self, update: Update) {
        let _ = self.events.send(Event::Update(self.id, update));
    }

    pub fn say(&self, activity: impl ToString) {
        self.send(Update::Progress(activity.to_string()));
    }
}

/// Turns a panic into an error, so that a bug in one job does not end the server.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(anyhow!("kata itself failed here; the server's log has the details"))
    })
}
