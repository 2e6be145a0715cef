//! Warns of files in a problem's folders that `kata` does not read, so that none is silently
//! ignored.

use std::path::Path;

use super::folder::Folder;
use super::{Problem, RULES_FILE, Role, Warning, notes};
use crate::wording::{nearest, one_of};

/// A folder with more files than this gets one warning, in place of one for each file.
const MAX_FILES_LISTED: usize = 200;

fn unused(entry: &Folder, reason: &str, affects_verdicts: bool) -> Warning {
    Warning { place: entry.place(), message: format!("not used: {reason}"), affects_verdicts }
}

impl Problem {
    /// The unused files in `problems/ID`, in every pack that adds to this problem.
    pub fn unused_files(&self) -> Vec<Warning> {
        let mut unused = Vec::new();
        for (position, folder) in self.folders.iter().enumerate() {
            for name in folder.names().unwrap_or_default() {
                match name.as_str() {
                    "cases" if folder.join(&name).is_folder() => {
                        unused.extend(unused_cases(folder, self.is_program()))
                    }
                    _ if position > 0 => unused.extend(each_file(
                        &folder.join(&name),
                        "a folder without a problem.toml can only add to `cases`",
                        self.looks_important(&name),
                    )),
                    "problem.toml" | "statement.md" | RULES_FILE => {}
                    _ => unused.extend(self.warn_unless_in_role(folder, &name, &Role::OTHERS)),
                }
            }
        }
        unused
    }

    /// The unused files in `solutions/ID`.
    pub fn unused_solutions(&self) -> Vec<Warning> {
        // An error in mistakes.toml is reported elsewhere.
        let Ok(mistakes) = self.mistakes() else { return Vec::new() };
        let names = self.solutions.names().unwrap_or_default();
        let others = names.iter().filter(|name| *name != "mistakes.toml" && *name != notes::FILE);
        let unused =
            others.flat_map(|name| self.warn_unless_in_role(&self.solutions, name, &Role::SOLVERS));
        let mut sources = self.accepted().unwrap_or_default();
        sources.extend(mistakes.into_iter().map(|mistake| mistake.source));
        let is_verified =
            |file: &Warning| sources.iter().any(|source| source.label == file.place.file);
        let unread_notes = self.notes().err().map(|error| Warning {
            place: error.place,
            message: format!("not used: {}", error.cause),
            affects_verdicts: false,
        });
        unused.filter(|file| !is_verified(file)).chain(unread_notes).collect()
    }

    /// Warns of the file unless it fills one of `roles`, which are the roles that belong in this
    /// folder.
    fn warn_unless_in_role(&self, folder: &Folder, name: &str, roles: &[Role]) -> Vec<Warning> {
        let (finder, entry) = (self.finder(), folder.join(name));
        let is_named_for = |role: &Role| finder.names(folder, *role).any(|known| known == name);
        let Some(role) = roles.iter().copied().find(is_named_for) else {
            return each_file(&entry, &self.why_unknown(name, roles), self.looks_important(name));
        };
        let in_use = self.code(role);
        let reason = match (in_use, finder.read(folder, name, role)) {
            (Some(source), _) if source.name() == name => return Vec::new(),
            (_, Err(why)) => why,
            // A solver in another language is not unused: `verify` checks it against the main one.
            (_, Ok(_)) if Role::SOLVERS.contains(&role) => return Vec::new(),
            (Some(source), Ok(_)) => format!("{} is used instead", source.name()),
            (None, Ok(_)) if self.output_validator.is_some() => {
                "the output validator is used instead".to_owned()
            }
            (None, Ok(_)) => format!(
                "problem.toml says compare = \"{}\"; write \"checker\" there to use it",
                self.compare
            ),
        };
        vec![unused(&entry, &reason, in_use.is_none() && role != Role::ItemChecker)]
    }

    fn why_unknown(&self, name: &str, roles: &[Role]) -> String {
        let (stem, extension) = split(name);
        let holds_solvers = roles == Role::SOLVERS;
        let is_code = self.finder().grammar(extension).is_some();
        let role = Role::SOLVERS.into_iter().chain(Role::OTHERS).find(|role| role.stem() == stem);
        match role {
            Some(role) if !roles.contains(&role) => {
                format!(
                    "it belongs in {}/{}",
                    if holds_solvers { "problems" } else { "solutions" },
                    self.id
                )
            }
            Some(_) => {
                let extensions =
                    self.grammars.iter().map(|known| format!(".{}", known.extensions[0]));
                format!("its name must end in {}", one_of(extensions))
            }
            None => {
                let stems = roles.iter().map(|role| role.stem());
                match nearest(stem, stems).filter(|_| is_code) {
                    Some(near) => format!(
                        "kata reads no file of that name. Is it meant to be {near}.{extension}?"
                    ),
                    None if holds_solvers => {
                        "it is not a solver, and mistakes.toml does not name it".to_owned()
                    }
                    None => "kata reads no file of that name here".to_owned(),
                }
            }
        }
    }

    /// Whether the file looks like a misnamed checker, generator or file of cases, and so could
    /// affect verdicts.
    fn looks_important(&self, name: &str) -> bool {
        let (stem, extension) = split(name);
        let stems = Role::OTHERS.map(Role::stem).into_iter().chain(["cases"]);
        extension == "toml" || nearest(stem, stems).is_some()
    }
}

fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn unused_cases(problem_folder: &Folder, is_program: bool) -> Vec<Warning> {
    const REASON: &str = "cases are read only from the .toml files directly inside `cases`";
    let cases = problem_folder.join("cases");
    let is_notes =
        |name: &str| Path::new(name).extension().is_some_and(|extension| extension == "md");
    if let (true, Folder::Disk { pack, path }) = (is_program, &cases) {
        let others = super::pairs::pairs(path).map(|(_, others)| others).unwrap_or_default();
        let is_read = |file: &Path| {
            file.parent() == Some(path) && super::cases::is_cases_file(&file.to_string_lossy())
        };
        let warning = |file: std::path::PathBuf| {
            let matters = !is_notes(&file.to_string_lossy());
            unused(
                &Folder::Disk { pack: pack.clone(), path: file },
                "a case is a .in file with one .ans or .out file beside it",
                matters,
            )
        };
        return others.into_iter().filter(|file| !is_read(file)).map(warning).collect();
    }
    let names = cases.names().unwrap_or_default();
    let others = names.iter().filter(|name| !super::cases::is_cases_file(name));
    others.flat_map(|name| each_file(&cases.join(name), REASON, !is_notes(name))).collect()
}

/// One warning for the file, or one for each file below the folder.
pub(super) fn each_file(entry: &Folder, reason: &str, affects_verdicts: bool) -> Vec<Warning> {
    let (mut files, mut pending) = (Vec::new(), vec![entry.clone()]);
    // Folders count towards the limit too, so the walk ends even if links form a loop.
    for _ in 0..=MAX_FILES_LISTED {
        match pending.pop() {
            Some(next) if next.is_folder() => {
                pending.extend(
                    next.names().unwrap_or_default().iter().rev().map(|name| next.join(name)),
                );
            }
            next => files.extend(next),
        }
    }
    if !pending.is_empty() {
        files = vec![entry.clone()];
    }
    files.iter().map(|file| unused(file, reason, affects_verdicts)).collect()
}
