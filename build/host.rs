//! Compiles languages/native/host.c twice: as a program, and as a library for Python to load.

use std::path::Path;

use crate::{run, variable};

pub fn compile(out: &Path) {
    let mut build = cc::Build::new();
    build.opt_level(1).debug(false);
    // Otherwise each forked child would look up the same library functions again.
    if variable("CARGO_CFG_TARGET_OS") == "linux" {
        build.flag("-Wl,-z,now");
    }
    if cfg!(feature = "plain-unix") {
        build.define("KATA_PLAIN_UNIX", None);
    }
    for (file, flags) in [("host", &[][..]), ("host-library", &["-shared"])] {
        let mut cc = build.get_compiler().to_command();
        cc.args(flags).args(["languages/native/host.c", "-pthread", "-ldl", "-o"]);
        run(cc.arg(out.join(file)));
    }
}
