//! The cases of a whole program. Each is a pair of files: NAME.in, and NAME.ans or NAME.out.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::folder::{Folder, is_hidden_or_litter};
use super::{Case, CaseInput, Place, ProblemError, Tier, ensure_no_link_leaves};
use crate::value::Value;

/// If a case has both files, `.ans` is used for judging, and a sample's `.out` is shown to users.
const OUTPUT_EXTENSIONS: [&str; 2] = ["ans", "out"];

pub struct Pair {
    /// The input's path from the folder, without its extension.
    pub name: String,
    pub input: PathBuf,
    pub output: Option<PathBuf>,
    /// The output to show for a sample, if that differs from the one used for judging.
    pub shown: Option<PathBuf>,
}

fn place(path: &Path) -> Place {
    Place::whole(path.display())
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Returns every pair below the folder in natural order, and all the files that are in no pair.
pub fn pairs(folder: &Path) -> Result<(Vec<Pair>, Vec<PathBuf>), ProblemError> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_hidden_or_litter(&entry.file_name().to_string_lossy())
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| ProblemError::new(place(folder), error))?;
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    let (inputs, mut others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|path| has_extension(path, "in"));
    others.sort();
    let mut pairs = Vec::new();
    for input in inputs {
        let stem = input.with_extension("");
        let mut outputs = OUTPUT_EXTENSIONS.iter().filter_map(|extension| {
            let spellings = [extension.to_string(), extension.to_uppercase()];
            let at = spellings
                .iter()
                .find_map(|it| others.binary_search(&input.with_extension(it)).ok());
            Some(others.remove(at?))
        });
        let name = stem.strip_prefix(folder).unwrap_or(&stem).display().to_string();
        let output = outputs.next();
        let shown = if name.starts_with("sample/") { outputs.next() } else { None };
        pairs.push(Pair { name, input, output, shown });
    }
    pairs.sort_by_cached_key(|pair| in_natural_order(&pair.name));
    Ok((pairs, others))
}

/// A sort key by which `2` comes before `10`.
fn in_natural_order(name: &str) -> Vec<String> {
    let runs =
        name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let padded = |run: &[u8]| {
        let text = String::from_utf8_lossy(run);
        if run[0].is_ascii_digit() { format!("{text:0>20}") } else { text.into_owned() }
    };
    runs.map(padded).collect()
}

/// Reads the pairs as cases. The first folder in a case's name gives its tier, and whether it is
/// hidden.
pub(super) fn cases(folder: &Folder) -> Result<Vec<Case>, ProblemError> {
    let Folder::Disk { pack, path } = folder else { return Ok(Vec::new()) };
    ensure_no_link_leaves(pack, path)?;
    let pairs = if path.is_dir() { pairs(path)?.0 } else { Vec::new() };
    let case = |Pair { name, input, output, shown }: Pair| {
        let read = |path: &Path| {
            Value::of_file(path)
                .map_err(|error| ProblemError::new(place(path), format!("cannot read it: {error}")))
        };
        let lone = || ProblemError::new(place(&input), "it has no .ans or .out file beside it");
        let (tier, hidden) = match name.split_once('/').map(|(group, _)| group) {
            Some("sample") => (Tier::Sample, false),
            Some("secret") => (Tier::Core, true),
            Some("challenge") => (Tier::Challenge, false),
            _ => (Tier::Core, false),
        };
        let expected = Some(read(&output.ok_or_else(lone)?)?);
        let shown = shown.map(|path| read(&path)).transpose()?;
        let (place, input) = (place(&input), CaseInput::Stored(vec![read(&input)?]));
        Ok(Case { name, tier, weight: 1.0, hidden, input, expected, shown, place })
    };
    pairs.into_iter().map(case).collect()
}
