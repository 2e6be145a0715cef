//! Name resolution: which of the names in a file refer to its own definitions, as found by `queries/names.scm`.
//!
//! | capture | marks |
//! | --- | --- |
//! | `@use` | a name, or a path such as `a.b` or `a::b`, that may stand for something from a library |
//! | `@member` | with a `@use`, the next part of its path, if the grammar has no single node for both |
//! | `@scope` | code whose definitions are local to it. Those in no scope are shared with a student's other files |
//! | `@scope.class` | a scope whose definitions are not seen from the scopes inside it |
//! | `@definition` | a name that is defined in the innermost scope |
//! | `@definition.outer` | a name that belongs to the scope around that one, as a function's own name does |
//!
//! The other captures are needed only in a language where a top-level assignment can shadow a library function.
//!
//! | capture | marks |
//! | --- | --- |
//! | `@variable` | a name that is given a value in the innermost scope |
//! | `@variable.global` | a name that is given a value at the top level, wherever it is written |
//! | `@value` | with a `@variable`, its value, if that may be a function |
//! | `@callee` | a name that is called |
//! | `@demo` | top-level demo code, whose definitions the solution cannot call |

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::{Kind, Node, Tree, line_of};

/// A longer `@use` is ignored, since it must be an expression and not a path.
const MAX_PATH_BYTES: usize = 200;
/// The index of the file's top-level scope.
const TOP: usize = 0;

pub struct Use<'t> {
    /// The first name of its path.
    pub name: &'t str,
    /// The rest of the path, such as `.b` or `::b`.
    pub rest: String,
    /// Counted from 1.
    pub line: usize,
    pub is_called: bool,
    scope: usize,
}

/// What a name stands for where it is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Something that the file defines.
    Own,
    /// A top-level variable that does not hold a function. Demo code such as `product = solve(3)` creates one, but
    /// `solve` runs before the assignment, so its calls of `product` still reach the library function.
    Variable,
    /// The file does not define the name.
    Free,
}

enum Definition<'t> {
    Code,
    /// Holds the assigned value, if that may be a function.
    Variable(Option<Node<'t>>),
}

struct Scope<'t> {
    range: Range<usize>,
    parent: usize,
    is_class: bool,
    definitions: HashMap<&'t str, Vec<Definition<'t>>>,
}

pub struct Names<'t> {
    tree: &'t Tree<'t>,
    pub uses: Vec<Use<'t>>,
    /// Whether the file sees what the student's other files define without importing it.
    pub sees_other_files: bool,
    /// In the order of the text, outermost first.
    scopes: Vec<Scope<'t>>,
    /// The names that are called, keyed by byte offset.
    calls: BTreeMap<usize, &'t str>,
    /// The byte ranges of the functions with each name.
    functions: OnceCell<HashMap<&'t str, Vec<Range<usize>>>>,
    /// A cache of the bindings of top-level names, since each may be used thousands of times.
    top_level: RefCell<HashMap<&'t str, Binding>>,
}

