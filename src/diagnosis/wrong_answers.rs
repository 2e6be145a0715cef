//! The findings for a solution with wrong answers. A pattern in the answers, a broken rule and the trace often show the
//! same bug, so they are merged here.

use anyhow::Result;

use super::answers::{BrokenRule, Pattern, Stage, Wrong, broken_rule, shape};
use super::calls::{Cause, Decisions, Sign, Tracer, says_no};
use super::failing::Failing;
use super::{Claim, Finding};
use crate::judge::ProblemCode;
use crate::problem::Problem;

pub(super) fn findings(code: &mut ProblemCode<'_>, failing: &Failing<'_>) -> Result<Vec<Finding>> {
    let (problem, source) = (code.problem, failing.subject.source);
    // With a leak, answers depend on earlier calls.
    if failing.outcome.leak().is_some() {
        return Ok(Vec::new());
    }
    let wrongs = Wrong::all(problem, failing);
    if wrongs.is_empty() {
        return Ok(Vec::new());
    }
    // If the file cannot be traced, its answers can still be analysed.
    let mut tracer = Tracer::new(code, failing.subject).ok();
    let mut findings = tracer.as_mut().map(|it| traced(code, it, &wrongs)).unwrap_or_default();
    let has_lines = findings.iter().any(|it| !it.spans.is_empty());
    let at_decisions = |claim, decisions| Finding::at_decisions(claim, source, decisions);
    let mut of_search = tracer.as_ref().and_then(|it| it.decisions.clone()).filter(|_| !has_lines);

    let shape = shape(problem, &wrongs);
    // An input that is returned unchanged breaks some rule too, but "unchanged" is the more useful message.
    let is_untouched = shape.as_ref().is_some_and(|it| matches!(it.pattern, Pattern::Unchanged(_)));
    if let Some(rule) = broken_rule(code, &wrongs)?.filter(|_| !is_untouched)
        && let Some(rule) = join(&mut findings, rule)
    {
        findings.push(at_decisions(Claim::Rule(rule.into()), of_search.take()));
    }
    let Some(shape) = shape else { return Ok(findings) };
    let (stage, claim) = (shape.pattern.stage(), Claim::Shape(shape.into()));
    match (stage, findings.first_mut()) {
        (Stage::Printing, _) => findings
            .push(at_decisions(claim, tracer.and_then(|it| Decisions::of_output(&it.listing)))),
        (_, Some(first)) if !first.spans.is_empty() => drop(first.support.get_or_insert(claim)),
        _ => findings.push(at_decisions(claim, of_search.filter(|_| stage == Stage::Searching))),
    }
    Ok(findings)
}

/// A draft often has several bugs, so this traces the smallest wrong answer for each kind of [`Fault`].
fn traced(
    code: &mut ProblemCode<'_>,
    tracer: &mut Tracer<'_>,
    wrongs: &[Wrong<'_>],
) -> Vec<Finding> {
    let (mut faults, mut findings) = (Vec::new(), Vec::new());
    for wrong in wrongs {
        let fault = fault(code.problem, wrong);
        if faults.contains(&fault) {
            continue;
        }
        faults.push(fault);
        findings.extend(tracer.findings(code, wrong).unwrap_or_default());
        // A missing copy or undo spoils answers in every way, so other runs would only blame correct lines.
        if findings
            .iter()
            .any(|it| matches!(&it.claim, Claim::Calls(seen) if seen.sign.spoils_state()))
        {
            break;
        }
    }
    findings
}

#[derive(PartialEq, Eq)]
enum Fault {
    /// It has an invalid item, or is an answer where there is none.
    Invalid,
    Repeated,
    TooLarge,
    /// Something is missing, or is wrong in any other way.
    Other,
}

fn fault(problem: &Problem, wrong: &Wrong<'_>) -> Fault {
    match &wrong.items {
        Some(items) if !items.extra.is_empty() => Fault::Invalid,
        Some(items) if !items.repeated.is_empty() => Fault::Repeated,
        _ if says_no(&wrong.example.expected) && !says_no(wrong.answer) => Fault::Invalid,
        _ if problem.many_answers && !says_no(wrong.answer) => Fault::Invalid,
        _ if wrong.numbers.is_some_and(|(given, right)| given > right) => Fault::TooLarge,
        _ => Fault::Other,
    }
}

/// If one of the findings shows where the bad item was stored, the rule becomes its main claim. If one shows the cause
/// on the same input, such as a missing copy or undo, the rule is dropped. Otherwise the rule is given back.
fn join(findings: &mut [Finding], rule: BrokenRule) -> Option<BrokenRule> {
    for finding in findings {
        let Claim::Calls(seen) = &finding.claim else { continue };
        match &seen.sign {
            _ if seen.input != rule.input => {}
            Sign::Made(made) if matches!(made.cause, Cause::AtEmptyChild) => return None,
            Sign::Made(made) if made.item != rule.value => {}
            Sign::Made(_) | Sign::Accepted(_) => {
                let place = std::mem::replace(&mut finding.claim, Claim::Rule(rule.into()));
                finding.support = Some(place);
                return None;
            }
            Sign::MissingCopy(_)
            | Sign::MissingUndo(_)
            | Sign::Ignored(_)
            | Sign::IgnoredFailure(_) => return None,
            _ => {}
        }
    }
    Some(rule)
}
