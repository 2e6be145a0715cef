//! Marks and fixes converted to the protocol's types, with the text that they refer to.

use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location};
use lsp_types::{NumberOrString, Range};

use super::positions;
use crate::diagnosis::{Finding, Why};
use crate::problem::{Problem, Source};
use crate::report::findings;
use crate::report::marks::{self, Mark};
use crate::wording::count;

#[derive(Default)]
pub struct Marked {
    /// The file's text as the user wrote it, including any lines outside a plug-in's markers.
    pub text: String,
    marks: Vec<Placed>,
    pub fixes: Vec<QuickFix>,
}

struct Placed {
    diagnostic: Diagnostic,
    related: Vec<(Range, String)>,
}

pub struct QuickFix {
    pub title: String,
    /// The whole file with the change made.
    pub text: String,
    pub passes: bool,
}

impl Marked {
    pub fn of(source: &Source, marks: Vec<Mark>) -> Marked {
        let range = |bytes| positions::range(&source.text, bytes);
        let placed = |mark: Mark| Placed {
            diagnostic: Diagnostic {
                range: range(mark.bytes),
                severity: Some(match mark.is_failure {
                    true => DiagnosticSeverity::ERROR,
                    false => DiagnosticSeverity::WARNING,
                }),
                code: Some(NumberOrString::String(mark.code)),
                source: Some("kata".to_owned()),
                message: mark.message,
                ..Diagnostic::default()
            },
            related: mark.related.into_iter().map(|(bytes, note)| (range(bytes), note)).collect(),
        };
        let marks = marks.into_iter().map(placed).collect();
        Marked { text: source.as_written(), marks, fixes: Vec::new() }
    }

    pub fn of_findings(problem: &Problem, source: &Source, findings: &[Finding]) -> Marked {
        let marks = findings.iter().flat_map(|finding| marks::of_finding(problem, source, finding));
        Marked::of(source, marks.collect())
    }

    /// The findings and their quick fixes. A fix's title says whether it makes the file pass, but
    /// does not reveal the edit.
    pub fn of_why(problem: &Problem, why: &Why) -> Marked {
        let source = &why.outcome.source;
        let whole = why.fix.as_ref().map(|fix| QuickFix {
            title: match fix.edits.len() {
                1 => "kata: Apply the edit that makes it pass".to_owned(),
                edits => format!("kata: Apply the {} that make it pass", count(edits, "edit")),
            },
            text: fix.source.as_written(),
            passes: true,
        });
        let single = |finding: &Finding| {
            let line = source.at_offset(finding.edit.first()?.range.start).line?;
            let line = finding.lines(source).first().copied().unwrap_or(line);
            let edited = findings::edited(source, finding);
            let note = match why.fix {
                Some(_) => "it is one part of the fix",
                None => "it helps, but is not known to make it pass",
            };
            let title = format!("kata: Apply the edit for line {line} ({note})");
            Some(QuickFix { title, text: edited.as_written(), passes: false })
        };
        let mut fixes: Vec<QuickFix> = why.findings.iter().filter_map(single).collect();
        if let Some(whole) = whole {
            fixes.retain(|part| part.text != whole.text);
            fixes.insert(0, whole);
        }
        Marked { fixes, ..Marked::of_findings(problem, source, &why.findings) }
    }

    /// The diagnostics, with their ranges moved to match `buffer`, which may have been edited
    /// since.
    pub fn diagnostics(&self, uri: &str, buffer: Option<&str>) -> Vec<Diagnostic> {
        let moved = |range| buffer.map_or(range, |now| positions::moved(range, &self.text, now));
        let related = |(range, note): &(Range, String)| {
            let location = Location::new(uri.parse().ok()?, moved(*range));
            Some(DiagnosticRelatedInformation { location, message: note.clone() })
        };
        let diagnostic = |mark: &Placed| {
            let related: Vec<_> = mark.related.iter().filter_map(related).collect();
            Diagnostic {
                range: moved(mark.diagnostic.range),
                related_information: Some(related).filter(|all| !all.is_empty()),
                ..mark.diagnostic.clone()
            }
        };
        self.marks.iter().map(diagnostic).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }
}
