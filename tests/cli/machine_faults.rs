//! Trouble with the machine is retried or is an error. It is never a verdict, and never remembered.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use walkdir::WalkDir;

use crate::support::{Desk, Run};
use crate::toolchains::{is_installed, twice_over};

const RIGHT: &str = "fn twice_over(n: i32) -> i32 { 2 * n }";

/// With a cache of its own. The stand-in compilers reach outside their folders, so there is no sandbox.
pub fn kata(desk: &Desk, arguments: &[&str]) -> Command {
    let mut command = desk.command(arguments);
    command.env("KATA_CACHE_DIR", desk.path("cache")).env("KATA_NO_SANDBOX", "1");
    for variable in ["KATA_RUSTC", "KATA_CC", "KATA_CXX", "KATA_JAVAC"] {
        if desk.path(variable).exists() {
            command.env(variable, desk.path(variable));
        }
    }
    command
}

pub fn grade(desk: &Desk) -> Command {
    let arguments = ["grade", "class", "--pack", ".", "--problem", "double", "--no-sandbox"];
    kata(desk, &arguments)
}

pub fn under_file_limit(blocks: u32, command: &Command) -> Run {
    under_ulimit(&format!("-f {blocks}"), command)
}

pub fn under_ulimit(limit: &str, command: &Command) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Run::of(shell.current_dir(command.get_current_dir().unwrap()))
}

/// Puts a script in the compiler's place that runs the file `fault` before it compiles a solution.
fn wrap_compiler(desk: &Desk, variable: &str, compiler: &str) {
    // kata would go round the script to the rustc in the real sysroot.
    let script = format!(
        "#!/bin/sh\ndesk='{}'\ncase \"$*\" in\n\
         --print=sysroot*) echo \"$desk\"; exec rustc --print=target-libdir ;;\n\
         *kata_solution.*) if grep -qs learner kata_solution.* && [ -f \"$desk/fault\" ]; then . \"$desk/fault\"; fi ;;\n\
         esac\nexec {compiler} \"$@\"\n",
        desk.path("").display()
    );
    desk.write(variable, script);
    fs::set_permissions(desk.path(variable), Permissions::from_mode(0o755)).unwrap();
}

fn faults_while_compiling(extension: &str, source: &str, variable: &str, compiler: &str) {
    if !is_installed(extension) {
        return;
    }
    let desk = twice_over();
    wrap_compiler(&desk, variable, compiler);
    let practice_file = format!("practice/double.{extension}");
    let mut edits = 0;
    let mut save_anew = || {
        edits += 1;
        let text = format!("// learner {edits}\n{source}");
        desk.write(&format!("class/ada.{extension}"), &text).write(&practice_file, &text);
    };

    let mut lasting = vec![
        "kill -9 $$",
        // Every write fails, as on a full disk.
        "trap '' XFSZ; ulimit -f 0",
    ];
    if ["c", "cpp"].contains(&extension) {
        // The driver lives to report that the compiler proper was killed.
        lasting.push("set -- -wrapper '/bin/sh,-c,kill -9 $$' \"$@\"");
    }
    for fault in lasting {
        save_anew();
        desk.write("fault", fault);
        Run::of(&mut grade(&desk)).exits(2).says("was not judged").omits("compile-error");
        Run::of(&mut kata(&desk, &["check", "double", &practice_file]))
            .exits(2)
            .says("for a reason that is not in");
        assert!(!desk.path("practice/history.jsonl").exists(), "{fault}");
        fs::remove_file(desk.path("fault")).unwrap();
        Run::of(&mut grade(&desk)).exits(0);
    }

    let passing = [
        "kill -9 $$",
        "rm -r \"$desk/cache\"",
        "find \"$desk/cache\" -name '*.rlib' -delete -o -name 'prelude.*' -delete -o -name 'Wire*' -delete",
    ];
    for fault in passing {
        save_anew();
        desk.write("fault", format!("rm \"$desk/fault\"; {fault}"));
        Run::of(&mut grade(&desk)).exits(0).says("100");
        assert!(!desk.path("fault").exists(), "{fault}");
    }
}

#[test]
#[ignore = "slow: it starts from an empty cache"]
fn faults_while_compiling_rust_are_not_the_learners() {
    faults_while_compiling("rs", RIGHT, "KATA_RUSTC", "rustc");
}

