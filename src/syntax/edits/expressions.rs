//! Edits within an expression: use another variable, add or subtract 1, make a copy, or add a term.

use super::code::{arguments, is_comparison, operator};
use super::names::{Type, Variable};
use super::{Blame, Editor, Slip};
use crate::syntax::snippet::fill;
use crate::syntax::{Node, Splice, children, contains, field_of};

impl<'t> Editor<'t> {
    pub(super) fn expressions(&self) {
        for &node in &self.nodes {
            if self.is_full() {
                return;
            }
            let kinds = self.kinds;
            if self.names.is_name(node) {
                self.other_variables(node);
            } else if kinds.number.has(node) {
                self.other_numbers(node);
            } else if kinds.binary.has(node) || kinds.unary.has(node) {
                self.fewer_parts(node);
            } else if kinds.call.has(node) {
                self.other_calls(node);
            } else if kinds.list.has(node) || kinds.sequence.has(node) {
                self.swap_two(node, &children(node));
            }
            self.other_constants(node);
            if self.is_value(node) {
                self.copies(node);
                self.other_amounts(node);
            }
        }
    }

    /// Whether the node is read as a value. False for the `x` of `x = 1`, `x()`, `x[i]` and `x.field`.
    pub(super) fn is_value(&self, node: Node<'t>) -> bool {
        let kinds = self.kinds;
        let node = self.parent(node).filter(|parent| kinds.sequence.has(*parent)).unwrap_or(node);
        let Some(parent) = self.parent(node) else { return false };
        let is_statement = kinds.statement.has(parent) && !kinds.assignment.has(parent);
        let is_first = parent.named_child(0) == Some(node);
        let is_head = [&kinds.assignment, &kinds.subscript, &kinds.member, &kinds.call]
            .iter()
            .any(|kinds| kinds.has(parent));
        let is_declared = kinds.binder.holds(node) || kinds.pattern.holds(node);
        let is_label = matches!(field_of(node), Some("name" | "function" | "declarator" | "macro"));
        !(is_first && is_head || is_declared || is_label || is_statement)
    }

