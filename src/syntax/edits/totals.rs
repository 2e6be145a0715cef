//! Edits of how results are combined: a sum or the best of several, where the code keeps only the last or adds them all.

use super::body::Body;
use super::code::{operator, terms};
use super::names::Type;
use super::{Editor, Slip};
use crate::syntax::snippet::{fill, words};
use crate::syntax::{Node, Splice};

impl<'t> Editor<'t> {
    pub(super) fn totals(&self) {
        self.all(&self.kinds.binary).for_each(|node| self.best_of_terms(node));
        self.all(&self.kinds.assignment).for_each(|node| self.best_so_far(node));
        self.all(&self.kinds.call).for_each(|call| self.running_totals(call));
        self.bodies.iter().for_each(|body| self.accumulators(body));
    }

    /// Rewrites `best = x` and `best += x` as `best = max(best, x)`, or with `min`.
    fn best_so_far(&self, assignment: Node<'t>) {
        for (old, slip) in [("$a = $b", Slip::KeepsLast), ("$a += $b", Slip::AddsAlternatives)] {
            let Some(holes) = self.matches(old, assignment) else { continue };
            let (name, value) = (holes[0].1, holes[1].1);
            let is_tried =
                self.loop_around(assignment).is_some() && self.calls_own_function(assignment);
            let adds_results = is_tried && slip == Slip::AddsAlternatives;
            let types =
                if adds_results { &[Type::Number, Type::Unknown][..] } else { &[Type::Number] };
            if self.names.visible_of(assignment.start_byte(), types).contains(&name)
                && value.parse::<i64>().is_err()
            {
                // Overwriting a result in each iteration keeps only the last, which is rarely intended.
                let is_lost = is_tried && slip == Slip::KeepsLast && !value.contains(name);
                let cost = if is_lost { 16 } else { 42 };
                if is_lost {
                    let splice = Splice::new(self.bare(assignment), format!("{name} += {value}"));
                    self.offer(Slip::KeepsLast.at_cost(cost, name), &[assignment], [splice]);
                }
                // After `gold = here`, each alternative has to include `here`, as the sum did.
                let start = self.value_before_loop(assignment, name);
                let start = start.filter(|it| adds_results && *it != "0");
                let best_of = match start {
                    Some(start) => {
                        [(format!("{start} + {value}"), 32), (value.to_owned(), cost)].into()
                    }
                    None => vec![(value.to_owned(), cost)],
                };
                for (value, cost) in best_of {
                    for extreme in &self.dialect.extremes {
                        let code =
                            format!("{name} = {}", fill(extreme, &[("a", name), ("b", &value)]));
                        let splice = Splice::new(self.bare(assignment), code);
                        self.offer(slip.at_cost(cost, name), &[assignment], [splice]);
                    }
                }
            }
        }
    }

    /// The code of the value that `name` is last given before the loop around `node`.
    fn value_before_loop(&self, node: Node<'t>, name: &str) -> Option<&'t str> {
        let (body, at) = self.place_of(self.loop_around(node)?)?;
        body.statements[..at].iter().rev().find_map(|statement| {
            let (target, value) = self.tree.text[self.bare(*statement)].split_once('=')?;
            let is_plain = target.ends_with([' ', ':']) || target.ends_with(name);
            (is_plain && words(target).next_back() == Some(name)).then_some(value.trim())
        })
    }

    /// Rewrites `total = x` as `total += x` or `total |= x`, if it runs in every round of a loop that follows
    /// `total = 0`.
    fn accumulators(&self, body: &Body<'t>) {
        let Some((outer, at)) =
            self.place_of(body.owner()).filter(|_| self.kinds.r#loop.has(body.owner()))
        else {
            return;
        };
        for &statement in &body.statements {
            let Some(holes) = self.matches("$a = $b", statement) else { continue };
            let (name, value) = (holes[0].1, holes[1].1);
            let sets_zero = |it: &Node<'t>| words(self.text(*it)).rev().take(2).eq(["0", name]);
            if outer.statements[..at].iter().any(sets_zero) && words(value).all(|word| word != name)
            {
                for sign in ["+=", "|="] {
                    let splice =
                        Splice::new(self.bare(statement), format!("{name} {sign} {value}"));
                    self.offer(Slip::KeepsLast.at_cost(20, name), &[statement], [splice]);
                }
            }
        }
    }

    /// Rewrites `go(i + 1, nums[i])` as `go(i + 1, total + nums[i])`, or with `max` or `min`, where the second
    /// parameter is `total`.
    fn running_totals(&self, call: Node<'t>) {
        if !self.is_recursive_call(call) {
            return;
        }
        for (given, name) in self.named_arguments(call) {
            let value = self.text(given);
            if self.kinds.subscript.has(given)
                && self.names.type_of(name) != Type::Collection
                && words(value).all(|word| word != name)
            {
                let blame = |cost| Slip::RecursiveArgument.at_cost(cost, name);
                self.replace(given, format!("{name} + {value}"), blame(30));
                for extreme in &self.dialect.extremes {
                    self.replace(given, fill(extreme, &[("a", name), ("b", value)]), blame(34));
                }
            }
        }
    }

    /// Rewrites `here + left + right` as `here + max(left, right)`, if `left` and `right` come from recursive calls.
    fn best_of_terms(&self, sum: Node<'t>) {
        if operator(sum) != "+" || sum.parent().is_some_and(|outer| self.is_binary(outer, &["+"])) {
            return;
        }
        let is_result = |term: &Node<'t>| {
            let mut variables =
                self.names.variables.iter().filter(|it| it.name == self.text(*term));
            let recurses = |code: Node<'t>| self.has_recursive_call(code);
            recurses(*term)
                || variables.any(|it| self.kinds.whole(it.node).parent().is_some_and(recurses))
        };
        let results = Vec::from_iter(terms(sum).into_iter().rev().take_while(is_result));
        let [last, .., first] = results[..] else { return };
        for extreme in &self.dialect.extremes {
            let codes = results.iter().map(|term| self.text(*term).to_owned());
            let best = codes.reduce(|rest, term| fill(extreme, &[("a", &term), ("b", &rest)]));
            let splice = Splice::new(first.start_byte()..last.end_byte(), best.unwrap_or_default());
            self.offer(Slip::AddsAlternatives.at_cost(42, self.text(sum)), &[sum], [splice]);
        }
    }
}
