//! One traced run with a wrong answer, and queries about the branches that it took.

use super::listing::Listing;
use super::paths::Paths;
use crate::diagnosis::answers::Wrong;
use crate::problem::Problem;
use crate::trace::{Branch, Recording};

pub struct Run<'a> {
    pub problem: &'a Problem,
    pub wrong: &'a Wrong<'a>,
    pub recording: &'a Recording,
    pub listing: &'a Listing,
    pub paths: Option<Paths>,
}

impl Run<'_> {
    /// The conditions and loop iterations of one call, without those in its helpers. For `None`, those outside any
    /// recursive call.
    pub fn branches(&self, call: Option<usize>) -> Vec<Branch> {
        let lines = call.map(|call| &self.recording.function_of(call).lines);
        let is_own =
            |it: &&Branch| it.call == call && lines.is_none_or(|lines| lines.contains(&it.line));
        self.recording.branches.iter().filter(is_own).copied().collect()
    }

    /// The lines that change a variable, in the function that this call runs.
    pub fn lines_changing(&self, variable: usize, call: usize) -> Vec<usize> {
        let Run { recording, listing, .. } = self;
        listing.changes_of(&recording.variables[variable].name, &recording.function_of(call).lines)
    }

    /// The conditions that the caller evaluated just before this call: in this iteration, since its previous call.
    pub fn tests_before(&self, call: usize) -> Vec<Branch> {
        let step = self.recording.step_of(call, false);
        let mut before = self.branches(self.recording.calls[call].parent);
        before.retain(|branch| Some(branch.step) == step);
        // A loop that ends before the call, such as one that applies the choice, starts no new iteration for it.
        let line = self.recording.calls[call].line;
        let is_around =
            |round: &Branch| line.is_none_or(|it| self.listing.is_in_loop(it, round.line));
        let round = before.iter().rposition(|it| it.outcome.is_none() && is_around(it));
        let mut tests = before.split_off(round.map_or(0, |round| round + 1));
        tests.retain(|it| it.outcome.is_some());
        tests
    }

    /// If the condition calls a helper, the line in the helper that decided its result.
    pub fn deciding_line(&self, test: &Branch) -> Option<usize> {
        let helper = self.listing.helper_called_at(self.recording, test.line)?;
        let last = self.recording.branches[..test.number - 1].last();
        let returned_early =
            last.filter(|it| helper.contains(&it.line) && it.outcome == Some(true));
        returned_early.map(|it| it.line).or_else(|| self.listing.only_return(&helper))
    }

    /// The line that made `call`, if `line` reads one of that call's numeric arguments.
    pub fn line_passing_to(&self, call: usize, line: usize) -> Option<usize> {
        let Recording { calls, variables, .. } = self.recording;
        let changes_with_depth = |variable: usize| {
            let given = calls[call].on_entry.get(variable);
            calls.len() == 1 || calls.iter().any(|other| other.on_entry.get(variable) != given)
        };
        // An argument of 0 in the first call is the normal start, so it is not suspect.
        let is_suspect = |number: i64| number != 0 || calls[call].parent.is_some();
        let mut numbers =
            calls[call].on_entry.0.iter().filter(|(_, it)| it.as_int().is_some_and(is_suspect));
        let is_read = numbers.any(|(at, _)| {
            let variable = &variables[*at];
            !variable.is_shared
                && changes_with_depth(*at)
                && self.listing.mentions(line, &variable.name)
        });
        calls[call].line.filter(|_| is_read)
    }
}
