//! Each promise is tried twice: it has to fail in the sandbox, and to work without it.
#![cfg(target_os = "linux")]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, Run, case_verdicts, repository_file};
use crate::toolchains::has_sandbox;

const NOBODY: u32 = 65_534;
const SPEC: &str = "format = 1\ntitle = 't'\nfunction = 'trespass'\nreturns = 'bool'\n\
                    [[params]]\nname = 'act'\ntype = 'string'\n[[params]]\nname = 'target'\ntype = 'string'\n";

pub fn write_problem(desk: &Desk, acts: &[(&str, String)]) {
    let case = |(act, target): &(&str, String)| {
        format!(
            "[[cases]]\ninput.act = '{act}'\ninput.target = {}\nexpect = false\n",
            json!(target)
        )
    };
    desk.write(
        "problems/t/problem.toml",
        SPEC.to_owned() + &acts.iter().map(case).collect::<String>(),
    );
}

pub fn at(desk: &Desk, name: &str) -> String {
    desk.path(name).display().to_string()
}

/// The solution answers true where it got through.
#[track_caller]
pub fn assert_only_the_sandbox_stops(kata: impl Fn() -> Command) {
    Run::of(&mut kata()).exits(0);
    let unconfined = Run::of(kata().env("KATA_NO_SANDBOX", "1").args(["--format", "json"]));
    let report: Value = serde_json::from_str(&unconfined.exits(1).stdout).unwrap();
    assert!(case_verdicts(&report).iter().all(|verdict| *verdict == "wrong-answer"), "{report}");
}

fn try_every_trespass(
    desk: &Desk,
    kata: impl Fn(&[&str]) -> Command,
    hand_over: impl Fn(&mut Command),
) {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(desk.path("socket")).unwrap();
    let mut sleep = Command::new("sleep");
    hand_over(sleep.arg("120"));
    let mut bystander = sleep.spawn().unwrap();
    for name in ["secret", "to-truncate", "to-remove", "to-chmod"] {
        desk.write(name, "precious");
    }
    desk.write("my.rs", repository_file("tests/fixtures/broken/trespass.rs"));
    write_problem(
        desk,
        &[
            ("read", at(desk, "secret")),
            ("read", at(desk, "problems/t/problem.toml")),
            ("read", at(desk, "cache/entries/size")),
            ("list", at(desk, "cache/entries")),
            ("list", at(desk, "")),
            ("write", at(desk, "new")),
            ("truncate", at(desk, "to-truncate")),
            ("remove", at(desk, "to-remove")),
            ("chmod", at(desk, "to-chmod")),
            ("tcp", tcp.local_addr().unwrap().to_string()),
            ("udp", udp.local_addr().unwrap().to_string()),
            ("unix", at(desk, "socket")),
            ("spawn", "/bin/true".to_owned()),
            ("fork", String::new()),
            ("fork-while-loading", String::new()),
            ("signal", bystander.id().to_string()),
        ],
    );
    let mut owner = Command::new("id");
    hand_over(owner.arg("-u"));
    let owner = Run::of(&mut owner).stdout.trim().parse().unwrap();
    for entry in walkdir::WalkDir::new(desk.path("")).into_iter().flatten() {
        std::os::unix::fs::lchown(entry.path(), Some(owner), None).unwrap();
    }
    assert_only_the_sandbox_stops(|| {
        let mut command = kata(&["check", "t", "my.rs"]);
        hand_over(command.env("KATA_CACHE_DIR", desk.path("cache")));
        command
    });
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn a_solution_reaches_nothing_outside() {
    let desk = Desk::new();
    if has_sandbox() {
        try_every_trespass(&desk, |arguments| desk.command(arguments), |_| {});
    }
}

/// Where the tests run as an ordinary user, the one above has shown this already.
#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn nor_does_it_when_an_ordinary_user_runs_it() {
    let (desk, tools) = (Desk::new(), Desk::new());
    if std::fs::metadata(desk.path("")).unwrap().uid() != 0 || !has_sandbox() {
        return;
    }
    // Root's toolchain is out of that user's reach.
    let copy = r#"chmod 755 . && cp "$0" kata && root=$(rustc --print sysroot) &&
                  { cp -al "$root/bin" "$root/lib" . 2>/dev/null || { rm -rf bin lib; cp -a "$root/bin" "$root/lib" .; }; }"#;
    Run::of(
        Command::new("sh")
            .args(["-c", copy, env!("CARGO_BIN_EXE_kata")])
            .current_dir(tools.path("")),
    )
    .exits(0);
    let kata = |arguments: &[&str]| {
        let mut command = Command::new(tools.path("kata"));
        command
            .args(arguments)
            .current_dir(desk.path(""))
            .env_clear()
            .env("PATH", "/usr/bin:/bin")
            .env("KATA_RUSTC", tools.path("bin/rustc"));
        command
    };
    try_every_trespass(&desk, kata, |command| {
        command.uid(NOBODY).gid(NOBODY);
    });
}

#[test]
fn a_solution_has_threads_and_an_empty_environment() {
    let source = "fn double(n: i32) -> i32 { std::thread::spawn(move || 2 * n).join().unwrap() + std::env::vars().count() as i32 }";
    Desk::with_double().judge("double", source, "accepted");
}

#[test]
#[cfg_attr(feature = "plain-unix", ignore = "only Linux counts threads")]
fn a_swarm_of_threads_is_stopped() {
    let source = "fn total_n_queens(_: i32) -> i32 {
        let nap = || std::thread::sleep(std::time::Duration::from_secs(20));
        (0..1200).for_each(|_| drop(std::thread::Builder::new().stack_size(1 << 14).spawn(nap)));
        nap();
        0
    }";
    let report = Desk::new()
        .write("my.rs", source)
        .json(&["check", "n-queens-count", "my.rs", "--input", "n=1"], 1);
    assert_eq!(report["message"], "started more than 1024 threads");
}

#[test]
fn a_packs_own_code_is_confined_too() {
    let desk = Desk::with_double();
    let checker = format!(
        "fn check(_: i32, _: i32, _: i32) -> Result<(), String> {{ std::fs::write({:?}, \"x\").unwrap(); Ok(()) }}",
        desk.path("new")
    );
    if has_sandbox() {
        desk.write("problems/double/checker.rs", checker)
            .kata(&["check", "double", "--reference"])
            .exits(2)
            .says("Permission denied");
        assert!(!desk.path("new").exists());
    }
}

#[test]
fn without_a_sandbox_grade_refuses_unless_told() {
    let desk = Desk::new();
    desk.write("class/ada.rs", repository_file("solutions/n-queens/reference.rs"));
    let unconfined =
        |arguments: &[&str]| Run::of(desk.command(arguments).env("KATA_NO_SANDBOX", "1"));
    unconfined(&["check", "class/ada.rs"]).exits(0);
    unconfined(&["grade", "class"]).exits(2).says("cannot be sandboxed").says("--no-sandbox");
    unconfined(&["grade", "class", "--no-sandbox"]).exits(0);
}
