//! Adds to a solution the call that the harness makes of its function.

use std::ops::Range;

use super::LANGUAGE;
use super::call::call;
use super::items::{has_fields, is_for_tests, type_name};
use crate::problem::Source;
use crate::program::CompileError;
use crate::program::host::USUAL_SYMBOL;
use crate::syntax::{Item, Kind, Outline, Tree, blank, descendants};
use crate::value::{Signature, Type};

/// A solution with the call in it. No line or column of the learner's code has moved.
pub struct Prepared {
    pub text: String,
    /// Where the call is; empty if the function was not found.
    pub glue: Range<usize>,
}

impl Prepared {
    pub fn without_glue(&self) -> String {
        [&self.text[..self.glue.start], &self.text[self.glue.end..]].concat()
    }
}

pub struct Glue {
    /// The ways to call the function, likeliest first. There is at least one.
    pub forms: Vec<Prepared>,
    /// The error to report if the file compiles alone, but not with the call.
    pub uncallable: CompileError,
}

pub fn glue(source: &Source, signature: &Signature) -> Glue {
    let tree = Tree::parse(LANGUAGE.grammar, &source.text);
    let mut file = File {
        outline: tree.outline(),
        tree: &tree,
        lacks_tree_node: false,
        lacks_list_node: false,
    };
    let mut own_nodes = Vec::new();
    if signature.has(&Type::Tree) {
        file.lacks_tree_node = file.declared_type("TreeNode").is_none();
        own_nodes.extend((!file.lacks_tree_node).then_some(Type::Tree));
    }
    if signature.has(&Type::LinkedList) && !file.imports_from_kata("ListNode") {
        file.lacks_list_node = file.declared_type("ListNode").is_none();
        own_nodes.push(Type::LinkedList);
    }
    let call = |callee: &str| call(USUAL_SYMBOL, callee, signature, &own_nodes, &LANGUAGE.types);
    // A name that is a keyword may be written `match_`, as in the stub, or `r#match`.
    let name = LANGUAGE.naming.name(&signature.function);
    let named = file.functions().filter(|function| {
        function.name == name || function.name.trim_start_matches("r#") == signature.function
    });
    // A helper may share the name, so the likeliest is taken.
    let function = named.min_by_key(|function| {
        let is_in_solution = file.owner(function) == Some("Solution");
        (
            !function.may_take(signature.params.len()),
            !is_in_solution,
            file.module_end(function).is_some(),
        )
    });
    let method = file.functions().find(|method| file.owner(method) == Some("Solution"));
    // LeetCode declares this type for its users.
    let lacks_type = file.declared_type("Solution").is_none();
    let at = function.or(method).and_then(|function| file.module_end(function));
    let found = function.map(|function| call(&file.callee(function))).unwrap_or_default();
    let mut forms = vec![file.with_call(&found, at, lacks_type && method.is_some())];
    // A macro, or syntax that is new to the parser, can hide the function. So the usual places are
    // tried too.
    if (function.is_none() || tree.has_errors()) && tree.spelling_of(&name).is_some() {
        let guesses = [("super::Solution::", lacks_type), ("super::", lacks_type)];
        forms.extend(guesses.map(|(path, needs_type)| {
            file.with_call(&call(&format!("{path}{name}")), None, needs_type)
        }));
    }
    Glue { forms, uncallable: file.uncallable(source, signature, function) }
}

struct File<'t> {
    tree: &'t Tree<'t>,
    outline: Outline<'t>,
    /// The problem has a tree, and the file does not define `TreeNode`.
    lacks_tree_node: bool,
    /// The same for a linked list and `ListNode`.
    lacks_list_node: bool,
}

