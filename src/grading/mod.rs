//! Grades a class's solutions, in three steps:
//!
//! 1. A [`GradingPlan`] says who sent what, for which problem, and what it is judged against.
//! 2. A [`Grader`] judges each file, and the plan turns one student's results into a [`Mark`].
//! 3. The marks are written to the [`Gradebook`], and the reports to the [`FeedbackFolder`].
//!
//! If the first two steps cannot be sure of a mark, it is [`Mark::Withheld`], and nothing is
//! written for that student.

mod assignment;
mod cause;
mod class;
mod download;
mod feedback_folder;
mod forbidden;
mod grade;
mod gradebook;
mod litter;
mod marks;
mod names;
mod notebook;
mod own_check;
mod own_files;
mod people;
mod plan;
#[cfg(test)]
mod properties;
mod restrictions;
mod roles;
mod roster;
mod senders;
mod sent;

pub use assignment::{Assignment, Rules};
pub use cause::Cause;
pub use class::{Student, Submission, Unplaced, Work};
pub use feedback_folder::FeedbackFolder;
pub use grade::{Grade, GradedCase, Grader};
pub use gradebook::{Cell, Entered, Gradebook, NewMark, escape_formulas};
pub use marks::{Mark, Marking, Share, score};
pub use own_check::check_under_rules;
pub use plan::{Assigned, GradingPlan, Request};
pub use restrictions::Restrictions;
