//! The findings for a solution with wrong answers. A pattern in the answers, a broken rule and the trace often show the
//! same bug, so they are merged here.

use anyhow::Result;

use super::answers::{BrokenRule, Pattern, Wrong, broken_rule, shape};
use super::calls::{self, Sign, says_no};
use super::failing::Failing;
use super::{Claim, Finding};
use crate::judge::ProblemCode;
use crate::problem::Source;

pub(super) fn findings(code: &mut ProblemCode<'_>, failing: &Failing<'_>) -> Result<Vec<Finding>> {
    let (problem, source) = (code.problem, failing.subject.source);
    // With a leak, answers depend on earlier calls. A whole program's answers are text, with no items to compare.
    if problem.is_program() || failing.outcome.leak().is_some() {
        return Ok(Vec::new());
    }
    let wrongs = Wrong::all(problem, failing);
    let Some(smallest) = wrongs.first() else { return Ok(Vec::new()) };
    // If the file cannot be traced, its answers can still be analysed.
    let mut findings = calls::of_wrong_answer(code, failing.subject, smallest).unwrap_or_default();
    // A trace shows most clearly how a bad answer was accepted: an extra item, or any answer where there is none.
    let is_unfounded = |wrong: &&Wrong<'_>| {
        wrong.items.as_ref().is_some_and(|items| !items.extra.is_empty())
            || says_no(&wrong.example.expected) && !says_no(wrong.answer)
    };
    if let Some(other) = wrongs[1..].iter().find(is_unfounded).filter(|_| findings.is_empty()) {
        findings = calls::of_wrong_answer(code, failing.subject, other).unwrap_or_default();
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

/// Adds a broken rule to the findings. If one of them shows where the bad item was stored, the rule becomes its main
/// claim. If one shows the cause on the same input, such as a missing copy or undo, the rule is dropped.
fn join(findings: &mut Vec<Finding>, rule: BrokenRule, source: &Source) {
    for finding in findings.iter_mut() {
        let Claim::Calls(seen) = &finding.claim else { continue };
        match &seen.sign {
            _ if seen.input != rule.input => {}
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
