//! Edits that add something that a function lacks, such as a sort, a `nonlocal`, the first call or an update.

use super::body::Body;
use super::code::{arguments, is_jump, operator};
use super::names::{Type, Variable};
use super::oddities::PLAIN_COST;
use super::{Editor, Slip};
use crate::syntax::snippet::fill;
use crate::syntax::{Node, Splice, children, contains};

/// At most this many argument lists are tried for a missing call.
const MAX_CALLS: usize = 24;

impl<'t> Editor<'t> {
    pub(super) fn omissions(&self) {
        for body in self.bodies.iter().filter(|_| !self.is_full()) {
            if self.kinds.function.has(body.owner()) {
                self.missing_sorts(body, body.owner());
                self.share_variables(body, body.owner());
                self.first_calls(body);
                self.count_from_zero(body);
            }
            for index in 0..body.end() {
                self.copy_elsewhere(body.statements[index]);
            }
            self.other_pointer(body);
        }
        self.all(&self.kinds.call).for_each(|call| self.first_item(call));
        self.references();
        self.shadows();
    }

    /// If a recursive function is never called from outside itself, adds a call at the end of this body, before any
    /// final `return`.
    fn first_calls(&self, body: &Body<'t>) {
        let gap = body.end() - usize::from(self.is_exit(body.last()));
        let offset = body.offset(gap);
        let visible = self.names.visible(offset);
        for function in self.all(&self.kinds.function).filter(|function| *function != body.owner())
        {
            let calls = Vec::from_iter(self.calls_of(function, self.tree.root()));
            let is_forgotten = calls.iter().all(|call| contains(function, *call));
            let Some(call) = calls.first().filter(|_| is_forgotten) else { continue };
            let mut lists = vec![Vec::new()];
            for parameter in self.names.parameters(function) {
                let values = match self.names.type_of(parameter.name) {
                    _ if visible.contains(&parameter.name) => vec![parameter.name],
                    Type::Collection => [&*self.words.empty_list, "\"\""]
                        .into_iter()
                        .chain(self.names.visible_of(offset, &[Type::Collection]))
                        .collect(),
                    _ => ["0", "1", &self.words.empty_list, "\"\""]
                        .into_iter()
                        .chain(self.names.maybe_numbers(offset))
                        .collect(),
                };
                let longer = values.iter().flat_map(|value| {
                    lists.iter().map(move |list| [&list[..], &[*value]].concat())
                });
                lists = longer.take(MAX_CALLS).collect();
            }
            let callee = self.text(*call).split('(').next().unwrap_or_default();
            let at_fault = [body.statements[gap.min(body.end() - 1)]];
            for list in lists {
                let code = self.statement(&format!("{callee}({})", list.join(", ")));
                self.add(body, gap, &code, Slip::NeverCalled.at_cost(26, callee), &at_fault);
            }
        }
    }

