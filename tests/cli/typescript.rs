//! Stripping TypeScript's types. The conformance suite tests the rest of the language.

use std::process::Command;

use crate::support::{Run, repository_file};
use crate::toolchains::{is_installed, program, twice_over};

const RIGHT: &str = "function twiceOver(n: number): number { return 2 * n; }";

fn node_parses_typescript() -> bool {
    let mut node = Command::new(program("ts"));
    Run::of(node.args(["-e", "process.exit(module.constructor.stripTypeScriptTypes ? 0 : 1)"])).code
        == 0
}

#[test]
fn stripped_code_does_what_compiled_code_does() {
    if !is_installed("ts") {
        return;
    }
    let desk = twice_over();
    for name in ["syntax", "gaps", "modules"] {
        let source = repository_file(&format!("tests/fixtures/typescript/{name}.ts"));
        desk.judge_file("double", "my.ts", &source, "accepted");
        // No line has moved.
        let crashing = format!("{source}(null as any).field;\n");
        let report = desk.judge_file("double", "my.ts", &crashing, "runtime-error");
        let place = format!("my.ts:{}:", crashing.lines().count());
        assert!(report["message"].as_str().unwrap().contains(&place), "{report}");
    }
}

#[test]
fn a_syntax_error_has_its_line_and_a_type_error_is_no_verdict() {
    if !is_installed("ts") {
        return;
    }
    let desk = twice_over();
    for line in [
        "for (let i: number = 0; i < 3 i++) {}",
        "let total: = 0;",
        "function add(a: number b: number) {}",
        "const grid: number[][ = [];",
        "const é: 'é' = 'é'; const é = 1;",
    ] {
        let source = format!("interface Cell {{\n  row: number;\n}}\n{line}\n{RIGHT}");
        let report = desk.judge_file("double", "my.ts", &source, "compile-error");
        assert!(report["message"].as_str().unwrap().starts_with("my.ts:4: "), "{line}: {report}");
    }
    desk.judge_file(
        "double",
        "my.ts",
        &format!("const word: Unknown<string> = 1;\n{RIGHT}"),
        "accepted",
    );
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn what_kata_cannot_strip_is_not_blamed_on_the_file() {
    if !is_installed("ts") {
        return;
    }
    let desk = twice_over();
    let check = |code: &str| {
        desk.write("my.ts", format!("{RIGHT}\n{code}")).kata(&["check", "double", "my.ts"])
    };
    check("class A { @memoised go() {} }").exits(2).says("my.ts:2 has a decorator");
    let valid = "interface Callable { size: number\n<T>(item: T): T }";
    let invalid = "interface Cell { row: number column: number }";
    if node_parses_typescript() {
        check(valid).exits(0);
        check(invalid).exits(1).says("compile-error").says("my.ts:2");
    } else {
        check(valid).exits(2).says("cannot read the TypeScript at my.ts:");
        check(invalid).exits(2).says("cannot read the TypeScript at my.ts:2");
    }
    check(&format!("{valid}\nenum Colour {{ Red }}")).exits(2).says("cannot read the TypeScript");
}
