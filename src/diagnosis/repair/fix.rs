//! An edited copy of a solution that passes the tests, and the proof that it does.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Repair;
use super::lab::Lab;
use super::survey::Survey;
use crate::diagnosis::{Behaviour, Effect, Symptom, batches};
use crate::judge::{
    self, Outcome, Plan, ProblemCode, Search, Searched, Selection, Subject, fewest_resets,
};
use crate::problem::{Source, Tier, Verdict};
use crate::process::alongside;
use crate::program::Failure;
use crate::syntax::{Edit, Splice, resets, with_edits};
use crate::value::{Value, size};

/// The seed of a second random search. Its inputs played no part in choosing the edits, so it catches overfitting.
const FRESH_SEED: u64 = 0x006b_6174_6121;

/// An input is worth shrinking if it has at least this many more values than the problem's smallest, or if one of its
/// arguments is a number that is at least this large.
const LARGE: usize = 12;

#[derive(Clone, Serialize, Deserialize)]
pub struct Fix {
    pub edits: Vec<Edit>,
    /// The whole fixed file.
    pub source: Source,
    /// How many generated inputs it passed in the usual check, before the second search.
    pub inputs: usize,
}

/// Shows why each edit is needed: returns the smallest failure of the file with only that edit left out, or `None` if
/// no probe fails. `survey` is of the file with all the edits.
pub(super) fn needs(
    lab: &mut Lab<'_, '_>,
    edits: &[Edit],
    survey: &Survey,
) -> Result<Vec<Option<Symptom>>> {
    let without = |left_out: usize| -> Vec<Splice> {
        let others = edits.iter().enumerate().filter(|(at, _)| *at != left_out);
        others.flat_map(|(_, edit)| edit.splices.clone()).collect()
    };
    let changes: Vec<Vec<Splice>> = (0..edits.len()).map(without).collect();
    let changes: Vec<&[Splice]> = changes.iter().map(Vec::as_slice).collect();
    let probes = survey.passed_probes();
    let mut symptoms = vec![None; edits.len()];
    for batch in batches(&lab.parse(lab.original()), &changes) {
        let mut screen =
            lab.build(lab.original(), &Vec::from_iter(batch.iter().map(|at| changes[*at])))?;
        let mut open: Vec<usize> = (0..batch.len()).filter(|at| screen.holds(*at)).collect();
        for chunk in probes.chunks(4) {
            for (at, row) in open.iter().zip(lab.run(&mut screen, &open, chunk)?) {
                let failed = chunk.iter().zip(row).find(|(_, behaviour)| !behaviour.is_right());
                symptoms[batch[*at]] = failed.map(|(probe, behaviour)| Symptom {
                    example: probe.example.clone(),
                    behaviour,
                    error: None,
                });
            }
            open.retain(|at| symptoms[batch[*at]].is_none());
        }
    }
    Ok(symptoms)
}

/// Improves the evidence for the edits of a fix. A crash gets its error. If a bug showed only on a large probe, a full
/// check of the file with all the other edits shrinks the failing input.
pub(super) fn improve_evidence(
    lab: &mut Lab<'_, '_>,
    repair: &mut Repair,
    smallest: usize,
) -> Result<()> {
    let edits = repair.fix.as_ref().map_or(&[][..], |fix| &fix.edits);
    for step in repair.steps.iter_mut().filter(|step| !step.edit.splices.is_empty()) {
        let others = edits.iter().filter(|edit| edit.splices != step.edit.splices);
        let text = with_edits(lab.original(), others);
        let is_unexplained =
            |it: &&mut Symptom| it.behaviour == Behaviour::Failed && it.error.is_none();
        if let Some(symptom) = step.symptom.as_mut().filter(is_unexplained) {
            let text = if step.is_after_others { &text } else { lab.original() };
            symptom.error = lab.crash(text, &symptom.example.input)?.map(|crash| crash.error);
        }
        let wrong = step.symptom.as_ref().filter(|it| it.behaviour.wrong_answer().is_some());
        let own_size = wrong.map_or((0, 0), |symptom| extent(&symptom.example.input));
        // Shrinking takes a whole check. An input that is short but has a large number is worth that only if it was
        // found with other edits applied.
        let has_large_number = step.is_after_others && own_size.1 >= LARGE as u64;
        if own_size.0 < smallest + LARGE && !has_large_number {
            continue;
        }
        let source = lab.source(&text);
        let subject = Subject { options: lab.copy_options(), ..Subject::of(&source) };
        let plan = Plan { is_hurried: true, ..Plan::usual() };
        let outcome = judge::check(lab.code, &subject, &plan, &mut |_| {})?;
        if let Some(run) = outcome.counterexample.as_ref().map(|found| found.smallest())
            && let Failure::WrongAnswer { answer, mismatch } = &run.failure
            && extent(&run.example.input) < own_size
        {
            let behaviour = Behaviour::Wrong((answer.clone(), mismatch.clone()).into());
            step.symptom = Some(Symptom { example: run.example.clone(), behaviour, error: None });
            (step.effect, step.is_after_others) = (Effect::Needed, edits.len() > 1);
        }
    }
    Ok(())
}

