//! Help that lists languages, made from what their folders say.

use crate::program::Language;
use crate::wording::all_of;

pub fn overflow_help() -> String {
    let names = all_of(Language::names_where(|language| language.has_overflow_checks));
    format!("Let {names} integers wrap around on overflow, which is otherwise a runtime error")
}
