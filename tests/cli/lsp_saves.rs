//! What `kata lsp` makes of a save.

use serde_json::{Value, json};

use crate::lsp_client::{
    ASLEEP, Editor, FILE, RIGHT, WRONG, assert_says, history, items, marked, patient, started,
};
use crate::support::Desk;
use crate::terminal::Terminal;
use crate::toolchains::is_installed;
use crate::why::SUBSETS;

#[track_caller]
fn only(diagnostics: Vec<Value>, code: &str) -> Value {
    let [diagnostic] = &diagnostics[..] else { panic!("{diagnostics:#?}") };
    assert_eq!((&diagnostic["code"], &diagnostic["source"]), (&json!(code), &json!("kata")));
    diagnostic.clone()
}

#[test]
fn each_kind_of_failure_is_marked_in_its_place_and_a_pass_clears_it() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::open(&desk);

    let wrong = only(editor.judged(FILE, WRONG), "wrong-answer");
    assert_eq!((marked(WRONG, &wrong).as_str(), &wrong["severity"]), ("double", &json!(1)));
    assert_says(&wrong["message"], "Smallest input that fails: n=7 expected: 14 your answer: 0");

    let crashing = "def half(n):\n    return 1 // n\n\ndef double(n):\n    return half(n - 1)\n";
    let crash = only(editor.judged(FILE, crashing), "runtime-error");
    assert_eq!(marked(crashing, &crash), "return 1 // n");
    assert_says(&crash["message"], "ZeroDivisionError");
    assert_says(&crash["message"], "n=1");
    assert_eq!(marked(crashing, &crash["relatedInformation"][0]["location"]), "return half(n - 1)");

    let unfinished = "def double(n):\n    return 2 * n oops\n";
    let error = only(editor.judged(FILE, unfinished), "compile-error");
    assert_eq!(marked(unfinished, &error), "oops");

    let misnamed = "# A comment.\n\ndef duoble(n):\n    return 2 * n\n";
    let missing = only(editor.judged(FILE, misnamed), "compile-error");
    assert_eq!(marked(misnamed, &missing), "def duoble(n):");
    assert_says(&missing["message"], "Did you mean to give `duoble` that name?");

    let leaking = "seen = []\ndef double(n):\n    seen.append(n)\n    return 2 * sum(seen)\n";
    let leak = only(editor.judged(FILE, leaking), "wrong-answer");
    assert_eq!(marked(leaking, &leak), "seen = []");
    assert_says(&leak["message"], "outlives a call");

    assert!(editor.judged(FILE, RIGHT).is_empty());
    assert_says(&editor.notified("window/showMessage")["message"], "double: accepted. Solved.");
    let last = editor.seen.iter().rfind(|message| message["method"].is_string()).unwrap();
    assert_eq!(last["method"], "window/showMessage", "it comes after the end of the progress");
    assert_eq!(history(&desk, "check").len(), 6);
    assert!(editor.all("kata/checked").is_empty());
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn a_time_out_is_marked_on_the_function_and_then_on_its_endless_loop() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::open(&desk);
    let endless =
        "def double(n):\n    total = 0\n    while n > 0:\n        total += 2\n    return total\n";
    let last = only(editor.judged(FILE, endless), "time-limit");
    assert_eq!(marked(endless, &last), "while n > 0:");
    assert_says(&last["message"], "endless loop");
    let first = &editor.all("textDocument/publishDiagnostics")[0]["diagnostics"][0];
    assert_eq!(marked(endless, first), "double");
}

#[test]
fn answers_that_are_too_long_to_write_out_are_drawn() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    desk.kata(&["start", "sudoku", "--lang", "python"]).exits(0);
    let idle = "def solveSudoku(board):\n    return board\n";
    let wrong = only(Editor::open(&desk).judged("practice/sudoku.py", idle), "wrong-answer");
    let (first_line, rest) = wrong["message"].as_str().unwrap().split_once('\n').unwrap();
    assert!(first_line.ends_with("is still blank") && rest.contains("[·]"), "{wrong}");
    assert_says(&wrong["message"], "your answer expected");
}

