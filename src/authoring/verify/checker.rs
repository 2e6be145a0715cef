//! Tests the checker on slightly wrong copies of right answers.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Verifier;
use crate::judge::{Example, answers};
use crate::value::Value;
use crate::value::damage::{Damage, blank, damaged};

/// How many stored answers are used.
const DAMAGED_ANSWERS: usize = 12;

impl Verifier<'_> {
    /// A damaged answer may happen to be right. So the checker is at fault only if it crashes, or
    /// if it accepts every answer with one kind of damage.
    pub(super) fn checker(&mut self) -> Result<()> {
        let problem = self.problem;
        let Some(checker) = &problem.checker else { return Ok(()) };
        let mut examples = self.small_examples()?;
        examples.sort_by_key(|example| std::cmp::Reverse(example.expected.scalar_count()));
        let (unsolvable, solved): (Vec<_>, Vec<_>) =
            examples.iter().partition(|example| example.expected == Value::None);
        // For each kind of damage: whether the checker rejected any such answer, and the first one
        // tried.
        let mut tried: BTreeMap<Damage, (bool, String)> = BTreeMap::new();
        for example in solved.iter().step_by(solved.len().div_ceil(DAMAGED_ANSWERS).max(1)) {
            let copies = damaged(&example.expected, &problem.answer.ty);
            let given: Vec<(&Example, &Value)> =
                copies.iter().map(|(_, copy)| (*example, copy)).collect();
            for ((damage, copy), mismatch) in
                copies.iter().zip(answers::mismatches(&mut self.code, &given)?)
            {
                let instance =
                    || format!("{} for {}", copy.brief(200), problem.describe(&example.input));
                tried.entry(*damage).or_insert_with(|| (false, instance())).0 |= mismatch.is_some();
            }
        }
        // For inputs with no solution, `mismatches` itself fails if the checker accepts an answer.
        let nothing = blank(&problem.answer.ty);
        for example in unsolvable {
            let claims = solved.iter().map(|other| &other.expected).chain([&nothing]);
            answers::mismatches(
                &mut self.code,
                &claims.map(|claim| (example, claim)).collect::<Vec<_>>(),
            )?;
        }
        for (damage, (_, instance)) in
            tried.into_iter().filter(|(_, (rejected_any, _))| !rejected_any)
        {
            let kind = match damage {
                Damage::Size => "of the wrong size",
                Damage::Content => "with a value changed",
            };
            self.error(
                checker.place(),
                format!("the checker accepts every damaged answer {kind}, such as {instance}"),
            );
        }
        Ok(())
    }
}
