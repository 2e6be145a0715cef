//! Verifies that the problem's stub compiles in each installed language.

use anyhow::Result;

use super::Verifier;
use crate::judge::{Plan, Selection, Subject};
use crate::problem::Verdict;
use crate::program::MissingTool;

impl Verifier<'_> {
    pub(super) fn stubs(&mut self) -> Result<()> {
        let problem = self.problem;
        // The stub is run on one case, since an interpreted language shows its errors only then.
        let plan = Plan::verdict_on(Selection::Case(&problem.cases[0]));
        for language in self.languages.clone() {
            let name = language.name;
            match self.code.builder.ensure_usable(language) {
                Ok(()) => {}
                Err(error) if error.is::<MissingTool>() => continue,
                Err(error) => {
                    self.warn(
                        problem.place.clone(),
                        format!("its {name} stub was not tried: {error:#}"),
                    );
                    continue;
                }
            }
            let stub = language.source("the stub", language.stub(&problem.signature));
            let outcome = self.judge(&Subject::of(&stub), &plan)?;
            if outcome.verdict() == Verdict::CompileError {
                let cause = format!(
                    "its {name} stub does not compile; try another name for the function or a parameter. {}",
                    outcome.message()
                );
                self.error(problem.place.clone(), cause);
            }
        }
        Ok(())
    }
}
