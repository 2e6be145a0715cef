//! The editor's capabilities, and the messages that are sent to it.

use lsp_types::MessageType;
use serde::Serialize;
use serde_json::{Value, json};

use super::wire::{self, Refusal};

#[derive(Default)]
pub struct Client {
    /// The editor displays the results of commands itself, and accepts the `kata/…` notifications.
    pub shows_results: bool,
    pub shows_progress: bool,
    /// The editor can refuse an edit that was made for an older version of its buffer.
    pub checks_versions: bool,
    opens_documents: bool,
    refreshes_lenses: bool,
    requests_sent: u64,
    /// The id of the last request to open a file, and the message to show if that fails.
    opening: Option<(Value, String)>,
}

impl Client {
    /// Reads the parameters of `initialize`. A missing or malformed capability counts as
    /// unsupported.
    pub fn of(params: &Value) -> Client {
        let has = |path: &str| params.pointer(path) == Some(&Value::Bool(true));
        Client {
            shows_results: has("/initializationOptions/showsResults"),
            shows_progress: has("/capabilities/window/workDoneProgress"),
            checks_versions: has("/capabilities/workspace/workspaceEdit/documentChanges"),
            // Helix can open documents but does not declare it, and it shows only one line of a
            // message.
            opens_documents: has("/capabilities/window/showDocument/support")
                || params["clientInfo"]["name"] == "helix",
            refreshes_lenses: has("/capabilities/workspace/codeLens/refreshSupport"),
            ..Client::default()
        }
    }

    pub fn respond(&self, id: &Value, result: Result<Value, Refusal>) {
        wire::write(match result {
            Ok(result) => json!({"id": id, "result": result}),
            Err(Refusal { code, message }) => {
                json!({"id": id, "error": {"code": code as i32, "message": message}})
            }
        });
    }

    pub fn notify(&self, method: &str, params: impl Serialize) {
        wire::write(json!({"method": method, "params": params}));
    }

    /// Returns the request's id, which the response will carry.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.requests_sent += 1;
        let mut request = json!({"id": self.requests_sent, "method": method});
        if !params.is_null() {
            request["params"] = params;
        }
        wire::write(request);
        json!(self.requests_sent)
    }

    pub fn say(&self, kind: MessageType, message: &str) {
        self.notify("window/showMessage", json!({"type": kind, "message": message.trim()}));
    }

    pub fn refresh_lenses(&mut self) {
        if self.refreshes_lenses {
            self.request("workspace/codeLens/refresh", Value::Null);
        }
    }

    /// Asks the editor to open a file. If it cannot, the message `instead` is shown.
    pub fn open(&mut self, uri: &str, instead: String) {
        if !self.opens_documents {
            return self.say(MessageType::INFO, &instead);
        }
        let id = self.request("window/showDocument", json!({"uri": uri, "takeFocus": true}));
        self.opening = Some((id, instead));
    }

    pub fn responded(&mut self, id: &Value, result: Option<&Value>) {
        if let Some((_, instead)) = self.opening.take_if(|(asked, _)| asked == id)
            && result.is_none_or(|result| result["success"] != true)
        {
            self.say(MessageType::INFO, &instead);
        }
    }
}
