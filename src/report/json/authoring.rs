//! The JSON documents of the commands for problem authors.

use std::path::PathBuf;

use serde_json::json;

use super::{NamedInput, broken_problems};
use crate::authoring::{Added, AddedCase, Verified};
use crate::problem::{Problem, ProblemError, Warning};

/// `strays` are the warnings that do not belong to any problem.
pub fn verify(
    verified: &[Verified<'_>],
    broken: &[(String, ProblemError)],
    strays: &[Warning],
) -> serde_json::Value {
    let owned = verified.iter().flat_map(|verified| {
        verified
            .warnings
            .iter()
            .chain(&verified.skipped)
            .map(|warning| (Some(&verified.problem.id), warning))
    });
    let warnings = owned.chain(strays.iter().map(|warning| (None, warning))).map(|(id, warning)| {
        json!({"problem": id, "place": warning.place.to_string(), "message": warning.message})
    });
    let proposals = verified.iter().flat_map(|Verified { problem, proposals, .. }| {
        proposals.iter().flatten().map(|proposal| {
            json!({
                "problem": problem.id,
                "name": proposal.name,
                "input": NamedInput(problem, &proposal.example.input),
                "expected": proposal.example.expected,
                "reached": proposal.reached,
                "stored": proposal.stored,
            })
        })
    });
    json!({
        "problems": verified.iter().map(soundness).collect::<Vec<_>>(),
        "broken": broken_problems(broken),
        "proposals": proposals.collect::<Vec<_>>(),
        "warnings": warnings.collect::<Vec<_>>(),
    })
}

fn soundness(verified: &Verified<'_>) -> serde_json::Value {
    let faults = verified.errors.iter().map(|(error, would_catch)| {
        let input = would_catch.as_ref().map(|it| NamedInput(verified.problem, &it.input));
        json!({"place": error.place.to_string(), "message": error.cause, "input": input})
    });
    json!({
        "id": verified.problem.id,
        "sound": verified.errors.is_empty(),
        "mutants": verified.mutants,
        "faults": faults.collect::<Vec<_>>(),
    })
}

/// The document for adding a single case.
pub fn added(problem: &Problem, added: &Added) -> serde_json::Value {
    let mut fields = added.cases.first().map(added_case).unwrap_or_default();
    (fields["problem"], fields["file"]) = (json!(problem.id), json!(added.file.to_string_lossy()));
    fields
}

fn added_case(case: &AddedCase) -> serde_json::Value {
    json!({"name": case.name, "tier": case.tier, "note": case.note})
}

pub fn added_many(problem: &Problem, added: &Added) -> serde_json::Value {
    let skipped =
        added.skipped.iter().map(|(place, holder)| json!({"place": place, "same_as": holder}));
    json!({
        "problem": problem.id,
        "file": added.file.to_string_lossy(),
        "added": added.cases.iter().map(added_case).collect::<Vec<_>>(),
        "skipped": skipped.collect::<Vec<_>>(),
    })
}

pub fn handed_out(ids: &[&str], files: &[PathBuf], notes: &[String]) -> serde_json::Value {
    json!({"problems": ids, "files": paths(files), "notes": notes})
}

pub fn imported(files: &[PathBuf], notes: &[String], verified: &Verified<'_>) -> serde_json::Value {
    let mut fields = created(&verified.problem.id, files);
    fields["notes"] = json!(notes);
    fields["verified"] = soundness(verified);
    fields
}

pub fn created(id: &str, files: &[PathBuf]) -> serde_json::Value {
    json!({"problem": id, "files": paths(files)})
}

fn paths(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| file.display().to_string()).collect()
}
