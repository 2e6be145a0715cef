//! One failing input in full: drawn, with the answers, the line at fault and the prints.

use super::frames::frames;
use super::trace::effort;
use super::values::{NoneWord, Scene};
use super::{INDENT, Line, Page, Style, diff, leak, streams};
use crate::diagnosis::TimeOut;
use crate::judge::{Explanation, FailedRun};
use crate::problem::{Problem, Source};
use crate::process::Prints;
use crate::program::{Failure, Language, StackFrame};
use crate::value::{Detail, Listed, Type, Value};
use crate::wording::count;

/// How many printed lines are shown from the start, and how many from the end.
const PRINTED_LINES: usize = 3;
const OUTPUT_LINES: usize = 8;
/// More cells than any window of a board can show.
const MAX_FLAGGED: usize = 500;

pub fn draw(
    page: &mut Page,
    problem: &Problem,
    source: &Source,
    failed_run: &FailedRun,
    explanation: Option<&Explanation>,
    time_out: Option<&TimeOut>,
) {
    let mut scene = Scene::new(page, problem, &failed_run.example.input);
    scene.explanation = explanation;
    scene.none = NoneWord::of(source);
    let expected = problem.shown_answer(&failed_run.example.input, &failed_run.example.expected);
    let right_title = right_title(problem, expected);
    page.gap();
    if let Failure::WrongAnswer { answer, mismatch } = failed_run.failure.of_last_call() {
        let expected = problem.aligned(expected, answer);
        wrong_answer(page, scene, right_title, &expected, answer, &mismatch.detail);
    } else if problem.is_known(expected) {
        scene.solved(page, right_title, expected, 2);
    } else {
        scene.answers(page, &[], 2);
    }
    page.gap();
    causes(page, problem, source, failed_run, time_out);
    prints(page, &failed_run.prints);
}

pub(super) fn right_title(problem: &Problem, expected: &Value) -> &'static str {
    if problem.many_answers && *expected != Value::None { "example answer" } else { "expected" }
}

/// Prints the stack frames, and then the cause of a time-out or general advice on such a failure.
pub(super) fn causes(
    page: &mut Page,
    problem: &Problem,
    source: &Source,
    failed_run: &FailedRun,
    time_out: Option<&TimeOut>,
) {
    frames(page, source, failed_run.failure.of_last_call().frames());
    if let Some(found) = failed_run.failure.leak() {
        return leak::advice(page, source, found);
    }
    // Heavy printing is usually blamed for a time-out, but not if an endless loop is what prints.
    let is_endless = matches!(time_out, Some(TimeOut::Loop { looks_endless: true, .. }));
    if let Some(time_out) = time_out.filter(|_| is_endless || !failed_run.prints_much()) {
        effort::time_out(page, problem, time_out);
        if let TimeOut::Loop { line, .. } = *time_out {
            frames(page, source, &[StackFrame { line, function: String::new() }]);
        }
        return;
    }
    if let Some(advice) = Language::of(source).ok().and_then(|language| failed_run.advice(language))
    {
        page.say(2, Style::Plain, advice);
        page.gap();
    }
}

