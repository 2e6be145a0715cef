//! Compiles the host and the built-in problems' Rust code, so that a learner needs no compiler but
//! their own language's. `kata` embeds the results.

mod fingerprint;
mod host;
mod library;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

// The modules below are kata's own, mounted at their usual paths. So the code that is compiled here is exactly what
// kata would compile at run time. Only a part of each module is used.

#[allow(dead_code)]
#[path = "../src/wording/excerpt.rs"]
mod wording;

#[allow(dead_code)]
#[path = "../src/value"]
mod value {
    mod signature;
    mod types;

    pub use signature::{Output, Signature};
    pub use types::Type;
}

#[path = "../src/problem/role.rs"]
mod role;

#[allow(dead_code)]
#[path = "../src/syntax"]
mod syntax {
    pub mod kinds;
    mod rewrite;
    #[path = "instrument/steps.rs"]
    pub mod steps;
    mod walk;
}

#[allow(dead_code)]
#[path = "../src/program"]
mod program {
    pub mod spelling;
}

#[path = "../languages/rust/backend/call.rs"]
mod call;

fn main() {
    // These folders are embedded in the binary, and cargo would not notice a new file in them.
    for folder in ["problems", "solutions", "languages", "lessons"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let out = PathBuf::from(variable("OUT_DIR"));
    fingerprint::export();
    host::compile(&out);
    library::compile(&out);
}

/// Reads an environment variable that cargo always sets.
fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Sorted, so that every build takes the files in the same order.
fn children(folder: impl AsRef<Path>) -> std::vec::IntoIter<PathBuf> {
    let folder = folder.as_ref();
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter()
}

fn run(command: &mut Command) {
    match command.status() {
        Ok(status) => assert!(status.success(), "{command:?} failed"),
        Err(error) => panic!("cannot start {command:?}: {error}"),
    }
}
