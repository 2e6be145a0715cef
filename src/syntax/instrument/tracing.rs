//! Inserts calls to the language's tracer into a copy of a file.

use std::ops::Range;

use super::functions::{Function, callee, can_call_tracer, functions};
use super::recipe::Recipe;
use super::variables::{Scopes, Variable, Variables};
use crate::syntax::rewrite::{Wrap, wrapped};
use crate::syntax::{
    Kinds, Node, Tree, ancestors, blank, children, descendants, fill, first_field, line_of,
};

/// How much of a function is traced, from most to least. If the copy does not compile, the next level is tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Whole,
    /// Like `Whole`, but without the variables whose tracing might not compile, such as local arrays.
    Cautious,
    /// Only its parameters on entry. This helps when, for example, the result borrows from a parameter.
    EntryOnly,
    /// Its calls are counted, which is all that a function needs if it cannot recurse.
    Counted,
    Untouched,
}

pub struct Instrumented<'t> {
    tree: &'t Tree<'t>,
    recipe: &'t Recipe,
    functions: Vec<Function<'t>>,
    /// The level of detail for each of `functions`.
    details: Vec<Detail>,
}

/// What is known about a file's functions from its source alone. Each function is identified by its key.
#[derive(Default)]
pub struct Known {
    /// The functions that clearly call themselves. Other recursion is detected at run time.
    pub recursive: Vec<String>,
    /// The functions that use a variable which the tracer cannot see.
    pub partly_seen: Vec<String>,
}

impl<'t> Instrumented<'t> {
    /// Returns `None` for a language whose runtime reports calls by itself.
    pub fn new(tree: &'t Tree<'t>) -> Option<Self> {
        let recipe = tree.grammar.recipe()?;
        let functions = functions(tree, recipe);
        let detail = |(at, function): (usize, &Function<'_>)| {
            let may_recurse = function.itself.is_some() || function.reach(&functions).contains(&at);
            if may_recurse { Detail::Whole } else { Detail::Counted }
        };
        let details = functions.iter().enumerate().map(detail).collect();
        Some(Instrumented { tree, recipe, functions, details })
    }

    pub fn may_recurse(&self) -> bool {
        self.details.contains(&Detail::Whole)
    }

    pub fn known(&self) -> Known {
        let mut known = Known::default();
        for (at, function) in self.functions.iter().enumerate() {
            if function.plainly_calls_itself(self.tree, &self.functions) {
                known.recursive.push(function.key());
            }
            if !self.variables(at).is_complete {
                known.partly_seen.push(function.key());
            }
        }
        known
    }

    /// Lowers the detail of the functions on these lines or, if that changes nothing, of every function. Returns false
    /// if there is no tracing left to remove.
    pub fn reduce_detail(&mut self, lines: &[usize]) -> bool {
        let innermost = |line: &usize| {
            self.functions.iter().rposition(|Function { node, .. }| {
                (node.start_position().row..=node.end_position().row).contains(&(line - 1))
            })
        };
        let blamed: Vec<usize> = lines.iter().filter_map(innermost).collect();
        let before = self.text();
        for chosen in [blamed, (0..self.functions.len()).collect()] {
            for next in [Detail::Cautious, Detail::EntryOnly, Detail::Counted, Detail::Untouched] {
                chosen.iter().for_each(|at| self.details[*at] = self.details[*at].max(next));
                if self.text() != before {
                    return true;
                }
            }
        }
        false
    }

    pub fn text(&self) -> String {
        // Of two wraps around the same code, the earlier one here goes outside.
        let mut wraps: Vec<Wrap> = Vec::new();
        let (kinds, root) = (self.tree.kinds(), self.tree.root());
        (0..self.functions.len()).for_each(|at| self.wrap_function(at, &mut wraps));
        let loops = kinds.r#loop.find_in(root);
        loops.enumerate().for_each(|(number, node)| self.wrap_loop(number, node, &mut wraps));
        (0..self.functions.len()).for_each(|at| self.wrap_returns(at, &mut wraps));
        kinds.call.find_in(root).for_each(|node| self.wrap_call(node, &mut wraps));
        wrapped(self.tree.text, wraps)
    }

