//! Edits that drop, reorder or regroup the operands of an expression.

use super::code::{is_comparison, is_logical, operator, terms};
use super::names::Type;
use super::{Editor, Slip};
use crate::syntax::snippet::fill;
use crate::syntax::{Node, Splice, children};

impl<'t> Editor<'t> {
    pub(super) fn fewer_parts(&self, node: Node<'t>) {
        let (parts, text) = (children(node), self.text(node));
        if self.kinds.unary.has(node) {
            match (operator(node), parts.last()) {
                ("!" | "not", Some(&test)) => {
                    self.replace(node, self.text(test), Slip::Negated.at_cost(30, text))
                }
                ("-" | "~", Some(&operand)) => {
                    self.change(node, self.text(operand), Slip::Operator, 40)
                }
                _ => {}
            }
            return;
        }
        let &[left, right] = &parts[..] else { return };
        if is_comparison(node) {
            return;
        }
        let is_one = self.text(right) == "1" && matches!(operator(node), "+" | "-");
        if is_one {
            // If the file also has `c + 1`, then `c - 1` is the opposite direction and is probably intended.
            let sign = if operator(node) == "+" { "-" } else { "+" };
            let opposite = format!("{}{sign}1", self.plain(left));
            let is_paired = self.all(&self.kinds.binary).any(|it| self.plain(it) == opposite);
            // The `depth + 1` of a recursive call is what brings the recursion to an end.
            let is_progress = self.passes_on(node, self.text(left));
            let cost = if is_paired || is_progress { 44 } else { 26 };
            self.change(node, self.text(left), Slip::OffByOne, cost);
        }
        for (kept, dropped) in [(left, right), (right, left)] {
            let blame =
                Slip::ExtraPart.at_cost(if is_logical(node) { 44 } else { 52 }, self.text(dropped));
            self.offer(blame, &[dropped], [Splice::new(node.byte_range(), self.text(kept))]);
        }
        if operator(node) == "-" && !is_one {
            for absolute in &self.dialect.absolutes {
                let code = fill(absolute, &[("a", text)]);
                self.replace(node, code, Slip::MissingPart.at_cost(33, text));
            }
        }
        if is_logical(node) {
            self.reorder(node);
        }
        self.regroup(node, left, right);
    }

    /// In `a or b or c`, tries moving each operand to the front and to the end.
    fn reorder(&self, chain: Node<'t>) {
        if chain.parent().is_some_and(|it| self.is_binary(it, &[operator(chain)])) {
            return;
        }
        let tests = terms(chain);
        let separator = format!(" {} ", operator(chain));
        let joined = |codes: &[&str]| Splice::new(chain.byte_range(), codes.join(&separator));
        // All the bounds of a cell have to be tested before the cell is read.
        let reads_item = |test: &Node<'t>| {
            self.all_in(*test, &self.kinds.subscript).any(|it| self.length_around(it).is_none())
        };
        let (reads, bounds): (Vec<Node<'t>>, Vec<Node<'t>>) =
            tests.iter().copied().partition(reads_item);
        // A membership test such as `cell in seen` is not a bounds check.
        let protects = |bound: &&Node<'t>| !operator(**bound).ends_with("in");
        if let Some(&read) = reads.first().filter(|read| {
            bounds.iter().filter(protects).any(|bound| bound.start_byte() > read.start_byte())
        }) {
            let codes = Vec::from_iter(bounds.iter().chain(&reads).map(|it| self.text(*it)));
            let splice = joined(&codes);
            self.offer(Slip::ReadsBeforeBounds.at_cost(22, self.text(read)), &[read], [splice]);
        }
        for (at, &test) in tests.iter().enumerate() {
            for to in [0, tests.len() - 1] {
                let mut codes: Vec<&str> = tests.iter().map(|test| self.text(*test)).collect();
                let moved = codes.remove(at);
                codes.insert(to, moved);
                let splice = joined(&codes);
                if at != to {
                    self.offer(Slip::WrongOrder.at_cost(44, moved), &[test], [splice]);
                }
            }
        }
    }

    /// Rewrites `a + b * c` as `(a + b) * c`, and `a * b + c` as `a * (b + c)`.
    fn regroup(&self, node: Node<'t>, left: Node<'t>, right: Node<'t>) {
        let inner = |side: Node<'t>| {
            let is_alike = self.kinds.binary.has(side)
                && !is_comparison(side)
                && is_logical(side) == is_logical(node);
            let is_associative = operator(side) == operator(node) && operator(node) != "-";
            Some(children(side)).filter(|parts| is_alike && !is_associative && parts.len() == 2)
        };
        let spans = [
            inner(left).map(|parts| parts[1].start_byte()..node.end_byte()),
            inner(right).map(|parts| node.start_byte()..parts[0].end_byte()),
        ];
        for span in spans.into_iter().flatten() {
            let code = format!("({})", &self.tree.text[span.clone()]);
            let blame = Slip::Grouping.at_cost(30, self.text(node));
            self.offer(blame, &[node], [Splice::new(span, code)]);
        }
    }

    pub(super) fn swap_two(&self, whole: Node<'t>, parts: &[Node<'t>]) {
        // A long list is a table, whose order is seldom the fault.
        for (at, &first) in parts.iter().enumerate().filter(|_| parts.len() <= 9) {
            for (distance, &second) in (0..).zip(&parts[at + 1..]) {
                let types = [first, second].map(|part| self.names.type_of(self.text(part)));
                if types.contains(&Type::Number)
                    && types.contains(&Type::Collection)
                    && self.tree.is_compiled()
                {
                    continue;
                }
                let blame = Slip::Swapped.at_cost(38 + 8 * distance, self.text(whole));
                self.offer(blame, &[first, second], self.exchange(first, second));
            }
        }
    }
}