#[test]
#[ignore = "slow: it starts from an empty cache"]
fn faults_while_compiling_cpp_are_not_the_learners() {
    faults_while_compiling("cpp", "int twiceOver(int n) { return 2 * n; }", "KATA_CXX", "g++");
}

#[test]
#[ignore = "slow: it starts from an empty cache"]
fn faults_while_compiling_c_are_not_the_learners() {
    faults_while_compiling("c", "int twiceOver(int n) { return 2 * n; }", "KATA_CC", "gcc");
}

#[test]
#[ignore = "slow: it starts from an empty cache"]
fn faults_while_compiling_java_are_not_the_learners() {
    let source = "class Solution { int twiceOver(int n) { return 2 * n; } }";
    faults_while_compiling("java", source, "KATA_JAVAC", "javac");
}

#[test]
fn a_line_that_does_not_fit_on_the_disk_is_left_out_of_the_history_whole() {
    let desk = Desk::new();
    desk.kata(&["start", "subsets", "--lang", "python"]).exits(0);
    // One block is 512 bytes, of which 12 are left.
    let history = format!("{:\n<500}", desk.read("practice/history.jsonl"));
    desk.write("practice/history.jsonl", &history);
    under_file_limit(1, &desk.command(&["solution", "subsets", "--yes"])).says("File too large");
    assert_eq!(desk.read("practice/history.jsonl"), history);
}

#[test]
#[ignore = "slow: it starts from an empty cache"]
fn a_cache_that_is_deleted_during_why_is_made_again() {
    // The first edited copy that gives the right answer deletes it.
    let sources = [
        (
            "py",
            "import os\ndef twice_over(n):\n    answer = n - n\n    if answer == 2 * n != 0:\n        os.system('cd DESK && rm fault && rm -r cache')\n    return answer\n",
        ),
        (
            "js",
            "function twiceOver(n) {\n  const answer = n - n;\n  if (n && answer === 2 * n) require('child_process').spawnSync('/bin/sh', ['-c', 'cd DESK && rm fault && rm -r cache']);\n  return answer;\n}\n",
        ),
    ];
    for (extension, source) in sources.into_iter().filter(|(extension, _)| is_installed(extension))
    {
        let (desk, file) = (twice_over(), format!("my.{extension}"));
        desk.write(&file, source.replace("DESK", &desk.path("").to_string_lossy()))
            .write("fault", "");
        let run = Run::of(&mut kata(&desk, &["why", "double", &file, "--fix"]));
        run.exits(1).says("n + n").omits("harness");
        assert!(!desk.path("fault").exists(), "{extension}");
    }
}

#[test]
fn a_write_that_fails_leaves_no_empty_stub_or_problem() {
    let desk = Desk::new();
    desk.kata(&["start", "subsets", "--lang", "python"]).exits(0);
    for arguments in [&["start", "permutations"][..], &["new", "coin-sums"]] {
        let files = || {
            let all = WalkDir::new(desk.path("")).sort_by_file_name().into_iter().flatten();
            all.filter(|file| file.file_type().is_file()).map(|file| file.into_path()).collect()
        };
        let before: Vec<_> = files();
        under_file_limit(0, &desk.command(arguments)).exits(2).says("File too large");
        assert_eq!(files(), before);
        desk.kata(arguments).exits(0);
    }
    assert!(desk.read("practice/permutations.py").contains("class Solution"));
    desk.kata(&["show", "coin-sums"]).exits(0);
}

#[test]
fn a_submission_that_cannot_be_read_gets_no_score() {
    let desk = twice_over();
    desk.write("class/ada.rs", RIGHT).write("class/bo.rs", RIGHT);
    fs::set_permissions(desk.path("class/bo.rs"), Permissions::from_mode(0o000)).unwrap();
    let mut command = grade(&desk);
    if fs::read(desk.path("class/bo.rs")).is_ok() {
        // Root may read anything, unless it gives that right up.
        let mut limited = Command::new("setpriv");
        limited.arg("--bounding-set=-dac_override,-dac_read_search");
        limited.arg(command.get_program()).args(command.get_args()).current_dir(desk.path(""));
        limited.env("KATA_CACHE_DIR", desk.path("cache"));
        command = limited;
    }
    let run = Run::of(command.args(["--format", "json"]));
    run.exits(2).says("bo.rs cannot be read");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["submissions"][0]["score"], 100.0);
    assert!(report["submissions"][1]["score"].is_null());
}
