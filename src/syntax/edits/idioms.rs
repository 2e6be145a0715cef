//! Edits that add a standard idiom of backtracking that first drafts often lack.

use super::body::Body;
use super::code::{arguments, is_comparison, is_jump, operator};
use super::names::Type;
use super::{Editor, Slip};
use crate::syntax::snippet::{fill, words};
use crate::syntax::{Node, Splice, children, contains};

/// An unused variable was probably meant to be used, so an edit that reads one costs this much less.
const UNUSED_DISCOUNT: u32 = 18;

impl<'t> Editor<'t> {
    pub(super) fn idioms(&self) {
        for body in self.bodies.iter().filter(|_| !self.is_full()) {
            self.store_at_every_call(body);
            self.skipping_calls(body);
            (0..body.end()).for_each(|index| self.stored_values(body, index));
        }
        for node in self.all(&self.kinds.binary) {
            self.equalities(node);
            self.diagonal_index(node);
            self.number_in_text(node);
        }
        self.bodies.iter().for_each(|body| self.digits_as_text(body));
    }

    /// Adds an offset to an index that can be negative, as `seen[row - col]` needs for a diagonal. The difference may
    /// also be kept in a variable first.
    fn diagonal_index(&self, node: Node<'t>) {
        let is_index = |code: &str| self.tree.text.contains(&format!("[{code}]"));
        let operands = children(node);
        if operator(node) != "-" || !operands.iter().all(|it| self.names.is_name(*it)) {
            return;
        }
        let (text, before) = (self.text(node), &self.tree.text[..node.start_byte()]);
        let variable = before.trim_end().strip_suffix('=').and_then(|it| words(it).next_back());
        let is_same = |it: &Node<'t>| {
            self.text(*it) == text && self.tree.text[..it.start_byte()].ends_with('[')
        };
        let uses: Vec<Node<'t>> = match variable.is_some_and(is_index) {
            true => vec![node],
            false => self.all(&self.kinds.binary).filter(is_same).collect(),
        };
        if uses.first() != Some(&node) {
            return;
        }
        let sizes = self.names.maybe_numbers(node.start_byte());
        let is_operand = |name: &str| operands.iter().any(|it| self.text(*it) == name);
        for size in sizes.into_iter().filter(|it| !is_operand(it) && Some(*it) != variable) {
            // Adding before subtracting also works for unsigned numbers.
            let code = text.replacen('-', &format!("+ {size} -"), 1);
            self.replace_all(&uses, &code, Slip::NegativeIndex.at_cost(24, text));
        }
    }

    /// Rewrites `path + "," + n` as `path + "," + str(n)`, in an interpreted language.
    fn number_in_text(&self, sum: Node<'t>) {
        let sides = children(sum);
        let has_text = |side: Node<'t>| self.within(side).any(|it| self.kinds.text.has(it));
        if let ("+", false, &[left, right]) = (operator(sum), self.tree.is_compiled(), &sides[..])
            && has_text(left) != has_text(right)
        {
            let number = if has_text(left) { right } else { left };
            let code = fill(&self.words.as_text, &[("a", self.text(number))]);
            self.replace(number, code, Slip::NumberForText.at_cost(44, self.text(number)));
        }
    }

    /// Converts a loop counter to text, for a loop such as sudoku's that puts 1 to 9 on a board of characters.
    fn digits_as_text(&self, body: &Body<'t>) {
        let header = body.owner().start_byte()..body.node.start_byte();
        let mut variables = self.names.variables.iter();
        let Some(counter) = variables.find(|it| header.contains(&it.node.start_byte())) else {
            return;
        };
        if !self.kinds.r#loop.has(body.owner()) || self.words.as_text.is_empty() {
            return;
        }
        let is_passed_on = |node: &Node<'t>| {
            let is_index =
                |outer: Node<'t>| self.kinds.index.has(outer) || self.kinds.subscript.has(outer);
            let is_computed =
                |outer: Node<'t>| self.kinds.binary.has(outer) && !is_comparison(outer);
            self.text(*node) == counter.name
                && self.names.is_name(*node)
                && !node.parent().is_some_and(|outer| is_index(outer) || is_computed(outer))
        };
        let uses: Vec<Node<'t>> = self.within(body.node).filter(is_passed_on).collect();
        let code = fill(&self.words.as_text, &[("a", counter.name)]);
        if !uses.is_empty() && !self.short_texts().is_empty() {
            self.replace_all(&uses, &code, Slip::NumberForText.at_cost(42, counter.name));
        }
    }

    pub(super) fn unused_variables(&self) -> Vec<&'t str> {
        let is_unused = |name: &&str| {
            let tokens = self.nodes.iter().filter(|node| node.child_count() == 0);
            tokens.filter(|node| self.text(**node) == *name).nth(1).is_none()
                && !name.starts_with('_')
                && !name.contains('.')
                && !self.names.is_function(name)
        };
        self.names.variables.iter().map(|variable| variable.name).filter(is_unused).collect()
    }

    /// For each number variable that is assigned twice or more but read only once, the place where it is read.
    pub(super) fn only_reads(&self) -> Vec<Node<'t>> {
        let only_read = |name: &str| {
            let mentions =
                self.nodes.iter().filter(|it| self.text(**it) == name && self.names.is_name(**it));
            let (reads, others): (Vec<Node<'t>>, Vec<Node<'t>>) =
                mentions.partition(|it| self.is_value(**it));
            (reads.len() == 1 && others.len() >= 2 && self.names.type_of(name) == Type::Number)
                .then(|| reads[0])
        };
        self.names.variables.iter().filter_map(|it| only_read(it.name)).collect()
    }

    /// Lowers `cost` if the edit replaces a likely copy-and-paste leftover, or reads an unused variable. Raises it if
    /// the edit leaves a counter unread.
    pub(super) fn adjusted_cost(&self, cost: u32, splices: &[Splice]) -> u32 {
        let mentions = |code: &str| words(code).filter(|word| self.unused.contains(word)).count();
        let reads_one = |splice: &Splice| {
            mentions(&splice.text) > mentions(&self.tree.text[splice.range.clone()])
        };
        match splices {
            [only]
                if self.left_over.contains(&only.range)
                    && self.names.is_variable(only.text.trim_end_matches("[0]")) =>
            {
                // In `row = i; col = i`, the inner loop's own counter is by far the likeliest.
                let node =
                    self.tree.root().descendant_for_byte_range(only.range.start, only.range.end);
                let is_counter =
                    node.and_then(|node| self.counter_around(node)) == Some(&only.text);
                cost / if is_counter { 4 } else { 2 }
            }
            [only]
                if self.only_reads.iter().any(|read| {
                    only.range.contains(&read.start_byte())
                        && words(&only.text).all(|it| it != self.text(*read))
                }) =>
            {
                cost + UNUSED_DISCOUNT
            }
            [only] if !self.unused.is_empty() && reads_one(only) => {
                cost.saturating_sub(UNUSED_DISCOUNT).max(cost.min(24))
            }
            _ => cost,
        }
    }

    /// Rewrites `if done: store; return` as just `store`, so that every call stores an answer, as for subsets.
    fn store_at_every_call(&self, body: &Body<'t>) {
        if let &[ref kept @ .., last] = &body.statements[..]
            && self.kinds.branch.has(body.owner())
            && let Some((outer, index)) = self.place_of(body.owner())
            && let Some(test) = self.tree.test_of(body.owner())
            && !kept.is_empty()
            && is_jump(self.text(last))
            && body.owner().child_by_field_name("alternative").is_none()
        {
            let splice = self.substitute(outer, index, &self.code_of(kept));
            self.offer(Slip::ExtraTest.at_cost(46, self.text(test)), &[test], [splice]);
        }
    }

    /// Adds the "skip" branch of a take-or-skip search: a call such as `go(i + 1, path)` that makes no choice.
    fn skipping_calls(&self, body: &Body<'t>) {
        let function = body.owner();
        let Some(call) = self.calls_of(function, body.node).last() else { return };
        let parameters = self.parameter_names(function);
        let (given, Some(list)) = (arguments(call), call.child_by_field_name("arguments")) else {
            return;
        };
        if given.len() != parameters.len() || self.loop_around(call).is_some() {
            return;
        }
        let callee = &self.tree.text[call.start_byte()..list.start_byte()];
        for moved in parameters.iter().filter(|name| self.names.type_of(name) == Type::Number) {
            let next = |name: &&str| {
                if name == moved { format!("{name} + 1") } else { (*name).to_owned() }
            };
            let list = Vec::from_iter(parameters.iter().map(next)).join(", ");
            let code = self.statement(&format!("{callee}({list})"));
            self.append(body, &code, Slip::MissingBranch.at_cost(44, callee));
        }
    }

    /// Converts a value before it is stored or returned, as with `"".join(path)`. Also tries clearing a field after it
    /// is stored, so that it is stored only once.
    fn stored_values(&self, body: &Body<'t>, index: usize) {
        let statement = body.statements[index];
        // The call may be the whole statement, or the right side of `out = append(out, x)`.
        let is_outer =
            |it: &Node<'t>| it.end_byte() == self.bare(statement).end && self.is_simple(statement);
        let stored =
            self.within(statement).filter(is_outer).find_map(|call| self.stored_by(call).pop());
        stored.into_iter().for_each(|value| self.spare_space(value));
        let is_outermost =
            || self.function_around(statement).is_some_and(|it| self.function_around(it).is_none());
        let returned =
            self.returned(statement).filter(|value| self.names.is_name(*value) && is_outermost());
        let Some(value) = stored
            .or(returned)
            .filter(|it| !self.kinds.binary.has(*it) && !self.kinds.text.has(*it))
        else {
            return;
        };
        let text = self.text(value);
        if stored.is_some_and(|it| self.names.is_name(it)) {
            self.spare_separator(value);
            // A leaf's own value is often left off the path that is stored there.
            for longer in self.all(&self.kinds.binary).filter(|it| operator(*it) == "+") {
                if longer.named_child(0).is_some_and(|it| self.text(it) == text) {
                    self.replace(value, self.text(longer), Slip::MissingPart.at_cost(34, text));
                }
            }
        }
        for (rank, conversion) in (0..).zip(&self.dialect.conversions) {
            let code = fill(conversion, &[("a", text)]);
            self.replace(value, code, Slip::WrongForm.at_cost(38 + rank, text));
        }
        let is_field = self.kinds.member.has(value) && !self.kinds.call.has(value)
            || self.kinds.subscript.has(value);
        if stored.is_some() && is_field && !self.words.nothing.is_empty() {
            let cleared = self.statement(&format!("{text} = {}", self.words.nothing));
            self.add(body, index + 1, &cleared, Slip::StoredAgain.at_cost(31, text), &[statement]);
        }
    }

    /// Rewrites `a - b == c - d` with absolute values. In a file that divides, rewrites `x == 24` as
    /// `abs(x - 24) < 1e-6`.
    fn equalities(&self, node: Node<'t>) {
        let (&[left, right], true) = (&children(node)[..], operator(node).starts_with("==")) else {
            return;
        };
        let Some(absolute) = self.dialect.absolutes.first() else { return };
        if self.is_binary(left, &["-"]) && self.is_binary(right, &["-"]) {
            let splices = [left, right].map(|side| {
                Splice::new(side.byte_range(), fill(absolute, &[("a", self.text(side))]))
            });
            self.offer(Slip::MissingMirror.at_cost(38, self.text(node)), &[node], splices);
        }
        let divides = |other: Node<'t>| operator(other) == "/" && !contains(node, other);
        if self.kinds.number.has(right) && self.all(&self.kinds.binary).any(divides) {
            let distance =
                fill(absolute, &[("a", &format!("{} - {}", self.text(left), self.text(right)))]);
            let blame = Slip::ExactFraction.at_cost(30, self.text(node));
            self.replace(node, format!("{distance} < 1e-6"), blame);
        }
    }
}
