//! The report of `kata check`.

use super::{INDENT, Interface, Invocation, Line, Page, Style, failure, leak};
use crate::diagnosis::TimeOut;
use crate::judge::{CaseResult, Counterexample, Coverage, Origin, Outcome, Searched, Shrinking};
use crate::problem::{Problem, Source, Verdict};
use crate::program::{CompileError, Failure};
use crate::value::{Detail, size};
use crate::wording::{clip, count};

const MAX_CASES_LISTED: usize = 4;
const MAX_DIAGNOSTIC_LINES: usize = 30;
/// For a larger input, the command that reruns it would be too long to paste.
const MAX_SCALARS_IN_COMMAND: usize = 150;

pub fn report(
    page: &mut Page,
    problem: &Problem,
    outcome: &Outcome,
    time_out: Option<&TimeOut>,
    invocation: &Invocation<'_>,
) {
    write(page, problem, outcome, time_out, accepted(outcome));
    if outcome.verdict() == Verdict::Accepted {
        if outcome.search == Searched::No && outcome.cases.len() > 1 {
            page.say(2, Style::Dim, "Only the stored cases were tried, and no generated inputs.");
        }
        if problem.awaits_reference() {
            let lead = "If you trust it, make it the reference: ";
            page.suggest(lead, invocation.adopt(problem));
        }
    }
    // A failure that takes several calls gets no rerun command, since one call alone would pass.
    if let Some(counterexample) = outcome.counterexample.as_ref()
        && counterexample.shown().has_input_at_fault()
        && outcome.leak().is_none()
    {
        follow_up(page, problem, counterexample, invocation);
    }
}

/// The word for a pass in a report's title.
pub(super) fn accepted(outcome: &Outcome) -> &'static str {
    if outcome.is_incomplete() { "accepted, but incomplete" } else { "accepted" }
}

pub(super) fn caveat(page: &mut Page, outcome: &Outcome) {
    if let Some(caveat) = outcome.caveat() {
        let is_serious = outcome.is_incomplete() || outcome.coverage == Coverage::Crashes;
        let style = if is_serious { Style::Warning } else { Style::Dim };
        page.say(2, style, caveat);
    }
}

/// The report of a partial check, such as of the samples alone. A pass must not say "accepted".
pub fn so_far(problem: &Problem, outcome: &Outcome) -> Page {
    Page::written(|page| write(page, problem, outcome, None, "right so far"))
}

/// The report of a file that does not compile.
pub fn unbuilt(problem: &Problem, source: &Source, error: &CompileError) -> Page {
    Page::written(|page| write_unbuilt(page, problem, source, error))
}

pub(super) fn write_unbuilt(
    page: &mut Page,
    problem: &Problem,
    source: &Source,
    error: &CompileError,
) {
    title(page, problem, source, error.verdict(), "");
    page.gap();
    compile_error(page, source, error);
}

/// The start of a report's title: the problem and the file.
pub(super) fn subject(problem: &Problem, source: &Source) -> Line {
    Line::of(Style::Bold, &problem.id).and(Style::Plain, format!("  {}  ", source.label))
}

pub(super) fn title(
    page: &mut Page,
    problem: &Problem,
    source: &Source,
    verdict: Verdict,
    success: &str,
) {
    let verdict = match verdict {
        Verdict::Accepted => Line::of(Style::Good, success),
        failed => Line::of(Style::Bad, failed.to_string()),
    };
    page.whole(0, subject(problem, source).then(verdict));
}

pub(super) fn write(
    page: &mut Page,
    problem: &Problem,
    outcome: &Outcome,
    time_out: Option<&TimeOut>,
    success: &str,
) {
    if let Some(error) = &outcome.compile_error {
        return write_unbuilt(page, problem, &outcome.source, error);
    }
    title(page, problem, &outcome.source, outcome.verdict(), success);
    page.hang(2, 2, tally(outcome));
    caveat(page, outcome);
    let Some(counterexample) = &outcome.counterexample else { return };
    let (run, source) = (counterexample.shown(), &outcome.source);
    let explanation = counterexample.explanation.as_ref();
    let mut lead = Line::default();
    if run.has_input_at_fault() && outcome.leak().is_none() {
        if !counterexample.is_users_choice {
            failed_cases(page, outcome, counterexample);
        }
        lead = Line::of(Style::Bold, heading(counterexample));
        // The message starts with an item of the answer, which could be mistaken for the input.
        if matches!(&run.failure, Failure::WrongAnswer { mismatch, .. } if matches!(mismatch.detail, Detail::Items(_)))
        {
            lead.push(Style::Bad, "in the answer, ");
        }
    }
    page.gap();
    page.hang(2, 2, lead.and(Style::Bad, run.message(source)));
    page.gap();
    if !run.has_input_at_fault() {
        failure::causes(page, problem, source, run, None);
    } else if let Some(found) = outcome.leak() {
        leak::calls(page, problem, source, run, found);
        failure::draw(page, problem, source, run, explanation, None);
    } else {
        failure::draw(page, problem, source, run, explanation, time_out);
    }
}

