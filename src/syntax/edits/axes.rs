//! Edits of grid code in which a row and a column are mixed up, as in `x + dx[k], y + dx[k]`. Like the `oddities`,
//! they are pursued even if no answer improves.

use super::code::{is_logical, is_whole_chain, operands, tokens};
use super::oddities::LIKELY_COST;
use super::{Editor, Slip};
use crate::syntax::{Node, children};

/// The words that tell the names of a grid's two axes apart, as in `dr` and `dc`, or `newRow` and `newCol`.
const ROW_AND_COLUMN: [[&str; 2]; 6] =
    [["r", "c"], ["row", "col"], ["row", "column"], ["i", "j"], ["h", "w"], ["height", "width"]];
/// Pairs in which either word may stand for the row, so each is listed in both orders.
const EITHER_WAY: [[&str; 2]; 4] = [["x", "y"], ["y", "x"], ["m", "n"], ["n", "m"]];
/// Each piece of code is compared with this many of the pieces that follow it.
const MAX_DISTANCE: usize = 3;
/// A longer piece of code is a whole block, and not one line that was copied.
const MAX_TOKENS: usize = 40;

/// Whether `second` is `first` with the first word of one of these pairs replaced by the second.
fn is_renamed(pairs: &[[&str; 2]], first: &str, second: &str) -> bool {
    let (first, second) = (first.to_lowercase(), second.to_lowercase());
    pairs.iter().any(|[old, new]| {
        let renamed = |at: usize| format!("{}{new}{}", &first[..at], &first[at + old.len()..]);
        first.match_indices(old).any(|(at, _)| renamed(at) == second)
    })
}

/// Whether `first` may be a name for the row, and `second` the same name for the column.
fn are_axes(first: &str, second: &str) -> bool {
    is_renamed(&ROW_AND_COLUMN, first, second) || is_renamed(&EITHER_WAY, first, second)
}

impl<'t> Editor<'t> {
    pub(super) fn axes(&self) {
        for &node in self.nodes.iter().take_while(|_| !self.is_full()) {
            let parts = match is_logical(node) {
                true if is_whole_chain(node) => operands(node),
                true => continue,
                false => children(node),
            };
            for (at, &one) in parts.iter().enumerate() {
                let others = parts[at + 1..].iter().take(MAX_DISTANCE);
                others.for_each(|other| self.finish_renaming([one, *other]));
            }
        }
        self.match_divisors();
        self.put_rows_first();
    }

    /// Looks for a line that was copied for the other axis, with one name left unchanged. For example, in
    /// `x + dx[k], y + dx[k]` it renames the second `dx` to `dy`, if that variable exists.
    fn finish_renaming(&self, pieces: [Node<'t>; 2]) {
        let [one, other] = pieces.map(|it| Vec::from_iter(tokens(it).take(MAX_TOKENS + 1)));
        if one.len() != other.len() || one.len() > MAX_TOKENS {
            return;
        }
        let (same, differing): (Vec<_>, Vec<_>) =
            one.into_iter().zip(other).partition(|(a, b)| self.text(*a) == self.text(*b));
        if !differing.iter().all(|(a, b)| self.names.is_name(*a) && self.names.is_name(*b)) {
            return;
        }
        let is_first = |a: Node<'t>, b: Node<'t>| are_axes(self.text(a), self.text(b));
        let is_in_order = differing.iter().any(|(a, b)| is_first(*a, *b));
        if !is_in_order && !differing.iter().any(|(a, b)| is_first(*b, *a)) {
            return;
        }
        for (a, b) in same.into_iter().filter(|(a, _)| self.names.is_name(*a)) {
            let name = self.text(a);
            let (of_first, of_second) = if is_in_order { (a, b) } else { (b, a) };
            let blame = Slip::SameForBothAxes.at_cost(LIKELY_COST, name);
            // A loop counter `m` has nothing to do with a size `n`.
            let visible = |node: Node<'t>| {
                let names = self.names.visible(node.start_byte()).into_iter();
                names.filter(|twin| self.is_counter(twin) == self.is_counter(name))
            };
            for twin in visible(of_second).filter(|twin| are_axes(name, twin)) {
                self.replace(of_second, twin, blame);
            }
            for twin in visible(of_first).filter(|twin| are_axes(twin, name)) {
                self.replace(of_first, twin, blame);
            }
        }
    }

    fn is_counter(&self, name: &str) -> bool {
        self.names.variables.iter().any(|it| it.name == name && self.is_in_loop_header(it.node))
    }

    /// Swaps the two names in `walk(col, row)` or `grid[c][r]`, if that is the only place with the column first.
    fn put_rows_first(&self) {
        let (mut usual, mut odd) = (0, Vec::new());
        let names = Vec::from_iter(self.nodes.iter().copied().filter(|it| self.names.is_name(*it)));
        for pair in names.windows(2) {
            let between = self.tree.text.get(pair[0].end_byte()..pair[1].start_byte());
            let (one, other) = (self.text(pair[0]), self.text(pair[1]));
            if between.is_some_and(|it| [",", "]["].contains(&it.trim())) {
                usual += usize::from(is_renamed(&ROW_AND_COLUMN, one, other));
                let is_declared = self.names.declared_at(pair[0]).is_some();
                if is_renamed(&ROW_AND_COLUMN, other, one) && !is_declared {
                    odd.push([pair[0], pair[1]]);
                }
            }
        }
        // `grid[j][i]` is intended if `grid[i][j]` is on the same line.
        let is_transpose = |[one, other]: [Node<'t>; 2]| {
            let line = self.tree.text.lines().nth(one.start_position().row).unwrap_or_default();
            line.contains(&format!("[{}][{}]", self.text(other), self.text(one)))
        };
        if let &[[one, other]] = &odd[..]
            && usual > 0
            && !is_transpose([one, other])
        {
            let code = &self.tree.text[one.start_byte()..other.end_byte()];
            let subject = if code.contains(',') { code.to_owned() } else { format!("[{code}]") };
            let splices = self.exchange(one, other);
            self.offer(Slip::ColumnFirst.at_cost(LIKELY_COST, &subject), &[one, other], splices);
        }
    }

    /// In `r = cell / rows, c = cell % cols`, makes both divide by the same number.
    fn match_divisors(&self) {
        let with = |patterns: &'static [&str]| {
            let is_such = |it: &Node<'t>| patterns.iter().any(|p| self.matches(p, *it).is_some());
            let found = self.all(&self.kinds.binary).filter(is_such).map(children);
            Vec::from_iter(found.filter_map(|parts| <[Node<'t>; 2]>::try_from(parts).ok()))
        };
        let remainders = with(&["$a % $b"]);
        for [cell, divisor] in with(&["$a / $b", "$a // $b"]) {
            let row = |node: Node<'t>| node.start_position().row;
            for &[_, modulus] in remainders
                .iter()
                .filter(|[own, _]| self.text(*own) == self.text(cell))
                .filter(|[own, _]| row(*own).abs_diff(row(cell)) <= 1)
            {
                // The number of columns is the right divisor, so the other one is replaced.
                for (wrong, right) in [(divisor, modulus), (modulus, divisor)] {
                    if are_axes(self.text(wrong), self.text(right)) {
                        let blame = Slip::OddDivisor.at_cost(LIKELY_COST, self.text(cell));
                        self.replace(wrong, self.text(right), blame);
                    }
                }
            }
        }
    }
}
