//! Compiles a solution until it builds, or it is clear why it does not.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Error, Result, ensure};

use super::file::{Complaint, File, complaints};
use super::glue::{self, Glue, MAIN_FILE};
use super::imports::is_of_gods;
use super::library::Library;
use super::{EXECUTABLE, Go, LANGUAGE, older};
use crate::problem::{Place, Source};
use crate::process::ToolRun;
use crate::program::backend::Request;
use crate::program::cache::DELETED;
use crate::program::compile_error::unexplained;
use crate::program::{CompileError, Diagnostic, MissingTool};
use crate::syntax::Tree;

const ARCHIVE: &str = "main.a";
const CONFIGURATIONS: [&str; 2] = ["compile.cfg", "link.cfg"];

struct Job<'a> {
    go: &'a Go,
    request: &'a Request<'a>,
    folder: &'a Path,
    /// The solution's own comes first.
    files: Vec<File<'a>>,
    /// The names at the top level of all the files.
    declared: BTreeSet<&'a str>,
    library: Library,
}

pub fn build(go: &Go, request: &Request<'_>, folder: &Path) -> Result<Result<(), CompileError>> {
    let sources: Vec<&Source> =
        [request.source].into_iter().chain(request.options.helpers()).collect();
    let trees: Vec<Tree<'_>> = sources.iter().map(|source| LANGUAGE.parse(source)).collect();
    let mut files: Vec<File<'_>> =
        (0..sources.len()).map(|at| File::new(sources[at], &trees[at], at)).collect();
    let declared = files.iter().flat_map(File::declared_names).collect();
    for (number, file) in files.iter_mut().enumerate() {
        file.add_imports(&declared);
        file.report_own_signals();
        if number > 0 || !request.signature.is_program() {
            file.hide_main();
        }
        if go.installation.release < older::NEW_LOOPS {
            file.copy_loop_variables();
        }
        if file.is_copy() {
            file.name_results();
            file.separate_labels();
        }
    }
    let library = Library::common(go, request)?;
    let mut job = Job { go, request, folder, files, declared, library };
    let built = job.build();
    ensure!(matches!(built, Ok(Ok(()))) || job.library.is_intact(), DELETED);
    built
}

