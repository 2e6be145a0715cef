//! Edits that negate a condition, or add one that is missing.
//!
//! A new condition uses only the file's own variables, lengths and literals, and 0 or 1. So it cannot hard-code the
//! answer to one input.

use super::body::Body;
use super::code::{contains, distinct, is_comparison, is_jump, is_logical, operator};
use super::names::Sort;
use super::{Editor, Slip};
use crate::syntax::dialect::Words;
use crate::syntax::snippet::{fill, without_spaces, words};
use crate::syntax::{Node, children};

/// Only this many variables are used in new comparisons. The nearest are the likeliest.
const MAX_COMPARED: usize = 6;

/// A new condition in two forms: `skips` is true when a case should be skipped, and `allows` is its negation.
struct Test {
    skips: String,
    allows: String,
    cost: u32,
    /// The mistake that adding this condition would fix, and the code that the lesson quotes.
    blame: (Slip, String),
}

impl Test {
    fn blamed(self, slip: Slip, subject: &str) -> Test {
        Test { blame: (slip, subject.to_owned()), ..self }
    }
}

impl<'t> Editor<'t> {
    pub(super) fn guards(&self) {
        for test in self.nodes.iter().copied().filter(|node| self.is_test(*node)) {
            if !self.kinds.binary.has(test) && !self.kinds.unary.has(test) || is_logical(test) {
                let blame =
                    Slip::Negated.at_cost(if is_logical(test) { 55 } else { 31 }, self.text(test));
                self.replace(test, self.negated(self.text(test)), blame);
            }
            // `if not x` is also true for 0 and `[]`, where `if x is None` may have been meant.
            let value = if self.kinds.unary.has(test) {
                children(test).pop().unwrap_or(test)
            } else {
                test
            };
            if let Some((is_something, is_nothing)) = &self.dialect.presence
                && !self.kinds.binary.has(value)
            {
                let code = fill(
                    if value == test { is_something } else { is_nothing },
                    &[("a", self.text(value))],
                );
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
        for statement in self.bodies.iter().flat_map(|body| &body.statements) {
            let value = self
                .returned(*statement)
                .or(Some(*statement).filter(|last| self.is_tail_value(*last)));
            let is_test = |value: &Node<'t>| {
                self.kinds.binary.has(*value) && (is_logical(*value) || is_comparison(*value))
            };
            value.into_iter().filter(is_test).for_each(|test| self.longer_tests(test));
        }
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
                && !self.is_undone_later(**statement)
        };
        let opening = start + body.statements[start..].iter().take_while(is_opening).count();
        for gap in distinct([opening.min(body.end() - 1), start])
            .into_iter()
            .filter(|gap| *gap < body.end())
        {
            for test in self.tests(body.offset(gap), body.node) {
                for (rank, jump) in (0..).zip(&jumps) {
                    if let Some(splice) = self.insert(body, gap, &self.guarded(&test.skips, jump)) {
                        self.offer(
                            test.blame.0.at_cost(test.cost + 4 * rank, &test.blame.1),
                            &[body.statements[gap]],
                            [splice],
                        );
                    }
                }
            }
        }
    }

    /// Whether a statement makes a choice that has a known undo, as `path.append(x)` does. Guards go before it.
    pub(super) fn is_undone_later(&self, statement: Node<'t>) -> bool {
        self.kinds.statement.has(statement) && !self.inverses(statement).is_empty()
    }

