//! Recognises choices and undos: what a statement changes, and which statements would take that change back.

use super::Editor;
use super::code::{distinct, operator};
use super::names::Variable;
use crate::syntax::snippet::{fill, unfilled, without_spaces};
use crate::syntax::{Node, children, contains, descendants};

impl<'t> Editor<'t> {
    /// The variable that a simple statement changes, assumed to be the first one that it mentions.
    pub(super) fn changed(&self, statement: Node<'t>) -> Option<&'t str> {
        let is_simple = self.kinds.statement.has(statement)
            && !descendants(statement).any(|node| self.kinds.block.has(node));
        self.names_in(statement)
            .map(|node| self.text(node))
            .find(|name| self.names.is_variable(name))
            .filter(|_| is_simple || self.text(statement).starts_with("del "))
    }

    pub(super) fn is_one_of(&self, statement: Node<'t>, codes: &[String]) -> bool {
        let plain = |code: &str| without_spaces(code.trim_end_matches(';'));
        codes.iter().any(|code| plain(code) == plain(self.text(statement)))
    }

    /// The statements that might undo this one, likeliest first.
    pub(super) fn inverses(&self, change: Node<'t>) -> Vec<String> {
        if self.records_best_cost(change) || self.adds_to_result(change) {
            return Vec::new();
        }
        let pairs = self.dialect.inverses.iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let moves_an_index = self.text(change).contains("++]");
        let mut codes = if moves_an_index { Vec::new() } else { self.restoring(change) };
        for (snippet, inverse) in pairs {
            let holes =
                self.matches(snippet, change).filter(|holes| unfilled(inverse, holes).is_empty());
            codes.extend(holes.map(|holes| fill(inverse, &holes)));
        }
        if self.calls_own_function(change) && !self.text(change).contains("swap") {
            return Vec::new();
        }
        distinct(codes).iter().map(|code| self.statement(code)).collect()
    }

    /// Whether this is `total += x` in a helper, and `total` is what another function returns. Such a change is meant to
    /// last.
    fn adds_to_result(&self, change: Node<'t>) -> bool {
        let Some((holes, function)) =
            self.matches("$a += $b", change).zip(self.function_around(change))
        else {
            return false;
        };
        let is_own = |it: &Variable<'t>| it.name == holes[0].1 && contains(function, it.scope);
        let mut others = self.statements().filter(|it| !contains(function, *it));
        !self.names.variables.iter().any(is_own)
            && others
                .any(|it| self.returned(it).is_some_and(|value| self.text(value) == holes[0].1))
    }

    /// Whether this is `best[state] = cost`, in code that also tests `best[state] <= cost`. Such a table is a memo, so
    /// undoing the change would turn it off.
    fn records_best_cost(&self, change: Node<'t>) -> bool {
        let Some(holes) = self.matches("$a = $b", change).filter(|holes| holes[0].1.ends_with(']'))
        else {
            return false;
        };
        let (entry, cost) = (holes[0].1, holes[1].1);
        let compares = |test: Node<'t>| {
            let sides = Vec::from_iter(children(test).into_iter().map(|it| self.text(it)));
            ["<", "<=", ">", ">="].contains(&operator(test))
                && (sides == [entry, cost] || sides == [cost, entry])
        };
        self.names.is_variable(cost) && self.all(&self.kinds.binary).any(compares)
    }

    /// For `cell = mark`, the assignments that might restore the old value.
    fn restoring(&self, change: Node<'t>) -> Vec<String> {
        if self.matches("$a = $b", change).is_none() {
            return Vec::new();
        }
        let assignment =
            change.named_child(0).filter(|_| !self.kinds.assignment.has(change)).unwrap_or(change);
        let [Some(target), Some(mut value)] = ["left", "right"]
            .map(|field| Some(self.kinds.item(assignment.child_by_field_name(field)?)))
        else {
            return Vec::new();
        };
        // `a[i] = b[j] = True` sets both.
        while let Some(inner) =
            value.child_by_field_name("right").filter(|_| self.kinds.assignment.has(value))
        {
            value = inner;
        }
        let (targets, mark) =
            (&self.tree.text[change.start_byte()..value.start_byte()], self.text(value));
        let truths = self.words.booleans();
        if truths.contains(&mark) {
            return vec![format!("{targets}{}", truths[usize::from(mark == truths[0])])];
        }
        if !self.kinds.subscript.has(target) {
            return Vec::new();
        }
        // The likeliest old values are those that the cell is saved in or compared with elsewhere.
        let cell = self.plain(target);
        let others = self.all(&self.kinds.subscript).filter(|it| *it != target);
        let beside = others.filter(|it| self.plain(*it) == cell).filter_map(|node| {
            let parent = self.kinds.whole(node).parent()?;
            let other = self.kinds.parts(parent).into_iter().find(|it| {
                *it != node && !it.kind().contains("type") && !self.tree.is_mutable_word(*it)
            })?;
            let code = self.text(parent);
            (self.kinds.binary.has(parent) || code.contains('=') && !code.contains('\n'))
                .then(|| self.text(other))
        });
        let values = beside.chain(self.short_texts()).chain(["0", "-1", &self.words.nothing]);
        let values = distinct(values.filter(|value| !value.is_empty() && *value != mark));
        values.into_iter().map(|value| format!("{targets}{value}")).collect()
    }

    /// Whether the node is in an undo: a statement after a recursive call that changes a variable which was also
    /// changed before the call.
    pub(super) fn is_undo(&self, node: Node<'t>) -> bool {
        let Some(statement) = self.statement_around(node) else { return false };
        let mut known = self.undos.borrow_mut();
        *known.entry(statement.id()).or_insert_with(|| self.undoes_a_choice(statement))
    }

    fn undoes_a_choice(&self, statement: Node<'t>) -> bool {
        let (Some(changed), Some(function)) =
            (self.changed(statement), self.function_around(statement))
        else {
            return false;
        };
        let bodies = self.bodies.iter().filter(|other| contains(function, other.node));
        let is_earlier_change = |other: &&Node<'t>| {
            other.end_byte() <= statement.start_byte()
                && self.changed(**other) == Some(changed)
                && self.is_reversible(**other)
        };
        let earlier: Vec<&Node<'t>> =
            bodies.flat_map(|body| &body.statements).filter(is_earlier_change).collect();
        let chosen_at = earlier.iter().map(|change| change.end_byte()).max().unwrap_or(usize::MAX);
        let explores = |call: Node<'t>| {
            (chosen_at..statement.start_byte()).contains(&call.start_byte())
                && self.is_recursive_call(call)
        };
        // Choices and undos alternate, so an undo follows an odd number of changes.
        earlier.len() % 2 == 1
            && !self.calls_own_function(statement)
            && self.within(function).any(explores)
    }

    pub(super) fn is_reversible(&self, statement: Node<'t>) -> bool {
        let snippets = self.dialect.inverses.iter().flat_map(|(a, b)| [a.as_str(), b]);
        snippets.chain(["$a[$b] = $c"]).any(|snippet| self.matches(snippet, statement).is_some())
    }
}