fn compile_error(page: &mut Page, source: &Source, error: &CompileError) {
    match error {
        CompileError::Explained { .. } | CompileError::BrokenRule { .. } => {
            page.say(2, Style::Plain, error.sentence())
        }
        CompileError::MissingFunction { expected, .. }
        | CompileError::WrongSignature { expected, .. } => {
            page.say(2, Style::Plain, error.sentence());
            page.gap();
            page.whole(INDENT, Line::of(Style::Good, format!("- expected  {expected}")));
            if let CompileError::WrongSignature { found: Some(found), .. } = error {
                let line = Line::of(Style::Bad, format!("+ found     {}", clip(found, 300)));
                page.hang(INDENT, 12, line);
            }
        }
        CompileError::Diagnostics(errors) => {
            let mut room = MAX_DIAGNOSTIC_LINES;
            for (index, error) in errors.iter().enumerate() {
                let text = error.with_code(source);
                let lines: Vec<&str> = text.lines().collect();
                if index > 0 && lines.len() > room {
                    let more = count(errors.len() - index, "more error");
                    return page.say(2, Style::Dim, format!("… and {more}"));
                }
                lines
                    .iter()
                    .take(room)
                    .for_each(|line| page.whole(2, compiler_line(line).clipped(200)));
                room = room.saturating_sub(lines.len() + 1);
                page.gap();
            }
        }
    }
}

/// Colours a line of a compiler's message. The compiler's own colour codes are not used, because a
/// source file could hold the same codes.
fn compiler_line(line: &str) -> Line {
    let gutter = line
        .split_once('|')
        .filter(|(gutter, _)| gutter.chars().all(|c| c == ' ' || c.is_ascii_digit()));
    match (gutter, line.split_once(':')) {
        (Some((gutter, text)), _) => {
            let points = gutter.trim().is_empty() && text.contains('^');
            Line::of(Style::Dim, format!("{gutter}|"))
                .and(if points { Style::Bad } else { Style::Plain }, text)
        }
        (_, Some((kind, rest))) if kind.starts_with("error") => {
            Line::of(Style::Bad, format!("{kind}:")).and(Style::Bold, rest)
        }
        _ => Line::of(
            if line.trim_start().starts_with("-->") { Style::Accent } else { Style::Plain },
            line,
        ),
    }
}

fn tally(outcome: &Outcome) -> Line {
    let mut verdicts: Vec<Verdict> = outcome.cases.iter().map(|case| case.verdict).collect();
    verdicts.sort();
    let mut parts: Vec<(Style, String)> = Vec::new();
    for group in verdicts.chunk_by(|a, b| a == b) {
        parts.push(match group[0] {
            Verdict::Accepted => (Style::Good, format!("✓ {} passed", group.len())),
            Verdict::Skipped => (Style::Dim, format!("– {} skipped", group.len())),
            failed => (
                Style::Bad,
                format!("✗ {}", count(group.len(), &failed.to_string().replace('-', " "))),
            ),
        });
    }
    let origin = outcome.counterexample.as_ref().map(|found| &found.origin);
    match outcome.search {
        _ if outcome.leak().is_some() => {
            parts.push((Style::Bad, "✗ wrong when called again".to_owned()))
        }
        _ if matches!(origin, Some(Origin::Tiny | Origin::Search | Origin::Wide)) => {
            parts.push((Style::Bad, "✗ a generated input failed".to_owned()))
        }
        Searched::Tried(tried) | Searched::CutShort(tried)
            if tried > 0 && outcome.coverage == Coverage::Crashes =>
        {
            let inputs = count(tried + outcome.wide_inputs, "generated input");
            parts.push((Style::Dim, format!("no crash on {inputs}")));
        }
        Searched::Tried(tried) | Searched::CutShort(tried) if tried > 0 => {
            parts.push((Style::Good, format!("✓ {}", count(tried, "generated input"))));
            if outcome.wide_inputs > 0 {
                parts.push((Style::Good, format!("✓ {} larger", outcome.wide_inputs)));
            }
        }
        _ => {}
    }
    if outcome.counterexample.is_none() {
        let slowest =
            outcome.cases.iter().map(|case| case.cpu.as_micros().div_ceil(1000)).max().unwrap_or(0);
        let largest =
            outcome.cases.iter().map(|case| case.peak_kib.div_ceil(1024)).max().unwrap_or(0);
        parts.push((Style::Dim, format!("at most {slowest} ms and {largest} MiB")));
    }
    parts
        .into_iter()
        .fold(Line::default(), |line, (style, text)| line.and(style, text).and(Style::Plain, "   "))
}

