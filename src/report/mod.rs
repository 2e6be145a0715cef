//! Results as text, diffs, boards and JSON. The only place that knows about colour.

pub mod attempt;
pub mod authoring;
mod binary_tree;
mod board;
pub mod catalogue;
pub mod check;
mod diff;
pub mod doctor;
mod failure;
pub mod findings;
mod frames;
pub mod grades;
pub mod hint;
mod html;
mod invocation;
pub mod json;
mod leak;
mod markdown;
pub mod marks;
pub mod mock;
mod page;
pub mod practice;
mod progress;

pub mod run;
mod streams;
pub mod teaching;
pub mod trace;
mod trouble;
pub mod values;
pub mod warnings;
pub mod why;

pub use invocation::{Interface, Invocation};
use page::INDENT;
pub use page::{Line, Page, Style, set_colour};
pub use progress::{Progress, activity};

pub use trouble::{cause, on_stderr, trouble};
