//! Runs JavaScript solutions.

mod packages;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;

use super::LANGUAGE;
use crate::process::{Access, Limits, Run, Runner, allows_main_stack};
use crate::program::backend::{self, Backend, Original, Parts, Request, Toolchain};
use crate::program::cache::{Cache, Entry};
use crate::program::host::Host;
use crate::program::standalone::HARNESS;
use crate::program::tool::version_line;
use crate::program::{CompileError, Failure};
use crate::syntax::{Tree, children, with_insertions};
use crate::value::Signature;

/// What Node needs beyond the stack that it lets JavaScript use.
const NATIVE_STACK_KIB: u64 = 1024;

pub const BACKEND: &dyn Backend = &JavaScriptBackend;

struct JavaScriptBackend;

impl Backend for JavaScriptBackend {
    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_javascript::LANGUAGE.into()
    }

    fn prepare(&self, cache: &Cache, runner: &Runner) -> Result<Arc<dyn Toolchain>> {
        Ok(Arc::new(JavaScript::find(cache, runner)?))
    }
}

pub struct JavaScript {
    pub node: PathBuf,
    /// The `node_modules` folders that hold a package which LeetCode supplies.
    package_folders: Vec<PathBuf>,
    harness: Entry,
    host: Host,
}

impl JavaScript {
    pub fn find(cache: &Cache, runner: &Runner) -> Result<JavaScript> {
        let (node, _) = LANGUAGE.tool.resolve(
            cache,
            runner,
            &["-p", "parseInt(process.versions.node) < 18 ? process.version : process.execPath"],
        )?;
        let harness = cache
            .get_or_make(&backend::harness_key(runner, LANGUAGE.harness(), ""), |folder| {
                Ok(LANGUAGE.harness().extract(folder)?)
            })?;
        let package_folders = packages::folders(&node);
        Ok(JavaScript { node, package_folders, harness, host: Host::program(cache)? })
    }
}

impl Toolchain for JavaScript {
    fn version(&self) -> String {
        format!("node {}", version_line(&self.node))
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact() && self.harness.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        // Node goes by a file's extension to tell a script from a module.
        let both_kinds = ["kata_solution.cjs", "kata_solution.mjs"];
        let other_names = if request.signature.is_program() { &both_kinds[..] } else { &[] };
        let mut source = request.source.clone();
        if request.options.own_files.is_some() && !request.signature.is_program() {
            source.text = passing_over_failures(&LANGUAGE.parse(request.source));
        }
        backend::store_source(&Request { source: &source, ..*request }, other_names).map(Ok)
    }

    fn standalone(
        &self,
        request: &Request<'_>,
        built: &Path,
        original: &Original<'_>,
    ) -> Result<Parts> {
        let copy =
            (format!("{HARNESS}/copy.txt"), fs::read_to_string(built.join(request.built_as))?);
        let facts = serde_json::json!({"node": self.node, "packages": self.package_folders});
        Ok(Parts { facts, copy: (!original.is_verbatim).then_some(copy), files: Vec::new() })
    }

    fn access(&self) -> Access {
        // Debian keeps parts of Node in /usr/share.
        let node = Access::system().with_program(&self.node).with("/usr/share/nodejs");
        let packages = self
            .package_folders
            .iter()
            .flat_map(|folder| packages::SUPPLIED.map(|name| folder.join(name)));
        packages.fold(node, Access::with).with(self.harness.files())
    }

    fn command(&self, files: &Path, signature: &Signature, limits: Limits) -> Command {
        let mut command = self.host.guard(&self.node);
        // Node reads OpenSSL's settings as it starts, and each installation keeps them elsewhere.
        command.env("OPENSSL_CONF", "/dev/null");
        let stack_kib = backend::runtime_stack_kib(limits);
        if signature.is_program() || allows_main_stack((stack_kib + NATIVE_STACK_KIB) * 1024) {
            command.env("KATA_STACK_KIB", (stack_kib + NATIVE_STACK_KIB).to_string());
            command.arg(format!("--stack-size={stack_kib}"));
            command.arg(format!("--max-old-space-size={}", limits.memory_kib / 1024));
        }
        if signature.is_program() {
            command
                .arg(self.harness.files().join("program.cjs"))
                .arg(files.join(LANGUAGE.built_as));
            return command;
        }
        let folders = std::env::join_paths(&self.package_folders).ok().filter(|it| !it.is_empty());
        command.envs(folders.map(|folders| ("KATA_NODE_MODULES", folders)));
        command.arg(self.harness.files().join("harness.cjs"));
        command.args([stack_kib, limits.memory_kib].map(|kib| (kib as f64 / 1024.0).to_string()));
        command.arg(files.join(LANGUAGE.built_as)).args(backend::signature_arguments(signature));
        command
    }

    fn install_command(&self, module: &str) -> Option<String> {
        packages::install_command(module)
    }

    fn explain(&self, failure: Failure, run: &Run, _: &Path, _: &Runner) -> Failure {
        failure.or_out_of_memory(run, "out of memory")
    }
}

/// Wraps each top-level statement in `try`, so that the file goes on after a demo that throws. In a block a declaration
/// would lose its scope, so only its value is wrapped.
fn passing_over_failures(tree: &Tree<'_>) -> String {
    const CATCH: &str = "} catch (kataThrown) { kataPassOver(kataThrown); }";
    let mut insertions = Vec::new();
    for statement in children(tree.root()).into_iter().filter(|_| !tree.has_errors()) {
        let is_directive = tree.text_of(statement).starts_with(['"', '\'']);
        if tree.kinds().declaration.has(statement) {
            let values =
                children(statement).into_iter().filter_map(|it| it.child_by_field_name("value"));
            for value in values.filter(|value| value.child_by_field_name("body").is_none()) {
                insertions.push((value.start_byte(), "(() => { try { return (".to_owned()));
                insertions.push((
                    value.end_byte(),
                    "); } catch (kataThrown) { return kataPassOver(kataThrown); } })()".to_owned(),
                ));
            }
        } else if statement.kind().ends_with("_statement")
            && !statement.kind().contains("port_")
            && !is_directive
        {
            insertions.extend([
                (statement.start_byte(), "try {".to_owned()),
                (statement.end_byte(), CATCH.to_owned()),
            ]);
        }
    }
    with_insertions(tree.text, insertions)
}
