//! Helpers that all kinds of edits share, for inspecting code and for writing new code.

use std::collections::HashMap;
use std::ops::Range;

use super::Editor;
use super::body::Body;
use crate::syntax::kinds::KindSet;
use crate::syntax::snippet::{Holes, fill, without_spaces, words};
use crate::syntax::walk::is_wrapper;
use crate::syntax::{Node, Splice, Tree, children, contains, descendants, first_field, leaves};

const JUMPS: [&str; 5] = ["return", "break", "continue", "throw", "raise"];
/// Deeper nodes are not edited. Finding a node's parent takes O(depth), and hand-written code is never this deep.
const MAX_DEPTH: usize = 60;

/// The nodes that edits may change, which excludes comments, types and the insides of strings. Unless the file is a
/// whole program, it also excludes the learner's demo code: `main`, and top-level statements that define nothing.
pub(super) fn editable_nodes<'t>(tree: &'t Tree<'_>, is_program: bool) -> Vec<Node<'t>> {
    let kinds = tree.kinds();
    let is_demo = |node: Node<'_>| {
        let defines = |node: Node<'_>| kinds.definition.has(node) || kinds.declaration.has(node);
        !defines(node) && !children(node).first().is_some_and(|first| kinds.assignment.has(*first))
    };
    // A script's top level is a body like any other, where statements may be added and moved.
    let mut nodes = Vec::from_iter((is_program && !tree.is_compiled()).then(|| tree.root()));
    let top = children(tree.root()).into_iter().rev().filter(|node| is_program || !is_demo(*node));
    let mut pending: Vec<(Node<'t>, usize)> = top.map(|node| (node, 0)).collect();
    while let Some((node, depth)) = pending.pop() {
        let is_main = kinds.function.has(node) && tree.name_of(node) == Some("main");
        if node.is_extra() || kinds.opaque.has(node) || is_main && !is_program || depth > MAX_DEPTH
        {
            continue;
        }
        nodes.extend(Some(node).filter(|node| kinds.item(*node) == *node && !is_wrapper(*node)));
        if !kinds.text.has(node) {
            let inner: Vec<Node<'t>> = node.children(&mut node.walk()).collect();
            pending.extend(inner.into_iter().rev().map(|child| (child, depth + 1)));
        }
    }
    nodes
}

pub(super) fn parents<'t>(tree: &'t Tree<'_>) -> HashMap<usize, Node<'t>> {
    let (mut parents, mut pending) = (HashMap::new(), vec![tree.root()]);
    while let Some(node) = pending.pop() {
        for child in node.children(&mut node.walk()) {
            parents.insert(child.id(), node);
            pending.push(child);
        }
    }
    parents
}

/// The first token that is directly in the node, such as the `+` of a sum.
pub(super) fn operator(node: Node<'_>) -> &str {
    node.children(&mut node.walk()).find(|child| !child.is_named()).map_or("", |token| token.kind())
}

pub(super) fn is_logical(node: Node<'_>) -> bool {
    matches!(operator(node), "&&" | "||" | "and" | "or")
}

/// Whether the node is the outermost `and` or `or` of a condition.
pub(super) fn is_whole_chain(node: Node<'_>) -> bool {
    is_logical(node) && !node.parent().is_some_and(is_logical)
}

