//! The reports during a mock interview, and its debrief.

use std::time::Duration;

use super::values::grid_size;
use super::{Invocation, Line, Page, Style, check, findings};
use crate::diagnosis::{Stopped, Why};
use crate::judge::Outcome;
use crate::practice::{Formula, Growth, Row, size_of};
use crate::problem::{Param, Problem};
use crate::value::{Layout, Value};
use crate::wording::{clip, count, grouped};

const MAX_INPUT: usize = 34;
/// Big-O leaves out constant factors and lower-order terms, which matter on small inputs. So we say
/// that the calls grow faster than claimed only if they grow this many times as much.
const OUTGROWN: f64 = 4.0;

/// Minutes and seconds, such as `12:05`.
pub fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// The report of a check during the interview, which runs only the samples.
pub fn samples(problem: &Problem, outcome: &Outcome) -> Page {
    let mut page = check::so_far(problem, outcome);
    page.gap();
    page.say(2, Style::Dim, "Only the samples are tried until the mock interview ends.");
    page
}

pub fn title(page: &mut Page, problem: &Problem, taken: Duration, allowed: Duration) {
    let ending = if taken >= allowed { "  time ran out" } else { "" };
    let times = format!("  {} of {}", clock(taken.min(allowed)), clock(allowed));
    let title = Line::of(Style::Bold, format!("Mock interview: {}", problem.heading.title));
    page.hang(0, 2, title.and(Style::Plain, times).and(Style::Warning, ending));
}

/// Prints every finding without its edit, since the learner may want to fix the file alone.
pub fn findings(page: &mut Page, problem: &Problem, why: &Why, invocation: &Invocation<'_>) {
    page.whole(0, Line::of(Style::Bold, "What went wrong"));
    for finding in &why.findings {
        findings::finding(page, problem, &why.outcome.source, finding);
    }
    if why.findings.is_empty() {
        let cause = if why.stopped == Stopped::Time { " in the time allowed" } else { "" };
        page.say(2, Style::Plain, format!("No line at fault was found{cause}."));
    } else if why.findings.iter().any(|finding| !finding.edit.is_empty()) {
        let lead = match why.fix {
            Some(_) => "It passes once that is fixed. See how: ",
            None => "No change was found that makes it pass. See the changes that help: ",
        };
        page.suggest(lead, invocation.fix(problem));
    }
}

pub fn question(page: &mut Page, is_unsolved: bool) {
    let question = "What is the time and space complexity of your solution, and why?";
    page.say(0, Style::Bold, question);
    if is_unsolved {
        let note = "The reference comes next. To fix your own file first, press Ctrl-C.";
        page.say(0, Style::Dim, note);
    }
}

/// One column of the growth table, with a value for each row.
struct Column {
    title: String,
    values: Vec<f64>,
    /// The text before each row's growth factor, such as "1,024".
    counts: Vec<String>,
}

impl Column {
    fn of_calls(title: &str, calls: Vec<u64>) -> Column {
        let counts = calls.iter().copied().map(grouped).collect();
        Column {
            title: title.to_owned(),
            values: calls.iter().map(|it| *it as f64).collect(),
            counts,
        }
    }

    /// The value in row `to` divided by the value in row `from`.
    fn growth(&self, from: usize, to: usize) -> Option<f64> {
        Some(self.values[to] / self.values[from]).filter(|factor| factor.is_finite())
    }

    fn lines(&self) -> Vec<Line> {
        let width = self.counts.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        let cell = |(row, calls): (usize, &String)| {
            let factor = row.checked_sub(1).and_then(|above| self.growth(above, row));
            let gap = if width > 0 { " " } else { "" };
            Line::of(Style::Plain, format!("{calls:>width$}{gap}"))
                .and(Style::Accent, factor.map(times).unwrap_or_default())
        };
        let cells = self.counts.iter().enumerate().map(cell);
        [Line::of(Style::Dim, &self.title)].into_iter().chain(cells).collect()
    }
}

fn times(factor: f64) -> String {
    match factor {
        ..9.95 => format!("×{factor:.1}"),
        ..1e9 => format!("×{}", grouped(factor.round() as u64)),
        _ => format!("×{factor:.0e}"),
    }
}

