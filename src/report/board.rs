//! Draws a grid. Of a large grid, only a window around one cell is drawn.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Line, Style};
use crate::problem::Drawing;
use crate::value::Value;

/// The largest part of a board that is drawn.
#[derive(Clone, Copy)]
pub struct Window {
    pub rows: usize,
    /// In terminal columns.
    pub width: usize,
    /// The cell to keep in view.
    pub focus: (usize, usize),
}

pub struct Board<'a> {
    grid: &'a Value,
    drawing: &'a Drawing,
    /// Another grid, usually the input, which shows through blank cells that have no glyph.
    pub beneath: Option<(&'a Value, &'a Drawing)>,
    pub ink: Style,
    /// Characters that are drawn in place of these cells.
    pub marks: HashMap<(usize, usize), char>,
    /// These cells are drawn in brackets, so that they stand out without colour too.
    pub flagged: HashSet<(usize, usize)>,
    pub flag_ink: Style,
}

pub fn glyph<'a>(drawing: &'a Drawing, cell: &Value) -> Option<&'a str> {
    drawing.glyphs.iter().find(|(value, _)| value == cell).map(|(_, glyph)| glyph.as_str())
}

/// The cell's glyph, or its value if it has none.
pub fn cell_text(drawing: &Drawing, cell: &Value) -> String {
    glyph(drawing, cell).map_or_else(|| cell.bare(), str::to_owned)
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Value, drawing: &'a Drawing) -> Self {
        Board {
            grid,
            drawing,
            beneath: None,
            ink: Style::Plain,
            marks: HashMap::new(),
            flagged: HashSet::new(),
            flag_ink: Style::Bad,
        }
    }

    pub fn draw(&self, title: Line, window: Window) -> Vec<Line> {
        let (height, width) =
            (self.grid.len(), self.grid.rows().iter().map(Value::len).max().unwrap_or(0));
        if width == 0 {
            return vec![title, Line::of(Style::Dim, self.grid.brief(20))];
        }
        let rows = around(window.focus.0, window.rows, height);
        let margin = rows.end.to_string().len();
        let widest = |cols: Range<usize>| {
            let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
            cells.map(|at| self.cell(at).width()).max().unwrap_or(1).max(1)
        };
        let cell_width = widest(around(window.focus.1, window.width / 2, width));
        let box_width = self.drawing.boxes.map_or(usize::MAX, |(_, cols)| cols);
        let room = window.width.saturating_sub(margin + 2);
        let fitting = (1..=room)
            .take_while(|count| count * (cell_width + 1) + (count - 1) / box_width * 2 <= room)
            .last();
        let cols = around(window.focus.1, fitting.unwrap_or(1), width);
        let layout = Layout { margin, cell_width, box_width, cols: cols.clone() };

        let mut lines = vec![title, layout.heading()];
        for row in rows.clone() {
            if self
                .drawing
                .boxes
                .is_some_and(|(box_height, _)| row > rows.start && row % box_height == 0)
            {
                lines.push(layout.rule());
            }
            lines.push(self.row(row, &layout));
        }
        if rows.len() < height || cols.len() < width {
            lines.push(Line::of(Style::Dim, format!("(part of {height}×{width})")));
        }
        lines
    }

    fn row(&self, row: usize, layout: &Layout) -> Line {
        let mut line = Line::of(Style::Dim, format!("{:>1$} ", row + 1, layout.margin));
        let mut open = false;
        for col in layout.cols.clone() {
            if layout.starts_box(col) {
                line.push(self.flag_ink, if std::mem::take(&mut open) { "]" } else { " " });
                line.push(Style::Dim, "│");
            }
            let flagged = self.flagged.contains(&(row, col));
            match (open, flagged) {
                (false, true) => line.push(self.flag_ink, "["),
                (true, false) => line.push(self.flag_ink, "]"),
                _ => line.push(Style::Plain, " "),
            }
            open = flagged;
            let cell = self.cell((row, col));
            line = line
                .then(Line::default().padded(layout.cell_width.saturating_sub(cell.width())))
                .then(cell);
        }
        line.and(self.flag_ink, if open { "]" } else { "" })
    }

    fn cell(&self, (row, col): (usize, usize)) -> Line {
        let Some(value) = self.grid.cell(row, col) else { return Line::default() };
        let beneath = self.beneath.and_then(|(grid, drawing)| {
            grid.cell(row, col).map(|below| cell_text(drawing, &below))
        });
        // Only a blank cell shows the input beneath it. A stray 7 in the answer has to stay
        // visible.
        let is_blank = matches!(*value, Value::Int(0) | Value::Bool(false) | Value::Char('.'));
        let (ink, text) = match (self.marks.get(&(row, col)), glyph(self.drawing, &value), beneath)
        {
            (Some(mark), _, _) => (Style::Accent, mark.to_string()),
            (_, Some(glyph), _) if is_blank && self.ink != Style::Plain => {
                (Style::Dim, glyph.to_owned())
            }
            (_, Some(glyph), _) => (self.ink, glyph.to_owned()),
            (_, None, Some(below)) if is_blank => (Style::Plain, below),
            (_, None, _) => (self.ink, value.bare()),
        };
        Line::of(if self.flagged.contains(&(row, col)) { self.flag_ink } else { ink }, text)
    }
}

/// A range of `count` indices within `0..total`, as centred on `focus` as possible.
fn around(focus: usize, count: usize, total: usize) -> Range<usize> {
    let count = count.min(total);
    let start = focus.saturating_sub(count / 2).min(total - count);
    start..start + count
}

struct Layout {
    margin: usize,
    cell_width: usize,
    box_width: usize,
    cols: Range<usize>,
}

impl Layout {
    fn starts_box(&self, col: usize) -> bool {
        col > self.cols.start && col.is_multiple_of(self.box_width)
    }

    /// The row of column numbers, right-aligned. A number is left out if it would touch the last
    /// one.
    fn heading(&self) -> Line {
        let mut text = String::new();
        let mut end = self.margin + 1;
        for col in self.cols.clone() {
            end += self.cell_width + if self.starts_box(col) { 3 } else { 1 };
            let number = (col + 1).to_string();
            if text.len() + number.len() < end {
                text += &format!("{number:>0$}", end - text.len());
            }
        }
        Line::of(Style::Dim, text)
    }

    fn rule(&self) -> Line {
        let cell = |col| {
            format!(
                "{}{}",
                if self.starts_box(col) { "─┼" } else { "" },
                "─".repeat(self.cell_width + 1)
            )
        };
        Line::default()
            .padded(self.margin + 1)
            .and(Style::Dim, self.cols.clone().map(cell).collect::<String>())
    }
}