#[test]
fn a_new_save_cancels_the_run() {
    if !is_installed("py") {
        return;
    }
    let desk = patient();
    let mut editor = Editor::showing_results(&desk);
    let token = editor.save_asleep();
    editor.save(FILE, WRONG);
    let checked = editor.until(|it| it["params"]["finished"] == true);
    assert_eq!(checked["params"]["report"]["verdict"], "wrong-answer");
    assert_eq!(editor.all("$/progress")[0], json!({"token": token, "value": {"kind": "end"}}));
    let attempts = history(&desk, "check");
    assert_eq!((attempts.len(), &attempts[0]["verdict"]), (1, &json!("wrong-answer")));
}

#[test]
fn files_that_are_saved_together_each_get_a_verdict() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::open(&desk);
    editor.save(FILE, WRONG);
    editor.save("practice/second_try.py", "def double(n):\n    return n[0]\n");
    for code in ["wrong-answer", "runtime-error"] {
        editor.until(|it| it["params"]["diagnostics"][0]["code"] == code);
    }
    only(editor.diagnostics(FILE), "wrong-answer");
    only(editor.diagnostics("practice/second_try.py"), "runtime-error");
}

#[test]
fn it_is_silent_about_other_files_until_it_is_asked_to_check_one() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::showing_results(&desk);
    editor.show(FILE, WRONG);
    let others = [
        ("double.py", WRONG),
        ("practice/attempts/double.1.py", WRONG),
        ("practice/notes.md", "def double("),
        ("practice/scratch.py", "print("),
        ("practice/test_double.py", "from double import double\nassert double(1) == 2\n"),
    ];
    for (file, text) in others {
        editor.save(file, text);
        // This waits for any check of the file, and then fails.
        let id = editor.ask("workspace/executeCommand", editor.call("kata.run", file));
        editor.response(id);
        assert!(editor.lenses(file).is_empty() && editor.titles(file).is_empty(), "{file}");
        for method in ["kata/checking", "textDocument/publishDiagnostics", "window/showMessage"] {
            assert!(editor.all(method).is_empty(), "{file}: {:#?}", editor.seen);
        }
    }

    assert_eq!(editor.result("kata.check", "double.py", Value::Null)["verdict"], "wrong-answer");
    only(editor.diagnostics("double.py"), "wrong-answer");
    assert!(editor.judged("double.py", RIGHT).is_empty());
    assert!(history(&desk, "check").is_empty());
    let unknown = editor.execute("kata.check", "practice/scratch.py");
    assert_says(&unknown["error"]["message"], "defines no problem's function");
}

#[test]
fn an_editor_that_declares_nothing_gets_its_diagnostics_and_loses_them_on_closing() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::with(&desk, json!({"capabilities": {}}));
    editor.show(FILE, &desk.read(FILE));
    // Not every editor says what was typed.
    desk.write(FILE, WRONG);
    let document = json!({"textDocument": {"uri": editor.uri(FILE)}});
    editor.notify("textDocument/didSave", document.clone());
    editor.until(|it| it["params"]["diagnostics"][0].is_object());
    assert_eq!(marked(WRONG, &only(editor.diagnostics(FILE), "wrong-answer")), "double");
    let methods = editor.seen.iter().filter_map(|message| message["method"].as_str());
    assert!(methods.clone().all(|it| it == "textDocument/publishDiagnostics"), "{methods:?}");

    editor.seen.clear();
    editor.notify("textDocument/didClose", document);
    assert_eq!(editor.notified("textDocument/publishDiagnostics")["diagnostics"], json!([]));
}

