//! A solution file, with its problem and its practice folder.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Setup;
use crate::practice::{Practice, has_function, infer_problem, named_for};
use crate::problem::{Catalogue, Problem};
use crate::program::{LANGUAGES, Language};
use crate::report::{Interface, Invocation};
use crate::value::Signature;

pub struct Exercise {
    pub file: PathBuf,
    pub problem: Problem,
    pub practice: Practice,
    /// A stamp of the problem's files, taken before they were read, to detect later changes.
    stamp: blake3::Hash,
    /// The file is named as `kata start` names it, so its name alone decides the problem.
    is_named: bool,
}

/// What lenses and actions need to know of a file's problem.
pub struct Summary {
    pub id: String,
    pub signature: Signature,
}

pub fn practice_of(file: Option<&Path>) -> Practice {
    file.and_then(Practice::around).unwrap_or_else(Practice::locate)
}

pub fn catalogue(setup: &Setup, practice: &Practice) -> Result<Catalogue> {
    let grammars = LANGUAGES.iter().map(|language| language.grammar).collect();
    Catalogue::open(Some(practice.home()), &setup.packs, grammars)
}

impl Exercise {
    /// For a file on which the user ran a command. Fails if its problem cannot be identified.
    pub fn of(setup: &Setup, file: &Path) -> Result<Exercise> {
        Exercise::find(setup, file)?
    }

    /// Returns None if the file is not a solution, since `practice/` may hold notes and tests too.
    /// If the user asked for the check (`is_asked`), the file need not define the problem's
    /// function, and it is an error if its problem cannot be identified.
    pub fn if_solution(setup: &Setup, file: &Path, is_asked: bool) -> Result<Option<Exercise>> {
        match Exercise::find(setup, file)? {
            found if is_asked => found.map(Some),
            Ok(found) if found.is_named || has_function(&found.problem, file)? => Ok(Some(found)),
            _ => Ok(None),
        }
    }

    /// The inner error says why the file's problem cannot be identified.
    fn find(setup: &Setup, file: &Path) -> Result<Result<Exercise>> {
        Language::of_file(file)?;
        let practice = practice_of(Some(file));
        let catalogue = catalogue(setup, &practice)?;
        let named = Practice::around(file).and_then(|_| named_for(&catalogue, file));
        let id = match named {
            Some(id) => id.to_owned(),
            None => match infer_problem(&catalogue, file)? {
                Ok(problem) => problem.id,
                Err(why) => return Ok(Err(why)),
            },
        };
        let (stamp, is_named) = (catalogue.stamp(&id), named.is_some());
        let problem = catalogue.load(&id)?;
        Ok(Ok(Exercise { file: file.to_owned(), problem, practice, stamp, is_named }))
    }

    /// False if the problem's files have changed, or the file may now solve another problem.
    pub fn is_up_to_date(&self, setup: &Setup) -> bool {
        let stamp = catalogue(setup, &self.practice).map(|now| now.stamp(&self.problem.id));
        stamp.is_ok_and(|stamp| stamp == self.stamp)
            && (self.is_named || has_function(&self.problem, &self.file).unwrap_or(false))
    }

    pub fn summary(&self) -> Summary {
        Summary { id: self.problem.id.clone(), signature: self.problem.signature.clone() }
    }

    pub fn invocation<'a>(&self, setup: &'a Setup, shows_results: bool) -> Invocation<'a> {
        let interface = if shows_results { Interface::Extension } else { Interface::Editor };
        Invocation::on(interface, &setup.packs, &self.practice, &self.problem, &self.file)
    }
}
