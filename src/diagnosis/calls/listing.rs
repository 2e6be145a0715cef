//! An index of what each line of a file does, for turning the events of a trace into lines to point at.

use std::ops::RangeInclusive;

use crate::syntax::{Node, Tree, children, descendants, line_of, words};
use crate::trace::{Function, Recording};

type Lines = RangeInclusive<usize>;

#[derive(Default)]
pub struct Listing {
    /// Each name in the file, with its line.
    names: Vec<(usize, String)>,
    /// The variable that each assignment changes, or whose method a statement calls, with its line.
    changes: Vec<(usize, String)>,
    /// The lines that assign to one item of a variable, as `a[i] = x` does.
    item_writes: Vec<usize>,
    /// The lines of each loop, outermost first.
    loops: Vec<Lines>,
    /// The lines of each `if`, without its `else`.
    branches: Vec<Lines>,
    /// The line of each `if` that has an `else`, with the lines of that `else`.
    alternatives: Vec<(usize, Lines)>,
    /// The line of each `if` whose body ends in a `return`, `continue` or `break`.
    leaving: Vec<usize>,
    /// The line of each `if` whose whole body is a `continue`.
    filters: Vec<usize>,
    /// The first line of each `for` loop.
    for_loops: Vec<usize>,
    /// The lines of everything that can run its code repeatedly: loops, comprehensions and functions.
    repeaters: Vec<Lines>,
    /// The line of each expression that joins a literal to other values, such as `"(" + inner` or `[x] + rest`.
    joins: Vec<usize>,
    returns: Vec<usize>,
    /// The line of each `return` whose value holds a call.
    returned_calls: Vec<usize>,
    /// The lines with a comparison, and those with an `and` or an `or`.
    comparisons: Vec<usize>,
    connectives: Vec<usize>,
    prints: Vec<usize>,
}

fn lines_of(node: Node<'_>) -> Lines {
    line_of(node)..=node.end_position().row + 1
}

/// Strips the receiver. A trace calls a field `self.path`, where the code may say only `path`.
fn bare(name: &str) -> &str {
    name.rsplit(['.', '>']).next().unwrap_or(name)
}

/// The field that an assignment or a method call changes, such as `s->used` in `s->used[i] = 1`, or `s.path` in
/// `s.path.push(x)`. A trace shows each field as a variable with that name.
fn changed_field(code: &str, is_call: bool) -> Option<&str> {
    let (path, rest) = code.split_at(code.find(['[', '(', ' ', '=']).unwrap_or(code.len()));
    let ends_with_method = is_call && (rest.is_empty() || rest.starts_with('('));
    let path = if ends_with_method { path.rsplit_once('.')?.0 } else { path };
    (bare(path) != path).then_some(path)
}

