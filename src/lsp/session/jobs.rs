//! Starts and cancels jobs. The main thread never waits for one: a cancelled job is forgotten at once, and its thread
//! ends a moment later.

use std::path::Path;
use std::sync::mpsc::{SendError, channel};
use std::thread;

use anyhow::anyhow;
use lsp_types::MessageType;
use serde_json::Value;

use super::Session;
use crate::lsp::checking::{self, Order};
use crate::lsp::command::{Command, Options};
use crate::lsp::help;
use crate::lsp::job::{Job, JobId, Progress, Reporter, Update, guarded};
use crate::lsp::wire::{Code, Refusal};
use crate::problem::Tier;
use crate::process::Cancelled;

/// The request that a job answers.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    id: &'a Value,
    progress_token: Option<&'a Value>,
}

impl Session<'_, '_> {
    /// Returns None if a job will answer the request later.
    pub fn execute(&mut self, id: &Value, params: &Value) -> Result<Option<Value>, Refusal> {
        let progress_token = params.get("workDoneToken").filter(|token| !token.is_null());
        let started = self.start_command(Request { id, progress_token }, params);
        if let Err(refusal) = &started
            && !self.client.shows_results
        {
            self.client.say(MessageType::ERROR, &refusal.message);
        }
        started
    }

    fn start_command(
        &mut self,
        request: Request<'_>,
        params: &Value,
    ) -> Result<Option<Value>, Refusal> {
        let (command, uri, options) = Command::read(params)?;
        let not_local = |uri| Code::RequestFailed.because(format!("{uri} is not a saved file"));
        let file = uri.map(|uri| self.root.file(uri).ok_or_else(|| not_local(uri))).transpose()?;
        let uri = uri.unwrap_or_default();
        let is_unsaved = |file: &Path| {
            self.documents.get(file).is_some_and(|document| document.has_unsaved_changes(file))
        };
        match (command, file.as_deref()) {
            (Command::Stop, _) => {
                self.stop(|job| job.file == file);
                return Ok(Some(Value::Null));
            }
            (_, Some(file)) if command != Command::Next && is_unsaved(file) => {
                let message = format!("save {} first: kata reads the file on disk", file.display());
                return Err(Code::RequestFailed.because(message));
            }
            (Command::Check, Some(file)) => {
                self.asked.insert(file.to_owned());
                let tier = if options.challenge { Tier::Challenge } else { Tier::Core };
                self.start_check(file, uri, tier, Some(request));
            }
            (_, file) => self.start_help(command, file, uri, options, request),
        }
        Ok(None)
    }

    pub(super) fn start_check(
        &mut self,
        file: &Path,
        uri: &str,
        tier: Tier,
        request: Option<Request<'_>>,
    ) {
        let reporter = self.add(Command::Check, Some(file), uri, request);
        let (id, is_asked) = (reporter.id, self.asked.contains(file));
        let mut order = Order { reporter, tier, is_asked, wants_reply: request.is_some() };
        if let Some((_, orders)) = self.checker.as_ref().filter(|(checked, _)| checked == file) {
            match orders.send(order) {
                Ok(()) => return,
                Err(SendError(unsent)) => order = unsent,
            }
        }
        let ((sender, orders), setup, theirs) = (channel(), self.setup, file.to_owned());
        let _ = sender.send(order);
        self.checker = Some((file.to_owned(), sender));
        self.spawn(id, move || checking::serve(setup, &theirs, &orders));
    }

    fn start_help(
        &mut self,
        command: Command,
        file: Option<&Path>,
        uri: &str,
        options: Options,
        request: Request<'_>,
    ) {
        // Run and trace use the last check's failing input, so they wait for a check that is
        // running.
        let needs_verdict = matches!(command, Command::Run | Command::Trace);
        let check = (self.jobs.values())
            .find(|job| job.command == Command::Check && job.file.as_deref() == file)
            .filter(|_| needs_verdict && options.input.is_empty())
            .map(|job| job.settled.clone());
        let reporter = self.add(command, file, uri, Some(request));
        let (id, setup, file) = (reporter.id, self.setup, file.map(Path::to_owned));
        self.begin_progress(id);
        self.spawn(id, move || {
            check.iter().for_each(|settled| *settled.wait());
            let reply = guarded(|| {
                reporter.cancel.check()?;
                match file.as_deref() {
                    Some(file) if command != Command::Next => {
                        help::on_file(setup, command, file, &options, &reporter)
                    }
                    file => help::next(setup, file),
                }
            });
            let ended = reply.map(|reply| reporter.send(Update::Reply(reply)));
            reporter.send(Update::Ended(ended));
        });
    }

    /// Registers a job, and cancels any earlier job of the same command on the same file.
    fn add(
        &mut self,
        command: Command,
        file: Option<&Path>,
        uri: &str,
        request: Option<Request<'_>>,
    ) -> Reporter {
        let mut owes_verdict = false;
        for mut old in self.take_jobs(|job| job.command == command && job.file.as_deref() == file) {
            // If the editor is waiting for the old check's verdict, it now waits for the new one's,
            // and is not told that the old one stopped.
            owes_verdict |= std::mem::take(&mut old.owes_verdict);
            old.news = None;
            self.end(old, Err(Cancelled.into()));
        }
        if let Some(file) = file {
            self.document(file, uri);
        }
        self.jobs_started += 1;
        let (id, cancel) = (self.jobs_started, self.setup.builder.cancel().child());
        let job = Job {
            command,
            file: file.map(Path::to_owned),
            uri: uri.to_owned(),
            request: request.map(|request| request.id.clone()),
            owes_verdict,
            news: None,
            warnings: Vec::new(),
            settled: Default::default(),
            progress: Progress::with(request.and_then(|request| request.progress_token).cloned()),
            cancel: cancel.clone(),
        };
        self.jobs.insert(id, job);
        Reporter {
            id,
            events: self.events.clone(),
            cancel,
            shows_results: self.client.shows_results,
        }
    }

    pub(super) fn begin_progress(&mut self, id: JobId) {
        let Some(job) = self.jobs.get_mut(&id) else { return };
        let name = job.file.as_deref().and_then(Path::file_name).unwrap_or_default();
        let title = format!("kata: {} {}", job.command.label(), name.display());
        job.progress.start(&mut self.client, id, title.trim_end().to_owned());
    }

    pub fn stop(&mut self, matches: impl Fn(&Job) -> bool) {
        for job in self.take_jobs(matches) {
            self.end(job, Err(Cancelled.into()));
        }
    }

    fn take_jobs(&mut self, matches: impl Fn(&Job) -> bool) -> Vec<Job> {
        self.jobs.extract_if(.., |_, job| matches(job)).map(|(_, job)| job).collect()
    }
}

impl<'scope> Session<'scope, '_> {
    fn spawn(&mut self, id: JobId, work: impl FnOnce() + Send + 'scope) {
        if let Err(error) = thread::Builder::new().spawn_scoped(self.scope, work) {
            self.update(id, Update::Ended(Err(anyhow!("cannot start a thread: {error}"))));
        }
    }
}
