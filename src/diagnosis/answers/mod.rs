//! What wrong answers show without a trace: a pattern that they all share, or a rule that one of them breaks.

mod output;
mod rules;
mod shape;
mod wrong;

pub use output::Misprint;
pub use rules::BrokenRule;
pub(super) use rules::broken_rule;
pub use shape::{Pattern, Shape};
pub(super) use shape::{Stage, has_stray_space, shape};
pub(super) use wrong::{Items, Wrong, as_number, has_equal_values, is_start_of};
