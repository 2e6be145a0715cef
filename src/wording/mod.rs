//! Helpers for writing messages: plurals, lists, quotations and spelling suggestions.

mod english;
mod excerpt;
mod spelling;

pub use english::{all_of, count, grouped, one_of};
pub use excerpt::{clip, quote};
pub use spelling::{nearest, same_name, squashed, suggestion};
