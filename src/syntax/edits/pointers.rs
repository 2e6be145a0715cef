//! For a language such as Go that passes by value: turns a parameter into a pointer, so that the caller sees changes.

use super::code::arguments;
use super::names::Variable;
use super::{Editor, Slip};
use crate::syntax::{Node, Splice, contains};

impl<'t> Editor<'t> {
    pub(super) fn pointers(&self) {
        if !self.dialect.has_pointer_parameters {
            return;
        }
        // A closure's type is also written in its variable's declaration, so only named functions are changed.
        for function in self.all(&self.kinds.function) {
            if function.child_by_field_name("name").is_some() {
                for (position, parameter) in self.names.parameters(function).iter().enumerate() {
                    self.pass_pointer(function, position, parameter);
                }
            }
        }
    }

    fn pass_pointer(
        &self,
        function: Node<'t>,
        position: usize,
        parameter: &Variable<'t>,
    ) -> Option<()> {
        let Variable { name, node, .. } = *parameter;
        let is_it = |used: &Node<'t>| self.names.is_name(*used) && self.text(*used) == name;
        let changes_it = |change: &Node<'t>| {
            self.kinds.assignment.has(*change)
                && self.kinds.parts(*change).first().is_some_and(is_it)
        };
        let change = self.within(function).find(changes_it)?;
        let ty = node
            .parent()?
            .child_by_field_name("type")
            .filter(|ty| node.next_sibling() == Some(*ty) && node.prev_sibling().is_none())?;
        let calls = self.calls_of(function, self.tree.root());
        let given: Vec<Node<'t>> =
            calls.map(|call| arguments(call).get(position).copied()).collect::<Option<_>>()?;
        let is_passed_on = |argument: &Node<'t>| is_it(argument) && contains(function, *argument);
        if given.is_empty() || !given.iter().all(|it| self.names.is_name(*it)) {
            return None;
        }
        let before = |node: Node<'t>, sign: &str| Splice::insertion(node.start_byte(), sign);
        let mut splices = vec![before(ty, "*")];
        splices.extend(given.iter().filter(|it| !is_passed_on(it)).map(|it| before(*it, "&")));
        for used in
            self.within(function).filter(|it| is_it(it) && *it != node && !given.contains(it))
        {
            let is_looked_into = self.tree.text[used.end_byte()..].starts_with(['[', '.']);
            let code = if is_looked_into { format!("(*{name})") } else { format!("*{name}") };
            splices.push(Splice::new(used.byte_range(), code));
        }
        self.offer(Slip::WorksOnCopy.at_cost(18, name), &[node, change], splices);
        Some(())
    }
}
