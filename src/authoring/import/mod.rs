//! Imports a problem from what an author already has: a page and a solution, a folder of cases, a
//! Kattis package or another problem. The author is told of every guess, and of every file that is
//! not used.

mod constraints;
mod copy;
mod function;
mod kattis;
mod markup;
mod order;
mod page;
mod program;
mod reference;
mod signature;
mod tuning;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::draft::{Draft, ensure_free};
use crate::problem::{Catalogue, MAX_SOURCE_BYTES, Role, Source};
use crate::program::{Builder, Language};
use crate::value::Type;
use crate::wording::{all_of, suggestion};

pub use reference::adopt;

/// The paths given with `--from`, sorted by their purpose.
#[derive(Default)]
struct Given {
    folder: Option<PathBuf>,
    solution: Option<Source>,
    page: Option<Source>,
    /// Checkers, generators and the like, which are recognised by their file names.
    helpers: Vec<Source>,
}

pub fn import(
    catalogue: &Catalogue,
    builder: &Builder,
    id: &str,
    from: &[PathBuf],
) -> Result<Draft> {
    ensure_free(catalogue, id)?;
    if let [only] = from
        && !only.exists()
    {
        let name = only.to_string_lossy();
        return match catalogue.load(&name) {
            Ok(problem) => copy::copy(&problem),
            Err(error) if catalogue.ids().any(|known| known == name) => Err(error),
            Err(_) => {
                bail!(
                    "{name} is not a file, a folder or a problem{}",
                    suggestion(&name, catalogue.ids())
                )
            }
        };
    }
    let mut given = Given::default();
    from.iter().try_for_each(|path| given.add(path))?;
    let mut draft = match given.folder.take() {
        Some(folder) if kattis::is_package(&folder) => kattis::draft(builder, id, &folder, &given)?,
        Some(folder) => program::draft(id, &folder, &mut given)?,
        None => return function::draft(catalogue, builder, id, &given),
    };
    for helper in &given.helpers {
        draft.add("problems", helper.name(), &helper.text);
    }
    Ok(draft)
}

fn is_helper(path: &Path) -> bool {
    Role::OTHERS.iter().any(|role| path.file_stem().is_some_and(|stem| stem == role.stem()))
}

impl Given {
    fn has_helper(&self, role: Role) -> bool {
        self.helpers.iter().any(|helper| helper.name().starts_with(role.stem()))
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let both = |what: &str, first: &str| {
            format!("give one {what}, not both {first} and {}", path.display())
        };
        if path.is_dir() {
            if let Some(first) = self.folder.replace(path.to_owned()) {
                bail!(both("folder", &first.to_string_lossy()));
            }
            return Ok(());
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match &*extension {
            "zip" | "kpp" | "gz" | "tar" => {
                bail!("{} is an archive; unpack it, and give the folder", path.display())
            }
            "in" | "ans" | "out" => {
                bail!("give the folder that holds {}, and not its files", path.display())
            }
            _ => {}
        }
        let file = Source::open(path, MAX_SOURCE_BYTES)?;
        let (what, slot) = match Language::of(&file) {
            Ok(_) if is_helper(path) => {
                self.helpers.push(file);
                return Ok(());
            }
            Ok(_) => ("solution", &mut self.solution),
            Err(error)
                if !["", "txt", "md", "markdown", "text", "html", "htm"].contains(&&*extension) =>
            {
                bail!("{error}, or in .txt, .md or .html for the problem's page")
            }
            Err(_) => ("page", &mut self.page),
        };
        ensure!(
            what == "solution" || !file.text.contains('\u{fffd}'),
            "{} is not valid UTF-8; save it as UTF-8",
            file.label
        );
        slot.replace(file).map_or(Ok(()), |first| bail!(both(what, &first.label)))
    }
}

/// Turns `coin-sums` into `Coin sums`.
fn title_of(id: &str) -> String {
    id[..1].to_uppercase() + &id[1..].replace('-', " ")
}

/// The keys of problem.toml that bound a parameter's length, and the length of its items.
fn length_keys(ty: &Type) -> [&'static str; 2] {
    if ty.is_grid() { ["rows", "cols"] } else { ["length", "item_length"] }
}

fn note_unused(draft: &mut Draft, names: &[String], why: &str) {
    const MOST_NAMED: usize = 8;
    let more = names.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
    if !names.is_empty() {
        draft.notes.push(format!(
            "Not used: {} ({why}).",
            all_of(names.iter().take(MOST_NAMED).chain(&more))
        ));
    }
}
