//! The replay page: a single HTML file with the recording embedded as JSON. Its script inserts
//! recorded values only as text, never as HTML.

use anyhow::Result;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::boards::{self, BoardVariable};
use super::cells::Coordinates;
use super::overlays::{Overlay, overlays};
use super::spelling::{bare, input};
use super::steps::{Steps, Values};
use super::{Shown, calls, choices, observations, totals, verdict};
use crate::problem::Drawing;
use crate::program::Literals;
use crate::report::board::{cell_text, glyph};
use crate::report::page::harmless;
use crate::report::values::grid_size;
use crate::trace::{Call, CallKind, Datum, Ending, Shared, kind_of, place_nodes};
use crate::value::{self, BinaryTree, Type};

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// In order: each script may use what the earlier ones define.
const SCRIPTS: [&str; 7] = [
    include_str!("page/recording.js"),
    include_str!("page/tree.js"),
    include_str!("page/list.js"),
    include_str!("page/boards.js"),
    include_str!("page/input_tree.js"),
    include_str!("page/variables.js"),
    include_str!("page/controls.js"),
];
const MAX_HEADING_VALUE: usize = 60;

#[derive(serde::Serialize)]
struct Data {
    source: Vec<String>,
    functions: Value,
    variables: Value,
    values: Vec<Box<RawValue>>,
    calls: Vec<Value>,
    steps: Vec<Box<RawValue>>,
    overlays: Value,
    trees: Value,
    leftovers: Value,
    ending: Option<Value>,
}

pub fn html(shown: &Shown<'_>) -> Result<String> {
    let Shown { problem, source, trace, .. } = *shown;
    let recording = &trace.recording;
    let observations = observations(shown).into_iter().map(|observation| {
        // The page has one more step, for the moment that the run ended.
        let step = observation.step.map(|step| if observation.kind == "stopped" { recording.steps.len() } else { step });
        json!({"title": observation.title, "sentence": harmless(&observation.sentence), "step": step})
    });
    let page = json!({
        "problem": harmless(&problem.id),
        "file": harmless(&source.label),
        "input": harmless(&heading(shown)),
        "verdict": verdict(shown).plain(),
        "is_wrong": trace.failed_run.is_some(),
        "totals": totals(trace),
        "recorded": (!recording.is_whole()).then(|| super::calls_count(recording.calls.len() as u64)),
        "observations": observations.collect::<Value>(),
    });
    let context = minijinja::context! {
        page => minijinja::Value::from(minijinja::value::Serde(&page)),
        // With `<` escaped, no text in the JSON can close the script element that holds it.
        data => serde_json::to_string(&data(shown))?.replace('<', "\\u003c"),
        style => STYLE,
        script => SCRIPTS.concat(),
    };
    crate::report::html::render(TEMPLATE, context)
}

/// The input, for the page's heading. A grid is drawn further down, so only its size is given.
fn heading(shown: &Shown<'_>) -> String {
    let described = shown.problem.params.iter().zip(shown.input).map(|(param, value)| {
        if param.ty().is_grid() {
            let (height, width) = grid_size(value);
            format!("a {height}×{width} {}", param.name)
        } else {
            let literals = shown.trace.recording.literals;
            format!("{} = {}", param.name, input(value, literals, MAX_HEADING_VALUE))
        }
    });
    format!("{} {}", described.collect::<Vec<_>>().join(", "), shown.origin.phrase())
}

