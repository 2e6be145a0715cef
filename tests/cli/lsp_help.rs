//! The lenses, actions and commands of `kata lsp`.

use serde_json::{Value, json};

use crate::lsp_client::{
    Editor, FILE, RIGHT, WRONG, assert_says, history, items, marked, started, with_edits,
};
use crate::support::Desk;
use crate::terminal::Terminal;
use crate::toolchains::is_installed;
use crate::why::SUBSETS;

const SUBSETS_FILE: &str = "practice/subsets.py";

fn with_subsets() -> Desk {
    let desk = Desk::new();
    desk.kata(&["start", "subsets", "--lang", "python"]).exits(0);
    desk
}

fn commands(lenses: &[Value]) -> Vec<&str> {
    lenses.iter().map(|lens| lens["command"]["command"].as_str().unwrap()).collect()
}

#[test]
fn lenses_stand_on_the_function_and_actions_offer_the_same() {
    let desk = started();
    let mut editor = Editor::open(&desk);
    let text = format!("# 😀\n\n{RIGHT}");
    editor.show(FILE, &text);
    let lenses = editor.lenses(FILE);
    let names = ["check", "why", "hint", "run", "trace", "next"].map(|it| format!("kata.{it}"));
    assert_eq!(commands(&lenses), names);
    for (lens, title) in lenses.iter().zip(editor.titles(FILE)) {
        assert_eq!(marked(&text, lens), "double");
        assert_eq!(lens["command"]["arguments"], json!([editor.uri(FILE)]));
        assert!(title.contains(lens["command"]["title"].as_str().unwrap()), "{title}");
    }
    assert!(editor.all("textDocument/publishDiagnostics").is_empty(), "opening runs nothing");
}

#[test]
fn the_line_at_fault_comes_only_when_asked_and_its_fix_only_while_the_text_is_the_same() {
    if !is_installed("py") {
        return;
    }
    let (desk, file) = (with_subsets(), SUBSETS_FILE);
    let mut editor = Editor::open(&desk);
    // With a byte order mark, Windows' line ends, and characters of two UTF-16 units before the fault.
    let slip = "_ = '😀é'; out.append(path)";
    let text = SUBSETS.replace("out.append(path[:])", slip).replace('\n', "\r\n");
    let before = editor.judged(file, &format!("\u{feff}{text}"));
    assert_eq!(before.iter().map(|it| marked(&text, it)).collect::<Vec<_>>(), ["subsets"]);
    assert!(editor.quick_fixes(file).is_empty() && history(&desk, "why").is_empty());

    let why = editor.result("kata.why", file, Value::Null);
    assert_eq!((&why["findings"][0]["lines"], &why["stopped"]), (&json!([4]), &json!("fixed")));
    assert!(why["fix"]["source"].is_null());
    assert_says(&editor.notified("window/showMessage")["message"], "practice/subsets.py:4");
    assert_eq!(history(&desk, "why").len(), 1);
    let [verdict, finding] = &editor.diagnostics(file)[..] else { panic!("{:#?}", editor.seen) };
    assert_eq!((verdict, &finding["code"]), (&before[0], &why["findings"][0]["kind"]));
    let at_fault = marked(&text, finding);
    assert!(["path", "out.append(path)"].contains(&at_fault.as_str()), "{at_fault}");

    let [fix] = &editor.quick_fixes(file)[..] else { panic!("{:#?}", editor.seen) };
    assert_says(&fix["title"], "that makes it pass");
    let edits = &fix["edit"]["changes"][editor.uri(file)];
    assert_eq!(edits[0]["range"]["start"]["line"], 3);
    let mended = with_edits(&text, edits);

    editor.type_in(file, &format!("\r\n{text}"));
    assert!(editor.quick_fixes(file).is_empty());
    assert_says(&editor.execute("kata.why", file)["error"]["message"], "save practice/subsets.py");
    editor.type_in(file, &text);
    assert_eq!(editor.quick_fixes(file).len(), 1, "undoing brings it back");
    assert_eq!(editor.judged(file, &text).len(), 2, "and saving the same text keeps it");

    assert!(editor.judged(file, &mended).is_empty());
    assert!(editor.quick_fixes(file).is_empty());
    assert_eq!(history(&desk, "check").last().unwrap()["verdict"], "accepted");
}