fn wrong_answer<'a>(
    page: &mut Page,
    mut scene: Scene<'a>,
    right_title: &str,
    expected: &'a Value,
    answer: &'a Value,
    detail: &Detail,
) {
    let ty = &scene.problem.answer.ty;
    let as_boards = ty.is_grid() && !matches!(detail, Detail::Items(_));
    let flagged = match detail {
        Detail::Cells(cells) => cells.clone(),
        Detail::Diff if as_boards => differing_cells(expected, answer),
        Detail::Diff | Detail::Items(_) | Detail::Lines(_) => Vec::new(),
    };
    scene.window.focus = flagged.first().copied().unwrap_or_default();
    let mut boards = scene.inputs(page, if as_boards { &[] } else { &flagged });
    if as_boards {
        let is_diff = !scene.problem.many_answers;
        let differing = if is_diff { differing_cells(expected, answer) } else { Vec::new() };
        let block = |title: &str, value: &'a Value, ink, flag_ink, cells: &[(usize, usize)]| {
            let title = Line::of(Style::Bold, title);
            if *value == Value::None {
                return vec![title, Line::of(flag_ink, scene.none.0)];
            }
            let mut board = scene.answer_board(value, ink);
            board.flag_ink = flag_ink;
            board.flagged.extend(cells);
            board.draw(title, scene.window)
        };

        let right_ink = if is_diff { Style::Plain } else { Style::Good };
        let mut answers = vec![
            block("your answer", answer, Style::Accent, Style::Bad, &flagged),
            block(right_title, expected, right_ink, Style::Good, &differing),
        ];
        // If the input does not fit beside the two answers, it gets a row of its own. It is left
        // out if it already shows through the answers' blank cells.
        let width = |blocks: &[Vec<Line>]| {
            blocks
                .iter()
                .map(|block| 4 + block.iter().map(Line::width).max().unwrap_or(0))
                .sum::<usize>()
        };
        if INDENT + width(&boards) + width(&answers) > page.width + 4 {
            let shown_beneath = scene.problem.answer.drawing.over.is_some()
                && boards.len() == 1
                && *expected != Value::None;
            page.columns(INDENT, boards.drain(..).filter(|_| !shown_beneath).collect());
            page.gap();
        }
        boards.append(&mut answers);
    }
    let sides = [("your answer", answer, Style::Bad), (right_title, expected, Style::Good)];
    if *ty == Type::Tree {
        boards.extend(
            sides.map(|(title, tree, ink)| scene.tree(Line::of(Style::Bold, title), tree, ink)),
        );
    }
    page.columns(INDENT, boards);
    scene.sentence(page);
    page.gap();
    if let Detail::Items(_) = detail {
        diff::whole_if_short(page, expected, answer);
    }
    match detail {
        _ if as_boards => {}
        Detail::Lines(excerpts) => streams::diff(page, excerpts),
        _ if scene.problem.is_program() => {
            for (title, value, ink) in
                [("your output", answer, Style::Bad), (right_title, expected, Style::Good)]
            {
                streams::text(page, Line::of(Style::Bold, title), value, ink, OUTPUT_LINES);
            }
        }
        Detail::Diff => diff::diff(page, ty, scene.none, expected, answer),
        Detail::Items(items) if scene.problem.answer.holds_pictures() => {
            let kinds = [
                ("- missing", &items.missing, Style::Good),
                ("+ extra", &items.extra, Style::Bad),
                ("+ repeated", &items.repeated, Style::Bad),
            ];
            let first_of = |(title, listed, ink): (&str, &Listed, Style)| {
                Some(scene.item_picture(Line::of(ink, title), listed.first.first()?, ink))
            };
            page.columns(INDENT, kinds.into_iter().filter_map(first_of).collect());
        }
        Detail::Items(items) => diff::items(page, items),
        Detail::Cells(_) => {
            for (title, value, ink) in sides {
                let title = Line::of(Style::Bold, title).padded(16);
                page.hang(INDENT, 16, title.and(ink, scene.none.brief(value, 2 * page.width)));
            }
        }
    }
}

fn differing_cells(expected: &Value, answer: &Value) -> Vec<(usize, usize)> {
    if *expected == Value::None || *answer == Value::None {
        return Vec::new();
    }
    let width = |row: usize| {
        [expected, answer].map(|grid| grid.rows().get(row).map_or(0, Value::len)).into_iter().max()
    };
    let cells = (0..expected.len().max(answer.len()))
        .flat_map(|row| (0..width(row).unwrap_or(0)).map(move |col| (row, col)));
    cells
        .filter(|&(row, col)| expected.cell(row, col) != answer.cell(row, col))
        .take(MAX_FLAGGED)
        .collect()
}

fn prints(page: &mut Page, prints: &Prints) {
    let total = prints.lines();
    if total == 0 {
        return;
    }
    page.whole(2, Line::of(Style::Bold, format!("It printed {}", count(total, "line"))));
    let (head, tail) = (prints.head(), prints.tail());
    let first: Vec<&str> = head.lines().take(PRINTED_LINES).collect();
    let mut last: Vec<&str> =
        tail.lines().rev().take(PRINTED_LINES.min(total.saturating_sub(first.len()))).collect();
    last.reverse();
    let printed = |text: &str| Line::of(Style::Dim, "│ ").and(Style::Plain, text);
    let left_out = total.saturating_sub(first.len() + last.len());
    first.into_iter().for_each(|text| page.clip(INDENT, printed(text)));
    if left_out > 0 {
        page.whole(INDENT, Line::of(Style::Dim, format!("┆ {left_out} more")));
    }
    last.into_iter().for_each(|text| page.clip(INDENT, printed(text)));
    page.gap();
}
