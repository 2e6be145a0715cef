//! The functions of a file that can be traced, and their call graph.

use std::collections::BTreeSet;

use super::recipe::Recipe;
use crate::syntax::declarations::{declared, holder, last_name, own_name, parameters, receiver};
use crate::syntax::{Node, Tree, ancestors, descendants, field_of, first_field, line_of};

pub(super) struct Function<'t> {
    pub node: Node<'t>,
    pub body: Node<'t>,
    pub name: &'t str,
    /// The line of its name, counted from 1.
    line: usize,
    /// It is anonymous, such as a lambda, and `name` is that of the variable which holds it.
    pub is_value: bool,
    pub parameters: Vec<Node<'t>>,
    /// The parameter through which it calls itself, as in `self(self, row + 1)`.
    pub itself: Option<&'t str>,
    /// The names that its body calls, and the other names in its body.
    pub called: BTreeSet<&'t str>,
    pub used: BTreeSet<&'t str>,
}

/// A nested function comes after the one around it.
pub(super) fn functions<'t>(tree: &'t Tree<'_>, recipe: &Recipe) -> Vec<Function<'t>> {
    tree.kinds()
        .function
        .find_in(tree.root())
        .filter(|node| !tree.kinds().untraced.has(*node) && can_call_tracer(tree, recipe, *node))
        .filter_map(|node| Function::read(tree, node))
        .collect()
}

/// False in code that runs at compile time, and in a function or declaration with one of the `barred` modifiers.
pub(super) fn can_call_tracer(tree: &Tree<'_>, recipe: &Recipe, node: Node<'_>) -> bool {
    let kinds = tree.kinds();
    let is_barred = |node: Node<'_>| {
        let mut cursor = node.walk();
        let in_front = (0..).zip(node.children(&mut cursor));
        let mut modifiers = in_front.filter(|(at, _)| node.field_name_for_child(*at).is_none());
        modifiers.any(|(_, modifier)| {
            let mut words = tree.text_of(modifier).split_whitespace();
            !modifier.is_extra() && words.any(|word| recipe.barred.iter().any(|it| it == word))
        })
    };
    !ancestors(node).any(|outer| {
        kinds.constant.has(outer)
            || (kinds.function.has(outer) || kinds.declaration.has(outer)) && is_barred(outer)
    })
}

/// The name of the called function, without its object: `go` in `self.go(1)`.
pub(super) fn callee<'t>(tree: &Tree<'_>, call: Node<'t>) -> Option<Node<'t>> {
    last_name(tree, first_field(call, &["function", "name"])?)
}

impl<'t> Function<'t> {
    /// Returns `None` for a function with no body, or with no name by which it could call itself.
    fn read(tree: &'t Tree<'_>, node: Node<'t>) -> Option<Function<'t>> {
        let body = node.child_by_field_name("body")?;
        let parameters: Vec<Node<'t>> =
            receiver(node).into_iter().chain(parameters(node)).collect();
        let calls = tree.kinds().call.find_in(body);
        let callees: Vec<Node<'t>> = calls.filter_map(|call| callee(tree, call)).collect();
        let callee_ids: BTreeSet<usize> = callees.iter().map(Node::id).collect();
        let is_variable = |node: &Node<'t>| {
            let is_of_this = |owner: Node<'t>| tree.text_of(owner) == "this";
            tree.kinds().reference.has(*node)
                || tree.kinds().field.has(*node)
                    && node.prev_named_sibling().is_some_and(is_of_this)
        };
        let used =
            descendants(body).filter(|node| is_variable(node) && !callee_ids.contains(&node.id()));
        let used: BTreeSet<&str> = used.map(|node| tree.text_of(node)).collect();
        let called: BTreeSet<&str> = callees.iter().map(|node| tree.text_of(*node)).collect();

        let is_called_directly = |name: &&str| {
            callees.iter().any(|callee| {
                tree.text_of(*callee) == *name && field_of(*callee) == Some("function")
            })
        };
        let first = parameters.first().and_then(|first| declared(tree, *first).pop());
        let itself = first.map(|name| tree.text_of(name)).filter(is_called_directly);
        let line = line_of(own_name(tree, node).unwrap_or(node));
        let own_name = own_name(tree, node).map(|name| tree.text_of(name));
        let held = |node| holder(tree, node).map(|name| tree.text_of(name));
        // As in `const dfs = memoised((row) => dfs(row + 1))`.
        let wrapped = || {
            let call = node.parent()?.parent().filter(|call| tree.kinds().call.has(*call));
            held(call?).filter(|name| called.contains(name))
        };
        let name = own_name.or_else(|| held(node)).or_else(wrapped).or(itself)?;
        let is_value = own_name.is_none();
        Some(Function { node, body, name, line, is_value, parameters, itself, called, used })
    }

    /// The function's identifier in the tracer's output: `name:first_line:last_line`.
    pub fn key(&self) -> String {
        let name: String = self.name.chars().filter(|c| !" \t\r\n:\"\\".contains(*c)).collect();
        format!("{name}:{}:{}", self.line, self.body.end_position().row + 1)
    }

    fn mentions(&self, other: &Function<'_>) -> bool {
        self.called.contains(other.name) || self.used.contains(other.name)
    }

    /// The indices in `all` of the functions that it may call, directly or indirectly. Only names are compared, so this
    /// can include too many.
    pub fn reach(&self, all: &[Function<'_>]) -> BTreeSet<usize> {
        let (mut reached, mut unseen) = (BTreeSet::new(), vec![self]);
        while let Some(function) = unseen.pop() {
            let next = all.iter().enumerate().filter(|(_, other)| function.mentions(other));
            unseen.extend(next.filter(|(at, _)| reached.insert(*at)).map(|(_, other)| other));
        }
        reached
    }

    /// Whether the source alone shows that it calls itself. Other recursion is detected at run time.
    pub fn plainly_calls_itself(&self, tree: &Tree<'_>, all: &[Function<'_>]) -> bool {
        let is_unique = all.iter().filter(|other| other.name == self.name).count() == 1;
        let is_of_itself = |call: Node<'_>| {
            let Some(name) = callee(tree, call) else { return false };
            let owner = &tree.text[call.start_byte()..name.start_byte()];
            match (owner.trim_end_matches(['.', ':', '-', '>']), tree.text_of(name)) {
                ("" | "self" | "Self" | "this" | "Solution", name) if name == self.name => {
                    is_unique
                }
                ("", name) => self.itself == Some(name) && self.used.contains(name),
                _ => false,
            }
        };
        tree.kinds().call.find_in(self.body).any(is_of_itself)
    }
}
