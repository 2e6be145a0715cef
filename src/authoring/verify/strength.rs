//! Warns if a problem can be passed without solving it, by a constant answer or by a table of the
//! samples.

use anyhow::Result;

use super::Verifier;
use crate::judge::{Example, Search, answers};
use crate::problem::Tier;

impl Verifier<'_> {
    pub(super) fn strength(&mut self) -> Result<()> {
        let (problem, seed) = (self.problem, Search::default().seed);
        // Whole programs are skipped, since their cases are files that may be too large to compare
        // in memory.
        if problem.is_program() {
            return Ok(());
        }
        let (mut shown, mut others) = (Vec::new(), Vec::new());
        let core = problem.core_cases();
        for case in core.filter(|case| !problem.takes_any_answer(case)) {
            let list = if case.tier == Tier::Sample { &mut shown } else { &mut others };
            list.push(self.code.example(case)?);
        }
        let is_searched = self.verified.generated.is_ok() && !problem.awaits_reference();
        if is_searched {
            others.extend(self.search_examples(seed)?);
        }
        others.retain(|example| shown.iter().all(|sample| sample.input != example.input));
        let answer = others.first().or(shown.first()).map(|example| example.expected.clone());
        let Some(answer) = answer else { return Ok(()) };
        let mut passes_all = |examples: &[Example]| -> Result<bool> {
            for example in examples {
                let is_same = example.expected == answer;
                if !is_same
                    && (problem.any_checker().is_some()
                        || answers::mismatch(&mut self.code, example, &answer)?.is_some())
                {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        if !passes_all(&others)? {
            return Ok(());
        }
        let (is_constant, answer) = (passes_all(&shown)?, answer.brief(60));
        let cheat = match others.is_empty() {
            _ if is_constant => format!("always answers {answer}"),
            // The samples cover every legal input, so a table of them is a right solution.
            true if is_searched => return Ok(()),
            true => "looks up the samples' answers in a table".to_owned(),
            false => format!("looks up the samples' answers, and otherwise answers {answer},"),
        };
        let message = format!(
            "a solution that {cheat} would pass. Add cases with other answers, with `kata add-case`"
        );
        self.warn(problem.place.clone(), message);
        Ok(())
    }
}
