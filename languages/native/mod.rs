//! What the languages that gcc and clang compile have in common.

mod compiler;
pub mod crash;
pub mod diagnostics;
mod glue;
pub mod own_files;
pub mod standalone;

pub use compiler::{Compiler, Family, LIBRARY_FILE, words};
pub use glue::Glue;
