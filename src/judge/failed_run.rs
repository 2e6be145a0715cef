//! One input on which a solution failed.

use serde::{Deserialize, Serialize};

use crate::problem::Source;
use crate::process::{Exceeded, Limits, Prints};
use crate::program::{Failure, Language};
use crate::value::{Input, Value};

/// An input, and one right answer to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub input: Input,
    pub expected: Value,
}

impl AsRef<[Value]> for Example {
    fn as_ref(&self) -> &[Value] {
        &self.input
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedRun {
    pub example: Example,
    pub failure: Failure,
    pub prints: Prints,
    pub limits: Limits,
}

impl FailedRun {
    /// One line, with the place in `source` where that is known.
    pub fn message(&self, source: &Source) -> String {
        let description = self.failure.describe(self.limits);
        match self.failure.line() {
            Some(line) => format!("{}: {description}", source.at_line(Some(line))),
            None => description,
        }
    }

    /// The calls that were made in one process, up to the one that failed. Only a leak has several.
    pub fn calls(&self) -> Vec<Example> {
        let earlier = self.failure.leak().into_iter().flat_map(|leak| leak.earlier.clone());
        let earlier = earlier.map(|(input, expected)| Example { input, expected });
        earlier.chain([self.example.clone()]).collect()
    }

    /// The last of those calls, as if it had failed by itself.
    pub fn last_call(&self) -> FailedRun {
        FailedRun { failure: self.failure.of_last_call().clone(), ..self.clone() }
    }

    /// False if the file failed as it loaded, before any input reached it.
    pub fn has_input_at_fault(&self) -> bool {
        !matches!(self.failure, Failure::Unloaded { .. } | Failure::MissingModule { .. })
    }

    /// Whether the solution printed so much that printing alone may have used up its time.
    pub fn prints_much(&self) -> bool {
        self.prints.lines() > 20_000 || self.prints.bytes > 200_000
    }

    /// The usual causes, for a failure whose message does not point at one.
    pub fn advice(&self, language: &Language) -> Option<&'static str> {
        let general = match self.failure {
            Failure::Exceeded(Exceeded::Cpu) if self.prints_much() => {
                return Some(
                    "It was printing a great deal, which is slow. Take the prints out and try again.",
                );
            }
            Failure::Exceeded(Exceeded::Cpu) => {
                Some("Look for an endless loop, or for a search that needs more pruning.")
            }
            Failure::Exceeded(Exceeded::Memory) => Some(
                "Look for a list that never stops growing, for a copy made in every call, or for endless recursion.",
            ),
            Failure::Unloaded { .. } => Some(
                "Code outside a function runs before yours is called. Take a demo out, or put it where it runs only when the file is the main program.",
            ),
            Failure::StackOverflow(_) => Some(
                "Look for a missing base case, or for a step that leads back to where it came from.",
            ),
            _ => None,
        };
        language.advice(&self.failure).or(general)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::limits::GENEROUS;

    fn advice(failure: Failure, printed: &str) -> &'static str {
        let mut prints = Prints::default();
        prints.push(printed.as_bytes());
        let example = Example { input: Vec::new(), expected: Value::None };
        let run = FailedRun { example, failure, prints, limits: GENEROUS };
        run.advice(Language::named("rust").unwrap()).unwrap_or_default()
    }

    #[test]
    fn advice_fits_the_failure() {
        let crash = |message: &str| Failure::Crash { message: message.into(), frames: Vec::new() };
        assert!(advice(Failure::StackOverflow(Vec::new()), "").contains("base case"));
        assert!(advice(Failure::Exceeded(Exceeded::Memory), "").contains("never stops growing"));
        assert!(advice(crash("attempt to add with overflow"), "").contains("range of its type"));
        assert_eq!(advice(crash("index out of bounds"), ""), "");
    }

    #[test]
    fn a_time_out_is_put_down_to_prints_only_when_they_are_many() {
        let after = |printed: String| advice(Failure::Exceeded(Exceeded::Cpu), &printed);
        for (piece, most) in [("\n", 20_000), ("x", 200_000)] {
            assert!(after(piece.repeat(most)).contains("endless loop"));
            assert!(after(piece.repeat(most + 1)).contains("Take the prints out"));
        }
    }
}
