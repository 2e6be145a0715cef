//! Edits that negate a condition, or add one that is missing. `conditions` supplies the new ones.

use super::body::Body;
use super::code::{distinct, is_logical, operator};
use super::conditions::Test;
use super::{Editor, Slip};
use crate::syntax::dialect::Words;
use crate::syntax::snippet::{fill, without_spaces, words};
use crate::syntax::{Node, children};

impl<'t> Editor<'t> {
    pub(super) fn guards(&self) {
        for test in self.nodes.iter().copied().filter(|node| self.is_test(*node)) {
            if !self.kinds.binary.has(test) && !self.kinds.unary.has(test) || is_logical(test) {
                let blame =
                    Slip::Negated.at_cost(if is_logical(test) { 55 } else { 37 }, self.text(test));
                self.replace(test, self.negated(self.text(test)), blame);
            }
            // `if not x` is also true for 0 and `[]`, where `if x is None` may have been meant.
            let operand = children(test).pop().filter(|_| self.kinds.unary.has(test));
            let value = operand.unwrap_or(test);
            if let Some((is_something, is_nothing)) = &self.dialect.presence
                && !self.kinds.binary.has(value)
            {
                let snippet = if value == test { is_something } else { is_nothing };
                let code = fill(snippet, &[("a", self.text(value))]);
                self.replace(test, code, Slip::FalseValue.at_cost(44, self.text(value)));
            }
        }
        for body in self.bodies.iter().filter(|_| !self.is_full()) {
            self.new_guards(body);
            self.guard_calls(body);
        }
        for owner in self.nodes.iter().filter(|_| !self.is_full()) {
            self.tree.test_of(*owner).into_iter().for_each(|test| self.longer_tests(test));
        }
        let results = self.statements().filter_map(|statement| self.returned_or_tail(statement));
        results.filter(|it| self.is_boolean(*it)).for_each(|test| self.longer_tests(test));
    }

    /// Whether the node is used as a condition.
    pub(super) fn is_test(&self, node: Node<'t>) -> bool {
        let Some(parent) = node.parent().filter(|_| node.is_named()) else { return false };
        [Some(parent), parent.parent()]
            .into_iter()
            .flatten()
            .any(|owner| self.tree.test_of(owner) == Some(node))
            || self.kinds.binary.has(parent) && is_logical(parent)
            || self.kinds.unary.has(parent) && matches!(operator(parent), "!" | "not")
            || self.kinds.filter.has(parent)
    }

