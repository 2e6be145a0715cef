//! Edits that add or correct the undo of a choice, or add the choice that an existing undo belongs to.

use super::body::Body;
use super::code::{arguments, contains, distinct, is_jump, operator};
use super::names::{Sort, Variable};
use super::{Blame, Editor, Slip};
use crate::syntax::snippet::{fill, unfilled, without_spaces};
use crate::syntax::{Node, Splice, children, descendants};

impl<'t> Editor<'t> {
    pub(super) fn undos(&self) {
        for body in self.bodies.iter().filter(|_| !self.is_full()) {
            let mut missing = Vec::new();
            for (index, &change) in body.statements.iter().enumerate() {
                let inverses = self.inverses(change);
                let later = &body.statements[index + 1..];
                let is_undone = later.iter().any(|other| self.is_one_of(*other, &inverses));
                for (rank, inverse) in (0..).zip(&inverses) {
                    self.insert_undo(
                        body,
                        index,
                        inverse,
                        rank.min(8) + if is_undone { 30 } else { 0 },
                    );
                    for &other in
                        later.iter().filter(|other| self.changed(**other) == self.changed(change))
                    {
                        self.replace(other, inverse, self.wrong_undo(other, 30 + rank));
                    }
                }
                missing.extend(
                    inverses
                        .into_iter()
                        .next()
                        .filter(|_| !is_undone)
                        .map(|inverse| (index, inverse)),
                );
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

    /// Repeats an undo before each `return` or `continue` that skips it and does not follow a recursive call. After
    /// such a call, leaving early usually reports a solution, which is right to keep its choices.
    fn undo_before_early_exits(&self, body: &Body<'t>, index: usize) {
        let Some(at) = self.paired_choice(body, index) else { return };
        let (choice, undo) = (body.statements[at], body.statements[index]);
        let between = body.statements[at + 1..index].iter().copied();
        let before_call = Vec::from_iter(
            between.take_while(|it| !self.within(*it).any(|it| self.is_recursive_call(it))),
        );
        for inner in self
            .bodies
            .iter()
            .filter(|inner| before_call.iter().any(|it| contains(*it, inner.node)))
        {
            let Some(&exit) = inner.statements.last() else { continue };
            let is_undone = inner.statements.iter().any(|it| self.plain(*it) == self.plain(undo));
            if is_jump(self.text(exit))
                && !is_undone
                && let Some(splice) =
                    self.insert(inner, inner.statements.len() - 1, self.text(undo))
            {
                let blame = Slip::SkipsUndo.at_cost(18, self.changed(choice).unwrap_or_default());
                self.offer(blame, &[exit], [splice]);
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

    /// The variable that a simple statement changes, assumed to be the first one that it mentions.
    pub(super) fn changed(&self, statement: Node<'t>) -> Option<&'t str> {
        let is_simple = self.kinds.statement.has(statement)
            && !descendants(statement).any(|node| self.kinds.block.has(node));
        let mut names = self
            .within(statement)
            .filter(|node| self.names.is_name(*node))
            .map(|node| self.text(node));
        names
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
        let pairs = self
            .dialect
            .inverses
            .iter()
            .flat_map(|(change, undo)| [(change, undo), (undo, change)]);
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
        let mut others = self
            .bodies
            .iter()
            .flat_map(|body| &body.statements)
            .filter(|it| !contains(function, **it));
        !self.names.variables.iter().any(is_own)
            && others
                .any(|it| self.returned(*it).is_some_and(|value| self.text(value) == holes[0].1))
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
        let truths = [&*self.words.yes, &*self.words.no];
        if truths.contains(&mark) {
            return vec![format!("{targets}{}", truths[usize::from(mark == truths[0])])];
        }
        if !self.kinds.subscript.has(target) {
            return Vec::new();
        }
        // The likeliest old values are those that the cell is saved in or compared with elsewhere.
        let cell = self.plain(target);
        let beside = self
            .nodes
            .iter()
            .filter(|node| **node != target && self.kinds.subscript.has(**node))
            .filter_map(|node| {
                let parent =
                    self.kinds.whole(*node).parent().filter(|_| self.plain(*node) == cell)?;
                let other = self.kinds.parts(parent).into_iter().find(|other| {
                    other != node
                        && !other.kind().contains("type")
                        && !self.tree.is_mutable_word(*other)
                })?;
                (self.kinds.binary.has(parent)
                    || self.text(parent).contains('=') && !self.text(parent).contains('\n'))
                .then(|| self.text(other))
            });
        let values = beside.chain(self.short_texts()).chain(["0", "-1", &self.words.nothing]);
        let values = distinct(values.filter(|value| !value.is_empty() && *value != mark));
        values.into_iter().map(|value| format!("{targets}{value}")).collect()
    }

    /// Whether the node is in an undo: a statement after a recursive call that changes a variable which was also
    /// changed before the call.
    pub(super) fn is_undo(&self, node: Node<'t>) -> bool {
        let Some((body, index)) = self.place_of(node) else { return false };
        let statement = body.statements[index];
        *self
            .undos
            .borrow_mut()
            .entry(statement.id())
            .or_insert_with(|| self.undoes_a_choice(statement))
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
        let mut snippets = self
            .dialect
            .inverses
            .iter()
            .flat_map(|(change, undo)| [change.as_str(), undo])
            .chain(["$a[$b] = $c"]);
        snippets.any(|snippet| self.matches(snippet, statement).is_some())
    }

    pub(super) fn wrong_undo(&self, node: Node<'t>, cost: u32) -> Blame<'t> {
        let statement = self.place_of(node).map_or(node, |(body, index)| body.statements[index]);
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
                let blame = match (has_explored, is_own || leaves) {
                    (true, true) => Slip::MissingUndo.at_cost(20 + extra_cost, name),
                    (true, false) => Slip::MissingUndo.at_cost(40 + extra_cost, name),
                    (false, _) if leaves => Slip::MissingUndo.at_cost(25 + extra_cost, name),
                    (false, _) => continue,
                };
                if let Some(splice) = self.insert(inner, gap, undo) {
                    self.offer(blame, &[change, inner.beside(gap)], [splice]);
                }
            }
        }
        if let Some(splice) = self.undo_before_result(body, undo) {
            let last = body.statements[body.end() - 1];
            self.offer(Slip::MissingUndo.at_cost(28 + extra_cost, name), &[change, last], [splice]);
        }
    }

    /// Makes room for an undo in a body that ends in `return search(...)`, by writing `result = search(...)`, then the
    /// undo, then `return result`.
    pub(super) fn undo_before_result(&self, body: &Body<'t>, undo: &str) -> Option<Splice> {
        let last = body.statements[body.end() - 1];
        let value = self.returned(last).or(Some(last).filter(|last| self.is_tail_value(*last)));
        let value = value.filter(|value| self.calls_own_function(*value))?;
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
        if let (true, Some(splice)) =
            (missing.len() > 1, self.insert(body, call + 1, &undos.join("\n")))
        {
            let first = body.statements[missing[0].0];
            let blame = Slip::MissingUndo.at_cost(44, self.changed(first).unwrap_or_default());
            self.offer(blame, &[first, body.beside(call + 1)], [splice]);
        }
    }

    /// For an undo with no matching choice, such as a lone `path.pop()`, adds the choice before each earlier call.
    fn insert_choice(&self, body: &Body<'t>, index: usize) {
        let undo = body.statements[index];
        let (Some(name), false) = (self.changed(undo), self.is_undo(undo)) else { return };
        for gap in (0..index).filter(|gap| self.calls_own_function(body.statements[*gap])) {
            let offset = body.offset(gap);
            let mut values = self.names.items(offset);
            values.extend(self.names.visible_of(offset, &[Sort::Number, Sort::Unknown]));
            values.extend(self.short_texts());
            let mut codes = self.inverses(undo);
            for (change, inverse) in &self.dialect.inverses {
                let Some(holes) =
                    self.matches(inverse, undo).filter(|holes| unfilled(change, holes) == ["b"])
                else {
                    continue;
                };
                codes.extend(
                    values
                        .iter()
                        .map(|value| self.statement(&fill(change, &[holes[0], ("b", value)]))),
                );
            }
            if let Some(holes) = self.matches("$a[$b] = $c", undo) {
                let values = values.iter().chain(&["1"]);
                codes.extend(values.map(|value| {
                    self.statement(&format!("{}[{}] = {value}", holes[0].1, holes[1].1))
                }));
            }
            for (rank, code) in (0..).zip(&codes) {
                if let Some(splice) = self.insert(body, gap, code) {
                    self.offer(
                        Slip::MissingStep.at_cost(34 + 3 * rank.min(8), name),
                        &[body.beside(gap), body.statements[gap]],
                        [splice],
                    );
                }
            }
        }
    }
}