impl Listing {
    pub fn of(tree: &Tree<'_>) -> Listing {
        let (kinds, mut listing) = (tree.kinds(), Listing::default());
        let names = |node| {
            let leaves = descendants(node).filter(|it| it.child_count() == 0);
            let names = leaves.filter(|it| it.kind().ends_with("identifier"));
            names.map(|it| (line_of(it), tree.text_of(it))).filter(|it| it.1 != "self")
        };
        let first_word = |node| words(tree.text_of(node)).next();
        listing.names = names(tree.root()).map(|(line, name)| (line, name.to_owned())).collect();
        let prints = listing.names.iter().filter(|(_, name)| tree.dialect().prints.contains(name));
        listing.prints = prints.map(|(line, _)| *line).collect();
        listing.prints.dedup();
        for node in descendants(tree.root()) {
            let is_return = tree.text_of(node) == "return" && node.child_count() == 0;
            listing.returns.extend(is_return.then(|| line_of(node)));
            if is_return
                && node.parent().is_some_and(|it| descendants(it).any(|it| kinds.call.has(it)))
            {
                listing.returned_calls.push(line_of(node));
            }
            let is_comprehension = !kinds.block.has(node)
                && children(node).iter().skip(1).any(|it| first_word(*it) == Some("for"));
            if kinds.r#loop.has(node) || kinds.function.has(node) || is_comprehension {
                listing.repeaters.push(lines_of(node));
            }
            if node.parent().is_some_and(|it| kinds.binary.has(it)) {
                match node.kind() {
                    "==" | "!=" | "===" | "!==" | "<" | "<=" | ">" | ">=" => {
                        listing.comparisons.push(line_of(node))
                    }
                    "&&" | "||" | "and" | "or" => listing.connectives.push(line_of(node)),
                    _ => {}
                }
            }
            if kinds.r#loop.has(node) {
                listing.loops.push(lines_of(node));
                listing
                    .for_loops
                    .extend(tree.text_of(node).starts_with("for").then(|| line_of(node)));
            }
            if let Some(body) =
                node.child_by_field_name("consequence").filter(|_| kinds.branch.has(node))
            {
                listing.branches.push(line_of(node)..=body.end_position().row + 1);
                if let Some(other) = node.child_by_field_name("alternative") {
                    let lines = line_of(other)..=node.end_position().row + 1;
                    listing.alternatives.push((line_of(node), lines));
                }
                let last = children(body).pop().filter(|_| kinds.block.has(body)).unwrap_or(body);
                let leaves = matches!(first_word(last), Some("return" | "continue" | "break"));
                listing.leaving.extend(leaves.then(|| line_of(node)));
                let is_filter = first_word(body) == Some("continue");
                listing.filters.extend(is_filter.then(|| line_of(node)));
            }
            let is_literal = |it: Node<'_>| kinds.text.has(it) || kinds.list.has(it);
            let is_join = kinds.binary.has(node) && children(node).into_iter().any(is_literal)
                || kinds.text.has(node) && names(node).next().is_some();
            listing.joins.extend(is_join.then(|| line_of(node)));
            let holds_statement = |outer: Node<'_>| {
                kinds.statement.has(outer) && !kinds.assignment.has(outer)
                    || kinds.block.has(outer)
                    || tree.text_of(outer).starts_with("return ")
            };
            let is_bare_call = kinds.call.has(node) && node.parent().is_some_and(holds_statement);
            if !is_bare_call && !kinds.assignment.has(node) {
                continue;
            }
            if node.named_child(0).is_some_and(|target| kinds.subscript.has(target)) {
                listing.item_writes.push(line_of(node));
            }
            // `swap(a[i], a[j])` changes its argument, while `a.swap(i, j)` changes its receiver.
            let called = tree.text_of(node).split('(').next().unwrap_or_default();
            let is_free_swap = called.ends_with("swap") && !called.contains('.');
            let arguments = node.child_by_field_name("arguments").filter(|_| is_free_swap);
            let target = names(arguments.unwrap_or(node)).next();
            let field = changed_field(tree.text_of(node), is_bare_call);
            let changed = target.map(|(_, name)| name).into_iter().chain(field);
            listing.changes.extend(changed.map(|name| (line_of(node), name.to_owned())));
        }
        listing
    }

    pub fn mentions(&self, line: usize, name: &str) -> bool {
        self.uses_of(name, &(line..=line)).next().is_some()
    }

    pub fn uses_of(&self, name: &str, lines: &Lines) -> impl Iterator<Item = usize> {
        let is_use =
            move |(line, own): &&(usize, String)| lines.contains(line) && own == bare(name);
        self.names.iter().filter(is_use).map(|(line, _)| *line)
    }

    pub fn changes_of(&self, name: &str, lines: &Lines) -> Vec<usize> {
        let is_it = |own: &str| own == name || own == bare(name);
        let own = self.changes.iter().filter(|(line, own)| lines.contains(line) && is_it(own));
        let mut found: Vec<usize> = own.map(|(line, _)| *line).collect();
        found.dedup();
        found
    }

    /// Whether these lines change a variable only by assigning to its items.
    pub fn only_writes_items(&self, name: &str, lines: &Lines) -> bool {
        let changes = self.changes_of(name, lines);
        !changes.is_empty() && changes.iter().all(|line| self.item_writes.contains(line))
    }

    /// The first line of each loop around a line, outermost first.
    pub fn loops_around(&self, line: usize) -> impl Iterator<Item = usize> {
        self.loops.iter().filter(move |lines| lines.contains(&line)).map(|lines| *lines.start())
    }

    /// The first line of the innermost loop around a line.
    pub fn loop_around(&self, line: usize) -> Option<usize> {
        self.loops_around(line).last()
    }

    /// The lines among these that test something: each `if`, and each `return` of a comparison. In
    /// `if done: return total == 24` only the `return` counts, since it is what accepts or rejects.
    pub fn tests_in(&self, lines: &Lines) -> Vec<usize> {
        let mut verdicts = self.returns_in(lines);
        verdicts.retain(|line| self.comparisons.contains(line) && self.branch_at(*line).is_none());
        let only_holds_verdict = |branch: &Lines| {
            *branch.end() <= branch.start() + 2 && verdicts.contains(&(branch.start() + 1))
        };
        let branches = self.branches.iter().filter(|it| !only_holds_verdict(it));
        let starts = branches.map(|it| *it.start()).filter(|line| lines.contains(line));
        starts.chain(verdicts.iter().copied()).collect()
    }

    /// Whether the line has an `and` or an `or`.
    pub fn joins_tests(&self, line: usize) -> bool {
        self.connectives.contains(&line)
    }

    pub fn prints(&self) -> &[usize] {
        &self.prints
    }

    /// Whether the function has one recursive call, which no loop repeats, so that it can never try a second choice.
    pub fn never_branches(&self, recording: &Recording, function: &Function) -> bool {
        let body = function.body();
        let [call] = self.recursive_calls(recording, &body)[..] else { return false };
        // A comprehension or a callback may repeat it too.
        let mut repeaters = self.repeaters.iter().filter(|lines| body.contains(lines.start()));
        !repeaters.any(|lines| lines.contains(&call))
    }

    /// Whether a line is in the loop that begins on the line `start`.
    pub fn is_in_loop(&self, line: usize, start: usize) -> bool {
        self.loops_around(line).any(|own| own == start)
    }

    /// The outermost loop around a line, if that is a `for` loop, which goes through its values only once.
    pub fn single_pass_around(&self, line: usize) -> Option<usize> {
        self.loops_around(line).next().filter(|start| self.for_loops.contains(start))
    }

    /// The lines among these that call a recursive function.
    pub fn recursive_calls(&self, recording: &Recording, lines: &Lines) -> Vec<usize> {
        let recursive = recording.functions.iter().filter(|function| function.is_recursive);
        recursive.flat_map(|function| self.uses_of(&function.name, lines)).collect()
    }

    /// Whether the body of the `if` on this line makes a recursive call.
    pub fn guards_call(&self, recording: &Recording, test: usize) -> bool {
        self.branch_at(test).is_some_and(|body| !self.recursive_calls(recording, body).is_empty())
    }

    /// Whether the `if` on this line only picks which recursive call to make, so that it rejects nothing.
    pub fn only_picks_a_call(&self, recording: &Recording, test: usize) -> bool {
        let mut others = self.alternatives.iter().filter(|(line, _)| *line == test);
        self.guards_call(recording, test)
            && (others.any(|(_, lines)| !self.recursive_calls(recording, lines).is_empty())
                || self.leaving.contains(&test) && !self.may_return(test))
    }

    /// The lines in loops that change a variable, as `out.add(x)` does. With `only_joining`, just those that join values
    /// first, as `out.add("(" + inner + ")")` does.
    pub fn stores_in_loops(&self, recording: &Recording, only_joining: bool) -> Vec<usize> {
        let is_function = |name: &str| recording.functions.iter().any(|it| bare(&it.name) == name);
        let stores = self.changes.iter().filter(|(line, name)| {
            self.loop_around(*line).is_some_and(|start| start < *line)
                && !is_function(name)
                && (!only_joining || self.joins.contains(line))
        });
        let mut lines: Vec<usize> = stores.map(|(line, _)| *line).collect();
        lines.dedup();
        lines
    }

    pub fn branch_at(&self, line: usize) -> Option<&Lines> {
        self.branches.iter().find(|lines| *lines.start() == line)
    }

    /// The line of the innermost `if` around a line.
    pub fn branch_around(&self, line: usize) -> Option<usize> {
        self.branches.iter().rfind(|lines| lines.contains(&line)).map(|lines| *lines.start())
    }

    pub fn has_return(&self, line: usize) -> bool {
        self.returns.contains(&line)
    }

    pub fn returns_call(&self, line: usize) -> bool {
        self.returned_calls.contains(&line)
    }

    /// Whether the `if` on this line holds a `return`.
    pub fn may_return(&self, test: usize) -> bool {
        self.branch_at(test).is_some_and(|body| !self.returns_in(body).is_empty())
    }

    /// Whether the `if` on this line only skips to the next round of its loop.
    pub fn is_filter(&self, test: usize) -> bool {
        self.filters.contains(&test)
    }

    /// The lines among these that hold a `return`.
    pub fn returns_in(&self, lines: &Lines) -> Vec<usize> {
        self.returns.iter().copied().filter(|line| lines.contains(line)).collect()
    }

    /// Whether a line calls a function and does nothing with the result.
    pub fn drops_result(&self, line: usize, function: &str) -> bool {
        !self.has_return(line) && !self.changes_of(function, &(line..=line)).is_empty()
    }

    /// The lines of the non-recursive function that the condition on `line` calls, if there is one.
    pub fn helper_called_at(&self, recording: &Recording, line: usize) -> Option<Lines> {
        let mut helpers = recording.functions.iter().filter(|function| !function.is_recursive);
        let called = helpers.find(|it| !it.lines.contains(&line) && self.mentions(line, &it.name));
        called.map(|function| function.lines.clone())
    }

    /// The line that returns a function's result, if there is exactly one.
    pub fn only_return(&self, lines: &Lines) -> Option<usize> {
        match self.returns_in(lines)[..] {
            [only] => Some(only),
            [] if lines.start() == lines.end() => Some(*lines.start()),
            _ => None,
        }
    }
}
