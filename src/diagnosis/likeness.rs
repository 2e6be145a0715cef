//! Measures how closely a file behaves like a known mistake, and decides whether it has made that mistake.
//!
//! Different bugs can give the same "plain" answer: an empty list, only the first solution, or always false. So a match
//! needs either the same detailed wrong answers, or plain ones on just the same subset of the inputs.

use std::collections::HashSet;

use super::{Behaviour, Probe};
use crate::judge::compare;
use crate::problem::Problem;
use crate::value::Value;

/// For every 20 inputs that the mistake gets wrong, the file may get one more wrong, such as an edge case.
const WRONG_PER_EXTRA: usize = 20;
/// This many distinct, detailed wrong answers in common identify the mistake.
const NEEDED_DETAILED: usize = 3;
/// This many plain wrong answers in common also identify it, if both files are right on at least as many probes. Those
/// probes must make up at least 25% of the two groups together.
const NEEDED_PLAIN: usize = 4;
const NEEDED_RIGHT_PERCENT: usize = 25;

#[derive(Default)]
pub(super) struct Likeness {
    /// How many probes the mistake gets wrong.
    mistaken: usize,
    /// How many of those the file behaves differently on.
    unlike: usize,
    /// How many probes only the file gets wrong.
    pub extra: usize,
    /// Of the wrong answers that both give: the number of distinct detailed ones, and the total number of plain ones.
    detailed: usize,
    plain: usize,
    /// How many probes both get right, not counting those that a plain answer would pass.
    right: usize,
}

impl Likeness {
    /// Compares the file's behaviours (`own`) with the mistake's (`theirs`). `own` may cover only the first few probes.
    pub fn of(
        problem: &Problem,
        probes: &[Probe],
        own: &[Behaviour],
        theirs: &[Behaviour],
    ) -> Self {
        let mistaken = theirs.iter().filter(|it| it.is_wrong()).count();
        let mut likeness = Likeness { mistaken, ..Likeness::default() };
        let (mut detailed, mut plain, mut right) = (HashSet::new(), HashSet::new(), Vec::new());
        for (probe, pair) in probes.iter().zip(own.iter().zip(theirs)) {
            match pair {
                (Behaviour::OutOfSteps, _) | (_, Behaviour::OutOfSteps) => {}
                (Behaviour::Failed, Behaviour::Failed) => {}
                (Behaviour::Right, Behaviour::Right) => right.push(probe),
                (_, Behaviour::Right) => likeness.extra += 1,
                (Behaviour::Wrong(own), Behaviour::Wrong(theirs))
                    if is_same_answer(problem, &own.0, &theirs.0) =>
                {
                    if is_plain(problem, probe, &own.0) {
                        likeness.plain += 1;
                        plain.insert(&own.0);
                    } else {
                        detailed.insert(&own.0);
                    }
                }
                _ => likeness.unlike += 1,
            }
        }
        let is_informative = |probe: &&Probe| match &probe.example.expected {
            truth @ Value::Bool(_) => !plain.contains(truth),
            expected => !is_plain(problem, probe, expected),
        };
        likeness.right = right.into_iter().filter(is_informative).count();
        Likeness { detailed: detailed.len(), ..likeness }
    }

    /// Whether the file gives the mistake's wrong answers, and hardly any others.
    pub fn is_possible(&self) -> bool {
        self.unlike == 0 && self.extra * WRONG_PER_EXTRA <= self.mistaken
    }

    /// Whether the two have enough wrong answers in common to identify the mistake.
    pub fn is_telling(&self) -> bool {
        let is_selective = self.plain.min(self.right) >= NEEDED_PLAIN
            && 100 * self.right >= NEEDED_RIGHT_PERCENT * (self.right + self.plain);
        self.detailed >= NEEDED_DETAILED || is_selective && self.extra == 0
    }
}

/// Whether two answers differ only in what the problem leaves free, such as the order of a list.
pub(super) fn is_same_answer(problem: &Problem, one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Str(one), Value::Str(other)) if problem.is_program() => {
            one.split_whitespace().eq(other.split_whitespace())
        }
        _ if problem.is_program() => one == other,
        _ => compare(problem.compare, &problem.answer.ty, &problem.aligned(one, other), other)
            .is_none(),
    }
}

/// Whether many different bugs would give this answer: it is empty, a single item, -1, 0, 1, a boolean, or the input.
fn is_plain(problem: &Problem, probe: &Probe, answer: &Value) -> bool {
    let lists_answers = problem.compare.ignores_order();
    match (answer, answer.as_list()) {
        _ if probe.example.input.contains(answer) => true,
        (_, Some(items)) if lists_answers => items.iter().collect::<HashSet<_>>().len() <= 1,
        (_, Some(items)) => items.len() <= 1,
        (Value::Int(number), _) => (-1..=1).contains(number),
        (Value::Str(text), _) if problem.is_program() => {
            text.split_whitespace().nth(1).is_none()
                && !text.trim().parse().is_ok_and(|it: i64| it > 1)
        }
        (Value::Str(text), _) => text.is_empty(),
        _ => true,
    }
}
