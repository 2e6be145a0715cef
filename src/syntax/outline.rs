//! What a file defines, as found by its language's `outline.scm`.
//!
//! | capture | marks |
//! | --- | --- |
//! | `@function`, `@alias`, `@variable`, `@type`, `@module`, `@body`, `@import`, `@directive` | an [`Item`] of that [`Kind`] |
//! | `@name` | the item's name |
//! | `@parameters` | a function's parameter list, or its only parameter |
//! | `@required`, `@optional`, `@rest`, `@receiver` | one parameter, in a pattern of its own |
//!
//! If several patterns capture one node, the first pattern in the query wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::{Tree, children, line_of};
use crate::wording::same_name;

/// The query stops at this depth. No real function is nested deeper, and searching a huge expression is slow.
const MAX_DEPTH: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Function,
    /// A variable whose value may be a function, as in `solve = cache(search)`.
    Alias,
    /// A variable or a constant. Listed only in languages whose files share these without an import.
    Variable,
    /// A class or the like, which may hold methods.
    Type,
    Module,
    /// Code whose definitions are local to it.
    Body,
    Import,
    /// An instruction to the compiler, such as a `package` line.
    Directive,
}

pub struct Item<'t> {
    pub kind: Kind,
    pub node: Node<'t>,
    /// Empty if it has none.
    pub name: &'t str,
    /// The name's node, or `node` if it has no name.
    pub name_node: Node<'t>,
    /// How many arguments a function can be called with, apart from its `self`.
    pub arity: RangeInclusive<usize>,
    pub takes_self: bool,
    /// The index in the outline of the item that directly encloses it.
    parent: Option<usize>,
}

pub struct Outline<'t> {
    /// In the order of the text.
    items: Vec<Item<'t>>,
}

/// Maps a parameter's node id to the index of the pattern that matched it and the name of its capture.
type Parameters<'t> = BTreeMap<usize, (usize, &'t str)>;

impl Tree<'_> {
    pub fn outline(&self) -> Outline<'_> {
        Outline::of(self)
    }
}

impl<'t> Outline<'t> {
    fn of(tree: &'t Tree<'_>) -> Outline<'t> {
        let (mut found, mut parameters) = (Vec::new(), Parameters::new());
        for (pattern, captures) in tree.matches_to_depth(tree.grammar.outline_query(), MAX_DEPTH) {
            for (&capture, &node) in &captures {
                if let Some(kind) = Kind::captured_as(capture) {
                    let [name, list] = ["name", "parameters"].map(|key| captures.get(key).copied());
                    found.push((pattern, kind, node, name, list));
                } else if matches!(capture, "required" | "optional" | "rest" | "receiver") {
                    let this = (pattern, capture);
                    let known = parameters.entry(node.id()).or_insert(this);
                    *known = this.min(*known);
                }
            }
        }
        found.sort_by_key(|(pattern, _, node, ..)| {
            (node.start_byte(), Reverse(node.end_byte()), *pattern)
        });
        found.dedup_by_key(|(_, _, node, ..)| node.id());

        let mut items: Vec<Item<'t>> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for (_, kind, node, name, list) in found {
            while open.pop_if(|at| items[*at].node.end_byte() <= node.start_byte()).is_some() {}
            let (arity, takes_self) = list.map_or((0..=0, false), |list| arity(list, &parameters));
            items.push(Item {
                kind,
                node,
                name: name.map_or("", |name| tree.text_of(name)),
                name_node: name.unwrap_or(node),
                arity,
                takes_self: takes_self || node.child_by_field_name("receiver").is_some(),
                parent: open.last().copied(),
            });
            open.push(items.len() - 1);
        }
        Outline { items }
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Item<'t>> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    /// The items of this kind that are not local to some function.
    pub fn visible(&self, kind: Kind) -> impl Iterator<Item = &Item<'t>> {
        self.all(kind).filter(|item| !self.is_local(item))
    }

    /// The visible functions, and then the aliases, that are called `name`, ignoring case and punctuation.
    pub fn callables(&self, name: &str) -> Vec<&Item<'t>> {
        let all = self.visible(Kind::Function).chain(self.visible(Kind::Alias));
        all.filter(|item| same_name(item.name, name)).collect()
    }

    /// The items around `item`, innermost first.
    pub fn enclosing(&self, item: &Item<'t>) -> impl Iterator<Item = &Item<'t>> {
        let parent = |item: &Item<'t>| Some(&self.items[item.parent?]);
        std::iter::successors(parent(item), move |item| parent(item))
    }

    /// The type that `item` is a member of.
    pub fn owner(&self, item: &Item<'t>) -> Option<&Item<'t>> {
        self.enclosing(item).next().filter(|parent| parent.kind == Kind::Type)
    }

    fn is_local(&self, item: &Item<'t>) -> bool {
        self.enclosing(item).any(|outer| matches!(outer.kind, Kind::Function | Kind::Body))
    }
}

impl Item<'_> {
    /// The line of its name, counted from 1.
    pub fn line(&self) -> usize {
        line_of(self.name_node)
    }

    /// Whether it can be called with this many arguments. Always true for an alias, whose arity is unknown.
    pub fn may_take(&self, arguments: usize) -> bool {
        self.kind == Kind::Alias || self.arity.contains(&arguments)
    }
}

impl Kind {
    fn captured_as(capture: &str) -> Option<Kind> {
        Some(match capture {
            "function" => Kind::Function,
            "alias" => Kind::Alias,
            "variable" => Kind::Variable,
            "type" => Kind::Type,
            "module" => Kind::Module,
            "body" => Kind::Body,
            "import" => Kind::Import,
            "directive" => Kind::Directive,
            _ => return None,
        })
    }
}

/// The range of argument counts that a parameter list accepts, and whether it has a `self`.
fn arity(list: Node<'_>, parameters: &Parameters<'_>) -> (RangeInclusive<usize>, bool) {
    let nodes = if parameters.contains_key(&list.id()) { vec![list] } else { children(list) };
    let count = |capture: &str| {
        let captures = nodes.iter().filter_map(|node| parameters.get(&node.id()));
        captures.filter(|(_, captured)| *captured == capture).count()
    };
    let most = if count("rest") > 0 { usize::MAX } else { count("required") + count("optional") };
    (count("required")..=most, count("receiver") > 0)
}
