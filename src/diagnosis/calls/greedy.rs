//! Finds the choice that a greedy solution commits to: a condition that gives the right answer if it is flipped once.
//!
//! Flipping a correct condition can do that too, by breaking a rule, as when a stick is put on a side that is full. So a
//! condition is blamed only if flipping it on other inputs never gives an answer that is better than the best.

use anyhow::Result;

use super::listing::Listing;
use super::run::Run;
use crate::diagnosis::answers::{Wrong, as_number};
use crate::diagnosis::probes::{probes, spread};
use crate::diagnosis::slowness::reference_calls;
use crate::judge::{Example, ProblemCode, answers};
use crate::problem::Problem;
use crate::process::Limits;
use crate::trace::{Branch, Recorder, Recording, traceable_reference};
use crate::value::Value;

/// Each flip costs a run, including a restart of the language's runtime.
const MAX_FLIPS: usize = 20;
/// A suspect is tried on this many other inputs, with at most so many flips on each.
const CONTROLS: usize = 4;
const FLIPS_PER_CONTROL: usize = 8;
/// At most this many inputs are run to find those on which the suspect is reached.
const MAX_CANDIDATES: usize = 60;
/// The reference's calls are counted on this many of the hardest probes, to see whether it ever branches.
const REFERENCE_INPUTS: usize = 16;

pub(super) struct Flipper<'f, 'p> {
    pub code: &'f mut ProblemCode<'p>,
    pub recorder: &'f mut Recorder,
    pub limits: Limits,
}

impl Flipper<'_, '_> {
    /// Returns the condition, and the lines to point at.
    pub fn commitment(
        &mut self,
        wrong: &Wrong<'_>,
        recording: &Recording,
        listing: &Listing,
    ) -> Result<Option<(Branch, Vec<usize>)>> {
        let problem = self.code.problem;
        let [given, right] = [wrong.answer, &wrong.example.expected].map(|it| merit(problem, it));
        let Some(direction) = given.zip(right).map(|(given, right)| right.cmp(&given)) else {
            return Ok(None);
        };
        // A greedy method can miss a solution, but cannot find one where there is none.
        let invents_solution = wrong.numbers.map_or(direction.is_lt(), |(_, right)| right == -1);
        if direction.is_eq() || invents_solution || wrong.items.is_some() {
            return Ok(None);
        }
        let suspects = recording
            .branches
            .iter()
            .filter_map(|it| Some((*it, lines_of_choice(recording, listing, it)?)));
        let mut cleared = Vec::new();
        for (test, lines) in suspects.take(MAX_FLIPS) {
            if cleared.contains(&(test.line, test.outcome)) || !self.mends(wrong.example, &test)? {
                continue;
            }
            // An answer of -1 means that nothing was found, so it is not a low score.
            let is_too_good =
                |answer: i64, best: i64| answer != -1 && answer.cmp(&best) == direction;
            if self.keeps_the_rules(&test, &is_too_good)? {
                return Ok(Some((test, lines)));
            }
            cleared.push((test.line, test.outcome));
        }
        Ok(None)
    }

    fn answer_after_flipping(&mut self, example: &Example, test: &Branch) -> Result<Option<Value>> {
        let (_, call) =
            self.recorder.record_branches(&example.input, self.limits, Some(test.number))?;
        Ok(call.result.ok())
    }

    fn mends(&mut self, example: &Example, test: &Branch) -> Result<bool> {
        let Some(answer) = self.answer_after_flipping(example, test)? else { return Ok(false) };
        Ok(answers::mismatches(self.code, &[(example, &answer)])?[0].is_none())
    }

