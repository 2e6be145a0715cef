//! Turns verdicts and findings into ranges of code with messages, for an editor to underline.
//! Nothing here depends on the Language Server Protocol.

use std::ops::Range;

use super::Page;
use super::check::heading;
use super::failure::{draw, right_title};
use super::findings::{Words, words};
use super::page::harmless;
use super::trace::effort;
use super::values::NoneWord;
use crate::diagnosis::{Finding, TimeOut};
use crate::judge::{Counterexample, Outcome};
use crate::problem::{Place, Problem, Source};
use crate::program::{CompileError, Language};
use crate::value::Signature;
use crate::wording::clip;

/// The most characters that are shown of an input or an answer.
const MAX_VALUE: usize = 200;
const MAX_COMPILE_ERRORS: usize = 50;
const MAX_CALLERS: usize = 4;

pub struct Mark {
    /// The verdict, or the kind of finding.
    pub code: String,
    /// True if the mark shows that the file is not accepted, and false if it is only advice.
    pub is_failure: bool,
    /// A byte range in the source's text.
    pub bytes: Range<usize>,
    /// The first line makes sense alone, since some editors show only that.
    pub message: String,
    /// Related ranges, such as the callers of a crashing line, each with a short note.
    pub related: Vec<(Range<usize>, String)>,
}

impl Mark {
    fn new(code: impl ToString, bytes: Range<usize>, message: &str) -> Mark {
        let message = message.trim().lines().map(harmless).collect::<Vec<_>>().join("\n");
        Mark { code: code.to_string(), is_failure: true, bytes, message, related: Vec::new() }
    }
}

/// The marks of a check. A check does not locate the cause of a wrong answer, so that mark goes on
/// the function's name.
pub fn of_outcome(problem: &Problem, outcome: &Outcome, time_out: Option<&TimeOut>) -> Vec<Mark> {
    let source = &outcome.source;
    if let Some(error) = &outcome.compile_error {
        return of_compile_error(problem, source, error);
    }
    if let Some(found) = &outcome.counterexample {
        return vec![of_failure(problem, outcome, found, time_out)];
    }
    let warning = |caveat: String| Mark {
        is_failure: false,
        ..Mark::new(outcome.verdict(), function(&problem.signature, source), &caveat)
    };
    outcome
        .caveat()
        .filter(|_| outcome.is_incomplete() || problem.awaits_reference())
        .map(warning)
        .into_iter()
        .collect()
}

/// A mark for each range in the finding. A finding with no range is marked on the function's name.
pub fn of_finding(problem: &Problem, source: &Source, finding: &Finding) -> Vec<Mark> {
    let Words { kind, lesson, evidence } = words(problem, source, finding);
    let message = format!("{lesson}\n{}", evidence.trim());
    let mark =
        |bytes, message: &str| Mark { is_failure: false, ..Mark::new(&kind, bytes, message) };
    if finding.spans.is_empty() {
        let message = format!("{}\nThe line at fault is not known.", message.trim());
        return vec![mark(function(&problem.signature, source), &message)];
    }
    // Missing code has an empty range, which an editor would hardly show. Mark its whole line.
    let visible = |span: &Range<usize>| match source.at_offset(span.start).line {
        Some(line) if span.is_empty() => source.span_of_line(line).unwrap_or(span.clone()),
        _ => span.clone(),
    };
    let mut spans: Vec<Range<usize>> = finding.spans.iter().map(visible).collect();
    spans.dedup();
    spans.into_iter().map(|span| mark(span, &message)).collect()
}

/// The range of the name of the function that the judge calls, or else of the first line of code.
pub fn function(signature: &Signature, source: &Source) -> Range<usize> {
    let Ok(language) = Language::of(source) else { return 0..0 };
    let tree = language.parse(source);
    let outline = tree.outline();
    let named = outline.callables(&signature.function);
    let called = named.iter().find(|item| item.may_take(signature.params.len())).or(named.first());
    let first_code = || {
        let is_code = |line: &str| !line.is_empty() && !line.starts_with(language.comment);
        source.span_of_line(source.text.lines().map(str::trim).position(is_code)? + 1)
    };
    called.map(|item| item.name_node.byte_range()).or_else(first_code).unwrap_or(0..0)
}