impl<'t> File<'t> {
    /// The items that a build without tests has, outside any function or trait.
    fn items(&self, kind: Kind) -> impl Iterator<Item = &Item<'t>> {
        self.outline.visible(kind).filter(|item| {
            let mut levels = [*item].into_iter().chain(self.outline.enclosing(item));
            !levels.any(|level| {
                level.node.kind() == "trait_item" || is_for_tests(self.tree, level.node)
            })
        })
    }

    fn functions(&self) -> impl Iterator<Item = &Item<'t>> {
        self.items(Kind::Function)
    }

    fn declared_type(&self, name: &str) -> Option<&Item<'t>> {
        self.items(Kind::Type).find(|item| item.name == name && item.node.kind() != "impl_item")
    }

    /// The tokens of an import's path, or of an attribute.
    fn words(&self, item: &Item<'t>) -> Vec<&'t str> {
        let path = item.node.child_by_field_name("argument").unwrap_or(item.node);
        let leaves = descendants(path).filter(|node| node.child_count() == 0);
        leaves.map(|leaf| self.tree.text_of(leaf)).collect()
    }

    fn imports_from_kata(&self, name: &str) -> bool {
        let mut paths = self.items(Kind::Import).map(|import| self.words(import));
        paths.any(|path| {
            matches!(path[..], ["kata", ..] | ["::", "kata", ..]) && path.contains(&name)
        })
    }

    /// The type whose `impl` the function is in.
    fn owner(&self, function: &Item<'t>) -> Option<&'t str> {
        let owner = self.outline.owner(function)?;
        Some(type_name(self.tree, owner.name_node).unwrap_or(owner.name))
    }

    /// The offset of the closing brace of the function's module, if it is in one.
    fn module_end(&self, function: &Item<'t>) -> Option<usize> {
        let module = self.outline.enclosing(function).find(|outer| outer.kind == Kind::Module)?;
        self.tree.text_of(module.node).ends_with('}').then(|| module.node.end_byte() - 1)
    }

    /// The expression that names the function, from a module beside it.
    fn callee(&self, function: &Item<'t>) -> String {
        let name = function.name;
        let Some(owner) = self.owner(function) else { return format!("super::{name}") };
        let is_constructor = |other: &Item<'t>| {
            other.name == "new" && other.may_take(0) && self.owner(other) == Some(owner)
        };
        if !function.takes_self {
            format!("super::{owner}::{name}")
        } else if self.functions().any(is_constructor) {
            format!("super::{owner}::new().{name}")
        } else if self.declared_type(owner).is_some_and(|item| has_fields(item.node)) {
            format!("super::{owner}::default().{name}")
        } else {
            format!("(super::{owner} {{}}).{name}")
        }
    }

    /// Puts the call at the offset `at`, or else at the end.
    fn with_call(&self, call: &str, at: Option<usize>, needs_type: bool) -> Prepared {
        let mut text = self.tree.text.to_owned();
        for range in self.unwanted(needs_type) {
            blank(&mut text, range);
        }
        text.push('\n');
        // As on LeetCode, `ListNode` is defined in the solution's own crate, so that `impl Ord for ListNode` is
        // allowed.
        let list_node = LANGUAGE.harness().text("list_node.rs").replace('\n', " ");
        let definitions = [
            (self.lacks_list_node, &*list_node),
            (needs_type, "pub struct Solution; "),
            // A glob gives way to the file's own import of the name.
            (self.lacks_tree_node, "use ::kata::tree_node::*; "),
        ];
        let definition =
            definitions.map(|(is_needed, code)| if is_needed { code } else { "" }).concat();
        let at = at.unwrap_or(text.len());
        text.insert_str(at, &format!("{definition}{call}"));
        let start = at + definition.len();
        Prepared { text, glue: start..start + call.len() }
    }

    /// Imports that cannot work in a file on its own, and lints such as `#![deny(warnings)]`, which
    /// would turn its unused `main` into an error.
    fn unwanted(&self, needs_type: bool) -> Vec<Range<usize>> {
        let imports = self.items(Kind::Import).filter(|import| match self.words(import)[..] {
            ["super", ..] if self.outline.enclosing(import).next().is_none() => true,
            [.., "Solution"] => needs_type,
            ["kata", ..] | ["::", "kata", ..] => false,
            ref path => {
                self.lacks_tree_node && path.contains(&"TreeNode")
                    || self.lacks_list_node && path.contains(&"ListNode")
            }
        });
        let lints = self.items(Kind::Directive).filter(|directive| {
            matches!(self.words(directive)[..], ["#", "!", "[", "deny" | "forbid", ..])
        });
        imports.chain(lints).map(|item| item.node.byte_range()).collect()
    }

    fn uncallable(
        &self,
        source: &Source,
        signature: &Signature,
        function: Option<&Item<'t>>,
    ) -> CompileError {
        let Some(function) = function else {
            let names = self.functions().map(|function| function.name);
            return CompileError::missing_function(&LANGUAGE, source, signature, names);
        };
        let node = function.node;
        let keyword = node.children(&mut node.walk()).find(|child| child.kind() == "fn");
        let header = keyword.zip(node.child_by_field_name("body")).map(|(keyword, body)| {
            let words = source.text[keyword.start_byte()..body.start_byte()].split_whitespace();
            words.collect::<Vec<_>>().join(" ")
        });
        let place = source.at_line(Some(function.line()));
        CompileError::wrong_signature(
            &LANGUAGE,
            place,
            signature,
            Some(*function.arity.start()),
            header,
        )
    }
}
