//! Finds the variables that outlive a call, such as globals, each with an edit that resets it at the start of a call.
//!
//! A language finds them with the `[[state]]` tables of its edits.toml. Each has a tree-sitter `query`,
//! whose captures may stand in its `reset` and `replacement` as `$name`.
//!
//! | capture | marks |
//! | --- | --- |
//! | `@name` | the variable |
//! | `@value` | its first value |
//! | `@body` | the block at whose start `reset` is inserted. The default is the judged function's body |
//! | `@replaced` | code that becomes `replacement`, such as the `final` that forbids a reset |
//!
//! Where several queries capture one variable, the first counts.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Edit, MAX_BYTES, Slip};
use crate::syntax::dialect::State;
use crate::syntax::tree::Captures;
use crate::syntax::{
    Kind, Node, Splice, Tree, ancestors, children, descendants, is_identifier, line_of, spliced,
};

/// Each reset may need its own build, so only this many are tried.
const MAX_RESETS: usize = 8;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$(\w+)").unwrap());

pub struct Reset {
    pub name: String,
    /// The line of the variable's declaration, counted from 1.
    pub line: usize,
    pub edit: Edit,
    /// Whether the edit can be offered as a fix. False if it has to duplicate a recursive function.
    pub is_natural: bool,
}

/// Returns the resets, likeliest first. `function` is the name of the judged function, and `arguments` its arity.
pub fn resets(tree: &Tree<'_>, function: &str, arguments: usize) -> Vec<Reset> {
    let entry = Entry::find(tree, function, arguments).filter(|_| tree.text.len() <= MAX_BYTES);
    let Some(entry) = entry else { return Vec::new() };
    let rules = &tree.dialect().state;
    let source: String = rules.iter().map(|rule| format!("({})\n", rule.query)).collect();
    let query = tree.grammar.query(&source);
    let mut seen = HashSet::new();
    let mut found: Vec<_> = tree
        .matches_by_pattern(&query)
        .into_iter()
        .map(|(pattern, captures)| Variable { rule: &rules[pattern], captures })
        .filter(|variable| seen.insert(variable.captures["name"].id()))
        .filter(|variable| !variable.is_constant(tree))
        .collect();
    // Prefer short initialisers: an accumulator starts as `0` or `[]`, while a table of directions is long.
    found.sort_by_cached_key(|variable| {
        let value = variable.captures.get("value").map_or("", |value| tree.text_of(*value));
        (entry.assigns(tree, variable.name(tree)), value.len())
    });
    found.iter().filter_map(|variable| variable.reset(tree, &entry)).take(MAX_RESETS).collect()
}

/// The function that is judged.
struct Entry<'t> {
    name: &'t str,
    body: Node<'t>,
    /// All of its definition, with any decorators.
    definition: Node<'t>,
    is_overloaded: bool,
}

impl<'t> Entry<'t> {
    fn find(tree: &'t Tree<'_>, name: &str, arguments: usize) -> Option<Entry<'t>> {
        let (outline, kinds) = (tree.outline(), tree.kinds());
        let mut namesakes = outline.callables(name);
        namesakes.retain(|item| item.kind == Kind::Function);
        namesakes.sort_by_key(|item| outline.owner(item).is_none_or(|it| it.name != "Solution"));
        namesakes.iter().filter(|item| item.may_take(arguments)).find_map(|item| {
            // The item may be a variable that holds the function, or only its signature.
            let mut related = descendants(item.node).chain(ancestors(item.node));
            let function = related.find(|node| kinds.function.has(*node))?;
            let body = function.child_by_field_name("body").filter(|it| kinds.block.has(*it))?;
            let owner = outline.owner(item).map(|owner| owner.node);
            let is_definition = |node: &Node<'_>| {
                node.parent()
                    .is_some_and(|parent| parent.parent().is_none_or(|it| Some(it) == owner))
            };
            let definition = ancestors(function).find(is_definition)?;
            Some(Entry { name: item.name, body, definition, is_overloaded: namesakes.len() > 1 })
        })
    }

    fn assigns(&self, tree: &Tree<'_>, name: &str) -> bool {
        let assignments = tree.kinds().assignment.find_in(self.body);
        assignments
            .filter_map(|it| it.child_by_field_name("left"))
            .any(|it| tree.text_of(it) == name)
    }

    /// A reset must run once in a call, and not at each level of a recursion. So if the function calls
    /// itself, these splices make it call a copy of itself instead.
    fn without_recursion(&self, tree: &Tree<'_>) -> Vec<Splice> {
        let renamed = |within: Node<'_>, offset: usize| -> Vec<Splice> {
            let names = descendants(within)
                .filter(|node| is_identifier(*node) && tree.text_of(*node) == self.name);
            names.map(|node| Splice::insertion(node.end_byte() - offset, "_again")).collect()
        };
        let mut splices = renamed(self.body, 0);
        if splices.is_empty() || self.is_overloaded {
            return Vec::new();
        }
        let start = self.definition.start_byte();
        let copy = spliced(tree.text_of(self.definition), &renamed(self.definition, start));
        let indent = indent_before(tree, self.definition).unwrap_or_default();
        splices.push(Splice::insertion(start, format!("{copy}\n{indent}")));
        splices
    }
}

