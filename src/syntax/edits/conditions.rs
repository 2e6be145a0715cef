//! Writes the conditions that a piece of code might lack.
//!
//! A new condition uses only the file's own variables, lengths and literals, and 0 or 1. So it cannot hard-code the
//! answer to one input.

use super::code::{distinct, operator};
use super::names::Type;
use super::{Editor, Slip};
use crate::syntax::dialect::Words;
use crate::syntax::snippet::fill;
use crate::syntax::{Node, children, contains};

/// Only this many variables are used in new comparisons. The nearest are the likeliest.
const MAX_COMPARED: usize = 6;

/// A new condition in two forms: `skips` is true when a case should be skipped, and `allows` is its negation.
pub(super) struct Test {
    pub skips: String,
    pub allows: String,
    pub cost: u32,
    /// The mistake that adding this condition would fix, and the code that the lesson quotes.
    pub blame: (Slip, String),
}

impl Test {
    fn blamed(self, slip: Slip, subject: &str) -> Test {
        Test { blame: (slip, subject.to_owned()), ..self }
    }
}

impl<'t> Editor<'t> {
    /// Each `list[index]` in `scope` that code at this offset could use.
    pub(super) fn indexed(&self, offset: usize, scope: Node<'t>) -> Vec<(&'t str, &'t str)> {
        let visible = self.names.visible(offset);
        let items = self.all_in(scope, &self.kinds.subscript);
        let pairs = items.filter_map(|it| self.matches("$a[$b]", it)).map(|it| (it[0].1, it[1].1));
        distinct(pairs.filter(|(list, at)| visible.contains(list) && visible.contains(at)))
    }

    /// The conditions that might be missing at `offset`, built from the variables that the code in `scope` uses.
    pub(super) fn tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let mut tests = self.mark_tests(offset, scope);
        tests.extend(self.duplicate_tests(offset, scope));
        tests.extend(self.limit_tests(offset, scope));
        tests.extend(self.leading_zero_tests(offset, scope));
        tests.extend(self.tree_tests(offset, scope));
        tests.extend(self.comparisons(offset, scope));
        tests.retain(|test| self.wants(test.cost));
        tests
    }

    /// Conditions about limits: `total + x > limit`, `a > b` where the code has `a == b`, `i >= len(list)`, and a
    /// choice that is smaller than the previous one.
    fn limit_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let (mut limits, mut tests) = (self.names.maybe_numbers(offset), Vec::new());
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
                    self.compared(&sum, ">", limit, 38).blamed(Slip::MissingLimit, total)
                }));
            }
            if let (&[left, right], true) = (&children(node)[..], operator(node).starts_with("=="))
            {
                let (left, right) = (self.text(left), self.text(right));
                let passed = if right == "0" { "<" } else { ">" };
                tests.push(self.compared(left, passed, right, 43).blamed(Slip::MissingLimit, left));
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
                self.dialect.lengths_of(list).take(if self.tree.is_compiled() { 3 } else { 1 });
            for length in lengths {
                tests.push(self.compared(at, ">=", &length, 46).blamed(Slip::OutOfRange, at));
            }
        }
        for (text, end) in self.slice_ends(offset, scope) {
            for length in self.dialect.lengths_of(text) {
                tests.push(self.compared(&end, ">", &length, 24).blamed(Slip::OutOfRange, &end));
            }
        }
        tests
    }

    /// For each tree node whose `left` field the code reads, a test that it is null and a test that it has a child.
    fn tree_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let Words { no_node, and, .. } = self.words;
        let visible = self.names.visible(offset);
        let members = self.all_in(scope, &self.kinds.member);
        let lefts = members.filter(|node| self.text(*node).to_lowercase().ends_with("left"));
        let nodes = lefts.filter_map(|it| Some((self.text(it.named_child(0)?), self.text(it))));
        let nodes = nodes.filter(|(name, _)| visible.contains(name) && !no_node.is_empty());
        let is_null = |node: &str| fill(no_node, &[("a", node)]);
        let tests = |(name, left): (&str, &str)| {
            let (owner, field) = left.split_at(left.len() - "left".len());
            let right = format!("{owner}{}", if field == "Left" { "Right" } else { "right" });
            let is_leaf = format!("{} {and} {}", is_null(left), is_null(&right));
            let has_child =
                Test { allows: is_leaf.clone(), ..self.test(self.negated(&is_leaf), 36) };
            [
                self.test(is_null(name), 30).blamed(Slip::MissingNode, name),
                has_child.blamed(Slip::NotALeaf, name),
            ]
        };
        distinct(nodes).into_iter().flat_map(tests).collect()
    }

    /// A check for a leading zero, for each string that the code parses as a number.
    fn leading_zero_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let calls = self.all_in(scope, &self.kinds.call);
        let read = calls.filter(|call| self.can_move_to(*call, offset)).flat_map(|call| {
            self.dialect.numbers.iter().filter_map(move |reading| self.matches(reading, call))
        });
        let test = |text: &str| {
            let code = fill(&self.words.leading_zero, &[("a", text)]);
            self.test(code, 32).blamed(Slip::LeadingZero, text)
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

    /// Whether a later statement in the same block calls one of the file's functions. That tells a choice, such as
    /// `path.add(x)`, from the storing of an answer, such as `found.add(path)`.
    fn is_explored(&self, statement: Node<'t>) -> bool {
        self.place_of(statement).is_some_and(|(body, at)| {
            body.statements[at + 1..].iter().any(|later| self.calls_own_function(*later))
        })
    }

    /// Conditions that a choice is already used, such as `x in seen` for `seen.add(x)`, or `used[i]` for
    /// `used[i] = True`.
    fn mark_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        let is_usable = |it: &Node<'t>| contains(scope, *it) && self.can_move_to(*it, offset);
        let mut tests = Vec::new();
        for statement in self.statements().filter(is_usable) {
            for (mark, test) in &self.dialect.marks {
                let Some(holes) = self.matches(mark, statement) else { continue };
                let slip =
                    if self.is_explored(statement) { Slip::ChosenAgain } else { Slip::StoredAgain };
                tests.push(self.test(fill(test, &holes), 49).blamed(slip, holes[1].1));
            }
            if self.text(statement).contains('\n') {
                continue;
            }
            for assignment in self.all_in(statement, &self.kinds.assignment) {
                let Some(holes) = self.matches("$a = $b", assignment) else { continue };
                if !self.kinds.subscript.has(self.kinds.parts(assignment)[0]) {
                    continue;
                }
                let (cell, mark) = (holes[0].1, holes[1].1);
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

    /// Conditions that skip a repeated value in a loop, such as `i > start and nums[i] == nums[i - 1]`.
    fn duplicate_tests(&self, offset: usize, scope: Node<'t>) -> Vec<Test> {
        if self.loop_around(scope).is_none() && !self.kinds.r#loop.has(scope) {
            return Vec::new();
        }
        let Words { and, equals, not, .. } = self.words;
        let indexed = self.indexed(offset, scope);
        let mut tests = Vec::new();
        for &(list, at) in &indexed {
            let same = format!("{list}[{at}] {equals} {list}[{at} - 1]");
            let starts = self.names.maybe_numbers(offset).into_iter().filter(|start| *start != at);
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
        let mut numbers = self.names.visible_of(offset, &[Type::Number]);
        numbers.sort_by_key(|name| !is_used(name));
        if !self.tree.is_compiled() {
            numbers.extend(self.names.visible_of(offset, &[Type::Unknown]));
        }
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