#[test]
#[ignore = "slow: it searches for a missing line"]
fn a_fix_that_adds_a_line_keeps_the_line_ends_and_what_is_outside_a_plug_ins_markers() {
    if !is_installed("py") {
        return;
    }
    let (desk, file) = (with_subsets(), SUBSETS_FILE);
    let right = format!("import driver\n# @lc code=start\n{SUBSETS}# @lc code=end\ndriver.run()\n");
    let right = right.replace('\n', "\r\n");
    let text = right.replace("            path.pop()\r\n", "");
    desk.write(file, &text);
    let mut editor = Editor::showing_results(&desk);
    let version = editor.type_in(file, &text);
    let why = editor.result("kata.why", file, json!({"fix": true}));
    assert!(editor.all("window/showMessage").is_empty());
    let change = &editor.quick_fixes(file)[0]["edit"]["documentChanges"][0];
    assert_eq!(change["textDocument"], json!({"uri": editor.uri(file), "version": version}));
    assert_eq!(with_edits(&text, &change["edits"]), right);
    assert_says(&why["fix"]["source"], "path.pop()");
}

#[test]
#[ignore = "slow: it searches for two edits"]
fn each_part_of_a_fix_is_offered_and_is_not_said_to_pass() {
    if !is_installed("py") {
        return;
    }
    let (desk, file) = (with_subsets(), SUBSETS_FILE);
    let text = SUBSETS.replace("path[:]", "path").replace("go(0)", "go(1)");
    desk.write(file, &text);
    let mut editor = Editor::open(&desk);
    editor.result("kata.why", file, Value::Null);
    let [whole, first, second] = &editor.quick_fixes(file)[..] else {
        panic!("{:#?}", editor.seen)
    };
    assert_says(&whole["title"], "the 2 edits that make it pass");
    for (fix, passes) in [(whole, true), (first, false), (second, false)] {
        assert_eq!(fix["isPreferred"], passes);
        assert_eq!(fix["title"].as_str().unwrap().contains("one part"), !passes);
        let edited = with_edits(&text, &fix["edit"]["changes"][editor.uri(file)]);
        assert_ne!(edited, text);
        desk.write("my.py", edited).kata(&["check", "subsets", "my.py"]).exits(i32::from(!passes));
    }
}

#[test]
fn run_and_trace_take_the_input_of_the_check_that_is_under_way() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::showing_results(&desk);
    editor.save(FILE, &WRONG.replace("    return", "    print('\\x1b[31mseen', n)\n    return"));
    let mut run = editor.result("kata.run", FILE, Value::Null);
    let text = run.as_object_mut().unwrap().remove("text").unwrap();
    assert_eq!((&run["input"], &run), (&json!({"n": 7}), &desk.json(&["run"], 1)));
    assert_eq!(text, desk.kata(&["run"]).stdout);
    assert!(!text.as_str().unwrap().contains('\x1b'));
    assert_eq!(editor.result("kata.run", FILE, json!({"input": ["n=4"]}))["answer"], 8);

    let mut trace = editor.result("kata.trace", FILE, Value::Null);
    let [text, html] =
        ["text", "html"].map(|it| trace.as_object_mut().unwrap().remove(it).unwrap());
    assert_eq!(trace, desk.json(&["trace"], 0));
    assert_says(&text, html.as_str().unwrap());
    assert!(std::fs::read_to_string(html.as_str().unwrap()).unwrap().contains("<html"));
    assert!(
        editor.all("window/showMessage").is_empty() && editor.all("window/showDocument").is_empty()
    );

    editor.save(FILE, "def double(n:\n");
    let unbuilt = editor.result("kata.trace", FILE, Value::Null);
    assert_eq!((&unbuilt["verdict"], unbuilt.get("html")), (&json!("compile-error"), None));
}

