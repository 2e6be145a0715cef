//! `kata new --from` with a package in Kattis's format.

use serde_json::json;

use crate::support::Desk;
use crate::toolchains::is_installed;

const HALVE: &str = "print('Half:', int(input()) / 2)";

fn package(config: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", config).write("p/submissions/accepted/a.py", HALVE);
    for (name, input, answer) in [
        ("sample/1", "4", "HALF: 2.0"),
        ("secret/g/1", "7", "half: 3.5"),
        ("secret/g/2", "0", "half: 0.0"),
    ] {
        desk.write(&format!("p/data/{name}.in"), input)
            .write(&format!("p/data/{name}.ans"), answer);
    }
    desk
}

const NEW: [&str; 4] = ["new", "half", "--from", "p"];

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_legacy_package_keeps_its_limits_flags_and_labels() {
    if !is_installed("py") {
        return;
    }
    let desk = package(
        "author: A. Setter\nlicense: cc by-sa\nvalidator_flags: float_tolerance 1e-4\nlimits:\n  memory: 256\n  output: 2\n",
    );
    desk.write(
        "p/problem_statement/problem.en.tex",
        "\\problemname{Halves}\nHalve $n$.\n\\section*{Input}\nOne \\emph{number}, $n \\le 9$.",
    );
    desk.write("p/input_validators/v.ctd", "").write("p/submissions/accepted/b.kt", "");
    desk.write("p/submissions/accepted/near/main.py", "print('half:', int(input()) / 2 + 1e-6)");
    desk.write("p/submissions/wrong_answer/floor.py", "print('half:', int(input()) // 2)");
    // In this format a slow or crashing submission may be wrong on an earlier case.
    desk.write("p/submissions/run_time_error/zero.py", "print(1 / int(input()))");
    desk.write(
        "p/submissions/time_limit_exceeded/slow.py",
        "import time\nwhile time.process_time() < 3: pass",
    );
    let run = desk.kata(&NEW);
    run.exits(0)
        .says("submissions/accepted/b.kt (it is in none of kata's languages)")
        .says("Not used: input_validators")
        .says("5 times the slowest run that must not time out");
    let spec = json!(desk.read("problems/half/problem.toml").parse::<toml::Table>().unwrap());
    assert_eq!(
        spec["limits"],
        json!({"time_ms": 1000, "same_time_for_all": true, "memory_mib": 256, "output_mib": 2})
    );
    assert_eq!(spec["output"], json!({"tolerance": 1e-4, "ignore_case": true}));
    desk.kata(&["show", "half"])
        .says("Halves")
        .says("One number, n ≤ 9.")
        .says("By A. Setter.")
        .says("Sample sample/1")
        .omits("secret");

    desk.write("solutions/half/wrong_answer/floor.py", HALVE)
        .write("solutions/half/run_time_error/zero.py", "print(0)");
    desk.kata(&["verify", "half"])
        .exits(1)
        .says("survives the stored cases")
        .says("should get runtime-error");
    desk.write("solutions/half/accepted/near.py", "print(0)")
        .kata(&["verify", "half"])
        .exits(1)
        .says("near.py gets wrong-answer");
}

#[test]
fn an_output_validator_gets_its_files_arguments_and_feedback_folder() {
    let validators = [
        (
            "py",
            "import sys\nfeedback = open(sys.argv[3] + 'judgemessage.txt', 'w')\nn, got = int(open(sys.argv[1]).read()), input().split()[-1]\nif abs(float(got) - n / int(sys.argv[4])) < 1e-9 and open(sys.argv[2]).read(): sys.exit(42)\nfeedback.write('not half of %d' % n)\nsys.exit(43)",
        ),
        (
            "cpp",
            "#include <fstream>\n#include <iostream>\n#include \"codes.h\"\nint main(int argc, char **argv) { int n; double got; std::string word; std::ifstream(argv[1]) >> n; std::cin >> word >> got;\nif (got * atoi(argv[4]) == n) return RIGHT;\nstd::ofstream(argv[3] + std::string(\"judgemessage.txt\")) << \"not half of \" << n; exit(RIGHT + 1); }",
        ),
    ];
    for (extension, validator) in validators
        .into_iter()
        .filter(|(extension, _)| is_installed(extension) && is_installed("py"))
    {
        let desk = package(
            "problem_format_version: 2025-09\ntype: [pass-fail]\nname: {de: Halb, en: Half}\nlimits: {time_limit: 1.5}\nconstants: {two: 2}\n",
        );
        desk.write(&format!("p/output_validator/v.{extension}"), validator)
            .write("p/output_validator/codes.h", "const int RIGHT = 4{{two}};");
        for group in ["sample", "secret"] {
            desk.write(&format!("p/data/{group}/test_group.yaml"), "output_validator_args: ['2']");
        }
        desk.write("p/statement/problem.en.md", "Halve it.")
            .write("p/submissions/odd/x.py", "print('x', 1)");
        desk.write("p/submissions/submissions.yaml", "odd/*.{py,cpp}:\n  required: [WA]\n")
            .kata(&NEW)
            .exits(0);
        assert!(desk.read("solutions/half/mistakes.toml").contains("odd/x.py"));
        desk.judge_file("half", "my.py", "print('whatever', int(input()) * 0.5)", "accepted");
        assert_eq!(
            desk.judge_file("half", "my.py", "print('x', 2)", "wrong-answer")["message"],
            "not half of 7"
        );
        desk.write("problems/half/output_validator.py", "")
            .kata(&["check", "half", "my.py"])
            .exits(2)
            .says("must exit with 42");
    }
}

