//! Problems whose solutions are whole programs.

use std::fs::File;
use std::io::{BufWriter, Write};

use serde_json::json;

use crate::support::Desk;
use crate::toolchains::{has_sandbox, is_installed};

const SPEC: &str = "problems/sum/problem.toml";

/// Prints the sum of the numbers on its input.
pub fn sum() -> Desk {
    let desk = Desk::new();
    desk.write(
        SPEC,
        "format = 1\ntitle = 'Sum'\nkind = 'program'\n[limits]\ntime_ms = 1000\noutput_mib = 1\n",
    );
    desk.write("problems/sum/cases/sample/1.in", "1 2\n")
        .write("problems/sum/cases/sample/1.ans", "3\n");
    desk.write("problems/sum/cases/2.in", "\u{feff}10 20 30\r\n40")
        .write("problems/sum/cases/2.out", "100 \r\n");
    desk
}

const READ: &str = "let text = std::io::read_to_string(std::io::stdin()).unwrap(); let sum: i64 = text.split_whitespace().map(|w| w.parse::<i64>().unwrap()).sum();";

fn rust(rest: &str) -> String {
    format!("fn main() {{ {READ}\n{rest} }}")
}

#[test]
fn a_program_needs_a_main() {
    sum().judge("sum", "fn other() {}", "compile-error");
}

