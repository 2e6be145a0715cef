//! The Go that the judge adds to a solution: the `main` that calls it, and the names that it may use without declaring
//! them.

use std::collections::BTreeSet;

use super::file::File;
use super::{LANGUAGE, older};
use crate::program::CompileError;
use crate::syntax::words;
use crate::syntax::{Item, Kind, descendants};
use crate::value::Signature;

pub const MAIN_FILE: &str = "kata_main.go";

/// The files of the harness's `prelude`, each named after what it declares, and the release from which
/// Go has that built in.
const PRELUDE: [(&str, u32); 9] = [
    ("ListNode", u32::MAX),
    ("TreeNode", u32::MAX),
    ("kataKill", u32::MAX),
    ("print", u32::MAX),
    ("println", u32::MAX),
    ("clear", older::NEW_BUILT_INS),
    ("max", older::NEW_BUILT_INS),
    ("min", older::NEW_BUILT_INS),
    ("kataUpTo", older::NEW_LOOPS),
];

pub struct Glue {
    /// The text of [`MAIN_FILE`].
    pub main: String,
    /// The expression for the function that it calls, if there is one.
    pub callee: Option<String>,
    /// The error to report if the file compiles alone, but the function is missing or the call does not compile.
    pub uncallable: CompileError,
}

pub fn glue(file: &File<'_>, signature: &Signature) -> Glue {
    let (outline, source) = (file.tree.outline(), file.source);
    let mut defined = outline.callables(&signature.function);
    defined.retain(|item| {
        !signature.is_program() || item.name == "main" && receiver(file, item).is_none()
    });
    defined.sort_by_key(|item| {
        (receiver(file, item).is_some(), !item.may_take(signature.params.len()))
    });
    let limits_only = "package main\nimport _ \"kata/harness\"\n".to_owned();
    let Some(function) = defined.first() else {
        let names = outline.visible(Kind::Function).map(|function| function.name);
        let uncallable = CompileError::missing_function(&LANGUAGE, source, signature, names);
        return Glue { main: limits_only, callee: None, uncallable };
    };
    let line = function.line();
    let found = source.text.lines().nth(line - 1).unwrap_or_default();
    let found = found.rsplit_once(" {").map_or(found, |(start, _)| start).trim();
    let place = source.at_line(Some(line));
    let uncallable =
        CompileError::wrong_signature(&LANGUAGE, place, signature, None, Some(found.to_owned()));
    let owner = receiver(file, function).map(|ty| format!("new({ty}).")).unwrap_or_default();
    // A JSON string is also a valid Go string literal.
    let (name, found) = (function.name, serde_json::Value::from(found));
    let call = format!(
        "package main\nimport kataHarness \"kata/harness\"\nfunc main() {{\n\
         kataHarness.Serve(kataHarness.Solution{{\n\
         Function: func() interface{{}} {{ return {owner}{name} }}, Line: {line}, Declaration: {found}}})\n}}\n"
    );
    Glue {
        main: if signature.is_program() { limits_only } else { call },
        callee: Some(format!("{owner}{name}")),
        uncallable,
    }
}

/// The name of the type that a method belongs to.
fn receiver<'a>(file: &File<'a>, function: &Item<'_>) -> Option<&'a str> {
    let mut parts = descendants(function.node.child_by_field_name("receiver")?);
    parts.find(|part| part.kind() == "type_identifier").map(|ty| file.tree.text_of(ty))
}

/// The name and text of each file of the prelude that these `texts` may need.
pub fn prelude(
    texts: &[String],
    declared: &BTreeSet<&str>,
    release: u32,
) -> Vec<(String, &'static str)> {
    let is_mentioned = |name: &str| texts.iter().flat_map(|it| words(it)).any(|word| word == name);
    let is_needed = |(name, built_in): &(&str, u32)| {
        release < *built_in && !declared.contains(name) && is_mentioned(name)
    };
    let file = |(name, _)| {
        (format!("kata_{name}.go"), LANGUAGE.harness().text(&format!("prelude/{name}.go")))
    };
    PRELUDE.into_iter().filter(is_needed).map(file).collect()
}
