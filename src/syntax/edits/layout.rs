//! Inserts and removes statements so that the result looks as if the learner had typed it.

use std::ops::Range;

use super::Editor;
use super::body::Body;
use super::code::is_jump;
use crate::syntax::{Node, Splice, contains};

impl<'t> Editor<'t> {
    /// The innermost body with a statement that contains `node`, and that statement's index.
    pub(super) fn place_of(&self, node: Node<'t>) -> Option<(&Body<'t>, usize)> {
        self.bodies.iter().rev().find_map(|body| {
            Some((body, body.statements.iter().position(|statement| contains(*statement, node))?))
        })
    }

    pub(super) fn statement_around(&self, node: Node<'t>) -> Option<Node<'t>> {
        self.place_of(node).map(|(body, index)| body.statements[index])
    }

    /// The first gap where code may go: after a docstring, and after `nonlocal`.
    pub(super) fn start_of(&self, body: &Body<'t>) -> usize {
        let is_preamble = |statement: &&Node<'t>| {
            let text = self.text(**statement);
            let is_docstring = text.starts_with(['"', '\'']) && text.ends_with(['"', '\'', ';']);
            is_docstring || text.starts_with("nonlocal ") || text.starts_with("global ")
        };
        body.statements.iter().take_while(is_preamble).count()
    }

    /// Whether the statement leaves its block: it is a jump such as `return`, or the block's value.
    pub(super) fn is_exit(&self, statement: Node<'t>) -> bool {
        is_jump(self.text(statement)) || self.is_tail_value(statement)
    }

    /// Whether this is the last expression of a block and gives the block its value, as in Rust.
    pub(super) fn is_tail_value(&self, statement: Node<'t>) -> bool {
        let ending = self.text(statement).trim_end_matches(|c: char| c == '}' || c.is_whitespace());
        let is_loop = statement.named_child(0).is_some_and(|inner| self.kinds.r#loop.has(inner));
        self.dialect.has_tail_values
            && !ending.ends_with(';')
            && !is_loop
            && statement.next_named_sibling().is_none()
    }

    pub(super) fn indent_unit(&self) -> &'t str {
        let unit = |body: &Body<'t>| {
            let inner = self.tree.indent_of(body.statements[0]);
            inner.strip_prefix(self.tree.indent_of(body.owner())).filter(|unit| !unit.is_empty())
        };
        self.bodies.iter().find_map(unit).unwrap_or("    ")
    }

    /// The text after the node on its last line, without the line break.
    fn after(&self, node: Node<'_>) -> &'t str {
        self.tree.text[node.end_byte()..].split(['\r', '\n']).next().unwrap_or_default()
    }

    /// `code` with its lines after the first indented.
    fn indented(&self, code: &str, indent: &str) -> String {
        let line_break = if self.tree.text.contains("\r\n") { "\r\n" } else { "\n" };
        code.replace('\n', &format!("{line_break}{indent}"))
    }

    /// The text of these statements, dedented.
    pub(super) fn code_of(&self, statements: &[Node<'t>]) -> String {
        let (first, last) = (statements[0], statements[statements.len() - 1]);
        let lines = self.tree.text[first.start_byte()..last.end_byte()].lines();
        let indent = self.tree.indent_of(first);
        lines.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }

    /// Whether the body must be reformatted before a line can be added, as in `if (x) f();` or `if x: f()`.
    fn is_cramped(&self, body: &Body<'t>) -> bool {
        if self.dialect.is_indented {
            !self.tree.starts_line(body.statements[0])
        } else {
            !self.kinds.block.has(body.node)
        }
    }

    /// Rewrites a cramped body as a full block, with `code` in place of the statements in `replaced`.
    fn spread(&self, body: &Body<'t>, replaced: Range<usize>, code: &str) -> Splice {
        let mut codes: Vec<String> =
            body.statements.iter().map(|statement| self.code_of(&[*statement])).collect();
        codes.splice(replaced, [code.to_owned()]);
        let outer = self.tree.indent_of(body.owner());
        let inner = format!("{outer}{}", self.indent_unit());
        let lines = self.indented(&format!("\n{}", codes.join("\n")), &inner);
        let range = body.statements[0].start_byte()..body.last().end_byte();
        if self.dialect.is_indented {
            return Splice::new(self.tree.text[..range.start].trim_end().len()..range.end, lines);
        }
        Splice::new(range, format!("{{{lines}{}", self.indented("\n}", outer)))
    }

    /// Inserts `code` at a gap. Returns `None` if it would be unreachable, or would make the code after it unreachable.
    pub(super) fn insert(&self, body: &Body<'t>, gap: usize, code: &str) -> Option<Splice> {
        let previous = gap.checked_sub(1).map(|at| body.statements[at]);
        let gives_value = self.dialect.has_tail_values
            && body.owner().child_by_field_name("return_type").is_some();
        if previous.is_some_and(|previous| self.is_exit(previous))
            || is_jump(code) && gap < body.end()
            || gives_value && gap == body.end()
        {
            return None;
        }
        if self.is_cramped(body) {
            return Some(self.spread(body, gap..gap, code));
        }
        let (first, separator) = (body.statements[0], self.words.separator());
        let indented = |code: String| self.indented(&code, self.tree.indent_of(first));
        let Some(previous) = previous else {
            let separator = if self.tree.starts_line(first) { "\n" } else { separator };
            let code = indented(format!("{code}{separator}"));
            return Some(Splice::insertion(first.start_byte(), code));
        };
        let (end, rest) = (previous.end_byte(), self.after(previous));
        let is_comment = ["#", "//"].iter().any(|comment| rest.trim_start().starts_with(comment));
        if rest.trim().is_empty() || is_comment {
            return Some(Splice::insertion(end + rest.len(), indented(format!("\n{code}"))));
        }
        Some(Splice::insertion(end, format!("{separator}{code}")))
    }

    pub(super) fn substitute(&self, body: &Body<'t>, index: usize, code: &str) -> Splice {
        let statement = body.statements[index];
        if self.is_cramped(body) && code.contains('\n') {
            return self.spread(body, index..index + 1, code);
        }
        Splice::new(statement.byte_range(), self.indented(code, self.tree.indent_of(statement)))
    }

    pub(super) fn remove(&self, body: &Body<'t>, removed: Range<usize>) -> Splice {
        let (mut first, mut last) =
            (body.statements[removed.start], body.statements[removed.end - 1]);
        if removed.len() == body.end() {
            if self.kinds.r#else.has(body.owner()) {
                (first, last) = (body.owner(), body.owner());
            } else if self.dialect.is_indented || self.is_cramped(body) {
                return Splice::new(first.start_byte()..last.end_byte(), &self.words.empty_body);
            }
        }
        let text = self.tree.text;
        if self.tree.starts_line(first) && self.after(last).trim().is_empty() {
            // Remove the line break before it, not after it, so that an insertion at its end does not overlap.
            let above = &text[..first.start_byte() - self.tree.before(first).len()];
            let above = above.strip_suffix('\n').unwrap_or(above);
            let start = above.strip_suffix('\r').unwrap_or(above).len();
            return Splice::new(start..last.end_byte(), "");
        }
        // The statement shares its line with other code, so remove one separator with it.
        let is_separator = |c: char| c == ' ' || c == ';' && self.dialect.is_indented;
        let rest = self.after(last).trim_start_matches(is_separator);
        if rest.is_empty() {
            let start = text[..first.start_byte()].trim_end_matches(is_separator).len();
            return Splice::new(start..last.end_byte(), "");
        }
        Splice::new(first.start_byte()..last.end_byte() + self.after(last).len() - rest.len(), "")
    }
}