    /// Inserts `k -= 1` before a parameter is divided. The k of "the kth permutation" is 1-based, unlike an index.
    fn count_from_zero(&self, body: &Body<'t>) {
        for name in self.parameter_names(body.owner()) {
            let divides_it = |node: &Node<'t>| {
                ["/", "//", "%"].contains(&operator(*node))
                    && node.named_child(0).is_some_and(|it| self.text(it) == name)
                    || self.matches("divmod($a, $b)", *node).is_some_and(|holes| holes[0].1 == name)
            };
            let Some(division) = self.within(body.node).find(divides_it) else { continue };
            let Some(gap) = body.statements.iter().position(|it| contains(*it, division)) else {
                continue;
            };
            let code = self.statement(&format!("{name} -= 1"));
            let at_fault = [body.statements[gap], division];
            self.add(body, gap, &code, Slip::CountsFromOne.at_cost(36, name), &at_fault);
        }
    }

    /// In a two-pointer loop `while lo < hi` that moves only one pointer, moves the other too.
    fn other_pointer(&self, body: &Body<'t>) {
        // A loop that has only a condition is a `while`, whatever the language calls it.
        let is_while = self.kinds.r#loop.has(body.owner()) && children(body.owner()).len() == 2;
        let test = self.tree.test_of(body.owner()).filter(|_| is_while);
        let Some(holes) = test.and_then(|test| self.matches("$a < $b", test)) else { return };
        let moves = |name: &str| {
            body.statements.iter().any(|it| {
                let targets = self.text(*it).split_once(" = ").map_or("", |(left, _)| left);
                self.changed(*it) == Some(name)
                    || targets.split(',').any(|target| target.trim() == name)
            })
        };
        let (low, high) = (holes[0].1, holes[1].1);
        for (moved, still, step) in [(low, high, "-= 1"), (high, low, "+= 1")] {
            let is_index = body.statements.iter().any(|it| {
                [format!("[{still}]"), format!("({still})")]
                    .iter()
                    .any(|used| self.text(*it).contains(used))
            });
            let code = self.statement(&format!("{still} {step}"));
            if moves(moved) && !moves(still) && is_index {
                self.append(body, &code, Slip::MissingStep.at_cost(14, still));
            }
        }
    }

    /// Rewrites `search(0, [])` as `search(0, [0])`, for a path that has to include its starting point.
    fn first_item(&self, call: Node<'t>) {
        if self.called_function(call).is_none() || self.is_recursive_call(call) {
            return;
        }
        let given = arguments(call);
        for &empty in
            given.iter().filter(|it| self.kinds.list.has(**it) && children(**it).is_empty())
        {
            let (open, close) = self.text(empty).split_at(self.text(empty).len() - 1);
            for start in given.iter().filter(|it| **it != empty) {
                let code = format!("{open}{}{close}", self.text(*start));
                self.replace(empty, code, Slip::MissingPart.at_cost(36, self.text(empty)));
            }
        }
    }

    /// Whether this is a one-line assignment, call or other expression.
    pub(super) fn is_simple(&self, statement: Node<'t>) -> bool {
        self.kinds.statement.has(statement)
            && !self.text(statement).contains('\n')
            && !is_jump(self.text(statement))
    }

    /// Copies a statement to the end of each other body in its function. An update that one branch lacks is often
    /// present in another.
    fn copy_elsewhere(&self, statement: Node<'t>) {
        let Some(name) = self.changed(statement).filter(|_| self.is_simple(statement)) else {
            return;
        };
        for body in self.bodies.iter().filter(|body| {
            !body.statements.contains(&statement)
                && self.function_around(body.node) == self.function_around(statement)
        }) {
            let gap = body.end() - usize::from(is_jump(self.text(body.last())));
            if self.can_move_to(statement, body.offset(gap)) {
                let blame = Slip::MissingStep.at_cost(54, name);
                self.add(body, gap, self.text(statement), blame, &[body.beside(gap)]);
            }
        }
    }

    fn missing_sorts(&self, body: &Body<'t>, function: Node<'t>) {
        // Sorting can hide the key collisions of a faulty memo. Without a `break`, the code is unlikely to need a sort.
        if self.has_memo() && self.nodes.iter().all(|node| node.kind() != "break") {
            return;
        }
        // A function that calls itself directly would sort again in every call.
        if self.calls_of(function, function).any(|it| self.function_around(it) == Some(function)) {
            return;
        }
        let lists = self.names.variables.iter().filter(|variable| {
            [function, body.node].contains(&variable.scope)
                && matches!(self.names.type_of(variable.name), Type::Collection | Type::Unknown)
        });
        for list in lists {
            let declared =
                body.statements.iter().position(|statement| contains(*statement, list.node));
            let gap = declared.map_or(self.start_of(body), |index| index + 1);
            let is_fixed = !self.words.mutable.is_empty()
                && !self.tree.text[..list.node.start_byte()].ends_with(&self.words.mutable);
            let start = list.node.start_byte();
            let sorts_it = |statement: &Node<'t>| {
                let code = self.text(*statement);
                self.changed(*statement) == Some(list.name) && code.to_lowercase().contains("sort")
            };
            // The list is sorted later anyway.
            if body.statements[gap..].iter().any(sorts_it) {
                continue;
            }
            for (rank, sort) in (0..).zip(&self.dialect.sorts) {
                let Some(splice) = self.insert(body, gap, &fill(sort, &[("a", list.name)])) else {
                    continue;
                };
                let made_mutable = is_fixed.then(|| Splice::insertion(start, &self.words.mutable));
                let cost = 4 * rank + if declared.is_some() { 46 } else { 23 };
                let splices: Vec<Splice> = made_mutable.into_iter().chain([splice]).collect();
                let blame = Slip::MissingSort.at_cost(cost, list.name);
                self.offer(blame, &[body.beside(gap)], splices);
            }
        }
    }

    /// Adds `nonlocal x`. Without it, assigning to a variable of the enclosing function creates a new local.
    fn share_variables(&self, body: &Body<'t>, function: Node<'t>) {
        let Some(outer) = self.function_around(function).filter(|_| !self.words.share.is_empty())
        else {
            return;
        };
        let assignments = self.all_in(body.node, &self.kinds.assignment);
        for target in assignments.filter_map(|node| node.named_child(0)) {
            let name = self.text(target);
            if self.names.variables.iter().any(|it| it.name == name && it.scope == outer) {
                let code = fill(&self.words.share, &[("a", name)]);
                self.add(body, 0, &code, Slip::AssignsLocal.at_cost(20, name), &[function, target]);
            }
        }
    }

    /// Fixes a declaration that shadows an outer variable, such as `int rows = ...` where a field should be set.
    fn shadows(&self) {
        let variables = &self.names.variables;
        for inner in variables.iter().filter(|_| !self.dialect.is_indented) {
            let is_hidden = |outer: &Variable<'t>| {
                outer.name == inner.name
                    && outer.scope != inner.scope
                    && contains(outer.scope, inner.scope)
            };
            let Some((body, index)) =
                self.place_of(inner.node).filter(|_| variables.iter().any(is_hidden))
            else {
                continue;
            };
            let statement = body.statements[index];
            let words = statement.start_byte()..inner.node.start_byte();
            if self.kinds.declaration.has(statement) && !self.tree.text[words.clone()].contains('=')
            {
                let splice = match self.text(statement).contains('=') {
                    true => Splice::new(words, ""),
                    false => self.remove(body, index..index + 1),
                };
                self.offer(Slip::Shadows.at_cost(14, self.text(statement)), &[statement], [splice]);
            }
        }
    }

    /// Whether a parameter is added to, and is otherwise only passed on to the recursive call. If it is a copy, nothing
    /// can ever see what was added.
    fn is_only_written(&self, parameter: &Variable<'t>) -> bool {
        let is_use = |it: &Node<'t>| {
            *it != parameter.node && self.text(*it) == parameter.name && self.names.is_name(*it)
        };
        let around = |node: Node<'t>| self.ancestors(node).nth(2).unwrap_or(node);
        let is_passed_on = |it: &Node<'t>| self.is_recursive_call(around(*it));
        let is_written = |it: Node<'t>| {
            !self.is_value(it)
                && (!self.stored_by(around(it)).is_empty()
                    || self.parent(it).is_some_and(|it| self.kinds.assignment.has(it)))
        };
        let mut others =
            self.within(parameter.scope).filter(is_use).filter(|it| !is_passed_on(it)).peekable();
        others.peek().is_some() && others.all(is_written)
    }

    /// Adds or removes the `&` of a declaration, in a language such as C++ where variables are copies by default.
    fn references(&self) {
        let mark = &self.words.reference;
        for variable in self.names.variables.iter().filter(|_| !mark.is_empty()) {
            let (name, start) = (variable.name, variable.node.start_byte());
            let before = self.tree.text[..start].trim_end();
            let is_changed = |node: Node<'t>| {
                self.kinds.assignment.has(node)
                    && node.named_child(0).is_some_and(|target| self.text(target) == name)
            };
            let is_parameter = self.kinds.function.has(variable.scope);
            let is_collection = self.names.type_of(name) == Type::Collection;
            if before.ends_with(mark) {
                let splice = Splice::new(before.len() - mark.len()..start, " ");
                self.offer(Slip::SharesItself.at_cost(58, name), &[variable.node], [splice]);
            } else if is_collection || is_parameter && self.within(variable.scope).any(is_changed) {
                let cost = match is_parameter {
                    true if self.is_only_written(variable) => PLAIN_COST,
                    true => 18,
                    false => 66,
                };
                let blame = Slip::WorksOnCopy.at_cost(cost, name);
                self.offer(blame, &[variable.node], [Splice::insertion(before.len(), mark)]);
            }
        }
    }
}
