//! The full result of judging one solution.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Coverage, Explanation, FailedRun};
use crate::problem::{Source, Verdict};
use crate::program::{CompileError, Leak};
use crate::wording::count;

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub source: Source,
    pub compile_error: Option<CompileError>,
    pub cases: Vec<CaseResult>,
    pub search: Searched,
    /// How many of the wide inputs it answered.
    pub wide_inputs: usize,
    /// How many wide inputs were skipped, because the solution was slow on them or on earlier ones.
    pub wide_skipped: usize,
    pub coverage: Coverage,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub message: String,
    pub cpu: Duration,
    pub peak_kib: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Searched {
    /// It was turned off, or a stored case failed first.
    No,
    /// Holds why no inputs can be generated.
    Impossible(String),
    Tried(usize),
    /// The solution was so slow that the search stopped after this many inputs.
    CutShort(usize),
}

/// The failure that decided the verdict.
#[derive(Serialize, Deserialize)]
pub struct Counterexample {
    pub origin: Origin,
    pub original: FailedRun,
    /// A smaller input that fails in the same way.
    pub shrunk: Option<FailedRun>,
    pub shrinking: Shrinking,
    /// The user named the input, so that is the one to show.
    pub is_users_choice: bool,
    /// The result of the problem's `explain` function for the input that is shown.
    pub explanation: Option<Explanation>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Case(String),
    Given,
    /// One of the smallest generated inputs, which were tried because a stored case was slow.
    Tiny,
    Search,
    Wide,
}

/// Whether the failing input that is shown is known to be the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shrinking {
    NotTried,
    /// It ran out of budget, or some smaller inputs took too long to try.
    Unfinished,
    /// A smaller input fails too, but in another way.
    SmallestOfItsKind,
    Smallest,
}

impl CaseResult {
    pub(super) fn skipped(name: &str) -> CaseResult {
        CaseResult {
            name: name.to_owned(),
            verdict: Verdict::Skipped,
            message: String::new(),
            cpu: Duration::ZERO,
            peak_kib: 0,
        }
    }
}

impl Counterexample {
    pub fn smallest(&self) -> &FailedRun {
        self.shrunk.as_ref().unwrap_or(&self.original)
    }

    pub fn shown(&self) -> &FailedRun {
        if self.is_users_choice { &self.original } else { self.smallest() }
    }
}

impl Outcome {
    /// The outcome before any case has run.
    pub(super) fn new(source: &Source) -> Outcome {
        Outcome {
            source: source.clone(),
            compile_error: None,
            cases: Vec::new(),
            search: Searched::No,
            wide_inputs: 0,
            wide_skipped: 0,
            coverage: Coverage::Cases,
            counterexample: None,
        }
    }

    /// For a file that is rejected before it is compiled.
    pub fn refused(source: &Source, error: CompileError) -> Outcome {
        Outcome { compile_error: Some(error), ..Outcome::new(source) }
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, &self.counterexample) {
            (Some(error), _) => error.verdict(),
            (_, Some(counterexample)) => counterexample.original.failure.verdict(),
            _ => Verdict::Accepted,
        }
    }

    /// It was accepted, but the search on small inputs was cut short.
    pub fn is_incomplete(&self) -> bool {
        self.verdict() == Verdict::Accepted && matches!(self.search, Searched::CutShort(_))
    }

    /// For an accepted solution, a sentence on what was not tested. Tests that the user turned off are not mentioned.
    pub fn caveat(&self) -> Option<String> {
        match (&self.search, &self.coverage) {
            _ if self.verdict() != Verdict::Accepted => None,
            (Searched::CutShort(tried), _) => Some(format!(
                "This verdict is incomplete: the solution is so slow on small inputs that the search stopped after {}.",
                count(*tried, "input")
            )),
            (Searched::Impossible(why), _) => {
                Some(format!("Only the stored cases were tried. No inputs were generated, since {why}."))
            }
            (_, Coverage::Crashes) => Some(
                "Little was tested, since the problem has no reference: answers were compared on its examples only, and other inputs were tried for crashes and time-outs."
                    .to_owned(),
            ),
            (_, Coverage::Small(sentence)) => Some(sentence.clone()),
            _ if self.wide_skipped > 0 => Some(format!(
                "The search skipped {} of {}, because the solution is slow on some of them.",
                self.wide_skipped,
                count(self.wide_inputs + self.wide_skipped, "wide input")
            )),
            _ => None,
        }
    }

    /// The leak, if that is why the solution failed.
    pub fn leak(&self) -> Option<&Leak> {
        self.counterexample.as_ref()?.shown().failure.leak()
    }

    /// One line on the verdict's cause; empty if the solution was accepted.
    pub fn message(&self) -> String {
        match (&self.compile_error, &self.counterexample) {
            (Some(error), _) => error.to_string(),
            (_, Some(counterexample)) => counterexample.shown().message(&self.source),
            _ => String::new(),
        }
    }
}
