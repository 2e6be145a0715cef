//! Other people's solutions: whose each is, what it is for, what it scores, and the marks that follow.

mod assignment;
mod cause;
mod collect;
mod download;
mod forbidden;
mod grade;
mod gradebook;
mod marks;
mod names;
mod notebook;
mod own_files;
mod sent;

pub use assignment::{Rules, read_assignment};
pub use cause::Cause;
pub use collect::{Class, Student, Submission, Unplaced, Work, collect};
pub use download::Download;
pub use grade::{Grade, Grader};
pub use gradebook::Gradebook;
pub use marks::{Mark, marks, score};
