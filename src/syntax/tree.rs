//! A parsed file.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use tree_sitter::{InputEdit, Node, Point, Query, QueryCursor, StreamingIterator};

use super::dialect::Dialect;
use super::{
    Grammar, Kinds, blank, children, descendants, field_of, is_identifier, leaves, trial, words,
};
use crate::wording::squashed;

/// A query looks no deeper than this, since it is slow in a huge expression.
const MAX_QUERY_DEPTH: u32 = 400;

/// One match of a query, as a map from capture names to nodes.
pub(super) type Captures<'q, 't> = BTreeMap<&'q str, Node<'t>>;

pub struct Tree<'a> {
    pub text: &'a str,
    pub(super) grammar: &'a Grammar,
    /// If the text was too hard to parse (see [`trial`]), this is the tree of an empty file.
    parsed: tree_sitter::Tree,
    is_too_hard: bool,
    /// Maps each identifier's [`squashed`] form to its first spelling in the file.
    spellings: OnceCell<HashMap<String, &'a str>>,
}

impl<'a> Tree<'a> {
    /// Any text gives a tree. What cannot be parsed becomes error nodes.
    pub fn parse(grammar: &'a Grammar, text: &'a str) -> Tree<'a> {
        Tree::new(grammar, text, trial::is_too_hard(grammar, text), None)
    }

    /// Parses a copy of this file that has one of our own small edits. This skips the trial parse in a subprocess, and
    /// parses only the part that differs.
    pub fn of_edited<'e>(&self, text: &'e str) -> Tree<'e>
    where
        'a: 'e,
    {
        let mut earlier = self.parsed.clone();
        earlier.edit(&difference(self.text.as_bytes(), text.as_bytes()));
        // Around a syntax error, reused nodes can give another tree than a fresh parse would.
        let earlier = Some(&earlier).filter(|_| !self.has_errors());
        Tree::new(self.grammar, text, self.is_too_hard, earlier)
    }

    fn new(
        grammar: &'a Grammar,
        text: &'a str,
        is_too_hard: bool,
        earlier: Option<&tree_sitter::Tree>,
    ) -> Tree<'a> {
        let parsed = grammar.parse(if is_too_hard { "" } else { text }, earlier);
        Tree { text, grammar, parsed, is_too_hard, spellings: OnceCell::new() }
    }

    pub fn root(&self) -> Node<'_> {
        self.parsed.root_node()
    }

    /// Whether some of the file could not be parsed. The outline may then lack a function or put it in the wrong class.
    pub fn has_errors(&self) -> bool {
        self.is_too_hard || self.root().has_error()
    }

    /// Whether it is in a compiled language, whose programs start at `main`.
    pub fn is_compiled(&self) -> bool {
        self.grammar.is_compiled()
    }

    pub(super) fn matches<'q>(&self, query: &'q Query) -> Vec<Captures<'q, '_>> {
        self.matches_to_depth(query, MAX_QUERY_DEPTH).into_iter().map(|(_, it)| it).collect()
    }

    /// Returns each match with the index of its pattern in the query, sorted by that index.
    pub(super) fn matches_by_pattern<'q>(
        &self,
        query: &'q Query,
    ) -> Vec<(usize, Captures<'q, '_>)> {
        let mut matches = self.matches_to_depth(query, MAX_QUERY_DEPTH);
        matches.sort_by_key(|(pattern, _)| *pattern);
        matches
    }

    /// Returns each match that starts at most `depth` levels below the root, with the index of its pattern.
    pub(super) fn matches_to_depth<'q>(
        &self,
        query: &'q Query,
        depth: u32,
    ) -> Vec<(usize, Captures<'q, '_>)> {
        let mut cursor = QueryCursor::new();
        cursor.set_max_start_depth(Some(depth));
        let mut matches = cursor.matches(query, self.root(), self.text.as_bytes());
        let mut found = Vec::new();
        while let Some(matched) = matches.next() {
            let captures = matched.captures().iter();
            let captures = captures.map(|it| (query.capture_names()[it.index as usize], it.node));
            found.push((matched.pattern_index, captures.collect()));
        }
        found
    }

    pub fn dialect(&self) -> &'a Dialect {
        self.grammar.dialect()
    }

    pub fn kinds(&self) -> &'a Kinds {
        self.grammar.kinds()
    }

    /// The name of the innermost named function whose body has code on this line, counted from 1.
    pub fn function_at(&self, line: usize) -> Option<&'a str> {
        let holds_line = |node: &Node<'_>| {
            (node.start_position().row..=node.end_position().row).contains(&(line - 1))
        };
        let functions = self.kinds().function.find_in(self.root());
        functions.filter(holds_line).filter_map(|function| self.name_of(function)).last()
    }

    /// A function's own name or, for a lambda, the name of the variable that it is assigned to.
    pub(super) fn name_of(&self, function: Node<'_>) -> Option<&'a str> {
        let declarators =
            std::iter::successors(Some(function), |node| node.child_by_field_name("declarator"));
        let (kinds, parent) = (self.kinds(), self.kinds().whole(function).parent());
        let holder = ["name", "left", "pattern", "declarator"]
            .map(|field| Some(kinds.item(parent?.child_by_field_name(field)?)));
        let names = [function.child_by_field_name("name"), declarators.last()].into_iter();
        let name = names.chain(holder).flatten().find(|name| is_identifier(*name))?;
        Some(self.text_of(name))
    }

    /// The condition of an `if` or a loop, without its parentheses.
    pub(super) fn test_of<'n>(&self, node: Node<'n>) -> Option<Node<'n>> {
        let kinds = self.kinds();
        // In a loop such as Go's `for x < n {`, the grammar gives the condition no field name.
        let is_lone_test = |first: &Node<'n>| {
            let tests = [&kinds.binary, &kinds.unary, &kinds.call, &kinds.subscript, &kinds.name];
            tests.iter().any(|kinds| kinds.has(*first)) && field_of(*first).is_none()
        };
        let lone_test =
            || node.named_child(0).filter(|_| kinds.r#loop.has(node)).filter(is_lone_test);
        let test = node.child_by_field_name("condition").or_else(lone_test)?;
        let test = if kinds.brackets.has(test) { *children(test).last()? } else { test };
        // A condition that declares a variable, as `if let` does, cannot be edited separately from its body.
        (!kinds.no_test.has(test) && !kinds.declaration.has(test)).then_some(test)
    }

    /// Whether the node is the keyword for a mutable variable or reference, such as `mut`.
    pub(super) fn is_mutable_word(&self, node: Node<'_>) -> bool {
        self.text_of(node) == self.dialect().words.mutable.trim()
    }

    /// The file's text with spaces in place of its comments, so that offsets stay the same.
    pub(super) fn without_comments(&self) -> String {
        let mut code = self.text.to_owned();
        let comments = descendants(self.root()).filter(Node::is_extra);
        comments.for_each(|comment| blank(&mut code, comment.byte_range()));
        code
    }

    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text before the node on its first line.
    pub(super) fn before(&self, node: Node<'_>) -> &'a str {
        self.text[..node.start_byte()].rsplit('\n').next().unwrap_or_default()
    }

    /// The indentation of the node's first line.
    pub(super) fn indent_of(&self, node: Node<'_>) -> &'a str {
        let before = self.before(node);
        &before[..before.len() - before.trim_start().len()]
    }

    pub(super) fn starts_line(&self, node: Node<'_>) -> bool {
        self.before(node).trim().is_empty()
    }

    /// The first identifier that equals `name` when case and punctuation are ignored, such as `minTurns` for
    /// `min_turns`. Comments and strings are not searched.
    pub fn spelling_of(&self, name: &str) -> Option<&'a str> {
        let spellings = self.spellings.get_or_init(|| {
            let mut words = self.identifiers();
            words.reverse();
            words.into_iter().map(|word| (squashed(word), word)).collect()
        });
        spellings.get(&squashed(name)).copied()
    }

    fn identifiers(&self) -> Vec<&'a str> {
        if self.is_too_hard {
            return words(self.text).collect();
        }
        leaves(self.root()).filter(|it| is_identifier(*it)).map(|it| self.text_of(it)).collect()
    }
}

/// The one replacement that turns `old` into `new`: all that lies between their common start and their common end.
fn difference(old: &[u8], new: &[u8]) -> InputEdit {
    let start = old.iter().zip(new).take_while(|(one, other)| one == other).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let kept = ends.take_while(|(one, other)| one == other).count();
    let point = |text: &[u8], offset: usize| Point {
        row: text[..offset].iter().filter(|byte| **byte == b'\n').count(),
        column: text[..offset].iter().rev().take_while(|byte| **byte != b'\n').count(),
    };
    InputEdit {
        start_byte: start,
        old_end_byte: old.len() - kept,
        new_end_byte: new.len() - kept,
        start_position: point(old, start),
        old_end_position: point(old, old.len() - kept),
        new_end_position: point(new, new.len() - kept),
    }
}
