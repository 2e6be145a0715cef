//! The C that the judge writes: the call that is appended to a solution. harness/kata.h has its macros.

use super::LANGUAGE;
use super::convention::{Base, CType, Function};
use crate::problem::Source;
use crate::program::CompileError;
use crate::program::backend::signature_arguments;
use crate::program::languages::native::Glue;
use crate::syntax::{Item, Kind, Node, Tree, ancestors, children, descendants};
use crate::value::{Signature, Type};

/// Each costs a run of the compiler. A file may have several definitions, of which `#if` keeps one.
const MAX_CALLS_TRIED: usize = 3;

/// The name of each type's node, the header that defines it, and the macro that describes it to the harness.
const NODES: [(Type, &str, &str, &str); 2] = [
    (Type::Tree, "TreeNode", "tree_node.h", "KATA_TREE_LAYOUT"),
    (Type::LinkedList, "ListNode", "list_node.h", "KATA_LIST_LAYOUT"),
];

/// A function's parameters, as its definition has them.
struct Parameters<'t> {
    /// The whole parameter list, with its parentheses.
    text: &'t str,
    names: Vec<&'t str>,
}

pub fn glue(source: &Source, tree: &Tree<'_>, signature: &Signature, helpers: &[Source]) -> Glue {
    let outline = tree.outline();
    let mut defined = outline.callables(&signature.function);
    defined.retain(|item| definition(item).is_some());
    let mut node_headers = Vec::new();
    let layouts = NODES.map(|(ty, name, header, layout)| {
        if !signature.has(&ty) {
            return "{0}".to_owned();
        }
        let in_helper = |helper: &Source| node_type(&LANGUAGE.parse(helper), name);
        let own = node_type(tree, name).or_else(|| helpers.iter().find_map(in_helper));
        node_headers.extend(own.is_none().then_some(header));
        format!("{layout}({})", own.unwrap_or_else(|| format!("struct {name}")))
    });
    let call = |name: &str, parameters: Option<Parameters<'_>>| match signature.is_program() {
        true => Some(program_call()),
        false => function_call(name, parameters, signature, &layouts.join(", ")),
    };
    let mut calls: Vec<String> =
        defined.iter().filter_map(|item| call(item.name, parameters(tree, item))).collect();
    // Macros can hide a function from the parser, and then only the compiler checks the call.
    if defined.is_empty() {
        calls.extend(tree.spelling_of(&signature.function).and_then(|name| call(name, None)));
    }
    calls.dedup();
    calls.truncate(MAX_CALLS_TRIED);
    let uncallable = match defined.first() {
        Some(function) => {
            let start = definition(function).unwrap_or(function.node).start_byte();
            let words = tree.text[start..function.node.end_byte()].split_whitespace();
            let found = words.collect::<Vec<_>>().join(" ");
            let place = source.at_line(Some(function.line()));
            CompileError::wrong_signature(&LANGUAGE, place, signature, None, Some(found))
        }
        None => {
            let names = outline.visible(Kind::Function).map(|function| function.name);
            CompileError::missing_function(&LANGUAGE, source, signature, names)
        }
    };
    Glue { calls, uncallable, node_headers }
}

/// Returns None if the function is only a prototype.
fn definition<'t>(function: &Item<'t>) -> Option<Node<'t>> {
    let outer = ancestors(function.node).find(|outer| !outer.kind().ends_with("_declarator"))?;
    (outer.kind() == "function_definition").then_some(outer)
}

/// Returns None if the parser cannot read them, or they are declared in the old style.
fn parameters<'t>(tree: &Tree<'t>, function: &Item<'_>) -> Option<Parameters<'t>> {
    let list = function.node.child_by_field_name("parameters").filter(|it| !it.has_error())?;
    let name = |parameter: Node<'_>| {
        let mut parts = descendants(parameter.child_by_field_name("declarator")?);
        parts.find(|part| part.kind() == "identifier").map(|name| tree.text_of(name))
    };
    let names = children(list).into_iter().filter(|it| tree.text_of(*it) != "void").map(name);
    Some(Parameters { text: tree.text_of(list), names: names.collect::<Option<_>>()? })
}

/// If the file defines the node type itself, returns how it is written: `TreeNode` or `struct TreeNode`.
fn node_type(tree: &Tree<'_>, name: &str) -> Option<String> {
    let outline = tree.outline();
    let own = outline.visible(Kind::Type).filter(|item| item.name == name).last()?;
    Some(if own.node.kind() == "type_definition" {
        name.to_owned()
    } else {
        format!("struct {name}")
    })
}

