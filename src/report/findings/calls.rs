//! The wording of findings that come from tracing a solution's calls.

use super::Words;
use crate::diagnosis::{Accepted, Cause, Lost, Made, Proof, Seen, Sign, Stuck, Turn};
use crate::problem::Problem;
use crate::report::trace::effort::briefly;
use crate::report::trace::{short_name, signs};
use crate::trace::{Branch, Recording};
use crate::value::Value;
use crate::wording::all_of;

const MAX_VALUE: usize = 48;
const MAX_TRIED: usize = 4;
/// How many calls of an endless recursion are shown.
const DESCENT: usize = 3;

fn shown(value: &Value) -> String {
    value.brief(MAX_VALUE)
}

pub(super) fn words(problem: &Problem, seen: &Seen) -> Words {
    let recording = &*seen.recording;
    let name = |variable: usize| format!("`{}`", short_name(recording, variable));
    let (kind, lesson, evidence) = match &seen.sign {
        Sign::MissingCopy(copy) => {
            let holder = name(copy.alias.holder);
            let lesson = match copy.alias.held.map(name) {
                Some(held) => format!(
                    "{holder} stores {held} itself and not a copy, so the stored value changes whenever {held} does."
                ),
                None => format!(
                    "The lists in {holder} are one object, so a change to one shows in them all."
                ),
            };
            ("missing-copy", lesson, signs::changed_in_store(recording, copy))
        }
        Sign::MissingUndo(undo) => {
            let name = name(undo.variable);
            let lesson = match undo.after.length() < undo.before.length() {
                true => format!("{name} is not put back as it was, so later choices miss what was taken out."),
                false => format!("A change to {name} is not undone, so later choices still see it."),
            };
            ("missing-undo", lesson, signs::left_behind(recording, undo))
        }
        Sign::GaveUp(gave_up) => {
            let lesson = format!(
                "The test at line {} gives up on an input that has a solution.",
                gave_up.line
            );
            let evidence = match gave_up.pass {
                Some(line) => format!(
                    "it leaves the loop at line {line}, and never goes back to change an earlier choice"
                ),
                None => "it returns before the search has made a single call".to_owned(),
            };
            ("gives-up", lesson, evidence)
        }
        Sign::Greedy(Branch { line, outcome, .. }) => {
            let outcome = *outcome == Some(true);
            (
                "greedy-choice",
                format!(
                    "At line {line} the code commits to one choice, and never goes back to try another."
                ),
                format!(
                    "the answer is wrong, but it would be right if that test had once been {} and not {outcome}",
                    !outcome
                ),
            )
        }
        Sign::SinglePath => (
            "greedy-choice",
            "This is the only recursive call, and no loop repeats it, so each step makes one choice and never tries another.".to_owned(),
            format!("its {} calls form a single path, and the answer is wrong", recording.recursive_calls()),
        ),
        Sign::Ignored(ignored) => {
            let call = signs::call(recording, ignored.call);
            let (lesson, evidence) = match ignored.variable.map(name) {
                Some(holder) => (
                    "The search reaches a solution, but goes on and undoes it.",
                    format!("{holder} held a right answer when {call} began, but not at the end"),
                ),
                None => (
                    "A call reports success, and its result is thrown away.",
                    format!("{call} returned true, and the answer was false"),
                ),
            };
            ("ignored-success", lesson.to_owned(), evidence)
        }
        Sign::IgnoredFailure(call) => (
            "ignored-failure",
            "The search finds no solution, but its result is thrown away.".to_owned(),
            format!(
                "{} rightly returned false, but an answer was given anyway",
                signs::call(recording, *call)
            ),
        ),
        Sign::Accepted(accepted) => of_accepted(recording, accepted),
        Sign::Stuck(stuck) => of_stuck(recording, stuck),
        Sign::Lost(lost) => of_lost(recording, lost),
        Sign::Made(made) => of_made(recording, made),
    };
    let evidence = format!("On {}, {evidence}.", briefly(problem, &seen.input));
    Words { kind: kind.to_owned(), lesson, evidence }
}

/// Joins calls as "a → b → … → z", with at most `most` names.
fn chain(recording: &Recording, calls: &[usize], most: usize) -> String {
    let mut texts: Vec<String> = calls.iter().map(|call| signs::call(recording, *call)).collect();
    if texts.len() > most {
        texts.splice(most - 1..texts.len() - 1, ["…".to_owned()]);
    }
    texts.join(" → ")
}

fn after_tests(lines: &[usize]) -> String {
    match lines {
        [] => String::new(),
        [only] => format!(", after it got past the test at line {only}"),
        _ => format!(", after it got past the tests at lines {}", all_of(lines)),
    }
}

fn of_accepted(recording: &Recording, accepted: &Accepted) -> (&'static str, String, String) {
    let mut route: Vec<usize> = recording.ancestry(accepted.call).collect();
    route.reverse();
    let (route, tests) = (chain(recording, &route, MAX_TRIED), after_tests(&accepted.tests));
    let invalid =
        "Your search accepts something that is not a solution: no test here rejects it.".to_owned();
    let (lesson, evidence) = match accepted.proof {
        Proof::NoSolution => {
            (invalid, format!("which has no solution, it went {route} and ended in success{tests}"))
        }
        Proof::Invalid => (invalid, format!("it went {route} and ended in success{tests}")),
        Proof::OnlySuccess => (
            "Your search stops at a solution, but the answer that it gives is not valid."
                .to_owned(),
            format!("it went {route} and ended in success{tests}"),
        ),
        Proof::TooGood { given, right } => (
            format!(
                "Your search reaches a score of {given}, but the best that the rules allow is {right}."
            ),
            format!("it got there by {route}{tests}"),
        ),
        Proof::TooMany { given, right } => (
            "Your search counts something that is not a solution, or counts a solution twice."
                .to_owned(),
            format!(
                "it counts {given} and the answer is {right}. For example, it went {route} and counted that{tests}"
            ),
        ),
    };
    ("false-success", lesson, evidence)
}

