//! Keeps the result of a finished search in the cache, so that `why --fix` and `hint` need not search again.

use std::fs;

use anyhow::Result;

use super::Repair;
use crate::judge::{ProblemCode, Subject};
use crate::program::{Key, Language};

const FILE: &str = "repair";

fn key(code: &ProblemCode<'_>, Subject { source, options, .. }: &Subject<'_>) -> Result<Key> {
    let toolchain = code.builder.version(Language::of(source)?)?;
    let settings = format!("{:?} {toolchain} {} {}", code.problem, source.label, options.wrapping);
    let files = [*source].into_iter().chain(options.own_files.unwrap_or_default());
    let key =
        Key::of_this_build("repair").with(settings).with([options.own_files.is_some().into()]);
    Ok(files.fold(key, |key, file| key.with(&file.text)))
}

pub(super) fn remember(
    code: &ProblemCode<'_>,
    subject: &Subject<'_>,
    repair: &Repair,
) -> Result<()> {
    // Serialising fails if the repair holds a program's long output, which is in a temporary file. Skip caching then.
    let Ok(bytes) = postcard::to_stdvec(repair) else { return Ok(()) };
    code.builder
        .cache
        .workspace(&key(code, subject)?, |folder| Ok(fs::write(folder.join(FILE), bytes)?))
}

pub(super) fn recall(code: &ProblemCode<'_>, subject: &Subject<'_>) -> Result<Option<Repair>> {
    let read = |folder: &std::path::Path| Ok(fs::read(folder.join(FILE)).ok());
    let bytes = code.builder.cache.workspace(&key(code, subject)?, read)?;
    Ok(bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()))
}
