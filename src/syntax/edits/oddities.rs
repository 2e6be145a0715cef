//! Edits that fix an inconsistency, such as a direction that is listed twice, or an undo that uses another index than
//! its choice. The search pursues such an edit even if no answer improves, since a second bug may hide its effect.

use std::ops::Range;

use super::code::{is_comparison, is_whole_chain, operands, tokens};
use super::{Editor, Slip};
use crate::syntax::snippet::without_spaces;
use crate::syntax::{Node, Splice, children, contains};

/// The cost of an edit when the code is almost certainly a mistake, and when it is only unusual.
pub(super) const PLAIN_COST: u32 = 6;
pub(super) const LIKELY_COST: u32 = 16;

impl<'t> Editor<'t> {
    pub(super) fn oddities(&self) {
        self.odd_steps();
        self.odd_offsets();
        self.late_reads();
        self.repeated_choices();
        self.odd_indices();
        self.constant_results();
        for chain in self.all(&self.kinds.binary).filter(|it| is_whole_chain(*it)) {
            self.odd_bounds(&comparisons_in(chain));
        }
    }

    /// Replaces a repeated or stray direction with the missing one, such as the second of two `(0, 1)` with `(0, -1)`.
    fn odd_steps(&self) {
        let steps: Vec<Node<'t>> =
            self.nodes.iter().copied().filter(|node| self.is_step(*node)).collect();
        for &step in &steps {
            // Steps belong together if they are items of one list, or calls in one body.
            let group = |it: Node<'t>| match self.kinds.list.has(it) {
                true => it.parent(),
                false => self.place_of(it).map(|(body, _)| body.node),
            };
            let others: Vec<Node<'t>> = steps
                .iter()
                .copied()
                .filter(|it| *it != step && group(*it) == group(step))
                .collect();
            let is_there =
                |code: &str| others.iter().any(|it| self.plain(*it) == without_spaces(code));
            let is_repeat = (others.iter()).any(|it| {
                it.start_byte() < step.start_byte() && self.plain(*it) == self.plain(step)
            });
            let is_alone = !self.opposites(step).iter().any(|it| is_there(it));
            if others.len() < 3 || !is_repeat && !is_alone {
                continue;
            }
            for missing in others.iter().flat_map(|it| self.opposites(*it)) {
                // An argument that every step shares, such as `left - 1`, is not a direction, so it must be kept.
                let is_kept = |part: &&str| others.iter().all(|it| self.text(*it).contains(*part));
                let mut shared = self.text(step).split(',').filter(is_kept);
                if is_there(&missing) || shared.any(|part| !missing.contains(part)) {
                    continue;
                }
                let blame = match is_repeat {
                    true => Slip::RepeatedStep.at_cost(PLAIN_COST, self.text(step)),
                    // If two steps lack an opposite, prefer the edit that shortens one: `go(r - 1, c - 1)` to
                    // `go(r, c - 1)`.
                    false if missing.len() < self.text(step).len() => {
                        Slip::OddStep.at_cost(LIKELY_COST, self.text(step))
                    }
                    false => Slip::OddStep.at_cost(2 * LIKELY_COST, self.text(step)),
                };
                self.replace(step, missing, blame);
            }
        }
    }

    /// Like [`Editor::odd_steps`], for directions that are split over two lists, as in `dr = [-1, 1, 0, 0]` and
    /// `dc = [0, 0, 1, 1]`.
    fn odd_offsets(&self) {
        let offsets = |list: Node<'t>| -> Option<Vec<(Node<'t>, i8)>> {
            let items = children(list).into_iter();
            let items = items.map(|it| Some((it, self.plain(it).parse().ok()?)));
            items.collect::<Option<Vec<_>>>().filter(|all| [4, 8].contains(&all.len()))
        };
        let lists: Vec<_> = self.all(&self.kinds.list).filter_map(offsets).collect();
        for (rows, cols) in lists.iter().zip(lists.iter().skip(1)) {
            let steps: Vec<(i8, i8)> =
                rows.iter().zip(cols).map(|(row, col)| (row.1, col.1)).collect();
            let is_repeated = |at: &usize| steps.iter().filter(|it| **it == steps[*at]).count() > 1;
            let opposites = steps.iter().map(|(row, col)| (row.wrapping_neg(), col.wrapping_neg()));
            for missing in opposites.filter(|it| !steps.contains(it)) {
                let Some(at) = (0..steps.len()).rev().find(is_repeated) else { continue };
                let changes = [(rows[at], missing.0), (cols[at], missing.1)];
                let changes = changes.into_iter().filter(|((_, old), new)| old != new);
                let (at_fault, splices): (Vec<_>, Vec<_>) = changes
                    .map(|((item, _), new)| (item, Splice::new(item.byte_range(), new.to_string())))
                    .unzip();
                let step = format!("{:?}", steps[at]);
                self.offer(Slip::RepeatedStep.at_cost(PLAIN_COST, &step), &at_fault, splices);
            }
        }
    }

    /// Swaps `grid[r][c] = 0` with a following `gold = grid[r][c]`, which can only ever read that 0.
    fn late_reads(&self) {
        for body in &self.bodies {
            for (index, pair) in body.statements.windows(2).enumerate() {
                let Some(holes) = self.matches("$a = $b", pair[0]) else { continue };
                let (place, read) = (holes[0].1, &self.tree.text[self.bare(pair[1])]);
                let place_end = pair[0].start_byte() + place.len();
                let is_constant = self.names_in(pair[0]).all(|it| it.start_byte() <= place_end);
                if is_constant && place.ends_with(']') && read.ends_with(&format!("= {place}")) {
                    let swapped = [(index, pair[1]), (index + 1, pair[0])]
                        .map(|(at, other)| self.substitute(body, at, self.text(other)));
                    self.offer(Slip::ReadsTooLate.at_cost(PLAIN_COST, place), pair, swapped);
                }
            }
        }
    }

    /// Where a choice such as `used[i] = True` is repeated after the recursive call, replaces the repeat with its undo.
    fn repeated_choices(&self) {
        for body in &self.bodies {
            for (index, &again) in body.statements.iter().enumerate() {
                let earlier = &body.statements[..index];
                let is_same = |it: &Node<'t>| self.plain(*it) == self.plain(again);
                let Some(choice) = earlier.iter().rposition(is_same) else { continue };
                let explores = |it: &Node<'t>| self.calls_own_function(*it);
                // A change such as `total ^= x` is its own undo.
                let undos = self.inverses(again);
                if let Some(undo) = undos.first().filter(|_| !self.is_one_of(again, &undos))
                    && earlier[choice + 1..].iter().any(explores)
                    && self.is_undo(again)
                {
                    let blame = Slip::RepeatedChoice.at_cost(PLAIN_COST, self.text(again));
                    self.replace(again, undo, blame);
                }
            }
        }
    }

    /// Fixes a single `seen[c - r]` among several `seen[r - c]`, if the function undoes a change to `seen`.
    fn odd_indices(&self) {
        let is_changed = |item: &Node<'t>| {
            self.statement_around(*item).is_some_and(|it| self.is_simple(it) && self.is_undo(it))
        };
        for function in self.all(&self.kinds.function) {
            let items: Vec<Node<'t>> = self
                .all_in(function, &self.kinds.subscript)
                .filter(|it| self.function_around(*it) == Some(function))
                .collect();
            let list_of = |item: Node<'t>| item.named_child(0).map(|list| self.plain(list));
            for &odd in &items {
                let same_list = items.iter().filter(|it| list_of(**it) == list_of(odd));
                let (alike, others): (Vec<Node<'t>>, Vec<Node<'t>>) =
                    same_list.partition(|it| self.plain(**it) == self.plain(odd));
                let [usual, _, ..] = others[..] else { continue };
                if alike.len() == 1
                    && others.iter().all(|it| self.plain(*it) == self.plain(usual))
                    && tokens(odd).count() == tokens(usual).count()
                    // A literal 0 is usually intended, as in `grid[0].size()`.
                    && tokens(odd).all(|it| self.text(it) != "0")
                    && others.iter().chain([&odd]).any(is_changed)
                    // An inner loop that reads `colour[other]` is looking at the other items on purpose.
                    && !self.has_own_variable(odd, usual)
                    && self.can_move_to(usual, odd.start_byte())
                {
                    let blame = Slip::OddIndex.at_cost(PLAIN_COST + 4, self.text(odd));
                    self.replace(odd, self.text(usual), blame);
                }
            }
        }
    }

    /// Whether `code` uses a variable from a loop or other statement that `other` is outside of. For example, `seen[next]`
    /// inside `for next in moves` does, compared with a `seen[here]` before that loop.
    fn has_own_variable(&self, code: Node<'t>, other: Node<'t>) -> bool {
        let scope =
            self.ancestors(code).take_while(|it| !contains(*it, other)).last().unwrap_or(code);
        let mut own = self.names.variables.iter().filter(|it| contains(scope, it.node));
        own.any(|variable| tokens(code).any(|token| self.text(token) == variable.name))
    }

    /// In a function that only ever returns true, or only false, negates one of those.
    fn constant_results(&self) {
        let truths = self.words.booleans();
        for function in self.all(&self.kinds.function) {
            let mut values = self.returned_values(function);
            values.retain(|value| self.called_function(*value) != Some(function));
            values.sort_by_key(Node::start_byte);
            let [first, .., last] = values[..] else { continue };
            let is_every = |truth: &&str| values.iter().all(|it| self.text(*it) == *truth);
            // A function that can reach its end returns nothing there, which counts as false.
            let ends_with_it = self.place_of(last).is_some_and(|(body, index)| {
                body.owner() == function
                    && index + 1 == body.end()
                    && !self.kinds.branch.has(body.statements[index])
                    && !self.kinds.r#loop.has(body.statements[index])
            });
            let Some(at) = truths.iter().position(is_every).filter(|_| ends_with_it) else {
                continue;
            };
            for &value in &values {
                // A search usually starts with `return true` for success, and ends with `return false` for a dead end.
                // So if all are true, the last is the likeliest mistake, and if all are false, the first.
                let is_likely = value == [last, first][at];
                let cost = if is_likely { PLAIN_COST + 4 } else { LIKELY_COST };
                self.replace(value, truths[1 - at], Slip::OneResult.at_cost(cost, truths[at]));
            }
        }
    }

    /// Fixes the odd operator in a bounds check: the `<=` of `r <= 0 || c < 0`, the `>` of `r >= rows || c > cols`, or
    /// the third of `0 <= r < rows and 0 < c < cols`.
    fn odd_bounds(&self, tests: &[Node<'t>]) {
        let bounds_of = |test: &Node<'t>| {
            let parts = Vec::from_iter(test.children(&mut test.walk()));
            let bounds = parts.windows(3).filter(|it| !it[1].is_named());
            Vec::from_iter(bounds.map(|it| (*test, it[1], [it[0], it[2]].map(|it| self.text(it)))))
        };
        let bounds = Vec::from_iter(tests.iter().flat_map(bounds_of));
        let zeros = |sides: [&str; 2]| sides.map(|side| side == "0");
        for &(test, sign, sides) in bounds.iter().filter(|_| bounds.len() >= 4) {
            // An index runs from 0 to just below its limit, so these are the usual signs.
            let (wanted, index) = match (sides[0] == "0", sign.kind()) {
                (false, "<=") => ("<", 0),
                (false, ">") => (">=", 0),
                (true, "<") => ("<=", 1),
                _ => continue,
            };
            if bounds.iter().any(|(_, other, theirs)| {
                other.kind() == wanted
                    && zeros(*theirs) == zeros(sides)
                    && theirs[index] != sides[index]
            }) {
                let splice = Splice::new(sign.byte_range(), wanted);
                self.offer(Slip::OddBound.at_cost(PLAIN_COST, self.text(test)), &[test], [splice]);
            }
        }
    }

    /// The names that look like copy-and-paste leftovers: the second `i` of `row = i; col = i`, and the second `m` of
    /// `x < m and y < m`.
    pub(super) fn left_over_names(&self) -> Vec<Range<usize>> {
        let mut pairs: Vec<(Node<'t>, Node<'t>)> = Vec::new();
        for body in &self.bodies {
            let assignments = body.statements.windows(2).map(|pair| (pair[0], pair[1]));
            let is_copy = |it: Node<'t>| self.matches("$a = $b", it).is_some();
            pairs.extend(assignments.filter(|(one, other)| is_copy(*one) && is_copy(*other)));
        }
        for chain in self.all(&self.kinds.binary).filter(|it| is_whole_chain(*it)) {
            let tests = comparisons_in(chain);
            for (at, &second) in tests.iter().enumerate() {
                pairs.extend(tests[..at].iter().map(|first| (*first, second)));
            }
        }
        let left_over = |(first, second): (Node<'t>, Node<'t>)| {
            let [first, second] = [first, second].map(|it| Vec::from_iter(tokens(it)));
            let differ =
                |(one, other): &(&Node<'t>, &Node<'t>)| self.text(**one) != self.text(**other);
            let differences: Vec<_> = first.iter().zip(&second).filter(differ).collect();
            let is_name = |it: Node<'t>| self.names.is_name(it);
            // In `c >= len(grid)` and `c >= grid.length`, the last name is not the last token.
            let last = *second.iter().rfind(|it| is_name(**it))?;
            let [(_, changed)] = differences[..] else { return None };
            (first.len() == second.len() && is_name(*changed) && *changed != last)
                .then(|| last.byte_range())
        };
        pairs.into_iter().filter_map(left_over).chain(self.repeated_limits()).collect()
    }

    /// The limit that an inner loop shares with its outer loop, such as the second `n` of `for r in range(n)` and
    /// `for c in range(n)`. Over a grid, the inner loop needs the number of columns.
    fn repeated_limits(&self) -> Vec<Range<usize>> {
        let header = |own: Node<'t>| {
            let end = own.child_by_field_name("body").map_or(0, |body| body.start_byte());
            self.names_in(own).filter(move |it| it.end_byte() <= end)
        };
        let mut limits = Vec::new();
        for body in self.bodies.iter().filter(|it| self.kinds.r#loop.has(it.owner())) {
            let &[inner] = &body.statements[..] else { continue };
            let counter = header(body.owner()).next().map(|it| self.text(it));
            let is_shared = |name: &Node<'t>| {
                Some(self.text(*name)) != counter
                    && self.names.is_variable(self.text(*name))
                    && header(body.owner()).any(|it| self.text(it) == self.text(*name))
                    && !self.tree.text[name.end_byte()..].starts_with('[')
            };
            if self.kinds.r#loop.has(inner) {
                limits.extend(header(inner).filter(is_shared).map(|it| it.byte_range()));
            }
        }
        limits
    }
}

/// The comparisons that a chain of `and` and `or` joins.
fn comparisons_in(chain: Node<'_>) -> Vec<Node<'_>> {
    operands(chain).into_iter().filter(|it| is_comparison(*it)).collect()
}
