//! `kata lsp` can be left running all day, and leaves nothing behind.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::lsp_client::{Editor, FILE, RIGHT, WRONG, assert_says, history, patient, started};
use crate::processes::{signal, wait_until};
use crate::support::Desk;
use crate::toolchains::{has_sandbox, is_installed};

/// The fields of a process's `stat` from its state on. None once it has ended.
fn stat(pid: u32) -> Vec<String> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let fields = stat.rsplit(')').next().unwrap().split_whitespace().map(str::to_owned);
    Some(fields.collect::<Vec<_>>())
        .filter(|it| it.first().is_some_and(|state| state != "Z"))
        .unwrap_or_default()
}

fn descendants(pid: u32) -> Vec<u32> {
    let all = fs::read_dir("/proc").unwrap().flatten();
    let all = all.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    let children = all.filter(|child| stat(*child).get(1) == Some(&pid.to_string()));
    children.flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}

fn status(file: &str, key: &str) -> u64 {
    let status = fs::read_to_string(file).unwrap_or_default();
    let number = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
    number.map_or(0, |number| number.parse().unwrap())
}

/// How often any thread of the server or of its workers has been taken off a core. One that runs at all adds to it.
fn switches(server: u32) -> u64 {
    let tasks = |pid| fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let threads = descendants(server).into_iter().chain([server]).flat_map(tasks);
    let of_thread = |thread: fs::DirEntry| {
        let file = format!("{}/status", thread.path().display());
        status(&file, "voluntary_ctxt_switches:") + status(&file, "nonvoluntary_ctxt_switches:")
    };
    threads.map(of_thread).sum()
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn when_idle_neither_it_nor_its_workers_ever_wake() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::open(&desk);
    editor.judged(FILE, WRONG);
    let server = editor.server.id();
    assert!(!descendants(server).is_empty(), "workers stand by for the next save");
    // They take a moment to start. Anything that polls would never let a second pass.
    wait_until("nothing has run for a second", || {
        let before = switches(server);
        std::thread::sleep(Duration::from_secs(1));
        before > 0 && switches(server) == before
    });
}

#[test]
fn no_process_outlives_it_however_it_ends() {
    if !is_installed("py") {
        return;
    }
    let desk = patient();
    for ending in ["exit", "closed input", "TERM", "KILL"] {
        for is_busy in [false, true] {
            let mut editor = Editor::open(&desk);
            editor.judged(FILE, WRONG);
            if is_busy {
                editor.save_asleep();
            }
            let workers = descendants(editor.server.id());
            assert!(!workers.is_empty());
            match ending {
                "exit" => {
                    editor.request("shutdown", Value::Null);
                    editor.notify("exit", Value::Null);
                }
                "closed input" => assert_eq!(editor.leave(), Some(1)),
                name => signal(name, &editor.server),
            }
            editor.server.wait().unwrap();
            let have_ended = || workers.iter().all(|pid| stat(*pid).is_empty());
            if ending == "KILL" || cfg!(feature = "plain-unix") {
                wait_until("the workers have noticed", have_ended);
            }
            assert!(have_ended(), "{ending}");
        }
    }
    assert_eq!(history(&desk, "check").len(), 1, "a run that was ended is no attempt");
}

#[test]
fn a_confined_javac_waits_for_each_save_and_compiles_only_that_one() {
    if !is_installed("java") {
        return;
    }
    let (desk, file) = (Desk::with_double(), "practice/double.java");
    desk.kata(&["start", "double", "--lang", "java"]).exits(0);
    let mut editor = Editor::open(&desk);
    let server = editor.server.id();
    let waiting = || {
        let is_javac = |pid: &u32| {
            let command = fs::read_to_string(format!("/proc/{pid}/cmdline"));
            command.is_ok_and(|command| command.contains("WarmCompiler"))
        };
        let find = || descendants(server).into_iter().find(is_javac);
        wait_until("a compiler is waiting", || find().is_some());
        find().unwrap()
    };
    // The comment keeps an earlier run's builds from being reused, which would leave the compiler idle.
    let unique = format!("// {}\n", desk.path("").display());
    let solution = |body: &str| {
        format!("class Solution {{ int double_(int n) {{ return {body}; }} }} {unique}")
    };
    let two = "class Two { static int two = 2; }";
    assert_eq!(editor.judged(file, &solution("n")).len(), 1);

    let first = waiting();
    let sandbox = status(&format!("/proc/{first}/status"), "Seccomp_filters:");
    let own = status(&format!("/proc/{server}/status"), "Seccomp_filters:");
    assert_eq!(sandbox > own, has_sandbox());
    assert!(editor.judged(file, &(solution("Two.two * n") + two)).is_empty());
    assert!(stat(first).is_empty(), "it exits after one build");

    // The class of the last save is gone.
    waiting();
    assert_says(&editor.judged(file, &solution("Two.two * n"))[0]["message"], "cannot find symbol");

    // A compiler that has died is no fault of the solution's.
    let killed = Command::new("sh").args(["-c", &format!("kill -9 {}", waiting())]).status();
    assert!(killed.unwrap().success());
    assert!(editor.judged(file, &solution("n + n")).is_empty());

    let last = waiting();
    signal("KILL", &editor.server);
    wait_until("the compiler has ended with kata", || stat(last).is_empty());
}

#[test]
#[ignore = "slow: it judges a thousand saves"]
fn a_thousand_saves_leave_its_memory_threads_files_and_workers_as_they_were() {
    if !is_installed("py") {
        return;
    }
    let desk = started();
    let mut editor = Editor::showing_results(&desk);
    let server = editor.server.id();
    let mut saves = |numbers: std::ops::Range<usize>| {
        for number in numbers {
            // The history is read at each save, so its length must not count as growth.
            if number % 100 == 0 {
                desk.write("practice/history.jsonl", "");
            }
            // A search takes long, so most saves fail before it.
            let text = match number % 20 {
                9 => WRONG,
                19 => RIGHT,
                2 | 12 => "def double(n):\n    n[0]\n",
                _ => "def double(n:\n",
            };
            let text = format!("{text}# {number}\n");
            // Every fifth is cancelled by the next.
            if number % 5 == 0 {
                editor.save(FILE, &text);
            } else {
                assert_eq!(editor.judged(FILE, &text).is_empty(), number % 20 == 19);
            }
        }
        let held =
            ["task", "fd"].map(|it| fs::read_dir(format!("/proc/{server}/{it}")).unwrap().count());
        (status(&format!("/proc/{server}/status"), "RssAnon:"), held, descendants(server).len())
    };
    let (before, after) = (saves(0..100), saves(100..1_100));
    println!("KiB, threads and files, workers: {before:?}, then {after:?}");
    assert_eq!((after.1, after.2), (before.1, before.2));
    assert!(after.0 < before.0 + 1_024, "{} KiB became {} KiB", before.0, after.0);
}
