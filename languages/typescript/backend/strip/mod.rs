//! Turns TypeScript into JavaScript in which every line keeps its number.
//!
//! Types are overwritten with spaces, so columns hold too, except on a line where something has to
//! become code: an enum, a namespace, a parameter property, an `import` or an `export`.

mod classes;
mod enums;
mod expressions;
mod gaps;
mod modules;
mod namespaces;
mod output;
mod tokens;
mod types;

pub use self::expressions::length_in_angle_brackets;
use self::modules::Modules;
use self::output::Output;
pub use self::tokens::{Unmatched, is_word_character, skip_blanks};
use crate::syntax::{Grammar, Node, Tree, descendants, line_of};

pub struct Stripped {
    pub javascript: String,
    /// Why `javascript` may not mean what the file does.
    pub doubt: Option<Doubt>,
}

/// Lines are counted from 1.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// The grammar could not parse the file, which is either a syntax error or a gap in the grammar.
    Unparsed {
        line: usize,
        /// Nothing was stripped from the part that could not be parsed. So if the result is valid JavaScript, it means
        /// what the file does.
        is_contained: bool,
        unmatched: Option<Unmatched>,
    },
    /// Node cannot run decorators, and they are not translated.
    Decorator { line: usize },
}

pub fn strip(grammar: &Grammar, text: &str) -> Stripped {
    let tree = Tree::parse(grammar, text);
    match gaps::respelled(&tree) {
        Some(respelled) => {
            let mut tree = Tree::parse(grammar, &respelled.disguised);
            tree.text = &respelled.text;
            strip_tree(grammar, &tree)
        }
        None => strip_tree(grammar, &tree),
    }
}

fn strip_tree<'t>(grammar: &Grammar, tree: &'t Tree<'t>) -> Stripped {
    let mut output = Output::new(tree);
    let mut modules = Modules::of(tree);
    let mut decorator = None;
    // Each node with its parent, since asking a node for its parent starts again from the root.
    let mut unseen = vec![(tree.root(), tree.root())];
    while let Some((node, parent)) = unseen.pop() {
        if types::erase(&mut output, node, parent) {
            continue;
        }
        match node.kind() {
            "as_expression" | "satisfies_expression" => expressions::cast(&mut output, node),
            "type_assertion" => expressions::assertion(&mut output, node),
            "arrow_function" => expressions::arrow(&mut output, node),
            "binary_expression" => expressions::generic_call(grammar, &mut output, node),
            "method_definition" => classes::parameter_properties(&mut output, node),
            "enum_declaration" => enums::translate(&mut output, node),
            "internal_module" | "module" => namespaces::translate(&mut output, node),
            "import_statement" => modules.import(&mut output, node),
            "import_alias" => modules.alias(&mut output, node),
            "export_statement" if parent == tree.root() => modules.export(&mut output, node),
            "decorator" => decorator = decorator.or(Some(line_of(node))),
            _ => {}
        }
        let first = unseen.len();
        unseen.extend(node.children(&mut node.walk()).map(|child| (child, node)));
        unseen[first..].reverse();
    }
    modules.finish(&mut output);
    let doubt = unparsed(tree, &output).or(decorator.map(|line| Doubt::Decorator { line }));
    Stripped { javascript: output.into_text(), doubt }
}

fn unparsed(tree: &Tree<'_>, output: &Output<'_>) -> Option<Doubt> {
    if !tree.has_errors() {
        return None;
    }
    let errors: Vec<Node<'_>> =
        descendants(tree.root()).filter(|node| node.is_error() || node.is_missing()).collect();
    // An error may cover a whole function. One that is inside it is nearer to the cause.
    let innermost = errors.iter().min_by_key(|node| (node.end_byte(), node.byte_range().len()));
    Some(Doubt::Unparsed {
        line: innermost.map_or(1, |node| line_of(*node)),
        is_contained: !errors.is_empty()
            && errors.iter().all(|node| !output.touches(node.byte_range())),
        unmatched: tokens::unmatched_bracket(&tokens::tokens(tree.text)),
    })
}

/// The keyword, punctuation or node of this kind that is directly below `node`.
fn part<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}