fn failed_cases(page: &mut Page, outcome: &Outcome, counterexample: &Counterexample) {
    let failed: Vec<&CaseResult> = outcome
        .cases
        .iter()
        .filter(|case| !matches!(case.verdict, Verdict::Accepted | Verdict::Skipped))
        .collect();
    if failed.len() == 1 && is_shown_unshrunk(counterexample) {
        // The only failed case is about to be shown in full.
        return;
    }
    let name = |case: &CaseResult| Line::of(Style::Plain, &case.name).clipped(30);
    let listed = &failed[..failed.len().min(MAX_CASES_LISTED)];
    let name_width = listed.iter().map(|case| name(case).width()).max().unwrap_or(0);
    for case in listed {
        // The title already names the file, and a long path could fill the row.
        let message = match case.message.strip_prefix(&format!("{}:", outcome.source.label)) {
            Some(from_line) => format!("line {from_line}"),
            None => case.message.clone(),
        };
        page.clip(4, name(case).padded(name_width + 2).and(Style::Dim, message));
    }
    page.more(4, failed.len(), listed.len());
}

pub(super) fn heading(counterexample: &Counterexample) -> String {
    let heading = match (&counterexample.origin, counterexample.shrinking) {
        (Origin::Given, _) => "Your input",
        (Origin::Case(name), _)
            if counterexample.is_users_choice || is_shown_unshrunk(counterexample) =>
        {
            &format!("Case {name}")
        }
        (_, Shrinking::Smallest) => "Smallest input that fails",
        (_, Shrinking::SmallestOfItsKind) => "Smallest input that fails this way",
        _ if counterexample.shrunk.is_some() => "A smaller input that fails",
        _ => "Generated input",
    };
    format!("{heading}: ")
}

/// Whether the original failing input is shown, with no claim that it is the smallest.
fn is_shown_unshrunk(counterexample: &Counterexample) -> bool {
    counterexample.shrunk.is_none()
        && matches!(counterexample.shrinking, Shrinking::NotTried | Shrinking::Unfinished)
}

fn follow_up(
    page: &mut Page,
    problem: &Problem,
    counterexample: &Counterexample,
    invocation: &Invocation<'_>,
) {
    let input = &counterexample.smallest().example.input;
    // `check --input` needs a solver that can answer the input. Without one, suggest `kata run`.
    let is_answered = problem.best_solver().is_some()
        && problem.is_known(&counterexample.smallest().example.expected);
    let fits = size(input) <= MAX_SCALARS_IN_COMMAND && is_answered;
    let (lead, command) = match &counterexample.origin {
        _ if invocation.interface == Interface::Extension => return,
        _ if counterexample.is_users_choice && (counterexample.shrunk.is_none() || !fits) => return,
        _ if counterexample.is_users_choice => {
            ("A smaller input fails too:", invocation.check_input(problem, input))
        }
        Origin::Case(name) if !fits && (is_answered || counterexample.shrunk.is_none()) => {
            ("Run the whole case again:", invocation.check_case(problem, name))
        }
        _ if !is_answered => ("Run it again:", invocation.run(problem, input)),
        _ => ("Run it again:", invocation.check_input(problem, input)),
    };
    page.gap();
    page.suggest(&format!("{lead} "), command);
}
