//! Edits that delete a statement, or move it to another place or block.

use std::ops::Range;

use super::body::Body;
use super::code::is_jump;
use super::{Editor, Slip};
use crate::syntax::{Node, contains};

/// A statement moves past at most this many others in its own block.
const MAX_DISTANCE: usize = 6;

impl<'t> Editor<'t> {
    pub(super) fn moves(&self) {
        for body in &self.bodies {
            for (index, &statement) in body.statements.iter().enumerate() {
                if self.kinds.definition.has(statement)
                    || self.is_tail_value(statement)
                    || self.is_full()
                {
                    continue;
                }
                self.delete(body, index);
                self.move_within(body, index);
                self.move_out(body, index);
                self.move_in(body, index);
            }
        }
    }

    fn delete(&self, body: &Body<'t>, index: usize) {
        let statement = body.statements[index];
        if self.kinds.declaration.has(statement) {
            return;
        }
        let inner: Vec<&Body<'t>> = self
            .bodies
            .iter()
            .filter(|inner| contains(statement, inner.node) && inner.node != body.node)
            .collect();
        // Deleting a function's `return` amounts to returning nothing, which another edit explains better.
        let is_result = self.kinds.function.has(body.owner()) && self.returned(statement).is_some();
        let is_undo = self.paired_choice(body, index).is_some();
        let slip = if is_undo { Slip::ExtraUndo } else { Slip::ExtraStatement };
        let cost = if is_result || is_undo {
            60
        } else if self.text(statement).trim_end_matches(';') == "return" {
            // Learners often stop a search too early.
            35
        } else if inner.is_empty() {
            44
        } else {
            56
        };
        let blame = slip.at_cost(cost, self.text(statement));
        self.offer(blame, &[statement], [self.remove(body, index..index + 1)]);
        if let Some(first) = inner.first().filter(|first| self.kinds.branch.has(first.owner()))
            && let Some(test) = self.tree.test_of(first.owner())
            && first.owner().child_by_field_name("alternative").is_none()
            && !first.statements.iter().any(|last| is_jump(self.text(*last)))
        {
            let splice = self.substitute(body, index, &self.code_of(&first.statements));
            self.offer(Slip::ExtraTest.at_cost(58, self.text(test)), &[test], [splice]);
        }
    }

    fn move_within(&self, body: &Body<'t>, index: usize) {
        for gap in index.saturating_sub(MAX_DISTANCE)..=body.end().min(index + 1 + MAX_DISTANCE) {
            let distance = if gap > index { gap - index - 1 } else { index - gap };
            let passed = if gap > index { index + 1..gap } else { gap..index };
            let mut passed = body.statements[passed].iter();
            if passed.any(|other| self.depend_on_order(body.statements[index], *other)) {
                self.relocate(body, index..index + 1, body, gap, 39 + 2 * distance as u32);
            }
        }
    }

    /// Whether swapping two statements could matter. False for simple, independent changes, such as two undos.
    fn depend_on_order(&self, one: Node<'t>, other: Node<'t>) -> bool {
        [(one, other), (other, one)].into_iter().any(|(writer, reader)| {
            let is_read = |name: &str| self.within(reader).any(|node| self.text(node) == name);
            let is_plain = self.is_simple(writer)
                && !self.calls_own_function(writer)
                && self.is_reversible(writer);
            !is_plain || self.changed(writer).is_none_or(is_read)
        })
    }

    /// Moves a statement out of its block by one or two levels, to just before or after the enclosing statement.
    fn move_out(&self, body: &Body<'t>, index: usize) {
        // Moving out the only statement of an `if` amounts to removing its test, which `delete` explains better.
        if body.end() == 1 && self.kinds.branch.has(body.owner()) {
            return;
        }
        let around =
            std::iter::successors(Some((body, index)), |(inner, _)| self.place_around(inner));
        for (extra, (outer, at)) in [0, 10].into_iter().zip(around.skip(1)) {
            let (is_first, is_last) = (index == 0, index + 1 == body.end());
            let up_cost = if is_first { 41 } else { 52 };
            let down_cost = if is_last { 30 } else { 50 };
            self.relocate(body, index..index + 1, outer, at, extra + up_cost);
            self.relocate(body, index..index + 1, outer, at + 1, extra + down_cost);
            if !is_last && !is_first {
                // Wrong indentation is a commoner slip than a misplaced brace.
                let cost = if self.dialect.is_indented { 28 } else { 36 };
                self.relocate(body, index..body.end(), outer, at + 1, extra + cost);
            }
        }
    }

