//! Asks gcc or clang where its own files are, so that the sandbox can let it read them. They are not always under /usr:
//! conda's compilers bring their own headers and libraries.

use std::path::Path;
use std::process::Command;

use crate::process::{Access, tool_output};

/// The files that the compiler reads to link.
pub fn access(compiler: &Path) -> Access {
    let output = ask(compiler, &["-print-search-dirs"]);
    let lists = output.lines().filter_map(|line| Some(line.split_once(": =")?.1));
    let access = Access::system().with_program(compiler);
    lists
        .flat_map(std::env::split_paths)
        .fold(access, |access, folder| access.with_searched(&folder))
}

/// The files that the compiler reads to compile and link. `input_kind` is the argument of `-x`: `c` or `c++`.
pub fn access_with_headers(compiler: &Path, input_kind: &str) -> Access {
    let output = ask(compiler, &["-E", "-v", "-x", input_kind, "/dev/null"]);
    let list = output.lines().skip_while(|line| !line.starts_with("#include <...>")).skip(1);
    let folders = list.map_while(|line| line.strip_prefix(' ')).map(Path::new);
    folders.fold(access(compiler), Access::with_searched)
}

/// Returns an empty string if the compiler cannot be run. The build that follows reports that.
fn ask(compiler: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(compiler);
    // A confined build sees none of the folders that the user's environment adds, such as CPATH.
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.args(arguments).current_dir("/");
    tool_output(command)
}
