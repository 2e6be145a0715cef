//! Draws inputs and answers.

use super::board::{Board, Window};
use super::{INDENT, Line, Page, Style, binary_tree, streams};
use crate::judge::{Example, Explanation};
use crate::problem::{Problem, Source};
use crate::program::Language;
use crate::value::{Type, Value};
use crate::wording::count;

/// Enough for a whole 12×12 board.
const REPORT_ROWS: usize = 12;
/// An answer with more rows or items than these is cut short. The JSON has all of it.
const ANSWER_ROWS: usize = 100;
const ANSWER_ITEMS: usize = 1_000;

/// How an answer of None is written: `None`, `null`, `nil` or `NULL`, as in the solution's language.
#[derive(Clone, Copy)]
pub(super) struct NoneWord(pub &'static str);

impl NoneWord {
    /// The word that statements use, used where no solution is being judged.
    const USUAL: NoneWord = NoneWord("None");

    pub fn of(source: &Source) -> NoneWord {
        Language::of(source).map_or(NoneWord::USUAL, |language| NoneWord(language.literals.nothing))
    }

    /// Like [`Value::brief`]. A None inside a list or tree is still `null`, as LeetCode shows it.
    pub fn brief(self, answer: &Value, limit: usize) -> String {
        if *answer == Value::None { self.0.to_owned() } else { answer.brief(limit) }
    }
}

/// Lays out one input and the answers that go beside it.
pub(super) struct Scene<'a> {
    pub problem: &'a Problem,
    pub input: &'a [Value],
    pub explanation: Option<&'a Explanation>,
    pub window: Window,
    pub none: NoneWord,
    tree_width: usize,
}

impl<'a> Scene<'a> {
    pub fn new(page: &Page, problem: &'a Problem, input: &'a [Value]) -> Self {
        // Half the width, so that two boards fit side by side.
        let window =
            Window { rows: REPORT_ROWS, width: (page.width - INDENT - 4) / 2, focus: (0, 0) };
        let (none, tree_width) = (NoneWord::USUAL, page.width - INDENT);
        Scene { problem, input, explanation: None, window, none, tree_width }
    }

    /// Returns pictures of the grids and trees, and prints the other parameters to `page`. The
    /// `flagged` cells and the explanation's marks are drawn on the first grid.
    pub fn inputs(&self, page: &mut Page, flagged: &[(usize, usize)]) -> Vec<Vec<Line>> {
        let (mut boards, mut is_first_grid) = (Vec::new(), true);
        for (param, value) in self.problem.params.iter().zip(self.input) {
            let name = Line::of(Style::Bold, &param.name);
            if self.problem.is_program() {
                streams::text(page, name, value, Style::Plain, REPORT_ROWS);
                continue;
            }
            if *param.ty() == Type::Tree && value.len() > 0 {
                boards.push(self.tree(name, value, Style::Plain));
                continue;
            }
            if !param.ty().is_grid() || value.len() == 0 {
                let text = self.none.brief(value, 3 * (page.width - INDENT - 12));
                page.hang(INDENT, 2, name.and(Style::Plain, format!(" = {text}")));
                continue;
            }
            let mut board = Board::new(value, &param.notation.drawing);
            if std::mem::take(&mut is_first_grid) {
                board.flagged.extend(flagged);
                let marks = self.explanation.iter().flat_map(|explanation| &explanation.marks);
                board.marks.extend(marks.map(|&(row, col, mark)| ((row, col), mark)));
            }
            boards.push(board.draw(name, self.window));
        }
        boards
    }

    /// Trees vary a lot in width, so each may use the whole page.
    pub fn tree(&self, title: Line, tree: &Value, ink: Style) -> Vec<Line> {
        binary_tree::draw(title, tree, ink, Window { width: self.tree_width, ..self.window })
    }

