//! The schema of `trace.toml`: the snippets that are inserted to report calls to a language's tracer.
//!
//! In a snippet, `$code` is the wrapped code, `$line` is its line, and `$number` is a unique number for the function or
//! loop. An empty snippet adds nothing.

use serde::Deserialize;

use super::branches::Branches;
use super::steps::Steps;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// A function or declaration with one of these modifiers, such as `const` or `async`, cannot call the tracer.
    pub barred: Vec<String>,
    /// As in JavaScript, a function can use a variable that is declared below it, or assigned but never declared.
    pub is_hoisted: bool,
    /// The name of a method's object, such as `this`, if the tracer can list its fields at run time.
    pub receiver: String,
    /// The dereference operator, such as `*`.
    pub dereference: String,
    /// Suffixes of the types with interior mutability, such as `Cell`, which can be changed through any reference.
    pub shared_types: Vec<String>,
    pub snippets: Snippets,
    pub steps: Steps,
    pub branches: Branches,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Snippets {
    /// Wraps a function's body. It may use `$key`, `$type` (the return type), `$own` (the parameters), `$shared` (those
    /// whose changes the caller sees), `$outer` (variables from outside) and `$reborrows`.
    pub whole: String,
    /// Like `whole`, for a function whose result is not recorded.
    pub entry_only: String,
    /// One item of `$own` or `$shared`, and one of `$outer`, with a `$name` and a `$value`.
    pub own: String,
    pub outer: String,
    /// One item of `$reborrows`, for a shared parameter.
    pub reborrow: String,
    /// Wraps a call, in a language whose tracer cannot ask the runtime for the caller's line.
    pub call: String,
    /// Wraps a returned value.
    pub result: String,
    /// These wrap a whole statement: a bare `return`, `return {}`, and any other `return` of an untyped value.
    pub no_result: String,
    pub empty_result: String,
    pub untyped_result: String,
    /// These wrap a loop and its body.
    pub r#loop: String,
    pub round: String,
}
