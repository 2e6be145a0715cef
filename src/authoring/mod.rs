//! The commands for authors: starting or importing a problem, adding cases, verifying it and
//! handing it out.

mod add_case;
pub mod case_files;
mod case_text;
mod draft;
mod handout;
mod import;
mod propose;
mod scaffold;
mod verify;

pub use add_case::{Added, AddedCase, NewCase, add_cases};
pub use case_text::case_text;
pub use handout::handout;
pub use import::{adopt, import};
pub use propose::{Measure, Proposal, propose};
pub use scaffold::scaffold;
pub use verify::{Verified, verify};
