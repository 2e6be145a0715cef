//! Hashes the code that generates inputs. The hash is part of their cache key, so they stay cached when `kata` is
//! rebuilt without a change to that code.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::children;

const FOLDERS: [&str; 4] = ["src/judge", "src/problem", "src/value", "languages/rust/harness"];

pub fn export() {
    let mut hasher = DefaultHasher::new();
    FOLDERS.iter().for_each(|folder| println!("cargo::rerun-if-changed={folder}"));
    let mut unseen: Vec<_> = FOLDERS.iter().flat_map(children).collect();
    while let Some(path) = unseen.pop() {
        if path.is_dir() {
            unseen.extend(children(path));
        } else {
            fs::read(path).ok().hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=KATA_GENERATOR_HASH={}", hasher.finish());
}