impl<'t> Names<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Names<'t> {
        let matches = tree.matches(tree.grammar.names_query());
        let all =
            |capture: &'static str| matches.iter().filter_map(move |it| it.get(capture).copied());
        let inner = all("scope").filter(|node| *node != tree.root()).map(|node| (node, false));
        let mut names = Names {
            tree,
            uses: Vec::new(),
            functions: OnceCell::new(),
            top_level: RefCell::default(),
            sees_other_files: all("scope").all(|node| node != tree.root()),
            scopes: nest(inner.chain(all("scope.class").map(|node| (node, true))).collect()),
            calls: all("callee").map(|node| (node.start_byte(), tree.text_of(node))).collect(),
        };
        let demos: BTreeMap<usize, usize> =
            all("demo").map(|it| (it.start_byte(), it.end_byte())).collect();
        let is_in_demo =
            |byte: usize| demos.range(..=byte).next_back().is_some_and(|(_, end)| byte < *end);
        for captures in &matches {
            for (&capture, &node) in captures {
                let scope = || names.scope_at(node.start_byte());
                let (scope, definition) = match capture {
                    "definition" => (scope(), Definition::Code),
                    "definition.outer" => (names.scopes[scope()].parent, Definition::Code),
                    "variable" => (scope(), Definition::Variable(captures.get("value").copied())),
                    "variable.global" => (TOP, Definition::Variable(None)),
                    "use" => {
                        names.add_use(node, captures.get("member").copied());
                        continue;
                    }
                    _ => continue,
                };
                let is_demo = scope == TOP && is_in_demo(node.start_byte());
                let definition = if is_demo { Definition::Variable(None) } else { definition };
                names.scopes[scope]
                    .definitions
                    .entry(tree.text_of(node))
                    .or_default()
                    .push(definition);
            }
        }
        names
    }

    fn add_use(&mut self, node: Node<'t>, member: Option<Node<'t>>) {
        let path = self.tree.text_of(node).trim_start_matches(':');
        if path.len() <= MAX_PATH_BYTES {
            let (name, rest) = path.split_at(path.find(['.', ':']).unwrap_or(path.len()));
            let member = member.map(|it| format!(".{}", self.tree.text_of(it))).unwrap_or_default();
            self.uses.push(Use {
                name,
                rest: format!("{rest}{member}"),
                line: line_of(node),
                is_called: self.calls.contains_key(&node.start_byte()),
                scope: self.scope_at(node.start_byte()),
            });
        }
    }

    /// `scope` and the scopes that enclose it, innermost first.
    fn outwards(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |at| (*at != TOP).then(|| self.scopes[*at].parent))
    }

    fn scope_at(&self, byte: usize) -> usize {
        let last_opened = self.scopes.partition_point(|scope| scope.range.start <= byte) - 1;
        self.outwards(last_opened).find(|at| self.scopes[*at].range.contains(&byte)).unwrap_or(TOP)
    }

    pub fn defines_at_top_level(&self, name: &str) -> bool {
        self.scopes[TOP].definitions.contains_key(name)
    }

    pub fn binding(&self, used: &Use<'_>) -> Binding {
        let mut seen =
            self.outwards(used.scope).filter(|at| *at == used.scope || !self.scopes[*at].is_class);
        match seen.find_map(|at| Some((at, self.scopes[at].definitions.get_key_value(used.name)?)))
        {
            Some((TOP, (name, definitions))) => {
                let may_be_function = |definition: &Definition<'_>| match definition {
                    Definition::Code => true,
                    Definition::Variable(value) => {
                        value.is_some_and(|it| !self.depends_on(it, name))
                    }
                };
                *self.top_level.borrow_mut().entry(name).or_insert_with(|| {
                    if definitions.iter().any(may_be_function) {
                        Binding::Own
                    } else {
                        Binding::Variable
                    }
                })
            }
            Some(_) => Binding::Own,
            None => Binding::Free,
        }
    }

    /// Whether `value` is the name `name`, or calls it, directly or through the file's functions.
    fn depends_on(&self, value: Node<'_>, name: &str) -> bool {
        let functions = self.functions.get_or_init(|| {
            let mut functions: HashMap<_, Vec<_>> = HashMap::new();
            for function in self.tree.outline().all(Kind::Function) {
                functions.entry(function.name).or_default().push(function.node.byte_range());
            }
            functions
        });
        let (mut seen, mut unseen) = (HashSet::new(), vec![value.byte_range()]);
        while let Some(range) = unseen.pop() {
            for called in self.calls.range(range).map(|(_, it)| *it).filter(|it| seen.insert(*it)) {
                unseen.extend(functions.get(called).into_iter().flatten().cloned());
            }
        }
        self.tree.text_of(value) == name || seen.contains(name)
    }
}

/// Builds the list of scopes: the top level, and then one for each `(node, is_class)`.
fn nest(mut nodes: Vec<(Node<'_>, bool)>) -> Vec<Scope<'_>> {
    nodes.sort_by_key(|(node, _)| (node.start_byte(), Reverse(node.end_byte())));
    let scope =
        |range, parent, is_class| Scope { range, parent, is_class, definitions: HashMap::new() };
    let mut scopes = vec![scope(0..usize::MAX, TOP, false)];
    for (node, is_class) in nodes {
        let mut parent = scopes.len() - 1;
        while scopes[parent].range.end <= node.start_byte() {
            parent = scopes[parent].parent;
        }
        scopes.push(scope(node.byte_range(), parent, is_class));
    }
    scopes
}
