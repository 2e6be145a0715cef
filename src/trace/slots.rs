//! Finds the choices that are written into a slot, as in `pos[row] = col`.
//!
//! The slot may already hold that value from an earlier branch, and then the recording shows no
//! change. So this module reads from the source which slot is written before each call, and checks
//! it against the recording.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::datum::Datum;
use super::edits::{Key, item};
use super::moves::may_have_written;
use super::recording::{Recording, Variable};
use crate::syntax::{Node, Tree, ancestors, descendants, words};

pub fn find_slots(recording: &mut Recording, tree: &Tree<'_>) {
    let mut at_lines: HashMap<(usize, usize), Vec<(usize, usize)>> = HashMap::new();
    let (mut slots, mut refuted, mut holds_values) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for (position, step) in recording.steps.iter().enumerate().filter(|(_, it)| !it.is_return) {
        let call = &recording.calls[step.call];
        let Some((parent, line)) = call.parent.zip(call.line) else { continue };
        let written = at_lines.entry((call.function, line)).or_insert_with(|| {
            let function = &recording.functions[call.function].name;
            written(&statements_before(tree, function, line), &recording.variables)
        });
        for &(variable, index) in written.iter() {
            let index = recording.calls[parent].on_entry.get(index).and_then(|it| it.as_int());
            let Some((index, whole)) = index.zip(call.on_entry.get(variable)) else { continue };
            let key = match (&**whole, usize::try_from(index)) {
                (Datum::List(_) | Datum::Str(_), Ok(index)) => Key::Index(index),
                _ => Key::Entry(Arc::new(Datum::Int(index))),
            };
            let Some(value) = item(whole, &key) else { continue };
            if !may_have_written(recording, position, variable, &key) {
                refuted.insert(variable);
            }
            // Skip lists of flags: clearing a flag is an undo, and setting one always shows in the
            // recording.
            if !value.is_flag() {
                holds_values.insert(variable);
            }
            slots.push((step.call, variable, key));
        }
    }
    for (call, variable, key) in slots {
        if holds_values.contains(&variable) && !refuted.contains(&variable) {
            recording.calls[call].slots.push((variable, key));
        }
    }
}

/// The call of `function` on a line. Returns None if there are two, since either may be meant.
pub(super) fn call_on_line<'a>(
    tree: &'a Tree<'_>,
    function: &str,
    line: usize,
) -> Option<Node<'a>> {
    let is_the_call = |node: &Node<'_>| {
        let called = || tree.text_of(*node).split('(').next().unwrap_or_default().trim_end();
        tree.kinds().call.has(*node)
            && (node.start_position().row..=node.end_position().row).contains(&(line - 1))
            && called().ends_with(function)
    };
    let mut calls = descendants(tree.root()).filter(is_the_call);
    calls.next().filter(|_| calls.next().is_none())
}

/// Whether this is a statement with no block inside it.
pub(super) fn is_simple(tree: &Tree<'_>, node: Node<'_>) -> bool {
    let kinds = tree.kinds();
    [&kinds.statement, &kinds.assignment, &kinds.call].iter().any(|kind| kind.has(node))
        && !descendants(node).any(|inner| kinds.block.has(inner))
}

/// The simple statements that always run before the call on a line, without their spaces.
fn statements_before(tree: &Tree<'_>, function: &str, line: usize) -> Vec<String> {
    let kinds = tree.kinds();
    let Some(call) = call_on_line(tree, function, line) else { return Vec::new() };
    let around = ancestors(call).take_while(|outer| !kinds.function.has(*outer));
    // In an `if` without braces, the first branch is a sibling of the `else` but does not run
    // before it.
    let in_sequence = around.filter(|node| node.parent().is_some_and(|it| !kinds.branch.has(it)));
    let earlier = |node: Node<'_>| -> Vec<String> {
        let all = std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling);
        all.filter(|it| is_simple(tree, *it))
            .map(|it| tree.text_of(it).split_whitespace().collect())
            .collect()
    };
    in_sequence.flat_map(earlier).collect()
}

/// Each variable whose item the statements assign, paired with the variable that is the index.
fn written(statements: &[String], variables: &[Variable]) -> Vec<(usize, usize)> {
    let writes = |statement: &String, list: &str, index: &str| {
        let has_word = |wanted: &str| words(statement).any(|word| word == wanted);
        let targets = statement.split_once('=').map_or("", |(targets, _)| targets);
        let slot = format!("{list}[{index}]");
        let is_slot = |target: &str| {
            target
                .trim_start_matches(['[', '('])
                .strip_suffix(&slot)
                .is_some_and(|owner| owner.is_empty() || owner.ends_with(['.', '>']))
        };
        let setters = ["set", "put", "setCharAt"].map(|it| format!("{list}.{it}({index},"));
        has_word(list)
            && has_word(index)
            && (targets.replace("]]", "]").split(',').any(is_slot)
                || setters.iter().any(|setter| statement.contains(setter))
                || has_word("swap"))
    };
    let names = || variables.iter().map(Variable::last_name).enumerate();
    let pairs = names().flat_map(|list| names().map(move |index| (list, index)));
    pairs
        .filter(|(list, index)| statements.iter().any(|it| writes(it, list.1, index.1)))
        .map(|(list, index)| (list.0, index.0))
        .collect()
}
