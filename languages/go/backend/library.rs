//! The compiled packages that solutions import: the standard library's and the harness's.
//!
//! Go has come without compiled packages since 1.20, so `go` builds them once. They are copied out of its
//! build cache into entries of ours, which have a checksum.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Go, LANGUAGE};
use crate::process::Runner;
use crate::program::backend::Request;
use crate::program::cache::{Entry, Key};

/// What most solutions need. Any other package is built when one first imports it.
const COMMON: [&str; 13] = [
    "bufio",
    "container/heap",
    "container/list",
    "fmt",
    "kata",
    "kata/harness",
    "kata/supplied/cmp",
    "kata/supplied/maps",
    "kata/supplied/slices",
    "kata/tracer",
    "math/rand",
    "sort",
    "strings",
];
/// The packages that came with Go 1.21, which the harness has stand-ins for.
pub const SUPPLIED: [&str; 3] = ["cmp", "maps", "slices"];
/// A file in each cache entry, with one import path on each line. The archive for line N is `N.a`.
const INDEX: &str = "index";

pub struct Library {
    entries: Vec<Entry>,
    /// Each import path with its archive.
    packages: Vec<(String, PathBuf)>,
    has_stand_ins: bool,
}

impl Library {
    pub fn common(go: &Go, request: &Request<'_>) -> Result<Library> {
        let has_stand_ins = !go.installation.has_package("slices");
        let mut library = Library { entries: Vec::new(), packages: Vec::new(), has_stand_ins };
        let standard = SUPPLIED.into_iter().filter(|_| !has_stand_ins);
        library.add(go, request, COMMON.into_iter().chain(standard))?;
        Ok(library)
    }

    pub fn has(&self, path: &str) -> bool {
        path == "unsafe"
            || self.has_stand_ins && SUPPLIED.contains(&path)
            || self.packages.iter().any(|(known, _)| known == path)
    }

    /// Builds any of these packages that the library lacks, and the packages that they import.
    pub fn add<'p>(
        &mut self,
        go: &Go,
        request: &Request<'_>,
        paths: impl IntoIterator<Item = &'p str>,
    ) -> Result<()> {
        let wanted: BTreeSet<&str> = paths.into_iter().filter(|path| !self.has(path)).collect();
        if wanted.is_empty() {
            return Ok(());
        }
        let key = go.key.clone().with(format!("packages {wanted:?} {}", self.packages.len()));
        let Request { cache, runner, .. } = *request;
        let shared = Key::new("go build").with(go.installation.identity());
        let entry = cache.get_or_make(&key, |folder| {
            cache.workspace(&shared, |workspace| self.build(go, runner, &wanted, workspace, folder))
        })?;
        for (number, path) in fs::read_to_string(entry.files().join(INDEX))?.lines().enumerate() {
            self.packages.push((path.to_owned(), entry.files().join(format!("{number}.a"))));
        }
        self.entries.push(entry);
        Ok(())
    }

    /// The `workspace` keeps Go's build cache, so that the runtime is compiled only once.
    fn build(
        &self,
        go: &Go,
        runner: &Runner,
        paths: &BTreeSet<&str>,
        workspace: &Path,
        folder: &Path,
    ) -> Result<()> {
        let (module, build_cache) = (workspace.join("module"), workspace.join("cache"));
        // Another version of `kata` may have left its own harness there.
        let _ = fs::remove_dir_all(&module);
        LANGUAGE.harness().extract(&module)?;
        fs::create_dir_all(&build_cache)?;
        let mut command = go.installation.go(&build_cache);
        let format = "{{if .Export}}package {{.ImportPath}} {{.Export}}{{end}}";
        command.args(["list", "-export", "-deps", "-f", format]).args(paths).current_dir(module);
        let run = runner.run_tool(command)?;
        if !run.status.success() {
            // Go's build cache may be damaged. If it were kept, every later build would fail too.
            fs::remove_dir_all(&build_cache)?;
        }
        ensure!(run.status.success(), LANGUAGE.tool.unusable(&run.account()));
        let built =
            run.output.lines().filter_map(|it| it.strip_prefix("package ")?.split_once(' '));
        let mut index = String::new();
        for (number, (path, archive)) in built.filter(|(path, _)| !self.has(path)).enumerate() {
            fs::write(folder.join(format!("{number}.a")), fs::read(archive)?)?;
            index += &format!("{path}\n");
        }
        Ok(fs::write(folder.join(INDEX), index)?)
    }

    /// The file that tells the compiler where each package is, and the linker's, which takes no aliases.
    pub fn import_configurations(&self) -> [String; 2] {
        let file = |(path, archive): &(String, PathBuf)| {
            format!("packagefile {path}={}\n", archive.display())
        };
        let files: String = self.packages.iter().map(file).collect();
        let supplied = SUPPLIED.iter().filter(|_| self.has_stand_ins);
        let aliases = supplied.map(|name| format!("importmap {name}=kata/supplied/{name}\n"));
        [aliases.collect::<String>() + &files, files]
    }

    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.entries.iter().map(Entry::files)
    }

    pub fn is_intact(&self) -> bool {
        self.entries.iter().all(Entry::is_intact)
    }
}
