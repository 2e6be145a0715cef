//! Sentences on how much work a solution did, and why it ran out of time.

use super::{calls_count, observations};
use crate::diagnosis::{Condition, Effort, Pruning, Quantity, TimeOut, Waste};
use crate::problem::Problem;
use crate::report::Page;
use crate::value::Value;
use crate::wording::{clip, count, grouped};

const MAX_INPUT: usize = 70;

pub fn briefly(problem: &Problem, input: &[Value]) -> String {
    clip(&problem.describe(input), MAX_INPUT)
}

/// Warns that an accepted solution makes far more calls than the reference.
pub fn excess(page: &mut Page, problem: &Problem, effort: &Effort) {
    page.gap();
    page.warn("It does far more work than it needs to.", &compared(problem, effort));
}

pub fn time_out(page: &mut Page, problem: &Problem, time_out: &TimeOut) {
    let (title, sentence) = time_out_words(problem, time_out);
    page.warn(title, &sentence);
    page.gap();
}

/// Returns a title and the evidence for it.
pub fn time_out_words(problem: &Problem, time_out: &TimeOut) -> (&'static str, String) {
    match time_out {
        TimeOut::Loop { input, line, rounds, looks_endless } => {
            let seen = format!(
                "On {}, the loop at line {line} ran at least {} times and was still running.",
                briefly(problem, input),
                grouped(*rounds)
            );
            if *looks_endless {
                (
                    "It looks like an endless loop.",
                    seen + " Check that each iteration brings it closer to its exit condition.",
                )
            } else {
                ("The time is spent in one loop.", seen)
            }
        }
        TimeOut::Search { effort, on_failing } => {
            let mut sentence = compared(problem, effort);
            match on_failing {
                Some((own, theirs)) if !effort.is_excessive() => {
                    sentence += &format!(
                        " But on the failing input you had made {} and had not finished, while the reference makes {}.",
                        calls_count(*own),
                        grouped(*theirs)
                    );
                }
                None if !effort.is_excessive()
                    && effort.reference.is_some()
                    && effort.waste.is_none() =>
                {
                    sentence += " So either each call does too much work, or the search grows only on harder inputs.";
                }
                _ => {}
            }
            ("The search is too slow.", sentence)
        }
    }
}

fn calls_made(problem: &Problem, effort: &Effort) -> String {
    let at_least = if effort.is_finished { "" } else { "at least " };
    let theirs =
        effort.reference_calls().map(|calls| format!(", the reference {}", grouped(calls)));
    let (input, calls) = (briefly(problem, &effort.input), calls_count(effort.calls()));
    format!("On {input}, you made {at_least}{calls}{}.", theirs.unwrap_or_default())
}

fn compared(problem: &Problem, effort: &Effort) -> String {
    let sentence = calls_made(problem, effort);
    match &effort.waste {
        Some(Waste::Repeated(repeat)) => {
            let repeated = observations::repeated(&effort.recording, repeat);
            format!("{sentence} It looks like repeated work: {repeated}")
        }
        waste => match waste.as_ref().and_then(late_pruning) {
            Some((advice, evidence)) => {
                format!("{sentence} It looks like late pruning. {advice} {evidence}")
            }
            None => sentence,
        },
    }
}

fn late_pruning(waste: &Waste) -> Option<(String, String)> {
    match waste {
        Waste::LatePruning(pruning) => Some(pruning_words(pruning)),
        Waste::TestsOnlyAtEnd { depth, call_line } => {
            let place = call_line.map(|line| format!(", in the calls made at line {line}"));
            Some((
                "Test each choice as it is made, and not only the finished candidate.".to_owned(),
                format!(
                    "No branch ends before depth {depth}, and nearly all fail there{}.",
                    place.unwrap_or_default()
                ),
            ))
        }
        Waste::Repeated(..) => None,
    }
}

/// Returns the advice and the evidence for it.
pub fn pruning_words(pruning: &Pruning) -> (String, String) {
    let quantity = |quantity: &Quantity| match quantity {
        Quantity::Number(name) => format!("`{name}`"),
        Quantity::Greatest(name) => format!("some value in `{name}`"),
        Quantity::Sum(name) => format!("the sum of `{name}`"),
        Quantity::Length(name) => format!("the length of `{name}`"),
        Quantity::Count(name, letter) => format!("the number of `{letter}` in `{name}`"),
    };
    let condition = match &pruning.condition {
        Condition::Above(own, limit) => {
            format!("{} is more than {}", quantity(own), quantity(limit))
        }
        Condition::Negative(own) => format!("{} is below 0", quantity(own)),
        Condition::NoBetter { cost, best } => format!("{} is at least `{best}`", quantity(cost)),
        Condition::Repeat(list) => format!("`{list}` holds some value twice"),
        Condition::LikeSibling(list) => {
            format!("a choice gives `{list}` the same values as an earlier choice of that call did")
        }
    };
    let evidence = format!(
        "You made at least {} below a call where that was true, and none found anything new. On {}, it was never true on the path to an answer.",
        calls_count(pruning.saved),
        count(pruning.inputs, "small input")
    );
    (format!("Turn back as soon as {condition}."), evidence)
}

/// Returns a finding's lesson and the evidence for it.
pub fn finding_words(problem: &Problem, time_out: &TimeOut) -> (String, String) {
    if let TimeOut::Search { effort, .. } = time_out
        && let Some((advice, evidence)) = effort.waste.as_ref().and_then(late_pruning)
    {
        let lesson = format!("The search keeps exploring branches that find nothing. {advice}");
        return (lesson, format!("{} {evidence}", calls_made(problem, effort)));
    }
    let (title, sentence) = time_out_words(problem, time_out);
    (title.to_owned(), sentence)
}
