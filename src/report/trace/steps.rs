//! The steps of the replay page, in the form that page/recording.js reads.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::Shown;
use super::boards::BoardVariable;
use super::calls::{placed, short_name};
use super::cells::Cell;
use super::overlays::Overlay;
use super::spelling::{bare, entry, spelt};
use crate::program::{Failure, Literals};
use crate::report::page::harmless;
use crate::trace::{Action, Datum, Edit, Key, Move, Recording, Shared, Verb, leftovers, moves};
use crate::wording::clip;

/// One step has more changes than this only after calls that were not recorded.
const MAX_MOVES: usize = 100;
/// Long enough for a small board, which is often the answer being stored.
const MAX_MOVED_VALUE: usize = 60;

/// Indices into [`Values`]: each variable with its value, and the cells of each overlay.
type Drawn = (Vec<(usize, usize)>, Vec<Option<usize>>);

/// A table that holds each distinct value once. An entry is a text, or an object with the key
/// `list`, `set`, `grid` or (for an overlay) `cells`.
#[derive(Default)]
pub struct Values {
    of_data: HashMap<(*const Datum, Option<Cell>), usize>,
    of_cells: HashMap<Vec<Cell>, usize>,
    pub drawn: Vec<Box<RawValue>>,
}

fn push(drawn: &mut Vec<Box<RawValue>>, value: Value) -> usize {
    drawn.push(to_raw_value(&value).unwrap_or_default());
    drawn.len() - 1
}

impl Values {
    fn position(
        &mut self,
        value: &Shared,
        board: Option<&BoardVariable<'_>>,
        literals: Literals,
    ) -> usize {
        *self.of_data.entry((Arc::as_ptr(value), board.map(|it| it.size))).or_insert_with(|| {
            let texts = |items: &[Shared], text: fn(&Datum, Literals) -> String| -> Value {
                items.iter().map(|item| harmless(&text(item, literals))).collect()
            };
            let drawn = match (board.and_then(|board| board.rows(value)), &**value) {
                (Some(rows), _) => {
                    json!({"grid": rows.iter().map(|row| texts(row, bare)).collect::<Value>()})
                }
                (_, Datum::List(items)) => json!({"list": texts(items, bare)}),
                (_, Datum::Set(items)) => json!({"set": texts(items, bare)}),
                (_, Datum::Map(entries)) => json!({"set": texts(entries, entry)}),
                _ => harmless(&spelt(value, literals)).into(),
            };
            push(&mut self.drawn, drawn)
        })
    }

    fn position_of_cells(&mut self, cells: Vec<Cell>) -> usize {
        let entry = self.of_cells.entry(cells);
        *entry.or_insert_with_key(|cells| push(&mut self.drawn, json!({"cells": cells})))
    }
}

pub struct Steps<'a> {
    pub shown: &'a Shown<'a>,
    /// Has an entry for each variable.
    pub boards: &'a [Option<BoardVariable<'a>>],
    pub overlays: &'a [Overlay<'a>],
}