fn data(shown: &Shown<'_>) -> Data {
    let (recording, coordinates) = (&shown.trace.recording, Coordinates::of(shown));
    let boards: Vec<_> =
        (0..recording.variables.len()).map(|at| boards::board(shown, &coordinates, at)).collect();
    let overlays = overlays(shown, &coordinates, &boards);
    let variables = boards.iter().enumerate().map(|(at, board)| {
        json!({
            "name": harmless(calls::short_name(recording, at)),
            "board": board.as_ref().map(|board| board_style(board, recording.literals)),
        })
    });
    let functions = recording.functions.iter().map(|function| {
        json!({"name": harmless(&function.name), "first": function.lines.start(), "last": function.lines.end()})
    });
    let overlay = |Overlay { variable, caption, size, beneath, piece, .. }: &Overlay<'_>| {
        json!({
            "variable": variable,
            "caption": harmless(caption),
            "size": size,
            "piece": piece.map(harmless),
            "beneath": beneath.map(drawn),
            "boxes": beneath.and_then(|(_, drawing)| drawing.boxes),
        })
    };
    let inputs = shown.problem.params.iter().zip(shown.input);
    let (names, trees): (Vec<&String>, Vec<BinaryTree>) = inputs
        .filter(|(param, _)| *param.ty() == Type::Tree)
        .map(|(param, value)| (&param.name, BinaryTree::of(value)))
        .unzip();
    let tree = |(name, tree): (&&String, &BinaryTree)| {
        let nodes = tree.nodes.iter().map(|node| json!([node.value, node.children]));
        json!({"name": harmless(name), "nodes": nodes.collect::<Value>()})
    };
    let (steps, mut values) =
        (Steps { shown, boards: &boards, overlays: &overlays }, Values::default());
    Data {
        steps: steps.rows(&mut values),
        ending: steps.ending(&mut values),
        source: shown.source.text.lines().map(harmless).collect(),
        functions: functions.collect(),
        variables: variables.collect(),
        values: values.drawn,
        calls: call_rows(shown, &coordinates, &overlays, &trees),
        overlays: overlays.iter().map(overlay).collect(),
        trees: names.iter().zip(&trees).map(tree).collect(),
        leftovers: steps.leftovers(),
    }
}

/// An array for each call. The order of its fields has to match page/recording.js.
fn call_rows(
    shown: &Shown<'_>,
    coordinates: &Coordinates<'_>,
    overlays: &[Overlay<'_>],
    trees: &[BinaryTree],
) -> Vec<Value> {
    let recording = &shown.trace.recording;
    let forgotten = shown.trace.missing_undo.as_ref().map(|undo| undo.variable);
    let drawn: Vec<usize> = overlays.iter().map(|overlay| overlay.variable).collect();
    let (choices, places) = (
        choices::choices(recording, coordinates, &drawn, forgotten),
        place_nodes(recording, trees),
    );
    let row = |(position, call): (usize, &Call)| {
        let exit = call.exit.as_ref();
        let nodes = call.on_entry.0.iter().filter_map(|(variable, value)| match &**value {
            Datum::Node(node) if !call.shares(*variable) => places.get(&node.identity),
            _ => None,
        });
        json!([
            call.function,
            call.depth,
            call.parent,
            calls::against_parent(recording, call).plain(),
            calls::outcome(recording, position).plain().trim(),
            harmless(&choices[position]),
            match kind_of(recording, position) {
                CallKind::Solution => "solution",
                CallKind::DeadEnd => "dead",
                CallKind::Plain => "",
            },
            call.below,
            coordinates.cursor(call),
            call.line,
            exit.and_then(|exit| exit.line),
            exit.is_some_and(|exit| exit.ending == Ending::Nothing),
            nodes.collect::<Vec<_>>(),
        ])
    };
    recording.calls.iter().enumerate().map(row).collect()
}

/// How to draw a board. `glyphs` maps each cell's text to its glyph, which is empty for a blank.
fn board_style(board: &BoardVariable<'_>, literals: Literals) -> Value {
    let look = |cell: &Shared| {
        let text = bare(cell, literals);
        let own = board.drawing.and_then(|drawing| glyph(drawing, &boards::scalar(cell)));
        let drawn = match (own, &**cell) {
            (Some(own), _) => own,
            (None, Datum::Bool(true)) => "●",
            _ if boards::is_blank(cell) => "",
            _ => &text,
        };
        (harmless(&text), harmless(drawn))
    };
    json!({
        "glyphs": board.cells.iter().chain([&Datum::Char('\0').into()]).map(look).collect::<Vec<_>>(),
        "isByCell": board.is_by_cell,
        "beneath": board.beneath.map(drawn),
        "boxes": board.drawing.and_then(|drawing| drawing.boxes),
    })
}

/// The glyphs of an input's cells.
fn drawn((grid, drawing): (&value::Value, &Drawing)) -> Value {
    let cell = |cell: &value::Value| harmless(&cell_text(drawing, cell));
    grid.rows().iter().map(|row| row.items().iter().map(cell).collect::<Value>()).collect()
}
