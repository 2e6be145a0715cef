//! A file, with the problem that it is for and the practice folder whose rules it is under.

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
    /// Of the problem's files, from before they were read.
    stamp: blake3::Hash,
    /// The file has the name that `kata` gives it, so its code does not decide the problem.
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
    /// For a file that the user has named.
    pub fn of(setup: &Setup, file: &Path) -> Result<Exercise> {
        Exercise::find(setup, file)?
    }

    /// Unless the user has asked for it, a file that solves no problem gives nothing: `practice/` may hold notes
    /// and tests too.
    pub fn if_solution(setup: &Setup, file: &Path, is_asked: bool) -> Result<Option<Exercise>> {
        match Exercise::find(setup, file)? {
            found if is_asked => found.map(Some),
            Ok(found) if found.is_named || has_function(&found.problem, file)? => Ok(Some(found)),
            _ => Ok(None),
        }
    }

    /// The inner error says why the file's problem cannot be told.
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

    /// False if the problem has been changed, or the file may now be for another.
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
