//! Finds the choices that are appended to a shared list or string, as in `path.append(x)`.
//!
//! If the caller pops an item and appends an equal one, the recording shows no change. So this
//! module reads from the source what is appended before each call, and checks it against the
//! recording.

use std::collections::{BTreeSet, HashMap};

use super::datum::Datum;
use super::recording::Recording;
use super::slots::{call_on_line, is_simple};
use crate::syntax::{Node, Tree, ancestors, words};

/// The methods that add their argument at the end.
const METHODS: [&str; 7] =
    ["append", "add", "addLast", "push", "push_back", "emplace_back", "push_str"];

pub fn find_appends(recording: &mut Recording, tree: &Tree<'_>) {
    let mut at_lines: HashMap<(usize, usize), Vec<&str>> = HashMap::new();
    let (mut appends, mut refuted) = (Vec::new(), BTreeSet::new());
    for (position, call) in recording.calls.iter().enumerate() {
        let Some((parent, line)) = call.parent.zip(call.line) else { continue };
        let parent = &recording.calls[parent];
        let statements = at_lines.entry((call.function, line)).or_insert_with(|| {
            statements_just_before(tree, &recording.functions[call.function].name, line)
        });
        for (variable, after) in call.on_entry.0.iter().filter(|(at, _)| call.shares(*at)) {
            let name = recording.variables[*variable].last_name();
            let latest = statements.iter().find(|statement| mentions(statement, name));
            let Some(count) = latest.and_then(|it| appended(it, name, after)) else { continue };
            // Check only a caller's first call. Later on, an earlier callee may have made the
            // change.
            let initial =
                parent.on_entry.get(*variable).filter(|_| call.number == parent.number + 1);
            if initial.is_some_and(|initial| !extends(after, initial)) {
                refuted.insert(*variable);
            }
            appends.push((position, *variable, count));
        }
    }
    for (call, variable, count) in appends.into_iter().filter(|it| !refuted.contains(&it.1)) {
        recording.calls[call].appends.push((variable, count));
    }
}

pub(super) fn extends(longer: &Datum, start: &Datum) -> bool {
    match (longer, start) {
        (Datum::List(longer), Datum::List(start)) => longer != start && longer.starts_with(start),
        (Datum::Str(longer), Datum::Str(start)) => longer != start && longer.starts_with(start),
        _ => false,
    }
}

/// The statements before a call, nearest first. The list stops at the start of the block, a branch,
/// a loop or an earlier recursive call.
fn statements_just_before<'a>(tree: &'a Tree<'_>, function: &str, line: usize) -> Vec<&'a str> {
    let is_in_block =
        |node: &Node<'_>| ancestors(*node).nth(1).is_some_and(|it| tree.kinds().block.has(it));
    let statement = call_on_line(tree, function, line)
        .and_then(|call| std::iter::once(call).chain(ancestors(call)).find(is_in_block));
    // In `go(left) or go(right)`, nothing is appended between the two calls.
    let is_only_call = |node: &Node<'_>| tree.text_of(*node).matches(function).count() == 1;
    let earlier = std::iter::successors(statement.filter(is_only_call), Node::prev_named_sibling);
    let earlier = earlier.skip(1).filter(|node| !node.is_extra());
    let texts = earlier.take_while(|node| is_simple(tree, *node)).map(|node| tree.text_of(node));
    texts.take_while(|text| !mentions(text, function)).collect()
}

fn mentions(statement: &str, name: &str) -> bool {
    words(statement).any(|word| word == name)
}

/// How many items or letters a statement appends to the variable `name`, whose value is then `after`.
fn appended(statement: &str, name: &str, after: &Datum) -> Option<usize> {
    let (owner, rest) = statement.trim_end_matches(';').split_once(name)?;
    let rest = Some(rest.trim()).filter(|_| owner.is_empty() || owner.ends_with(['.', '>']))?;
    let of_method = |method: &&str| {
        rest.strip_prefix('.')?.strip_prefix(method)?.strip_prefix('(')?.strip_suffix(')')
    };
    let argument = METHODS.iter().find_map(of_method);
    match after {
        Datum::List(_) => argument.map(|_| 1),
        // The number of letters is known only if a literal is appended.
        Datum::Str(text) => {
            let literal = argument.or(rest.strip_prefix("+="))?.trim();
            let letters = literal.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
            (!letters.is_empty() && text.ends_with(letters)).then(|| letters.chars().count())
        }
        _ => None,
    }
}
