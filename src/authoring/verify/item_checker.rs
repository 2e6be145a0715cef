//! Verifies that the item checker accepts right items, and does not crash on wrong ones.

use anyhow::Result;

use super::Verifier;
use crate::judge::{Search, generated_examples};
use crate::value::damage::{blank, damaged};

const GENERATED_INPUTS: usize = 100;
/// How many items of each answer are checked.
const ITEMS: usize = 50;
/// How many answers also have a damaged item checked.
const DAMAGED_ITEMS: usize = 12;

impl Verifier<'_> {
    pub(super) fn item_checker(&mut self) -> Result<()> {
        let problem = self.problem;
        let item_type = problem.answer.ty.present().item();
        let Some((checker, ty)) = problem.item_checker.as_ref().zip(item_type) else {
            return Ok(());
        };
        let mut examples = self.small_examples()?;
        if self.verified.generated.is_ok() {
            let generated = generated_examples(&mut self.code, Search::default().seed)?;
            let stride = generated.len().div_ceil(GENERATED_INPUTS).max(1);
            examples.extend(generated.into_iter().step_by(stride));
        }
        for (position, example) in examples.iter().enumerate() {
            let stride = example.expected.len().div_ceil(ITEMS).max(1);
            let items: Vec<_> = example.expected.items().into_iter().step_by(stride).collect();
            let mut replies = items.iter().zip(self.code.check_items(&example.input, &items)?);
            if let Some((item, reply)) = replies.find_map(|(item, reply)| Some((item, reply?))) {
                let (item, input) = (item.brief(200), problem.describe(&example.input));
                let cause = format!(
                    "it rejects {item}, which is in the right answer to {input}: {}",
                    reply.sentence
                );
                self.error(checker.place(), cause);
                return Ok(());
            }
            if position < DAMAGED_ITEMS {
                let copies = items.last().map(|item| damaged(item, &ty)).unwrap_or_default();
                let wrong = copies.into_iter().map(|(_, copy)| copy).chain([blank(&ty)]);
                self.code.check_items(&example.input, &wrong.collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }
}
