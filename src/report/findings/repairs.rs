//! The wording of findings that come from the search for a repair.

use super::Words;
use crate::diagnosis::{Behaviour, Effect, Mended, Symptom, Unreached};
use crate::problem::Problem;
use crate::report::values::NoneWord;
use crate::value::{Detail, Value};
use crate::wording::clip;

const MAX_INPUT: usize = 110;
const MAX_ERROR: usize = 100;
const MAX_VALUE: usize = 60;

pub(super) fn words(problem: &Problem, none: NoneWord, mended: &Mended) -> Words {
    let kind = serde_json::to_value(mended.edit.slip).ok();
    let doubt = if mended.is_sure { "" } else { "Probably: " };
    let lead = match mended.effect {
        _ if !mended.is_after_others => "On",
        Effect::Needed => "Even with the file's other bugs fixed, on",
        Effect::Mends | Effect::Nearer => "After the earlier changes, on",
    };
    let effect = match mended.effect {
        Effect::Mends => {
            " A change here fixes that, and breaks none of the inputs that were tried."
        }
        Effect::Nearer => " A change here brings it closer to the right answer.",
        Effect::Needed => "",
    };
    let evidence =
        mended.symptom.as_ref().map(|it| format!("{lead} {}.{effect}", symptom(problem, none, it)));
    Words {
        kind: kind.and_then(|kind| Some(kind.as_str()?.to_owned())).unwrap_or_default(),
        lesson: format!("{doubt}{}", mended.edit.lesson()),
        evidence: evidence.unwrap_or_default(),
    }
}

pub(super) fn unreached(problem: &Problem, none: NoneWord, unreached: &Unreached) -> Words {
    Words {
        kind: "never-runs".to_owned(),
        lesson: "The block that starts here never runs: either this condition is wrong, or the search never reaches a state that meets it.".to_owned(),
        evidence: format!(
            "It was not entered on any of {} inputs that your code gets wrong. On {}.",
            unreached.inputs,
            symptom(problem, none, &unreached.symptom)
        ),
    }
}

/// For example, "n=4, it gives 3, and the answer is 2".
pub(in crate::report) fn symptom(problem: &Problem, none: NoneWord, symptom: &Symptom) -> String {
    let input = clip(&problem.describe(&symptom.example.input), MAX_INPUT);
    format!("{input}, {}", what_happens(problem, none, symptom))
}

fn what_happens(
    problem: &Problem,
    none: NoneWord,
    Symptom { example, behaviour, error }: &Symptom,
) -> String {
    let short =
        |value: &Value| Some(none.brief(value, MAX_VALUE)).filter(|text| !text.ends_with('…'));
    match behaviour {
        Behaviour::Wrong(wrong) => {
            let (answer, mismatch) = &**wrong;
            let reason = mismatch.reason.trim_end_matches('.');
            match (short(answer), short(&example.expected), &mismatch.detail) {
                (Some(answer), _, Detail::Cells(_) | Detail::Items(_)) if !problem.is_program() => {
                    format!("it gives {answer}: {reason}")
                }
                (Some(answer), Some(expected), Detail::Diff) => {
                    format!("it gives {answer}, and the answer is {expected}")
                }
                _ => format!("its answer is wrong: {reason}"),
            }
        }
        Behaviour::Failed => format!("it {}", fails(error.as_deref())),
        Behaviour::OutOfSteps | Behaviour::Right => {
            "it takes far more steps than the reference".to_owned()
        }
    }
}

/// For example, "fails (IndexError: list index out of range)".
pub(super) fn fails(error: Option<&str>) -> String {
    match error.and_then(|error| error.lines().next()) {
        Some(error) => format!("fails ({})", clip(error.trim_end_matches('.'), MAX_ERROR)),
        None => "fails without giving a valid answer".to_owned(),
    }
}
