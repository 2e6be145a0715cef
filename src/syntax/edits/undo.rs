//! Edits that add or correct the undo of a choice, or add the choice that an existing undo belongs to.

use super::body::Body;
use super::code::{arguments, is_jump};
use super::{Blame, Editor, Slip};
use crate::syntax::snippet::{fill, unfilled};
use crate::syntax::{Node, Splice, contains};

impl<'t> Editor<'t> {
    pub(super) fn undos(&self) {
        for body in self.bodies.iter().filter(|_| !self.is_full()) {
            let mut missing = Vec::new();
            for (index, &change) in body.statements.iter().enumerate() {
                let inverses = self.inverses(change);
                let later = &body.statements[index + 1..];
                let is_undone = later.iter().any(|other| self.is_one_of(*other, &inverses));
                for (rank, inverse) in (0..).zip(&inverses) {
                    let extra_cost = rank.min(8) + if is_undone { 30 } else { 0 };
                    self.insert_undo(body, index, inverse, extra_cost);
                    for &other in
                        later.iter().filter(|other| self.changed(**other) == self.changed(change))
                    {
                        self.replace(other, inverse, self.wrong_undo(other, 30 + rank));
                    }
                }
                if !is_undone && let Some(inverse) = inverses.into_iter().next() {
                    missing.push((index, inverse));
                }
                self.insert_choice(body, index);
                self.undo_before_early_exits(body, index);
            }
            self.insert_all_undos(body, &missing);
        }
        self.undo_arguments();
    }

    /// If this statement undoes a choice that is made earlier in the same body, with a recursive call between them,
    /// returns the index of that choice. Such an undo is almost always where it belongs.
    pub(super) fn paired_choice(&self, body: &Body<'t>, index: usize) -> Option<usize> {
        let undo = Some(body.statements[index]).filter(|it| self.is_undo(*it))?;
        body.statements[..index].iter().rposition(|it| self.is_one_of(undo, &self.inverses(*it)))
    }

    /// Repeats an undo before each `return` or `continue` that skips it. An exit after the recursive call is left
    /// alone, since it usually reports a solution, whose choices have to stay.
    fn undo_before_early_exits(&self, body: &Body<'t>, index: usize) {
        let Some(at) = self.paired_choice(body, index) else { return };
        let (choice, undo) = (body.statements[at], body.statements[index]);
        let between = body.statements[at + 1..index].iter().copied();
        let before_call = Vec::from_iter(between.take_while(|it| !self.has_recursive_call(*it)));
        let is_before_call =
            |inner: &&Body<'t>| before_call.iter().any(|it| contains(*it, inner.node));
        for inner in self.bodies.iter().filter(is_before_call) {
            let is_undone = inner.statements.iter().any(|it| self.plain(*it) == self.plain(undo));
            if is_jump(self.text(inner.last())) && !is_undone {
                let blame = Slip::SkipsUndo.at_cost(18, self.changed(choice).unwrap_or_default());
                self.add(inner, inner.end() - 1, self.text(undo), blame, &[inner.last()]);
            }
        }
    }

