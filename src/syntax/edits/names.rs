//! A file's variables and functions: where each is in scope, and a rough guess at its type.

use std::cell::RefCell;
use std::collections::HashMap;

use super::code::{distinct, operator};
use crate::syntax::declarations::{declared, named_results, receiver};
use crate::syntax::snippet::{Matcher, without_spaces};
use crate::syntax::{Node, Tree, ancestors, contains, field_of, first_field};

const RECEIVERS: [&str; 3] = ["self", "this", "cls"];
const NUMBER_METHODS: [&str; 6] = ["abs", "abs_diff", "min", "max", "pow", "to_string"];
/// Only the nearest 24 variables are used at any one place, since each one multiplies the number of edits.
const MAX_VISIBLE: usize = 24;
const MAX_TERMS: usize = 12;

/// A variable's rough type, inferred from how it is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Type {
    Unknown,
    Number,
    Collection,
    Function,
}

#[derive(Clone, Copy)]
pub(super) struct Variable<'t> {
    /// A field is named with its receiver, as in `self.count`.
    pub name: &'t str,
    /// Its name where it is declared, or first assigned.
    pub node: Node<'t>,
    pub scope: Node<'t>,
}

pub(super) struct Names<'t> {
    tree: &'t Tree<'t>,
    /// The names that methods use for their object, such as `self`, `this` or a Go receiver.
    receivers: Vec<&'t str>,
    pub variables: Vec<Variable<'t>>,
    functions: HashMap<&'t str, Node<'t>>,
    types: HashMap<&'t str, Type>,
    /// Lengths and items that the file mentions, such as `len(nums)` and `nums[i]`, with their variables.
    terms: Vec<(Node<'t>, Vec<&'t str>)>,
    /// A cache for [`Names::visible`], keyed by byte offset.
    visible: RefCell<HashMap<usize, Vec<&'t str>>>,
    /// A cache for [`Names::is_name`], keyed by the node's id.
    name_nodes: RefCell<HashMap<usize, bool>>,
}

impl<'t> Names<'t> {
    pub fn new(tree: &'t Tree<'t>, nodes: &[Node<'t>], matcher: &Matcher<'t>) -> Self {
        let dialect = tree.dialect();
        let functions = nodes.iter().filter(|node| tree.kinds().function.has(**node));
        let own_receivers = functions.clone().filter_map(|it| declared(tree, receiver(*it)?).pop());
        let mut names = Names {
            tree,
            receivers: own_receivers.map(|name| tree.text_of(name)).chain(RECEIVERS).collect(),
            variables: Vec::new(),
            functions: functions.filter_map(|node| Some((tree.name_of(*node)?, *node))).collect(),
            types: HashMap::new(),
            terms: Vec::new(),
            visible: RefCell::default(),
            name_nodes: RefCell::default(),
        };
        for &node in nodes {
            let name = tree.text_of(node);
            if let Some(scope) = names.scope_if_declared(node)
                && !names.variables.iter().any(|known| known.name == name && known.scope == scope)
            {
                names.variables.push(Variable { name, node, scope });
                if has_number_type(tree, node) {
                    names.note(name, Type::Number);
                }
            }
            if names.is_name(node) {
                names.note(name, names.type_by_use(node));
            }
            let measured = dialect
                .lengths
                .iter()
                .find_map(|length| matcher.matches(length, node.byte_range()));
            measured.iter().for_each(|holes| names.note(holes[0].1, Type::Collection));
            let is_called = field_of(node) == Some("function");
            if measured.is_some() && !is_called || tree.kinds().subscript.has(node) {
                names.terms.push((node, Vec::new()));
            }
        }
        let used = |term: Node<'t>| {
            let inner = nodes.iter().filter(|node| contains(term, **node) && names.is_name(**node));
            inner.map(|node| tree.text_of(*node)).filter(|name| names.is_variable(name)).collect()
        };
        names.terms = names.terms.iter().map(|(term, _)| (*term, used(*term))).collect();
        names
    }

    fn note(&mut self, name: &'t str, ty: Type) {
        let known = self.types.entry(name).or_insert(ty);
        *known = ty.max(*known);
    }

