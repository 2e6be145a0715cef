//! Lists the lines that decide what a solution finds or prints. They are shown with a finding that has no lines of its
//! own, such as "it says no where the answer is yes".

use super::listing::Listing;
use crate::trace::Recording;

/// Pointing at more lines than this is no help.
const MAX_LINES: usize = 4;

#[derive(Clone)]
pub enum Decisions {
    Search {
        /// The loops around the recursive calls, or the calls themselves if there is no loop.
        choices: Vec<usize>,
        /// The conditions that accept or reject a choice.
        tests: Vec<usize>,
    },
    /// The lines of a whole program that print.
    Output(Vec<usize>),
}

impl Decisions {
    pub fn of_output(listing: &Listing) -> Option<Decisions> {
        Some(Decisions::Output(listing.prints().to_vec())).filter(Decisions::is_short)
    }

    /// Returns `None` unless the file has exactly one recursive function, since the lines would otherwise be incomplete.
    pub fn of_search(recording: &Recording, listing: &Listing) -> Option<Decisions> {
        let recursive = recording.functions.iter().filter(|function| function.is_recursive);
        let [function] = Vec::from_iter(recursive)[..] else { return None };
        let body = function.body();
        let calls = listing.recursive_calls(recording, &body);
        let loops = calls.iter().flat_map(|call| listing.loops_around(*call));
        let mut choices: Vec<usize> = loops.filter(|line| body.contains(line)).collect();
        if choices.is_empty() {
            choices = calls.clone();
        }
        // A condition that calls a helper leaves the decision to that helper's own conditions.
        let in_helper = |test: usize| {
            let helper = listing.helper_called_at(recording, test);
            let inner = helper.map(|lines| listing.tests_in(&lines)).unwrap_or_default();
            if inner.is_empty() { vec![test] } else { inner }
        };
        let mut tests: Vec<usize> =
            listing.tests_in(&body).into_iter().flat_map(in_helper).collect();
        // `if search(next): return True` only passes a result on.
        tests.retain(|test| !calls.contains(test) || listing.joins_tests(*test));
        for lines in [&mut choices, &mut tests] {
            lines.sort_unstable();
            lines.dedup();
        }
        Some(Decisions::Search { choices, tests }).filter(Decisions::is_short)
    }

    /// The lines to point at. If there are too many, the choices are left out.
    pub fn lines(&self) -> Vec<usize> {
        match self {
            Decisions::Search { choices, tests } if choices.len() + tests.len() <= MAX_LINES => {
                [&choices[..], tests].concat()
            }
            Decisions::Search { tests: lines, .. } | Decisions::Output(lines) => lines.clone(),
        }
    }

    fn is_short(&self) -> bool {
        (1..=MAX_LINES).contains(&self.lines().len())
    }
}
