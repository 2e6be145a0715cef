//! From cases to verdicts: comparison, the search for a failing input, and shrinking. Never prints.

mod ahead;
pub mod answers;
mod balance;
mod check;
mod checkup;
mod compare;
mod corpus;
mod coverage;
mod difficulty;
mod doubts;
mod explanation;
mod failed_run;
mod helper;
pub mod last;
mod leak;
pub mod limits;
mod maker;
mod outcome;
mod output_validator;
mod outputs;
mod patterns;
mod plan;
mod problem_code;
mod remember;
mod resets;
mod run;
mod runaway;
mod search;
mod shrink;
mod stored_cases;
mod tiny;
mod wide;

pub use ahead::all_cores;
pub use check::{Event, check};
pub use checkup::{Checkup, Health, checkup};
pub use compare::compare;
pub use corpus::{
    standard as generated_examples, why_no_inputs, why_none as why_no_examples,
    wide as wide_examples,
};
pub use coverage::Coverage;
pub use difficulty::{Rated, easiest_first, metered, smallest_first, solved_within, steps_of_core};
pub use doubts::how_to_add_checker;
pub use explanation::Explanation;
pub use failed_run::{Example, FailedRun};
pub use maker::{Maker, Scope};
pub use outcome::{CaseResult, Counterexample, Origin, Outcome, Searched, Shrinking};
pub use patterns::{Fill, Number, Pattern};
pub use plan::{Plan, Search, Selection, Subject};
pub use problem_code::ProblemCode;
pub use remember::remember;
pub use resets::fewest_resets;
pub use run::{Ran, debugged, run};
pub use runaway::is_tiny;
pub use wide::evenly_spaced;
