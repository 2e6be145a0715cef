//! The edit that makes a search stop at its first solution. Without it, a search that fills in a board goes on and
//! undoes the solution that it has found.

use super::body::Body;
use super::{Editor, Slip};
use crate::syntax::declarations::result;
use crate::syntax::{Node, Splice};

impl<'t> Editor<'t> {
    /// Makes a recursive function that returns no value report success. Its base case returns true, each recursive call
    /// passes that on, and every other way out returns false.
    pub(super) fn report_success(&self) {
        for function in self.all(&self.kinds.function) {
            let bodies: Vec<&Body<'t>> = self.bodies_of(function).collect();
            let places =
                || bodies.iter().flat_map(|body| (0..body.end()).map(move |index| (*body, index)));
            let is_recursion = |(body, index): &(&Body<'t>, usize)| {
                let statement = body.statements[*index];
                statement.named_child(0).is_some_and(|call| {
                    call.byte_range() == self.bare(statement)
                        && self.called_function(call) == Some(function)
                })
            };
            let calls: Vec<_> = places().filter(is_recursion).collect();
            let statements = || places().map(|(body, index)| body.statements[index]);
            let exits: Vec<Node<'t>> =
                statements().filter(|it| &self.tree.text[self.bare(*it)] == "return").collect();
            let is_undone = |(body, index): &(&Body<'t>, usize)| {
                body.statements[index + 1..].iter().any(|it| self.is_undo(*it))
            };
            if calls.iter().any(is_undone) && statements().all(|it| self.returned(it).is_none()) {
                for base_case in &exits {
                    self.succeed_at(*base_case, &exits, &calls, (function, bodies[0]));
                }
            }
        }
    }

    fn succeed_at(
        &self,
        base_case: Node<'t>,
        exits: &[Node<'t>],
        calls: &[(&Body<'t>, usize)],
        (function, whole): (Node<'t>, &Body<'t>),
    ) {
        let [yes, no] = self.words.booleans().map(|value| self.returning(value));
        let mut splices = Vec::from_iter(exits.iter().map(|exit| {
            Splice::new(exit.byte_range(), if *exit == base_case { &yes } else { &no })
        }));
        let mut at_fault = vec![base_case];
        for &(body, index) in calls {
            let statement = body.statements[index];
            let call = &self.tree.text[self.bare(statement)];
            splices.push(self.substitute(body, index, &self.guarded(call, &yes)));
            at_fault.push(statement);
        }
        splices.extend(self.insert(whole, whole.end(), &no));
        let header = result(function).map(|declared| (declared.byte_range(), self.text(declared)));
        let retyped = self.dialect.results.reporting.iter().find_map(|(old, new)| {
            let (range, _) = header.clone().filter(|(_, declared)| declared.ends_with(old))?;
            Some(Splice::new(range.end - old.len()..range.end, new))
        });
        if retyped.is_some() || !self.tree.is_compiled() {
            splices.extend(retyped);
            let name = self.tree.name_of(function).unwrap_or("the search");
            self.offer(Slip::NeverStops.at_cost(22, name), &at_fault, splices);
        }
    }
}