    /// Inserts `if condition: return` in a function, or `continue` or `break` in a loop. The guard goes at the start of
    /// the body, or after its opening statements.
    fn new_guards(&self, body: &Body<'t>) {
        let Some(function) = self.function_around(body.node) else { return };
        let jumps = if self.kinds.r#loop.has(body.owner()) {
            vec![self.statement("continue"), self.statement("break")]
        } else if body.owner() == function {
            self.exits(function, body.offset(0)).into_iter().take(3).collect()
        } else {
            return;
        };
        let start = self.start_of(body);
        let is_opening = |statement: &&Node<'t>| {
            !self.calls_own_function(**statement)
                && !self.kinds.r#loop.has(**statement)
                && !self.has_known_undo(**statement)
        };
        let opening = start + body.statements[start..].iter().take_while(is_opening).count();
        let gaps = distinct([opening.min(body.end() - 1), start]);
        for gap in gaps.into_iter().filter(|gap| *gap < body.end()) {
            for Test { skips, cost, blame: (slip, subject), .. } in
                self.tests(body.offset(gap), body.node)
            {
                // Repeated choices come from the loop itself, so the finding points at the loop too.
                let is_of_loop = matches!(slip, Slip::Duplicates | Slip::Reorderings);
                let at_fault = &[body.statements[gap], body.owner()][..=usize::from(is_of_loop)];
                for (rank, jump) in (0..).zip(&jumps) {
                    let blame = slip.at_cost(cost + 4 * rank, &subject);
                    self.add(body, gap, &self.guarded(&skips, jump), blame, at_fault);
                }
            }
        }
    }

    /// Whether a statement makes a choice that has a known undo, as `path.append(x)` does. Guards go before it.
    pub(super) fn has_known_undo(&self, statement: Node<'t>) -> bool {
        self.kinds.statement.has(statement) && !self.inverses(statement).is_empty()
    }

    /// Wraps a recursive call or a store in an `if`, or puts a loop that skips duplicate values before the call.
    fn guard_calls(&self, body: &Body<'t>) {
        for (index, &statement) in body.statements.iter().enumerate() {
            let code = self.text(statement);
            let is_plain = !code.contains('\n')
                && !self.kinds.declaration.has(statement)
                && !self.is_exit(statement);
            let stores = self.within(statement).any(|node| !self.stored_by(node).is_empty());
            let recurses = self.has_recursive_call(statement);
            if !is_plain || !recurses && !stores {
                continue;
            }
            for test in self.tests(statement.start_byte(), body.node) {
                let splice = self.substitute(body, index, &self.guarded(&test.allows, code));
                self.offer(Slip::MissingGuard.at_cost(test.cost + 12, ""), &[statement], [splice]);
            }
            for (list, at) in
                self.indexed(statement.start_byte(), body.node).into_iter().filter(|_| recurses)
            {
                let Words { and, equals, .. } = self.words;
                let length = fill(&self.dialect.lengths[0], &[("a", list)]);
                let test =
                    format!("{at} + 1 < {length} {and} {list}[{at}] {equals} {list}[{at} + 1]");
                let step = self.statement(&format!("{at} += 1"));
                let skip = self.snippet(&self.words.repeat, &[("test", &test), ("then", &step)]);
                self.add(body, index, &skip, Slip::Duplicates.at_cost(54, ""), &[statement]);
            }
        }
    }

    /// Joins each new condition to an existing one, with `and` and with `or`.
    fn longer_tests(&self, old: Node<'t>) {
        let (Words { and, or, .. }, text) = (self.words, self.text(old));
        let scope = self.loop_around(old).or(self.function_around(old)).unwrap_or(old);
        let grouped =
            if self.is_binary(old, &[or]) { format!("({text})") } else { text.to_owned() };
        self.neighbour_bounds(old, &grouped);
        for Test { skips, allows, cost, blame } in self.tests(old.start_byte(), scope) {
            // If the old condition is one part of the new `a and b`, replace it instead of joining the two.
            let [new, as_first, as_last] =
                [&skips, &format!("{text}{and}"), &format!("{and}{text}")]
                    .map(|it| without_spaces(it));
            if new.starts_with(&as_first) || new.ends_with(&as_last) {
                self.replace(old, &skips, Slip::MissingTest.at_cost(cost - 3, text));
                continue;
            }
            // A leaf test belongs beside the test for a finished path, such as `left == 0`, and not in a guard.
            if blame.0 == Slip::NotALeaf && !text.contains("==") {
                continue;
            }
            if blame.0 == Slip::Duplicates {
                let blame = if self.counts_from_loop_start(old, &skips) {
                    Slip::SkipsFirstChoice.at_cost(24, text)
                } else {
                    Slip::Comparison.at_cost(cost + 4, text)
                };
                self.replace(old, &skips, blame);
            }
            let is_specific = matches!(
                blame.0,
                Slip::ChosenAgain
                    | Slip::StoredAgain
                    | Slip::OutOfRange
                    | Slip::LeadingZero
                    | Slip::NotALeaf
            );
            // A condition on unrelated variables is likelier to belong in a separate `if`.
            let mut names = self.names_in(old);
            let is_related = names.any(|name| words(&skips).any(|word| word == self.text(name)));
            let cost = if is_related || is_specific { cost } else { cost + 4 };
            let incomplete = (Slip::MissingTest, text);
            let own = if is_specific { (blame.0, &*blame.1) } else { incomplete };
            // A bounds check has to come first, and any other condition reads better last, so both orders are tried.
            let longer = [
                (format!("{text} {or} {skips}"), own, 2),
                (format!("{grouped} {and} {allows}"), own, 2),
                (format!("{skips} {or} {text}"), own, 3),
                (format!("{allows} {and} {grouped}"), own, 3),
                // This narrows the old test, so the new condition's own lesson would say the opposite.
                (format!("{skips} {and} {grouped}"), incomplete, 11),
            ];
            // Adding `and k < len(word)` protects only this statement, so it is useless unless the statement uses `k`.
            let statement = self.statement_around(old).unwrap_or(old);
            let is_used = |name: &str| words(self.text(statement)).any(|word| word == name);
            let may_narrow = blame.0 != Slip::OutOfRange || words(&blame.1).all(is_used);
            for (code, (slip, subject), extra) in longer {
                if !may_narrow && code.contains(&allows) {
                    continue;
                }
                self.replace(old, code, slip.at_cost(cost + extra, subject));
            }
        }
    }

    /// Whether the two tests differ as `i > 0 and same` and `i > start and same` do, in a loop that begins at `start`.
    fn counts_from_loop_start(&self, old: Node<'t>, new: &str) -> bool {
        let Some((bound, same)) = new.split_once(&format!(" {} ", self.words.and)) else {
            return false;
        };
        let Some((at, start)) = bound.split_once(" > ") else { return false };
        let header = self.loop_around(old).and_then(|node| self.text(node).lines().next());
        without_spaces(self.text(old))
            == without_spaces(&format!("{at} > 0 {} {same}", self.words.and))
            && words(header.unwrap_or_default()).any(|word| word == start)
    }

    /// Puts a bounds check in front of a condition that reads `list[i + 1]` or `list[i - 1]`.
    fn neighbour_bounds(&self, old: Node<'t>, grouped: &str) {
        for item in self.all_in(old, &self.kinds.subscript) {
            let mut bounds = Vec::new();
            if let Some(holes) = self.matches("$a[$b + 1]", item) {
                let lengths = self.dialect.lengths.iter().map(|length| fill(length, &holes));
                bounds.extend(lengths.map(|length| format!("{} + 1 < {length}", holes[1].1)));
            } else if let Some(holes) = self.matches("$a[$b - 1]", item) {
                bounds.push(format!("{} > 0", holes[1].1));
            }
            for bound in bounds {
                let code = format!("{bound} {} {grouped}", self.words.and);
                self.replace(old, code, Slip::OutOfRange.at_cost(40, self.text(item)));
            }
        }
    }
}
