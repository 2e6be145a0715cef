//! What the standalone programs of C and C++ share.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use super::{Compiler, diagnostics};
use crate::program::backend::{Original, Parts, Request};
use crate::program::standalone::HARNESS;

/// A file of a build, with a line for each header that was included before the solution.
pub const HEADERS_FILE: &str = "headers";

/// The `facts` hold the `compiler`, the path to `include`, and the `headers` and `call` that the judge's build in
/// `built` used.
pub fn parts(
    compiler: &Compiler,
    request: &Request<'_>,
    built: &Path,
    original: &Original<'_>,
) -> Result<Parts> {
    let compiled = fs::read_to_string(built.join(request.built_as))?;
    let call = diagnostics::call_in(&compiled).context("the build has no call")?;
    let headers = fs::read_to_string(built.join(HEADERS_FILE))?;
    // A `"` in a path cannot be escaped in an `#include`, but can in a `#line`.
    let copy = (!original.is_verbatim || original.path.contains('"')).then(|| {
        let text = format!("#line 1 {}\n{}\n", json!(original.path), request.source.text);
        (format!("{HARNESS}/copy.inc"), text)
    });
    let include = copy.as_ref().map_or(original.path, |(path, _)| path);
    let headers: Vec<&str> = headers.lines().collect();
    let facts = json!({"compiler": compiler.program, "headers": headers, "call": call, "include": include, "gdb_wrappers": []});
    Ok(Parts { facts, copy, files: Vec::new() })
}
