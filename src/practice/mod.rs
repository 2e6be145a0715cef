//! The learner's `practice/` folder: stubs, history, reviews, hints, lessons and mock interviews.

mod attempt;
mod course;
mod files;
mod folder;
mod formula;
mod growth;
mod help;
mod history;
mod identify;
mod input;
mod interview;
mod lessons;
mod lists;
mod solutions;
mod standing;

pub use attempt::Attempt;
pub use course::{Next, Reason};
pub use files::is_blank;
pub use folder::{Practice, Started};
pub use formula::Formula;
pub use growth::{Growth, Row, growth, size_of};
pub use help::{Hint, Stage};
pub use history::{Damage, now};
pub use identify::{has_function, infer_problem, named_for};
pub use input::{InputOrigin, choose_input};
pub use interview::{samples_only, withhold_help};
pub use lessons::Lesson;
pub use lists::{StudyList, WHOLE_COURSE, list_named};
pub use solutions::{ShownSolver, challenge_solver_for, solver_for};
pub use standing::{DAY, Standing, Standings, Start};
