//! The server's state between `initialize` and `shutdown`. This file tracks the editor's documents,
//! `jobs` starts and cancels work on them, and `results` sends the results to the editor.

mod jobs;
mod results;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::thread::Scope;

use serde_json::{Value, json};

use super::checking::Order;
use super::client::Client;
use super::command::Command;
use super::document::Document;
use super::exercise::Exercise;
use super::job::{Job, JobId};
use super::offers::Offers;
use super::uri::Root;
use super::{Event, Setup};
use crate::practice::Practice;
use crate::problem::Tier;
use crate::program::Language;

pub struct Session<'scope, 'env> {
    setup: &'env Setup,
    scope: &'scope Scope<'scope, 'env>,
    events: Sender<Event>,
    client: Client,
    root: Root,
    documents: HashMap<PathBuf, Document>,
    /// The files on which the user has run `kata.check`.
    asked: HashSet<PathBuf>,
    jobs: BTreeMap<JobId, Job>,
    jobs_started: JobId,
    /// The thread for the file that was checked last. Other files' threads end after their check,
    /// so that few worker processes sit idle.
    checker: Option<(PathBuf, Sender<Order>)>,
}

impl<'scope, 'env> Session<'scope, 'env> {
    pub fn new(
        setup: &'env Setup,
        scope: &'scope Scope<'scope, 'env>,
        events: Sender<Event>,
        client: Client,
        root: Root,
    ) -> Self {
        Session {
            setup,
            scope,
            events,
            client,
            root,
            documents: HashMap::new(),
            asked: HashSet::new(),
            jobs: BTreeMap::new(),
            jobs_started: 0,
            checker: None,
        }
    }

    /// Returns None unless the URI is a local file in a supported language.
    fn code_file(&self, uri: &str) -> Option<PathBuf> {
        self.root.file(uri).filter(|file| Language::of_file(file).is_ok())
    }

    fn is_checked_on_save(&self, file: &Path) -> bool {
        self.asked.contains(file) || Practice::around(file).is_some()
    }

    fn document(&mut self, file: &Path, uri: &str) -> &mut Document {
        let document = self.documents.entry(file.to_owned()).or_default();
        uri.clone_into(&mut document.uri);
        document
    }

    pub fn set_buffer(&mut self, uri: &str, text: &str, version: Option<i64>, is_edited: bool) {
        let Some(file) = self.code_file(uri) else { return };
        let document = self.document(&file, uri);
        (document.buffer, document.version) = (Some(text.to_owned()), version);
        document.is_edited = is_edited;
    }

    pub fn saved(&mut self, uri: &str, text: Option<&str>) {
        let Some(file) = self.code_file(uri) else { return };
        // Any running help is about the old text, so cancel it.
        let is_help = |job: &Job| !matches!(job.command, Command::Check | Command::Next);
        self.stop(|job| job.file.as_ref() == Some(&file) && is_help(job));
        if let Some(document) = self.documents.get_mut(&file) {
            document.saved(&self.client, &file, text.map(str::to_owned));
        }
        if self.is_checked_on_save(&file) {
            self.start_check(&file, uri, Tier::Core, None);
        }
    }

    /// A running check continues, since a file that is saved and closed still counts as an attempt.
    pub fn closed(&mut self, uri: &str) {
        let Some(file) = self.code_file(uri) else { return };
        if let Some(mut document) = self.documents.remove(&file) {
            document.version = None;
            document.clear_marks(&self.client);
        }
        self.checker.take_if(|(checked, _)| *checked == file);
    }

    pub fn lenses(&mut self, uri: &str) -> Value {
        json!(self.offer(uri, |_, offers| offers.lenses()))
    }

    pub fn actions(&mut self, uri: &str, only: &Value) -> Value {
        json!(self.offer(uri, |session, offers| {
            let is_busy = session.jobs.values().any(|job| job.file.as_deref() == Some(offers.file));
            offers.actions(&session.client, is_busy, only)
        }))
    }

    /// Empty for a file that is not a solution. Editors ask for lenses and actions constantly, so
    /// errors in the problem are ignored here and reported on the next save.
    fn offer<T>(&mut self, uri: &str, make: impl FnOnce(&Self, Offers<'_>) -> Vec<T>) -> Vec<T> {
        let Some(file) = &self.code_file(uri) else { return Vec::new() };
        let has_findings = self.documents.get(file).is_some_and(|it| !it.findings.is_empty());
        if !has_findings && !self.is_checked_on_save(file) {
            return Vec::new();
        }
        self.document(file, uri);
        let (document, is_asked) =
            (&self.documents[file], has_findings || self.asked.contains(file));
        let find = || Some(Exercise::if_solution(self.setup, file, is_asked).ok()??.summary());
        match document.problem.get_or_init(find) {
            Some(problem) => make(self, Offers { file, document, problem }),
            None => Vec::new(),
        }
    }

    pub fn responded(&mut self, id: &Value, result: Option<&Value>) {
        self.client.responded(id, result);
        for job in self.jobs.values_mut() {
            job.progress.responded(&self.client, id, result.is_some());
        }
    }
}