#[test]
fn what_kata_cannot_judge_truly_is_refused() {
    let rows = [
        ("validation: custom interactive", "", "", "this problem is interactive"),
        (
            "problem_format_version: 2025-09\ntype: [scoring, multi-pass]",
            "",
            "",
            "this problem is multi-pass",
        ),
        ("problem_format_version: 2031-01", "", "", "the format `2031-01`"),
        ("validation: custom", "output_validators/v.kt", "", "none of kata's languages"),
        ("validator_flags: fuzzy", "", "", "`fuzzy` is not a flag"),
        ("name: [", "", "", "cannot read p/problem.yaml"),
        (
            "",
            "data/secret/testdata.yaml",
            "output_validator_flags: case_sensitive",
            "under different flags",
        ),
        (
            "problem_format_version: 2025-09",
            "data/secret/g/1.yaml",
            "args: [a]",
            "gives the program arguments",
        ),
        (
            "validator_flag: case_sensitive",
            "",
            "",
            "the key `validator_flag`, which kata does not know",
        ),
        ("limits: {timelimit: 3}", "", "", "the key `timelimit`"),
        ("limits: {memory: 2 GB}", "", "", "`memory` must be a number"),
        ("limits: {code: 1}", "", "", "`code` to 1 KiB"),
        ("type: optimisation", "", "", "this problem is `optimisation`"),
        ("libraries: gmp", "", "", "`libraries`"),
        ("languages: kotlin python2", "", "", "allow only kotlin or python2"),
        ("", "static_validator/v.py", "", "static_validator/"),
        ("", "domjudge-problem.ini", "special_compare = 'near'", "`special_compare`"),
        ("", "data/secret/g/test_group.yaml", "tolerance: 1", "the key `tolerance`"),
        ("", "data/secret/g/2.yaml", "static_validation_score: 1", "`static_validation_score`"),
        ("", "data/testdata.yaml", "output_validator_flags: {a: b}", "a string or a list"),
        ("", "data/testdata.yaml", "grading: custom", "`grading: custom`"),
        ("", "data/secret/testdata.yaml", "grader_flags: sum always_accept", "`always_accept`"),
        ("", "submissions/submissions.yaml", "accepted: {permited: [AC]}", "the key `permited`"),
        ("", "submissions/submissions.yaml", "accepted: {use_for_time_limit: 2}", "lower or upper"),
    ];
    for (config, file, text, message) in rows {
        let desk = package(config);
        if !file.is_empty() {
            desk.write(&format!("p/{file}"), text);
        }
        desk.kata(&NEW).exits(2).says(message);
        assert!(!desk.path("problems").exists());
    }
}

const NEWER: &str = "problem_format_version: 2025-09\n";

fn spec(desk: &Desk) -> serde_json::Value {
    json!(desk.read("problems/half/problem.toml").parse::<toml::Table>().unwrap())
}

#[test]
fn constants_reach_the_flags_and_the_statement_and_languages_are_kept_to() {
    if !is_installed("py") {
        return;
    }
    let constants = "constants: {eps: 1e-3, most: {value: 1000, tex: 10^3}}\n";
    let statements = [
        ("md", "Up to {{most}}, or {{most.tex}}, not {{other}}.{{nextsample}}"),
        ("tex", r"Up to \constant{most}, or $\constant{most.tex}$, not {{other}}.\nextsample"),
    ];
    for (kind, statement) in statements {
        let desk =
            package(&format!("{NEWER}{constants}languages: [python3, kotlin]\nkeywords: [a]"));
        desk.write(&format!("p/statement/problem.en.{kind}"), statement);
        desk.write("p/data/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]");
        desk.write("p/submissions/accepted/old.py", "print 1");
        desk.write("p/submissions/submissions.yaml", "accepted/old.py: {language: python2}");
        desk.kata(&NEW).exits(0).says("allow only Python").says("it is in `python2`");
        assert_eq!(spec(&desk)["output"]["tolerance"], 1e-3);
        assert_eq!(
            desk.read("problems/half/statement.md").trim(),
            "Up to 1000, or 10^3, not {{other}}."
        );
        desk.kata(&["handout", "half", "--to", "out"]).exits(0);
        assert!(desk.read("out/problems/half/rules.toml").contains("python"));
        desk.report("half", "fn main() {}").exits(1).says("asks for Python");
    }
}