/// What one query found.
struct Variable<'t> {
    rule: &'t State,
    captures: Captures<'t, 't>,
}

impl<'t> Variable<'t> {
    /// The variable's name, without a declarator's leading `*` or trailing array sizes.
    fn name(&self, tree: &'t Tree<'_>) -> &'t str {
        let declarator = tree.text_of(self.captures["name"]);
        declarator.split('[').next().unwrap_or_default().trim_matches(['*', ' '])
    }

    /// Whether it cannot hold state: its value is a function, or it is a `final` or `const` number or string.
    fn is_constant(&self, tree: &Tree<'_>) -> bool {
        let kinds = tree.kinds();
        let is_final = self.captures.contains_key("replaced") && !self.rule.reset.is_empty();
        self.captures.get("value").is_some_and(|&value| {
            kinds.function.has(value)
                || is_final && (kinds.number.has(value) || kinds.text.has(value))
        })
    }

    fn filled(&self, tree: &'t Tree<'_>, snippet: &str) -> String {
        let code = |found: &regex::Captures<'_>| match &found[1] {
            "name" => self.name(tree),
            capture => self.captures.get(capture).map_or("", |node| tree.text_of(*node)),
        };
        PLACEHOLDER.replace_all(snippet, code).into_owned()
    }

    fn reset(&self, tree: &'t Tree<'_>, entry: &Entry<'t>) -> Option<Reset> {
        let (mut splices, mut is_natural) = (Vec::new(), true);
        if let Some(replaced) = self.captures.get("replaced") {
            let (mut range, code) =
                (replaced.byte_range(), self.filled(tree, &self.rule.replacement));
            range.end += usize::from(code.is_empty() && tree.text[range.end..].starts_with(' '));
            splices.push(Splice::new(range, code));
        }
        if !self.rule.reset.is_empty() {
            let body = self.captures.get("body").copied();
            let first = first_statement(tree, body.unwrap_or(entry.body))?;
            let indent = indent_before(tree, first);
            let separator = indent.map_or(tree.dialect().words.separator().to_owned(), |indent| {
                format!("\n{indent}")
            });
            let level = if separator.contains('\t') { "\t" } else { "    " };
            let lines = self.rule.reset.lines();
            let code = lines.map(|line| self.filled(tree, &line.replace('\t', level)) + &separator);
            let start = first.start_byte();
            splices.push(Splice::insertion(start, code.collect::<String>()));
            let rerouting = if body.is_none() { entry.without_recursion(tree) } else { Vec::new() };
            is_natural = rerouting.is_empty();
            splices.extend(rerouting);
        }
        let name = self.name(tree).to_owned();
        let node = self.captures["name"];
        let (slip, at_fault) = (Slip::OutlivesCall, vec![node.byte_range()]);
        let edit = Edit { splices, slip, at_fault, cost: 0, subject: name.clone() };
        Some(Reset { name, line: line_of(node), edit, is_natural })
    }
}

/// The first statement that is not a docstring, an import or a nested function.
fn first_statement<'t>(tree: &Tree<'_>, body: Node<'t>) -> Option<Node<'t>> {
    let is_text = |node: Node<'_>| tree.text_of(node).starts_with(['"', '\'']);
    children(body).into_iter().find(|it| !tree.kinds().definition.has(*it) && !is_text(*it))
}

/// The node's indentation. `None` if the node does not start its line.
fn indent_before<'t>(tree: &Tree<'t>, node: Node<'_>) -> Option<&'t str> {
    tree.starts_line(node).then(|| tree.before(node))
}