impl Steps<'_> {
    /// An array for each step: the call, whether it is returning, the variables' values, the
    /// overlays' cells, the number of unrecorded calls before the step, and the moves.
    pub fn rows(&self, values: &mut Values) -> Vec<Box<RawValue>> {
        let recording = &self.shown.trace.recording;
        let forgotten = self.shown.trace.missing_undo.as_ref().map(|undo| undo.variable);
        let mut state = Vec::new();
        let row = |(position, moves): (usize, Vec<Move>)| {
            let step = recording.steps[position];
            state = whole_state(recording, position, &state);
            let (drawn, cells) = self.drawn(&state, |_| position, values);
            let moves = moves.iter().take(MAX_MOVES).map(|Move { variable, verb, edit }| {
                let verb = match verb {
                    Verb::Undo => "undo",
                    Verb::Choose => "choose",
                    Verb::Keep => "keep",
                    Verb::Other => "other",
                };
                self.edit(*variable, verb, edit)
            });
            let unrecorded = recording.unrecorded_before(position);
            let row = (step.call, step.is_return, drawn, cells, unrecorded, Vec::from_iter(moves));
            to_raw_value(&row).unwrap_or_default()
        };
        moves(recording, forgotten).into_iter().enumerate().map(row).collect()
    }

    /// `step_of` maps a variable to a step at which it had the value that `state` gives it.
    fn drawn(
        &self,
        state: &[(usize, &Shared)],
        step_of: impl Fn(usize) -> usize,
        values: &mut Values,
    ) -> Drawn {
        let literals = self.shown.trace.recording.literals;
        let drawn = state
            .iter()
            .map(|&(at, value)| (at, values.position(value, self.boards[at].as_ref(), literals)));
        let drawn = drawn.collect();
        let cells = self.overlays.iter().map(|overlay| {
            let (variable, value) = state.iter().find(|(at, _)| *at == overlay.variable)?;
            Some(values.position_of_cells(overlay.cells(step_of(*variable), value)))
        });
        (drawn, cells.collect())
    }

    /// An array for each change that was not undone: the edit, the step that leaves it behind, and
    /// the first step at which it is gone.
    pub fn leftovers(&self) -> Value {
        let Some(undo) = &self.shown.trace.missing_undo else { return json!([]) };
        let all = leftovers(&self.shown.trace.recording, undo.call, undo.variable).into_iter();
        all.map(|it| {
            json!([self.edit(it.variable, "left", &it.edit), it.steps.start, it.steps.end])
        })
        .collect()
    }

    /// How the run ended after the last recorded step. Returns None if that step was the end.
    pub fn ending(&self, values: &mut Values) -> Option<Value> {
        let trace = self.shown.trace;
        let recording = &trace.recording;
        let failure = trace.failed_run.as_ref().map(|run| &run.failure);
        let unrecorded = recording.unrecorded_before(recording.steps.len());
        let (kind, line) = match failure {
            Some(crash @ Failure::Crash { .. }) if trace.is_finished => ("crash", crash.line()),
            _ if !trace.is_finished => ("stop", None),
            _ if unrecorded > 0 => ("finish", None),
            _ => return None,
        };
        let inside = recording.calls.iter().rposition(|call| call.exit.is_none());
        let (state, cells) = self.at_the_end(inside, values).unwrap_or_default();
        Some(json!({
            "kind": kind,
            "line": line,
            "inside": inside,
            "unrecorded": unrecorded,
            "state": state,
            "cells": cells,
        }))
    }

    /// The variables when the run ended. Shared ones have their values from the last step, and the
    /// others their values on entry to the unfinished call `inside`.
    fn at_the_end(&self, inside: Option<usize>, values: &mut Values) -> Option<Drawn> {
        let recording = &self.shown.trace.recording;
        let last = recording.steps.len().checked_sub(1)?;
        let mut lasting =
            (0..=last).fold(Vec::new(), |state, at| whole_state(recording, at, &state));
        lasting.retain(|(at, _)| recording.calls[recording.steps[last].call].shares(*at));
        let Some(inside) = inside else { return Some(self.drawn(&lasting, |_| last, values)) };
        let (began, last_seen) = (recording.step_of(inside, false)?, |at| {
            lasting.iter().find(|(own, _)| *own == at).copied()
        });
        let own = recording.calls[inside].on_entry.0.iter();
        let state: Vec<_> = own.map(|(at, value)| last_seen(*at).unwrap_or((*at, value))).collect();
        Some(self.drawn(&state, |at| if last_seen(at).is_some() { last } else { began }, values))
    }

    /// An array of the variable, the verb, the sign, the change in words, its indices, its item's
    /// text, and its cell in an overlay.
    fn edit(&self, variable: usize, verb: &str, edit: &Edit) -> Value {
        let recording = &self.shown.trace.recording;
        let literals = recording.literals;
        let (sign, index) = match edit.action {
            Action::Set => ("=", None),
            Action::Gained(index) => ("+", index),
            Action::Lost(index) => ("−", index),
        };
        let place = placed(short_name(recording, variable), &edit.place, literals);
        let words =
            format!("{place} {sign} {}", clip(&spelt(&edit.value, literals), MAX_MOVED_VALUE));
        let indices = edit.place.iter().map_while(|key| match key {
            Key::Index(index) => Some(*index),
            Key::Entry(_) => None,
        });
        let mut indices: Vec<usize> = indices.collect();
        indices.extend(index.filter(|_| edit.place.is_empty()));
        let item = match edit.place.first() {
            Some(Key::Entry(key)) => Some(format!("{}:", spelt(key, literals))),
            Some(Key::Index(_)) => None,
            None => Some(bare(&edit.value, literals)),
        };
        let overlay = self.overlays.iter().find(|overlay| overlay.variable == variable);
        let cell = overlay.and_then(|overlay| overlay.cell_of(edit));
        json!([
            variable,
            verb,
            sign,
            harmless(&words),
            indices,
            item.as_deref().map(harmless),
            cell
        ])
    }
}

/// Every variable's value at a step. A return records only the variables that may have changed, so
/// a shared variable keeps its last value, and any other its value on entry.
fn whole_state<'a>(
    recording: &'a Recording,
    position: usize,
    previous: &[(usize, &'a Shared)],
) -> Vec<(usize, &'a Shared)> {
    let step = recording.steps[position];
    let call = &recording.calls[step.call];
    let value = |(variable, on_entry): &'a (usize, Shared)| {
        let is_same = || recording.calls[recording.steps[position - 1].call].shares(*variable);
        let last_seen = || previous.iter().find(|(own, _)| own == variable).filter(|_| is_same());
        let known = recording.state(step).get(*variable).or_else(|| Some(last_seen()?.1));
        (*variable, known.unwrap_or(on_entry))
    };
    call.on_entry.0.iter().map(value).collect()
}