/// Prints the growth table. `claim` is the time complexity that the learner stated.
pub fn growth(page: &mut Page, problem: &Problem, growth: &Growth, claim: Option<&Formula>) {
    let rows = &growth.rows;
    page.whole(0, Line::of(Style::Bold, "How your recursive calls grow"));
    let Some(last) = rows.last() else {
        return page.say(
            2,
            Style::Plain,
            "No recursive call was seen, so there is nothing to count.",
        );
    };
    let mut own = Column::of_calls("yours", rows.iter().map(|row| row.calls).collect());
    if !last.is_finished {
        own.counts[rows.len() - 1].insert_str(0, "over ");
    }
    let reference = rows.iter().map(|row| row.reference_calls).collect::<Option<_>>();
    let reference = reference.map(|calls| Column::of_calls("reference", calls));
    let claimed = claim.and_then(|claim| claimed(problem, growth, claim));

    let label = |row: &Row| Line::of(Style::Plain, clip(&input(problem, growth, row), MAX_INPUT));
    let inputs = [Line::of(Style::Dim, "input")].into_iter().chain(rows.iter().map(label));
    let columns = [&own].into_iter().chain(&reference).chain(claimed.iter().map(|it| &it.0));
    page.columns(2, [inputs.collect()].into_iter().chain(columns.map(Column::lines)).collect());
    page.gap();

    let overall = |column: &Column| column.growth(0, rows.len() - 1).filter(|_| rows.len() > 1);
    if let Some(factor) = overall(&own) {
        let at_least = if last.is_finished { "" } else { "at least " };
        let mut sentence =
            format!("From the first row to the last, your calls grow {at_least}{}", times(factor));
        if let Some(theirs) = reference.as_ref().and_then(overall) {
            sentence += &format!(", and the reference's {}", times(theirs));
        }
        let mut line = Line::of(Style::Plain, sentence + ".");
        if let Some((column, claim)) = &claimed
            && let Some(said) = overall(column)
        {
            line.push(Style::Plain, format!(" {claim} grows {}.", times(said)));
            // Warn only when sure. With several parameters, another one may cause the growth, and a
            // trivial first row makes any growth look steep.
            let is_above = last.calls as f64 >= OUTGROWN * column.values[rows.len() - 1];
            if problem.params.len() == 1 && is_above && factor >= OUTGROWN * said {
                line.push(
                    Style::Warning,
                    " On these inputs your calls alone grow faster than you claimed.",
                );
            }
        }
        page.wrap(2, line);
    }
    let whose = if reference.is_some() { "the reference" } else { "your solution" };
    let choice = match growth.param {
        Some(_) => {
            format!(
                "A few inputs of each size were tried, and each row is the hardest for {whose}. "
            )
        }
        None => String::new(),
    };
    let caveat = "Time also counts the work inside each call, such as copying an answer.";
    page.say(2, Style::Dim, choice + caveat);
}

/// Returns the claim's column, and a phrase such as "With n as the length of `nums`, O(2^n)".
/// Returns None if n is ambiguous: for a grid (its side or its cells?), or if another parameter is
/// named `n`.
fn claimed(problem: &Problem, growth: &Growth, claim: &Formula) -> Option<(Column, String)> {
    let position = growth.param?;
    let param = &problem.params[position];
    if problem.params.iter().any(|other| other.name == "n" && other.name != param.name) {
        return None;
    }
    let n = match param.ty().layout() {
        Layout::Grid => return None,
        Layout::Scalar => format!("`{}`", param.name),
        Layout::Tree => "the number of nodes".to_owned(),
        _ => format!("the length of `{}`", param.name),
    };
    let value = |row: &Row| claim.at(size_of(&row.input[position], param.ty()));
    let values: Vec<f64> = growth.rows.iter().map(value).collect::<Option<_>>()?;
    let counts = vec![String::new(); values.len()];
    Some((
        Column { title: "claim".to_owned(), values, counts },
        format!("With n as {n}, O({})", claim.text),
    ))
}

/// A row's label: the sizes of its arguments, or the arguments themselves if the rows are not
/// ordered by size.
fn input(problem: &Problem, growth: &Growth, row: &Row) -> String {
    if growth.param.is_none() {
        return problem.describe(&row.input);
    }
    let sized = |(param, value): (&Param, &Value)| {
        let (name, size) = (&param.name, size_of(value, param.ty()));
        match param.ty().layout() {
            Layout::Scalar => format!("{name}={value}"),
            Layout::Grid => {
                let (height, width) = grid_size(value);
                format!("{name} {height}×{width}")
            }
            Layout::Tree => count(size as usize, "node"),
            _ => format!("len({name})={size}"),
        }
    };
    problem.params.iter().zip(&row.input).map(sized).collect::<Vec<_>>().join(" ")
}
