//! One of a solution's files, with the changes that make it a part of `package main`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::LANGUAGE;
use crate::problem::Source;
use crate::program::Diagnostic;
use crate::syntax::{Node, Splice, Tree, children, descendants, spliced};

pub struct File<'a> {
    pub source: &'a Source,
    pub tree: &'a Tree<'a>,
    /// The file name under which it is compiled.
    pub name: String,
    /// The imports that the judge adds, each as a name and a path.
    pub added_imports: BTreeSet<(&'a str, &'static str)>,
    changes: Vec<Splice>,
}

/// One of the compiler's errors.
pub struct Complaint<'o> {
    pub file: &'o str,
    pub line: usize,
    /// In bytes, counted from 1. The compiler gives none beyond 255.
    pub column: Option<usize>,
    pub message: &'o str,
    pub notes: Vec<&'o str>,
}

pub fn complaints(output: &str) -> Vec<Complaint<'_>> {
    let mut found: Vec<Complaint<'_>> = Vec::new();
    for line in output.lines() {
        match found.last_mut() {
            Some(last) if line.starts_with('\t') => last.notes.push(line),
            _ => found.extend(Complaint::read(line)),
        }
    }
    found
}

impl Complaint<'_> {
    fn read(line: &str) -> Option<Complaint<'_>> {
        let (place, message) = line.split_once(": ")?;
        let mut parts = place.split('[').next()?.split(':');
        let (file, line) = (parts.next()?.rsplit('/').next()?, parts.next()?.parse().ok()?);
        let column = parts.next().and_then(|column| column.parse().ok());
        Some(Complaint { file, line, column, message, notes: Vec::new() })
    }

    pub fn undefined_name(&self) -> Option<&str> {
        self.message.strip_prefix("undefined: ")?.split(' ').next()
    }

    pub fn is_at(&self, node: Node<'_>) -> bool {
        let (start, end) = (node.start_position(), node.end_position());
        let is_within = |column: usize| (start.row, start.column) < (self.line - 1, column);
        (start.row + 1..=end.row + 1).contains(&self.line) && self.column.is_none_or(is_within)
    }
}

impl<'a> File<'a> {
    /// The solution's own is number 0, and its helpers follow.
    pub fn new(source: &'a Source, tree: &'a Tree<'a>, number: usize) -> File<'a> {
        let name = match number {
            0 => LANGUAGE.built_as.to_owned(),
            _ => format!("kata_helper_{number}.go"),
        };
        File { source, tree, name, added_imports: BTreeSet::new(), changes: Vec::new() }
    }

    pub fn nodes(&self, kind: &str) -> Vec<Node<'a>> {
        descendants(self.tree.root()).filter(|node| node.kind() == kind).collect()
    }

    /// False if that change has been made before.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) -> bool {
        let change = Splice { range, text: text.into() };
        let is_new = !self.changes.contains(&change);
        self.changes.extend(is_new.then_some(change));
        is_new
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) -> bool {
        self.replace(offset..offset, text)
    }

    /// The names of the functions, types, variables and constants of its top level.
    pub fn declared_names(&self) -> Vec<&'a str> {
        let (mut names, mut unseen) = (Vec::new(), children(self.tree.root()));
        while let Some(node) = unseen.pop() {
            match node.kind() {
                "var_declaration" | "var_spec_list" | "const_declaration" | "type_declaration" => {
                    unseen.extend(children(node));
                }
                "function_declaration" | "var_spec" | "const_spec" | "type_spec" | "type_alias" => {
                    let mut cursor = node.walk();
                    let own = node.children_by_field_name("name", &mut cursor);
                    names.extend(own.map(|name| self.tree.text_of(name)));
                }
                _ => {}
            }
        }
        names
    }

    /// Keeps a demo's `main` compiling, and its imports in use, but lets nothing call it.
    pub fn hide_main(&mut self) {
        let functions = self.nodes("function_declaration");
        let names = functions.into_iter().filter_map(|it| it.child_by_field_name("name"));
        for name in names.filter(|name| self.tree.text_of(*name) == "main") {
            self.replace(name.byte_range(), "_");
        }
    }

    /// Replaces `syscall.Kill` with a function that reports a signal which the solution sends itself. Go's runtime does
    /// not say who sent a signal, so the judge would assume another process. A file that handles signals itself is left
    /// alone.
    pub fn report_own_signals(&mut self) {
        if !self.source.text.contains("os/signal") {
            let calls = self.nodes("selector_expression").into_iter();
            for call in calls.filter(|it| self.tree.text_of(*it) == "syscall.Kill") {
                self.replace(call.byte_range(), "kataKill");
            }
        }
    }

    /// The text with all changes made. A `line` directive follows each change, so errors keep their original positions.
    pub fn text(&self) -> String {
        let text = &self.source.text;
        let import = |(name, path): &(&str, &str)| format!("; import {name} \"{path}\"");
        let header =
            "package main".to_owned() + &self.added_imports.iter().map(import).collect::<String>();
        let clause = children(self.tree.root()).into_iter().next();
        let header = match clause.filter(|first| first.kind() == "package_clause") {
            Some(clause) => Splice { range: clause.byte_range(), text: header },
            None => Splice { range: 0..0, text: header + ";" },
        };
        let line_starts: Vec<usize> =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let placed = |Splice { range, text }: &Splice| {
            let line = line_starts.partition_point(|start| *start <= range.end);
            let column = range.end - line_starts[line - 1] + 1;
            Splice { range: range.clone(), text: format!("{text} /*line :{line}:{column}*/") }
        };
        spliced(text, &[&header].into_iter().chain(&self.changes).map(placed).collect::<Vec<_>>())
    }

    pub fn diagnostic(&self, complaint: &Complaint<'_>) -> Diagnostic {
        let line = self.source.text.lines().nth(complaint.line.saturating_sub(1));
        let before = complaint.column.and_then(|column| line?.get(..column.checked_sub(1)?));
        let column = before.map_or(0, |before| before.chars().count() + 1);
        let plain = |text: &str| text.replace(&self.name, &self.source.label);
        let notes =
            complaint.notes.iter().map(|note| format!("  {}", plain(note.trim()))).collect();
        let error = Diagnostic::at(self.source, complaint.line, column, &plain(complaint.message));
        Diagnostic { notes, ..error }
    }
}