fn program_call() -> String {
    "static kata_int kata_main(kata_int kata_count, kata_char **kata_words) {
    kata_int (*volatile kata_callee)(kata_int, kata_char **) = (void *)main;
    kata_int kata_code = kata_callee(kata_count, kata_words);
    return KATA_RETURNS_NOTHING(main) ? 0 : kata_code;
}
KATA_ENTRY { return kata_serve_program(kata_input, kata_reply, kata_main); }"
        .to_owned()
}

/// Returns None if the function has the wrong number of parameters. `layouts` describes the types of node.
fn function_call(
    name: &str,
    parameters: Option<Parameters<'_>>,
    signature: &Signature,
    layouts: &str,
) -> Option<String> {
    let Function { params, result } = Function::of(signature);
    let expected = LANGUAGE.declaration(signature);
    let (names, tests) = match parameters {
        Some(Parameters { names, .. }) if names.len() != params.len() => return None,
        Some(Parameters { text, names }) => {
            let tests: Vec<String> =
                names.iter().zip(&params).map(|(name, ty)| type_test(name, *ty)).collect();
            let tests = format!("static void kata_fits{text} {{\n    {}\n}}", tests.join("\n    "));
            (names, tests)
        }
        None => {
            let each = expected.trim_end_matches(')').split(", ").take(params.len());
            (each.filter_map(|parameter| parameter.rsplit(' ').next()).collect(), String::new())
        }
    };
    let argument = |(at, ty): (usize, &CType)| format!("kata_arguments[{at}].{}", member(*ty));
    let arguments: Vec<String> = params.iter().enumerate().map(argument).collect();
    let called = format!("kata_callee({});", arguments.join(", "));
    let called = match result {
        Some(ty) => format!("__auto_type kata_answer = {called}\n    {}", handing_over(ty)),
        None => called,
    };
    let codes = signature_arguments(signature);
    let (in_place, answer_type, parameter_types) = (&codes[1], &codes[2], codes[3..].concat());
    let quoted: String = names.iter().map(|name| format!("\"{name}\", ")).collect();
    let count = names.len();
    // The call is through a pointer so that it is not inlined, and its frame is really gone after it.
    Some(format!(
        "{tests}
static void kata_run(union kata_value *kata_arguments, union kata_value *kata_result) {{
    __typeof__({name}) *volatile kata_callee = {name};
    {called}
}}
static const kata_char *const kata_names[] = {{{quoted}0}};
static const struct kata_function kata_described =
    {{kata_run, \"{parameter_types}\", \"{answer_type}\", {in_place}, {count}, kata_names, {layouts}}};
KATA_ENTRY {{ return kata_serve_function(kata_input, kata_reply, &kata_described); }}"
    ))
}

/// The member of `union kata_value` that holds this type.
fn member(ty: CType) -> &'static str {
    match (ty.pointers, ty.base) {
        (0, Base::Int) => "kata_as_int",
        (0, Base::Long) => "kata_as_long",
        (0, Base::Float) => "kata_as_float",
        (0, Base::Bool) => "kata_as_bool",
        (0, Base::Char) => "kata_as_char",
        _ => "kata_as_pointer",
    }
}

/// Moves `kata_answer` into the result.
fn handing_over(ty: CType) -> String {
    let (test, result) = (type_test("kata_answer", ty), format!("kata_result->{}", member(ty)));
    match (ty.pointers, ty.base) {
        (0, Base::Int | Base::Long) => format!(
            "_Static_assert(KATA_IS_NUMBER(kata_answer), \"\"); KATA_NARROW(kata_answer, {result});"
        ),
        (0, Base::Float) => format!(
            "_Static_assert(KATA_IS_REAL(kata_answer) || KATA_IS_NUMBER(kata_answer), \"\"); {result} = kata_answer;"
        ),
        (0, _) => format!("{test} {result} = kata_answer;"),
        _ => format!("{test}\n    {result} = (void *)kata_answer;"),
    }
}

/// Returns a static assertion that the variable's type is compatible with `ty`. Any floating type passes for a float
/// and any integer type for another scalar, but behind a pointer the size must be exact.
fn type_test(variable: &str, ty: CType) -> String {
    let behind = |pointers: usize| format!("{}{variable}", "*".repeat(pointers));
    let base = match ty.base {
        Base::Float if ty.pointers == 0 => "REAL",
        _ if ty.pointers == 0 => "INTEGER",
        Base::Float => "DOUBLE",
        Base::Int => "INT",
        Base::Long => "LONG",
        Base::Bool => "BOOL",
        Base::Char => "CHAR",
        Base::Node => "NODE",
    };
    let pointers: String =
        (0..ty.pointers).map(|level| format!("KATA_IS_POINTER({}) && ", behind(level))).collect();
    format!("_Static_assert({pointers}KATA_IS_{base}({}), \"\");", behind(ty.pointers))
}
