//! The build cache.

use std::process::{Command, Stdio};

use walkdir::WalkDir;

use crate::support::{Desk, Run};

fn check(desk: &Desk, file: &str) -> Command {
    let mut command = desk.command(&["check", "double", file, "--no-search"]);
    command.env("KATA_CACHE_DIR", desk.path("my cäche=1"));
    command
}

fn cached_files(desk: &Desk) -> Vec<walkdir::DirEntry> {
    WalkDir::new(desk.path("my cäche=1"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .collect()
}

#[test]
fn concurrent_runs_on_a_cold_and_tiny_cache_each_get_their_own_verdict() {
    let desk = Desk::with_double();
    let start = |number: i32| {
        let file = format!("{}.rs", number % 4);
        if number < 4 {
            desk.write(&file, format!("fn double(n: i32) -> i32 {{ {number} * n }}"));
        }
        check(&desk, &file)
            .env("KATA_CACHE_MIB", "0")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let runs: Vec<_> = (0..8).map(start).collect();
    for (number, run) in runs.into_iter().enumerate() {
        Run::from(run.wait_with_output().unwrap()).exits(i32::from(number % 4 != 2));
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn builds_are_reused_and_a_damaged_one_is_made_again() {
    let desk = Desk::with_double();
    desk.write("my.rs", "fn double(n: i32) -> i32 { 2 * n }");
    Run::of(&mut check(&desk, "my.rs")).exits(0);
    let builds = || {
        let libraries =
            cached_files(&desk).into_iter().filter(|file| file.file_name() == "solution.so");
        libraries
            .map(|file| (file.metadata().unwrap().modified().unwrap(), file.into_path()))
            .collect::<Vec<_>>()
    };
    let first = builds();
    assert_eq!(first.len(), 1);
    Run::of(&mut check(&desk, "my.rs")).exits(0);
    assert_eq!(builds(), first);

    for file in cached_files(&desk) {
        let bytes = std::fs::read(file.path()).unwrap();
        std::fs::write(file.path(), &bytes[..bytes.len() / 2]).unwrap();
    }
    Run::of(&mut check(&desk, "my.rs")).exits(0);
    desk.edit("my.rs", "2 *", "3 *");
    Run::of(&mut check(&desk, "my.rs")).exits(1);
}

#[test]
fn the_cache_stays_within_its_limit() {
    let desk = Desk::with_double();
    desk.write("my cäche=1/mine.txt", "not kata's");
    for number in 1..=6 {
        let source = format!(
            "static BULK: [u8; 400_000] = [{number}; 400_000]; fn double(n: usize) -> usize {{ std::hint::black_box(&BULK); 2 * n }}"
        );
        desk.write(&format!("{number}.rs"), source);
        Run::of(check(&desk, &format!("{number}.rs")).env("KATA_CACHE_MIB", "4")).exits(0);
    }
    let bytes: u64 = cached_files(&desk).iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(bytes <= 4 << 20, "{bytes}");
    assert_eq!(desk.read("my cäche=1/mine.txt"), "not kata's");
}

#[test]
fn an_unusable_cache_is_not_a_verdict() {
    let desk = Desk::with_double();
    desk.write("my.rs", "").write("my cäche=1", "a file");
    Run::of(&mut check(&desk, "my.rs"))
        .exits(2)
        .says("cannot use the cache")
        .says("KATA_CACHE_DIR");
}