fn of_compile_error(problem: &Problem, source: &Source, error: &CompileError) -> Vec<Mark> {
    let mark = |place: &Place, message: &str| {
        let bytes = span_of(source, place).unwrap_or_else(|| function(&problem.signature, source));
        Mark::new(error.verdict(), bytes, message)
    };
    match error {
        CompileError::Diagnostics(errors) => (errors.iter().take(MAX_COMPILE_ERRORS))
            .map(|it| mark(&it.place, &format!("{}\n{}", it.message, it.notes.join("\n"))))
            .collect(),
        CompileError::Explained { place, cause } | CompileError::BrokenRule { place, cause } => {
            vec![mark(place, cause)]
        }
        CompileError::MissingFunction { place, .. } => vec![mark(place, &error.to_string())],
        CompileError::WrongSignature { place, cause, expected, .. } => {
            vec![mark(place, &format!("{cause}\nexpected: {expected}"))]
        }
    }
}

/// A compiler often reports only where an error starts. In that case the word there is marked.
fn span_of(source: &Source, place: &Place) -> Option<Range<usize>> {
    let code = source.span_of_line(place.line?)?;
    let start = place.column.and_then(|column| source.offset_of(place.line?, column));
    let Some(start) = start.filter(|start| code.contains(start)) else { return Some(code) };
    let end = place.end.and_then(|(line, column)| source.offset_of(line, column));
    let rest = &source.text[start..code.end];
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    let at_least = rest.chars().next().map_or(0, char::len_utf8);
    Some(start..end.filter(|end| *end > start).unwrap_or(start + word.max(at_least)))
}

fn of_failure(
    problem: &Problem,
    outcome: &Outcome,
    found: &Counterexample,
    time_out: Option<&TimeOut>,
) -> Mark {
    let (source, run) = (&outcome.source, found.shown());
    let (failure, example) = (&run.failure, &run.example);
    let brief = |input| clip(&problem.describe(input), MAX_VALUE);
    let cause = failure.describe(run.limits);
    let input = format!("{}{}", heading(found), brief(&example.input));
    let expected = format!(
        "{}: {}",
        right_title(problem, &example.expected),
        NoneWord::of(source).brief(&example.expected, MAX_VALUE)
    );
    let mut lines = match (failure.leak(), failure.answer()) {
        _ if !run.has_input_at_fault() => vec![cause],
        (Some(leak), _) => {
            let last = leak.failure.describe(run.limits);
            let last = format!("The last call, on {}: {last}", brief(&example.input));
            vec![cause, last, super::leak::lesson(leak)]
        }
        (_, Some(answer)) => {
            let own = format!("your answer: {}", NoneWord::of(source).brief(answer, MAX_VALUE));
            let mut lines = vec![input, expected, own];
            if lines.iter().any(|line| line.contains('…')) {
                // Two long answers may differ only in the part that was cut off, so use the
                // terminal's diff.
                let explanation = found.explanation.as_ref();
                let drawn = Page::written(|it| draw(it, problem, source, run, explanation, None));
                lines = vec![heading(found) + &cause, drawn.plain()];
            } else if answer.scalar_count() > 1 || !cause.starts_with("expected ") {
                // For a single value, "expected 2, got 3" would only repeat the lines above.
                lines.push(cause);
            }
            lines
        }
        _ if !problem.is_known(&example.expected) => vec![cause, input],
        _ => vec![cause, input, expected],
    };
    let mut line = failure.line();
    if let Some(time_out) = time_out {
        let (title, sentence) = effort::time_out_words(problem, time_out);
        lines.push(format!("{title} {sentence}"));
        if let TimeOut::Loop { line: endless, .. } = time_out {
            line = Some(*endless);
        }
    } else {
        lines.extend(Language::of(source).ok().and_then(|it| run.advice(it)).map(str::to_owned));
    }
    let bytes = line.and_then(|line| source.span_of_line(line));
    let bytes = bytes.unwrap_or_else(|| function(&problem.signature, source));
    let mut mark = Mark::new(outcome.verdict(), bytes, &lines.join("\n"));
    for frame in failure.frames() {
        if let Some(caller) = source.span_of_line(frame.line)
            && caller != mark.bytes
            && mark.related.len() < MAX_CALLERS
            && mark.related.iter().all(|(known, _)| *known != caller)
        {
            mark.related.push((caller, "called from here".to_owned()));
        }
    }
    mark
}
