//! Edits that add a missing opposite direction, such as `go(r - 1, c)` beside `go(r + 1, c)`.

use super::body::Body;
use super::code::{distinct, is_logical, operator};
use super::{Editor, Slip};
use crate::syntax::dialect::Words;
use crate::syntax::snippet::{fill, without_spaces};
use crate::syntax::{Node, Splice, children, contains, descendants, spliced};

impl<'t> Editor<'t> {
    pub(super) fn mirrors(&self) {
        for body in &self.bodies {
            (0..body.end()).for_each(|index| self.reversed_copy(body, index));
            (0..body.end()).for_each(|index| self.test_other_side(body, index));
        }
        self.all(&self.kinds.binary).for_each(|test| self.other_diagonal(test));
        self.all(&self.kinds.binary).for_each(|test| self.divides_either_way(test));
        let (plain, mut all) = (without_spaces(self.tree.text), Vec::new());
        for step in self.nodes.iter().copied().filter(|node| self.is_step(*node)) {
            let mut missing = self.opposites(step);
            missing.retain(|opposite| !plain.contains(&without_spaces(opposite)));
            let blame = Slip::MissingMirror.at_cost(42, self.text(step));
            let splices = missing.iter().filter_map(|opposite| self.insert_step(step, opposite));
            for (rank, splice) in splices.enumerate() {
                self.offer(blame, &[step], [splice.clone()]);
                all.extend((rank == 0).then_some((step, splice)));
            }
        }
        if let Some(&(step, _)) = all.first() {
            let splices: Vec<Splice> = all.into_iter().map(|(_, splice)| splice).collect();
            self.offer(Slip::MissingMirror.at_cost(56, self.text(step)), &[step], splices);
        }
    }

    /// Joins `r + c == row + col` to `r - c == row - col`, or the other way round.
    fn other_diagonal(&self, test: Node<'t>) {
        let (relation, sides) = (operator(test), children(test));
        let joiner = match relation {
            "==" | "===" => &self.words.or,
            "!=" | "!==" => &self.words.and,
            _ => return,
        };
        let &[left, right] = &sides[..] else { return };
        for (old, new) in [("$a - $b", "$a + $b"), ("$a + $b", "$a - $b")] {
            let flipped = |side: Node<'t>| Some(fill(new, &self.matches(old, side)?));
            let Some((left, right)) = flipped(left).zip(flipped(right)) else { continue };
            let both = format!("{} {joiner} {left} {relation} {right}", self.text(test));
            let is_mixed = test.parent().is_some_and(|it| is_logical(it) && operator(it) != joiner);
            let code = if is_mixed { format!("({both})") } else { both };
            self.replace(test, code, Slip::OneDiagonal.at_cost(39, self.text(test)));
        }
    }

    /// Rewrites `a % b == 0` as `a % b == 0 or b % a == 0`. In an `and` or `or`, also adds `== 0` to a bare `a % b`.
    fn divides_either_way(&self, test: Node<'t>) {
        let Words { equals, or, .. } = self.words;
        let is_joined = test.parent().is_some_and(is_logical);
        if operator(test) == "%" && is_joined {
            let code = format!("{} {equals} 0", self.text(test));
            self.replace(test, code, Slip::MissingPart.at_cost(24, self.text(test)));
        } else if operator(test).starts_with("==")
            && let &[left, right] = &children(test)[..]
            && let Some(holes) = self.matches("$a % $b", left).filter(|_| self.text(right) == "0")
        {
            let both = format!("{} {or} {} {equals} 0", self.text(test), fill("$b % $a", &holes));
            let code = if is_joined { format!("({both})") } else { both };
            self.replace(test, code, Slip::MissingTest.at_cost(42, self.text(test)));
        }
    }

    /// Whether the node is a move in some direction: a recursive call, or a pair such as `(0, 1)` in a list.
    pub(super) fn is_step(&self, node: Node<'t>) -> bool {
        let is_pair = self.kinds.list.has(node) && children(node).len() == 2;
        self.is_recursive_call(node)
            || is_pair && node.parent().is_some_and(|outer| self.kinds.list.has(outer))
    }

