//! Code lenses and code actions: the commands for a file, and the quick fixes that `why` has found.

use std::path::Path;

use lsp_types::{CodeLens, TextEdit};
use serde_json::{Value, json};

use super::client::Client;
use super::command::Command;
use super::document::Document;
use super::exercise::{Summary, practice_of};
use super::marked::QuickFix;
use super::positions;
use crate::problem::Source;
use crate::report::marks;

const QUICK_FIX: &str = "quickfix";

/// A solution in its current state in the editor.
pub struct Offers<'a> {
    pub file: &'a Path,
    pub document: &'a Document,
    pub problem: &'a Summary,
}

impl Offers<'_> {
    pub fn lenses(&self) -> Vec<CodeLens> {
        let Some(source) = self.source() else { return Vec::new() };
        let range =
            positions::range(&source.text, marks::function(&self.problem.signature, &source));
        let lens = |command: Command| CodeLens {
            range,
            command: Some(self.call(command, command.label().to_owned())),
            data: None,
        };
        // Stop gets no lens, since editors refresh lenses too seldom to track a running job.
        self.commands(false).map(lens).collect()
    }

    /// `only` lists the kinds of action that the editor wants. Null means all kinds.
    pub fn actions(&self, client: &Client, is_busy: bool, only: &Value) -> Vec<Value> {
        let wants = |kind: &str| {
            only.as_array().is_none_or(|kinds| kinds.iter().any(|it| it == kind || it == ""))
        };
        let mut actions = if wants(QUICK_FIX) { self.quick_fixes(client) } else { Vec::new() };
        let action = |command: Command| json!({"title": command.title(), "command": self.call(command, command.title())});
        actions.extend(self.commands(is_busy).filter(|_| wants("")).map(action));
        actions
    }

    fn commands(&self, is_busy: bool) -> impl Iterator<Item = Command> {
        let is_in_mock = practice_of(Some(self.file)).is_in_mock(&self.problem.id);
        (Command::ALL.into_iter())
            .filter(move |command| command.suits_a_mock() || !is_in_mock)
            .filter(move |command| *command != Command::Stop || is_busy)
    }

    fn call(&self, command: Command, title: String) -> lsp_types::Command {
        let arguments = vec![json!(self.document.uri)];
        lsp_types::Command::new(title, command.name().to_owned(), Some(arguments))
    }

    /// The buffer, or the file on disk if it is not open.
    fn source(&self) -> Option<Source> {
        match &self.document.buffer {
            Some(buffer) => Some(Source::decode(self.file, buffer.as_bytes())),
            None => Source::of_solution(self.file).ok(),
        }
    }

    /// Empty once the text differs from the text that the fixes were found for.
    fn quick_fixes(&self, client: &Client) -> Vec<Value> {
        let Document { uri, version, findings, buffer, .. } = self.document;
        let now = || buffer.clone().or_else(|| Some(self.source()?.as_written()));
        let now = (!findings.fixes.is_empty()).then(now).flatten();
        let Some(now) = now.filter(|now| positions::is_same_text(now, &findings.text)) else {
            return Vec::new();
        };
        let action = |fix: &QuickFix| {
            let edits = positions::edits(&findings.text, &fix.text, &now);
            // A character that we could not decode must not be written back as U+FFFD.
            let is_lossy = |edit: &TextEdit| edit.new_text.contains(char::REPLACEMENT_CHARACTER);
            if edits.iter().any(is_lossy) {
                return None;
            }
            let edit = if client.checks_versions {
                let document = json!({"uri": uri, "version": version});
                json!({"documentChanges": [{"textDocument": document, "edits": edits}]})
            } else {
                json!({"changes": {uri: edits}})
            };
            Some(json!({
                "title": fix.title,
                "kind": QUICK_FIX,
                "isPreferred": fix.passes,
                "diagnostics": findings.diagnostics(uri, Some(&now)),
                "edit": edit,
            }))
        };
        findings.fixes.iter().filter_map(action).collect()
    }
}
