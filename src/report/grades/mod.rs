//! A class's grades, in each output format. Every format escapes students' text with `harmless`.

mod causes;
mod exchange;
mod feedback;
mod html;
mod junit;
mod notices;
mod results;
mod table;

pub use exchange::{csv, gradescope, json};
pub use feedback::{comment, feedback};
pub use html::html;
pub use junit::junit;
pub use results::{Card, ResultRow, Results};
pub use table::{aside, table};
