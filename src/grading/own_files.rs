//! Which of a student's other files a solution needs.

use std::path::Path;

use super::sent::Sent;
use crate::problem::Source;
use crate::program::Language;

/// Files that stand for their folder.
const INDEX_NAMES: [&str; 3] = ["__init__", "mod", "index"];

fn language(file: &Sent) -> Option<&'static str> {
    Some(Language::of(file.source()?).ok()?.id)
}

/// Whether `user` brings in `other`.
pub fn uses(user: &Sent, other: &Sent) -> bool {
    if language(user).is_none()
        || language(user) != language(other)
        || user.entry.path == other.entry.path
    {
        return false;
    }
    let path = Path::new(&other.own_path);
    let folder = path.parent().and_then(Path::file_name).and_then(|name| name.to_str());
    let name = folder.filter(|_| INDEX_NAMES.contains(&other.stem())).unwrap_or(other.stem());
    match language(user) {
        // A class needs no import, and two tries at one problem have the same classes.
        Some("java") => {
            let text = user.source().map_or("", |source| &source.text);
            let is_named = |ty: &String| {
                text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == ty)
            };
            other.types.iter().any(is_named)
                && !other.types.iter().any(|ty| user.types.contains(ty))
        }
        Some("cpp") => {
            let is_included = user
                .imports
                .iter()
                .any(|import| Path::new(&import.module).file_name() == path.file_name());
            // What a header declares is defined in the file of its name.
            is_included || user.is_header() && !other.is_header() && user.stem() == other.stem()
        }
        _ => user.imports.iter().any(|import| {
            let mut words = import.module.split(['.', '/', ':']);
            let is_from_folder = folder.is_some_and(|folder| import.module.ends_with(folder))
                || import.module == ".";
            words.any(|word| word == name)
                || is_from_folder && import.names.iter().any(|it| it == name)
        }),
    }
}

/// Each is labelled with its path from the solution's folder, or with just its name if it lies elsewhere.
/// `theirs` are all the files of the solution's sender.
pub fn needed_by(solution: &Sent, theirs: &[&Sent]) -> Vec<Source> {
    let folder = Path::new(&solution.own_path).parent().unwrap_or(Path::new(""));
    let name = |file: &Sent| {
        let path = Path::new(&file.own_path);
        let name = path.strip_prefix(folder).ok().or(path.file_name().map(Path::new));
        name.unwrap_or(path).to_string_lossy().into_owned()
    };
    // Of two files of one name, the nearer wins, and then the one that was sent last.
    let mut candidates: Vec<&Sent> =
        theirs.iter().copied().filter(|file| name(file) != name(solution)).collect();
    candidates.sort_by_key(|file| {
        (
            !Path::new(&file.own_path).starts_with(folder),
            std::cmp::Reverse(file.sender.as_ref().and_then(|it| it.upload)),
        )
    });
    let (mut needed, mut unseen) = (Vec::<Source>::new(), vec![solution]);
    while let Some(user) = unseen.pop() {
        for file in candidates.iter().filter(|file| uses(user, file)) {
            let label = name(file);
            if needed.iter().all(|known| known.label != label) {
                needed.extend(file.source().map(|source| Source { label, ..source.clone() }));
                unseen.push(file);
            }
        }
    }
    needed
}