    /// Makes `blame` more specific, and a little cheaper, if the node is in an argument of a recursive call, a loop's
    /// header or an undo.
    pub(super) fn in_context<'s>(&self, node: Node<'t>, blame: Blame<'s>) -> Blame<'s>
    where
        't: 's,
    {
        let is_arithmetic = |inner: &Node<'t>| {
            self.parent(*inner).is_some_and(|outer| self.kinds.binary.has(outer))
        };
        let whole = self.ancestors(node).find(|inner| !is_arithmetic(inner)).unwrap_or(node);
        if let Some(call) = self.call_around(whole)
            && let Some(function) = self.called_function(call).filter(|it| contains(*it, call))
            && arguments(call).len() == self.names.parameters(function).len()
            && let Some(name) = self.parameter_for(whole)
        {
            return Slip::RecursiveArgument.at_cost(blame.cost - 5, name);
        }
        if self.is_in_loop_header(node) && blame.slip != Slip::OffByOne {
            return Slip::LoopRange.at_cost(blame.cost, "");
        }
        if self.is_undo(node) { self.wrong_undo(node, blame.cost - 5) } else { blame }
    }

    pub(super) fn change(&self, node: Node<'t>, code: impl Into<String>, slip: Slip, cost: u32) {
        if self.wants(cost) {
            self.replace(node, code, self.in_context(node, slip.at_cost(cost, self.text(node))));
        }
    }

    fn other_variables(&self, node: Node<'t>) {
        let (name, offset) = (self.text(node), node.start_byte());
        let is_declaration = !name.contains('.') && self.names.declared_at(node).is_some();
        let visible = self.names.visible(offset);
        let ty = self.names.type_of(name);
        if is_declaration && !visible.contains(&name)
            || ty == Type::Function
            || field_of(node) == Some("name")
        {
            return;
        }
        let is_known = self.names.is_variable(name);
        // In a compiled language, or if capitalised, an undeclared name is a library's. Otherwise it may be a typo.
        if !is_known && (self.tree.is_compiled() || name.starts_with(char::is_uppercase)) {
            return;
        }
        for other in visible {
            let other_type = self.names.type_of(other);
            if !is_known {
                let cost = 20 + 3 * strsim::levenshtein(name, other).min(10) as u32;
                self.replace(node, other, Slip::UnknownName.at_cost(cost, name));
            } else if other_type == ty {
                self.change(node, other, Slip::Variable, 43);
            } else if ty == Type::Unknown || other_type == Type::Unknown {
                self.change(node, other, Slip::Variable, 48);
            }
        }
        let length = self
            .length_around(node)
            .filter(|_| !self.tree.text[node.end_byte()..].starts_with('['));
        let is_measured = length.is_some();
        if !self.is_value(node) && !is_measured {
            return;
        }
        if ty == Type::Collection {
            let first_row = format!("{name}[0]");
            match length {
                Some(length) => {
                    let blame = Slip::RowsForColumns.at_cost(40, self.text(length));
                    self.replace(node, first_row, blame);
                }
                None => self.change(node, first_row, Slip::MissingPart, 70),
            }
            // `len(words)` may be a mistake for `len(words[i])`.
            for item in self.names.items(offset).into_iter().filter(|_| is_measured) {
                if item.starts_with(&format!("{name}[")) {
                    self.change(node, item, Slip::Variable, 42);
                }
            }
            return;
        }
        self.change(node, "0", Slip::Variable, 50);
        self.change(node, "1", Slip::Variable, 60);
        if let Some(parent) = self.parent(node)
            && !self.kinds.binary.has(parent)
            && !self.kinds.unary.has(parent)
        {
            // In `go(total - x, x)`, the second `x` probably needs the minus sign too.
            let negative = format!("-{name}");
            let is_subtracted =
                children(parent).iter().any(|it| self.plain(*it).ends_with(&negative));
            self.change(node, negative, Slip::Operator, if is_subtracted { 32 } else { 54 });
        }
        let header = self.loop_around(node).filter(|_| self.counter_around(node) == Some(name));
        let header = header.and_then(|outer| self.text(outer).lines().next());
        let lists = self.names.visible_of(offset, &[Type::Collection]);
        for list in lists.into_iter().chain(self.names.rows(offset)) {
            // In a loop over a list's indices, an argument `i` is often a mistake for `list[i]`.
            let is_counted = header.is_some_and(|header| {
                self.dialect.lengths_of(list).any(|length| header.contains(&length))
            });
            let cost = if is_counted && self.call_around(node).is_some() { 26 } else { 55 };
            self.replace(node, format!("{list}[{name}]"), Slip::IndexForItem.at_cost(cost, name));
        }
    }

    fn other_calls(&self, call: Node<'t>) {
        let given = arguments(call);
        self.swap_two(call, &given);
        if let (&[only], true) = (&given[..], self.is_value(call) && !self.names.is_length(call)) {
            self.replace(call, self.text(only), Slip::ExtraPart.at_cost(60, self.callee(call)));
        }
        let missing = self
            .called_function(call)
            .and_then(|it| self.parameter_names(it).get(given.len()).copied());
        if let (Some(name), Some(last), false) = (missing, given.last(), self.tree.is_compiled()) {
            let items = self.names.items(call.start_byte()).into_iter().chain(["1"]);
            let changed =
                items.flat_map(|item| ["+", "-"].map(|sign| format!("{name} {sign} {item}")));
            for value in changed.chain([name.to_owned()]) {
                let splice = Splice::insertion(last.end_byte(), format!(", {value}"));
                self.offer(Slip::MissingArgument.at_cost(30, name), &[call], [splice]);
            }
        }
    }

    /// Whether the variable may be mutated later: it is used as a collection, or it is a parameter, which other code
    /// may mutate under another name. A parameter that is extended with `+` is a new value in each call.
    fn may_change(&self, name: &str) -> bool {
        let is_parameter = |it: &Variable<'t>| {
            self.kinds.function.has(it.scope) && self.parameter_names(it.scope).contains(&name)
        };
        let extends_it = |sum: Node<'t>| {
            operator(sum) == "+" && sum.named_child(0).is_some_and(|it| self.text(it) == name)
        };
        self.names.type_of(name) == Type::Collection
            || self.names.variables.iter().any(|it| it.name == name && is_parameter(it))
                && !self.all(&self.kinds.binary).any(extends_it)
    }

    fn copies(&self, node: Node<'t>) {
        let name = self.text(node);
        let Some(parent) = self.parent(node).filter(|_| self.names.is_name(node)) else { return };
        if !matches!(self.names.type_of(name), Type::Collection | Type::Unknown)
            || self.kinds.binary.has(parent)
            || self.length_around(node).is_some()
        {
            return;
        }
        let is_stored =
            self.call_around(node).is_some_and(|call| self.stored_by(call).contains(&node));
        let blame = match self.names.type_of(name) {
            _ if is_stored && self.may_change(name) => Slip::StoresItself.at_cost(10, name),
            Type::Collection => Slip::SharesItself.at_cost(36, name),
            _ => Slip::SharesItself.at_cost(65, name),
        };
        for (extra, copy) in (0..).zip(&self.dialect.copies) {
            let cost = blame.cost + extra;
            self.replace(node, fill(copy, &[("a", name)]), Blame { cost, ..blame });
        }
    }

    /// Whether the node is the argument for a parameter that is used as a list or a string. In Java and JavaScript,
    /// `word + 1` is valid for a string too, and would make up for a loop that stops one letter early.
    fn is_passed_as_collection(&self, node: Node<'t>) -> bool {
        self.parameter_for(node).is_some_and(|name| self.names.type_of(name) == Type::Collection)
    }

    /// Edits of a numeric expression: add or subtract 1, use another length or item, or add a term.
    fn other_amounts(&self, node: Node<'t>) {
        let (kinds, text, Some(parent)) = (self.kinds, self.text(node), self.parent(node)) else {
            return;
        };
        let is_sum = |node: Node<'t>| self.is_binary(node, &["+", "-"]);
        let is_product = self.is_binary(node, &["*", "/", "//", "%"]);
        let is_variable = self.names.is_name(node)
            && self.names.is_variable(text)
            && self.names.type_of(text) <= Type::Number
            && !self.is_passed_as_collection(node);
        let is_item = kinds.subscript.has(node) && !text.contains([':', '.']);
        let is_length = self.names.is_length(node);
        let is_count = self.called_function(node).is_some() && !self.is_test(node);
        if !(is_variable || is_item || is_length || is_count || is_sum(node) || is_product)
            || self.is_test(node)
        {
            return;
        }
        let offset = node.start_byte();
        let numbers = || self.names.visible_of(offset, &[Type::Number]);
        if is_variable || is_length {
            for length in self.names.lengths(offset) {
                self.change(node, length, Slip::Variable, 56);
            }
        }
        if is_length || is_item {
            numbers().into_iter().for_each(|name| self.change(node, name, Slip::Variable, 48));
        }
        for name in
            self.names.visible(offset).into_iter().filter(|it| is_item && self.unused.contains(it))
        {
            self.change(node, name, Slip::Variable, 46);
        }
        if is_sum(node) && !is_sum(parent) {
            let others = numbers().into_iter().filter(|name| !text.contains(name));
            others.for_each(|name| self.change(node, name, Slip::Variable, 45));
        }
        if is_variable || is_item {
            for item in self.names.items(offset) {
                self.change(node, item, Slip::Variable, 62);
            }
        }
        if is_sum(parent) {
            return;
        }
        let binds_tighter =
            kinds.unary.has(parent) || kinds.binary.has(parent) && !is_comparison(parent);
        let with = |term: &str| {
            if binds_tighter { format!("({text} {term})") } else { format!("{text} {term}") }
        };
        if !is_sum(node) || children(node).last().is_some_and(|last| !kinds.number.has(*last)) {
            let is_likely = !binds_tighter && !is_item && !is_count;
            for term in ["+ 1", "- 1"] {
                // A count often leaves out the call's own item, as in `total += count(rest)`.
                let is_own_item = is_count && term == "+ 1" && self.is_recursive_call(node);
                let cost = if is_likely || is_own_item { 36 } else { 53 };
                self.change(node, with(term), Slip::OffByOne, cost);
            }
        }
        if !binds_tighter {
            if !is_sum(node) {
                let cost = if is_comparison(parent) { 52 } else { 64 };
                self.change(node, format!("2 * {text}"), Slip::MissingPart, cost);
            }
            // A common mistake is to leave this call's own contribution out of its result.
            let is_result = self.is_tail_value(node) && self.kinds.block.has(parent)
                || self.returned(parent) == Some(node);
            // Another is to pass a running total to the recursive call unchanged.
            let cost = if is_variable && self.passes_on(node, text) { 55 } else { 76 };
            let adding_cost = if is_result { 48 } else { cost };
            for term in numbers().into_iter().chain(self.names.items(offset)) {
                self.change(node, with(&format!("+ {term}")), Slip::MissingPart, adding_cost);
                self.change(node, with(&format!("- {term}")), Slip::MissingPart, cost);
                if is_variable && self.tree.text.contains(&format!("{term} * {text}")) {
                    self.change(node, format!("{term} * {text}"), Slip::MissingPart, 42);
                }
            }
        }
    }
}
