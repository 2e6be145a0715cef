//! What `kata` keeps in a standalone program's folder, in order to write the program again.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::value::{Output, Signature, Type};

pub const RECORD: &str = "kata-harness/standalone.json";

#[derive(Deserialize, Serialize)]
pub struct Record {
    /// The learner's file.
    pub file: PathBuf,
    pub wrapping: bool,
    function: String,
    params: Vec<(String, String)>,
    /// A whole program has neither of these.
    returns: Option<String>,
    in_place: Option<usize>,
    is_unchecked: bool,
    /// The hash of each file that was written, by its path in the folder.
    pub written: BTreeMap<String, String>,
}

impl Record {
    pub fn new(file: PathBuf, signature: &Signature, wrapping: bool) -> Record {
        let (returns, in_place) = match &signature.output {
            Output::Returns(ty) => (Some(ty.to_string()), None),
            Output::InPlace(position) => (None, Some(*position)),
            Output::Printed { .. } => (None, None),
        };
        let params = signature.params.iter().map(|(name, ty)| (name.clone(), ty.to_string()));
        Record {
            file,
            wrapping,
            function: signature.function.clone(),
            params: params.collect(),
            returns,
            in_place,
            is_unchecked: signature.is_unchecked,
            written: BTreeMap::new(),
        }
    }

    /// Returns None if no program has been written there.
    pub fn read(folder: &Path) -> Result<Option<Record>> {
        let path = folder.join(RECORD);
        let record = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        record.with_context(|| format!("cannot read {}; choose another folder", path.display()))
    }

    pub fn signature(&self) -> Result<Signature> {
        let ty = |name: &str| name.parse::<Type>().map_err(|error| anyhow!("{RECORD}: {error}"));
        let params = self.params.iter().map(|(name, own)| Ok((name.clone(), ty(own)?)));
        let output = match (&self.returns, self.in_place.filter(|at| *at < self.params.len())) {
            (Some(returns), _) => Output::Returns(ty(returns)?),
            (None, Some(position)) => Output::InPlace(position),
            // Nothing limits a standalone program's output.
            (None, None) => Output::Printed { max_mib: 0 },
        };
        Ok(Signature {
            function: self.function.clone(),
            params: params.collect::<Result<_>>()?,
            output,
            is_unchecked: self.is_unchecked,
        })
    }
}
