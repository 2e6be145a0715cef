//! Adds the imports that a file uses but lacks, and allows unused imports, as LeetCode does.

use std::collections::BTreeSet;

use super::file::{Complaint, File};
use crate::syntax::{Node, descendants, field_of};

/// The packages that need no import. Each goes by the last part of its path.
const UNASKED: &str = "\
    bufio bytes cmp container/heap container/list container/ring encoding/binary encoding/json errors \
    fmt index/suffixarray io iter kata log maps math math/big math/bits math/rand os reflect regexp \
    runtime runtime/debug slices sort strconv strings sync sync/atomic time unicode unicode/utf8 unsafe";
/// The names under which trace.toml and edits.toml call the harness.
const OURS: [(&str, &str); 2] = [("kataHarness", "kata/harness"), ("kataTracer", "kata/tracer")];

/// LeetCode supplies this library, and imports the packages in [`GODS_PACKAGES`] automatically.
const GODS: &str = "github.com/emirpasic/gods";
const GODS_PACKAGES: &str = "\
    arraylist arrayqueue arraystack avltree binaryheap btree doublylinkedlist hashmap hashset \
    linkedhashmap linkedhashset linkedlistqueue linkedliststack priorityqueue redblacktree \
    singlylinkedlist treemap treeset";

fn last_part(path: &str) -> &str {
    let unversioned = path.strip_suffix("/v2").unwrap_or(path);
    unversioned.rsplit('/').next().unwrap_or_default()
}

fn unasked(name: &str) -> Option<&'static str> {
    let ours = OURS.iter().find(|(ours, _)| *ours == name).map(|(_, path)| *path);
    ours.or_else(|| UNASKED.split(' ').find(|path| last_part(path) == name))
}

pub fn is_of_gods(path: &str) -> bool {
    path.starts_with(GODS)
}

impl<'a> File<'a> {
    /// Each import that the file has written, with its path.
    pub fn own_imports(&self) -> Vec<(Node<'a>, &'a str)> {
        let with_path = |import: Node<'a>| {
            let path = self.tree.text_of(import.child_by_field_name("path")?);
            Some((import, path.trim_matches(['"', '`'])))
        };
        self.nodes("import_spec").into_iter().filter_map(with_path).collect()
    }

    /// Returns two sets: the names that come before a dot, as a package's name does, and the package-like names that
    /// are used in any other way.
    fn qualifiers(&self) -> [BTreeSet<&'a str>; 2] {
        let [mut qualifiers, mut others] = [BTreeSet::new(), BTreeSet::new()];
        let is_name = |node: &Node<'a>| matches!(node.kind(), "identifier" | "package_identifier");
        for node in descendants(self.tree.root()).filter(is_name) {
            let name = self.tree.text_of(node);
            if self.tree.text[node.end_byte()..].trim_start().starts_with('.') {
                qualifiers.insert(name);
            } else if unasked(name).is_some()
                && (node.kind() == "identifier" || field_of(node).is_some())
            {
                others.insert(name);
            }
        }
        [qualifiers, others]
    }

    /// Imports each standard package that the file seems to use. A name that the file also uses for something else,
    /// such as `list`, is imported only if the compiler reports it as undefined. `declared` holds the top-level names
    /// of all the files.
    pub fn add_imports(&mut self, declared: &BTreeSet<&str>) {
        let [qualifiers, others] = self.qualifiers();
        let imported: Vec<&str> =
            self.own_imports().iter().map(|(_, path)| last_part(path)).collect();
        for name in qualifiers.difference(&others) {
            if !declared.contains(name) && !imported.contains(name) {
                self.added_imports.extend(unasked(name).map(|path| (*name, path)));
            }
        }
    }

    /// If the error is a missing or unused import, fixes it and returns true.
    pub fn mend_import(&mut self, complaint: &Complaint<'_>) -> bool {
        if let Some(undefined) = complaint.undefined_name() {
            let Some(path) = unasked(undefined) else { return false };
            let [qualifiers, _] = self.qualifiers();
            return qualifiers
                .get(undefined)
                .is_some_and(|it| self.added_imports.insert((it, path)));
        }
        let is_unused =
            complaint.message.contains("imported ") && complaint.message.contains("and not used");
        let is_named = |path: &str| is_unused && complaint.message.contains(&format!("\"{path}\""));
        let mut imports = self.own_imports().into_iter();
        match imports.find(|(import, path)| is_named(path) && complaint.is_at(*import)) {
            Some((import, path)) => self.replace(import.byte_range(), format!("_ \"{path}\"")),
            None => false,
        }
    }

    /// The package of LeetCode's library that the error shows the file to use without an import.
    pub fn gods_package(&self, complaint: &Complaint<'_>) -> Option<&'static str> {
        let name = GODS_PACKAGES.split(' ').find(|it| Some(*it) == complaint.undefined_name())?;
        self.qualifiers()[0].contains(name).then_some(name)
    }
}
