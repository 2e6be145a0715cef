//! In a language such as Go, an unused variable is a compile error. So an edit that removes a variable's last use has
//! to remove the variable too.

use super::names::Variable;
use super::{Edit, Editor};
use crate::syntax::{Node, Splice, children, field_of, words};

/// A local variable, the places that read it, and the splice that removes it or renames it to `_`.
struct Removal<'t> {
    variable: Variable<'t>,
    reads: Vec<Node<'t>>,
    splice: Splice,
}

impl<'t> Editor<'t> {
    pub(super) fn drop_unused_variables(&self, edits: &mut [Edit]) {
        if self.words.unused.is_empty() {
            return;
        }
        let removals: Vec<Removal<'t>> =
            self.names.variables.iter().filter_map(|it| self.removal(*it)).collect();
        for edit in edits {
            // Go backwards, since removing a declaration may remove the last use of an earlier variable.
            for Removal { variable, reads, splice } in removals.iter().rev() {
                let is_removed = |node: &Node<'t>| {
                    edit.splices.iter().any(|it| it.range.contains(&node.start_byte()))
                };
                let is_written = |new: &Splice| words(&new.text).any(|word| word == variable.name);
                if reads.iter().all(is_removed)
                    && !edit.splices.iter().any(|it| is_written(it) || it.overlaps(splice))
                {
                    edit.splices.push(splice.clone());
                }
            }
        }
    }

    /// Returns `None` for a parameter, a global, or a variable whose declaration may have side effects.
    fn removal(&self, variable: Variable<'t>) -> Option<Removal<'t>> {
        let Variable { name, node, scope } = variable;
        if self.kinds.function.has(scope) || scope == self.tree.root() {
            return None;
        }
        let is_read = |it: &Node<'t>| it.start_byte() > node.start_byte() && self.text(*it) == name;
        let reads: Vec<Node<'t>> = self.names_in(scope).filter(is_read).collect();
        let names = node
            .parent()
            .filter(|it| self.kinds.sequence.has(*it) && field_of(*it) == Some("left"))?;
        let declaration = names.parent()?;
        let is_wanted = |other: &Node<'t>| *other != node && self.text(*other) != self.words.unused;
        let splice = if children(names).iter().any(is_wanted) {
            Splice::new(node.byte_range(), &self.words.unused)
        } else if self.kinds.each.has(declaration) {
            // `for i := range a` becomes `for range a`.
            Splice::new(names.start_byte()..names.next_sibling()?.next_sibling()?.start_byte(), "")
        } else {
            let (body, index) = self.place_of(declaration)?;
            let has_no_effect =
                body.statements[index] == declaration && !self.calls_own_function(declaration);
            has_no_effect.then(|| self.remove(body, index..index + 1))?
        };
        (!reads.is_empty()).then_some(Removal { variable, reads, splice })
    }
}