/// How many values an input has, and its largest argument that is a number.
fn extent(input: &[Value]) -> (usize, u64) {
    let numbers = input.iter().filter_map(Value::as_int).map(i64::unsigned_abs);
    (size(input), numbers.max().unwrap_or(0))
}

/// For a file that leaks state between calls after `edits`, which may be empty. Returns those edits together with the
/// fewest resets that make it pass a full check.
pub(super) fn with_resets(lab: &mut Lab<'_, '_>, edits: &[Edit]) -> Result<Option<Fix>> {
    let signature = &lab.code.problem.signature;
    let mut candidates =
        resets(&lab.parse(lab.original()), &signature.function, signature.params.len());
    candidates.retain(|it| it.is_natural && edits.iter().all(|edit| edit.fits_with(&it.edit)));
    let found = fewest_resets(&candidates, |chosen| {
        let all: Vec<Edit> = chosen.iter().map(|reset| &reset.edit).chain(edits).cloned().collect();
        Ok(verified(lab, &all, false)?.ok())
    })?;
    Ok(found.map(|(_, fix)| fix))
}

fn has_passed(outcome: &Outcome) -> bool {
    outcome.verdict() == Verdict::Accepted && !outcome.is_incomplete()
}

/// Runs a full check of the edited file, and a second search with another seed. Returns the fix if both pass, or else
/// the failing outcome.
pub(super) fn verified(
    lab: &mut Lab<'_, '_>,
    edits: &[Edit],
    is_hurried: bool,
) -> Result<Result<Fix, Box<Outcome>>> {
    let source = lab.source(&with_edits(lab.original(), edits));
    let mended = Subject { options: lab.copy_options(), ..Subject::of(&source) };
    let code = &mut *lab.code;
    let usual = Plan { verdict_only: true, is_hurried, ..Plan::usual() };
    let search = Some(Search { seed: FRESH_SEED, stress: 0 });
    let fresh = Plan { selection: Selection::UpTo(Tier::Sample), search, ..usual.clone() };
    let (problem, builder) = (code.problem, code.builder);
    let second = builder.cancel().child();
    let (fresh, usual) = alongside(
        || {
            ProblemCode::new(problem, builder)
                .unless_cancelled(&second, |code| judge::check(code, &mended, &fresh, &mut |_| {}))
        },
        || {
            let outcome = judge::check(code, &mended, &usual, &mut |_| {});
            if !outcome.as_ref().is_ok_and(has_passed) {
                second.cancel();
            }
            outcome
        },
    );
    let usual = usual?;
    lab.count_check(usual.verdict() == Verdict::TimeLimit);
    let inputs =
        if let Searched::Tried(tried) = usual.search { tried + usual.wide_inputs } else { 0 };
    if let Some(outcome) = [usual].into_iter().chain(fresh?).find(|outcome| !has_passed(outcome)) {
        return Ok(Err(outcome.into()));
    }
    Ok(Ok(Fix { edits: edits.to_vec(), source, inputs }))
}
