//! Forwards a job's updates to the editor.

use anyhow::{Error, Result};
use lsp_types::MessageType;
use serde_json::{Value, json};

use super::Session;
use crate::lsp::command::Command;
use crate::lsp::job::{Checked, Job, JobId, Reply, Shown, Update};
use crate::lsp::wire::Code;
use crate::process::Cancelled;
use crate::report::{self, json};

impl Session<'_, '_> {
    /// Updates from a cancelled job are dropped.
    pub fn update(&mut self, id: JobId, update: Update) {
        let Some(job) = self.jobs.get_mut(&id) else { return };
        let client = &self.client;
        // None if the file has been closed since the job started.
        let document = job.file.as_ref().and_then(|file| self.documents.get_mut(file));
        match update {
            Update::Checking(problem) => {
                let known =
                    document.map(|it| std::mem::replace(&mut it.problem, Some(problem).into()));
                let is_new = known.is_some_and(|known| !matches!(known.get(), Some(Some(_))));
                job.owes_verdict = true;
                if client.shows_results {
                    client.notify("kata/checking", json!({"uri": job.uri}));
                }
                self.begin_progress(id);
                if is_new {
                    self.client.refresh_lenses();
                }
            }
            Update::NoSolution => {
                if let Some(document) = document {
                    document.problem = None.into();
                    document.clear_marks(client);
                }
                self.update(id, Update::Ended(Err(Cancelled.into())));
            }
            Update::Progress(activity) => job.progress.say(client, activity),
            Update::Warning(warning) => job.warnings.push(warning),
            Update::Checked(Checked { marks, text, report, is_finished, news }) => {
                if let Some(document) = document {
                    document.set_verdict(client, marks);
                }
                if is_finished {
                    job.owes_verdict = false;
                    let _ = job.settled.set(());
                }
                if client.shows_results {
                    client.notify("kata/checked", checked(job, &text, is_finished, report));
                } else {
                    job.news = news;
                }
            }
            Update::Found { verdict, findings } => {
                let Some(document) = document else { return };
                // Keep a check's own marks for the same text, since they may also explain a
                // time-out.
                if document.verdict.text != verdict.text || document.verdict.is_empty() {
                    document.verdict = verdict;
                }
                document.findings = findings;
                document.publish(client);
            }
            Update::Reply(reply) => {
                job.progress.end(client);
                if let Some(request) = job.request.take() {
                    self.reply(&request, reply);
                }
            }
            Update::Ended(result) => {
                if let Some(job) = self.jobs.remove(&id) {
                    self.end(job, result);
                }
            }
        }
    }

    fn reply(&mut self, request: &Value, Reply { mut document, text, shown }: Reply) {
        document["text"] = json!(text);
        if let Shown::Started(file) = &shown {
            document["uri"] = json!(self.root.uri(file));
            // A review replaces the file with a stub, so its marks no longer apply.
            if let Some(old) = self.documents.get_mut(file).filter(|_| !document["kept"].is_null())
            {
                old.clear_marks(&self.client);
            }
        }
        match shown {
            _ if self.client.shows_results => {}
            Shown::AsMessage => self.client.say(MessageType::INFO, &text),
            Shown::AsFile(file) | Shown::Started(file) => {
                self.client.open(&self.root.uri(&file), text)
            }
        }
        self.client.respond(request, Ok(document));
    }

    pub(super) fn end(&mut self, mut job: Job, result: Result<()>) {
        job.progress.end(&self.client);
        job.news.iter().for_each(|news| self.client.say(MessageType::INFO, news));
        job.warnings.iter().for_each(|warning| self.client.say(MessageType::WARNING, warning));
        if let Err(error) = result {
            self.fail(&job, &error);
        }
    }

    /// An error here is a fault of kata or the machine, so it is a message and never a diagnostic.
    fn fail(&mut self, job: &Job, error: &Error) {
        let client = &self.client;
        let (message, is_cancelled) = (report::cause(error), error.is::<Cancelled>());
        // A check can fail before `owes_verdict` is set, for example if its problem is broken.
        let is_unsettled = job.command == Command::Check && job.settled.get().is_none();
        let has_no_verdict = job.owes_verdict || is_unsettled && !is_cancelled;
        // Clear the diagnostics, since they are about an earlier version of the file.
        if let Some(file) = job.file.as_ref().filter(|_| has_no_verdict)
            && let Some(document) = self.documents.get_mut(file)
        {
            document.problem.take();
            document.clear_marks(client);
        }
        match (client.shows_results, is_cancelled) {
            (true, _) if has_no_verdict => {
                let report = json!(json::versioned(json::error(&message)));
                let text = report::trouble(error).plain();
                client.notify("kata/checked", checked(job, &text, true, report));
            }
            (false, true) if has_no_verdict => {
                client.say(MessageType::INFO, "The check was stopped, so there is no verdict.")
            }
            (false, false) => client.say(MessageType::ERROR, &message),
            _ => {}
        }
        if let Some(request) = &job.request {
            let code = if is_cancelled { Code::RequestCancelled } else { Code::RequestFailed };
            client.respond(request, Err(code.because(message)));
        }
    }
}

fn checked(job: &Job, text: &str, is_finished: bool, report: Value) -> Value {
    json!({"uri": job.uri, "text": text, "finished": is_finished, "report": report})
}
