//! The findings for a solution with wrong answers. A pattern in the answers, a broken rule and the trace often show the
//! same bug, so they are merged here.

use anyhow::Result;

use super::answers::{BrokenRule, Pattern, Wrong, broken_rule, shape};
use super::calls::{self, Cause, Sign, says_no};
use super::failing::Failing;
use super::{Claim, Finding};
use crate::judge::ProblemCode;
use crate::problem::{Problem, Source};

pub(super) fn findings(code: &mut ProblemCode<'_>, failing: &Failing<'_>) -> Result<Vec<Finding>> {
    let (problem, source) = (code.problem, failing.subject.source);
    // With a leak, answers depend on earlier calls.
    if failing.outcome.leak().is_some() {
        return Ok(Vec::new());
    }
    let wrongs = Wrong::all(problem, failing);
    // A draft often has several bugs, so the smallest answer that is wrong in each way is traced.
    let (mut ways, mut findings): (Vec<Way>, Vec<Finding>) = Default::default();
    for wrong in wrongs.iter().filter(|wrong| {
        let is_new = !ways.contains(&way(problem, wrong));
        ways.push(way(problem, wrong));
        is_new
    }) {
        // If the file cannot be traced, its answers can still be analysed.
        let found = calls::of_wrong_answer(code, failing.subject, wrong).unwrap_or_default();
        // A missing copy or undo spoils answers in every way, so other runs would only blame correct lines.
        let explains_all = found
            .iter()
            .any(|it| matches!(&it.claim, Claim::Calls(seen) if seen.sign.spoils_state()));
        findings.extend(found);
        if explains_all {
            break;
        }
    }
    // A whole program's answers are text, with no items to compare.
    if problem.is_program() || wrongs.is_empty() {
        return Ok(findings);
    }
    let shape = shape(problem, &wrongs);
    // An input that is returned unchanged breaks some rule too, but "unchanged" is the more useful message.
    let is_untouched = shape.as_ref().is_some_and(|it| matches!(it.pattern, Pattern::Unchanged(_)));
    if let Some(rule) = broken_rule(code, &wrongs)?.filter(|_| !is_untouched) {
        join(&mut findings, rule, source);
    }
    match (shape.map(|shape| Claim::Shape(shape.into())), findings.first_mut()) {
        (Some(shape), Some(first)) => drop(first.support.get_or_insert(shape)),
        (shape, _) => findings.extend(shape.map(|shape| Finding::at_lines(shape, source, []))),
    }
    Ok(findings)
}

#[derive(PartialEq, Eq)]
enum Way {
    /// It has an invalid item, or is an answer where there is none.
    Unfounded,
    Repeated,
    TooLarge,
    /// Something is missing, or is wrong in any other way.
    Other,
}

fn way(problem: &Problem, wrong: &Wrong<'_>) -> Way {
    match &wrong.items {
        Some(items) if !items.extra.is_empty() => Way::Unfounded,
        Some(items) if !items.repeated.is_empty() => Way::Repeated,
        _ if says_no(&wrong.example.expected) && !says_no(wrong.answer) => Way::Unfounded,
        _ if problem.many_answers && !says_no(wrong.answer) => Way::Unfounded,
        _ if wrong.numbers(problem).is_some_and(|(given, right)| given > right) => Way::TooLarge,
        _ => Way::Other,
    }
}

/// Adds a broken rule to the findings. If one of them shows where the bad item was stored, the rule becomes its main
/// claim. If one shows the cause on the same input, such as a missing copy or undo, the rule is dropped.
fn join(findings: &mut Vec<Finding>, rule: BrokenRule, source: &Source) {
    for finding in findings.iter_mut() {
        let Claim::Calls(seen) = &finding.claim else { continue };
        match &seen.sign {
            _ if seen.input != rule.input => {}
            Sign::Made(made) if matches!(made.cause, Cause::AtEmptyChild) => return,
            Sign::Made(made) if made.item != rule.value => {}
            Sign::Made(_) | Sign::Accepted(_) => {
                let place = std::mem::replace(&mut finding.claim, Claim::Rule(rule.into()));
                finding.support = Some(place);
                return;
            }
            Sign::MissingCopy(_)
            | Sign::MissingUndo(_)
            | Sign::Ignored(_)
            | Sign::IgnoredFailure(_) => return,
            _ => {}
        }
    }
    findings.push(Finding::at_lines(Claim::Rule(rule.into()), source, []));
}
