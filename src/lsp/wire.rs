//! Reads and writes JSON-RPC messages, each with a `Content-Length` header.
//!
//! The `lsp-server` crate stops reading at the first message that it cannot parse. This reader
//! reports such a message, and then looks for the next header.

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};

const HEADER: &str = "content-length:";
/// A greater `Content-Length` is treated as an error. Trying to read that many bytes would swallow
/// all the later messages.
const MAX_BYTES: u64 = 256 << 20;

pub enum Message {
    Request {
        id: Value,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// The response to one of our requests. `result` is None if the request failed.
    Response {
        id: Value,
        result: Option<Value>,
    },
    /// `id` is null if it could not be read.
    Malformed {
        id: Value,
        refusal: Refusal,
    },
}

/// An error response to a request.
pub struct Refusal {
    pub code: Code,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Code {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    ServerNotInitialized = -32002,
    RequestCancelled = -32800,
    RequestFailed = -32803,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }
}

/// Returns None at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Message> {
    let unreadable = |cause: String| {
        Some(Message::Malformed { id: Value::Null, refusal: Code::ParseError.because(cause) })
    };
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
        // If the previous message's `Content-Length` was too small, the rest of its body is at the
        // start of this line. So the header is looked for anywhere in the line.
        if let Some((_, number)) = line.rsplit_once(HEADER) {
            length = number.trim().parse::<u64>().ok().filter(|length| *length <= MAX_BYTES);
        }
    }
    let Some(length) = length else {
        return unreadable("it has no valid Content-Length".to_owned());
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|read| *read as u64 == length)?;
    match serde_json::from_slice(&body) {
        Ok(message) => Some(classified(message)),
        Err(error) => unreadable(format!("it is not JSON: {error}")),
    }
}

fn classified(mut message: Value) -> Message {
    let mut take = |key: &str| message.as_object_mut()?.remove(key);
    let (id, params) = (take("id"), take("params").unwrap_or_default());
    match (id, take("method"), take("result"), take("error")) {
        (Some(id), Some(Value::String(method)), ..) => Message::Request { id, method, params },
        (None, Some(Value::String(method)), ..) => Message::Notification { method, params },
        (Some(id), None, result, error) if result.is_some() || error.is_some() => {
            Message::Response { id, result: result.filter(|_| error.is_none_or(|it| it.is_null())) }
        }
        (id, ..) => Message::Malformed {
            id: id.unwrap_or_default(),
            refusal: Code::InvalidRequest
                .because("it is not a request, a notification or a response"),
        },
    }
}

/// Write errors are ignored: an editor that has stopped reading is about to close our input too.
pub fn write(mut message: Value) {
    message["jsonrpc"] = json!("2.0");
    let (body, mut output) = (message.to_string(), io::stdout().lock());
    let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let _ = output.write_all(framed.as_bytes()).and_then(|()| output.flush());
}
