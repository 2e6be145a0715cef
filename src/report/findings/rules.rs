//! The wording and the picture for an answer that breaks a rule of its problem.

use super::Words;
use crate::diagnosis::BrokenRule;
use crate::problem::Problem;
use crate::report::board::Board;
use crate::report::trace::effort::briefly;
use crate::report::values::Scene;
use crate::report::{INDENT, Line, Page, Style};
use crate::value::Value;

const MAX_VALUE: usize = 60;

/// The rejected answer or item as a grid. Returns None if it is not drawn as a board.
fn as_grid(problem: &Problem, rule: &BrokenRule) -> Option<Value> {
    let ty = &problem.answer.ty;
    let is_drawn = match rule.is_item {
        true => problem.answer.holds_pictures() && !ty.holds_tree(),
        false => ty.is_grid(),
    };
    is_drawn
        .then(|| rule.value.rows().iter().map(|row| row.items().into_iter().collect()).collect())
}

fn has_grid_input(problem: &Problem) -> bool {
    problem.params.iter().any(|param| param.ty().is_grid())
}

pub(super) fn words(problem: &Problem, rule: &BrokenRule) -> Words {
    let (value, reason) = (rule.value.brief(MAX_VALUE), rule.reason.trim_end_matches('.'));
    let input = briefly(problem, &rule.input);
    let (lesson, evidence) = if rule.is_item {
        (
            format!("It lists {value}, which is not a valid answer: {reason}."),
            format!("That happens on {input}."),
        )
    } else if value.ends_with('…') {
        (format!("Its answer breaks a rule: {reason}."), format!("That happens on {input}."))
    } else {
        (format!("Its answer breaks a rule: {reason}."), format!("On {input}, it gives {value}."))
    };
    Words { kind: "broken-rule".to_owned(), lesson, evidence }
}

pub(super) fn draw(page: &mut Page, problem: &Problem, rule: &BrokenRule) {
    let mut scene = Scene::new(page, problem, &rule.input);
    scene.window.focus = rule.cells.first().copied().unwrap_or_default();
    let boards = match as_grid(problem, rule) {
        Some(grid) => {
            let mut board = Board::new(&grid, &problem.answer.drawing);
            board.beneath = scene.answer_board(&rule.value, Style::Plain).beneath;
            board.flagged.extend(&rule.cells);
            vec![board.draw(Line::of(Style::Bold, "your answer"), scene.window)]
        }
        None if has_grid_input(problem) && !rule.cells.is_empty() => {
            scene.inputs(page, &rule.cells)
        }
        None => return,
    };
    page.columns(INDENT, boards);
    page.gap();
}
