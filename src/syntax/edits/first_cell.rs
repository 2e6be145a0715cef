//! The edit that checks a grid's first cell. A search that tests each neighbour before it moves there never tests the
//! cell that it starts on.

use super::code::{distinct, is_comparison};
use super::{Editor, Slip};
use crate::syntax::Node;

impl<'t> Editor<'t> {
    /// For a test such as `maze[r][c] == 0`, makes each function that can see `maze` return at once if that test fails
    /// for `maze[0][0]`, or if it holds.
    pub(super) fn check_first_cell(&self) {
        let tests =
            distinct(self.all(&self.kinds.subscript).filter_map(|it| self.for_first_cell(it)));
        let is_outer = |function: Node<'t>| {
            self.kinds.function.has(function)
                && !self.within(function).any(|it| self.called_function(it) == Some(function))
        };
        for body in self.bodies.iter().filter(|body| is_outer(body.owner())) {
            let gap = self.start_of(body).min(body.end() - 1);
            let (offset, words) = (body.offset(gap), self.words);
            let mut exits = self.exits(body.owner(), offset);
            let failures = ["-1", &words.nothing].into_iter().filter(|it| !it.is_empty());
            exits.extend(failures.map(|value| self.statement(&format!("return {value}"))));
            for (grid, test) in
                tests.iter().filter(|(grid, _)| self.names.visible(offset).contains(grid))
            {
                let cell = format!("{grid}[0][0]");
                // A file that names the cell has not forgotten it, so its fault is in what it does there.
                if self.tree.text.contains(&cell) {
                    continue;
                }
                for (test, exit) in
                    exits.iter().flat_map(|exit| [(test.clone(), exit), (self.negated(test), exit)])
                {
                    if let Some(splice) = self.insert(body, gap, &self.guarded(&test, exit)) {
                        self.offer(
                            Slip::UncheckedStart.at_cost(30, &cell),
                            &[body.statements[gap]],
                            [splice],
                        );
                    }
                }
            }
        }
    }

    /// If the node is a cell that is tested, returns its grid and the same test of the first cell.
    fn for_first_cell(&self, cell: Node<'t>) -> Option<(&'t str, String)> {
        let grid = self.matches("$a[$b][$c]", cell)?[0].1;
        let test = cell.parent().filter(|it| is_comparison(*it)).unwrap_or(cell);
        let is_with_constant = self
            .within(test)
            .filter(|it| it.start_byte() >= cell.end_byte())
            .all(|it| !self.names.is_name(it));
        let first = self.text(test).replacen(self.text(cell), &format!("{grid}[0][0]"), 1);
        (self.is_test(test) && is_with_constant && test.start_byte() == cell.start_byte())
            .then_some((grid, first))
    }
}
