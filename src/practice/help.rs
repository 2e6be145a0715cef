//! Help for a learner who is stuck: the next hint, and the line at fault.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::files::is_untouched;
use super::history::{Kind, Record};
use super::{Practice, Standing, is_blank};
use crate::diagnosis::{Event, Finding, Request, Why, why};
use crate::judge::{Outcome, ProblemCode, Subject};
use crate::problem::{Problem, Source, Verdict};
use crate::program::{Builder, Language, with_second_try};
use crate::trace::Recorder;

/// The first hint is a nudge, and the last is an outline of the solution. With fewer hints than
/// this, skipping the nudge would give everything away at once.
const FEWEST_HINTS_TO_SKIP_ONE: usize = 3;
/// How long a file is run to see whether it recurses. Its first recursive call is enough.
const RECURSION_TEST_TIME: Duration = Duration::from_millis(300);

/// How far the learner's file has got, which decides the first hint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// There is no file, it is still the stub, or none of the other stages applies.
    Unknown,
    DoesNotCompile,
    /// It fails, but it was seen to recurse.
    Recurses,
    /// It passed this many cases and gave no wrong answer, but is too slow.
    Slow(usize),
    Passes,
}

pub struct Hint {
    pub stage: Stage,
    /// The file that was looked at, and what is wrong with it.
    pub finding: Option<(Source, Finding)>,
    /// How many of the problem's hints are now revealed.
    pub open: usize,
    /// How many of those were skipped, because the file no longer needs them.
    pub skipped: usize,
    /// How many challenge hints are now revealed. None unless this hint is for the challenge.
    pub open_for_challenge: Option<usize>,
}

impl Practice {
    pub fn why(
        &self,
        code: &mut ProblemCode<'_>,
        subject: &Subject<'_>,
        request: &Request<'_>,
    ) -> Result<Why> {
        let id = &code.problem.id;
        self.standings()?.ensure_not_in_mock(id)?;
        if is_untouched(subject.source, code.problem, Language::of(subject.source)?) {
            return Why::of_stub(code, subject);
        }
        // It counts as help as soon as a finding is shown, even if the learner then stops the search.
        let recorded = OnceLock::new();
        let record = || {
            let has_history = self.history().exists();
            recorded.get_or_init(|| has_history.then(|| self.record(&Record::new(Kind::Why, id))));
        };
        let on_event = |event: Event<'_>| {
            if !matches!(event, Event::Tried(_)) {
                record();
            }
            (request.on_event)(event)
        };
        let request = &Request { on_event: &on_event, ..*request };
        let why = with_second_try(code.builder.cancel(), |is_second| {
            if is_second {
                *code = ProblemCode::new(code.problem, code.builder);
            }
            why(code, subject, request)
        })?;
        if !why.findings.is_empty() {
            record();
        }
        recorded.into_inner().flatten().transpose()?;
        Ok(why)
    }

    /// Reveals the next hint that `file` still needs. A file that passes gets the challenge hints.
    pub fn hint(
        &self,
        problem: &Problem,
        file: Option<&Path>,
        wants_challenge: bool,
        builder: &Builder,
    ) -> Result<Hint> {
        let (standings, id) = (self.standings()?, &problem.id);
        standings.ensure_not_in_mock(id)?;
        ensure!(
            !wants_challenge || !problem.challenge_hints.is_empty(),
            "{id} has no hints for a challenge"
        );
        let standing = standings.of(id);
        let given = hints_given(problem, &standing);
        let may_skip = given == 0 && problem.hints.len() >= FEWEST_HINTS_TO_SKIP_ONE;
        let is_written = |path: &&Path| {
            !Language::of_file(path).is_ok_and(|language| is_blank(path, problem, language))
        };
        let (stage, finding) = match file.filter(is_written) {
            Some(path) => examine(problem, path, may_skip && !wants_challenge, builder)?,
            None => (Stage::Unknown, None),
        };
        let mut hint = Hint { stage, finding, open: given, skipped: 0, open_for_challenge: None };

        let passes = stage == Stage::Passes;
        if (wants_challenge || passes) && !problem.challenge_hints.is_empty() {
            let open = problem.challenge_hints.len().min(standing.challenge_hints + 1);
            if open > standing.challenge_hints {
                self.record(&Record::new(Kind::ChallengeHint, id))?;
            }
            hint.open_for_challenge = Some(open);
        } else if given < problem.hints.len() && (!passes || problem.has_challenge()) {
            hint.skipped =
                usize::from(may_skip && matches!(stage, Stage::Recurses | Stage::Slow(_)));
            hint.open = given + hint.skipped + 1;
            let number = (hint.skipped > 0).then_some(hint.open);
            self.record(&Record { number, ..Record::new(Kind::Hint, id) })?;
        }
        Ok(hint)
    }
}

/// For a solved problem there is nothing left to spoil, so all its hints count as given.
fn hints_given(problem: &Problem, standing: &Standing) -> usize {
    match &standing.round {
        Some(round) => round.hints.min(problem.hints.len()),
        None if standing.is_solved() => problem.hints.len(),
        None => 0,
    }
}

/// Finds the file's stage and its first finding. Looking for recursion takes another build, so the
/// caller asks for it only if it could change the hint.
fn examine(
    problem: &Problem,
    path: &Path,
    looks_for_recursion: bool,
    builder: &Builder,
) -> Result<(Stage, Option<(Source, Finding)>)> {
    let source = Source::of_solution(path)?;
    let subject = Subject::being_edited(&source, Some(path), false);
    let request = Request { wants_only_first: true, ..Request::default() };
    let why = with_second_try(builder.cancel(), |_| {
        why(&mut ProblemCode::new(problem, builder), &subject, &request)
    })?;
    let mut stage = stage_of(&why.outcome);
    if stage == Stage::Unknown && looks_for_recursion {
        // A file that cannot be traced still gets its hint.
        let code = &mut ProblemCode::new(problem, builder);
        if recurses(code, &subject).unwrap_or(false) {
            stage = Stage::Recurses;
        }
        builder.cancel().check()?;
    }
    Ok((stage, why.findings.into_iter().next().map(|first| (source.clone(), first))))
}

fn stage_of(outcome: &Outcome) -> Stage {
    let verdicts = || outcome.cases.iter().map(|case| case.verdict);
    let passed = verdicts().filter(|verdict| *verdict == Verdict::Accepted).count();
    let is_only_slow = verdicts()
        .all(|it| matches!(it, Verdict::Accepted | Verdict::Skipped | Verdict::TimeLimit));
    match outcome.verdict() {
        Verdict::CompileError => Stage::DoesNotCompile,
        Verdict::Accepted if outcome.is_incomplete() => Stage::Slow(passed),
        Verdict::Accepted => Stage::Passes,
        Verdict::TimeLimit if passed > 0 && is_only_slow => Stage::Slow(passed),
        _ => Stage::Unknown,
    }
}

fn recurses(code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<bool> {
    let Some(case) = code.problem.first_easy_case() else { return Ok(false) };
    if !code.builder.may_recurse(subject.source)? {
        return Ok(false);
    }
    let input = code.input_of(case)?;
    let (counts, _) = Recorder::of_draft(code, subject)?.count(&input, RECURSION_TEST_TIME)?;
    Ok(counts.greatest_depth > 1)
}
