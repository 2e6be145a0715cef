//! Finds bugs in a trace of the solution's calls: a missing undo or copy, infinite recursion, and the place where an
//! item was missed or wrongly stored.

mod accepted;
mod copy;
mod decisions;
mod greedy;
mod listing;
mod lost;
mod made;
mod outcome;
mod passed;
mod paths;
mod run;
mod sign;
mod stuck;
mod undo;

use std::sync::Arc;
use std::time::Duration;

pub use accepted::{Accepted, Proof};
use anyhow::Result;
pub use copy::{MissingCopy, missing_copy};
pub use decisions::Decisions;
pub(super) use listing::Listing;
pub use lost::{Lost, Turn};
pub use made::{Cause, Made};
pub use outcome::{GaveUp, Ignored, says_no};
pub use sign::{Seen, Sign};
pub use stuck::{Stuck, stuck};
pub use undo::{MissingUndo, missing_undo};

use self::greedy::Flipper;
use self::lost::Flip;
use self::paths::Paths;
use self::run::Run;
use super::answers::Wrong;
use super::failing::Failing;
use super::likeness::is_same_answer;
use super::{Claim, Finding};
use crate::judge::{ProblemCode, Subject, is_tiny};
use crate::problem::Source;
use crate::process::Limits;
use crate::program::{Failure, Language};
use crate::trace::{Recorder, find_gatherers};

/// A run on an easy input needs far less than this, unless a flipped condition makes it loop for ever.
const TIME: Duration = Duration::from_secs(1);
/// Enough stack for about 1,000 traced calls, which is enough to recognise infinite recursion.
const STACK_KIB: u64 = 4 << 10;

fn finding(source: &Source, seen: Seen, mut lines: Vec<usize>) -> Finding {
    lines.sort_unstable();
    lines.dedup();
    Finding::at_lines(Claim::Calls(Arc::new(seen)), source, lines)
}

fn short_limits(limits: Limits) -> Limits {
    Limits { cpu: TIME, stack_kib: limits.stack_kib.min(STACK_KIB), ..limits }
}

/// Traces the runs of one file that give wrong answers.
pub(super) struct Tracer<'s> {
    source: &'s Source,
    recorder: Recorder,
    pub listing: Listing,
    /// The lines that decide what the search finds. They are known once a run has been traced.
    pub decisions: Option<Decisions>,
}

impl<'s> Tracer<'s> {
    pub fn new(code: &ProblemCode<'_>, subject: &Subject<'s>) -> Result<Self> {
        let (source, recorder) = (subject.source, Recorder::with_branches(code, subject)?);
        let listing = Listing::of(&Language::of(source)?.parse(source));
        Ok(Tracer { source, recorder, listing, decisions: None })
    }

    pub fn findings(
        &mut self,
        code: &mut ProblemCode<'_>,
        wrong: &Wrong<'_>,
    ) -> Result<Vec<Finding>> {
        let Tracer { source, recorder, listing, decisions } = self;
        let (problem, input, limits) =
            (code.problem, &wrong.example.input, short_limits(recorder.limits));
        let (mut recording, call) = recorder.record_branches(input, limits, None)?;
        *decisions = decisions.take().or_else(|| Decisions::of_search(&recording, listing));
        // The trace is evidence only if it reproduces the wrong answer, apart from an order that may vary between runs.
        if !call.result.is_ok_and(|answer| is_same_answer(problem, wrong.answer, &answer)) {
            return Ok(Vec::new());
        }
        find_gatherers(&mut recording, &problem.answer.ty, Some(wrong.answer));
        let recording = &Arc::new(recording);
        let paths = wrong.items.as_ref().and_then(|_| Paths::find(problem, recording, wrong));
        let mut flip = |test| {
            let (recording, call) = recorder.record_branches(input, limits, Some(test))?;
            Ok((recording, call.result.ok()))
        };
        let mut signs = signs(code, &Run { problem, wrong, recording, listing, paths }, &mut flip)?;
        let mut flipper = Flipper { code, recorder, limits };
        if let Some((test, lines)) = flipper.commitment(wrong, recording, listing)? {
            signs.insert(0, (lines, Sign::Greedy(test)));
        }
        let seen = |sign| Seen { input: input.clone(), recording: recording.clone(), sign };
        Ok(signs.into_iter().map(|(lines, sign)| finding(source, seen(sign), lines)).collect())
    }
}