#[test]
fn hints_come_one_at_a_time_as_a_file_or_a_message_and_are_counted() {
    let desk = with_subsets();
    let mut plain = Editor::with(&desk, json!({"capabilities": {}}));
    assert_eq!(items(&plain.result("kata.hint", SUBSETS_FILE, Value::Null)["hints"]).len(), 1);
    assert_says(&plain.notified("window/showMessage")["message"], "Hint 1 of 3");

    let mut editor = Editor::with(&desk, json!({"clientInfo": {"name": "helix"}}));
    let hint = editor.result("kata.hint", SUBSETS_FILE, Value::Null);
    let shown = editor.notified("window/showDocument");
    let path = shown["uri"].as_str().unwrap().strip_prefix("file://").unwrap();
    let path = percent_encoding::percent_decode_str(path).decode_utf8().unwrap();
    assert_eq!(hint["text"], std::fs::read_to_string(&*path).unwrap());
    assert_says(&hint["text"], "Hint 2 of 3");
    assert_eq!(history(&desk, "hint").len(), 2);
    desk.kata(&["hint"]).says("Hint 3 of 3");
}

#[test]
fn next_starts_and_opens_another_problem_in_the_same_language() {
    let desk = Desk::new();
    let opens = json!({"capabilities": {"window": {"showDocument": {"support": true}}}});
    let mut editor = Editor::with(&desk, opens);
    let first = editor.request("workspace/executeCommand", json!({"command": "kata.next"}));
    assert_eq!(first["result"]["problem"], desk.json(&["next"], 0)["problem"]);

    desk.write("practice/letter_combinations.go", "package main");
    let next = editor.result("kata.next", "practice/letter_combinations.go", Value::Null);
    let file = next["file"].as_str().unwrap();
    assert!(file.ends_with(".go") && next["problem"] == "ant-maze" && desk.path(file).exists());
    assert_eq!(next["uri"], editor.uri(file));
    assert_eq!(editor.notified("window/showDocument")["uri"], next["uri"]);
    assert_eq!(desk.json(&["progress"], 0)["current"], next["problem"]);

    // The skip and the list are shared with the command line.
    assert_eq!(desk.json(&["next", "--list", "neetcode"], 0)["problem"], "subsets");
    assert_eq!(
        editor.result("kata.next", "practice/subsets.go", Value::Null)["problem"],
        "permutations"
    );
}

#[test]
fn a_mock_interview_gets_the_samples_alone_and_no_help() {
    if !is_installed("py") {
        return;
    }
    let (desk, file) = (started(), "practice/mock/double.1.py");
    desk.edit(
        "problems/double/problem.toml",
        "name = \"one\"",
        "name = \"one\"\ntier = \"sample\"",
    );
    let mut mock = Terminal::open(&desk, &["mock", "double"]);
    mock.shows("left");
    let mut editor = Editor::showing_results(&desk);
    for file in [FILE, file] {
        assert!(editor.judged(file, WRONG).is_empty());
        let [checked] = &editor.all("kata/checked")[..] else { panic!("{:#?}", editor.seen) };
        assert_says(&checked["text"], "right so far");
        let report = &checked["report"];
        assert_eq!((items(&report["cases"]).len(), &report["samples_only"]), (1, &json!(true)));
    }
    assert_eq!(commands(&editor.lenses(file)), ["kata.check", "kata.run"]);
    for command in ["kata.why", "kata.hint", "kata.trace", "kata.next"] {
        assert_says(&editor.execute(command, file)["error"]["message"], "until its mock interview");
    }
    assert_eq!(editor.result("kata.run", file, Value::Null)["input"], json!({"n": 1}));
    let failed = editor.judged(file, "def double(n):\n    return 3\n");
    assert_says(&failed[0]["message"], "Case one: n=1");
    assert!(["check", "hint", "why"].iter().all(|event| history(&desk, event).is_empty()));

    mock.press("q").ends();
    assert_says(&editor.judged(file, WRONG)[0]["message"], "n=7");
    assert_eq!(editor.lenses(file).len(), 6);
}
