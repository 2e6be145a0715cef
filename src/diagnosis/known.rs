//! Recognises one of the problem's known mistakes, by comparing the file's answers with those of each mistake.

use anyhow::Result;

use super::failing::Failing;
use super::likeness::Likeness;
use super::{Behaviour, Claim, Finding, Probe, Screen, probes};
use crate::judge::{ProblemCode, Subject, remember};
use crate::problem::{Mistake, Verdict};
use crate::program::{Key, Language};

/// Probes with a higher step limit are skipped. They would take most of the time, and add little evidence.
const MOST_STEPS: u32 = 200_000;
/// The file is run on this many probes at a time, so that the comparison can stop once no mistake matches.
const AT_A_TIME: usize = 32;
/// Give up after this many calls run out of steps. Such calls are the slowest, and prove nothing.
const MOST_STALLS: usize = 8;

pub(super) fn findings(code: &mut ProblemCode<'_>, failing: &Failing<'_>) -> Result<Vec<Finding>> {
    let (source, mistakes) = (failing.subject.source, code.problem.mistakes()?);
    let same = mistakes.iter().find(|mistake| is_same_code(&mistake.source.text, &source.text));
    let lesson = match same {
        Some(same) => Some(same.lesson.clone()),
        // Known mistakes are compared one call at a time, which says nothing of a leak.
        None if failing.outcome.leak().is_some() => None,
        None => only_match(code, failing.subject, mistakes)?.map(|mistake| mistake.lesson),
    };
    let finding = |lesson| Finding::at_lines(Claim::Known(lesson), source, []);
    Ok(Vec::from_iter(lesson.map(finding)))
}

fn is_same_code(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}

/// The mistake that the file behaves like. Returns `None` if there is none, or if several match equally well.
fn only_match(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    mut mistakes: Vec<Mistake>,
) -> Result<Option<Mistake>> {
    // Crashes and time-outs all look alike, so only wrong answers can identify a mistake.
    mistakes.retain(|mistake| mistake.verdict == Verdict::WrongAnswer);
    if mistakes.is_empty() {
        return Ok(None);
    }
    let mut probes = probes(code)?;
    let easiest = probes.first().map_or(0, |probe| probe.steps);
    probes.retain(|probe| probe.steps <= MOST_STEPS.max(easiest));
    let mut candidates = Vec::new();
    for mistake in mistakes {
        candidates.extend(behaviours(code, &mistake, &probes)?.map(|theirs| (mistake, theirs)));
    }
    let (problem, mut own) = (code.problem, Vec::new());
    let mut screen = Screen::new(code, subject, &[&[]], true)?;
    for next in probes.chunks(AT_A_TIME) {
        own.extend(screen.run_one(code, 0, next)?);
        candidates.retain(|(_, theirs)| Likeness::of(problem, &probes, &own, theirs).is_possible());
        let stalls = own.iter().filter(|it| it.is_out_of_steps()).count();
        if candidates.is_empty() || stalls > MOST_STALLS {
            return Ok(None);
        }
    }
    let with_likeness = |(mistake, theirs): (Mistake, Vec<Behaviour>)| {
        (mistake, Likeness::of(problem, &probes, &own, &theirs))
    };
    let mut alike: Vec<_> = candidates.into_iter().map(with_likeness).collect();
    alike.sort_by_key(|(_, likeness)| likeness.extra);
    let is_tied = matches!(&alike[..], [(_, best), (_, second), ..] if best.extra == second.extra);
    let best = alike.into_iter().next().filter(|(_, likeness)| likeness.is_telling() && !is_tied);
    Ok(best.map(|(mistake, _)| mistake))
}

/// What a mistake does on each probe. Returns `None` if running it needs a toolchain that is not installed.
fn behaviours(
    code: &mut ProblemCode<'_>,
    mistake: &Mistake,
    probes: &[Probe],
) -> Result<Option<Vec<Behaviour>>> {
    let (problem, builder, source) = (code.problem, code.builder.clone(), &mistake.source);
    let checker = problem.any_checker().map_or("", |checker| &checker.text);
    let key = Key::of_this_build("a mistake's behaviour").with(&source.text).with(checker);
    let key =
        key.with(format!("{} {:?} {:?}", source.extension, problem.signature, problem.compare));
    let key = probes.iter().fold(key, |key, it| key.with(format!("{:?} {}", it.example, it.steps)));
    let run = || Screen::new(code, &Subject::of(source), &[&[]], true)?.run_one(code, 0, probes);
    match remember(&builder.cache, &key, run) {
        Err(_) if builder.ensure_usable(Language::of(source)?).is_err() => Ok(None),
        behaviours => behaviours.map(Some),
    }
}
