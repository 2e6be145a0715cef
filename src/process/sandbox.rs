//! Whether solutions and compilers are confined, and which files they may read. docs/sandbox.md says what the sandbox
//! guarantees, and `platform` implements it.

use std::path::{Path, PathBuf};

use super::platform;
use super::sys::can_execute;

/// Shared libraries, headers and the tools that compilers call. The rest of /usr is left out, since
/// a container's own files often live in /usr/src or /usr/share.
const SYSTEM: [&str; 3] = ["/", "/usr", "/usr/local"];
const UNDER_PREFIX: [&str; 5] = ["bin", "lib", "lib64", "libexec", "include"];
const SYSTEM_FILES: [&str; 5] =
    ["/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/dev/random", "/nix/store"];

/// What to do about a toolchain that cannot work in the sandbox.
pub const SANDBOX_ADVICE: &str = "\
    Set KATA_SANDBOX_READ to the folders that it has to read, with `:` between them. \
    For code that you trust, KATA_NO_SANDBOX=1 turns the sandbox off.";

#[derive(Debug)]
pub struct Sandbox {
    /// The mechanisms in use, or the reason that the sandbox is off.
    pub state: Result<String, String>,
    /// The folders in KATA_SANDBOX_READ, which every confined process may read.
    readable: Vec<PathBuf>,
}

impl Sandbox {
    /// Turns the sandbox on, unless this machine cannot confine a process.
    pub fn on(readable: Vec<PathBuf>) -> Sandbox {
        Sandbox { state: platform::confinement(), readable }
    }

    pub fn off(reason: &str) -> Sandbox {
        Sandbox { state: Err(reason.to_owned()), readable: Vec::new() }
    }

    pub fn is_on(&self) -> bool {
        self.state.is_ok()
    }

    /// Adds the user's readable folders to `access`. Returns None if the sandbox is off.
    pub(super) fn grant(&self, access: &Access) -> Option<Access> {
        self.is_on().then(|| Access([&access.0[..], &self.readable].concat()))
    }
}

/// The files and folders that a confined process may read and run. Paths that do not exist are ignored.
#[derive(Clone, Debug)]
pub struct Access(pub(super) Vec<PathBuf>);

/// Finds an executable file as a shell does: a bare name on the PATH, and any other path as it is.
pub fn find_program(program: &Path) -> Option<PathBuf> {
    let is_executable = |place: &PathBuf| place.is_file() && can_execute(place);
    if program.components().count() > 1 {
        return Some(program.to_owned()).filter(is_executable);
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).map(|folder| folder.join(program)).find(is_executable)
}

impl Access {
    pub fn system() -> Access {
        let files = Access(SYSTEM_FILES.map(PathBuf::from).into());
        SYSTEM.into_iter().fold(files, |access, prefix| access.with_prefix(Path::new(prefix)))
    }

    pub fn with(mut self, path: impl Into<PathBuf>) -> Access {
        self.0.push(path.into());
        self
    }

    /// Adds an installed program, and the libraries and headers that are installed beside it.
    pub fn with_program(self, program: &Path) -> Access {
        let Some(found) = find_program(program) else { return self };
        // A virtual environment's interpreter is a link, with libraries at both ends.
        [found.canonicalize().unwrap_or_default(), found].into_iter().fold(self, |access, file| {
            let prefix =
                file.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
            prefix.into_iter().fold(access, Access::with_prefix).with(&file)
        })
    }

    /// Adds `bin`, `lib`, `include` and so on under an installation's prefix.
    pub fn with_prefix(mut self, prefix: &Path) -> Access {
        // `~/bin` and `~/lib` are the user's own, not a toolchain.
        if prefix == Path::new("/") || std::env::home_dir().as_deref() != Some(prefix) {
            self.0.extend(UNDER_PREFIX.map(|name| prefix.join(name)));
        }
        self
    }

    /// Adds a folder from a toolchain's search path, unless it contains the user's home folder.
    pub fn with_searched(self, folder: &Path) -> Access {
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        let holds_home = |real: &Path| home.as_ref().is_some_and(|home| home.starts_with(real));
        match folder.canonicalize() {
            Ok(real) if folder.is_absolute() && !holds_home(&real) => self.with(real),
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_must_be_executable_and_a_bare_name_must_be_on_the_path() {
        let is_found = |program: &str| find_program(Path::new(program)).is_some();
        assert!(is_found("sh") && is_found("/bin/sh"));
        // Cargo runs the tests in the folder of the manifest.
        assert!(Path::new("Cargo.toml").is_file());
        assert!(!is_found("Cargo.toml") && !is_found("./Cargo.toml"));
    }
}
