//! A signal from outside is a fault of the machine. One that a solution sends itself is its own.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Desk, Run};
use crate::toolchains::{is_installed, twice_over};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Solution,
    Host,
}

fn children(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists
        .flat_map(|list| list.split_whitespace().flat_map(str::parse).collect::<Vec<_>>())
        .collect()
}

fn command_line(pid: u32) -> String {
    fs::read_to_string(format!("/proc/{pid}/cmdline")).unwrap_or_default()
}

/// The hosts that `kata` has started, each with the solution that it is running.
fn running(kata: &Child) -> Vec<(u32, u32)> {
    let hosts =
        children(kata.id()).into_iter().filter(|pid| command_line(*pid).contains("kata-host"));
    hosts.flat_map(|host| children(host).into_iter().map(move |child| (host, child))).collect()
}

fn send(signal: &str, pid: u32) -> bool {
    let kill = format!("kill -s {signal} {pid}");
    Command::new("sh").args(["-c", &kill]).output().unwrap().status.success()
}

fn start(desk: &Desk, file: &str) -> Child {
    let mut command = desk.command(&["check", "double", file, "--case", "fifty"]);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Checks `file`, and signals up to `times` of its runs, each once it has lasted a moment.
pub fn check_under_fire(
    desk: &Desk,
    file: &str,
    target: Target,
    signal: &str,
    times: usize,
) -> Run {
    let mut kata = start(desk, file);
    let (mut seen, mut hits) = (std::collections::HashMap::new(), Vec::new());
    while kata.try_wait().unwrap().is_none() {
        for (host, solution) in running(&kata) {
            let age = seen.entry(solution).or_insert_with(Instant::now).elapsed();
            let is_due = age > Duration::from_millis(100) && !hits.contains(&solution);
            let pid = if target == Target::Host { host } else { solution };
            if is_due && hits.len() < times && send(signal, pid) {
                hits.push(solution);
            }
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(!hits.is_empty(), "{file} was never signalled");
    kata.wait_with_output().unwrap().into()
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_solution_that_is_terminated_once_or_suspended_is_run_again() {
    let (desk, file) = (twice_over(), "practice/double.rs");
    desk.edit("problems/double/problem.toml", "time_ms = 400", "time_ms = 1000");
    let sleep = "std::thread::sleep(std::time::Duration::from_millis(300))";
    desk.write(file, format!("fn twice_over(n: i32) -> i32 {{ {sleep}; 2 * n }}"));
    for signal in ["TERM", "STOP"] {
        check_under_fire(&desk, file, Target::Solution, signal, 1).exits(0);
    }
}

#[test]
fn a_compiler_ends_when_kata_is_killed() {
    if !is_installed("cpp") {
        return;
    }
    let desk = twice_over();
    // Each constant takes the compiler a fraction of a second, and there are 200 of them.
    let slow = "constexpr long spin(long seed) { for (int i = 0; i < 200000; i++) seed ^= i; return seed; }\n";
    let constants: String =
        (0..200).map(|n| format!("constexpr long c{n} = spin({n});\n")).collect();
    let mut kata = start(desk.write("my.cpp", format!("{slow}{constants}")), "my.cpp");
    let id = kata.id();
    // clang compiles in the driver's own process, and g++ in one that the driver starts.
    let depth = if crate::toolchains::is_clang() { 1 } else { 2 };
    let compiler = loop {
        let processes =
            (0..depth).fold(vec![id], |all, _| all.into_iter().flat_map(children).collect());
        if let Some(pid) =
            processes.into_iter().find(|pid| command_line(*pid).contains("kata_solution"))
        {
            break pid;
        }
        assert!(kata.try_wait().unwrap().is_none(), "no compiler was seen");
        std::thread::sleep(Duration::from_millis(5));
    };
    kata.kill().unwrap();
    kata.wait().unwrap();
    let killed = Instant::now();
    while !command_line(compiler).is_empty() {
        assert!(killed.elapsed() < Duration::from_secs(5), "the compiler lives on");
        std::thread::sleep(Duration::from_millis(5));
    }
}