    fn variables(&self, at: usize) -> Variables {
        let scopes = Scopes { tree: self.tree, recipe: self.recipe, functions: &self.functions };
        let cautious = || scopes.variables(&self.functions[at], true);
        match self.details[at] {
            Detail::Whole => scopes.variables(&self.functions[at], false),
            Detail::Cautious => cautious(),
            Detail::EntryOnly => Variables { outer: Vec::new(), ..cautious() },
            Detail::Counted | Detail::Untouched => Variables::default(),
        }
    }

    fn wrap_function(&self, at: usize, wraps: &mut Vec<Wrap>) {
        let (function, snippets) = (&self.functions[at], &self.recipe.snippets);
        let snippet = match self.details[at] {
            Detail::Whole | Detail::Cautious => &snippets.whole,
            Detail::EntryOnly | Detail::Counted => &snippets.entry_only,
            Detail::Untouched => return,
        };
        let Variables { own, outer, borrowed, .. } = self.variables(at);
        let listed = |snippet: &str, variables: &mut dyn Iterator<Item = &Variable>| -> String {
            let item = |variable: &Variable| {
                let name = if variable.is_shared { "&" } else { "" }.to_owned() + &variable.name;
                fill(snippet, &[("name", &name), ("value", &variable.value)])
            };
            variables.map(item).collect()
        };
        let reborrows = borrowed.iter().map(|name| fill(&snippets.reborrow, &[("name", name)]));
        let holes = [
            ("number", &*at.to_string()),
            ("key", &function.key()),
            ("type", &self.result_type(function.node)),
            ("own", &listed(&snippets.own, &mut own.iter())),
            ("shared", &listed(&snippets.own, &mut own.iter().filter(|it| it.is_shared))),
            ("outer", &listed(&snippets.outer, &mut outer.iter())),
            ("reborrows", &reborrows.collect::<String>()),
        ];
        let body = function.body;
        if self.tree.kinds().block.has(body) {
            let attribute =
                children(body).into_iter().rfind(|it| self.tree.kinds().preamble.has(*it));
            let start = attribute.map_or(body.start_byte() + 1, |attribute| attribute.end_byte());
            if self.tree.text_of(body).ends_with('}') {
                wraps.extend(wrap(start..body.end_byte() - 1, snippet, &holes));
            }
        } else if function.is_value {
            let block = format!("{{{}}}", snippet.replace("$code", "return ($code);"));
            wraps.extend(wrap(body.byte_range(), &block, &holes));
        }
    }

    fn result_type(&self, function: Node<'_>) -> String {
        let Some(ty) = first_field(function, &["return_type", "type"]) else {
            return "()".to_owned();
        };
        let (mut text, start) = (self.tree.text_of(ty).to_owned(), ty.start_byte());
        for comment in descendants(ty).filter(Node::is_extra) {
            blank(&mut text, comment.start_byte() - start..comment.end_byte() - start);
        }
        text.replace(['\r', '\n'], " ")
    }