#[test]
fn a_java_program_needs_a_method_that_is_spelt_main() {
    if is_installed("java") {
        let source =
            "class Main { public static void Main(String[] a) { System.out.println(3); } }";
        let report = sum().judge_file("sum", "my.java", source, "compile-error");
        assert!(
            report["message"]
                .as_str()
                .unwrap()
                .contains("no function named `main`. Did you mean to give `Main`")
        );
    }
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn limits_and_confinement_hold_for_a_program() {
    let desk = sum();
    let flood = desk.judge(
        "sum",
        &rust("for _ in 0..3_000 { println!(\"{}\", \"x\".repeat(1000)); }"),
        "output-limit",
    );
    assert_eq!(flood["message"], "printed more than 1 MiB");
    desk.judge(
        "sum",
        &rust("let t = std::time::Instant::now(); while t.elapsed().as_secs() < 20 {}"),
        "time-limit",
    );
    if has_sandbox() {
        let (answer, scratch) = (desk.path("problems/sum/cases/2.out"), desk.path("scratch"));
        let peek = format!(
            "assert!(std::fs::read({answer:?}).is_err() && std::fs::write({scratch:?}, \"\").is_err()); println!(\"{{sum}}\");"
        );
        desk.judge("sum", &rust(&peek), "accepted");
    }
}

#[test]
fn a_wrong_output_is_shown_at_its_first_difference() {
    let desk = sum();
    desk.write("problems/sum/cases/sample/1.ans", "total\n3 apples\nbye\n");
    let run = desk.report("sum", &rust("println!(\"total\\n{sum} pears\\nbye\");"));
    run.exits(1).says("Case sample/1: line 2: expected `apples`, got `pears`").says("stdin │ 1 2");
    run.says("- expected 1 │ total - 2 │ 3 apples ^ 3 │ bye + got 1 │ total + 2 │ 3 pears ^")
        .says("kata why");
    let again = run.suggested("Run the whole case again:");
    desk.kata(&crate::support::words(&again)).exits(1).says("expected `apples`");
}

#[test]
fn outputs_are_compared_by_tokens_exactly_with_a_tolerance_or_by_a_checker() {
    let (desk, spec) = (sum(), sum().read(SPEC));
    let (indented, near) = (rust("println!(\"  {sum}\");"), rust("println!(\"{sum}.0001\");"));
    desk.judge("sum", &indented, "accepted");
    desk.judge("sum", &near, "wrong-answer");
    desk.write(SPEC, format!("compare = 'exact'\n{spec}")).judge("sum", &indented, "wrong-answer");
    desk.judge("sum", &rust("println!(\"{sum}\");"), "accepted");
    desk.write(SPEC, format!("{spec}[output]\ntolerance = 1e-3")).judge("sum", &near, "accepted");
    let checker = "fn check(_: &str, expected: &str, answer: &str) -> Result<(), String> { if answer.starts_with(expected.trim()) { Ok(()) } else { Err(\"it starts badly\".into()) } }";
    desk.write(SPEC, &spec)
        .write("problems/sum/checker.rs", checker)
        .judge("sum", &near, "accepted");
    assert_eq!(desk.judge("sum", &indented, "wrong-answer")["message"], "it starts badly");
}

#[test]
fn a_folder_of_pairs_is_imported_and_searched_once_it_has_a_generator() {
    let desk = Desk::new();
    for (name, input, output) in [("1", "1 2", "3"), ("10", "5 5 5", "15"), ("2", "0 10", "10")] {
        desk.write(&format!("tests/{name}.in"), input).write(&format!("tests/{name}.out"), output);
    }
    desk.write("tests/notes.pdf", "").write("right.rs", rust("println!(\"{sum}\");"));
    let run = desk.kata(&["new", "bare", "--from", "tests"]);
    run.exits(0)
        .says("The search for a failing input is off")
        .says("Not used: tests/notes.pdf")
        .says("the smallest, `1`");
    let wrong = rust("println!(\"{}\", sum.min(20));");
    let names = desk.judge("bare", &wrong, "accepted")["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["name"].clone())
        .collect::<Vec<_>>();
    assert_eq!(names, ["sample/1", "2", "10"]);

    desk.write(
        "generator.rs",
        "fn generate(_: u64, size: usize) -> String { \"7 \".repeat(size) }",
    );
    desk.kata(&["new", "full", "--from", "tests", "right.rs", "generator.rs"])
        .exits(0)
        .omits("is off");
    assert_eq!(
        desk.judge("full", &wrong, "wrong-answer")["counterexample"]["input"],
        json!({"stdin": "7 7 7 "})
    );
    assert_eq!(desk.json(&["run", "full", "right.rs", "stdin=4 4"], 0)["answer"], "8\n");
    desk.kata(&["add-case", "full", "stdin=9 9 9"]).exits(0);
    desk.write("class/ada/full.rs", &wrong).write("class/bo/full.rs", desk.read("right.rs"));
    let graded = desk.json(&["grade", "class", "--no-sandbox", "--pack", "."], 1).to_string();
    assert!(graded.contains("\"score\":100") && graded.contains("wrong-answer"), "{graded}");
    desk.write("tests/3.in", "")
        .kata(&["new", "lone", "--from", "tests"])
        .exits(2)
        .says("tests/3.in has no .ans or .out");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_case_of_100_mb_is_streamed() {
    let desk = sum();
    desk.edit(SPEC, "time_ms = 1000\noutput_mib = 1", "time_ms = 20000\noutput_mib = 200");
    std::fs::remove_dir_all(desk.path("problems/sum/cases")).unwrap();
    desk.write("problems/sum/cases/big.in", "");
    let mut file = BufWriter::new(File::create(desk.path("problems/sum/cases/big.in")).unwrap());
    (0..100_000).for_each(|line| writeln!(file, "{line:0>999}").unwrap());
    drop(file);
    std::fs::hard_link(
        desk.path("problems/sum/cases/big.in"),
        desk.path("problems/sum/cases/big.ans"),
    )
    .unwrap();
    let echo = "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); print!(\"extra\"); }";
    let mut kata = desk.write("my.rs", echo).command(&["check", "sum", "my.rs"]);
    let mut kata = kata.stdout(File::create(desk.path("report")).unwrap()).spawn().unwrap();
    let mut peak_kib = 0;
    while kata.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", kata.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok()
        });
        peak_kib = peak.unwrap_or(peak_kib);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let report = desk.read("report");
    assert!(
        report.contains("line 100001: extra output `extra`")
            && report.contains("100,000,000 bytes"),
        "{report}"
    );
    assert!(peak_kib < 64 << 10 && (peak_kib > 0 || !cfg!(target_os = "linux")), "{peak_kib} KiB");
}