    /// The opposites of a step such as `go(r + 1, c)` or `(0, 1)`: flips the sign of each 1 in turn, and then of all.
    pub(super) fn opposites(&self, step: Node<'t>) -> Vec<String> {
        let is_one = |node: &Node<'t>| {
            ["1", "-1"].contains(&self.text(*node)) && self.kinds.number.has(*node)
        };
        let flips: Vec<Splice> =
            descendants(step).filter(is_one).filter_map(|one| self.flip(step, one)).collect();
        distinct(flips.chunks(1).chain([&flips[..]]).map(|flips| spliced(self.text(step), flips)))
    }

    /// Adds the step `other` after `step`, in the same form: as a list item, an operand or a statement.
    fn insert_step(&self, step: Node<'t>, other: &str) -> Option<Splice> {
        let (parent, code) = (step.parent()?, self.text(step));
        let joined = |separator: &str| {
            Some(Splice::new(step.byte_range(), format!("{code}{separator}{other}")))
        };
        if self.kinds.list.has(parent) {
            return joined(", ");
        }
        if self.kinds.binary.has(parent) && (is_logical(parent) || operator(parent) == "+") {
            return joined(&format!(" {} ", operator(parent)));
        }
        let (body, index) = self.place_of(step)?;
        let copy = self.code_of(&[body.statements[index]]).replace(code, other);
        self.insert(body, index + 1, &copy)
    }

    /// After `if board[row - up][col - up] == "Q": return`, tries the same with `col + up`.
    fn test_other_side(&self, body: &Body<'t>, index: usize) {
        let statement = body.statements[index];
        let Some(test) =
            self.tree.test_of(statement).filter(|_| self.loop_around(statement).is_some())
        else {
            return;
        };
        let columns = self.within(test).filter_map(|it| self.matches("$a[$b][$c]", it));
        for column in distinct(columns.map(|holes| holes[2].1)) {
            let other = if column.contains('-') {
                column.replace('-', "+")
            } else {
                column.replace('+', "-")
            };
            let copy =
                self.code_of(&[statement]).replace(&format!("[{column}]"), &format!("[{other}]"));
            if other != column {
                let blame = Slip::MissingMirror.at_cost(36, self.text(test));
                self.add(body, index + 1, &copy, blame, &[statement]);
            }
        }
    }

    /// After `links[a].add(b)`, tries `links[b].add(a)`.
    fn reversed_copy(&self, body: &Body<'t>, index: usize) {
        let statement = body.statements[index];
        if let Some(copy) = self.reversed(statement) {
            let blame = Slip::MissingMirror.at_cost(36, self.text(statement));
            self.add(body, index + 1, &copy, blame, &[statement]);
        }
    }

    /// A simple statement with its two ends swapped, such as `links[b].add(a)` for `links[a].add(b)`.
    pub(super) fn reversed(&self, statement: Node<'t>) -> Option<String> {
        let is_part = |node: &Node<'t>| {
            let is_bracketed =
                node.prev_sibling().is_some_and(|before| ["[", "("].contains(&before.kind()));
            is_bracketed && (self.names.is_name(*node) || self.kinds.subscript.has(*node))
        };
        let mut parts: Vec<Node<'t>> = self.within(statement).filter(is_part).collect();
        parts.dedup_by(|inner, outer| contains(*outer, *inner));
        let (&[first, second], true) =
            (&parts[..], self.is_simple(statement) && !self.calls_own_function(statement))
        else {
            return None;
        };
        let swap = self.exchange(first, second).map(|it| it.relative_to(statement.start_byte()));
        Some(spliced(self.text(statement), &swap))
    }

    /// The splice, within the text of `step`, that changes the sign of a 1 in it.
    fn flip(&self, step: Node<'t>, one: Node<'t>) -> Option<Splice> {
        let end = one.end_byte() - step.start_byte() - 1;
        let before = self.text(step).get(..end)?.trim_end();
        let is_sum = one.parent().is_some_and(|parent| self.kinds.binary.has(parent));
        let sign = before.len().checked_sub(1)?..before.len();
        Some(match before.chars().last()? {
            '+' => Splice::new(sign, "-"),
            '-' => Splice::new(sign, if is_sum { "+" } else { "" }),
            _ => Splice::insertion(end, "-"),
        })
    }
}
