//! The schema of `kinds.toml`, which lists a grammar's node kinds for each construct, such as loops or calls. A
//! language leaves out the constructs that it does not have.

use serde::Deserialize;
use tree_sitter::Node;

use super::walk::{children, descendants, field_of};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kinds {
    // Statements.
    pub block: KindSet,
    /// Simple statements, which only evaluate an expression, assign or call.
    pub statement: KindSet,
    pub r#loop: KindSet,
    /// A loop's header, if the grammar gives it a node of its own, such as Go's `for_clause`.
    pub header: KindSet,
    /// For-each loops over a collection or a range, or their headers. These always terminate.
    pub each: KindSet,
    pub branch: KindSet,
    pub r#else: KindSet,
    /// `switch` statements, whose block holds cases instead of statements.
    pub switch: KindSet,
    /// A statement with a label before it.
    pub label: KindSet,
    pub r#return: KindSet,
    /// Expressions that may return from the function, such as Rust's `?`.
    pub early_return: KindSet,
    /// Nodes that must stay first in a function's body, such as Rust's `#![allow(...)]`.
    pub preamble: KindSet,

    // Definitions.
    pub function: KindSet,
    /// Functions that are never traced.
    pub untraced: KindSet,
    /// Functions that cannot capture the variables of an enclosing function, such as a nested `fn` in Rust.
    pub walled: KindSet,
    /// Nodes that appear among statements but are never moved, such as functions and imports.
    pub definition: KindSet,
    /// Variable declarations.
    pub declaration: KindSet,
    /// Function declarators, such as the `f(int n)` of `int f(int n);`. The grammar also misreads a local variable with
    /// constructor arguments, such as `vector<int> used(n);`, as one.
    pub prototype: KindSet,
    /// Array declarators, such as `a[9]`.
    pub array: KindSet,
    /// Declarators whose variable has the declared type itself, such as `a = 0` or `&a`, but not `a[9]` or `*a`.
    pub whole_value: KindSet,
    /// Pointer declarators, such as `*p`. The fields of such a variable are reached with `->`.
    pub pointer: KindSet,
    /// The parts of a declaration that never hold the variable's name, such as attributes and modifiers.
    pub annotation: KindSet,
    /// Nodes that open a variable scope. In a language with braces, blocks, loops and functions always do.
    pub scope: KindSet,
    /// The bodies of classes. Their variables are in scope above the declaration too.
    pub class: KindSet,
    /// Blocks that hold a class's members instead of statements, written as `KIND.FIELD`.
    pub members: KindSet,
    /// Struct types, which a trace shows field by field, and the node that lists a struct's fields.
    pub r#struct: KindSet,
    pub field_list: KindSet,
    /// Declarators such as `&a` and `*a`. Without `const`, such a parameter can change the caller's value.
    pub shared: KindSet,
    /// Reference types, such as `&T`. One is mutable if it contains `words.mutable` from edits.toml.
    pub reference_type: KindSet,
    pub primitive: KindSet,
    /// A name declares a variable if its parent is a `binder`, such as a parameter list, or if only `pattern` nodes,
    /// such as a tuple pattern, lie between them. Entries of both may be written as `KIND.FIELD`.
    pub binder: KindSet,
    pub pattern: KindSet,

    // Names.
    /// The identifiers that a declaration can introduce, and those that can refer to a variable in an expression.
    pub name: KindSet,
    pub reference: KindSet,
    /// The name of a field.
    pub field: KindSet,
    /// The name of a keyword argument, as `KIND.FIELD`.
    pub keyword: KindSet,

    // Expressions.
    pub call: KindSet,
    pub binary: KindSet,
    pub unary: KindSet,
    pub assignment: KindSet,
    pub subscript: KindSet,
    /// Nodes that hold the indices inside a subscript, such as a slice.
    pub index: KindSet,
    pub member: KindSet,
    pub list: KindSet,
    /// Comma-separated expressions, such as each side of `a, b = b, a`. The grammar wraps a single expression in one
    /// too; [`Kinds::item`] unwraps it.
    pub sequence: KindSet,
    /// The constructor arguments or list items in an initialiser, such as the `{1, 2}` of `int a[] = {1, 2}`.
    pub value_list: KindSet,
    pub number: KindSet,
    pub text: KindSet,
    /// The parentheses around the condition of a branch or a loop.
    pub brackets: KindSet,
    /// Nodes in a condition's place that are not boolean expressions, such as the `let` of Rust's `if let`.
    pub no_test: KindSet,
    /// The `if` clause of a comprehension.
    pub filter: KindSet,
    /// Return values that take their type from the function's return type, such as C++'s `{}`.
    pub untyped: KindSet,
    /// For a language with tail expressions. `tail` lists the branches that supply the value of an `if` or a `match`,
    /// and may use `KIND.FIELD`. `valueless` lists nodes that can end a block without being its value.
    pub tail: KindSet,
    pub valueless: KindSet,

    /// Code that is evaluated at compile time.
    pub constant: KindSet,
    /// Nothing in these is edited.
    pub opaque: KindSet,
}

impl Kinds {
    /// Unwraps a sequence of one item. Returns any other node unchanged.
    pub fn item<'t>(&self, node: Node<'t>) -> Node<'t> {
        let items = if self.sequence.has(node) { children(node) } else { Vec::new() };
        if let [only] = items[..] { only } else { node }
    }

    /// The inverse of [`item`](Kinds::item): the sequence whose only item is `node`, or else `node` itself.
    pub fn whole<'t>(&self, node: Node<'t>) -> Node<'t> {
        let parent = if self.sequence.0.is_empty() { None } else { node.parent() };
        parent.filter(|parent| self.item(*parent) == node).unwrap_or(node)
    }

    /// The [`children`], each as its [`item`](Kinds::item).
    pub fn parts<'t>(&self, node: Node<'t>) -> Vec<Node<'t>> {
        children(node).into_iter().map(|part| self.item(part)).collect()
    }

    /// The node that holds a loop's variables and condition: its header if it has one, or else the loop itself.
    pub fn head<'t>(&self, node: Node<'t>) -> Node<'t> {
        node.named_child(0).filter(|first| self.header.has(*first)).unwrap_or(node)
    }
}

#[derive(Default, Deserialize)]
pub struct KindSet(Vec<String>);

impl KindSet {
    pub fn has(&self, node: Node<'_>) -> bool {
        node.is_named() && self.0.iter().any(|kind| kind == node.kind())
    }

    /// The nodes of these kinds among the [`descendants`] of `node`.
    pub fn find_in<'t>(&self, node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        descendants(node).filter(|inner| self.has(*inner))
    }

    /// Whether the node's parent is of one of these kinds. An entry `KIND.FIELD` also requires the node to be in that
    /// field of the parent.
    pub fn holds(&self, node: Node<'_>) -> bool {
        let parent = if self.0.is_empty() { None } else { node.parent() };
        let Some(parent) = parent else { return false };
        self.0.iter().any(|entry| match entry.split_once('.') {
            Some((kind, field)) => kind == parent.kind() && field_of(node) == Some(field),
            None => entry == parent.kind(),
        })
    }
}
