//! Records and counts a solution's calls. `diagnosis/` interprets the recordings to find mistakes.

mod appends;
mod changes;
mod datum;
mod edits;
mod moves;
mod nodes;
mod read;
mod recorder;
mod recording;
mod repeats;
mod results;
mod slots;

pub use appends::find_appends;
pub use changes::{Change, changes};
pub use datum::{Datum, Shared};
pub use edits::{Action, Edit, Key, edits};
pub use moves::{Move, Verb, is_left_for_later, leftovers, moves, own_edits};
pub use nodes::place_nodes;
pub use recorder::{Recorder, reference_like, traceable_reference};
pub use recording::{Alias, Branch, Call, Ending, Function, Recording, Variable};
pub use repeats::{Repeat, repeat};
pub use results::{CallKind, dead_ends, find_gatherers, kind_of};
pub use slots::find_slots;
