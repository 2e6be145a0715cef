//! The server's state for one file: its buffer, and its diagnostics.

use std::cell::OnceCell;
use std::path::Path;

use serde_json::json;

use super::client::Client;
use super::exercise::Summary;
use super::marked::Marked;
use super::positions::is_same_text;
use crate::problem::Source;

#[derive(Default)]
pub struct Document {
    /// Exactly as the editor sent it.
    pub uri: String,
    /// None unless the editor has the file open.
    pub buffer: Option<String>,
    pub version: Option<i64>,
    /// The buffer has been changed since it was opened or saved.
    pub is_edited: bool,
    /// The file's problem, looked up on first use. Holds None if the file is not a solution.
    pub problem: OnceCell<Option<Summary>>,
    /// The diagnostics from the last check.
    pub verdict: Marked,
    /// The findings of `why`. They last until a different text is saved.
    pub findings: Marked,
}

impl Document {
    /// `text` is the saved buffer, if the editor included it in the notification.
    pub fn saved(&mut self, client: &Client, file: &Path, text: Option<String>) {
        self.is_edited = false;
        if self.buffer.is_none() && self.findings.is_empty() {
            return;
        }
        let text = text.or_else(|| Some(Source::of_solution(file).ok()?.as_written()));
        let is_same = text.as_ref().is_some_and(|text| is_same_text(text, &self.findings.text));
        if self.buffer.is_some() && text.is_some() {
            self.buffer = text;
        }
        if !is_same && !std::mem::take(&mut self.findings).is_empty() {
            self.publish(client);
        }
    }

    pub fn has_unsaved_changes(&self, file: &Path) -> bool {
        let differs = |buffer: &String| {
            !Source::of_solution(file).is_ok_and(|saved| is_same_text(buffer, &saved.as_written()))
        };
        self.is_edited && self.buffer.as_ref().is_some_and(differs)
    }

    pub fn set_verdict(&mut self, client: &Client, verdict: Marked) {
        if verdict.text != self.findings.text {
            self.findings = Marked::default();
        }
        self.verdict = verdict;
        self.publish(client);
    }

    /// Sends nothing to the editor if there were no marks.
    pub fn clear_marks(&mut self, client: &Client) {
        let taken = [&mut self.verdict, &mut self.findings].map(std::mem::take);
        if !taken.iter().all(Marked::is_empty) {
            self.publish(client);
        }
    }

    pub fn publish(&self, client: &Client) {
        let diagnostics = [&self.verdict, &self.findings]
            .map(|marked| marked.diagnostics(&self.uri, self.buffer.as_deref()))
            .concat();
        let mut params = json!({"uri": self.uri, "diagnostics": diagnostics});
        if let Some(version) = self.version {
            params["version"] = json!(version);
        }
        client.notify("textDocument/publishDiagnostics", params);
    }
}
