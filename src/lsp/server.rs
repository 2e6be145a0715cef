//! The protocol's life cycle, and the dispatch of messages.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender};
use std::thread::Scope;

use anyhow::{Context, Result};
use lsp_types::MessageType;
use serde_json::{Value, json};

use super::client::Client;
use super::command::Command;
use super::job::guarded;
use super::session::Session;
use super::uri::{self, Root};
use super::wire::{Code, Message, Refusal};
use super::{Event, Setup};
use crate::practice::Practice;

/// The main loop. Returns true if the editor sent `shutdown` before it left.
pub fn run<'scope, 'env>(
    setup: &'env Setup,
    scope: &'scope Scope<'scope, 'env>,
    sender: &Sender<Event>,
    events: &Receiver<Event>,
) -> bool {
    let mut session: Option<Session<'_, '_>> = None;
    let mut is_shut_down = false;
    // Sends the messages that need no capabilities. It works before `initialize` has made a session.
    let editor = Client::default();
    for event in events {
        let message = match event {
            Event::Message(message) => message,
            Event::InputEnded => break,
            Event::Update(job, update) => {
                if let Some(session) = &mut session {
                    session.update(job, update);
                }
                continue;
            }
        };
        match (message, &mut session) {
            (Message::Malformed { id, refusal }, _) => {
                complain(&editor, &refusal);
                editor.respond(&id, Err(refusal));
            }
            (Message::Notification { method, .. }, _) if method == "exit" => break,
            (Message::Request { id, .. }, _) if is_shut_down => {
                editor.respond(&id, Err(Code::InvalidRequest.because("the server has shut down")));
            }
            (Message::Request { id, method, params }, None) if method == "initialize" => {
                editor.respond(&id, Ok(introduction()));
                let root = enter_root(&params).unwrap_or_else(|error| {
                    editor.say(MessageType::ERROR, &format!("{error:#}"));
                    Root(std::env::current_dir().unwrap_or_default())
                });
                session =
                    Some(Session::new(setup, scope, sender.clone(), Client::of(&params), root));
            }
            (Message::Request { id, .. }, None) => {
                let refusal = Code::ServerNotInitialized.because("`initialize` has to come first");
                editor.respond(&id, Err(refusal));
            }
            (Message::Request { id, method, .. }, Some(open)) if method == "shutdown" => {
                open.stop(|_| true);
                (session, is_shut_down) = (None, true);
                editor.respond(&id, Ok(Value::Null));
            }
            (Message::Request { id, method, params }, Some(session)) => {
                let answer = guarded(|| Ok(request(session, &id, &method, &params)));
                let answer = answer.unwrap_or_else(|error| Err(Code::RequestFailed.because(error)));
                answer.transpose().into_iter().for_each(|result| editor.respond(&id, result));
            }
            (Message::Notification { method, params }, Some(session)) => {
                if let Err(refusal) = notification(session, &method, params) {
                    complain(&editor, &refusal);
                }
            }
            (Message::Response { id, result }, Some(session)) => {
                session.responded(&id, result.as_ref())
            }
            (Message::Notification { .. } | Message::Response { .. }, None) => {}
        }
    }
    is_shut_down
}

fn complain(client: &Client, refusal: &Refusal) {
    let message = format!("kata ignored a message from the editor: {}", refusal.message);
    client.say(MessageType::WARNING, &message);
}

/// The response to `initialize`.
fn introduction() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": {"name": "kata", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": WHOLE_TEXT, "save": {"includeText": true}},
            "codeLensProvider": {"resolveProvider": false},
            "codeActionProvider": true,
            "executeCommandProvider": {
                "commands": Command::ALL.map(Command::name),
                "workDoneProgress": true,
            },
        },
    })
}

/// Changes to the folder that holds `practice/`, so that paths are found and shown as they would be
/// on the command line there.
fn enter_root(params: &Value) -> Result<Root> {
    let uris = [&params["rootUri"], &params["workspaceFolders"][0]["uri"]];
    let named = uris.into_iter().find_map(|uri| uri::to_path(uri.as_str()?));
    let named = named.map_or_else(std::env::current_dir, Ok)?;
    let cannot_enter = || format!("cannot work in {}", named.display());
    std::env::set_current_dir(&named).with_context(cannot_enter)?;
    // The editor may have been opened inside `practice/`.
    let home = Path::new(".").join(Practice::locate().home()).canonicalize()?;
    std::env::set_current_dir(&home).with_context(cannot_enter)?;
    let is_home = |folder: &&Path| folder.canonicalize().is_ok_and(|real| real == home);
    Ok(Root(named.ancestors().find(is_home).unwrap_or(&home).to_owned()))
}

fn text_at<'p>(params: &'p Value, pointer: &str) -> Result<&'p str, Refusal> {
    let text = params.pointer(pointer).and_then(Value::as_str);
    text.ok_or_else(|| Code::InvalidParams.because(format!("it has no string at {pointer}")))
}

fn document_uri(params: &Value) -> Result<&str, Refusal> {
    text_at(params, "/textDocument/uri")
}

/// Returns None if a job will answer the request later.
fn request(
    session: &mut Session<'_, '_>,
    id: &Value,
    method: &str,
    params: &Value,
) -> Result<Option<Value>, Refusal> {
    match method {
        "textDocument/codeLens" => Ok(Some(session.lenses(document_uri(params)?))),
        "textDocument/codeAction" => {
            Ok(Some(session.actions(document_uri(params)?, &params["context"]["only"])))
        }
        "workspace/executeCommand" => session.execute(id, params),
        "initialize" => {
            Err(Code::InvalidRequest.because("the server has been initialized already"))
        }
        _ => Err(Code::MethodNotFound.because(format!("kata does not answer {method}"))),
    }
}

fn notification(session: &mut Session<'_, '_>, method: &str, params: Value) -> Result<(), Refusal> {
    let version = params["textDocument"]["version"].as_i64();
    match method {
        "textDocument/didOpen" => {
            let (uri, text) = (document_uri(&params)?, text_at(&params, "/textDocument/text")?);
            session.set_buffer(uri, text, version, false);
        }
        "textDocument/didChange" => {
            // We asked for full text sync, so the last change holds the whole buffer.
            let changes = params["contentChanges"].as_array().map_or(0, Vec::len);
            let last = format!("/contentChanges/{}/text", changes.saturating_sub(1));
            session.set_buffer(document_uri(&params)?, text_at(&params, &last)?, version, true);
        }
        "textDocument/didSave" => session.saved(document_uri(&params)?, params["text"].as_str()),
        "textDocument/didClose" => session.closed(document_uri(&params)?),
        "$/cancelRequest" => session.stop(|job| job.request.as_ref() == Some(&params["id"])),
        "window/workDoneProgress/cancel" => {
            session.stop(|job| job.progress.token.as_ref() == Some(&params["token"]))
        }
        _ => {}
    }
    Ok(())
}
