//! The edit that checks a grid's first cell. A search that tests each neighbour before it moves there never tests the
//! cell that it starts on.

use super::code::{distinct, is_comparison};
use super::{Editor, Slip};
use crate::syntax::Node;

impl<'t> Editor<'t> {
    /// For a test such as `maze[r][c] == 0`, adds `if maze[0][0] == 0: return` or its negation at the start of each
    /// function that can see `maze` and does not call itself.
    pub(super) fn check_first_cell(&self) {
        let tests =
            distinct(self.all(&self.kinds.subscript).filter_map(|it| self.for_first_cell(it)));
        let is_outer = |function: Node<'t>| {
            self.kinds.function.has(function) && self.calls_of(function, function).next().is_none()
        };
        for body in self.bodies.iter().filter(|body| is_outer(body.owner())) {
            let gap = self.start_of(body).min(body.end() - 1);
            let (offset, words) = (body.offset(gap), self.words);
            let mut exits = self.exits(body.owner(), offset);
            let failures = ["-1", &words.nothing].into_iter().filter(|it| !it.is_empty());
            exits.extend(failures.map(|value| self.returning(value)));
            for (grid, test) in
                tests.iter().filter(|(grid, _)| self.names.visible(offset).contains(grid))
            {
                let cell = format!("{grid}[0][0]");
                // If the file mentions `maze[0][0]` already, the check is not missing, though it may be wrong.
                if self.tree.text.contains(&cell) {
                    continue;
                }
                let blame = Slip::UncheckedStart.at_cost(30, &cell);
                for exit in &exits {
                    for code in [self.guarded(test, exit), self.guarded(&self.negated(test), exit)]
                    {
                        self.add(body, gap, &code, blame, &[body.statements[gap]]);
                    }
                }
            }
        }
    }

    /// If the node is a cell that is tested, returns its grid and the same test of the first cell.
    fn for_first_cell(&self, cell: Node<'t>) -> Option<(&'t str, String)> {
        let grid = self.matches("$a[$b][$c]", cell)?[0].1;
        let test = cell.parent().filter(|it| is_comparison(*it)).unwrap_or(cell);
        let is_with_constant = self.names_in(test).all(|it| it.start_byte() < cell.end_byte());
        let first = self.text(test).replacen(self.text(cell), &format!("{grid}[0][0]"), 1);
        (self.is_test(test) && is_with_constant && test.start_byte() == cell.start_byte())
            .then_some((grid, first))
    }
}
