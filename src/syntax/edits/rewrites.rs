//! The edits that come from data files: the `[[rewrites]]` of edits.toml, and the fixes of the language's traps.

use super::body::Body;
use super::code::{is_jump, operator};
use super::names::Type;
use super::{Edit, Editor, Slip};
use crate::syntax::dialect::Rewrites;
use crate::syntax::snippet::{Holes, fill, unfilled};
use crate::syntax::{Node, Proof, Splice, field_of, line_of, traps};

/// The most places in which one rewrite is made at once.
const MAX_REPEATS: usize = 8;
/// A replacement may contain `$number` or `$list`. Each variable of that kind in scope is then tried in its place.
const OPEN_HOLES: [(&str, &[Type]); 2] =
    [("number", &[Type::Number, Type::Unknown]), ("list", &[Type::Collection])];

impl<'t> Editor<'t> {
    pub(super) fn rewrites(&self) {
        for rewrites in &self.dialect.rewrites {
            let swaps = rewrites
                .swaps
                .iter()
                .flat_map(|group| group.iter().map(move |old| (old, &group[..])));
            for (old, new) in swaps.chain(rewrites.rules.iter().map(|rule| (&rule[0], &rule[1..])))
            {
                let is_wanted = |node: Node<'t>| {
                    self.suits(rewrites.slip, node)
                        && (rewrites.argument_of.is_empty()
                            || self.is_argument_of(node, &rewrites.argument_of))
                };
                let mut matches = Vec::from_iter(self.nodes.iter().filter_map(|&node| {
                    let holes = self.matcher.matches(old, node.byte_range())?;
                    is_wanted(node).then_some((node, holes))
                }));
                matches.dedup_by_key(|(node, _)| node.byte_range());
                new.iter().for_each(|new| self.rewrite_matches(rewrites, &matches, new));
            }
        }
    }

    /// Offers the edits that put the snippet `new` in place of one or several of the matches.
    fn rewrite_matches(&self, rewrites: &Rewrites, matches: &[(Node<'t>, Holes<'t>)], new: &str) {
        let Rewrites { slip, cost, everywhere, .. } = *rewrites;
        let changes_of = |matches: &[(Node<'t>, Holes<'t>)], open_hole: &[(&'t str, &'t str)]| {
            Vec::from_iter(matches.iter().map(|(node, holes)| {
                let subject = rewrites.subject.as_ref().map(|it| fill(it, holes));
                (*node, fill(new, &[&holes[..], open_hole].concat()), subject)
            }))
        };
        let at_once = if everywhere { usize::MAX } else { 1 };
        let holes = unfilled(new, &[]);
        if let Some(&(hole, types)) = OPEN_HOLES.iter().find(|(hole, _)| holes.contains(hole)) {
            for together in matches.chunks(at_once) {
                for name in self.names.visible_of(together[0].0.start_byte(), types) {
                    self.rewrite(&changes_of(together, &[(hole, name)]), slip, cost);
                }
            }
            return;
        }
        let changes = changes_of(matches, &[]);
        changes.chunks(at_once).for_each(|together| self.rewrite(together, slip, cost));
        if everywhere {
            return;
        }
        // Learners repeat mistakes, so also rewrite all matches on a line, or in the file, at once.
        let lines = changes.chunk_by(|(a, ..), (b, ..)| line_of(*a) == line_of(*b));
        for several in
            lines.chain([&changes[..]]).filter(|it| (2..=MAX_REPEATS).contains(&it.len()))
        {
            let is_one_line = line_of(several[0].0) == line_of(several[several.len() - 1].0);
            self.rewrite(several, slip, cost + if is_one_line { 10 } else { 25 });
        }
    }

    /// Offers each trap's fixes as ordinary edits, since a trap may show only after another bug has been fixed.
    pub(super) fn trap_mends(&self) {
        let is_editable = |start: usize| self.nodes.iter().any(|node| node.start_byte() == start);
        for trap in traps(self.tree, "").into_iter().filter(|it| is_editable(it.spans[0].start)) {
            // A trap with a `stall` matches much right code, since only a run can tell whether it is triggered.
            let cost = match trap.proof {
                Proof::Changes if trap.stall.is_none() => 14,
                _ => 26,
            };
            let edits = (0..).zip(trap.mends).map(|(rank, splices)| Edit {
                splices,
                slip: Slip::Trap,
                at_fault: trap.spans.clone(),
                cost: cost + 4 * rank,
                subject: trap.lesson.clone(),
            });
            self.found.borrow_mut().extend(edits.filter(|edit| edit.cost <= self.most_cost));
        }
    }

    /// Offers one edit that makes all the changes. Each is a node, its new code, and optionally the code to quote.
    fn rewrite(&self, changes: &[(Node<'t>, String, Option<String>)], slip: Slip, cost: u32) {
        let node = changes[0].0;
        let is_stray = |(node, code, _): &(Node<'t>, String, _)| self.is_stray_else(*node, code);
        if self.leaves_no_effect(node, &changes[0].1) || changes.iter().any(is_stray) {
            return;
        }
        // A lesson about an operator or a method's name quotes the expression around it.
        let is_part = node.child_count() == 0 && slip != Slip::WrongJump;
        let subject = node.parent().filter(|_| is_part).unwrap_or(node);
        // In `s[i] = lower(c); go(); s[i] = lower(c); go()`, the second assignment is another choice, and no undo.
        let is_other_choice = || {
            slip == Slip::WrongCall
                && self.ancestors(node).any(|outer| self.kinds.assignment.has(outer))
        };
        let blame = match slip {
            Slip::Operator | Slip::WrongCall if self.is_undo(node) && !is_other_choice() => {
                self.wrong_undo(node, cost - 6)
            }
            _ => slip.at_cost(cost, changes[0].2.as_deref().unwrap_or(self.text(subject))),
        };
        let (nodes, splices): (Vec<_>, Vec<_>) = changes
            .iter()
            .map(|(node, code, _)| (*node, Splice::new(node.byte_range(), code)))
            .unzip();
        self.offer(blame, &nodes, splices);
    }

    /// Whether the replacement turns an `if` into an `elif` that follows no `if`, which is a syntax error.
    fn is_stray_else(&self, old: Node<'t>, new: &str) -> bool {
        let follows_if = |(body, at): (&Body<'t>, usize)| {
            body.statements[..at].last().is_some_and(|it| self.kinds.branch.has(*it))
        };
        old.kind() == "if" && new.starts_with("el") && !self.place_of(old).is_some_and(follows_if)
    }

    /// Whether the replacement gives a no-op such as `x += 0`: a deletion in disguise, with a misleading lesson.
    pub(super) fn leaves_no_effect(&self, old: Node<'_>, new: &str) -> bool {
        let parent = self.parent(self.kinds.whole(old));
        let part = |field| Some(self.kinds.item(parent?.child_by_field_name(field)?));
        let (operator, value) = match part("right") {
            Some(value) if value == old => (part("operator").map_or("", |it| self.text(it)), new),
            value => (new, value.map_or("", |it| self.text(it))),
        };
        matches!(
            (operator, value),
            ("+=" | "-=" | "|=" | "^=", "0")
                | ("*=" | "/=" | "//=", "1")
                | ("|=" | "^=", "false" | "False")
                | ("&=", "true" | "True")
        )
    }

    /// Whether a rewrite makes sense at this node. It rejects matches that only look alike, such as a variable called
    /// `max`, and those for which the lesson would be false.
    fn suits(&self, slip: Slip, node: Node<'t>) -> bool {
        let Some(parent) = node.parent() else { return false };
        if node.child_count() == 0
            && self.names.is_name(node)
            && self.names.is_variable(self.text(node))
        {
            return false;
        }
        let kinds = self.kinds;
        let is_statement = kinds.statement.has(parent) || kinds.block.has(parent);
        let is_in_expression =
            [&kinds.binary, &kinds.assignment].iter().any(|kinds| kinds.has(parent));
        match slip {
            Slip::Boundary | Slip::Comparison | Slip::Logic | Slip::Operator
                if !node.is_named() =>
            {
                let makes_object = parent
                    .child_by_field_name("right")
                    .is_some_and(|value| self.text(value).starts_with("new "));
                is_in_expression
                    && (node.kind() != "=" || !self.is_declared_by(parent) && !makes_object)
            }
            Slip::Swapped | Slip::Rebinds | Slip::ForgetsEarlier => {
                !self.is_declared_by(node) && !kinds.declaration.has(parent)
            }
            Slip::DroppedResult | Slip::PrintsResult | Slip::ComparesOnly => {
                kinds.statement.has(parent)
            }
            Slip::Comparison if !kinds.binary.has(node) => {
                self.is_test(node) && kinds.assignment.has(node)
            }
            Slip::ReturnsNothing => !is_statement || kinds.assignment.has(node),
            // These matter only if the value is used. As a statement, `i++` is the same as `++i`.
            Slip::ChangesInPassing | Slip::Operator => {
                !is_statement && !matches!(field_of(node), Some("update" | "increment"))
            }
            Slip::WrongJump => self.loop_around(node).is_some(),
            Slip::NotCalled => field_of(node) != Some("function"),
            // The result of a call is a new object, so storing it needs no copy.
            Slip::StoresItself => !self.text(node).ends_with(')'),
            Slip::IndexForBit => kinds.binary.has(node) || kinds.assignment.has(node),
            // A sum of such terms is a distance, which is meant to have no sign.
            Slip::DropsSign => operator(parent) != "+",
            Slip::IndexForItem => self.is_value(node),
            Slip::Branching if node.kind() == "else" => !self.dialect.is_indented,
            // If the body ends in a jump such as `return`, changing `if` to `while` would make no difference.
            Slip::Branching if node.kind() == "if" => {
                let body = self.bodies.iter().find(|body| body.owner() == parent);
                parent.child_by_field_name("alternative").is_none()
                    && !body.is_some_and(|body| is_jump(self.text(body.last())))
            }
            Slip::NarrowType if kinds.number.has(node) => operator(parent) == "<<",
            Slip::NarrowType => {
                kinds.declaration.has(parent)
                    || parent.parent().is_some_and(|outer| kinds.declaration.has(outer))
            }
            _ => true,
        }
    }

    fn is_argument_of(&self, node: Node<'t>, functions: &[String]) -> bool {
        let call = self.call_around(node);
        call.is_some_and(|call| functions.iter().any(|name| name == self.callee(call)))
    }

    /// Whether this assignment is the one that first gives its variable a value.
    fn is_declared_by(&self, assignment: Node<'t>) -> bool {
        let target = self.kinds.parts(assignment).first().copied();
        let Some(variable) = target.and_then(|it| self.names.declared_at(it)) else { return false };
        // In a language without declarations, an assignment to a field or an outer variable looks like a first one.
        !variable.name.contains('.')
            && !self.names.visible(assignment.start_byte()).contains(&variable.name)
    }
}
