//! The wording and the picture for an answer that breaks a rule of its problem.

use super::Words;
use crate::diagnosis::BrokenRule;
use crate::problem::Problem;
use crate::report::board::Board;
use crate::report::trace::effort::briefly;
use crate::report::values::{Scene, as_cells};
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
    is_drawn.then(|| as_cells(&rule.value))
}

fn has_grid_input(problem: &Problem) -> bool {
    problem.params.iter().any(|param| param.ty().is_grid())
}

pub(super) fn words(problem: &Problem, rule: &BrokenRule) -> Words {
    let (value, reason) = (rule.value.brief(MAX_VALUE), rule.reason.trim_end_matches('.'));
    let input = briefly(problem, &rule.input);
    let lesson = match rule.is_item {
        true => format!("It lists {value}, which is not a valid answer: {reason}."),
        false => format!("Its answer breaks a rule: {reason}."),
    };
    let evidence = match rule.is_item || value.ends_with('…') {
        true => format!("That happens on {input}."),
        false => format!("On {input}, it gives {value}."),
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