#[test]
fn an_editor_that_shows_results_gets_each_report_with_diffs_and_drawings() {
    if !is_installed("py") {
        return;
    }
    let (desk, file) = (Desk::new(), "practice/subsets.py");
    desk.kata(&["start", "subsets", "--lang", "python"]).exits(0);
    let mut editor = Editor::showing_results(&desk);
    editor.judged(file, &SUBSETS.replace("return out", "return out[:0:-1]"));
    assert_eq!(editor.all("kata/checking"), [json!({"uri": editor.uri(file)})]);
    let [checked] = &editor.all("kata/checked")[..] else { panic!("{:#?}", editor.seen) };
    let (report, usual) = (&checked["report"], desk.json(&["check"], 1));
    for field in ["format", "problem", "file", "verdict", "message", "search"] {
        assert_eq!(report[field], usual[field], "{field}");
    }
    assert_eq!((&checked["finished"], &report["samples_only"]), (&json!(true), &json!(false)));
    assert_says(&checked["text"], "subsets practice/subsets.py wrong-answer");
    assert_says(&report["counterexample"]["drawing"], "nums = [");
    // Only the missing item differs, though the answer is in another order.
    let failed = items(&report["cases"]).iter().filter(|case| case["verdict"] == "wrong-answer");
    assert!(failed.clone().count() > 3);
    for case in failed.take(3) {
        let [expected, answer] =
            ["expected_text", "answer_text"].map(|it| case[it].as_str().unwrap());
        assert_eq!(expected.strip_prefix("[]\n"), Some(answer));
        assert_says(&case["drawing"], "missing");
    }

    editor.judged(file, "def subsets(nums):\n    return []\n");
    let none = &editor.all("kata/checked")[0]["report"]["counterexample"];
    assert_eq!(none["answer_text"], "(no items)\n");

    editor.judged(file, SUBSETS);
    let stages = editor.all("kata/checked");
    assert_eq!(stages.iter().map(|it| &it["finished"]).collect::<Vec<_>>(), [false, true]);
    assert_says(&stages[0]["text"], "right so far");
    assert_says(&stages[1]["text"], "Solved.");
    assert!(stages[1]["report"]["cases"][0].get("drawing").is_none());
    assert!(editor.all("window/showMessage").is_empty());
}

#[test]
fn a_save_that_watch_and_several_editors_judge_is_one_attempt() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut watch = Terminal::open(&desk, &["watch"]);
    watch.shows("Waiting for you to save");
    let mut editors = [(); 3].map(|()| Editor::open(&desk));
    for round in 1..=4 {
        desk.write(FILE, format!("def double(n):\n    raise ValueError('round {round}')\n"));
        for editor in &mut editors {
            editor.seen.clear();
            editor
                .notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri(FILE)}}));
        }
        for editor in &mut editors {
            editor.notified("textDocument/publishDiagnostics");
        }
        watch.shows(&format!("round {round}"));
        assert_eq!(history(&desk, "check").len(), round);
    }
    assert_eq!(watch.press("q").ends(), 0);
}

#[test]
fn a_broken_pack_is_a_message_and_the_server_sees_it_mended() {
    if !is_installed("py") {
        return;
    }
    let (desk, spec) = (started(), "problems/double/problem.toml");
    let mut editor = Editor::open(&desk);
    only(editor.judged(FILE, WRONG), "wrong-answer");
    let reference = "solutions/double/reference.rs";
    let faults = [(spec, "returns", "retruns"), (reference, "fn double", "fn double(")];
    for (file, sound, broken) in faults {
        desk.edit(file, sound, broken);
        editor.save(FILE, &format!("{RIGHT}# {broken}\n"));
        let message = editor.notified("window/showMessage");
        assert_eq!(message["type"], 1);
        assert_says(&message["message"], &format!("broken problem: {file}"));
        let published = editor.all("textDocument/publishDiagnostics");
        assert!(published.iter().all(|params| params["diagnostics"] == json!([])));
        assert_eq!(published.is_empty(), file != spec, "the old mark goes, once");
        desk.edit(file, broken, sound);
    }
    assert_eq!(history(&desk, "check").len(), 1);
    assert!(editor.judged(FILE, RIGHT).is_empty());

    desk.write(
        "problems/double/cases/more.toml",
        "[[cases]]\nname = \"new\"\ninput.n = 9\nexpect = 18\n",
    );
    assert_eq!(items(&editor.result("kata.check", FILE, Value::Null)["cases"]).len(), 4);
}

