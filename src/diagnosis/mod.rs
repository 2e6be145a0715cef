//! Says what is wrong with a solution that fails. Each source of findings is a module, `ranking` puts their
//! findings in order, and `report/findings/` puts them into words.

mod answers;
mod calls;
mod failing;
mod failures;
mod finding;
mod known;
mod likeness;
mod mended;
mod probes;
mod ranking;
mod repair;
mod screen;
mod slowness;
mod traced;
mod traps;
mod why;
mod wrong_answers;

pub use answers::{BrokenRule, Misprint, Pattern, Shape};
pub use calls::{
    Accepted, Cause, Decisions, Lost, Made, MissingCopy, MissingUndo, Proof, Seen, Sign, Stuck,
    Turn,
};
pub use failing::{Behaviour, Symptom};
pub use failures::Crash;
pub use finding::{Claim, Finding};
pub use mended::{Effect, Mended, Sprung, Unreached};
pub use probes::{Probe, probes};
pub use repair::{Fix, Stopped};
pub use screen::{Screen, batches};
pub use slowness::{Condition, Effort, Pruning, Quantity, TimeOut, Waste, excess, time_out};
pub use traced::{Trace, trace};
pub use why::{Event, Request, USUAL_TIME, Why, why};