    /// Whether flipping conditions like `suspect` never gives an impossible answer. False if too few inputs can show it.
    fn keeps_the_rules(
        &mut self,
        suspect: &Branch,
        is_too_good: &dyn Fn(i64, i64) -> bool,
    ) -> Result<bool> {
        let problem = self.code.problem;
        let mut examples: Vec<Example> =
            probes(self.code)?.into_iter().map(|it| it.example).collect();
        // A flip is known to break a rule only if it beats the right answer. Nothing beats a yes, and -1 is not a
        // score, so inputs with those answers are left out.
        examples.retain(|it| match as_number(problem, &it.expected) {
            Some(number) => number != -1,
            None => merit(problem, &it.expected) == Some(0),
        });
        let mut controls = 0;
        // The harder inputs come first, since a tiny one leaves little room to break a rule.
        for example in spread(examples, MAX_CANDIDATES).into_iter().rev() {
            let Some(best) = merit(problem, &example.expected) else { continue };
            let (recording, call) =
                self.recorder.record_branches(&example.input, self.limits, None)?;
            let cheats = |answer: Option<Value>| {
                answer.and_then(|it| merit(problem, &it)).is_some_and(|it| is_too_good(it, best))
            };
            let mut alike = recording.branches;
            alike.retain(|it| (it.line, it.outcome) == (suspect.line, suspect.outcome));
            // Where the answer is already wrong, another bug may hide what a flip does.
            if alike.is_empty() || call.result.ok().and_then(|it| merit(problem, &it)) != Some(best)
            {
                continue;
            }
            for test in spread(alike, FLIPS_PER_CONTROL) {
                if cheats(self.answer_after_flipping(&example, &test)?) {
                    return Ok(false);
                }
            }
            controls += 1;
            if controls == CONTROLS {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A number by which answers can be compared: the answer itself, or 1 for a solution and 0 for none.
fn merit(problem: &Problem, answer: &Value) -> Option<i64> {
    match answer {
        Value::Bool(is_solved) => Some((*is_solved).into()),
        Value::None => Some(0),
        _ => as_number(problem, answer).or(problem.many_answers.then_some(1)),
    }
}

/// The lines to point at, if this condition makes a choice that is never taken back. In code without recursion, that
/// means a condition in a loop. Otherwise it means one whose body returns the result of a recursive call.
fn lines_of_choice(recording: &Recording, listing: &Listing, test: &Branch) -> Option<Vec<usize>> {
    let outcome = test.outcome?;
    if recording.calls.is_empty() {
        let rejects = outcome && listing.is_filter(test.line);
        let is_choice =
            listing.loop_around(test.line).is_some() && !listing.may_return(test.line) && !rejects;
        return is_choice.then(|| vec![test.line]);
    }
    let body = listing.branch_at(test.line).filter(|_| outcome)?;
    let mut calls = listing.recursive_calls(recording, body).into_iter();
    let returned = calls.find(|line| listing.returns_call(*line))?;
    Some(vec![test.line, returned])
}

/// The line of the only recursive call, if no loop repeats it, so that the function can never try a second choice.
/// That is a fault only if the problem needs a search, which is taken to be so if its reference branches on some input.
pub(super) fn single_path(code: &mut ProblemCode<'_>, run: &Run<'_>) -> Result<Option<usize>> {
    let Run { problem, wrong, recording, listing, .. } = *run;
    let Some(call) = recording.calls.get(1).filter(|it| it.parent == Some(0)) else {
        return Ok(None);
    };
    let is_single = merit(problem, wrong.answer).is_some()
        && recording.by_depth.iter().all(|calls| *calls == 1)
        && listing.never_branches(recording, &recording.functions[call.function])
        && call.line.is_some_and(|line| listing.returns_call(line));
    let Some(solver) = traceable_reference(problem, code.builder).filter(|_| is_single) else {
        return Ok(None);
    };
    for probe in probes(code)?.into_iter().rev().take(REFERENCE_INPUTS) {
        let theirs = reference_calls(code, &solver, &probe.example.input)?;
        if theirs.iter().flatten().any(|calls| *calls > 1) {
            return Ok(call.line);
        }
    }
    Ok(None)
}
