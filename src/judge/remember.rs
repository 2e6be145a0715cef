//! Keeps a computed value in the build cache.

use std::fs;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::program::{Cache, Key};

/// Returns the cached value for `key`, calling `compute` if there is none.
pub fn remember<T: Serialize + DeserializeOwned>(
    cache: &Cache,
    key: &Key,
    compute: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let entry = cache.get_or_make(key, |folder| {
        Ok(fs::write(folder.join("value"), postcard::to_stdvec(&compute()?)?)?)
    })?;
    Ok(postcard::from_bytes(&fs::read(entry.files().join("value"))?)?)
}
