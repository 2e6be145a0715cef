//! Puts findings in order, and joins those that are about one fault.

use std::ops::Range;

use super::repair::Repair;
use super::{Behaviour, Claim, Decisions, Effect, Finding, Pattern, Symptom};
use crate::problem::Source;

/// How surely a claim names a fault. A lower number comes first.
fn rank(claim: &Claim) -> u8 {
    match claim {
        Claim::Known(_) => 0,
        Claim::Trap(_) => 8,
        Claim::Slip(mended) if mended.effect != Effect::Nearer => 10,
        Claim::Leak(_) => 15,
        Claim::Slip(_) => 30,
        Claim::Calls(seen) if !seen.sign.is_indirect() => 33,
        Claim::Calls(_) => 35,
        Claim::Rule(_) => 38,
        Claim::Crash(_) => 40,
        Claim::Shape(_) => 50,
        Claim::Unreached(_) => 55,
        Claim::Slow(_) => 60,
        Claim::Decisions(_) => 70,
    }
}

/// Findings with lines come before those without.
fn sort_key(finding: &Finding) -> (bool, u8) {
    (finding.spans.is_empty(), rank(&finding.claim))
}

/// Returns all the findings, best first. `observed` are the findings that needed no search.
pub(super) fn ranked(source: &Source, repair: &Repair, observed: &[Finding]) -> Vec<Finding> {
    let (known, mut others): (Vec<Finding>, Vec<Finding>) =
        observed.iter().cloned().partition(|finding| matches!(finding.claim, Claim::Known(_)));
    others.sort_by_key(sort_key);
    let mut findings = repair.findings();
    if findings.iter().chain(&others).any(Finding::has_exact_lines) {
        findings.retain(|it| !matches!(it.claim, Claim::Unreached(_)));
    }
    let lead = lead(repair, &others).map(|at| others.remove(at));
    let is_first_settled = lead.is_some() || repair.has_sure_start;
    if let Some(lead) = lead {
        lead_with(source, lead, &mut findings, repair.fix.is_some());
    }
    for mut other in others {
        if is_told_by_trap(&findings, &other) {
            continue;
        }
        if findings.iter().any(Finding::has_exact_lines) {
            // Beside a finding with exact lines, these say nothing new.
            if matches!(&other.claim, Claim::Shape(shape) if matches!(shape.pattern, Pattern::Always(_)))
            {
                continue;
            }
            if matches!(other.support, Some(Claim::Decisions(Decisions::Search { .. }))) {
                (other.support, other.spans) = (None, Vec::new());
            }
        }
        let lines = if other.has_exact_lines() { other.lines(source) } else { Vec::new() };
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
        findings[usize::from(is_first_settled)..].sort_by_key(sort_key);
    }
    // A known mistake has the best explanation but no lines, so it borrows the lines of the best other finding.
    match (known.into_iter().next(), findings.first_mut()) {
        (Some(known), Some(best)) => match std::mem::replace(&mut best.claim, known.claim) {
            // The support says why these lines are shown, so it stays, and the claim becomes a finding of its own.
            rule @ (Claim::Rule(_) | Claim::Shape(_))
                if matches!(best.support, Some(Claim::Calls(_) | Claim::Decisions(_))) =>
            {
                findings.insert(1, Finding::at_lines(rule, source, []))
            }
            claim => best.support = Some(claim),
        },
        (known, _) => findings.extend(known),
    }
    findings
}

/// The index of the observed finding that is shown ahead of every edit, if there is one. A triggered trap always is. If
/// the search is slow to start, so is a cause that a trace shows. If the search is overdue, so is any finding with
/// exact lines.
pub(super) fn lead(repair: &Repair, observed: &[Finding]) -> Option<usize> {
    let is_cause = |finding: &Finding| {
        matches!(&finding.claim, Claim::Calls(seen) if seen.sign.is_cause())
            && !finding.spans.is_empty()
    };
    let cause = || observed.iter().position(is_cause).filter(|_| repair.is_slow_to_start);
    let exact = || observed.iter().position(Finding::has_exact_lines).filter(|_| repair.is_overdue);
    observed.iter().position(Finding::is_trap).or_else(cause).or_else(exact)
}

/// Whether a finding's input no longer fails once the repair's steps are made. A finding without lines says little,
/// so it counts as mended even if the search never ran that input.
fn is_mended(repair: &Repair, finding: &Finding) -> bool {
    let crashes =
        |symptoms: &[Symptom]| symptoms.iter().any(|it| it.behaviour == Behaviour::Failed);
    let input = match &finding.claim {
        Claim::Rule(rule) => &rule.input,
        Claim::Shape(shape) => &shape.example.input,
        Claim::Calls(seen) => &seen.input,
        Claim::Crash(_) if crashes(&repair.symptoms) && !crashes(&repair.remaining) => {
            return !repair.steps.is_empty();
        }
        Claim::Crash(crash) => &crash.run.example.input,
        _ => return false,
    };
    let is_among = |symptoms: &[Symptom]| symptoms.iter().any(|it| it.example.input == *input);
    !repair.steps.is_empty()
        && !is_among(&repair.remaining)
        && (!finding.has_exact_lines() || is_among(&repair.symptoms))
}

/// Whether this is a crash with no line, whose input and error a trap's finding already shows.
fn is_told_by_trap(findings: &[Finding], finding: &Finding) -> bool {
    let Claim::Crash(crash) = &finding.claim else { return false };
    let tells = |it: &Finding| match &it.claim {
        Claim::Trap(trap) => trap.error.is_some() && trap.example.input == crash.run.example.input,
        _ => false,
    };
    finding.spans.is_empty() && findings.iter().any(tells)
}

/// Puts `lead` first. If a step of the repair mends the same code, the two become one finding.
fn lead_with(source: &Source, mut lead: Finding, steps: &mut Vec<Finding>, is_fixed: bool) {
    let lines = lead.lines(source);
    let mends_it = |step: &Finding| match lead.edit.is_empty() {
        true => step.lines(source).iter().any(|line| lines.contains(line)),
        false => is_same_edit(step, &lead),
    };
    match steps.iter().position(mends_it).map(|at| steps.remove(at)) {
        Some(step) => (lead.edit, lead.support) = (step.edit, Some(step.claim)),
        // The fix solves this in another place. The edits that are shown must add up to the fix, so drop this one.
        None if is_fixed => lead.edit.clear(),
        None => {}
    }
    steps.insert(0, lead);
}

/// Whether the two findings' edits change the same code, or blame it.
fn is_same_edit(one: &Finding, other: &Finding) -> bool {
    let overlaps =
        |own: &Range<usize>| other.spans.iter().any(|it| own.start < it.end && it.start < own.end);
    let is_same_place = one.spans.len() == other.spans.len() && one.spans.iter().all(overlaps);
    let touches = |own: &Range<usize>| {
        other.edit.iter().any(|it| own.start <= it.range.end && it.range.start <= own.end)
    };
    is_same_place && !one.spans.is_empty() || one.edit.iter().any(|own| touches(&own.range))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_with_exact_lines_leads_only_once_the_search_is_overdue() {
        let finding = |spans| Finding {
            claim: Claim::Known(String::new()),
            support: None,
            spans,
            edit: Vec::new(),
        };
        let observed = [finding(Vec::new()), finding(vec![0..1, 2..3])];
        let slow = Repair { is_slow_to_start: true, ..Repair::default() };
        assert_eq!(lead(&slow, &observed), None);
        assert_eq!(lead(&Repair { is_overdue: true, ..slow }, &observed), Some(1));
    }
}
