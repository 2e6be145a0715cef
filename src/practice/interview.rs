//! Mock interviews: their files, their records in the history, and the help that they block.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::folder::{MOCK, by_time_saved};
use super::history::{Kind, Record, now};
use super::{Practice, Standings, files};
use crate::judge::{Outcome, Plan, Selection};
use crate::problem::{Problem, Tier};
use crate::program::Language;
use crate::wording::count;

/// The plan for a check during a mock interview. It does not shrink, which would reveal other
/// inputs.
pub fn samples_only() -> Plan<'static> {
    Plan::verdict_on(Selection::UpTo(Tier::Sample))
}

/// Removes the technique and the hints, which an interviewer would not give away.
pub fn withhold_help(problem: &mut Problem) {
    problem.heading.technique = None;
    problem.hints.clear();
    problem.challenge_hints.clear();
}

impl Standings {
    pub fn is_in_mock(&self, id: &str) -> bool {
        self.mock_seconds_left(id, now()).is_some()
    }

    /// Every command that gives help calls this first.
    pub fn ensure_not_in_mock(&self, id: &str) -> Result<()> {
        let Some(left) = self.mock_seconds_left(id, now()) else { return Ok(()) };
        bail!(
            "there is no help with {id} until its mock interview ends, in {} or when you submit",
            count(left.div_ceil(60) as usize, "minute")
        )
    }
}

impl Practice {
    /// False if the history cannot be read, so that a damaged history never blocks a verdict.
    pub fn is_in_mock(&self, id: &str) -> bool {
        self.standings().is_ok_and(|standings| standings.is_in_mock(id))
    }

    /// Writes a blank stub in `mock/`, leaving the learner's own file for the problem alone.
    pub fn start_mock(
        &self,
        problem: &Problem,
        language: &Language,
        statement: &str,
        until: u64,
    ) -> Result<PathBuf> {
        self.create()?;
        let stub = files::stub(problem, language, statement);
        let file = self.create_numbered(MOCK, problem, language, &stub)?;
        self.prepare_editor(&file, problem, language)?;
        self.record(&Record {
            language: Some(language.id.into()),
            until: Some(until),
            ..Record::new(Kind::MockStart, &problem.id)
        })?;
        Ok(file)
    }

    /// `outcome` is None if the learner gave up.
    pub fn end_mock(&self, problem: &Problem, outcome: Option<&Outcome>) -> Result<()> {
        // An incomplete pass does not solve the problem, so no verdict is recorded for it.
        let outcome = outcome.filter(|outcome| !outcome.is_incomplete());
        self.record(&Record {
            verdict: outcome.map(Outcome::verdict),
            source: outcome.map(|outcome| files::hash(&outcome.source).into()),
            ..Record::new(Kind::MockEnd, &problem.id)
        })
    }

    /// The learner's files for a problem. The last one is the default file for commands. A mock
    /// interview's file is included from the start of the interview until the problem is started
    /// again.
    pub fn files_in_hand(&self, problem: &Problem, standings: &Standings) -> Vec<PathBuf> {
        let mut files = self.files(problem);
        if standings.is_in_mock(&problem.id) {
            files.extend(self.mock_file(problem));
        } else if standings.of(&problem.id).is_from_mock {
            files = by_time_saved(files.into_iter().chain(self.mock_file(problem)));
        }
        files
    }

    /// The file that commands use when none is named. An unreadable history is treated as empty, so
    /// that the file can still be judged.
    pub fn file_in_hand(&self, problem: &Problem) -> Option<PathBuf> {
        self.files_in_hand(problem, &self.standings().unwrap_or_default()).pop()
    }

    /// The most recently saved file of any mock interview on the problem.
    fn mock_file(&self, problem: &Problem) -> Option<PathBuf> {
        let folder = self.subfolder(MOCK);
        let paths = fs::read_dir(&folder).ok()?.flatten().map(|it| folder.join(it.file_name()));
        let is_for_problem = |path: &PathBuf| {
            files::given_stem(path) == Some(&files::stem(&problem.id))
                && Language::of_file(path).is_ok()
        };
        by_time_saved(paths.filter(is_for_problem)).pop()
    }
}
