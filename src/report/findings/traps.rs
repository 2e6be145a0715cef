//! The evidence for a pitfall of the language. The lesson's text comes from the language's folder.

use super::Words;
use super::repairs::fails;
use crate::diagnosis::{Behaviour, Sprung};
use crate::problem::Problem;
use crate::report::values::NoneWord;

const MAX_SHOWN: usize = 60;

pub(super) fn words(problem: &Problem, none: NoneWord, sprung: &Sprung) -> Words {
    let input = problem.describe(&sprung.example.input);
    let before = match &sprung.before {
        Behaviour::OutOfSteps => "keeps running".to_owned(),
        other => other.wrong_answer().map_or(fails(sprung.error.as_deref()), |answer| {
            format!("gives {}", none.brief(answer, MAX_SHOWN))
        }),
    };
    let evidence = match sprung.after.as_ref().map(Behaviour::wrong_answer) {
        None => format!("That happens on {input}, where your code {before}."),
        Some(None) if sprung.is_taken_out => {
            format!("On {input} your code {before}, and without this it is right.")
        }
        Some(None) => {
            format!("On {input} your code {before}, and this fix alone makes that answer right.")
        }
        Some(Some(after)) => format!(
            "On {input} your code {before}. With this fixed it gives {}, so another bug remains.",
            none.brief(after, MAX_SHOWN)
        ),
    };
    Words { kind: sprung.kind.clone(), lesson: sprung.lesson.clone(), evidence }
}
