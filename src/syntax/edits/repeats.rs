//! Edits of code that was copied and not adapted, such as a statement or a list's item that is there twice. Like the
//! `oddities`, they are pursued even if no answer improves.

use super::code::{is_logical, is_whole_chain, operands, operator};
use super::oddities::PLAIN_COST;
use super::{Editor, Slip};
use crate::syntax::{Node, children};

impl<'t> Editor<'t> {
    pub(super) fn repeats(&self) {
        self.repeated_undos();
        self.repeated_edges();
        self.all(&self.kinds.list).for_each(|list| self.repeated_items(list));
        self.all(&self.kinds.binary)
            .filter(|it| is_logical(*it))
            .for_each(|it| self.vacuous_test(it));
        self.all(&self.kinds.binary)
            .filter(|it| is_whole_chain(*it))
            .for_each(|it| self.repeated_tests(it));
    }

    /// Replaces the second of two equal undos with the undo of a choice that has none.
    fn repeated_undos(&self) {
        for body in &self.bodies {
            let is_there =
                |ways: &[String]| body.statements.iter().any(|it| self.is_one_of(*it, ways));
            for (index, &again) in body.statements.iter().enumerate() {
                let earlier = &body.statements[..index];
                let mut since_call =
                    earlier.iter().rev().take_while(|it| !self.calls_own_function(**it));
                if !self.is_simple(again)
                    || !since_call.any(|it| self.plain(*it) == self.plain(again))
                {
                    continue;
                }
                let Some(call) = earlier.iter().position(|it| self.calls_own_function(*it)) else {
                    continue;
                };
                let undos = earlier[..call].iter().map(|choice| self.inverses(*choice));
                for undo in
                    undos.filter(|ways| !is_there(ways)).filter_map(|it| it.into_iter().next())
                {
                    let blame = Slip::WrittenTwice.at_cost(PLAIN_COST + 4, self.text(again));
                    self.replace(again, undo, blame);
                }
            }
        }
    }

    /// Rewrites the second of two `links[a].add(b)` in a row as `links[b].add(a)`.
    fn repeated_edges(&self) {
        for pair in self.bodies.iter().flat_map(|body| body.statements.windows(2)) {
            if self.plain(pair[0]) == self.plain(pair[1])
                && let Some(code) = self.reversed(pair[1])
            {
                let blame = Slip::WrittenTwice.at_cost(PLAIN_COST, self.text(pair[1]));
                self.replace(pair[1], code, blame);
            }
        }
    }

    /// Rewrites the second `a - b` of a list as `b - a`.
    fn repeated_items(&self, list: Node<'t>) {
        let items = children(list);
        for (at, &again) in items.iter().enumerate() {
            if let &[left, right] = &children(again)[..]
                && self.is_binary(again, &["-", "/"])
                && items[..at].iter().any(|it| self.plain(*it) == self.plain(again))
            {
                let code = format!("{} {} {}", self.text(right), operator(again), self.text(left));
                self.replace(again, code, Slip::WrittenTwice.at_cost(PLAIN_COST, self.text(again)));
            }
        }
    }

    /// Rewrites the second test of `taken(r - 1, c - 1) or taken(r - 1, c - 1)` so that it looks the other way.
    fn repeated_tests(&self, chain: Node<'t>) {
        let tests = operands(chain);
        for (at, &again) in tests.iter().enumerate() {
            if tests[..at].iter().any(|it| self.plain(*it) == self.plain(again)) {
                let blame = Slip::WrittenTwice.at_cost(PLAIN_COST + 4, self.text(again));
                self.opposites(again).into_iter().for_each(|it| self.replace(again, it, blame));
            }
        }
    }

    /// Fixes `m != i or m != j`, which nearly always holds, and `m == i and m == j`, which nearly never does.
    fn vacuous_test(&self, test: Node<'t>) {
        let &[one, other] = &children(test)[..] else { return };
        let subject = |side: Node<'t>| side.named_child(0).map(|it| self.plain(it));
        let (relation, joiner) = match operator(test) == self.words.or {
            true => ("!=", &self.words.and),
            false => ("==", &self.words.or),
        };
        let is_such =
            |side: Node<'t>| self.kinds.binary.has(side) && operator(side).starts_with(relation);
        if is_such(one) && is_such(other) && subject(one) == subject(other) {
            let code = format!("{} {joiner} {}", self.text(one), self.text(other));
            self.replace(test, code, Slip::AlwaysHolds.at_cost(PLAIN_COST + 4, self.text(test)));
        }
    }
}
