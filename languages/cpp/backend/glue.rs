//! The C++ that the judge writes: the call that is appended to a solution.

use super::LANGUAGE;
use crate::problem::Source;
use crate::program::CompileError;
use crate::program::languages::native::Glue;
use crate::syntax::{Item, Kind, Outline, Tree};
use crate::value::{Output, Signature, Type};

/// Each costs a run of the compiler.
const MAX_CALLS_TRIED: usize = 4;

/// The name of each type's node, and the header that defines it.
const NODES: [(Type, &str, &str); 2] =
    [(Type::Tree, "TreeNode", "tree_node.hpp"), (Type::LinkedList, "ListNode", "list_node.hpp")];

pub fn glue(source: &Source, signature: &Signature, helpers: &[Source]) -> Glue {
    let tree = Tree::parse(LANGUAGE.grammar, &source.text);
    let outline = tree.outline();
    let mut defined = outline.callables(&signature.function);
    defined.sort_by_key(|item| {
        let owner = outline.owner(item).map(|owner| owner.name);
        (owner != Some("Solution"), owner.is_some(), !item.may_take(signature.params.len()))
    });
    let mut callees: Vec<String> = defined.iter().map(|item| callee(&outline, item)).collect();
    // Macros can hide a function or its class from the parser, so the usual places are tried too.
    if let Some(name) = tree.spelling_of(&signature.function)
        && (defined.is_empty() || tree.has_errors())
    {
        callees.extend([method("::Solution", name), format!("::{name}")]);
    }
    let (mut nodes, mut node_headers) = (Vec::new(), Vec::new());
    for (_, name, header) in NODES.iter().filter(|(ty, ..)| signature.has(ty)) {
        let in_helper = |helper: &Source| scope_of_type(&LANGUAGE.parse(helper).outline(), name);
        let own = scope_of_type(&outline, name).or_else(|| helpers.iter().find_map(in_helper));
        node_headers.extend(own.is_none().then_some(*header));
        nodes.push((*name, format!("{}::{name}", own.unwrap_or_default())));
    }
    let mut calls = Vec::new();
    for call in callees.iter().map(|callee| call(callee, signature, &nodes)) {
        if calls.len() < MAX_CALLS_TRIED && !calls.contains(&call) {
            calls.push(call);
        }
    }
    let uncallable = match defined.first() {
        Some(function) => {
            let line = source.text.lines().nth(function.line() - 1);
            let found =
                line.and_then(|line| line.split('{').next()).map(|text| text.trim().to_owned());
            let place = source.at_line(Some(function.line()));
            CompileError::wrong_signature(&LANGUAGE, place, signature, None, found)
        }
        None => {
            let names = outline.visible(Kind::Function).map(|function| function.name);
            CompileError::missing_function(&LANGUAGE, source, signature, names)
        }
    };
    Glue { calls, uncallable, node_headers }
}

/// Returns None if the file does not define the type.
fn scope_of_type(outline: &Outline<'_>, name: &str) -> Option<String> {
    outline.visible(Kind::Type).find(|item| item.name == name).map(|item| scope(outline, item))
}

/// The path of the classes and namespaces around an item, such as `::puzzles::Solution`.
fn scope(outline: &Outline<'_>, item: &Item<'_>) -> String {
    let scopes =
        outline.enclosing(item).filter(|outer| matches!(outer.kind, Kind::Type | Kind::Module));
    scopes.fold(String::new(), |path, scope| format!("::{}{path}", scope.name))
}

/// The function's full name. A method is called on a new object of its class.
fn callee(outline: &Outline<'_>, function: &Item<'_>) -> String {
    let path = scope(outline, function);
    match outline.owner(function) {
        Some(_) => method(&path, function.name),
        None => format!("{path}::{}", function.name),
    }
}

fn method(class: &str, name: &str) -> String {
    format!("kata::Owned< {class}>{{new {class}()}}.object->{name}")
}

/// `nodes` has the name and the path of each type of node.
fn call(callee: &str, signature: &Signature, nodes: &[(&str, String)]) -> String {
    let wire_type = |ty: &Type| {
        let spelled = LANGUAGE.types.spell(ty, "wire");
        nodes.iter().fold(spelled, |text, (name, path)| text.replace(&format!("${name}"), path))
    };
    let names: Vec<String> =
        (0..signature.params.len()).map(|position| format!("kata_{position}")).collect();
    let take = |(name, ty): (&String, &Type)| {
        format!("        auto {name} = kata::take<{}>(kata_input);\n", wire_type(ty))
    };
    let setup: String = names.iter().zip(signature.param_types()).map(take).collect();
    let mut answer = format!("{callee}({})", names.join(", "));
    if let Output::InPlace(position) = signature.output {
        answer = format!("((void){answer}, {})", names[position]);
    }
    let result = if signature.is_program() {
        "kata::run_main(&::main, kata_0)".to_owned()
    } else {
        format!("kata::give<{}>({answer})", wire_type(signature.answer_type()))
    };
    format!(
        "KATA_EXPORT kata::Bool kata_call(kata::Bytes kata_bytes, kata::Size, kata::Reply kata_reply) {{
    return kata::serve(kata_bytes, kata_reply, [](kata::Bytes &kata_input) {{
{setup}        return {result};
    }});
}}"
    )
}
