//! The Rust code of the built-in problems, which was compiled along with `kata` and needs no toolchain.
//!
//! A file is recognised by its text and signature, never by its problem's name. So a pack that replaces
//! a problem gets its own code compiled, and an unchanged copy costs no build.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;

use super::{LIBRARY_FILE, OUT_OF_MEMORY};
use crate::process::{Access, Limits, Run, Runner};
use crate::program::backend::{Request, Toolchain};
use crate::program::cache::{Entry, Key};
use crate::program::host::Host;
use crate::program::{CompileError, Failure};
use crate::value::Signature;

static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library"));

/// Each function's symbol in the library, its signature in `Debug` form, and the text of its file.
static INDEX: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/index.rs"));

struct Precompiled {
    symbol: &'static str,
    host: Host,
}

/// The toolchain for a file that is in the library, and None for any other.
pub fn find(request: &Request<'_>) -> Result<Option<Arc<dyn Toolchain>>> {
    // The library checks for overflow, and has no tracer.
    if request.options.wrapping || request.options.is_traced {
        return Ok(None);
    }
    let wanted = format!("{:?}", request.signature);
    let found = INDEX
        .iter()
        .find(|(_, signature, text)| *text == request.source.text && *signature == wanted);
    let Some(&(symbol, ..)) = found else { return Ok(None) };
    Ok(Some(Arc::new(Precompiled { symbol, host: Host::program(request.cache)? })))
}

impl Toolchain for Precompiled {
    fn version(&self) -> String {
        "compiled into kata".to_owned()
    }

    fn is_intact(&self) -> bool {
        self.host.is_intact()
    }

    fn build(&self, request: &Request<'_>) -> Result<Result<Entry, CompileError>> {
        let extract = |folder: &Path| Ok(fs::write(folder.join(LIBRARY_FILE), LIBRARY)?);
        request.cache.get_or_make(&Key::of_this_build("precompiled"), extract).map(Ok)
    }

    fn access(&self) -> Access {
        Access::system()
    }

    fn command(&self, files: &Path, _: &Signature, _: Limits) -> Command {
        // Loading it runs none of the problems' code, so the host may do that once for all requests.
        let library = files.join(LIBRARY_FILE);
        self.host.serve(Some(&library), &library, self.symbol)
    }

    fn explain(&self, failure: Failure, run: &Run, _: &Path, _: &Runner) -> Failure {
        failure.or_out_of_memory(run, OUT_OF_MEMORY)
    }
}