impl Job<'_> {
    fn build(&mut self) -> Result<Result<(), CompileError>> {
        let Glue { main, callee, uncallable } = glue::glue(&self.files[0], self.request.signature);
        loop {
            let missing = self.gather_packages()?;
            if !missing.is_empty() {
                return Ok(Err(CompileError::Diagnostics(missing)));
            }
            let run = self.compile(&main)?;
            if run.status.success() {
                return if callee.is_some() { self.link() } else { Ok(Err(uncallable)) };
            }
            let complaints = complaints(&run.output);
            // No change is made twice, so this ends.
            if complaints.iter().filter(|complaint| self.mend(complaint)).count() == 0 {
                return self.blame(&run, &complaints, uncallable).map(Err);
            }
        }
    }

    /// Returns an error for each import that is not the standard library's.
    fn gather_packages(&mut self) -> Result<Vec<Diagnostic>> {
        let (mut paths, mut errors) = (Vec::new(), Vec::new());
        for file in &self.files {
            let own = file.own_imports().into_iter();
            let own = own.map(|(import, path)| (path, import.start_position().row + 1));
            for (path, line) in own.chain(file.added_imports.iter().map(|(_, path)| (*path, 0))) {
                let place = file.source.at_line((line > 0).then_some(line));
                if self.library.has(path) || self.go.installation.has_package(path) {
                    paths.push(path);
                } else if let Some(release) = older::release_with(path) {
                    return Err(self.too_old(&place, &format!("it uses `{path}`"), release));
                } else if is_of_gods(path) && !self.request.signature.is_program() {
                    return Err(lacks_gods(&place, path));
                } else {
                    let message = format!("the standard library has no package \"{path}\"");
                    let error = Diagnostic::at(file.source, line, 0, &message);
                    // A third-party module's path starts with a domain name, such as `github.com`.
                    let is_module =
                        path.split('/').next().is_some_and(|it| it.trim_matches('.').contains('.'));
                    errors.push(if is_module { error.for_missing(path) } else { error });
                }
            }
        }
        self.library.add(self.go, self.request, paths)?;
        Ok(errors)
    }

    fn compile(&self, main: &str) -> Result<ToolRun> {
        let mut command = self.go.installation.tool("compile");
        command.args(["-p", "main", "-o", ARCHIVE, "-pack", "-importcfg", CONFIGURATIONS[0]]);
        command.args(["-complete", "-nolocalimports", "-dwarf=false", "-e"]);
        if self.request.options.is_draft {
            command.args(["-N", "-l"]);
        }
        let texts: Vec<String> = self.files.iter().map(File::text).collect();
        let own = self.files.iter().zip(&texts).map(|(file, text)| (file.name.clone(), &**text));
        let prelude = glue::prelude(&texts, &self.declared, self.go.installation.release);
        for (name, text) in own.chain(prelude).chain([(MAIN_FILE.to_owned(), main)]) {
            fs::write(self.folder.join(&name), text)?;
            command.arg(name);
        }
        for (name, text) in CONFIGURATIONS.iter().zip(self.library.import_configurations()) {
            fs::write(self.folder.join(name), text)?;
        }
        self.run(command)
    }

    fn link(&self) -> Result<Result<(), CompileError>> {
        let mut command = self.go.installation.tool("link");
        command.args(["-o", EXECUTABLE, "-importcfg", CONFIGURATIONS[1]]);
        command.args(["-s", "-w", "-buildmode=exe", "-linkmode=internal", ARCHIVE]);
        let (run, source) = (self.run(command)?, self.request.source);
        if run.status.success() {
            fs::remove_file(self.folder.join(ARCHIVE))?;
            return Ok(Ok(()));
        }
        let is_too_large = run.output.contains("too much data");
        let cause =
            "its package variables take more than the 2 GB that the linker allows.".to_owned();
        let too_large =
            is_too_large.then(|| CompileError::Explained { place: source.place(), cause });
        match too_large.or_else(|| CompileError::of_limit(source, &run)) {
            Some(error) => Ok(Err(error)),
            None => Err(unexplained("linker", source, &run)),
        }
    }

    fn run(&self, command: Command) -> Result<ToolRun> {
        let access =
            self.library.folders().fold(self.go.installation.access(), |all, it| all.with(it));
        self.request.runner.run_confined(command, &access, self.folder)
    }

    /// If LeetCode's Go would not give this error, changes a file to avoid it. Returns whether it made a change.
    fn mend(&mut self, complaint: &Complaint<'_>) -> bool {
        let has_old_loops = self.go.installation.release < older::NEW_LOOPS;
        let file = self.files.iter_mut().find(|file| file.name == complaint.file);
        file.is_some_and(|file| {
            file.mend_import(complaint) || has_old_loops && file.mend_range(complaint)
        })
    }

    fn blame(
        &self,
        run: &ToolRun,
        complaints: &[Complaint<'_>],
        uncallable: CompileError,
    ) -> Result<CompileError> {
        let source = self.request.source;
        if let Some(error) = CompileError::of_limit(source, run) {
            return Ok(error);
        }
        let mut errors = Vec::new();
        for complaint in complaints {
            let Some(file) = self.files.iter().find(|file| file.name == complaint.file) else {
                continue;
            };
            if !file.is_copy() {
                self.ensure_supported(file, complaint)?;
            }
            errors.push(file.diagnostic(complaint));
        }
        let is_in_call = complaints.iter().any(|complaint| complaint.file == MAIN_FILE);
        let is_ours = ["internal compiler error", "could not import"]
            .iter()
            .any(|it| run.output.contains(it));
        ensure!(
            run.status.code().is_some() && !is_ours && (is_in_call || !errors.is_empty()),
            unexplained("compiler", source, run)
        );
        Ok(if errors.is_empty() { uncallable } else { CompileError::of_errors(source, errors) })
    }

    /// Fails with an error, and not a verdict, if the code may be valid on LeetCode but needs a newer Go or a library
    /// that we lack.
    fn ensure_supported(&self, file: &File<'_>, complaint: &Complaint<'_>) -> Result<()> {
        let place = file.source.at_line(Some(complaint.line));
        if let Some(release) = older::release_needed(complaint, &self.declared)
            .filter(|it| *it > self.go.installation.release)
        {
            return Err(self.too_old(&place, complaint.message, release));
        }
        match file.gods_package(complaint).filter(|_| !self.request.signature.is_program()) {
            Some(package) => Err(lacks_gods(&place, package)),
            None => Ok(()),
        }
    }

    fn too_old(&self, place: &Place, cause: &str, release: u32) -> Error {
        let (name, variable) = (&self.go.installation.name, LANGUAGE.tool.variable);
        Error::new(MissingTool(format!(
            "{place}: {name} is too old for this file ({cause}). \
             Install Go 1.{release} or later, and set {variable} to its path."
        )))
    }
}

fn lacks_gods(place: &Place, package: &str) -> Error {
    Error::new(MissingTool(format!(
        "{place} uses `{package}` of the gods library, which LeetCode supplies but kata does not. \
         Use the standard library, such as `container/heap`, in its place."
    )))
}
