//! Finds memoisation tables in recursive functions, and edits their keys.
//!
//! Disabling a faulty memo is not offered as a fix. But if the answers are right without the memo, it is the bug.

use super::body::Body;
use super::code::arguments;
use super::names::Type;
use super::{Edit, Editor, Slip};
use crate::syntax::snippet::fill;
use crate::syntax::{Node, Proof, Splice, Trap, Tree, contains, first_field};

struct Memo<'t> {
    table: &'t str,
    function: Node<'t>,
    /// The `if` that returns a cached result.
    lookup: Node<'t>,
    /// The `return` in that branch.
    recall: Node<'t>,
    /// The statement that caches a result.
    store: Node<'t>,
    /// The key expression. If the key is a local variable, this is its initialiser.
    key: Node<'t>,
}

/// One trap for each memo, whose `mends` edit deletes the lookup.
pub fn memo_traps<'t>(tree: &'t Tree<'t>) -> Vec<Trap> {
    let Some(editor) = Editor::for_reading(tree, true) else { return Vec::new() };
    let trap = |Memo { table, lookup, store, key, .. }: Memo<'t>| Trap {
        kind: "stale-memo".to_owned(),
        lesson: format!(
            "`{table}` gives back a result that does not fit this call: its key has to hold all that the result depends on."
        ),
        spans: [lookup, if contains(store, key) { store } else { key }]
            .map(|it| it.byte_range())
            .into(),
        proof: Proof::RightWithout,
        mends: vec![vec![Splice::new(lookup.byte_range(), &editor.words.empty_body)]],
        stall: None,
    };
    editor.memos().into_iter().map(trap).collect()
}

impl<'t> Editor<'t> {
    fn memos(&self) -> Vec<Memo<'t>> {
        self.bodies.iter().filter_map(|body| self.memo_read_by(body)).collect()
    }

    /// Drops the edits that merely disable a memo, by deleting its store or its `return`, or by moving its lookup below
    /// the recursive calls.
    pub(super) fn keep_memos_on(&self, edits: &mut Vec<Edit>) {
        for Memo { table, lookup, recall, store, function, .. } in self.memos() {
            let first_call = self.within(function).find(|node| self.is_recursive_call(*node));
            let late = first_call.map(|it| it.start_byte()).filter(|at| *at > lookup.end_byte());
            let test = self.text(lookup).lines().next().unwrap_or_default();
            edits.retain(|Edit { splices, .. }| {
                let is_late = |it: &Splice| {
                    late.is_some_and(|late| it.range.end > late) && it.text.contains(test)
                };
                let covers = |part: Node<'t>| {
                    let (start, end) = (part.start_byte(), part.end_byte());
                    splices.iter().any(|it| it.range.start <= start && end <= it.range.end)
                };
                let loses_a_part = (covers(store) || covers(recall))
                    && splices.iter().all(|it| !it.text.contains(table));
                !loses_a_part && !splices.iter().any(is_late)
            });
        }
    }

    pub(super) fn has_memo(&self) -> bool {
        !self.memos().is_empty()
    }

    pub(super) fn is_memo_lookup(&self, body: &Body<'t>) -> bool {
        self.memo_read_by(body).is_some()
    }

    /// Returns the memo if `body` is the `return memo[key]` of an `if key in memo`.
    fn memo_read_by(&self, body: &Body<'t>) -> Option<Memo<'t>> {
        let (lookup, &[only]) = (body.owner(), &body.statements[..]) else { return None };
        let value = self.returned(only).filter(|_| self.kinds.branch.has(lookup))?;
        let function = self.function_around(lookup)?;
        let in_test = self.names_in(lookup).filter(|it| !contains(body.node, *it));
        let tested: Vec<&str> = in_test.map(|it| self.text(it)).collect();
        if !self.names_in(value).any(|it| tested.contains(&self.text(it)))
            || self.calls_own_function(lookup)
        {
            return None;
        }
        let (outer, _) = self.place_of(lookup)?;
        // A memo is written just before the function returns. That distinguishes it from a grid of visited marks.
        let ending = outer.statements.iter().rev().take(2).filter(|it| !contains(**it, lookup));
        ending.filter(|_| self.is_exit(outer.last())).find_map(|&store| {
            let (table, key) = self.within(store).find_map(|node| self.entry_set_by(node))?;
            let key = self.first_value_of(key, function).unwrap_or(key);
            let memo = Memo { table, function, lookup, recall: only, store, key };
            (tested.contains(&table) && self.has_recursive_call(function)).then_some(memo)
        })
    }

    /// The table and the key of `table[key] = value` or `table.put(key, value)`.
    fn entry_set_by(&self, node: Node<'t>) -> Option<(&'t str, Node<'t>)> {
        let table = self.text(self.names_in(node).next()?);
        if self.kinds.assignment.has(node) {
            let target = self.kinds.parts(node).first().map(|it| self.kinds.item(*it))?;
            let key = self.kinds.parts(target).pop().filter(|_| self.kinds.subscript.has(target));
            return Some((table, key?));
        }
        let is_put =
            self.kinds.call.has(node) && ["put", "set", "insert"].contains(&self.callee(node));
        match arguments(node)[..] {
            [key, _] if is_put => Some((table, key)),
            _ => None,
        }
    }

    fn first_value_of(&self, name: Node<'t>, function: Node<'t>) -> Option<Node<'t>> {
        let body = function.child_by_field_name("body")?;
        let mut variables = self.names.variables.iter();
        let variable =
            variables.find(|it| it.name == self.text(name) && contains(body, it.node))?;
        first_field(self.kinds.whole(variable.node).parent()?, &["value", "right"])
    }

    /// Adds a parameter or a separator to a memo's key, where that needs no change of the table's type.
    pub(super) fn longer_keys(&self) {
        for memo in self.memos().into_iter().filter(|_| !self.words.pair.is_empty()) {
            let key = self.text(memo.key);
            // Separate parts that run together, as in `f"{i}{total}"`.
            let apart = key.replace("}{", "},{").replace("}${", "},${");
            // As in `memo[key]`, `memo.has(key)` and `key in memo`.
            let is_key = |node: &Node<'t>| {
                let (before, after) =
                    (&self.tree.text[..node.start_byte()], &self.tree.text[node.end_byte()..]);
                let opened = before.strip_suffix(['[', '(']).unwrap_or_default();
                let receiver = opened
                    .trim_end_matches(char::is_alphabetic)
                    .strip_suffix('.')
                    .filter(|_| before.ends_with('('));
                let is_asked = after
                    .trim_start_matches(" not")
                    .strip_prefix(" in ")
                    .is_some_and(|it| it.starts_with(memo.table));
                self.text(*node) == key
                    && node.is_named()
                    && (receiver.unwrap_or(opened).ends_with(memo.table) || is_asked)
            };
            let uses: Vec<Node<'t>> = match contains(memo.store, memo.key) {
                true => self.within(memo.function).filter(is_key).collect(),
                false => vec![memo.key],
            };
            if apart != key {
                self.replace_all(&uses, &apart, Slip::RunTogether.at_cost(10, key));
            }
            let is_left_out = |name: &&str| {
                self.names.type_of(name) != Type::Collection
                    && self.within(memo.key).all(|node| self.text(node) != *name)
            };
            for name in self.parameter_names(memo.function).into_iter().filter(is_left_out) {
                let longer = fill(&self.words.pair, &[("a", key), ("b", name)]);
                self.replace_all(&uses, &longer, Slip::ShortKey.at_cost(22, name));
            }
        }
    }
}
