//! `kata run --debug`, with each of a language's real debuggers.

use std::io::{Read, Write};
use std::os::unix::fs::symlink;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use regex::Regex;

use super::language::{Language, each_language, installed};
use crate::support::{Desk, Run};
use crate::toolchains::{skip, twice_over};

const WARNING: &str = "no limits and no sandbox";
/// Only a debugger that hangs waits this long.
const PATIENCE: Duration = Duration::from_secs(300);
/// A debugger is ready for a line when its output ends in its prompt, and it has been silent for this long.
const QUIET: Duration = Duration::from_millis(1500);

/// Runs `kata` on a terminal. Once that shows `stop`, each of the lines is typed at a prompt. Gives all that it showed.
fn converse(desk: &Desk, arguments: &[&str], stop: &Regex, lines: &str) -> String {
    let kata = desk.command(arguments);
    let mut command = CommandBuilder::new(kata.get_program());
    command.args(arguments);
    command.cwd(desk.path("."));
    kata.get_envs()
        .filter_map(|(name, it)| Some((name, it?)))
        .for_each(|(name, it)| command.env(name, it));
    command.env("TERM", "dumb");
    command.env("NO_COLOR", "1");
    let size = PtySize { rows: 500, cols: 300, ..PtySize::default() };
    let terminal = native_pty_system().openpty(size).unwrap();
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let (mut screen, mut keys) =
        (terminal.master.try_clone_reader().unwrap(), terminal.master.take_writer().unwrap());
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(length @ 1..) = screen.read(&mut bytes) {
            let _ = sender.send(bytes[..length].to_vec());
        }
    });
    let (mut shown, mut lines, mut silence) = (Vec::new(), lines.lines(), Duration::ZERO);
    // How much had been shown when the last line was typed.
    let mut answered = 0;
    while silence < PATIENCE {
        match chunks.recv_timeout(QUIET) {
            Ok(chunk) => shown.extend(chunk),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
            Err(mpsc::RecvTimeoutError::Timeout) => {
                silence += QUIET;
                let text = String::from_utf8_lossy(&shown);
                let has_stopped =
                    text.split_once(WARNING).is_some_and(|(_, rest)| stop.is_match(rest));
                let is_prompt = shown.len() > answered && !shown.ends_with(b"\n");
                if let Some(line) = (has_stopped && is_prompt).then(|| lines.next()).flatten() {
                    writeln!(keys, "{line}").unwrap();
                    answered = shown.len();
                }
            }
        }
    }
    let _ = child.kill();
    child.wait().unwrap();
    String::from_utf8_lossy(&shown).into_owned()
}

#[test]
#[ignore = "slow: it goes through every language, and needs their debuggers"]
fn each_debugger_stops_in_the_function_and_the_answer_is_judged() {
    // How the debuggers say where they have stopped.
    let stop = Regex::new(r"my file\.\w+[:(]\d+|subsets\(\), line=").unwrap();
    each_language(|language| {
        let (desk, file) = (Desk::new(), format!("größe's/my file.{}", language.extension()));
        desk.write(&file, language.snippet("teaching.subsets").source());
        for session in language.snippets("debugger.session") {
            let arguments =
                ["run", "subsets", &file, "nums=[3,7]", "--debug", "--debugger", &session.name];

            let shown = converse(&desk, &arguments, &stop, &session.source());
            if shown.contains("which was not found") {
                skip(&session.name, &shown.into());
                continue;
            }
            let (_, after_start) = shown.split_once(WARNING).unwrap_or_else(|| panic!("{shown}"));
            for wanted in [&session.says, "right on this input"] {
                assert!(after_start.contains(wanted), "{wanted:?} is not in:\n{shown}");
            }
        }
    });
}

#[test]
fn a_debugger_that_is_missing_or_unknown_is_named() {
    let has_several = |it: &Language| it.snippets("debugger.session").len() > 1;
    let Some(language) = installed().into_iter().rfind(has_several) else { return };
    let (desk, file) = (twice_over(), language.file());
    desk.write(&file, language.snippet("file.slip").source());
    let names = language.snippets("debugger.session").into_iter().map(|session| session.name);
    let names = names.collect::<Vec<_>>().join(" or ");
    let arguments = ["run", "double", &file, "--debug"];
    desk.kata(&[&arguments[..], &["--debugger", "ed"]].concat()).exits(2).says(&names);
    desk.kata(&[&arguments[..], &["--format", "json"]].concat())
        .exits(2)
        .says("cannot be used with --format json");

    // A PATH with every program but the debuggers.
    fs::create_dir(desk.path("bin")).unwrap();
    let folders =
        env::split_paths(&env::var_os("PATH").unwrap()).flat_map(fs::read_dir).collect::<Vec<_>>();
    for program in folders.into_iter().flatten().flatten() {
        if !names.split(' ').any(|name| program.file_name() == name) {
            let _ = symlink(program.path(), desk.path("bin").join(program.file_name()));
        }
    }
    Run::of(desk.command(&arguments).env("PATH", desk.path("bin")))
        .exits(2)
        .says(&format!("--debug needs {names}"))
        .says("install");
}