    /// The body and index of the loop or branch that owns `body`. `None` for a function's body.
    fn place_around(&self, body: &Body<'t>) -> Option<(&Body<'t>, usize)> {
        self.place_of(body.owner()).filter(|_| !self.kinds.function.has(body.owner()))
    }

    /// Moves a statement into a loop or branch that is just before or after it.
    fn move_in(&self, body: &Body<'t>, index: usize) {
        for neighbour in
            [index.wrapping_sub(1), index + 1].into_iter().filter(|at| *at < body.end())
        {
            let is_inside = |inner: &&Body<'t>| {
                contains(body.statements[neighbour], inner.node)
                    && self.function_around(inner.node) == self.function_around(body.node)
            };
            for inner in self.bodies.iter().filter(is_inside) {
                let blocks = self.ancestors(inner.node).take_while(|outer| *outer != body.node);
                let depth =
                    blocks.filter(|outer| self.kinds.block.has(*outer)).count().max(1) as u32;
                let nearest = if neighbour < index { inner.end() } else { 0 };
                for gap in 0..=inner.end() {
                    let cost = 6 * depth + if gap == nearest { 30 } else { 54 };
                    self.relocate(body, index..index + 1, inner, gap, cost);
                }
                for end in (index + 2..=body.end()).take(MAX_DISTANCE).filter(|_| neighbour < index)
                {
                    self.relocate(body, index..end, inner, nearest, 6 * depth + 42);
                }
            }
        }
    }

    /// Whether moving this declaration to the gap would leave a use of its variable out of scope.
    fn strands_a_use(&self, statement: Node<'t>, to: &Body<'t>, gap: usize) -> bool {
        let mut declared = self.names.variables.iter().filter(|variable| {
            contains(statement, variable.node) && !contains(statement, variable.scope)
        });
        declared.any(|variable| {
            let mut uses = self
                .within(variable.scope)
                .filter(|node| self.text(*node) == variable.name && !contains(statement, *node));
            uses.any(|used| !(to.offset(gap)..to.node.end_byte()).contains(&used.start_byte()))
        })
    }

    fn relocate(&self, from: &Body<'t>, moved: Range<usize>, to: &Body<'t>, gap: usize, cost: u32) {
        let statements = &from.statements[moved.clone()];
        let Some(insertion) = self.insert(to, gap, &self.code_of(statements)) else { return };
        let (first, text) = (statements[0], self.text(statements[0]));
        // The statements after a declaration may use its variable, which moves with them.
        let declaration = statements.iter().position(|it| self.kinds.declaration.has(*it));
        let mut independent = statements.iter().take(declaration.map_or(usize::MAX, |at| at + 1));
        if self.tree.is_compiled()
            && (!independent.all(|it| self.can_move_to(*it, to.offset(gap)))
                || self.strands_a_use(first, to, gap))
        {
            return;
        }
        let is_within = from.node == to.node;
        // An undo that comes before every recursive call undoes nothing, so moving it there amounts to deleting it.
        let has_call = |before: &[Node<'t>]| before.iter().any(|it| self.calls_own_function(*it));
        if is_within
            && self.is_undo(first)
            && has_call(&from.statements[..moved.start])
            && !has_call(&to.statements[..gap])
        {
            return;
        }
        let leaves_loop = self.kinds.r#loop.has(from.owner()) && !contains(from.node, to.node);
        let blame = if !is_within && self.paired_choice(from, moved.start).is_some() {
            Slip::MisplacedUndo.at_cost(cost + 25, text)
        } else if self.is_undo(first) {
            Slip::MisplacedUndo.at_cost(cost - 16, text)
        } else if leaves_loop && self.returned(first).is_some() {
            Slip::ReturnsInLoop.at_cost(cost - 12, text)
        } else if is_within {
            Slip::WrongOrder.at_cost(cost, text)
        } else {
            Slip::WrongBlock.at_cost(cost + 5, text)
        };
        // Of two statements in the wrong order, either may be called the one at fault.
        let passed =
            is_within.then(|| to.statements[if gap > moved.start { gap - 1 } else { gap }]);
        let at_fault: Vec<_> = [first].into_iter().chain(passed).collect();
        self.offer(blame, &at_fault, [self.remove(from, moved), insertion]);
    }
}