/// The signs of a bug in this run, each with the lines to point at.
fn signs(
    code: &mut ProblemCode<'_>,
    run: &Run<'_>,
    flip: &mut Flip<'_>,
) -> Result<Vec<(Vec<usize>, Sign)>> {
    let Run { problem, wrong, recording, listing, .. } = *run;
    // A recursion that never tries a second choice needs no undo, so the checks below would blame it wrongly.
    if let Some(line) = greedy::single_path(code, run)? {
        return Ok(vec![(vec![line], Sign::SinglePath)]);
    }
    let of_undo = |undo: MissingUndo| (undo.lines(recording, listing), Sign::MissingUndo(undo));
    let (copy, ignored) = (missing_copy(recording), outcome::ignored(code, run)?);
    // A call that has succeeded is right to leave its choices in place, unless the search has to find every solution.
    let finds_too_few = wrong.numbers.is_some_and(|(given, right)| given < right);
    let undo = missing_undo(recording, copy.as_ref().map(|copy| copy.alias.holder))
        .or_else(|| undo::missing_undo_after_success(recording).filter(|_| finds_too_few))
        .filter(|undo| ignored.is_none() && undo.explains(problem, recording, wrong))
        .filter(|undo| !undo.is_harmless(recording, listing));
    let causes = [
        copy.map(|copy| (copy.lines(recording, listing), Sign::MissingCopy(copy))),
        undo.map(of_undo),
        outcome::gave_up(run, flip)?
            .map(|it| (it.pass.into_iter().chain([it.line]).collect(), Sign::GaveUp(it))),
        ignored.map(|(ignored, lines)| (lines, Sign::Ignored(ignored))),
        outcome::ignored_failure(run).map(|(call, line)| (vec![line], Sign::IgnoredFailure(call))),
    ];
    let mut causes: Vec<_> = causes.into_iter().flatten().collect();
    if causes.is_empty() {
        causes.extend(accepted::accepted(run).map(|(it, lines)| (lines, Sign::Accepted(it))));
    }
    // Each of those causes also loses or adds items at lines that are correct, so look further only if there is none.
    let Some(items) = wrong.items.as_ref().filter(|_| causes.is_empty() && recording.is_whole())
    else {
        return Ok(causes);
    };
    // If an item is missing and another is extra, the extra one is probably the missing one built wrongly.
    if !items.extra.is_empty() || !items.repeated.is_empty() {
        return Ok(Vec::from_iter(
            made::made(run, items).map(|(made, lines)| (lines, Sign::Made(made))),
        ));
    }
    let Some((lost, lines)) = lost::lost(run, items, flip)? else { return Ok(Vec::new()) };
    let stale = match &lost.turn {
        Turn::Test { test, .. } => undo::stale_table(recording, listing, test),
        _ => None,
    };
    Ok(vec![stale.map_or((lines, Sign::Lost(lost)), of_undo)])
}

/// For a solution that overflows its stack, finds the calls that repeat.
pub(super) fn of_overflow(
    code: &mut ProblemCode<'_>,
    failing: &Failing<'_>,
) -> Result<Vec<Finding>> {
    let overflow = failing.run().filter(|run| matches!(run.failure, Failure::StackOverflow(_)));
    let own = overflow.map(|run| &run.example);
    // The verdict may be a wrong answer, while another input recurses for ever.
    let others = failing.symptoms.iter().filter(|it| it.behaviour.wrong_answer().is_none());
    // On a larger input, a correct recursion may simply be deep.
    let example = own.into_iter().chain(others.map(|it| &it.example)).find(|it| is_tiny(it));
    let Some(example) = example.filter(|_| !code.problem.is_program()) else {
        return Ok(Vec::new());
    };
    let mut recorder = Recorder::of_draft(code, failing.subject)?;
    let input = example.input.clone();
    let (mut recording, _) = recorder.record(&input, short_limits(recorder.limits))?;
    find_gatherers(&mut recording, &code.problem.answer.ty, None);
    let Some(stuck @ (Stuck::Cycle(_) | Stuck::Descending(_))) = stuck(&recording) else {
        return Ok(Vec::new());
    };
    let source = failing.subject.source;
    let lines = stuck.lines(&recording, &Listing::of(&Language::of(source)?.parse(source)));
    let seen = Seen { input, recording: Arc::new(recording), sign: Sign::Stuck(stuck) };
    Ok(vec![finding(source, seen, lines)])
}
