//! Reads the cache and sandbox settings from environment variables. Other modules get them as
//! arguments.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::process::Sandbox;
use crate::program::{Builder, Cache};

const DEFAULT_CACHE_MIB: u64 = 512;

pub fn builder() -> Result<Builder> {
    Ok(Builder::new(cache()?, sandbox()))
}

pub fn cache() -> Result<Cache> {
    let folder = (setting("KATA_CACHE_DIR").map(PathBuf::from))
        .or_else(|| {
            // The XDG specification says that a relative path is to be ignored.
            let base = PathBuf::from(setting("XDG_CACHE_HOME")?);
            base.is_absolute().then(|| base.join("kata"))
        })
        .or_else(|| Some(std::env::home_dir()?.join(".cache/kata")))
        .context("there is no home folder to keep builds in; set KATA_CACHE_DIR to a folder")?;
    let limit_mib = match setting("KATA_CACHE_MIB") {
        None => DEFAULT_CACHE_MIB,
        Some(limit) => (limit.to_str().and_then(|limit| limit.parse().ok()))
            .with_context(|| format!("KATA_CACHE_MIB must be a whole number, not {limit:?}"))?,
    };
    Ok(Cache::new(&std::path::absolute(folder)?, limit_mib))
}

pub fn sandbox() -> Sandbox {
    if setting("KATA_NO_SANDBOX").is_some() {
        return Sandbox::off("KATA_NO_SANDBOX is set");
    }
    Sandbox::on(setting("KATA_SANDBOX_READ").iter().flat_map(std::env::split_paths).collect())
}

fn setting(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}