fn of_stuck(recording: &Recording, stuck: &Stuck) -> (&'static str, String, String) {
    let calls = stuck.calls();
    if let Stuck::Cycle(_) = stuck {
        let lesson = "The recursion comes back to a call that it is already in, so it never ends.";
        let evidence = format!("the calls go {}", chain(recording, calls, DESCENT));
        return ("cycle", lesson.to_owned(), evidence);
    }
    let lesson = "Each call goes one deeper, and no base case stops them.";
    let evidence = format!("the calls go {}, and so on", chain(recording, calls, DESCENT + 1));
    ("descent", lesson.to_owned(), evidence)
}

fn of_lost(recording: &Recording, lost: &Lost) -> (&'static str, String, String) {
    let item = shown(&lost.item);
    let lesson = match (&lost.reached, &lost.turn) {
        (Some(reached), Turn::Test { test: Branch { line, .. }, .. })
            if reached.len() == lost.item.len() =>
        {
            format!(
                "Your search built {}, but the test at line {line} rejected it. Check that test, and the values that it uses.",
                shown(reached)
            )
        }
        (Some(reached), Turn::Test { test: Branch { line, .. }, .. } | Turn::Returned { line }) => {
            format!(
                "Your search reached {} and turned back at line {line}, so it never found {item}.",
                shown(reached)
            )
        }
        (None, Turn::Test { test: Branch { line, .. }, .. } | Turn::Returned { line }) => {
            format!("The test at line {line} keeps your search from finding {item}.")
        }
        (_, Turn::NotBuilt(lines)) => {
            format!(
                "Your code puts answers together at lines {}, but never makes {item}.",
                all_of(lines)
            )
        }
        (reached, Turn::NotOffered { r#loop, .. }) => {
            let reached = reached.as_ref().map(shown).unwrap_or_default();
            let offerer = r#loop.map_or("no call made".to_owned(), |line| {
                format!("the loop at line {line} never offered")
            });
            format!("Your search reached {reached}, but {offerer} the choice that leads to {item}.")
        }
    };
    let call = lost.call.map(|call| signs::call(recording, call));
    let evidence = match (&lost.turn, call) {
        (Turn::Test { test, finds_it }, call) => {
            let outcome = test.outcome == Some(true);
            let place = call.map(|call| format!(" in {call}")).unwrap_or_default();
            let gain = if *finds_it { "found" } else { "come closer to" };
            format!(
                "that test was {outcome}{place}. If it had been {} that one time, the search would have {gain} {item}",
                !outcome
            )
        }
        (Turn::NotBuilt(_), _) => format!("{item} is missing"),
        (Turn::Returned { .. }, call) => {
            format!("{} returned before it had tried anything", call.unwrap_or_default())
        }
        (Turn::NotOffered { tried, .. }, call) => {
            let tried = match tried.len() {
                0 => "made no choice at all".to_owned(),
                1..=MAX_TRIED => format!("went on only to {}", all_of(tried.iter().map(shown))),
                all => format!("went on to {} and {} others", shown(&tried[0]), all - 1),
            };
            format!("{} {tried}", call.unwrap_or_default())
        }
    };
    ("lost-answer", lesson, evidence)
}

fn of_made(recording: &Recording, made: &Made) -> (&'static str, String, String) {
    let (item, line, call) = (shown(&made.item), made.line, signs::call(recording, made.call));
    let stored = format!("{call} stored it at line {line}");
    let again = format!("{call} stored {item} at line {line}");
    match &made.cause {
        Cause::Passed(tests) => (
            "extra-answer",
            format!("No test rejects {item}, which is not a valid answer."),
            stored + &after_tests(tests),
        ),
        Cause::Unfinished => (
            "extra-answer",
            format!("{item} is stored as an answer, but it is only the start of a right one."),
            stored,
        ),
        Cause::Miswritten => (
            "extra-answer",
            format!("{item} has the values of a right answer, but in another order or with other spacing."),
            stored,
        ),
        Cause::AtEmptyChild => (
            "extra-answer",
            "A path is stored at every empty child, and not at a leaf. A leaf has two empty children, and a node with one child has one.".to_owned(),
            format!("{again}, which is one answer too many"),
        ),
        Cause::StoredAgain => {
            let lesson = format!("{item} is stored again by a call that has added nothing to it.");
            let evidence = format!("{stored}, which one of its callers had already stored");
            ("repeated-answer", lesson, evidence)
        }
        Cause::TwoCalls([one, other]) => {
            let lesson = format!(
                "The calls at lines {one} and {other} both lead to the answer {item}, so it is listed twice."
            );
            ("repeated-answer", lesson, format!("{again} for the second time"))
        }
        Cause::TwoRounds { line, first } if *first == made.item => {
            let lesson = format!(
                "Two iterations of the loop at line {line} both lead to {item}, so it is listed twice."
            );
            ("repeated-answer", lesson, format!("{again} for the second time"))
        }
        Cause::TwoRounds { line, first } => {
            let lesson = format!(
                "The loop at line {line} lets the same choices be made in another order: {} and {item} are the same answer.",
                shown(first)
            );
            ("repeated-answer", lesson, again)
        }
    }
}