    /// Wraps a recursive call or a store in an `if`, or puts a loop that skips duplicate values before the call.
    fn guard_calls(&self, body: &Body<'t>) {
        for (index, &statement) in body.statements.iter().enumerate() {
            let code = self.text(statement);
            let is_plain = !code.contains('\n')
                && !self.kinds.declaration.has(statement)
                && !is_jump(code)
                && !self.is_tail_value(statement);
            let stores = self.within(statement).any(|node| !self.stored_by(node).is_empty());
            let recurses = self.within(statement).any(|node| self.is_recursive_call(node));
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
                if let Some(splice) = self.insert(body, index, &skip) {
                    self.offer(Slip::Duplicates.at_cost(54, ""), &[statement], [splice]);
                }
            }
        }
    }

    fn longer_tests(&self, old: Node<'t>) {
        let (Words { and, or, .. }, text) = (self.words, self.text(old));
        let scope = self.loop_around(old).or(self.function_around(old)).unwrap_or(old);
        let grouped = if self.kinds.binary.has(old) && operator(old) == or {
            format!("({text})")
        } else {
            text.to_owned()
        };
        self.neighbour_bounds(old, &grouped);
        for Test { skips, allows, cost, blame } in self.tests(old.start_byte(), scope) {
            // If the old condition is `a` and the new one is `a and b`, replace it instead of joining the two.
            if without_spaces(&skips).starts_with(&without_spaces(&format!("{text}{and}"))) {
                self.replace(old, &skips, Slip::MissingTest.at_cost(cost - 3, text));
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
            let is_specific =
                matches!(blame.0, Slip::ChosenAgain | Slip::OutOfRange | Slip::LeadingZero);
            // A condition on unrelated variables is likelier to belong in a separate `if`.
            let mut names = self.within(old).filter(|node| self.names.is_name(*node));
            let is_related = names.any(|name| words(&skips).any(|word| word == self.text(name)));
            let cost = if is_related || is_specific { cost } else { cost + 4 };
            // A bounds check has to come first, and any other condition reads better last, so both orders are tried.
            let longer = [
                (format!("{text} {or} {skips}"), 0),
                (format!("{grouped} {and} {allows}"), 0),
                (format!("{skips} {or} {text}"), 1),
                (format!("{allows} {and} {grouped}"), 1),
                (format!("{skips} {and} {grouped}"), 9),
            ];
            for (code, extra) in longer {
                let (slip, subject) =
                    if is_specific { (blame.0, &*blame.1) } else { (Slip::MissingTest, text) };
                self.replace(old, code, slip.at_cost(cost - 2 + extra, subject));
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

    /// Each `list[index]` in `scope` that code at this offset could use.
    fn indexed(&self, offset: usize, scope: Node<'t>) -> Vec<(&'t str, &'t str)> {
        let visible = self.names.visible(offset);
        let pairs = self
            .within(scope)
            .filter(|node| self.kinds.subscript.has(*node))
            .filter_map(|node| self.matches("$a[$b]", node));
        distinct(
            pairs
                .map(|holes| (holes[0].1, holes[1].1))
                .filter(|(list, at)| visible.contains(list) && visible.contains(at)),
        )
    }

    /// The conditions that might be missing at `offset`, built from the variables that the code in `scope` uses.
    fn tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let mut tests = self.mark_tests(offset, scope);
        tests.extend(self.duplicate_tests(offset, scope));
        tests.extend(self.limit_tests(offset, scope));
        tests.extend(self.leading_zero_tests(offset, scope));
        tests.extend(self.empty_tree_tests(offset, scope));
        tests.extend(self.comparisons(offset, scope));
        tests.retain(|test| self.wants(test.cost));
        tests
    }

    /// Conditions about limits: `total + x > limit`, `a > b` where the code has `a == b`, `i >= len(list)`, and a
    /// choice that is smaller than the previous one.
    fn limit_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let (mut limits, mut tests) =
            (self.names.visible_of(offset, &[Sort::Number, Sort::Unknown]), Vec::new());
        limits.truncate(MAX_COMPARED + 2);
        let is_usable = |node: &Node<'t>| {
            [&self.kinds.assignment, &self.kinds.binary, &self.kinds.call]
                .iter()
                .any(|kinds| kinds.has(*node))
                && self.can_move_to(*node, offset)
        };
        for node in self.within(scope).filter(is_usable) {
            if let Some(holes) = self.matches("$a += $b", node).filter(|holes| holes[1].1 != "1") {
                let (total, sum) = (holes[0].1, format!("{} + {}", holes[0].1, holes[1].1));
                let others = limits
                    .iter()
                    .filter(|limit| !sum.split([' ', '[', ']']).any(|word| word == **limit));
                tests.extend(others.map(|limit| {
                    self.compared(&sum, ">", limit, 52).blamed(Slip::MissingLimit, total)
                }));
            }
            if let (&[left, right], true) = (&children(node)[..], operator(node).starts_with("=="))
            {
                let (left, right) = (self.text(left), self.text(right));
                let passed = if right == "0" { "<" } else { ">" };
                tests.push(self.compared(left, passed, right, 47).blamed(Slip::MissingLimit, left));
            }
            for (choice, test) in
                self.dialect.orders.iter().filter(|_| self.loop_around(node).is_some())
            {
                let test =
                    self.matches(choice, node).map(|holes| self.test(fill(test, &holes), 54));
                tests.extend(test.map(|test| test.blamed(Slip::Reorderings, "")));
            }
        }
        for (list, at) in
            self.indexed(offset, scope).into_iter().filter(|_| self.loop_around(scope).is_none())
        {
            let lengths =
                self.dialect.lengths.iter().take(if self.tree.is_compiled() { 3 } else { 1 });
            let past = |length: &String| self.compared(at, ">=", &fill(length, &[("a", list)]), 46);
            tests.extend(lengths.map(|length| past(length).blamed(Slip::OutOfRange, at)));
        }
        for (text, end) in self.slice_ends(offset, scope) {
            let past =
                |length: &String| self.compared(&end, ">", &fill(length, &[("a", text)]), 24);
            tests.extend(
                self.dialect.lengths.iter().map(|it| past(it).blamed(Slip::OutOfRange, &end)),
            );
        }
        tests
    }

    /// A null check for each variable whose `left` field the code reads.
    fn empty_tree_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let visible = self.names.visible(offset);
        let members = self.within(scope).filter(|node| self.kinds.member.has(*node));
        let lefts = members.filter(|node| self.text(*node).to_lowercase().ends_with("left"));
        let nodes = lefts.filter_map(|node| Some(self.text(node.named_child(0)?)));
        let nodes = nodes.filter(|name| visible.contains(name) && !self.words.no_node.is_empty());
        let test = |name: &str| {
            self.test(fill(&self.words.no_node, &[("a", name)]), 30).blamed(Slip::MissingNode, name)
        };
        distinct(nodes).into_iter().map(test).collect()
    }

    /// Puts a bounds check in front of a condition that reads `list[i + 1]` or `list[i - 1]`.
    fn neighbour_bounds(&self, old: Node<'t>, grouped: &str) {
        for item in self.within(old).filter(|node| self.kinds.subscript.has(*node)) {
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

    /// A check for a leading zero, for each string that the code parses as a number.
    fn leading_zero_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let calls = self.within(scope).filter(|node| self.kinds.call.has(*node));
        let read = calls.filter(|call| self.can_move_to(*call, offset)).flat_map(|call| {
            self.dialect.numbers.iter().filter_map(move |reading| self.matches(reading, call))
        });
        let test = |text: &str| {
            let code = fill(&self.words.leading_zero, &[("a", text)]);
            self.test(code, 44).blamed(Slip::LeadingZero, text)
        };
        distinct(read.map(|holes| holes[0].1)).into_iter().map(test).collect()
    }

    fn test(&self, skips: String, cost: u32) -> Test {
        Test {
            allows: self.negated(&skips),
            skips,
            cost,
            blame: (Slip::MissingGuard, String::new()),
        }
    }

    /// Conditions that a choice is already used, such as `x in seen` for `seen.add(x)`, or `used[i]` for
    /// `used[i] = True`.
    fn mark_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let is_usable = |statement: &&Node<'t>| {
            contains(scope, **statement) && self.can_move_to(**statement, offset)
        };
        let mut tests = Vec::new();
        for &statement in self.bodies.iter().flat_map(|body| &body.statements).filter(is_usable) {
            for (mark, test) in &self.dialect.marks {
                let test = self.matches(mark, statement).map(|it| self.test(fill(test, &it), 49));
                tests.extend(test.map(|test| test.blamed(Slip::ChosenAgain, "")));
            }
            let cells = self.within(statement).filter(|node| {
                self.kinds.assignment.has(*node) && !self.text(statement).contains('\n')
            });
            for (cell, mark) in cells
                .filter_map(|node| {
                    self.matches("$a = $b", node)
                        .filter(|_| self.kinds.subscript.has(self.kinds.parts(node)[0]))
                })
                .map(|holes| (holes[0].1, holes[1].1))
            {
                if mark.ends_with(&self.words.yes) {
                    tests.push(self.test(cell.to_owned(), 47).blamed(Slip::ChosenAgain, ""));
                } else if mark != self.words.no {
                    tests.push(self.compared(cell, "==", mark, 52));
                    tests.push(self.compared(cell, "!=", mark, 58));
                }
            }
        }
        tests
    }

    fn duplicate_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let Words { and, equals, not, .. } = self.words;
        let indexed = self.indexed(offset, scope);
        let mut tests = Vec::new();
        for &(list, at) in indexed
            .iter()
            .filter(|_| self.loop_around(scope).is_some() || self.kinds.r#loop.has(scope))
        {
            let same = format!("{list}[{at}] {equals} {list}[{at} - 1]");
            let starts = self
                .names
                .visible_of(offset, &[Sort::Number, Sort::Unknown])
                .into_iter()
                .filter(|start| *start != at);
            let mut codes: Vec<String> = starts
                .take(MAX_COMPARED)
                .map(|start| format!("{at} > {start} {and} {same}"))
                .collect();
            for &(used, _) in indexed.iter().filter(|(other, index)| *other != list && *index == at)
            {
                codes.push(format!("{at} > 0 {and} {same} {and} {not}{used}[{at} - 1]"));
            }
            tests.extend(
                codes.into_iter().map(|code| self.test(code, 48).blamed(Slip::Duplicates, "")),
            );
            tests.push(self.test(format!("{list}[{at} - 1]"), 62));
        }
        tests
    }

    fn compared(&self, left: &str, relation: &str, right: &str, cost: u32) -> Test {
        let mut opposites = [("<", ">="), (">", "<="), ("==", "!=")]
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (b, a)]);
        let opposite =
            opposites.find(|(own, _)| *own == relation).map_or(relation, |(_, other)| other);
        let [skips, allows] = [relation, opposite].map(|it| self.comparison(left, it, right));
        Test { skips, allows, cost, blame: (Slip::MissingGuard, String::new()) }
    }

    fn comparisons(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let is_used = |code: &&str| self.within(scope).any(|node| self.text(node) == *code);
        let mut numbers = self.names.visible_of(offset, &[Sort::Number]);
        numbers.sort_by_key(|name| !is_used(name));
        numbers.extend(
            self.names
                .visible_of(offset, &[Sort::Unknown])
                .into_iter()
                .filter(|_| !self.tree.is_compiled()),
        );
        numbers.truncate(MAX_COMPARED);
        let (lengths, items) = (self.names.lengths(offset), self.names.items(offset));
        let mut tests = Vec::new();
        // A row and a column are usually tested together.
        if let Some(cell) = self.within(scope).find_map(|node| {
            self.matches("$a[$b][$c]", node).filter(|_| self.can_move_to(node, offset))
        }) {
            let [row, col] = [cell[1].1, cell[2].1].map(|index| self.compared(index, "<", "0", 0));
            let skips = format!("{} {} {}", row.skips, self.words.or, col.skips);
            let allows = format!("{} {} {}", row.allows, self.words.and, col.allows);
            let place = format!("[{}][{}]", cell[1].1, cell[2].1);
            tests.push(Test { skips, allows, cost: 52, blame: (Slip::OutOfRange, place) });
        }
        for (at, &number) in numbers.iter().enumerate() {
            tests.push(self.compared(number, "<", "0", 51));
            tests.push(self.compared(number, "==", "0", 72));
            tests.push(self.compared(number, "!=", "0", 58));
            for length in lengths.iter().take(MAX_COMPARED) {
                tests.push(self.compared(number, ">=", length, 63));
                // A base case often forgets to ask whether the whole input has been used.
                let is_base_case = self.kinds.function.has(scope)
                    && self.parameter_names(scope).contains(&number)
                    && is_used(&length.as_str());
                tests.push(match is_base_case {
                    true => self.compared(number, "!=", length, 38),
                    false => self.compared(length, "!=", number, 84),
                });
            }
            for &other in &numbers[at + 1..] {
                tests.extend(
                    [(">", 68), ("<", 68), (">=", 70), ("<=", 70), ("==", 80), ("!=", 80)]
                        .map(|(relation, cost)| self.compared(number, relation, other, cost)),
                );
            }
        }
        tests.extend(
            lengths.iter().take(MAX_COMPARED).map(|length| self.compared(length, "==", "0", 60)),
        );
        let constants = self.short_texts();
        for &item in items.iter().take(MAX_COMPARED) {
            tests.extend(numbers.iter().map(|number| self.compared(item, ">", number, 74)));
            for other in constants
                .iter()
                .chain(&["0", "1"])
                .chain(items.iter().filter(|other| **other > item))
            {
                tests.extend(["==", "!="].map(|relation| self.compared(item, relation, other, 78)));
            }
        }
        tests
    }
}
