//! Types, bounds and values: reading, encoding, generating and shrinking them.

// With no wildcard arms, adding a type makes the compiler point to every match that must handle it.
#![deny(clippy::wildcard_enum_match_arm)]

mod binary_tree;
mod bounds;
pub mod damage;
mod data;
mod domain;
mod edits;
pub mod enumerate;
mod float;
mod float_range;
mod input;
pub mod lookalikes;
pub mod minimise;
mod mismatch;
pub mod mutate;
#[path = "../../languages/rust/harness/random.rs"]
mod random;
pub mod read;
pub mod sample;
mod shape;
mod signature;
mod stream;
mod text_file;
mod tolerance;
mod types;
pub mod wire;

pub use binary_tree::BinaryTree;
pub use bounds::{Bounds, Lengths, cell_name, ragged_row};
pub use data::{List, Value};
pub use domain::Domain;
pub use float::Float;
pub use float_range::FloatRange;
pub use input::{Input, fingerprint, size};
pub use mismatch::{Detail, Excerpt, ItemDiff, Listed, Mismatch};
pub use random::Random;
pub use shape::Shape;
pub use signature::{Output, Signature};
pub use tolerance::Tolerance;
pub use types::{Layout, Type};

/// Property tests try the same inputs in every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