    pub fn answer_board(&self, answer: &'a Value, ink: Style) -> Board<'a> {
        let drawing = &self.problem.answer.drawing;
        let mut board = Board::new(answer, drawing);
        board.beneath = drawing.over.map(|position| {
            (&self.input[position], &self.problem.params[position].notation.drawing)
        });
        board.ink = if drawing.glyphs.is_empty() { Style::Plain } else { ink };
        board
    }

    pub fn is_board(&self, answer: &Value) -> bool {
        self.problem.answer.ty.is_grid() && *answer != Value::None
    }

    pub fn sentence(&self, page: &mut Page) {
        if let Some(explanation) =
            self.explanation.filter(|explanation| !explanation.sentence.is_empty())
        {
            page.say(INDENT, Style::Accent, &explanation.sentence);
        }
    }

    /// Prints the input, and then a right answer under `title`, with at most `most` of its items.
    pub fn solved(&self, page: &mut Page, title: &str, answer: &'a Value, most: usize) {
        self.answers(page, &[(title, answer, Style::Good)], most);
    }

    /// Prints the input, and then each answer under its title and in its colour.
    pub fn answers(&self, page: &mut Page, answers: &[(&str, &'a Value, Style)], most: usize) {
        let mut boards = self.inputs(page, &[]);
        let ty = &self.problem.answer.ty;
        let (drawn, written): (Vec<_>, Vec<_>) =
            answers.iter().partition(|(_, answer, _)| *ty == Type::Tree || self.is_board(answer));
        for &(title, answer, ink) in drawn {
            let title = Line::of(Style::Bold, title);
            boards.push(match ty {
                Type::Tree => self.tree(title, answer, ink),
                _ => self.answer_board(answer, ink).draw(title, self.window),
            });
        }
        let noun = if ty.holds_tree() { "tree" } else { "board" };
        page.columns(INDENT, boards);
        self.sentence(page);
        for &(title, answer, ink) in written {
            let title = Line::of(Style::Bold, title);
            if self.problem.is_program() {
                streams::text(page, title, answer, ink, most.max(REPORT_ROWS));
                continue;
            }
            if !self.problem.answer.holds_pictures() || answer.len() == 0 {
                written_out(page, title, self, answer, ink, most);
                continue;
            }
            page.whole(
                INDENT,
                title.and(Style::Plain, format!(" = {}", count(answer.len(), noun))),
            );
            let boards = answer
                .rows()
                .iter()
                .take(most)
                .map(|item| self.item_picture(Line::default(), item, ink));
            page.columns(INDENT, boards.collect());
            page.more(INDENT + 2, answer.len(), most);
        }
    }

    /// One item of a list of boards or trees.
    pub fn item_picture(&self, title: Line, item: &Value, ink: Style) -> Vec<Line> {
        if self.problem.answer.ty.holds_tree() {
            return self.tree(title, item, ink);
        }
        let grid = as_cells(item);
        let mut board = Board::new(&grid, &self.problem.answer.drawing);
        board.ink = ink;
        board.draw(title, self.window)
    }
}

/// Splits any rows that are strings into their letters.
pub(super) fn as_cells(grid: &Value) -> Value {
    grid.rows().iter().map(|row| row.items().into_iter().collect()).collect()
}

/// A grid's numbers of rows and columns.
pub(super) fn grid_size(grid: &Value) -> (usize, usize) {
    (grid.len(), grid.rows().first().map_or(0, Value::len))
}

/// Prints a value on one line if it fits, or else one item on each line.
fn written_out(
    page: &mut Page,
    title: Line,
    scene: &Scene<'_>,
    value: &Value,
    ink: Style,
    most: usize,
) {
    let room = page.width - INDENT;
    let text = scene.none.brief(value, most * room / 4);
    if scene.problem.answer.ty.depth() < 2 || title.width() + text.len() + 3 <= room {
        let note = if *value == Value::None && ink == Style::Good {
            " (there is no solution)"
        } else {
            ""
        };
        let line = title.and(Style::Plain, " = ").and(ink, text).and(Style::Dim, note);
        return page.hang(INDENT, 2, line);
    }
    page.whole(INDENT, title.and(Style::Plain, format!(" = {}", count(value.len(), "item"))));
    for item in value.rows().iter().take(most) {
        page.hang(INDENT + 2, 2, Line::of(ink, item.brief(4 * room)));
    }
    page.more(INDENT + 2, value.len(), most);
}

/// What `kata solve` prints.
pub fn solution(problem: &Problem, example: &Example, explanation: Option<&Explanation>) -> Page {
    let mut page = Page::new();
    page.clip(
        0,
        Line::of(Style::Bold, &problem.id).and(Style::Dim, format!("  {}", problem.heading.title)),
    );
    page.gap();
    let mut scene = Scene::new(&page, problem, &example.input);
    scene.explanation = explanation;
    scene.window = Window { rows: ANSWER_ROWS, width: page.width - INDENT, focus: (0, 0) };
    if example.input.iter().any(|value| value.rows().len() > ANSWER_ROWS) {
        scene.window.rows = REPORT_ROWS;
    }
    scene.solved(&mut page, "answer", &example.expected, ANSWER_ITEMS);
    if example.expected.scalar_count() > ANSWER_ITEMS {
        page.gap();
        page.say(2, Style::Dim, "With --format json, a large answer is never cut short.");
    }
    page
}
