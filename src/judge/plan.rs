//! What to judge, and how far to go.

use std::path::Path;
use std::time::Duration;

use super::Example;
use crate::problem::{Case, Source, Tier};
use crate::program::BuildOptions;
use crate::value::Input;

pub struct Subject<'a> {
    pub source: &'a Source,
    pub options: BuildOptions<'a>,
    /// True for one of the problem's own solvers. Its wrong answers are not double-checked against a solver.
    pub is_reference: bool,
}

impl<'a> Subject<'a> {
    /// A solution that is built once, with the usual options.
    pub fn of(source: &'a Source) -> Self {
        Subject { source, options: BuildOptions::default(), is_reference: false }
    }

    /// A learner's file at `path`, whose next build can reuse parts of this one.
    pub fn being_edited(source: &'a Source, path: Option<&'a Path>, wrapping: bool) -> Self {
        Subject {
            options: BuildOptions { editing: path, wrapping, ..BuildOptions::default() },
            ..Subject::of(source)
        }
    }
}

#[derive(Clone)]
pub enum Selection<'a> {
    /// Every case up to this tier.
    UpTo(Tier),
    Case(&'a Case),
    /// For a score: every case that has a weight is run, even after another has failed.
    Scored(Vec<&'a Case>),
    /// An input that the user supplied, with its answer.
    Given(Example),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    pub seed: u64,
    /// How many inputs to try beyond the problem's own budget.
    pub stress: usize,
}

#[derive(Clone)]
pub struct Plan<'a> {
    pub selection: Selection<'a>,
    pub search: Option<Search>,
    /// Stop at the first failure, and neither shrink nor explain it.
    pub verdict_only: bool,
    /// Inputs that must not be shown, so neither the search nor shrinking tries them.
    pub withheld: &'a [Input],
    /// Allow only a quarter of the time limit. A solution that passes this way also passes under the full limit.
    pub is_hurried: bool,
    /// Once the time spent on cases that timed out adds up to this, the remaining cases are skipped.
    pub patience: Option<Duration>,
    /// Judge each call alone, and do not look for state that leaks between calls.
    pub allows_leaks: bool,
    /// How many cores the stored cases may use.
    pub cores: usize,
}

impl<'a> Plan<'a> {
    /// The check that gives the usual verdict: the core cases and the search.
    pub fn usual() -> Self {
        Plan {
            selection: Selection::UpTo(Tier::Core),
            search: Some(Search::default()),
            verdict_only: false,
            withheld: &[],
            is_hurried: false,
            patience: None,
            allows_leaks: false,
            cores: 1,
        }
    }

    /// A plan that runs only these cases and stops at the first failure, with no search or shrinking.
    pub fn verdict_on(selection: Selection<'a>) -> Self {
        Plan { selection, search: None, verdict_only: true, ..Plan::usual() }
    }

    /// The user named the one input to judge.
    pub(super) fn is_one_input(&self) -> bool {
        matches!(self.selection, Selection::Case(_) | Selection::Given(_))
    }

    pub(super) fn showable(&self, mut examples: Vec<Example>) -> Vec<Example> {
        examples.retain(|example| !self.withheld.contains(&example.input));
        examples
    }
}
