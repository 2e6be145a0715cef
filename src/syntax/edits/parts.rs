//! Edits that write a whole part of a search which a half-written draft lacks: its base case, or the marking of
//! visited cells.

use super::body::Body;
use super::code::distinct;
use super::names::Type;
use super::{Editor, Slip};
use crate::syntax::snippet::fill;
use crate::syntax::{Node, children};

/// The most base cases, each a test with an action, that are tried for one function.
const MAX_BASE_CASES: usize = 90;
/// The values that are commonly written into a grid cell to mark it as visited.
const MARKS: [&str; 4] = ["'#'", "0", "-1", "1"];

/// The body of a function that calls itself.
struct Recursion<'b, 't> {
    body: &'b Body<'t>,
    calls: Vec<Node<'t>>,
    /// The indices of the first and the last statement that contain a recursive call.
    first: usize,
    last: usize,
}

impl<'t> Editor<'t> {
    pub(super) fn missing_parts(&self) {
        for recursion in self.bodies.iter().filter_map(|body| self.recursion(body)) {
            self.base_cases(&recursion);
            self.visited_marks(&recursion);
        }
    }

    fn recursion<'b>(&self, body: &'b Body<'t>) -> Option<Recursion<'b, 't>> {
        let recurses = |it: &Node<'t>| self.calls_of(body.owner(), *it).next().is_some();
        Some(Recursion {
            body,
            first: body.statements.iter().position(recurses)?,
            last: body.statements.iter().rposition(recurses)?,
            calls: self.calls_of(body.owner(), body.node).collect(),
        })
    }

    fn base_cases(&self, recursion: &Recursion<'_, 't>) {
        let (body, gap) = (recursion.body, self.start_of(recursion.body));
        let (offset, name) =
            (body.offset(gap), self.tree.name_of(body.owner()).unwrap_or_default());
        let changing = self.changing(recursion);
        let stores = self.missing_stores(offset, &changing);
        let mut codes: Vec<(String, u32)> = stores.iter().map(|it| (it.clone(), 42)).collect();
        let mut actions: Vec<String> =
            stores.iter().map(|store| format!("{store}\n{}", self.statement("return"))).collect();
        actions.extend(self.missing_successes(recursion));
        for (test, extra_cost) in self.base_case_tests(offset, &changing) {
            let guarded = |action: &String| (self.block_if(&test, action), 44 + extra_cost);
            codes.extend(actions.iter().map(guarded));
        }
        codes.sort_by_key(|(_, cost)| *cost);
        for (code, cost) in codes.into_iter().take(MAX_BASE_CASES) {
            if let Some(splice) = self.insert(body, gap, &code) {
                let at_fault = [body.owner(), body.statements[gap.min(body.end() - 1)]];
                self.offer(Slip::MissingBaseCase.at_cost(cost, name), &at_fault, [splice]);
            }
        }
    }

    /// The variables that differ from one recursive call to the next, each with its rough type.
    fn changing(&self, Recursion { body, calls, .. }: &Recursion<'_, 't>) -> Vec<(&'t str, Type)> {
        let type_of = |name: &str, given: Node<'t>| {
            let is_step = children(given).last().is_some_and(|it| self.kinds.number.has(*it));
            if is_step && self.kinds.binary.has(given) {
                Type::Number
            } else {
                self.names.type_of(name)
            }
        };
        let passed = calls
            .iter()
            .flat_map(|call| self.named_arguments(*call))
            .filter(|(given, name)| *name != self.text(*given))
            .map(|(given, name)| (name, type_of(name, given)));
        let changed = (self.within(body.node).filter(|node| self.has_known_undo(*node)))
            .filter_map(|statement| self.changed(statement))
            .map(|name| (name, self.names.type_of(name)));
        let visible = self.names.visible(body.offset(0));
        distinct(passed.chain(changed).filter(|(name, _)| visible.contains(name)))
    }

    /// Statements such as `out.append(path[:])`, for each list that the file passes around but never uses.
    fn missing_stores(&self, offset: usize, changing: &[(&'t str, Type)]) -> Vec<String> {
        let is_used = |node: Node<'t>| {
            let users = [&self.kinds.subscript, &self.kinds.member, &self.kinds.binary];
            node.parent().is_some_and(|outer| {
                users.iter().any(|it| it.has(outer)) || self.kinds.r#loop.has(outer)
            })
        };
        let is_idle = |name: &&str| {
            let mut mentions = self.nodes.iter().filter(|node| self.text(**node) == *name);
            changing.iter().all(|(other, _)| other != name) && !mentions.any(|node| is_used(*node))
        };
        let mut lists = self.names.visible_of(offset, &[Type::Collection, Type::Unknown]);
        lists.retain(|name| is_idle(name) && !self.words.store.is_empty());
        if lists.iter().any(|name| self.names.type_of(name) == Type::Collection) {
            lists.retain(|name| self.names.type_of(name) == Type::Collection);
        }
        let built = changing.iter().filter(|(_, ty)| *ty != Type::Number).map(|(name, _)| name);
        let forms = || self.dialect.copies.iter().take(1).map(String::as_str).chain(["$a"]);
        let values: Vec<String> =
            built.flat_map(|name| forms().map(|form| fill(form, &[("a", name)]))).collect();
        let store = |list: &str, value: &str| {
            self.statement(&fill(&self.words.store, &[("a", list), ("b", value)]))
        };
        lists.iter().flat_map(|list| values.iter().map(|value| store(list, value))).collect()
    }

    /// `return true` or `return 1`, if the function has no such base case before its first recursive call.
    fn missing_successes(&self, Recursion { body, first, .. }: &Recursion<'_, 't>) -> Vec<String> {
        let successes = [&*self.words.yes, "1"].map(|it| self.returning(it));
        let opening = &self.tree.text[body.node.start_byte()..body.offset(*first)];
        let mut exits = self.exits(body.owner(), body.offset(0));
        exits.retain(|exit| successes.contains(exit) && !opening.contains(exit));
        exits
    }

    /// Conditions for a base case, such as `len(path) == k`, each with its extra cost. They compare a value that
    /// changes between calls with one that does not.
    fn base_case_tests(&self, offset: usize, changing: &[(&'t str, Type)]) -> Vec<(String, u32)> {
        let measures = |(name, ty): (&str, Type)| -> Vec<(String, u32)> {
            let lengths = self.dialect.lengths_of(name);
            match ty {
                Type::Collection => lengths.map(|it| (it, 0)).collect(),
                Type::Unknown => lengths.map(|it| (it, 3)).chain([(name.to_owned(), 0)]).collect(),
                _ => vec![(name.to_owned(), 0)],
            }
        };
        let mut fixed = self.names.visible(offset);
        fixed.retain(|name| changing.iter().all(|(other, _)| other != name));
        let limits = fixed.into_iter().flat_map(|name| measures((name, self.names.type_of(name))));
        let limits: Vec<(String, u32)> = limits.chain([("0".to_owned(), 0)]).collect();
        let mut tests = Vec::new();
        for (measure, cost) in changing.iter().copied().flat_map(measures) {
            for (limit, more) in &limits {
                tests.push((self.comparison(&measure, "==", limit), cost + more));
                tests.push((self.comparison(&measure, ">", limit), cost + more + 14));
            }
        }
        tests
    }

    /// For a grid search that never marks cells as visited: saves and marks the cell before the recursive calls, and
    /// restores it after them.
    fn visited_marks(&self, &Recursion { body, first, last, .. }: &Recursion<'_, 't>) {
        let parameters = self.parameter_names(body.owner());
        let is_own_cell = |node: &Node<'t>| {
            let holes = self.matches("$a[$b][$c]", *node);
            holes.is_some_and(|it| parameters.contains(&it[1].1) && parameters.contains(&it[2].1))
        };
        let Some(cell) = self.within(body.node).find(is_own_cell).map(|it| self.text(it)) else {
            return;
        };
        if self.within(body.node).any(|node| self.is_reversible(node)) {
            return;
        }
        let saving = fill(&self.words.keep.replace("result", "saved"), &[("a", cell)]);
        let undo = self.statement(&format!("{cell} = saved"));
        let undoing = match self.undo_before_result(body, &undo) {
            Some(splice) if last + 1 == body.end() => Some(splice),
            _ => self.insert(body, last + 1, &undo),
        };
        for mark in MARKS {
            let marking = format!("{saving}\n{}", self.statement(&format!("{cell} = {mark}")));
            if let Some((marking, undoing)) =
                self.insert(body, first, &marking).zip(undoing.clone())
            {
                let blame = Slip::MissingMark.at_cost(40, cell);
                self.offer(blame, &[body.statements[first]], [marking, undoing]);
            }
        }
    }
}
