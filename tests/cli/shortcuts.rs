//! Work that is skipped, remembered or done ahead changes no result.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::{Desk, Run, case_verdicts};
use crate::toolchains::{is_installed, program};

fn write_script(desk: &Desk, name: &str, commands: &str) {
    desk.write(name, format!("#!/bin/sh\n{commands}\n"));
    fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn rustup_is_asked_again_only_when_its_choice_may_have_changed() {
    let desk = Desk::with_double();
    let sysroot = Run::of(Command::new("rustc").arg("--print=sysroot")).stdout;
    let (log, rustc) = (desk.path("asked"), format!("{}/bin/rustc", sysroot.trim()));
    write_script(&desk, "bin/rustup", &format!("echo >> {log:?}\nexec {rustc:?} \"$@\""));
    symlink("rustup", desk.path("bin/rustc")).unwrap();
    desk.write("home/settings.toml", "one").write("home/toolchains/one", "");
    let times_asked = |toolchain: &str| {
        let mut check = desk.command(&["check", "double", "--reference"]);
        check.env("KATA_RUSTC", desk.path("bin/rustc")).env("RUSTUP_HOME", desk.path("home"));
        Run::of(check.env("RUSTUP_TOOLCHAIN", toolchain)).exits(0);
        desk.read("asked").lines().count()
    };
    assert_eq!([times_asked("one"), times_asked("one"), times_asked("two")], [1, 1, 2]);
    desk.write("home/settings.toml", "two");
    assert_eq!(times_asked("two"), 3);
    desk.write("home/toolchains/two", "");
    assert_eq!(times_asked("two"), 4);
    // Another version manager's shim.
    fs::rename(desk.path("bin/rustup"), desk.path("bin/rustc")).unwrap();
    assert_eq!([times_asked("two"), times_asked("two")], [5, 6]);
}

fn make_venv(desk: &Desk, folder: &str) {
    let mut python = Command::new(program("py"));
    Run::of(python.args(["-m", "venv", "--without-pip"]).arg(desk.path(folder))).exits(0);
}

#[test]
fn pyenv_is_asked_again_only_when_its_choice_may_have_changed() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    make_venv(&desk, "pyenv/versions/one");
    let shim = format!(
        "PYENV_ROOT={:?}; echo >> $PYENV_ROOT/asked\n\
         exec $PYENV_ROOT/versions/${{PYENV_VERSION:-$(cat $PYENV_ROOT/version)}}/bin/python3 \"$@\"",
        desk.path("pyenv")
    );
    write_script(&desk, "pyenv/shims/python3", &shim);
    desk.write("pyenv/version", "one").write("my.py", "def double(n): return 2 * n");
    let times_asked = |version: &str, code: i32| {
        let mut check = desk.command(&["check", "double", "my.py", "--no-search"]);
        check.env("KATA_PYTHON", desk.path("pyenv/shims/python3")).env_remove("PYENV_DIR");
        Run::of(check.env("PYENV_VERSION", version)).exits(code);
        desk.read("pyenv/asked").lines().count()
    };
    assert_eq!([times_asked("", 0), times_asked("", 0), times_asked("one", 0)], [1, 1, 2]);
    make_venv(&desk, "pyenv/versions/two");
    assert_eq!([times_asked("", 0), times_asked("", 0)], [3, 3]);
    desk.write("pyenv/version", "two");
    assert_eq!([times_asked("", 0), times_asked("", 0)], [4, 4]);
    fs::remove_file(desk.path("pyenv/versions/two/bin/python3")).unwrap();
    assert!(times_asked("", 2) > 4);
}

#[test]
fn python_finds_installed_packages_however_they_are_imported() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    make_venv(&desk, "venv");
    let library = fs::read_dir(desk.path("venv/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(library.join("site-packages/factors.py"), "TWO = 2").unwrap();
    for start in [
        "from factors import TWO",
        "import os, factors\nTWO = factors.TWO",
        "import os; from factors import *",
        "from typing import List\nTWO = __import__('factors').TWO",
        "import importlib\nTWO = importlib.import_module('factors').TWO",
        "TWO = len([exit, quit, help][:2])",
    ] {
        desk.write("my.py", format!("{start}\ndef double(n): return TWO * n"));
        let mut check = desk.command(&["check", "double", "my.py", "--no-search"]);
        Run::of(check.env("KATA_PYTHON", desk.path("venv/bin/python3"))).exits(0);
    }
}

#[test]
fn cases_that_run_side_by_side_are_judged_as_if_in_turn() {
    let desk = Desk::with_double();
    let cases = (60..200).map(|n| format!("[[cases]]\ninput.n = {n}\nexpect = {}\n", 2 * n));
    desk.write("problems/double/cases/many.toml", cases.collect::<String>());
    // The case of 70 is too slow to count as light, but within the limit.
    let source = "fn double(n: i32) -> i32 {
        if n == 70 { std::thread::sleep(std::time::Duration::from_millis(250)); }
        if n == 190 { loop { std::hint::black_box(n); } }
        assert_ne!(n, 150);
        if n == 65 { 0 } else { 2 * n }
    }";
    let report = desk.judge("double", source, "wrong-answer");
    let verdict = |n| match n {
        65 => "wrong-answer",
        150 => "runtime-error",
        190 => "time-limit",
        191.. => "skipped",
        _ => "accepted",
    };
    let expected: Vec<_> = [1, 50, 3].into_iter().chain(60..200).map(verdict).collect();
    assert_eq!(case_verdicts(&report), expected);
}

#[test]
fn a_hidden_input_is_generated_once() {
    let desk = Desk::with_double();
    let never_the_same = "fn generate(_: u64, _: i32) -> i32 {
        (std::time::UNIX_EPOCH.elapsed().unwrap().as_micros() % 100) as i32 + 100
    }";
    desk.write("problems/double/generator.rs", never_the_same).write(
        "problems/double/cases/h.toml",
        "[[cases]]\nhidden = true\ngenerate = { seed = 1, size = 1 }\nexpect_from_reference = true",
    );
    for student in ["ada", "bo"] {
        desk.write(&format!("class/{student}.rs"), "fn double(n: i32) -> i32 { n % 100 * 2 }");
    }
    let report = desk.json(&["grade", "class", "--pack", ".", "--no-search"], 1);
    for row in report["submissions"].as_array().unwrap() {
        let case = &row["cases"][3];
        let n: i32 = case["input"].as_str().unwrap().strip_prefix("n=").unwrap().parse().unwrap();
        assert_eq!(case["message"], format!("expected {}, got {}", 2 * n, 2 * n - 200));
    }
}
