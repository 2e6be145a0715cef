//! Problems and the packs that hold them. This module makes only the checks that need no code to be
//! run.

mod bounds;
mod cases;
mod catalogue;
pub mod constraints;
mod error;
mod files;
mod finder;
mod folder;
mod heading;
mod hidden;
mod infer;
pub mod inputs;
mod links;
mod load;
mod markers;
mod mistakes;
mod model;
mod named;
mod notation;
mod notes;
pub mod pairs;
pub mod program;
mod role;
mod source;
mod spec;
mod statement;
mod tolerance;
mod unused;

pub use cases::MAX_WEIGHT;
pub use catalogue::Catalogue;
pub use error::{ProblemError, Warning};
pub use files::RULES_FILE;
pub use folder::{is_hidden_or_litter, is_litter};
pub use heading::Heading;
pub use infer::Clues;
pub use links::ensure_no_link_leaves;
pub use mistakes::Mistake;
pub use model::{
    Case, CaseInput, Drawing, Notation, OutputRules, Param, Placement, Problem, SearchBudget,
};
pub use named::{Assumed, Compare, Difficulty, Tier, Verdict};
pub use notes::Notes;
pub use role::Role;
pub use source::{MAX_INPUT_BYTES, MAX_SOURCE_BYTES, MAX_SPEC_BYTES, Place, Source};
pub use spec::Format;