    fn wrap_returns(&self, at: usize, wraps: &mut Vec<Wrap>) {
        let (Function { node: function, body, is_value, .. }, kinds, snippets) =
            (&self.functions[at], self.tree.kinds(), &self.recipe.snippets);
        if self.details[at] > Detail::Cautious {
            return;
        }
        let dialect = self.tree.dialect();
        let mut mark = |node: Node<'_>, place: Node<'_>, snippet: &str| {
            let (line, number) = (line_of(place).to_string(), at.to_string());
            wraps.extend(wrap(node.byte_range(), snippet, &[("line", &line), ("number", &number)]));
        };
        if *is_value && !kinds.block.has(*body) {
            mark(*body, *body, &snippets.result);
        }
        if dialect.has_tail_values && function.child_by_field_name("return_type").is_some() {
            tails(kinds, *body).into_iter().for_each(|tail| mark(tail, tail, &snippets.result));
        }
        let is_own = |node: &Node<'_>| {
            ancestors(*node).find(|outer| kinds.function.has(*outer)) == Some(*function)
        };
        let may_return =
            |node: &Node<'_>| kinds.r#return.has(*node) || kinds.early_return.has(*node);
        for node in descendants(*body).filter(may_return).filter(is_own) {
            match children(node).first() {
                None => mark(node, node, &snippets.no_result),
                Some(value) if !kinds.untyped.has(*value) => mark(*value, node, &snippets.result),
                Some(value) if children(*value).is_empty() => {
                    mark(node, node, &snippets.empty_result)
                }
                Some(_) => mark(node, node, &snippets.untyped_result),
            }
        }
    }

    /// Whether tracing code may be inserted at this node, given the detail of the innermost function around it.
    fn may_touch(&self, node: Node<'_>) -> bool {
        let around =
            |function: &Function<'_>| function.body.byte_range().contains(&node.start_byte());
        let least = self.details.iter().min().copied();
        let detail = self.functions.iter().rposition(around).map(|at| self.details[at]).or(least);
        detail != Some(Detail::Untouched) && can_call_tracer(self.tree, self.recipe, node)
    }

    fn wrap_loop(&self, number: usize, node: Node<'_>, wraps: &mut Vec<Wrap>) {
        let Some(body) = node.child_by_field_name("body") else { return };
        let kinds = self.tree.kinds();
        if kinds.each.has(kinds.head(node)) || !self.may_touch(node) || node.has_error() {
            return;
        }
        // `continue outer` needs its label to stay on the loop.
        let labels = ancestors(node).skip(1).take_while(|outer| kinds.label.has(*outer));
        let whole = labels.last().unwrap_or(node);
        let holes = [("line", &*line_of(node).to_string()), ("number", &number.to_string())];
        wraps.extend(wrap(whole.byte_range(), &self.recipe.snippets.r#loop, &holes));
        wraps.extend(wrap(body.byte_range(), &self.recipe.snippets.round, &holes));
    }

    fn wrap_call(&self, node: Node<'_>, wraps: &mut Vec<Wrap>) {
        let Some(name) = callee(self.tree, node) else { return };
        let is_traced = |(function, detail): (&Function<'_>, &Detail)| {
            *detail < Detail::Counted
                && [Some(function.name), function.itself].contains(&Some(self.tree.text_of(name)))
        };
        if self.functions.iter().zip(&self.details).any(is_traced) && self.may_touch(node) {
            let holes = [("line", &*line_of(name).to_string())];
            wraps.extend(wrap(node.byte_range(), &self.recipe.snippets.call, &holes));
        }
    }
}

fn wrap(range: Range<usize>, snippet: &str, holes: &[(&str, &str)]) -> Option<Wrap> {
    Wrap::around(range, &fill(snippet, holes))
}

/// A block's tail expressions, including those in the branches of a final `if` or `match`.
fn tails<'t>(kinds: &Kinds, block: Node<'t>) -> Vec<Node<'t>> {
    let (mut found, mut unseen) = (Vec::new(), vec![block]);
    while let Some(node) = unseen.pop() {
        let mut parts = children(node);
        let no_value = [
            &kinds.statement,
            &kinds.r#return,
            &kinds.declaration,
            &kinds.definition,
            &kinds.valueless,
        ];
        // An `if` or a `match` is parsed as a statement, though it has no semicolon.
        let is_bare_statement = kinds.statement.has(node) && node.child_count() == 1;
        if kinds.block.has(node) || kinds.r#else.has(node) || is_bare_statement {
            unseen.extend(parts.pop());
        } else if parts.iter().any(|part| kinds.tail.holds(*part)) {
            unseen.extend(parts.into_iter().filter(|part| kinds.tail.holds(*part)));
        } else if !no_value.iter().any(|kinds| kinds.has(node)) {
            found.push(node);
        }
    }
    found
}
