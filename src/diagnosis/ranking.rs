//! Puts findings in order, and joins those that are about one fault.

use super::repair::Repair;
use super::{Behaviour, Claim, Effect, Finding, Symptom};
use crate::problem::Source;

/// How surely a claim names a fault. A lower number comes first.
fn rank(claim: &Claim) -> u8 {
    match claim {
        Claim::Known(_) => 0,
        Claim::Slip(mended) if mended.effect != Effect::Nearer => 10,
        Claim::Trap(_) => 8,
        Claim::Leak(_) => 15,
        Claim::Slip(_) => 30,
        Claim::Calls(seen) if !seen.sign.is_indirect() => 33,
        Claim::Calls(_) => 35,
        Claim::Rule(_) => 38,
        Claim::Crash(_) => 40,
        Claim::Unreached(_) => 45,
        Claim::Shape(_) => 50,
        Claim::Slow(_) => 60,
    }
}

/// Best first. `observed` are the findings that needed no search.
pub(super) fn ranked(source: &Source, repair: &Repair, observed: &[Finding]) -> Vec<Finding> {
    let (known, mut others): (Vec<Finding>, Vec<Finding>) =
        observed.iter().cloned().partition(|finding| matches!(finding.claim, Claim::Known(_)));
    others.sort_by_key(|finding| (finding.spans.is_empty(), rank(&finding.claim)));
    let mut findings = repair.findings();
    // A block that never runs is only a symptom, so it gives way to any finding with lines.
    if others.iter().any(|it| !it.spans.is_empty()) {
        findings.retain(|it| !matches!(it.claim, Claim::Unreached(_)));
    }
    let trap = others.iter().position(Finding::is_trap).map(|at| others.remove(at));
    let is_first_settled = trap.is_some() || repair.has_sure_start;
    if let Some(trap) = trap {
        lead_with_trap(source, trap, &mut findings, repair.fix.is_some());
    }
    for other in others {
        let lines = other.lines(source);
        let same =
            findings.iter_mut().find(|it| it.lines(source).iter().any(|it| lines.contains(it)));
        match same {
            // A trap says why the code is wrong, where an edit of the same code says only that it is.
            Some(same) if other.is_trap() && !same.is_trap() && is_same_edit(same, &other) => {
                same.support = Some(std::mem::replace(&mut same.claim, other.claim))
            }
            Some(same) => drop(same.support.get_or_insert(other.claim)),
            // A fix that passes accounts for everything that was observed.
            None if repair.fix.is_some() => {}
            None if is_mended(repair, &other) => {}
            None => findings.push(other),
        }
    }
    if repair.fix.is_none() && !repair.has_sure_start {
        findings[usize::from(is_first_settled)..]
            .sort_by_key(|finding| (finding.spans.is_empty(), rank(&finding.claim)));
    }
    // A known mistake has the best explanation but no lines, so it borrows the lines of the best other finding.
    match (known.into_iter().next(), findings.first_mut()) {
        (Some(known), Some(best)) => match std::mem::replace(&mut best.claim, known.claim) {
            // The support says why these lines are shown, so it stays, and the rule becomes a finding of its own.
            rule @ Claim::Rule(_) if matches!(best.support, Some(Claim::Calls(_))) => {
                findings.insert(1, Finding::at_lines(rule, source, []))
            }
            claim => best.support = Some(claim),
        },
        (known, _) => findings.extend(known),
    }
    findings
}

/// Whether a finding's input no longer fails once the repair's steps are made. A finding without lines says little,
/// so it counts as mended even if the search never ran that input.
fn is_mended(repair: &Repair, finding: &Finding) -> bool {
    let crashes =
        |symptoms: &[Symptom]| symptoms.iter().any(|it| it.behaviour == Behaviour::Failed);
    let input = match &finding.claim {
        Claim::Rule(rule) => &rule.input,
        Claim::Shape(shape) => &shape.example.input,
        Claim::Crash(_) if crashes(&repair.symptoms) && !crashes(&repair.remaining) => {
            return !repair.steps.is_empty();
        }
        Claim::Crash(run) => &run.example.input,
        _ => return false,
    };
    let is_among = |symptoms: &[Symptom]| symptoms.iter().any(|it| it.example.input == *input);
    !repair.steps.is_empty()
        && !is_among(&repair.remaining)
        && (finding.spans.is_empty() || is_among(&repair.symptoms))
}

/// A trap that really happened is certain without any search, so it is shown first. If a step of the repair mends
/// the same code, the two become one finding.
fn lead_with_trap(source: &Source, mut trap: Finding, steps: &mut Vec<Finding>, is_fixed: bool) {
    let lines = trap.lines(source);
    let mends_it = |step: &Finding| match trap.edit.is_empty() {
        true => step.lines(source).iter().any(|line| lines.contains(line)),
        false => is_same_edit(step, &trap),
    };
    match steps.iter().position(mends_it).map(|at| steps.remove(at)) {
        Some(step) => (trap.edit, trap.support) = (step.edit, Some(step.claim)),
        // The fix deals with it in another place, and the edits that are shown must add up to the fix.
        None if is_fixed => trap.edit.clear(),
        None => {}
    }
    steps.insert(0, trap);
}

/// Whether the two findings' edits change the same code.
fn is_same_edit(one: &Finding, other: &Finding) -> bool {
    one.edit.iter().any(|own| {
        other
            .edit
            .iter()
            .any(|it| own.range.start <= it.range.end && it.range.start <= own.range.end)
    })
}