    pub fn function(&self, name: &str) -> Option<Node<'t>> {
        self.functions.get(name).copied()
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.type_of(name) == Type::Function
    }

    pub fn type_of(&self, name: &str) -> Type {
        let by_use = self.types.get(name).copied().unwrap_or(Type::Unknown);
        if self.functions.contains_key(name) { Type::Function } else { by_use }
    }

    /// The variable whose declaration, or first assignment, has this node as its name.
    pub fn declared_at(&self, node: Node<'t>) -> Option<&Variable<'t>> {
        self.variables.iter().find(|variable| variable.node == node)
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.name == name)
    }

    /// Whether the node is an identifier, or a field such as `self.count`. False for the `b` of `a.b` or `f(b=1)`.
    pub fn is_name(&self, node: Node<'_>) -> bool {
        let is_possible = node.kind() == "identifier" || self.tree.kinds().member.has(node);
        let mut known = self.name_nodes.borrow_mut();
        is_possible && *known.entry(node.id()).or_insert_with(|| self.stands_as_name(node))
    }

    fn stands_as_name(&self, node: Node<'_>) -> bool {
        let follows_a_dot =
            node.prev_sibling().is_some_and(|before| matches!(before.kind(), "." | "::"));
        let is_keyword = self.tree.kinds().keyword.holds(node);
        let is_plain = node.kind() == "identifier" && !RECEIVERS.contains(&self.tree.text_of(node));
        is_plain && !follows_a_dot && !is_keyword || self.is_own_field(node)
    }

    fn is_own_field(&self, node: Node<'_>) -> bool {
        let kinds = self.tree.kinds();
        kinds.member.has(node)
            && !kinds.call.has(node)
            && field_of(node) != Some("function")
            && node
                .named_child(0)
                .is_some_and(|object| self.receivers.contains(&self.tree.text_of(object)))
    }

    fn scope_if_declared(&self, node: Node<'t>) -> Option<Node<'t>> {
        let (dialect, kinds) = (self.tree.dialect(), self.tree.kinds());
        if self.is_own_field(node) {
            return Some(self.tree.root());
        }
        let name = self.tree.text_of(node);
        let is_no_variable = RECEIVERS.contains(&name) || name == dialect.words.unused;
        if !kinds.name.has(node) || is_no_variable || field_of(node) == Some("type") {
            return None;
        }
        // A grammar may read `vector<int> used(n);` as the declaration of a function.
        let is_misread = |inner: &Node<'t>| {
            inner.parent().is_some_and(|parent| kinds.prototype.has(parent))
                && !self.functions.contains_key(name)
        };
        let whole = ancestors(node).find(|inner| {
            !kinds.pattern.holds(*inner) && !kinds.sequence.holds(*inner) && !is_misread(inner)
        })?;
        let is_scope = |outer: &Node<'t>| {
            let by_braces = [&kinds.block, &kinds.r#loop, &kinds.function];
            kinds.scope.has(*outer)
                || !dialect.is_indented && by_braces.iter().any(|kinds| kinds.has(*outer))
        };
        kinds
            .binder
            .holds(whole)
            .then(|| ancestors(node).find(is_scope).unwrap_or(self.tree.root()))
    }

    fn type_by_use(&self, node: Node<'t>) -> Type {
        let kinds = self.tree.kinds();
        let Some(parent) = kinds.whole(node).parent() else { return Type::Unknown };
        if kinds.sequence.has(parent) || kinds.unary.has(parent) && operator(parent) == "*" {
            return Type::Unknown;
        }
        let siblings = kinds.parts(parent);
        let is_first = siblings.first() == Some(&node);
        let is_followed_by = |wanted: &dyn Fn(Node<'t>) -> bool| {
            siblings.last().is_some_and(|last| *last != node && wanted(*last))
        };
        let is_number_method =
            is_followed_by(&|last| NUMBER_METHODS.contains(&self.tree.text_of(last)));
        let numeric_operators =
            ["-", "*", "/", "//", "%", "<", "<=", ">", ">=", "++", "--", "-=", "..", "..="];
        match field_of(node) {
            Some("function") => Type::Function,
            Some("name") if kinds.call.has(parent) => Type::Function,
            Some("right" | "value") if kinds.r#loop.has(parent) => Type::Collection,
            _ if is_first && kinds.subscript.has(parent) => Type::Collection,
            _ if is_first && kinds.member.has(parent) && !is_number_method => Type::Collection,
            _ if is_first
                && !kinds.list.has(parent)
                && is_followed_by(&|last| kinds.list.has(last)) =>
            {
                Type::Collection
            }
            _ if kinds.index.has(parent) || kinds.subscript.has(parent) => Type::Number,
            _ if numeric_operators.contains(&operator(parent)) => Type::Number,
            _ if is_first
                && is_followed_by(&|last| kinds.number.has(last))
                && operator(parent) != "(" =>
            {
                Type::Number
            }
            _ => Type::Unknown,
        }
    }

    /// The variables that code at this offset can use, nearest first.
    pub fn visible(&self, offset: usize) -> Vec<&'t str> {
        self.visible.borrow_mut().entry(offset).or_insert_with(|| self.find_visible(offset)).clone()
    }

    fn find_visible(&self, offset: usize) -> Vec<&'t str> {
        let (dialect, kinds) = (self.tree.dialect(), self.tree.kinds());
        let here =
            self.tree.root().descendant_for_byte_range(offset, offset).unwrap_or(self.tree.root());
        let functions: Vec<Node<'t>> =
            ancestors(here).filter(|outer| kinds.function.has(*outer)).collect();
        let can_use = |variable: &&Variable<'t>| {
            let scope = variable.scope;
            let is_ordered =
                [&kinds.block, &kinds.r#loop, &kinds.function].iter().any(|kinds| kinds.has(scope));
            // In an interpreted language, a nested function can use variables that are assigned below its definition.
            let is_inner = |function: &Node<'t>| *function != scope && contains(scope, *function);
            let runs_later = dialect.switch.is_none() && functions.iter().any(is_inner);
            let is_walled_off =
                functions.iter().any(|function| kinds.walled.has(*function) && is_inner(function))
                    && is_ordered;
            (scope.start_byte()..=scope.end_byte()).contains(&offset)
                && (!is_ordered || runs_later || self.is_set_before(variable, offset))
                && !is_walled_off
                && !self.is_function(variable.name)
        };
        let mut usable: Vec<&Variable<'t>> = self.variables.iter().filter(can_use).collect();
        usable.sort_by_key(|variable| variable.node.start_byte().abs_diff(offset));
        distinct(usable.into_iter().map(|variable| variable.name).take(MAX_VISIBLE))
    }

    /// Whether the variable's initialiser ends before `offset`. A variable cannot be used in its own initialiser.
    fn is_set_before(&self, variable: &Variable<'t>, offset: usize) -> bool {
        let value = ancestors(variable.node)
            .skip(1)
            .take_while(|outer| contains(variable.scope, *outer))
            .take(2)
            .find_map(|outer| first_field(outer, &["value", "right"]));
        value.unwrap_or(variable.node).end_byte() <= offset
    }

    pub fn visible_of(&self, offset: usize, types: &[Type]) -> Vec<&'t str> {
        let mut names = self.visible(offset);
        names.retain(|name| types.contains(&self.type_of(name)));
        names
    }

    /// The variables at this offset that are numbers, or whose type is unknown.
    pub fn maybe_numbers(&self, offset: usize) -> Vec<&'t str> {
        self.visible_of(offset, &[Type::Number, Type::Unknown])
    }

    pub fn parameters(&self, function: Node<'t>) -> Vec<Variable<'t>> {
        let body_start = function.child_by_field_name("body").map_or(0, |body| body.start_byte());
        let others: Vec<Node<'t>> =
            receiver(function).into_iter().chain(named_results(function)).collect();
        let is_parameter = |variable: &Variable<'t>| {
            variable.scope == function
                && variable.node.start_byte() < body_start
                && !others.iter().any(|other| contains(*other, variable.node))
        };
        self.variables.iter().copied().filter(is_parameter).collect()
    }

    /// The lengths and items that the file mentions and that code at this offset could use too.
    fn terms(&self, offset: usize, wanted: impl Fn(Node<'t>) -> bool) -> Vec<&'t str> {
        let visible = self.visible(offset);
        let usable = self
            .terms
            .iter()
            .filter(|(term, used)| wanted(*term) && used.iter().all(|name| visible.contains(name)));
        let mut terms = distinct(usable.map(|(term, _)| self.tree.text_of(*term)));
        terms.truncate(MAX_TERMS);
        terms
    }

    /// The subscripts, such as `nums[i]`, that appear in the file and are valid at this offset.
    pub fn items(&self, offset: usize) -> Vec<&'t str> {
        self.subscripts(offset, false)
    }

    /// The items that are lists themselves, such as the `graph[u]` of `graph[u].size()`.
    pub fn rows(&self, offset: usize) -> Vec<&'t str> {
        self.subscripts(offset, true)
    }

    fn subscripts(&self, offset: usize, wants_rows: bool) -> Vec<&'t str> {
        let is_row = |term: Node<'t>| {
            term.next_sibling().is_some_and(|next| self.tree.text_of(next).starts_with(['[', '.']))
        };
        self.terms(offset, |term| {
            self.tree.kinds().subscript.has(term)
                && is_row(term) == wants_rows
                && !self.tree.text_of(term).contains([':', '.'])
        })
    }

    /// The length expressions that are valid at this offset: those in the file and then, in an interpreted language,
    /// those of the other collections in scope.
    pub fn lengths(&self, offset: usize) -> Vec<String> {
        let mentioned = self.terms(offset, |term| !self.tree.kinds().subscript.has(term));
        let mut lengths: Vec<String> =
            mentioned.iter().map(|length| (*length).to_owned()).collect();
        if self.tree.is_compiled() {
            return lengths;
        }
        for name in self.visible_of(offset, &[Type::Collection]) {
            let ways: Vec<String> = self.tree.dialect().lengths_of(name).collect();
            if !mentioned.iter().any(|length| ways.contains(&without_spaces(length))) {
                lengths.extend(ways.into_iter().next());
            }
        }
        lengths
    }

    pub fn is_length(&self, node: Node<'t>) -> bool {
        !self.tree.kinds().subscript.has(node) && self.terms.iter().any(|(term, _)| *term == node)
    }
}

/// Whether a name is declared with an integer type, as in `int start` or `start: usize`.
fn has_number_type(tree: &Tree<'_>, name: Node<'_>) -> bool {
    let Some(ty) = name.parent().and_then(|parent| parent.child_by_field_name("type")) else {
        return false;
    };
    tree.dialect().results.number.iter().any(|number| number == tree.text_of(ty))
}
