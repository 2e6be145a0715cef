//! `kata lsp` keeps to the protocol, also when the editor does not.

use serde_json::{Value, json};

use crate::lsp_client::{ASLEEP, Editor, FILE, RIGHT, assert_says, history, patient, started};
use crate::support::Desk;
use crate::toolchains::is_installed;

#[test]
fn it_starts_and_ends_as_the_protocol_says() {
    let desk = Desk::new();
    let mut editor =
        Editor::spawn(&desk, &mut desk.command(&["lsp", "--stdio", "--color", "always"]));
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    let capabilities = editor.request("initialize", json!({}))["result"]["capabilities"].take();
    assert_eq!(capabilities["positionEncoding"], "utf-16");
    assert_eq!(capabilities["executeCommandProvider"]["commands"][1], "kata.why");
    assert_eq!(editor.request("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32601);
    let next = editor.request("workspace/executeCommand", json!({"command": "kata.next"}));
    assert!(!next["result"]["text"].as_str().unwrap().contains('\x1b'));
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.execute("kata.hint", FILE)["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));

    assert_eq!(Editor::open(&desk).leave(), Some(1));
}

#[test]
fn a_malformed_message_is_reported_and_the_next_is_served() {
    let desk = started();
    let mut editor = Editor::open(&desk);
    let framed =
        |body: &[u8]| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
    let messages = [
        framed(b"{not json"),
        framed(b""),
        framed(b"\"\xff\xfe\""),
        framed("[".repeat(100_000).as_bytes()),
        framed(b"[1, 2]"),
        framed(br#"{"id": "x", "method": 5}"#),
        framed(br#"{"method": "textDocument/didSave", "params": {"textDocument": 1}}"#),
        framed(br#"{"method": "textDocument/didChange"}"#),
        b"Content-Length: many\r\n\r\n{}".to_vec(),
        b"Content-Length: 99999999999999\r\n\r\n{}".to_vec(),
        b"Content-Type: text/plain\r\n\r\n{}".to_vec(),
        b"Content-Length: 5\r\n\r\n{\"method\": \"too long for its header\"}".to_vec(),
    ];
    for message in messages {
        editor.seen.clear();
        editor.send_bytes(&message);
        assert_eq!(editor.lenses(FILE).len(), 6, "{}", String::from_utf8_lossy(&message));
        let [said] = &editor.all("window/showMessage")[..] else { panic!("{:#?}", editor.seen) };
        assert_says(&said["message"], "kata ignored a message");
    }

    let uri = editor.uri(FILE);
    let calls = [
        (json!({"command": "kata.nothing", "arguments": [uri]}), -32602),
        (json!({"command": "kata.why"}), -32602),
        (json!({"command": "kata.why", "arguments": [uri, {"fixx": true}]}), -32602),
        (json!(7), -32602),
        (json!({"command": "kata.why", "arguments": ["untitled:Untitled-1"]}), -32803),
        (editor.call("kata.check", "practice/history.jsonl"), -32803),
        (editor.call("kata.run", "gone.py"), -32803),
        (json!({"command": "kata.run", "arguments": [uri, {"input": ["n=-1"]}]}), -32803),
    ];
    for (params, code) in calls {
        let error = editor.request("workspace/executeCommand", params)["error"].take();
        assert_eq!(error["code"], code, "{error}");
        assert_eq!(editor.notified("window/showMessage")["message"], error["message"]);
    }
}

#[test]
fn a_check_reports_progress_and_can_be_stopped_there_or_by_an_action() {
    if !is_installed("py") {
        return;
    }
    let desk = patient();
    let mut editor = Editor::open(&desk);
    for by_action in [false, true] {
        let token = editor.save_asleep();
        let begin = &editor.all("$/progress")[0]["value"];
        assert_eq!((&begin["kind"], &begin["cancellable"]), (&json!("begin"), &json!(true)));
        assert_eq!(begin["title"], "kata: Check double.py");
        assert!(editor.titles(FILE).last().unwrap().contains("Stop"));
        if by_action {
            editor.execute("kata.stop", FILE);
        } else {
            editor.notify("window/workDoneProgress/cancel", json!({"token": token}));
        }
        editor.until(|it| it["params"] == json!({"token": token, "value": {"kind": "end"}}));
        assert_says(&editor.notified("window/showMessage")["message"], "there is no verdict");
    }
    assert!(history(&desk, "check").is_empty());
    assert!(editor.judged(FILE, RIGHT).is_empty());
}

#[test]
fn a_command_is_cancelled_by_the_editor_or_by_a_save() {
    if !is_installed("py") {
        return;
    }
    let desk = patient();
    let mut editor = Editor::with(&desk, json!({"capabilities": {}}));
    desk.write(FILE, ASLEEP);
    for command in ["kata.check", "kata.why", "kata.hint", "kata.run", "kata.trace"] {
        let mut params = editor.call(command, FILE);
        params["workDoneToken"] = json!(command);
        let id = editor.ask("workspace/executeCommand", params);
        let is = |it: &Value, kind: &str| {
            it["params"]["token"] == command && it["params"]["value"]["kind"] == kind
        };
        editor.until(|it| is(it, "report"));
        if command == "kata.trace" {
            editor.save(FILE, RIGHT);
        } else {
            editor.notify("$/cancelRequest", json!({"id": id}));
        }
        assert_eq!(editor.response(id)["error"]["code"], -32800);
        editor.until(|it| is(it, "end"));
    }
    // It waits for its jobs, so it would not end if one of them had gone on.
    assert_eq!(editor.leave(), Some(1));
    assert!(history(&desk, "why").is_empty());
}
