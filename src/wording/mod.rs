//! Helpers for writing messages: plurals, lists, quotations, differences and spelling suggestions.

mod difference;
mod english;
mod excerpt;
mod spelling;

pub use difference::difference;
pub use english::{all_of, count, grouped, one_of};
pub use excerpt::{clip, quote};
pub use spelling::{nearest, same_name, squashed, suggestion};
