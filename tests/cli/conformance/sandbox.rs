//! Each promise is tried twice: it has to fail in the sandbox, and to work without it.
#![cfg(target_os = "linux")]

use std::net::TcpListener;

use super::language::each_language;
use crate::sandbox::{assert_only_the_sandbox_stops, at, write_problem};
use crate::support::{Desk, Run};
use crate::toolchains::has_sandbox;

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_solution_is_confined_from_its_first_line() {
    if !has_sandbox() {
        return;
    }
    each_language(|language| {
        let (desk, file) = (Desk::new(), language.file());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let acts = [
            ("read", at(&desk, "secret")),
            ("write", at(&desk, "new")),
            ("connect", String::new()),
            ("spawn", String::new()),
        ];
        write_problem(desk.write("secret", "precious"), &acts);
        for solution in language.snippets("sandbox.trespass") {
            desk.write(
                &file,
                solution.with("@PORT", listener.local_addr().unwrap().port()).source(),
            );
            assert_only_the_sandbox_stops(|| desk.command(&["check", "t", &file]));
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_compiler_cannot_be_made_to_read_a_file_or_the_environment() {
    if !has_sandbox() {
        return;
    }
    let desk = Desk::new();
    write_problem(desk.write("secret", "true /* precious */"), &[("any", String::new())]);
    each_language(|language| {
        for solution in language.snippets("sandbox.compiler_reads") {
            let file = language.file();
            desk.write(&file, solution.source().replace("@SECRET", &at(&desk, "secret")));
            let check = || desk.command(&["check", "t", &file]);
            Run::of(check().env("SECRET", "precious").env("KATA_NO_SANDBOX", "1"))
                .says("expected false, got true");
            Run::of(check().env("SECRET", "precious"))
                .exits(1)
                .says("compile-error")
                .omits("precious");
        }
    });
}
