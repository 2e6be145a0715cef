//! How a solution fails. This is the input to every source of findings.

use serde::{Deserialize, Serialize};

use crate::judge::{Example, FailedRun, Outcome, Subject};
use crate::value::{Input, Mismatch, Value};

pub struct Failing<'a> {
    pub subject: &'a Subject<'a>,
    /// The outcome of a full check, so its counterexample has been shrunk unless it is a time-out.
    pub outcome: &'a Outcome,
    /// Easy inputs on which the solution goes wrong, smallest first. There may be none.
    pub symptoms: &'a [Symptom],
}

impl<'a> Failing<'a> {
    /// The smallest failing run that the check found.
    pub fn run(&self) -> Option<&'a FailedRun> {
        Some(self.outcome.counterexample.as_ref()?.smallest())
    }

    /// The error with which it crashes on this input, if that is known.
    pub fn error_on(&self, input: &Input) -> Option<String> {
        let crash =
            self.run().filter(|run| run.example.input == *input && run.failure.line().is_some());
        let symptom = self.symptoms.iter().find(|it| it.example.input == *input);
        crash.map(|run| run.failure.describe(run.limits)).or_else(|| symptom?.error.clone())
    }
}

/// What a file does wrong on one input.
#[derive(Clone, Serialize, Deserialize)]
pub struct Symptom {
    pub example: Example,
    pub behaviour: Behaviour,
    /// The error, if it crashed. Edited copies do not report one, so it is known only after a run of a normal build.
    pub error: Option<String>,
}

/// The result of one call with a step limit.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Behaviour {
    Right,
    Wrong(Box<(Value, Mismatch)>),
    /// It crashed, gave something of another type, or did not compile.
    Failed,
    OutOfSteps,
}

impl Behaviour {
    pub fn is_right(&self) -> bool {
        matches!(self, Behaviour::Right)
    }

    /// True for a wrong answer or a crash, but not for running out of steps.
    pub fn is_wrong(&self) -> bool {
        matches!(self, Behaviour::Wrong(_) | Behaviour::Failed)
    }

    pub fn is_out_of_steps(&self) -> bool {
        matches!(self, Behaviour::OutOfSteps)
    }

    pub fn wrong_answer(&self) -> Option<&Value> {
        if let Behaviour::Wrong(wrong) = self { Some(&wrong.0) } else { None }
    }
}
