//! Finds the pieces of a search that puts one in each row or column, as in N-Queens, whichever kind
//! of variable holds them.

use std::collections::BTreeSet;

use super::Shown;
use super::boards::{is_blank, scalar};
use super::cells::{COLUMN_NAMES, Cell, ROW_NAMES};
use crate::trace::{Action, Call, Datum, Key, Recording, Shared, edits};
use crate::value::Value;

/// Whether each level of the recursion fills a row or a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    RowByRow,
    ColumnByColumn,
}

/// For each call, the position of each piece so far within its row or column.
type Positions = Vec<Vec<usize>>;

pub struct Pieces {
    pub variable: usize,
    /// None if neither the source nor the run shows the direction.
    pub direction: Option<Direction>,
    of_calls: Positions,
}

impl Direction {
    fn cells(self, pieces: &[usize]) -> impl Iterator<Item = Cell> {
        let cell =
            move |(line, at)| if self == Direction::RowByRow { (line, at) } else { (at, line) };
        pieces.iter().copied().enumerate().map(cell)
    }

    /// Guesses from the name of the variable that counts the levels: `row` means row by row.
    fn counted_by(name: &str) -> Option<Direction> {
        let is_one_of = |names: &[&str]| {
            let name = name.to_lowercase();
            names.iter().any(|it| name == *it || it.len() > 1 && name.contains(it))
        };
        match (is_one_of(&ROW_NAMES), is_one_of(&COLUMN_NAMES)) {
            (true, false) => Some(Direction::RowByRow),
            (false, true) => Some(Direction::ColumnByColumn),
            _ => None,
        }
    }

    /// Guesses from the name of the variable that is chosen at each level: `col` means row by row.
    fn choosing(name: &str) -> Option<Direction> {
        Direction::counted_by(name).map(|it| match it {
            Direction::RowByRow => Direction::ColumnByColumn,
            Direction::ColumnByColumn => Direction::RowByRow,
        })
    }
}

impl Pieces {
    pub fn find(shown: &Shown<'_>, size: usize, beneath: Option<&Value>) -> Option<Pieces> {
        let recording = &shown.trace.recording;
        let all = |read: fn(&Recording, usize, usize) -> Option<Positions>| -> Vec<_> {
            let variables = 0..recording.variables.len();
            variables.filter_map(|at| Some((at, read(recording, at, size)?))).collect()
        };
        let mut found = all(listed);
        if found.is_empty() {
            found = all(accumulated);
        }
        // In a short run, a list of diagonals may look like positions too. Then go by the names.
        let disagree = |found: &[(usize, Positions)]| found.iter().any(|it| it.1 != found[0].1);
        if disagree(&found) {
            found.retain(|(at, _)| {
                Direction::choosing(recording.variables[*at].last_name()).is_some()
            });
        }
        let (variable, of_calls) = found.first().filter(|_| !disagree(&found))?.clone();
        let mut pieces = Pieces { variable, direction: None, of_calls };
        pieces.direction =
            pieces.named_direction(shown).or_else(|| pieces.seen_direction(shown, beneath));
        Some(pieces)
    }

    /// The cells that hold a piece, for each step.
    pub fn cells(&self, recording: &Recording) -> Vec<Vec<Cell>> {
        let direction = self.direction.unwrap_or(Direction::RowByRow);
        let mut shown: Vec<Vec<Cell>> = Vec::new();
        for (position, step) in recording.steps.iter().enumerate() {
            let value =
                |position: usize| recording.state(recording.steps[position]).get(self.variable);
            // After a return, pieces stay on the board unless they were removed. But after a
            // failure, what is left in a buffer is stale.
            let stays = step.is_return && {
                let (call, last) = (&recording.calls[step.call], recording.steps[position - 1]);
                let result = call.exit.as_ref().and_then(|exit| exit.result.as_deref());
                let length = |value: Option<&Shared>| value.and_then(|it| it.length());
                recording.calls[last.call].shares(self.variable)
                    && value(position) == value(position - 1)
                    && (result == Some(&Datum::Bool(true))
                        || length(value(position)) > length(call.on_entry.get(self.variable))
                            && recording.calls[last.call].slot(self.variable).is_none())
            };
            let own = || direction.cells(&self.of_calls[step.call]).collect();
            shown.push(if stays { shown[position - 1].clone() } else { own() });
        }
        shown
    }

    fn named_direction(&self, shown: &Shown<'_>) -> Option<Direction> {
        let recording = &shown.trace.recording;
        let calls = || recording.calls.iter().zip(&self.of_calls);
        let number = |call: &Call, variable: usize| call.on_entry.get(variable)?.as_int();
        let named = recording.variables.iter().enumerate().filter_map(|(at, variable)| {
            let is_number = at != self.variable && number(&recording.calls[0], at).is_some();
            Some((at, Direction::counted_by(variable.last_name()).filter(|_| is_number)?))
        });
        let named: Vec<(usize, Direction)> = named.collect();
        let counts_levels = |variable: usize| {
            let from = |first: i64| {
                calls().all(|(call, pieces)| {
                    number(call, variable) == Some(first + pieces.len() as i64)
                })
            };
            from(0) || from(1)
        };
        if !named.is_empty() {
            return named.into_iter().find(|(at, _)| counts_levels(*at)).map(|(_, it)| it);
        }
        let lines = &recording.functions[recording.calls[0].function].lines;
        let body =
            shown.source.text.lines().take(*lines.end()).skip(lines.start().saturating_sub(1));
        let heads = body.filter_map(|line| line.trim_start().strip_prefix("for"));
        // The loop variable is among the first words: `for col in`, `for (int col = 0;`.
        let words = heads.flat_map(|head| {
            let declared = head.split(['=', ':']).next().unwrap_or(head).split(" in ").next();
            declared.unwrap_or(head).split(|it: char| !it.is_alphanumeric())
        });
        let looped: BTreeSet<Direction> = words.filter_map(Direction::choosing).collect();
        only(looped).or_else(|| Direction::choosing(recording.variables[self.variable].last_name()))
    }

