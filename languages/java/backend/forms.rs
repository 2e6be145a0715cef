//! Makes a file from a project or from LeetCode compile alone, under any file name.

use super::LANGUAGE;
use crate::problem::Source;
use crate::syntax::{Item, Kind, Node, Outline, Tree, blank, children, with_insertions};
use crate::value::{Signature, Type};

/// Appends a student's other classes to the solution, so that its line numbers are unchanged. All `java.` imports move
/// to the first line, and other imports are removed.
pub fn joined(solution: &Source, helpers: &[Source]) -> String {
    if helpers.is_empty() {
        return solution.text.clone();
    }
    let trees: Vec<Tree<'_>> = [solution]
        .into_iter()
        .chain(helpers)
        .map(|it| Tree::parse(LANGUAGE.grammar, &it.text))
        .collect();
    let (mut imports, mut classes) = (String::new(), String::new());
    for tree in &trees {
        let (outline, mut text) = (tree.outline(), tree.text.to_owned());
        for item in outline.all(Kind::Import).chain(outline.all(Kind::Directive)) {
            let line = tree.text_of(item.node).replace(['\r', '\n'], " ");
            imports.extend(line.contains(" java.").then_some(line));
            blank(&mut text, item.node.byte_range());
        }
        classes += &format!("{text}\n");
    }
    imports + &classes
}

/// The texts to try compiling, likeliest first. There is at least one, and no line has moved in any.
pub fn forms(source: &str, signature: &Signature) -> Vec<String> {
    let tree = Tree::parse(LANGUAGE.grammar, source);
    let outline = tree.outline();
    let is_outermost = |item: &&Item<'_>| outline.enclosing(item).next().is_none();
    let types: Vec<&Item<'_>> = outline.all(Kind::Type).filter(is_outermost).collect();
    let mut text = source.to_owned();
    outline.all(Kind::Directive).for_each(|package| blank(&mut text, package.node.byte_range()));

    let mut as_written = text.clone();
    // A public class would have to be in a file of its own name.
    for public in public_modifiers(&tree, &types) {
        blank(&mut as_written, public.byte_range());
    }
    let is_bare = outline.callables(&signature.function).iter().any(is_outermost);
    let mut forms = Vec::new();
    if is_bare || types.is_empty() {
        // A class beside a bare method is usually independent of it, but may use its fields.
        forms.extend([true, false].map(|is_static| in_a_class(&text, &outline, &types, is_static)));
        forms.dedup();
    }
    // After a syntax error, a method may only seem to be outside a class.
    if forms.is_empty() || tree.has_errors() {
        forms.insert(if is_bare { forms.len() } else { 0 }, as_written);
    }
    for (ty, node) in [(Type::Tree, "TreeNode"), (Type::LinkedList, "ListNode")] {
        if signature.has(&ty) && !outline.all(Kind::Type).any(|item| item.name == node) {
            // On one line, so that an error at the end of the file is not put far past it.
            let definition =
                LANGUAGE.folder.text(&format!("supplied/{node}.java")).replace('\n', " ");
            forms.iter_mut().for_each(|form| *form += &format!("\n{definition}"));
        }
    }
    forms
}

fn public_modifiers<'t>(tree: &'t Tree<'_>, types: &[&Item<'t>]) -> Vec<Node<'t>> {
    // A class that the parser could not finish leaves its modifiers in an error node.
    let unfinished =
        tree.root().children(&mut tree.root().walk()).filter(Node::is_error).collect::<Vec<_>>();
    let declarations = types.iter().map(|item| item.node).chain(unfinished);
    declarations.filter_map(|declaration| modifier(declaration, "public")).collect()
}

fn modifier<'t>(declaration: Node<'t>, keyword: &str) -> Option<Node<'t>> {
    let modifiers = children(declaration).into_iter().find(|child| child.kind() == "modifiers")?;
    modifiers.children(&mut modifiers.walk()).find(|word| word.kind() == keyword)
}

/// Puts everything after the imports into one class.
fn in_a_class(text: &str, outline: &Outline<'_>, types: &[&Item<'_>], is_static: bool) -> String {
    let start = outline.all(Kind::Import).last().map_or(0, |import| import.node.end_byte());
    let name =
        if types.iter().any(|item| item.name == "Solution") { "KataFile" } else { "Solution" };
    let mut insertions = vec![(start, format!("class {name} {{ "))];
    let inner = types.iter().filter(|item| is_static && modifier(item.node, "static").is_none());
    insertions.extend(inner.map(|item| (item.node.start_byte(), "static ".to_owned())));
    with_insertions(text, insertions) + "\n}"
}
