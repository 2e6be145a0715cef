//! The difference between two sequences, such as the lines of two files.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// After this long, the algorithm settles for a result that is correct but not minimal.
const MOST_TIME: Duration = Duration::from_millis(200);

/// The operations that turn `old` into `new`.
pub fn difference<'i, T: Eq + Hash>(old: &'i [T], new: &'i [T]) -> Vec<DiffOp> {
    // The items are numbered first, so that the algorithm is compiled once and not for each type. `similar`'s own entry
    // points would also compile its other algorithms, which together lengthen a release build by several seconds.
    let mut numbers: HashMap<&T, usize> = HashMap::new();
    let mut number = |item: &'i T| {
        let next = numbers.len();
        *numbers.entry(item).or_insert(next)
    };
    let [old, new] = [old, new].map(|side| Vec::from_iter(side.iter().map(&mut number)));
    of_numbers(&old, &new)
}

fn of_numbers(old: &[usize], new: &[usize]) -> Vec<DiffOp> {
    let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
    let deadline = Some(Instant::now() + MOST_TIME);
    let Ok(()) = myers::diff_deadline(&mut hook, old, 0..old.len(), new, 0..new.len(), deadline);
    hook.into_inner().into_inner().into_ops()
}