    /// The only direction in which the pieces match the answer, or else all stand on the same kind
    /// of square of the input.
    fn seen_direction(&self, shown: &Shown<'_>, beneath: Option<&Value>) -> Option<Direction> {
        let both = [Direction::RowByRow, Direction::ColumnByColumn];
        let answer = shown.trace.answer.as_ref().filter(|answer| answer.cell(0, 0).is_some());
        let makes_answer = |direction: &Direction| {
            let (Some(answer), Some(last)) = (answer, self.of_calls.last()) else { return false };
            let is_piece =
                |(row, col)| answer.cell(row, col).is_some_and(|it| *it == Value::Int(1));
            last.len() == answer.len() && direction.cells(last).all(is_piece)
        };
        let stands_alike = |direction: &Direction| {
            let cells = self.of_calls.iter().flat_map(|pieces| direction.cells(pieces));
            let squares = cells.filter_map(|(row, col)| Some(beneath?.cell(row, col)?.bare()));
            squares.collect::<BTreeSet<_>>().len() == 1
        };
        only(both.into_iter().filter(makes_answer))
            .or_else(|| only(both.into_iter().filter(stands_alike)))
    }
}

fn only(directions: impl IntoIterator<Item = Direction>) -> Option<Direction> {
    let mut directions = directions.into_iter();
    directions.next().filter(|_| directions.next().is_none())
}

fn on_board(number: i64, size: usize) -> Option<usize> {
    usize::try_from(number).ok().filter(|at| *at < size)
}

fn is_flags(list: &[Shared], size: usize) -> bool {
    list.len() >= size && list.iter().all(|item| matches!(scalar(item), Value::Int(0 | 1)))
}

/// Reads positions from a list with an item for each piece so far. Later items may be stale.
fn listed(recording: &Recording, variable: usize, size: usize) -> Option<Positions> {
    let list = |call: &Call| match &**call.on_entry.get(variable)? {
        Datum::List(items) | Datum::Tuple(items) => Some(items.clone()),
        _ => None,
    };
    // The first piece may have been placed before the recursion began.
    let at_first = Some(list(recording.calls.first()?)?.len()).filter(|it| *it == 1 && size > 1);
    let (mut all, mut are_flags): (Positions, bool) = (Vec::new(), true);
    for call in &recording.calls {
        let (list, count) = (list(call)?, call.depth - 1 + at_first.unwrap_or(0));
        let own = list.get(..count)?.iter().map(|item| on_board(item.as_int()?, size));
        let own: Vec<usize> = own.collect::<Option<_>>()?;
        let is_slot_right =
            call.slot(variable).map(|(key, _)| *key == Key::Index(count.wrapping_sub(1)));
        let fits = is_slot_right.unwrap_or(list.len() == count || list.len() >= size);
        (fits && call.parent.is_none_or(|parent| own.starts_with(&all[parent]))).then_some(())?;
        are_flags &= is_flags(&list, size);
        all.push(own);
    }
    let varies = recording.calls.iter().any(|call| list(call) != list(&recording.calls[0]));
    (varies && !are_flags).then_some(all)
}

/// Reads positions from a set, a map, a list of flags or a bit mask, which starts empty and gains
/// one row or column with each call.
fn accumulated(recording: &Recording, variable: usize, size: usize) -> Option<Positions> {
    let is_empty = |value: &Datum| match value {
        Datum::List(items) => items.len() == size && items.iter().all(|item| is_blank(item)),
        _ => *value == Datum::Int(0) || value.length() == Some(0),
    };
    let gained = |call: &Call, old: &Shared, new: &Shared| -> Option<i64> {
        if let Some((key, value)) = call.slot(variable) {
            let is_next = *key == Key::Entry(Datum::Int(call.depth as i64 - 2).into());
            return value.as_int().filter(|_| is_next);
        }
        if let Some((old, new)) = old.as_int().zip(new.as_int()) {
            let is_one_more_bit = old & new == old && (old ^ new).count_ones() == 1;
            return is_one_more_bit.then(|| (old ^ new).trailing_zeros().into());
        }
        let [edit] = &edits(old, old, new)[..] else { return None };
        match (edit.action, &edit.place[..]) {
            (Action::Gained(None), []) => edit.value.as_int(),
            (Action::Set, [Key::Index(at)]) if is_flags(new.as_list()?, size) => Some(*at as i64),
            (Action::Set, [Key::Entry(key)]) if *edit.value == Datum::Bool(true) => key.as_int(),
            _ => None,
        }
    };
    let mut all: Positions = Vec::new();
    for call in &recording.calls {
        let own = call.on_entry.get(variable)?;
        all.push(match call.parent {
            None => is_empty(own).then(Vec::new)?,
            Some(parent) => {
                let at = gained(call, recording.calls[parent].on_entry.get(variable)?, own)?;
                [&all[parent][..], &[on_board(at, size)?]].concat()
            }
        });
    }
    // Require two pieces, since a counter that goes from 0 to 1 also looks like a mask gaining a
    // bit.
    all.iter().any(|pieces| pieces.len() > 1).then_some(all)
}
