//! The wording of findings about what a solution's wrong answers have in common.

use super::Words;
use crate::diagnosis::{Decisions, Misprint, Pattern, Shape};
use crate::problem::Problem;
use crate::report::trace::effort::briefly;
use crate::report::values::NoneWord;
use crate::value::Value;
use crate::wording::all_of;

const MAX_VALUE: usize = 60;

pub(super) fn words(problem: &Problem, none: NoneWord, shape: &Shape) -> Words {
    let Shape { pattern, inputs, fitting, example, answer, difference } = shape;
    let (given, right) = (answer.brief(MAX_VALUE), none.brief(&example.expected, MAX_VALUE));
    let seen = if *answer == Value::None {
        format!("it finds no solution, but {right} is one")
    } else if problem.many_answers || given.ends_with('…') || right.ends_with('…') {
        format!("it gives {given}: {difference}")
    } else {
        format!("it gives {given}, but the answer is {right}")
    };
    Words {
        kind: "answer-shape".to_owned(),
        lesson: format!(
            "On {} that it gets wrong, {}.",
            match inputs {
                1 => "the one small input".to_owned(),
                _ if fitting < inputs => format!("{fitting} of the {inputs} small inputs"),
                _ => format!("each of {inputs} small inputs"),
            },
            said(problem, pattern)
        ),
        evidence: format!("On {}, {seen}.", briefly(problem, &example.input)),
    }
}

fn said(problem: &Problem, pattern: &Pattern) -> String {
    let name = |param: &usize| format!("`{}`", problem.params[*param].name);
    let fixed = match pattern {
        Pattern::Unchanged(param) => {
            return format!("the answer is just {}, unchanged", name(param));
        }
        Pattern::Always(Value::Bool(true)) => "it says yes where the answer is no",
        Pattern::Always(Value::Bool(false)) => "it says no where the answer is yes",
        Pattern::Always(Value::None) => "it finds no solution",
        Pattern::Always(value) => return format!("it gives {}", value.brief(MAX_VALUE)),
        Pattern::OffBy(by) => {
            let side = if *by > 0 { "large" } else { "small" };
            return format!("its answer is exactly {} too {side}", by.unsigned_abs());
        }
        Pattern::TimesTooLarge(by) => return format!("its answer is {by} times the right answer"),
        Pattern::TimesTooSmall(by) => return format!("the right answer is {by} times its answer"),
        Pattern::TooLarge => "its answer is too large, and never too small",
        Pattern::TooSmall => "its answer is too small, and never too large",
        Pattern::Backwards => "its answer is the right one backwards",
        Pattern::OutOfOrder => "its answer has the right contents in the wrong order",
        Pattern::Output(misprint) => misprinted(*misprint),
        Pattern::AllAlike => "it lists the right number of answers, but they are all the same",
        Pattern::ItemsBackwards => "each answer in the list is a right one backwards",
        Pattern::ItemsOutOfOrder => {
            "each answer has the right contents, but some in the wrong order"
        }
        Pattern::Spacing => "the answers are right except for a space at one end",
        Pattern::ItemsLackLast => "each answer is a right one without its last part",
        Pattern::ItemsLackFirst => "each answer is a right one without its first part",
        Pattern::Reorderings => {
            "nothing is missing, and every extra answer is a right one in another order"
        }
        Pattern::EachRepeated(2) => "every answer appears exactly twice",
        Pattern::EachRepeated(times) => {
            return format!("every answer appears exactly {times} times");
        }
        Pattern::RepeatsFromEqualValues(param) => {
            return format!(
                "{} has equal values, and the only fault is that answers are repeated",
                name(param)
            );
        }
        Pattern::Repeats => "the only fault is that some answers are repeated",
        Pattern::ExtraEmpty => "the only fault is an extra answer that is empty",
        Pattern::ExtraUnfinished => {
            "nothing is missing, and every extra answer is only the start of a right one"
        }
        Pattern::ExtraReuse => "nothing is missing, and every extra answer uses some value twice",
        Pattern::OnlyExtra => "it finds every answer, but lists wrong ones too",
        Pattern::MissingEmpty => "only the empty answer is missing",
        Pattern::OnlyOne => "it lists one right answer and none of the others",
        Pattern::MissingRepeatedValue => "every missing answer holds some value twice",
        Pattern::MissingLast(param) => {
            return format!("every missing answer holds the last value of {}", name(param));
        }
        Pattern::MissingFirst(param) => {
            return format!("every missing answer holds the first value of {}", name(param));
        }
        Pattern::MissingWithoutLast(param) => {
            return format!("no missing answer holds the last value of {}", name(param));
        }
        Pattern::OnlyMissing => "every answer that it lists is right, but some answers are missing",
    };
    fixed.to_owned()
}

fn misprinted(misprint: Misprint) -> &'static str {
    match misprint {
        Misprint::Nothing => "it prints nothing",
        Misprint::Spacing => {
            "it prints the right characters, but a space or a line break is missing or misplaced"
        }
        Misprint::LetterCase => "its output is right except for upper and lower case",
        Misprint::Punctuation => "its output is right except for brackets, commas or quotes",
        Misprint::ExtraWords => {
            "it prints the right answer, but also text such as a prompt or a label"
        }
        Misprint::LacksFirstLine => "its output is right except that the first line is missing",
        Misprint::LineOrder => "it prints the right lines in the wrong order",
        Misprint::RepeatedLines => {
            "it lists all the right lines and no wrong one, but some more than once"
        }
        Misprint::ExtraLines => "it lists all the right lines, but wrong ones too",
        Misprint::MissingLines => "every line that it lists is right, but some lines are missing",
    }
}

/// Says why these lines are shown. It claims no fault in any one of them.
pub(super) fn decisions(decisions: &Decisions) -> Words {
    let at = |lines: &[usize]| {
        format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, all_of(lines))
    };
    let lesson = match decisions {
        Decisions::Output(lines) => format!("Your program prints at {}.", at(lines)),
        Decisions::Search { choices, tests } if tests.is_empty() => {
            format!("Your search gets its choices at {}.", at(choices))
        }
        Decisions::Search { choices, tests } => {
            format!(
                "Your search gets its choices at {}, and tests them at {}.",
                at(choices),
                at(tests)
            )
        }
    };
    Words { kind: "decisions".to_owned(), lesson, evidence: String::new() }
}
