//! Rust files are taken as people really write them.

use crate::support::Desk;

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn real_files_are_accepted_as_they_are() {
    let desk = Desk::with_double();
    for source in [
        "impl Solution { pub fn double(n: i32) -> i32 { Self::twice(n) } fn twice(n: i32) -> i32 { 2 * n } }",
        "struct Solution; impl Solution { fn double(mut n: i32) -> i32 { n *= 2; n } } fn main() { panic!() }",
        "pub struct Solution {} impl Solution { fn double(&self, n: usize) -> u64 { 2 * n as u64 } }",
        "struct Solution(); impl Solution { fn double(n: &i32) -> i32 { double(*n, 2) } } fn double(n: i32, by: i32) -> i32 { n * by }",
        "struct Solver { by: i32 } impl Solver { fn new() -> Self { Solver { by: 2 } } fn double(&mut self, n: i32) -> i32 { n * self.by } }",
        "//! Notes.\n#![deny(warnings)]\n#![forbid(unsafe_code)]\nfn double(n: i32) -> i32 { 2 * n }\nfn main() {} // no line break",
        "use crate::Solution;\nuse super::*;\nimpl Solution { pub fn double(n: i32) -> i32 { 2 * n } }",
        "mod day { type Number = i32; fn double(n: Number) -> Number { crate::TWO * n } } const TWO: i32 = 2;",
        "#[cfg(test)] mod tests { fn double(_: i32) -> i32 { nonsense } } mod mine { pub fn double(n: i32) -> i32 { 2 * n } }",
        "struct Vec; struct String; mod kata {} /* größe → */ fn double(n: i32) -> i32 { 2 * n }",
        "trait T { fn double(n: i32) -> i32 { 0 } } #[cfg(test)] /* a */ #[inline] fn double() {} #[cfg(not(test))] fn double(n: i32) -> i32 { 2 * n }",
        "unsafe extern \"C\" { safe fn abs(n: i32) -> i32; } impl Solution { fn double(n: i32) -> i32 { let raw = 2; let r = &raw; r * abs(n) } }",
        "macro_rules! define { ($name:ident) => { fn $name(n: i32) -> i32 { 2 * n } } } define!(double);",
        // Only edition 2021, then only 2024.
        "fn double(n: i32) -> i32 { let gen = 2; gen * n }",
        "static mut SEEN: Vec<i32> = Vec::new(); fn double(n: i32) -> i32 { unsafe { SEEN.push(n) }; 2 * n }",
        "fn double(n: i32) -> i32 { if let Some(m) = n.checked_mul(2) && m > 0 { m } else { 0 } }",
    ] {
        desk.judge("double", source, "accepted");
    }
}

#[test]
fn parameters_may_be_borrowed_or_mutated() {
    let desk = Desk::new();
    let shapes = [
        "maze: &[Vec<i32>]",
        "maze: &Vec<Vec<u8>>",
        "maze: &mut [Vec<usize>]",
        "mut maze: Vec<&[i64]>",
    ];
    for parameter in shapes {
        desk.write(
            "my.rs",
            format!("fn min_turns({parameter}) -> isize {{ -(maze[0][0] as isize) }}"),
        );
        desk.kata(&["check", "min-turns", "my.rs", "--case", "one-wall"]).exits(0);
    }
    desk.write("my.rs", "fn uncompress(text: &str) -> &str { &text[..1] }");
    desk.kata(&["check", "uncompress", "my.rs", "--case", "one-letter"]).exits(0);
}

#[test]
fn files_from_windows_are_read() {
    let desk = Desk::with_double();
    let text = "\u{feff}impl Solution {\r\n    fn double(n: i32) -> i32 { 2 * n }\r\n}\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"// caf\xe9\nfn double(n: i32) -> i32 { 2 * n }"] {
        desk.write("my.rs", bytes).kata(&["check", "double", "my.rs"]).exits(0);
    }
    desk.report("double", &text.replace("n: i32", "n: bool").replace("2 * n", "0"))
        .says("my.rs:2: `double` does not have");
}

#[test]
fn a_wrong_signature_gets_a_sentence_and_no_harness_errors() {
    let desk = Desk::with_double();
    for (source, sentence) in [
        ("", "my.rs has no function named `double`."),
        ("fn doubel(n: i32) -> i32 { n }", "Did you mean to give `doubel` that name?"),
        (
            "\nfn double(n: i32, m: i32) -> i32 { n }",
            "my.rs:2: `double` takes 2 parameters, but the problem passes 1.",
        ),
        ("fn double(n: String) -> i32 { 0 }", "+ found fn double(n: String) -> i32"),
        ("fn double(n: i32) {}", "does not have the signature"),
        ("fn double(n: i32) -> Option<i32> { None }", "does not have the signature"),
        ("async fn double(n: i32) -> i32 { n }", "does not have the signature"),
    ] {
        let run = desk.report("double", source);
        run.exits(1)
            .says("compile-error")
            .says(sentence)
            .says("- expected fn double(n: i32) -> i32")
            .omits("kata");
    }
}

#[test]
fn syntax_errors_never_show_the_appended_call() {
    let desk = Desk::with_double();
    for source in [
        "fn double(n: i32) -> i32 { 2 * n",
        "fn double(n: i32) -> i32 { 2 * n }\nfn more()",
        "fn double(n: i32) -> i32 { n } /* open",
        "fn double(n: i32) -> i32 { n }\n#[derive(Debug)]",
    ] {
        desk.report("double", source)
            .exits(1)
            .says("compile-error")
            .says("--> my.rs:")
            .omits("kata");
    }
}

#[test]
fn errors_are_those_of_the_edition_that_the_file_is_for() {
    let desk = Desk::with_double();
    for start in ["let gen = 2;", "if let Some(m) = Some(n) && m > 0 {}"] {
        let report = desk.judge(
            "double",
            &format!("fn double(n: i32) -> i32 {{\n{start}\nnothing }}"),
            "compile-error",
        );
        assert_eq!(report["message"], "my.rs:3: cannot find value `nothing` in this scope");
    }
}

#[test]
fn pasted_non_breaking_spaces_get_one_line() {
    let run = Desk::with_double()
        .report("double", "fn double(n: i32) -> i32 {\n\u{a0}\u{a0}2\u{a0}*\u{a0}n\n}");
    run.exits(1)
        .says("my.rs:2: the file holds non-breaking spaces")
        .omits("unknown start of token");
}

#[test]
fn a_number_that_does_not_fit_is_never_wrapped() {
    let report = Desk::with_double().judge(
        "double",
        "fn double(n: i64) -> i64 { 2 * n + (1 << 32) }",
        "wrong-answer",
    );
    assert_eq!(report["message"], "the answer holds 4294967296, which does not fit `i32`");
}

#[test]
fn overflow_is_explained_and_the_checks_can_be_turned_off() {
    let desk = Desk::with_double();
    let run =
        desk.report("double", "fn double(n: i32) -> i32 { (n as u32 - 500 + 500) as i32 * 2 }");
    run.exits(1).says("attempt to subtract with overflow").says("--no-overflow-checks");
    desk.kata(&["check", "double", "my.rs", "--no-overflow-checks"]).exits(0);
    desk.kata(&["check", "double", "my.rs"]).exits(1);
}

#[test]
fn deep_nesting_cannot_crash_the_judge() {
    let nested =
        format!("fn double(n: {}i32{}) -> i32 {{ 0 }}", "(".repeat(50_000), ")".repeat(50_000));
    Desk::with_double().judge("double", &nested, "compile-error");
}
