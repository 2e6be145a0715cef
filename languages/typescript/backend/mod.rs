//! Runs TypeScript solutions, by stripping their types and handing them to JavaScript's toolchain.

mod strip;
mod unparsed;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;

use self::strip::strip;
use super::LANGUAGE;
use crate::problem::Source;
use crate::process::{Access, Limits, Run, Runner};
use crate::program::backend::{Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{Cache, Entry};
use crate::program::languages::javascript::backend::JavaScript;
use crate::program::{BuildOptions, CompileError, Failure};
use crate::value::Signature;

/// The text that is stored in place of an edited copy that has a syntax error.
const SYNTAX_ERROR: &str = ")";

pub const BACKEND: &dyn Backend = &TypeScriptBackend;

struct TypeScriptBackend;

impl Backend for TypeScriptBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into()
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        Ok(Arc::new(TypeScript(JavaScript::find(cache, runner)?)))
    }
}

struct TypeScript(JavaScript);

impl Toolchain for TypeScript {
    fn version(&self) -> String {
        self.0.version()
    }

    fn is_intact(&self) -> bool {
        self.0.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let stripped = strip(LANGUAGE.grammar, &request.source.text);
        let was_parsed = stripped.doubt.is_none();
        let source = match unparsed::settle(&self.0, request.runner, request.source, stripped)? {
            Ok(text) => Source { text, ..request.source.clone() },
            Err(error) => return Ok(Err(error)),
        };
        let mut helpers = Vec::new();
        for helper in request.options.helpers() {
            match self.helper_files(request.runner, helper)? {
                Ok(files) => helpers.extend(files),
                Err(error) => return Ok(Err(error)),
            }
        }
        // There are hundreds of these, so Node is not asked about any.
        let variant = |text: &String| match strip(LANGUAGE.grammar, text) {
            stripped if was_parsed && stripped.doubt.is_some() => SYNTAX_ERROR.to_owned(),
            stripped => stripped.javascript,
        };
        let variants: Vec<String> = request.options.variants.iter().map(variant).collect();
        let own_files = request.options.own_files.map(|_| &helpers[..]);
        let options = BuildOptions { variants: &variants, own_files, ..request.options };
        self.0.build(&Request { source: &source, options, ..*request })
    }

    /// The program runs the file with its types stripped. That keeps every line number and nearly every column.
    fn standalone(
        &self,
        request: &Request<'_>,
        built: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        self.0.standalone(request, built, &Original { is_verbatim: false, ..*original })
    }

    fn access(&self) -> Access {
        self.0.access()
    }

    fn command(&self, files: &Path, signature: &Signature, limits: Limits) -> Command {
        self.0.command(files, signature, limits)
    }

    fn install_command(&self, module: &str) -> Option<String> {
        self.0.install_command(module)
    }

    fn explain(&self, failure: Failure, run: &Run, files: &Path, runner: &Runner) -> Failure {
        self.0.explain(failure, run, files, runner)
    }
}

impl TypeScript {
    /// One of a student's other files, as JavaScript. `grid.ts` may be imported as `./grid`, `./grid.js` or
    /// `./grid.ts`, so it is stored as `grid.js`, and `grid.ts` leads there.
    fn helper_files(
        &self,
        runner: &Runner,
        helper: &Source,
    ) -> Result<Result<Vec<Source>, CompileError>> {
        if !LANGUAGE.grammar.reads(&helper.extension) {
            return Ok(Ok(vec![helper.clone()]));
        }
        let stripped = strip(LANGUAGE.grammar, &helper.text);
        Ok(unparsed::settle(&self.0, runner, helper, stripped)?.map(|text| {
            let path = Path::new(&helper.label).with_extension("js");
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let link =
                format!("module.exports = require({});", serde_json::json!(format!("./{name}")));
            let label = path.to_string_lossy().into_owned();
            vec![Source { label, text, ..helper.clone() }, Source { text: link, ..helper.clone() }]
        }))
    }
}
