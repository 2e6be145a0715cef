//! Reads the names and types in a function's signature, as they are written in the file.

use super::{Node, Tree, children, contains, descendants, first_field, is_identifier};

pub(super) fn parameters(function: Node<'_>) -> Vec<Node<'_>> {
    let list_of = |node| first_field(node, &["parameters", "parameter"]);
    let in_declarator =
        || descendants(function.child_by_field_name("declarator")?).find_map(list_of);
    match list_of(function).or_else(in_declarator) {
        Some(only) if only.kind() == "identifier" => vec![only],
        list => list.map(children).unwrap_or_default(),
    }
}

/// A function's return type. If it has several results, as in Go's `(n int, ok bool)`, this is the whole list.
pub(super) fn result(function: Node<'_>) -> Option<Node<'_>> {
    let result = first_field(function, &["return_type", "type", "result"])?;
    match named_results(function)[..] {
        [only] => only.child_by_field_name("type"),
        _ => Some(result),
    }
}

/// The entries of a result list that is written like a parameter list, as in Go's `(n int, ok bool)`.
pub(super) fn named_results(function: Node<'_>) -> Vec<Node<'_>> {
    let [result, list] = ["result", "parameters"].map(|field| function.child_by_field_name(field));
    result
        .filter(|it| Some(it.kind()) == list.map(|it| it.kind()))
        .map(children)
        .unwrap_or_default()
}

/// A method's receiver, if it is declared apart from the parameters: `s *Solver` in Go's `func (s *Solver) run()`.
pub(super) fn receiver(function: Node<'_>) -> Option<Node<'_>> {
    children(function.child_by_field_name("receiver")?).pop()
}

/// The names that a declaration or parameter introduces.
pub(super) fn declared<'t>(tree: &Tree<'_>, declaration: Node<'t>) -> Vec<Node<'t>> {
    const NOT_NAMES: [&str; 8] =
        ["type", "value", "right", "default_value", "size", "key", "parameters", "dimensions"];
    let (mut names, mut unseen) = (Vec::new(), vec![declaration]);
    while let Some(node) = unseen.pop() {
        if tree.kinds().name.has(node) {
            names.extend(Some(node).filter(|it| tree.text_of(*it) != tree.dialect().words.unused));
        } else if !tree.kinds().annotation.has(node) {
            let parts = (0..).zip(node.children(&mut node.walk()).collect::<Vec<_>>());
            let may_be_name = |at: u32| {
                node.field_name_for_child(at).is_none_or(|field| !NOT_NAMES.contains(&field))
            };
            unseen.extend(parts.filter(|(at, _)| may_be_name(*at)).map(|(_, part)| part));
        }
    }
    names.sort_by_key(Node::start_byte);
    names
}

/// A function that can be called from outside the file.
pub struct Declaration<'t> {
    pub name: &'t str,
    /// Each name with the text of its type, which may be empty. A `self` is left out.
    pub params: Vec<(&'t str, String)>,
    pub returns: String,
    /// Another function of the file, apart from `main`, refers to it.
    pub is_helper: bool,
    /// Its body uses at least one parameter. An empty stub uses none.
    pub uses_params: bool,
    /// The text from the end of the previous function to the end of this one, which includes the comments above it.
    pub documentation: &'t str,
}

pub fn declarations<'t>(tree: &'t Tree<'_>) -> Vec<Declaration<'t>> {
    let all: Vec<Node<'t>> = tree.kinds().function.find_in(tree.root()).collect();
    let outermost = all
        .iter()
        .filter(|node| !all.iter().any(|outer| outer != *node && contains(*outer, **node)));
    let mut previous_end = 0;
    let declaration = |function: &Node<'t>| {
        let documentation = &tree.text[previous_end..function.end_byte()];
        previous_end = function.end_byte();
        let name = tree.text_of(own_name(tree, *function).or_else(|| holder(tree, *function))?);
        let names_it = |node: Node<'_>| is_identifier(node) && tree.text_of(node) == name;
        let is_user = |other: &&Node<'t>| {
            !contains(*function, **other)
                && own_name(tree, **other).is_none_or(|it| tree.text_of(it) != "main")
        };
        let bodies =
            all.iter().filter(is_user).filter_map(|other| other.child_by_field_name("body"));
        let params =
            parameters(*function).into_iter().filter_map(|it| typed_names(tree, it)).flatten();
        let params: Vec<_> = params.filter(|(name, _)| !["self", "cls"].contains(name)).collect();
        let is_param = |node: Node<'_>| {
            is_identifier(node) && params.iter().any(|(name, _)| *name == tree.text_of(node))
        };
        let body = function.child_by_field_name("body");
        Some(Declaration {
            name,
            uses_params: body.is_some_and(|body| descendants(body).any(is_param)),
            params,
            returns: result(*function).map_or("", |ty| tree.text_of(ty)).to_owned(),
            is_helper: bodies.flat_map(descendants).any(names_it),
            documentation,
        })
    };
    outermost.filter_map(declaration).collect()
}

/// The names that a parameter declares, each with the text of its type.
fn typed_names<'t>(tree: &Tree<'t>, parameter: Node<'_>) -> Option<Vec<(&'t str, String)>> {
    let name = *declared(tree, parameter).first()?;
    // Several names may share one type, as in `row, col int`.
    let names: Vec<_> = parameter.children_by_field_name("name", &mut parameter.walk()).collect();
    if let Some(ty) = parameter.child_by_field_name("type").filter(|_| names.len() > 1) {
        let typed = |name| (tree.text_of(name), tree.text_of(ty).to_owned());
        return Some(names.into_iter().map(typed).collect());
    }
    let default = first_field(parameter, &["value", "default_value", "right"]);
    let end = default.map_or(parameter.end_byte(), |default| default.start_byte());
    let around =
        [&tree.text[parameter.start_byte()..name.start_byte()], &tree.text[name.end_byte()..end]];
    Some(vec![(tree.text_of(name), around.join(" ").trim_matches([' ', ':', '=']).to_owned())])
}

/// The identifier that `node` ends with, such as the `go` of `self.go` or `Solution::go`.
pub(super) fn last_name<'t>(tree: &Tree<'_>, node: Node<'t>) -> Option<Node<'t>> {
    let is_name = |node: &Node<'t>| is_identifier(*node) || tree.kinds().name.has(*node);
    let last_part =
        |node: &Node<'t>| children(*node).pop().filter(|_| !tree.kinds().name.has(*node));
    std::iter::successors(Some(node), last_part).last().filter(is_name)
}

pub(super) fn own_name<'t>(tree: &Tree<'_>, function: Node<'t>) -> Option<Node<'t>> {
    let declared = || {
        let mut parts = descendants(function.child_by_field_name("declarator")?);
        let with_parameters =
            parts.find(|part| part.child_by_field_name("parameters").is_some())?;
        with_parameters.child_by_field_name("declarator")
    };
    last_name(tree, function.child_by_field_name("name").or_else(declared)?)
}

/// The name of the variable or field that `value` is assigned to: `go` in `go = lambda i: ...`.
pub(super) fn holder<'t>(tree: &Tree<'_>, value: Node<'t>) -> Option<Node<'t>> {
    let parent = tree.kinds().whole(value).parent()?;
    last_name(tree, first_field(parent, &["name", "left", "declarator", "key", "property"])?)
        .filter(|name| name.end_byte() <= value.start_byte())
}