    /// Undoes a choice that is made inside an argument, as in `search(builder.append(c))`. Tries each such choice
    /// alone, and then all at once, since a learner tends to repeat the mistake.
    fn undo_arguments(&self) {
        let calls = self.nodes.iter().filter(|node| self.is_recursive_call(**node));
        let undo = |choice: Node<'t>| {
            let (body, index) = self.place_of(choice).filter(|_| self.kinds.call.has(choice))?;
            let mut inverses = self.dialect.inverses.iter();
            let (holes, undo) =
                inverses.find_map(|(change, undo)| Some((self.matches(change, choice)?, undo)))?;
            let splice = self.insert(body, index + 1, &self.statement(&fill(undo, &holes)))?;
            Some((holes[0].1, choice, splice))
        };
        let all: Vec<_> = calls.flat_map(|call| arguments(*call)).filter_map(undo).collect();
        for some in all.chunks(1).chain([&all[..]]).filter(|some| !some.is_empty()) {
            let (choices, splices): (Vec<_>, Vec<_>) =
                some.iter().map(|(_, choice, splice)| (*choice, splice.clone())).unzip();
            self.offer(Slip::MissingUndo.at_cost(24, some[0].0), &choices, splices);
        }
    }

    pub(super) fn wrong_undo(&self, node: Node<'t>, cost: u32) -> Blame<'t> {
        let statement = self.statement_around(node).unwrap_or(node);
        let slip = if self.is_undo(statement) { Slip::WrongUndo } else { Slip::WrongCall };
        slip.at_cost(cost, self.text(statement))
    }

    /// Tries the undo in each later gap of the change's own body, and of the bodies within that.
    fn insert_undo(&self, body: &Body<'t>, index: usize, undo: &str, extra_cost: u32) {
        let change = body.statements[index];
        // After `path[top++] = x`, it is `top` that has to be put back.
        let name = self.changed(change).filter(|name| undo.contains(name));
        let name = name.unwrap_or(undo.trim_end_matches(['-', ';']));
        let is_later = |inner: &&Body<'t>| {
            contains(body.node, inner.node)
                && (inner.node == body.node || inner.node.start_byte() >= change.end_byte())
                && self.function_around(inner.node) == self.function_around(body.node)
        };
        for inner in self.bodies.iter().filter(is_later) {
            let is_own = inner.node == body.node;
            for gap in if is_own { index + 2 } else { 0 }..=inner.end() {
                let is_between = |node: &Node<'t>| {
                    change.end_byte() <= node.start_byte() && node.end_byte() <= inner.offset(gap)
                };
                let has_explored = self
                    .within(body.node)
                    .filter(is_between)
                    .any(|node| self.called_function(node).is_some());
                let leaves =
                    inner.statements.get(gap).is_some_and(|next| is_jump(self.text(*next)));
                // Choices are undone in reverse, so an undo goes after those of later choices.
                let undoes_later = |next: &Node<'t>| {
                    let mut later =
                        body.statements[index + 1..gap.min(body.end()).max(index + 1)].iter();
                    later.any(|choice| self.is_one_of(*next, &self.inverses(*choice)))
                };
                let extra_cost = extra_cost
                    + u32::from(is_own && inner.statements.get(gap).is_some_and(undoes_later));
                let cost = match has_explored {
                    true if is_own || leaves => 20,
                    true => 40,
                    false if leaves => 25,
                    false => continue,
                };
                let blame = Slip::MissingUndo.at_cost(cost + extra_cost, name);
                self.add(inner, gap, undo, blame, &[change, inner.beside(gap)]);
            }
        }
        if let Some(splice) = self.undo_before_result(body, undo) {
            let last = body.last();
            self.offer(Slip::MissingUndo.at_cost(28 + extra_cost, name), &[change, last], [splice]);
        }
    }

    /// Makes room for an undo in a body that ends in `return search(...)`, by writing `result = search(...)`, then the
    /// undo, then `return result`.
    pub(super) fn undo_before_result(&self, body: &Body<'t>, undo: &str) -> Option<Splice> {
        let last = body.last();
        let value = self.returned_or_tail(last).filter(|value| self.calls_own_function(*value))?;
        let kept = fill(&self.words.keep, &[("a", &self.code_of(&[value]))]);
        let end = if value == last { "result".to_owned() } else { self.statement("return result") };
        Some(self.substitute(body, body.end() - 1, &format!("{kept}\n{undo}\n{end}")))
    }

    /// Adds all the missing undos at once, in reverse order, for a choice that takes several statements.
    fn insert_all_undos(&self, body: &Body<'t>, missing: &[(usize, String)]) {
        let Some(call) =
            body.statements.iter().rposition(|statement| self.calls_own_function(*statement))
        else {
            return;
        };
        let missing: Vec<_> = missing.iter().filter(|(index, _)| *index < call).collect();
        let undos: Vec<&str> = missing.iter().rev().map(|(_, undo)| undo.as_str()).collect();
        if missing.len() > 1 {
            let first = body.statements[missing[0].0];
            let blame = Slip::MissingUndo.at_cost(44, self.changed(first).unwrap_or_default());
            self.add(body, call + 1, &undos.join("\n"), blame, &[first, body.beside(call + 1)]);
        }
    }

    /// For an undo with no matching choice, such as a lone `path.pop()`, adds the choice before each earlier call.
    fn insert_choice(&self, body: &Body<'t>, index: usize) {
        let undo = body.statements[index];
        let (Some(name), false) = (self.changed(undo), self.is_undo(undo)) else { return };
        for gap in (0..index).filter(|gap| self.calls_own_function(body.statements[*gap])) {
            let offset = body.offset(gap);
            let mut values = self.names.items(offset);
            values.extend(self.names.maybe_numbers(offset));
            values.extend(self.short_texts());
            let mut codes = self.inverses(undo);
            for (change, inverse) in &self.dialect.inverses {
                let Some(holes) =
                    self.matches(inverse, undo).filter(|holes| unfilled(change, holes) == ["b"])
                else {
                    continue;
                };
                for value in &values {
                    codes.push(self.statement(&fill(change, &[holes[0], ("b", value)])));
                }
            }
            if let Some(holes) = self.matches("$a[$b] = $c", undo) {
                let values = values.iter().chain(&["1"]);
                codes.extend(values.map(|value| {
                    self.statement(&format!("{}[{}] = {value}", holes[0].1, holes[1].1))
                }));
            }
            for (rank, code) in (0..).zip(&codes) {
                let blame = Slip::MissingStep.at_cost(34 + 3 * rank.min(8), name);
                self.add(body, gap, code, blame, &[body.beside(gap), body.statements[gap]]);
            }
        }
    }
}
