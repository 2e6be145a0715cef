//! Edits that add a standard idiom of backtracking that first drafts often lack.

use super::body::Body;
use super::code::{arguments, contains, is_comparison, is_jump, operator, terms};
use super::names::Sort;
use super::{Editor, Slip};
use crate::syntax::snippet::{fill, words};
use crate::syntax::{Node, Splice, children};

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
            self.best_of_terms(node);
            self.number_in_text(node);
        }
        self.all(&self.kinds.assignment).for_each(|node| self.best_so_far(node));
        self.all(&self.kinds.call).for_each(|call| self.running_totals(call));
        self.bodies.iter().for_each(|body| self.accumulators(body));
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
        let sizes = self.names.visible_of(node.start_byte(), &[Sort::Number, Sort::Unknown]);
        let is_operand = |name: &str| operands.iter().any(|it| self.text(*it) == name);
        for size in sizes.into_iter().filter(|it| !is_operand(it) && Some(*it) != variable) {
            // Adding before subtracting also works for unsigned numbers.
            let code = text.replacen('-', &format!("+ {size} -"), 1);
            let offset = |it: &Node<'t>| Splice::new(it.byte_range(), &code);
            let splices: Vec<Splice> = uses.iter().map(offset).collect();
            self.offer(Slip::NegativeIndex.at_cost(24, text), &uses, splices);
        }
    }

    /// Rewrites `best = x` and `best += x` as `best = max(best, x)`, or with `min`.
    fn best_so_far(&self, assignment: Node<'t>) {
        for (old, slip) in [("$a = $b", Slip::KeepsLast), ("$a += $b", Slip::AddsAlternatives)] {
            let Some(holes) = self.matches(old, assignment) else { continue };
            let (name, value) = (holes[0].1, holes[1].1);
            let is_tried =
                self.loop_around(assignment).is_some() && self.calls_own_function(assignment);
            let adds_results = is_tried && slip == Slip::AddsAlternatives;
            let sorts =
                if adds_results { &[Sort::Number, Sort::Unknown][..] } else { &[Sort::Number] };
            if self.names.visible_of(assignment.start_byte(), sorts).contains(&name)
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
        let Some(function) = self.called_function(call).filter(|it| contains(*it, call)) else {
            return;
        };
        for (given, name) in arguments(call).into_iter().zip(self.parameter_names(function)) {
            let value = self.text(given);
            if self.kinds.subscript.has(given)
                && self.names.sort(name) != Sort::Collection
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
        let is_sum = |node: &Node<'t>| self.kinds.binary.has(*node) && operator(*node) == "+";
        if !is_sum(&sum) || sum.parent().is_some_and(|outer| is_sum(&outer)) {
            return;
        }
        let is_result = |term: &Node<'t>| {
            let mut variables =
                self.names.variables.iter().filter(|it| it.name == self.text(*term));
            let recurses = |code: Node<'t>| self.within(code).any(|it| self.is_recursive_call(it));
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
            let splices = Vec::from_iter(uses.iter().map(|it| Splice::new(it.byte_range(), &code)));
            self.offer(Slip::NumberForText.at_cost(42, counter.name), &uses, splices);
        }
    }

    pub(super) fn unused_variables(&self) -> Vec<&'t str> {
        let is_unused = |name: &&str| {
            let mut mentions = self
                .nodes
                .iter()
                .filter(|node| node.child_count() == 0 && self.text(**node) == *name);
            mentions.nth(1).is_none()
                && !name.starts_with('_')
                && self.names.sort(name) != Sort::Function
        };
        let names = self
            .names
            .variables
            .iter()
            .map(|variable| variable.name)
            .filter(|name| !name.contains('.'));
        names.filter(is_unused).collect()
    }

    /// The only place where each variable is read, for those that are assigned twice or more and read once.
    pub(super) fn only_reads(&self) -> Vec<Node<'t>> {
        let only_read = |name: &str| {
            let mentions =
                self.nodes.iter().filter(|it| self.text(**it) == name && self.names.is_name(**it));
            let (reads, others): (Vec<Node<'t>>, Vec<Node<'t>>) =
                mentions.partition(|it| self.is_value(**it));
            (reads.len() == 1 && others.len() >= 2 && self.names.sort(name) == Sort::Number)
                .then(|| reads[0])
        };
        self.names.variables.iter().filter_map(|it| only_read(it.name)).collect()
    }

    /// Lowers `cost` if the edit replaces a likely copy-and-paste leftover, or reads an unused variable. Raises it if
    /// the edit leaves a counter unread.
    pub(super) fn adjusted(&self, cost: u32, splices: &[Splice]) -> u32 {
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
        let (&[ref kept @ .., last], true) =
            (&body.statements[..], self.kinds.branch.has(body.owner()))
        else {
            return;
        };
        let Some(((outer, index), test)) =
            self.place_of(body.owner()).zip(self.tree.test_of(body.owner()))
        else {
            return;
        };
        if !kept.is_empty()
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
        let is_own_call = |node: &Node<'t>| self.called_function(*node) == Some(function);
        let Some(call) = self
            .within(body.node)
            .filter(is_own_call)
            .last()
            .filter(|_| self.kinds.function.has(function))
        else {
            return;
        };
        let parameters = self.parameter_names(function);
        let (given, Some(list)) = (arguments(call), call.child_by_field_name("arguments")) else {
            return;
        };
        if given.len() != parameters.len() || self.loop_around(call).is_some() {
            return;
        }
        let callee = &self.tree.text[call.start_byte()..list.start_byte()];
        for moved in parameters.iter().filter(|name| self.names.sort(name) == Sort::Number) {
            let next = |name: &&str| {
                if name == moved { format!("{name} + 1") } else { (*name).to_owned() }
            };
            let code = self.statement(&format!(
                "{callee}({})",
                parameters.iter().map(next).collect::<Vec<_>>().join(", ")
            ));
            if let Some(splice) = self.insert(body, body.end(), &code) {
                self.offer(
                    Slip::MissingBranch.at_cost(44, callee),
                    &[body.beside(body.end())],
                    [splice],
                );
            }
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
            self.replace(
                value,
                fill(conversion, &[("a", text)]),
                Slip::WrongForm.at_cost(38 + rank, text),
            );
        }
        let is_field = self.kinds.member.has(value) && !self.kinds.call.has(value)
            || self.kinds.subscript.has(value);
        if stored.is_some() && is_field && !self.words.nothing.is_empty() {
            let cleared = self.statement(&format!("{text} = {}", self.words.nothing));
            if let Some(splice) = self.insert(body, index + 1, &cleared) {
                self.offer(Slip::StoredAgain.at_cost(31, text), &[statement], [splice]);
            }
        }
    }

    /// Rewrites `a - b == c - d` with absolute values. In a file that divides, rewrites `x == 24` as
    /// `abs(x - 24) < 1e-6`.
    fn equalities(&self, node: Node<'t>) {
        let (&[left, right], true) = (&children(node)[..], operator(node).starts_with("==")) else {
            return;
        };
        let Some(absolute) = self.dialect.absolutes.first() else { return };
        let is_difference =
            |side: &Node<'t>| self.kinds.binary.has(*side) && operator(*side) == "-";
        if [left, right].iter().all(is_difference) {
            let splices = [left, right].map(|side| {
                Splice::new(side.byte_range(), fill(absolute, &[("a", self.text(side))]))
            });
            self.offer(Slip::MissingMirror.at_cost(38, self.text(node)), &[node], splices);
        }
        let divides = |other: Node<'t>| operator(other) == "/" && !contains(node, other);
        if self.kinds.number.has(right) && self.all(&self.kinds.binary).any(divides) {
            let distance =
                fill(absolute, &[("a", &format!("{} - {}", self.text(left), self.text(right)))]);
            self.replace(
                node,
                format!("{distance} < 1e-6"),
                Slip::ExactFraction.at_cost(30, self.text(node)),
            );
        }
    }
}
