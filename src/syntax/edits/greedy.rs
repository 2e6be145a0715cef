//! Edits for a greedy recursion, which returns the result of its first choice and never tries another.

use super::body::Body;
use super::{Editor, Slip};
use crate::syntax::snippet::fill;
use crate::syntax::{Node, Splice};

/// A `return` whose value holds a recursive call, so that the function commits to that one choice.
struct Commitment<'b, 't> {
    body: &'b Body<'t>,
    index: usize,
    value: Node<'t>,
}

impl<'t> Editor<'t> {
    pub(super) fn try_other_choices(&self) {
        for function in self.all(&self.kinds.function) {
            let commitments = self.commitments(function);
            self.return_only_successes(&commitments);
            for own in &commitments {
                commitments.iter().for_each(|other| self.try_both(own, other));
            }
        }
    }

    fn commitments(&self, function: Node<'t>) -> Vec<Commitment<'_, 't>> {
        let commitment = |body| {
            let index = Body::end(body) - 1;
            let value = self.returned(body.statements[index])?;
            let recurses = self.calls_of(function, value).next().is_some();
            recurses.then_some(Commitment { body, index, value })
        };
        self.bodies_of(function).filter_map(commitment).collect()
    }

    /// Rewrites every `return go(...)` in a branch as `if go(...): return True`. This is one edit, since changing only
    /// one of them may improve no answer.
    fn return_only_successes(&self, commitments: &[Commitment<'_, 't>]) {
        let in_branches: Vec<&Commitment<'_, 't>> =
            commitments.iter().filter(|it| !self.kinds.function.has(it.body.owner())).collect();
        let [first, _, ..] = in_branches[..] else { return };
        let success = self.returning(&self.words.yes);
        let on_success = |it: &&Commitment<'_, 't>| {
            self.substitute(it.body, it.index, &self.guarded(self.text(it.value), &success))
        };
        let splices: Vec<Splice> = in_branches.iter().map(on_success).collect();
        let at_fault: Vec<Node<'t>> = in_branches.iter().map(|it| it.value).collect();
        self.offer(Slip::EarlyReturn.at_cost(27, self.text(first.value)), &at_fault, splices);
    }

    /// Rewrites `return take` as `return max(take, skip)`, if the function has a `return skip` elsewhere.
    fn try_both(&self, own: &Commitment<'_, 't>, other: &Commitment<'_, 't>) {
        if own.value == other.value || !self.can_move_to(other.value, own.value.start_byte()) {
            return;
        }
        let holes = [("a", self.text(own.value)), ("b", self.text(other.value))];
        let joins = ["$a + $b".to_owned(), format!("$a {} $b", self.words.or)];
        for join in self.dialect.extremes.iter().chain(&joins) {
            let blame = Slip::EarlyReturn.at_cost(34, self.text(own.value));
            self.replace(own.value, fill(join, &holes), blame);
        }
    }
}