/// The tests that a chain of `and` and `or` joins, in order.
pub(super) fn operands(chain: Node<'_>) -> Vec<Node<'_>> {
    let (mut found, mut pending) = (Vec::new(), vec![chain]);
    while let Some(node) = pending.pop() {
        match is_logical(node) {
            true => pending.extend(children(node).into_iter().rev()),
            false => found.push(node),
        }
    }
    found
}

/// The operands of a run of one binary operator, in order: `a`, `b` and `c * d` for `a + b + c * d`.
pub(super) fn terms(run: Node<'_>) -> Vec<Node<'_>> {
    let is_link = |node: Node<'_>| node.kind() == run.kind() && operator(node) == operator(run);
    let links = std::iter::successors(Some(run), |it| it.named_child(0).filter(|_| is_link(*it)));
    let mut terms = Vec::from_iter(
        links.filter_map(|it| if is_link(it) { children(it).pop() } else { Some(it) }),
    );
    terms.reverse();
    terms
}

/// The node's tokens, without semicolons.
pub(super) fn tokens(code: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    leaves(code).filter(|it| it.kind() != ";")
}

pub(super) fn is_comparison(node: Node<'_>) -> bool {
    let operators =
        ["==", "!=", "===", "!==", "<", "<=", ">", ">=", "in", "not in", "is", "is not"];
    operators.contains(&operator(node))
}

pub(super) fn is_jump(code: &str) -> bool {
    words(code).next().is_some_and(|word| JUMPS.contains(&word) && code.starts_with(word))
}

pub(super) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.child_by_field_name("arguments").map(children).unwrap_or_default()
}

/// Removes duplicates, keeping the first occurrence of each item.
pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

impl<'t> Editor<'t> {
    pub(super) fn text(&self, node: Node<'_>) -> &'t str {
        self.tree.text_of(node)
    }

    /// The node's text without spaces, for comparing code.
    pub(super) fn plain(&self, node: Node<'t>) -> String {
        without_spaces(self.text(node))
    }

    pub(super) fn parent(&self, node: Node<'_>) -> Option<Node<'t>> {
        self.parents.get(&node.id()).copied()
    }

    /// `node` and everything around it, innermost first.
    pub(super) fn ancestors(&self, node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        std::iter::successors(Some(node), |inner| self.parent(*inner)).filter(|it| !is_wrapper(*it))
    }

    /// The length expression that `node` is in, such as the `len(grid)` around `grid`.
    pub(super) fn length_around(&self, node: Node<'t>) -> Option<Node<'t>> {
        self.ancestors(node).take(3).find(|outer| self.names.is_length(*outer))
    }

    pub(super) fn all(&self, kinds: &'t KindSet) -> impl Iterator<Item = Node<'t>> {
        self.nodes.iter().copied().filter(|node| kinds.has(*node))
    }

    pub(super) fn within(&self, outer: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        let first = self.nodes.partition_point(|node| node.start_byte() < outer.start_byte());
        let rest = self.nodes[first..].iter().copied();
        rest.take_while(move |node| node.start_byte() < outer.end_byte())
            .filter(move |node| contains(outer, *node))
    }

    /// The editable nodes of these kinds in `outer`.
    pub(super) fn all_in(
        &self,
        outer: Node<'t>,
        kinds: &'t KindSet,
    ) -> impl Iterator<Item = Node<'t>> {
        self.within(outer).filter(|node| kinds.has(*node))
    }

    pub(super) fn names_in(&self, outer: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        self.within(outer).filter(|node| self.names.is_name(*node))
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = Node<'t>> {
        self.bodies.iter().flat_map(|body| &body.statements).copied()
    }

    /// The function's own body and those of its loops and branches, but not those of nested functions.
    pub(super) fn bodies_of(&self, function: Node<'t>) -> impl Iterator<Item = &Body<'t>> {
        self.bodies.iter().filter(move |body| self.function_around(body.node) == Some(function))
    }

    /// Whether the node is a binary expression with one of these operators.
    pub(super) fn is_binary(&self, node: Node<'_>, operators: &[&str]) -> bool {
        self.kinds.binary.has(node) && operators.contains(&operator(node))
    }

    /// Whether the node is a comparison, or joins conditions with `and` or `or`.
    pub(super) fn is_boolean(&self, node: Node<'_>) -> bool {
        self.kinds.binary.has(node) && (is_logical(node) || is_comparison(node))
    }

    /// A statement without its semicolon.
    pub(super) fn bare(&self, statement: Node<'_>) -> Range<usize> {
        statement.start_byte()
            ..statement.start_byte() + self.text(statement).trim_end_matches(';').len()
    }

    pub(super) fn matches(&self, snippet: &'t str, node: Node<'_>) -> Option<Holes<'t>> {
        self.matcher.matches(snippet, self.bare(node))
    }

    pub(super) fn function_around(&self, node: Node<'t>) -> Option<Node<'t>> {
        self.ancestors(node).skip(1).find(|outer| self.kinds.function.has(*outer))
    }

    pub(super) fn parameter_names(&self, function: Node<'t>) -> Vec<&'t str> {
        self.names.parameters(function).iter().map(|parameter| parameter.name).collect()
    }

    /// The innermost loop around `node`, within the same function.
    pub(super) fn loop_around(&self, node: Node<'t>) -> Option<Node<'t>> {
        let mut around =
            self.ancestors(node).skip(1).take_while(|outer| !self.kinds.function.has(*outer));
        around.find(|outer| self.kinds.r#loop.has(*outer))
    }

    /// The variable of the loop whose body this node is in.
    pub(super) fn counter_around(&self, node: Node<'t>) -> Option<&'t str> {
        let around = self.loop_around(node).filter(|_| !self.is_in_loop_header(node))?;
        self.names_in(around).next().map(|name| self.text(name))
    }

    pub(super) fn is_in_loop_header(&self, node: Node<'t>) -> bool {
        let body = self.loop_around(node).and_then(|outer| outer.child_by_field_name("body"));
        body.is_some_and(|body| node.end_byte() <= body.start_byte())
    }

    /// The name of the called function, without its object: `push` in `path.push(x)`.
    pub(super) fn callee(&self, call: Node<'_>) -> &'t str {
        let called = first_field(call, &["name", "function"]);
        let text = called.map_or("", |called| self.text(called));
        words(text).next_back().unwrap_or_default()
    }

    /// The arguments that a call adds to a collection: the `x` of `out.append(x)` or of `append(out, x)`.
    pub(super) fn stored_by(&self, call: Node<'t>) -> Vec<Node<'t>> {
        if !self.kinds.call.has(call)
            || !self.dialect.stores.iter().any(|it| it == self.callee(call))
        {
            return Vec::new();
        }
        let is_function =
            call.child_by_field_name("function").is_some_and(|it| self.kinds.name.has(it));
        arguments(call).into_iter().skip(usize::from(is_function)).collect()
    }

    /// If `node` calls a function that this file defines, returns that function.
    pub(super) fn called_function(&self, node: Node<'t>) -> Option<Node<'t>> {
        if !self.kinds.call.has(node) {
            return None;
        }
        // A lambda may recurse by taking itself as a parameter, as in `self(self, row + 1)`.
        let callee = self.callee(node);
        let itself = self.function_around(node).filter(|_| callee == "self");
        itself.or_else(|| self.names.function(callee))
    }

    pub(super) fn is_recursive_call(&self, node: Node<'t>) -> bool {
        self.called_function(node).is_some_and(|function| contains(function, node))
    }

    pub(super) fn has_recursive_call(&self, code: Node<'t>) -> bool {
        self.within(code).any(|node| self.is_recursive_call(node))
    }

    /// The calls of `function` that are in `code`.
    pub(super) fn calls_of(
        &self,
        function: Node<'t>,
        code: Node<'t>,
    ) -> impl Iterator<Item = Node<'t>> {
        self.within(code).filter(move |node| self.called_function(*node) == Some(function))
    }

    /// The call that has this node as an argument. It only looks two levels up, so it also finds the call for the
    /// `path` of `path.pop()` in most grammars.
    pub(super) fn call_around(&self, argument: Node<'t>) -> Option<Node<'t>> {
        self.ancestors(argument).nth(2).filter(|it| self.kinds.call.has(*it))
    }

    /// Pairs each argument with the name of its parameter. Empty unless this file defines the called function.
    pub(super) fn named_arguments(&self, call: Node<'t>) -> Vec<(Node<'t>, &'t str)> {
        let names = self.called_function(call).map(|function| self.parameter_names(function));
        arguments(call).into_iter().zip(names.unwrap_or_default()).collect()
    }

    /// The name of the parameter that this argument is passed for.
    pub(super) fn parameter_for(&self, argument: Node<'t>) -> Option<&'t str> {
        let pairs = self.named_arguments(self.call_around(argument)?);
        pairs.into_iter().find_map(|(given, name)| (given == argument).then_some(name))
    }

    /// Whether the node is an argument of a recursive call, in a function that has a parameter called `name`.
    pub(super) fn passes_on(&self, argument: Node<'t>, name: &str) -> bool {
        self.call_around(argument).is_some_and(|call| self.is_recursive_call(call))
            && self
                .function_around(argument)
                .is_some_and(|it| self.parameter_names(it).contains(&name))
    }

    /// Whether `code` calls any function that this file defines.
    pub(super) fn calls_own_function(&self, code: Node<'t>) -> bool {
        descendants(code).any(|node| self.called_function(node).is_some())
    }

    /// Whether every variable that `code` uses, apart from those that it declares, is in scope at `offset`.
    pub(super) fn can_move_to(&self, code: Node<'t>, offset: usize) -> bool {
        let visible = self.names.visible(offset);
        let variables = &self.names.variables;
        let is_own =
            |name: &str| variables.iter().any(|it| it.name == name && contains(code, it.node));
        self.names_in(code).map(|node| self.text(node)).all(|name| {
            visible.contains(&name)
                || is_own(name)
                || !self.names.is_variable(name)
                || self.names.is_function(name)
        })
    }

    /// The splices that exchange two pieces of code.
    pub(super) fn exchange(&self, one: Node<'t>, other: Node<'t>) -> [Splice; 2] {
        [(one, other), (other, one)].map(|(old, new)| Splice::new(old.byte_range(), self.text(new)))
    }

    pub(super) fn statement(&self, code: &str) -> String {
        format!("{code}{}", self.words.end)
    }

    pub(super) fn returning(&self, value: &str) -> String {
        self.statement(&format!("return {value}"))
    }

    pub(super) fn guarded(&self, test: &str, then: &str) -> String {
        self.snippet(&self.words.guard, &[("test", test), ("then", then)])
    }

    /// Like [`Editor::guarded`], but `then` may be several statements.
    pub(super) fn block_if(&self, test: &str, then: &str) -> String {
        if !then.contains('\n') {
            return self.guarded(test, then);
        }
        let unit = self.indent_unit();
        let then = then.replace('\n', &format!("\n{unit}"));
        match self.words.guard.contains('\n') {
            true => self.guarded(test, &then),
            false => {
                let head = self.guarded(test, "");
                format!("{} {{\n{unit}{then}\n}}", head.trim_end_matches(['{', '}', ' ']))
            }
        }
    }

    /// Writes a comparison. `==` and `!=` become `===` and `!==` in a language that prefers those.
    pub(super) fn comparison(&self, left: &str, relation: &str, right: &str) -> String {
        let strict = if ["==", "!="].contains(&relation) { &self.words.equals[2..] } else { "" };
        format!("{left} {relation}{strict} {right}")
    }

    /// Fills in a snippet, and converts its tabs to this file's indentation.
    pub(super) fn snippet(&self, snippet: &str, holes: &[(&str, &str)]) -> String {
        fill(&snippet.replace('\t', self.indent_unit()), holes)
    }

    /// Writes the negation of a condition.
    pub(super) fn negated(&self, test: &str) -> String {
        let is_simple = test.split(['(', '[']).next().is_some_and(|head| !head.contains(' '))
            && !test.contains(['<', '>', '=']);
        match test.split_once(" in ") {
            Some((item, list)) if self.dialect.is_indented && !test.contains(" not ") => {
                format!("{item} not in {list}")
            }
            _ if is_simple => format!("{}{test}", self.words.not),
            _ => format!("{}({test})", self.words.not),
        }
    }
}
