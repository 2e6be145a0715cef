//! What is particular to one language, or to none. `conformance/` has what all of them share.

use std::collections::BTreeMap;
use std::process::Command;

use crate::support::{Desk, Run, repository_file};
use crate::toolchains::{is_installed, program, twice_over};

#[test]
#[ignore = "slow: it goes through many problems"]
fn plain_python_backtracking_is_accepted() {
    let desk = Desk::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/python");
    for file in std::fs::read_dir(folder).unwrap().flatten().filter(|_| is_installed("py")) {
        let name = file.file_name().into_string().unwrap();
        let Some(id) = name.strip_suffix(".py") else { continue };
        desk.judge_file(
            &id.replace('_', "-"),
            &name,
            &repository_file(&format!("tests/fixtures/python/{name}")),
            "accepted",
        );
    }
}

#[test]
fn a_toolchain_is_needed_only_when_it_is_used() {
    let desk = twice_over();
    let without = |arguments: &[&str]| {
        let variables =
            ["KATA_PYTHON", "KATA_CXX", "KATA_JAVA", "KATA_NODE"].map(|name| (name, "./absent"));
        Run::of(desk.command(arguments).envs(variables))
    };
    desk.write("my.rs", "fn twice_over(n: i32) -> i32 { 2 * n }").write("my.py", "");
    without(&["check", "double", "my.rs"]).exits(0);
    without(&["check", "double", "my.py"])
        .exits(2)
        .says("absent` was not found")
        .says("set KATA_PYTHON");
    without(&["doctor"])
        .exits(0)
        .says("✓ Rust self-test passed")
        .says("– Java")
        .says("Install a JDK");
    Run::of(desk.command(&["doctor"]).env("KATA_NODE", "true"))
        .exits(2)
        .says("✗ JavaScript `true` does not work");
}

#[test]
fn forbid_knows_every_name_that_python_gets_without_an_import() {
    if !is_installed("py") {
        return;
    }
    let script = "import json, preamble as p
supplied = lambda module: [name for name, home in p.homes().items() if name != home == module]
on_demand = {module: names.split() for module, names in p.ON_DEMAND.items()}
print(json.dumps({module: supplied(module) for module in p.STAR_IMPORTS.split()} | on_demand))";
    let harness = concat!(env!("CARGO_MANIFEST_DIR"), "/languages/python/harness");
    let run = Run::of(Command::new(program("py")).args(["-B", "-c", script]).current_dir(harness));
    let supplied: BTreeMap<String, Vec<String>> =
        serde_json::from_str(&run.exits(0).stdout).unwrap();
    let libraries: toml::Table =
        repository_file("languages/python/libraries.toml").parse().unwrap();
    assert!(supplied["itertools"].contains(&"product".to_owned()));
    for (module, mut names) in supplied {
        let listed =
            libraries["ready_made"].get(&module).and_then(|it| it.as_str()).unwrap_or_default();
        names.retain(|name| !listed.split_whitespace().any(|it| it == name));
        assert!(names.is_empty(), "add these to `{module}` in libraries.toml: {}", names.join(" "));
    }
}

#[test]
fn non_breaking_spaces_are_named() {
    let source = "fn double(n: i32) -> i32 { 2\u{a0}* n }";
    Desk::with_double()
        .report("double", source)
        .exits(1)
        .says("the file holds non-breaking spaces");
}