#[test]
fn an_ignored_sample_is_shown_and_decides_no_verdict() {
    if !is_installed("py") {
        return;
    }
    let desk = package("type: scoring");
    desk.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    desk.write("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted");
    desk.kata(&NEW).exits(0).says("`ignore_sample`").says("`accept_if_any_accepted`");
    desk.kata(&["show", "half"]).says("HALF: 2.0");
    desk.judge_file("half", "my.py", "print('half:', int(input()) % 4 * 3.5 / 3)", "accepted");

    let desk = package("");
    desk.write("p/data/testdata.yaml", "grader_flags: ignore_sample")
        .write("p/data/sample/1.ans", "no");
    desk.kata(&NEW).exits(0);
}

#[test]
fn a_sample_shows_its_out_file_and_is_judged_by_its_ans_file() {
    if !is_installed("py") {
        return;
    }
    let validator = "import sys\nsys.exit(42 if input().split()[-1] == open(sys.argv[2]).read().split()[-1] else 43)";
    for name in ["1.out", "1.ans.statement"] {
        let desk = package(NEWER);
        desk.write("p/output_validator/v.py", validator)
            .write("p/data/sample/1.ans", "private 2.0");
        desk.write(&format!("p/data/sample/{name}"), "public 2.0");
        desk.kata(&NEW).exits(0).omits("Not used");
        desk.kata(&["show", "half"]).says("public 2.0").omits("private");
        desk.write("my.py", "print(0)")
            .kata(&["check", "half", "my.py"])
            .exits(1)
            .says("public 2.0")
            .omits("private");
        desk.kata(&["handout", "half", "--to", "out"]).exits(0);
        assert_eq!(desk.read("out/problems/half/cases/sample/1.out").trim(), "public 2.0");
    }
}

#[test]
#[ignore = "slow: its submissions have to take their time"]
fn a_slow_submission_sets_the_limit_unless_it_opts_out_and_is_not_the_reference() {
    if !is_installed("py") {
        return;
    }
    let slow = "import time\nn = int(input())\nwhile n == 7 and time.process_time() < 0.7: pass\nprint('half:', n / 2)";
    for (settings, time_ms) in [("model_solution: true", 2000), ("use_for_time_limit: false", 1000)]
    {
        let desk = package(NEWER);
        desk.write("p/submissions/accepted/0.py", slow);
        desk.write("p/submissions/submissions.yaml", format!("accepted/0.py: {{{settings}}}"));
        desk.kata(&NEW).exits(0);
        assert_eq!(spec(&desk)["limits"]["time_ms"], time_ms);
        assert_eq!(desk.read("solutions/half/reference.py"), HALVE);
    }
}

#[test]
#[ignore = "slow: unchecked C++ has a precompiled header of its own"]
fn the_checks_are_turned_off_where_an_accepted_submission_needs_that() {
    let frame = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int table[2][4];
int main() { int n; scanf("%d", &n); volatile int unused; @ printf("half: %.1f\n", n / 2.0); }"#;
    let rows = [
        ("cpp", "unused = 2147483647 + n;", true),
        ("cpp", "std::vector<int> few(7); unused = few[n] + table[0][n];", true),
        ("c", "char *few = malloc(7); unused = few[n] + table[0][n]; memset(few, 0, n + 1);", true),
        ("c", "unused = n;", false),
    ];
    for (extension, slip, is_needed) in
        rows.into_iter().filter(|row| is_installed(row.0) && is_installed("py"))
    {
        let (desk, file) =
            (package("limits: {time_limit: 2}"), format!("p/submissions/accepted/b.{extension}"));
        let run = desk.write(&file, frame.replace('@', slip)).kata(&NEW);
        assert_eq!(run.exits(0).stdout.contains("runtime_checks"), is_needed, "{slip}");
        if is_needed {
            desk.kata(&["check", "half", &file]).exits(0);
            desk.edit("problems/half/problem.toml", "runtime_checks = false", "");
            assert_eq!(desk.json(&["check", "half", &file], 1)["verdict"], "runtime-error");
        }
    }
}

#[test]
#[ignore = "slow: it builds a standalone program"]
fn a_function_without_checks_may_still_free_its_input() {
    if !is_installed("c") {
        return;
    }
    let desk = Desk::new();
    let spec = "format = 1\ntitle = 't'\nfunction = 'last'\nreturns = 'int'\nruntime_checks = false\n\
                [[params]]\nname = 'nums'\ntype = 'list<int>'\n[[cases]]\ninput.nums = [1, 2]\nexpect = 2";
    desk.write("problems/last/problem.toml", spec);
    let source = "int last(int *nums, int size) { volatile int past = nums[size]; int it = nums[size - 1]; free(nums); return it; }";
    desk.judge_file("last", "my.c", source, "accepted");
    desk.kata(&["run", "last", "my.c", "--standalone", "out"]).exits(0);
    let mut script = std::process::Command::new("sh");
    crate::support::Run::of(script.arg(desk.path("out/run.sh"))).exits(0).says("2");
}