#[test]
fn a_missing_toolchain_or_pack_is_a_message_and_the_server_goes_on() {
    let desk = started();
    let mut command = desk.command(&["lsp", "--pack", "later"]);
    let params = json!({"capabilities": {"window": {"workDoneProgress": true}}});
    let mut editor =
        Editor::spawn(&desk, command.env("KATA_PYTHON", "no-such-python")).initialized(params);
    editor.save(FILE, RIGHT);
    assert_says(&editor.notified("window/showMessage")["message"], "there is no such folder");
    std::fs::create_dir(desk.path("later")).unwrap();
    editor.save(FILE, RIGHT);
    assert_says(&editor.notified("window/showMessage")["message"], "no-such-python");
    assert!(editor.all("textDocument/publishDiagnostics").is_empty());
    assert!(history(&desk, "check").is_empty());
    only(editor.judged("practice/double.rs", "fn double(n: i32) -> i32 { n }"), "wrong-answer");
}

#[test]
fn trouble_reaches_an_editor_that_shows_results_as_a_report() {
    let desk = started();
    desk.edit("problems/double/problem.toml", "returns", "retruns");
    let mut editor = Editor::showing_results(&desk);
    editor.save(FILE, RIGHT);
    let checked = editor.notified("kata/checked");
    assert_eq!(checked["finished"], true);
    assert_says(&checked["report"]["error"], "broken problem");
    assert_eq!(editor.execute("kata.hint", FILE)["error"]["code"], -32803);
    assert!(editor.all("window/showMessage").is_empty());
}

#[test]
fn a_check_that_is_stopped_leaves_no_editor_waiting_for_its_verdict() {
    if !is_installed("py") {
        return;
    }
    let desk = patient();
    let mut editor = Editor::showing_results(&desk);
    editor.save_asleep();
    editor.save(FILE, ASLEEP);
    editor.execute("kata.stop", FILE);
    let [checked] = &editor.all("kata/checked")[..] else { panic!("{:#?}", editor.seen) };
    assert_says(&checked["report"]["error"], "stopped");
}

#[test]
fn a_history_that_cannot_be_written_costs_no_verdict() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    std::fs::remove_file(desk.path("practice/history.jsonl")).unwrap();
    std::fs::create_dir(desk.path("practice/history.jsonl")).unwrap();
    let mut editor = Editor::open(&desk);
    only(editor.judged(FILE, WRONG), "wrong-answer");
    assert_says(&editor.notified("window/showMessage")["message"], "not in your history");
}

#[test]
fn the_challenge_can_be_asked_for() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let hard = "[[cases]]\nname = \"hard\"\ntier = \"challenge\"\ninput.n = 200\nexpect = 400\n";
    desk.write("problems/double/cases/hard.toml", hard).write(FILE, RIGHT);
    let mut editor = Editor::open(&desk);
    assert_says(&editor.result("kata.check", FILE, Value::Null)["text"], "To master it");
    assert_says(
        &editor.result("kata.check", FILE, json!({"challenge": true}))["text"],
        "Mastered.",
    );
    assert_eq!(history(&desk, "mastered").len(), 1);
}

#[test]
#[ignore = "slow: it waits for the search's backstop"]
fn a_pass_whose_search_was_cut_short_is_a_warning_and_no_good_news() {
    let desk = started();
    desk.edit("problems/double/problem.toml", "time_ms = 400", "time_ms = 150");
    let mut editor = Editor::open(&desk);
    let slow = "fn double(n: i32) -> i32 { std::thread::sleep(std::time::Duration::from_millis(90)); 2 * n }";
    let warning = only(editor.judged("practice/double.rs", slow), "accepted");
    assert_eq!(warning["severity"], 2);
    assert_says(&warning["message"], "This verdict is incomplete");
    assert!(editor.all("window/showMessage").is_empty() && history(&desk, "check").is_empty());
}
