//! Reads source code with tree-sitter. Each language supplies a [`Grammar`], so no code here names a language.
//!
//! The parser may stumble over macros or new syntax, so what it finds is only ever a guide. The
//! compiler alone decides whether a file is valid.

mod declarations;
mod dialect;
mod edits;
mod grammar;
mod imports;
mod instrument;
mod kinds;
mod names;
mod outline;
mod rewrite;
mod snippet;
mod switches;
mod traps;
mod tree;
mod trial;
mod walk;

pub use declarations::{Declaration, declarations};
pub use dialect::Work;
pub use edits::{
    Edit, Phrases, Reset, Slip, Tripwire, Wanted, edits, index_origins, loop_removals, memo_traps,
    operand_removals, resets, tripwires, with_edits,
};
pub use grammar::Grammar;
pub use imports::{Import, imports};
pub use instrument::{Instrumented, Known};
pub use kinds::Kinds;
pub use names::{Binding, Names, Use};
pub use outline::{Item, Kind, Outline};
pub use rewrite::{Splice, blank, spliced, with_insertions};
pub use snippet::{fill, words};
pub use switches::{Footprint, Switched, switched};
pub use traps::{Proof, Trap, traps};
pub use tree::Tree;
pub use tree_sitter::Node;
pub use trial::run_if_trial;
pub use walk::{ancestors, children, descendants, field_of, line_of};
use walk::{contains, first_field, is_identifier, leaves};
